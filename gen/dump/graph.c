// Prints the resolved graph: a .moa's branches, or a character's rules. Dead ones leave no trace.
#include "gen/dump/graph.h"

#include "graph/text.h"

static const char *frame_limit_name(const Graph *graph) {
    return graph->exclusive ? "exclusive" : "inclusive";
}

static const char *fingerprint_text(Arena *arena, const Graph *graph) {
    return str_format(arena, "%016llx", (unsigned long long)graph->fingerprint);
}

static void print_motion(const Graph *graph, uint32_t number, Buf *out) {
    Arena *arena = out->arena;
    const GraphMotion *motion = &graph->motions[number];
    buf_printf(out, "\nmotion %s: %s%s\n", motion->name, graph_length_text(arena, motion),
               number == graph->idle ? ", idle" : "");
    if (motion->ev0idle) {
        buf_printf(out, "  event 0 -> %s\n", graph->motions[graph->idle].name);
    }
    for (uint32_t i = 0; i < motion->forbid_count; i++) {
        buf_printf(out, "  forbids %s\n", graph_event_text(arena, graph, motion->forbids[i]));
    }
    for (uint32_t i = 0; i < motion->window_count; i++) {
        const GraphWindow *window = &motion->windows[i];
        buf_printf(out, "  event %s, %s -> %s\n", graph_event_text(arena, graph, window->event),
                   graph_frames_text(arena, graph_window_first(motion, window), window->last),
                   graph_entry_text(arena, graph, number, window->entry));
    }
}

void graph_dump_text(const Graph *graph, Buf *out) {
    Arena *arena = out->arena;
    if (graph->is_character) {
        graph_dump_rules_text(graph, out);
        return;
    }
    buf_printf(out, "fingerprint %s\nfill-up %u\nframe limit %s\n", fingerprint_text(arena, graph),
               (unsigned)graph->fill, frame_limit_name(graph));
    if (graph->common_count > 0) {
        buf_put(out, "\ncommon branches\n");
    }
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const GraphCommon *common = &graph->commons[i];
        buf_printf(out, "  event %s -> %s\n", graph_event_text(arena, graph, common->event),
                   graph_entry_text(arena, graph, GRAPH_NONE, common->entry));
    }
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        print_motion(graph, i, out);
    }
}

static void open_line(Json *json) {
    json_open_object(json, NULL);
    json_one_line(json);
}

static void write_window(Json *json, const Graph *graph, const GraphMotion *motion,
                         const GraphWindow *window) {
    open_line(json);
    json_integer(json, "event", window->event);
    json_integer(json, "first", graph_window_first(motion, window));
    if (window->last == GRAPH_ALWAYS) {
        json_string(json, "last", NULL);
    } else {
        json_integer(json, "last", window->last);
    }
    json_string(json, "target", graph->motions[window->entry.motion].name);
    json_integer(json, "start", window->entry.start);
    json_bool(json, "no_fill", window->entry.no_fill);
    json_bool(json, "hold", window->entry.hold);
    json_close_object(json);
}

static void write_motion(Json *json, const Graph *graph, const GraphMotion *motion) {
    json_open_object(json, NULL);
    json_string(json, "name", motion->name);
    json_string(json, "id", motion->id);
    json_string(json, "file", motion->file_name);
    json_integer(json, "frames", motion->frames);
    json_string(json, "loop", loop_type_name(motion->loop));
    json_integer(json, "jump", motion->jump);
    json_bool(json, "ev0idle", motion->ev0idle);
    json_open_array(json, "forbids");
    json_one_line(json);
    for (uint32_t i = 0; i < motion->forbid_count; i++) {
        json_integer(json, NULL, motion->forbids[i]);
    }
    json_close_array(json);
    json_open_array(json, "branches");
    for (uint32_t i = 0; i < motion->window_count; i++) {
        write_window(json, graph, motion, &motion->windows[i]);
    }
    json_close_array(json);
    json_close_object(json);
}

static void write_events(Json *json, const Graph *graph) {
    json_open_array(json, "events");
    for (uint32_t i = 0; i < graph->event_count; i++) {
        open_line(json);
        json_integer(json, "number", graph->events[i].number);
        json_string(json, "name", graph->events[i].name);
        json_string(json, "id", graph->events[i].id);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "commons");
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const GraphCommon *common = &graph->commons[i];
        open_line(json);
        json_integer(json, "event", common->event);
        json_string(json, "target", graph->motions[common->entry.motion].name);
        json_bool(json, "no_fill", common->entry.no_fill);
        json_close_object(json);
    }
    json_close_array(json);
}

void graph_dump_json(const Graph *graph, Buf *out) {
    Json json = json_new(out);
    if (graph->is_character) {
        graph_dump_rules_json(&json, NULL, graph);
        return;
    }
    json_open_object(&json, NULL);
    json_string(&json, "kind", "motion graph");
    json_string(&json, "fingerprint", fingerprint_text(out->arena, graph));
    json_integer(&json, "fill", graph->fill);
    json_string(&json, "frame_limit", frame_limit_name(graph));
    json_string(&json, "idle", graph->motions[graph->idle].name);
    write_events(&json, graph);
    json_open_array(&json, "motions");
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        write_motion(&json, graph, &graph->motions[i]);
    }
    json_close_array(&json);
    json_close_object(&json);
}
