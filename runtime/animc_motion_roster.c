/* The stepper that plays any packed graph, and the interface over it for rosters. */
#include "animc_motion_packed.h"

static uint32_t read_packed_field(const uint8_t *row, const animc_packed_field *field) {
    return animc_packed_cut(animc_packed_word(row, row + field->bytes), field);
}

/* The first row from `low` to before `high` that is for the event and open at the frame. Rows are
 * in order of event, then of last frame, so this is a bisection on both. */
static const uint8_t *bisect_rows(const animc_motion_graph *graph, uint32_t low, uint32_t high,
                                  uint32_t frame, uint32_t event) {
    const uint8_t *found = NULL;
    while (low < high) {
        uint32_t middle = (low + high) >> 1;
        const uint8_t *row = graph->rows + (size_t)middle * graph->entry.bytes;
        uint32_t row_event = read_packed_field(row, &graph->event);
        if (row_event > event) {
            high = middle;
        } else if (row_event == event && frame <= read_packed_field(row, &graph->last) - 1u) {
            high = middle;
            found = row;
        } else {
            low = middle + 1;
        }
    }
    return found;
}

static const uint8_t *bisect_for_row(const animc_motion_graph *graph, uint32_t motion,
                                     uint32_t frame, uint32_t event) {
    const animc_motion_info *info = &graph->motions[motion];
    const uint8_t *row = bisect_rows(graph, info[0].traits >> ANIMC_TRAIT_ROW_SHIFT,
                                     info[1].traits >> ANIMC_TRAIT_ROW_SHIFT, frame, event);
    return row != NULL
               ? row
               : bisect_rows(graph, 0, graph->motions->traits >> ANIMC_TRAIT_ROW_SHIFT, 0, event);
}

unsigned animc_packed_tick(uint32_t *words, uint32_t event, const animc_motion_graph *graph) {
    const animc_motion_shape *shape = &graph->shape;
    uint32_t motion = animc_words_motion(shape, shape->wide, words);
    uint32_t target = 0;
    uint32_t entry = ANIMC_NO_MATCH;
    if (event != 0) {
        const uint8_t *row =
            bisect_for_row(graph, motion, animc_clock_frame(shape, words[0]), event);
        entry = row != NULL ? read_packed_field(row, &graph->entry) : ANIMC_NO_MATCH;
        target = row != NULL ? read_packed_field(row, &graph->target) : 0;
    }
    return animc_motion_apply(shape, shape->wide, graph->motions, words, motion, event, target,
                              entry);
}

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
    return animc_packed_tick_any(state->words, event, graph);
}

animc_pose animc_motion_pose(const animc_motion_graph *graph, const animc_motion_state *state) {
    return animc_words_pose(&graph->shape, graph->motions, state->words);
}

unsigned animc_motion_peek(const animc_motion_graph *graph, const animc_motion_state *state,
                           uint32_t event) {
    uint32_t words[2];
    words[0] = state->words[0];
    words[1] = state->words[1];
    animc_packed_tick_any(words, event, graph);
    return (unsigned)animc_words_motion(&graph->shape, graph->shape.wide, words);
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
