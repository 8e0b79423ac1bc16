// Ticks a crowd and prints a checksum of it after each tick: `crowd many` or `crowd single`.
// Compiled against: animc build ../../examples/stickman/assets/stick.moa --name asset
// Compiled with: -DEVENTS=1,2,3
#include "asset.h"

#include <stdio.h>
#include <string.h>

// Several blocks of the batch and an odd remainder, in the RAM of a Cortex-M0.
enum { CROWD = 531, TICKS = 60 };

static uint32_t checksum(const asset_state *states) {
    uint32_t sum = 0;
    for (size_t i = 0; i < CROWD; i++) {
        uint8_t bytes[ASSET_SAVE_SIZE];
        sum = animc_mix(sum ^ animc_checksum(bytes, asset_save(&states[i], bytes)));
    }
    return sum;
}

int main(int argc, char **argv) {
    static const uint32_t known[] = {EVENTS};
    static asset_state states[CROWD];
    static uint32_t events[CROWD];
    bool many = argc > 1 && strcmp(argv[1], "many") == 0;
    for (size_t i = 0; i < CROWD; i++) {
        asset_init(&states[i]);
    }
    uint32_t random = 1;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        // From no events at all to one for every instance.
        uint32_t eighths = tick % 20 < 9 ? tick % 20 : 0;
        for (size_t i = 0; i < CROWD; i++) {
            uint32_t event = known[animc_random(&random) % (sizeof known / sizeof *known)];
            events[i] = animc_random(&random) % 8 < eighths ? event : 0;
            if (!many) {
                asset_tick(&states[i], events[i]);
            }
        }
        if (many) {
            asset_tick_many(states, events, CROWD);
        }
        printf("%08lx\n", (unsigned long)checksum(states));
    }
    return 0;
}
