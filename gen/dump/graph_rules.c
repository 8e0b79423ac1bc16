// Prints a character's resolved graph: its live rules, with groups and conditions multiplied out.
#include "gen/dump/graph.h"

#include "graph/rule_layout.h"
#include "graph/text.h"

#include <inttypes.h>
#include <stdio.h>

static void print_rules(const Graph *graph, uint32_t motion, Buf *out) {
    RuleList list = graph_rule_list(graph, motion);
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        if (rule->fate == GRAPH_RULE_LIVE) {
            buf_printf(out, "%s%s\n", motion == GRAPH_NONE ? "" : "  ",
                       graph_rule_text(out->arena, graph, rule));
        }
    }
}

static void print_box(const Graph *graph, const GraphBox *box, Buf *out) {
    buf_printf(out, "  box %s in %" PRIu32 "..%" PRIu32 " = ", graph->box_kinds[box->kind].name,
               box->first, box->last);
    if (box->bone_name != NULL) {
        buf_printf(out, "%s, %g\n", box->bone_name, (double)box->radius);
    } else {
        buf_printf(out, "%" PRId32 ", %" PRId32 ", %" PRId32 ", %" PRId32 "\n", box->x, box->y,
                   box->w, box->h);
    }
}

static void print_motion(const Graph *graph, uint32_t number, Buf *out) {
    const GraphMotion *motion = &graph->motions[number];
    buf_printf(out, "\nmotion %s: %s%s\n", motion->name, graph_length_text(out->arena, motion),
               number == graph->idle ? ", idle" : "");
    if (motion->clip.name != NULL) {
        buf_printf(out, "  clip %s\n", motion->clip.name);
    }
    if (motion->clip.travel != NULL) {
        const GraphGround *places = motion->clip.travel;
        buf_printf(out, "  root %s travels %g, %g\n", motion->clip.root,
                   (double)(places[motion->frames].x - places->x),
                   (double)(places[motion->frames].z - places->z));
    }
    print_rules(graph, number, out);
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        buf_printf(out, "  cue %s at %" PRIu32 "\n", graph->cues[motion->cues[i].cue].name,
                   motion->cues[i].frame);
    }
    for (uint32_t i = 0; i < motion->box_count; i++) {
        print_box(graph, &motion->boxes[i], out);
    }
}

void graph_dump_rules_text(const Graph *graph, Buf *out) {
    buf_printf(out, "fingerprint %016" PRIx64 "\nblend %" PRIu32 "\nstate %zu bytes\n",
               graph->fingerprint, graph->blend, graph_state_size(graph));
    for (uint32_t i = 0; i < graph->event_count; i++) {
        const GraphEvent *event = &graph->events[i];
        if (event->name == NULL) {
            continue;
        }
        buf_printf(out, "event %s = %" PRIu32, event->name, event->number);
        if (event->buffer != 0) {
            buf_printf(out, " buffer %" PRIu32, event->buffer);
        }
        buf_char(out, '\n');
    }
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        buf_printf(out, "flag %s\n", graph->flags[i].name);
    }
    buf_put(out, graph->shared_rule_count > 0 ? "\n" : "");
    print_rules(graph, GRAPH_NONE, out);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        print_motion(graph, i, out);
    }
}

static void open_line(Json *json) {
    json_open_object(json, NULL);
    json_one_line(json);
}

static void write_flags(Json *json, const char *key, const Graph *graph, uint32_t flags) {
    json_open_array(json, key);
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        if ((flags >> i) & 1U) {
            json_string(json, NULL, graph->flags[i].name);
        }
    }
    json_close_array(json);
}

static void write_tests(Json *json, const Graph *graph, const GraphRule *rule) {
    static const char *const triggers[] = {"event", "none", "any", "end"};
    if (rule->owner == GRAPH_NONE) {
        json_open_array(json, rule->who.inverted ? "except" : "from");
        for (uint32_t i = 0; i < rule->who.count; i++) {
            json_string(json, NULL, graph->motions[rule->who.motions[i]].name);
        }
        json_close_array(json);
    }
    json_string(json, "on", triggers[rule->trigger]);
    json_open_array(json, "events");
    for (uint32_t i = 0; i < rule->event_count; i++) {
        json_integer(json, NULL, rule->events[i]);
    }
    json_close_array(json);
    json_integer(json, "first", rule->first);
    if (rule->last == GRAPH_ALWAYS) {
        json_string(json, "last", NULL);
    } else {
        json_integer(json, "last", rule->last);
    }
    json_open_array(json, "if");
    for (uint32_t i = 0; i < rule->term_count; i++) {
        json_open_object(json, NULL);
        write_flags(json, "set", graph, rule->terms[i].set);
        write_flags(json, "clear", graph, rule->terms[i].clear);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_rules(Json *json, const Graph *graph, uint32_t motion) {
    RuleList list = graph_rule_list(graph, motion);
    json_open_array(json, "rules");
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        if (rule->fate == GRAPH_RULE_LIVE) {
            open_line(json);
            write_tests(json, graph, rule);
            json_string(json, "target", graph->motions[rule->target].name);
            json_integer(json, "start", rule->start);
            json_integer(json, "blend", rule->blend);
            json_bool(json, "restart", rule->restart);
            json_bool(json, "hold", rule->hold);
            json_close_object(json);
        }
    }
    json_close_array(json);
}

static void write_box(Json *json, const Graph *graph, const GraphBox *box) {
    open_line(json);
    json_string(json, "kind", graph->box_kinds[box->kind].name);
    json_integer(json, "first", box->first);
    json_integer(json, "last", box->last);
    if (box->bone_name != NULL) {
        json_string(json, "bone", box->bone_name);
        json_float(json, "radius", box->radius);
    } else {
        json_integer(json, "x", box->x);
        json_integer(json, "y", box->y);
        json_integer(json, "w", box->w);
        json_integer(json, "h", box->h);
    }
    json_close_object(json);
}

static void write_motion(Json *json, const Graph *graph, uint32_t number) {
    const GraphMotion *motion = &graph->motions[number];
    json_open_object(json, NULL);
    json_string(json, "name", motion->name);
    json_string(json, "id", motion->id);
    json_string(json, "clip", motion->clip.name);
    json_string(json, "root", motion->clip.root);
    json_integer(json, "frames", motion->frames);
    json_string(json, "loop", loop_type_name(motion->loop));
    json_integer(json, "jump", motion->jump);
    write_rules(json, graph, number);
    json_open_array(json, "cues");
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        open_line(json);
        json_string(json, "name", graph->cues[motion->cues[i].cue].name);
        json_integer(json, "frame", motion->cues[i].frame);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "boxes");
    for (uint32_t i = 0; i < motion->box_count; i++) {
        write_box(json, graph, &motion->boxes[i]);
    }
    json_close_array(json);
    json_close_object(json);
}

void graph_dump_rules_json(Json *json, const char *key, const Graph *graph) {
    char fingerprint[17];
    snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, graph->fingerprint);
    json_open_object(json, key);
    json_string(json, "kind", "character graph");
    json_string(json, "fingerprint", fingerprint);
    json_integer(json, "blend", graph->blend);
    json_integer(json, "state_bytes", (int64_t)graph_state_size(graph));
    json_string(json, "idle", graph->motions[graph->idle].name);
    json_open_array(json, "events");
    for (uint32_t i = 0; i < graph->event_count; i++) {
        open_line(json);
        json_integer(json, "number", graph->events[i].number);
        json_string(json, "name", graph->events[i].name);
        json_string(json, "id", graph->events[i].id);
        json_integer(json, "buffer", graph->events[i].buffer);
        json_close_object(json);
    }
    json_close_array(json);
    write_flags(json, "flags", graph, UINT32_MAX);
    write_rules(json, graph, GRAPH_NONE);
    json_open_array(json, "motions");
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        write_motion(json, graph, i);
    }
    json_close_array(json);
    json_close_object(json);
}
