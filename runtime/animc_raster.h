/* The animc runtime: a software rasteriser, which draws a draw list into the caller's memory.
 *
 *     static uint16_t pixels[240][320], depth[240][320];
 *     animc_target target = {pixels, depth[0], 320, 0, 240, ANIMC_TARGET_RGB565};
 *     animc_raster(&list, &target);
 *
 * Without room for a whole frame, draw the same list in bands. They add up to the same picture:
 *
 *     static uint16_t pixels[16][320], depth[16][320];
 *     animc_target band = {pixels, depth[0], 320, 0, 16, ANIMC_TARGET_RGB565};
 *     animc_raster_bands(&list, &band, send_to_display, NULL);
 *
 * The pixels are the same on every target with IEEE floats, with SSE2 or without (define
 * ANIMC_NO_SIMD). No number in a list, NaN and infinity included, makes it touch memory outside the
 * target and the arrays that the list describes. The files animc_raster*.c need no other. */
#ifndef ANIMC_RASTER_H
#define ANIMC_RASTER_H

#include "animc_draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Pixels beyond this column and row are left alone, so that an edge's equation fits 32 bits. */
#define ANIMC_RASTER_MAX_SIDE 8192

enum {
    ANIMC_TARGET_RGBA8, /* four bytes: red, green, blue, alpha */
    ANIMC_TARGET_RGB565 /* a uint16_t, with red in the highest bits */
};

typedef struct animc_target {
    void *pixels;    /* `stride` x `rows` of them */
    uint16_t *depth; /* as many; with NULL, later draws simply cover earlier ones */
    uint16_t stride; /* pixels from one row to the next, in both arrays */
    uint16_t top;    /* the row of the picture that the arrays start with */
    uint16_t rows;
    uint8_t format;
} animc_target;

/* Clears the target as the list says, and draws every draw in order. */
void animc_raster(const animc_draw_list *list, const animc_target *target);

/* Takes a finished band, whose `top` and `rows` say where it belongs. To send it while the next is
 * drawn, point `pixels` at a second buffer. */
typedef void animc_band_sink(animc_target *band, void *user);

/* Draws the whole picture from the top, `band->rows` rows at a time. It is quicker than a call of
 * animc_raster for each band, since it remembers which rows each part of the list reaches. */
void animc_raster_bands(const animc_draw_list *list, animc_target *band, animc_band_sink *sink,
                        void *user);

#ifdef __cplusplus
}
#endif

#endif
