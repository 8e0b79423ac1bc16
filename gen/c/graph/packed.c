// The packed layout: one list, from which runtime/animc_motion_packed_arrays.h makes the rows.
#include "gen/c/graph/graph.h"

#include "runtime/animc_motion_step.h"

#include <inttypes.h>

// clang-format off
static const char list_open[] =
    "#include \"animc_motion_crowd.h\"\n"
    "\n"
    "/* COMMON(event, target, start, how): from every motion that has no line for the event\n"
    " * MOTION(motion, frames, loop, jump frame, event 0 leads to idle)\n"
    " * ON(motion, event, last frame on which it is open, target, start, how): the first open one\n"
    " * FORBID(motion, event): no common branch */\n"
    "#define ANIMC_GRAPH(COMMON, MOTION, ON, FORBID) \\\n";

// clang-format on

static void put_list(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    c_source_open(c->files, c->graph->fingerprint);
    c_graph_text(c, list_open);
    for (uint32_t i = 0; i < layout->first_rows[0]; i++) {
        c_graph_common_line(c, &layout->rows[i]);
    }
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        c_graph_motion_line(c, motion);
        for (uint32_t i = layout->first_rows[motion]; i < layout->first_rows[motion + 1]; i++) {
            const GraphLaidRow *row = &layout->rows[i];
            c_graph_branch_line(c, graph_row_only_forbids(row) ? "FORBID" : "ON", motion, row);
        }
    }
    c_graph_text(c, "    /* end */\n\n");
}

void c_graph_packed(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    if (layout->dense_count > 0 || layout->row_count > GRAPH_MAX_MACRO_ROWS) {
        c_graph_packed_bytes(c);
        return;
    }
    put_list(c);
    buf_printf(
        &c->files->source,
        "/* Bytes in a row; bits for its event, last frame, target and entry; the stepper. */\n"
        "#define ANIMC_ROW_FORMAT(X) X(%" PRIu32 ", %d, %d, %d, %d, animc_packed_tick%s)\n\n",
        layout->row_size, layout->event.bits, layout->last.bits, layout->target.bits,
        layout->entry.bits, layout->is_small ? "_small" : "");
    c_graph_text(c, "/* The C compiler makes $id_graph out of that list. */\n"
                    "#define ANIMC_NAME(name) $id_##name\n");
    c_graph_shape(c);
    c_graph_text(c, "#include \"animc_motion_packed_arrays.h\"\n"
                    "#define $id_shape $id_graph.shape\n\n");
}
