// The JSON from which the page draws. It is told results and never rules to apply: page/types.d.ts
// describes the same objects from its side.
#ifndef ANIMC_LIVE_PLAY_DESCRIBE_H
#define ANIMC_LIVE_PLAY_DESCRIBE_H

#include "gen/json.h"
#include "live/play/session.h"
#include "json/json.h"

// What changes only with a reload: a side's motions, rules, facts and diagnostics.
void play_describe_side(Json *json, const PlaySide *side);
// Where a side is at the cursor, and how it came there.
void play_describe_moment(Json *json, const PlaySession *session, const PlaySide *side);

// "hero.animc:12".
const char *play_place(Arena *arena, Span span);

void play_describe_facts(Json *json, const Selector *selector);
// Each request's result and the rules behind it, where the listed facts hold.
void play_describe_answers(Json *json, const Selector *selector, const JsonValue *facts,
                           uint32_t seed);

#endif
