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
        word |= ANIMC_HOLD;
    }
    return (MoaLaidRow){
        event, last, (uint16_t)entry.motion, (uint16_t)(word >> 3), (uint8_t)(word & 7), false};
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
            MoaLaidRow row = lay_row(graph, window->event, window->last, window->entry);
            if (&graph->motions[row.target] == motion) {
                row.how &= ANIMC_STAY_HOLD;
                row.stays = true;
            }
            VEC_PUSH(arena, rows, row);
            covered = covered || (window->event == forbid && window->last == MOA_ALWAYS);
        }
        if (!covered) {
            VEC_PUSH(arena, rows, (MoaLaidRow){forbid, MOA_ALWAYS, 0, 0, ANIMC_FORBID, false});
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
    uint32_t seen[] = {ANIMC_NO_MATCH, 1, 1, 1}; // what even an empty graph's fields must hold
    for (uint32_t i = 0; i < layout->row_count; i++) {
        const MoaLaidRow *row = &layout->rows[i];
        seen[0] |= ANIMC_ENTRY(row->start, row->how);
        seen[1] |= row->target;
        seen[2] |= row->last + 1;
        seen[3] |= row->event;
    }
    uint8_t bits[] = {bits_for(seen[0]), bits_for(seen[1]), bits_for(seen[2]), bits_for(seen[3])};
    int spill = (bits[0] + bits[1] + bits[2]) % 8;
    if (spill + bits[3] > 32) {
        bits[2] = (uint8_t)(bits[2] + 8 - spill); // so that the event touches only four bytes
    }
    bool compact = bits[0] + bits[1] + bits[2] + bits[3] <= 8 * MOA_COMPACT_ROW_SIZE;
    static const uint8_t whole_bytes[] = {24, 16, 16, 32};
    MoaField *fields[] = {&layout->entry, &layout->target, &layout->last, &layout->event};
    uint8_t at = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = (MoaField){at, compact ? bits[i] : whole_bytes[i]};
        at = (uint8_t)(at + fields[i]->bits);
    }
    layout->row_size = (at + 7U) / 8;
}

static bool suits_small_stepper(const MoaLayout *layout) {
    const uint32_t *firsts = layout->first_rows;
    for (uint32_t i = 0; i < layout->graph->motion_count; i++) {
        if (firsts[0] + firsts[i + 1] - firsts[i] > MOA_SMALL_STEPPER_ROWS) {
            return false;
        }
    }
    return !layout->shape.wide && layout->row_size <= sizeof(uint32_t);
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

bool moa_own_common(const MoaLayout *layout, uint32_t motion, MoaLaidRow *row) {
    const MoaGraph *graph = layout->graph;
    const MoaCommon *common = moa_find_common(graph, graph->motions[motion].common);
    if (common == NULL || common->entry.motion != motion ||
        moa_forbids(&graph->motions[motion], common->event)) {
        return false;
    }
    *row = (MoaLaidRow){common->event, MOA_ALWAYS, (uint16_t)motion, 0, ANIMC_STAY, true};
    return true;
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
        MoaLaidRow own;
        layout->rule_count += moa_own_common(layout, motion, &own) ? 2 : 0;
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
    layout->is_small = suits_small_stepper(layout);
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
               (uint64_t)layout->row_count * layout->row_size + 1;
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
