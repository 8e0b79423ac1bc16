/* Graphs that a character file makes when it uses flags, buffers, several blend lengths, cues or
 * root motion. Every other graph is played by animc_motion.h, and links none of this.
 *
 * A generated header wraps all of this for one graph: hero_tick_if, hero_pose and so on. Call the
 * functions here directly for a roster of such characters, built with `--dispatch packed`:
 *
 *     const animc_rule_graph *graph = player == 0 ? &hero_rules : &ninja_rules;
 *     animc_rule_state state;
 *     animc_rules_init(graph, state.words);
 *     animc_rules_tick(graph, state.words, event, flags);
 *     animc_pose pose = animc_rules_pose(graph, state.words); */
#ifndef ANIMC_MOTION_RULES_H
#define ANIMC_MOTION_RULES_H

#include "animc_motion_marks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Only generated code fills this in.
 *
 * Rules know an event by its column: the declared events count from 1 in order of their numbers,
 * column 0 is no event, and the column after the last stands for every undeclared event. */
typedef struct animc_rule_graph {
    animc_motion_shape shape; /* its fill_length is the default blend, and may be 0 */
    uint32_t event_count;
    bool long_cells; /* the packed lists are of uint16_t, not uint8_t */
    const animc_motion_info *motions;
    const uint32_t *events;   /* by column; NULL if each event's number is its column */
    const uint8_t *buffers;   /* by column, the undeclared one too; NULL if no event has a buffer */
    const void *shared_rules; /* packed: the `from` rules */
    const void *const *motion_rules; /* packed: each motion's own */
} animc_rule_graph;

/* Large enough for every graph. The functions also take the `words` of a hero_state. */
typedef struct animc_rule_state {
    uint32_t words[3];
} animc_rule_state;

/* These two need a packed graph; hero_rules is declared only then. */
unsigned animc_rules_tick(const animc_rule_graph *graph, uint32_t *words, uint32_t event,
                          uint32_t flags);
unsigned animc_rules_peek(const animc_rule_graph *graph, const uint32_t *words, uint32_t event,
                          uint32_t flags);

void animc_rules_init(const animc_rule_graph *graph, uint32_t *words);
animc_pose animc_rules_pose(const animc_rule_graph *graph, const uint32_t *words);

/* Forces a motion through a blend of that many ticks, at most 60; 0 is a cut. It empties the
 * buffer. False, and no change, if there is no such motion. */
bool animc_rules_play(const animc_rule_graph *graph, uint32_t *words, unsigned motion,
                      unsigned frame, unsigned blend);

/* The event that the buffer will offer to the next tick, or 0. */
uint32_t animc_rules_buffered(const animc_rule_graph *graph, const uint32_t *words);

/* How the last tick came to the frame that it shows: 1 forwards (or by a switch), -1 backwards,
 * and 0 if it showed the same frame as the tick before, or there has been no tick. */
int animc_rules_arrival(const animc_rule_graph *graph, const uint32_t *words);

/* The cues that the last tick fired, and the ground that it covered. */
uint32_t animc_rules_cues(const animc_rule_graph *graph, const animc_marks *marks,
                          const uint32_t *words);
animc_travel animc_rules_travel(const animc_rule_graph *graph, const animc_marks *marks,
                                const uint32_t *words);

#ifdef __cplusplus
}
#endif

#endif
