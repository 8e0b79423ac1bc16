// What a motion takes from outside the .moa: its length and loop type, from --clips or from the
// file that its row names; its bone keys, under --poses; and its C identifier.
#include "base/diag.h"
#include "base/symbols.h"
#include "base/system/files.h"
#include "base/system/path.h"
#include "clip/poses.h"
#include "formats/formats.h"
#include "formats/moa/passes.h"
#include "formats/qua/qua.h"
#include "graph/ids.h"
#include "graph/text.h"

#include <string.h>

// Motions may share a file, which is then read once.
typedef struct NamedFile {
    Lookup lookup;
    const char *path;
    const Source *source;
    bool is_read;
    Clip only_clip;        // its length, from a format that has just one clip
    const ClipFile *clips; // else all of it; also under --poses
} NamedFile;

typedef struct MoaFiles {
    const char *folder;
    Names names;
    VEC(NamedFile) files;
} MoaFiles;

static const ClipRow *find_clip_row(const MoaDraft *draft, const GraphMotion *motion) {
    const ClipTable *clips = draft->settings->clips;
    uint32_t row = clips == NULL ? NAME_NONE : names_find(&clips->names, str_of(motion->name));
    return row == NAME_NONE ? NULL : &clips->rows.items[row];
}

// The original player reads any file as a .qua, so that is what one of an unknown kind is taken
// for.
static bool is_of_unknown_kind(const NamedFile *file) {
    return format_supplies(file->path) == 0;
}

static bool read_length(Context *context, NamedFile *file, const char *motion) {
    if (is_of_unknown_kind(file)) {
        return qua_read_length(context, file->source, &file->only_clip);
    }
    if (format_supplies(file->path) == SUPPLIES_CLIPS) {
        return format_read_length(context, file->source, motion, &file->only_clip);
    }
    file->clips = format_read_clips(context, file->source);
    return file->clips != NULL;
}

static NamedFile *open_file(const MoaDraft *draft, const GraphMotion *motion) {
    Context *context = draft->context;
    MoaFiles *files = draft->files;
    Str name = str_of(motion->file_name);
    bool added = false;
    uint32_t number = names_add(context->arena, &files->names, name, &added);
    if (added) {
        Span span = graph_span(draft->graph, motion->file_place);
        NamedFile file = {0};
        file.lookup = files_find(context, files->folder, name, MOA_HOME_ENCODING, span, &file.path);
        if (file.lookup == LOOKUP_FOUND) {
            file.source = source_load_binary(context, file.path, span);
            file.is_read = file.source != NULL && read_length(context, &file, motion->name);
        }
        if (file.source != NULL && !file.is_read) {
            diag_note(context, span, "the file is named here");
        }
        VEC_PUSH(context->arena, &files->files, file);
    }
    return &files->files.items[number];
}

static const Clip *choose_clip(const MoaDraft *draft, const NamedFile *file,
                               const GraphMotion *motion) {
    if (file->clips == NULL) {
        return &file->only_clip;
    }
    const Clip *clip = clip_file_choose(file->clips, motion->name);
    if (file->clips->set.clips.count > 1 && strcmp(clip->name, motion->name) != 0) {
        diag_warning(
            draft->context, graph_span(draft->graph, motion->file_place), "first-clip",
            "this file has several clips, and none is called '%s'; its first, '%s', is taken",
            motion->name, clip->name);
    }
    return clip;
}

static void report_missing(const MoaDraft *draft, const GraphMotion *motion) {
    Context *context = draft->context;
    diag_error(context, graph_span(draft->graph, motion->file_place), "missing-qua",
               draft->settings->clips == NULL
                   ? "cannot find '%s'; without it, give the length of '%s' with --clips"
                   : "cannot find '%s', and --clips gives no length for '%s'",
               motion->file_name, motion->name);
    diag_suggest(context, files_list(context, draft->files->folder), str_of(motion->file_name));
}

// The clip of the motion's file, or NULL if it is not needed. False if it is needed and at fault.
static bool find_own_clip(const MoaDraft *draft, GraphMotion *motion, const ClipRow *row,
                          const Clip **clip) {
    bool has_frames = row != NULL && row->frames > 0;
    if (has_frames && row->has_loop && !draft->settings->poses) {
        return true;
    }
    const NamedFile *file = open_file(draft, motion);
    if (file->lookup == LOOKUP_FOUND) {
        symbol_refer(draft->context, SYMBOL_FILE, str_of(file->path),
                     graph_span(draft->graph, motion->file_place));
    }
    if (file->is_read) {
        motion->file = file->source;
        *clip = choose_clip(draft, file, motion);
        return true;
    }
    if (file->lookup != LOOKUP_MISSING || draft->settings->clips_failed) {
        return false;
    }
    if (!has_frames) {
        report_missing(draft, motion);
    }
    return has_frames;
}

// Each cell of the table wins over the file. What neither gives is an error, or a clamp.
static void measure(const MoaDraft *draft, GraphMotion *motion) {
    const ClipRow *row = find_clip_row(draft, motion);
    const Clip *clip = NULL;
    if (!find_own_clip(draft, motion, row, &clip)) {
        return;
    }
    ClipRow given = row != NULL ? *row : (ClipRow){0};
    ClipTiming timing = {.loop = given.has_loop ? given.loop : 0};
    if (clip != NULL) {
        given.frames = given.frames > 0 ? given.frames : clip_length_in_ticks(clip, timing);
        given.jump = given.has_loop ? given.jump : clip_jump_in_ticks(clip, timing);
        given.loop = clip_loop(clip, timing);
    }
    if (given.frames > CLIP_MAX_FRAMES) {
        diag_error(draft->context, graph_span(draft->graph, motion->file_place), "limit",
                   "'%s' is too long: the limit is %d frames", motion->name, CLIP_MAX_FRAMES);
        return;
    }
    motion->frames = given.frames;
    motion->loop = given.loop;
    motion->jump = given.jump;
    if (row != NULL && motion->jump >= motion->frames) {
        diag_error(draft->context, row->span, "out-of-range",
                   "the jump frame %u is past the end of '%s' (frames 0 to %u)",
                   (unsigned)motion->jump, motion->name, (unsigned)motion->frames - 1);
    }
}

static void define_symbol(const MoaDraft *draft, const GraphMotion *motion) {
    Context *context = draft->context;
    Symbol *symbol = symbol_define(context, SYMBOL_MOTION, str_of(motion->name), motion->span);
    if (symbol != NULL && motion->frames > 0) {
        symbol->detail = graph_length_text(context->arena, motion);
    }
    const ClipRow *row = symbol != NULL ? find_clip_row(draft, motion) : NULL;
    // A character makes up rows for the clips that it measures, and places them in the .moa.
    if (row != NULL && row->span.source != motion->span.source) {
        symbol_refer(context, SYMBOL_MOTION, str_of(motion->name), row->span);
    }
}

void moa_measure_motions(MoaDraft *draft) {
    Arena *arena = draft->context->arena;
    draft->files = ARENA_NEW(arena, MoaFiles);
    draft->files->folder = path_folder(arena, draft->graph->source->path);
    draft->complete = draft->graph->motion_count > 0;
    for (uint32_t i = 0; i < draft->graph->motion_count; i++) {
        GraphMotion *motion = &draft->motions[i];
        if (motion->file_place.length > 0) {
            motion->file_name =
                str_copy(arena, moa_quoted(draft->graph->source, motion->file_place));
            measure(draft, motion);
        }
        define_symbol(draft, motion);
        draft->complete &= motion->frames > 0;
    }
}

bool moa_load_poses(const MoaDraft *draft) {
    Context *context = draft->context;
    Graph *graph = draft->graph;
    MotionFile *motions = ARENA_ARRAY(context->arena, MotionFile, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        NamedFile *file = open_file(draft, motion);
        if (file->is_read && file->clips == NULL) {
            file->clips = (is_of_unknown_kind(file) ? qua_read_clips
                                                    : format_read_clips)(context, file->source);
            if (file->clips == NULL) {
                return false;
            }
        }
        motions[i] = (MotionFile){motion->name,
                                  graph_span(graph, motion->file_place),
                                  file->clips,
                                  {.frames = motion->frames, .loop = motion->loop}};
    }
    graph->poses = clip_poses_of_files(context, motions, graph->motion_count, graph->bones,
                                       &draft->settings->tolerance);
    return graph->poses != NULL;
}

void moa_identify_motions(MoaDraft *draft) {
    uint32_t count = draft->graph->motion_count;
    ChosenId *chosen = ARENA_ARRAY(draft->context->arena, ChosenId, count);
    for (uint32_t i = 0; i < count; i++) {
        const ClipRow *clip = find_clip_row(draft, &draft->motions[i]);
        if (clip != NULL) {
            chosen[i] = (ChosenId){clip->id, clip->span};
        }
    }
    graph_identify_motions(draft->context, draft->motions, chosen, count, graph_reserved_ids);
}
