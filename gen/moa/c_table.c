// The table layout: two lists that a person reads, and the macros by which the C compiler makes
// the arrays of runtime/animc_motion_table.h out of them.
#include "gen/moa/c_graph.h"

#include "runtime/animc_motion_step.h"

#include <inttypes.h>

// clang-format off
static const char events_open[] =
    "#define FINGERPRINT(fingerprint, multiplier, bits) fingerprint\n"
    "#if $ID_FINGERPRINT != $ID_LAYOUT_KEYS(FINGERPRINT)\n"
    "#error \"the header is from another build: run animc again\"\n"
    "#endif\n"
    "#undef FINGERPRINT\n"
    "\n"
    "/* EVENT(event)\n"
    " * COMMON(event, target, start, how): from every motion that has no line for the event */\n"
    "#define $ID_LAYOUT_EVENTS(EVENT, COMMON) \\\n";

static const char motions_open[] =
    "    /* end */\n"
    "\n"
    "/* MOTION(motion, frames, loop, jump frame, event 0 leads to idle)\n"
    " * ON(motion, event, last frame on which it is open, target, start, how)\n"
    " * OR(the same): once the window before it has closed\n"
    " * FORBID(motion, event): no common branch */\n"
    "#define $ID_LAYOUT_MOTIONS(MOTION, ON, OR, FORBID) \\\n";

static const char look_up[] =
    "#define HASH(fingerprint, multiplier, bits) $id_multiplier = multiplier, $id_slot_bits = bits\n"
    "enum { $ID_LAYOUT_KEYS(HASH) };\n"
    "#undef HASH\n"
    "\n"
    "#define SKIP(...)\n"
    "\n"
    "/* Each event has a column, and each branch a rule. Rule 0 is no match. */\n"
    "#define EVENT(event) $id_column_##event,\n"
    "#define COMMON(event, ...) $id_column_##event,\n"
    "enum { EVENT(0) $ID_LAYOUT_EVENTS(EVENT, COMMON) $id_columns };\n"
    "#undef EVENT\n"
    "#undef COMMON\n"
    "\n"
    "#define EVENT(event) $id_common_##event = 0,\n"
    "#define COMMON(event, ...) $id_common_##event,\n"
    "#define ON(motion, event, ...) $id_gap_##motion##__##event, $id_on_##motion##__##event,\n"
    "#define OR(motion, event, last, ...) $id_or_##motion##__##event##__##last,\n"
    "#define FORBID(motion, event) $id_on_##motion##__##event,\n"
    "enum {\n"
    "    EVENT(0) $ID_LAYOUT_EVENTS(EVENT, SKIP)\n"
    "    $ID_LAYOUT_EVENTS(SKIP, COMMON)\n"
    "    $ID_LAYOUT_MOTIONS(SKIP, ON, OR, FORBID)\n"
    "};\n"
    "#undef EVENT\n"
    "#undef COMMON\n"
    "#undef ON\n"
    "#undef OR\n"
    "#undef FORBID\n"
    "\n"
    "#define SLOT(event, column, common) \\\n"
    "    [ANIMC_TABLE_SLOT(event, $id_multiplier, $id_slot_bits)] = \\\n"
    "        {event, column * $ID_MOTION_COUNT, common, 0},\n"
    "#define EVENT(event) SLOT(event, $id_column_##event, 0)\n"
    "#define COMMON(event, ...) SLOT(event, $id_column_##event, $id_common_##event)\n"
    "static const animc_table_slot $id_slots[UINT32_C(1) << $id_slot_bits] = {\n"
    "    EVENT(0) $ID_LAYOUT_EVENTS(EVENT, COMMON)\n"
    "};\n"
    "#undef SLOT\n"
    "#undef EVENT\n"
    "#undef COMMON\n"
    "\n"
    "#define ON(motion, event, ...) \\\n"
    "    [$id_column_##event * $ID_MOTION_COUNT + motion] = \\\n"
    "        $id_on_##motion##__##event - $id_common_##event,\n"
    "#define FORBID(motion, event) \\\n"
    "    [$id_column_##event * $ID_MOTION_COUNT + motion] = \\\n"
    "        $id_on_##motion##__##event - $id_common_##event,\n";

static const char cells[] =
    " $id_cells[$id_columns * $ID_MOTION_COUNT] = {\n"
    "    0, $ID_LAYOUT_MOTIONS(SKIP, ON, SKIP, FORBID)\n"
    "};\n"
    "#undef ON\n"
    "#undef FORBID\n"
    "\n";

static const char narrow_motions[] =
    "/* Motions and rules hold whole states, so that a tick only has to choose one. */\n"
    "#define MOTION(motion, frames, loop, jump, ev0idle) \\\n"
    "    $id_place_##motion = motion << $id_frame_bits, $id_ev0idle_##motion = ev0idle, \\\n"
    "    $id_ahead_##motion = ANIMC_TABLE_TOP(frames, loop, ev0idle, 0), \\\n"
    "    $id_back_##motion = ANIMC_TABLE_TOP(frames, loop, ev0idle, 1), \\\n"
    "    $id_ends_##motion = loop == ANIMC_LOOP_CLAMP && motion != $ID_MOTION_IDLE,\n"
    "enum { $ID_LAYOUT_MOTIONS(MOTION, SKIP, SKIP, SKIP) };\n"
    "#undef MOTION\n"
    "\n"
    "#define $id_to_idle \\\n"
    "    ANIMC_TABLE_FILL($ID_MOTION_IDLE << $id_frame_bits, 0, $id_idle_how, 0, $ID_FILL_LENGTH)\n"
    "#define MOTION(motion, frames, loop, jump, ev0idle) \\\n"
    "    ANIMC_TABLE_MOTION($id_ahead_##motion, $id_back_##motion, $id_place_##motion, \\\n"
    "                       frames, loop, jump, $id_ends_##motion, $id_to_idle),\n"
    "static const animc_table_motion $id_motions[] = {\n"
    "    $ID_LAYOUT_MOTIONS(MOTION, SKIP, SKIP, SKIP)\n"
    "};\n"
    "#undef MOTION\n"
    "\n"
    "#define OR(motion, event, last, target, start, how) \\\n"
    "    ANIMC_TABLE_RULE(motion == target, last, $id_place_##target, start, (how), \\\n"
    "                     $id_ev0idle_##target, $ID_FILL_LENGTH),\n";

static const char wide_rule[] =
    "#define OR(motion, event, last, target, start, how) \\\n"
    "    {ANIMC_ENTRY(start, how) + 1, (uint16_t)last, target - 32768},\n";

static const char rules[] =
    "#define ON(motion, event, last, target, start, how) \\\n"
    "    ANIMC_TABLE_NO_MATCH, OR(motion, event, last, target, start, how)\n"
    "#define COMMON(event, target, start, how) OR(-1, event, ANIMC_ALWAYS, target, start, how)\n"
    "#define FORBID(motion, event) ANIMC_TABLE_NO_MATCH,\n"
    "static const animc_table_rule $id_rules[] = {\n"
    "    ANIMC_TABLE_NO_MATCH,\n"
    "    $ID_LAYOUT_EVENTS(SKIP, COMMON)\n"
    "    $ID_LAYOUT_MOTIONS(SKIP, ON, OR, FORBID)\n"
    "    ANIMC_TABLE_NO_MATCH\n"
    "};\n"
    "#undef COMMON\n"
    "#undef ON\n"
    "#undef OR\n"
    "#undef FORBID\n"
    "\n"
    "#define MOTION(motion, frames, loop, jump, ev0idle) \\\n"
    "    ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, motion == $ID_MOTION_IDLE, 0),\n"
    "static const animc_motion_info $id_infos[] = {\n"
    "    $ID_LAYOUT_MOTIONS(MOTION, SKIP, SKIP, SKIP)\n"
    "};\n"
    "#undef MOTION\n"
    "#undef SKIP\n"
    "\n"
    "static const animc_motion_shape $id_shape = {\n";

static const char table_open[] =
    "};\n"
    "\n"
    "static const animc_table $id_table = {\n"
    "    .shape = &$id_shape,\n"
    "    .infos = $id_infos,\n"
    "    .slots = $id_slots,\n"
    "    .rules = $id_rules,\n"
    "    .multiplier = $id_multiplier,\n"
    "    .slot_bits = $id_slot_bits,\n";

static const char narrow_close[] =
    "    .motions = $id_motions,\n"
    "    .to_idle = $id_to_idle,\n"
    "};\n"
    "\n";

static const char wide_close[] =
    "};\n"
    "\n"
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
               "#define %s_LAYOUT_KEYS(X) X(0x%016" PRIX64 ", 0x%08" PRIX32 ", %" PRIu32 ")\n\n",
               c->files->header_name, c->files->upper, c->graph->fingerprint,
               c->layout->hash.multiplier, c->layout->hash.bits);
}

static void put_events(const CGraph *c) {
    c_graph_text(c, events_open);
    for (uint32_t i = 0; i < c->graph->event_count; i++) {
        const MoaEvent *event = &c->graph->events[i];
        if (event->common != MOA_NONE) {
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
    const MoaLayout *layout = c->layout;
    Buf *out = &c->files->source;
    const MoaLaidRow *own_common = moa_own_common(layout, motion);
    if (own_common != NULL) {
        c_graph_branch_line(c, "ON", motion, own_common);
    }
    uint32_t end = layout->first_rows[motion + 1];
    for (uint32_t i = layout->first_rows[motion]; i < end; i++) {
        const MoaLaidRow *row = &layout->rows[i];
        if (moa_row_opens_cell(layout, motion, i)) {
            buf_put(out, "        ");
            c_graph_branch(c, row->how == ANIMC_FORBID ? "FORBID" : "ON", motion, row);
        } else if (row->how != ANIMC_FORBID) {
            c_graph_branch(c, " OR", motion, row);
        }
        if (i + 1 == end || moa_row_opens_cell(layout, motion, i + 1)) {
            buf_put(out, " \\\n");
        }
    }
}

void c_graph_table(const CGraph *c) {
    bool wide = c->layout->shape.wide;
    bool long_cells = moa_has_long_cells(c->layout);
    put_keys(c);
    put_events(c);
    c_graph_text(c, motions_open);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        c_graph_motion_line(c, motion);
        put_cells(c, motion);
    }
    c_graph_text(c, "    /* end */\n\n"
                    "/* ---- The C compiler derives the rest from those lists. ---- */\n\n");
    c_graph_constants(c);
    c_graph_text(c, look_up);
    c_graph_text(c, long_cells ? "static const uint32_t" : "static const uint16_t");
    c_graph_text(c, cells);
    c_graph_text(c, wide ? wide_rule : narrow_motions);
    c_graph_text(c, rules);
    c_graph_shape(c, "    ");
    c_graph_text(c, table_open);
    c_graph_text(c, long_cells ? "    .long_cells = $id_cells,\n" : "    .cells = $id_cells,\n");
    c_graph_text(c, wide ? wide_close : narrow_close);
}
