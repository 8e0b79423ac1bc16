// libFuzzer entry: each layout stays in bounds for any state, event, id and saved bytes, and the
// three agree from any state that loads.
// clang-format off
// Compiled against: animc build ../motion/fixtures/hero.moa --clips ../motion/fixtures/hero.csv --name table --dispatch table
// Compiled against: animc build ../motion/fixtures/hero.moa --clips ../motion/fixtures/hero.csv --name cases --dispatch switch
// Compiled against: animc build ../motion/fixtures/hero.moa --clips ../motion/fixtures/hero.csv --name packed --dispatch packed
// Compiled against: animc build ../motion/fixtures/wide.moa --clips ../motion/fixtures/wide.csv --name wide_table --dispatch table
// Compiled against: animc build ../motion/fixtures/wide.moa --clips ../motion/fixtures/wide.csv --name wide_packed --dispatch packed
// clang-format on
#include "cases.h"
#include "packed.h"
#include "table.h"
#include "wide_packed.h"
#include "wide_table.h"

#include <stdlib.h>
#include <string.h>

enum { CROWD = 35 };

typedef struct Input {
    uint8_t saved[ANIMC_MOTION_SAVE_SIZE];
    uint32_t motion;
    uint32_t frame;
    uint32_t events[CROWD];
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
        uint8_t bytes[ANIMC_MOTION_SAVE_SIZE];                                                     \
        memcpy(states, input->words, sizeof states);                                               \
        id##_tick_many(states, input->events, CROWD);                                              \
        for (size_t i = 0; i < CROWD; i++) {                                                       \
            id##_tick(&states[i], input->events[CROWD - 1 - i]);                                   \
            animc_pose pose = id##_pose(&states[i]);                                               \
            unsigned frames = id##_motion_frames(pose.motion);                                     \
            require(pose.frame < frames && pose.fill_frame < frames);                              \
            require(id##_motion_loop(id##_peek(&states[i], input->events[i])) != 0);               \
        }                                                                                          \
        id##_load(states, bytes, id##_save(states, bytes));                                        \
        id##_load(states, input->saved, sizeof input->saved);                                      \
        bool exists = id##_play(states, input->motion, input->frame, input->frame & 1);            \
        require(exists == (*id##_motion_name(input->motion) != '\0'));                             \
    }

ABUSE(table)
ABUSE(cases)
ABUSE(packed)
ABUSE(wide_table)
ABUSE(wide_packed)

static void compare(Input *input) {
    animc_save_seal(input->saved, sizeof input->saved, ANIMC_SAVED_MOTION, 1, TABLE_FINGERPRINT);
    table_state a;
    cases_state b;
    packed_state c;
    animc_motion_state d;
    if (!table_load(&a, input->saved, sizeof input->saved)) {
        return;
    }
    require(cases_load(&b, input->saved, sizeof input->saved));
    require(packed_load(&c, input->saved, sizeof input->saved));
    require(animc_motion_load(&packed_graph, &d, input->saved, sizeof input->saved));
    for (size_t i = 0; i < CROWD; i++) {
        uint32_t event = input->events[i];
        unsigned what = table_tick(&a, event);
        require(cases_tick(&b, event) == what && packed_tick(&c, event) == what);
        require(animc_motion_tick(&packed_graph, &d, event) == what);
        require(b.words[0] == a.words[0] && c.words[0] == a.words[0] && d.words[0] == a.words[0]);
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
    abuse_wide_table(&input);
    abuse_wide_packed(&input);
    compare(&input);
    return 0;
}
