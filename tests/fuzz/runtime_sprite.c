// libFuzzer entry: the blitter stays within the surface and the texture for any cell, place and
// format. Each buffer is allocated at its exact size, so that ASan sees a single stray byte.
#include "animc_sprite.h"

#include <stdlib.h>
#include <string.h>

typedef struct Input {
    int32_t x, y;
    int16_t cell_x, cell_y;
    uint16_t u, v, tile;
    uint8_t w, h, texture_width, texture_height, surface_width, surface_height;
    uint8_t texture_format, surface_format, palette_count, flips, is_tiled, is_masked;
} Input;

static void *filled(size_t size, const uint8_t *data, size_t data_size) {
    uint8_t *bytes = malloc(size + (size == 0));
    for (size_t i = 0; i < size; i++) {
        bytes[i] = data[i % data_size];
    }
    return bytes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const unsigned surface_bits[] = {32, 16, 16, 8, 1, 8, 0};
    Input in;
    if (size < sizeof in) {
        return 0;
    }
    memcpy(&in, data, sizeof in);
    unsigned width = in.texture_width % 40u;
    unsigned height = in.texture_height % 40u;
    uint8_t *texels = filled(
        animc_texture_stride(width, animc_texture_bits(in.texture_format)) * height, data, size);
    uint8_t *mask = filled(animc_texture_stride(width, 1) * height, data, size);
    animc_argb *palette = filled(in.palette_count * sizeof *palette, data, size);
    size_t tile_count = (size_t)((in.w + 7) / 8) * (size_t)((in.h + 7) / 8);
    uint16_t *tiles = filled(tile_count * sizeof *tiles, (const uint8_t *)&in.tile, sizeof in.tile);
    animc_texture texture = {texels,           in.is_masked & 1 ? mask : NULL,
                             palette,          (uint16_t)width,
                             (uint16_t)height, in.palette_count,
                             in.texture_format};
    animc_cell cell = {
        &texture, in.is_tiled & 1 ? tiles : NULL, in.cell_x, in.cell_y, in.w, in.h, in.u, in.v, 0};

    animc_surface surface = {NULL, in.surface_width % 40u, in.surface_height % 40u, 0,
                             (animc_surface_format)(in.surface_format % 7u)};
    surface.stride = animc_texture_stride(surface.width, surface_bits[surface.format]);
    size_t rows =
        surface.format == ANIMC_SURFACE_MONO_PAGES ? (surface.height + 7u) / 8u : surface.height;
    surface.pixels = filled(surface.stride * rows, data, size);
    animc_blit(&surface, &cell, in.x, in.y, in.flips, in.flips & 4 ? palette : NULL);
    animc_texture_texel(&texture, in.u, in.v);

    free(surface.pixels);
    free(tiles);
    free(palette);
    free(mask);
    free(texels);
    return 0;
}
