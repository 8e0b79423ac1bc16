// Drives one generated character through its whole interface. Define NAME(x) to paste its prefix
// onto x, and include this once for each character. The commands, one to a line:
//
//     t EVENT FLAGS        peek, then tick
//     p MOTION FRAME FILL  play
//     c COUNT EVENT...     tick crowds with those events beside single instances
//     x                    call everything on states of random bytes
//     e                    end
//
// After t and p it prints the result, the pose, the buffer, the cues, the boxes and, after a |, the
// saved bytes. It prints FAULT unless those bytes load and carry to the very same state.
// Compiled against: animc build fixtures/brawler.animc
#ifndef NAME
#include "brawler.h"
#define NAME(x) brawler_##x
#endif

#include "driving.h"

static void NAME(report)(const NAME(state) * state, unsigned result) {
    animc_pose pose = NAME(pose)(state);
    printf("%u %u %u %u %u %u %u", result, pose.motion, pose.frame, pose.fill_length,
           pose.fill_step, (unsigned)NAME(buffered)(state), (unsigned)NAME(cues)(state));
    const animc_box *boxes;
    for (size_t i = 0, count = NAME(boxes)(state, &boxes); i < count; i++) {
        printf(" %u,%d,%d,%d,%d", boxes[i].kind, boxes[i].x, boxes[i].y, boxes[i].w, boxes[i].h);
    }
    uint8_t bytes[ANIMC_CHARACTER_SAVE_SIZE];
    size_t size = NAME(save)(state, bytes);
    printf("|");
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    printf("\n");
    NAME(state) loaded[2];
    memset(loaded, 0xA5, sizeof loaded);
    expect(NAME(load)(loaded, bytes, size) && memcmp(loaded, state, sizeof *state) == 0, "load");
    expect(!NAME(carry)(loaded + 1, bytes, size) && !memcmp(loaded + 1, state, sizeof *state),
           "carry");
}

static void NAME(crowds)(void) {
    enum { SIZE = 1024 + 64 + 7 };
    static NAME(state) together[SIZE + 2], alone[SIZE + 2];
    static uint32_t events[SIZE + 1], flags[SIZE + 1], cues[SIZE + 1];
    static unsigned whats[SIZE + 1];
    static animc_change changes[SIZE];
    uint32_t known[MOST_EVENTS] = {0};
    uint32_t count = read_number();
    for (uint32_t i = 0; i < count; i++) {
        known[i] = read_number();
    }
    uint32_t random = count;
    for (size_t i = 0; i < SIZE + 2; i++) {
        NAME(init)(&alone[i]);
        NAME(play)(&alone[i], animc_random(&random) % 16, animc_random(&random) % 9, i % 2 != 0);
    }
    memcpy(together, alone, sizeof alone);
    static const uint32_t percents[] = {50, 10, 0, 100, 0, 0, 1};
    static const size_t sizes[] = {SIZE, SIZE, 512, 33, SIZE, 0, 31};
    for (size_t tick = 0; tick < 16; tick++) {
        size_t size = sizes[tick / 2 % 7];
        bool has_flags = tick % 4 < 2;
        for (size_t i = 1; i <= size; i++) {
            uint32_t draw = animc_random(&random);
            events[i] = (draw >> 16) % 100 < percents[tick % 7] ? known[draw % count] : 0;
            flags[i] = has_flags ? animc_random(&random) : 0;
            whats[i] = NAME(tick_if)(&alone[i], events[i], flags[i]);
            cues[i] = NAME(cues)(&alone[i]);
        }
        if (tick % 2 != 0) {
            size_t listed =
                has_flags
                    ? NAME(tick_many_changes_if)(together + 1, events + 1, flags + 1, size, changes)
                    : NAME(tick_many_changes)(together + 1, events + 1, size, changes);
            expect_changes(changes, listed, whats + 1, cues + 1, size);
        } else if (has_flags) {
            NAME(tick_many_if)(together + 1, events + 1, flags + 1, size);
        } else {
            NAME(tick_many)(together + 1, events + 1, size);
        }
        expect(memcmp(together, alone, sizeof alone) == 0, "tick_many");
    }
}

// A sanitizer, or a pose that the character lacks, shows a read out of bounds.
static void NAME(corrupt)(void) {
    uint32_t random = 1;
    for (int round = 0; round < 200; round++) {
        NAME(state) state;
        for (size_t i = 0; i < sizeof state / sizeof *state.words; i++) {
            state.words[i] = animc_random(&random) & ~(animc_random(&random) % 2 * 0x7FE00);
        }
        for (int tick = 0; tick < 4; tick++) {
            uint8_t bytes[ANIMC_CHARACTER_SAVE_SIZE];
            const animc_box *boxes;
            animc_change change;
            animc_pose pose = NAME(pose)(&state);
            expect(pose.frame < NAME(motion_frames)(pose.motion), "a frame of a corrupt state");
            NAME(cues)(&state);
            NAME(boxes)(&state, &boxes);
            NAME(buffered)(&state);
            NAME(state) carried;
            NAME(carry)(&carried, bytes, NAME(save)(&state, bytes));
            uint32_t event = animc_random(&random) % 8, flags = animc_random(&random);
            NAME(peek_if)(&state, event, flags);
            NAME(tick_many_changes_if)(&state, &event, &flags, 1, &change);
        }
    }
}

static void NAME(drive)(void) {
    NAME(state) state;
    NAME(init)(&state);
    printf("%u bytes\n", (unsigned)sizeof state);
    for (char command = 0; scanf(" %c", &command) == 1 && command != 'e';) {
        if (command == 't') {
            uint32_t event = read_number();
            uint32_t flags = read_number();
            unsigned coming =
                flags ? NAME(peek_if)(&state, event, flags) : NAME(peek)(&state, event);
            unsigned what = flags ? NAME(tick_if)(&state, event, flags) : NAME(tick)(&state, event);
            NAME(report)(&state, what);
            expect(coming == NAME(pose)(&state).motion, "peek");
        } else if (command == 'p') {
            unsigned motion = read_number();
            unsigned frame = read_number();
            NAME(report)(&state, NAME(play)(&state, motion, frame, read_number() != 0));
        } else if (command == 'c') {
            NAME(crowds)();
        } else {
            NAME(corrupt)();
        }
    }
    printf("\f");
}

#undef NAME
