// Turns a resolved graph into rows, and sizes the state and the tables to them.
#include "moa/layout.h"

#include "runtime/animc_motion_table.h"

enum {
    MIN_FRAME_BITS = 6, // the alarm is compared with this many
    WIDE_FRAME_BITS = 16,
    HASH_TRIES = 200, // for each number of slots
    GRAPH_BYTES = 40, // an animc_motion_graph with 32-bit pointers
};

typedef VEC(MoaLaidRow) LaidRows;

static uint8_t bits_for(uint32_t most) {
    uint8_t bits = 0;
    while (bits < 32 && (most >> bits) != 0) {
        bits++;
    }
    return bits;
}

static MoaLaidRow lay_row(const MoaGraph *graph, uint32_t event, uint32_t last, MoaEntry entry) {
    const MoaMotion *target = &graph->motions[entry.motion];
    uint32_t word = entry.no_fill ? ANIMC_ENTRY(entry.start, ANIMC_CUT)
                                  : animc_fill_entry(entry.start, target->frames - 1, graph->fill);
    // Only a motion that would end has any use for the latch.
    if (entry.hold && target->loop == LOOP_CLAMP && entry.motion != graph->idle) {
        word |= ANIMC_CLOCK_HOLD;
    }
    return (MoaLaidRow){event, last, (uint16_t)entry.motion, (uint16_t)word,
                        (uint8_t)((word & ANIMC_CLOCK_FLAGS) >> ANIMC_PLACE_BITS)};
}

// Merges a motion's windows and forbids, which are both in order of event.
static void lay_motion(Arena *arena, const MoaGraph *graph, const MoaMotion *motion,
                       LaidRows *rows) {
    uint32_t next = 0;
    for (uint32_t i = 0; i <= motion->forbid_count; i++) {
        uint32_t forbid = i < motion->forbid_count ? motion->forbids[i] : MOA_NONE;
        bool covered = forbid == MOA_NONE;
        for (; next < motion->window_count && motion->windows[next].event <= forbid; next++) {
            const MoaWindow *window = &motion->windows[next];
            VEC_PUSH(arena, rows, lay_row(graph, window->event, window->last, window->entry));
            covered = covered || (window->event == forbid && window->last == MOA_ALWAYS);
        }
        if (!covered) {
            VEC_PUSH(arena, rows, (MoaLaidRow){forbid, MOA_ALWAYS, 0, 0, ANIMC_FORBID});
        }
    }
}

static void lay_rows(Arena *arena, const MoaGraph *graph, MoaLayout *layout) {
    LaidRows rows = {0};
    uint32_t *first_rows = ARENA_ARRAY(arena, uint32_t, graph->motion_count + 1);
    size_t most = (size_t)graph->common_count + graph->window_count + 1;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        most += graph->motions[i].forbid_count;
    }
    VEC_RESERVE(arena, &rows, most);
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const MoaCommon *common = &graph->commons[i];
        VEC_PUSH(arena, &rows, lay_row(graph, common->event, MOA_ALWAYS, common->entry));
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

static animc_motion_shape shape_of(const MoaGraph *graph) {
    uint8_t frame_bits = MIN_FRAME_BITS;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        uint8_t bits = bits_for(graph->motions[i].frames - 1);
        frame_bits = bits > frame_bits ? bits : frame_bits;
    }
    bool wide = frame_bits + bits_for(graph->motion_count - 1) > ANIMC_PLACE_BITS;
    MoaLaidRow to_idle = lay_row(graph, 0, MOA_ALWAYS, (MoaEntry){.motion = graph->idle});
    return (animc_motion_shape){
        .motion_count = (uint16_t)graph->motion_count,
        .idle = (uint16_t)graph->idle,
        .idle_how = to_idle.how,
        .fill_length = (uint8_t)graph->fill,
        .frame_bits = wide ? WIDE_FRAME_BITS : frame_bits,
        .wide = wide,
    };
}

static void size_packed_fields(MoaLayout *layout) {
    uint32_t seen[] = {1, 1, 1, 1, 1}; // the runtime cannot read a field of no bits
    for (uint32_t i = 0; i < layout->row_count; i++) {
        const MoaLaidRow *row = &layout->rows[i];
        seen[0] |= row->event;
        seen[1] |= row->last + 1;
        seen[2] |= row->target;
        seen[3] |= row->start;
        seen[4] |= row->how;
    }
    static const uint8_t full_bits[] = {32, 16, 16, 16, 8};
    animc_packed_field *fields[] = {&layout->event, &layout->last, &layout->target, &layout->start,
                                    &layout->how};
    unsigned total = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        total += bits_for(seen[i]);
    }
    bool compact = total <= 8 * MOA_COMPACT_ROW_SIZE;
    uint8_t at = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = (animc_packed_field){at, compact ? bits_for(seen[i]) : full_bits[i]};
        at = (uint8_t)(at + fields[i]->bits);
    }
    layout->row_size = (at + 7U) / 8;
}

// `marks` has a place for each slot, and none of them holds `mark` yet.
static bool hash_is_perfect(const MoaGraph *graph, MoaEventHash hash, uint32_t *marks,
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
static bool find_hash(Arena *arena, const MoaGraph *graph, uint32_t columns, MoaEventHash *hash) {
    uint32_t mark = 0;
    for (hash->bits = bits_for((columns - 1) | 2); hash->bits <= MOA_MAX_SLOT_BITS; hash->bits++) {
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

static uint64_t cell_count(const MoaLayout *layout) {
    return (uint64_t)layout->graph->motion_count * layout->column_count;
}

static void size_table(Arena *arena, MoaLayout *layout) {
    const MoaGraph *graph = layout->graph;
    layout->column_count = 1;
    for (uint32_t i = 0; i < graph->event_count; i++) {
        layout->column_count += graph->events[i].used;
    }
    // A rule for no match stands first, last, and before the windows of each cell.
    layout->rule_count = 2 + graph->common_count;
    for (uint32_t motion = 0; motion < graph->motion_count; motion++) {
        for (uint32_t i = layout->first_rows[motion]; i < layout->first_rows[motion + 1]; i++) {
            layout->rule_count += moa_row_opens_cell(layout, motion, i);
            layout->rule_count += layout->rows[i].how != ANIMC_FORBID;
        }
    }
    layout->table_fits = layout->column_count <= MOA_MAX_TABLE_EVENTS &&
                         cell_count(layout) <= MOA_MAX_TABLE_CELLS &&
                         find_hash(arena, graph, layout->column_count, &layout->hash);
}

const MoaLayout *moa_lay_out(Arena *arena, const MoaGraph *graph) {
    MoaLayout *layout = ARENA_NEW(arena, MoaLayout);
    layout->graph = graph;
    layout->shape = shape_of(graph);
    lay_rows(arena, graph, layout);
    size_packed_fields(layout);
    size_table(arena, layout);
    return layout;
}

MoaDispatch moa_choose_dispatch(const MoaLayout *layout, MoaDispatch asked) {
    if (asked == MOA_DISPATCH_SWITCH) {
        return asked;
    }
    if (asked == MOA_DISPATCH_PACKED || !layout->table_fits) {
        return MOA_DISPATCH_PACKED;
    }
    bool is_small = cell_count(layout) + ((uint64_t)1 << layout->hash.bits) <= MOA_AUTO_TABLE_CELLS;
    return asked == MOA_DISPATCH_TABLE || is_small ? MOA_DISPATCH_TABLE : MOA_DISPATCH_PACKED;
}

const char *moa_dispatch_name(MoaDispatch dispatch) {
    static const char *const names[] = {"auto", "table", "switch", "packed"};
    return names[dispatch];
}

uint64_t moa_data_size(const MoaLayout *layout, MoaDispatch dispatch) {
    uint64_t motions = layout->graph->motion_count;
    uint64_t size = motions * sizeof(animc_motion_info);
    if (dispatch == MOA_DISPATCH_PACKED) {
        return size + sizeof(animc_motion_info) + GRAPH_BYTES +
               (uint64_t)layout->row_count * layout->row_size + sizeof(uint32_t);
    }
    size += sizeof(animc_motion_shape);
    if (dispatch == MOA_DISPATCH_TABLE) {
        size += cell_count(layout) * (moa_has_long_cells(layout) ? 4 : 2);
        size += sizeof(animc_table_slot) << layout->hash.bits;
        size += sizeof(animc_table_rule) * layout->rule_count;
        size += layout->shape.wide ? 0 : sizeof(animc_table_motion) * motions;
    }
    return size;
}

static void put_field(uint8_t *row, animc_packed_field field, uint32_t value) {
    uint64_t rest = (uint64_t)value << (field.at % 8);
    for (uint8_t *byte = row + field.at / 8; rest != 0; rest >>= 8) {
        *byte++ |= (uint8_t)rest;
    }
}

const animc_motion_graph *moa_pack(Arena *arena, const MoaLayout *layout) {
    const MoaGraph *graph = layout->graph;
    uint8_t *rows = ARENA_ARRAY(arena, uint8_t, (size_t)layout->row_count * layout->row_size + 4);
    for (uint32_t i = 0; i < layout->row_count; i++) {
        const MoaLaidRow *row = &layout->rows[i];
        uint8_t *bytes = rows + (size_t)i * layout->row_size;
        put_field(bytes, layout->event, row->event);
        put_field(bytes, layout->last, row->last + 1);
        put_field(bytes, layout->target, row->target);
        put_field(bytes, layout->start, row->start);
        put_field(bytes, layout->how, row->how);
    }
    animc_motion_info *infos = ARENA_ARRAY(arena, animc_motion_info, graph->motion_count + 1);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const MoaMotion *motion = &graph->motions[i];
        infos[i] = (animc_motion_info)ANIMC_MOTION_INFO(motion->frames, motion->loop, motion->jump,
                                                        motion->ev0idle, layout->first_rows[i]);
    }
    infos[graph->motion_count].traits = layout->row_count << ANIMC_INFO_ROW_SHIFT;

    animc_motion_graph *packed = ARENA_NEW(arena, animc_motion_graph);
    *packed = (animc_motion_graph){
        .shape = layout->shape,
        .event = layout->event,
        .last = layout->last,
        .target = layout->target,
        .start = layout->start,
        .how = layout->how,
        .row_size = (uint8_t)layout->row_size,
        .motions = infos,
        .rows = rows,
        .fingerprint = graph->fingerprint,
    };
    return packed;
}
