/* Turns a draw into the constants with which the rasteriser's stages work. */
#include "animc_raster_private.h"

/* Columns that take a point of the camera's space to RASTER_X, RASTER_Y, RASTER_Z and RASTER_W. */
static void find_projection(const animc_draw_list *list, const raster_setup *setup,
                            float *columns) {
    const float deepest = (float)RASTER_FARTHEST * (1 << RASTER_DEPTH_BITS);
    const int32_t half_pixel = RASTER_SUBPIXELS / 2;
    const float half_level = 1 << (RASTER_DEPTH_BITS - 1);
    float focal = f_mul(list->camera.focal, RASTER_SUBPIXELS);
    float middle_x = (float)(((int32_t)list->width + 2 * RASTER_GUARD_BAND) * half_pixel);
    float middle_y = (float)(((int32_t)list->height + 2 * RASTER_GUARD_BAND) * half_pixel);
    float depth =
        f_mul(f_div(setup->far_plane, f_sub(setup->far_plane, setup->near_plane)), deepest);
    v4_set(columns, focal, 0.0f, 0.0f, 0.0f);
    v4_set(columns + 4, 0.0f, -focal, 0.0f, 0.0f);
    v4_set(columns + 8, -middle_x, -middle_y, -f_add(depth, half_level), -1.0f);
    v4_set(columns + 12, 0.0f, 0.0f, -f_mul(depth, setup->near_plane), 0.0f);
}

/* `out` applies `matrix` and then `columns`. They must not overlap. */
static void append_matrix(float *out, const float *columns, const animc_matrix *matrix) {
    for (size_t i = 0; i < 4; i++) {
        float *column = out + 4 * i;
        v4_scale(column, columns + 12, i == 3 ? 1.0f : 0.0f);
        for (size_t row = 0; row < 3; row++) {
            v4_add_scaled(column, column, columns + 4 * row, matrix->m[row][i]);
        }
    }
}

static void set_up_places(raster_setup *setup, const animc_draw_list *list,
                          const animc_draw *draw) {
    const float margin = (float)RASTER_GUARD_BAND * RASTER_SUBPIXELS;
    float columns[16];
    if (draw->flags & ANIMC_DRAW_SCREEN) {
        setup->near_plane = 0.5f;
        setup->far_plane = 2.0f;
        v4_set(columns, RASTER_SUBPIXELS, 0.0f, 0.0f, 0.0f);
        v4_set(columns + 4, 0.0f, RASTER_SUBPIXELS, 0.0f, 0.0f);
        v4_set(columns + 8, 0.0f, 0.0f, 0.0f, 0.0f);
        v4_set(columns + 12, margin, margin, 0.0f, 1.0f);
    } else {
        float projection[16];
        setup->near_plane = list->camera.near_plane;
        setup->far_plane = draw->far_plane != 0.0f ? draw->far_plane : list->camera.far_plane;
        find_projection(list, setup, projection);
        append_matrix(columns, projection, &list->camera.view);
    }
    append_matrix(setup->to_screen, columns, &draw->matrix);
}

/* N . light after the inverse transpose is N . (the inverse times light), which Cramer's rule
 * gives. */
static void find_primitive_light(const animc_draw *draw, const float *columns, float *light) {
    for (size_t i = 0; i < 3; i++) {
        const float *a = columns + 4 * ((i + 1) % 3);
        const float *b = columns + 4 * ((i + 2) % 3);
        float cross[3];
        cross[0] = f_mix(a[1], b[2], -a[2], b[1]);
        cross[1] = f_mix(a[2], b[0], -a[0], b[2]);
        cross[2] = f_mix(a[0], b[1], -a[1], b[0]);
        light[i] = f_div(v3_dot(cross, draw->light), v3_dot(cross, columns + 4 * i));
    }
}

static void set_up_colours(raster_setup *setup, const animc_draw *draw) {
    v4_set(setup->colour, draw->colour[0], draw->colour[1], draw->colour[2], draw->colour[3]);
    v4_set(setup->diffuse, draw->diffuse[0], draw->diffuse[1], draw->diffuse[2], 0.0f);
    if (draw->lighting == ANIMC_LIGHT_NONE) {
        return;
    }
    float light[3];
    for (size_t i = 0; i < 3; i++) {
        float *column = setup->to_light + 4 * i;
        v4_set(column, draw->matrix.m[0][i], draw->matrix.m[1][i], draw->matrix.m[2][i], 0.0f);
        light[i] = v3_dot(column, draw->light);
    }
    if (draw->lighting == ANIMC_LIGHT_PRIMITIVE) {
        find_primitive_light(draw, setup->to_light, light);
    }
    setup->to_light[3] = light[0];
    setup->to_light[7] = light[1];
    setup->to_light[11] = light[2];
    v4_set(setup->to_light + 12, 0.0f, 0.0f, 0.0f, 0.0f);
}

static void set_up_texels(raster_setup *setup, const animc_draw *draw) {
    const float unit = 1 << RASTER_TEXEL_BITS;
    float centre = (draw->flags & ANIMC_DRAW_BILINEAR) ? 0.5f : 0.0f;
    v4_set(setup->uv_origin, f_mul(f_sub(draw->uv_offset[0], centre), unit),
           f_mul(f_sub(draw->uv_offset[1], centre), unit), 0.0f, 0.0f);
    v4_set(setup->u_step, f_mul(draw->uv_scale[0], unit), 0.0f, 0.0f, 0.0f);
    v4_set(setup->v_step, 0.0f, f_mul(draw->uv_scale[1], unit), 0.0f, 0.0f);
}

static void set_up_pixels(raster_state *state, const animc_draw *draw) {
    const animc_texture *texture = draw->texture;
    bool has_texels = texture != NULL && texture->texels != NULL && texture->width != 0 &&
                      texture->height != 0 && animc_texture_bits(texture->format) != 0;
    unsigned flags = (draw->flags & ANIMC_DRAW_SCREEN) ? 0u : draw->flags;
    bool writes = (flags & ANIMC_DRAW_DEPTH_WRITE) != 0;
    state->draw = draw;
    state->texture = has_texels ? texture : NULL;
    state->depth = writes || (flags & ANIMC_DRAW_DEPTH_TEST) ? state->target->depth : NULL;
    state->depth_slack = (flags & ANIMC_DRAW_DEPTH_TEST) ? 0u : (uint32_t)RASTER_FARTHEST + 1;
    state->least_alpha =
        draw->least_alpha == 0 && draw->blend != ANIMC_BLEND_COPY ? 1u : draw->least_alpha;
    state->writes_depth_early = writes && state->least_alpha == 0;
    state->writes_depth_late = writes && state->least_alpha != 0;
}

void animc_raster_set_up(raster_setup *setup, raster_state *state, const animc_draw_list *list,
                         const animc_draw *draw) {
    set_up_places(setup, list, draw);
    set_up_colours(setup, draw);
    set_up_texels(setup, draw);
    set_up_pixels(state, draw);
    setup->culled = draw->shape == ANIMC_SHAPE_LINES ? 0u : draw->flags;
}
