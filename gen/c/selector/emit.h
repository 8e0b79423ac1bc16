// Prints a selector as C, and for `dump`.
#ifndef ANIMC_GEN_C_SELECTOR_EMIT_H
#define ANIMC_GEN_C_SELECTOR_EMIT_H

#include "gen/c/file.h"
#include "selector/layout.h"

// The whole header and source of a selector that is built by itself.
void selector_emit_files(const SelectorLayout *layout, bool with_shortcuts, CFiles *files);
// Appends the same to a header and source that are open, with `id` as its prefix. It may claim any
// name that starts with `id` and '_', in either case. The header must include "animc_selector.h".
void selector_emit_part(const SelectorLayout *layout, const char *id, bool with_shortcuts,
                        CFiles *files);
void selector_emit_harness(const SelectorLayout *layout, uint32_t default_seed, CFiles *files);

void selector_dump_text(const SelectorLayout *layout, Buf *out);
void selector_dump_json(const SelectorLayout *layout, Buf *out);

// ---- Parts of the header and the source ----

void selector_emit_introduction(CFiles *files);
void selector_emit_declarations(const SelectorLayout *layout, CFiles *files);
// Appends a template to the source, if it is needed.
void selector_emit_text(CFiles *files, bool is_needed, const char *text);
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
                           const char *after, CFiles *files);

// C99 promises string literals of only this many bytes.
#define C_PORTABLE_STRING 4095
// Lets the lines that follow have longer ones.
#define C_ALLOW_LONG_STRINGS                                                                       \
    "#if defined(__GNUC__)\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n#endif\n\n"

#endif
