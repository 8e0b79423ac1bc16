#include "render/rig.h"

#include "base/trig.h"
#include "model/textures.h"
#include "review/page.h"

#include <math.h>
#include <string.h>

enum { MOST_AXES = 256, SPHERE_RINGS = 8, SPHERE_SEGMENTS = 16, SPIKE_SIDES = 4 };

#define BONE_COLOUR UINT32_C(0xE8A33D)
// A bone's half width, as a share of its length.
#define SPIKE_WIDTH 0.09f

Rig *rig_new(Context *context, const Model *model, const PackedSet *poses) {
    Arena *arena = context->arena;
    Rig *rig = ARENA_NEW(arena, Rig);
    size_t bindings = 0;
    for (size_t i = 0; model && i < model->meshes.count; i++) {
        size_t count = model->meshes.items[i].binding_count;
        bindings = count > bindings ? count : bindings;
    }
    for (size_t i = 0; i < poses->skeleton.bone_count; i++) {
        rig->has_joints |= poses->source->bones.items[i].parent != NAME_NONE;
    }
    if (model && model->triangle_count != 0) {
        const Model *textured = model_with_images(context, model);
        rig->model = textured ? textured : model;
    }
    rig->poses = poses;
    // Keys that come without a model are the Motion Accelerator's, and have DirectX's axes.
    rig->axes = model ? model->axes : ANIMC_AXES_LEFT_Y_UP;
    rig->bones = ARENA_ARRAY(arena, animc_transform, poses->skeleton.bone_count);
    rig->look = ARENA_ARRAY(arena, float, model ? model->extras.look_size : 0);
    rig->world = ARENA_ARRAY(arena, animc_matrix, poses->skeleton.bone_count);
    rig->palette = ARENA_ARRAY(arena, animc_matrix, bindings);
    rig_sample(rig, MODEL_AT_REST, 0);
    return rig;
}

void rig_sample(Rig *rig, size_t clip, float ticks) {
    const PackedSet *poses = rig->poses;
    animc_clip_sample(&poses->skeleton, clip < poses->clip_count ? &poses->clips[clip] : NULL,
                      ticks, rig->bones);
    if (rig->model) {
        animc_look_sample_ticks(&rig->model->extras, (unsigned)clip, ticks, rig->look);
    }
}

// ---- Shapes ----

static const animc_matrix *axes_of(const Rig *rig) {
    animc_model model = {.axes = (uint8_t)rig->axes};
    return animc_draw_axes(&model);
}

// Two-sided quads of one colour, lit all the way round. NULL if there is no room.
static animc_draw *add_quads(animc_draw_list *list, const Rig *rig, size_t count, uint32_t colour,
                             animc_vertex **vertices) {
    *vertices = animc_draw_vertices(list, (uint32_t)(4 * count));
    animc_draw *draw = *vertices ? animc_draw_add(list) : NULL;
    if (!draw) {
        return NULL;
    }
    memset(*vertices, 0, 4 * count * sizeof **vertices);
    draw->shape = ANIMC_SHAPE_QUADS;
    draw->vertices = *vertices;
    draw->vertex_count = (uint32_t)(4 * count);
    draw->matrix = *axes_of(rig);
    draw->lighting = ANIMC_LIGHT_WRAPPED;
    for (size_t i = 0; i < 3; i++) {
        float level = (float)(colour >> (16 - 8 * i) & 0xFF) / 255;
        draw->colour[i] = 0.6f * level;
        draw->diffuse[i] = 0.45f * level;
        draw->light[i] = list->light.direction[i];
    }
    return draw;
}

static void cross(const float a[3], const float b[3], float out[3]) {
    for (size_t i = 0; i < 3; i++) {
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

static float length_of(const float v[3]) {
    return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

// A bone as editors draw one: two pyramids that meet near its start. Each quad is one side of both.
static void shape_spike(const float from[3], const float along[3], animc_vertex *vertices) {
    float length = length_of(along);
    float helper[3] = {0};
    helper[fabsf(along[0]) < 0.5f * length ? 0 : 1] = 1;
    float sides[2][3];
    cross(along, helper, sides[0]);
    cross(along, sides[0], sides[1]);
    for (size_t side = 0; length > 0 && side < SPIKE_SIDES; side++) {
        animc_vertex *quad = vertices + 4 * side;
        for (size_t i = 0; i < 3; i++) {
            float first = sides[0][i] / length_of(sides[0]) * (side < 2 ? 1.0f : -1.0f);
            float second = sides[1][i] / length_of(sides[1]) * (side % 2 == 0 ? 1.0f : -1.0f);
            float waist = from[i] + 0.2f * along[i];
            quad[0].position[i] = waist + first * SPIKE_WIDTH * length;
            quad[1].position[i] = from[i];
            quad[2].position[i] = waist + second * SPIKE_WIDTH * length;
            quad[3].position[i] = from[i] + along[i];
            for (size_t corner = 0; corner < 4; corner++) {
                quad[corner].normal[i] = first + second;
            }
        }
    }
}

static void joint_of(const Rig *rig, size_t bone, float out[3]) {
    const float *joint = rig->poses->source->bones.items[bone].joint;
    for (size_t i = 0; i < 3; i++) {
        const float *row = rig->world[bone].m[i];
        out[i] = row[0] * joint[0] + row[1] * joint[1] + row[2] * joint[2] + row[3];
    }
}

static void add_bones(const Rig *rig, animc_draw_list *list) {
    size_t count = rig->poses->skeleton.bone_count;
    animc_vertex *vertices = NULL;
    animc_draw *draw = add_quads(list, rig, count * SPIKE_SIDES, BONE_COLOUR, &vertices);
    for (size_t bone = 0; draw && bone < count; bone++) {
        uint32_t parent = rig->poses->source->bones.items[bone].parent;
        float from[3];
        float along[3];
        joint_of(rig, parent != NAME_NONE ? parent : bone, from);
        joint_of(rig, bone, along);
        for (size_t i = 0; i < 3; i++) {
            along[i] -= from[i];
        }
        if (length_of(along) > 0) {
            shape_spike(from, along, vertices);
            vertices += 4 * SPIKE_SIDES;
        } else {
            draw->vertex_count -= 4 * SPIKE_SIDES;
        }
    }
}

// Red, green and blue for each bone's x, y and z, in rows from the top left.
static void add_axes(const Rig *rig, animc_draw_list *list) {
    static const uint32_t colours[3] = {0xD9453D, 0x3FA34D, 0x3F6FD9};
    const float spacing = 2.2f;
    size_t count = rig->poses->skeleton.bone_count;
    count = count < MOST_AXES ? count : MOST_AXES;
    size_t columns = (size_t)ceil(sqrt((double)count));
    for (size_t axis = 0; count != 0 && axis < 3; axis++) {
        animc_vertex *vertices = NULL;
        animc_draw *draw = add_quads(list, rig, count * SPIKE_SIDES, colours[axis], &vertices);
        for (size_t bone = 0; draw && bone < count; bone++) {
            size_t row = bone / columns;
            const animc_matrix *turn = &rig->world[bone];
            const float from[3] = {spacing * (float)(bone % columns), -spacing * (float)row, 0};
            const float along[3] = {turn->m[0][axis], turn->m[1][axis], turn->m[2][axis]};
            shape_spike(from, along, vertices + 4 * SPIKE_SIDES * bone);
        }
    }
}

// It shows through the meshes, since most of it is usually inside.
static void add_sphere(const Rig *rig, const RigSphere *sphere, animc_draw_list *list) {
    animc_vertex *vertices = NULL;
    animc_draw *draw = add_quads(list, rig, (size_t)SPHERE_RINGS * SPHERE_SEGMENTS,
                                 series_colour(sphere->series), &vertices);
    if (!draw) {
        return;
    }
    draw->blend = ANIMC_BLEND_MIX;
    draw->colour[3] = 0.25f;
    draw->flags = 0;
    float centre[3];
    joint_of(rig, sphere->bone, centre);
    for (size_t i = 0; i < draw->vertex_count; i++) {
        size_t ring = i / 4 / SPHERE_SEGMENTS + (i % 4 >= 2);
        size_t segment = i / 4 % SPHERE_SEGMENTS + (i % 4 == 1 || i % 4 == 2);
        double down = TRIG_PI * (double)ring / SPHERE_RINGS;
        double around = 2 * TRIG_PI * (double)segment / SPHERE_SEGMENTS;
        vertices[i].normal[0] = (float)(trig_sin(down) * trig_cos(around));
        vertices[i].normal[1] = (float)trig_cos(down);
        vertices[i].normal[2] = (float)(trig_sin(down) * trig_sin(around));
        for (size_t axis = 0; axis < 3; axis++) {
            vertices[i].position[axis] = centre[axis] + sphere->radius * vertices[i].normal[axis];
        }
    }
}

void rig_draw(const Rig *rig, animc_draw_list *list) {
    if (rig->model) {
        animc_model_place(&rig->model->runtime, rig->bones, rig->world);
        animc_posed posed = {&rig->model->extras, rig->world, rig->look, rig->palette};
        animc_draw_model(list, &posed, NULL);
    } else {
        animc_clip_matrices(&rig->poses->skeleton, rig->bones, rig->world);
        (rig->has_joints ? add_bones : add_axes)(rig, list);
    }
    for (size_t i = 0; i < rig->spheres.count; i++) {
        if (rig->spheres.items[i].bone < rig->poses->skeleton.bone_count) {
            add_sphere(rig, &rig->spheres.items[i], list);
        }
    }
}
