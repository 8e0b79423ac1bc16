/* The draw list itself, and its camera. */
#include "animc_draw_private.h"

/* 1 / tan(fov / 2) for HGIMG3's field of view, an eighth of a turn. */
#define DRAW_DEFAULT_ZOOM 2.41421356f

/* ---- Matrices ---- */

/* Through a volatile, or the compiler would turn the loop into a call of memset. */
void animc_draw_identity(animc_matrix *matrix) {
    volatile animc_matrix *out = matrix;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            out->m[row][column] = row == column ? 1.0f : 0.0f;
        }
    }
}

static float draw_dot(const float *a, const float *b) {
    return f_add(f_mix(a[0], b[0], a[1], b[1]), f_mul(a[2], b[2]));
}

void animc_draw_compose(const animc_matrix *second, const animc_matrix *first, animc_matrix *out) {
    for (int column = 0; column < 4; column++) {
        float from[3];
        from[0] = first->m[0][column];
        from[1] = first->m[1][column];
        from[2] = first->m[2][column];
        for (int row = 0; row < 3; row++) {
            float turned = draw_dot(second->m[row], from);
            out->m[row][column] = column == 3 ? f_add(turned, second->m[row][3]) : turned;
        }
    }
}

void animc_draw_transform(const animc_matrix *matrix, const float point[3], float out[3]) {
    for (int row = 0; row < 3; row++) {
        out[row] = f_add(draw_dot(matrix->m[row], point), matrix->m[row][3]);
    }
}

/* ---- The list ---- */

void animc_draw_attach(animc_draw_list *list, animc_draw *draws, uint32_t capacity,
                       animc_vertex *vertices, uint32_t vertex_capacity) {
    list->draws = draws;
    list->capacity = draws != NULL ? capacity : 0;
    list->vertices = vertices;
    list->vertex_capacity = vertices != NULL ? vertex_capacity : 0;
    animc_draw_begin(list, 0, 0);
}

void animc_draw_begin(animc_draw_list *list, unsigned width, unsigned height) {
    static const float toward_light[3] = {-0.36f, 0.48f, 0.8f};
    list->count = 0;
    list->dropped = 0;
    list->vertex_count = 0;
    list->width = (uint16_t)width;
    list->height = (uint16_t)height;
    list->clears = true;
    animc_put32(list->background, UINT32_C(0xFF000000));
    animc_draw_identity(&list->camera.view);
    list->camera.view.m[2][3] = -50.0f;
    list->camera.focal = f_mul(f_of(list->height), DRAW_DEFAULT_ZOOM / 2);
    list->camera.near_plane = 0.5f;
    list->camera.far_plane = 768.0f;
    for (int i = 0; i < 3; i++) {
        list->light.direction[i] = f_rounded(toward_light[i]);
        list->light.colour[i] = 0.625f;
        list->light.ambient[i] = 0.4375f;
    }
}

void animc_draw_resize(animc_draw_list *list, unsigned width, unsigned height) {
    float zoom = list->height != 0 ? f_div(f_of(height), f_of(list->height)) : 1.0f;
    /* The middle of a picture is half a pixel before the centre of pixel `size / 2`. */
    animc_matrix change;
    animc_draw_identity(&change);
    change.m[0][0] = zoom;
    change.m[1][1] = zoom;
    change.m[0][3] =
        f_mix(f_sub(f_of(width), 1.0f), 0.5f, f_sub(f_of(list->width), 1.0f), f_mul(zoom, -0.5f));
    change.m[1][3] = f_mul(f_sub(zoom, 1.0f), 0.5f);
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->draws[i].flags & ANIMC_DRAW_SCREEN) {
            animc_draw_compose(&change, &list->draws[i].matrix, &list->draws[i].matrix);
        }
    }
    list->camera.focal = f_mul(list->camera.focal, zoom);
    list->width = (uint16_t)width;
    list->height = (uint16_t)height;
}

/* False, with the vector left alone, if it has no length to speak of. */
static bool draw_normalise(float v[3]) {
    float square = draw_dot(v, v);
    if (!(square > 1e-30f) || !f_is_finite(square)) {
        return false;
    }
    /* Halving the exponent is a good first guess for Heron's method. */
    float length = f_from_bits((f_bits(square) + f_bits(1.0f)) / 2);
    for (int i = 0; i < 3; i++) {
        length = f_mul(f_add(length, f_div(square, length)), 0.5f);
    }
    for (int i = 0; i < 3; i++) {
        v[i] = f_div(v[i], length);
    }
    return true;
}

void animc_draw_look_at(animc_draw_list *list, const float eye[3], const float target[3]) {
    float *right = list->camera.view.m[0];
    float *up = list->camera.view.m[1];
    float *back = list->camera.view.m[2];
    for (int i = 0; i < 3; i++) {
        back[i] = f_sub(eye[i], target[i]);
    }
    if (!draw_normalise(back)) {
        animc_draw_identity(&list->camera.view);
    }
    right[0] = back[2];
    right[1] = 0.0f;
    right[2] = -back[0];
    if (!draw_normalise(right)) {
        right[0] = 1.0f;
    }
    for (int i = 0; i < 3; i++) {
        up[i] =
            f_mix(back[(i + 1) % 3], right[(i + 2) % 3], -back[(i + 2) % 3], right[(i + 1) % 3]);
    }
    right[3] = -draw_dot(right, eye);
    up[3] = -draw_dot(up, eye);
    back[3] = -draw_dot(back, eye);
}

/* ---- Draws ---- */

animc_draw *animc_draw_add(animc_draw_list *list) {
    if (list->count >= list->capacity) {
        list->dropped++;
        return NULL;
    }
    /* Through a volatile, or the compiler would gather the zeros into a call of memset. */
    volatile animc_draw *draw = &list->draws[list->count];
    draw->vertices = NULL;
    draw->colours = NULL;
    draw->indices = NULL;
    draw->texture = NULL;
    draw->vertex_count = 0;
    draw->index_count = 0;
    animc_draw_identity(&list->draws[list->count].matrix);
    for (int i = 0; i < 2; i++) {
        draw->uv_scale[i] = 1.0f;
        draw->uv_offset[i] = 0.0f;
        draw->wrap[i] = ANIMC_WRAP_REPEAT;
    }
    for (int i = 0; i < 3; i++) {
        draw->colour[i] = 1.0f;
        draw->diffuse[i] = 0.0f;
        draw->light[i] = 0.0f;
    }
    draw->colour[3] = 1.0f;
    draw->outline = 0.0f;
    draw->far_plane = 0.0f;
    draw->object = -1;
    draw->index_size = sizeof(uint16_t);
    draw->shape = ANIMC_SHAPE_TRIANGLES;
    draw->blend = ANIMC_BLEND_COPY;
    draw->lighting = ANIMC_LIGHT_NONE;
    draw->flags = ANIMC_DRAW_DEPTH_TEST | ANIMC_DRAW_DEPTH_WRITE;
    draw->least_alpha = 0;
    return &list->draws[list->count++];
}

animc_vertex *animc_draw_vertices(animc_draw_list *list, uint32_t count) {
    if (list->vertices == NULL || count > list->vertex_capacity - list->vertex_count) {
        list->dropped++;
        return NULL;
    }
    animc_vertex *room = list->vertices + list->vertex_count;
    list->vertex_count += count;
    return room;
}

/* ---- Quads on the screen ---- */

static bool draw_is_identity(const animc_matrix *matrix) {
    for (int i = 0; i < 12; i++) {
        if (matrix->m[i / 4][i % 4] != (i / 4 == i % 4 ? 1.0f : 0.0f)) {
            return false;
        }
    }
    return true;
}

static bool draw_can_take(const animc_draw *draw, const animc_vertex *quad,
                          const animc_draw_paint *paint, const float colour[4]) {
    return draw->shape == ANIMC_SHAPE_QUADS && draw->flags == (paint->flags | ANIMC_DRAW_SCREEN) &&
           draw->object == paint->object && draw->texture == paint->texture &&
           draw->blend == paint->blend && draw->vertices != NULL &&
           draw->vertices + draw->vertex_count == quad && draw->colours == NULL &&
           draw->colour[0] == colour[0] && draw->colour[1] == colour[1] &&
           draw->colour[2] == colour[2] && draw->colour[3] == colour[3] &&
           draw_is_identity(&draw->matrix);
}

animc_vertex *animc_draw_quad(animc_draw_list *list, const animc_draw_paint *paint) {
    animc_vertex *quad = animc_draw_vertices(list, 4);
    if (quad == NULL) {
        return NULL;
    }
    float colour[4];
    for (int i = 0; i < 3; i++) {
        colour[i] = draw_channel(paint->colour, i);
    }
    colour[3] = f_div(f_of(paint->alpha), 255.0f);
    if (list->count != 0 && draw_can_take(&list->draws[list->count - 1], quad, paint, colour)) {
        list->draws[list->count - 1].vertex_count += 4;
        return quad;
    }
    animc_draw *draw = animc_draw_add(list);
    if (draw == NULL) {
        list->vertex_count -= 4;
        return NULL;
    }
    draw->shape = ANIMC_SHAPE_QUADS;
    draw->vertices = quad;
    draw->vertex_count = 4;
    draw->texture = paint->texture;
    draw->object = paint->object;
    draw->blend = paint->blend;
    draw->flags = (uint8_t)(paint->flags | ANIMC_DRAW_SCREEN);
    for (int i = 0; i < 4; i++) {
        draw->colour[i] = f_rounded(colour[i]);
    }
    return quad;
}

void animc_draw_span_quad(animc_vertex *quad, const float first[4], const float last[4]) {
    draw_set_corner(&quad[0], last[0], last[1], last[2], last[3]);
    draw_set_corner(&quad[1], last[0], first[1], last[2], first[3]);
    draw_set_corner(&quad[2], first[0], first[1], first[2], first[3]);
    draw_set_corner(&quad[3], first[0], last[1], first[2], last[3]);
}
