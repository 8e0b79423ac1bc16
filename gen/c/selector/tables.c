// The tables of results in the generated source: choices and draws.
// Each is a list of named rows, from which the C compiler works out every index and offset.
#include "gen/c/selector/emit.h"

#define ENTRIES_IN_A_LINE 8

static const char choice_rows[] =
    "#define ANIM(name) $ID_ANIM_##name\n"
    "#define NO_ANIM $ID_ANIM_NONE\n"
    "#define NO_FACT $ID_FACT_NONE\n"
    "#define NO_RUN $ID_REQ_NONE\n"
    "#define NO_POSE {NO_ANIM, NO_ANIM}, {NO_ANIM, NO_ANIM}, {NO_ANIM, NO_ANIM}\n"
    "#define PLAY(anim, speed) ROW(ANM, speed, anim, anim, NO_FACT, 0, NO_RUN, NO_POSE)\n"
    "#define KEEP() ROW(KEEP, 1.0f, NO_ANIM, NO_ANIM, NO_FACT, 0, NO_RUN, NO_POSE)\n"
    "#define TYPE(fact) ROW(TYPE, 1.0f, NO_ANIM, NO_ANIM, fact, 0, NO_RUN, NO_POSE)\n"
    "#define WALK(upper, lower, wind) ROW(WALK, 1.0f, upper, lower, NO_FACT, wind, NO_RUN, "
    "NO_POSE)\n"
    "#define IDLE(run) ROW(IDLE, 1.0f, NO_ANIM, NO_ANIM, NO_FACT, 0, run, NO_POSE)\n"
    "#define POSE(aim_lower, aim_upper, fire_lower, fire_upper, idle_lower, idle_upper) \\\n"
    "    ROW(POSE, 1.0f, aim_upper, aim_lower, NO_FACT, 0, NO_RUN, \\\n"
    "        {aim_lower, aim_upper}, {fire_lower, fire_upper}, {idle_lower, idle_upper})\n\n"
    "#define CHOICES(X) \\\n";

static const char draw_rows[] =
    "    /* end */\n\n"
    "/* ---- Draws: each distinct random_select ----\n"
    " * Entries are E(bound, choice). A number is drawn below the last bound, and the first entry\n"
    " * whose bound is above it wins. */\n\n"
    "#define DRAWS(X, E) \\\n";

static const char tables[] =
    "    /* end */\n\n"
    "/* ---- Outcomes: what a rule can come to ----\n"
    " * In this order: 0, the draws, NOTHING, the choices, and each animation at speed 1. */\n\n"
    "#define DRAW_OUTCOME(name, entries) $ID_DRAW_##name,\n"
    "#define CHOICE_OUTCOME(name, row) $ID_CHOICE_##name,\n"
    "enum { $ID_ASK_RULES, DRAWS(DRAW_OUTCOME, ENTRY_COUNT) $ID_NOTHING, "
    "CHOICES(CHOICE_OUTCOME) $ID_PLAIN };\n\n"
    "#define NOTHING $ID_NOTHING\n"
    "#define DRAW(name) OUTCOME($ID_DRAW_##name)\n"
    "#define CHOICE(name) OUTCOME($ID_CHOICE_##name)\n"
    "#define ANM(name) OUTCOME($ID_PLAIN + $ID_ANIM_##name)\n"
    "#define OUTCOME(number) (number)\n\n"
    "#define CHOICE_ROW(name, row) row,\n"
    "#define PLAIN_ROW(anim, name, hash) PLAY(anim, 1.0f),\n"
    "static const $id_choice $id_choices[] = {CHOICES(CHOICE_ROW) $ID_ANIMS(PLAIN_ROW) KEEP()};\n\n"
    "/* Draw N has the entries after ends[N - 1], through ends[N]. */\n"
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
    "static const $id_cell $id_entries[] = {0, DRAWS(DRAW_ENTRIES, ENTRY_CHOICE)};\n\n";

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
    buf_printf(out, "ANIM(%s), ANIM(%s)", ident_or_none(&layout->animations, first),
               ident_or_none(&layout->animations, second));
}

static void emit_choice_row(const SelectorLayout *layout, const Result *result, CFiles *files) {
    Buf *out = &files->source;
    switch (result->kind) {
    case RESULT_KEEP:
        buf_put(out, "KEEP(");
        break;
    case RESULT_ANM:
        buf_printf(out, "PLAY(ANIM(%s), ", layout->animations.idents[result->body.upper]);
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

static void emit_choices(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    buf_printf(
        out,
        "/* ---- Choices: each distinct result that is not an animation at speed 1 ---- */\n\n"
        "#define ROW(kind, speed, upper, lower, fact, wind, run, ...) \\\n"
        "    {speed, ANIMC_CHOICE_##kind, upper, lower, fact, wind%s%s}\n",
        layout->has_kind[RESULT_IDLE] ? ", run" : "",
        layout->has_kind[RESULT_POSE] ? ", __VA_ARGS__" : "");
    c_template(files, out, choice_rows);
    for (size_t i = 0; i < layout->choices.count; i++) {
        uint32_t result = layout->choices.items[i];
        buf_printf(out, "    X(%s, ", layout->choice_idents[result]);
        emit_choice_row(layout, &layout->selector->results.items[result], files);
        buf_put(out, ") \\\n");
    }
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

void selector_emit_tables(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    buf_printf(out, "typedef %s %s_bound;\n", c_uint_type(layout->largest_bound), files->id);
    buf_printf(out, "typedef %s %s_cell;\n\n", c_uint_type(layout->largest_cell), files->id);
    emit_choices(layout, files);
    c_template(files, out, draw_rows);
    for (size_t i = 0; i < layout->draws.count; i++) {
        emit_draw(layout, &layout->draws.items[layout->draw_order[i]], out);
    }
    c_template(files, out, tables);
}
