// Checks of hero.moa that need no model. It prints each one that fails.
// Compiled against: animc build fixtures/hero.moa --clips fixtures/hero.csv
#include "check.h"
#include "hero.h"

#include <stdio.h>
#include <string.h>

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
    animc_save_seal(bytes, HERO_SAVE_SIZE, 'S', 1, HERO_FINGERPRINT);
    CHECK(!hero_load(&state, bytes, HERO_SAVE_SIZE));
    animc_save_seal(bytes, HERO_SAVE_SIZE, 'M', 2, HERO_FINGERPRINT);
    CHECK(!hero_load(&state, bytes, HERO_SAVE_SIZE));
    animc_save_seal(bytes, sizeof bytes, 'M', 1, HERO_FINGERPRINT);
    CHECK(!hero_load(&state, bytes, sizeof bytes));
    CHECK(memcmp(&state, &before, sizeof state) == 0);
}

int main(void) {
    describes_motions();
    refuses_impossible_states();
    refuses_damage();
    printf("done\n");
    return 0;
}
