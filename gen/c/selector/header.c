// The generated header. Its text is the same for every selector, but for the rows of its lists
// and the fields of a choice.
#include "gen/c/selector/emit.h"

#include "base/hash.h"
#include "gen/escape.h"

#include <inttypes.h>

typedef struct SetWords {
    const char *list;   // ID_REQUESTS
    const char *prefix; // ID_REQ_STAND
    const char *noun;   // id_request, id_request_name
} SetWords;

static const char introduction[] =
    "/* An animation selector: it answers \"which animation for this request?\" for one actor.\n"
    " *\n"
    " *     $id_state state;\n"
    " *     $id_init(&state, seed);\n"
    " *     $id_facts facts = {0};\n"
    " *     $id_set(&facts, $ID_FACT_..., true);\n"
    " *     const $id_choice *choice = $id_select(&state, $ID_REQ_..., &facts);\n"
    " *\n"
    " * Each list below has rows X(constant, name, xxHash32 of the name), and makes an enum. "
    "*/\n\n";

static const char types[] =
    "/* What holds for one call. All zeroes is no fact. */\n"
    "#define $ID_FACT_WORDS ((unsigned)$ID_FACT_COUNT / 32u + 1u)\n"
    "typedef struct $id_facts {\n"
    "    uint32_t words[$ID_FACT_WORDS];\n"
    "} $id_facts;\n\n"
    "/* One actor: the generator, the counters, the semaphores and the idle state. */\n"
    "#define $ID_COUNTERS_AT 1u\n"
    "#define $ID_SEMAPHORES_AT ($ID_COUNTERS_AT + (unsigned)$ID_COUNTER_COUNT)\n"
    "#define $ID_IDLE_STATE_AT ($ID_SEMAPHORES_AT + (unsigned)$ID_SEMAPHORE_COUNT)\n"
    "#define $ID_STATE_WORDS ($ID_IDLE_STATE_AT + ($ID_IDLE_STATE_COUNT != 0 ? 1u : 0u))\n"
    "#define $ID_SAVE_SIZE (ANIMC_SAVE_OVERHEAD + 4u * $ID_STATE_WORDS)\n"
    "typedef struct $id_state {\n"
    "    uint32_t words[$ID_STATE_WORDS];\n"
    "} $id_state;\n\n"
    "/* A result. An id that does not apply to its kind, or that is \"\", is the enum's NONE. */\n"
    "typedef struct $id_choice {\n"
    "    float speed; /* negative plays backwards */\n"
    "    unsigned kind : 3; /* an animc_choice_kind */\n"
    "    unsigned upper : ANIMC_BITS($ID_ANIM_COUNT); /* a whole-body animation is in both */\n"
    "    unsigned lower : ANIMC_BITS($ID_ANIM_COUNT);\n"
    "    unsigned fact : ANIMC_BITS($ID_FACT_COUNT); /* the fact that tests a type */\n"
    "    unsigned wind : 1; /* a walk asks for a rewind */\n";

static const char functions[] =
    "} $id_choice;\n\n"
    "void $id_init($id_state *state, uint32_t seed);\n\n"
    "/* NULL if nothing matched. It moves counters and the generator: to look, use a copy. */\n"
    "const $id_choice *$id_select($id_state *state, unsigned request, const $id_facts *facts);\n\n"
    "/* The facts that a request can test. No other needs computing. */\n"
    "const $id_facts *$id_needs(unsigned request);\n\n"
    "/* Numbers the choices of this build from 1, for logs and messages. NULL gives 0. */\n"
    "unsigned $id_choice_index(const $id_choice *choice);\n\n"
    "/* Saving writes $ID_SAVE_SIZE bytes and returns that. Loading refuses damaged bytes and\n"
    " * those of another selector, and then leaves the state as it was. */\n"
    "size_t $id_save(const $id_state *state, uint8_t *bytes);\n"
    "bool $id_load($id_state *state, const uint8_t *bytes, size_t size);\n\n"
    "/* Each sets the facts whose pattern or range matches, and clears the others of its kind. "
    "*/\n";

static const char fact_and_state_access[] =
    "\n"
    "ANIMC_INLINE void $id_set($id_facts *facts, unsigned fact, bool holds) {\n"
    "    animc_facts_set(facts->words, $ID_FACT_COUNT, fact, holds);\n"
    "}\n\n"
    "ANIMC_INLINE bool $id_has(const $id_facts *facts, unsigned fact) {\n"
    "    return animc_facts_has(facts->words, $ID_FACT_COUNT, fact);\n"
    "}\n\n"
    "/* Lets time pass for the semaphores. */\n"
    "ANIMC_INLINE void $id_elapse($id_state *state, uint32_t ms) {\n"
    "    animc_semaphores_elapse(state->words + $ID_SEMAPHORES_AT, $ID_SEMAPHORE_COUNT, ms);\n"
    "}\n\n"
    "ANIMC_INLINE uint32_t $id_get_counter(const $id_state *state, unsigned counter) {\n"
    "    return animc_actor_get(state->words + $ID_COUNTERS_AT, $ID_COUNTER_COUNT, counter);\n"
    "}\n\n"
    "ANIMC_INLINE void $id_set_counter($id_state *state, unsigned counter, uint32_t value) {\n"
    "    animc_actor_put(state->words + $ID_COUNTERS_AT, $ID_COUNTER_COUNT, counter, value);\n"
    "}\n\n"
    "/* The milliseconds for which a semaphore stays blocked. */\n"
    "ANIMC_INLINE uint32_t $id_get_semaphore(const $id_state *state, unsigned semaphore) {\n"
    "    return animc_actor_get(state->words + $ID_SEMAPHORES_AT, $ID_SEMAPHORE_COUNT, "
    "semaphore);\n"
    "}\n\n"
    "ANIMC_INLINE void $id_set_semaphore($id_state *state, unsigned semaphore, uint32_t ms) {\n"
    "    animc_actor_put(state->words + $ID_SEMAPHORES_AT, $ID_SEMAPHORE_COUNT, semaphore, ms);\n"
    "}\n\n"
    "ANIMC_INLINE unsigned $id_get_idle_state(const $id_state *state) {\n"
    "    return animc_actor_idle_state(state->words + $ID_IDLE_STATE_AT, $ID_IDLE_STATE_COUNT);\n"
    "}\n\n"
    "ANIMC_INLINE void $id_set_idle_state($id_state *state, unsigned idle_state) {\n"
    "    animc_actor_set_idle_state(state->words + $ID_IDLE_STATE_AT, $ID_IDLE_STATE_COUNT, "
    "idle_state);\n"
    "}\n\n"
    "/* Names (UTF-8) and their hashes cost nothing unless asked for. A wrong id gives \"\" and 0. "
    "*/\n";

static void emit_list(CFiles *files, const NameSet *set, SetWords words,
                      const char *const *aliases) {
    Buf *out = &files->header;
    const char *upper = files->upper;
    buf_printf(out, "#define %s_%s(X) \\\n", upper, words.list);
    for (size_t i = 0; i < set->count; i++) {
        Str name = set->names->list.items[set->order[i]];
        buf_printf(out, "    X(%s_%s_%s, ", upper, words.prefix, set->idents[set->order[i]]);
        escape_c_string(out, name.data);
        buf_printf(out, ", 0x%08" PRIX32 "u) \\\n", hash32(name));
    }
    buf_printf(out, "    /* end */\ntypedef enum %s_%s {\n", files->id, words.noun);
    buf_printf(out, "    %s_%s(ANIMC_ROW_ENUMERATOR)\n", upper, words.list);
    buf_printf(out, "    %s_%s_COUNT,\n", upper, words.prefix);
    for (size_t i = 0; aliases && i < set->count; i++) {
        uint32_t id = set->order[i];
        if (aliases[id]) {
            buf_printf(out, "    %s_%s_%s = %s_%s_%s,\n", upper, words.prefix, aliases[id], upper,
                       words.prefix, set->idents[id]);
        }
    }
    buf_printf(out, "    %s_%s_NONE = %s_%s_COUNT\n", upper, words.prefix, upper, words.prefix);
    buf_printf(out, "} %s_%s;\n\n", files->id, words.noun);
}

// Only the selectors that have such leaves pay for these.
static void emit_choice_fields(const SelectorLayout *layout, CFiles *files) {
    if (layout->has_kind[RESULT_IDLE]) {
        c_template(
            files, &files->header,
            "    unsigned run : ANIMC_BITS($ID_REQ_COUNT); /* the request that an idle runs */\n");
    }
    if (layout->has_kind[RESULT_POSE]) {
        buf_put(
            &files->header,
            "    animc_body aim, fire, idle; /* of a pose; upper and lower repeat its aim */\n");
    }
}

static void emit_setters(const SelectorLayout *layout, CFiles *files) {
    for (size_t i = 0; i < layout->setters.count; i++) {
        const Predicate *predicate = &layout->selector->predicates.items[layout->setters.items[i]];
        selector_emit_setter_head(files, predicate, &files->header);
        buf_printf(&files->header, "; /* %s%s */\n", predicate->name,
                   predicate->kind == PREDICATE_RANGE ? ", in hundredths: centimetres for metres"
                                                      : "; NULL for none");
    }
}

void selector_emit_setter_head(const CFiles *files, const Predicate *predicate, Buf *out) {
    buf_printf(out, "void %s_set_%s(%s_facts *facts, %s)", files->id, predicate->setter, files->id,
               predicate->kind == PREDICATE_RANGE ? "int32_t value" : "const char *name");
}

static void emit_lookup(CFiles *files, SetWords words, bool of_hash) {
    buf_printf(&files->header,
               "ANIMC_INLINE %s%s_%s_%s(unsigned id) {\n"
               "    switch (id) { %s_%s(%s) default: return %s; }\n"
               "}\n\n",
               of_hash ? "uint32_t " : "const char *", files->id, words.noun,
               of_hash ? "hash" : "name", files->upper, words.list,
               of_hash ? "ANIMC_ROW_HASH" : "ANIMC_ROW_NAME", of_hash ? "0u" : "\"\"");
}

void selector_emit_introduction(CFiles *files) {
    c_template(files, &files->header, introduction);
}

void selector_emit_declarations(const SelectorLayout *layout, CFiles *files) {
    const struct {
        const NameSet *set;
        SetWords words;
        bool has_hashes;
    } sets[] = {
        {&layout->requests, {"REQUESTS", "REQ", "request"}, true},
        {&layout->facts, {"FACTS", "FACT", "fact"}, false},
        {&layout->animations, {"ANIMS", "ANIM", "anim"}, true},
        {&layout->counters, {"COUNTERS", "COUNTER", "counter"}, false},
        {&layout->semaphores, {"SEMAPHORES", "SEMAPHORE", "semaphore"}, false},
        {&layout->states, {"IDLE_STATES", "IDLE_STATE", "idle_state"}, false},
    };
    Buf *out = &files->header;
    buf_put(out, layout->longest_text > C_PORTABLE_STRING ? C_ALLOW_LONG_STRINGS : "");
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        emit_list(files, sets[i].set, sets[i].words, i == 0 ? layout->aliases : NULL);
    }
    c_template(files, out, types);
    emit_choice_fields(layout, files);
    c_template(files, out, functions);
    emit_setters(layout, files);
    c_template(files, out, fact_and_state_access);
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        emit_lookup(files, sets[i].words, false);
        if (sets[i].has_hashes) {
            emit_lookup(files, sets[i].words, true);
        }
    }
}
