// Expands a condition into a list of terms, any of which makes it true (disjunctive normal form).
// `not` is pushed down to the flags, `or` joins two lists, and `and` multiplies them.
#include "graph/passes.h"

typedef struct Terms {
    GraphTerm items[GRAPH_MAX_TERMS];
    uint32_t count;
} Terms;

// A part of the condition that waits for its operands. The walk keeps its own stack, since a long
// chain of `or` is a tree as deep as it is long.
typedef struct Pending {
    const DraftCondition *node;
    bool negated;
    bool has_operands;
} Pending;

// Whether `wide` is true wherever `narrow` is.
static bool includes(GraphTerm wide, GraphTerm narrow) {
    return (wide.set & ~narrow.set) == 0 && (wide.clear & ~narrow.clear) == 0;
}

// Leaves out a term that is never true or says nothing new. False if there is no room.
static bool add_term(Terms *terms, GraphTerm term) {
    if ((term.set & term.clear) != 0) {
        return true;
    }
    for (uint32_t i = 0; i < terms->count; i++) {
        if (includes(terms->items[i], term)) {
            return true;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < terms->count; i++) {
        if (!includes(term, terms->items[i])) {
            terms->items[kept++] = terms->items[i];
        }
    }
    if (kept == GRAPH_MAX_TERMS) {
        return false;
    }
    terms->items[kept] = term;
    terms->count = kept + 1;
    return true;
}

static bool join(Terms *left, const Terms *right) {
    bool fits = true;
    for (uint32_t i = 0; i < right->count && fits; i++) {
        fits = add_term(left, right->items[i]);
    }
    return fits;
}

static bool multiply(Terms *left, const Terms *right) {
    Terms product = {.count = 0};
    for (uint32_t i = 0; i < left->count; i++) {
        for (uint32_t k = 0; k < right->count; k++) {
            GraphTerm both = {left->items[i].set | right->items[k].set,
                              left->items[i].clear | right->items[k].clear};
            if (!add_term(&product, both)) {
                return false;
            }
        }
    }
    *left = product;
    return true;
}

static Terms terms_of_flag(uint32_t flag, bool negated) {
    uint32_t bit = flag < GRAPH_MAX_FLAGS ? UINT32_C(1) << flag : 0; // else already reported
    return (Terms){.items = {{negated ? 0 : bit, negated ? bit : 0}}, .count = 1};
}

static bool expand(Arena *scratch, const DraftCondition *condition, Terms *result) {
    VEC(Pending) pending = {0};
    VEC(Terms) done = {0};
    VEC_PUSH(scratch, &pending, (Pending){condition, false, false});
    while (pending.count > 0) {
        Pending part = pending.items[--pending.count];
        if (part.node->kind == DRAFT_FLAG) {
            VEC_PUSH(scratch, &done, terms_of_flag(part.node->flag, part.negated));
        } else if (part.node->kind == DRAFT_NOT) {
            VEC_PUSH(scratch, &pending, (Pending){part.node->left, !part.negated, false});
        } else if (!part.has_operands) {
            VEC_PUSH(scratch, &pending, (Pending){part.node, part.negated, true});
            VEC_PUSH(scratch, &pending, (Pending){part.node->right, part.negated, false});
            VEC_PUSH(scratch, &pending, (Pending){part.node->left, part.negated, false});
        } else {
            const Terms *right = &done.items[--done.count];
            bool is_product = (part.node->kind == DRAFT_AND) != part.negated;
            if (!(is_product ? multiply : join)(&VEC_LAST(&done), right)) {
                return false;
            }
        }
    }
    *result = done.items[0];
    return true;
}

bool graph_expand_condition(Arena *arena, const DraftCondition *condition, GraphRule *rule) {
    rule->terms = &graph_always_true;
    rule->term_count = 1;
    if (condition == NULL) {
        return true;
    }
    Terms terms;
    Arena *scratch = arena_create();
    bool fits = expand(scratch, condition, &terms);
    arena_destroy(scratch);
    if (fits) {
        rule->terms = arena_copy(arena, terms.items, terms.count, sizeof(GraphTerm));
        rule->term_count = terms.count;
    }
    return fits;
}
