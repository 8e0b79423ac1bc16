// Checks of hero.moa that need no model. It prints each one that fails.
// Compiled against: animc build fixtures/hero.moa --clips fixtures/hero.csv --dispatch packed
// Compiled with: -DROSTER
#include "hero.h"

#include <stdio.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : (void)printf("line %d: %s\n", __LINE__, #condition))

enum { MOTION = 10, FRAME = 12, STEP = 14, FLAGS = 15 }; // places in a saved state
enum { FILLING = 1, TO_END = 2, HOLD = 4, BACK = 8, FRESH = 16 };

static void describes_motions(void) {
    static const unsigned frames[] = {20, 12, 10, 8, 3, 6, 90, 9, 0};
    static const int loops[] = {ANIMC_LOOP_REPEAT, ANIMC_LOOP_REPEAT, ANIMC_LOOP_CLAMP,
                                ANIMC_LOOP_CLAMP,  ANIMC_LOOP_CLAMP,  ANIMC_LOOP_ROUNDTRIP,
                                ANIMC_LOOP_JUMP,   ANIMC_LOOP_STOP,   0};
    for (unsigned motion = 0; motion <= HERO_MOTION_COUNT; motion++) {
        CHECK(hero_motion_frames(motion) == frames[motion]);
        CHECK((int)hero_motion_loop(motion) == loops[motion]);
    }
    CHECK(HERO_MOTION_IDLE == 0 && HERO_STATUE == 7 && HERO_FILL_LENGTH == 4);
    CHECK(HERO_EVENT_WALK == 1 && HERO_EVENT_PUNCH == 2 && HERO_EVENT_HIT == 3);
    CHECK(strcmp(hero_motion_name(HERO_HOOK), "hook") == 0);
    CHECK(*hero_motion_name(HERO_MOTION_COUNT) == '\0' && hero_motion_hash(~0U) == 0);
}

// Whether a well-sealed state with these fields loads. One that does must save back the same.
static bool loads(unsigned motion, unsigned frame, unsigned step, unsigned flags) {
    uint8_t bytes[HERO_SAVE_SIZE];
    uint8_t again[HERO_SAVE_SIZE];
    animc_put16(bytes + MOTION, motion);
    animc_put16(bytes + FRAME, frame);
    bytes[STEP] = (uint8_t)step;
    bytes[FLAGS] = (uint8_t)flags;
    animc_save_seal(bytes, sizeof bytes, 'M', 1, HERO_FINGERPRINT);
    hero_state state;
    if (!hero_load(&state, bytes, sizeof bytes)) {
        return false;
    }
    hero_save(&state, again);
    CHECK(memcmp(bytes, again, sizeof bytes) == 0);
    return true;
}

static void refuses_impossible_states(void) {
    CHECK(loads(HERO_STATUE, 8, 0, BACK) && !loads(HERO_MOTION_COUNT, 0, 0, 0));
    CHECK(!loads(HERO_STATUE, 9, 0, 0) && !loads(HERO_STATUE, 1, 1, 0));
    CHECK(!loads(HERO_IDLE, 0, 0, 32) && !loads(HERO_IDLE, 0, 0, TO_END));
    CHECK(loads(HERO_HOOK, 7, 0, HOLD) && !loads(HERO_WALK, 7, 0, HOLD));
    CHECK(loads(HERO_PUNCH, 8, 3, FILLING) && !loads(HERO_PUNCH, 9, 3, FILLING));
    CHECK(!loads(HERO_PUNCH, 4, 4, FILLING) && !loads(HERO_PUNCH, 1, 2, FILLING));
    CHECK(loads(HERO_PUNCH, 5, 0, FILLING | TO_END) && !loads(HERO_PUNCH, 4, 0, FILLING | TO_END));
    CHECK(loads(HERO_HIT, 3, 3, FILLING | TO_END) && !loads(HERO_HIT, 0, 0, FILLING));
    CHECK(loads(HERO_WALK, 1, 0, FILLING | FRESH) && !loads(HERO_WALK, 1, 1, FILLING | FRESH));
}

static void refuses_damage(void) {
    hero_state state;
    hero_init(&state);
    hero_tick(&state, HERO_EVENT_PUNCH);
    uint8_t bytes[HERO_SAVE_SIZE + 1] = {0};
    CHECK(hero_save(&state, bytes) == HERO_SAVE_SIZE && bytes[HERO_SAVE_SIZE] == 0);
    hero_init(&state);
    hero_state before = state;
    for (size_t bit = 0; bit < 8 * HERO_SAVE_SIZE; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        CHECK(!hero_load(&state, bytes, HERO_SAVE_SIZE));
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    CHECK(!hero_load(&state, bytes, HERO_SAVE_SIZE - 1) && !hero_load(&state, NULL, 0));
    animc_save_seal(bytes, HERO_SAVE_SIZE, 'M', 1, HERO_FINGERPRINT ^ UINT64_C(1) << 63);
    CHECK(!hero_load(&state, bytes, HERO_SAVE_SIZE));
    animc_save_seal(bytes, HERO_SAVE_SIZE, 'M', 2, HERO_FINGERPRINT);
    CHECK(!hero_load(&state, bytes, HERO_SAVE_SIZE));
    animc_save_seal(bytes, sizeof bytes, 'M', 1, HERO_FINGERPRINT);
    CHECK(!hero_load(&state, bytes, sizeof bytes));
    CHECK(memcmp(&state, &before, sizeof state) == 0);
}

static void poses_corrupt_states_in_range(void) {
    enum { CROWD = 40 };
    hero_state states[CROWD];
    uint32_t events[CROWD];
    uint32_t random = 1;
    for (int round = 0; round < 2000; round++) {
        for (size_t i = 0; i < CROWD; i++) {
            states[i].words[0] = animc_random(&random) & (round % 2 ? ~0U : ~0x7FC00U);
            events[i] = animc_random(&random) % 8;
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
    CHECK(animc_motion_frames(graph, HERO_SPIN) == 90);
    CHECK(animc_motion_loop(graph, HERO_SPIN) == ANIMC_LOOP_JUMP);
}
#endif

int main(void) {
    describes_motions();
    refuses_impossible_states();
    refuses_damage();
    poses_corrupt_states_in_range();
#ifdef ROSTER
    plays_alike_through_the_descriptor();
#endif
    printf("done\n");
    return 0;
}
