// Checks that hold for any graph named hero. It prints each one that fails.
// Compiled against: animc build fixtures/hero.moa --clips fixtures/hero.csv --dispatch packed
// Compiled with: -DROSTER
#include "check.h"
#include "hero.h"

#include <stdio.h>
#include <string.h>

static void poses_corrupt_states_in_range(void) {
    enum { CROWD = 40 };
    hero_state states[CROWD];
    uint32_t events[CROWD];
    uint32_t random = 1;
    for (int round = 0; round < 4000; round++) {
        for (size_t i = 0; i < CROWD; i++) {
            states[i].words[sizeof states[i] / 4 - 1] = animc_random(&random) % 16;
            states[i].words[0] = animc_random(&random) & (round % 2 ? ~0U : ~0x7FC00U);
            events[i] = round % 4 < 2 ? animc_random(&random) % 8 : 0;
        }
        hero_tick_many(states, events, CROWD);
        for (size_t i = 0; i < CROWD; i++) {
            animc_pose pose = hero_pose(&states[i]);
            unsigned frames = hero_motion_frames(pose.motion);
            CHECK(pose.frame < frames && pose.fill_frame < frames);
            CHECK(pose.fill_step < pose.fill_length || pose.fill_step == 0);
            CHECK(hero_peek(&states[i], events[i]) < HERO_MOTION_COUNT);
        }
    }
}

#ifdef ROSTER
static void plays_alike_through_the_descriptor(void) {
    const animc_motion_graph *graph = &hero_graph;
    hero_state own;
    animc_motion_state generic = {{~0U, ~0U}};
    hero_init(&own);
    animc_motion_init(graph, &generic);
    uint32_t random = 1;
    for (int tick = 0; tick < 5000; tick++) {
        uint32_t draw = animc_random(&random) % 64;
        uint32_t event = draw < 7 ? draw : draw == 7 ? 1000 : 0;
        if (draw == 8) {
            unsigned motion = animc_random(&random) % 9;
            CHECK(hero_play(&own, motion, 5, tick % 2) ==
                  animc_motion_play(graph, &generic, motion, 5, tick % 2));
        }
        CHECK(hero_peek(&own, event) == animc_motion_peek(graph, &generic, event));
        CHECK(hero_tick(&own, event) == animc_motion_tick(graph, &generic, event));
        CHECK(hero_pose(&own).frame == animc_motion_pose(graph, &generic).frame);
        uint8_t bytes[2][HERO_SAVE_SIZE];
        CHECK(hero_save(&own, bytes[0]) == animc_motion_save(graph, &generic, bytes[1]));
        CHECK(memcmp(bytes[0], bytes[1], HERO_SAVE_SIZE) == 0);
        animc_motion_state loaded = {{~0U, ~0U}};
        CHECK(!animc_motion_load(graph, &loaded, bytes[0], 3) && loaded.words[1] == ~0U);
        CHECK(animc_motion_load(graph, &loaded, bytes[0], HERO_SAVE_SIZE));
        CHECK(memcmp(&loaded, &generic, sizeof loaded) == 0);
    }
    for (unsigned motion = 0; motion <= HERO_MOTION_COUNT; motion++) {
        CHECK(animc_motion_frames(graph, motion) == hero_motion_frames(motion));
        CHECK(animc_motion_loop(graph, motion) == hero_motion_loop(motion));
    }
}
#endif

int main(void) {
    poses_corrupt_states_in_range();
#ifdef ROSTER
    plays_alike_through_the_descriptor();
#endif
    printf("done\n");
    return 0;
}
