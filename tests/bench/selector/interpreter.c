/* Walks the tree that interpreter.h describes. */
#include "interpreter.h"

#include "animc_selector.h"

static bool has(const uint32_t *facts, unsigned fact) {
    return (facts[fact / 32] >> (fact % 32)) & 1U;
}

static bool passes(Walker *walker, const Test *test, const uint32_t *facts) {
    const uint16_t *arguments = &tree_arguments[test->first];
    switch (test->kind) {
    case TEST_ANY:
        for (unsigned i = 0; i < test->count; i++) {
            if (has(facts, arguments[i])) {
                return true;
            }
        }
        return false;
    case TEST_ALL:
        for (unsigned i = 0; i < test->count; i++) {
            if (!has(facts, arguments[i])) {
                return false;
            }
        }
        return true;
    case TEST_INC:
        return ++walker->counters[arguments[0]] % arguments[2] == arguments[1];
    default:
        return walker->counters[arguments[0]] % arguments[2] == arguments[1];
    }
}

static bool holds(Walker *walker, const Node *node, const uint32_t *facts) {
    for (unsigned i = 0; i < node->count; i++) {
        const Test *test = &tree_tests[node->first + i];
        if (passes(walker, test, facts) == test->negated) {
            return false;
        }
    }
    return true;
}

const Leaf *interpret(Walker *walker, unsigned request, const uint32_t *facts) {
    const Node *node = &tree_nodes[tree_requests[request]];
    while (node->kind == NODE_IF) {
        node = holds(walker, node, facts) ? node + 1 : &tree_nodes[node->next];
    }
    if (node->kind == NODE_RANDOM) {
        const Entry *entry = &tree_entries[node->first];
        uint32_t drawn = animc_random_below(&walker->random, entry[node->count - 1].bound);
        while (drawn >= entry->bound) {
            entry++;
        }
        return &tree_leaves[entry->result];
    }
    return node->kind == NODE_LEAF ? &tree_leaves[node->first] : NULL;
}
