// Gives a DirectX tree its meaning. Frames become nodes first, so that meshes, skins and
// animations can name any of them wherever they stand in the file.
#include "base/files.h"
#include "formats/readers.h"
#include "formats/x/reader.h"

#define UNNAMED_FRAME "frame"

// ---- Names ----

void x_directory_add(XReader *reader, XDirectory *directory, const XObject *object) {
    bool added = false;
    uint32_t number =
        names_add(reader->context->arena, &directory->names, x_text(object->name), &added);
    if (added) {
        VEC_PUSH(reader->context->arena, &directory->objects, object);
    } else {
        directory->objects.items[number] = NULL;
    }
}

static void report_name(XReader *reader, Span span, Str name, const char *type,
                        const Names *known) {
    if (names_find(known, name) != NAME_NONE) {
        diag_error(reader->context, span, "model-name", "more than one %s is named '%.*s'", type,
                   STR_ARG(name));
        return;
    }
    diag_error(reader->context, span, "model-name", "%s has no %s named '%.*s'",
               reader->clips_only ? "the model that gets this clip" : "the file", type,
               STR_ARG(name));
    diag_suggest(reader->context, known, name);
}

const XObject *x_directory_find(XReader *reader, const XDirectory *directory,
                                const XObject *reference, const char *type) {
    Str name = x_text(reference->name);
    uint32_t number = names_find(&directory->names, name);
    if (number == NAME_NONE || !directory->objects.items[number]) {
        report_name(reader, x_place(reader, reference), name, type, &directory->names);
        return NULL;
    }
    return directory->objects.items[number];
}

static uint32_t only_node_named(const Model *model, Str name) {
    const Labels *labels = &model->node_labels;
    uint32_t stem = names_find(&labels->stems, name);
    bool alone = stem != NAME_NONE && labels->last_suffix.items[stem] == 1;
    return alone ? names_find(&labels->names, name) : NAME_NONE;
}

uint32_t x_find_node(XReader *reader, Str name, Span span) {
    const Model *model = reader->draft->model;
    uint32_t node = only_node_named(model, name);
    if (node == NAME_NONE) {
        report_name(reader, span, name, "Frame", &model->node_labels.stems);
    }
    return node;
}

// ---- Frames ----

static const XObject *frame_from(const XObject *object) {
    while (object && !x_is(object, "Frame")) {
        object = object->next;
    }
    return object;
}

// Depth first. `*levels_up` is 0 for a child, 1 for a sibling, 2 for an uncle, and so on.
static const XObject *next_frame(const XObject *frame, size_t *levels_up) {
    const XObject *next = frame_from(frame->first_child);
    for (*levels_up = 0; !next && frame->parent; frame = frame->parent) {
        next = frame_from(frame->next);
        ++*levels_up;
    }
    return next;
}

// A Mesh, or a reference to one, and the node that carries it.
typedef struct Placement {
    const XObject *object;
    uint32_t node;
} Placement;

typedef VEC(Placement) Placements;

static void read_frame(XReader *reader, const XObject *frame, uint32_t node, Placements *meshes) {
    XValues none = x_values(reader, frame);
    x_values_end(&none);
    bool has_matrix = false;
    for (const XObject *child = frame->first_child; child; child = child->next) {
        if (x_is(child, "FrameTransformMatrix")) {
            XValues values = x_values(reader, child);
            if (has_matrix) {
                x_values_fail(&values, "model-value", "this Frame already has a matrix");
            }
            reader->draft->model->nodes.items[node].local = x_matrix(&values);
            has_matrix = x_values_end(&values);
        } else if (x_is(child, "Mesh") || x_is_reference(child)) {
            VEC_PUSH(reader->context->arena, meshes, (Placement){child, node});
        } else if (x_is(child, "Material")) {
            x_directory_add(reader, &reader->materials, child);
        } else if (!x_is(child, "Frame")) {
            x_pass_over(reader, child);
        }
    }
}

static bool room_for_node(XReader *reader, const XObject *object) {
    return draft_within_limit(reader->draft, x_place(reader, object),
                              reader->draft->model->nodes.count + 1, MODEL_MAX_ITEMS, "nodes");
}

static void read_frames(XReader *reader, const XObject *top, Placements *meshes) {
    const Model *model = reader->draft->model;
    uint32_t node = ANIMC_MODEL_NONE;
    size_t levels_up = 0;
    for (const XObject *frame = next_frame(top, &levels_up); frame && room_for_node(reader, frame);
         frame = next_frame(frame, &levels_up)) {
        for (; levels_up > 0; levels_up--) {
            node = model->nodes.items[node].parent;
        }
        node = draft_add_node(reader->draft, x_name_or(frame, UNNAMED_FRAME), node);
        read_frame(reader, frame, node, meshes);
    }
}

// Keys are relative to a frame's parent, so they mean the same only under the same parent.
static void check_same_skeleton(XReader *reader, const XObject *top) {
    const Model *model = reader->draft->model;
    size_t levels_up = 0;
    for (const XObject *frame = next_frame(top, &levels_up); frame;
         frame = next_frame(frame, &levels_up)) {
        Str name = x_text(frame->name);
        uint32_t node = only_node_named(model, name);
        Str parent_name = x_name_or(frame->parent, UNNAMED_FRAME);
        uint32_t parent =
            frame->parent == top ? ANIMC_MODEL_NONE : only_node_named(model, parent_name);
        bool unclear =
            parent == NAME_NONE && names_find(&model->node_labels.stems, parent_name) != NAME_NONE;
        if (node == NAME_NONE || unclear || parent == model->nodes.items[node].parent) {
            continue;
        }
        uint32_t expected = model->nodes.items[node].parent;
        diag_error(
            reader->context, x_place(reader, frame), "model-skeleton",
            "this is another skeleton: in the model, the parent of '%.*s' is %s", STR_ARG(name),
            expected == ANIMC_MODEL_NONE ? "none" : model_label(&model->node_labels, expected));
    }
}

// ---- Meshes ----

static void list_top_level(XReader *reader, const XObject *top) {
    for (const XObject *object = top->first_child; object; object = object->next) {
        if (x_is(object, "Material")) {
            x_directory_add(reader, &reader->materials, object);
        } else if (x_is(object, "Mesh")) {
            x_directory_add(reader, &reader->meshes, object);
        } else if (!x_is(object, "Frame") && !x_is(object, "AnimationSet") &&
                   !x_is(object, "AnimTicksPerSecond")) {
            x_pass_over(reader, object);
        }
    }
}

// A mesh of the top level is drawn by each frame that refers to it, or else on its own.
static void resolve_placements(XReader *reader, const XObject *top, Placements *meshes) {
    Arena *arena = reader->context->arena;
    Names referred_to = {0};
    for (size_t i = 0; i < meshes->count; i++) {
        const XObject *object = meshes->items[i].object;
        if (x_is_reference(object)) {
            names_add(arena, &referred_to, x_text(object->name), NULL);
            meshes->items[i].object = x_directory_find(reader, &reader->meshes, object, "Mesh");
        } else if (names_find(&reader->meshes.names, x_text(object->name)) == NAME_NONE) {
            x_directory_add(reader, &reader->meshes, object);
        }
    }
    uint32_t root = NAME_NONE;
    for (const XObject *object = top->first_child; object; object = object->next) {
        if (x_is(object, "Mesh") && names_find(&referred_to, x_text(object->name)) == NAME_NONE) {
            if (root == NAME_NONE && room_for_node(reader, object)) {
                root = draft_add_node(reader->draft, str_of(MODEL_ROOT_NAME), ANIMC_MODEL_NONE);
            }
            VEC_PUSH(arena, meshes, (Placement){object, root});
        }
    }
    if (reader->draft->model->nodes.count == 0) {
        draft_add_node(reader->draft, str_of(MODEL_ROOT_NAME), ANIMC_MODEL_NONE);
    }
}

static void read_meshes(XReader *reader, const Placements *meshes) {
    Draft *draft = reader->draft;
    // Each reference is a copy, and the copies may not outgrow the largest file.
    size_t bytes = 0;
    for (size_t i = 0; i < meshes->count; i++) {
        const XObject *mesh = meshes->items[i].object;
        if (mesh) {
            bytes += (size_t)(mesh->end - mesh->values);
            Span span = x_place(reader, mesh);
            draft_within_limit(draft, span, i + 1, MODEL_MAX_ITEMS, "meshes");
            draft_within_limit(draft, span, bytes, FILE_MAX_BYTES,
                               "bytes of mesh text, counting each reference as a copy");
        }
    }
    for (size_t i = 0; i < meshes->count && !draft->over_limit; i++) {
        if (meshes->items[i].object) {
            x_read_mesh(reader, meshes->items[i].object, meshes->items[i].node);
        }
    }
}

// ---- Files ----

// Sets the reader's source. The kind of a DirectX file is in its bytes 8 to 11.
static const XObject *parse_file(XReader *reader, const Source *file) {
    Str bytes = {file->text, file->length};
    if (bytes.length >= X_HEADER_SIZE && str_starts_with(bytes, "xof ")) {
        Str kind = {bytes.data + 8, 4};
        bool compressed = str_is(kind, "tzip") || str_is(kind, "bzip");
        if (compressed || str_is(kind, "bin ")) {
            diag_error(reader->context, span_at(file, 8, kind.length), "model-format",
                       "this is a %s DirectX file; export it again as uncompressed text",
                       compressed ? "compressed" : "binary");
            return NULL;
        }
    }
    TextRules rules = {
        .home_encoding = MODEL_HOME_ENCODING, .c_comments = true, .hash_comments = true};
    reader->source = source_decode(reader->context, file->path, bytes, rules);
    return reader->source ? x_parse(reader->context, reader->source) : NULL;
}

void x_read(Draft *draft, const Source *file) {
    XReader reader = {.draft = draft, .context = draft->context};
    const XObject *top = parse_file(&reader, file);
    if (!top) {
        return;
    }
    draft->model->format = "DirectX text";
    draft->model->axes = ANIMC_AXES_LEFT_Y_UP;
    draft->model->span = span_at(reader.source, 0, 0);
    Placements meshes = {0};
    list_top_level(&reader, top);
    read_frames(&reader, top, &meshes);
    if (!draft->over_limit) {
        resolve_placements(&reader, top, &meshes);
        meshes.count = draft->clips_only ? 0 : meshes.count;
        read_meshes(&reader, &meshes);
        x_read_animations(&reader, top);
    }
}

void x_read_clips(Draft *draft, const Source *file) {
    XReader reader = {.draft = draft, .context = draft->context, .clips_only = true};
    const XObject *top = parse_file(&reader, file);
    if (!top) {
        return;
    }
    size_t errors = diag_error_count(draft->context);
    size_t clips = draft->model->clips.clips.count;
    check_same_skeleton(&reader, top);
    x_read_animations(&reader, top);
    if (draft->model->clips.clips.count == clips && diag_error_count(draft->context) == errors) {
        diag_error(draft->context, span_at(reader.source, 0, 0), "model-skeleton",
                   "this file is to add a clip, but it has no AnimationSet");
    }
}
