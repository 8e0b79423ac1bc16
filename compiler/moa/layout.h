// Lays a resolved graph out for the runtime: the width of its state, its rows, and what each of
// the three dispatch layouts adds to them. The C emitter prints this, and `run` plays it.
#ifndef ANIMC_MOA_LAYOUT_H
#define ANIMC_MOA_LAYOUT_H

#include "moa/graph.h"
#include "runtime/animc_motion.h"

// `auto` picks the table while it has at most this many cells and slots together.
#define MOA_AUTO_TABLE_CELLS ((uint64_t)1 << 17)
// No table has more cells, or more slots, than this.
#define MOA_MAX_TABLE_CELLS ((uint64_t)1 << 22)
#define MOA_MAX_SLOT_BITS 18
// A slot holds its column in 16 bits, and column 0 is for event 0.
#define MOA_MAX_TABLE_EVENTS 65535

// Past this a packed row no longer fits one C constant, and every field gets whole bytes.
#define MOA_COMPACT_ROW_SIZE 8
// The small packed stepper reads through a motion's rows and the common ones: at most this many.
#define MOA_SMALL_STEPPER_ROWS 48

typedef enum MoaDispatch {
    MOA_DISPATCH_AUTO,
    MOA_DISPATCH_TABLE,
    MOA_DISPATCH_SWITCH,
    MOA_DISPATCH_PACKED,
} MoaDispatch;

// A common branch, a window, or a forbid that no always-open window makes needless.
typedef struct MoaLaidRow {
    uint32_t event;
    uint32_t last; // or MOA_ALWAYS
    uint16_t target;
    uint16_t start; // the first frame that branches test
    uint8_t how;    // ANIMC_CUT, ANIMC_FILL...; ANIMC_FORBID for a forbid
    bool stays;     // it leads to its own motion
} MoaLaidRow;

// A column of a packed row: its lowest bit, and its width.
typedef struct MoaField {
    uint8_t at;
    uint8_t bits;
} MoaField;

// An event's slot is the top `bits` of its 32-bit product with `multiplier`. No two events, nor
// event 0, share a slot.
typedef struct MoaEventHash {
    uint32_t multiplier;
    uint32_t bits;
} MoaEventHash;

typedef struct MoaLayout {
    const MoaGraph *graph;
    animc_motion_shape shape;

    const MoaLaidRow *rows;     // the commons, then each motion's; by event, then by last
    const uint32_t *first_rows; // for each motion, and one past the last
    uint32_t row_count;

    // Packed.
    MoaField event, last, target, entry;
    uint32_t row_size;
    bool is_small; // the small stepper will do

    // Table.
    bool table_fits;
    uint32_t column_count;
    uint32_t rule_count;
    MoaEventHash hash;
} MoaLayout;

const MoaLayout *moa_lay_out(Arena *arena, const MoaGraph *graph);

// Never MOA_DISPATCH_AUTO. A table that does not fit becomes packed.
MoaDispatch moa_choose_dispatch(const MoaLayout *layout, MoaDispatch asked);
const char *moa_dispatch_name(MoaDispatch dispatch);

// Whether a row is the first for its event in `motion`.
static inline bool moa_row_opens_cell(const MoaLayout *layout, uint32_t motion, uint32_t row) {
    return row == layout->first_rows[motion] ||
           layout->rows[row - 1].event != layout->rows[row].event;
}

// Whether a common branch leads to `motion`, and is not forbidden there. It does not restart the
// motion, so the table gives it a cell of its own, whose row is `row`.
bool moa_own_common(const MoaLayout *layout, uint32_t motion, MoaLaidRow *row);

// Whether the table's cells need 32 bits to name a rule.
static inline bool moa_has_long_cells(const MoaLayout *layout) {
    return layout->rule_count > UINT16_MAX;
}

// Bytes of constant data on a 32-bit target.
uint64_t moa_data_size(const MoaLayout *layout, MoaDispatch dispatch);

#endif
