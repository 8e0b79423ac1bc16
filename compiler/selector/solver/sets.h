// Sets of inputs as decision diagrams. An input gives each level a number; a node asks whether the
// number of its level is at most a bound. Nodes are shared and reduced, so two sets are equal
// exactly when their handles are.
#ifndef ANIMC_SELECTOR_SOLVER_SETS_H
#define ANIMC_SELECTOR_SOLVER_SETS_H

#include "base/vec.h"

typedef uint32_t Inputs;

#define NO_INPUTS 0U
#define ALL_INPUTS 1U
#define SETS_NO_BOUND UINT32_MAX

typedef struct SetNode {
    uint32_t level; // from 1; higher levels are asked first
    uint32_t bound;
    Inputs within; // asks only lower levels
    Inputs above;  // may ask this level again, with a greater bound
} SetNode;

typedef struct Sets {
    Arena *arena;
    VEC(SetNode) nodes;
    Inputs *unique;
    struct SetMemo *memos;
    size_t table_size;
    VEC(struct SetTask) tasks;
    size_t work;
    size_t budget; // once `work` passes it, results are meaningless
} Sets;

Sets sets_new(Arena *arena, size_t budget);
bool sets_exhausted(const Sets *sets);

// The inputs whose number at `level` lies from `low` to `high`, which may be SETS_NO_BOUND.
Inputs sets_range(Sets *sets, uint32_t level, uint32_t low, uint32_t high);
Inputs sets_and(Sets *sets, Inputs a, Inputs b);
Inputs sets_or(Sets *sets, Inputs a, Inputs b);
Inputs sets_minus(Sets *sets, Inputs a, Inputs b);

// A point is one input: a number by level.
bool sets_contain(Sets *sets, Inputs set, const uint32_t *point);
// Writes the numbers that put a zeroed point into a set that is not empty, keeping them low.
void sets_sample(const Sets *sets, Inputs set, uint32_t *point);

#endif
