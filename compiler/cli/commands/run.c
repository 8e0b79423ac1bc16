// animc run
#include "cli/assets.h"

int command_run(Job job, Console *console) {
    Asset asset;
    if (!asset_of_operands(job, job.options->operands.count, &asset) ||
        !asset_supports(job, &asset, asset.language->run, "run") ||
        !asset_load(job, &asset, false)) {
        return STATUS_ERRORS;
    }
    bool reads = asset.language->run_reads_input;
    const Source *input = reads ? asset_trace_input(job, &asset, console->in) : NULL;
    if (input || !reads) {
        asset.language->run(job, asset.loaded, input, &console->out);
    }
    return STATUS_SUCCESS;
}
