// Passes saved states between programs. `exchange save` prints the state before each tick, in hex.
// `exchange resume` loads each such line, plays AHEAD ticks, and prints the state that it reaches.
// Compiled against: animc build ../../examples/stickman/assets/stick.moa --name asset
// Compiled with: -DEVENTS=1,2,3
#include "asset.h"

#include <stdio.h>
#include <string.h>

enum { TICKS = 120, AHEAD = 15 };

#if defined(ANIMC_MOTION_H)

static void start(asset_state *state) {
    asset_init(state);
}

static void step(asset_state *state, uint32_t random) {
    static const uint32_t known[] = {EVENTS};
    asset_tick(state, random % 4 == 0 ? known[random / 4 % (sizeof known / sizeof *known)] : 0);
}

#elif defined(ANIMC_SELECTOR_H)

static void start(asset_state *state) {
    asset_init(state, 7);
}

static void step(asset_state *state, uint32_t random) {
    asset_facts facts = {0};
    asset_set(&facts, random % 16, true);
    asset_elapse(state, random % 900);
    asset_select(state, (random >> 16) % ASSET_REQ_COUNT, &facts);
}

#else

static void start(asset_state *state) {
    asset_init(state, 7);
}

static void step(asset_state *state, uint32_t random) {
    (void)random;
    asset_tick(state);
}

#endif

#if defined(ASSET_SAVE_SIZE)
static uint8_t bytes[ASSET_SAVE_SIZE];
#define SAVE(state) asset_save(state, bytes)
#else
static uint8_t bytes[ASSET_SAVE_MAX];
#define SAVE(state) asset_save(state, bytes, sizeof bytes)
#endif

static void print(asset_state *state) {
    size_t size = SAVE(state);
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    putchar('\n');
}

static int digit(int character) {
    return character <= '9' ? character - '0' : character - 'a' + 10;
}

// Gives the number of bytes on the line.
static size_t read_line(void) {
    size_t size = 0;
    for (int high; (high = getchar()) != EOF && high != '\n' && size < sizeof bytes;) {
        bytes[size++] = (uint8_t)(digit(high) * 16 + digit(getchar()));
    }
    return size;
}

int main(int argc, char **argv) {
    static asset_state state;
    if (argc > 1 && strcmp(argv[1], "save") == 0) {
        start(&state);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            print(&state);
            step(&state, animc_mix(tick));
        }
        return 0;
    }
    for (uint32_t from = 0; from < TICKS - AHEAD; from++) {
        memset(&state, 0xA5, sizeof state);
        if (!asset_load(&state, bytes, read_line())) {
            return 1;
        }
        for (uint32_t tick = from; tick < from + AHEAD; tick++) {
            step(&state, animc_mix(tick));
        }
        print(&state);
    }
    return 0;
}
