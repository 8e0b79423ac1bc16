// The columns of motions and branches, as every layout spells them.
#include "gen/c/graph/graph.h"

#include "runtime/animc_motion_step.h"

void c_graph_how(const CGraph *c, unsigned how, bool stays) {
    Buf *out = &c->files->source;
    static const char *const names[] = {"ANIMC_CUT", "ANIMC_FILL", "ANIMC_FORBID",
                                        "ANIMC_FILL_TO_END"};
    buf_put(out, stays ? "ANIMC_STAY" : names[how & ANIMC_FILL_TO_END]);
    if (how & ANIMC_HOLD) {
        buf_put(out, "_HOLD");
    }
}

void c_graph_text(const CGraph *c, const char *text) {
    c_template(c->files, &c->files->source, text);
}

void c_graph_event(const CGraph *c, uint32_t event) {
    const char *id = graph_find_event(c->graph, event)->id;
    if (id != NULL) {
        c_graph_text(c, "$ID_EVENT_");
        buf_put(&c->files->source, id);
    } else {
        buf_integer(&c->files->source, event);
    }
}

void c_graph_last(const CGraph *c, const GraphLaidRow *row) {
    if (row->last == GRAPH_ALWAYS) {
        buf_put(&c->files->source, "ANIMC_ALWAYS");
    } else {
        buf_integer(&c->files->source, row->last);
    }
}

void c_graph_entry(const CGraph *c, const GraphLaidRow *row) {
    Buf *out = &c->files->source;
    buf_append(out, row->how == ANIMC_FORBID ? str_of("0") : c->constants[row->target]);
    buf_put(out, ", ");
    buf_integer(out, row->start);
    buf_put(out, ", ");
    c_graph_how(c, row->how, row->stays);
}

void c_graph_length(const CGraph *c, uint32_t motion) {
    static const char *const loops[] = {
        [LOOP_STOP] = "STOP",           [LOOP_CLAMP] = "CLAMP", [LOOP_REPEAT] = "REPEAT",
        [LOOP_ROUNDTRIP] = "ROUNDTRIP", [LOOP_JUMP] = "JUMP",
    };
    const GraphMotion *timing = &c->graph->motions[motion];
    Buf *out = &c->files->source;
    buf_integer(out, timing->frames);
    buf_put(out, ", ANIMC_LOOP_");
    buf_put(out, loops[timing->loop]);
    buf_put(out, ", ");
    buf_integer(out, timing->jump);
}

void c_graph_timing(const CGraph *c, uint32_t motion) {
    c_graph_length(c, motion);
    buf_put(&c->files->source, c->graph->motions[motion].ev0idle ? ", true" : ", false");
}

void c_graph_shape(const CGraph *c) {
    const animc_motion_shape *shape = &c->layout->shape;
    Buf *out = &c->files->source;
    c_graph_text(c, "#define ANIMC_CONSTANT(name) $ID_##name\n#define ANIMC_IDLE_HOW ");
    c_graph_how(c, shape->idle_how, false);
    buf_printf(out, "\n#define ANIMC_FRAME_BITS %d\n#define ANIMC_WIDE %d\n", shape->frame_bits,
               shape->wide);
}

static void end_line(const CGraph *c, const char *note) {
    buf_char(&c->files->source, ')');
    buf_put(&c->files->source, note);
    buf_put(&c->files->source, " \\\n");
}

void c_graph_motion_line(const CGraph *c, uint32_t motion) {
    Buf *out = &c->files->source;
    buf_put(out, "    MOTION(");
    buf_append(out, c->constants[motion]);
    buf_put(out, ", ");
    c_graph_timing(c, motion);
    end_line(c, c->notes[motion]);
}

void c_graph_branch(const CGraph *c, const char *kind, uint32_t motion, const GraphLaidRow *row) {
    Buf *out = &c->files->source;
    buf_put(out, kind);
    buf_char(out, '(');
    buf_append(out, c->constants[motion]);
    buf_put(out, ", ");
    c_graph_event(c, row->event);
    if (graph_row_only_forbids(row)) {
        buf_char(out, ')');
        return;
    }
    buf_put(out, ", ");
    c_graph_last(c, row);
    buf_put(out, ", ");
    c_graph_entry(c, row);
    buf_char(out, ')');
    buf_put(out, row->how == ANIMC_FORBID ? "" : c->notes[row->target]);
}

void c_graph_branch_line(const CGraph *c, const char *kind, uint32_t motion,
                         const GraphLaidRow *row) {
    buf_put(&c->files->source, "        ");
    c_graph_branch(c, kind, motion, row);
    buf_put(&c->files->source, " \\\n");
}

void c_graph_common_line(const CGraph *c, const GraphLaidRow *row) {
    buf_put(&c->files->source, "    COMMON(");
    c_graph_event(c, row->event);
    buf_put(&c->files->source, ", ");
    c_graph_entry(c, row);
    end_line(c, c->notes[row->target]);
}
