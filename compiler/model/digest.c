// Hashes of a model's meshes and morphs, and its fingerprint.
#include "model/digest.h"

#include "base/hash.h"

#include <string.h>

// ---- Parts. These hashes are only compared within one run, so byte order does not matter. ----

static uint64_t chain(uint64_t digest, const void *bytes, size_t size) {
    const uint64_t both[2] = {digest, hash64((Str){bytes, size})};
    return hash64((Str){(const char *)both, sizeof both});
}

static uint64_t chain_floats(uint64_t digest, const float *values, size_t count) {
    float plain[4];
    for (size_t i = 0; i < count; i++) {
        plain[i] = values[i] + 0.0F; // makes the two zeroes one
    }
    return chain(digest, plain, count * sizeof *plain);
}

static uint64_t chain_label(uint64_t digest, const Labels *labels, size_t item) {
    Str name = labels->names.list.items[item];
    return chain(digest, name.data, name.length);
}

static uint64_t digest_weights(const Model *model, const animc_mesh *mesh, uint32_t vertex) {
    uint64_t sum = 0;
    for (size_t i = 0; i < 4 && mesh->weights && mesh->weights[vertex].weight[i] > 0; i++) {
        const animc_binding *binding = &mesh->bindings[mesh->weights[vertex].binding[i]];
        uint64_t digest = chain_floats(0, &mesh->weights[vertex].weight[i], 1);
        for (size_t row = 0; row < 3; row++) {
            digest = chain_floats(digest, binding->offset.m[row], 4);
        }
        sum += chain_label(digest, &model->node_labels, binding->node);
    }
    return sum;
}

uint64_t digest_corner(const Model *model, const animc_mesh *mesh, MeshAspect aspect,
                       const animc_range *range, uint32_t at) {
    uint32_t index = animc_mesh_index(mesh, at);
    const animc_vertex *vertex = &mesh->vertices[index];
    switch (aspect) {
    case MESH_NORMALS:
        return chain_floats(0, vertex->normal, 3);
    case MESH_UVS:
        return chain_floats(0, vertex->uv, 2);
    case MESH_MATERIALS:
        return chain_label(0, &model->material_labels, range->material);
    case MESH_COLOURS:
        return chain(0, model_vertex_colour(model, mesh, index).rgba, sizeof(animc_vertex_colour));
    case MESH_SKIN:
        return digest_weights(model, mesh, index);
    default:
        return chain_floats(0, vertex->position, 3);
    }
}

uint64_t digest_mesh(const Model *model, const animc_mesh *mesh, MeshAspect aspect) {
    uint64_t sum = 0;
    for (size_t r = 0; r < mesh->range_count; r++) {
        const animc_range *range = &mesh->ranges[r];
        for (uint32_t at = range->first_index; at < range->first_index + range->index_count;
             at += 3) {
            uint64_t corners[5];
            for (uint32_t i = 0; i < 3; i++) {
                const float *position = mesh->vertices[animc_mesh_index(mesh, at + i)].position;
                corners[i] =
                    chain_floats(digest_corner(model, mesh, aspect, range, at + i), position, 3);
            }
            // Whichever corner a triangle starts from, it is the same triangle.
            memcpy(&corners[3], &corners[0], 2 * sizeof *corners);
            for (size_t first = 0; first < 3; first++) {
                sum += chain(0, &corners[first], 3 * sizeof *corners);
            }
        }
    }
    return sum;
}

uint64_t digest_morph(const Model *model, size_t morph) {
    const animc_morph *item = &model->morphs.items[morph];
    const animc_mesh *mesh = &model->meshes.items[model->morph_sources.items[morph].mesh];
    uint64_t sum = 0;
    for (size_t i = 0; i < item->offset_count; i++) {
        const animc_morph_offset *offset = &item->offsets[i];
        uint64_t digest = chain_floats(0, mesh->vertices[offset->vertex].position, 3);
        digest = chain_floats(chain_floats(digest, offset->position, 3), offset->normal, 3);
        if (item->paints) {
            digest =
                chain_floats(chain_floats(digest, item->paints[i].uv, 2), item->paints[i].rgba, 4);
        }
        sum += digest;
    }
    return sum;
}

// ---- The fingerprint ----

static void hash_floats(Hasher *hasher, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hasher_float(hasher, values[i]);
    }
}

static void hash_matrix(Hasher *hasher, const animc_matrix *matrix) {
    for (size_t row = 0; row < 3; row++) {
        hash_floats(hasher, matrix->m[row], 4);
    }
}

static void hash_names(Hasher *hasher, const Names *names) {
    hasher_integer(hasher, (int64_t)names->list.count);
    for (size_t i = 0; i < names->list.count; i++) {
        hasher_text(hasher, names->list.items[i].data);
    }
}

static void hash_mesh(Hasher *hasher, const animc_mesh *mesh) {
    const uint32_t counts[] = {mesh->node, mesh->vertex_count, mesh->range_count,
                               mesh->binding_count};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        hasher_integer(hasher, counts[i]);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        hash_floats(hasher, mesh->vertices[i].position, 3);
        hash_floats(hasher, mesh->vertices[i].normal, 3);
        hash_floats(hasher, mesh->vertices[i].uv, 2);
        for (size_t k = 0; k < 4 && mesh->weights; k++) {
            hasher_integer(hasher, mesh->weights[i].binding[k]);
            hasher_float(hasher, mesh->weights[i].weight[k]);
        }
    }
    for (size_t i = 0; i < mesh->range_count; i++) {
        hasher_integer(hasher, mesh->ranges[i].material);
        hasher_integer(hasher, mesh->ranges[i].index_count);
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        hasher_integer(hasher, animc_mesh_index(mesh, i));
    }
    for (size_t i = 0; i < mesh->binding_count; i++) {
        hasher_integer(hasher, mesh->bindings[i].node);
        hash_matrix(hasher, &mesh->bindings[i].offset);
    }
}

static void hash_material(Hasher *hasher, const animc_material *material) {
    hash_floats(hasher, material->diffuse, 4);
    hash_floats(hasher, material->specular, 3);
    hash_floats(hasher, material->emissive, 3);
    hasher_float(hasher, material->power);
    hasher_integer(hasher, material->texture);
    hasher_integer(hasher, material->shading);
    hasher_integer(hasher, material->flags);
}

static void hash_integers(Hasher *hasher, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hasher_integer(hasher, values[i]);
    }
}

static void hash_mesh_extras(Hasher *hasher, const animc_mesh_extras *extras, size_t vertex_count) {
    const int64_t fields[] = {extras->morph_count,     extras->switch_slot,
                              extras->hidden,          extras->two_sided,
                              extras->compact != NULL, extras->colours != NULL};
    hash_integers(hasher, fields, COUNT_OF(fields));
    for (size_t i = 0; extras->colours && i < vertex_count; i++) {
        hasher_integer(hasher, animc_get32(extras->colours[i].rgba));
    }
}

static void hash_material_extras(Hasher *hasher, const animc_material_extras *extras) {
    const int64_t fields[] = {extras->alpha_slot, extras->texture_slot, extras->alpha_mode,
                              extras->wrap[0],    extras->wrap[1],      extras->nearest,
                              extras->two_sided};
    hash_integers(hasher, fields, COUNT_OF(fields));
    hasher_float(hasher, extras->alpha_cutoff);
}

static void hash_morph(Hasher *hasher, const animc_morph *morph) {
    hasher_integer(hasher, morph->offset_count);
    for (size_t i = 0; i < morph->offset_count; i++) {
        hasher_integer(hasher, morph->offsets[i].vertex);
        hash_floats(hasher, morph->offsets[i].position, 3);
        hash_floats(hasher, morph->offsets[i].normal, 3);
        if (morph->paints) {
            hash_floats(hasher, morph->paints[i].uv, 2);
            hash_floats(hasher, morph->paints[i].rgba, 4);
        }
    }
}

static void hash_look_clip(Hasher *hasher, const animc_look_clip *clip) {
    hasher_float(hasher, clip->start);
    hasher_float(hasher, clip->pace);
    hasher_integer(hasher, clip->track_count);
    for (size_t i = 0; i < clip->track_count; i++) {
        const animc_look_track *track = &clip->tracks[i];
        const int64_t fields[] = {track->key_count, track->slot, track->stepped};
        hash_integers(hasher, fields, COUNT_OF(fields));
        for (size_t k = 0; k < track->key_count; k++) {
            hasher_float(hasher, track->keys[k].time);
            hasher_float(hasher, track->keys[k].value);
        }
    }
}

static void hash_extras(Hasher *hasher, const Model *model) {
    const animc_model_extras *extras = &model->extras;
    hasher_integer(hasher, extras->linear_colours);
    hash_names(hasher, &model->morph_labels.names);
    hash_names(hasher, &model->slot_labels.names);
    hash_floats(hasher, extras->rest_look, extras->look_size);
    for (size_t i = 0; i < model->nodes.count; i++) {
        hasher_integer(hasher, model->node_sources.items[i].is_joint);
        hash_floats(hasher, model->node_sources.items[i].place, 3);
    }
    for (size_t i = 0; i < model->meshes.count; i++) {
        hash_mesh_extras(hasher, &extras->meshes[i], model->meshes.items[i].vertex_count);
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        hash_material_extras(hasher, &extras->materials[i]);
    }
    for (size_t i = 0; i < extras->morph_count; i++) {
        hash_morph(hasher, &extras->morphs[i]);
    }
    for (size_t i = 0; extras->clips && i < model->runtime.clip_count; i++) {
        hash_look_clip(hasher, &extras->clips[i]);
    }
    for (size_t i = 0; i < model->textures.list.count; i++) {
        const Texture *texture = model_texture(model, i);
        hasher_integer(hasher, texture ? (int64_t)texture->hash : 0);
    }
}

uint64_t digest_model(Arena *arena, const Model *model) {
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, model->axes);
    hasher_integer(hasher, model->uv_in_texels);
    hash_names(hasher, &model->node_labels.names);
    hash_names(hasher, &model->mesh_labels.names);
    hash_names(hasher, &model->material_labels.names);
    hash_names(hasher, &model->clip_labels.names);
    hash_names(hasher, &model->textures);
    for (size_t i = 0; i < model->nodes.count; i++) {
        hasher_integer(hasher, model->nodes.items[i].parent);
        hash_matrix(hasher, &model->nodes.items[i].local);
        hash_floats(hasher, model->node_sources.items[i].tip, model->has_tips ? 3 : 0);
    }
    for (size_t i = 0; i < model->meshes.count; i++) {
        hash_mesh(hasher, &model->meshes.items[i]);
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        hash_material(hasher, &model->materials.items[i]);
    }
    hasher_integer(hasher, (int64_t)model->packed->fingerprint);
    if (model->has_extras) {
        hash_extras(hasher, model);
    }
    return hasher_result(hasher);
}
