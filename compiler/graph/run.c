// The in-memory machine, the reader of `run`'s input, and the trace.
#include "graph/run.h"

#include "base/diag.h"
#include "graph/layout.h"
#include "runtime/animc_motion_packed.h"

#include <string.h>

static void put_field(uint8_t *row_end, GraphField field, uint32_t value) {
    uint64_t rest = (uint64_t)value << (field.at % 8);
    for (uint8_t *byte = row_end - field.at / 8; rest != 0; rest >>= 8) {
        *--byte |= (uint8_t)rest;
    }
}

static const uint8_t *pack_rows(Arena *arena, const GraphLayout *layout) {
    uint8_t *rows = ARENA_ARRAY(arena, uint8_t, (size_t)layout->row_count * layout->row_size + 1);
    for (size_t i = 0; i < layout->row_count; i++) {
        const GraphLaidRow *row = &layout->rows[i];
        uint8_t *end = rows + (i + 1) * layout->row_size;
        put_field(end, layout->event, row->event);
        put_field(end, layout->last, row->last + 1);
        put_field(end, layout->target, row->target);
        put_field(end, layout->entry, ANIMC_ENTRY(row->start, row->how));
    }
    return rows;
}

static const animc_motion_info *pack_motions(Arena *arena, const GraphLayout *layout) {
    const Graph *graph = layout->graph;
    animc_motion_info *infos = ARENA_ARRAY(arena, animc_motion_info, graph->motion_count + 1);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        infos[i] = (animc_motion_info)ANIMC_MOTION_INFO(motion->frames, (animc_loop)motion->loop,
                                                        motion->jump, motion->ev0idle,
                                                        i == graph->idle, layout->first_rows[i]);
    }
    infos[graph->motion_count].traits = layout->row_count << ANIMC_TRAIT_ROW_SHIFT;
    return infos;
}

static animc_packed_field pack_field(const GraphLayout *layout, GraphField field) {
    return (animc_packed_field)ANIMC_PACKED_FIELD((int)layout->row_size, field.at, field.bits);
}

// What a C compiler makes of the packed layout's generated code.
const animc_motion_graph *graph_machine(Arena *arena, const Graph *graph) {
    const GraphLayout *layout = graph_lay_out(arena, graph);
    animc_motion_graph *machine = ARENA_NEW(arena, animc_motion_graph);
    *machine = (animc_motion_graph){
        .shape = layout->shape,
        .event = ANIMC_PACKED_TOP((int)layout->row_size, layout->event.at),
        .last = pack_field(layout, layout->last),
        .target = pack_field(layout, layout->target),
        .entry = pack_field(layout, layout->entry),
        .motions = pack_motions(arena, layout),
        .rows = pack_rows(arena, layout),
        .fingerprint = graph->fingerprint,
    };
    return machine;
}

GraphMoment graph_moment(const animc_motion_graph *machine, const animc_motion_state *state) {
    uint32_t clock = state->words[0];
    animc_pose pose = animc_motion_pose(machine, state);
    return (GraphMoment){
        .motion = pose.motion,
        .source_frame = animc_clock_frame(&machine->shape, clock),
        .fill_step = pose.fill_step,
        .fill_frame = pose.fill_frame,
        .filling = pose.fill_length != 0,
        .hold = (clock & ANIMC_CLOCK_HOLD) != 0,
        .backwards = (clock & ANIMC_CLOCK_BACK) != 0,
        .fresh = clock >= ANIMC_CLOCK_FRESH,
    };
}

// Bytes of white space at `at`: ASCII, a no-break space or a full-width one.
static size_t space_length(const char *at) {
    if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
        return 1;
    }
    if (strncmp(at, "\xC2\xA0", 2) == 0) {
        return 2;
    }
    return strncmp(at, "\xE3\x80\x80", 3) == 0 ? 3 : 0;
}

// False unless there is a digit. A number past the limit stays past it.
static bool read_digits(const char **at, uint64_t *value) {
    const char *start = *at;
    for (*value = 0; **at >= '0' && **at <= '9'; ++*at) {
        *value = *value > GRAPH_MAX_EVENT ? *value : *value * 10 + (uint64_t)(**at - '0');
    }
    return *at != start;
}

// word = event ["*" count]
static bool read_word(Context *context, Span word, GraphTicks *ticks) {
    Str text = span_text(word);
    const char *at = text.data;
    uint64_t event = 0;
    uint64_t count = 1;
    bool is_valid = read_digits(&at, &event);
    if (is_valid && *at == '*') {
        at++;
        is_valid = read_digits(&at, &count);
    }
    if (!is_valid || at != text.data + text.length) {
        diag_error(context, word, "bad-input",
                   "expected an event number such as 4, or a repeated one such as 0*30");
        return false;
    }
    if (event > GRAPH_MAX_EVENT || count > GRAPH_MAX_EVENT) {
        diag_error(context, word, "bad-input", "%s is above the limit of %d",
                   event > GRAPH_MAX_EVENT ? "the event number" : "the count", GRAPH_MAX_EVENT);
        return false;
    }
    *ticks = (GraphTicks){(uint32_t)event, (uint32_t)count};
    return true;
}

bool graph_read_input(Context *context, const Source *source, GraphInput *input) {
    bool is_valid = true;
    for (const char *at = source->text; *at != '\0';) {
        const char *start = at;
        while (*at != '\0' && space_length(at) == 0) {
            at++;
        }
        GraphTicks ticks;
        if (at == start) {
            at += space_length(at);
        } else if (!read_word(context, span_between(source, start, at), &ticks)) {
            is_valid = false;
        } else if (ticks.count > 0) {
            VEC_PUSH(context->arena, input, ticks);
        }
    }
    return is_valid;
}

void graph_trace(Arena *arena, const Graph *graph, const GraphInput *input, Stream *out) {
    const animc_motion_graph *machine = graph_machine(arena, graph);
    animc_motion_state state;
    animc_motion_init(machine, &state);
    int64_t tick = 0;
    for (size_t i = 0; i < input->count; i++) {
        for (uint32_t left = input->items[i].count; left > 0; left--) {
            animc_motion_tick(machine, &state, input->items[i].event);
            animc_pose pose = animc_motion_pose(machine, &state);
            buf_integer(&out->buf, tick++);
            buf_char(&out->buf, '\t');
            buf_put(&out->buf, graph->motions[pose.motion].name);
            buf_char(&out->buf, '\t');
            buf_integer(&out->buf, pose.fill_length != 0 ? pose.fill_step : pose.frame);
            buf_put(&out->buf, pose.fill_length != 0 ? "\tfill\n" : "\tplay\n");
            if (!stream_drain(out)) {
                return;
            }
        }
    }
}
