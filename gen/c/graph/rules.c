// What every layout of a graph of rules has: its motions and events, and the calls around its step.
#include "gen/c/graph/graph.h"

#include "gen/escape.h"
#include "graph/text.h"

#include <inttypes.h>

const char c_rules_crowd_loop[] =
    "static void $id_step_many(uint32_t *states, const uint32_t *events, const uint32_t *flags,\n"
    "        size_t count, uint8_t *whats) {\n"
    "    animc_rules_tick_each(&$id_rules, $id_step, states, events, flags, count, whats);\n"
    "}\n"
    "\n";

static const char calls[] =
    "void $id_init($id_state *state) {\n"
    "    animc_rules_init(&$id_rules, state->words);\n"
    "}\n"
    "\n"
    "unsigned $id_tick($id_state *state, uint32_t event) {\n"
    "    return $id_step(state->words, event, 0);\n"
    "}\n"
    "\n"
    "unsigned $id_tick_if($id_state *state, uint32_t event, uint32_t flags) {\n"
    "    return $id_step(state->words, event, flags);\n"
    "}\n"
    "\n"
    "void $id_tick_many($id_state *states, const uint32_t *events, size_t count) {\n"
    "    $id_step_many((uint32_t *)(void *)states, events, NULL, count, NULL);\n"
    "}\n"
    "\n"
    "void $id_tick_many_if($id_state *states, const uint32_t *events, const uint32_t *flags,\n"
    "        size_t count) {\n"
    "    $id_step_many((uint32_t *)(void *)states, events, flags, count, NULL);\n"
    "}\n"
    "\n"
    "size_t $id_tick_many_changes($id_state *states, const uint32_t *events, size_t count,\n"
    "        animc_change *changes) {\n"
    "    return $id_tick_many_changes_if(states, events, NULL, count, changes);\n"
    "}\n"
    "\n"
    "animc_pose $id_pose(const $id_state *state) {\n"
    "    return animc_rules_pose(&$id_rules, state->words);\n"
    "}\n"
    "\n"
    "unsigned $id_peek(const $id_state *state, uint32_t event) {\n"
    "    return $id_peek_if(state, event, 0);\n"
    "}\n"
    "\n"
    "unsigned $id_peek_if(const $id_state *state, uint32_t event, uint32_t flags) {\n"
    "    return animc_rules_look_ahead(&$id_rules, $id_step, state->words, event, flags);\n"
    "}\n"
    "\n"
    "bool $id_play($id_state *state, unsigned motion, unsigned frame, bool fill) {\n"
    "    return animc_rules_play(&$id_rules, state->words, motion, frame, fill ? $ID_FILL_LENGTH "
    ": 0);\n"
    "}\n"
    "\n"
    "uint32_t $id_buffered(const $id_state *state) {\n"
    "    return animc_rules_buffered(&$id_rules, state->words);\n"
    "}\n"
    "\n"
    "size_t $id_tick_many_changes_if($id_state *states, const uint32_t *events, const uint32_t "
    "*flags,\n"
    "        size_t count, animc_change *changes) {\n"
    "    return animc_rules_changes(&$id_rules, ";

void c_rules_column(const CGraph *c, uint32_t column) {
    const GraphEvent *event = &c->rules->events[column - 1];
    if (!c->rules->has_event_list) {
        c_graph_event(c, event->number);
    } else if (event->id != NULL) {
        buf_printf(&c->files->source, "%s_on_%s", c->files->id, event->id);
    } else {
        buf_printf(&c->files->source, "%s_on_number_%" PRIu32, c->files->id, event->number);
    }
}

void c_rules_action(const CGraph *c, const GraphRule *rule) {
    Buf *out = &c->files->source;
    buf_append(out, c->constants[rule->target]);
    buf_printf(out, ", %" PRIu32 ", %" PRIu32 ", ", rule->start, rule->blend);
    const char *hows[] = {rule->trigger == GRAPH_ON_EVENT ? "ANIMC_TAKES_EVENT" : NULL,
                          rule->restart ? "ANIMC_RESTART" : NULL, rule->hold ? "ANIMC_HOLD" : NULL};
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(hows); i++) {
        if (hows[i] != NULL) {
            buf_put(out, out->length > start ? " | " : "");
            buf_put(out, hows[i]);
        }
    }
    buf_put(out, out->length > start ? "" : "0");
}

void c_rules_comment(const CGraph *c, const GraphRule *rule) {
    buf_put(&c->files->source, " /* ");
    escape_c_comment(&c->files->source, graph_rule_text(c->arena, c->graph, rule));
    buf_put(&c->files->source, " */\n");
}

static void put_motions(const CGraph *c, const char *idle_never_ends) {
    Buf *out = &c->files->source;
    c_graph_text(c, "/* Frames, loop, and the frame that it repeats from. */\n"
                    "static const animc_motion_info $id_infos[] = {\n");
    for (uint32_t motion = 0; motion < c->graph->motion_count; motion++) {
        bool is_idle = motion == c->graph->idle;
        buf_put(out, "    [");
        buf_append(out, c->constants[motion]);
        buf_put(out, is_idle ? "] = ANIMC_RULE_IDLE(" : "] = ANIMC_RULE_MOTION(");
        c_graph_length(c, motion);
        buf_put(out, is_idle ? ", " : "");
        c_graph_text(c, is_idle ? idle_never_ends : "");
        buf_printf(out, "),%s\n", c->notes[motion]);
    }
    buf_put(out, "};\n\n");
}

static void put_event_list(const CGraph *c) {
    Buf *out = &c->files->source;
    c_graph_text(c, "static const uint32_t $id_events[] = {\n    0,\n");
    for (uint32_t i = 0; i < c->rules->event_count; i++) {
        buf_put(out, "    ");
        c_graph_event(c, c->rules->events[i].number);
        buf_put(out, ",\n");
    }
    buf_put(out, "};\n\n");
}

static void put_buffers(const CGraph *c) {
    Buf *out = &c->files->source;
    c_graph_text(c, "/* For how many more ticks an event is offered. */\n"
                    "static const uint8_t $id_buffers[$id_event_count + 2] = {\n");
    for (uint32_t i = 0; i < c->rules->event_count; i++) {
        if (c->rules->events[i].buffer != 0) {
            buf_put(out, "    [");
            c_rules_column(c, i + 1);
            buf_printf(out, "] = %" PRIu32 ",\n", c->rules->events[i].buffer);
        }
    }
    buf_put(out, "};\n\n");
}

void c_rules_columns(const CGraph *c) {
    Buf *out = &c->files->source;
    if (!c->rules->has_event_list) {
        buf_printf(out, "enum { %s_event_count = %" PRIu32 " };\n\n", c->files->id,
                   c->rules->event_count);
        return;
    }
    c_graph_text(c, "/* Rules know each event by its place in this list. */\n"
                    "enum {\n    $id_on_nothing,\n");
    for (uint32_t i = 0; i < c->rules->event_count; i++) {
        buf_put(out, "    ");
        c_rules_column(c, i + 1);
        buf_put(out, ",\n");
    }
    c_graph_text(c, "    $id_on_undeclared,\n    $id_event_count = $id_on_undeclared - 1\n};\n\n");
    put_event_list(c);
}

void c_rules_descriptor(const CGraph *c, const char *idle_never_ends, const char *lists) {
    Buf *out = &c->files->source;
    put_motions(c, idle_never_ends != NULL ? idle_never_ends
                   : c->rules->idle_ends   ? "false"
                                           : "true");
    if (c->rules->has_buffers) {
        put_buffers(c);
    }
    buf_put(out, c->dispatch == GRAPH_DISPATCH_PACKED ? "" : "static ");
    c_graph_text(c, "const animc_rule_graph $id_rules = {\n"
                    "    .shape = {.motion_count = $ID_MOTION_COUNT, .idle = $ID_MOTION_IDLE,\n"
                    "              .fill_length = $ID_FILL_LENGTH, ");
    buf_printf(out, ".frame_bits = %d, .wide = %s},\n", c->shape->frame_bits,
               c->shape->wide ? "true" : "false");
    c_graph_text(c, "    .event_count = $id_event_count,\n    .motions = $id_infos,\n");
    c_graph_text(c, c->rules->has_event_list ? "    .events = $id_events,\n" : "");
    c_graph_text(c, c->rules->has_buffers ? "    .buffers = $id_buffers,\n" : "");
    c_graph_text(c, lists);
    c_graph_text(c, "};\n#define $id_shape $id_rules.shape\n\n");
}

void c_rules_source(const CGraph *c) {
    if (c->dispatch == GRAPH_DISPATCH_TABLE) {
        c_rules_table(c);
    } else if (c->dispatch == GRAPH_DISPATCH_SWITCH) {
        c_rules_switch(c);
    } else {
        c_rules_packed(c);
    }
    c_character_marks(c);
    c_graph_text(c, calls);
    c_graph_text(c, c->graph->cue_count > 0 ? "&$id_marks" : "NULL");
    c_graph_text(c, ", $id_step_many,\n"
                    "        (uint32_t *)(void *)states, events, flags, count, changes);\n}\n\n");
}
