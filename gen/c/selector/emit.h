// The emitters of selectors, but for those of review.
#ifndef ANIMC_GEN_C_SELECTOR_EMIT_H
#define ANIMC_GEN_C_SELECTOR_EMIT_H

#include "gen/c/file.h"
#include "selector/layout.h"

void selector_emit_header(const SelectorLayout *layout, CFiles *files);
void selector_emit_source(const SelectorLayout *layout, bool with_shortcuts, CFiles *files);
void selector_emit_harness(const SelectorLayout *layout, uint32_t default_seed, CFiles *files);

void selector_dump_text(const SelectorLayout *layout, Buf *out);
void selector_dump_json(const SelectorLayout *layout, Buf *out);

// ---- Parts of the source ----

void selector_emit_tables(const SelectorLayout *layout, CFiles *files);
void selector_emit_needs(const SelectorLayout *layout, CFiles *files);
void selector_emit_rules(const SelectorLayout *layout, CFiles *files);
void selector_emit_select(const SelectorLayout *layout, bool with_shortcuts, CFiles *files);
void selector_emit_setter_head(const CFiles *files, const Predicate *predicate, Buf *out);
// `ANM(RUN)` or `CHOICE(RUN_REVERSED)`.
void selector_emit_choice(const SelectorLayout *layout, uint32_t result, Buf *out);
// The same for a leaf, `DRAW(...)` for a random_select, and `NOTHING` for NULL.
void selector_emit_outcome(const SelectorLayout *layout, const Rule *rule, Buf *out);
// A statement for each, between `before` and `after`.
void selector_emit_effects(const SelectorLayout *layout, const Effects *effects, const char *before,
                           const char *after, Buf *out);

// C99 promises string literals of only this many bytes.
#define C_PORTABLE_STRING 4095
// Lets the lines that follow have longer ones.
#define C_ALLOW_LONG_STRINGS                                                                       \
    "#if defined(__GNUC__)\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n#endif\n\n"

#endif
