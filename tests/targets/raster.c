// Prints a checksum of each of COUNT random pictures, which it draws in bands, in both formats.
// Compiled with: -DCOUNT=1
#include "../draw/random_list.h"

#include <stdio.h>

enum { BAND_ROWS = 8, BAND_PIXELS = RANDOM_WIDTH * BAND_ROWS };

static void add_band(animc_target *band, void *user) {
    uint32_t *sum = user;
    for (size_t i = 0; i < BAND_PIXELS; i++) {
        uint32_t pixel = band->format == ANIMC_TARGET_RGBA8
                             ? animc_get32((const uint8_t *)band->pixels + 4 * i)
                             : ((const uint16_t *)band->pixels)[i];
        *sum = (*sum ^ pixel) * 31 + band->depth[i];
    }
}

static uint32_t checksum_of(const animc_draw_list *list, uint8_t format) {
    static uint16_t pixels[2 * BAND_PIXELS];
    static uint16_t depth[BAND_PIXELS];
    uint32_t sum = 0;
    animc_target band = {pixels, depth, RANDOM_WIDTH, 0, BAND_ROWS, format};
    animc_raster_bands(list, &band, add_band, &sum);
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
