/* The stepper that plays any packed graph of rules. */
#include "animc_motion_rules_packed.h"

/* What the tests of one rule have found so far. Each bit of RULE_FAILS makes the rule fail,
 * unless the PASSED bit one place above it is set too. */
enum {
    RULE_ASKED_MOTION = 1,
    RULE_PASSED_MOTION = 2,
    RULE_ASKED_TRIGGER = 4,
    RULE_PASSED_TRIGGER = 8,
    RULE_TERM_FAILED = 16, /* the term being read */
    RULE_TERM_PASSED = 32, /* an earlier one */
    RULE_FAILED = 64,
    RULE_FAILS = RULE_ASKED_MOTION | RULE_ASKED_TRIGGER | RULE_TERM_FAILED | RULE_FAILED
};

static uint32_t read_rule_cell(const animc_rule_graph *graph, const void *list, size_t at) {
    return graph->long_cells ? ((const uint16_t *)list)[at] : ((const uint8_t *)list)[at];
}

/* The findings of a test or an option that has no number in its cell. */
static unsigned read_rule_word(const animc_query *query, uint32_t cell, uint32_t number,
                               unsigned found, animc_action *action) {
    switch (cell) {
    case ANIMC_IF_NONE:
        return found | RULE_ASKED_TRIGGER | (query->silent ? RULE_PASSED_TRIGGER : 0);
    case ANIMC_IF_END:
        return found | RULE_ASKED_TRIGGER | (query->at_end ? RULE_PASSED_TRIGGER : 0);
    case ANIMC_OR_IF:
        return (found & RULE_TERM_FAILED) ? found - RULE_TERM_FAILED : found | RULE_TERM_PASSED;
    case ANIMC_AND_RESTART:
        action->how |= ANIMC_RESTART;
        return found;
    case ANIMC_AND_HOLD:
        action->how |= ANIMC_HOLD;
        return found;
    case ANIMC_CELL_START:
        action->start = (uint16_t)number;
        return found;
    case ANIMC_CELL_IN_MOTION:
        return found | RULE_ASKED_MOTION | (query->motion == number ? RULE_PASSED_MOTION : 0);
    case ANIMC_CELL_NOT_IN_MOTION:
        return found | (query->motion == number ? RULE_FAILED : 0);
    case ANIMC_CELL_FIRST_FRAME:
        return found | (query->frame < number ? RULE_FAILED : 0);
    default:
        return found | (query->frame > number ? RULE_FAILED : 0);
    }
}

static bool find_in_rule_list(const animc_rule_graph *graph, const void *list,
                              const animc_query *query, animc_action *action) {
    size_t at = 0;
    for (;;) {
        /* At the end of a motion even a rule without `on` needs ANIMC_IF_END. */
        unsigned found = query->at_end ? RULE_ASKED_TRIGGER : 0;
        uint32_t cell;
        action->start = 0;
        action->how = 0;
        while ((cell = read_rule_cell(graph, list, at++)) < ANIMC_CELL_GO) {
            if (cell == ANIMC_NO_MORE_RULES) {
                return false;
            }
            bool has_number = cell >= ANIMC_CELL_START && cell < ANIMC_CELL_CLEAR;
            uint32_t number = has_number ? read_rule_cell(graph, list, at++) : 0;
            if (cell >= ANIMC_CELL_EVENT || cell == ANIMC_CELL_FAR_EVENT) {
                number = has_number ? number : cell - ANIMC_CELL_EVENT;
                found |= RULE_ASKED_TRIGGER | (query->column == number ? RULE_PASSED_TRIGGER : 0);
                action->how = ANIMC_TAKES_EVENT;
            } else if (cell >= ANIMC_CELL_CLEAR) {
                bool is_set = (query->flags >> (cell & ANIMC_CELL_FLAG_BITS)) & 1u;
                found |= is_set != (cell >= ANIMC_CELL_SET) ? RULE_TERM_FAILED : 0;
            } else {
                found = read_rule_word(query, cell, number, found, action);
            }
        }
        action->blend = (uint8_t)(cell - ANIMC_CELL_GO);
        action->target = (uint16_t)read_rule_cell(graph, list, at++);
        if ((found & ~(found >> 1) & RULE_FAILS) == 0) {
            return true;
        }
    }
}

static const animc_action *find_packed_rule(const animc_rule_graph *graph, const animc_query *query,
                                            animc_action *room) {
    bool found = find_in_rule_list(graph, graph->shared_rules, query, room) ||
                 find_in_rule_list(graph, graph->motion_rules[query->motion], query, room);
    return found ? room : NULL;
}

unsigned animc_rules_tick(const animc_rule_graph *graph, uint32_t *words, uint32_t event,
                          uint32_t flags) {
    return animc_rules_apply(graph, find_packed_rule, words, event, flags);
}

unsigned animc_rules_peek(const animc_rule_graph *graph, const uint32_t *words, uint32_t event,
                          uint32_t flags) {
    animc_rule_state copy;
    animc_rules_copy(graph, copy.words, words);
    animc_rules_tick(graph, copy.words, event, flags);
    return (unsigned)animc_rules_motion(graph, copy.words);
}
