// Flattens rules into rows, and lines the rows of two versions up by their text.
#include "selector/review/outline.h"

#include "selector/review/lint_reach.h"
#include "selector/text.h"

#include <string.h>

const char *share_text(Arena *arena, double share) {
    return str_format(arena, share > 0.999 && share < 1 ? "%.5g%%" : "%.3g%%", 100 * share);
}

static uint32_t entry_start(const Rule *rule, const RuleEntry *entry) {
    return entry == rule->entries ? 0 : entry[-1].bound;
}

double entry_share(const Rule *rule, const RuleEntry *entry) {
    return (double)(entry->bound - entry_start(rule, entry)) /
           rule->entries[rule->entry_count - 1].bound;
}

const char *pick_turns(Arena *arena, const Rule *rule, const RuleEntry *entry) {
    unsigned first = entry_start(rule, entry);
    unsigned last = entry->bound - 1;
    return str_format(arena, first == last ? "counter %u" : "counter %u-%u", first, last);
}

const char *rule_text(Arena *arena, const Selector *selector, const Rule *rule) {
    switch (rule->kind) {
    case RULE_IF:
        return str_format(arena, "if %s", condition_text(arena, rule->condition));
    case RULE_LEAF:
        return result_text(selector, rule->result);
    case RULE_RANDOM:
        return "random_select";
    default:
        return str_format(arena, "switch_by_counter %s",
                          selector_quoted(arena, names_text(&selector->counters, rule->counter)));
    }
}

typedef struct Flattener {
    Arena *arena;
    const Selector *selector;
    Findings findings;
    size_t next_finding; // findings come in the order of the rules
    Outline rows;
} Flattener;

static void mark_if_dead(Flattener *flattener, const Rule *rule, OutlineRow *row) {
    static const char *const reasons[] = {
        [FLAW_AFTER_DEFAULT] = "never reached: it comes after a default",
        [FLAW_CONTRADICTORY] = "never holds",
        [FLAW_EXCLUDED] = "never holds here",
        [FLAW_HIDDEN] = "hidden by earlier rules",
    };
    const Findings *findings = &flattener->findings;
    if (flattener->next_finding < findings->count &&
        findings->items[flattener->next_finding].rule == rule) {
        row->mark = MARK_DEAD;
        row->remark = reasons[findings->items[flattener->next_finding++].flaw];
    }
}

static void flatten_rules(Flattener *flattener, Rules rules, unsigned depth, Mark mark) {
    static const RowKind kinds[] = {[RULE_IF] = ROW_IF,
                                    [RULE_LEAF] = ROW_LEAF,
                                    [RULE_RANDOM] = ROW_RANDOM,
                                    [RULE_SWITCH] = ROW_SWITCH};
    Arena *arena = flattener->arena;
    const Selector *selector = flattener->selector;
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        OutlineRow row = {kinds[rule->kind], depth, rule_text(arena, selector, rule), .mark = mark};
        mark_if_dead(flattener, rule, &row);
        VEC_PUSH(arena, &flattener->rows, row);
        flatten_rules(flattener, rule->body, depth + 1, row.mark);
        for (size_t k = 0; k < rule->entry_count; k++) {
            const RuleEntry *entry = &rule->entries[k];
            VEC_PUSH(arena, &flattener->rows,
                     (OutlineRow){ROW_ENTRY, depth + 1, result_text(selector, entry->result),
                                  rule->kind == RULE_SWITCH ? pick_turns(arena, rule, entry) : NULL,
                                  entry_share(rule, entry), row.mark, NULL});
        }
    }
}

static Outline flatten(Arena *arena, const Selector *selector, Findings findings) {
    Flattener flattener = {.arena = arena, .selector = selector, .findings = findings};
    for (size_t i = 0; i < selector->requests.count; i++) {
        const Request *request = &selector->requests.items[i];
        if (!request->external) {
            VEC_PUSH(arena, &flattener.rows,
                     (OutlineRow){.kind = ROW_REQUEST, .text = request->key});
            flatten_rules(&flattener, request->written, 1, MARK_NONE);
        }
    }
    return flattener.rows;
}

size_t outline_end(const Outline *outline, size_t at) {
    size_t end = at + 1;
    while (end < outline->count && outline->items[end].depth > outline->items[at].depth) {
        end++;
    }
    return end;
}

// The rows of one depth within a run of rows.
typedef struct Siblings {
    const Outline *outline;
    VEC(size_t) rows;
    Names keys; // by sibling: its text, and how many before it have the same
} Siblings;

typedef struct Merger {
    Arena *arena;
    Outline old_rows;
    Outline new_rows;
    Outline rows;
} Merger;

static Siblings siblings_in(Arena *arena, const Outline *outline, size_t begin, size_t end) {
    Siblings siblings = {.outline = outline};
    Names texts = {0};
    VEC(size_t) repeats = {0};
    for (size_t at = begin; at < end; at = outline_end(outline, at)) {
        // A default that gives another result is the same rule, changed.
        const char *text = outline->items[at].kind == ROW_LEAF ? "" : outline->items[at].text;
        bool added = false;
        uint32_t number = names_add(arena, &texts, str_of(text), &added);
        if (added) {
            VEC_PUSH(arena, &repeats, 0);
        }
        names_add(arena, &siblings.keys,
                  str_of(str_format(arena, "%zu %s", repeats.items[number]++, text)), NULL);
        VEC_PUSH(arena, &siblings.rows, at);
    }
    return siblings;
}

static void copy_marked(Merger *merger, const Outline *from, size_t at, Mark mark) {
    for (size_t end = outline_end(from, at); at < end; at++) {
        OutlineRow row = from->items[at];
        row.mark = mark;
        VEC_PUSH(merger->arena, &merger->rows, row);
    }
}

static const char *what_it_was(Arena *arena, const OutlineRow *before, const OutlineRow *after) {
    if (strcmp(before->text, after->text) != 0) {
        return str_format(arena, "was %s", before->text);
    }
    if (before->turns != NULL && strcmp(before->turns, after->turns) != 0) {
        return str_format(arena, "was %s", before->turns);
    }
    return before->share != after->share
               ? str_format(arena, "was %s", share_text(arena, before->share))
               : NULL;
}

static bool merge(Merger *merger, Siblings before, Siblings after);

static bool merge_pair(Merger *merger, size_t old_at, size_t new_at, bool moved) {
    Arena *arena = merger->arena;
    OutlineRow row = merger->new_rows.items[new_at];
    const char *was = what_it_was(arena, &merger->old_rows.items[old_at], &row);
    moved = moved && row.kind != ROW_REQUEST && row.kind != ROW_ENTRY;
    if (was != NULL || moved) {
        row.mark = MARK_CHANGED;
        row.remark = was != NULL ? was : "its order among these rules changed";
    }
    size_t at = merger->rows.count;
    VEC_PUSH(arena, &merger->rows, row);
    bool inside = merge(
        merger,
        siblings_in(arena, &merger->old_rows, old_at + 1, outline_end(&merger->old_rows, old_at)),
        siblings_in(arena, &merger->new_rows, new_at + 1, outline_end(&merger->new_rows, new_at)));
    // A request can be folded, so it shows that something inside it changed.
    if (inside && row.kind == ROW_REQUEST) {
        merger->rows.items[at].mark = MARK_CHANGED;
    }
    return inside || row.mark == MARK_CHANGED;
}

// Returns whether anything was marked. A removed row keeps its place among the old rows.
static bool merge(Merger *merger, Siblings before, Siblings after) {
    bool edited = false;
    size_t passed = 0; // old siblings that have been shown or will be shown later
    uint32_t previous = 0;
    for (size_t i = 0;; i++) {
        for (; passed < before.rows.count; passed++) {
            uint32_t now = names_find(&after.keys, before.keys.list.items[passed]);
            if (now == NAME_NONE) {
                copy_marked(merger, before.outline, before.rows.items[passed], MARK_REMOVED);
                edited = true;
            } else if (now >= i) {
                break;
            }
        }
        if (i == after.rows.count) {
            return edited;
        }
        uint32_t match = names_find(&before.keys, after.keys.list.items[i]);
        if (match == NAME_NONE) {
            copy_marked(merger, after.outline, after.rows.items[i], MARK_ADDED);
            edited = true;
        } else {
            edited |=
                merge_pair(merger, before.rows.items[match], after.rows.items[i], match < previous);
            previous = match;
        }
    }
}

Outline selector_outline(Arena *arena, const Selector *selector, const Selector *old_selector) {
    Outline rows = flatten(arena, selector, selector_find_dead_rules(arena, selector, false));
    if (old_selector == NULL) {
        return rows;
    }
    Merger merger = {arena, flatten(arena, old_selector, (Findings){0}), rows, {0}};
    merge(&merger, siblings_in(arena, &merger.old_rows, 0, merger.old_rows.count),
          siblings_in(arena, &merger.new_rows, 0, rows.count));
    return merger.rows;
}
