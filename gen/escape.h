// A user's text stays text: one function for each place where it can land.
#ifndef ANIMC_GEN_ESCAPE_H
#define ANIMC_GEN_ESCAPE_H

#include "base/str.h"

// A string literal with its quotes, in ASCII, so that no C compiler's code page can change it.
void escape_c_string(Buf *out, const char *text);
// For use between "/* " and " */". Other scripts stay readable.
void escape_c_comment(Buf *out, const char *text);
// With its quotes.
void escape_json(Buf *out, const char *text);
void escape_dot(Buf *out, const char *text);
void escape_mermaid(Buf *out, const char *text);
// For element content and quoted attributes.
void escape_html(Buf *out, const char *text);
// Also inside a table cell.
void escape_markdown(Buf *out, const char *text);
// False if Make has no way to spell the path.
bool escape_depfile(Buf *out, const char *path);

#endif
