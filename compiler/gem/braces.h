// Finds where a brace is missing or one too many, going by the indentation.
#ifndef ANIMC_GEM_BRACES_H
#define ANIMC_GEM_BRACES_H

#include "base/source.h"

// Reports the likely places in a file whose braces do not balance. False if they do balance.
bool gem_report_unbalanced_braces(Context *context, const Source *source, const Origin *origin);

void gem_report_brace(Context *context, Span brace, bool unclosed);

#endif
