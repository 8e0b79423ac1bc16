// The packed layout of a graph of rules: a list of cells for each motion, a rule a line.
#include "gen/c/graph/graph.h"

#include "runtime/animc_motion_rules_packed.h"

#include <inttypes.h>

static const char step[] =
    "static unsigned $id_step(uint32_t *words, uint32_t event, uint32_t flags) {\n"
    "    return animc_rules_tick(&$id_rules, words, event, flags);\n"
    "}\n"
    "\n";

static const char *part_name(uint32_t cell) {
    static const char *const names[] = {
        [ANIMC_IF_NONE] = "IF_NONE",
        [ANIMC_IF_END] = "IF_END",
        [ANIMC_OR_IF] = "OR_IF",
        [ANIMC_AND_RESTART] = "AND_RESTART",
        [ANIMC_AND_HOLD] = "AND_HOLD",
        [ANIMC_CELL_START] = "AND_AT",
        [ANIMC_CELL_IN_MOTIONS] = "IF_IN",
        [ANIMC_CELL_NOT_IN_MOTIONS] = "IF_NOT_IN",
        [ANIMC_CELL_FIRST_FRAME] = "IF_FROM",
        [ANIMC_CELL_LAST_FRAME] = "IF_UP_TO",
        [ANIMC_CELL_FAR_EVENT] = "IF_FAR_EVENT",
        [ANIMC_CELL_CLEAR] = "IF_CLEAR",
        [ANIMC_CELL_SET] = "IF_SET",
        [ANIMC_CELL_EVENT] = "IF_EVENT",
        [ANIMC_CELL_GO] = "GO",
    };
    return names[cell];
}

static void put_number(const CGraph *c, RulePart part) {
    Buf *out = &c->files->source;
    switch (part.cell) {
    case ANIMC_CELL_GO:
        buf_printf(out, "%s, %" PRIu32, c->constants[part.number].data, part.blend);
        break;
    case ANIMC_CELL_EVENT:
    case ANIMC_CELL_FAR_EVENT:
        c_rules_column(c, part.number);
        break;
    case ANIMC_CELL_SET:
    case ANIMC_CELL_CLEAR:
        buf_printf(out, "%s_bit_%s", c->files->id, c->graph->flags[part.number].id);
        break;
    default:
        buf_integer(out, part.number);
    }
}

static void put_list(const CGraph *c, uint32_t motion, RuleParts *parts) {
    Buf *out = &c->files->source;
    buf_printf(out, "static const %s_cell_type %s_from_%s[] = {%s\n", c->files->id, c->files->id,
               motion == GRAPH_NONE ? "many" : c->graph->motions[motion].id,
               motion == GRAPH_NONE ? "" : c->notes[motion]);
    RuleList list = graph_rule_list(c->graph, motion);
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        if (!graph_rule_is_laid(rule)) {
            continue;
        }
        graph_rule_parts(c->arena, c->rules, rule, parts);
        buf_put(out, "   ");
        for (size_t i = 0; i < parts->count; i++) {
            if (parts->items[i].cell == RULE_PART_MOTION) {
                buf_printf(out, " %s,", c->constants[parts->items[i].number].data);
                continue;
            }
            buf_put(out, " ANIMC_");
            buf_put(out, part_name(parts->items[i].cell));
            if (parts->items[i].cell >= ANIMC_CELL_START) {
                buf_char(out, '(');
                put_number(c, parts->items[i]);
                buf_char(out, ')');
            }
            buf_char(out, ',');
        }
        buf_printf(out, "%s\n", c->notes[rule->target]);
    }
    buf_put(out, "    ANIMC_NO_MORE_RULES\n};\n");
}

static void put_flag_bits(const CGraph *c) {
    Buf *out = &c->files->source;
    for (uint32_t i = 0; i < c->graph->flag_count; i++) {
        buf_put(out, i == 0 ? "enum {\n" : ",\n");
        buf_printf(out, "    %s_bit_%s", c->files->id, c->graph->flags[i].id);
    }
    buf_put(out, c->graph->flag_count > 0 ? "\n};\n\n" : "");
}

void c_rules_packed(const CGraph *c) {
    Buf *out = &c->files->source;
    c_source_open(c->files, c->graph->fingerprint);
    buf_put(out, "#include \"animc_motion_carry.h\"\n#include \"animc_motion_rules_packed.h\"\n\n");
    c_rules_columns(c);
    put_flag_bits(c);
    buf_printf(out,
               "/* The rules of many motions, and then each motion's own, in the order that they "
               "are tried.\n * ANIMC_GO has the target and the length of the blend. */\n"
               "typedef uint%d_t %s_cell_type;\n",
               c->rules->long_cells ? 16 : 8, c->files->id);
    RuleParts parts = {0};
    put_list(c, GRAPH_NONE, &parts);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        put_list(c, motion, &parts);
    }
    c_graph_text(c, "\nstatic const void *const $id_motion_rules[] = {\n");
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        buf_printf(out, "    [%s] = %s_from_%s,\n", c->constants[motion].data, c->files->id,
                   c->graph->motions[motion].id);
    }
    buf_put(out, "};\n\n");
    c_rules_descriptor(c, NULL,
                       "    .long_cells = sizeof($id_cell_type) > 1,\n"
                       "    .shared_rules = $id_from_many,\n"
                       "    .motion_rules = $id_motion_rules,\n");
    c_graph_text(c, step);
    c_graph_text(c, c_rules_crowd_loop);
}
