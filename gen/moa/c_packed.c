// The packed layout: one list that a person reads, and the macros by which the C compiler makes
// the rows of runtime/animc_motion_packed.h out of it.
#include "gen/moa/c_graph.h"

#include "runtime/animc_motion_step.h"

#include <inttypes.h>

// clang-format off
static const char list_open[] =
    "#include \"animc_motion_crowd.h\"\n"
    "#include \"animc_motion_packed.h\"\n"
    "\n"
    "/* COMMON(event, target, start, how): from every motion that has no line for the event\n"
    " * MOTION(motion, frames, loop, jump frame, event 0 leads to idle)\n"
    " * ON(motion, event, last frame on which it is open, target, start, how): the first open one\n"
    " * FORBID(motion, event): no common branch */\n"
    "#define $ID_LAYOUT_GRAPH(COMMON, MOTION, ON, FORBID) \\\n";

static const char widths[] =
    "\n"
    "#define WIDTHS(size, event, last, target, entry) \\\n"
    "    $id_row_size = size, $id_event_bits = event, $id_last_bits = last, \\\n"
    "    $id_target_bits = target, $id_entry_bits = entry, \\\n"
    "    $id_last_at = target + entry, $id_event_at = last + target + entry\n"
    "enum { $ID_LAYOUT_ROW(WIDTHS) };\n"
    "#undef WIDTHS\n"
    "\n";

static const char compact_row[] =
    "#define BYTES $ID_LAYOUT_ROW(ANIMC_BYTES_OF)\n"
    "#define ROW(event, last, target, start, how) \\\n"
    "    BYTES((event * 1ull << $id_event_at | (last + 1) * 1ull << $id_last_at | \\\n"
    "           target * 1ull << $id_entry_bits | start << 3 | how))\n";

static const char long_row[] =
    "#define ROW(event, last, target, start, how) \\\n"
    "    ANIMC_BYTES_4(event) ANIMC_BYTES_2((last + 1)) ANIMC_BYTES_2(target) \\\n"
    "    ANIMC_BYTES_3(ANIMC_ENTRY(start, how))\n";

static const char tables[] =
    "#define COMMON(event, target, start, how) ROW(event, ANIMC_ALWAYS, target, start, how)\n"
    "#define ON(motion, event, last, target, start, how) ROW(event, last, target, start, how)\n"
    "#define FORBID(motion, event) ROW(event, ANIMC_ALWAYS, 0, 0, ANIMC_FORBID)\n"
    "static const uint8_t $id_rows[] = {\n"
    "    $ID_LAYOUT_GRAPH(COMMON, SKIP, ON, FORBID) 0\n"
    "};\n"
    "#undef BYTES\n"
    "#undef ROW\n"
    "#undef COMMON\n"
    "#undef ON\n"
    "#undef FORBID\n"
    "\n"
    "/* Counts the rows. A motion takes no number of its own. */\n"
    "#define COMMON(event, ...) $id_common_##event,\n"
    "#define MOTION(motion, ...) $id_first_##motion, $id_before_##motion = $id_first_##motion - "
    "1,\n"
    "#define ON(motion, event, last, ...) $id_on_##motion##__##event##__##last,\n"
    "#define FORBID(motion, event) $id_forbid_##motion##__##event,\n"
    "enum { $ID_LAYOUT_GRAPH(COMMON, MOTION, ON, FORBID) $id_row_count };\n"
    "#undef COMMON\n"
    "#undef MOTION\n"
    "#undef ON\n"
    "#undef FORBID\n"
    "\n"
    "#define MOTION(motion, frames, loop, jump, ev0idle) \\\n"
    "    ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, motion == $ID_MOTION_IDLE, $id_first_##motion),\n"
    "static const animc_motion_info $id_infos[] = {\n"
    "    $ID_LAYOUT_GRAPH(SKIP, MOTION, SKIP, SKIP)\n"
    "    ANIMC_MOTION_INFO(1, ANIMC_LOOP_STOP, 0, false, false, $id_row_count)\n"
    "};\n"
    "#undef MOTION\n"
    "#undef SKIP\n"
    "\n"
    "const animc_motion_graph $id_graph = {\n"
    "    .shape = {\n";

static const char descriptor_close[] =
    "    },\n"
    "    .event = ANIMC_PACKED_FIELD($id_row_size, $id_event_at, $id_event_bits),\n"
    "    .last = ANIMC_PACKED_FIELD($id_row_size, $id_last_at, $id_last_bits),\n"
    "    .target = ANIMC_PACKED_FIELD($id_row_size, $id_entry_bits, $id_target_bits),\n"
    "    .entry = ANIMC_PACKED_FIELD($id_row_size, 0, $id_entry_bits),\n"
    "    .motions = $id_infos,\n"
    "    .rows = $id_rows,\n"
    "    .fingerprint = $ID_FINGERPRINT,\n"
    "};\n"
    "#define $id_shape $id_graph.shape\n"
    "\n"
    "static unsigned $id_step(uint32_t *words, uint32_t event) {\n";
// clang-format on

static void put_list(const CGraph *c) {
    const MoaLayout *layout = c->layout;
    c_source_open(c->files, c->graph->fingerprint);
    c_graph_text(c, list_open);
    for (uint32_t i = 0; i < layout->first_rows[0]; i++) {
        c_graph_common_line(c, &layout->rows[i]);
    }
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        c_graph_motion_line(c, motion);
        for (uint32_t i = layout->first_rows[motion]; i < layout->first_rows[motion + 1]; i++) {
            const MoaLaidRow *row = &layout->rows[i];
            c_graph_branch_line(c, row->how == ANIMC_FORBID ? "FORBID" : "ON", motion, row);
        }
    }
    c_graph_text(c, "    /* end */\n\n");
}

void c_graph_packed(const CGraph *c) {
    const MoaLayout *layout = c->layout;
    Buf *out = &c->files->source;
    put_list(c);
    c_graph_text(c, "/* ---- The C compiler derives the rest from that list. ---- */\n\n"
                    "/* Bytes in a row; then bits for its event, last frame, target and entry. */\n"
                    "#define $ID_LAYOUT_ROW(X) ");
    buf_printf(out, "X(%" PRIu32 ", %d, %d, %d, %d)\n", layout->row_size, layout->event.bits,
               layout->last.bits, layout->target.bits, layout->entry.bits);
    c_graph_text(c, widths);
    c_graph_constants(c);
    c_graph_text(c, "#define SKIP(...)\n");
    c_graph_text(c, layout->row_size <= MOA_COMPACT_ROW_SIZE ? compact_row : long_row);
    c_graph_text(c, tables);
    c_graph_shape(c, "        ");
    c_graph_text(c, descriptor_close);
    c_graph_text(c, layout->is_small ? "    return animc_packed_tick_small"
                                     : "    return animc_packed_tick");
    c_graph_text(c, "(&$id_graph, words, event);\n}\n\n");
}
