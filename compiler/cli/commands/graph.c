// animc graph
#include "cli/assets.h"
#include "gen/page/diagram.h"

#include <string.h>

// Mermaid's defaults, which code hosts keep.
enum { MERMAID_MOST_EDGES = 500, MERMAID_MOST_CHARACTERS = 50000 };

static void note_mermaid_limits(const Diagram *diagram, Console *console) {
    if (diagram->edges.count > MERMAID_MOST_EDGES ||
        console->out.buf.length > MERMAID_MOST_CHARACTERS) {
        buf_printf(&console->err.buf,
                   "animc: note: Mermaid refuses more than %d arrows or %d characters, and this "
                   "picture has %zu and %zu; draw a part with --focus NAME, or use --format dot\n",
                   MERMAID_MOST_EDGES, MERMAID_MOST_CHARACTERS, diagram->edges.count,
                   console->out.buf.length);
    }
}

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
        note_mermaid_limits(&diagram, console);
    }
    return STATUS_SUCCESS;
}
