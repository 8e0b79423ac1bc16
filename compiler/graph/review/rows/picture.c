// Draws a graph so that it stays readable. Common branches leave one "any motion" hub, branches
// between one pair of motions share an arrow, and forbids and returns to idle are written in the
// motion's box, because as arrows they would outnumber all the rest.
#include "graph/review/rows/picture.h"

#include "graph/review/arrows.h"
#include "graph/review/rows/flow.h"
#include "graph/text.h"

#define NO_NODE SIZE_MAX

typedef struct Painter {
    Arena *arena;
    const Graph *graph;
    const GraphEdits *edits;
    const GraphFlow *flow;
    uint32_t focus;
    Diagram *diagram;
    size_t *nodes;     // of each motion
    size_t *old_nodes; // of each removed motion
    size_t hub;
    ArrowLines lines;
} Painter;

static const char *event_label(const Painter *painter, const Graph *graph, uint32_t number) {
    const GraphEvent *event = graph->has_event_table ? graph_find_event(graph, number) : NULL;
    return event != NULL ? event->name : str_format(painter->arena, "%u", (unsigned)number);
}

static const char *branch_label(const Painter *painter, const Graph *graph, uint32_t first,
                                GraphWindow window) {
    Arena *arena = painter->arena;
    bool always = first == 0 && window.last == GRAPH_ALWAYS;
    return str_format(arena, "%s%s%s%s", event_label(painter, graph, window.event),
                      always ? "" : ", ",
                      always ? "" : graph_frames_text(arena, first, window.last),
                      graph_entry_remarks(arena, window.entry));
}

static const char *motion_label(const Painter *painter, uint32_t number) {
    const Graph *graph = painter->graph;
    const GraphMotion *motion = &graph->motions[number];
    Buf label = buf_new(painter->arena);
    buf_printf(&label, "%s\n%s", motion->name, graph_length_text(painter->arena, motion));
    if (motion->ev0idle) {
        buf_printf(&label, "\nno event: %s", graph->motions[graph->idle].name);
    }
    if (motion->forbid_count > 1 && motion->forbid_count == graph->common_count) {
        buf_put(&label, "\nforbids all");
        return buf_text(&label);
    }
    for (uint32_t i = 0; i < motion->forbid_count && i < GRAPH_MOST_LABEL_ITEMS; i++) {
        buf_put(&label, i == 0 ? "\nforbids " : ",");
        if (i > 0) {
            buf_char(&label, i % 3 == 0 ? '\n' : ' ');
        }
        buf_put(&label, event_label(painter, graph, motion->forbids[i]));
    }
    if (motion->forbid_count > GRAPH_MOST_LABEL_ITEMS) {
        buf_printf(&label, "\nand %u more",
                   (unsigned)motion->forbid_count - GRAPH_MOST_LABEL_ITEMS);
    }
    return buf_text(&label);
}

static size_t motion_node(Painter *painter, uint32_t motion) {
    if (painter->nodes[motion] == NO_NODE) {
        Mark mark = graph_motion_mark(painter->edits, motion);
        DiagramNode node = {
            motion_label(painter, motion),
            motion == painter->graph->idle ? SHAPE_START : SHAPE_BOX,
            mark == MARK_NONE && !painter->flow[motion].reached ? MARK_DEAD : mark,
        };
        painter->nodes[motion] = diagram_add_node(painter->arena, painter->diagram, node);
    }
    return painter->nodes[motion];
}

static size_t old_motion_node(Painter *painter, uint32_t motion) {
    uint32_t partner = painter->edits->partner[GRAPH_OLD][motion];
    if (partner != GRAPH_NONE) {
        return motion_node(painter, partner);
    }
    if (painter->old_nodes[motion] == NO_NODE) {
        const char *name = painter->edits->graph[GRAPH_OLD]->motions[motion].name;
        painter->old_nodes[motion] = diagram_add_node(painter->arena, painter->diagram,
                                                      (DiagramNode){name, SHAPE_BOX, MARK_REMOVED});
    }
    return painter->old_nodes[motion];
}

static size_t hub_node(Painter *painter) {
    if (painter->hub == NO_NODE) {
        painter->hub = diagram_add_node(painter->arena, painter->diagram,
                                        (DiagramNode){"any motion", SHAPE_HUB, MARK_NONE});
    }
    return painter->hub;
}

static void add_commons(Painter *painter) {
    const Graph *graph = painter->graph;
    uint32_t focus = painter->focus;
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const GraphCommon *common = &graph->commons[i];
        bool from_hub = focus == GRAPH_NONE || common->entry.motion == focus;
        if (!from_hub && graph_forbids(&graph->motions[focus], common->event)) {
            continue;
        }
        GraphWindow window = {common->event, GRAPH_ALWAYS, common->entry};
        ArrowLine line = {.text = branch_label(painter, graph, 0, window), .style = EDGE_DASHED};
        line.from = from_hub ? hub_node(painter) : motion_node(painter, focus);
        line.to = motion_node(painter, common->entry.motion);
        line.mark = graph_branch_mark(painter->edits, GRAPH_NONE, common->event, 0, GRAPH_ALWAYS);
        VEC_PUSH(painter->arena, &painter->lines, line);
    }
}

static void add_windows(Painter *painter, uint32_t from) {
    const GraphMotion *motion = &painter->graph->motions[from];
    for (uint32_t i = 0; i < motion->window_count; i++) {
        const GraphWindow *window = &motion->windows[i];
        uint32_t focus = painter->focus;
        if (focus != GRAPH_NONE && focus != from && focus != window->entry.motion) {
            continue;
        }
        uint32_t first = graph_window_first(motion, window);
        ArrowLine line = {.text = branch_label(painter, painter->graph, first, *window)};
        line.from = motion_node(painter, from);
        line.to = motion_node(painter, window->entry.motion);
        line.mark = graph_branch_mark(painter->edits, from, window->event, first, window->last);
        VEC_PUSH(painter->arena, &painter->lines, line);
    }
}

static void add_return(Painter *painter, const char *text) {
    size_t idle = motion_node(painter, painter->graph->idle);
    VEC_PUSH(painter->arena, &painter->lines,
             (ArrowLine){painter->nodes[painter->focus], idle, text, EDGE_DOTTED, MARK_NONE});
}

static void add_removed(Painter *painter) {
    const GraphEdits *edits = painter->edits;
    for (size_t i = 0; i < edits->list.count; i++) {
        const GraphEdit *edit = &edits->list.items[i];
        if (edit->kind == GRAPH_EDIT_MOTION && edit->motion[GRAPH_NEW] == GRAPH_NONE) {
            old_motion_node(painter, edit->motion[GRAPH_OLD]);
        }
        if (!graph_edit_drops_target(edits, edit)) {
            continue;
        }
        bool common = edit->kind == GRAPH_EDIT_COMMON;
        GraphWindow window = {edit->event, edit->last, *edit->entry[GRAPH_OLD]};
        ArrowLine line = {.style = common ? EDGE_DASHED : EDGE_SOLID, .mark = MARK_REMOVED};
        line.text = branch_label(painter, edits->graph[GRAPH_OLD], edit->first, window);
        line.from = common ? hub_node(painter) : motion_node(painter, edit->motion[GRAPH_NEW]);
        line.to = old_motion_node(painter, window.entry.motion);
        VEC_PUSH(painter->arena, &painter->lines, line);
    }
}

static size_t *no_nodes(Arena *arena, const Graph *graph) {
    size_t *nodes = ARENA_ARRAY(arena, size_t, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        nodes[i] = NO_NODE;
    }
    return nodes;
}

void graph_picture_rows(Arena *arena, const Graph *graph, const GraphEdits *edits, uint32_t focus,
                        Diagram *diagram) {
    Painter painter = {
        .arena = arena,
        .graph = graph,
        .edits = edits,
        .flow = graph_flow(arena, graph, NULL),
        .focus = focus,
        .diagram = diagram,
        .nodes = no_nodes(arena, graph),
        .hub = NO_NODE,
    };
    // Layout programs start from the first node.
    motion_node(&painter, focus == GRAPH_NONE ? graph->idle : focus);
    for (uint32_t i = 0; i < graph->motion_count && focus == GRAPH_NONE; i++) {
        motion_node(&painter, i);
    }
    add_commons(&painter);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        add_windows(&painter, i);
    }
    if (focus != GRAPH_NONE && graph_ends_by_itself(graph, focus)) {
        add_return(&painter, "its end");
    }
    if (focus != GRAPH_NONE && graph->motions[focus].ev0idle) {
        add_return(&painter, "no event");
    }
    if (edits != NULL && focus == GRAPH_NONE) {
        painter.old_nodes = no_nodes(arena, edits->graph[GRAPH_OLD]);
        add_removed(&painter);
    }
    graph_join_arrows(arena, &painter.lines, diagram);
    if (focus == GRAPH_NONE) {
        graph_thin_picture(arena, diagram);
    }
}
