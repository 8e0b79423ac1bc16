// Drives one generated graph through its whole interface. Define NAME(x) to paste the graph's
// prefix onto x, and include this once for each graph. The commands, one to a line:
//
//     t EVENT              peek, then tick
//     p MOTION FRAME FILL  play
//     c COUNT EVENT...     tick crowds with those events beside single instances
//     e                    end
//
// After t and p it prints the result, the pose and the saved bytes. It also checks, and prints
// FAULT unless, that loading those bytes gives back the very same state.
// Compiled against: animc build fixtures/hero.moa --clips fixtures/hero.csv
#ifndef NAME
#include "hero.h"
#define NAME(x) hero_##x
#endif

#include "driving.h"

static void NAME(report)(const NAME(state) * state, unsigned result) {
    animc_pose pose = NAME(pose)(state);
    printf("%u %u %u %u %u %u %d ", result, pose.motion, pose.frame, pose.fill_length,
           pose.fill_step, pose.fill_frame, pose.heading);
    uint8_t bytes[ANIMC_MOTION_SAVE_SIZE];
    size_t size = NAME(save)(state, bytes);
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    printf("\n");
    NAME(state) loaded;
    memset(&loaded, 0xA5, sizeof loaded);
    expect(NAME(load)(&loaded, bytes, size) && memcmp(&loaded, state, sizeof loaded) == 0, "load");
}

// The crowd starts one element in, so that it is not aligned, and neither end may be overrun.
static void NAME(crowds)(void) {
    static NAME(state) together[CROWD + 2];
    static NAME(state) alone[CROWD + 2];
    static uint32_t events[CROWD + 1];
    static unsigned whats[CROWD + 1];
    static animc_change changes[CROWD];
    uint32_t known[MOST_EVENTS] = {0};
    uint32_t count = read_number();
    for (uint32_t i = 0; i < count; i++) {
        known[i] = read_number();
    }
    uint32_t random = count;
    for (size_t i = 0; i < CROWD + 2; i++) {
        NAME(init)(&alone[i]);
        NAME(play)(&alone[i], animc_random(&random) % 16, animc_random(&random) % 90, i % 2 != 0);
    }
    memcpy(together, alone, sizeof alone);
    static const uint32_t percents[] = {50, 10, 0, 100, 0, 1};
    static const size_t sizes[] = {CROWD, CROWD, 1024, CROWD, 33, CROWD, 0, 31};
    for (size_t tick = 0; tick < CROWD_TICKS; tick++) {
        for (size_t i = 1; i <= sizes[tick % 8]; i++) {
            uint32_t draw = animc_random(&random);
            events[i] =
                (draw >> 16) % 100 < percents[tick % 6] ? known[draw % (count | !count)] : 0;
            whats[i] = NAME(tick)(&alone[i], events[i]);
        }
        if (tick % 5 < 3) {
            NAME(tick_many)(together + 1, events + 1, sizes[tick % 8]);
        } else {
            size_t listed =
                NAME(tick_many_changes)(together + 1, events + 1, sizes[tick % 8], changes);
            expect_changes(changes, listed, whats + 1, NULL, sizes[tick % 8]);
        }
        expect(memcmp(together, alone, sizeof alone) == 0, "tick_many");
    }
}

static void NAME(drive)(void) {
    NAME(state) state;
    NAME(init)(&state);
    NAME(report)(&state, (unsigned)sizeof state);
    for (char command = 0; scanf(" %c", &command) == 1 && command != 'e';) {
        if (command == 't') {
            uint32_t event = read_number();
            unsigned coming = NAME(peek)(&state, event);
            NAME(report)(&state, NAME(tick)(&state, event));
            expect(coming == NAME(pose)(&state).motion, "peek");
        } else if (command == 'p') {
            unsigned motion = read_number();
            unsigned frame = read_number();
            NAME(report)(&state, NAME(play)(&state, motion, frame, read_number() != 0));
        } else {
            NAME(crowds)();
        }
    }
    printf("\f");
}

#undef NAME
