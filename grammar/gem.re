// The lexer of GEM files. Common slips are tokens of their own, so that each gets its own message.
#include "gem/token.h"

/*!include:re2c "common/blanks.re" */

GemToken gem_lex(const char *text)
{
    const unsigned char *cursor = (const unsigned char *)text;
    const unsigned char *marker = cursor;
    const unsigned char *begin;

#define TOKEN(kind) return (GemToken){(kind), (const char *)begin, (const char *)cursor}

    for (;;) {
        begin = cursor;
        /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = cursor;
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        blank      = [ \t\n\v\f=] | unicode_blank | byte_order_mark;
        in_line    = [^\n\x00];
        comment    = ";" in_line*;

        digit     = [0-9];
        word_part = [A-Za-z0-9_];
        sign      = [+-]?;
        integer   = sign digit+ | sign "0" [xX] [0-9A-Fa-f]+;
        real      = sign digit+ ("." digit*)? ([eE] sign digit+)?;
        in_string = [^"\\\n\x00] | "\\" in_line;

        curly_quote = "\xE2\x80" [\x98-\x9F] | "\xC2" [\xAB\xBB] | "\xEF\xBC\x82";
        tail        = [\x80-\xBF];
        wide        = [\xC2-\xDF] tail | [\xE0-\xEF] tail tail | [\xF0-\xF4] tail tail tail;
        letter      = [\xC3-\xDF] tail | [\xE4-\xED] tail tail | "\xE3" [\x81-\xBF] tail;

        "\x00"         { cursor = begin; TOKEN(GEM_TOKEN_END); }
        blank+         { continue; }
        comment        { continue; }

        // "#+" is a fold mark that the game's editor leaves behind. The block is still read.
        "{" (blank* "#+")? { TOKEN(GEM_TOKEN_OPEN_BRACE); }
        "{" blank* "##" { TOKEN(GEM_TOKEN_OPEN_DISABLED); }
        "}"            { TOKEN(GEM_TOKEN_CLOSE_BRACE); }
        "("            { TOKEN(GEM_TOKEN_OPEN_PAREN); }
        ")"            { TOKEN(GEM_TOKEN_CLOSE_PAREN); }
        [-+*\x2F]      { TOKEN(GEM_TOKEN_OPERATOR); }

        [A-Za-z_] word_part*        { TOKEN(GEM_TOKEN_WORD); }
        ["] in_string* ["]          { TOKEN(GEM_TOKEN_STRING); }
        integer                     { TOKEN(GEM_TOKEN_INTEGER); }
        real                        { TOKEN(GEM_TOKEN_REAL); }
        sign (word_part* "%" word_part+)+ { TOKEN(GEM_TOKEN_PARAMETER); }

        sign digit+ "," digit+                  { TOKEN(GEM_TOKEN_DECIMAL_COMMA); }
        (sign "."? digit | real) (word_part | ".")* { TOKEN(GEM_TOKEN_BAD_NUMBER); }
        "//" | "#" | "/" "*"                    { TOKEN(GEM_TOKEN_FOREIGN_COMMENT); }
        ["] in_string* "\\"?                    { TOKEN(GEM_TOKEN_OPEN_STRING); }
        (curly_quote | ['`]) [^ \t\n\x00{}();]* { TOKEN(GEM_TOKEN_WRONG_QUOTES); }
        word_part* letter (word_part | letter)* { TOKEN(GEM_TOKEN_BAD_WORD); }
        [A-Za-z_] word_part* ([-./] [A-Za-z_] word_part*)+ { TOKEN(GEM_TOKEN_BAD_WORD); }
        wide                                    { TOKEN(GEM_TOKEN_STRAY); }
        *                                       { TOKEN(GEM_TOKEN_STRAY); }
        */
    }
}
