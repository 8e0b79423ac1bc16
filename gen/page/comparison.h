// The result of `diff`, in its three formats.
#ifndef ANIMC_GEN_PAGE_COMPARISON_H
#define ANIMC_GEN_PAGE_COMPARISON_H

#include "base/str.h"
#include "review/changes.h"

// Like diff(1), the text is empty when nothing differs.
void comparison_text(const Comparison *comparisons, size_t count, Buf *out);
void comparison_markdown(const Comparison *comparisons, size_t count, Buf *out);
void comparison_json(const Comparison *comparisons, size_t count, Buf *out);

#endif
