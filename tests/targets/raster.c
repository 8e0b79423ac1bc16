// Prints a checksum of each of COUNT random pictures, which it draws in bands, in both formats.
// Compiled with: -DCOUNT=1
#include "../draw/random_list.h"

#include <stdio.h>

enum { BAND_ROWS = 8, BAND_PIXELS = RANDOM_WIDTH * BAND_ROWS };

static uint32_t checksum_of(const animc_draw_list *list, uint8_t format) {
    static union {
        uint8_t bytes[4 * BAND_PIXELS];
        uint16_t halves[BAND_PIXELS];
    } pixels;
    static uint16_t depth[BAND_PIXELS];
    uint32_t sum = 0;
    for (uint16_t top = 0; top < RANDOM_HEIGHT; top = (uint16_t)(top + BAND_ROWS)) {
        animc_target band = {&pixels, depth, RANDOM_WIDTH, top, BAND_ROWS, format};
        animc_raster(list, &band);
        for (size_t i = 0; i < BAND_PIXELS; i++) {
            uint32_t pixel =
                format == ANIMC_TARGET_RGBA8 ? animc_get32(pixels.bytes + 4 * i) : pixels.halves[i];
            sum = (sum ^ pixel) * 31 + depth[i];
        }
    }
    return sum;
}

int main(int count, char **arguments) {
    static RandomList random;
    (void)count;
    (void)arguments;
    for (uint32_t seed = 0; seed < COUNT; seed++) {
        uint8_t format = seed % 2 ? ANIMC_TARGET_RGB565 : ANIMC_TARGET_RGBA8;
        printf("%lx\n", (unsigned long)checksum_of(random_list(&random, seed), format));
    }
    return 0;
}
