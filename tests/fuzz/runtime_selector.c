// libFuzzer entry: the selector runtime stays in bounds for any id, pattern and saved bytes.
#include "animc_selector.h"

#include <stdlib.h>
#include <string.h>

enum { COUNTERS = 2, SEMAPHORES = 2, IDLE_STATES = 3, WORDS = 6, FACTS = 40, FACT_WORDS = 2 };
enum { HEAD = 12, MOST_TEXT = 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static bool matches_slowly(const char *pattern, const char *name) {
    if (*pattern == '*') {
        return matches_slowly(pattern + 1, name) || (*name && matches_slowly(pattern, name + 1));
    }
    return *pattern == *name && (!*name || matches_slowly(pattern + 1, name + 1));
}

// Of few letters, so that patterns nearly match.
static void try_pattern(const uint8_t *data, size_t size) {
    char texts[2][MOST_TEXT + 1] = {{0}};
    for (size_t i = 0; i < size && i < MOST_TEXT; i++) {
        texts[0][i] = "ab*"[data[i] % 4];
        texts[1][i] = "ab*"[data[i] / 4 % 4];
    }
    require(animc_pattern_matches(texts[0], texts[1]) == matches_slowly(texts[0], texts[1]));
    require(!animc_pattern_matches(texts[0], NULL));
}

static void try_facts(uint32_t id, uint32_t value) {
    static const animc_shortcut shortcut =
        ANIMC_SHORTCUT(FACT_WORDS, 30, 33, 9, ANIMC_FACT_BIT(33), 7, ANIMC_FACT_BIT(30), 8);
    uint32_t facts[FACT_WORDS] = {value, value};
    animc_facts_set(facts, FACTS, id, value & 1U);
    require(animc_facts_has(facts, FACTS, id) == (id < FACTS && (value & 1U)));
    uint32_t otherwise = animc_facts_has(facts, FACTS, 30) ? 8 : 9;
    require(animc_shortcut_outcome(&shortcut, facts, FACT_WORDS) ==
            (animc_facts_has(facts, FACTS, 33) ? 7 : otherwise));
}

static void try_state(uint32_t *words, uint32_t id, uint32_t value) {
    uint32_t total = value / 2 + 1;
    unsigned idle_states = value % (IDLE_STATES + 1);
    animc_actor_put(words + 1, COUNTERS, id, value);
    require(animc_actor_get(words + 1, COUNTERS, id) == (id < COUNTERS ? value : 0));
    require(animc_counter_cycle(words + 1, total) < total);
    animc_counter_is_turn(animc_counter_inc(words + 2), id, total);
    animc_counter_once(words + 2);
    require(animc_random_between(words, 5, total + 4) - 5 < total);
    animc_semaphores_elapse(words + 1 + COUNTERS, SEMAPHORES, value);
    require(animc_actor_idle_state(words + WORDS - 1, idle_states) <= idle_states);
    animc_actor_set_idle_state(words + WORDS - 1, idle_states, id);
    require(animc_actor_idle_state(words + WORDS - 1, idle_states) ==
            animc_at_most(id, idle_states));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t head[HEAD] = {0};
    for (size_t i = 0; i < size && i < HEAD; i++) {
        head[i] = data[i];
    }
    uint32_t id = animc_get32(head);
    uint32_t value = animc_get32(head + 4);
    try_pattern(data, size);
    try_facts(id, value);

    uint32_t words[WORDS];
    animc_actor_init(words, WORDS, animc_get32(head + 8));
    if (!animc_actor_load(words, WORDS, 1, data, size) && size >= sizeof words) {
        memcpy(words, data, sizeof words);
    }
    try_state(words, id, value);

    uint8_t saved[ANIMC_SAVE_OVERHEAD + sizeof words];
    uint32_t loaded[WORDS];
    animc_actor_save(words, WORDS, 1, saved);
    require(animc_actor_load(loaded, WORDS, 1, saved, sizeof saved));
    require(memcmp(loaded, words, sizeof words) == 0);
    return 0;
}
