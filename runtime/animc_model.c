/* Places a model's nodes and bends its skins. Arithmetic goes through the sampler's helpers, so
 * that it too gives the same bits on every target. */
#include "animc_model.h"

#include "animc_clip_lanes.h"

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
    return float_div(float_mul(keys->duration, MILLISECONDS_PER_SECOND), ticks_per_second(keys));
}

float animc_model_ticks(const animc_model *model, unsigned clip, float milliseconds) {
    if (clip >= model->clip_count) {
        return 0.0f;
    }
    float rate = ticks_per_second(&model->clips[clip]);
    return float_div(float_mul(milliseconds, rate), MILLISECONDS_PER_SECOND);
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
    float loops = length > 0.0f ? float_div(milliseconds, length) : MOST_LOOPS;
    if (!(loops > -MOST_LOOPS && loops < MOST_LOOPS)) {
        return 0.0f;
    }
    float left = float_sub(milliseconds, float_mul((float)(int32_t)loops, length));
    return left < 0.0f ? float_add(left, length) : left;
}

void animc_model_pose(const animc_model *model, unsigned clip, float milliseconds,
                      animc_transform *bones, animc_matrix *world) {
    animc_model_sample(model, clip, animc_model_loop(model, clip, milliseconds), bones);
    animc_model_place(model, bones, world);
}

/* ---- Drawing ---- */

void animc_mesh_palette(const animc_mesh *mesh, const animc_matrix *world, animc_matrix *palette) {
    for (size_t i = 0; i < mesh->binding_count; i++) {
        const animc_binding *binding = &mesh->bindings[i];
        animc_matrix_multiply(&world[binding->node], &binding->offset, &palette[i]);
    }
}

static float dot(const float *a, const float *b) {
    return float_add(float_mix(a[0], b[0], a[1], b[1]), float_mul(a[2], b[2]));
}

/* What turns normals so that they stay upright on a stretched or mirrored surface: the cofactors,
 * which are the inverse transpose but for a factor. */
static void normal_matrix(const animc_matrix *matrix, animc_matrix *out) {
    for (int row = 0; row < 3; row++) {
        const float *a = matrix->m[(row + 1) % 3];
        const float *b = matrix->m[(row + 2) % 3];
        out->m[row][0] = float_mix(a[1], b[2], -a[2], b[1]);
        out->m[row][1] = float_mix(a[2], b[0], -a[0], b[2]);
        out->m[row][2] = float_mix(a[0], b[1], -a[1], b[0]);
    }
    if (dot(matrix->m[0], out->m[0]) < 0.0f) {
        for (int i = 0; i < 9; i++) {
            out->m[i / 3][i % 3] = -out->m[i / 3][i % 3];
        }
    }
}

static void blend_palette(const animc_weights *weights, const animc_matrix *palette,
                          animc_matrix *out) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            float sum = 0.0f;
            for (int i = 0; i < 4 && weights->weight[i] > 0.0f; i++) {
                float element = palette[weights->binding[i]].m[row][column];
                sum = float_add(sum, float_mul(element, weights->weight[i]));
            }
            out->m[row][column] = sum;
        }
    }
}

static void move_vertex(const animc_vertex *from, const animc_matrix *matrix,
                        const animc_matrix *turn, animc_vertex *out) {
    const float position[3] = {from->position[0], from->position[1], from->position[2]};
    const float normal[3] = {from->normal[0], from->normal[1], from->normal[2]};
    for (int axis = 0; axis < 3; axis++) {
        out->position[axis] = float_add(dot(matrix->m[axis], position), matrix->m[axis][3]);
        out->normal[axis] = dot(turn->m[axis], normal);
    }
    out->uv[0] = from->uv[0];
    out->uv[1] = from->uv[1];
}

void animc_vertices_move(const animc_vertex *from, size_t count, const animc_matrix *matrix,
                         animc_vertex *out) {
    animc_matrix turn;
    normal_matrix(matrix, &turn);
    for (size_t i = 0; i < count; i++) {
        move_vertex(&from[i], matrix, &turn, &out[i]);
    }
}

void animc_vertices_skin(const animc_vertex *from, const animc_weights *weights, size_t count,
                         const animc_matrix *palette, animc_vertex *out) {
    for (size_t i = 0; i < count; i++) {
        animc_matrix blend;
        animc_matrix turn;
        blend_palette(&weights[i], palette, &blend);
        normal_matrix(&blend, &turn);
        move_vertex(&from[i], &blend, &turn, &out[i]);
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
