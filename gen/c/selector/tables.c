// The tables of results in the generated source: choices and draws.
// Each is a list of named rows, from which the C compiler works out every index and offset.
#include "gen/c/selector/emit.h"

#define ENTRIES_IN_A_LINE 8

// A row such as PLAY(RUN, -1.0f) is pasted onto ID_ROW_, which gives one of these macros.
static const char *const row_macros[] = {
    [RESULT_KEEP] =
        "#define $ID_ROW_KEEP() "
        "ROW(KEEP, 1.0f, $ID_ANIM_NONE, $ID_ANIM_NONE, $ID_FACT_NONE, 0, $ID_REQ_NONE)\n",
    [RESULT_ANM] = "#define $ID_ROW_PLAY(anim, speed) ROW(ANM, speed, "
                   "$ID_ANIM_##anim, $ID_ANIM_##anim, $ID_FACT_NONE, 0, $ID_REQ_NONE)\n",
    [RESULT_TYPE] = "#define $ID_ROW_TYPE(fact) ROW(TYPE, 1.0f, "
                    "$ID_ANIM_NONE, $ID_ANIM_NONE, fact, 0, $ID_REQ_NONE)\n",
    [RESULT_WALK] = "#define $ID_ROW_WALK(upper, lower, wind) ROW(WALK, 1.0f, "
                    "$ID_ANIM_##upper, $ID_ANIM_##lower, $ID_FACT_NONE, wind, $ID_REQ_NONE)\n",
    [RESULT_IDLE] = "#define $ID_ROW_IDLE(run) ROW(IDLE, 1.0f, "
                    "$ID_ANIM_NONE, $ID_ANIM_NONE, $ID_FACT_NONE, 0, run)\n",
};

static const char pose_row_head[] =
    "#define $ID_ROW_POSE(aim_lower, aim_upper, fire_lower, fire_upper, idle_lower, idle_upper) "
    "{1.0f, ANIMC_CHOICE_POSE, $ID_ANIM_##aim_upper, $ID_ANIM_##aim_lower, $ID_FACT_NONE, 0, ";

static const char pose_row_slots[] = "{$ID_ANIM_##aim_lower, $ID_ANIM_##aim_upper}, "
                                     "{$ID_ANIM_##fire_lower, $ID_ANIM_##fire_upper}, "
                                     "{$ID_ANIM_##idle_lower, $ID_ANIM_##idle_upper}}\n";

static const char draws_head[] =
    "/* ---- Draws: each distinct random_select ----\n"
    " * Entries are E(bound, choice). A number is drawn below the last bound, and the first entry\n"
    " * whose bound is above it wins. */\n\n"
    "#define DRAWS(X, E) \\\n";

static const char draw_tables[] =
    "/* Draw N has the entries after ends[N - 1], through ends[N]. */\n"
    "#define OUTCOME(number) (number)\n"
    "#define DRAW_RANGE(name, entries) $ID_FIRST_##name, $ID_LAST_##name = $ID_FIRST_##name "
    "entries - 1,\n"
    "#define DRAW_END(name, entries) $ID_LAST_##name,\n"
    "#define DRAW_ENTRIES(name, entries) entries\n"
    "#define ENTRY_COUNT(bound, choice) + 1\n"
    "#define ENTRY_BOUND(bound, choice) bound,\n"
    "#define ENTRY_CHOICE(bound, choice) choice,\n"
    "enum { $ID_NO_ENTRY, DRAWS(DRAW_RANGE, ENTRY_COUNT) };\n"
    "static const $id_cell $id_ends[] = {0, DRAWS(DRAW_END, ENTRY_COUNT)};\n"
    "static const $id_bound $id_bounds[] = {0, DRAWS(DRAW_ENTRIES, ENTRY_BOUND)};\n"
    "static const $id_cell $id_entries[] = {0, DRAWS(DRAW_ENTRIES, ENTRY_CHOICE)};\n"
    "#undef OUTCOME\n\n";

void selector_emit_choice(const SelectorLayout *layout, uint32_t result, Buf *out) {
    const char *ident = layout->choice_idents[result];
    uint32_t animation = layout->selector->results.items[result].body.upper;
    buf_put(out, ident ? "CHOICE(" : "ANM(");
    buf_put(out, ident ? ident : layout->animations.idents[animation]);
    buf_char(out, ')');
}

void selector_emit_outcome(const SelectorLayout *layout, const Rule *rule, Buf *out) {
    if (!rule) {
        buf_put(out, "NOTHING");
    } else if (rule->kind == RULE_RANDOM) {
        buf_put(out, "DRAW(");
        buf_put(out, layout_draw(out->arena, layout, rule)->ident);
        buf_char(out, ')');
    } else {
        selector_emit_choice(layout, rule->result, out);
    }
}

static const char *ident_or_none(const NameSet *set, uint32_t id) {
    return id == NAME_NONE ? "NONE" : set->idents[id];
}

static void emit_animations(const SelectorLayout *layout, uint32_t first, uint32_t second,
                            Buf *out) {
    buf_printf(out, "%s, %s", ident_or_none(&layout->animations, first),
               ident_or_none(&layout->animations, second));
}

static void emit_choice_row(const SelectorLayout *layout, const Result *result, CFiles *files) {
    Buf *out = &files->source;
    switch (result->kind) {
    case RESULT_KEEP:
        buf_put(out, "KEEP(");
        break;
    case RESULT_ANM:
        buf_printf(out, "PLAY(%s, ", layout->animations.idents[result->body.upper]);
        c_float(out, result->speed);
        break;
    case RESULT_TYPE:
        buf_printf(out, "TYPE(%s_FACT_%s", files->upper, layout->facts.idents[result->fact]);
        break;
    case RESULT_WALK:
        buf_put(out, "WALK(");
        emit_animations(layout, result->body.upper, result->body.lower, out);
        buf_put(out, result->wind ? ", 1" : ", 0");
        break;
    case RESULT_IDLE:
        buf_printf(out, "IDLE(%s_REQ_%s", files->upper,
                   ident_or_none(&layout->requests, result->run));
        break;
    case RESULT_POSE:
        for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
            buf_put(out, slot == 0 ? "POSE(" : ", ");
            emit_animations(layout, result->slots[slot].lower, result->slots[slot].upper, out);
        }
        break;
    }
    buf_char(out, ')');
}

// A choice has a `run` and the slots of a pose only if the selector has such leaves.
static void emit_row_macros(const SelectorLayout *layout, CFiles *files) {
    bool has_run = layout->has_kind[RESULT_IDLE];
    selector_emit_text(files, true,
                       "#define ROW(kind, speed, upper, lower, fact, wind, run) \\\n"
                       "    {speed, ANIMC_CHOICE_##kind, upper, lower, fact, wind");
    selector_emit_text(files, has_run, ", run");
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        selector_emit_text(files, layout->has_kind[RESULT_POSE],
                           ", {$ID_ANIM_NONE, $ID_ANIM_NONE}");
    }
    buf_put(&files->source, "}\n");
    if (layout->features.gives_row[RESULT_POSE]) {
        selector_emit_text(files, true, pose_row_head);
        selector_emit_text(files, has_run, "$ID_REQ_NONE, ");
        selector_emit_text(files, true, pose_row_slots);
    }
    for (size_t kind = 0; kind < COUNT_OF(row_macros); kind++) {
        selector_emit_text(files, row_macros[kind] && layout->features.gives_row[kind],
                           row_macros[kind]);
    }
}

static void emit_choices(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    buf_put(
        out,
        "/* ---- Choices: each distinct result that is not an animation at speed 1 ---- */\n\n");
    emit_row_macros(layout, files);
    if (layout->choices.count > 0) {
        buf_put(out, "\n#define CHOICES(X) \\\n");
        for (size_t i = 0; i < layout->choices.count; i++) {
            uint32_t result = layout->choices.items[i];
            buf_printf(out, "    X(%s, ", layout->choice_idents[result]);
            emit_choice_row(layout, &layout->selector->results.items[result], files);
            buf_put(out, ") \\\n");
        }
        buf_put(out, "    /* end */\n");
    }
    buf_char(out, '\n');
}

static void emit_draw(const SelectorLayout *layout, const Draw *draw, Buf *out) {
    buf_printf(out, "    X(%s,", draw->ident);
    for (size_t i = 0; i < draw->count; i++) {
        buf_put(out, i > 0 && i % ENTRIES_IN_A_LINE == 0 ? " \\\n      E(" : " E(");
        buf_integer(out, draw->entries[i].bound);
        buf_put(out, ", ");
        selector_emit_choice(layout, draw->entries[i].result, out);
        buf_char(out, ')');
    }
    buf_put(out, ") \\\n");
}

static void emit_draws(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    buf_put(out, draws_head);
    for (size_t i = 0; i < layout->draws.count; i++) {
        emit_draw(layout, &layout->draws.items[layout->draw_order[i]], out);
    }
    buf_put(out, "    /* end */\n\n");
    buf_printf(out, "typedef %s %s_bound;\n", c_uint_type(layout->largest_bound), files->id);
    buf_printf(out, "typedef %s %s_cell;\n\n", c_uint_type(layout->largest_cell), files->id);
}

static void emit_outcomes(const SelectorLayout *layout, CFiles *files) {
    bool draws = layout->draws.count > 0;
    bool choices = layout->choices.count > 0;
    selector_emit_text(files, true,
                       "/* ---- Outcomes: what a rule can come to ----\n"
                       " * In this order: 0, the draws, NOTHING, the choices, and each animation "
                       "at speed 1. */\n\n");
    selector_emit_text(files, draws, "#define DRAW_OUTCOME(name, entries) $ID_DRAW_##name,\n");
    selector_emit_text(files, choices, "#define CHOICE_OUTCOME(name, row) $ID_CHOICE_##name,\n");
    selector_emit_text(files, true, "enum { $ID_ASK_RULES, ");
    selector_emit_text(files, draws, "DRAWS(DRAW_OUTCOME, ENTRY_COUNT) ");
    selector_emit_text(files, true, "$ID_NOTHING, ");
    selector_emit_text(files, choices, "CHOICES(CHOICE_OUTCOME) ");
    selector_emit_text(files, true, "$ID_PLAIN };\n\n#define NOTHING $ID_NOTHING\n");
    selector_emit_text(files, draws, "#define DRAW(name) OUTCOME($ID_DRAW_##name)\n");
    selector_emit_text(files, choices, "#define CHOICE(name) OUTCOME($ID_CHOICE_##name)\n");
    selector_emit_text(files, layout->features.gives_plain,
                       "#define ANM(name) OUTCOME($ID_PLAIN + $ID_ANIM_##name)\n");
    buf_char(&files->source, '\n');
}

// The last row is never chosen. It is there because C has no empty arrays.
static void emit_choice_table(const SelectorLayout *layout, CFiles *files) {
    bool choices = layout->choices.count > 0;
    bool animations = layout->animations.count > 0;
    selector_emit_text(files, choices, "#define CHOICE_ROW(name, row) $ID_ROW_##row,\n");
    selector_emit_text(files, animations,
                       "#define PLAIN_ROW(anim, name, hash) "
                       "ROW(ANM, 1.0f, anim, anim, $ID_FACT_NONE, 0, $ID_REQ_NONE),\n");
    selector_emit_text(files, true, "static const $id_choice $id_choices[] = {\n");
    selector_emit_text(files, choices, "    CHOICES(CHOICE_ROW)\n");
    selector_emit_text(files, animations, "    $ID_ANIMS(PLAIN_ROW)\n");
    selector_emit_text(
        files, true,
        "    ROW(KEEP, 1.0f, $ID_ANIM_NONE, $ID_ANIM_NONE, $ID_FACT_NONE, 0, $ID_REQ_NONE)\n"
        "};\n\n");
}

void selector_emit_tables(const SelectorLayout *layout, CFiles *files) {
    emit_choices(layout, files);
    if (layout->draws.count > 0) {
        emit_draws(layout, files);
    }
    emit_outcomes(layout, files);
    emit_choice_table(layout, files);
    selector_emit_text(files, layout->draws.count > 0, draw_tables);
}
