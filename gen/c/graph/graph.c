// What the source of every layout has: its opening, and the interface around its tick.
#include "gen/c/graph/graph.h"

#include "gen/escape.h"

static const char before_pose[] = "void $id_init($id_state *state) {\n"
                                  "    animc_words_init(&$id_shape, state->words);\n"
                                  "}\n"
                                  "\n"
                                  "animc_pose $id_pose(const $id_state *state) {\n"
                                  "    return animc_words_pose";

static const char after_pose[] =
    "(&$id_shape, $id_infos, state->words);\n"
    "}\n"
    "\n"
    "unsigned $id_peek(const $id_state *state, uint32_t event) {\n"
    "    $id_state copy = *state;\n"
    "    $id_tick(&copy, event);\n"
    "    return (unsigned)animc_words_motion(&$id_shape, $id_shape.wide, copy.words);\n"
    "}\n"
    "\n"
    "bool $id_play($id_state *state, unsigned motion, unsigned frame, bool fill) {\n";

static const char numbered_saves[] =
    "size_t $id_save(const $id_state *state, uint8_t *bytes) {\n"
    "    return animc_words_save(&$id_shape, $ID_FINGERPRINT, state->words, bytes);\n"
    "}\n"
    "\n"
    "bool $id_load($id_state *state, const uint8_t *bytes, size_t size) {\n"
    "    return animc_words_load(&$id_shape, $id_infos, $ID_FINGERPRINT, state->words, bytes, "
    "size);\n"
    "}\n"
    "\n";

static const char changes[] =
    "static unsigned $id_tick_words(uint32_t *words, uint32_t event) {\n"
    "    return $id_tick(($id_state *)(void *)words, event);\n"
    "}\n"
    "\n"
    "static void $id_tick_many_words(uint32_t *words, const uint32_t *events, size_t count) {\n"
    "    $id_tick_many(($id_state *)(void *)words, events, count);\n"
    "}\n"
    "\n"
    "size_t $id_tick_many_changes($id_state *states, const uint32_t *events, size_t count,\n"
    "        animc_change *changes) {\n"
    "    return animc_crowd_changes(&$id_shape, $id_tick_many_words, $id_tick_words,\n"
    "        (uint32_t *)(void *)states, events, count, changes);\n"
    "}\n"
    "\n";

static const char motion_facts[] = "unsigned $id_motion_frames(unsigned motion) {\n"
                                   "    return animc_info_frames(&$id_shape, $id_infos, motion);\n"
                                   "}\n"
                                   "\n"
                                   "animc_loop $id_motion_loop(unsigned motion) {\n"
                                   "    return animc_info_loop(&$id_shape, $id_infos, motion);\n"
                                   "}\n";

static const char tick[] = "unsigned $id_tick($id_state *state, uint32_t event) {\n"
                           "    if (animc_clock_quiet(state->words[0], event)) {\n"
                           "        state->words[0] = animc_clock_next(state->words[0]);\n"
                           "        return 0;\n"
                           "    }\n"
                           "    return $id_step(state->words, event);\n"
                           "}\n\n";

static const char table_tick[] = "unsigned $id_tick($id_state *state, uint32_t event) {\n"
                                 "    return animc_table_tick(&$id_table, state->words, event);\n"
                                 "}\n\n";

static void put_ticks(const CGraph *c) {
    bool wide = c->layout->shape.wide;
    bool fast = !wide && c->dispatch == GRAPH_DISPATCH_TABLE;
    c_graph_text(c, fast ? table_tick : tick);
    c_graph_text(c,
                 "void $id_tick_many($id_state *states, const uint32_t *events, size_t count) {\n");
    if (wide) {
        c_graph_text(c, "    for (size_t i = 0; i < count; i++) {\n"
                        "        $id_tick(&states[i], events[i]);\n"
                        "    }\n");
    } else {
        c_graph_text(c, fast ? "    animc_table_tick_many(&$id_table, "
                             : "    animc_crowd_tick($id_step, ");
        c_graph_text(c, "(uint32_t *)(void *)states, events, count);\n");
    }
    c_graph_text(c, "}\n\n");
    c_graph_text(c, changes);
}

static void put_branches(const CGraph *c) {
    if (c->dispatch == GRAPH_DISPATCH_TABLE) {
        c_graph_table(c);
    } else if (c->dispatch == GRAPH_DISPATCH_SWITCH) {
        c_graph_switch(c);
    } else {
        c_graph_packed(c);
    }
    put_ticks(c);
    c_character_marks(c);
    c_graph_text(c, before_pose);
    // Like their stepper, so that a program which only ticks and draws links no descriptor.
    c_graph_text(c, c->dispatch == GRAPH_DISPATCH_PACKED && c->layout->short_rows ? "_inline" : "");
    c_graph_text(c, after_pose);
    if (c->graph->blend == 0) {
        c_graph_text(c, "    fill = false; /* the default blend is a cut */\n");
    }
    c_graph_text(c, "    return animc_words_play(&$id_shape, $id_infos, state->words, motion, "
                    "frame, fill);\n}\n\n");
}

void c_graph_name_note(Buf *out, const char *name, const char *id) {
    if (!str_is_any_case(str_of(name), id)) {
        buf_put(out, " /* ");
        escape_c_comment(out, name);
        buf_put(out, " */");
    }
}

static void name_motions(Arena *arena, CGraph *c) {
    Str *constants = ARENA_ARRAY(arena, Str, c->graph->motion_count);
    const char **notes = ARENA_ARRAY(arena, const char *, c->graph->motion_count);
    Buf text = buf_new(arena);
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        const GraphMotion *motion = &c->graph->motions[i];
        text.length = 0;
        c_template(c->files, &text, "$ID_");
        buf_put(&text, motion->id);
        constants[i] = (Str){str_copy(arena, buf_str(&text)), text.length};
        text.length = 0;
        c_graph_name_note(&text, motion->name, motion->id);
        notes[i] = text.length > 0 ? str_copy(arena, buf_str(&text)) : "";
    }
    c->constants = constants;
    c->notes = notes;
}

static void lay_out(CGraph *c, GraphDispatch asked) {
    if (c->graph->plain) {
        c->layout = graph_lay_out(c->arena, c->graph);
        c->shape = &c->layout->shape;
        c->dispatch = graph_choose_dispatch(c->layout, asked);
    } else {
        c->rules = graph_lay_out_rules(c->arena, c->graph);
        c->shape = &c->rules->shape;
        c->dispatch = graph_choose_rule_dispatch(c->rules, asked);
    }
}

void c_graph_open(Arena *arena, CFiles *files, const Graph *graph, GraphDispatch asked) {
    CGraph c = {.arena = arena, .files = files, .graph = graph};
    lay_out(&c, asked);
    name_motions(arena, &c);
    c_header_open(files, graph->is_character ? "animc_motion_rules.h" : "animc_motion.h",
                  graph->fingerprint);
    c_graph_header(&c);
    (graph->plain ? put_branches : c_rules_source)(&c);
    if (graph->is_character) {
        c_character_saves(&c);
    } else {
        c_graph_text(&c, numbered_saves);
    }
    c_graph_text(&c, motion_facts);
    if (files->wants_harness) {
        c_graph_harness(&c);
    }
}
