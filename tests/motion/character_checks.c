// Checks of a character's calls that are easier to state by hand than to draw at random. `edited`
// is the brawler after an edit: see test_characters.py.
// Compiled against: animc build fixtures/brawler.animc --dispatch packed
// Compiled against: animc build fixtures/brawler.animc --name edited
#include "animc_spheres.h"
#include "brawler.h"
#include "check.h"
#include "edited.h"

#include <string.h>

static void tick(brawler_state *state, uint32_t event, int quiet_ticks) {
    brawler_tick(state, event);
    while (quiet_ticks-- > 0) {
        brawler_tick(state, 0);
    }
}

static unsigned carry(const brawler_state *state, edited_state *carried) {
    uint8_t bytes[BRAWLER_SAVE_SIZE];
    size_t size = brawler_save(state, bytes);
    CHECK(!edited_load(carried, bytes, size));
    return edited_carry(carried, bytes, size);
}

static bool shows(const edited_state *state, const char *motion, unsigned frame, unsigned blend) {
    animc_pose pose = edited_pose(state);
    return strcmp(edited_motion_name(pose.motion), motion) == 0 && pose.frame == frame &&
           pose.fill_length == blend;
}

static void check_carrying(void) {
    brawler_state state;
    edited_state carried;
    brawler_init(&state);
    tick(&state, BRAWLER_EVENT_PUNCH, 4);
    CHECK(carry(&state, &carried) == 0 && shows(&carried, "jab", 4, 0));
    CHECK(edited_pose(&carried).motion != brawler_pose(&state).motion);

    tick(&state, BRAWLER_EVENT_PUNCH, 0);
    CHECK(carry(&state, &carried) == ANIMC_CARRY_BUFFER && shows(&carried, "jab", 5, 0));
    tick(&state, 0, 0);
    CHECK(carry(&state, &carried) == 0 && edited_buffered(&carried) == EDITED_EVENT_PUNCH);
    CHECK(edited_buffered(&carried) != brawler_buffered(&state));
    tick(&state, 0, 4);
    CHECK(carry(&state, &carried) == ANIMC_CARRY_FRAME && shows(&carried, "jab", 7, 0));

    tick(&state, 0, 0);
    CHECK(carry(&state, &carried) == 0 && shows(&carried, "stand", 0, 2));
    tick(&state, BRAWLER_EVENT_JUMP, 2);
    CHECK(carry(&state, &carried) == ANIMC_CARRY_MOTION && shows(&carried, "stand", 0, 0));
    tick(&state, BRAWLER_EVENT_STRUCK, 1);
    CHECK(carry(&state, &carried) == ANIMC_CARRY_HOLD && shows(&carried, "hurt", 1, 0));
    brawler_play(&state, BRAWLER_JAB, 6, true);
    CHECK(carry(&state, &carried) == ANIMC_CARRY_BLEND && shows(&carried, "jab", 6, 0));

    uint8_t bytes[BRAWLER_SAVE_SIZE];
    brawler_save(&state, bytes);
    edited_state before = carried;
    CHECK(edited_carry(&carried, bytes, sizeof bytes - 1) == ANIMC_CARRY_REFUSED);
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] ^= 1;
        CHECK(edited_carry(&carried, bytes, sizeof bytes) == ANIMC_CARRY_REFUSED);
        CHECK(!brawler_load(&state, bytes, sizeof bytes));
        bytes[i] ^= 1;
    }
    CHECK(memcmp(&before, &carried, sizeof before) == 0);
}

// The jab's hit box covers x 4 to 13 and y -16 to -13, and the standing body x -4 to 3.
static void check_boxes(void) {
    brawler_state attacker, victim;
    brawler_init(&attacker);
    brawler_init(&victim);
    tick(&attacker, BRAWLER_EVENT_PUNCH, 3);
    animc_placed_boxes blow = {NULL, 0, BRAWLER_BOX_HIT, 100, 50, false};
    animc_placed_boxes body = {NULL, 0, BRAWLER_BOX_BODY, 117, 50, true};
    blow.count = brawler_boxes(&attacker, &blow.boxes);
    body.count = brawler_boxes(&victim, &body.boxes);
    animc_contact contact;
    CHECK(animc_boxes_overlap(&blow, &body, &contact) && contact.first == 0 && contact.second == 0);
    CHECK(contact.x == 113 && contact.y == 34 && contact.w == 1 && contact.h == 4);
    body.x = 118;
    CHECK(!animc_boxes_overlap(&blow, &body, NULL));
    body.x = 83;
    CHECK(!animc_boxes_overlap(&blow, &body, NULL));
    blow.flipped = true;
    CHECK(animc_boxes_overlap(&blow, &body, &contact) && contact.x == 86 && contact.w == 1);
    body.y = 34;
    CHECK(!animc_boxes_overlap(&blow, &body, NULL));
    body.y = 35;
    CHECK(animc_boxes_overlap(&body, &blow, &contact) && contact.y == 34 && contact.h == 1);
    body.kind = BRAWLER_BOX_HIT;
    CHECK(!animc_boxes_overlap(&blow, &body, NULL));
    body = blow;
    body.x = INT32_MAX;
    blow.x = INT32_MIN;
    CHECK(!animc_boxes_overlap(&blow, &body, NULL) && animc_boxes_overlap(&body, &body, NULL));
}

// Bone 1 is 2 in front of its character, on z.
static void check_spheres(void) {
    static const animc_matrix bones[] = {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                                         {{{1, 0, 0, 0}, {0, 1, 0, 1}, {0, 0, 1, 2}}}};
    static const animc_sphere spheres[] = {{0, 0, 1.5f}, {1, 1, 0.5f}};
    animc_placed_spheres fist = {spheres, 2, 1, bones, NULL, {10, 0, 0}, 1, 0};
    animc_placed_spheres body = {spheres, 2, 0, bones, NULL, {13, 1, 0}, 0, 0};
    animc_sphere_contact contact;
    CHECK(animc_spheres_overlap(&fist, &body, &contact) && contact.first == 1);
    CHECK(contact.second == 0 && contact.point[0] == 12.25f && contact.point[1] == 1);
    body.place[0] = 14;
    CHECK(!animc_spheres_overlap(&fist, &body, NULL));
    static const animc_joint joints[] = {{.bone = 1, .place = {0, 0, 1}}};
    static const animc_skeleton skeleton = {1, joints, NULL};
    fist.skeleton = &skeleton;
    CHECK(animc_spheres_overlap(&fist, &body, NULL));
    fist.sine = -1;
    CHECK(!animc_spheres_overlap(&fist, &body, NULL));
}

static void check_roster(void) {
    brawler_state own;
    animc_rule_state any;
    brawler_init(&own);
    animc_rules_init(&brawler_rules, any.words);
    uint32_t random = 1, cues = 0;
    for (int i = 0; i < 300; i++) {
        uint32_t event = animc_random(&random) % 16, flags = animc_random(&random);
        CHECK(animc_rules_peek(&brawler_rules, any.words, event, flags) ==
              brawler_peek_if(&own, event, flags));
        CHECK(animc_rules_tick(&brawler_rules, any.words, event, flags) ==
              brawler_tick_if(&own, event, flags));
        CHECK(animc_rules_cues(&brawler_rules, &brawler_marks, any.words) == brawler_cues(&own));
        cues |= brawler_cues(&own);
    }
    CHECK(cues == BRAWLER_CUE_SWING);
}

int main(void) {
    check_carrying();
    check_boxes();
    check_spheres();
    check_roster();
    return 0;
}
