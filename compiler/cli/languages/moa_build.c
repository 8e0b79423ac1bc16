#include "cli/languages/moa_build.h"

#include "clip/pack.h"
#include "gen/c/graph/graph.h"
#include "graph/run.h"

#include <inttypes.h>
#include <string.h>

// Cortex-M0 code at -Os that a program links if it only initialises and ticks. These are fitted
// to the sizes that the benchmark prints.
enum {
    TABLE_CODE = 644,
    WIDE_TABLE_CODE = 428,
    SMALL_PACKED_CODE = 516,
    PACKED_CODE = 680,
    SWITCH_CODE = 330,
    SWITCH_CODE_PER_MOTION = 24,
    SWITCH_CODE_PER_ROW = 14,
};

static GraphDispatch asked_dispatch(const Options *options) {
    const char *name = option_text(options, "--dispatch", "auto");
    for (GraphDispatch dispatch = GRAPH_DISPATCH_TABLE; dispatch <= GRAPH_DISPATCH_PACKED;
         dispatch++) {
        if (strcmp(name, graph_dispatch_name(dispatch)) == 0) {
            return dispatch;
        }
    }
    return GRAPH_DISPATCH_AUTO;
}

void moa_build(Job job, const void *asset, CFiles *files) {
    const Graph *graph = asset;
    const GraphLayout *layout = graph_lay_out(job.context->arena, graph);
    GraphDispatch asked = asked_dispatch(job.options);
    if (asked == GRAPH_DISPATCH_TABLE && !layout->table_fits) {
        diag_warning(job.context, span_at(graph->source, 0, 0), "table-too-large",
                     "a table of %" PRIu32 " motions by %" PRIu32
                     " events would pass the limit of %" PRIu64
                     " cells or %d slots, so the graph is built packed",
                     graph->motion_count, layout->column_count - 1, GRAPH_MAX_TABLE_CELLS,
                     1 << GRAPH_MAX_SLOT_BITS);
    }
    c_graph(job.context->arena, files, layout, graph_choose_dispatch(layout, asked));
}

static uint64_t code_size(const GraphLayout *layout, GraphDispatch dispatch) {
    if (dispatch == GRAPH_DISPATCH_SWITCH) {
        return SWITCH_CODE + (uint64_t)SWITCH_CODE_PER_MOTION * layout->graph->motion_count +
               (uint64_t)SWITCH_CODE_PER_ROW * layout->row_count;
    }
    if (dispatch == GRAPH_DISPATCH_TABLE) {
        return layout->shape.wide ? WIDE_TABLE_CODE : TABLE_CODE;
    }
    return layout->is_small ? SMALL_PACKED_CODE : PACKED_CODE;
}

void moa_stats(Job job, const void *asset, Costs *costs) {
    const Graph *graph = asset;
    Arena *arena = job.context->arena;
    const GraphLayout *layout = graph_lay_out(arena, graph);
    GraphDispatch chosen = graph_choose_dispatch(layout, asked_dispatch(job.options));
    for (GraphDispatch dispatch = GRAPH_DISPATCH_TABLE; dispatch <= GRAPH_DISPATCH_PACKED;
         dispatch++) {
        Cost cost = {graph_dispatch_name(dispatch), 0, "too large to build"};
        if (dispatch != GRAPH_DISPATCH_TABLE || layout->table_fits) {
            uint64_t data = graph_data_size(layout, dispatch);
            uint64_t code = code_size(layout, dispatch);
            cost.bytes = (size_t)(data + code);
            cost.remark =
                str_format(arena, "%" PRIu64 " of data, about %" PRIu64 " of Cortex-M0 code%s",
                           data, code, dispatch == chosen ? "; chosen" : "");
        }
        VEC_PUSH(arena, costs, cost);
    }
    size_t names = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        names += strlen(graph->motions[i].name) + 1;
    }
    VEC_PUSH(arena, costs, (Cost){"names", names, "only if they are asked for"});
    if (graph->poses != NULL) {
        VEC_PUSH(arena, costs, (Cost){"poses", graph->poses->bytes, NULL});
    }
    VEC_PUSH(arena, costs, (Cost){"state", layout->shape.wide ? 8 : 4, "of RAM for each instance"});
}

void moa_run(Job job, const void *asset, const Source *input, Stream *out) {
    GraphInput ticks = {0};
    if (graph_read_input(job.context, input, &ticks)) {
        graph_trace(job.context->arena, asset, &ticks, out);
    }
}
