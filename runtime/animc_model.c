/* Places a model's nodes and bends its skins. Arithmetic goes through the sampler's helpers, so
 * that it too gives the same bits on every target. */
#include "animc_model.h"

#include "animc_clip_wide.h"

#define MILLISECONDS_PER_SECOND 1000.0f
/* From here on a float cannot tell one loop from the next. */
#define MOST_LOOPS 16777216.0f

/* ---- Posing ---- */

static float ticks_per_second(const animc_clip *clip) {
    return clip->ticks_per_second > 0.0f ? clip->ticks_per_second : ANIMC_MODEL_FRAME_RATE;
}

float animc_model_milliseconds(const animc_model *model, unsigned clip) {
    if (clip >= model->clip_count) {
        return 0.0f;
    }
    const animc_clip *keys = &model->clips[clip];
    return f_div(f_mul(keys->duration, MILLISECONDS_PER_SECOND), ticks_per_second(keys));
}

float animc_model_ticks(const animc_model *model, unsigned clip, float milliseconds) {
    if (clip >= model->clip_count) {
        return 0.0f;
    }
    float rate = ticks_per_second(&model->clips[clip]);
    return f_div(f_mul(milliseconds, rate), MILLISECONDS_PER_SECOND);
}

void animc_model_sample(const animc_model *model, unsigned clip, float milliseconds,
                        animc_transform *bones) {
    const animc_clip *keys = clip < model->clip_count ? &model->clips[clip] : NULL;
    animc_clip_sample(model->skeleton, keys, animc_model_ticks(model, clip, milliseconds), bones);
}

/* Through a volatile, or the compiler would turn the loop into a call of memcpy. */
static void copy_matrix(const animc_matrix *from, volatile animc_matrix *to) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            to->m[row][column] = from->m[row][column];
        }
    }
}

void animc_model_place(const animc_model *model, const animc_transform *bones,
                       animc_matrix *world) {
    static const animc_skeleton lone_bone = {1, NULL, NULL};
    for (size_t i = 0; i < model->node_count; i++) {
        const animc_node *node = &model->nodes[i];
        if (bones == NULL || node->sheared) {
            copy_matrix(&node->local, &world[i]);
        } else {
            animc_clip_matrices(&lone_bone, &bones[i], &world[i]);
        }
        if (node->parent != ANIMC_MODEL_NONE) {
            animc_matrix_multiply(&world[node->parent], &world[i], &world[i]);
        }
    }
}

float animc_model_loop(const animc_model *model, unsigned clip, float milliseconds) {
    float length = animc_model_milliseconds(model, clip);
    float loops = length > 0.0f ? f_div(milliseconds, length) : MOST_LOOPS;
    if (!(loops > -MOST_LOOPS && loops < MOST_LOOPS)) {
        return 0.0f;
    }
    float left = f_sub(milliseconds, f_mul((float)(int32_t)loops, length));
    return left < 0.0f ? f_add(left, length) : left;
}

void animc_model_pose(const animc_model *model, unsigned clip, float milliseconds,
                      animc_transform *bones, animc_matrix *world) {
    animc_model_sample(model, clip, animc_model_loop(model, clip, milliseconds), bones);
    animc_model_place(model, bones, world);
}

/* ---- Skinning ---- */

void animc_mesh_palette(const animc_mesh *mesh, const animc_matrix *world, animc_matrix *palette) {
    for (size_t i = 0; i < mesh->binding_count; i++) {
        const animc_binding *binding = &mesh->bindings[i];
        animc_matrix_multiply(&world[binding->node], &binding->offset, &palette[i]);
    }
}

/* Vertices are moved WIDE at a time, each by a matrix of its own. Every vertex goes through the
 * same operations in the same order at any width. */

typedef struct skin_vector {
    wide x, y, z;
} skin_vector;

typedef struct skin_matrix {
    quad rows[3];
    /* What turns normals so that they stay upright on a stretched or mirrored surface: the
     * cofactors, which are the inverse transpose times the determinant. */
    skin_vector cofactors[3];
    wide determinant;
} skin_matrix;

WIDE_INLINE wide skin_dot(wide x, wide y, wide z, const skin_vector *vector) {
    return wide_add(wide_mix(x, vector->x, y, vector->y), wide_mul(z, vector->z));
}

WIDE_INLINE void skin_cross(const quad *a, const quad *b, skin_vector *out) {
    out->x = wide_sub(wide_mul(a->y, b->z), wide_mul(a->z, b->y));
    out->y = wide_sub(wide_mul(a->z, b->x), wide_mul(a->x, b->z));
    out->z = wide_sub(wide_mul(a->x, b->y), wide_mul(a->y, b->x));
}

WIDE_INLINE void skin_load(const void *const *matrices, skin_matrix *out) {
    quad *rows = out->rows;
    quad_gather(matrices, 0 * sizeof(float[4]), &rows[0]);
    quad_gather(matrices, 1 * sizeof(float[4]), &rows[1]);
    quad_gather(matrices, 2 * sizeof(float[4]), &rows[2]);
    skin_cross(&rows[1], &rows[2], &out->cofactors[0]);
    skin_cross(&rows[2], &rows[0], &out->cofactors[1]);
    skin_cross(&rows[0], &rows[1], &out->cofactors[2]);
    out->determinant = skin_dot(rows[0].x, rows[0].y, rows[0].z, &out->cofactors[0]);
}

WIDE_INLINE wide skin_place(const quad *row, const skin_vector *position) {
    return wide_add(skin_dot(row->x, row->y, row->z, position), row->w);
}

WIDE_INLINE wide skin_turn(const skin_vector *row, const skin_vector *normal) {
    return skin_dot(row->x, row->y, row->z, normal);
}

/* A vertex is two groups of four floats: the position and the normal's x, and then the rest of the
 * normal and the texture coordinates. */
WIDE_INLINE void skin_apply(const skin_matrix *matrix, const void *const *from, void *const *to) {
    quad front;
    quad back;
    quad_gather(from, 0, &front);
    quad_gather(from, sizeof(float[4]), &back);
    skin_vector position;
    skin_vector normal;
    position.x = front.x;
    position.y = front.y;
    position.z = front.z;
    normal.x = wide_negate_if_below_zero(front.w, matrix->determinant);
    normal.y = wide_negate_if_below_zero(back.x, matrix->determinant);
    normal.z = wide_negate_if_below_zero(back.y, matrix->determinant);
    front.x = skin_place(&matrix->rows[0], &position);
    front.y = skin_place(&matrix->rows[1], &position);
    front.z = skin_place(&matrix->rows[2], &position);
    front.w = skin_turn(&matrix->cofactors[0], &normal);
    back.x = skin_turn(&matrix->cofactors[1], &normal);
    back.y = skin_turn(&matrix->cofactors[2], &normal);
    quad_scatter(&front, to, 0);
    quad_scatter(&back, to, sizeof(float[4]));
}

WIDE_INLINE lanes skin_add_weighted(lanes sum, const float *elements, lanes weight) {
    return lanes_add(sum, lanes_mul(lanes_load(elements), weight));
}

WIDE_INLINE void skin_blend(const animc_weights *weights, const animc_matrix *palette,
                            animc_matrix *out) {
    for (size_t at = 0; at < 4; at += LANES) {
        lanes x = lanes_all(0.0f);
        lanes y = x;
        lanes z = x;
        for (size_t i = 0; i < 4 && weights->weight[i] > 0.0f; i++) {
            const animc_matrix *matrix = &palette[weights->binding[i]];
            lanes weight = lanes_all(weights->weight[i]);
            x = skin_add_weighted(x, matrix->m[0] + at, weight);
            y = skin_add_weighted(y, matrix->m[1] + at, weight);
            z = skin_add_weighted(z, matrix->m[2] + at, weight);
        }
        lanes_store(out->m[0] + at, x);
        lanes_store(out->m[1] + at, y);
        lanes_store(out->m[2] + at, z);
    }
}

/* Element `i` of a group of `count` vertices. Spare elements repeat the last. */
WIDE_INLINE size_t skin_member(size_t i, size_t count) {
    return i < count ? i : count - 1;
}

WIDE_INLINE void skin_group(const skin_matrix *matrix, const animc_vertex *from, size_t count,
                            animc_vertex *out) {
    wide_sources sources;
    wide_targets targets;
    WIDE_EACH(i, sources[i] = &from[skin_member(i, count)]);
    WIDE_EACH(i, targets[i] = &out[skin_member(i, count)]);
    skin_apply(matrix, sources, targets);
}

WIDE_INLINE void skin_weighted_group(const animc_vertex *from, const animc_weights *weights,
                                     size_t count, const animc_matrix *palette, animc_vertex *out) {
    animc_matrix blends[WIDE];
    wide_sources matrices;
    skin_matrix matrix;
    WIDE_EACH(i, skin_blend(&weights[skin_member(i, count)], palette, &blends[i]));
    WIDE_EACH(i, matrices[i] = &blends[i]);
    skin_load(matrices, &matrix);
    skin_group(&matrix, from, count, out);
}

void animc_vertices_move(const animc_vertex *from, size_t count, const animc_matrix *matrix,
                         animc_vertex *out) {
    wide_sources matrices;
    skin_matrix shared;
    WIDE_EACH(i, matrices[i] = matrix);
    skin_load(matrices, &shared);
    size_t first = 0;
    for (; count - first >= WIDE; first += WIDE) {
        skin_group(&shared, from + first, WIDE, out + first);
    }
    if (WIDE > 1 && first < count) {
        skin_group(&shared, from + first, count - first, out + first);
    }
}

void animc_vertices_skin(const animc_vertex *from, const animc_weights *weights, size_t count,
                         const animc_matrix *palette, animc_vertex *out) {
    size_t first = 0;
    for (; count - first >= WIDE; first += WIDE) {
        skin_weighted_group(from + first, weights + first, WIDE, palette, out + first);
    }
    if (WIDE > 1 && first < count) {
        skin_weighted_group(from + first, weights + first, count - first, palette, out + first);
    }
}

void animc_mesh_deform(const animc_mesh *mesh, const animc_matrix *world, animc_matrix *palette,
                       animc_vertex *out) {
    size_t count = mesh->vertices != NULL ? (size_t)mesh->vertex_count : 0;
    animc_mesh_palette(mesh, world, palette);
    if (mesh->weights != NULL) {
        animc_vertices_skin(mesh->vertices, mesh->weights, count, palette, out);
    } else {
        animc_vertices_move(mesh->vertices, count, &world[mesh->node], out);
    }
}

/* ---- Drawing ---- */

uint32_t animc_mesh_index(const animc_mesh *mesh, uint32_t at) {
    if (at >= mesh->index_count) {
        return 0;
    }
    if (mesh->index_size == sizeof(uint8_t)) {
        return ((const uint8_t *)mesh->indices)[at];
    }
    if (mesh->index_size == sizeof(uint16_t)) {
        return ((const uint16_t *)mesh->indices)[at];
    }
    return ((const uint32_t *)mesh->indices)[at];
}

void animc_matrix_expand(const animc_matrix *matrix, float out[16]) {
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 3; row++) {
            out[4 * column + row] = matrix->m[row][column];
        }
        out[4 * column + 3] = column == 3 ? 1.0f : 0.0f;
    }
}
