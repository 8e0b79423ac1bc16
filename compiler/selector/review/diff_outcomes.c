// Brings random choices into one form, so that order, scale and repeats make no difference.
#include "selector/review/diff_outcomes.h"

#include "selector/text.h"

#include <stdlib.h>
#include <string.h>

#define MAX_LISTED 12

static int compare_chances(const void *a, const void *b) {
    return strcmp(((const Chance *)a)->meaning, ((const Chance *)b)->meaning);
}

// Numbers the distribution in `scratch`.
static uint32_t intern(Outcomes *outcomes) {
    Arena *arena = outcomes->arena;
    Chance *chances = outcomes->scratch.items;
    sort_stable(arena, chances, outcomes->scratch.count, sizeof *chances, compare_chances);
    Outcome outcome = {.count = 1};
    for (size_t i = 1; i < outcomes->scratch.count; i++) {
        if (compare_chances(&chances[i], &chances[outcome.count - 1]) == 0) {
            chances[outcome.count - 1].share += chances[i].share;
        } else {
            chances[outcome.count++] = chances[i];
        }
    }
    uint32_t divisor = chances[0].share;
    for (size_t i = 1; i < outcome.count; i++) {
        divisor = shares_common_divisor(divisor, chances[i].share);
    }
    outcomes->key.length = 0;
    for (size_t i = 0; i < outcome.count; i++) {
        chances[i].share /= divisor;
        outcome.total += chances[i].share;
        buf_integer(&outcomes->key, chances[i].share);
        buf_char(&outcomes->key, ' ');
        buf_append(&outcomes->key, (Str){chances[i].meaning, strlen(chances[i].meaning) + 1});
    }
    bool added = false;
    uint32_t number = names_add(arena, &outcomes->keys, buf_str(&outcomes->key), &added);
    if (added) {
        outcome.chances = arena_copy(arena, chances, outcome.count, sizeof *chances);
        VEC_PUSH(arena, &outcomes->list, outcome);
    }
    outcomes->scratch.count = 0;
    return number;
}

static void add_chance(Outcomes *outcomes, const Selector *selector, uint32_t result,
                       uint32_t share) {
    const char *text = result_text(selector, result);
    const char *meaning = result == NAME_NONE ? text : selector->results.items[result].meaning;
    VEC_PUSH(outcomes->arena, &outcomes->scratch, (Chance){meaning, text, share});
}

uint32_t outcome_of_result(Outcomes *outcomes, const Selector *selector, uint32_t result) {
    add_chance(outcomes, selector, result, 1);
    return intern(outcomes);
}

uint32_t outcome_of_random(Outcomes *outcomes, const Selector *selector, const Rule *rule) {
    for (size_t i = 0; i < rule->entry_count; i++) {
        uint32_t share = rule->entries[i].bound - (i > 0 ? rule->entries[i - 1].bound : 0);
        add_chance(outcomes, selector, rule->entries[i].result, share);
    }
    return intern(outcomes);
}

static uint32_t share_in(const Outcome *outcome, const Chance *chance) {
    const Chance *found =
        bsearch(chance, outcome->chances, outcome->count, sizeof *chance, compare_chances);
    return found != NULL ? found->share : 0;
}

// With as many digits as it takes to tell it from the other chance.
static void put_percentage(double chance, double other, Buf *out) {
    const char *text = NULL;
    for (int digits = 3; digits <= 17; digits++) {
        text = str_format(out->arena, "%.*g", digits, 100 * chance);
        if (strcmp(text, str_format(out->arena, "%.*g", digits, 100 * other)) != 0 &&
            strcmp(text, "100") != 0) {
            break;
        }
    }
    buf_printf(out, " %s%%", text);
}

// A trace rounds speeds, so two results can differ and still be printed alike.
static const char *distinguishing_text(const Chance *chance, const Outcome *other) {
    for (size_t i = 0; i < other->count; i++) {
        if (strcmp(chance->text, other->chances[i].text) == 0 &&
            compare_chances(chance, &other->chances[i]) != 0) {
            return chance->meaning;
        }
    }
    return chance->text;
}

static const char *describe(Arena *arena, const Outcome *own, const Outcome *other) {
    if (own->count == 1) {
        return str_copy(arena, str_of(distinguishing_text(own->chances, other)));
    }
    Buf out = buf_new(arena);
    size_t shifted = 0;
    for (const Chance *chance = own->chances; chance < own->chances + own->count; chance++) {
        uint32_t other_share = share_in(other, chance);
        if ((uint64_t)chance->share * other->total != (uint64_t)other_share * own->total &&
            shifted++ < MAX_LISTED) {
            buf_printf(&out, "%s%s", shifted > 1 ? " / " : "", distinguishing_text(chance, other));
            put_percentage((double)chance->share / own->total, (double)other_share / other->total,
                           &out);
        }
    }
    if (shifted > MAX_LISTED) {
        buf_printf(&out, " / %zu more", shifted - MAX_LISTED);
    }
    return buf_text(&out);
}

void outcomes_describe(const Outcomes *outcomes, uint32_t before, uint32_t after, Change *change) {
    const Outcome *list = outcomes->list.items;
    change->before = describe(outcomes->arena, &list[before], &list[after]);
    change->after = describe(outcomes->arena, &list[after], &list[before]);
}
