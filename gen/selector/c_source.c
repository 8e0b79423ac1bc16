// The generated source: tables, rules, and the functions of the header around them.
#include "gen/selector/emit.h"

#include "gen/escape.h"

static const char select_function[] =
    "const $id_choice *$id_select($id_state *state, unsigned request, const $id_facts *facts) {\n"
    "    uint32_t outcome = $id_decide(state, request, facts);\n"
    "    if (outcome > NOTHING) {\n"
    "        const $id_entry *entry = &$id_draws[outcome - NOTHING];\n"
    "        uint32_t drawn = animc_random_below(state->words, entry->bound);\n"
    "        do {\n"
    "            entry++;\n"
    "        } while (drawn >= entry->bound);\n"
    "        outcome = entry->choice;\n"
    "    }\n"
    "    return outcome == NOTHING ? NULL : &$id_choices[outcome];\n"
    "}\n\n"
    "unsigned $id_choice_index(const $id_choice *choice) {\n"
    "    return choice ? (unsigned)(choice - $id_choices) : (unsigned)NOTHING;\n"
    "}\n\n"
    "/* ---- State ---- */\n\n"
    "void $id_init($id_state *state, uint32_t seed) {\n"
    "    animc_actor_init(state->words, $ID_STATE_WORDS, seed);\n";

static const char save_and_load[] =
    "}\n\n"
    "size_t $id_save(const $id_state *state, uint8_t *bytes) {\n"
    "    animc_actor_save(state->words, $ID_STATE_WORDS, $ID_FINGERPRINT, bytes);\n"
    "    return $ID_SAVE_SIZE;\n"
    "}\n\n"
    "bool $id_load($id_state *state, const uint8_t *bytes, size_t size) {\n"
    "    return animc_actor_load(state->words, $ID_STATE_WORDS, $ID_FINGERPRINT, bytes, size);\n"
    "}\n\n"
    "/* ---- Setters ---- */\n\n";

// So that several selectors can be compiled as one file.
static const char *const macro_names[] = {
    "ROW",        "NO_ANIM",    "NO_POSE",  "PLAY",       "KEEP",      "TYPE",          "WALK",
    "IDLE",       "POSE",       "ANM",      "CHOICE",     "CHOICES",   "CHOICE_INDEX",  "PLAIN_ROW",
    "CHOICE_ROW", "DRAWS",      "DRAW",     "DRAW_INDEX", "DRAW_ROWS", "NEEDS_IN_WORD", "IN",
    "HAS",        "LACKS",      "COUNTER",  "INC",        "ONCE",      "TURN",          "CYCLE",
    "BLOCKED",    "MS_BETWEEN", "STATE_IS", "ENTER",      "NOTHING",
};

static void emit_setter(const SelectorLayout *layout, uint32_t predicate_id, CFiles *files) {
    const Selector *selector = layout->selector;
    const Predicate *predicate = &selector->predicates.items[predicate_id];
    Buf *out = &files->source;
    bool is_range = predicate->kind == PREDICATE_RANGE;
    selector_emit_setter_head(files, predicate, out);
    buf_printf(out, " {\n    (void)facts, (void)%s;\n", is_range ? "value" : "name");
    Ids facts =
        layout_sorted_facts(out->arena, layout, predicate->facts.items, predicate->facts.count);
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = &selector->facts.items[facts.items[i]];
        buf_printf(out, "    %s_set(facts, %s_FACT_%s, ", files->id, files->upper,
                   layout->facts.idents[facts.items[i]]);
        if (is_range) {
            buf_printf(out, "value >= %d && value <= %d);\n", (int)fact->low, (int)fact->high);
        } else {
            buf_put(out, "animc_pattern_matches(");
            escape_c_string(out, fact->value);
            buf_put(out, ", name));\n");
        }
    }
    buf_put(out, "}\n\n");
}

void selector_emit_source(const SelectorLayout *layout, CFiles *files) {
    Buf *out = &files->source;
    c_source_open(files, layout->fingerprint);
    buf_printf(out, "typedef struct %s_entry { %s bound, choice; } %s_entry;\n\n", files->id,
               layout->draw_cell_size == 2 ? "uint16_t" : "uint32_t", files->id);
    selector_emit_tables(layout, files);
    selector_emit_rules(layout, files);
    c_template(files, out, select_function);
    selector_emit_effects(layout, &layout->selector->initial, 4, out);
    c_template(files, out, save_and_load);
    for (size_t i = 0; i < layout->setters.count; i++) {
        emit_setter(layout, layout->setters.items[i], files);
    }
    selector_emit_needs(layout, files);
    for (size_t i = 0; i < COUNT_OF(macro_names); i++) {
        buf_printf(out, "#undef %s\n", macro_names[i]);
    }
}
