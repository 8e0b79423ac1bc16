// animc explain
#include "cli/assets.h"

int command_explain(Job job, Console *console) {
    const Words *operands = &job.options->operands;
    Asset asset;
    if (asset_of_operands(job, 1, &asset) &&
        asset_supports(job, &asset, asset.language->explain, "explain") &&
        asset_load(job, &asset, false)) {
        asset.language->explain(job, asset.loaded, operands->items + 1, operands->count - 1,
                                &console->out.buf);
    }
    return STATUS_SUCCESS;
}
