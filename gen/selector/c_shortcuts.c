// The generated table of shortcuts (see runtime/animc_selector_tuning.h), and ID_select on top.
#include "gen/selector/emit.h"

static const char table_head[] =
    "#if ANIMC_SELECTOR_SHORTCUTS\n\n"
    "/* ---- Shortcuts: the first rules of each request again, as a row that needs no jump ----\n"
    " * The request, its first and last fact, four pairs of facts and outcome, and the outcome\n"
    " * otherwise. */\n\n"
    "#undef OUTCOME\n"
    "#define OUTCOME(number) (number)\n"
    "#define RULES $ID_ASK_RULES\n"
    "#define ON(name) ANIMC_FACT_BIT($ID_FACT_##name)\n"
    "#define ALWAYS(request, outcome) \\\n"
    "    [$ID_REQ_##request] = ANIMC_SHORTCUT(1u, 0, 0, 0u, 0, 0u, 0, 0u, 0, 0u, 0, outcome)\n"
    "#define TRY(request, first, last, m0, o0, m1, o1, m2, o2, m3, o3, otherwise) \\\n"
    "    [$ID_REQ_##request] = ANIMC_SHORTCUT($ID_FACT_WORDS, $ID_FACT_##first, $ID_FACT_##last, "
    "\\\n"
    "                                   m0, o0, m1, o1, m2, o2, m3, o3, otherwise)\n\n"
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
    "    const animc_shortcut *shortcut = &$id_shortcuts[animc_at_most(request, $ID_REQ_COUNT)];\n"
    "    uint32_t outcome = animc_shortcut_outcome(shortcut, facts->words, $ID_FACT_WORDS);\n"
    "    return outcome > NOTHING ? &$id_choices[outcome - NOTHING - 1u]\n"
    "                             : $id_go_on(state, request, facts, outcome);\n"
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

static void emit_tests(const SelectorLayout *layout, Rules rules, Shortcut shortcut, Buf *out) {
    const char *const *idents = layout->facts.idents;
    buf_printf(out, "%s, %s, ", idents[shortcut.first_fact], idents[shortcut.last_fact]);
    for (size_t i = 0; i < shortcut.tests; i++) {
        const Term *term = rules.items[i].condition.terms;
        for (size_t fact = 0; fact < term->fact_count; fact++) {
            buf_put(out, "ON(");
            buf_put(out, idents[term->facts[fact]]);
            buf_put(out, fact + 1 < term->fact_count ? ") | " : "), ");
        }
        emit_outcome_or_rules(layout, rules.items[i].body, out);
        buf_put(out, ", ");
    }
    for (size_t i = shortcut.tests; i < SHORTCUT_TESTS; i++) {
        buf_put(out, "0u, 0, ");
    }
}

static void emit_row(const SelectorLayout *layout, uint32_t request, Buf *out) {
    Rules rules = layout->selector->requests.items[request].resolved;
    Shortcut shortcut = layout_shortcut(layout, rules);
    if (shortcut.tests == 0 && !layout_is_one_outcome(layout, rules)) {
        return;
    }
    buf_printf(out, "    %s(%s, ", shortcut.tests > 0 ? "TRY" : "ALWAYS",
               layout->requests.idents[request]);
    if (shortcut.tests > 0) {
        emit_tests(layout, rules, shortcut, out);
        rules = (Rules){rules.items + shortcut.tests, rules.count - shortcut.tests};
    }
    emit_outcome_or_rules(layout, rules, out);
    buf_put(out, "),\n");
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
