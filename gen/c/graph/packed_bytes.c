// The packed layout without the runtime's array macros. The rows stand in their array, a branch a
// line, and one small macro that is made for this graph's fields turns a line into its bytes.
#include "gen/c/graph/graph.h"

#include "runtime/animc_motion_packed.h"

#include <inttypes.h>

static const char motions_close[] =
    "    /* end */\n"
    "\n"
    "/* A motion's rows begin where those of the one before it end. */\n"
    "#define ANIMC_PLACE(motion, frames, loop, jump, ev0idle, length) \\\n"
    "    $id_first_##motion, $id_final_##motion = $id_first_##motion + length - 1,\n"
    "enum { $id_final_common = $id_common_length - 1, ANIMC_MOTIONS(ANIMC_PLACE) $id_length };\n"
    "\n"
    "#define ANIMC_INFO(motion, frames, loop, jump, ev0idle, length) \\\n"
    "    ANIMC_MOTION_INFO(frames, loop, jump, ev0idle, motion == $ID_MOTION_IDLE, "
    "$id_first_##motion),\n"
    "static const animc_motion_info $id_infos[] = {\n"
    "    ANIMC_MOTIONS(ANIMC_INFO)\n"
    "    {0, 0, (uint32_t)$id_length << ANIMC_TRAIT_ROW_SHIFT}\n"
    "};\n"
    "\n";

static const char undefinitions[] = "#define $id_shape $id_graph.shape\n"
                                    "#undef ANIMC_EVENTS\n"
                                    "#undef ANIMC_COLUMN\n"
                                    "#undef ANIMC_ROW\n"
                                    "#undef ANIMC_MOTIONS\n"
                                    "#undef ANIMC_PLACE\n"
                                    "#undef ANIMC_INFO\n"
                                    "#undef ANIMC_CONSTANT\n"
                                    "#undef ANIMC_IDLE_HOW\n"
                                    "#undef ANIMC_FRAME_BITS\n"
                                    "#undef ANIMC_WIDE\n"
                                    "\n";

// A column of a row, and the text that gives its value in the row's macro.
typedef struct NamedField {
    GraphField field;
    const char *text;
} NamedField;

// Each byte names only the fields that reach into it, and nothing needs more than 16 bits of int.
static void put_byte(Buf *out, const NamedField *fields, size_t count, int low) {
    size_t start = out->length;
    for (size_t i = 0; i < count; i++) {
        int shift = fields[i].field.at - low;
        if (shift >= 8 || shift + fields[i].field.bits <= 0) {
            continue;
        }
        buf_put(out, out->length > start ? " | " : "");
        if (shift > 0) {
            buf_printf(out, "(%s & %d) << %d", fields[i].text, UINT8_MAX >> shift, shift);
        } else if (shift < 0) {
            buf_printf(out, "(%s >> %d & 255)", fields[i].text, -shift);
        } else {
            buf_printf(out, "(%s & 255)", fields[i].text);
        }
    }
}

static void put_row_macro(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    Buf *out = &c->files->source;
    const char *column = str_format(
        c->arena, layout->short_rows ? "(%s_on_##event - 1)" : "%s_on_##event", c->files->id);
    const NamedField fields[] = {
        {layout->event, layout->dense_count > 0 ? column : "event"},
        {layout->target, "target"},
        {{0, layout->short_rows ? ANIMC_SHORT_TARGET_SHIFT : ANIMC_ENTRY_SHIFT}, "(how)"},
        {layout->last, "(last + 1)"},
        {{ANIMC_ENTRY_SHIFT, (uint8_t)(layout->entry.bits - ANIMC_ENTRY_SHIFT)}, "start"},
    };
    size_t count =
        layout->short_rows ? 3 : COUNT_OF(fields) - (layout->entry.bits <= ANIMC_ENTRY_SHIFT);
    buf_put(out,
            layout->short_rows
                ? "/* A row's head. Its last frame and its start frame follow, if it has them. */\n"
                  "#define ANIMC_ROW(event, target, how)"
                : "/* A row's bytes. `last` is the last frame on which it is open. */\n"
                  "#define ANIMC_ROW(event, last, target, start, how)");
    for (int byte = (int)layout->row_size - 1; byte >= 0; byte--) {
        buf_char(out, ' ');
        put_byte(out, fields, count, 8 * byte);
        buf_put(out, byte > 0 ? "," : "\n\n");
    }
}

static void put_events(const CGraph *c) {
    Buf *out = &c->files->source;
    buf_put(out,
            "/* Rows know an event by its place in this list. */\n#define ANIMC_EVENTS(X) \\\n");
    for (uint32_t i = 0; i < c->layout->dense_count; i++) {
        buf_put(out, "    X(");
        c_graph_event(c, c->layout->dense_events[i]);
        buf_put(out, ") \\\n");
    }
    c_graph_text(c, "    /* end */\n"
                    "#define ANIMC_COLUMN(event) $id_on_##event,\n"
                    "enum { $id_on_nothing, ANIMC_EVENTS(ANIMC_COLUMN) $id_on_unlisted };\n\n");
}

static void put_short_row(const CGraph *c, const GraphLaidRow *row) {
    Buf *out = &c->files->source;
    bool has_last = row->last != GRAPH_ALWAYS;
    buf_put(out, row->how == ANIMC_FORBID ? "0" : c->constants[row->target].data);
    buf_put(out, ", ");
    c_graph_how(c, row->how, row->stays);
    buf_put(out, has_last ? " | ANIMC_HAS_LAST" : "");
    buf_put(out, row->start != 0 ? " | ANIMC_HAS_START)," : "),");
    if (has_last) {
        buf_printf(out, " %" PRIu32 ",", row->last);
    }
    if (row->start != 0) {
        buf_printf(out, " %d,", row->start);
    }
}

static void put_rows(const CGraph *c, uint32_t first, uint32_t end) {
    Buf *out = &c->files->source;
    for (const GraphLaidRow *row = c->layout->rows + first; first++ < end; row++) {
        buf_put(out, "        ANIMC_ROW(");
        c_graph_event(c, row->event);
        buf_put(out, ", ");
        if (c->layout->short_rows) {
            put_short_row(c, row);
        } else {
            c_graph_last(c, row);
            buf_put(out, ", ");
            c_graph_entry(c, row);
            buf_put(out, "),");
        }
        buf_put(out, row->how == ANIMC_FORBID ? "" : c->notes[row->target]);
        buf_char(out, '\n');
    }
}

static void put_bytes(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    Buf *out = &c->files->source;
    c_graph_text(c, "static const uint8_t $id_bytes[] = {\n");
    if (layout->dense_count > 0) {
        buf_printf(out, "    ANIMC_EVENTS(ANIMC_EVENT_BYTES_%d)\n", layout->long_events ? 4 : 2);
    }
    buf_put(out, "    /* from every motion that has no line for the event */\n");
    put_rows(c, 0, layout->first_rows[0]);
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        buf_printf(out, "    /* from %s */%s\n", c->constants[motion].data, c->notes[motion]);
        put_rows(c, layout->first_rows[motion], layout->first_rows[motion + 1]);
    }
    buf_put(out, "};\n\n");
}

static void put_motions(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    Buf *out = &c->files->source;
    buf_printf(out,
               "enum { %s_common_length = %" PRIu32 " };\n\n"
               "/* X(motion, frames, loop, jump frame, event 0 leads to idle, %s) */\n"
               "#define ANIMC_MOTIONS(X) \\\n",
               c->files->id, graph_packed_length(layout, 0, layout->first_rows[0]),
               layout->short_rows ? "bytes of its rows" : "number of rows");
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        buf_printf(out, "    X(%s, ", c->constants[motion].data);
        c_graph_timing(c, motion);
        buf_printf(out, ", %" PRIu32 ") \\\n",
                   graph_packed_length(layout, layout->first_rows[motion],
                                       layout->first_rows[motion + 1]));
    }
    c_graph_text(c, motions_close);
}

static void put_field(const CGraph *c, const char *name, GraphField field) {
    buf_printf(&c->files->source, " .%s = ANIMC_PACKED_FIELD(%" PRIu32 ", %d, %d),", name,
               c->layout->row_size, field.at, field.bits);
}

static void put_descriptor(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    Buf *out = &c->files->source;
    c_graph_shape(c);
    c_graph_text(c, "const animc_motion_graph $id_graph = {\n    .shape = ANIMC_MOTION_SHAPE,\n");
    buf_printf(out, "    .event = ANIMC_PACKED_TOP(%" PRIu32 ", %d),", layout->row_size,
               layout->event.at);
    put_field(c, "target", layout->target);
    if (layout->short_rows) {
        buf_put(out, " .short_rows = true,");
    } else {
        put_field(c, "last", layout->last);
        put_field(c, "entry", layout->entry);
    }
    if (layout->dense_count == 0) {
        c_graph_text(c, "\n    .rows = $id_bytes,\n");
    } else {
        c_graph_text(c, "\n    .event_count = $id_on_unlisted - 1,\n");
        c_graph_text(
            c,
            layout->long_events
                ? "    .long_events = true,\n    .rows = $id_bytes + 4 * ($id_on_unlisted - 1),\n"
                : "    .rows = $id_bytes + 2 * ($id_on_unlisted - 1),\n");
    }
    c_graph_text(c, "    .motions = $id_infos,\n    .fingerprint = $ID_FINGERPRINT,\n};\n\n");
}

static void put_step(const CGraph *c) {
    const GraphLayout *layout = c->layout;
    c_graph_text(c, "static unsigned $id_step(uint32_t *words, uint32_t event) {\n"
                    "    return animc_packed_tick");
    c_graph_text(c, layout->short_rows ? "_short" : layout->is_small ? "_small" : "");
    c_graph_text(c, layout->short_rows || layout->dense_count == 0
                        ? "(words, event, &$id_graph);\n}\n\n"
                        : "(words, animc_packed_column(&$id_graph, event), &$id_graph);\n}\n\n");
}

void c_graph_packed_bytes(const CGraph *c) {
    c_source_open(c->files, c->graph->fingerprint);
    c_graph_text(c, "#include \"animc_motion_crowd.h\"\n#include \"animc_motion_packed.h\"\n\n");
    if (c->layout->dense_count > 0) {
        put_events(c);
    }
    put_row_macro(c);
    put_bytes(c);
    put_motions(c);
    put_descriptor(c);
    put_step(c);
    c_graph_text(c, undefinitions);
}
