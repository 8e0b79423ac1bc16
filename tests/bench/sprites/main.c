// Times the blitter against the loop that a game would write for its one format, drawing the duel's
// fighter onto RGB565. It prints both costs for each pixel of a cell: nanoseconds on the host, and
// instructions on an emulated Cortex-M.
// Compiled against: animc build ../../../examples/duel/assets/fighter.aseprite --textures indexed4
#if !defined(__thumb__)
#define _POSIX_C_SOURCE 200809L
#include "../timer.h"
#endif

#include "fighter.h"

#include <stdio.h>
#include <string.h>

#ifndef BITS
#define BITS 4
#endif

enum { WIDTH = 64, HEIGHT = 48 };

#if defined(__thumb__)
enum { ROUNDS = 1, REPEATS = 1 };
// Under QEMU an instruction takes 1024 ns, and SysTick counts down at 16 MHz.
#define SYSTICK ((volatile uint32_t *)0xE000E010U) // NOLINT(performance-no-int-to-ptr)
static double now(void) {
    return -(double)SYSTICK[2] / 16.384;
}

static void restart_clock(void) {
    SYSTICK[1] = 0xFFFFFF;
    SYSTICK[2] = 0;
    SYSTICK[0] = 5;
    while (SYSTICK[2] == 0) {
    }
}
#else
enum { ROUNDS = 15, REPEATS = 40 };
#define now bench_cpu_ns
static void restart_clock(void) {
}
#endif

static uint16_t pixels[HEIGHT][WIDTH];
static uint16_t palette[256];

// What a pixel of the format is, or -1 where it is transparent. The game knows that its alpha is
// only on or off, and has its palette in RGB565 already.
static inline int32_t texel(const animc_texture *texture, const uint8_t *row, int x, int y) {
#if BITS == 32
    const uint8_t *at = row + 4 * x;
    return at[3] ? (at[0] >> 3) << 11 | (at[1] >> 2) << 5 | at[2] >> 3 : -1;
#elif BITS == 16
    const uint8_t *mask = texture->mask + y * ((texture->width + 7) / 8);
    return mask[x / 8] & 128 >> x % 8 ? ((const uint16_t *)(const void *)row)[x] : -1;
#elif BITS == 8
    return row[x] ? palette[row[x]] : -1;
#else
    unsigned entry = x & 1 ? row[x / 2] & 15u : row[x / 2] >> 4;
    return entry ? palette[entry] : -1;
#endif
}

__attribute__((noinline)) static void by_hand(const animc_cell *cell, int x, int y, bool flipped) {
    int left = flipped ? x - cell->x - cell->w : x + cell->x;
    int top = y + cell->y;
    int first = left < 0 ? -left : 0;
    int end = left + cell->w > WIDTH ? WIDTH - left : cell->w;
    int step = flipped ? -1 : 1;
    for (int v = top < 0 ? -top : 0; v < cell->h && top + v < HEIGHT; v++) {
        const uint8_t *row = cell->texture->texels + v * ((cell->w * BITS + 7) / 8);
        uint16_t *to = pixels[top + v];
        for (int i = first, u = flipped ? cell->w - 1 - first : first; i < end; i++, u += step) {
            int32_t colour = texel(cell->texture, row, u, v);
            if (colour >= 0) {
                to[left + i] = (uint16_t)colour;
            }
        }
    }
}

static void by_animc(const animc_cell *cell, int x, int y, bool flipped) {
    animc_surface screen = {pixels, WIDTH, HEIGHT, sizeof *pixels, ANIMC_SURFACE_RGB565};
    animc_blit(&screen, cell, x, y, flipped ? ANIMC_FLIP_X : 0, NULL);
}

static double cost_of(void (*draw)(const animc_cell *, int, int, bool)) {
    double total = 0;
    double area = 0;
    for (unsigned frame = 0; frame < FIGHTER_FRAME_COUNT; frame++) {
        const animc_cell *cell = fighter_frame(frame);
        restart_clock();
        double start = now();
        for (int i = 0; i < REPEATS; i++) {
            draw(cell, WIDTH / 2, HEIGHT - 1, frame % 2);
        }
        total += now() - start;
        area += (double)REPEATS * cell->w * cell->h;
    }
    return total / area;
}

int main(void) {
#if BITS <= 8
    for (unsigned i = 0; i < FIGHTER_PALETTE_SIZE; i++) {
        palette[i] = animc_argb_to_565(fighter_palette[i]);
    }
#endif
    double least[2] = {1e9, 1e9};
    uint32_t sums[2];
    for (int round = 0; round < 2 * ROUNDS; round++) {
        memset(pixels, 0, sizeof pixels);
        double cost = cost_of(round % 2 ? by_animc : by_hand);
        sums[round % 2] = animc_checksum((const uint8_t *)pixels, sizeof pixels);
        least[round % 2] = cost < least[round % 2] ? cost : least[round % 2];
    }
    printf("%d %d\n", (int)(100 * least[0]), (int)(100 * least[1]));
    return sums[0] != sums[1];
}
