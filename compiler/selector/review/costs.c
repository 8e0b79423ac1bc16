// Tables are counted exactly. Code is estimated from what the switch holds.
#include "selector/review/costs.h"

#include "runtime/animc_selector.h"

// Bytes of Thumb code at -Os, fitted to real selectors.
enum { CODE_BASE = 150, CODE_PER_REQUEST = 2, CODE_PER_TEST = 6, CODE_PER_RETURN = 4 };
enum { CODE_PER_EFFECT = 14 };

static size_t code_bytes(const Selector *selector, Rules rules) {
    size_t bytes = 0;
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        if (rule->kind == RULE_IF) {
            bytes += CODE_PER_TEST * rule->condition.count + code_bytes(selector, rule->body);
        } else if (rule->kind == RULE_SWITCH) {
            bytes += CODE_PER_EFFECT + (CODE_PER_TEST + CODE_PER_RETURN) * rule->entry_count;
        } else {
            bytes += CODE_PER_RETURN;
        }
        if (rule->kind == RULE_LEAF) {
            bytes += CODE_PER_EFFECT * selector->results.items[rule->result].effects.blocking_count;
        }
    }
    return bytes;
}

static size_t bits_for(uint64_t most) {
    size_t bits = 1;
    while (most >> bits != 0) {
        bits++;
    }
    return bits;
}

// The size of ID_choice, whose bit-fields do not cross a 32-bit word.
static size_t choice_bytes(const SelectorLayout *layout) {
    const size_t widths[] = {
        3,
        bits_for(layout->animations.count),
        bits_for(layout->animations.count),
        bits_for(layout->facts.count),
        1,
        layout->has_kind[RESULT_IDLE] ? bits_for(layout->requests.count) : 0,
    };
    size_t bits = 32; // the speed
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        bits += (bits % 32 + widths[i] > 32 ? 32 - bits % 32 : 0) + widths[i];
    }
    return (bits + 31) / 32 * 4 + (layout->has_kind[RESULT_POSE] ? 4 * SLOT_COUNT : 0);
}

static size_t bytes_for(uint32_t most) {
    return bits_for(most) > 16 ? 4 : (bits_for(most) + 7) / 8;
}

static size_t draw_bytes(const SelectorLayout *layout) {
    if (layout->draws.count == 0) {
        return 0;
    }
    size_t cell = bytes_for(layout->largest_cell);
    return (layout->draws.count + 1) * cell +
           (layout->entry_count + 1) * (cell + bytes_for(layout->largest_bound));
}

static size_t name_bytes(const NameSet *set) {
    size_t bytes = 0;
    for (size_t i = 0; i < set->count; i++) {
        bytes += set->names->list.items[i].length + 1 + 4;
    }
    return bytes;
}

void selector_costs(Arena *arena, const SelectorLayout *layout, Costs *costs) {
    const Selector *selector = layout->selector;
    size_t code = CODE_BASE + CODE_PER_REQUEST * selector->requests.count;
    for (size_t i = 0; i < selector->requests.count; i++) {
        code += code_bytes(selector, selector->requests.items[i].resolved);
    }
    size_t choice_count = layout->animations.count + layout->choices.count;
    const Cost all[] = {
        {"state", 4 * layout->state_words, "of RAM for each actor"},
        {"facts", 4 * layout->fact_words,
         str_format(arena, "of RAM for a call; %s",
                    str_counted(arena, layout->facts.count, "fact", "facts"))},
        {"rules", code,
         str_format(arena, "an estimate for Cortex-M0; %s, %zu if",
                    str_counted(arena, selector->counts.requests, "request", "requests"),
                    selector->counts.ifs)},
        {"choices", (choice_count + 1) * choice_bytes(layout),
         str_format(arena, "%s of %s", str_counted(arena, choice_count, "choice", "choices"),
                    str_counted(arena, layout->animations.count, "animation", "animations"))},
        {"draws", draw_bytes(layout),
         str_format(arena, "%s for %zu random_select",
                    str_counted(arena, layout->draws.count, "table", "tables"),
                    selector->counts.randoms)},
        {"shortcuts", (layout->requests.count + 1) * sizeof(animc_shortcut),
         "only in 64-bit builds for speed, and not with --dispatch switch"},
        {"needs", (layout->requests.count + 1) * 4 * layout->fact_words, "only if asked for"},
        {"names",
         name_bytes(&layout->requests) + name_bytes(&layout->facts) +
             name_bytes(&layout->animations),
         "only if asked for"},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        VEC_PUSH(arena, costs, all[i]);
    }
}
