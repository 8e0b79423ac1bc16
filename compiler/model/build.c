// The passes that take a model from a reader's draft to the tables that the emitters print.
#include "model/axes.h"
#include "model/digest.h"
#include "model/draft.h"
#include "model/geometry.h"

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
        if (!floats_finite(bone->rest.scale, 3)) {
            diag_error(draft->context, model->span, "not-finite",
                       "the scale of '%s' is too large for a 32-bit number", bone->name);
        }
    }
}

static void unshear_keyed_nodes(Context *context, Model *model, const ClipSet *clips) {
    for (size_t c = 0; c < clips->clips.count; c++) {
        const Clip *clip = &clips->clips.items[c];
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

static void add_mesh(Draft *draft, Surface *surface) {
    Arena *arena = draft->context->arena;
    Model *model = draft->model;
    animc_mesh mesh = surface_to_mesh(draft, surface);
    if (mesh.index_count > 0) {
        model_label_add(arena, &model->mesh_labels, str_of(surface->name));
        VEC_PUSH(arena, &model->meshes, mesh);
        VEC_PUSH(arena, &model->mesh_extras, (animc_mesh_extras){.switch_slot = ANIMC_MODEL_NONE});
        VEC_PUSH(arena, &model->mesh_switches, MODEL_NO_SWITCH);
    }
}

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

void draft_make_meshes(Draft *draft, const ModelSettings *settings) {
    Model *model = draft->model;
    for (size_t i = 0; i < draft->surfaces.count; i++) {
        add_mesh(draft, draft->surfaces.items[i]);
    }
    if (model->meshes.count == 0 && !draft->is_skeleton) {
        diag_warning(draft->context, model->span, "model-empty", "the model has no triangle");
    }
    if (settings->to_right_y_up) {
        axes_convert_model(draft->context->arena, model);
        draft_make_bones(draft);
    }
    measure_meshes(model, settings->least_index_size);
    model->has_extras |= settings->with_extras;
}

// ---- The runtime's form ----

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

static void measure_at_rest(Context *context, Model *model) {
    Arena *scratch = arena_create();
    const animc_vertex *vertices = model_posed_vertices(scratch, model, MODEL_AT_REST, 0);
    model->runtime.bounds = bounds_of(vertices, model->vertex_count);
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
    model->packed = packed ? packed : clip_set_pack(context, &model->clips);
    if (!model->packed) {
        return false;
    }
    unshear_keyed_nodes(context, model, model->packed->source);
    make_descriptors(context->arena, model);
    measure_at_rest(context, model);
    model->fingerprint = digest_model(context->arena, model);
    return diag_error_count(context) == errors;
}
