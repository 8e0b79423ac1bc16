// Counts the instructions of each hero_tick on an emulated Cortex-M, whose SysTick then runs at a
// fixed rate per instruction. For each pattern it prints the mean, the worst, and a checksum.
// Compiled against: animc build ../../motion/fixtures/hero.moa --clips ../../motion/fixtures/hero.csv
#include "events.h"
#include "hero.h"

#include <stdio.h>

enum { TICKS = 50000, RULER = 200 };

typedef struct SysTick {
    uint32_t control, reload, current;
} SysTick;

#define SYSTICK ((volatile SysTick *)0xE000E010U) // NOLINT(performance-no-int-to-ptr)

typedef unsigned (*Tick)(hero_state *, uint32_t);

// One instruction, and RULER more.
__attribute__((naked)) static unsigned only_return(hero_state *state, uint32_t event) {
    __asm__("bx lr");
}

__attribute__((naked)) static unsigned ruler(hero_state *state, uint32_t event) {
    __asm__(".rept 200\n nop\n .endr\n bx lr");
}

__attribute__((noinline)) static uint32_t time_of(volatile Tick tick, hero_state *state,
                                                  uint32_t event) {
    uint32_t start = SYSTICK->current;
    tick(state, event);
    return (start - SYSTICK->current) & 0xFFFFFFU;
}

int main(void) {
    SYSTICK->reload = 0xFFFFFF;
    SYSTICK->control = 5; // on, from the core's clock
    hero_state state;
    hero_init(&state);
    time_of(ruler, &state, 0);
    uint32_t empty = time_of(only_return, &state, 0);
    uint32_t length = time_of(ruler, &state, 0) - empty;
    for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        uint32_t random = animc_random_seed(pattern);
        Keys keys = {0};
        unsigned long total = 0;
        unsigned long worst = 0;
        uint32_t sum = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            uint32_t time = time_of(hero_tick, &state, next_event(pattern, &keys, &random)) - empty;
            unsigned long instructions = (time * RULER + length / 2) / length + 1;
            total += instructions;
            worst = instructions > worst ? instructions : worst;
            sum = animc_mix(sum + hero_pose(&state).motion);
        }
        printf("%lu %lu %lu\n", total * 10 / TICKS, worst, (unsigned long)sum);
    }
    return 0;
}
