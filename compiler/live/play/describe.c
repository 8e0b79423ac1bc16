// Describes a version's graph to the page.
#include "live/play/describe.h"

#include "base/system/path.h"
#include "graph/text.h"

static void describe_bindings(Json *json, const Graph *graph) {
    Arena *arena = json->out->arena;
    json_open_array(json, "bindings");
    for (uint32_t i = 0; i < graph->binding_count; i++) {
        const GraphBinding *binding = &graph->bindings[i];
        json_open_object(json, NULL);
        json_string(json, "event", play_event_word(arena, graph, binding->event));
        json_integer(json, "code", binding->key);
        json_bool(json, "pad", binding->is_pad);
        json_bool(json, "repeats", !binding->single);
        json_close_object(json);
    }
    json_close_array(json);
}

static void describe_inputs(Json *json, const Graph *graph) {
    json_open_array(json, "events");
    for (uint32_t i = 0; i < graph->event_count; i++) {
        const GraphEvent *event = &graph->events[i];
        if (event->number != 0) {
            json_open_object(json, NULL);
            json_string(json, "word", play_event_word(json->out->arena, graph, event->number));
            json_string(json, "name", event->name);
            json_close_object(json);
        }
    }
    json_close_array(json);
    json_open_array(json, "flags");
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        json_string(json, NULL, graph->flags[i].name);
    }
    json_close_array(json);
    describe_bindings(json, graph);
}

static const char *trigger_text(Arena *arena, const Graph *graph, const GraphRule *rule) {
    static const char *const words[] = {"", "no event", "any tick", "end"};
    Buf text = buf_new(arena);
    buf_put(&text, words[rule->trigger]);
    for (uint32_t i = 0; i < rule->event_count; i++) {
        buf_printf(&text, "%s%s", i == 0 ? "" : ", ",
                   play_event_word(arena, graph, rule->events[i]));
    }
    return buf_text(&text);
}

const char *play_place(Arena *arena, Span span) {
    return span.source
               ? str_format(arena, "%s:%u", path_name(span.source->path), span_position(span).line)
               : "";
}

static void describe_rule(Json *json, const Graph *graph, const GraphRule *rule) {
    Arena *arena = json->out->arena;
    json_open_object(json, NULL);
    json_string(json, "place", play_place(arena, rule->span));
    json_string(json, "trigger", trigger_text(arena, graph, rule));
    json_string(json, "condition", rule->condition);
    json_bool(json, "shared", rule->owner == GRAPH_NONE);
    json_bool(json, "atEnd", rule->trigger == GRAPH_ON_END);
    json_bool(json, "live", rule->fate == GRAPH_RULE_LIVE);
    json_integer(json, "first", rule->first);
    json_integer(json, "last", rule->last == GRAPH_ALWAYS ? -1 : (int64_t)rule->last);
    json_integer(json, "target", rule->target);
    json_close_object(json);
}

static void describe_mark(Json *json, const char *name, uint32_t first, uint32_t last) {
    json_open_object(json, NULL);
    json_string(json, "name", name);
    json_integer(json, "first", first);
    json_integer(json, "last", last);
    json_close_object(json);
}

static void describe_motion(Json *json, const Graph *graph, uint32_t number) {
    const GraphMotion *motion = &graph->motions[number];
    json_open_object(json, NULL);
    json_string(json, "name", motion->name);
    json_integer(json, "frames", motion->frames);
    json_string(json, "length", graph_length_text(json->out->arena, motion));
    json_open_array(json, "rules");
    for (uint32_t rule = graph_next_rule(graph, number, GRAPH_NONE); rule != GRAPH_NONE;
         rule = graph_next_rule(graph, number, rule)) {
        json_integer(json, NULL, rule);
    }
    json_close_array(json);
    json_open_array(json, "cues");
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        const GraphCue *cue = &motion->cues[i];
        describe_mark(json, graph->cues[cue->cue].name, cue->frame, cue->frame);
    }
    json_close_array(json);
    json_open_array(json, "boxes");
    for (uint32_t i = 0; i < motion->box_count; i++) {
        const GraphBox *box = &motion->boxes[i];
        describe_mark(json, graph->box_kinds[box->kind].name, box->first, box->last);
    }
    json_close_array(json);
    json_close_object(json);
}

static void describe_graph(Json *json, const Graph *graph) {
    json_open_object(json, "graph");
    json_integer(json, "idle", graph->idle);
    describe_inputs(json, graph);
    json_open_array(json, "motions");
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        describe_motion(json, graph, i);
    }
    json_close_array(json);
    json_open_array(json, "rules");
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        describe_rule(json, graph, &graph->rules[i]);
    }
    json_close_array(json);
    json_close_object(json);
}

static double rate_of(const PlayVersion *version) {
    enum { USUAL_RATE = 60 };
    if (version->film.frame_milliseconds > 0) {
        return 1000 / version->film.frame_milliseconds;
    }
    return version->playable.rate != 0 ? version->playable.rate : USUAL_RATE;
}

void play_describe_side(Json *json, const PlaySide *side) {
    const PlayVersion *good = side->good;
    json_open_object(json, NULL);
    json_string(json, "path", side->asset.paths[0]);
    json_string(json, "errors", side->broken ? side->broken->diagnostics : NULL);
    json_string(json, "warnings", good ? good->diagnostics : "");
    if (good) {
        uint32_t width = 0;
        uint32_t height = 0;
        play_version_size(good, &width, &height);
        json_integer(json, "width", width);
        json_integer(json, "height", height);
        json_real(json, "rate", rate_of(good));
    }
    if (good && good->playable.graph) {
        describe_graph(json, good->playable.graph);
    }
    if (good && good->playable.selector) {
        play_describe_facts(json, good->playable.selector);
    }
    json_close_object(json);
}
