// Cuts a character file into tokens. Comments and line ends are tokens too, for the formatter.
#include "character/syntax.h"
#include "character_parser.h"

/*!include:re2c "common/blanks.re" */

CharacterToken character_lex(const Source *source, uint32_t offset) {
    const char *cursor = source->text + offset;
    const char *marker;
    const char *start;
    int kind;
#define IS(token) kind = CHARACTER_TOKEN_##token; break
    for (;;) {
        start = cursor;
        /*!re2c
            re2c:define:YYCTYPE = "unsigned char";
            re2c:define:YYCURSOR = cursor;
            re2c:define:YYMARKER = marker;
            re2c:yyfill:enable = 0;
            re2c:yych:conversion = 1;

            blank = [ \t\v\f] | unicode_blank | byte_order_mark;
            tail = [\x80-\xBF];
            character = [\xC2-\xDF] tail | [\xE0-\xEF] tail{2} | [\xF0-\xF4] tail{3};

            // Any character outside ASCII is a letter, but for the signs and marks that an editor or
            // an input method puts in place of ours: Latin-1 signs, U+2000 to U+2BFF (typographic
            // quotes, dashes, arrows and invisible characters), CJK and full-width punctuation, and
            // the byte order mark and replacement character.
            letter = [a-zA-Z0-9_]
                | "\xC2" [\xAA\xB5\xBA]
                | "\xC3" (tail \ [\x97\xB7])
                | [\xC4-\xDF] tail
                | [\xE0\xE1\xE4-\xEE] tail{2}
                | "\xE2" [\xB0-\xBF] tail
                | "\xE3\x80" [\x85-\x87]
                | "\xE3" [\x81-\xBF] tail
                | "\xEF" [\x80-\xB7\xBA\xBE] tail
                | "\xEF\xBB" [\x80-\xBC]
                | "\xEF\xBC" [\x90-\x99\xA1-\xBA\xBF]
                | "\xEF\xBD" [\x81-\x9A\xA6-\xBF]
                | "\xEF\xBF" [\x80-\x9C]
                | [\xF0-\xF4] tail{3};
            // The joiners are part of the spelling of Persian and of Indic scripts.
            word = letter+ ("\xE2\x80" [\x8C\x8D] letter+)*;
            digits = [0-9]+;
            exponent = [eE] [+-]? digits;
            quoted_text = ([^"\n\x00])*;

            blank+        { continue; }
            [\x00]        { cursor = start; IS(END_OF_FILE); }
            "\n"          { IS(NEWLINE); }
            "#" [^\n\x00]* { IS(COMMENT); }

            "include"     { IS(INCLUDE); }
            "model"       { IS(MODEL); }
            "animations"  { IS(ANIMATIONS); }
            "sprites"     { IS(SPRITES); }
            "graph"       { IS(GRAPH); }
            "selector"    { IS(SELECTOR); }
            "rate"        { IS(RATE); }
            "blend"       { IS(BLEND); }
            "start"       { IS(START); }
            "event"       { IS(EVENT); }
            "buffer"      { IS(BUFFER); }
            "flag"        { IS(FLAG); }
            "group"       { IS(GROUP); }
            "from"        { IS(FROM); }
            "except"      { IS(EXCEPT); }
            "all"         { IS(ALL); }
            "motion"      { IS(MOTION); }
            "clip"        { IS(CLIP); }
            "frames"      { IS(FRAMES); }
            "speed"       { IS(SPEED); }
            "loop"        { IS(LOOP); }
            "once"        { IS(ONCE); }
            "repeat"      { IS(REPEAT); }
            "roundtrip"   { IS(ROUNDTRIP); }
            "still"       { IS(STILL); }
            "root"        { IS(ROOT); }
            "cue"         { IS(CUE); }
            "at"          { IS(AT); }
            "box"         { IS(BOX); }
            "in"          { IS(IN); }
            "on"          { IS(ON); }
            "none"        { IS(NONE); }
            "end"         { IS(END); }
            "if"          { IS(IF); }
            "cut"         { IS(CUT); }
            "restart"     { IS(RESTART); }
            "hold"        { IS(HOLD); }
            "cells"       { IS(CELLS); }
            "cell"        { IS(CELL); }
            "not"         { IS(NOT); }
            "and"         { IS(AND); }
            "or"          { IS(OR); }
            "clips" | "events" | "bones" | "conditions" | "roots" | "mode" { IS(OPTION); }

            [+-]? digits  { IS(INTEGER); }
            [+-]? (digits? "." digits exponent? | digits [eE] [+-] digits) { IS(REAL); }
            word          { IS(NAME); }
            word ("-" word)+ { IS(HYPHENATED); }
            ["] quoted_text ["] { IS(QUOTED); }
            ["] quoted_text { IS(OPEN_QUOTE); }

            ","           { IS(COMMA); }
            "="           { IS(EQUALS); }
            ".."          { IS(DOTS); }
            "->"          { IS(ARROW); }
            "("           { IS(LPAREN); }
            ")"           { IS(RPAREN); }
            "{"           { IS(LBRACE); }
            "}"           { IS(RBRACE); }
            "=>" | "//" | "&&" | "||" | character { IS(STRAY); }
            *             { IS(STRAY); }
        */
    }
    return (CharacterToken){kind, (uint32_t)(start - source->text), (uint32_t)(cursor - start)};
}
