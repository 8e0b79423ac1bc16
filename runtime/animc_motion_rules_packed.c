/* The stepper that plays any packed graph of rules. */
#include "animc_motion_rules_packed.h"

ANIMC_RULES_SHARED uint32_t read_rule_cell(const animc_rule_graph *graph, const void *list,
                                           size_t at) {
    return graph->long_cells ? ((const uint16_t *)list)[at] : ((const uint8_t *)list)[at];
}

ANIMC_MOTION_HOT bool rule_cell_has_number(uint32_t cell) {
    return cell >= ANIMC_CELL_START && cell < ANIMC_CELL_CLEAR;
}

static bool lists_motion(const animc_rule_graph *graph, const void *list, size_t at, size_t count,
                         uint32_t motion) {
    for (; count > 1; count -= count / 2) {
        at += read_rule_cell(graph, list, at + count / 2) <= motion ? count / 2 : 0;
    }
    return read_rule_cell(graph, list, at) == motion;
}

/* Reads the rest of a rule whose trigger has passed, from `at` on. */
static bool rest_of_rule_holds(const animc_rule_graph *graph, const void *list, size_t at,
                               const animc_query *query, animc_action *action) {
    bool term_holds = true;
    bool earlier_term_holds = false;
    uint32_t cell;
    action->start = 0;
    while ((cell = read_rule_cell(graph, list, at++)) < ANIMC_CELL_GO) {
        uint32_t number = rule_cell_has_number(cell) ? read_rule_cell(graph, list, at++) : 0;
        if (cell >= ANIMC_CELL_CLEAR) {
            bool is_set = (query->flags >> (cell & ANIMC_CELL_FLAG_BITS)) & 1u;
            term_holds &= is_set == (cell >= ANIMC_CELL_SET);
        } else if (cell == ANIMC_OR_IF) {
            earlier_term_holds |= term_holds;
            term_holds = true;
        } else if (cell >= ANIMC_CELL_IN_MOTIONS) {
            /* The motions come after the condition, so a false one saves the search. */
            if (!(term_holds || earlier_term_holds) ||
                lists_motion(graph, list, at, (size_t)number, query->motion) !=
                    (cell == ANIMC_CELL_IN_MOTIONS)) {
                return false;
            }
            at += (size_t)number;
        } else if (cell == ANIMC_CELL_START) {
            action->start = (uint16_t)number;
        } else if (cell < ANIMC_CELL_START) {
            action->how |= cell == ANIMC_AND_HOLD ? ANIMC_HOLD : ANIMC_RESTART;
        } else if (cell == ANIMC_CELL_FIRST_FRAME ? query->frame < number : query->frame > number) {
            return false;
        }
    }
    action->blend = (uint8_t)(cell - ANIMC_CELL_GO);
    action->target = (uint16_t)read_rule_cell(graph, list, at);
    return term_holds || earlier_term_holds;
}

/* Most rules fail on their trigger, and are then only stepped over. */
static bool find_in_rule_list(const animc_rule_graph *graph, const void *list,
                              const animc_query *query, animc_action *action) {
    size_t at = 0;
    for (uint32_t cell; (cell = read_rule_cell(graph, list, at)) != ANIMC_NO_MORE_RULES; at += 2) {
        bool answers = false;
        action->how = 0;
        while ((cell >= ANIMC_CELL_EVENT && cell < ANIMC_CELL_GO) || cell == ANIMC_CELL_FAR_EVENT) {
            uint32_t column = cell == ANIMC_CELL_FAR_EVENT ? read_rule_cell(graph, list, ++at)
                                                           : cell - ANIMC_CELL_EVENT;
            answers |= column == query->column;
            action->how = ANIMC_TAKES_EVENT;
            cell = read_rule_cell(graph, list, ++at);
        }
        if (cell == ANIMC_IF_NONE || cell == ANIMC_IF_END) {
            answers = cell == ANIMC_IF_NONE ? query->silent : query->at_end;
            cell = read_rule_cell(graph, list, ++at);
        } else if (action->how == 0) {
            answers = !query->at_end;
        }
        if (answers && rest_of_rule_holds(graph, list, at, query, action)) {
            return true;
        }
        for (; cell < ANIMC_CELL_GO; cell = read_rule_cell(graph, list, ++at)) {
            if (rule_cell_has_number(cell)) {
                at++;
                at += cell >= ANIMC_CELL_IN_MOTIONS ? (size_t)read_rule_cell(graph, list, at) : 0;
            }
        }
    }
    return false;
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
