// The table layout: two lists, from which runtime/animc_motion_table_arrays.h makes the arrays.
#include "gen/c/graph/graph.h"

#include "runtime/animc_motion_step.h"

#include <inttypes.h>

// clang-format off
static const char events_open[] =
    "#if $ID_FINGERPRINT != ANIMC_KEYS(ANIMC_FINGERPRINT_OF)\n"
    "#error \"the header is from another build: run animc again\"\n"
    "#endif\n"
    "\n"
    "/* EVENT(event)\n"
    " * COMMON(event, target, start, how): from every motion that has no line for the event */\n"
    "#define ANIMC_EVENTS(EVENT, COMMON) \\\n";

static const char motions_open[] =
    "    /* end */\n"
    "\n"
    "/* MOTION(motion, frames, loop, jump frame, event 0 leads to idle)\n"
    " * ON(motion, event, last frame on which it is open, target, start, how)\n"
    " * OR(the same): once the window before it has closed\n"
    " * FORBID(motion, event): no common branch */\n"
    "#define ANIMC_MOTIONS(MOTION, ON, OR, FORBID) \\\n";

static const char wide_step[] =
    "static unsigned $id_step(uint32_t *words, uint32_t event) {\n"
    "    return animc_table_tick_wide(&$id_table, words, event);\n"
    "}\n"
    "\n";
// clang-format on

// The hash shares a line with the fingerprint, since any edit changes that one anyway.
static void put_keys(const CGraph *c) {
    buf_printf(&c->files->source,
               "#include \"%s\"\n\n#include \"animc_motion_table.h\"\n\n"
               "/* The fingerprint; then a multiplier and a width that give each event its own "
               "slot. */\n"
               "#define ANIMC_KEYS(X) X(0x%016" PRIX64 ", 0x%08" PRIX32 ", %" PRIu32 ")\n",
               c->files->header_name, c->graph->fingerprint, c->layout->hash.multiplier,
               c->layout->hash.bits);
}

static void put_events(const CGraph *c) {
    c_graph_text(c, events_open);
    for (uint32_t i = 0; i < c->graph->event_count; i++) {
        const GraphEvent *event = &c->graph->events[i];
        if (event->common != GRAPH_NONE) {
            c_graph_common_line(c, &c->layout->rows[event->common]);
        } else if (event->used) {
            c_graph_text(c, "    EVENT(");
            c_graph_event(c, event->number);
            c_graph_text(c, ") \\\n");
        }
    }
}

// A cell is one line, so that no edit to it changes another.
static void put_cells(const CGraph *c, uint32_t motion) {
    const GraphLayout *layout = c->layout;
    Buf *out = &c->files->source;
    GraphLaidRow own_common;
    if (graph_own_common(layout, motion, &own_common)) {
        c_graph_branch_line(c, "ON", motion, &own_common);
    }
    uint32_t end = layout->first_rows[motion + 1];
    for (uint32_t i = layout->first_rows[motion]; i < end; i++) {
        const GraphLaidRow *row = &layout->rows[i];
        if (graph_row_opens_cell(layout, motion, i)) {
            buf_put(out, "        ");
            c_graph_branch(c, graph_row_only_forbids(row) ? "FORBID" : "ON", motion, row);
        } else if (!graph_row_only_forbids(row)) {
            c_graph_branch(c, " OR", motion, row);
        }
        if (i + 1 == end || graph_row_opens_cell(layout, motion, i + 1)) {
            buf_put(out, " \\\n");
        }
    }
}

void c_graph_table(const CGraph *c) {
    put_keys(c);
    put_events(c);
    c_graph_text(c, motions_open);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        c_graph_motion_line(c, motion);
        put_cells(c, motion);
    }
    c_graph_text(c, "    /* end */\n\n"
                    "/* The C compiler makes $id_table out of those lists. */\n"
                    "#define ANIMC_NAME(name) $id_##name\n");
    c_graph_shape(c);
    buf_printf(&c->files->source, "#define ANIMC_LONG_CELLS %d\n", graph_has_long_cells(c->layout));
    c_graph_text(c, "#include \"animc_motion_table_arrays.h\"\n\n");
    if (c->layout->shape.wide) {
        c_graph_text(c, wide_step);
    }
}
