/* A sentry idles at the gate for forty seconds, then meets an enemy. */
#include "sentry.h"

#include <stdio.h>

static void play(sentry_state *state, unsigned request, const sentry_facts *facts) {
    const sentry_choice *choice = sentry_select(state, request, facts);
    printf("%-20s", sentry_request_name(request));
    if (!choice || choice->kind == ANIMC_CHOICE_KEEP) {
        puts("goes on as before");
    } else if (choice->kind == ANIMC_CHOICE_POSE) {
        printf("legs %s, arms %s\n", sentry_anim_name(choice->aim.lower),
               sentry_anim_name(choice->aim.upper));
    } else {
        printf("%s at speed %g\n", sentry_anim_name(choice->upper), (double)choice->speed);
    }
}

int main(void) {
    sentry_state state;
    sentry_init(&state, 7);
    sentry_facts facts = {0};
    sentry_set(&facts, SENTRY_FACT_HUMAN_STUFF_HOLDING_RIFLE, true);

    /* The idle selector chooses a request, or none. */
    for (int second = 0; second < 40; second++) {
        sentry_elapse(&state, 1000);
        const sentry_choice *idle = sentry_select(&state, SENTRY_REQ_SELECTOR, &facts);
        if (idle && idle->run != SENTRY_REQ_NONE) {
            play(&state, idle->run, &facts);
        }
    }

    sentry_set(&facts, SENTRY_FACT_HAVE_ENEMY, true);
    play(&state, SENTRY_REQ_STAND_DRAW, &facts);
    for (int i = 0; i < 3; i++) {
        play(&state, SENTRY_REQ_GUARD, &facts);
    }

    /* A `type` result is a fact for a later request. */
    sentry_set_distance(&facts, 650);
    sentry_set(&facts, sentry_select(&state, SENTRY_REQ_THROW_KIND, &facts)->fact, true);
    play(&state, SENTRY_REQ_THROW, &facts);

    sentry_set(&facts, SENTRY_FACT_LINKED_TRUCK, true);
    sentry_set_seat(&facts, "bench_left");
    play(&state, SENTRY_REQ_RIDE, &facts);
    return 0;
}
