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
