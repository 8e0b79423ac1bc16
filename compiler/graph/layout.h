// Lays a resolved graph out for the runtime: the width of its state, its rows, and what each of
// the three dispatch layouts adds to them. The C emitter prints this, and `run` plays it.
#ifndef ANIMC_GRAPH_LAYOUT_H
#define ANIMC_GRAPH_LAYOUT_H

#include "graph/graph.h"
#include "runtime/animc_motion_step.h"

// `auto` picks the table while it has at most this many cells and slots together.
#define GRAPH_AUTO_TABLE_CELLS ((uint64_t)1 << 17)
// No table has more cells, or more slots, than this.
#define GRAPH_MAX_TABLE_CELLS ((uint64_t)1 << 22)
#define GRAPH_MAX_SLOT_BITS 18
// A slot holds its column in 16 bits, and column 0 is for event 0.
#define GRAPH_MAX_TABLE_EVENTS 65535

// Past this a packed row no longer fits one C constant, and every field gets whole bytes.
#define GRAPH_COMPACT_ROW_SIZE 8
// The small packed stepper reads through a motion's rows and the common ones: at most this many.
#define GRAPH_SMALL_STEPPER_ROWS 48

// A column, and the one after the last, must fit the 16 bits in which a descriptor counts them.
#define GRAPH_MAX_DENSE_EVENTS 65534

// A C compiler needs about 12 KB for each row that the runtime's array macros expand. So past the
// first of these the packed layout is printed without them, and past the second `auto` picks it.
#define GRAPH_MAX_MACRO_ROWS 16384
#define GRAPH_AUTO_TABLE_ROWS 49152

typedef enum GraphDispatch {
    GRAPH_DISPATCH_AUTO,
    GRAPH_DISPATCH_TABLE,
    GRAPH_DISPATCH_SWITCH,
    GRAPH_DISPATCH_PACKED,
} GraphDispatch;

// A common branch, a window, or a forbid that no always-open window makes needless.
typedef struct GraphLaidRow {
    uint32_t event;
    uint32_t last; // or GRAPH_ALWAYS
    uint16_t target;
    uint16_t start; // the first frame that branches test
    uint8_t how;    // ANIMC_CUT, ANIMC_FILL...; ANIMC_FORBID for a forbid or a gap
    bool stays;     // it leads to its own motion
} GraphLaidRow;

// A column of a packed row: its lowest bit, and its width.
typedef struct GraphField {
    uint8_t at;
    uint8_t bits;
} GraphField;

// An event's slot is the top `bits` of its 32-bit product with `multiplier`. No two events, nor
// event 0, share a slot.
typedef struct GraphEventHash {
    uint32_t multiplier;
    uint32_t bits;
} GraphEventHash;

typedef struct GraphLayout {
    const Graph *graph;
    animc_motion_shape shape;

    const GraphLaidRow *rows;   // the commons, then each motion's; by event, then by last
    const uint32_t *first_rows; // for each motion, and one past the last
    uint32_t row_count;

    // Packed.
    GraphField event, last, target, entry;
    uint32_t row_size;
    bool is_small;                // the small stepper will do
    const uint32_t *dense_events; // ascending, if rows hold columns: see animc_motion_packed.h
    uint32_t dense_count;
    bool long_events;
    bool short_rows;

    // Table.
    bool table_fits;
    uint32_t column_count;
    uint32_t rule_count;
    GraphEventHash hash;
} GraphLayout;

// The width of any graph's state.
animc_motion_shape graph_shape(const Graph *graph);
size_t graph_state_size(const Graph *graph);

// The graph must be plain.
const GraphLayout *graph_lay_out(Arena *arena, const Graph *graph);

// Never GRAPH_DISPATCH_AUTO. A table that does not fit becomes packed.
GraphDispatch graph_choose_dispatch(const GraphLayout *layout, GraphDispatch asked);
const char *graph_dispatch_name(GraphDispatch dispatch);

static inline bool graph_row_only_forbids(const GraphLaidRow *row) {
    return row->how == ANIMC_FORBID && row->last == GRAPH_ALWAYS;
}

// Whether a row is the first for its event in `motion`.
static inline bool graph_row_opens_cell(const GraphLayout *layout, uint32_t motion, uint32_t row) {
    return row == layout->first_rows[motion] ||
           layout->rows[row - 1].event != layout->rows[row].event;
}

// Whether a common branch leads to `motion`, and is not forbidden there. It does not restart the
// motion, so the table gives it a cell of its own, whose row is `row`.
bool graph_own_common(const GraphLayout *layout, uint32_t motion, GraphLaidRow *row);

// Whether the table's cells need 32 bits to name a rule.
static inline bool graph_has_long_cells(const GraphLayout *layout) {
    return layout->rule_count > UINT16_MAX;
}

// What a packed row holds for an event.
uint32_t graph_packed_event(const GraphLayout *layout, uint32_t event);
// How far a run of packed rows moves a motion's place: by their number, or their bytes if short.
uint32_t graph_packed_length(const GraphLayout *layout, uint32_t first_row, uint32_t end_row);

// Bytes of constant data on a 32-bit target.
uint64_t graph_data_size(const GraphLayout *layout, GraphDispatch dispatch);

#endif
