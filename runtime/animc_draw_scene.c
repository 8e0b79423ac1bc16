/* One frame of a scene: the background, the camera, where each object is, and the order in which
 * they are drawn. A script's Y points down and draw space's up, so a position changes the sign of
 * its y on the way in. Angles and scales do not. */
#include "animc_draw_scene_private.h"

/* Ancestors beyond this are ignored, which also ends a cycle of parents. */
#define DRAW_MOST_ANCESTORS 16
/* OBJ_SKY follows this much of the camera's travel over the ground. */
#define DRAW_SKY_SHARE 0.75f

const animc_texture *animc_art_texture(const animc_scene_art *art, int32_t id) {
    bool exists = id >= 0 && (uint32_t)id < art->texture_count && art->textures[id].texels != NULL;
    return exists ? &art->textures[id] : NULL;
}

/* NULL if the object has none that can be drawn. */
static const animc_shape *shape_of_object(const animc_scene_drawing *drawing, int id) {
    int model = animc_scene_model(drawing->scene, id);
    bool exists = model >= 0 && (uint32_t)model < drawing->art->shape_count &&
                  drawing->art->shapes[model].code != NULL;
    return exists ? &drawing->art->shapes[model] : NULL;
}

/* ---- Matrices ---- */

/* Follows `matrix` with a turn about axis 0, 1 or 2, counter-clockwise as seen from its tip. */
static void turn_matrix(animc_matrix *matrix, unsigned axis, float angle) {
    if (angle == 0.0f) {
        return;
    }
    float *first = matrix->m[(axis + 1) % 3];
    float *second = matrix->m[(axis + 2) % 3];
    float sine = animc_scene_sin(angle);
    float cosine = animc_scene_cos(angle);
    for (int column = 0; column < 4; column++) {
        float a = first[column];
        first[column] = f_mix(cosine, a, -sine, second[column]);
        second[column] = f_mix(sine, a, cosine, second[column]);
    }
}

static void scale_matrix(animc_matrix *matrix, const float scale[3]) {
    for (int i = 0; i < 12; i++) {
        matrix->m[i / 4][i % 4] = f_mul(matrix->m[i / 4][i % 4], scale[i / 4]);
    }
}

static void move_matrix(animc_matrix *matrix, const float pos[3], float sign) {
    matrix->m[0][3] = f_add(matrix->m[0][3], f_mul(pos[0], sign));
    matrix->m[1][3] = f_sub(matrix->m[1][3], f_mul(pos[1], sign));
    matrix->m[2][3] = f_add(matrix->m[2][3], f_mul(pos[2], sign));
}

/* A model from a file is scaled and then turned. A primitive is turned first, so an uneven scale
 * shears it. */
static void own_matrix(const animc_scene_drawing *drawing, int id, animc_matrix *matrix) {
    static const uint8_t orders[3][3] = {{0, 1, 2}, {2, 1, 0}, {2, 0, 1}};
    const animc_scene *scene = drawing->scene;
    const animc_shape *shape = shape_of_object(drawing, id);
    const uint8_t *axes = orders[shape != NULL ? shape->order % 3 : 0];
    const float *ang = animc_scene_get(scene, id, ANIMC_ANG);
    bool is_model = shape != NULL && shape->kind == ANIMC_KIND_MODEL;
    animc_draw_identity(matrix);
    if (is_model) {
        scale_matrix(matrix, animc_scene_get(scene, id, ANIMC_SCALE));
    }
    for (int i = 0; i < 3; i++) {
        turn_matrix(matrix, axes[i], ang[axes[i]]);
    }
    if (!is_model) {
        scale_matrix(matrix, animc_scene_get(scene, id, ANIMC_SCALE));
    }
    move_matrix(matrix, animc_scene_get(scene, id, ANIMC_POS), 1.0f);
    if (animc_scene_field(scene, id, ANIMC_FIELD_MODE) & ANIMC_OBJ_SKY) {
        const float *camera = animc_scene_view(scene, ANIMC_POS);
        matrix->m[0][3] = f_mul(camera[0], DRAW_SKY_SHARE);
        matrix->m[2][3] = f_mul(camera[2], DRAW_SKY_SHARE);
    }
}

/* `ancestors` is what the finished matrices of all the object's ancestors do together. */
static void inherit_matrix(const animc_scene_drawing *drawing, int id, int parent,
                           const animc_matrix *ancestors, animc_matrix *matrix) {
    const uint32_t billboard = ANIMC_OBJ_XFRONT | ANIMC_OBJ_TREE | ANIMC_OBJ_LOOKAT;
    const animc_shape *shape = shape_of_object(drawing, id);
    uint32_t mode = animc_scene_field(drawing->scene, id, ANIMC_FIELD_MODE);
    if ((mode & ANIMC_OBJ_LAND) || (shape != NULL && shape->kind == ANIMC_KIND_MODEL)) {
        return;
    }
    if (mode & billboard) {
        move_matrix(matrix, animc_scene_get(drawing->scene, parent, ANIMC_POS), 1.0f);
    } else {
        animc_draw_compose(ancestors, matrix, matrix);
    }
}

/* HGIMG3 follows a child's matrix with the finished matrix of every ancestor, and not only its
 * parent's, so a grandparent acts twice. */
void animc_object_matrix(const animc_scene_drawing *drawing, int id, animc_matrix *matrix) {
    int chain[DRAW_MOST_ANCESTORS + 1];
    int count = 0;
    for (int link = id; link >= 0 && count <= DRAW_MOST_ANCESTORS;
         link = animc_scene_parent(drawing->scene, link)) {
        chain[count++] = link;
    }
    animc_matrix ancestors[2];
    animc_draw_identity(&ancestors[(count - 1) & 1]);
    for (int i = count - 1; i >= 0; i--) {
        own_matrix(drawing, chain[i], matrix);
        if (i + 1 < count) {
            inherit_matrix(drawing, chain[i], chain[i + 1], &ancestors[i & 1], matrix);
        }
        if (i > 0) {
            animc_draw_compose(&ancestors[i & 1], matrix, &ancestors[(i - 1) & 1]);
        }
    }
}

/* ---- The light, the camera and the background ---- */

void animc_object_light(const animc_scene *scene, int id, bool roll, animc_light *light) {
    const float *ang =
        animc_scene_get(scene, animc_scene_light(scene, id, ANIMC_LIGHT_DIRECTION), ANIMC_ANG);
    const float *colour =
        animc_scene_get(scene, animc_scene_light(scene, id, ANIMC_LIGHT_COLOUR), ANIMC_SCALE);
    const float *ambient =
        animc_scene_get(scene, animc_scene_light(scene, id, ANIMC_LIGHT_AMBIENT), ANIMC_DIR);
    animc_matrix turn;
    animc_draw_identity(&turn);
    turn_matrix(&turn, 0, ang[0]);
    turn_matrix(&turn, 1, ang[1]);
    turn_matrix(&turn, 2, roll ? -ang[2] : 0.0f);
    for (int i = 0; i < 3; i++) {
        light->direction[i] = turn.m[i][2];
        light->colour[i] = f_div(colour[i], 255.0f);
        light->ambient[i] = f_div(ambient[i], 255.0f);
    }
}

static void set_scene_camera(const animc_scene *scene, animc_draw_list *list) {
    const float *ang = animc_scene_view(scene, ANIMC_ANG);
    const float *lens = animc_scene_view(scene, ANIMC_EFX);
    animc_camera *camera = &list->camera;
    animc_draw_identity(&camera->view);
    move_matrix(&camera->view, animc_scene_view(scene, ANIMC_POS), -1.0f);
    for (unsigned axis = 3; axis-- > 0;) {
        turn_matrix(&camera->view, axis, -ang[axis]);
    }
    float half_angle = f_mul(lens[0], 0.5f);
    camera->focal = f_div(f_mul(f_mul(f_of(list->height), 0.5f), animc_scene_cos(half_angle)),
                          animc_scene_sin(half_angle));
    camera->near_plane = lens[1];
    camera->far_plane = lens[2];
}

static void add_background(const animc_scene_art *art, animc_draw_list *list) {
    const animc_texture *texture =
        art->clear == ANIMC_CLEAR_TEXTURE ? animc_art_texture(art, art->clear_value) : NULL;
    list->clears = art->clear != ANIMC_CLEAR_NOTHING && art->clear != ANIMC_CLEAR_BLUR;
    for (int i = 0; art->clear == ANIMC_CLEAR_COLOUR && i < 3; i++) {
        list->background[i] = (uint8_t)((uint32_t)art->clear_value >> (16 - 8 * i));
    }
    if (texture == NULL && art->clear != ANIMC_CLEAR_BLUR) {
        return;
    }
    static const float first[4] = {-0.5f, -0.5f, 0.0f, 0.0f};
    float last[4];
    last[0] = f_sub(f_of(list->width), 0.5f);
    last[1] = f_sub(f_of(list->height), 0.5f);
    last[2] = f_of(texture != NULL ? texture->width : 0u);
    last[3] = f_of(texture != NULL ? texture->height : 0u);
    animc_draw_paint paint;
    bool copies = texture != NULL || art->clear_value > ANIMC_EFX_OPAQUE;
    animc_efx_paint(copies ? ANIMC_EFX_OPAQUE : art->clear_value, false, texture, &paint);
    paint.colour = texture != NULL ? paint.colour : 0;
    animc_vertex *quad = animc_draw_quad(list, &paint);
    if (quad != NULL) {
        animc_draw_span_quad(quad, first, last);
    }
}

/* ---- The order ---- */

enum { PASS_SKY, PASS_FIRST, PASS_PLAIN, PASS_SORTED, PASS_LATE, PASS_COUNT };
enum { TURNS_PER_PASS = 3, TURN_SORTED = PASS_SORTED * TURNS_PER_PASS, TURN_NEVER = 31 };

/* A frame is a row of turns: one for each kind of shape in each pass, but a single one for all that
 * is sorted. Within a turn, ids ascend. */
static unsigned turn_of_object(const animc_scene_drawing *drawing, int id) {
    const animc_shape *shape = shape_of_object(drawing, id);
    if (shape == NULL || !animc_scene_shown(drawing->scene, id)) {
        return TURN_NEVER;
    }
    uint32_t mode = animc_scene_field(drawing->scene, id, ANIMC_FIELD_MODE);
    unsigned kind = shape->kind % TURNS_PER_PASS;
    if (mode & (ANIMC_OBJ_SKY | ANIMC_OBJ_FIRST)) {
        unsigned pass = (mode & ANIMC_OBJ_SKY) ? PASS_SKY : PASS_FIRST;
        return pass * TURNS_PER_PASS + kind;
    }
    if (mode & ANIMC_OBJ_LATE) {
        /* Here sprites and primitives change places. */
        return PASS_LATE * TURNS_PER_PASS + (TURNS_PER_PASS - kind) % TURNS_PER_PASS;
    }
    return (mode & ANIMC_OBJ_SORT) && kind != ANIMC_KIND_SPRITE
               ? TURN_SORTED
               : PASS_PLAIN * TURNS_PER_PASS + kind;
}

static void add_object(const animc_scene_drawing *drawing, int id) {
    const animc_shape *shape = shape_of_object(drawing, id);
    shape->code(drawing, shape, id);
}

/* A borrowed vertex holds a sorted object's key in its position: the depth, and a rank that breaks
 * ties. The rank is the id, plus this for a primitive, and a float holds it exactly. */
#define DRAW_PRIMITIVE_RANK 65536

/* The depth is that of the object's own pos, whose y HGIMG3 forgets to flip here. */
static void make_sort_key(const animc_scene_drawing *drawing, int id, animc_vertex *key) {
    const animc_camera *camera = &drawing->list->camera;
    float seen[3];
    animc_draw_transform(&camera->view, animc_scene_get(drawing->scene, id, ANIMC_POS), seen);
    float depth = f_mul(f_div(camera->far_plane, f_sub(camera->far_plane, camera->near_plane)),
                        f_sub(1.0f, f_div(camera->near_plane, -seen[2])));
    bool is_model = shape_of_object(drawing, id)->kind == ANIMC_KIND_MODEL;
    key->position[0] = f_is_nan(depth) ? 0.0f : depth;
    key->position[1] = draw_real((int32_t)id + (is_model ? 0 : DRAW_PRIMITIVE_RANK));
}

static bool key_is_earlier(const animc_vertex *a, const animc_vertex *b) {
    return a->position[0] != b->position[0] ? a->position[0] > b->position[0]
                                            : a->position[1] < b->position[1];
}

static void swap_keys(animc_vertex *a, animc_vertex *b) {
    for (int i = 0; i < 2; i++) {
        float kept = a->position[i];
        a->position[i] = b->position[i];
        b->position[i] = kept;
    }
}

/* Restores a heap, whose earliest key is at the root, below `at`. */
static void sift_key(animc_vertex *heap, uint32_t count, uint32_t at) {
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && key_is_earlier(&heap[child + 1], &heap[child]);
        if (!key_is_earlier(&heap[child], &heap[at])) {
            return;
        }
        swap_keys(&heap[at], &heap[child]);
    }
}

/* The keys take the far end of the list's vertices, which is kept from the draws meanwhile. */
static void add_sorted_objects(const animc_scene_drawing *drawing, int first) {
    animc_draw_list *list = drawing->list;
    const uint32_t capacity = list->vertex_capacity;
    for (int id = first; id >= 0; id = animc_scene_next(drawing->scene, id)) {
        if (turn_of_object(drawing, id) != TURN_SORTED) {
            continue;
        }
        if (list->vertex_capacity == list->vertex_count) {
            list->dropped++;
        } else {
            make_sort_key(drawing, id, &list->vertices[--list->vertex_capacity]);
        }
    }
    uint32_t count = capacity - list->vertex_capacity;
    animc_vertex *heap = count != 0 ? list->vertices + list->vertex_capacity : NULL;
    for (uint32_t at = count / 2; at-- > 0;) {
        sift_key(heap, count, at);
    }
    while (count != 0) {
        add_object(drawing, (int)(f_truncate(heap[0].position[1]) % DRAW_PRIMITIVE_RANK));
        swap_keys(&heap[0], &heap[--count]);
        sift_key(heap, count, 0);
    }
    list->vertex_capacity = capacity;
}

void animc_draw_scene(const animc_scene_drawing *drawing) {
    const animc_scene *scene = drawing->scene;
    animc_draw_list *list = drawing->list;
    animc_draw_begin(list, drawing->art->width, drawing->art->height);
    set_scene_camera(scene, list);
    animc_object_light(scene, ANIMC_CAMERA, true, &list->light);
    add_background(drawing->art, list);
    /* Most turns are empty. One walk finds the others, and each then takes a walk of its own. */
    const int first = animc_scene_next(scene, -1);
    uint32_t turns = 0;
    for (int id = first; id >= 0; id = animc_scene_next(scene, id)) {
        turns |= UINT32_C(1) << turn_of_object(drawing, id);
    }
    for (unsigned turn = 0; turn < PASS_COUNT * TURNS_PER_PASS; turn++) {
        if (((turns >> turn) & 1u) == 0) {
            continue;
        }
        if (turn == TURN_SORTED) {
            add_sorted_objects(drawing, first);
            continue;
        }
        for (int id = first; id >= 0; id = animc_scene_next(scene, id)) {
            if (turn_of_object(drawing, id) == turn) {
                add_object(drawing, id);
            }
        }
    }
}
