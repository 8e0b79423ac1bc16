/* Prints counts of a million seeded draws, a line for each experiment. */
// Compiled against: animc build fixtures/everything.set --name actor
#include "actor.h"

#include <stdio.h>

enum { DRAWS = 1000000, MOST_CELLS = 16 };

static const actor_facts no_facts;

static void print_counts(const char *name, const unsigned *counts, unsigned cells) {
    printf("%s", name);
    for (unsigned i = 0; i < cells; i++) {
        printf(" %u", counts[i]);
    }
    printf("\n");
}

/* One actor draws again and again, or each of many draws once. */
static void count_animations(const char *name, unsigned request, bool reseeds) {
    unsigned counts[ACTOR_ANIM_COUNT] = {0};
    actor_state state;
    for (uint32_t i = 0; i < DRAWS; i++) {
        if (i == 0 || reseeds) {
            actor_init(&state, i + 1);
        }
        counts[actor_select(&state, request, &no_facts)->upper]++;
    }
    print_counts(name, counts + ACTOR_ANIM_A, request == ACTOR_REQ_RARE ? 2 : 3);
}

static unsigned toss(actor_state *state) {
    return actor_select(state, ACTOR_REQ_COIN, &no_facts)->upper == ACTOR_ANIM_HEADS;
}

/* Two tosses each of actors N and N + 1 together, the first `lag` tosses ahead. */
static void count_neighbours(const char *name, unsigned lag) {
    unsigned counts[MOST_CELLS] = {0};
    for (uint32_t seed = 1; seed < DRAWS; seed += 2) {
        actor_state pair[2];
        actor_init(&pair[0], seed);
        actor_init(&pair[1], seed + 1);
        for (unsigned i = 0; i < lag; i++) {
            toss(&pair[0]);
        }
        unsigned cell = 0;
        for (unsigned i = 0; i < 4; i++) {
            cell = 2 * cell + toss(&pair[i % 2]);
        }
        counts[cell]++;
    }
    print_counts(name, counts, MOST_CELLS);
}

int main(void) {
    count_animations("mixed", ACTOR_REQ_MIXED, false);
    count_animations("rare", ACTOR_REQ_RARE, false);
    count_animations("mixed-first", ACTOR_REQ_MIXED, true);
    count_animations("rare-first", ACTOR_REQ_RARE, true);
    count_neighbours("neighbours", 0);
    count_neighbours("neighbours-lagged", 1);
    return 0;
}
