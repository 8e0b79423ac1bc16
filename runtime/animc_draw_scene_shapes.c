/* The shapes that a script makes itself: plates, solids, lines, sprites and maps. */
#include "animc_draw_scene_private.h"

/* What event_uv and UV animation add to a plate's or a sprite's texels. */
static void texel_shift(const animc_scene *scene, const animc_shape *shape, int id,
                        float shift[2]) {
    const int16_t *uv = animc_scene_uv(scene, id);
    float cell_height =
        f_add(f_sub(draw_real(shape->texels[3]), draw_real(shape->texels[1])), 1.0f);
    shift[0] = uv[0];
    shift[1] = f_add(uv[1], f_mul(draw_real(animc_scene_cell(scene, id)), cell_height));
}

/* ---- In space ---- */

static animc_draw *add_primitive(const animc_scene_drawing *drawing, const animc_shape *shape,
                                 int id) {
    animc_draw *draw = animc_draw_add(drawing->list);
    if (draw == NULL) {
        return NULL;
    }
    draw->shape = shape->indices != NULL ? ANIMC_SHAPE_TRIANGLES : ANIMC_SHAPE_QUADS;
    draw->vertices = shape->vertices;
    draw->vertex_count = shape->vertex_count;
    draw->indices = shape->indices;
    draw->index_count = shape->index_count;
    draw->index_size = sizeof(uint32_t);
    draw->texture = animc_art_texture(drawing->art, shape->texture);
    draw->flags |= ANIMC_DRAW_CULL_CW | ANIMC_DRAW_BILINEAR;
    animc_object_matrix(drawing, id, &draw->matrix);
    for (int i = 0; i < 3; i++) {
        draw->colour[i] = draw_channel(shape->colour, i);
    }
    return draw;
}

void animc_shape_plate(const animc_scene_drawing *drawing, const animc_shape *shape, int id) {
    animc_draw *draw = add_primitive(drawing, shape, id);
    if (draw != NULL) {
        texel_shift(drawing->scene, shape, id, draw->uv_offset);
        draw_apply_efx(draw, drawing->scene, id, shape->keyed, true);
    }
}

void animc_shape_solid(const animc_scene_drawing *drawing, const animc_shape *shape, int id) {
    animc_draw *draw = add_primitive(drawing, shape, id);
    if (draw == NULL) {
        return;
    }
    draw_apply_efx(draw, drawing->scene, id, shape->keyed, false);
    if (draw->texture != NULL) {
        draw->uv_scale[0] = f_of(draw->texture->width);
        draw->uv_scale[1] = f_of(draw->texture->height);
    }
    animc_light light;
    animc_object_light(drawing->scene, id, true, &light);
    draw->lighting = ANIMC_LIGHT_PRIMITIVE;
    for (int i = 0; i < 3; i++) {
        draw->light[i] = light.direction[i];
        draw->diffuse[i] = f_mul(light.colour[i], draw->colour[i]);
        draw->colour[i] = f_mul(light.colour[i], light.ambient[i]);
    }
}

/* ---- Lines ---- */

static int32_t efx_of_object(const animc_scene *scene, int id) {
    return f_truncate(animc_scene_get(scene, id, ANIMC_EFX)[0]);
}

/* The pixels at which the object's pos and pos + work are seen. What lies nearer than the near
 * plane is cut off, and if that is all of it the result is false. */
static bool project_strip(const animc_scene_drawing *drawing, int id, float ends[2][3]) {
    const animc_draw_list *list = drawing->list;
    const float *pos = animc_scene_get(drawing->scene, id, ANIMC_POS);
    const float *work = animc_scene_get(drawing->scene, id, ANIMC_WORK);
    float room[2];
    for (int end = 0; end < 2; end++) {
        float point[3];
        for (int i = 0; i < 3; i++) {
            point[i] = f_mul(end == 0 ? pos[i] : f_add(pos[i], work[i]), i == 1 ? -1.0f : 1.0f);
        }
        animc_draw_transform(&list->camera.view, point, ends[end]);
        room[end] = f_sub(-ends[end][2], list->camera.near_plane);
    }
    for (int end = 0; end < 2; end++) {
        float share = f_div(room[end], f_sub(room[end], room[1 - end]));
        for (int i = 0; room[end] < 0.0f && i < 3; i++) {
            ends[end][i] = f_mix(ends[end][i], f_sub(1.0f, share), ends[1 - end][i], share);
        }
    }
    for (int end = 0; end < 2; end++) {
        float zoom = f_div(list->camera.focal, -ends[end][2]);
        ends[end][0] = f_mix(f_of(list->width), 0.5f, ends[end][0], zoom);
        ends[end][1] = f_mix(f_of(list->height), 0.5f, ends[end][1], -zoom);
    }
    return room[0] >= 0.0f || room[1] >= 0.0f;
}

static void add_strip(const animc_scene_drawing *drawing, const animc_shape *shape, int id,
                      const animc_texture *texture) {
    float ends[2][3];
    if (!project_strip(drawing, id, ends)) {
        return;
    }
    float across = f_sub(ends[1][0], ends[0][0]);
    float down = f_sub(ends[1][1], ends[0][1]);
    float length = animc_scene_sqrt(f_mix(across, across, down, down));
    animc_draw_paint paint;
    animc_efx_paint(efx_of_object(drawing->scene, id), true, texture, &paint);
    paint.object = id;
    paint.flags = ANIMC_DRAW_BILINEAR;
    animc_vertex *quad = length > 0.0f ? animc_draw_quad(drawing->list, &paint) : NULL;
    for (int corner = 0; quad != NULL && corner < 4; corner++) {
        bool is_far = corner < 2;
        bool is_low = corner == 0 || corner == 3;
        float side = f_div(f_mul(shape->width, is_low ? 0.5f : -0.5f), length);
        draw_set_corner(&quad[corner], f_sub(ends[is_far][0], f_mul(down, side)),
                        f_add(ends[is_far][1], f_mul(across, side)),
                        f_add(draw_real(shape->texels[is_far ? 2 : 0]), is_far),
                        f_add(draw_real(shape->texels[is_low ? 3 : 1]), is_low));
    }
}

void animc_shape_line(const animc_scene_drawing *drawing, const animc_shape *shape, int id) {
    static const float origin[3] = {0.0f, 0.0f, 0.0f};
    const animc_texture *texture = animc_art_texture(drawing->art, shape->texture);
    if (texture != NULL) {
        add_strip(drawing, shape, id, texture);
        return;
    }
    const float *work = animc_scene_get(drawing->scene, id, ANIMC_WORK);
    float end[3];
    animc_fv_set(end, work[0], -work[1], work[2]);
    animc_draw *draw = animc_draw_segment(drawing->list, origin, end);
    if (draw != NULL) {
        animc_object_matrix(drawing, id, &draw->matrix);
        draw_apply_efx(draw, drawing->scene, id, false, false);
        draw->flags = 0;
        for (int i = 0; i < 3; i++) {
            draw->colour[i] = draw_channel(shape->colour, i);
        }
    }
}

/* ---- On the screen ---- */

/* A sprite's pos counts whole pixels from the middle of the window. Of a parent it takes only the
 * pos. */
static void place_on_screen(const animc_scene_drawing *drawing, const animc_shape *shape, int id,
                            animc_draw_paint *paint, float place[2]) {
    const animc_scene *scene = drawing->scene;
    const float *pos = animc_scene_get(scene, id, ANIMC_POS);
    const float *parent = animc_scene_get(scene, animc_scene_parent(scene, id), ANIMC_POS);
    for (int i = 0; i < 2; i++) {
        float middle = f_of((i == 0 ? drawing->list->width : drawing->list->height) / 2u);
        place[i] = f_add(f_sub(middle, 0.5f), draw_real(f_truncate(f_add(pos[i], parent[i]))));
    }
    animc_efx_paint(efx_of_object(scene, id), shape->keyed,
                    animc_art_texture(drawing->art, shape->texture), paint);
    paint->object = id;
}

void animc_shape_sprite(const animc_scene_drawing *drawing, const animc_shape *shape, int id) {
    const float *scale = animc_scene_get(drawing->scene, id, ANIMC_SCALE);
    animc_draw_paint paint;
    float centre[2];
    float shift[2];
    float half_size[2];
    float texels[4];
    place_on_screen(drawing, shape, id, &paint, centre);
    texel_shift(drawing->scene, shape, id, shift);
    for (int i = 0; i < 2; i++) {
        texels[i] = f_add(draw_real(shape->texels[i]), shift[i]);
        texels[2 + i] = f_add(f_add(draw_real(shape->texels[2 + i]), 1.0f), shift[i]);
        half_size[i] = f_mul(f_mul(f_sub(texels[2 + i], texels[i]), scale[i]), 0.5f);
    }
    animc_draw_turned_quad(drawing->list, &paint, centre, half_size,
                           animc_scene_get(drawing->scene, id, ANIMC_ANG)[2], texels);
}

static int32_t draw_modulo(int32_t value, int32_t period) {
    return value % period + (value % period < 0 ? period : 0);
}

/* One column or row of a map's window, cut where the scroll leaves only part of a cell in view. */
typedef struct map_slice {
    int32_t cell;
    int32_t first_texel; /* within the cell */
    int32_t start;       /* in pixels, from the window's edge */
    int32_t length;
} map_slice;

/* Slices run from 0 to the window's size inclusive. The last is empty unless the first is cut. */
static void slice_map(const animc_map *map, int axis, int32_t number, map_slice *slice) {
    int32_t size = map->cell_size[axis];
    int32_t cut = draw_modulo(map->scroll[axis], size);
    int32_t first_cell = map->scroll[axis] / size - (map->scroll[axis] % size < 0);
    slice->cell = (draw_modulo(first_cell, map->size[axis]) + number) % map->size[axis];
    slice->first_texel = number == 0 ? cut : 0;
    slice->start = number == 0 ? 0 : number * size - cut;
    slice->length = number == map->window[axis] ? cut : size - slice->first_texel;
}

static void add_map_cell(animc_draw_list *list, const animc_map *map, const animc_draw_paint *paint,
                         const float corner[2], const map_slice slices[2]) {
    unsigned cell =
        map->cells[(size_t)slices[1].cell * (size_t)map->size[0] + (size_t)slices[0].cell];
    float first[4];
    float last[4];
    for (int i = 0; i < 2; i++) {
        int32_t in_texture = (int32_t)(i == 0 ? cell % 16 : cell / 16);
        first[i] = f_add(corner[i], draw_real(slices[i].start));
        first[2 + i] = draw_real(in_texture * map->cell_size[i] + slices[i].first_texel);
        last[i] = f_add(first[i], draw_real(slices[i].length));
        last[2 + i] = f_add(first[2 + i], draw_real(slices[i].length));
    }
    animc_vertex *quad =
        slices[0].length != 0 && slices[1].length != 0 ? animc_draw_quad(list, paint) : NULL;
    if (quad != NULL) {
        animc_draw_span_quad(quad, first, last);
    }
}

void animc_shape_map(const animc_scene_drawing *drawing, const animc_shape *shape, int id) {
    const animc_map *map = &drawing->art->maps[shape->map];
    animc_draw_paint paint;
    float corner[2];
    map_slice slices[2];
    place_on_screen(drawing, shape, id, &paint, corner);
    for (int32_t row = 0; row <= map->window[1]; row++) {
        slice_map(map, 1, row, &slices[1]);
        for (int32_t column = 0; column <= map->window[0]; column++) {
            slice_map(map, 0, column, &slices[0]);
            add_map_cell(drawing->list, map, &paint, corner, slices);
        }
    }
}
