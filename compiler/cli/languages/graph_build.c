#include "cli/languages/graph_build.h"

#include "clip/review/costs.h"
#include "gen/c/graph/graph.h"
#include "gen/dump/graph.h"
#include "graph/marks.h"
#include "graph/trace.h"

#include <inttypes.h>
#include <string.h>

// Cortex-M0 code at -Os that a program links if it only initialises and ticks. These are fitted
// to the sizes that the benchmark prints.
enum {
    TABLE_CODE = 644,
    WIDE_TABLE_CODE = 428,
    SMALL_PACKED_CODE = 508,
    PACKED_CODE = 680,
    SHORT_PACKED_CODE = 456,
    COLUMN_CODE = 110,
    SWITCH_CODE = 330,
    SWITCH_CODE_PER_MOTION = 24,
    SWITCH_CODE_PER_ROW = 14,
    RULE_TABLE_CODE = 1300,
    RULE_PACKED_CODE = 1736,
    RULE_SWITCH_CODE = 1130,
    RULE_SWITCH_CODE_PER_MOTION = 26,
    RULE_SWITCH_CODE_PER_CELL = 3,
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

static void warn_of_large_table(Context *context, const Graph *graph) {
    Span span = span_at(graph->source, 0, 0);
    const GraphLayout *layout = graph->plain ? graph_lay_out(context->arena, graph) : NULL;
    if (layout != NULL && !layout->table_fits) {
        diag_warning(context, span, "table-too-large",
                     "a table of %" PRIu32 " motions by %" PRIu32
                     " events would pass the limit of %" PRIu64
                     " cells or %d slots, so the graph is built packed",
                     graph->motion_count, layout->column_count - 1, GRAPH_MAX_TABLE_CELLS,
                     1 << GRAPH_MAX_SLOT_BITS);
    } else if (layout == NULL && !graph_lay_out_rules(context->arena, graph)->table_fits) {
        diag_warning(context, span, "table-too-large",
                     "a table would pass the limit of %" PRIu64 " cells, or of %d rules in one "
                     "motion or among the `from` rules, so the graph is built packed",
                     GRAPH_MAX_TABLE_CELLS, GRAPH_MAX_MASK_BITS);
    }
}

void graph_build_open(Job job, const Graph *graph, CFiles *files) {
    GraphDispatch asked = asked_dispatch(job.options);
    if (asked == GRAPH_DISPATCH_TABLE) {
        warn_of_large_table(job.context, graph);
    }
    c_graph_open(job.context->arena, files, graph, asked);
}

// What each layout would take.
typedef struct LayoutSizes {
    uint64_t data[GRAPH_DISPATCH_PACKED + 1];
    uint64_t code[GRAPH_DISPATCH_PACKED + 1];
    bool table_fits;
    GraphDispatch chosen;
} LayoutSizes;

static LayoutSizes size_branches(Arena *arena, const Graph *graph, GraphDispatch asked) {
    const GraphLayout *layout = graph_lay_out(arena, graph);
    LayoutSizes sizes = {.table_fits = layout->table_fits,
                         .chosen = graph_choose_dispatch(layout, asked)};
    for (GraphDispatch i = GRAPH_DISPATCH_TABLE; i <= GRAPH_DISPATCH_PACKED; i++) {
        sizes.data[i] = graph_data_size(layout, i);
    }
    sizes.code[GRAPH_DISPATCH_TABLE] = layout->shape.wide ? WIDE_TABLE_CODE : TABLE_CODE;
    sizes.code[GRAPH_DISPATCH_SWITCH] = SWITCH_CODE +
                                        (uint64_t)SWITCH_CODE_PER_MOTION * graph->motion_count +
                                        (uint64_t)SWITCH_CODE_PER_ROW * layout->row_count;
    sizes.code[GRAPH_DISPATCH_PACKED] = layout->short_rows
                                            ? SHORT_PACKED_CODE
                                            : (layout->is_small ? SMALL_PACKED_CODE : PACKED_CODE);
    sizes.code[GRAPH_DISPATCH_PACKED] +=
        layout->dense_count > 0 && !layout->short_rows ? COLUMN_CODE : 0;
    return sizes;
}

static LayoutSizes size_rules(Arena *arena, const Graph *graph, GraphDispatch asked) {
    const RuleLayout *layout = graph_lay_out_rules(arena, graph);
    LayoutSizes sizes = {.table_fits = layout->table_fits,
                         .chosen = graph_choose_rule_dispatch(layout, asked)};
    for (GraphDispatch i = GRAPH_DISPATCH_TABLE; i <= GRAPH_DISPATCH_PACKED; i++) {
        sizes.data[i] = graph_rule_data_size(layout, i);
    }
    sizes.code[GRAPH_DISPATCH_TABLE] = RULE_TABLE_CODE;
    sizes.code[GRAPH_DISPATCH_SWITCH] =
        RULE_SWITCH_CODE + (uint64_t)RULE_SWITCH_CODE_PER_MOTION * graph->motion_count +
        RULE_SWITCH_CODE_PER_CELL * layout->cell_count;
    sizes.code[GRAPH_DISPATCH_PACKED] = RULE_PACKED_CODE;
    return sizes;
}

void graph_stats(Job job, const void *asset, Costs *costs) {
    const Graph *graph = asset;
    Arena *arena = job.context->arena;
    LayoutSizes sizes =
        (graph->plain ? size_branches : size_rules)(arena, graph, asked_dispatch(job.options));
    for (GraphDispatch i = GRAPH_DISPATCH_TABLE; i <= GRAPH_DISPATCH_PACKED; i++) {
        Cost cost = {graph_dispatch_name(i), 0, "too large to build"};
        if (i != GRAPH_DISPATCH_TABLE || sizes.table_fits) {
            cost.bytes = (size_t)(sizes.data[i] + sizes.code[i]);
            cost.remark =
                str_format(arena, "%" PRIu64 " of data, about %" PRIu64 " of Cortex-M0 code%s",
                           sizes.data[i], sizes.code[i], i == sizes.chosen ? "; chosen" : "");
        }
        VEC_PUSH(arena, costs, cost);
    }
    size_t marks = graph_marks_size(arena, graph);
    if (marks > 0) {
        VEC_PUSH(arena, costs, (Cost){"marks", marks, "cues, boxes and root motion"});
    }
    size_t names = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        names += strlen(graph->motions[i].name) + 1;
    }
    VEC_PUSH(arena, costs, (Cost){"names", names, "only if they are asked for"});
    if (graph->poses != NULL) {
        VEC_PUSH(arena, costs, (Cost){"poses", graph->poses->bytes, NULL});
        clip_tolerance_costs(arena, graph->poses, costs);
    }
    VEC_PUSH(arena, costs, (Cost){"state", graph_state_size(graph), "of RAM for each instance"});
}

void graph_dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    (void)job;
    (format == DUMP_JSON ? graph_dump_json : graph_dump_text)(asset, out);
}

void graph_run(Job job, const void *asset, const Source *input, Stream *out) {
    GraphSteps steps = {0};
    if (graph_read_steps(job.context, asset, input, &steps)) {
        graph_print_trace(job.context->arena, asset, &steps, out);
    }
}
