// Recognises one blank character in text that need not end with a NUL.
#include "base/blank.h"

/*!include:re2c "common/blanks.re" */

size_t blank_length(Str text) {
    size_t at = 0;
    size_t marker = 0;
    /*!re2c
        re2c:api = custom;
        re2c:api:style = free-form;
        re2c:yyfill:enable = 0;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYPEEK = "(unsigned char)(at < text.length ? text.data[at] : 0)";
        re2c:define:YYSKIP = "at++;";
        re2c:define:YYBACKUP = "marker = at;";
        re2c:define:YYRESTORE = "at = marker;";

        [ \t] | unicode_blank { return at; }
        *                     { return 0; }
    */
}
