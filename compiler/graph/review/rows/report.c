// The picture, and the motions with their rules in the order in which they are tried.
#include "graph/review/rows/report.h"

#include "graph/review/rows/flow.h"
#include "graph/review/rows/picture.h"
#include "graph/text.h"

typedef struct Tree {
    Arena *arena;
    const Graph *graph;
    const GraphEdits *edits;
    Block *block;
} Tree;

static void add_row(const Tree *tree, unsigned depth, const char *text, const char *detail,
                    Mark mark) {
    VEC_PUSH(tree->arena, &tree->block->rows,
             (TreeRow){.depth = depth, .text = text, .detail = detail, .mark = mark});
}

static const char *rule_text(Arena *arena, const Graph *graph, uint32_t from, uint32_t event,
                             GraphEntry entry) {
    return str_format(arena, "event %s \xE2\x86\x92 %s", graph_event_text(arena, graph, event),
                      graph_entry_text(arena, graph, from, entry));
}

static void add_removed_rules(const Tree *tree, uint32_t motion) {
    GraphEditRun run = graph_marked_edits(tree->edits, motion);
    for (size_t i = 0; i < run.count; i++) {
        const GraphEdit *edit = &run.items[i];
        if (graph_edit_drops_target(tree->edits, edit)) {
            const char *text =
                rule_text(tree->arena, tree->edits->graph[GRAPH_OLD], edit->motion[GRAPH_OLD],
                          edit->event, *edit->entry[GRAPH_OLD]);
            add_row(tree, 1, text, graph_frames_text(tree->arena, edit->first, edit->last),
                    MARK_REMOVED);
        }
    }
}

static void add_commons(const Tree *tree) {
    const Graph *graph = tree->graph;
    size_t edit_count = graph_marked_edits(tree->edits, GRAPH_NONE).count;
    if (graph->common_count == 0 && edit_count == 0) {
        return;
    }
    add_row(tree, 0, "any motion", "common branches: tried first, unless the motion forbids them",
            edit_count > 0 ? MARK_CHANGED : MARK_NONE);
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const GraphCommon *common = &graph->commons[i];
        add_row(tree, 1, rule_text(tree->arena, graph, GRAPH_NONE, common->event, common->entry),
                NULL, graph_branch_mark(tree->edits, GRAPH_NONE, common->event, 0, GRAPH_ALWAYS));
    }
    add_removed_rules(tree, GRAPH_NONE);
}

static const GraphMotion *old_motion(const Tree *tree, uint32_t motion) {
    uint32_t partner = tree->edits == NULL ? GRAPH_NONE : tree->edits->partner[GRAPH_NEW][motion];
    return partner == GRAPH_NONE ? NULL : &tree->edits->graph[GRAPH_OLD]->motions[partner];
}

static void add_branches(const Tree *tree, uint32_t number) {
    Arena *arena = tree->arena;
    const Graph *graph = tree->graph;
    const GraphMotion *motion = &graph->motions[number];
    const GraphMotion *before = old_motion(tree, number);
    for (uint32_t i = 0; i < motion->forbid_count; i++) {
        uint32_t event = motion->forbids[i];
        const char *target = graph->motions[graph_find_common(graph, event)->entry.motion].name;
        add_row(tree, 1,
                str_format(arena, "forbids event %s", graph_event_text(arena, graph, event)),
                str_format(arena, "the common branch to %s", target),
                before != NULL && !graph_forbids(before, event) ? MARK_ADDED : MARK_NONE);
    }
    for (uint32_t i = 0; i < motion->row_count; i++) {
        const GraphRow *row = &motion->rows[i];
        const char *text =
            rule_text(arena, graph, number, row->event, graph_row_entry(graph, number, row));
        if (row->fate == GRAPH_ROW_LIVE) {
            add_row(tree, 1, text, graph_frames_text(arena, row->first, row->last),
                    graph_branch_mark(tree->edits, number, row->event, row->first, row->last));
        } else {
            add_row(tree, 1, text, graph_fate_text(arena, graph, motion, row), MARK_DEAD);
        }
    }
    add_removed_rules(tree, number);
}

static void add_motion(const Tree *tree, uint32_t number, GraphFlow flow) {
    Arena *arena = tree->arena;
    const Graph *graph = tree->graph;
    const GraphMotion *motion = &graph->motions[number];
    const GraphMotion *before = old_motion(tree, number);
    const char *idle = graph->motions[graph->idle].name;
    Mark mark = graph_motion_mark(tree->edits, number);
    add_row(tree, 0, motion->name,
            str_format(arena, "%s%s%s", graph_length_text(arena, motion),
                       number == graph->idle ? ", idle" : "", flow.reached ? "" : ", unreachable"),
            mark == MARK_NONE && !flow.reached ? MARK_DEAD : mark);
    add_branches(tree, number);
    if (motion->ev0idle || (before != NULL && before->ev0idle)) {
        Mark added = before != NULL && !before->ev0idle ? MARK_ADDED : MARK_NONE;
        add_row(tree, 1, str_format(arena, "no event \xE2\x86\x92 %s", idle), NULL,
                motion->ev0idle ? added : MARK_REMOVED);
    }
    if (graph_ends_by_itself(graph, number)) {
        add_row(tree, 1, str_format(arena, "its end \xE2\x86\x92 %s", idle),
                flow.held ? "unless a branch with hold entered it" : NULL, MARK_NONE);
    }
}

static void add_tree(Arena *arena, const Graph *graph, const GraphEdits *edits, Page *page) {
    Tree tree = {arena, graph, edits, page_add(arena, page, BLOCK_TREE, "Motions")};
    tree.block->text = "Under each motion its rules stand in the order in which they are tried. "
                       "\"Start\" is the frame that the next motion begins at, and \"hold\" keeps "
                       "it on its last frame.";
    const GraphFlow *flow = graph_flow(arena, graph, NULL);
    add_commons(&tree);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        add_motion(&tree, i, flow[i]);
    }
    for (uint32_t i = 0; edits != NULL && i < edits->graph[GRAPH_OLD]->motion_count; i++) {
        const GraphMotion *motion = &edits->graph[GRAPH_OLD]->motions[i];
        if (edits->partner[GRAPH_OLD][i] == GRAPH_NONE) {
            add_row(&tree, 0, motion->name, graph_length_text(arena, motion), MARK_REMOVED);
        }
    }
}

void graph_report_rows(Arena *arena, const Graph *graph, const GraphEdits *edits, Page *page) {
    Block *picture = page_add(arena, page, BLOCK_DIAGRAM, "Graph");
    picture->text = str_format(
        arena,
        "Motions: %u. Branches: %u, and %u common to all motions (dashed). An arrow is labelled "
        "with its events. A clamp motion returns to %s when it ends. A change of motion blends "
        "for %u frames, unless it says \"no fill-up\".",
        (unsigned)graph->motion_count, (unsigned)graph->window_count, (unsigned)graph->common_count,
        graph->motions[graph->idle].name, (unsigned)graph->fill);
    graph_picture_rows(arena, graph, edits, GRAPH_NONE, &picture->diagram);
    add_tree(arena, graph, edits, page);
}
