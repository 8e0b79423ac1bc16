// The tables of the generated source: choices, draws and the facts of each request.
// Each is a list of named rows, from which the C compiler works out every index and mask.
#include "gen/selector/emit.h"

// The C compiler goes through the list of needs once for each word of facts. Past this many
// words the masks are written out instead, so that its work stays linear.
#define MOST_DERIVED_WORDS 128

static const char choice_rows[] =
    "#define NO_ANIM $ID_ANIM_NONE\n"
    "#define NO_POSE {NO_ANIM, NO_ANIM}, {NO_ANIM, NO_ANIM}, {NO_ANIM, NO_ANIM}\n"
    "#define PLAY(anim, speed) ROW(ANM, speed, anim, anim, $ID_FACT_NONE, 0, $ID_REQ_NONE, "
    "NO_POSE)\n"
    "#define KEEP() ROW(KEEP, 1.0f, NO_ANIM, NO_ANIM, $ID_FACT_NONE, 0, $ID_REQ_NONE, NO_POSE)\n"
    "#define TYPE(fact) ROW(TYPE, 1.0f, NO_ANIM, NO_ANIM, fact, 0, $ID_REQ_NONE, NO_POSE)\n"
    "#define WALK(up, low, wind) ROW(WALK, 1.0f, up, low, $ID_FACT_NONE, wind, $ID_REQ_NONE, "
    "NO_POSE)\n"
    "#define IDLE(run) ROW(IDLE, 1.0f, NO_ANIM, NO_ANIM, $ID_FACT_NONE, 0, run, NO_POSE)\n"
    "#define POSE(aim_low, aim_up, fire_low, fire_up, idle_low, idle_up) \\\n"
    "    ROW(POSE, 1.0f, aim_up, aim_low, $ID_FACT_NONE, 0, $ID_REQ_NONE, \\\n"
    "        {aim_low, aim_up}, {fire_low, fire_up}, {idle_low, idle_up})\n"
    "#define ANM(name) $ID_ANIM_##name\n"
    "#define CHOICE(name) $ID_CHOICE_##name\n\n"
    "/* Choice N is animation N at speed 1. The other results follow. */\n"
    "#define CHOICES(X) \\\n";

static const char choice_table[] =
    "    /* end */\n\n"
    "#define CHOICE_INDEX(name, row) $ID_CHOICE_##name,\n"
    "enum { $ID_LAST_PLAIN = (int)$ID_ANIM_COUNT - 1, CHOICES(CHOICE_INDEX) $ID_NOTHING };\n\n"
    "#define PLAIN_ROW(anim, name, hash) PLAY(anim, 1.0f),\n"
    "#define CHOICE_ROW(name, row) row,\n"
    "static const $id_choice $id_choices[] = {$ID_ANIMS(PLAIN_ROW) CHOICES(CHOICE_ROW) KEEP()};\n\n"
    "/* ---- Draws: each distinct random_select ----\n"
    " * X(name, total, entries, {bound, choice}...). A number is drawn below the total, and the\n"
    " * first entry whose bound is above it wins. */\n\n"
    "#define DRAWS(X) \\\n";

static const char draw_table[] =
    "    /* end */\n\n"
    "#define DRAW_INDEX(name, total, count, ...) \\\n"
    "    $ID_DRAW_##name, $ID_END_OF_##name = $ID_DRAW_##name + count,\n"
    "enum { $ID_BEFORE_DRAWS = (int)$ID_NOTHING, DRAWS(DRAW_INDEX) $ID_AFTER_DRAWS };\n\n"
    "#define DRAW_ROWS(name, total, count, ...) {total, count}, __VA_ARGS__,\n"
    "static const $id_entry $id_draws[] = {{0, 0}, DRAWS(DRAW_ROWS)};\n\n";

static const char needs_function[] =
    "};\n\n"
    "const $id_facts *$id_needs(unsigned request) {\n"
    "    return &$id_needed[animc_at_most(request, $ID_REQ_COUNT)];\n"
    "}\n\n";

void selector_emit_choice(const SelectorLayout *layout, uint32_t result, Buf *out) {
    const char *ident = layout->choice_idents[result];
    uint32_t animation = layout->selector->results.items[result].body.upper;
    buf_put(out, ident ? "CHOICE(" : "ANM(");
    buf_put(out, ident ? ident : layout->animations.idents[animation]);
    buf_char(out, ')');
}

static const char *ident_or_none(const NameSet *set, uint32_t id) {
    return id == NAME_NONE ? "NONE" : set->idents[id];
}

static void emit_animations(const SelectorLayout *layout, uint32_t first, uint32_t second,
                            Buf *out) {
    buf_printf(out, "ANM(%s), ANM(%s)", ident_or_none(&layout->animations, first),
               ident_or_none(&layout->animations, second));
}

static void emit_choice_row(const SelectorLayout *layout, const Result *result, CFiles *files) {
    Buf *out = &files->source;
    switch (result->kind) {
    case RESULT_KEEP:
        buf_put(out, "KEEP(");
        break;
    case RESULT_ANM:
        buf_printf(out, "PLAY(ANM(%s), ", layout->animations.idents[result->body.upper]);
        c_float(out, result->speed);
        break;
    case RESULT_TYPE:
        buf_printf(out, "TYPE(%s_FACT_%s", files->upper, layout->facts.idents[result->fact]);
        break;
    case RESULT_WALK:
        buf_put(out, "WALK(");
        emit_animations(layout, result->body.upper, result->body.lower, out);
        buf_put(out, result->wind ? ", true" : ", false");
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
    buf_printf(out,
               "/* ---- Choices ---- */\n\n"
               "#define ROW(kind, speed, upper, lower, fact, wind, run, ...) \\\n"
               "    {speed, ANIMC_CHOICE_##kind, upper, lower%s%s%s%s}\n",
               layout->has_kind[RESULT_TYPE] ? ", fact" : "",
               layout->has_kind[RESULT_WALK] ? ", wind" : "",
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
    buf_printf(out, "    X(%s, %u, %u", draw->ident, (unsigned)draw->options[draw->count - 1].bound,
               (unsigned)draw->count);
    for (size_t i = 0; i < draw->count; i++) {
        enum { ENTRIES_IN_A_LINE = 8 };
        buf_put(out, i > 0 && i % ENTRIES_IN_A_LINE == 0 ? ", \\\n      {" : ", {");
        buf_integer(out, draw->options[i].bound);
        buf_put(out, ", ");
        selector_emit_choice(layout, draw->options[i].result, out);
        buf_char(out, '}');
    }
    buf_put(out, ") \\\n");
}

void selector_emit_tables(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    emit_choices(layout, files);
    c_template(files, out, choice_table);
    for (size_t i = 0; i < layout->draws.count; i++) {
        emit_draw(layout, &layout->draws.items[layout->draw_order[i]], out);
    }
    c_template(files, out, draw_table);
}

static void emit_derived_needs(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    c_template(
        files, out,
        "#define IN(w, name) \\\n"
        "    (ANIMC_FACT_WORD($ID_FACT_##name) == w ? ANIMC_FACT_BIT($ID_FACT_##name) : 0u)\n"
        "#define NEEDS_IN_WORD(w) \\\n");
    for (size_t i = 0; i < layout->requests.count; i++) {
        uint32_t request = layout->requests.order[i];
        Ids needs = layout->needs[request];
        for (size_t fact = 0; fact < needs.count; fact++) {
            if (fact == 0) {
                buf_printf(out, "    [%s_REQ_%s].words[w] =", files->upper,
                           layout->requests.idents[request]);
            }
            buf_put(out, " IN(w, ");
            buf_put(out, layout->facts.idents[needs.items[fact]]);
            buf_put(out, fact + 1 < needs.count ? ") |" : "), \\\n");
        }
    }
    c_template(files, out,
               "    [$ID_REQ_COUNT].words[w] = 0u,\n\n"
               "static const $id_facts $id_needed[] = {\n"
               "   ");
    for (size_t word = 0; word < layout->fact_words; word++) {
        enum { WORDS_IN_A_LINE = 5 };
        buf_printf(out, "%s NEEDS_IN_WORD(%u)",
                   word > 0 && word % WORDS_IN_A_LINE == 0 ? "\n   " : "", (unsigned)word);
    }
    buf_char(out, '\n');
}

static void emit_written_needs(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    c_template(files, out, "static const $id_facts $id_needed[] = {\n");
    for (size_t i = 0; i < layout->requests.count; i++) {
        uint32_t request = layout->requests.order[i];
        Ids needs = layout->needs[request];
        for (size_t at = 0; at < needs.count;) {
            uint32_t word = layout->facts.rank[needs.items[at]] / 32;
            uint32_t mask = 0;
            for (; at < needs.count && layout->facts.rank[needs.items[at]] / 32 == word; at++) {
                mask |= UINT32_C(1) << layout->facts.rank[needs.items[at]] % 32;
            }
            buf_printf(out, "    [%s_REQ_%s].words[%u] = 0x%08Xu,\n", files->upper,
                       layout->requests.idents[request], (unsigned)word, (unsigned)mask);
        }
    }
    c_template(files, out, "    [$ID_REQ_COUNT].words[0] = 0u,\n");
}

void selector_emit_needs(const SelectorLayout *layout, CFiles *files) {
    buf_put(&files->source, "/* ---- The facts that each request can test ---- */\n\n");
    if (layout->fact_words <= MOST_DERIVED_WORDS) {
        emit_derived_needs(layout, files);
    } else {
        emit_written_needs(layout, files);
    }
    c_template(files, &files->source, needs_function);
}
