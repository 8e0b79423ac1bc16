// The text of `explain`: a row for each rule, with its place, its verdict and the reason.
#include "selector/review/review.h"

#include "base/text/unicode.h"
#include "selector/text.h"

typedef struct Row {
    const char *place;
    const char *verdict; // NULL if the list has no such column
    unsigned depth;
    const char *text;
} Row;

typedef VEC(Row) Rows;

// Where a condition has several terms, this adds those that decided it.
static const char *with_reason(Arena *arena, const char *text, const ExplainedRule *explained) {
    Condition condition = explained->rule->condition;
    bool entered = explained->verdict == RULE_VERDICT_ENTERED;
    size_t first = 0;
    for (size_t i = 0; entered && i < explained->term_count; i++) {
        first = explained->terms[i].term->after_or ? i : first;
    }
    if (condition.count < 2 || explained->term_count == 0 ||
        (entered && explained->term_count - first == condition.count)) {
        return text;
    }
    Buf out = buf_new(arena);
    buf_printf(&out, "%s  (%s: ", text, entered ? "true" : "false");
    const char *separator = "";
    for (size_t i = first; i < explained->term_count; i++) {
        const TestedTerm *tested = &explained->terms[i];
        if (tested->holds == entered) {
            buf_printf(&out, "%s%s%s", separator, tested->term->negated ? "not " : "",
                       tested->term->text);
            separator = ", ";
        }
    }
    buf_char(&out, ')');
    return buf_text(&out);
}

static const char *entry_text(Arena *arena, const Selector *selector, const Rule *rule,
                              const RuleEntry *entry) {
    const char *when = rule->kind == RULE_RANDOM ? share_text(arena, entry_share(rule, entry))
                                                 : pick_turns(arena, rule, entry);
    return str_format(arena, "%s: %s", when, result_text(selector, entry->result));
}

static void add_entries(Arena *arena, const Selector *selector, const ExplainedRule *explained,
                        const RuleEntry *chosen, Rows *rows) {
    const Rule *rule = explained->rule;
    for (size_t i = 0; i < rule->entry_count; i++) {
        const RuleEntry *entry = &rule->entries[i];
        const char *verdict = rule->kind == RULE_RANDOM ? "drawn" : "picked";
        VEC_PUSH(arena, rows,
                 (Row){span_place(arena, entry->span), entry == chosen ? verdict : "",
                       explained->depth + 1, entry_text(arena, selector, rule, entry)});
    }
}

// A rule from a macro stands at the macro's definition, so say which call brought it here.
static const char *with_call(Arena *arena, const char *text, Span span) {
    const Origin *origin = span.origin;
    if (origin == NULL || origin->macro == NULL) {
        return text;
    }
    return str_format(arena, "%s  [from (\"%s\") at %s]", text, origin->macro,
                      span_place(arena, origin->site));
}

static Rows rows_of(Arena *arena, const Selector *selector, const Explanation *explanation) {
    static const char *const verdict_words[] = {[RULE_VERDICT_FAILED] = "no",
                                                [RULE_VERDICT_ENTERED] = "yes",
                                                [RULE_VERDICT_WON] = "wins",
                                                [RULE_VERDICT_UNTRIED] = "not tried"};
    Rows rows = {0};
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const ExplainedRule *explained = &explanation->rules.items[i];
        const Rule *rule = explained->rule;
        const char *text = with_reason(arena, rule_text(arena, selector, rule), explained);
        VEC_PUSH(arena, &rows,
                 (Row){span_place(arena, rule->span), verdict_words[explained->verdict],
                       explained->depth, with_call(arena, text, rule->span)});
        if (explained->verdict == RULE_VERDICT_WON) {
            add_entries(arena, selector, explained, explanation->entry, &rows);
        }
    }
    return rows;
}

static void print_rows(Rows rows, Buf *out) {
    size_t width = 0;
    for (size_t i = 0; i < rows.count; i++) {
        size_t own = unicode_width(str_of(rows.items[i].place));
        width = own > width ? own : width;
    }
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        buf_printf(out, "  %s", row->place);
        buf_repeat(out, ' ', width - unicode_width(str_of(row->place)));
        if (row->verdict != NULL) {
            buf_printf(out, "  %-9s", row->verdict);
        }
        buf_printf(out, "  %*s%s\n", (int)row->depth * 2, "", row->text);
    }
}

static void print_use(const Selector *selector, const AnimationUse *use, Buf *out) {
    Arena *arena = out->arena;
    buf_printf(out, "\n%s", request_text(arena, use->request));
    if (use->is_decided && !use->is_reached) {
        buf_put(out, ", but no call reaches this rule");
    } else if (use->is_decided) {
        buf_put(out,
                use->when != NULL ? str_format(arena, ", when %s", use->when) : ", on every call");
    }
    buf_char(out, '\n');
    Rows rows = {0};
    for (unsigned depth = 0; depth < use->path_length; depth++) {
        const Rule *rule = use->path[depth];
        VEC_PUSH(arena, &rows,
                 (Row){span_place(arena, rule->span), NULL, depth,
                       with_call(arena, rule_text(arena, selector, rule), rule->span)});
    }
    if (use->entry != NULL) {
        const Rule *rule = use->path[use->path_length - 1];
        VEC_PUSH(arena, &rows,
                 (Row){span_place(arena, use->entry->span), NULL, (unsigned)use->path_length,
                       entry_text(arena, selector, rule, use->entry)});
    }
    print_rows(rows, out);
}

void review_print_uses(const Selector *selector, uint32_t animation, AnimationUses uses, Buf *out) {
    buf_printf(out, "%s %s\n", str_counted(out->arena, uses.count, "rule gives", "rules give"),
               selector_quoted(out->arena, names_text(&selector->animations, animation)));
    for (size_t i = 0; i < uses.count; i++) {
        print_use(selector, &uses.items[i], out);
    }
}

void review_print_explanation(const Selector *selector, const Call *call,
                              const Explanation *explanation, Buf *out) {
    Arena *arena = out->arena;
    buf_printf(out, "%.*s\n", STR_ARG(str_trim(span_text(call->span))));
    print_rows(rows_of(arena, selector, explanation), out);
    buf_printf(out, "result: %s", result_text(selector, explanation->result));
    if (explanation->dead_end != NULL) {
        buf_printf(out, " (the 'if' at %s matched and chose nothing; there is no way back out)",
                   span_place(arena, explanation->dead_end->span));
    } else if (explanation->result == NAME_NONE) {
        buf_put(out, " (no rule matched)");
    }
    buf_char(out, '\n');
}
