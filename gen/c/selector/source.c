// The generated source: tables, rules, and the functions of the header around them.
#include "gen/c/selector/emit.h"

#include "gen/escape.h"

#include <inttypes.h>
#include <string.h>

static const char choice_function_head[] =
    "static const $id_choice *$id_choice_of($id_state *state, uint32_t outcome) {\n"
    "    if (outcome == NOTHING) return NULL;\n";

static const char draw_statement[] =
    "    if (outcome < NOTHING) {\n"
    "        uint32_t drawn = animc_random_below(state->words, $id_bounds[$id_ends[outcome]]);\n"
    "        size_t entry = $id_ends[outcome - 1u] + 1u;\n"
    "        ANIMC_SELECTOR_SEEK(entry, $id_bounds, drawn);\n"
    "        outcome = $id_entries[entry];\n"
    "    }\n";

static const char choice_function_tail[] = "    return &$id_choices[outcome - NOTHING - 1u];\n"
                                           "}\n\n";

static const char index_and_init[] =
    "unsigned $id_choice_index(const $id_choice *choice) {\n"
    "    return choice ? (unsigned)(choice - $id_choices) + 1u : 0u;\n"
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

void selector_emit_text(CFiles *files, bool is_needed, const char *text) {
    if (is_needed) {
        c_template(files, &files->source, text);
    }
}

// Undefines the macros that were defined from `start` on and do not carry the selector's prefix, so
// that several selectors can be compiled as one file.
static void emit_undefs(CFiles *files, size_t start) {
    static const char directive[] = "\n#define ";
    Buf *out = &files->source;
    const char *prefixed = str_format(out->arena, "%s_ROW_", files->upper);
    Names macros = {0};
    for (const char *at = strstr(buf_text(out) + start, directive); at;
         at = strstr(at, directive)) {
        at += sizeof directive - 1;
        Str name = {at, strcspn(at, " (")};
        if (!str_starts_with(name, prefixed)) {
            names_add(out->arena, &macros, name, NULL);
        }
    }
    for (uint32_t i = 0; i < macros.list.count; i++) {
        buf_printf(out, "#undef %s\n", names_text(&macros, i));
    }
}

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

static void emit_definitions(const SelectorLayout *layout, bool with_shortcuts, CFiles *files) {
    size_t start = files->source.length;
    selector_emit_tables(layout, files);
    selector_emit_rules(layout, files);
    selector_emit_text(files, true, choice_function_head);
    selector_emit_text(files, true,
                       layout->draws.count > 0 ? draw_statement : "    (void)state;\n");
    selector_emit_text(files, true, choice_function_tail);
    selector_emit_select(layout, with_shortcuts, files);
    selector_emit_text(files, true, index_and_init);
    selector_emit_effects(layout, &layout->selector->initial, "    ", "\n", files);
    selector_emit_text(files, true, save_and_load);
    for (size_t i = 0; i < layout->setters.count; i++) {
        emit_setter(layout, layout->setters.items[i], files);
    }
    selector_emit_needs(layout, files);
    emit_undefs(files, start);
}

void selector_emit_files(const SelectorLayout *layout, bool with_shortcuts, CFiles *files) {
    selector_emit_introduction(files);
    c_header_open(files, "animc_selector.h", layout->fingerprint);
    selector_emit_declarations(layout, files);
    c_header_close(files);
    c_source_open(files, layout->fingerprint);
    emit_definitions(layout, with_shortcuts, files);
}

void selector_emit_part(const SelectorLayout *layout, const char *id, bool with_shortcuts,
                        CFiles *files) {
    CFiles part = *files;
    part.id = id;
    part.upper = str_upper(files->source.arena, str_of(id));
    selector_emit_introduction(&part);
    buf_printf(&part.header, "#define %s_FINGERPRINT UINT64_C(0x%016" PRIX64 ")\n\n", part.upper,
               layout->fingerprint);
    selector_emit_declarations(layout, &part);
    emit_definitions(layout, with_shortcuts, &part);
    files->header = part.header;
    files->source = part.source;
}
