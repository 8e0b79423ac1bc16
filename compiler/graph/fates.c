// Finds the rules that can never win. A rule is hidden in a motion if, for each of its events, each
// frame of its window and each setting of the flags that makes it true, an earlier rule holds.
#include "graph/passes.h"

// Asking whether some terms cover another can take 2^flags steps. Past this many steps in all, the
// remaining rules are taken to be live, which is always safe.
#define WORK_BUDGET 50000000

typedef VEC(uint32_t) RuleList;

typedef struct Judge {
    Arena *scratch;
    const Resolver *resolver;
    GraphRule *rules;
    RuleList earlier; // the rules of the motion so far that are open on some frame
    RuleList rivals;  // those of them that answer to the trigger at hand
    VEC(GraphTerm) open_terms;
    int64_t work_left;
} Judge;

// Whether every setting of the flags that `term` allows makes one of the open terms true. It splits
// on one more flag at each level, so it recurses no deeper than there are flags.
static bool is_covered(Judge *judge, GraphTerm term, size_t from) {
    for (size_t i = from; i < judge->open_terms.count && --judge->work_left > 0; i++) {
        GraphTerm other = judge->open_terms.items[i];
        if (((other.set & term.clear) | (other.clear & term.set)) != 0) {
            continue;
        }
        uint32_t undecided = (other.set | other.clear) & ~(term.set | term.clear);
        uint32_t flag = undecided & (0U - undecided);
        return undecided == 0 || (is_covered(judge, (GraphTerm){term.set | flag, term.clear}, i) &&
                                  is_covered(judge, (GraphTerm){term.set, term.clear | flag}, i));
    }
    return false;
}

static bool is_hidden_on_frame(Judge *judge, GraphRule *rule, uint32_t frame) {
    judge->open_terms.count = 0;
    for (size_t i = 0; i < judge->rivals.count; i++) {
        const GraphRule *rival = &judge->rules[judge->rivals.items[i]];
        bool is_open = rival->first <= frame && frame <= rival->last;
        judge->work_left -= 1 + rival->term_count;
        for (uint32_t k = 0; is_open && k < rival->term_count; k++) {
            VEC_PUSH(judge->scratch, &judge->open_terms, rival->terms[k]);
        }
        if (is_open && rule->winner == GRAPH_NONE && graph_rule_is_true(rival, rule->terms->set)) {
            rule->winner = judge->rivals.items[i];
        }
    }
    for (uint32_t i = 0; i < rule->term_count; i++) {
        if (!is_covered(judge, rule->terms[i], 0)) {
            return false;
        }
    }
    return true;
}

// Whether `rival` is asked on every tick on which `rule` is, with this event.
static bool answers_alike(const GraphRule *rival, const GraphRule *rule, uint32_t event) {
    if (rival->trigger == GRAPH_ON_ANY) {
        return rule->trigger != GRAPH_ON_END;
    }
    return rival->trigger == rule->trigger &&
           (rule->trigger != GRAPH_ON_EVENT || graph_rule_has_event(rival, event));
}

// What covers one frame goes on covering until one of the rivals closes. So it is enough to look at
// the first frame, and at the frame after each rival's last.
static bool is_hidden_for_event(Judge *judge, GraphRule *rule, uint32_t event, uint32_t first,
                                uint32_t last) {
    judge->rivals.count = 0;
    judge->work_left -= (int64_t)judge->earlier.count;
    for (size_t i = 0; i < judge->earlier.count && judge->work_left > 0; i++) {
        if (answers_alike(&judge->rules[judge->earlier.items[i]], rule, event)) {
            VEC_PUSH(judge->scratch, &judge->rivals, judge->earlier.items[i]);
        }
    }
    bool hidden = is_hidden_on_frame(judge, rule, first);
    for (size_t i = 0; i < judge->rivals.count && hidden; i++) {
        uint32_t closes = judge->rules[judge->rivals.items[i]].last;
        hidden = closes < first || closes >= last || is_hidden_on_frame(judge, rule, closes + 1);
    }
    return hidden;
}

static GraphRuleFate fate_in_motion(Judge *judge, GraphRule *rule, uint32_t number) {
    const GraphMotion *motion = &judge->resolver->motions[number];
    bool at_end = rule->trigger == GRAPH_ON_END;
    if (at_end && motion->loop != LOOP_CLAMP) {
        return GRAPH_RULE_NEVER_ENDS;
    }
    uint32_t lowest = at_end ? motion->frames - 1 : 0;
    uint32_t highest = at_end ? lowest : judge->resolver->last_source_frames[number];
    uint32_t first = rule->first > lowest ? rule->first : lowest;
    uint32_t last = rule->last < highest ? rule->last : highest;
    if (first > last) {
        return GRAPH_RULE_NO_FRAME;
    }
    bool hidden = rule->event_count > 0 || is_hidden_for_event(judge, rule, 0, first, last);
    for (uint32_t i = 0; i < rule->event_count && hidden; i++) {
        hidden = is_hidden_for_event(judge, rule, rule->events[i], first, last);
    }
    return hidden ? GRAPH_RULE_HIDDEN : GRAPH_RULE_LIVE;
}

// The fates are in order from best to worst, and a rule has the best that any motion gives it.
static void judge_motion(Judge *judge, uint32_t motion) {
    const Graph *graph = judge->resolver->graph;
    judge->earlier.count = 0;
    for (uint32_t at = GRAPH_NONE; (at = graph_next_rule(graph, motion, at)) != GRAPH_NONE;) {
        GraphRule *rule = &judge->rules[at];
        if (!graph_rule_can_hold(rule)) {
            continue;
        }
        if (rule->fate != GRAPH_RULE_LIVE) {
            GraphRuleFate fate = fate_in_motion(judge, rule, motion);
            rule->fate = fate < rule->fate ? fate : rule->fate;
        }
        VEC_PUSH(judge->scratch, &judge->earlier, at);
    }
}

void graph_judge_rules(const Resolver *resolver, GraphRule *rules) {
    const Graph *graph = resolver->graph;
    Judge judge = {
        .scratch = arena_create(), .resolver = resolver, .rules = rules, .work_left = WORK_BUDGET};
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        rules[i].fate = rules[i].term_count == 0         ? GRAPH_RULE_NEVER_TRUE
                        : graph_rule_can_hold(&rules[i]) ? GRAPH_RULE_NO_MOTION
                                                         : GRAPH_RULE_NO_EVENT;
    }
    for (uint32_t motion = 0; motion < graph->motion_count; motion++) {
        judge_motion(&judge, motion);
    }
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        rules[i].winner = rules[i].fate == GRAPH_RULE_HIDDEN ? rules[i].winner : GRAPH_NONE;
    }
    arena_destroy(judge.scratch);
}
