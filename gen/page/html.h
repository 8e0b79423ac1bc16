// The report: one page with no script, which loads nothing.
#ifndef ANIMC_GEN_PAGE_HTML_H
#define ANIMC_GEN_PAGE_HTML_H

#include "base/context.h"
#include "review/page.h"

#define HTML_MARKER "<meta name=\"generator\" content=\"animc\">"

void html_page(const Context *context, const Section *sections, size_t count, Buf *out);

#endif
