/* The baseline: a tree-walking interpreter, as an engine would have one after loading the file.
 * Every name is interned, nodes lie in one array, facts are the same bit set as the generated
 * code takes, and weights are integer bounds. bench.py writes its tables. */
#ifndef BENCH_SELECTOR_INTERPRETER_H
#define BENCH_SELECTOR_INTERPRETER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum NodeKind { NODE_NOTHING, NODE_IF, NODE_LEAF, NODE_RANDOM } NodeKind;
typedef enum TestKind { TEST_ANY, TEST_ALL, TEST_GET, TEST_INC } TestKind;

/* An `if` is followed by its body. Every list of nodes ends in one that is not an `if`. */
typedef struct Node {
    uint16_t kind;
    uint16_t first; /* its first test or entry, or its result */
    uint16_t count;
    uint16_t next; /* where to go on if the tests fail */
} Node;

typedef struct Test {
    uint8_t kind;
    bool negated;
    uint16_t first; /* in tree_arguments: facts, or a counter, a turn and a cycle */
    uint16_t count;
} Test;

typedef struct Entry {
    uint16_t bound;
    uint16_t result;
} Entry;

typedef struct Leaf {
    float speed;
    uint16_t animation;
} Leaf;

typedef struct Walker {
    uint32_t random;
    uint32_t counters[4];
} Walker;

extern const uint16_t tree_requests[];
extern const Node tree_nodes[];
extern const Test tree_tests[];
extern const uint16_t tree_arguments[];
extern const Entry tree_entries[];
extern const Leaf tree_leaves[];

const Leaf *interpret(Walker *walker, unsigned request, const uint32_t *facts);

#endif
