// Diagnostics for programs to read.
#ifndef ANIMC_GEN_PAGE_FINDINGS_H
#define ANIMC_GEN_PAGE_FINDINGS_H

#include "base/diag.h"

void findings_json(const Context *context, Buf *out);
// SARIF 2.1.0. `warnings` describes the rules.
void findings_sarif(const Context *context, const WarningSpec *const *warnings, size_t count,
                    Buf *out);

#endif
