/* A sprite's cell as quads of a draw list. */
#include "animc_draw_private.h"

/* Where a cell's pixels go: pixel p from the pivot has its corner at origin + p * step. */
typedef struct cell_placing {
    float origin[2];
    float step[2];
} cell_placing;

/* `area` is x, y, width and height from the pivot. */
static void add_cell_part(animc_draw_list *list, const animc_texture *texture,
                          const cell_placing *placing, const int32_t area[4], int32_t u,
                          int32_t v) {
    animc_draw_paint paint;
    paint.texture = texture;
    paint.colour = UINT32_C(0xFFFFFF);
    paint.object = -1;
    paint.alpha = 255;
    paint.blend = ANIMC_BLEND_MIX;
    paint.flags = 0;
    animc_vertex *quad = animc_draw_quad(list, &paint);
    float first[4];
    float last[4];
    for (int i = 0; i < 2; i++) {
        int32_t texel = i == 0 ? u : v;
        first[i] = f_add(placing->origin[i], f_mul(draw_real(area[i]), placing->step[i]));
        last[i] =
            f_add(placing->origin[i], f_mul(draw_real(area[i] + area[2 + i]), placing->step[i]));
        first[2 + i] = draw_real(texel);
        last[2 + i] = draw_real(texel + area[2 + i]);
    }
    if (quad != NULL) {
        animc_draw_span_quad(quad, first, last);
    }
}

void animc_draw_cell(animc_draw_list *list, const animc_cell *cell, int32_t x, int32_t y,
                     unsigned flips, float zoom) {
    if (cell == NULL || cell->texture == NULL) {
        return;
    }
    cell_placing placing;
    placing.origin[0] = f_sub(draw_real(x), 0.5f);
    placing.origin[1] = f_sub(draw_real(y), 0.5f);
    placing.step[0] = (flips & ANIMC_FLIP_X) ? -zoom : zoom;
    placing.step[1] = (flips & ANIMC_FLIP_Y) ? -zoom : zoom;
    /* A cell without tiles is one part. */
    const uint16_t *tile = cell->tiles;
    int32_t side = tile != NULL ? (int32_t)ANIMC_TILE_SIDE : (int32_t)UINT16_MAX;
    for (int32_t top = 0; top < (int32_t)cell->h; top += side) {
        for (int32_t left = 0; left < (int32_t)cell->w; left += side) {
            int32_t area[4];
            area[0] = cell->x + left;
            area[1] = cell->y + top;
            area[2] = (int32_t)cell->w - left < side ? (int32_t)cell->w - left : side;
            area[3] = (int32_t)cell->h - top < side ? (int32_t)cell->h - top : side;
            add_cell_part(list, cell->texture, &placing, area, tile != NULL ? 0 : (int32_t)cell->u,
                          tile != NULL ? (int32_t)*tile * side : (int32_t)cell->v);
            tile = tile != NULL ? tile + 1 : NULL;
        }
    }
}
