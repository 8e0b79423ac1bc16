// Sets of inputs, stored as decision diagrams.
//
// An input gives a number to each level. A node asks whether the number of its level is at most a
// bound, and leads to one set if it is and to another if it is not. Every path ends in NO_INPUTS or
// ALL_INPUTS. No two nodes are alike and none asks a needless question, so two sets are equal
// exactly when their handles are. In particular, "can this ever hold?" is a comparison with
// NO_INPUTS.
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
    Arena *tables;  // holds the next two once they are large, so that outgrown ones can be freed
    Inputs *unique; // a hash table of all nodes
    struct SetMemo *memos; // a cache of the results of operations
    size_t table_size;
    size_t memo_count;
    VEC(struct SetTask) tasks;
    size_t work;
    size_t budget;     // once `work` passes it, results are meaningless
    size_t most_nodes; // making more uses up the budget
} Sets;

Sets sets_new(Arena *arena, size_t budget, size_t most_nodes);
void sets_free(Sets *sets);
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
