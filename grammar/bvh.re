// The tokens of a BVH file. Keywords are read in any letter case, as other readers do.
#include "formats/bvh/syntax.h"

#include "bvh_parser.h"

/*!include:re2c "common/blanks.re" */
/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = "(*cursor)";
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    space = [ \t\v\f] | unicode_blank | byte_order_mark;
    // Any character beyond ASCII that is no blank.
    tail = [\x80-\xBF];
    wide = "\xC2" (tail \ [\xA0]) | [\xC3-\xDF] tail
           | ([\xE0-\xEF] \ [\xE3]) tail tail | "\xE3" ([\x81-\xBF] tail | "\x80" [\x81-\xBF])
           | [\xF0-\xF4] tail tail tail;
    letter = [!-~] \ [{}] | wide;
*/

static int scan(const unsigned char **cursor, const unsigned char **start) {
    const unsigned char *marker = NULL;
    for (;;) {
        *start = *cursor;
        /*!re2c
        digits = [0-9]+;
        number = [-+]? (digits ("." [0-9]*)? | "." digits) ([eE] [-+]? digits)?;
        // How C libraries print what is not a number; the reader refuses these by name.
        not_finite = [-+]? ('nan' ("(" [a-z]* ")")? | 'inf' | 'infinity' | "1.#" [A-Za-z0-9]+);

        (space | "\n")+                   { continue; }
        "\x00"                            { *cursor = *start; return BVH_END_OF_FILE; }
        "{"                               { return BVH_OPEN; }
        "}"                               { return BVH_CLOSE; }
        number | not_finite               { return BVH_NUMBER; }
        'HIERARCHY'                       { return BVH_HIERARCHY; }
        'ROOT'                            { return BVH_ROOT; }
        'JOINT'                           { return BVH_JOINT; }
        'End' space+ 'Site'               { return BVH_END_SITE; }
        'OFFSET'                          { return BVH_OFFSET; }
        'CHANNELS'                        { return BVH_CHANNELS; }
        [XYZxyz] 'position'               { return BVH_POSITION; }
        [XYZxyz] 'rotation'               { return BVH_ROTATION; }
        'MOTION'                          { return BVH_MOTION; }
        'Frames' space* ":"               { return BVH_FRAMES; }
        'Frame' space+ 'Time' space* ":"  { return BVH_FRAME_TIME; }
        ([!-~] \ [{}:] | wide)+              { return BVH_UNKNOWN; }
        *                                 { return BVH_UNKNOWN; }
        */
    }
}

// A name is the rest of its line, up to a brace, since some have spaces.
static int scan_name(const unsigned char **cursor, const unsigned char **start) {
    const unsigned char *marker = NULL;
    for (;;) {
        *start = *cursor;
        /*!re2c
        space+                    { continue; }
        letter+ (space+ letter+)* { return BVH_NAME; }
        ""                        { return scan(cursor, start); }
        */
    }
}

int bvh_lex(const char **cursor, bool wants_name, Str *token) {
    const unsigned char *at = (const unsigned char *)*cursor;
    const unsigned char *start = at;
    int kind = wants_name ? scan_name(&at, &start) : scan(&at, &start);
    *token = (Str){(const char *)start, (size_t)(at - start)};
    *cursor = (const char *)at;
    return kind;
}
