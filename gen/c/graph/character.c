// What a character's header declares beyond a .moa's, and its saves. Every character has the same
// calls, so that game code outlasts an edit. One that has nothing to do is an inline in the header.
#include "gen/c/graph/graph.h"

#include "base/hash.h"

#include <inttypes.h>

static const char flag_calls[] =
    "/* The same calls with flags: $ID_FLAG_... joined by |. A crowd has flags for each member. "
    "*/\n"
    "unsigned $id_tick_if($id_state *state, uint32_t event, uint32_t flags);\n"
    "unsigned $id_peek_if(const $id_state *state, uint32_t event, uint32_t flags);\n"
    "void $id_tick_many_if($id_state *states, const uint32_t *events, const uint32_t *flags,\n"
    "        size_t count);\n"
    "size_t $id_tick_many_changes_if($id_state *states, const uint32_t *events, const uint32_t "
    "*flags,\n"
    "        size_t count, animc_change *changes);\n"
    "\n"
    "/* The event that the buffer will offer to the next tick, or 0. */\n"
    "uint32_t $id_buffered(const $id_state *state);\n"
    "\n";

static const char no_flag_calls[] =
    "/* The same calls with flags. No rule of this character tests one, and it buffers no event. "
    "*/\n"
    "ANIMC_INLINE unsigned $id_tick_if($id_state *state, uint32_t event, uint32_t flags) {\n"
    "    (void)flags;\n"
    "    return $id_tick(state, event);\n"
    "}\n"
    "\n"
    "ANIMC_INLINE unsigned $id_peek_if(const $id_state *state, uint32_t event, uint32_t flags) {\n"
    "    (void)flags;\n"
    "    return $id_peek(state, event);\n"
    "}\n"
    "\n"
    "ANIMC_INLINE void $id_tick_many_if($id_state *states, const uint32_t *events,\n"
    "        const uint32_t *flags, size_t count) {\n"
    "    (void)flags;\n"
    "    $id_tick_many(states, events, count);\n"
    "}\n"
    "\n"
    "ANIMC_INLINE size_t $id_tick_many_changes_if($id_state *states, const uint32_t *events,\n"
    "        const uint32_t *flags, size_t count, animc_change *changes) {\n"
    "    (void)flags;\n"
    "    return $id_tick_many_changes(states, events, count, changes);\n"
    "}\n"
    "\n"
    "ANIMC_INLINE uint32_t $id_buffered(const $id_state *state) {\n"
    "    (void)state;\n"
    "    return 0;\n"
    "}\n"
    "\n";

static const char carry_call[] =
    "/* Loads what any version of this character saved, by the names of its motion and its "
    "buffered\n"
    " * event. The result has an ANIMC_CARRY_... flag for each thing that it had to change. */\n"
    "unsigned $id_carry($id_state *state, const uint8_t *bytes, size_t size);\n"
    "\n";

static const char cue_call[] = "/* The cues that the last tick fired: $ID_CUE_... */\n"
                               "uint32_t $id_cues(const $id_state *state);\n"
                               "\n";

static const char no_cue_call[] = "/* It has no cues. */\n"
                                  "ANIMC_INLINE uint32_t $id_cues(const $id_state *state) {\n"
                                  "    (void)state;\n"
                                  "    return 0;\n"
                                  "}\n"
                                  "\n";

static const char box_call[] =
    "/* The boxes of the frame shown, in the order written. Returns how many there are. */\n"
    "size_t $id_boxes(const $id_state *state, const animc_box **boxes);\n"
    "\n";

static const char no_box_call[] =
    "/* It has no boxes. */\n"
    "ANIMC_INLINE size_t $id_boxes(const $id_state *state, const animc_box **boxes) {\n"
    "    (void)state;\n"
    "    *boxes = NULL;\n"
    "    return 0;\n"
    "}\n"
    "\n";

static const char sphere_call[] =
    "/* The spheres of the frame shown, in the order written. Returns how many there are. */\n"
    "size_t $id_spheres(const $id_state *state, const animc_sphere **spheres);\n"
    "\n";

static const char travel_call[] =
    "/* How far the last tick moved the root bone over the ground, in the model's space. */\n"
    "animc_travel $id_travel(const $id_state *state);\n"
    "\n";

static const char saves[] =
    "    .motion_hashes = $id_motion_hashes,\n"
    "    .fingerprint = $ID_FINGERPRINT,\n"
    "};\n"
    "\n"
    "size_t $id_save(const $id_state *state, uint8_t *bytes) {\n"
    "    return animc_named_save(&$id_save_form, state->words, bytes);\n"
    "}\n"
    "\n"
    "bool $id_load($id_state *state, const uint8_t *bytes, size_t size) {\n"
    "    return animc_named_load(&$id_save_form, state->words, bytes, size);\n"
    "}\n"
    "\n"
    "unsigned $id_carry($id_state *state, const uint8_t *bytes, size_t size) {\n"
    "    return animc_named_carry(&$id_save_form, state->words, bytes, size);\n"
    "}\n"
    "\n";

static void put_bits(const CGraph *c, const char *kind, const GraphName *names, uint32_t count) {
    Buf *out = &c->files->header;
    for (uint32_t i = 0; i < count; i++) {
        buf_printf(out, "#define %s_%s_%s UINT32_C(0x%" PRIX32 ")", c->files->upper, kind,
                   names[i].id, UINT32_C(1) << i);
        c_graph_name_note(out, names[i].name, names[i].id);
        buf_put(out, i + 1 == count ? "\n\n" : "\n");
    }
}

void c_character_constants(const CGraph *c) {
    const Graph *graph = c->graph;
    Buf *out = &c->files->header;
    put_bits(c, "FLAG", graph->flags, graph->flag_count);
    put_bits(c, "CUE", graph->cues, graph->cue_count);
    for (uint32_t i = 0; i < graph->box_kind_count; i++) {
        const GraphName *kind = &graph->box_kinds[i];
        buf_printf(out, "%s    %s_BOX_%s,", i == 0 ? "enum {\n" : "", c->files->upper, kind->id);
        c_graph_name_note(out, kind->name, kind->id);
        buf_put(out, i + 1 == graph->box_kind_count ? "\n};\n\n" : "\n");
    }
}

void c_character_header(const CGraph *c) {
    const Graph *graph = c->graph;
    const char *const parts[] = {
        graph->plain ? no_flag_calls : flag_calls,
        carry_call,
        graph->cue_count > 0 ? cue_call : no_cue_call,
        c_character_has_boxes(graph, false) ? box_call : no_box_call,
        c_character_has_boxes(graph, true) ? sphere_call : "",
        c_character_has_travel(graph) ? travel_call : "",
        c_character_has_marks(graph) ? "/* For a roster: see animc_motion_marks.h. */\n"
                                       "extern const animc_marks $id_marks;\n\n"
                                     : "",
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        c_template(c->files, &c->files->header, parts[i]);
    }
}

static void put_event_hashes(const CGraph *c) {
    Buf *out = &c->files->source;
    c_graph_text(c, "static const uint32_t $id_event_hashes[$id_event_count + 1] = {\n");
    for (uint32_t i = 0; i < c->rules->event_count; i++) {
        const GraphEvent *event = &c->rules->events[i];
        if (event->buffer != 0) {
            buf_put(out, "    [");
            c_rules_column(c, i + 1);
            buf_printf(out, "] = 0x%08" PRIX32 "u,\n", hash32(str_of(event->name)));
        }
    }
    buf_put(out, "};\n\n");
}

void c_character_saves(const CGraph *c) {
    bool has_buffers = !c->graph->plain && c->rules->has_buffers;
    c_graph_text(c, c->graph->plain ? "#include \"animc_motion_carry.h\"\n\n" : "");
    c_graph_text(c,
                 "/* A saved state names its motion and its buffered event by these hashes. */\n"
                 "#define $ID_MOTION_CASE(motion, name, hash) hash,\n"
                 "static const uint32_t $id_motion_hashes[] = {$ID_MOTION_LIST($ID_MOTION_CASE)};\n"
                 "#undef $ID_MOTION_CASE\n\n");
    if (has_buffers) {
        put_event_hashes(c);
    }
    c_graph_text(c, "static const animc_save_form $id_save_form = {\n"
                    "    .shape = &$id_shape,\n"
                    "    .motions = $id_infos,\n");
    c_graph_text(c, c->graph->plain ? "" : "    .rules = &$id_rules,\n");
    c_graph_text(c, has_buffers ? "    .event_hashes = $id_event_hashes,\n" : "");
    c_graph_text(c, saves);
}
