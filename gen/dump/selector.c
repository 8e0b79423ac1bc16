// `dump`: the selector as it was read. Each `if` shows the facts that it became, and rules that
// the generated code leaves out are marked.
#include "gen/c/selector/emit.h"

#include "gen/json.h"
#include "selector/text.h"

#include <inttypes.h>

// Deeper rules are indented no further, so that the output stays linear in the source.
#define MOST_DEPTH 32

typedef struct Count {
    const char *name;
    size_t value;
} Count;

enum { COUNT_KINDS = 14 };

static void list_counts(const Selector *selector, Count *out) {
    const SelectorCounts *counts = &selector->counts;
    const Count all[COUNT_KINDS] = {
        {"requests", counts->requests},
        {"if", counts->ifs},
        {"anm", counts->anms},
        {"random_select", counts->randoms},
        {"weight", counts->weights},
        {"type", counts->types},
        {"pose", counts->poses},
        {"walk", counts->walks},
        {"idle", counts->idles},
        {"switch_by_counter", counts->switches},
        {"common", counts->commons},
        {"pick", counts->picks},
        {"animations", selector->animations.list.count},
        {"facts", selector->facts.count},
    };
    for (size_t i = 0; i < COUNT_KINDS; i++) {
        out[i] = all[i];
    }
}

static uint32_t share_of(const Rule *rule, size_t entry) {
    return rule->entries[entry].bound - (entry > 0 ? rule->entries[entry - 1].bound : 0);
}

static uint32_t total_of(const Rule *rule) {
    return rule->entries[rule->entry_count - 1].bound;
}

// ---- Text ----

static void start_line(Buf *out, size_t depth) {
    buf_repeat(out, ' ', 2 * (depth < MOST_DEPTH ? depth : MOST_DEPTH));
}

static void dump_term(const SelectorLayout *layout, const Term *term, Buf *out) {
    buf_put(out, term->negated ? "not " : "");
    if (term->fact_count == 0) {
        buf_printf(out, "[%s]", term->text);
        return;
    }
    if (term->fact_count > 1) {
        buf_put(out, term->kind == TERM_ALL ? "all" : "any");
    }
    for (size_t i = 0; i < term->fact_count; i++) {
        buf_put(out, i == 0 ? "[" : ", ");
        buf_put(out, layout->selector->facts.items[term->facts[i]].text);
    }
    buf_char(out, ']');
}

static void dump_entries(const SelectorLayout *layout, const Rule *rule, size_t depth, Buf *out) {
    for (size_t i = 0; i < rule->entry_count; i++) {
        start_line(out, depth);
        buf_printf(out, "%u of %u: %s\n", (unsigned)share_of(rule, i), (unsigned)total_of(rule),
                   result_text(layout->selector, rule->entries[i].result));
    }
}

static void dump_rules(const SelectorLayout *layout, Rules rules, size_t depth, Buf *out) {
    static const char *const remarks[] = {[FATE_KEPT] = "\n",
                                          [FATE_DROPPED] = "  ; left out\n",
                                          [FATE_CERTAIN] = "  ; always holds\n"};
    const Selector *selector = layout->selector;
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        start_line(out, depth);
        if (rule->kind == RULE_LEAF) {
            buf_put(out, result_text(selector, rule->result));
        } else if (rule->kind == RULE_RANDOM) {
            buf_put(out, "random_select");
        } else if (rule->kind == RULE_SWITCH) {
            buf_put(out, "switch_by_counter ");
            selector_quote(out, names_text(&selector->counters, rule->counter));
        }
        for (size_t term = 0; term < rule->condition.count; term++) {
            const char *joint = rule->condition.terms[term].after_or ? " or " : " and ";
            buf_put(out, term == 0 ? "if " : joint);
            dump_term(layout, &rule->condition.terms[term], out);
        }
        buf_put(out, remarks[rule->fate]);
        dump_rules(layout, rule->body, depth + 1, out);
        dump_entries(layout, rule, depth + 1, out);
    }
}

static void dump_set(const NameSet *set, const char *title, Buf *out) {
    buf_printf(out, "%s", set->count > 0 ? title : "");
    for (size_t i = 0; i < set->count; i++) {
        uint32_t id = set->order[i];
        buf_printf(out, "  %s = %s\n", set->idents[id], names_text(set->names, id));
    }
}

static void dump_initial(const Selector *selector, Buf *out) {
    const Effects *initial = &selector->initial;
    if (initial->state == NAME_NONE && initial->blocking_count == 0) {
        return;
    }
    buf_put(out, "\ninit\n");
    if (initial->state != NAME_NONE) {
        buf_printf(out, "  state %s\n",
                   selector_quoted(out->arena, names_text(&selector->states, initial->state)));
    }
    for (size_t i = 0; i < initial->blocking_count; i++) {
        Blocking blocking = initial->blockings[i];
        buf_printf(
            out, "  semaphore %s %u to %u ms\n",
            selector_quoted(out->arena, names_text(&selector->semaphores, blocking.semaphore)),
            (unsigned)blocking.least_ms, (unsigned)blocking.most_ms);
    }
}

void selector_dump_text(const SelectorLayout *layout, Buf *out) {
    const Selector *selector = layout->selector;
    buf_printf(out, "selector, fingerprint %016" PRIx64 "\n", layout->fingerprint);
    Count counts[COUNT_KINDS];
    list_counts(selector, counts);
    for (size_t i = 0; i < COUNT_KINDS; i++) {
        if (i == 0 || counts[i].value > 0) {
            buf_printf(out, "%s%zu %s", i > 0 ? ", " : "", counts[i].value, counts[i].name);
        }
    }
    buf_char(out, '\n');
    dump_set(&layout->facts, "\nfacts\n", out);
    dump_set(&layout->counters, "\ncounters\n", out);
    dump_set(&layout->semaphores, "\nsemaphores\n", out);
    dump_set(&layout->states, "\nidle states\n", out);
    dump_initial(selector, out);
    for (size_t i = 0; i < selector->requests.count; i++) {
        const Request *request = &selector->requests.items[i];
        buf_printf(out, "\nrequest %s%s\n", request_text(out->arena, request),
                   request->external ? "  ; of another file" : "");
        dump_rules(layout, request->written, 1, out);
    }
}

// ---- JSON ----

static const char *name_or_null(const Names *names, uint32_t id) {
    return id == NAME_NONE ? NULL : names_text(names, id);
}

static void json_body(Json *json, const Selector *selector, Body body) {
    json_string(json, "upper", name_or_null(&selector->animations, body.upper));
    json_string(json, "lower", name_or_null(&selector->animations, body.lower));
}

static void json_effects(Json *json, const Selector *selector, const Effects *effects) {
    json_string(json, "state", name_or_null(&selector->states, effects->state));
    json_open_array(json, "semaphores");
    for (size_t i = 0; i < effects->blocking_count; i++) {
        Blocking blocking = effects->blockings[i];
        json_open_object(json, NULL);
        json_string(json, "name", names_text(&selector->semaphores, blocking.semaphore));
        json_integer(json, "least_ms", blocking.least_ms);
        json_integer(json, "most_ms", blocking.most_ms);
        json_close_object(json);
    }
    json_close_array(json);
}

static void json_result(Json *json, const Selector *selector, uint32_t id) {
    static const char *const kinds[] = {"keep", "anm", "type", "pose", "walk", "idle"};
    static const char *const slots[] = {"aim", "fire", "idle"};
    const Result *result = &selector->results.items[id];
    json_open_object(json, "result");
    json_one_line(json);
    json_string(json, "kind", kinds[result->kind]);
    json_string(json, "text", result->text);
    if (result->kind == RESULT_ANM) {
        json_string(json, "animation", names_text(&selector->animations, result->body.upper));
        json_float(json, "speed", result->speed);
    } else if (result->kind == RESULT_WALK) {
        json_body(json, selector, result->body);
        json_bool(json, "wind", result->wind);
    } else if (result->kind == RESULT_TYPE) {
        json_string(json, "fact", selector->facts.items[result->fact].text);
    } else if (result->kind == RESULT_IDLE) {
        json_string(json, "run", name_or_null(&selector->request_keys, result->run));
        json_effects(json, selector, &result->effects);
    }
    for (size_t slot = 0; result->kind == RESULT_POSE && slot < SLOT_COUNT; slot++) {
        json_open_object(json, slots[slot]);
        json_body(json, selector, result->slots[slot]);
        json_close_object(json);
    }
    json_close_object(json);
}

static void json_term(Json *json, const Selector *selector, const Term *term) {
    static const char *const kinds[] = {"any", "all", "state", "semaphore", "get", "inc", "once"};
    json_open_object(json, NULL);
    json_one_line(json);
    json_string(json, "test", kinds[term->kind]);
    json_bool(json, "not", term->negated);
    json_string(json, "text", term->text);
    if (term->kind == TERM_STATE) {
        json_string(json, "name", names_text(&selector->states, term->subject));
    } else if (term->kind == TERM_SEMAPHORE) {
        json_string(json, "name", names_text(&selector->semaphores, term->subject));
    } else if (term->fact_count == 0) {
        json_string(json, "name", names_text(&selector->counters, term->subject));
    }
    if (term->modulus > 0) {
        json_integer(json, "turn", term->remainder);
        json_integer(json, "of", term->modulus);
    }
    json_open_array(json, "facts");
    for (size_t i = 0; i < term->fact_count; i++) {
        json_string(json, NULL, selector->facts.items[term->facts[i]].text);
    }
    json_close_array(json);
    json_close_object(json);
}

// An array of alternatives, each an array of terms that must all hold.
static void json_condition(Json *json, const Selector *selector, Condition condition) {
    json_open_array(json, "condition");
    json_open_array(json, NULL);
    for (size_t i = 0; i < condition.count; i++) {
        if (condition.terms[i].after_or) {
            json_close_array(json);
            json_open_array(json, NULL);
        }
        json_term(json, selector, &condition.terms[i]);
    }
    json_close_array(json);
    json_close_array(json);
}

static void json_entries(Json *json, const Selector *selector, const Rule *rule) {
    if (rule->kind == RULE_SWITCH) {
        json_string(json, "counter", names_text(&selector->counters, rule->counter));
    }
    json_integer(json, "total", total_of(rule));
    json_open_array(json, "options");
    for (size_t i = 0; i < rule->entry_count; i++) {
        json_open_object(json, NULL);
        json_one_line(json);
        json_integer(json, "share", share_of(rule, i));
        json_result(json, selector, rule->entries[i].result);
        json_close_object(json);
    }
    json_close_array(json);
}

static void json_rules(Json *json, const Selector *selector, Rules rules) {
    static const char *const kinds[] = {"if", "leaf", "random_select", "switch_by_counter"};
    static const char *const fates[] = {
        [FATE_KEPT] = "kept", [FATE_DROPPED] = "left out", [FATE_CERTAIN] = "always holds"};
    json_open_array(json, "rules");
    for (size_t i = 0; i < rules.count; i++) {
        const Rule *rule = &rules.items[i];
        json_open_object(json, NULL);
        if (json->depth > MOST_DEPTH) {
            json_one_line(json);
        }
        json_string(json, "rule", kinds[rule->kind]);
        json_string(json, "fate", fates[rule->fate]);
        if (rule->kind == RULE_IF) {
            json_condition(json, selector, rule->condition);
            json_rules(json, selector, rule->body);
        } else if (rule->kind == RULE_LEAF) {
            json_result(json, selector, rule->result);
        } else {
            json_entries(json, selector, rule);
        }
        json_close_object(json);
    }
    json_close_array(json);
}

static void json_set(Json *json, const char *key, const NameSet *set) {
    json_open_array(json, key);
    for (size_t i = 0; i < set->count; i++) {
        json_open_object(json, NULL);
        json_one_line(json);
        json_string(json, "name", names_text(set->names, set->order[i]));
        json_string(json, "id", set->idents[set->order[i]]);
        json_close_object(json);
    }
    json_close_array(json);
}

static void json_request(Json *json, const SelectorLayout *layout, uint32_t id) {
    const Selector *selector = layout->selector;
    const Request *request = &selector->requests.items[id];
    json_open_object(json, NULL);
    json_string(json, "name", request->key);
    json_string(json, "id", layout->requests.idents[id]);
    json_bool(json, "external", request->external);
    json_open_array(json, "needs");
    json_one_line(json);
    for (size_t i = 0; i < layout->needs[id].count; i++) {
        json_string(json, NULL, selector->facts.items[layout->needs[id].items[i]].text);
    }
    json_close_array(json);
    json_rules(json, selector, request->written);
    json_close_object(json);
}

void selector_dump_json(const SelectorLayout *layout, Buf *out) {
    const Selector *selector = layout->selector;
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_string(&json, "kind", "selector");
    json_string(&json, "fingerprint", str_format(out->arena, "%016" PRIx64, layout->fingerprint));
    Count counts[COUNT_KINDS];
    list_counts(selector, counts);
    json_open_object(&json, "counts");
    for (size_t i = 0; i < COUNT_KINDS; i++) {
        json_integer(&json, counts[i].name, (int64_t)counts[i].value);
    }
    json_close_object(&json);
    json_set(&json, "facts", &layout->facts);
    json_set(&json, "animations", &layout->animations);
    json_set(&json, "counters", &layout->counters);
    json_set(&json, "semaphores", &layout->semaphores);
    json_set(&json, "idle_states", &layout->states);
    json_open_object(&json, "init");
    json_effects(&json, selector, &selector->initial);
    json_close_object(&json);
    json_open_array(&json, "requests");
    for (size_t i = 0; i < layout->requests.count; i++) {
        json_request(&json, layout, layout->requests.order[i]);
    }
    json_close_array(&json);
    json_close_object(&json);
}
