// animc graph
#include "cli/assets.h"
#include "gen/page/diagram.h"

#include <string.h>

int command_graph(Job job, Console *console) {
    Asset asset;
    if (!asset_of_operands(job, job.options->operands.count, &asset) ||
        !asset_supports(job, &asset, asset.language->graph, "graph") ||
        !asset_load(job, &asset, false)) {
        return STATUS_ERRORS;
    }
    Diagram diagram = {0};
    asset.language->graph(job, asset.loaded, &diagram);
    if (strcmp(option_text(job.options, "--format", "dot"), "dot") == 0) {
        diagram_dot(&diagram, &console->out.buf);
    } else {
        diagram_mermaid(&diagram, &console->out.buf);
    }
    return STATUS_SUCCESS;
}
