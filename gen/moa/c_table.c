// The table layout: two lists that a person reads, and the macros by which the C compiler makes
// the arrays of runtime/animc_motion_table.h out of them.
#include "gen/moa/c_graph.h"

#include "runtime/animc_motion_step.h"

#include <inttypes.h>

static const char events_open[] = "#include \"animc_motion_table.h\"\n"
                                  "\n"
                                  "/* EVENT(event)\n"
                                  " * COMMON(event, target, start, how): from every motion that "
                                  "has no line for the event */\n"
                                  "#define $ID_LAYOUT_EVENTS(EVENT, COMMON) \\\n";

static const char motions_open[] =
    "    /* end */\n"
    "\n"
    "/* MOTION(motion, frames, loop, jump frame, event 0 leads to idle)\n"
    " * ON(motion, event, last frame on which it is open, target, start, how)\n"
    " * OR(the same): once the line above has closed\n"
    " * FORBID(motion, event): no common branch */\n"
    "#define $ID_LAYOUT_MOTIONS(MOTION, ON, OR, FORBID) \\\n";

static const char numbering[] =
    "#define SKIP(...)\n"
    "\n"
    "/* Each event has a column, and each branch a rule. */\n"
    "#define COLUMN(event) $id_column_##event,\n"
    "#define COMMON(event, target, start, how) $id_column_##event,\n"
    "enum { $id_column_0, $ID_LAYOUT_EVENTS(COLUMN, COMMON) $id_columns };\n"
    "#undef COLUMN\n"
    "#undef COMMON\n"
    "\n"
    "#define COMMON(event, target, start, how) $id_common_##event,\n"
    "#define ON(motion, event, ...) $id_gap_##motion##__##event, $id_on_##motion##__##event,\n"
    "#define OR(motion, event, last, ...) $id_or_##motion##__##event##__##last,\n"
    "#define FORBID(motion, event) $id_on_##motion##__##event,\n"
    "enum { $id_no_match, $ID_LAYOUT_EVENTS(SKIP, COMMON) $ID_LAYOUT_MOTIONS(SKIP, ON, OR, FORBID) "
    "};\n"
    "#undef COMMON\n"
    "#undef ON\n"
    "#undef OR\n"
    "#undef FORBID\n"
    "\n"
    "#define SLOT(event) ANIMC_TABLE_SLOT(event, $id_multiplier, $id_slot_bits)\n"
    "#define EVENT(event) [SLOT(event)] = {event, $id_column_##event, $id_no_match},\n"
    "#define COMMON(event, ...) [SLOT(event)] = {event, $id_column_##event, $id_common_##event},\n"
    "static const animc_table_slot $id_slots[UINT32_C(1) << $id_slot_bits] = {\n"
    "    EVENT(0) $ID_LAYOUT_EVENTS(EVENT, COMMON)\n"
    "};\n"
    "#undef SLOT\n"
    "#undef EVENT\n"
    "#undef COMMON\n"
    "\n"
    "#define CELL(motion, event, ...) \\\n"
    "    [motion * $id_columns + $id_column_##event] = $id_on_##motion##__##event,\n"
    "#define FORBID(motion, event) \\\n"
    "    [motion * $id_columns + $id_column_##event] = $id_on_##motion##__##event,\n";

static const char cells[] = " $id_cells[$ID_MOTION_COUNT * $id_columns] = {\n"
                            "    $id_no_match, $ID_LAYOUT_MOTIONS(SKIP, CELL, SKIP, FORBID)\n"
                            "};\n"
                            "#undef CELL\n"
                            "#undef FORBID\n\n";

static const char narrow_motions[] =
    "/* Rules and motions hold whole states, so that a tick only has to choose one. */\n"
    "#define MOTION(motion, frames, loop, jump, ev0idle) \\\n"
    "    $id_top_##motion = ANIMC_TABLE_TOP(frames, loop, ev0idle), \\\n"
    "    $id_turn_##motion = ANIMC_TABLE_TURN(frames, loop),\n"
    "enum { $ID_LAYOUT_MOTIONS(MOTION, SKIP, SKIP, SKIP) };\n"
    "#undef MOTION\n"
    "\n"
    "#define MOTION(motion, frames, loop, jump, ev0idle) \\\n"
    "    ANIMC_TABLE_MOTION($id_top_##motion, $id_turn_##motion, motion << $id_frame_bits, \\\n"
    "                       frames, loop, jump, motion == $ID_MOTION_IDLE, $id_idle_entry),\n"
    "static const animc_table_motion $id_motions[] = { $ID_LAYOUT_MOTIONS(MOTION, SKIP, SKIP, "
    "SKIP) };\n"
    "#undef MOTION\n"
    "\n"
    "#define RULE(last, target, start, how) \\\n"
    "    {ANIMC_TABLE_ENTRY($id_top_##target, target << $id_frame_bits, start, (how), "
    "$ID_FILL_LENGTH), \\\n"
    "     (uint16_t)last, (how) & ANIMC_FILL ? 1 : $id_turn_##target},\n";

static const char wide_rule[] =
    "#define RULE(last, target, start, how) {ANIMC_ENTRY(start, how), (uint16_t)last, target},\n";

static const char rules[] =
    "#define COMMON(event, target, start, how) RULE(ANIMC_ALWAYS, target, start, how)\n"
    "#define ON(motion, event, last, target, start, how) ANIMC_TABLE_NO_MATCH, RULE(last, target, "
    "start, how)\n"
    "#define OR(motion, event, last, target, start, how) RULE(last, target, start, how)\n"
    "#define FORBID(motion, event) ANIMC_TABLE_NO_MATCH,\n"
    "static const animc_table_rule $id_rules[] = {\n"
    "    ANIMC_TABLE_NO_MATCH,\n"
    "    $ID_LAYOUT_EVENTS(SKIP, COMMON)\n"
    "    $ID_LAYOUT_MOTIONS(SKIP, ON, OR, FORBID)\n"
    "    ANIMC_TABLE_NO_MATCH\n"
    "};\n"
    "#undef RULE\n"
    "#undef COMMON\n"
    "#undef ON\n"
    "#undef OR\n"
    "#undef FORBID\n"
    "\n"
    "#define MOTION(motion, frames, loop, jump, ev0idle) ANIMC_MOTION_INFO(frames, loop, jump, "
    "ev0idle, 0),\n"
    "static const animc_motion_info $id_infos[] = { $ID_LAYOUT_MOTIONS(MOTION, SKIP, SKIP, SKIP) "
    "};\n"
    "#undef MOTION\n"
    "#undef SKIP\n"
    "\n"
    "static const animc_motion_shape $id_shape = {\n";

static void put_lists(const CGraph *c) {
    const MoaLayout *layout = c->layout;
    c_graph_text(c, events_open);
    for (uint32_t i = 0; i < c->graph->event_count; i++) {
        const MoaEvent *event = &c->graph->events[i];
        if (event->common != MOA_NONE) {
            c_graph_common_line(c, &layout->rows[event->common]);
        } else if (event->used) {
            c_graph_text(c, "    EVENT(");
            c_graph_event(c, event->number);
            c_graph_text(c, ") \\\n");
        }
    }
    c_graph_text(c, motions_open);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        c_graph_motion_line(c, motion);
        for (uint32_t i = layout->first_rows[motion]; i < layout->first_rows[motion + 1]; i++) {
            bool opens = moa_row_opens_cell(layout, motion, i);
            if (layout->rows[i].how != ANIMC_FORBID) {
                c_graph_branch_line(c, opens ? "ON" : "OR", motion, &layout->rows[i]);
            } else if (opens) {
                c_graph_branch_line(c, "FORBID", motion, &layout->rows[i]);
            }
        }
    }
    c_graph_text(c, "    /* end */\n\n");
}

static void put_constants(const CGraph *c) {
    const char *id = c->files->id;
    Buf *out = &c->files->source;
    c_graph_text(c, "/* ---- From here on, the C compiler derives the tables from those lists. "
                    "---- */\n\n");
    buf_printf(out, "enum { %s_frame_bits = %d };\n", id, c->layout->shape.frame_bits);
    buf_printf(out, "enum { %s_multiplier = 0x%08" PRIX32 ", %s_slot_bits = %" PRIu32 " };\n", id,
               c->layout->hash.multiplier, id, c->layout->hash.bits);
    if (!c->layout->shape.wide) {
        c_graph_text(c, "#define $id_idle_entry \\\n"
                        "    ANIMC_TABLE_ENTRY(0, $ID_MOTION_IDLE << $id_frame_bits, 0, ");
        c_graph_text(c,
                     c->layout->shape.idle_how == ANIMC_FILL ? "ANIMC_FILL" : "ANIMC_FILL_TO_END");
        c_graph_text(c, ", $ID_FILL_LENGTH)\n");
    }
    c_graph_text(c, "\n");
}

void c_graph_table(const CGraph *c) {
    bool wide = c->layout->shape.wide;
    bool long_cells = moa_has_long_cells(c->layout);
    put_lists(c);
    put_constants(c);
    c_graph_text(c, numbering);
    c_graph_text(c, long_cells ? "static const uint32_t" : "static const uint16_t");
    c_graph_text(c, cells);
    c_graph_text(c, wide ? wide_rule : narrow_motions);
    c_graph_text(c, rules);
    c_graph_shape(c, "    ");
    c_graph_text(c, "};\n\n"
                    "static const animc_table $id_table = {\n"
                    "    .shape = &$id_shape,\n"
                    "    .infos = $id_infos,\n"
                    "    .slots = $id_slots,\n"
                    "    .rules = $id_rules,\n");
    c_graph_text(c, long_cells ? "    .long_cells = $id_cells,\n" : "    .cells = $id_cells,\n");
    c_graph_text(c, "    .columns = $id_columns,\n"
                    "    .multiplier = $id_multiplier,\n"
                    "    .slot_bits = $id_slot_bits,\n");
    c_graph_text(c, wide ? "};\n\n"
                           "static unsigned $id_step(uint32_t *words, uint32_t event) {\n"
                           "    return animc_table_tick_wide(&$id_table, words, event);\n"
                           "}\n\n"
                         : "    .motions = $id_motions,\n"
                           "    .to_idle = $id_idle_entry,\n"
                           "};\n\n");
}
