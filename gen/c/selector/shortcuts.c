// The generated table of shortcuts (see runtime/animc_selector_tuning.h), and ID_select on top.
#include "gen/c/selector/emit.h"

static const char table_head[] =
    "#if ANIMC_SELECTOR_SHORTCUTS\n\n"
    "/* ---- Shortcuts: the first rules of each request again, as a row that needs no jump ----\n"
    " * TRY has the request, its first and last fact, the outcome if no test holds, and then each\n"
    " * test with its outcome. RULES leaves the call to the switch. */\n\n"
    "#define RULES $ID_ASK_RULES\n"
    "#define ALWAYS(request, outcome) [$ID_REQ_##request] = ANIMC_SHORTCUT_ALWAYS(outcome)\n";

static const char test_macros[] =
    "#define ON(name) ANIMC_FACT_BIT($ID_FACT_##name)\n"
    "#define TRY(request, first, last, ...) [$ID_REQ_##request] = \\\n"
    "    ANIMC_SHORTCUT($ID_FACT_WORDS, $ID_FACT_##first, $ID_FACT_##last, __VA_ARGS__)\n";

static const char select_with_shortcuts[] =
    "    ALWAYS(COUNT, NOTHING),\n"
    "};\n\n"
    "ANIMC_SELECTOR_APART const $id_choice *\n"
    "$id_select_by_rules($id_state *state, unsigned request, const $id_facts *facts, uint32_t "
    "outcome) {\n"
    "    return $id_choice_of(state, outcome == RULES ? $id_decide(state, request, facts) : "
    "outcome);\n"
    "}\n\n"
    "const $id_choice *$id_select($id_state *state, unsigned request, const $id_facts *facts) {\n"
    "    if (request > $ID_REQ_COUNT) return NULL;\n"
    "    const animc_shortcut *shortcut = &$id_shortcuts[request];\n"
    "    size_t outcome = animc_shortcut_outcome(shortcut, facts->words, $ID_FACT_WORDS);\n"
    "    return outcome > NOTHING ? &$id_choices[outcome - NOTHING - 1u]\n"
    "                             : $id_select_by_rules(state, request, facts, "
    "(uint32_t)outcome);\n"
    "}\n\n"
    "#else\n\n";

static const char plain_select[] =
    "const $id_choice *$id_select($id_state *state, unsigned request, const $id_facts *facts) {\n"
    "    return $id_choice_of(state, $id_decide(state, request, facts));\n"
    "}\n\n";

// The rows are written first, since they say which macros must stand before them.
typedef struct ShortcutRows {
    const SelectorLayout *layout;
    Buf text;
    bool has_tests;
    bool has_outcomes; // other than NOTHING
} ShortcutRows;

static void emit_outcome_or_rules(ShortcutRows *rows, Rules rules) {
    if (layout_is_one_outcome(rows->layout, rules)) {
        selector_emit_outcome(rows->layout, rules.count > 0 ? rules.items : NULL, &rows->text);
        rows->has_outcomes |= rules.count > 0;
    } else {
        buf_put(&rows->text, "RULES");
    }
}

static void emit_test(ShortcutRows *rows, const Rule *rule) {
    const Term *term = rule->condition.terms;
    for (size_t i = 0; i < term->fact_count; i++) {
        buf_put(&rows->text, i == 0 ? ", ON(" : " | ON(");
        buf_put(&rows->text, rows->layout->facts.idents[term->facts[i]]);
        buf_char(&rows->text, ')');
    }
    buf_put(&rows->text, ", ");
    emit_outcome_or_rules(rows, rule->body);
    rows->has_tests = true;
}

static void emit_row(ShortcutRows *rows, uint32_t request) {
    const SelectorLayout *layout = rows->layout;
    Buf *out = &rows->text;
    Rules rules = layout->selector->requests.items[request].resolved;
    Shortcut shortcut = layout_shortcut(layout, rules);
    const char *ident = layout->requests.idents[request];
    if (shortcut.tests > 0) {
        buf_printf(out, "    TRY(%s, %s, %s, ", ident, layout->facts.idents[shortcut.first_fact],
                   layout->facts.idents[shortcut.last_fact]);
        Rules rest = {rules.items + shortcut.tests, rules.count - shortcut.tests};
        emit_outcome_or_rules(rows, rest);
        for (size_t i = 0; i < shortcut.tests; i++) {
            emit_test(rows, &rules.items[i]);
        }
        buf_put(out, "),\n");
    } else if (layout_is_one_outcome(layout, rules)) {
        buf_printf(out, "    ALWAYS(%s, ", ident);
        emit_outcome_or_rules(rows, rules);
        buf_put(out, "),\n");
    }
}

static void emit_table(const SelectorLayout *layout, CFiles *files) {
    ShortcutRows rows = {.layout = layout, .text = buf_new(files->source.arena)};
    for (size_t i = 0; i < layout->requests.count; i++) {
        emit_row(&rows, layout->requests.order[i]);
    }
    selector_emit_text(files, true, table_head);
    selector_emit_text(files, rows.has_tests, test_macros);
    selector_emit_text(files, rows.has_outcomes, "#define OUTCOME(number) (number)\n");
    selector_emit_text(files, true, "\nstatic const animc_shortcut $id_shortcuts[] = {\n");
    buf_put(&files->source, buf_text(&rows.text));
}

void selector_emit_select(const SelectorLayout *layout, bool with_shortcuts, CFiles *files) {
    if (with_shortcuts) {
        emit_table(layout, files);
    }
    selector_emit_text(files, with_shortcuts, select_with_shortcuts);
    selector_emit_text(files, true, plain_select);
    selector_emit_text(files, with_shortcuts, "#endif\n\n");
}
