// A graph's header. Only the packed layout's descriptor sets one layout's apart.
#include "gen/c/graph/graph.h"

#include "base/hash.h"
#include "gen/escape.h"

#include <inttypes.h>

static const char functions[] =
    "/* Idle, at frame 0. */\n"
    "void $id_init($id_state *state);\n"
    "\n"
    "/* Call it once a frame, with 0 for no event. The result has the flags ANIMC_MATCHED,\n"
    " * ANIMC_SWITCHED, ANIMC_ENDED and ANIMC_LOOPED. */\n"
    "unsigned $id_tick($id_state *state, uint32_t event);\n"
    "\n"
    "/* Ticks a crowd, each with its own event. Threads may take a part each. */\n"
    "void $id_tick_many($id_state *states, const uint32_t *events, size_t count);\n"
    "\n"
    "/* The same, and lists in order those that switched, ended or fired a cue. `changes` needs "
    "room\n"
    " * for `count`. Returns how many it listed. */\n"
    "size_t $id_tick_many_changes($id_state *states, const uint32_t *events, size_t count,\n"
    "        animc_change *changes);\n"
    "\n"
    "animc_pose $id_pose(const $id_state *state);\n"
    "\n"
    "/* The motion that a tick with this event would leave the state in. */\n"
    "unsigned $id_peek(const $id_state *state, uint32_t event);\n"
    "\n"
    "/* Forces or restarts a motion, at once or through a fill-up. The next tick shows where it\n"
    " * starts. False, and no change, if there is no such motion. */\n"
    "bool $id_play($id_state *state, unsigned motion, unsigned frame, bool fill);\n"
    "\n"
    "/* The form that lasts: $ID_SAVE_SIZE bytes, the same for every layout, target and release.\n"
    " * Loading gives false, and no change, if they are damaged or belong to another graph. */\n"
    "size_t $id_save(const $id_state *state, uint8_t *bytes);\n"
    "bool $id_load($id_state *state, const uint8_t *bytes, size_t size);\n"
    "\n"
    "/* These four give 0 or \"\" if there is no such motion. */\n"
    "unsigned $id_motion_frames(unsigned motion);\n"
    "animc_loop $id_motion_loop(unsigned motion);\n"
    "\n"
    "ANIMC_INLINE const char *$id_motion_name(unsigned motion) {\n"
    "#define $ID_MOTION_CASE(constant, name, hash) case constant: return name;\n"
    "    switch (motion) {\n"
    "    $ID_MOTION_LIST($ID_MOTION_CASE)\n"
    "    default: return \"\";\n"
    "    }\n"
    "#undef $ID_MOTION_CASE\n"
    "}\n"
    "\n"
    "ANIMC_INLINE uint32_t $id_motion_hash(unsigned motion) {\n"
    "#define $ID_MOTION_CASE(constant, name, hash) case constant: return hash;\n"
    "    switch (motion) {\n"
    "    $ID_MOTION_LIST($ID_MOTION_CASE)\n"
    "    default: return 0;\n"
    "    }\n"
    "#undef $ID_MOTION_CASE\n"
    "}\n\n";

static void put_motions(const CGraph *c, Buf *out) {
    const Graph *graph = c->graph;
    buf_put(out, "enum {\n");
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        buf_put(out, "    ");
        buf_append(out, c->constants[i]);
        buf_char(out, ',');
        buf_put(out, c->notes[i]);
        buf_char(out, '\n');
    }
    c_template(c->files, out, "    $ID_MOTION_COUNT\n};\n\n#define $ID_MOTION_IDLE ");
    buf_append(out, c->constants[graph->idle]);
    c_template(c->files, out,
               "\n\n/* X(constant, name in UTF-8, the name's xxHash32) for each motion. */\n"
               "#define $ID_MOTION_LIST(X) \\\n");
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        buf_put(out, "    X(");
        buf_append(out, c->constants[i]);
        buf_put(out, ", ");
        escape_c_string(out, graph->motions[i].name);
        buf_printf(out, ", 0x%08" PRIX32 "u) \\\n", hash32(str_of(graph->motions[i].name)));
    }
    buf_put(out, "    /* end */\n\n");
}

static void put_events(const CGraph *c, Buf *out) {
    size_t start = out->length;
    for (uint32_t i = 0; i < c->graph->event_count; i++) {
        const GraphEvent *event = &c->graph->events[i];
        if (event->id == NULL) {
            continue;
        }
        buf_printf(out, "#define %s_EVENT_%s %" PRIu32, c->files->upper, event->id, event->number);
        c_graph_name_note(out, event->name, event->id);
        buf_char(out, '\n');
    }
    if (out->length != start) {
        buf_char(out, '\n');
    }
}

void c_graph_header(const CGraph *c) {
    Buf *out = &c->files->header;
    put_motions(c, out);
    put_events(c, out);
    c_character_constants(c);
    buf_printf(out, "#define %s_FILL_LENGTH %d\n#define %s_SAVE_SIZE ANIMC_%s_SAVE_SIZE\n\n",
               c->files->upper, c->shape->fill_length, c->files->upper,
               c->graph->is_character ? "CHARACTER" : "MOTION");
    c_template(c->files, out,
               "/* Plain data: within one build, memcpy rolls it back and memcmp compares it. */\n"
               "typedef struct $id_state {\n");
    buf_printf(out, "    uint32_t words[%zu];\n", graph_state_size(c->graph) / sizeof(uint32_t));
    c_template(c->files, out, "} $id_state;\n\n");
    c_template(c->files, out, functions);
    if (c->graph->is_character) {
        c_character_header(c);
    }
    if (c->dispatch == GRAPH_DISPATCH_PACKED) {
        c_template(
            c->files, out,
            c->graph->plain
                ? "/* For animc_motion_tick and its kin, which play any packed graph. */\n"
                  "extern const animc_motion_graph $id_graph;\n\n"
                : "/* For animc_rules_tick and its kin, which play any packed graph of rules. */\n"
                  "extern const animc_rule_graph $id_rules;\n\n");
    }
}
