// Decision diagrams over ranges of numbers, combined without recursion since a request may test
// tens of thousands of facts.
#include "selector/solver/sets.h"

#define FIRST_TABLE_SIZE 64
// Most requests never outgrow tables of this size, and an arena for them would cost more than it
// saves.
#define LARGEST_KEPT_TABLE 4096
// The cache grows with the nodes up to this many results, which take 4 MiB.
#define MOST_MEMOS ((size_t)1 << 18)
#define PENDING UINT32_MAX

typedef enum Operation { OPERATION_AND = 1, OPERATION_OR, OPERATION_MINUS } Operation;

// A result that was worked out before. A later one may take its slot.
typedef struct SetMemo {
    Operation operation;
    Inputs a;
    Inputs b;
    Inputs result;
} SetMemo;

// Combining `a` and `b`: first the inputs within the node's bound, then those above it.
typedef struct SetTask {
    Inputs a;
    Inputs b;
    SetNode node;
} SetTask;

// The factors are large odd numbers, which spread each operand over the product's high bits.
static size_t slot_of(size_t slot_count, uint32_t a, uint32_t b, uint32_t c) {
    uint64_t mixed = a * 0x9E3779B97F4A7C15U + b * 0xC2B2AE3D27D4EB4FU + c * 0x165667B19E3779F9U;
    return (size_t)(mixed >> 32) & (slot_count - 1);
}

static Inputs *find_node(const Sets *sets, SetNode node) {
    size_t slot =
        slot_of(sets->table_size, node.within, node.above, node.level * 65599U + node.bound);
    for (; sets->unique[slot] != NO_INPUTS; slot = (slot + 1) & (sets->table_size - 1)) {
        const SetNode *other = &sets->nodes.items[sets->unique[slot]];
        if (other->level == node.level && other->bound == node.bound &&
            other->within == node.within && other->above == node.above) {
            break;
        }
    }
    return &sets->unique[slot];
}

void sets_free(Sets *sets) {
    if (sets->tables != NULL) {
        arena_destroy(sets->tables);
    }
    sets->tables = NULL;
}

static void resize_tables(Sets *sets, size_t size) {
    sets_free(sets);
    sets->tables = size > LARGEST_KEPT_TABLE ? arena_create() : NULL;
    Arena *arena = sets->tables != NULL ? sets->tables : sets->arena;
    sets->table_size = size;
    sets->memo_count = size < MOST_MEMOS ? size : MOST_MEMOS;
    sets->unique = ARENA_ARRAY(arena, Inputs, size);
    sets->memos = ARENA_ARRAY(arena, SetMemo, sets->memo_count);
    for (Inputs set = ALL_INPUTS + 1; set < sets->nodes.count; set++) {
        *find_node(sets, sets->nodes.items[set]) = set;
    }
}

Sets sets_new(Arena *arena, size_t budget, size_t most_nodes) {
    Sets sets = {.arena = arena, .budget = budget, .most_nodes = most_nodes};
    VEC_PUSH(arena, &sets.nodes, (SetNode){0});
    VEC_PUSH(arena, &sets.nodes, (SetNode){0});
    resize_tables(&sets, FIRST_TABLE_SIZE);
    return sets;
}

bool sets_exhausted(const Sets *sets) {
    return sets->work > sets->budget;
}

static Inputs make_node(Sets *sets, SetNode node) {
    const SetNode *above = &sets->nodes.items[node.above];
    if (node.within == (above->level == node.level ? above->within : node.above)) {
        return node.above;
    }
    if (sets->nodes.count * 2 > sets->table_size) {
        resize_tables(sets, sets->table_size * (sets->table_size < MOST_MEMOS ? 4 : 2));
    }
    Inputs *slot = find_node(sets, node);
    if (*slot == NO_INPUTS) {
        *slot = (Inputs)sets->nodes.count;
        VEC_PUSH(sets->arena, &sets->nodes, node);
    }
    if (sets->nodes.count > sets->most_nodes && !sets_exhausted(sets)) {
        sets->work = sets->budget + 1;
    }
    return *slot;
}

Inputs sets_range(Sets *sets, uint32_t level, uint32_t low, uint32_t high) {
    Inputs set = ALL_INPUTS;
    sets->work++;
    if (high != SETS_NO_BOUND) {
        set = make_node(sets, (SetNode){level, high, ALL_INPUTS, NO_INPUTS});
    }
    return low > 0 ? make_node(sets, (SetNode){level, low - 1, NO_INPUTS, set}) : set;
}

// The result if it needs no work, else PENDING.
static Inputs known_result(const Sets *sets, Operation operation, Inputs a, Inputs b) {
    if (operation == OPERATION_MINUS) {
        if (a == b || a == NO_INPUTS || b == ALL_INPUTS) {
            return NO_INPUTS;
        }
        if (b == NO_INPUTS) {
            return a;
        }
    } else {
        Inputs neutral = operation == OPERATION_AND ? ALL_INPUTS : NO_INPUTS;
        if (a == b || a == neutral || b == neutral) {
            return a == neutral ? b : a;
        }
        if (a <= ALL_INPUTS || b <= ALL_INPUTS) {
            return a <= ALL_INPUTS ? a : b;
        }
    }
    const SetMemo *memo = &sets->memos[slot_of(sets->memo_count, a, b, operation)];
    return memo->operation == operation && memo->a == a && memo->b == b ? memo->result : PENDING;
}

static SetTask start_task(const Sets *sets, Inputs a, Inputs b) {
    const SetNode *x = &sets->nodes.items[a];
    const SetNode *y = &sets->nodes.items[b];
    const SetNode *first =
        (x->level == y->level ? x->bound < y->bound : x->level > y->level) ? x : y;
    return (SetTask){a, b, {first->level, first->bound, PENDING, PENDING}};
}

// What is left of a set on the side of the task's question that is being worked on.
static Inputs next_operand(const Sets *sets, const SetTask *task, Inputs set) {
    const SetNode *node = &sets->nodes.items[set];
    if (node->level != task->node.level) {
        return set;
    }
    if (task->node.within == PENDING) {
        return node->within;
    }
    return node->bound == task->node.bound ? node->above : set;
}

static Inputs combine(Sets *sets, Operation operation, Inputs a, Inputs b) {
    sets->tasks.count = 0;
    while (++sets->work <= sets->budget) {
        Inputs result = known_result(sets, operation, a, b);
        if (result == PENDING) {
            VEC_PUSH(sets->arena, &sets->tasks, start_task(sets, a, b));
        }
        while (result != PENDING) {
            if (sets->tasks.count == 0) {
                return result;
            }
            SetTask *task = &VEC_LAST(&sets->tasks);
            if (task->node.within == PENDING) {
                task->node.within = result;
                break;
            }
            task->node.above = result;
            result = make_node(sets, task->node);
            sets->memos[slot_of(sets->memo_count, task->a, task->b, operation)] =
                (SetMemo){operation, task->a, task->b, result};
            sets->tasks.count--;
        }
        const SetTask *task = &VEC_LAST(&sets->tasks);
        a = next_operand(sets, task, task->a);
        b = next_operand(sets, task, task->b);
    }
    return NO_INPUTS;
}

Inputs sets_and(Sets *sets, Inputs a, Inputs b) {
    return combine(sets, OPERATION_AND, a, b);
}

Inputs sets_or(Sets *sets, Inputs a, Inputs b) {
    return combine(sets, OPERATION_OR, a, b);
}

Inputs sets_minus(Sets *sets, Inputs a, Inputs b) {
    return combine(sets, OPERATION_MINUS, a, b);
}

bool sets_contain(Sets *sets, Inputs set, const uint32_t *point) {
    while (set > ALL_INPUTS) {
        const SetNode *node = &sets->nodes.items[set];
        set = point[node->level] <= node->bound ? node->within : node->above;
        sets->work++;
    }
    return set == ALL_INPUTS;
}

void sets_sample(const Sets *sets, Inputs set, uint32_t *point) {
    while (set > ALL_INPUTS) {
        const SetNode *node = &sets->nodes.items[set];
        if (node->within == NO_INPUTS) {
            point[node->level] = node->bound + 1;
        }
        set = node->within != NO_INPUTS ? node->within : node->above;
    }
}
