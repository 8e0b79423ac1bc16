// Counts the instructions of a frame on an emulated Cortex-M4, whose SysTick then runs at a fixed
// rate per instruction. It prints the means for filling the list, for a whole RGB565 picture, and
// for the same in bands.
// Compiled with: --target=arm-none-eabi -mcpu=cortex-m4 -isystem/usr/include/newlib
#include "animc_raster.h"
#include "subject.h"

#include <stdio.h>

enum { RULER = 100000, COUNTED_FRAMES = 4, SYSTICK_MASK = 0xFFFFFF };

typedef struct SysTick {
    uint32_t control, reload, current;
} SysTick;

#define SYSTICK ((volatile SysTick *)0xE000E010U) // NOLINT(performance-no-int-to-ptr)

static uint32_t time_since(uint32_t start) {
    return (start - SYSTICK->current) & SYSTICK_MASK;
}

// The time of RULER instructions.
static uint32_t time_ruler(void) {
    uint32_t turns = RULER / 2;
    uint32_t start = SYSTICK->current;
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(turns) : : "cc");
    return time_since(start);
}

int main(void) {
    static uint16_t pixels[HEIGHT][WIDTH];
    static uint16_t depth[HEIGHT][WIDTH];
    SYSTICK->reload = SYSTICK_MASK;
    SYSTICK->control = 5; // on, from the core's clock
    time_ruler();
    uint64_t ruler = time_ruler();
    uint64_t times[3] = {0};
    subject_list(0);
    for (int frame = 0; frame < FRAMES; frame += FRAMES / COUNTED_FRAMES) {
        uint32_t start = SYSTICK->current;
        const animc_draw_list *list = subject_list(frame);
        times[0] += time_since(start);
        for (int i = 1; i < 3; i++) {
            uint16_t rows = i == 1 ? HEIGHT : BAND_ROWS;
            animc_target target = {pixels, depth[0], WIDTH, 0, rows, ANIMC_TARGET_RGB565};
            start = SYSTICK->current;
            if (i == 1) {
                animc_raster(list, &target);
            } else {
                animc_raster_bands(list, &target, drop_band, NULL);
            }
            times[i] += time_since(start);
        }
    }
    for (int i = 0; i < 3; i++) {
        printf("%lu\n", (unsigned long)(times[i] * RULER / ruler / COUNTED_FRAMES));
    }
    return 0;
}
