// The generated table of shortcuts (see runtime/animc_selector_tuning.h), and ID_select on top.
#include "gen/c/selector/emit.h"

static const char table_head[] =
    "#if ANIMC_SELECTOR_SHORTCUTS\n\n"
    "/* ---- Shortcuts: the first rules of each request again, as a row that needs no jump ----\n"
    " * TRY has the request, its first and last fact, the outcome if no test holds, and then each\n"
    " * test with its outcome. RULES leaves the call to the switch. */\n\n"
    "#undef OUTCOME\n"
    "#define OUTCOME(number) (number)\n"
    "#define RULES $ID_ASK_RULES\n"
    "#define ON(name) ANIMC_FACT_BIT($ID_FACT_##name)\n"
    "#define ALWAYS(request, outcome) [$ID_REQ_##request] = ANIMC_SHORTCUT_ALWAYS(outcome)\n"
    "#define TRY(request, first, last, ...) [$ID_REQ_##request] = \\\n"
    "    ANIMC_SHORTCUT($ID_FACT_WORDS, $ID_FACT_##first, $ID_FACT_##last, __VA_ARGS__)\n\n"
    "static const animc_shortcut $id_shortcuts[] = {\n";

static const char select_with_shortcuts[] =
    "    ALWAYS(COUNT, NOTHING),\n"
    "};\n\n"
    "ANIMC_SELECTOR_APART const $id_choice *\n"
    "$id_go_on($id_state *state, unsigned request, const $id_facts *facts, uint32_t outcome) {\n"
    "    return $id_settle(state, outcome == RULES ? $id_decide(state, request, facts) : "
    "outcome);\n"
    "}\n\n"
    "const $id_choice *$id_select($id_state *state, unsigned request, const $id_facts *facts) {\n"
    "    if (request > $ID_REQ_COUNT) return NULL;\n"
    "    const animc_shortcut *shortcut = &$id_shortcuts[request];\n"
    "    size_t outcome = animc_shortcut_outcome(shortcut, facts->words, $ID_FACT_WORDS);\n"
    "    return outcome > NOTHING ? &$id_choices[outcome - NOTHING - 1u]\n"
    "                             : $id_go_on(state, request, facts, (uint32_t)outcome);\n"
    "}\n\n"
    "#else\n\n";

static const char plain_select[] =
    "const $id_choice *$id_select($id_state *state, unsigned request, const $id_facts *facts) {\n"
    "    return $id_settle(state, $id_decide(state, request, facts));\n"
    "}\n\n";

static void emit_outcome_or_rules(const SelectorLayout *layout, Rules rules, Buf *out) {
    if (layout_is_one_outcome(layout, rules)) {
        selector_emit_outcome(layout, rules.count > 0 ? rules.items : NULL, out);
    } else {
        buf_put(out, "RULES");
    }
}

static void emit_test(const SelectorLayout *layout, const Rule *rule, Buf *out) {
    const Term *term = rule->condition.terms;
    for (size_t i = 0; i < term->fact_count; i++) {
        buf_put(out, i == 0 ? ", ON(" : " | ON(");
        buf_put(out, layout->facts.idents[term->facts[i]]);
        buf_char(out, ')');
    }
    buf_put(out, ", ");
    emit_outcome_or_rules(layout, rule->body, out);
}

static void emit_row(const SelectorLayout *layout, uint32_t request, Buf *out) {
    Rules rules = layout->selector->requests.items[request].resolved;
    Shortcut shortcut = layout_shortcut(layout, rules);
    const char *ident = layout->requests.idents[request];
    if (shortcut.tests > 0) {
        buf_printf(out, "    TRY(%s, %s, %s, ", ident, layout->facts.idents[shortcut.first_fact],
                   layout->facts.idents[shortcut.last_fact]);
        Rules rest = {rules.items + shortcut.tests, rules.count - shortcut.tests};
        emit_outcome_or_rules(layout, rest, out);
        for (size_t i = 0; i < shortcut.tests; i++) {
            emit_test(layout, &rules.items[i], out);
        }
        buf_put(out, "),\n");
    } else if (layout_is_one_outcome(layout, rules)) {
        buf_printf(out, "    ALWAYS(%s, ", ident);
        emit_outcome_or_rules(layout, rules, out);
        buf_put(out, "),\n");
    }
}

void selector_emit_select(const SelectorLayout *layout, bool with_shortcuts, CFiles *files) {
    Buf *out = &files->source;
    if (with_shortcuts) {
        c_template(files, out, table_head);
        for (size_t i = 0; i < layout->requests.count; i++) {
            emit_row(layout, layout->requests.order[i], out);
        }
        c_template(files, out, select_with_shortcuts);
    }
    c_template(files, out, plain_select);
    buf_put(out, with_shortcuts ? "#endif\n\n" : "");
}
