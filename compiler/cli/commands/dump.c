// animc dump
#include "cli/assets.h"

#include <string.h>

// A file of no known extension goes to the first language that has a preprocessor.
static void expand(Job job, const char *path, Buf *out) {
    Asset asset = {language_of(path), &path, 1, NULL};
    for (const Language *const *each = languages; !asset.language && *each; each++) {
        asset.language = (*each)->expand ? *each : NULL;
    }
    if (asset.language && asset_supports(job, &asset, asset.language->expand, "--expand")) {
        asset.language->expand(job, path, out);
    }
}

int command_dump(Job job, Console *console) {
    const Words *operands = &job.options->operands;
    bool json = strcmp(option_text(job.options, "--format", "text"), "json") == 0;
    Asset asset;
    if (option_flag(job.options, "--expand") && (json || operands->count > 1)) {
        diag_trouble(job.context, "usage", "--expand prints one file, as text");
    } else if (option_flag(job.options, "--expand")) {
        expand(job, operands->items[0], &console->out.buf);
    } else if (asset_of_operands(job, operands->count, &asset) &&
               asset_supports(job, &asset, asset.language->dump, "dump") &&
               asset_load(job, &asset, false)) {
        asset.language->dump(job, asset.loaded, json ? DUMP_JSON : DUMP_TEXT, &console->out.buf);
    }
    return STATUS_SUCCESS;
}
