/* The interface that plays any packed graph, for rosters. */
#include "animc_motion_packed.h"

void animc_motion_init(const animc_motion_graph *graph, animc_motion_state *state) {
    state->words[1] = 0;
    animc_words_init(&graph->shape, state->words);
}

unsigned animc_motion_tick(const animc_motion_graph *graph, animc_motion_state *state,
                           uint32_t event) {
    if (animc_clock_quiet(state->words[0], event)) {
        state->words[0] = animc_clock_next(state->words[0]);
        return 0;
    }
    return animc_packed_tick(graph, state->words, event);
}

animc_pose animc_motion_pose(const animc_motion_graph *graph, const animc_motion_state *state) {
    return animc_words_pose(&graph->shape, graph->motions, state->words);
}

unsigned animc_motion_peek(const animc_motion_graph *graph, const animc_motion_state *state,
                           uint32_t event) {
    uint32_t words[2];
    words[0] = state->words[0];
    words[1] = state->words[1];
    animc_packed_tick(graph, words, event);
    return (unsigned)animc_words_motion(&graph->shape, words);
}

bool animc_motion_play(const animc_motion_graph *graph, animc_motion_state *state, unsigned motion,
                       unsigned frame, bool fill) {
    return animc_words_play(&graph->shape, graph->motions, state->words, motion, frame, fill);
}

size_t animc_motion_save(const animc_motion_graph *graph, const animc_motion_state *state,
                         uint8_t *bytes) {
    return animc_words_save(&graph->shape, graph->fingerprint, state->words, bytes);
}

bool animc_motion_load(const animc_motion_graph *graph, animc_motion_state *state,
                       const uint8_t *bytes, size_t size) {
    if (!animc_words_load(&graph->shape, graph->motions, graph->fingerprint, state->words, bytes,
                          size)) {
        return false;
    }
    if (!graph->shape.wide) {
        state->words[1] = 0;
    }
    return true;
}

unsigned animc_motion_frames(const animc_motion_graph *graph, unsigned motion) {
    return animc_info_frames(&graph->shape, graph->motions, motion);
}

animc_loop animc_motion_loop(const animc_motion_graph *graph, unsigned motion) {
    return animc_info_loop(&graph->shape, graph->motions, motion);
}
