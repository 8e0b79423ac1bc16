// animc convert: prints a .moa as a character file.
#include "character/convert.h"
#include "base/system/files.h"
#include "base/system/path.h"
#include "character/moa_rows.h"
#include "cli/assets.h"
#include "cli/languages/character.h"
#include "cli/languages/moa.h"

// The table's path from the folder of the .moa, which is where the new file is meant to be saved.
static const char *bones_path(Job job, const char *moa) {
    Context *context = job.context;
    const char *given = option_text(job.options, "--bones", NULL);
    if (given == NULL || !option_flag(job.options, "--poses")) {
        return NULL;
    }
    const char *table = files_identity(context, given);
    const char *climb = "";
    for (const char *folder = files_identity(context, path_folder(context->arena, moa));
         folder != NULL; folder = files_parent(context, folder)) {
        const char *below = path_below(files_identity(context, folder), table);
        if (below != NULL) {
            return str_format(context->arena, "%s%s", climb, below);
        }
        climb = str_format(context->arena, "../%s", climb);
    }
    return table;
}

// The user's table, and a stand-in length for each motion that has none. The longest cuts no window
// or start frame short.
static const ClipTable *with_stand_ins(Context *context, const Source *source,
                                       const ClipTable *given, Names *unmeasured) {
    MoaRows rows = character_read_moa_rows(context, source, true);
    ClipTable *table = ARENA_NEW(context->arena, ClipTable);
    for (size_t i = 0; i < rows.files.count; i++) {
        Str name = rows.names.list.items[i];
        uint32_t number = given != NULL ? names_find(&given->names, name) : NAME_NONE;
        ClipRow row =
            number != NAME_NONE ? given->rows.items[number] : (ClipRow){.loop = LOOP_CLAMP};
        if (row.frames == 0 && rows.files.items[i].path == NULL) {
            row.frames = CLIP_MAX_FRAMES;
            names_add(context->arena, unmeasured, name, NULL);
        }
        if (unmeasured->list.count == 1 && names_find(unmeasured, name) == 0) {
            diag_warning(context, rows.files.items[i].named_at, "unknown-length",
                         "this file is missing, so '%s' and any others like it get no length",
                         name.data);
            diag_note(context, (Span){0}, "--clips gives lengths without the files");
        }
        names_add(context->arena, &table->names, name, NULL);
        VEC_PUSH(context->arena, &table->rows, row);
    }
    return unmeasured->list.count > 0 ? table : given;
}

int command_convert(Job job, Console *console) {
    Context *context = job.context;
    Asset asset;
    MoaSettings moa;
    if (!asset_of_operands(job, 1, &asset) ||
        !asset_supports(job, &asset, asset.language == &moa_language, "convert") ||
        !moa_settings(job, &moa)) {
        return STATUS_SUCCESS;
    }
    const Source *source = source_load(context, asset.paths[0], (Span){0},
                                       (TextRules){.home_encoding = MOA_HOME_ENCODING});
    if (source == NULL) {
        return STATUS_SUCCESS;
    }
    ConvertSettings settings = {.with_clips = moa.poses, .bones = bones_path(job, asset.paths[0])};
    moa.clips = with_stand_ins(context, source, moa.clips, &settings.unmeasured);
    moa.poses = false;
    const Graph *graph = moa_load_source(context, source, &moa);
    if (graph != NULL) {
        character_convert(context->arena, graph, settings, &console->out.buf);
    }
    return STATUS_SUCCESS;
}
