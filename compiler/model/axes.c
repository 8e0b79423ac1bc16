// Converts a model to right-handed axes with Y up and counter-clockwise faces.
#include "model/axes.h"

// New axis i is old axis `source[i]`, negated where `negate[i]`.
typedef struct AxisChange {
    int source[3];
    bool negate[3];
    bool mirrors;
    bool was_clockwise;
} AxisChange;

static const AxisChange changes[] = {
    [ANIMC_AXES_RIGHT_Y_UP] = {{0, 1, 2}, {false, false, false}, false, false},
    [ANIMC_AXES_LEFT_Y_UP] = {{0, 1, 2}, {false, false, true}, true, true},
    [ANIMC_AXES_LEFT_Y_DOWN] = {{0, 1, 2}, {false, true, false}, true, false},
    [ANIMC_AXES_RIGHT_Z_UP] = {{0, 2, 1}, {false, false, true}, false, false},
};

// Subtracting from zero keeps "-0.0f" out of the tables.
static float negated_if(bool negate, float value) {
    return negate ? 0.0F - value : value;
}

void axes_convert_point(unsigned from, float point[3]) {
    const float old[3] = {point[0], point[1], point[2]};
    for (int i = 0; i < 3; i++) {
        point[i] = negated_if(changes[from].negate[i], old[changes[from].source[i]]);
    }
}

static void convert_matrix(const AxisChange *change, animc_matrix *matrix) {
    const animc_matrix old = *matrix;
    for (int row = 0; row < 3; row++) {
        const float *old_row = old.m[change->source[row]];
        for (int column = 0; column < 3; column++) {
            matrix->m[row][column] = negated_if(change->negate[row] != change->negate[column],
                                                old_row[change->source[column]]);
        }
        matrix->m[row][3] = negated_if(change->negate[row], old_row[3]);
    }
}

// A scale has no direction, and in a mirror a rotation turns the other way about its axis.
static void convert_channel(const AxisChange *change, ClipChannel channel, float *value) {
    const float old[3] = {value[0], value[1], value[2]};
    bool reversed = channel == CLIP_ROTATION && change->mirrors;
    for (int i = 0; i < 3; i++) {
        bool negate = channel != CLIP_SCALE && change->negate[i] != reversed;
        value[i] = negated_if(negate, old[change->source[i]]);
    }
}

static void convert_clip(Arena *arena, const AxisChange *change, Clip *clip) {
    ClipTrack *tracks = arena_copy(arena, clip->tracks, clip->track_count, sizeof *tracks);
    for (size_t i = 0; i < clip->track_count; i++) {
        ClipKey *keys = arena_copy(arena, tracks[i].keys, tracks[i].key_count, sizeof *keys);
        for (size_t k = 0; k < tracks[i].key_count; k++) {
            convert_channel(change, tracks[i].channel, keys[k].value);
        }
        tracks[i].keys = keys;
    }
    clip->tracks = tracks;
}

static void convert_transform(const AxisChange *change, animc_transform *transform) {
    convert_channel(change, CLIP_ROTATION, transform->rotation);
    convert_channel(change, CLIP_TRANSLATION, transform->translation);
    convert_channel(change, CLIP_SCALE, transform->scale);
}

// A mirror is its own inverse, so the change that leads from `to` also leads to it.
void axes_convert_transform(unsigned from, unsigned to, animc_transform *transform) {
    if (from != to) {
        convert_transform(&changes[from], transform);
        convert_transform(&changes[to], transform);
    }
}

void axes_convert_clip(Arena *arena, unsigned from, unsigned to, Clip *clip) {
    if (from != to) {
        convert_clip(arena, &changes[from], clip);
        convert_clip(arena, &changes[to], clip);
    }
}

static void convert_mesh(Arena *arena, unsigned from, animc_mesh *mesh) {
    animc_vertex *vertices =
        arena_copy(arena, mesh->vertices, mesh->vertex_count, sizeof *vertices);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        axes_convert_point(from, vertices[i].position);
        axes_convert_point(from, vertices[i].normal);
    }
    mesh->vertices = vertices;

    uint32_t *indices = arena_copy(arena, mesh->indices, mesh->index_count, sizeof *indices);
    for (size_t i = 0; i < mesh->index_count && changes[from].was_clockwise; i += 3) {
        uint32_t second = indices[i + 1];
        indices[i + 1] = indices[i + 2];
        indices[i + 2] = second;
    }
    mesh->indices = indices;

    if (mesh->binding_count > 0) {
        animc_binding *bindings =
            arena_copy(arena, mesh->bindings, mesh->binding_count, sizeof *bindings);
        for (size_t i = 0; i < mesh->binding_count; i++) {
            convert_matrix(&changes[from], &bindings[i].offset);
        }
        mesh->bindings = bindings;
    }
}

static void convert_morph(Arena *arena, unsigned from, animc_morph *morph) {
    animc_morph_offset *offsets =
        arena_copy(arena, morph->offsets, morph->offset_count, sizeof *offsets);
    for (size_t i = 0; i < morph->offset_count; i++) {
        axes_convert_point(from, offsets[i].position);
        axes_convert_point(from, offsets[i].normal);
    }
    morph->offsets = offsets;
}

void axes_convert_model(Arena *arena, Model *model) {
    const AxisChange *change = &changes[model->axes];
    for (size_t i = 0; i < model->meshes.count; i++) {
        convert_mesh(arena, model->axes, &model->meshes.items[i]);
    }
    for (size_t i = 0; i < model->morphs.count; i++) {
        convert_morph(arena, model->axes, &model->morphs.items[i]);
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        convert_matrix(change, &model->nodes.items[i].local);
        convert_transform(change, &model->clips.bones.items[i].rest);
        axes_convert_point(model->axes, model->node_sources.items[i].place);
        axes_convert_point(model->axes, model->node_sources.items[i].tip);
    }
    for (size_t i = 0; i < model->clips.clips.count; i++) {
        convert_clip(arena, change, &model->clips.clips.items[i]);
    }
    model->axes = ANIMC_AXES_RIGHT_Y_UP;
}
