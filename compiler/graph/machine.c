// Builds in memory what a C compiler makes of the packed layout's generated code.
#include "graph/machine.h"

#include "graph/layout.h"
#include "runtime/animc_motion_packed.h"

static void put_field(uint8_t *row_end, GraphField field, uint32_t value) {
    uint64_t rest = (uint64_t)value << (field.at % 8);
    for (uint8_t *byte = row_end - field.at / 8; rest != 0; rest >>= 8) {
        *--byte |= (uint8_t)rest;
    }
}

// Returns where the next row goes.
static uint8_t *put_row(uint8_t *at, const GraphLayout *layout, const GraphLaidRow *row) {
    uint8_t *end = at + layout->row_size;
    put_field(end, layout->event, graph_packed_event(layout, row->event) - layout->short_rows);
    put_field(end, layout->target, row->target);
    if (!layout->short_rows) {
        put_field(end, layout->last, row->last + 1);
        put_field(end, layout->entry, ANIMC_ENTRY(row->start, row->how));
        return end;
    }
    uint8_t *flags = end - 1;
    *flags |= row->how;
    if (row->last != GRAPH_ALWAYS) {
        *flags |= ANIMC_HAS_LAST;
        *end++ = (uint8_t)row->last;
    }
    if (row->start != 0) {
        *flags |= ANIMC_HAS_START;
        *end++ = (uint8_t)row->start;
    }
    return end;
}

static const uint8_t *pack_rows(Arena *arena, const GraphLayout *layout) {
    uint8_t *at = ARENA_ARRAY(arena, uint8_t, graph_data_size(layout, GRAPH_DISPATCH_PACKED));
    for (uint32_t i = 0; i < layout->dense_count; i++) {
        at += layout->long_events ? sizeof(uint32_t) : sizeof(uint16_t);
        put_field(at, (GraphField){0, 0}, layout->dense_events[i]);
    }
    const uint8_t *rows = at;
    for (size_t i = 0; i < layout->row_count; i++) {
        at = put_row(at, layout, &layout->rows[i]);
    }
    return rows;
}

static const animc_motion_info *pack_motions(Arena *arena, const GraphLayout *layout) {
    const Graph *graph = layout->graph;
    animc_motion_info *infos = ARENA_ARRAY(arena, animc_motion_info, graph->motion_count + 1);
    uint32_t place = graph_packed_length(layout, 0, layout->first_rows[0]);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        infos[i] = (animc_motion_info)ANIMC_MOTION_INFO(motion->frames, (animc_loop)motion->loop,
                                                        motion->jump, motion->ev0idle,
                                                        i == graph->idle, place);
        place += graph_packed_length(layout, layout->first_rows[i], layout->first_rows[i + 1]);
    }
    infos[graph->motion_count].traits = place << ANIMC_TRAIT_ROW_SHIFT;
    return infos;
}

static animc_packed_field pack_field(const GraphLayout *layout, GraphField field) {
    return (animc_packed_field)ANIMC_PACKED_FIELD((int)layout->row_size, field.at, field.bits);
}

const animc_motion_graph *graph_machine(Arena *arena, const Graph *graph) {
    const GraphLayout *layout = graph_lay_out(arena, graph);
    animc_motion_graph *machine = ARENA_NEW(arena, animc_motion_graph);
    *machine = (animc_motion_graph){
        .shape = layout->shape,
        .event = ANIMC_PACKED_TOP((int)layout->row_size, layout->event.at),
        .last = pack_field(layout, layout->last),
        .target = pack_field(layout, layout->target),
        .entry = pack_field(layout, layout->entry),
        .event_count = (uint16_t)layout->dense_count,
        .long_events = layout->long_events,
        .short_rows = layout->short_rows,
        .motions = pack_motions(arena, layout),
        .rows = pack_rows(arena, layout),
        .fingerprint = graph->fingerprint,
    };
    return machine;
}
