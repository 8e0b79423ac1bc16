// The lines of a text DXF file. It is a flat run of groups, each a line with a code and a line with
// a value, so it needs no parser beyond the loop in formats/dxf/read.c.
#include "formats/dxf/lexer.h"

/*!include:re2c "common/blanks.re" */

static DxfLineKind scan(const unsigned char **cursor, const unsigned char **start) {
    const unsigned char *marker = NULL;
    for (;;) {
        *start = *cursor;
        /*!re2c
        re2c:api:style = free-form;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = "(*cursor)";
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        blank = [ \t] | unicode_blank;
        rest = [^\n\x00];

        blank+ { continue; }
        "\x00" { *cursor = *start; return DXF_LINE_END; }
        "\n"   { *cursor = *start; return DXF_LINE_EMPTY; }
        *      { break; }
        */
    }
    *cursor = *start;
    /*!re2c
    [-+]? [0-9]+ blank* { return DXF_LINE_INTEGER; }
    rest+               { return DXF_LINE_TEXT; }
    *                   { *cursor = *start; return DXF_LINE_END; }
    */
}

DxfLine dxf_lex(const char **position) {
    const unsigned char *cursor = (const unsigned char *)*position;
    const unsigned char *start = cursor;
    DxfLineKind kind = scan(&cursor, &start);
    *position = (const char *)cursor + (*cursor == '\n');
    return (DxfLine){kind, str_trim((Str){(const char *)start, (size_t)(cursor - start)})};
}
