// animc convert: prints a .moa as a character file.
#include "character/convert.h"
#include "base/files.h"
#include "base/path.h"
#include "cli/assets.h"

extern const Language moa_language;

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

int command_convert(Job job, Console *console);
int command_convert(Job job, Console *console) {
    Asset asset;
    if (asset_of_operands(job, 1, &asset) &&
        asset_supports(job, &asset, asset.language == &moa_language, "convert") &&
        asset_load(job, &asset, false)) {
        ConvertSettings settings = {option_flag(job.options, "--poses"),
                                    bones_path(job, asset.paths[0])};
        character_convert(job.context->arena, asset.loaded, settings, &console->out.buf);
    }
    return STATUS_SUCCESS;
}
