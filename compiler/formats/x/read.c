// Gives a DirectX tree its meaning. Frames become nodes first, so that meshes, skins and
// animations can name any of them wherever they stand in the file.
#include "base/system/files.h"
#include "formats/readers.h"
#include "formats/x/reader.h"

#define UNNAMED_FRAME "frame"

// ---- Names ----

// The names of all objects of one type, wherever they stand.
static Names names_of_type(const XReader *reader, const char *type) {
    Names names = {0};
    for (const XObject *object = reader->top; object; object = x_next_object(object)) {
        if (x_is(object, type)) {
            names_add(reader->context->arena, &names, x_text(object->name), NULL);
        }
    }
    return names;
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

const XObject *x_target_of(XReader *reader, const XObject *reference, const char *type) {
    if (!reference->target) {
        // Only so many errors are shown, so the search for a near name need not go on for ever.
        bool shown = diag_error_count(reader->context) < DIAG_MAX_PRINTED;
        Names known = shown ? names_of_type(reader, type) : (Names){0};
        report_name(reader, x_place(reader, reference), x_text(reference->name), type, &known);
    }
    return reference->target;
}

static uint32_t only_node_named(const Model *model, Str name) {
    const Labels *labels = &model->node_labels;
    uint32_t stem = names_find(&labels->stems, name);
    bool alone = stem != NAME_NONE && labels->last_suffix.items[stem] == 1;
    return alone ? names_find(&labels->names, name) : NAME_NONE;
}

uint32_t x_find_node(XReader *reader, Str name, Span span, const char *repair) {
    const Model *model = reader->draft->model;
    const Names *known = &model->node_labels.stems;
    uint32_t node = only_node_named(model, name);
    if (node == NAME_NONE && (reader->clips_only || names_find(known, name) != NAME_NONE)) {
        report_name(reader, span, name, "Frame", known);
    } else if (node == NAME_NONE) {
        diag_warning(reader->context, span, "model-repaired",
                     "the file has no Frame named '%.*s', so %s", STR_ARG(name), repair);
        diag_suggest(reader->context, known, name);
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

// The frame that an object is or refers to, or NULL.
static const XObject *frame_of(const XObject *object) {
    const XObject *frame = object->target ? object->target : object;
    return x_is(frame, "Frame") ? frame : NULL;
}

static bool room_for_node(XReader *reader, const XObject *object) {
    return draft_within_limit(reader->draft, x_place(reader, object),
                              reader->draft->model->nodes.count + 1, MODEL_MAX_ITEMS, "nodes");
}

typedef struct FrameWalk {
    Placements meshes;
    size_t objects_seen;
    Names frames_read; // by their place in the text
} FrameWalk;

static Str place_bytes(const XObject *object) {
    return (Str){(const char *)&object->values, sizeof object->values};
}

static void read_frame(XReader *reader, const XObject *frame, uint32_t node, FrameWalk *walk) {
    XValues none = x_values(reader, frame);
    x_values_end(&none);
    names_add(reader->context->arena, &walk->frames_read, place_bytes(frame), NULL);
    bool has_matrix = false;
    for (const XObject *child = frame->first_child; child; child = child->next) {
        walk->objects_seen++;
        if (x_is(child, "FrameTransformMatrix")) {
            XValues values = x_values(reader, child);
            if (has_matrix) {
                x_values_fail(&values, "model-value", "this Frame already has a matrix");
            }
            reader->draft->model->nodes.items[node].local = x_matrix(&values);
            has_matrix = x_values_end(&values);
        } else if (x_is(child, "Mesh") || (x_is_reference(child) && !frame_of(child))) {
            VEC_PUSH(reader->context->arena, &walk->meshes, (Placement){child, node});
        } else if (!frame_of(child) && !x_is(child, "Material")) {
            x_pass_over(reader, child);
        }
    }
    draft_within_limit(reader->draft, x_place(reader, frame), walk->objects_seen, X_MAX_OBJECTS,
                       "objects in frames, counting each reference as a copy");
}

// Depth first. A reference to a frame is a copy of it, with all that it holds.
static void read_frame_tree(XReader *reader, const XObject *root, FrameWalk *walk) {
    Placement open[X_MAX_DEPTH + 1] = {{NULL, ANIMC_MODEL_NONE}}; // the next child of each level
    size_t depth = 0;
    for (const XObject *frame = root; frame && room_for_node(reader, frame);) {
        if (depth == X_MAX_DEPTH) {
            diag_error(reader->context, x_place(reader, frame), "model-links",
                       "this Frame holds itself, or references nest it more than %d deep",
                       X_MAX_DEPTH);
            return;
        }
        uint32_t node =
            draft_add_node(reader->draft, x_name_or(frame, UNNAMED_FRAME), open[depth].node);
        read_frame(reader, frame, node, walk);
        open[++depth] = (Placement){frame->first_child, node};
        for (frame = NULL; depth > 0 && !frame;) {
            const XObject *child = open[depth].object;
            if (child) {
                open[depth].object = child->next;
                frame = frame_of(child);
            } else {
                depth--;
            }
        }
    }
}

// A frame of the top level stands in each frame that refers to it, or else on its own. One that is
// referred to and was never reached is on a cycle, which reading it reports.
static Placements read_frames(XReader *reader) {
    FrameWalk walk = {0};
    size_t errors = diag_error_count(reader->context);
    for (const XObject *object = reader->top->first_child; object; object = object->next) {
        if (x_is(object, "Frame") && !object->is_referred_to) {
            read_frame_tree(reader, object, &walk);
        }
    }
    for (const XObject *object = reader->top->first_child; object; object = object->next) {
        if (x_is(object, "Frame") && diag_error_count(reader->context) == errors &&
            names_find(&walk.frames_read, place_bytes(object)) == NAME_NONE) {
            read_frame_tree(reader, object, &walk);
        }
    }
    return walk.meshes;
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

static void pass_over_top_level(XReader *reader) {
    static const char *const read_elsewhere[] = {"Material", "Mesh", "Frame", "AnimationSet",
                                                 "AnimTicksPerSecond"};
    for (const XObject *object = reader->top->first_child; object; object = object->next) {
        bool is_read = false;
        for (size_t i = 0; i < COUNT_OF(read_elsewhere); i++) {
            is_read = is_read || x_is(object, read_elsewhere[i]);
        }
        if (!is_read) {
            x_pass_over(reader, object);
        }
    }
}

// A mesh of the top level is drawn by each frame that refers to it, or else on its own.
static void resolve_placements(XReader *reader, const XObject *top, Placements *meshes) {
    Arena *arena = reader->context->arena;
    for (size_t i = 0; i < meshes->count; i++) {
        if (x_is_reference(meshes->items[i].object)) {
            meshes->items[i].object = x_target_of(reader, meshes->items[i].object, "Mesh");
        }
    }
    uint32_t root = NAME_NONE;
    for (const XObject *object = top->first_child; object; object = object->next) {
        if (x_is(object, "Mesh") && !object->is_referred_to) {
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

// Sets the reader's text and tree.
static const XObject *parse_file(XReader *reader, const Source *file) {
    Context *context = reader->context;
    XObject *top =
        x_open_file(context, file, &reader->text) ? x_parse(context, &reader->text) : NULL;
    reader->top = top && x_resolve_references(context, &reader->text, top) ? top : NULL;
    return reader->top;
}

static Span start_of(const XReader *reader) {
    return span_at(reader->text.binary ? reader->text.binary : reader->text.source, 0, 0);
}

void x_read(Draft *draft, const Source *file) {
    XReader reader = {.draft = draft, .context = draft->context};
    const XObject *top = parse_file(&reader, file);
    if (!top) {
        return;
    }
    draft->model->format = reader.text.format;
    draft->model->axes = ANIMC_AXES_LEFT_Y_UP;
    draft->model->span = start_of(&reader);
    pass_over_top_level(&reader);
    Placements meshes = read_frames(&reader);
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
        diag_error(draft->context, start_of(&reader), "model-skeleton",
                   "this file is to add a clip, but it has no AnimationSet");
    }
}
