// Turns a resolved graph into rows, and sizes the state and the tables to them.
#include "graph/layout.h"

#include "runtime/animc_motion_packed.h"
#include "runtime/animc_motion_table.h"

enum {
    MIN_FRAME_BITS = 6, // the alarm is compared with this many
    WIDE_FRAME_BITS = 16,
    HASH_TRIES = 200, // for each number of slots
    SHORT_HEAD_BYTES = 2,
    DENSE_CODE_BYTES = 100, // about what finding a column adds to a stepper
    GRAPH_BYTES = 40,       // an animc_motion_graph with 32-bit pointers
};

typedef VEC(GraphLaidRow) LaidRows;

static uint8_t bits_for(uint32_t most) {
    uint8_t bits = 0;
    while (bits < 32 && (most >> bits) != 0) {
        bits++;
    }
    return bits;
}

static GraphLaidRow lay_row(const Graph *graph, uint32_t event, uint32_t last, GraphEntry entry) {
    if (entry.motion == GRAPH_NONE) {
        return (GraphLaidRow){event, last, 0, 0, ANIMC_FORBID, false};
    }
    const GraphMotion *target = &graph->motions[entry.motion];
    uint32_t word = entry.no_fill ? ANIMC_ENTRY(entry.start, ANIMC_CUT)
                                  : animc_fill_entry(entry.start, target->frames - 1, graph->fill);
    // Only a motion that would end has any use for the latch.
    if (entry.hold && target->loop == LOOP_CLAMP && entry.motion != graph->idle) {
        word |= ANIMC_HOLD;
    }
    return (GraphLaidRow){event,
                          last,
                          (uint16_t)entry.motion,
                          (uint16_t)(word >> ANIMC_ENTRY_SHIFT),
                          (uint8_t)(word & ANIMC_ENTRY_HOW),
                          false};
}

// Merges a motion's windows and forbids, which are both in order of event.
static void lay_motion(Arena *arena, const Graph *graph, const GraphMotion *motion,
                       LaidRows *rows) {
    uint32_t next = 0;
    for (uint32_t i = 0; i <= motion->forbid_count; i++) {
        uint32_t forbid = i < motion->forbid_count ? motion->forbids[i] : GRAPH_NONE;
        bool covered = forbid == GRAPH_NONE;
        for (; next < motion->window_count && motion->windows[next].event <= forbid; next++) {
            const GraphWindow *window = &motion->windows[next];
            GraphLaidRow row = lay_row(graph, window->event, window->last, window->entry);
            if (row.how != ANIMC_FORBID && &graph->motions[row.target] == motion) {
                row.how &= ANIMC_STAY_HOLD;
                row.stays = true;
            }
            VEC_PUSH(arena, rows, row);
            covered = covered || (window->event == forbid && window->last == GRAPH_ALWAYS);
        }
        if (!covered) {
            VEC_PUSH(arena, rows, (GraphLaidRow){forbid, GRAPH_ALWAYS, 0, 0, ANIMC_FORBID, false});
        }
    }
}

static void lay_rows(Arena *arena, const Graph *graph, GraphLayout *layout) {
    LaidRows rows = {0};
    uint32_t *first_rows = ARENA_ARRAY(arena, uint32_t, graph->motion_count + 1);
    size_t most = (size_t)graph->common_count + graph->window_count + 1;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        most += graph->motions[i].forbid_count;
    }
    VEC_RESERVE(arena, &rows, most);
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const GraphCommon *common = &graph->commons[i];
        VEC_PUSH(arena, &rows, lay_row(graph, common->event, GRAPH_ALWAYS, common->entry));
    }
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        first_rows[i] = (uint32_t)rows.count;
        lay_motion(arena, graph, &graph->motions[i], &rows);
    }
    first_rows[graph->motion_count] = (uint32_t)rows.count;
    layout->rows = rows.items;
    layout->row_count = (uint32_t)rows.count;
    layout->first_rows = first_rows;
}

animc_motion_shape graph_shape(const Graph *graph) {
    uint8_t frame_bits = MIN_FRAME_BITS;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        uint8_t bits = bits_for(graph->motions[i].frames - 1);
        frame_bits = bits > frame_bits ? bits : frame_bits;
    }
    bool wide = frame_bits + bits_for(graph->motion_count - 1) > ANIMC_PLACE_BITS;
    GraphLaidRow to_idle = lay_row(graph, 0, GRAPH_ALWAYS, (GraphEntry){.motion = graph->idle});
    return (animc_motion_shape){
        .motion_count = (uint16_t)graph->motion_count,
        .idle = (uint16_t)graph->idle,
        .idle_how = to_idle.how,
        .fill_length = (uint8_t)graph->fill,
        .frame_bits = wide ? WIDE_FRAME_BITS : frame_bits,
        .wide = wide,
    };
}

size_t graph_state_size(const Graph *graph) {
    return sizeof(uint32_t) * ((graph->plain ? 1U : 2U) + graph_shape(graph).wide);
}

uint32_t graph_packed_event(const GraphLayout *layout, uint32_t event) {
    if (layout->dense_count == 0) {
        return event;
    }
    return (uint32_t)graph_find_number(layout->dense_events, layout->dense_count, event) + 1;
}

uint32_t graph_packed_length(const GraphLayout *layout, uint32_t first_row, uint32_t end_row) {
    uint32_t length = end_row - first_row;
    for (uint32_t i = first_row; i < end_row && layout->short_rows; i++) {
        length += 1U + (layout->rows[i].last != GRAPH_ALWAYS) + (layout->rows[i].start != 0);
    }
    return length;
}

static void size_packed_fields(GraphLayout *layout) {
    uint32_t seen[] = {ANIMC_NO_MATCH, 1, 1, 1}; // what even an empty graph's fields must hold
    for (uint32_t i = 0; i < layout->row_count; i++) {
        const GraphLaidRow *row = &layout->rows[i];
        seen[0] |= ANIMC_ENTRY(row->start, row->how);
        seen[1] |= row->target;
        seen[2] |= row->last + 1;
        seen[3] |= graph_packed_event(layout, row->event);
    }
    uint8_t bits[] = {bits_for(seen[0]), bits_for(seen[1]), bits_for(seen[2]), bits_for(seen[3])};
    int spill = (bits[0] + bits[1] + bits[2]) % 8;
    if (spill + bits[3] > 32) {
        bits[2] = (uint8_t)(bits[2] + 8 - spill); // so that the event touches only four bytes
    }
    bool compact = bits[0] + bits[1] + bits[2] + bits[3] <= 8 * GRAPH_COMPACT_ROW_SIZE;
    static const uint8_t whole_bytes[] = {24, 16, 16, 32};
    GraphField *fields[] = {&layout->entry, &layout->target, &layout->last, &layout->event};
    uint8_t at = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = (GraphField){at, compact ? bits[i] : whole_bytes[i]};
        at = (uint8_t)(at + fields[i]->bits);
    }
    layout->row_size = (at + 7U) / 8;
}

static bool suits_small_stepper(const GraphLayout *layout) {
    const uint32_t *firsts = layout->first_rows;
    for (uint32_t i = 0; i < layout->graph->motion_count; i++) {
        if (firsts[0] + firsts[i + 1] - firsts[i] > GRAPH_SMALL_STEPPER_ROWS) {
            return false;
        }
    }
    return !layout->shape.wide && layout->row_size <= sizeof(uint32_t);
}

static void try_short_rows(GraphLayout *layout) {
    uint8_t target_bits = bits_for((layout->graph->motion_count - 1) | 1);
    uint8_t target_end = (uint8_t)(ANIMC_SHORT_TARGET_SHIFT + target_bits);
    if (layout->is_small && !layout->long_events && layout->shape.frame_bits <= 8 &&
        target_end + bits_for(layout->dense_count - 1) <= 8 * SHORT_HEAD_BYTES) {
        layout->short_rows = true;
        layout->row_size = SHORT_HEAD_BYTES;
        layout->target = (GraphField){ANIMC_SHORT_TARGET_SHIFT, target_bits};
        layout->event = (GraphField){target_end, (uint8_t)(8 * SHORT_HEAD_BYTES - target_end)};
    }
}

static uint64_t packed_size(const GraphLayout *layout) {
    uint64_t length = graph_packed_length(layout, 0, layout->row_count);
    return length * (layout->short_rows ? 1 : layout->row_size) +
           (uint64_t)layout->dense_count * (layout->long_events ? 4 : 2);
}

// Events are numbered densely if that saves flash. One far event is not reason enough, so that
// adding it to a graph changes a few lines, and not the form of every row.
static void size_packed(Arena *arena, GraphLayout *layout) {
    const Graph *graph = layout->graph;
    size_packed_fields(layout);
    layout->is_small = suits_small_stepper(layout);
    GraphLayout dense = *layout;
    uint32_t *events = ARENA_ARRAY(arena, uint32_t, graph->event_count);
    uint32_t far_count = 0;
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (graph->events[i].used) {
            events[dense.dense_count++] = graph->events[i].number;
            far_count += graph->events[i].number > UINT8_MAX;
            dense.long_events = graph->events[i].number > UINT16_MAX;
        }
    }
    if (far_count < 2 || dense.dense_count > GRAPH_MAX_DENSE_EVENTS) {
        return;
    }
    dense.dense_events = events;
    size_packed_fields(&dense);
    dense.is_small = suits_small_stepper(&dense);
    try_short_rows(&dense);
    if (packed_size(&dense) + DENSE_CODE_BYTES < packed_size(layout)) {
        *layout = dense;
    }
}

// `marks` has a place for each slot, and none of them holds `mark` yet.
static bool hash_is_perfect(const Graph *graph, GraphEventHash hash, uint32_t *marks,
                            uint32_t mark) {
    marks[0] = mark;
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (graph->events[i].used) {
            uint32_t slot = ANIMC_TABLE_SLOT(graph->events[i].number, hash.multiplier, hash.bits);
            if (marks[slot] == mark) {
                return false;
            }
            marks[slot] = mark;
        }
    }
    return true;
}

// The first multiplier of each size only keeps an event's low bits, which suits small numbers.
static bool find_hash(Arena *arena, const Graph *graph, uint32_t columns, GraphEventHash *hash) {
    uint32_t mark = 0;
    for (hash->bits = bits_for((columns - 1) | 2); hash->bits <= GRAPH_MAX_SLOT_BITS;
         hash->bits++) {
        uint32_t *marks = ARENA_ARRAY(arena, uint32_t, (size_t)1 << hash->bits);
        hash->multiplier = UINT32_C(1) << (32 - hash->bits);
        for (uint32_t attempt = 1; attempt <= HASH_TRIES; attempt++) {
            if (hash_is_perfect(graph, *hash, marks, ++mark)) {
                return true;
            }
            hash->multiplier = animc_mix(attempt) >> 1 | 1; // small enough for an enumerator
        }
    }
    return false;
}

static uint64_t cell_count(const GraphLayout *layout) {
    return (uint64_t)layout->graph->motion_count * layout->column_count;
}

bool graph_own_common(const GraphLayout *layout, uint32_t motion, GraphLaidRow *row) {
    const Graph *graph = layout->graph;
    const GraphCommon *common = graph_find_common(graph, graph->motions[motion].common);
    if (common == NULL || common->entry.motion != motion ||
        graph_forbids(&graph->motions[motion], common->event)) {
        return false;
    }
    *row = (GraphLaidRow){common->event, GRAPH_ALWAYS, (uint16_t)motion, 0, ANIMC_STAY, true};
    return true;
}

static void size_table(Arena *arena, GraphLayout *layout) {
    const Graph *graph = layout->graph;
    layout->column_count = 1;
    for (uint32_t i = 0; i < graph->event_count; i++) {
        layout->column_count += graph->events[i].used;
    }
    // A rule for no match stands first, last, and before the windows of each cell.
    layout->rule_count = 2 + graph->common_count;
    for (uint32_t motion = 0; motion < graph->motion_count; motion++) {
        GraphLaidRow own;
        layout->rule_count += graph_own_common(layout, motion, &own) ? 2 : 0;
        for (uint32_t i = layout->first_rows[motion]; i < layout->first_rows[motion + 1]; i++) {
            layout->rule_count += graph_row_opens_cell(layout, motion, i);
            layout->rule_count += !graph_row_only_forbids(&layout->rows[i]);
        }
    }
    layout->table_fits = layout->column_count <= GRAPH_MAX_TABLE_EVENTS &&
                         cell_count(layout) <= GRAPH_MAX_TABLE_CELLS &&
                         find_hash(arena, graph, layout->column_count, &layout->hash);
}

const GraphLayout *graph_lay_out(Arena *arena, const Graph *graph) {
    GraphLayout *layout = ARENA_NEW(arena, GraphLayout);
    layout->graph = graph;
    layout->shape = graph_shape(graph);
    lay_rows(arena, graph, layout);
    size_packed(arena, layout);
    size_table(arena, layout);
    return layout;
}

GraphDispatch graph_choose_dispatch(const GraphLayout *layout, GraphDispatch asked) {
    if (asked == GRAPH_DISPATCH_SWITCH) {
        return asked;
    }
    if (asked == GRAPH_DISPATCH_PACKED || !layout->table_fits) {
        return GRAPH_DISPATCH_PACKED;
    }
    bool is_small =
        cell_count(layout) + ((uint64_t)1 << layout->hash.bits) <= GRAPH_AUTO_TABLE_CELLS &&
        layout->row_count <= GRAPH_AUTO_TABLE_ROWS;
    return asked == GRAPH_DISPATCH_TABLE || is_small ? GRAPH_DISPATCH_TABLE : GRAPH_DISPATCH_PACKED;
}

const char *graph_dispatch_name(GraphDispatch dispatch) {
    static const char *const names[] = {"auto", "table", "switch", "packed"};
    return names[dispatch];
}

uint64_t graph_data_size(const GraphLayout *layout, GraphDispatch dispatch) {
    uint64_t motions = layout->graph->motion_count;
    uint64_t size = motions * sizeof(animc_motion_info);
    if (dispatch == GRAPH_DISPATCH_PACKED) {
        return size + sizeof(animc_motion_info) + GRAPH_BYTES + packed_size(layout) + 1;
    }
    size += sizeof(animc_motion_shape);
    if (dispatch == GRAPH_DISPATCH_TABLE) {
        size += cell_count(layout) * (graph_has_long_cells(layout) ? 4 : 2);
        size += sizeof(animc_table_slot) << layout->hash.bits;
        size += sizeof(animc_table_rule) * layout->rule_count;
        size += layout->shape.wide ? 0 : sizeof(animc_table_motion) * motions;
    }
    return size;
}
