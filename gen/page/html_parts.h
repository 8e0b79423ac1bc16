// What the files that print the report share.
#ifndef ANIMC_GEN_PAGE_HTML_PARTS_H
#define ANIMC_GEN_PAGE_HTML_PARTS_H

#include "base/str.h"
#include "review/page.h"

extern const char html_style[];

// `text`, escaped, between two pieces of markup. Nothing at all if `text` is NULL.
void html_between(Buf *out, const char *before, const char *text, const char *after);

// A mark's class in the style sheet, and the word for it, which is NULL for MARK_NONE.
const char *html_mark_style(Mark mark);
const char *html_mark_word(Mark mark);
const char *svg_series_colour(Buf *out, size_t series);

void html_block(const Block *block, Buf *out);
void svg_timeline(const Block *block, Buf *out);
void svg_lanes(const Block *block, Buf *out);
void svg_plots(const Block *block, Buf *out);
void svg_pictures(const Block *block, Buf *out);

#endif
