// The words in which lints, dumps, pictures and reviews speak of a graph.
#include "graph/text.h"

const char *graph_event_text(Arena *arena, const Graph *graph, uint32_t event) {
    const GraphEvent *known = graph->has_event_table ? graph_find_event(graph, event) : NULL;
    return known != NULL ? str_format(arena, "%u (%s)", (unsigned)event, known->name)
                         : str_format(arena, "%u", (unsigned)event);
}

const char *graph_frames_text(Arena *arena, uint32_t first, uint32_t last) {
    if (last == GRAPH_ALWAYS) {
        return first == 0 ? "any frame" : str_format(arena, "from frame %u", (unsigned)first);
    }
    return first == last ? str_format(arena, "frame %u", (unsigned)first)
                         : str_format(arena, "frames %u-%u", (unsigned)first, (unsigned)last);
}

const char *graph_entry_remarks(Arena *arena, GraphEntry entry) {
    if (entry.start == 0 && !entry.no_fill && !entry.hold) {
        return "";
    }
    const char *list =
        str_format(arena, "%s%s%s",
                   entry.start > 0 ? str_format(arena, ", start %u", (unsigned)entry.start) : "",
                   entry.no_fill ? ", no fill-up" : "", entry.hold ? ", hold" : "");
    return str_format(arena, " (%s)", list + 2);
}

const char *graph_entry_text(Arena *arena, const Graph *graph, uint32_t from, GraphEntry entry) {
    if (entry.motion == GRAPH_NONE) {
        return "nothing";
    }
    const char *name = graph->motions[entry.motion].name;
    if (entry.motion == from) {
        return str_format(arena, "%s (plays on%s)", name, entry.hold ? ", hold" : "");
    }
    return str_format(arena, "%s%s", name, graph_entry_remarks(arena, entry));
}

const char *graph_length_text(Arena *arena, const GraphMotion *motion) {
    const char *jump =
        motion->loop == LOOP_JUMP ? str_format(arena, ":%u", (unsigned)motion->jump) : "";
    return str_format(arena, "%s, %s%s", str_counted(arena, motion->frames, "frame", "frames"),
                      loop_type_name(motion->loop), jump);
}

const char *graph_moment_text(Arena *arena, const Graph *graph, GraphMoment moment) {
    const char *name = graph->motions[moment.motion].name;
    if (moment.filling) {
        return str_format(arena, "%s, fill-up step %u toward frame %u", name,
                          (unsigned)moment.fill_step, (unsigned)moment.fill_frame);
    }
    return str_format(arena, "%s, frame %u", name, (unsigned)moment.source_frame);
}

const char *graph_fate_text(Arena *arena, const Graph *graph, const GraphMotion *motion,
                            const GraphRow *row) {
    switch ((GraphFate)row->fate) {
    case GRAPH_ROW_EVENT_ZERO:
        return "event 0 means no event";
    case GRAPH_ROW_EMPTY:
        return "with --frame-limit exclusive, limit 0 leaves it no frame";
    case GRAPH_ROW_BY_COMMON:
        return str_format(arena, "the common branch to '%s' comes first",
                          graph->motions[row->winner].name);
    case GRAPH_ROW_BY_ROW:
        return str_format(arena, "the branch to '%s' comes first on every frame",
                          graph->motions[motion->rows[row->winner].target].name);
    case GRAPH_ROW_LIVE:
        break;
    }
    return NULL;
}

static void put_trigger(Buf *out, const Graph *graph, const GraphRule *rule) {
    if (rule->owner == GRAPH_NONE) {
        buf_put(out, !rule->who.inverted   ? " from"
                     : rule->who.count > 0 ? " from all except"
                                           : " from all");
    }
    for (uint32_t i = 0; i < rule->who.count; i++) {
        buf_printf(out, "%s %s", i > 0 ? "," : "", graph->motions[rule->who.motions[i]].name);
    }
    buf_put(out, rule->trigger == GRAPH_ON_NONE ? " on none" : "");
    buf_put(out, rule->trigger == GRAPH_ON_END ? " on end" : "");
    for (uint32_t i = 0; i < rule->event_count; i++) {
        const GraphEvent *event = graph_find_event(graph, rule->events[i]);
        buf_put(out, i > 0 ? ", " : " on ");
        if (event != NULL && event->name != NULL) {
            buf_put(out, event->name);
        } else {
            buf_integer(out, rule->events[i]);
        }
    }
}

static void put_window(Buf *out, const GraphRule *rule) {
    // A rule needs at least one of `on`, `in` and `if`.
    bool is_bare = rule->trigger == GRAPH_ON_ANY && rule->term_count == 1 &&
                   (rule->terms->set | rule->terms->clear) == 0;
    if (rule->last == GRAPH_ALWAYS && (rule->first > 0 || is_bare)) {
        buf_printf(out, " in %u..", (unsigned)rule->first);
    } else if (rule->first == rule->last) {
        buf_printf(out, " in %u", (unsigned)rule->first);
    } else if (rule->last != GRAPH_ALWAYS) {
        buf_printf(out, " in %u..%u", (unsigned)rule->first, (unsigned)rule->last);
    }
}

static void put_condition(Buf *out, const Graph *graph, const GraphRule *rule) {
    for (uint32_t i = 0; i < rule->term_count; i++) {
        GraphTerm term = rule->terms[i];
        const char *joint = i > 0 ? " or " : " if ";
        for (uint32_t flag = 0; flag < graph->flag_count; flag++) {
            if (((term.set | term.clear) >> flag) & 1U) {
                buf_printf(out, "%s%s%s", joint, (term.clear >> flag) & 1U ? "not " : "",
                           graph->flags[flag].name);
                joint = " and ";
            }
        }
    }
}

const char *graph_rule_text(Arena *arena, const Graph *graph, const GraphRule *rule) {
    Buf out = buf_new(arena);
    put_trigger(&out, graph, rule);
    put_window(&out, rule);
    put_condition(&out, graph, rule);
    buf_printf(&out, " -> %s", graph->motions[rule->target].name);
    if (rule->start > 0) {
        buf_printf(&out, " at %u", (unsigned)rule->start);
    }
    if (rule->blend != graph->blend) {
        buf_put(&out,
                rule->blend == 0 ? " cut" : str_format(arena, " blend %u", (unsigned)rule->blend));
    }
    buf_put(&out, rule->restart ? " restart" : "");
    buf_put(&out, rule->hold ? " hold" : "");
    return buf_text(&out) + 1;
}
