// The passes that take a model from a reader's draft to the tables that the emitters print.
#include "clip/space.h"
#include "model/axes.h"
#include "model/compact.h"
#include "model/digest.h"
#include "model/draft.h"
#include "model/geometry.h"
#include "model/looks.h"
#include "model/textures.h"

#include <math.h>

// ---- Bones ----

// Every node is a bone, at rest in the transform of its matrix.
void draft_make_bones(Draft *draft) {
    Model *model = draft->model;
    for (size_t i = 0; i < model->nodes.count; i++) {
        animc_node *node = &model->nodes.items[i];
        ClipBone *bone = &model->clips.bones.items[i];
        if (!model->node_sources.items[i].has_transform) {
            node->sheared = !matrix_to_transform(&node->local, &bone->rest);
        }
        if (!floats_finite(bone->rest.scale, 3) || !matrix_finite(&node->local)) {
            diag_error(draft->context, model->span, "not-finite",
                       "the scale of '%s' is too large for a 32-bit number", bone->name);
        }
    }
}

static void unshear_keyed_nodes(Context *context, Model *model) {
    for (size_t c = 0; c < model->clips.clips.count; c++) {
        const Clip *clip = &model->clips.clips.items[c];
        for (size_t t = 0; t < clip->track_count; t++) {
            uint32_t moved = clip->tracks[t].bone;
            if (model->nodes.items[moved].sheared) {
                diag_warning(context, clip->span, "model-approximate",
                             "'%s' has keys, so it loses the shear of its matrix when it is posed",
                             model_label(&model->node_labels, moved));
                model->nodes.items[moved].sheared = false;
            }
        }
    }
}

// ---- Meshes ----

static void measure_meshes(Model *model, size_t least_index_size) {
    model->index_size = least_index_size > 0 ? least_index_size : 1;
    for (size_t i = 0; i < model->meshes.count; i++) {
        animc_mesh *mesh = &model->meshes.items[i];
        mesh->bounds = bounds_of(mesh->vertices, mesh->vertex_count);
        model->vertex_count += mesh->vertex_count;
        model->triangle_count += mesh->index_count / 3;
        while ((uint64_t)(mesh->vertex_count - 1) >> (8 * model->index_size) != 0) {
            model->index_size *= 2;
        }
    }
}

static void reach_to(float *reach, const animc_matrix *node, const float *point) {
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        double step = (double)point[axis] - node->m[axis][3];
        square += step * step;
    }
    *reach = fmaxf(*reach, float_within_range(sqrt(square)));
}

// By node: how far from its origin the farthest vertex lies that it moves, at rest.
static const float *measure_skin_reach(Arena *arena, const Model *model) {
    const animc_model at_rest = {.nodes = model->nodes.items,
                                 .node_count = (uint16_t)model->nodes.count};
    Arena *scratch = arena_create();
    float *reach = ARENA_ARRAY(arena, float, model->nodes.count);
    animc_matrix *world = ARENA_ARRAY(scratch, animc_matrix, model->nodes.count);
    animc_model_place(&at_rest, NULL, world);
    for (size_t m = 0; m < model->meshes.count; m++) {
        const animc_mesh *mesh = &model->meshes.items[m];
        animc_vertex *vertices = ARENA_ARRAY(scratch, animc_vertex, mesh->vertex_count);
        animc_mesh_deform(mesh, world, ARENA_ARRAY(scratch, animc_matrix, mesh->binding_count),
                          vertices);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const animc_weights *weights = mesh->weights ? &mesh->weights[i] : NULL;
            for (size_t k = 0; weights ? k < 4 && weights->weight[k] > 0 : k < 1; k++) {
                uint16_t node = weights ? mesh->bindings[weights->binding[k]].node : mesh->node;
                reach_to(&reach[node], &world[node], vertices[i].position);
            }
        }
    }
    arena_destroy(scratch);
    return reach;
}

void draft_make_meshes(Draft *draft, const ModelSettings *settings) {
    Model *model = draft->model;
    for (size_t i = 0; i < draft->surfaces.count; i++) {
        draft_add_mesh(draft, draft->surfaces.items[i]);
    }
    if (model->meshes.count == 0 && !draft->is_skeleton) {
        diag_warning(draft->context, model->span, "model-empty", "the model has no triangle");
    }
    if (settings->to_right_y_up) {
        axes_convert_model(draft->context->arena, model);
        draft_make_bones(draft);
    }
    if (settings->compact) {
        model_make_compact(draft->context, model);
    }
    measure_meshes(model, settings->least_index_size);
    model->tolerance = settings->tolerance;
    if (model->tolerance.distance > 0 && model->meshes.count > 0) {
        model->tolerance.skin_reach = measure_skin_reach(draft->context->arena, model);
    }
    model->texture_set.format = settings->textures;
    model->textures_optional = settings->textures_optional;
    model->has_extras |=
        settings->with_extras || settings->compact || settings->textures != ANIMC_TEXTURE_NONE;
}

// ---- The runtime's form ----

// The clips that were packed become the model's, whoever chose them.
static void take_clips(Arena *arena, Model *model) {
    model->clips = *model->packed->source;
    model->clip_labels = (Labels){0};
    for (size_t i = 0; i < model->clips.clips.count; i++) {
        model_label_add(arena, &model->clip_labels, str_of(model->clips.clips.items[i].name));
    }
}

static const char *const *texture_names(Arena *arena, const Model *model) {
    const char **names = ARENA_ARRAY(arena, const char *, model->textures.list.count);
    for (uint32_t i = 0; i < model->textures.list.count; i++) {
        names[i] = names_text(&model->textures, i);
    }
    return names;
}

static void make_descriptors(Arena *arena, Model *model) {
    model->runtime = (animc_model){
        .meshes = model->meshes.items,
        .nodes = model->nodes.items,
        .materials = model->materials.items,
        .textures = texture_names(arena, model),
        .skeleton = &model->packed->skeleton,
        .clips = model->packed->clips,
        .mesh_count = (uint16_t)model->meshes.count,
        .node_count = (uint16_t)model->nodes.count,
        .material_count = (uint16_t)model->materials.count,
        .texture_count = (uint16_t)model->textures.list.count,
        .clip_count = (uint16_t)model->packed->clip_count,
        .axes = (uint8_t)model->axes,
        .uv_in_texels = model->uv_in_texels,
    };
    model->extras.model = &model->runtime;
    model->extras.meshes = model->mesh_extras.items;
    model->extras.materials = model->material_extras.items;
    model->extras.morphs = model->morphs.items;
    model->extras.morph_count = (uint16_t)model->morphs.count;
    model->extras.linear_colours = model->linear_colours;
}

// Of the meshes that are shown, unless none is.
static animc_bounds shown_bounds(Arena *arena, const Model *model, const animc_vertex *vertices) {
    animc_vertex *shown = ARENA_ARRAY(arena, animc_vertex, model->vertex_count);
    size_t count = 0;
    const animc_vertex *next = vertices;
    for (size_t m = 0; m < model->meshes.count; m++) {
        for (size_t i = 0; i < model->meshes.items[m].vertex_count; i++, next++) {
            shown[count] = *next;
            count += !model->mesh_extras.items[m].hidden;
        }
    }
    return count > 0 ? bounds_of(shown, count) : bounds_of(vertices, model->vertex_count);
}

static void measure_at_rest(Context *context, Model *model) {
    Arena *scratch = arena_create();
    const animc_vertex *vertices = model_posed_vertices(scratch, model, MODEL_AT_REST, 0);
    model->runtime.bounds = shown_bounds(scratch, model, vertices);
    for (size_t i = 0; i < model->vertex_count; i++) {
        if (!floats_finite(vertices[i].position, 3)) {
            diag_error(context, model->span, "not-finite",
                       "the nodes carry a vertex beyond the range of 32-bit numbers");
            break;
        }
    }
    arena_destroy(scratch);
}

bool model_finish(Context *context, Model *model, const PackedSet *packed) {
    size_t errors = diag_error_count(context);
    model->packed =
        packed ? packed : clip_set_pack_within(context, &model->clips, &model->tolerance);
    if (!model->packed) {
        return false;
    }
    take_clips(context->arena, model);
    unshear_keyed_nodes(context, model);
    if (!model_resolve_looks(context, model) || !model_load_textures(context, model)) {
        return false;
    }
    make_descriptors(context->arena, model);
    measure_at_rest(context, model);
    model->fingerprint = digest_model(context->arena, model);
    return diag_error_count(context) == errors;
}
