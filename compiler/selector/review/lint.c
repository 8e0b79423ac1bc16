// Puts the findings about a selector into words. Each warning names the rule that wins.
#include "selector/review/lint.h"

#include "base/diag.h"
#include "base/system/path.h"
#include "selector/review/lint_reach.h"
#include "selector/text.h"
#include "side/tables.h"

// Finding a span's line takes time, which is wasted on a warning that is only counted.
static const char *place_of(Context *context, Span span) {
    const Diagnostics *so_far = context->diagnostics;
    bool printed = so_far->warning_count + so_far->error_count < 2 * (size_t)DIAG_MAX_PRINTED;
    return printed ? path_name(span_place(context->arena, span)) : "";
}

static void lint_duplicates(Context *context, const Selector *selector) {
    for (size_t i = 0; i < selector->replaced.count; i++) {
        const Replaced *replaced = &selector->replaced.items[i];
        const Request *winner = &selector->requests.items[replaced->request];
        diag_warning(context, winner->span, "duplicate-request",
                     "request '%s' is defined again; this one wins over that at %s", winner->name,
                     place_of(context, replaced->span));
        diag_note(context, replaced->span, "this definition is never used");
    }
}

static void report_hidden(Context *context, const Finding *finding) {
    const char *what = finding->rule->kind == RULE_IF ? "'if'" : "default";
    if (finding->winner_count == 1) {
        diag_warning(context, finding->rule->span, "hidden-rule",
                     "this %s is hidden and never chosen: the 'if' at %s always wins", what,
                     place_of(context, finding->winners[0]->span));
    } else {
        diag_warning(context, finding->rule->span, "hidden-rule",
                     "this %s is hidden and never chosen: earlier rules take all its cases", what);
    }
    for (size_t i = 0; i < finding->winner_count; i++) {
        bool last = i + 1 == finding->winner_count;
        diag_note(context, finding->winners[i]->span, "this 'if' wins%s",
                  last && finding->more_winners ? ", and so do others after it" : "");
    }
}

static void report_finding(Context *context, const Finding *finding) {
    Span span = finding->rule->span;
    Span winner = finding->winner_count > 0 ? finding->winners[0]->span : span;
    switch (finding->flaw) {
    case FLAW_AFTER_DEFAULT:
        diag_warning(context, span, "rule-after-default",
                     "this %s is never reached: the default at %s wins",
                     finding->rule->kind == RULE_IF ? "'if'" : "rule", place_of(context, winner));
        diag_note(context, winner, "this default has no condition, so nothing after it is tried");
        break;
    case FLAW_CONTRADICTORY:
        diag_warning(context, span, "contradictory-condition",
                     "this condition contradicts itself and never holds: %s",
                     condition_text(context->arena, finding->rule->condition));
        break;
    case FLAW_EXCLUDED:
        diag_warning(context, span, "contradictory-condition",
                     "this condition never holds inside the 'if' at %s", place_of(context, winner));
        diag_note(context, winner, "it contradicts this condition");
        break;
    case FLAW_HIDDEN:
        report_hidden(context, finding);
        break;
    case FLAW_NO_CHOICE:
        diag_warning(
            context, span, "dead-end",
            "once matched, this 'if' ends with no choice%s%s; it wins over the default at %s",
            finding->when ? " when " : "", finding->when ? finding->when : "",
            place_of(context, winner));
        diag_note(context, winner, "a matched 'if' never falls back on this default");
        break;
    }
}

// Where an animation was first seen in the latest random_select that has it.
typedef struct FirstEntry {
    const Rule *rule;
    const RuleEntry *entry;
} FirstEntry;

static void lint_repeats(Context *context, const Selector *selector, Rules rules,
                         FirstEntry *seen) {
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        lint_repeats(context, selector, rule->body, seen);
        for (size_t k = 0; rule->kind == RULE_RANDOM && k < rule->entry_count; k++) {
            const RuleEntry *entry = &rule->entries[k];
            uint32_t animation = selector->results.items[entry->result].body.upper;
            FirstEntry *first = &seen[animation == NAME_NONE ? 0 : animation + 1];
            if (first->rule != rule) {
                *first = (FirstEntry){rule, entry};
                continue;
            }
            diag_warning(context, entry->span, "repeated-animation",
                         "\"%s\" stands twice in this random_select, so its chances add up",
                         animation == NAME_NONE ? ""
                                                : names_text(&selector->animations, animation));
            diag_note(context, first->entry->span, "its first entry");
        }
    }
}

static void lint_clips(Context *context, const Selector *selector) {
    const ClipTable *clips = selector->clips;
    for (size_t i = 0; clips != NULL && i < clips->rows.count; i++) {
        Str name = clips->names.list.items[i];
        if (names_find(&selector->animations, name) == NAME_NONE) {
            diag_warning(context, clips->rows.items[i].span, "unused-clip",
                         "clip '%s' is unused: no rule names it", name.data);
        }
    }
}

// The solver is the costly part of linting, so it runs only for a warning that is on.
static Findings find_wanted(Context *context, const Selector *selector) {
    bool with_no_choice = diag_is_on(context, "dead-end");
    if (with_no_choice || diag_is_on(context, "hidden-rule") ||
        diag_is_on(context, "contradictory-condition")) {
        return selector_find_dead_rules(context->arena, selector, with_no_choice);
    }
    return diag_is_on(context, "rule-after-default")
               ? selector_find_rules_after_default(context->arena, selector)
               : (Findings){0};
}

void selector_lint(Context *context, const Selector *selector) {
    lint_duplicates(context, selector);
    Findings findings = find_wanted(context, selector);
    for (size_t i = 0; i < findings.count; i++) {
        report_finding(context, &findings.items[i]);
    }
    if (diag_is_on(context, "repeated-animation")) {
        FirstEntry *seen =
            ARENA_ARRAY(context->arena, FirstEntry, selector->animations.list.count + 1);
        for (size_t i = 0; i < selector->requests.count; i++) {
            lint_repeats(context, selector, selector->requests.items[i].written, seen);
        }
    }
    lint_clips(context, selector);
}
