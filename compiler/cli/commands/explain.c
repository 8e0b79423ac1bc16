// animc explain: one decision, which the words after the files describe, or a whole --input.
#include "cli/assets.h"

// An actor's further files follow the first. A word that ends as they do is no request.
static size_t count_files(const Words *operands) {
    const Language *language = language_of(operands->items[0]);
    size_t count = 1;
    while (language && language->merges && count < operands->count &&
           language_of(operands->items[count]) == language) {
        count++;
    }
    return count;
}

static void explain_input(Job job, Asset *asset, Console *console) {
    if (job.options->operands.count != asset->path_count) {
        diag_trouble(job.context, "usage", "give explain either --input or a decision, not both");
    } else if (asset_supports(job, asset, asset->language->explain_input, "explain --input") &&
               asset_load(job, asset, false)) {
        const Source *input = asset_trace_input(job, asset, console->in);
        if (input) {
            asset->language->explain_input(job, asset->loaded, input, &console->out.buf);
        }
    }
}

int command_explain(Job job, Console *console) {
    const Words *operands = &job.options->operands;
    size_t files = count_files(operands);
    Asset asset;
    if (!asset_of_operands(job, files, &asset)) {
        return STATUS_ERRORS;
    }
    if (option_flag(job.options, "--input")) {
        explain_input(job, &asset, console);
    } else if (asset_supports(job, &asset, asset.language->explain, "explain") &&
               asset_load(job, &asset, false)) {
        asset.language->explain(job, asset.loaded, operands->items + files, operands->count - files,
                                &console->out.buf);
    }
    return STATUS_SUCCESS;
}
