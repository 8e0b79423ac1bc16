/* Stands between a harness and actor_select. It prints the fields of each choice to standard
 * error, and exits with 3 if the facts outside actor_needs, or a save and a load, change a call.
 * The actor must have every kind of leaf. */
// Compiled against: animc build fixtures/everything.set --name actor
#include "actor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const actor_choice *spy_select(actor_state *state, unsigned request, const actor_facts *facts);

static void print_body(unsigned lower, unsigned upper) {
    fprintf(stderr, "|%s|%s", actor_anim_name(lower), actor_anim_name(upper));
}

static void print_fields(const actor_choice *choice) {
    static const char *const kinds[] = {
        [ANIMC_CHOICE_KEEP] = "keep", [ANIMC_CHOICE_ANM] = "anm",   [ANIMC_CHOICE_TYPE] = "type",
        [ANIMC_CHOICE_POSE] = "pose", [ANIMC_CHOICE_WALK] = "walk", [ANIMC_CHOICE_IDLE] = "idle"};
    fprintf(stderr, "%s|%g|%d|%s|%s", kinds[choice->kind], (double)choice->speed, (int)choice->wind,
            actor_fact_name(choice->fact), actor_request_name(choice->run));
    print_body(choice->lower, choice->upper);
    print_body(choice->aim.lower, choice->aim.upper);
    print_body(choice->fire.lower, choice->fire.upper);
    print_body(choice->idle.lower, choice->idle.upper);
}

const actor_choice *spy_select(actor_state *state, unsigned request, const actor_facts *facts) {
    uint8_t bytes[ACTOR_SAVE_SIZE];
    actor_state twin;
    actor_facts needed = {0};
    for (unsigned fact = 0; fact < ACTOR_FACT_COUNT; fact++) {
        actor_set(&needed, fact, actor_has(facts, fact) && actor_has(actor_needs(request), fact));
    }
    bool is_loaded = actor_load(&twin, bytes, actor_save(state, bytes));
    const actor_choice *choice = actor_select(state, request, facts);
    if (!is_loaded || actor_select(&twin, request, &needed) != choice ||
        memcmp(&twin, state, sizeof twin) != 0) {
        exit(3);
    }
    if (choice) {
        print_fields(choice);
    }
    fputc('\n', stderr);
    return choice;
}
