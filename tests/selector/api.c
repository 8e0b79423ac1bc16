/* Uses the generated API as a game would, and as a faulty one might. */
// Compiled against: animc build fixtures/everything.set --name actor
#include "actor.h"

#include <stdio.h>
#include <string.h>

static int failures;

static void check(bool holds, int line) {
    if (!holds) {
        fprintf(stderr, "api.c:%d failed\n", line);
        failures++;
    }
}

#define CHECK(condition) check((condition), __LINE__)

static const actor_facts no_facts;

static void check_setters(void) {
    actor_facts facts = {0};
    actor_set(&facts, ACTOR_FACT_HAVE_ENEMY, true);
    actor_set_seat(&facts, "seat_l");
    actor_set_distance(&facts, 750);
    CHECK(actor_has(&facts, ACTOR_FACT_PLACE_MASK_SEAT_ANY));
    CHECK(actor_has(&facts, ACTOR_FACT_THROWING_RANGE_0_7_5));
    actor_set_seat(&facts, NULL);
    actor_set_distance(&facts, 751);
    CHECK(actor_has(&facts, ACTOR_FACT_HAVE_ENEMY));
    actor_set(&facts, ACTOR_FACT_HAVE_ENEMY, false);
    CHECK(memcmp(&facts, &no_facts, sizeof facts) == 0);
}

static void check_needs(void) {
    actor_facts expected = {0};
    actor_set(&expected, ACTOR_FACT_THROWING_RANGE_0_7_5, true);
    CHECK(memcmp(actor_needs(ACTOR_REQ_KIND), &expected, sizeof expected) == 0);
    CHECK(memcmp(actor_needs(ACTOR_REQ_BACK), &no_facts, sizeof no_facts) == 0);
}

static void check_state(void) {
    actor_state state;
    actor_init(&state, 3);
    uint32_t rest = actor_get_semaphore(&state, ACTOR_SEMAPHORE_REST);
    CHECK(rest >= 1000 && rest <= 2000);
    CHECK(actor_get_idle_state(&state) == ACTOR_IDLE_STATE_CALM);
    actor_elapse(&state, rest - 1);
    CHECK(actor_select(&state, ACTOR_REQ_THINK, &no_facts) == NULL);
    actor_elapse(&state, 1);
    CHECK(actor_select(&state, ACTOR_REQ_THINK, &no_facts)->run == ACTOR_REQ_STAND);
    CHECK(actor_get_semaphore(&state, ACTOR_SEMAPHORE_REST) == 5000);
    actor_set_counter(&state, ACTOR_COUNTER_FORCED, 9);
    CHECK(actor_select(&state, ACTOR_REQ_THINK, &no_facts)->run == ACTOR_REQ_BACK);
    CHECK(actor_get_counter(&state, ACTOR_COUNTER_FORCED) == 0);
    CHECK(actor_get_idle_state(&state) == ACTOR_IDLE_STATE_BUSY);
    actor_set_idle_state(&state, ACTOR_IDLE_STATE_NONE);
    CHECK(actor_get_idle_state(&state) == ACTOR_IDLE_STATE_NONE);
}

static void check_damaged_saves(void) {
    actor_state state;
    actor_state other;
    uint8_t bytes[ACTOR_SAVE_SIZE + 1] = {0};
    actor_init(&state, 1);
    actor_init(&other, 2);
    const actor_state before = other;
    CHECK(actor_save(&state, bytes) == ACTOR_SAVE_SIZE);
    for (size_t i = 0; i < ACTOR_SAVE_SIZE; i++) {
        bytes[i] ^= 0x10U;
        CHECK(!actor_load(&other, bytes, ACTOR_SAVE_SIZE));
        bytes[i] ^= 0x10U;
        CHECK(!actor_load(&other, bytes, i));
    }
    CHECK(!actor_load(&other, bytes, sizeof bytes));
    animc_save_seal(bytes, ACTOR_SAVE_SIZE, ANIMC_SAVED_SELECTOR, 1, ACTOR_FINGERPRINT + 1);
    CHECK(!actor_load(&other, bytes, ACTOR_SAVE_SIZE));
    animc_save_seal(bytes, ACTOR_SAVE_SIZE, ANIMC_SAVED_SELECTOR, 2, ACTOR_FINGERPRINT);
    CHECK(!actor_load(&other, bytes, ACTOR_SAVE_SIZE));
    animc_save_seal(bytes, sizeof bytes, ANIMC_SAVED_SELECTOR, 1, ACTOR_FINGERPRINT);
    CHECK(!actor_load(&other, bytes, sizeof bytes));
    CHECK(memcmp(&other, &before, sizeof other) == 0);
}

static void check_wrong_id(unsigned id) {
    actor_state state;
    actor_init(&state, 1);
    const actor_state before = state;
    actor_facts facts = {0};
    actor_set(&facts, id, true);
    actor_set_counter(&state, id, 1);
    actor_set_semaphore(&state, id, 1);
    CHECK(!actor_has(&facts, id) && memcmp(&facts, &no_facts, sizeof facts) == 0);
    CHECK(actor_get_counter(&state, id) == 0 && actor_get_semaphore(&state, id) == 0);
    CHECK(actor_select(&state, id, &facts) == NULL);
    CHECK(memcmp(actor_needs(id), &no_facts, sizeof no_facts) == 0);
    CHECK(memcmp(&state, &before, sizeof state) == 0);
    CHECK(actor_anim_name(id)[0] == '\0' && actor_anim_hash(id) == 0);
}

static void check_corrupted_states(void) {
    uint32_t random = 0;
    for (unsigned round = 0; round < 5000; round++) {
        actor_state state;
        actor_facts facts = {{animc_random(&random)}};
        for (unsigned i = 0; i < ACTOR_STATE_WORDS; i++) {
            state.words[i] = animc_random(&random) >> round % 32;
        }
        const actor_choice *choice = actor_select(&state, round % (ACTOR_REQ_COUNT + 1), &facts);
        CHECK(!choice || choice->upper <= ACTOR_ANIM_NONE);
        CHECK(actor_get_idle_state(&state) <= ACTOR_IDLE_STATE_NONE);
    }
}

/* Prints a saved state, for the test to compare with the documented form. */
int main(void) {
    check_setters();
    check_needs();
    check_state();
    check_damaged_saves();
    check_wrong_id(ACTOR_ANIM_COUNT + ACTOR_FACT_COUNT);
    check_wrong_id(0xFFFFFFFFU);
    check_corrupted_states();
    CHECK(actor_anim_hash(ACTOR_ANIM_A) == 0x550D7456U); /* xxHash32 of "a" */

    actor_state state;
    uint8_t bytes[ACTOR_SAVE_SIZE];
    actor_init(&state, 1);
    actor_set_counter(&state, ACTOR_COUNTER_POSE, 0x01020304);
    for (size_t i = 0, size = actor_save(&state, bytes); i < size; i++) {
        printf("%02x", bytes[i]);
    }
    return failures > 0;
}
