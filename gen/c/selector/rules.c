// The generated switch: a case for each request, and under it a line for each rule.
#include "gen/c/selector/emit.h"

// Deeper rules are indented no further, so that the output stays linear in the source.
#define MOST_INDENT 96
#define TESTS_IN_A_LINE 8

static const char function_head[] =
    "($id_state *state, unsigned request, const $id_facts *facts) {\n"
    "    uint32_t step = 0;\n"
    "    (void)state, (void)facts, (void)step;\n"
    "    switch (request) {\n";

static const char function_tail[] = "    default:\n"
                                    "        return NOTHING;\n"
                                    "    }\n"
                                    "}\n\n";

typedef struct RuleWriter {
    const SelectorLayout *layout;
    CFiles *files;
    Buf *out; // their source
    size_t indent;
    size_t tests_in_line;
} RuleWriter;

static void start_line(const RuleWriter *writer) {
    buf_repeat(writer->out, ' ', writer->indent < MOST_INDENT ? writer->indent : MOST_INDENT);
}

static void emit_operator(RuleWriter *writer, const char *operator_text) {
    buf_put(writer->out, operator_text);
    if (++writer->tests_in_line % TESTS_IN_A_LINE == 0) {
        buf_char(writer->out, '\n');
        start_line(writer);
        buf_put(writer->out, "   ");
    }
    buf_char(writer->out, ' ');
}

static void emit_call(Buf *out, const char *macro, const char *ident) {
    buf_put(out, macro);
    buf_char(out, '(');
    buf_put(out, ident);
    buf_char(out, ')');
}

static void emit_fact_test(RuleWriter *writer, const Term *term, bool stands_alone) {
    if (term->fact_count == 0) {
        buf_put(writer->out, term->negated ? "true" : "false");
        return;
    }
    bool is_inverted = term->negated != (term->kind == TERM_ALL);
    bool has_parentheses = term->fact_count > 1 && (is_inverted || !stands_alone);
    buf_put(writer->out, is_inverted ? "!" : "");
    buf_put(writer->out, has_parentheses ? "(" : "");
    for (size_t i = 0; i < term->fact_count; i++) {
        if (i > 0) {
            emit_operator(writer, " |");
        }
        emit_call(writer->out, term->kind == TERM_ALL ? "LACKS" : "HAS",
                  writer->layout->facts.idents[term->facts[i]]);
    }
    buf_put(writer->out, has_parentheses ? ")" : "");
}

static void emit_term(RuleWriter *writer, const Term *term, bool stands_alone) {
    const SelectorLayout *layout = writer->layout;
    const char *not_sign = term->negated ? "!" : "";
    const char *comparison = term->negated ? "!=" : "==";
    switch (term->kind) {
    case TERM_STATE:
        buf_printf(writer->out, "%sSTATE_IS(%s)", not_sign, layout->states.idents[term->subject]);
        break;
    case TERM_SEMAPHORE:
        buf_printf(writer->out, "BLOCKED(%s) %s 0", layout->semaphores.idents[term->subject],
                   comparison);
        break;
    case TERM_ONCE:
        buf_printf(writer->out, "%sanimc_counter_once(&COUNTER(%s))", not_sign,
                   layout->counters.idents[term->subject]);
        break;
    case TERM_GET:
    case TERM_INC:
        buf_printf(writer->out, "%sanimc_counter_is_turn(%sCOUNTER(%s)%s, %u, %u)", not_sign,
                   term->kind == TERM_INC ? "animc_counter_inc(&" : "",
                   layout->counters.idents[term->subject], term->kind == TERM_INC ? ")" : "",
                   (unsigned)term->remainder, (unsigned)term->modulus);
        break;
    default:
        emit_fact_test(writer, term, stands_alone);
        break;
    }
}

static void emit_condition(RuleWriter *writer, Condition condition) {
    bool has_or = false;
    for (size_t i = 0; i < condition.count; i++) {
        has_or |= condition.terms[i].after_or;
    }
    writer->tests_in_line = 0;
    for (size_t i = 0; i < condition.count; i++) {
        const Term *term = &condition.terms[i];
        bool is_first = i == 0 || term->after_or;
        bool is_last = i + 1 == condition.count || term[1].after_or;
        if (i > 0) {
            emit_operator(writer, term->after_or ? " ||" : " &&");
        }
        buf_put(writer->out, has_or && is_first && !is_last ? "(" : "");
        emit_term(writer, term, condition.count == 1);
        buf_put(writer->out, has_or && !is_first && is_last ? ")" : "");
    }
}

void selector_emit_effects(const SelectorLayout *layout, const Effects *effects, const char *before,
                           const char *after, CFiles *files) {
    Buf *out = &files->source;
    if (effects->state != NAME_NONE) {
        buf_printf(out, "%s%s_set_idle_state(state, %s_IDLE_STATE_%s);%s", before, files->id,
                   files->upper, layout->states.idents[effects->state], after);
    }
    for (size_t i = 0; i < effects->blocking_count; i++) {
        Blocking blocking = effects->blockings[i];
        buf_printf(out, "%sBLOCKED(%s) = MS_BETWEEN(%u, %u);%s", before,
                   layout->semaphores.idents[blocking.semaphore], (unsigned)blocking.least_ms,
                   (unsigned)blocking.most_ms, after);
    }
}

static void emit_return(const RuleWriter *writer, uint32_t result) {
    buf_put(writer->out, "return ");
    selector_emit_choice(writer->layout, result, writer->out);
    buf_put(writer->out, ";\n");
}

// `rule` is a leaf or a random_select, or NULL for no result.
static void emit_outcome(const RuleWriter *writer, const Rule *rule) {
    if (rule && rule->kind == RULE_LEAF) {
        const Result *result = &writer->layout->selector->results.items[rule->result];
        selector_emit_effects(writer->layout, &result->effects, "", " ", writer->files);
    }
    buf_put(writer->out, "return ");
    selector_emit_outcome(writer->layout, rule, writer->out);
    buf_char(writer->out, ';');
}

static void emit_switch(const RuleWriter *writer, const Rule *rule) {
    start_line(writer);
    buf_printf(writer->out, "step = animc_counter_cycle(&COUNTER(%s), %uu);\n",
               writer->layout->counters.idents[rule->counter],
               (unsigned)rule->entries[rule->entry_count - 1].bound);
    for (size_t i = 0; i < rule->entry_count; i++) {
        start_line(writer);
        if (i + 1 < rule->entry_count) {
            buf_printf(writer->out, "if (step < %uu) ", (unsigned)rule->entries[i].bound);
        }
        emit_return(writer, rule->entries[i].result);
    }
}

static void emit_rules(RuleWriter *writer, Rules rules);

static void emit_if(RuleWriter *writer, const Rule *rule) {
    start_line(writer);
    buf_put(writer->out, "if (");
    emit_condition(writer, rule->condition);
    const Rule *first = rule->body.count > 0 ? rule->body.items : NULL;
    if (!first || first->kind == RULE_LEAF || first->kind == RULE_RANDOM) {
        bool has_effects = !layout_is_one_outcome(writer->layout, rule->body);
        buf_put(writer->out, has_effects ? ") { " : ") ");
        emit_outcome(writer, first);
        buf_put(writer->out, has_effects ? " }\n" : "\n");
        return;
    }
    buf_put(writer->out, ") {\n");
    writer->indent += 4;
    emit_rules(writer, rule->body);
    writer->indent -= 4;
    start_line(writer);
    buf_put(writer->out, "}\n");
}

// Every way through ends in a `return`, so there is no way back out of a matched `if`.
static void emit_rules(RuleWriter *writer, Rules rules) {
    size_t at = 0;
    for (; at < rules.count && rules.items[at].kind == RULE_IF; at++) {
        emit_if(writer, &rules.items[at]);
    }
    const Rule *last = at < rules.count ? &rules.items[at] : NULL;
    if (last && last->kind == RULE_SWITCH) {
        emit_switch(writer, last);
        return;
    }
    start_line(writer);
    emit_outcome(writer, last);
    buf_char(writer->out, '\n');
}

static void emit_case(const SelectorLayout *layout, size_t place, CFiles *files) {
    buf_printf(&files->source, "    case %s_REQ_%s:\n", files->upper,
               layout->requests.idents[layout->requests.order[place]]);
}

static void emit_cases(const SelectorLayout *layout, size_t begin, size_t end, CFiles *files) {
    RuleWriter writer = {.layout = layout, .files = files, .out = &files->source, .indent = 8};
    for (size_t place = begin; place < end; place++) {
        emit_case(layout, place, files);
        emit_rules(&writer,
                   layout->selector->requests.items[layout->requests.order[place]].resolved);
    }
}

static void emit_part_name(const SelectorLayout *layout, size_t begin, CFiles *files) {
    buf_printf(&files->source, "%s_from_%s", files->id,
               layout->requests.idents[layout->requests.order[begin]]);
}

static void emit_part_functions(const SelectorLayout *layout, CFiles *files) {
    for (size_t begin = 0, end = 0; begin < layout->requests.count; begin = end) {
        end = layout_part_end(layout, begin);
        buf_put(&files->source, "ANIMC_SELECTOR_APART uint32_t\n");
        emit_part_name(layout, begin, files);
        c_template(files, &files->source, function_head);
        emit_cases(layout, begin, end, files);
        buf_put(&files->source, function_tail);
    }
}

static void emit_part_calls(const SelectorLayout *layout, CFiles *files) {
    for (size_t begin = 0, end = 0; begin < layout->requests.count; begin = end) {
        end = layout_part_end(layout, begin);
        for (size_t place = begin; place < end; place++) {
            emit_case(layout, place, files);
        }
        buf_put(&files->source, "        return ");
        emit_part_name(layout, begin, files);
        buf_put(&files->source, "(state, request, facts);\n");
    }
}

static void emit_macros(const RuleFeatures *features, CFiles *files) {
    selector_emit_text(files, true, "/* ---- Rules ---- */\n\n");
    selector_emit_text(
        files, features->tests_any || features->tests_all,
        "/* A test gives the fact's own bit, so tests joined by | make one mask. */\n");
    selector_emit_text(files, features->tests_any,
                       "#define HAS(name) (facts->words[ANIMC_FACT_WORD($ID_FACT_##name)] & "
                       "ANIMC_FACT_BIT($ID_FACT_##name))\n");
    selector_emit_text(files, features->tests_all,
                       "#define LACKS(name) (~facts->words[ANIMC_FACT_WORD($ID_FACT_##name)] & "
                       "ANIMC_FACT_BIT($ID_FACT_##name))\n");
    selector_emit_text(
        files, features->uses_counter,
        "#define COUNTER(name) state->words[$ID_COUNTERS_AT + $ID_COUNTER_##name]\n");
    selector_emit_text(
        files, features->tests_semaphore || features->blocks_semaphore,
        "#define BLOCKED(name) state->words[$ID_SEMAPHORES_AT + $ID_SEMAPHORE_##name]\n");
    selector_emit_text(
        files, features->blocks_semaphore,
        "#define MS_BETWEEN(least, most) animc_random_between(state->words, least, most)\n");
    selector_emit_text(
        files, features->tests_state,
        "#define STATE_IS(name) (state->words[$ID_IDLE_STATE_AT] == $ID_IDLE_STATE_##name + 1u)\n");
}

void selector_emit_rules(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    bool has_parts = layout_part_end(layout, 0) < layout->requests.count;
    bool has_outcomes = layout->features.gives_plain || layout->choices.count > 0;
    emit_macros(&layout->features, files);
    selector_emit_text(files, has_outcomes, "#define OUTCOME(number) animc_outcome(number)\n");
    buf_char(out, '\n');
    if (has_parts) {
        emit_part_functions(layout, files);
    }
    c_template(files, out, "ANIMC_SELECTOR_RULES uint32_t\n$id_rules");
    c_template(files, out, function_head);
    if (has_parts) {
        emit_part_calls(layout, files);
    } else {
        emit_cases(layout, 0, layout->requests.count, files);
    }
    buf_put(out, function_tail);
    selector_emit_text(files, has_outcomes, "#undef OUTCOME\n");
    c_template(files, out,
               "ANIMC_SELECTOR_DECIDE($id_decide, $id_rules, $id_state, $id_facts, "
               "$ID_REQ_COUNT)\n\n");
}
