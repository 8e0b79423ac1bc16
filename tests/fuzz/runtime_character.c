// libFuzzer entry: each layout of a graph of rules stays in bounds for any state, input and saved
// bytes, and the three agree from any state that can be carried in.
// clang-format off
// Compiled against: animc build ../motion/fixtures/brawler.animc --name table --dispatch table
// Compiled against: animc build ../motion/fixtures/brawler.animc --name cases --dispatch switch
// Compiled against: animc build ../motion/fixtures/brawler.animc --name packed --dispatch packed
// clang-format on
#include "cases.h"
#include "packed.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

enum { CROWD = 35 };

typedef struct Input {
    uint8_t saved[ANIMC_CHARACTER_SAVE_SIZE];
    uint8_t motion;
    uint8_t frame;
    uint32_t events[CROWD];
    uint32_t flags[CROWD];
    uint32_t words[2 * CROWD];
} Input;

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

#define ABUSE(id)                                                                                  \
    static void abuse_##id(const Input *input) {                                                   \
        id##_state states[CROWD];                                                                  \
        animc_change changes[CROWD];                                                               \
        uint8_t bytes[ANIMC_CHARACTER_SAVE_SIZE];                                                  \
        memcpy(states, input->words, sizeof states);                                               \
        id##_carry(states, bytes, id##_save(states, bytes));                                       \
        id##_tick_many_changes_if(states, input->events, input->flags, CROWD, changes);            \
        for (size_t i = 0; i < CROWD; i++) {                                                       \
            id##_tick_if(&states[i], input->events[CROWD - 1 - i], input->flags[i]);               \
            animc_pose pose = id##_pose(&states[i]);                                               \
            unsigned frames = id##_motion_frames(pose.motion);                                     \
            const animc_box *boxes;                                                                \
            require(pose.frame < frames && pose.fill_frame < frames);                              \
            require(id##_boxes(&states[i], &boxes) <= 2 && id##_cues(&states[i]) <= 1);            \
        }                                                                                          \
        id##_play(states, input->motion, input->frame, input->frame & 1);                          \
    }

ABUSE(table)
ABUSE(cases)
ABUSE(packed)

// What was carried in must be a state that saves and loads as it is.
static void compare(Input *input) {
    enum { MOTION_HASH_AT = 22 };
    animc_put32(input->saved + MOTION_HASH_AT, table_motion_hash(input->motion));
    animc_save_seal(input->saved, sizeof input->saved, ANIMC_SAVED_MOTION, 2,
                    TABLE_FINGERPRINT + (input->frame & 1U));
    table_state a;
    cases_state b;
    packed_state c;
    if (table_carry(&a, input->saved, sizeof input->saved) & ANIMC_CARRY_REFUSED) {
        return;
    }
    uint8_t bytes[ANIMC_CHARACTER_SAVE_SIZE];
    table_save(&a, bytes);
    require(cases_load(&b, bytes, sizeof bytes) && packed_load(&c, bytes, sizeof bytes));
    for (size_t i = 0; i < CROWD; i++) {
        require(memcmp(&a, &b, sizeof a) == 0 && memcmp(&a, &c, sizeof a) == 0);
        unsigned what = table_tick_if(&a, input->events[i], input->flags[i]);
        require(cases_tick_if(&b, input->events[i], input->flags[i]) == what);
        require(packed_tick_if(&c, input->events[i], input->flags[i]) == what);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {0};
    if (size > 0) {
        memcpy(&input, data, size < sizeof input ? size : sizeof input);
    }
    abuse_table(&input);
    abuse_cases(&input);
    abuse_packed(&input);
    compare(&input);
    return 0;
}
