// What a motion takes from outside the .moa: its length and loop type, from --clips or its .qua
// file, and its C identifier.
#include "base/diag.h"
#include "base/files.h"
#include "base/path.h"
#include "formats/moa/passes.h"
#include "formats/qua/header.h"
#include "graph/ids.h"

typedef struct QuaFile {
    Lookup lookup;
    const char *path;
    const Source *source;
    QuaHeader header;
    bool is_read;
} QuaFile;

// Motions may share a file, which is then read once.
typedef struct QuaFiles {
    const char *folder;
    Names names;
    VEC(QuaFile) files;
} QuaFiles;

static const ClipRow *find_clip(const MoaDraft *draft, const GraphMotion *motion) {
    const ClipTable *clips = draft->settings->clips;
    uint32_t row = clips == NULL ? NAME_NONE : names_find(&clips->names, str_of(motion->name));
    return row == NAME_NONE ? NULL : &clips->rows.items[row];
}

static QuaFile open_qua(const MoaDraft *draft, QuaFiles *quas, const GraphMotion *motion) {
    Context *context = draft->context;
    Str name = str_of(motion->qua_name);
    bool added = false;
    uint32_t number = names_add(context->arena, &quas->names, name, &added);
    if (added) {
        Span span = graph_span(draft->graph, motion->qua_place);
        QuaFile file = {0};
        file.lookup = files_find(context, quas->folder, name, MOA_HOME_ENCODING, span, &file.path);
        if (file.lookup == LOOKUP_FOUND) {
            file.source = source_load_binary(context, file.path, span);
            file.is_read = file.source && qua_header_read(context, file.source, &file.header);
        }
        if (file.source != NULL && !file.is_read) {
            diag_note(context, span, "the file is named here");
        }
        VEC_PUSH(context->arena, &quas->files, file);
    }
    return quas->files.items[number];
}

static void report_missing(const MoaDraft *draft, QuaFiles *quas, const GraphMotion *motion) {
    Context *context = draft->context;
    diag_error(context, graph_span(draft->graph, motion->qua_place), "missing-qua",
               draft->settings->clips == NULL
                   ? "cannot find '%s'; without it, give the length of '%s' with --clips"
                   : "cannot find '%s', and --clips gives no length for '%s'",
               motion->qua_name, motion->name);
    diag_suggest(context, files_list(context, quas->folder), str_of(motion->qua_name));
}

// Each cell of the table wins over the file. What neither gives is an error, or a clamp.
static void measure(MoaDraft *draft, QuaFiles *quas, GraphMotion *motion) {
    const ClipRow *clip = find_clip(draft, motion);
    bool has_frames = clip != NULL && clip->frames > 0;
    bool has_loop = clip != NULL && clip->has_loop;
    QuaHeader header = {.loop = LOOP_CLAMP};
    if (!has_frames || !has_loop || draft->settings->poses) {
        QuaFile file = open_qua(draft, quas, motion);
        if (file.is_read) {
            header = file.header;
            motion->qua = file.source;
        } else if (file.lookup != LOOKUP_MISSING || draft->settings->clips_failed) {
            return;
        } else if (!has_frames) {
            report_missing(draft, quas, motion);
            return;
        }
    }
    motion->frames = has_frames ? clip->frames : header.frames;
    motion->loop = has_loop ? clip->loop : header.loop;
    motion->jump = has_loop ? clip->jump : header.jump;
    if (clip != NULL && motion->jump >= motion->frames) {
        diag_error(draft->context, clip->span, "out-of-range",
                   "the jump frame %u is past the end of '%s' (frames 0 to %u)",
                   (unsigned)motion->jump, motion->name, (unsigned)motion->frames - 1);
    }
}

void moa_measure_motions(MoaDraft *draft) {
    Arena *arena = draft->context->arena;
    QuaFiles quas = {.folder = path_folder(arena, draft->graph->source->path)};
    draft->complete = draft->graph->motion_count > 0;
    for (uint32_t i = 0; i < draft->graph->motion_count; i++) {
        GraphMotion *motion = &draft->motions[i];
        if (motion->qua_place.length > 0) {
            motion->qua_name = str_copy(arena, moa_quoted(draft->graph->source, motion->qua_place));
            measure(draft, &quas, motion);
        }
        draft->complete &= motion->frames > 0;
    }
}

void moa_identify_motions(MoaDraft *draft) {
    uint32_t count = draft->graph->motion_count;
    ChosenId *chosen = ARENA_ARRAY(draft->context->arena, ChosenId, count);
    for (uint32_t i = 0; i < count; i++) {
        const ClipRow *clip = find_clip(draft, &draft->motions[i]);
        if (clip != NULL) {
            chosen[i] = (ChosenId){clip->id, clip->span};
        }
    }
    graph_identify_motions(draft->context, draft->motions, chosen, count, graph_reserved_ids);
}
