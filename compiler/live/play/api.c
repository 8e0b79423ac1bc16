// Carries out the page's requests.
#include "live/play/api.h"

#include "live/play/describe.h"
#include "live/play/edit.h"

#include <string.h>

typedef struct PageRequest {
    Context *context;
    PlaySession *session;
    const JsonValue *body;
    Json *answer;
} PageRequest;

// Only names that a side knows are recorded, so that the session's words cannot grow without end.
static const char *known_event(const PageRequest *request, const char *word) {
    for (size_t i = 0; i < request->session->side_count; i++) {
        const PlayVersion *good = request->session->sides[i].good;
        const Graph *graph = good ? good->playable.graph : NULL;
        uint32_t event = graph ? play_event_number(graph, word) : 0;
        if (event != 0 && graph_find_event(graph, event)) {
            return play_event_word(request->context->arena, graph, event);
        }
    }
    return "0";
}

static const char *flag_lines(const PageRequest *request, const JsonValue *flags) {
    Buf lines = buf_new(request->context->arena);
    for (size_t i = 0; i < json_count(flags); i++) {
        buf_printf(&lines, "%s\n", json_as_text(request->context, json_at(flags, i), ""));
    }
    return buf_text(&lines);
}

static void play(const PageRequest *request) {
    Context *context = request->context;
    const JsonValue *ticks = json_need(context, request->body, "ticks", JSON_ARRAY);
    Words words = {0};
    for (size_t i = 0; i < json_count(ticks); i++) {
        const JsonValue *tick = json_as(context, json_at(ticks, i), JSON_OBJECT);
        const char *event =
            known_event(request, json_as_text(context, json_get(tick, "event"), "0"));
        const char *flags = flag_lines(request, json_optional(context, tick, "flags", JSON_ARRAY));
        VEC_PUSH(context->arena, &words, event);
        VEC_PUSH(context->arena, &words, flags);
    }
    if (request->session->cursor + json_count(ticks) > PLAY_MOST_TICKS) {
        diag_error(context, (Span){0}, "limit",
                   "the input has reached its limit of %d ticks; restart", PLAY_MOST_TICKS);
    }
    for (size_t i = 0; diag_error_count(context) == 0 && i < words.count; i += 2) {
        play_session_tick(request->session, words.items[i], words.items[i + 1]);
    }
}

static void seek(const PageRequest *request) {
    PlaySession *session = request->session;
    int64_t tick = json_need_integer(request->context, request->body, "tick", 0,
                                     (int64_t)session->ticks.count);
    session->cursor = diag_error_count(request->context) == 0 ? (size_t)tick : session->cursor;
}

static void restart(const PageRequest *request) {
    play_session_restart(request->session);
}

static void give_input(const PageRequest *request) {
    Arena *arena = request->context->arena;
    const PlaySession *session = request->session;
    const PlayVersion *good = session->sides[PLAY_NEW].good;
    const Graph *graph = good ? good->playable.graph : NULL;
    GraphSteps steps = {0};
    for (size_t tick = 0; graph && tick < session->ticks.count; tick++) {
        GraphStep step = play_session_step(session, graph, tick);
        graph_add_step(arena, &steps, step.event, step.flags);
    }
    json_string(request->answer, "input",
                graph ? graph_steps_text(arena, graph, &steps, play_has_own_event_names(graph))
                      : "");
}

static void select_all(const PageRequest *request) {
    Context *context = request->context;
    const JsonValue *facts = json_need(context, request->body, "facts", JSON_ARRAY);
    int64_t seed =
        json_as_integer(context, json_get(request->body, "seed"), 0, UINT32_MAX, DEFAULT_SEED);
    json_open_array(request->answer, "answers");
    for (size_t i = 0; i < request->session->side_count; i++) {
        const PlayVersion *good = request->session->sides[i].good;
        if (good && good->playable.selector) {
            play_describe_answers(request->answer, good->playable.selector, facts, (uint32_t)seed);
        }
    }
    json_close_array(request->answer);
}

static void give_form(const PageRequest *request) {
    static const char *const kinds[] = {"text", "motion", "event", "switch"};
    Json *json = request->answer;
    Fields fields = play_edit_form(request->context, request->session, request->body);
    json_open_array(json, "fields");
    for (size_t i = 0; i < fields.count; i++) {
        json_open_object(json, NULL);
        json_string(json, "name", fields.items[i].name);
        json_string(json, "kind", kinds[fields.items[i].kind]);
        json_string(json, "value", fields.items[i].value);
        json_string(json, "hint", fields.items[i].hint);
        json_close_object(json);
    }
    json_close_array(json);
}

static void edit(const PageRequest *request) {
    play_session_refresh(request->session);
    play_edit_apply(request->context, request->session, request->body);
}

static void undo(const PageRequest *request) {
    play_edit_undo(request->context, request->session);
}

static void carry_out(const PageRequest *request) {
    static const struct {
        const char *name;
        void (*run)(const PageRequest *request);
    } actions[] = {
        {"play", play},         {"seek", seek},      {"restart", restart}, {"input", give_input},
        {"select", select_all}, {"form", give_form}, {"edit", edit},       {"undo", undo},
    };
    const char *name = json_need_text(request->context, request->body, "do");
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (strcmp(name, actions[i].name) == 0) {
            actions[i].run(request);
            return;
        }
    }
    if (strcmp(name, "look") != 0 && diag_error_count(request->context) == 0) {
        diag_error(request->context, (Span){0}, "usage", "there is no request '%s'", name);
    }
}

static void describe_problem(const PageRequest *request) {
    const Diagnostics *all = request->context->diagnostics;
    Buf text = buf_new(request->context->arena);
    for (size_t i = 0; i < all->list.count; i++) {
        const Diagnostic *each = &all->list.items[i];
        if (each->severity == SEVERITY_ERROR) {
            buf_printf(&text, "%s%s", text.length ? "\n" : "", each->message);
            buf_put(&text, each->suggestion
                               ? str_format(text.arena, "; did you mean '%s'?", each->suggestion)
                               : "");
        }
    }
    json_string(request->answer, "problem", text.length ? buf_text(&text) : NULL);
}

static void describe_session(const PageRequest *request) {
    const PlaySession *session = request->session;
    Json *json = request->answer;
    json_integer(json, "generation", session->generation);
    json_integer(json, "tick", (int64_t)session->cursor);
    json_integer(json, "length", (int64_t)session->ticks.count);
    json_integer(json, "undos", (int64_t)session->undos.count);
    const JsonValue *seen = json_get(request->body, "generation");
    if (!json_is(seen, JSON_NUMBER) || seen->number != session->generation) {
        json_open_array(json, "sides");
        for (size_t i = 0; i < session->side_count; i++) {
            play_describe_side(json, &session->sides[i]);
        }
        json_close_array(json);
    }
    json_open_array(json, "moments");
    for (size_t i = 0; i < session->side_count; i++) {
        play_describe_moment(json, session, &session->sides[i]);
    }
    json_close_array(json);
}

bool play_answer(PlaySession *session, Str request_text, Buf *answer) {
    Arena *arena = answer->arena;
    Context *context = job_apart(session->sides[PLAY_NEW].job, arena).context;
    context->diagnostics->all_silenced = true;
    const Source *source =
        source_of_text(arena, "request", str_copy(arena, request_text), request_text.length);
    const JsonValue *body =
        json_as(context, json_parse(context, span_at(source, 0, source->length)), JSON_OBJECT);
    Json json = json_new(answer);
    PageRequest request = {context, session, body, &json};
    json_open_object(&json, NULL);
    json_one_line(&json);
    if (body) {
        carry_out(&request);
        describe_session(&request);
    }
    describe_problem(&request);
    json_close_object(&json);
    return body != NULL;
}
