// Parts of a selector spelled in source syntax, for traces, dumps and messages.
#ifndef ANIMC_SELECTOR_TEXT_H
#define ANIMC_SELECTOR_TEXT_H

#include "selector/ir.h"

// A GEM string, with its quotes.
void selector_quote(Buf *out, const char *text);
const char *selector_quoted(Arena *arena, const char *text);

// `units` / 10^`decimals` without trailing zeros: 750 and 2 give 7.5.
void selector_decimal(Buf *out, int64_t units, unsigned decimals);

// With every `and` written out: `have_enemy and not able "attention"`.
const char *condition_text(Arena *arena, Condition condition);

// The trace's text for a result id, or "none" for NAME_NONE.
const char *result_text(const Selector *selector, uint32_t result);

// A request as `run`'s input names it: its key, in quotes unless it is a plain word.
const char *request_text(Arena *arena, const Request *request);
// Whether the byte can stand in a word or a number of `run`'s input.
bool selector_is_word_byte(char byte);

#endif
