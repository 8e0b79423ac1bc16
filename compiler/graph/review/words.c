#include "graph/review/words.h"

#include "base/real.h"
#include "graph/text.h"

#define MOST_LISTED 6

const char *graph_event_word(Arena *arena, const Graph *graph, uint32_t event) {
    bool has_names = graph->has_event_table || graph->version == 0;
    const GraphEvent *known = has_names ? graph_find_event(graph, event) : NULL;
    return known != NULL && known->name != NULL ? known->name
                                                : str_format(arena, "%u", (unsigned)event);
}

const char *graph_window_words(Arena *arena, uint32_t first, uint32_t last) {
    if (last == GRAPH_ALWAYS) {
        return str_format(arena, "%u..", (unsigned)first);
    }
    if (first == last) {
        return str_format(arena, "%u", (unsigned)first);
    }
    return first == 0 ? str_format(arena, "..%u", (unsigned)last)
                      : str_format(arena, "%u..%u", (unsigned)first, (unsigned)last);
}

const char *graph_when_words(Arena *arena, const Graph *graph, const GraphRule *rule) {
    Buf text = buf_new(arena);
    for (uint32_t i = 0; i < rule->event_count; i++) {
        buf_printf(&text, "%s%s", i == 0 ? " on " : ", ",
                   graph_event_word(arena, graph, rule->events[i]));
    }
    buf_put(&text, rule->trigger == GRAPH_ON_EVENT && rule->event_count == 0 ? " on 0" : "");
    buf_put(&text, rule->trigger == GRAPH_ON_NONE ? " on none" : "");
    buf_put(&text, rule->trigger == GRAPH_ON_END ? " on end" : "");
    if (rule->first > 0 || rule->last != GRAPH_ALWAYS ||
        (text.length == 0 && rule->condition == NULL)) {
        buf_printf(&text, " in %s", graph_window_words(arena, rule->first, rule->last));
    }
    if (rule->condition != NULL) {
        buf_printf(&text, " if %s", rule->condition);
    }
    return buf_text(&text) + 1;
}

const char *graph_manner_words(Arena *arena, const Graph *graph, const GraphRule *rule) {
    Buf text = buf_new(arena);
    if (rule->start > 0) {
        buf_printf(&text, " at %u", (unsigned)rule->start);
    }
    if (rule->blend != graph->blend && rule->blend > 0) {
        buf_printf(&text, " blend %u", (unsigned)rule->blend);
    }
    buf_put(&text, rule->blend != graph->blend && rule->blend == 0 ? " cut" : "");
    buf_put(&text, rule->restart ? " restart" : "");
    buf_put(&text, rule->hold ? " hold" : "");
    return buf_text(&text);
}

const char *graph_rule_words(Arena *arena, const Graph *graph, const GraphRule *rule) {
    return str_format(arena, "%s -> %s%s", graph_when_words(arena, graph, rule),
                      graph->motions[rule->target].name, graph_manner_words(arena, graph, rule));
}

const char *graph_who_words(Arena *arena, const Graph *graph, GraphMotionSet who) {
    Buf text = buf_new(arena);
    if (who.inverted) {
        buf_put(&text, who.count > 0 ? "all except " : "all");
    } else if (who.count == 0) {
        buf_put(&text, "no motion");
    }
    for (uint32_t i = 0; i < who.count && i < MOST_LISTED; i++) {
        buf_printf(&text, "%s%s", i > 0 ? ", " : "", graph->motions[who.motions[i]].name);
    }
    if (who.count > MOST_LISTED) {
        buf_printf(&text, " and %u more", (unsigned)who.count - MOST_LISTED);
    }
    return buf_text(&text);
}

const char *graph_length_words(Arena *arena, const GraphMotion *motion) {
    static const char *const loops[] = {
        [LOOP_STOP] = "still",          [LOOP_CLAMP] = "once",       [LOOP_REPEAT] = "repeat",
        [LOOP_ROUNDTRIP] = "roundtrip", [LOOP_JUMP] = "repeat from",
    };
    const char *jump =
        motion->loop == LOOP_JUMP ? str_format(arena, " %u", (unsigned)motion->jump) : "";
    return str_format(arena, "%s, %s%s", str_counted(arena, motion->frames, "frame", "frames"),
                      loops[motion->loop], jump);
}

const char *graph_box_words(Arena *arena, const GraphBox *box) {
    if (box->bone_name == NULL) {
        return str_format(arena, "%d, %d, %d, %d", (int)box->x, (int)box->y, (int)box->w,
                          (int)box->h);
    }
    Buf text = buf_new(arena);
    buf_printf(&text, "%s, ", box->bone_name);
    real_put_float(&text, box->radius);
    return buf_text(&text);
}

// A root that comes back to where it started misses by a rounding error.
static double without_noise(float distance) {
    const float noise = 1e-6F;
    return distance > -noise && distance < noise ? 0 : (double)distance;
}

const char *graph_travel_words(Arena *arena, const GraphMotion *motion) {
    const GraphGround *travel = motion->clip.travel;
    if (travel == NULL) {
        return NULL;
    }
    return str_format(arena, "%s travels %g, %g", motion->clip.root,
                      without_noise(travel[motion->frames].x - travel[0].x),
                      without_noise(travel[motion->frames].z - travel[0].z));
}

const char *graph_flags_words(Arena *arena, const Graph *graph, uint32_t flags) {
    Buf text = buf_new(arena);
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        if (flags >> i & 1) {
            buf_printf(&text, "%s%s", text.length > 0 ? ", " : "", graph->flags[i].name);
        }
    }
    return text.length > 0 ? buf_text(&text) : "no flag";
}

const char *graph_moment_words(Arena *arena, const Graph *graph, GraphMoment moment) {
    if (graph->version != 0 || !moment.filling) {
        return graph_moment_text(arena, graph, moment);
    }
    return str_format(arena, "%s, blend step %u toward frame %u",
                      graph->motions[moment.motion].name, (unsigned)moment.fill_step,
                      (unsigned)moment.fill_frame);
}

const char *graph_rule_fate_words(Arena *arena, const Graph *graph, const GraphRule *rule) {
    switch (rule->fate) {
    case GRAPH_RULE_HIDDEN:
        return rule->winner == GRAPH_NONE
                   ? "an earlier rule always comes first"
                   : str_format(arena, "wherever it holds, an earlier rule such as '%s' does too",
                                graph_rule_words(arena, graph, &graph->rules[rule->winner]));
    case GRAPH_RULE_NO_FRAME:
        return "no motion that it covers has a frame in its window";
    case GRAPH_RULE_NEVER_TRUE:
        return "its condition is never true";
    case GRAPH_RULE_NEVER_ENDS:
        return "only a motion that plays once has an end";
    case GRAPH_RULE_NO_MOTION:
        return "it covers no motion";
    case GRAPH_RULE_NO_EVENT:
        return "event 0 means no event";
    case GRAPH_RULE_LIVE:
        break;
    }
    return NULL;
}
