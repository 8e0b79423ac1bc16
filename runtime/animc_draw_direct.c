/* HGIMG3's blend modes, and its commands that draw straight onto the screen. */
#include "animc_draw_scene_private.h"

#define DRAW_WHITE UINT32_C(0xFFFFFF)

/* ---- Blend modes ---- */

/* efx.x counts in ranges of 256. The range picks the blend, and the rest is the alpha. */
void animc_efx_of(int32_t efx, bool keyed, animc_efx *out) {
    enum { MIXED, OPAQUE, FIRST_WITHOUT_DEPTH = 5, RANGE_COUNT = 9 };
    static const uint8_t blends[RANGE_COUNT] = {
        ANIMC_BLEND_MIX,    ANIMC_BLEND_MIX,    ANIMC_BLEND_ADD,
        ANIMC_BLEND_DARKEN, ANIMC_BLEND_FILTER, ANIMC_BLEND_COPY,
        ANIMC_BLEND_ADD,    ANIMC_BLEND_DARKEN, ANIMC_BLEND_FILTER};
    int32_t kept = efx < 0 ? 0 : efx < RANGE_COUNT * 256 ? efx : RANGE_COUNT * 256 - 1;
    unsigned range = (unsigned)kept / 256;
    bool is_solid = kept == ANIMC_EFX_OPAQUE || range == FIRST_WITHOUT_DEPTH;
    out->blend = !is_solid ? blends[range] : keyed ? ANIMC_BLEND_MIX : ANIMC_BLEND_COPY;
    out->alpha = (uint8_t)(is_solid || range == OPAQUE ? 255 : kept % 256);
    out->writes_depth = kept == ANIMC_EFX_OPAQUE;
    out->may_skip_depth = range >= FIRST_WITHOUT_DEPTH;
}

void animc_efx_paint(int32_t efx, bool keyed, const animc_texture *texture,
                     animc_draw_paint *paint) {
    animc_efx meaning;
    animc_efx_of(efx, keyed, &meaning);
    paint->texture = texture;
    paint->colour = DRAW_WHITE;
    paint->object = -1;
    paint->alpha = meaning.alpha;
    paint->blend = meaning.blend;
    paint->flags = ANIMC_DRAW_CULL_CW;
}

static void gmode_paint(const animc_gmode *gmode, const animc_texture *texture, uint32_t colour,
                        animc_draw_paint *paint) {
    enum { KEYED = 2, MIX = 3, KEYED_MIX = 4, ADD = 5, DARKEN = 6 };
    int32_t mode = gmode != NULL ? gmode->mode : 0;
    int32_t rate = gmode == NULL || gmode->rate < 0 ? 0 : gmode->rate;
    int32_t alpha = rate < 255 ? rate : 255;
    int32_t efx = ANIMC_EFX_OPAQUE;
    if ((mode == MIX || mode == KEYED_MIX) && rate < ANIMC_EFX_OPAQUE) {
        efx = alpha;
    } else if (mode == ADD || mode == DARKEN) {
        efx = (mode == ADD ? 0x200 : 0x300) + alpha;
    }
    animc_efx_paint(efx, mode == KEYED, texture, paint);
    paint->colour = colour;
}

/* ---- Shapes ---- */

static float whole_pixels(float x) {
    return draw_real(f_truncate(x));
}

void animc_draw_turned_quad(animc_draw_list *list, const animc_draw_paint *paint,
                            const float centre[2], const float half_size[2], float angle,
                            const float texels[4]) {
    animc_vertex *quad = animc_draw_quad(list, paint);
    float sine = angle != 0.0f ? animc_scene_sin(angle) : 0.0f;
    float cosine = angle != 0.0f ? animc_scene_cos(angle) : 1.0f;
    for (int corner = 0; quad != NULL && corner < 4; corner++) {
        bool is_right = corner < 2;
        bool is_low = corner == 0 || corner == 3;
        float x = is_right ? half_size[0] : -half_size[0];
        float y = is_low ? half_size[1] : -half_size[1];
        draw_set_corner(&quad[corner], f_add(centre[0], whole_pixels(f_mix(cosine, x, -sine, y))),
                        f_add(centre[1], whole_pixels(f_mix(sine, x, cosine, y))),
                        texels[is_right ? 2 : 0], texels[is_low ? 3 : 1]);
    }
}

animc_draw *animc_draw_segment(animc_draw_list *list, const float from[3], const float to[3]) {
    animc_vertex *ends = animc_draw_vertices(list, 2);
    animc_draw *draw = ends != NULL ? animc_draw_add(list) : NULL;
    if (draw == NULL) {
        list->vertex_count -= ends != NULL ? 2 : 0;
        return NULL;
    }
    draw_set_corner(&ends[0], from[0], from[1], 0.0f, 0.0f);
    draw_set_corner(&ends[1], to[0], to[1], 0.0f, 0.0f);
    ends[0].position[2] = from[2];
    ends[1].position[2] = to[2];
    draw->shape = ANIMC_SHAPE_LINES;
    draw->vertices = ends;
    draw->vertex_count = 2;
    return draw;
}

/* ---- The commands ---- */

void animc_draw_text(animc_draw_list *list, const animc_font *font, const char *text, int32_t x,
                     int32_t y) {
    animc_draw_paint paint;
    animc_efx_paint(font->efx, font->keyed, font->texture, &paint);
    float first[4];
    float last[4];
    first[0] = f_sub(draw_real(x), 0.5f);
    first[1] = f_sub(draw_real(y), 0.5f);
    for (; font->texture != NULL && *text != '\0'; text++) {
        unsigned character = (unsigned char)*text;
        for (int i = 0; i < 2; i++) {
            float size = draw_real(font->cell_size[i]);
            first[2 + i] = f_mul(f_of(i == 0 ? character % 16 : character / 16), size);
            last[i] = f_add(first[i], size);
            last[2 + i] = f_add(first[2 + i], size);
        }
        animc_vertex *quad = character != ' ' ? animc_draw_quad(list, &paint) : NULL;
        if (quad != NULL) {
            animc_draw_span_quad(quad, first, last);
        }
        first[0] = f_add(first[0], draw_real(font->step));
    }
}

void animc_draw_rect(animc_draw_list *list, const animc_gmode *gmode, uint32_t colour, int32_t x,
                     int32_t y, float angle, int32_t width, int32_t height) {
    static const float no_texels[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    animc_draw_paint paint;
    float centre[2];
    float half_size[2];
    gmode_paint(gmode, NULL, colour, &paint);
    centre[0] = draw_real(x);
    centre[1] = draw_real(y);
    half_size[0] = f_mul(draw_real(width), 0.5f);
    half_size[1] = f_mul(draw_real(height), 0.5f);
    animc_draw_turned_quad(list, &paint, centre, half_size, angle, no_texels);
}

void animc_draw_rotated(animc_draw_list *list, const animc_gmode *gmode,
                        const animc_texture *texture, int32_t u, int32_t v, int32_t x, int32_t y,
                        float angle, int32_t width, int32_t height) {
    animc_draw_paint paint;
    float centre[2];
    float half_size[2];
    float texels[4];
    gmode_paint(gmode, texture, DRAW_WHITE, &paint);
    centre[0] = f_sub(draw_real(x), 0.5f);
    centre[1] = f_sub(draw_real(y), 0.5f);
    half_size[0] = f_mul(draw_real(width), 0.5f);
    half_size[1] = f_mul(draw_real(height), 0.5f);
    texels[0] = draw_real(u);
    texels[1] = draw_real(v);
    texels[2] = f_add(texels[0], draw_real(gmode != NULL ? gmode->width : width));
    texels[3] = f_add(texels[1], draw_real(gmode != NULL ? gmode->height : height));
    animc_draw_turned_quad(list, &paint, centre, half_size, angle, texels);
}

void animc_draw_line(animc_draw_list *list, const animc_gmode *gmode, uint32_t colour, int32_t x0,
                     int32_t y0, int32_t x1, int32_t y1) {
    animc_draw_paint paint;
    float from[3];
    float to[3];
    gmode_paint(gmode, NULL, colour, &paint);
    from[0] = draw_real(x0);
    from[1] = draw_real(y0);
    to[0] = draw_real(x1);
    to[1] = draw_real(y1);
    from[2] = to[2] = 0.0f;
    animc_draw *draw = animc_draw_segment(list, from, to);
    if (draw != NULL) {
        draw->flags = ANIMC_DRAW_SCREEN;
        draw->blend = paint.blend;
        for (int i = 0; i < 3; i++) {
            draw->colour[i] = draw_channel(colour, i);
        }
        draw->colour[3] = f_div(f_of(paint.alpha), 255.0f);
    }
}
