// Lays a graph that is not plain out for runtime/animc_motion_rules*.h. The C emitter prints this,
// and the player plays its packed form.
//
// A layout keeps hidden rules, which do no harm. Leaving them out would let one new rule change
// many lines.
#ifndef ANIMC_GRAPH_RULE_LAYOUT_H
#define ANIMC_GRAPH_RULE_LAYOUT_H

#include "graph/layout.h"

// The table has a bit for each term of each rule in a list, in a mask of at most this many.
#define GRAPH_MAX_MASK_BITS 64

typedef struct RuleLayout {
    const Graph *graph;
    animc_motion_shape shape;

    // Columns: see animc_rule_graph.
    const GraphEvent *events; // column c is events[c - 1]
    uint32_t event_count;
    bool has_event_list; // else each event's number is its column
    bool has_buffers;
    bool idle_ends; // it has an `on end` rule

    bool long_cells; // packed
    uint64_t cell_count;

    bool table_fits;
    uint32_t mask_bits; // 8, 16, 32 or 64
    uint32_t flag_groups;
    uint64_t mask_count;
    uint64_t action_count;
} RuleLayout;

const RuleLayout *graph_lay_out_rules(Arena *arena, const Graph *graph);

// Never GRAPH_DISPATCH_AUTO. A table that does not fit becomes packed.
GraphDispatch graph_choose_rule_dispatch(const RuleLayout *layout, GraphDispatch asked);

// Bytes of constant data that ticking needs, on a 32-bit target.
uint64_t graph_rule_data_size(const RuleLayout *layout, GraphDispatch dispatch);

uint32_t graph_event_column(const RuleLayout *layout, uint32_t event);
animc_motion_info graph_rule_motion_info(const RuleLayout *layout, uint32_t number);

// A list of rules: a motion's own, or with GRAPH_NONE the shared ones.
typedef struct RuleList {
    const GraphRule *begin;
    const GraphRule *end;
} RuleList;

RuleList graph_rule_list(const Graph *graph, uint32_t motion);
// False for a rule that layouts leave out, because it holds nowhere.
bool graph_rule_is_laid(const GraphRule *rule);

// ---- Packed ----

// One test or option of a packed rule: a cell of animc_motion_rules_packed.h, without the small
// number that some carry.
typedef struct RulePart {
    uint32_t cell;
    uint32_t number; // a motion, count, column, frame or flag; the target of ANIMC_CELL_GO
    uint32_t blend;  // of ANIMC_CELL_GO
} RulePart;

// The `cell` of one motion in a list of them, which is only its number.
#define RULE_PART_MOTION GRAPH_NONE

typedef VEC(RulePart) RuleParts;

// Replaces what `parts` held.
void graph_rule_parts(Arena *arena, const RuleLayout *layout, const GraphRule *rule,
                      RuleParts *parts);
// Writes a part's one or two cells, and returns how many.
size_t graph_part_cells(RulePart part, uint16_t *cells);

// ---- Table ----

// The flags whose being set, or clear, may let a rule hold on a tick without an event.
typedef struct RuleWatch {
    uint32_t set;
    uint32_t clear;
} RuleWatch;

// The index of a list, as animc_motion_rules_table.h explains it.
typedef struct RuleIndex {
    const uint64_t *masks;
    size_t mask_count;
    uint32_t last_frame;
    RuleWatch watch; // of a motion's own list
} RuleIndex;

RuleIndex graph_rule_index(Arena *arena, const RuleLayout *layout, RuleList list);

// By motion: the shared rules that cover it, and what they watch.
typedef struct SharedCover {
    uint64_t mask;
    RuleWatch watch;
} SharedCover;

const SharedCover *graph_shared_covers(Arena *arena, const Graph *graph);

#endif
