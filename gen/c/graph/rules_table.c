// The table layout of a graph of rules: each list's actions, a rule a line, and on one more line
// the masks that find them. A new rule changes its own line and its list's masks.
#include "gen/c/graph/graph.h"

#include <inttypes.h>

static const char keys_close[] =
    "#if $ID_FINGERPRINT != $ID_LAYOUT_KEYS(ANIMC_RULE_FINGERPRINT_OF)\n"
    "#error \"the header is from another build: run animc again\"\n"
    "#endif\n"
    "typedef $ID_LAYOUT_KEYS(ANIMC_RULE_MASK_OF) $id_mask;\n"
    "\n";

static const char steps[] =
    "static const animc_action *$id_find(const animc_rule_graph *graph, const animc_query *query,\n"
    "        animc_action *room) {\n"
    "    (void)graph;\n"
    "    (void)room;\n"
    "    return animc_rule_table_find(&$id_table, query);\n"
    "}\n"
    "\n"
    "ANIMC_MOTION_APART unsigned $id_apply(uint32_t *words, uint32_t event, uint32_t flags) {\n"
    "    return animc_rules_apply(&$id_rules, $id_find, words, event, flags);\n"
    "}\n"
    "\n"
    "static inline unsigned $id_step(uint32_t *words, uint32_t event, uint32_t flags) {\n"
    "    return animc_rule_table_tick(&$id_table, $id_apply, words, event, flags);\n"
    "}\n"
    "\n"
    "static void $id_step_many(uint32_t *states, const uint32_t *events, const uint32_t *flags,\n"
    "        size_t count, uint8_t *whats) {\n"
    "    animc_rule_table_tick_many(&$id_table, $id_find, $id_step, states, events, flags, count, "
    "whats);\n"
    "}\n"
    "\n";

// What any edit may change shares a line with the fingerprint, which changes anyway.
static void put_keys(const CGraph *c) {
    buf_printf(&c->files->source,
               "#include \"%s\"\n\n#include \"animc_motion_carry.h\"\n"
               "#include \"animc_motion_rules_table.h\"\n\n"
               "/* The fingerprint, the bits in a mask of rules, and whether idle never ends. */\n"
               "#define %s_LAYOUT_KEYS(X) X(0x%016" PRIX64 ", %" PRIu32 ", %s)\n",
               c->files->header_name, c->files->upper, c->graph->fingerprint, c->rules->mask_bits,
               c->rules->idle_ends ? "false" : "true");
    c_graph_text(c, keys_close);
}

static void put_list_name(const CGraph *c, uint32_t motion) {
    buf_printf(&c->files->source, "%s_from_%s", c->files->id,
               motion == GRAPH_NONE ? "many" : c->graph->motions[motion].id);
}

static void put_actions(const CGraph *c, uint32_t motion) {
    Buf *out = &c->files->source;
    buf_put(out, "static const animc_action ");
    put_list_name(c, motion);
    buf_printf(out, "[] = {%s\n", motion == GRAPH_NONE ? "" : c->notes[motion]);
    RuleList list = graph_rule_list(c->graph, motion);
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        if (!graph_rule_is_laid(rule)) {
            continue;
        }
        for (uint32_t i = 0; i < rule->term_count; i++) {
            buf_put(out, i == 0 ? "    {" : " {");
            c_rules_action(c, rule);
            buf_put(out, "},");
        }
        c_rules_comment(c, rule);
    }
    buf_put(out, "    ANIMC_NO_ACTION\n};\n");
}

static void put_mask(Buf *out, uint64_t mask) {
    if (mask < 10) {
        buf_integer(out, (int64_t)mask);
    } else {
        buf_printf(out, "0x%" PRIX64, mask);
    }
}

static void put_watch(Buf *out, RuleWatch watch) {
    buf_char(out, '{');
    put_mask(out, watch.set);
    buf_put(out, ", ");
    put_mask(out, watch.clear);
    buf_char(out, '}');
}

static void put_index(const CGraph *c, uint32_t motion) {
    Buf *out = &c->files->source;
    RuleIndex index = graph_rule_index(c->arena, c->rules, graph_rule_list(c->graph, motion));
    buf_char(out, '{');
    put_list_name(c, motion);
    buf_printf(out, ", %" PRIu32 ", ", index.last_frame);
    put_watch(out, index.watch);
    c_graph_text(c, ", (const $id_mask[]){");
    for (size_t i = 0; i < index.mask_count; i++) {
        buf_put(out, i > 0 ? "," : "");
        put_mask(out, index.masks[i]);
    }
    buf_put(out, "}}");
}

static void put_shared_index(const CGraph *c) {
    Buf *out = &c->files->source;
    const SharedCover *covers = graph_shared_covers(c->arena, c->graph);
    buf_put(out, "    .shared = ");
    put_index(c, GRAPH_NONE);
    c_graph_text(c, ", .shared_masks = (const $id_mask[]){");
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        buf_put(out, i > 0 ? "," : "");
        put_mask(out, covers[i].mask);
    }
    buf_put(out, "}, .shared_watches = (const animc_rule_watch[]){");
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        buf_put(out, i > 0 ? "," : "");
        put_watch(out, covers[i].watch);
    }
    buf_put(out, "},\n");
}

void c_rules_table(const CGraph *c) {
    Buf *out = &c->files->source;
    put_keys(c);
    c_rules_columns(c);
    buf_put(out, "/* The rules of many motions, and then each motion's own, in the order that they "
                 "are tried:\n * the target, its start frame, the length of the blend, and the "
                 "options. */\n");
    put_actions(c, GRAPH_NONE);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        put_actions(c, motion);
    }
    buf_char(out, '\n');
    c_rules_descriptor(c, "$ID_LAYOUT_KEYS(ANIMC_RULE_IDLE_OF)", "");
    c_graph_text(c,
                 "/* When each of those rules holds, as masks with a bit for each. They say what "
                 "the comments\n * above do; animc_motion_rules_table.h explains them. */\n"
                 "static const animc_rule_list $id_lists[] = {\n");
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        buf_printf(out, "    [%s] = ", c->constants[motion].data);
        put_index(c, motion);
        buf_put(out, ",\n");
    }
    c_graph_text(c, "};\n\nstatic const animc_rule_table $id_table = {\n"
                    "    .graph = &$id_rules,\n"
                    "    .lists = $id_lists,\n"
                    "    .mask_bits = 8 * sizeof($id_mask),\n");
    buf_printf(out, "    .flag_groups = %" PRIu32 ",\n", c->rules->flag_groups);
    put_shared_index(c);
    buf_put(out, "};\n\n");
    c_graph_text(c, steps);
}
