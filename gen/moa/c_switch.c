// The switch layout: a small function for each motion. One switch over all of them would keep an
// optimising C compiler busy for minutes.
#include "gen/moa/c_graph.h"

#include "runtime/animc_motion_step.h"

static const char narrow_match[] =
    "typedef uint32_t $id_match;\n"
    "#define GO(target, start, how) (ANIMC_ENTRY(start, how) | target << $id_frame_bits)\n"
    "#define TARGET(match) ((match & ANIMC_CLOCK_PLACE) >> $id_frame_bits)\n";

static const char wide_match[] =
    "typedef uint64_t $id_match;\n"
    "#define GO(target, start, how) (ANIMC_ENTRY(start, how) | (uint64_t)target << 32)\n"
    "#define TARGET(match) (uint32_t)(match >> 32)\n";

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
    "        return ANIMC_NO_MATCH; \\\n"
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
    "    uint32_t motion = animc_words_motion(&$id_shape, words);\n"
    "    uint32_t frame = animc_clock_frame(&$id_shape, words[0]);\n"
    "    $id_match match = event != 0 ? $id_find(motion, frame, event) : ANIMC_NO_EVENT;\n"
    "    return animc_motion_apply(&$id_shape, $id_infos, words, motion, TARGET(match), "
    "(uint32_t)match);\n"
    "}\n"
    "\n"
    "#undef GO\n"
    "#undef TARGET\n"
    "#undef FROM\n"
    "#undef END\n"
    "#undef CASE\n\n";

static void put_infos(const CGraph *c) {
    Buf *out = &c->files->source;
    c_graph_text(c, "#include \"animc_motion_crowd.h\"\n\n");
    buf_printf(out, "enum { %s_frame_bits = %d };\n\n", c->files->id, c->layout->shape.frame_bits);
    c_graph_text(c, "static const animc_motion_shape $id_shape = {\n");
    c_graph_shape(c, "    ");
    c_graph_text(c, "};\n\n"
                    "#define MOTION(frames, loop, jump, ev0idle) ANIMC_MOTION_INFO(frames, loop, "
                    "jump, ev0idle, 0)\n"
                    "static const animc_motion_info $id_infos[] = {\n");
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        buf_put(out, "    [");
        buf_append(out, c->constants[motion]);
        buf_put(out, "] = MOTION(");
        c_graph_timing(c, motion);
        buf_put(out, "),");
        buf_put(out, c->notes[motion]);
        buf_char(out, '\n');
    }
    buf_put(out, "};\n#undef MOTION\n\n");
}

static void put_row(const CGraph *c, const MoaLaidRow *row, bool opens, bool closes) {
    Buf *out = &c->files->source;
    if (opens) {
        buf_put(out, "    case ");
        c_graph_event(c, row->event);
        buf_put(out, ": ");
    } else {
        buf_put(out, "        ");
    }
    if (row->how == ANIMC_FORBID) {
        buf_put(out, "break; /* forbidden */\n");
        return;
    }
    bool limited = row->last != MOA_ALWAYS;
    if (limited) {
        buf_put(out, "if (frame <= ");
        c_graph_last(c, row);
        buf_put(out, ") { ");
    }
    buf_put(out, "return GO(");
    c_graph_entry(c, row);
    buf_put(out, !limited ? ");" : closes ? "); } break;" : "); }");
    buf_put(out, c->notes[row->target]);
    buf_char(out, '\n');
}

void c_graph_switch(const CGraph *c) {
    const MoaLayout *layout = c->layout;
    Buf *out = &c->files->source;
    put_infos(c);
    c_graph_text(c, layout->shape.wide ? wide_match : narrow_match);
    c_graph_text(c, "\nANIMC_MOTION_APART $id_match $id_common(uint32_t event) {\n"
                    "    switch (event) {\n");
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
            put_row(c, &layout->rows[i], moa_row_opens_cell(layout, motion, i),
                    i + 1 == end || moa_row_opens_cell(layout, motion, i + 1));
        }
        buf_put(out, "END\n");
    }
    c_graph_text(c, step);
}
