/* Expands compact vertices and applies morphs, ahead of the skinning in animc_model.c. */
#include "animc_model_extras.h"

#include "animc_float.h"

/* Compact weights are expanded on the stack, this many at a time. */
#define WEIGHTS_AT_ONCE 8

/* ---- The compact form ---- */

/* 1 / sqrt(x) for x from 1/3 to 1: a straight line, then Newton's method. */
static float inverse_root(float x) {
    float y = f_sub(1.95f, x);
    for (int step = 0; step < 2; step++) {
        y = f_mul(y, f_sub(1.5f, f_mul(f_mul(0.5f, x), f_mul(y, y))));
    }
    return y;
}

/* A direction is stored as the point where it meets the octahedron |x| + |y| + |z| = 1. The half
 * with z >= 0 is seen from above, and the other half is folded out into the square's corners. */
static void expand_normal(const int8_t packed[2], float normal[3]) {
    int x = (int)packed[0];
    int y = (int)packed[1];
    int z = ANIMC_COMPACT_NORMAL_ONE - (x < 0 ? -x : x) - (y < 0 ? -y : y);
    if (z < 0) {
        x += x < 0 ? -z : z;
        y += y < 0 ? -z : z;
    }
    const float unit = 1.0f / (float)ANIMC_COMPACT_NORMAL_ONE;
    int32_t square = (int32_t)x * x + (int32_t)y * y + (int32_t)z * z;
    float scale = f_mul(inverse_root(f_mul(f_mul((float)square, unit), unit)), unit);
    normal[0] = f_mul((float)x, scale);
    normal[1] = f_mul((float)y, scale);
    normal[2] = f_mul((float)z, scale);
}

void animc_compact_expand(const animc_compact_mesh *mesh, uint32_t index, animc_vertex *vertex,
                          animc_weights *weights) {
    if (vertex != NULL) {
        const animc_compact_vertex *packed = &mesh->vertices[index];
        for (int axis = 0; axis < 3; axis++) {
            float offset = f_mul((float)packed->position[axis], mesh->position_step[axis]);
            vertex->position[axis] = f_add(mesh->position_least[axis], offset);
        }
        for (int axis = 0; axis < 2; axis++) {
            float offset = f_mul((float)packed->uv[axis], mesh->uv_step[axis]);
            vertex->uv[axis] = f_add(mesh->uv_least[axis], offset);
        }
        expand_normal(packed->normal, vertex->normal);
    }
    for (int i = 0; i < 4 && weights != NULL; i++) {
        weights->binding[i] = mesh->weights[index].binding[i];
        weights->weight[i] =
            f_div((float)mesh->weights[index].weight[i], (float)ANIMC_COMPACT_WEIGHT_ONE);
    }
}

static void skin_compact(const animc_compact_mesh *compact, uint32_t count,
                         const animc_matrix *palette, animc_vertex *vertices) {
    animc_weights weights[WEIGHTS_AT_ONCE];
    for (uint32_t first = 0; first < count; first += WEIGHTS_AT_ONCE) {
        uint32_t batch = count - first < WEIGHTS_AT_ONCE ? count - first : WEIGHTS_AT_ONCE;
        for (uint32_t i = 0; i < batch; i++) {
            animc_compact_expand(compact, first + i, NULL, &weights[i]);
        }
        animc_vertices_skin(vertices + first, weights, batch, palette, vertices + first);
    }
}

/* ---- Morphs ---- */

static void add_scaled(const float *offset, float weight, int count, float *values) {
    for (int i = 0; i < count; i++) {
        values[i] = f_add(values[i], f_mul(offset[i], weight));
    }
}

/* Through a volatile, or the compiler would turn the copy into a call of memcpy. */
static void copy_vertex(const animc_vertex *from, volatile animc_vertex *to) {
    for (int axis = 0; axis < 3; axis++) {
        to->position[axis] = from->position[axis];
        to->normal[axis] = from->normal[axis];
    }
    to->uv[0] = from->uv[0];
    to->uv[1] = from->uv[1];
}

static void apply_morph(const animc_morph *morph, float weight, animc_vertex *vertices) {
    for (uint32_t i = 0; i < morph->offset_count; i++) {
        const animc_morph_offset *offset = &morph->offsets[i];
        animc_vertex *vertex = &vertices[offset->vertex];
        add_scaled(offset->position, weight, 3, vertex->position);
        add_scaled(offset->normal, weight, 3, vertex->normal);
        if (morph->paints != NULL) {
            add_scaled(morph->paints[i].uv, weight, 2, vertex->uv);
        }
    }
}

void animc_model_morph(const animc_model_extras *extras, unsigned mesh, const float *look,
                       animc_vertex *out) {
    if (mesh >= extras->model->mesh_count) {
        return;
    }
    const animc_mesh *plain = &extras->model->meshes[mesh];
    const animc_mesh_extras *more = &extras->meshes[mesh];
    const float *weights = look != NULL ? look : extras->rest_look;
    for (uint32_t i = 0; i < plain->vertex_count; i++) {
        if (more->compact != NULL) {
            animc_compact_expand(more->compact, i, &out[i], NULL);
        } else {
            copy_vertex(&plain->vertices[i], &out[i]);
        }
    }
    for (unsigned i = more->first_morph; i < (unsigned)more->first_morph + more->morph_count; i++) {
        if (weights[i] != 0.0f) {
            apply_morph(&extras->morphs[i], weights[i], out);
        }
    }
}

void animc_model_deform(const animc_model_extras *extras, unsigned mesh, const animc_matrix *world,
                        const float *look, animc_matrix *palette, animc_vertex *out) {
    if (mesh >= extras->model->mesh_count) {
        return;
    }
    const animc_mesh *plain = &extras->model->meshes[mesh];
    const animc_mesh_extras *more = &extras->meshes[mesh];
    if (more->compact == NULL && more->morph_count == 0) {
        animc_mesh_deform(plain, world, palette, out);
        return;
    }
    animc_model_morph(extras, mesh, look, out);
    animc_mesh_palette(plain, world, palette);
    if (plain->binding_count == 0) {
        animc_vertices_move(out, plain->vertex_count, &world[plain->node], out);
    } else if (more->compact != NULL) {
        skin_compact(more->compact, plain->vertex_count, palette, out);
    } else {
        animc_vertices_skin(out, plain->weights, plain->vertex_count, palette, out);
    }
}

/* ---- Colours ---- */

/* What a morph adds to a vertex's colour, or NULL. */
static const float *repaint_of(const animc_morph *morph, uint32_t vertex) {
    uint32_t low = 0;
    for (uint32_t end = morph->paints != NULL ? morph->offset_count : 0; low < end;) {
        uint32_t middle = low + (end - low) / 2;
        if (morph->offsets[middle].vertex == vertex) {
            return morph->paints[middle].rgba;
        }
        if (morph->offsets[middle].vertex < vertex) {
            low = middle + 1;
        } else {
            end = middle;
        }
    }
    return NULL;
}

/* A colour is summed in floats, a vertex at a time, so that it is rounded and clamped only once. */
void animc_model_colours(const animc_model_extras *extras, unsigned mesh, const float *look,
                         animc_vertex_colour *out) {
    if (mesh >= extras->model->mesh_count) {
        return;
    }
    const animc_mesh_extras *more = &extras->meshes[mesh];
    const float *weights = look != NULL ? look : extras->rest_look;
    for (uint32_t vertex = 0; vertex < extras->model->meshes[mesh].vertex_count; vertex++) {
        float sum[4];
        for (int c = 0; c < 4; c++) {
            sum[c] = more->colours != NULL ? (float)more->colours[vertex].rgba[c] : 255.0f;
        }
        for (unsigned i = more->first_morph; i < (unsigned)more->first_morph + more->morph_count;
             i++) {
            const float *repaint = repaint_of(&extras->morphs[i], vertex);
            if (repaint != NULL) {
                add_scaled(repaint, weights[i], 4, sum);
            }
        }
        for (int c = 0; c < 4; c++) {
            float level = sum[c] > 0.0f ? (sum[c] < 255.0f ? sum[c] : 255.0f) : 0.0f;
            out[vertex].rgba[c] = (uint8_t)f_add(level, 0.5f);
        }
    }
}
