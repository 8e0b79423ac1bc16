// The switch layout: a small function for each motion. One switch over all of them would keep an
// optimising C compiler busy for minutes.
#include "gen/c/graph/graph.h"

#include "runtime/animc_motion_step.h"

// clang-format off
static const char match[] =
    " $id_match;\n"
    "#define GO(target, start, how) (($id_match)target << (ANIMC_FRAME_BITS + 3) | ANIMC_ENTRY(start, how))\n"
    "\n"
    "ANIMC_MOTION_APART $id_match $id_common(uint32_t event) {\n"
    "    switch (event) {\n";

static const char motions_open[] =
    "    default: return ANIMC_NO_MATCH;\n"
    "    }\n"
    "}\n"
    "\n"
    "/* A motion's own branches. An event without a case takes its common branch. */\n"
    "#define FROM(motion) \\\n"
    "    ANIMC_MOTION_APART $id_match $id_from_##motion(uint32_t frame, uint32_t event) { \\\n"
    "        (void)frame; \\\n"
    "        switch (event) {\n"
    "#define END \\\n"
    "        default: return $id_common(event); \\\n"
    "        } \\\n"
    "    }\n\n";

static const char step[] =
    "\n"
    "static $id_match $id_find(uint32_t motion, uint32_t frame, uint32_t event) {\n"
    "#define CASE(motion, name, hash) case motion: return $id_from_##motion(frame, event);\n"
    "    switch (motion) {\n"
    "    $ID_MOTION_LIST(CASE)\n"
    "    default: return ANIMC_NO_MATCH;\n"
    "    }\n"
    "}\n"
    "\n"
    "static unsigned $id_step(uint32_t *words, uint32_t event) {\n"
    "    uint32_t motion = animc_words_motion(&$id_shape, ANIMC_WIDE, words);\n"
    "    uint32_t frame = animc_clock_frame(&$id_shape, words[0]);\n"
    "    $id_match match = event != 0 ? $id_find(motion, frame, event) : ANIMC_NO_MATCH;\n"
    "    uint32_t target = (uint32_t)(match >> (ANIMC_FRAME_BITS + 3));\n"
    "    uint32_t entry = (uint32_t)match & ((UINT32_C(8) << ANIMC_FRAME_BITS) - 1);\n"
    "    return animc_motion_apply(&$id_shape, ANIMC_WIDE, $id_infos, words, motion,\n"
    "                              event, target, entry);\n"
    "}\n"
    "\n"
    "#undef ANIMC_CONSTANT\n"
    "#undef ANIMC_IDLE_HOW\n"
    "#undef ANIMC_FRAME_BITS\n"
    "#undef ANIMC_WIDE\n"
    "#undef GO\n"
    "#undef FROM\n"
    "#undef END\n"
    "#undef CASE\n\n";
// clang-format on

static void put_infos(const CGraph *c) {
    Buf *out = &c->files->source;
    c_source_open(c->files, c->graph->fingerprint);
    c_graph_text(c, "#include \"animc_motion_crowd.h\"\n\n");
    c_graph_shape(c);
    c_graph_text(c, "static const animc_motion_shape $id_shape = ANIMC_MOTION_SHAPE;\n\n"
                    "#define MOTION(motion, frames, loop, jump, ev0idle) \\\n"
                    "    [motion] = ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, motion == "
                    "$ID_MOTION_IDLE, 0)\n"
                    "static const animc_motion_info $id_infos[] = {\n");
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        buf_put(out, "    MOTION(");
        buf_append(out, c->constants[motion]);
        buf_put(out, ", ");
        c_graph_timing(c, motion);
        buf_put(out, "),");
        buf_put(out, c->notes[motion]);
        buf_char(out, '\n');
    }
    buf_put(out, "};\n#undef MOTION\n\n");
}

// A case is one line, so that no edit to it changes another.
static void put_row(const CGraph *c, const GraphLaidRow *row, bool opens, bool closes) {
    Buf *out = &c->files->source;
    if (opens) {
        buf_put(out, "    case ");
        c_graph_event(c, row->event);
        buf_put(out, ": return ");
    }
    bool limited = row->last != GRAPH_ALWAYS;
    if (limited) {
        buf_put(out, "frame <= ");
        c_graph_last(c, row);
        buf_put(out, " ? ");
    }
    if (row->how != ANIMC_FORBID) {
        buf_put(out, "GO(");
        c_graph_entry(c, row);
        buf_char(out, ')');
        buf_put(out, c->notes[row->target]);
    }
    if (limited) {
        buf_put(out, row->how == ANIMC_FORBID ? "ANIMC_NO_MATCH : " : " : ");
    }
    if (closes) {
        buf_put(out, limited || row->how == ANIMC_FORBID ? "ANIMC_NO_MATCH;\n" : ";\n");
    }
}

void c_graph_switch(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    Buf *out = &c->files->source;
    put_infos(c);
    c_graph_text(c, layout->shape.wide ? "typedef uint64_t" : "typedef uint32_t");
    c_graph_text(c, match);
    for (uint32_t i = 0; i < layout->first_rows[0]; i++) {
        put_row(c, &layout->rows[i], true, true);
    }
    c_graph_text(c, motions_open);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        buf_put(out, "FROM(");
        buf_append(out, c->constants[motion]);
        buf_char(out, ')');
        buf_put(out, c->notes[motion]);
        buf_char(out, '\n');
        uint32_t end = layout->first_rows[motion + 1];
        for (uint32_t i = layout->first_rows[motion]; i < end; i++) {
            put_row(c, &layout->rows[i], graph_row_opens_cell(layout, motion, i),
                    i + 1 == end || graph_row_opens_cell(layout, motion, i + 1));
        }
        buf_put(out, "END\n");
    }
    c_graph_text(c, step);
}
