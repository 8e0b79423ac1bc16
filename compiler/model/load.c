// The passes that take a model from its file to the tables that the emitters print.
#include "base/path.h"
#include "model/axes.h"
#include "model/digest.h"
#include "model/draft.h"
#include "model/geometry.h"

// A script numbers clips by their files, so a model's own file takes 0 even if it has no clip.
static void keep_first_clip_number(Arena *arena, Model *model) {
    if (model->clips.clips.count == 0) {
        const char *name = model_label_add(arena, &model->clip_labels, str_of("rest"));
        VEC_PUSH(arena, &model->clips.clips,
                 (Clip){.name = name, .span = model->span, .ticks_per_second = 1});
    }
}

static void read_files(Draft *draft, ModelFile file, const ModelSettings *settings) {
    Context *context = draft->context;
    size_t errors = diag_error_count(context);
    const Source *source = source_load_binary(context, file.path, file.named_at);
    if (!source) {
        return;
    }
    draft->model->span = span_at(source, 0, 0);
    Str extension = str_of(path_extension(file.path));
    if (str_is_any_case(extension, ".mx")) {
        mx_read(draft, source);
    } else if (str_is_any_case(extension, ".dxf")) {
        dxf_read(draft, source);
    } else {
        x_read(draft, source);
    }
    bool has_skeleton = diag_error_count(context) == errors;
    if (settings->one_clip_a_file && settings->clip_file_count > 0) {
        keep_first_clip_number(context->arena, draft->model);
    }
    for (size_t i = 0; i < settings->clip_file_count && has_skeleton; i++) {
        ModelFile more = settings->clip_files[i];
        source = source_load_binary(context, more.path, more.named_at);
        if (source) {
            x_read_clips(draft, source);
        }
    }
}

static void make_meshes(Draft *draft) {
    Arena *arena = draft->context->arena;
    Model *model = draft->model;
    for (size_t i = 0; i < draft->surfaces.count; i++) {
        Surface *surface = draft->surfaces.items[i];
        animc_mesh mesh = surface_to_mesh(draft, surface);
        if (mesh.index_count > 0) {
            model_label_add(arena, &model->mesh_labels, str_of(surface->name));
            VEC_PUSH(arena, &model->meshes, mesh);
        }
    }
    if (model->meshes.count == 0) {
        diag_warning(draft->context, model->span, "model-empty", "the model has no triangle");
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

// Every node is a bone, at rest in the transform of its matrix.
static void make_bones(Context *context, Model *model) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        animc_node *node = &model->nodes.items[i];
        ClipBone bone = clip_bone_new(model_label(&model->node_labels, i));
        bone.parent = node->parent == ANIMC_MODEL_NONE ? NAME_NONE : node->parent;
        node->sheared = !matrix_to_transform(&node->local, &bone.rest);
        if (!floats_finite(bone.rest.scale, 3)) {
            diag_error(context, model->span, "not-finite",
                       "the scale of '%s' is too large for a 32-bit number", bone.name);
        }
        VEC_PUSH(context->arena, &model->clips.bones, bone);
    }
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

static void make_runtime_form(Context *context, Model *model) {
    model->runtime = (animc_model){
        .meshes = model->meshes.items,
        .nodes = model->nodes.items,
        .materials = model->materials.items,
        .skeleton = &model->packed->skeleton,
        .clips = model->packed->clips,
        .mesh_count = (uint16_t)model->meshes.count,
        .node_count = (uint16_t)model->nodes.count,
        .material_count = (uint16_t)model->materials.count,
        .clip_count = (uint16_t)model->packed->clip_count,
        .axes = (uint8_t)model->axes,
        .uv_in_texels = model->uv_in_texels,
    };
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

const Model *model_load(Context *context, ModelFile file, const ModelSettings *settings) {
    size_t errors = diag_error_count(context);
    Model *model = ARENA_NEW(context->arena, Model);
    Draft draft = {.context = context, .model = model};
    draft.one_clip_a_file = settings->one_clip_a_file;

    read_files(&draft, file, settings);
    if (diag_error_count(context) > errors) {
        return NULL;
    }
    make_meshes(&draft);
    if (settings->to_right_y_up) {
        axes_convert_model(context->arena, model);
    }
    measure_meshes(model, settings->least_index_size);
    make_bones(context, model);
    if (diag_error_count(context) > errors) {
        return NULL;
    }
    model->packed = clip_set_pack(context, &model->clips);
    if (!model->packed) {
        return NULL;
    }
    make_runtime_form(context, model);
    model->fingerprint = digest_model(context->arena, model);
    return diag_error_count(context) > errors ? NULL : model;
}
