// The switch layout of a graph of rules: a small function for each motion, an `if` a rule.
#include "gen/c/graph/graph.h"

#include <inttypes.h>

static const char step[] =
    "static const animc_action *$id_find(const animc_rule_graph *graph, const animc_query *q,\n"
    "        animc_action *go) {\n"
    "    (void)graph;\n"
    "    if ($id_from_many(q, go) != NULL) {\n"
    "        return go;\n"
    "    }\n"
    "#define $ID_MOTION_CASE(motion, name, hash) case motion: return $id_from_##motion(q, go);\n"
    "    switch (q->motion) {\n"
    "    $ID_MOTION_LIST($ID_MOTION_CASE)\n"
    "    default: return NULL;\n"
    "    }\n"
    "#undef $ID_MOTION_CASE\n"
    "}\n"
    "\n"
    "static unsigned $id_step(uint32_t *words, uint32_t event, uint32_t flags) {\n"
    "    return animc_rules_apply(&$id_rules, $id_find, words, event, flags);\n"
    "}\n"
    "\n";

// Prints what stands before an item of a list that is in parentheses if it has several.
static void put_joint(Buf *out, uint32_t at, uint32_t count, const char *joint) {
    buf_put(out, at > 0 ? joint : count > 1 ? "(" : "");
}

static void end_list(Buf *out, uint32_t count) {
    buf_put(out, count > 1 ? ")" : "");
}

static void put_trigger(const CGraph *c, const GraphRule *rule) {
    static const char *const tests[] = {[GRAPH_ON_EVENT] = "",
                                        [GRAPH_ON_NONE] = "q->silent",
                                        [GRAPH_ON_ANY] = "!q->at_end",
                                        [GRAPH_ON_END] = "q->at_end"};
    Buf *out = &c->files->source;
    buf_put(out, tests[rule->trigger]);
    for (uint32_t i = 0; i < rule->event_count; i++) {
        put_joint(out, i, rule->event_count, " || ");
        buf_put(out, "q->column == ");
        c_rules_column(c, graph_event_column(c->rules, rule->events[i]));
    }
    end_list(out, rule->event_count);
}

static void put_who(const CGraph *c, GraphMotionSet who) {
    Buf *out = &c->files->source;
    buf_put(out, who.count > 0 ? " && " : "");
    for (uint32_t i = 0; i < who.count; i++) {
        put_joint(out, i, who.count, who.inverted ? " && " : " || ");
        buf_put(out, who.inverted ? "q->motion != " : "q->motion == ");
        buf_append(out, c->constants[who.motions[i]]);
    }
    end_list(out, who.count);
}

static void put_term(const CGraph *c, GraphTerm term, bool is_alone) {
    Buf *out = &c->files->source;
    uint32_t tested = term.set | term.clear;
    bool needs_parentheses = !is_alone && (tested & (tested - 1)) != 0;
    const char *joint = needs_parentheses ? "(" : "";
    for (uint32_t flag = 0; flag < c->graph->flag_count; flag++) {
        if ((tested >> flag) & 1U) {
            buf_printf(out, "%s%s(q->flags & %s_FLAG_%s)", joint,
                       (term.set >> flag) & 1U ? "" : "!", c->files->upper,
                       c->graph->flags[flag].id);
            joint = " && ";
        }
    }
    buf_put(out, needs_parentheses ? ")" : "");
}

static void put_rule(const CGraph *c, const GraphRule *rule) {
    Buf *out = &c->files->source;
    buf_put(out, "    if (");
    put_trigger(c, rule);
    put_who(c, rule->who);
    if (rule->first > 0) {
        buf_printf(out, " && q->frame >= %" PRIu32, rule->first);
    }
    if (rule->last != GRAPH_ALWAYS) {
        buf_printf(out, " && q->frame %s %" PRIu32, rule->last == 0 ? "==" : "<=", rule->last);
    }
    if ((rule->terms->set | rule->terms->clear) != 0) {
        buf_put(out, " && ");
        for (uint32_t i = 0; i < rule->term_count; i++) {
            put_joint(out, i, rule->term_count, " || ");
            put_term(c, rule->terms[i], rule->term_count == 1);
        }
        end_list(out, rule->term_count);
    }
    buf_put(out, ") return animc_go(go, ");
    c_rules_action(c, rule);
    buf_printf(out, ");%s\n", c->notes[rule->target]);
}

static void put_list(const CGraph *c, uint32_t motion) {
    Buf *out = &c->files->source;
    buf_printf(out, "ANIMC_RULES_OF(%s_from_%s) {%s\n", c->files->id,
               motion == GRAPH_NONE ? "many" : c->constants[motion].data,
               motion == GRAPH_NONE ? "" : c->notes[motion]);
    RuleList list = graph_rule_list(c->graph, motion);
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        if (graph_rule_is_laid(rule)) {
            put_rule(c, rule);
        }
    }
    buf_put(out, "    return animc_no_rule(q, go);\n}\n");
}

void c_rules_switch(const CGraph *c) {
    Buf *out = &c->files->source;
    c_source_open(c->files, c->graph->fingerprint);
    buf_put(out, "#include \"animc_motion_carry.h\"\n\n");
    c_rules_columns(c);
    buf_put(out, "/* The rules of many motions, and then each motion's own, in the order that they "
                 "are tried.\n * animc_go has the target, its start frame, the length of the "
                 "blend, and the options. */\n");
    put_list(c, GRAPH_NONE);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        put_list(c, motion);
    }
    buf_char(out, '\n');
    c_rules_descriptor(c, NULL, "");
    c_graph_text(c, step);
    c_graph_text(c, c_rules_crowd_loop);
}
