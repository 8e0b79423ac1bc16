// The table of formats, and the steps of loading that all of them share.
#include "formats/formats.h"

#include "base/system/path.h"
#include "formats/aseprite/aseprite.h"
#include "formats/qua/qua.h"
#include "formats/readers.h"

typedef struct Format {
    const char *extension;
    unsigned supplies;
    void (*read_model)(Draft *draft, const Source *file);
    // Where a format has rules of its own for adding one of its files' clips to another's model.
    void (*add_own_clips)(Draft *draft, const Source *file);
    // For a format that has clips and no model. Its clips are in `axes`.
    const ClipFile *(*read_clips)(Context *context, const Source *file);
    bool (*read_length)(Context *context, const Source *file, Clip *clip);
    unsigned axes;
    const SpriteSheet *(*read_sheet)(Context *context, const char *path, Span named_at,
                                     bool needs_pixels);
    // Where other programs use the extension too: whether a file's bytes are meant as this format.
    bool (*is_meant)(Str bytes);
} Format;

enum {
    SUPPLIES_MODEL = SUPPLIES_MESHES | SUPPLIES_SKELETON,
    SUPPLIES_ALL = SUPPLIES_MODEL | SUPPLIES_CLIPS,
};

// The rows are a macro because the table of languages needs their extensions as a constant.
#define MODEL_FORMATS(ROW)                                                                         \
    ROW(".mx", .supplies = SUPPLIES_MODEL, .read_model = mx_read)                                  \
    ROW(".x", .supplies = SUPPLIES_ALL, .read_model = x_read, .add_own_clips = x_read_clips)       \
    ROW(".dxf", .supplies = SUPPLIES_MESHES, .read_model = dxf_read)                               \
    ROW(".sig", .supplies = SUPPLIES_MODEL, .read_model = sig_read)                                \
    ROW(".gltf", .supplies = SUPPLIES_ALL, .read_model = gltf_read)                                \
    ROW(".glb", .supplies = SUPPLIES_ALL, .read_model = gltf_read)                                 \
    ROW(".bvh", .supplies = SUPPLIES_SKELETON | SUPPLIES_CLIPS, .read_model = bvh_read)

#define SHEET_FORMATS(ROW)                                                                         \
    ROW(".aseprite", .supplies = SUPPLIES_SPRITES, .read_sheet = aseprite_read)                    \
    ROW(".ase", .supplies = SUPPLIES_SPRITES, .read_sheet = aseprite_read,                         \
        .is_meant = aseprite_is_meant)                                                             \
    ROW(".json", .supplies = SUPPLIES_SPRITES, .read_sheet = aseprite_json_read,                   \
        .is_meant = aseprite_json_is_meant)

#define FORMAT_ROW(name, ...) {.extension = (name), __VA_ARGS__},
#define EXTENSION_ROW(name, ...) (name),

static const Format formats[] = {{.extension = ".qua",
                                  .supplies = SUPPLIES_CLIPS,
                                  .read_clips = qua_read_clips,
                                  .read_length = qua_read_length,
                                  .axes = ANIMC_AXES_LEFT_Y_UP},
                                 MODEL_FORMATS(FORMAT_ROW) SHEET_FORMATS(FORMAT_ROW)};
const char *const sheet_extensions[] = {SHEET_FORMATS(EXTENSION_ROW) NULL};
const char *const model_extensions[] = {MODEL_FORMATS(EXTENSION_ROW) NULL};

// HGIMG3 reads whatever a script names as a DirectX file, so scripts may use any extension.
#define DEFAULT_EXTENSION ".x"

static const Format *find_format(const char *extension) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (str_is_any_case(str_of(extension), formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

static const Format *format_of(const char *path) {
    const Format *format = find_format(path_extension(path));
    return format ? format : find_format(DEFAULT_EXTENSION);
}

unsigned format_supplies(const char *path) {
    const Format *format = find_format(path_extension(path));
    return format ? format->supplies : 0;
}

const char *formats_supplying(Arena *arena, unsigned supplies) {
    Buf list = buf_new(arena);
    const char *waiting = NULL;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].supplies & supplies) {
            if (waiting) {
                buf_printf(&list, "%s%s", list.length > 0 ? ", " : "", waiting);
            }
            waiting = formats[i].extension;
        }
    }
    buf_printf(&list, "%s%s", list.length > 0 ? " and " : "", waiting ? waiting : "");
    return buf_text(&list);
}

bool format_is_meant(const char *path, Str bytes) {
    const Format *format = find_format(path_extension(path));
    return format && (!format->is_meant || format->is_meant(bytes));
}

// ---- Sprite sheets ----

const SpriteSheet *formats_read_sheet(Context *context, const char *path, Span named_at,
                                      bool needs_pixels) {
    const Format *format = find_format(path_extension(path));
    if (!format || !format->read_sheet) {
        diag_error(context, named_at, "not-a-sheet", "'%s' has no sprites; %s files do", path,
                   formats_supplying(context->arena, SUPPLIES_SPRITES));
        return NULL;
    }
    return format->read_sheet(context, path, named_at, needs_pixels);
}

// ---- Drafts ----

// Reports a file whose format supplies none of `supplies`.
static bool can_supply(Context *context, const Source *source, unsigned supplies,
                       const char *what) {
    const Format *format = format_of(source->path);
    if (!(format->supplies & supplies)) {
        diag_error(context, span_at(source, 0, 0), "model-format",
                   "a %s file has no %s; %s files can have %s", format->extension, what,
                   formats_supplying(context->arena, supplies),
                   supplies == SUPPLIES_CLIPS ? "them" : "one");
    }
    return format->supplies & supplies;
}

static bool read_draft(Draft *draft, const Source *source) {
    size_t errors = diag_error_count(draft->context);
    if (!can_supply(draft->context, source, SUPPLIES_MODEL, "model")) {
        return false;
    }
    draft->model = ARENA_NEW(draft->context->arena, Model);
    draft->model->span = span_at(source, 0, 0);
    format_of(source->path)->read_model(draft, source);
    if (diag_error_count(draft->context) == errors) {
        draft_make_bones(draft);
    }
    return diag_error_count(draft->context) == errors;
}

// ---- Clips ----

static const ClipFile *read_clips(Context *context, const Source *source, unsigned *axes) {
    const Format *format = format_of(source->path);
    if (format->read_clips) {
        *axes = format->axes;
        return format->read_clips(context, source);
    }
    Draft draft = {.context = context, .clips_only = true};
    if (!can_supply(context, source, SUPPLIES_CLIPS, "clips") || !read_draft(&draft, source)) {
        return NULL;
    }
    if (draft.model->clips.clips.count == 0) {
        diag_error(context, draft.model->span, "model-skeleton",
                   "this file is to give a clip, but it has none");
        return NULL;
    }
    ClipFile *file = ARENA_NEW(context->arena, ClipFile);
    *file = (ClipFile){.source = source, .set = draft.model->clips};
    *axes = draft.model->axes;
    return file;
}

const ClipFile *format_read_clips(Context *context, const Source *source) {
    unsigned axes = 0;
    return read_clips(context, source, &axes);
}

bool format_read_length(Context *context, const Source *source, const char *motion, Clip *clip) {
    const Format *format = format_of(source->path);
    if (format->read_length) {
        return format->read_length(context, source, clip);
    }
    const ClipFile *file = format_read_clips(context, source);
    if (file) {
        *clip = *clip_file_choose(file, motion);
    }
    return file != NULL;
}

// ---- Models ----

// A script numbers clips by their files, so a model's own file takes 0 even if it has no clip.
static void keep_first_clip_number(Arena *arena, Model *model) {
    if (model->clips.clips.count == 0) {
        const char *name = model_label_add(arena, &model->clip_labels, str_of("rest"));
        VEC_PUSH(arena, &model->clips.clips,
                 (Clip){.name = name, .span = model->span, .ticks_per_second = 1});
    }
}

static void add_clips(Draft *draft, const Format *model_format, ModelFile file) {
    Context *context = draft->context;
    const Source *source = source_load_binary(context, file.path, file.named_at);
    if (!source) {
        return;
    }
    if (!(model_format->supplies & SUPPLIES_SKELETON)) {
        diag_error(context, draft->model->span, "model-skeleton",
                   "this model has no skeleton to take the clips of '%s'", file.path);
    } else if (model_format->add_own_clips && model_format == format_of(file.path)) {
        model_format->add_own_clips(draft, source);
    } else {
        unsigned axes = 0;
        const ClipFile *clips = read_clips(context, source, &axes);
        if (clips) {
            draft_add_clips(draft, clips, axes);
        }
    }
}

Model *formats_read_model(Context *context, ModelFile file, const ModelSettings *settings) {
    size_t errors = diag_error_count(context);
    Draft draft = {.context = context, .one_clip_a_file = settings->one_clip_a_file};
    const Source *source = source_load_binary(context, file.path, file.named_at);
    if (!source || !read_draft(&draft, source)) {
        return NULL;
    }
    if (settings->one_clip_a_file && settings->clip_file_count > 0) {
        keep_first_clip_number(context->arena, draft.model);
    }
    for (size_t i = 0; i < settings->clip_file_count; i++) {
        add_clips(&draft, format_of(file.path), settings->clip_files[i]);
    }
    if (diag_error_count(context) == errors) {
        draft_make_meshes(&draft, settings);
    }
    return diag_error_count(context) == errors ? draft.model : NULL;
}

const Model *formats_load_model(Context *context, ModelFile file, const ModelSettings *settings) {
    Model *model = formats_read_model(context, file, settings);
    return model && model_finish(context, model, NULL) ? model : NULL;
}
