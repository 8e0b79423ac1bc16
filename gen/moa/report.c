// The picture, the motions with their rules in the order in which they are tried, and a timeline.
#include "gen/moa/report.h"

#include "gen/moa/picture.h"
#include "moa/flow.h"
#include "moa/text.h"

// A timeline is cut after this many ticks or changes of motion.
#define MOST_TICKS 1000000
#define MOST_STEPS 4000

typedef struct Tree {
    Arena *arena;
    const MoaGraph *graph;
    const MoaEdits *edits;
    Block *block;
} Tree;

static void add_row(const Tree *tree, unsigned depth, const char *text, const char *detail,
                    Mark mark) {
    VEC_PUSH(tree->arena, &tree->block->rows,
             (TreeRow){.depth = depth, .text = text, .detail = detail, .mark = mark});
}

static const char *rule_text(Arena *arena, const MoaGraph *graph, uint32_t from, uint32_t event,
                             MoaEntry entry) {
    return str_format(arena, "event %s \xE2\x86\x92 %s", moa_event_text(arena, graph, event),
                      moa_entry_text(arena, graph, from, entry));
}

static void add_removed_rules(const Tree *tree, uint32_t motion) {
    MoaEditRun run = moa_marked_edits(tree->edits, motion);
    for (size_t i = 0; i < run.count; i++) {
        const MoaEdit *edit = &run.items[i];
        if (moa_edit_drops_target(tree->edits, edit)) {
            const char *text = rule_text(tree->arena, tree->edits->graph[MOA_OLD],
                                         edit->motion[MOA_OLD], edit->event, *edit->entry[MOA_OLD]);
            add_row(tree, 1, text, moa_frames_text(tree->arena, edit->first, edit->last),
                    MARK_REMOVED);
        }
    }
}

static void add_commons(const Tree *tree) {
    const MoaGraph *graph = tree->graph;
    size_t edit_count = moa_marked_edits(tree->edits, MOA_NONE).count;
    if (graph->common_count == 0 && edit_count == 0) {
        return;
    }
    add_row(tree, 0, "any motion", "common branches: tried first, unless the motion forbids them",
            edit_count > 0 ? MARK_CHANGED : MARK_NONE);
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const MoaCommon *common = &graph->commons[i];
        add_row(tree, 1, rule_text(tree->arena, graph, MOA_NONE, common->event, common->entry),
                NULL, moa_branch_mark(tree->edits, MOA_NONE, common->event, 0, MOA_ALWAYS));
    }
    add_removed_rules(tree, MOA_NONE);
}

static const MoaMotion *old_motion(const Tree *tree, uint32_t motion) {
    uint32_t partner = tree->edits == NULL ? MOA_NONE : tree->edits->partner[MOA_NEW][motion];
    return partner == MOA_NONE ? NULL : &tree->edits->graph[MOA_OLD]->motions[partner];
}

static void add_branches(const Tree *tree, uint32_t number) {
    Arena *arena = tree->arena;
    const MoaGraph *graph = tree->graph;
    const MoaMotion *motion = &graph->motions[number];
    const MoaMotion *before = old_motion(tree, number);
    for (uint32_t i = 0; i < motion->forbid_count; i++) {
        uint32_t event = motion->forbids[i];
        const char *target = graph->motions[moa_find_common(graph, event)->entry.motion].name;
        add_row(tree, 1, str_format(arena, "forbids event %s", moa_event_text(arena, graph, event)),
                str_format(arena, "the common branch to %s", target),
                before != NULL && !moa_forbids(before, event) ? MARK_ADDED : MARK_NONE);
    }
    for (uint32_t i = 0; i < motion->row_count; i++) {
        const MoaRow *row = &motion->rows[i];
        const char *text =
            rule_text(arena, graph, number, row->event, moa_row_entry(graph, number, row));
        if (row->fate == MOA_ROW_LIVE) {
            add_row(tree, 1, text, moa_frames_text(arena, row->first, row->last),
                    moa_branch_mark(tree->edits, number, row->event, row->first, row->last));
        } else {
            add_row(tree, 1, text, moa_fate_text(arena, graph, motion, row), MARK_DEAD);
        }
    }
    add_removed_rules(tree, number);
}

static void add_motion(const Tree *tree, uint32_t number, MoaFlow flow) {
    Arena *arena = tree->arena;
    const MoaGraph *graph = tree->graph;
    const MoaMotion *motion = &graph->motions[number];
    const MoaMotion *before = old_motion(tree, number);
    const char *idle = graph->motions[graph->idle].name;
    Mark mark = moa_motion_mark(tree->edits, number);
    add_row(tree, 0, motion->name,
            str_format(arena, "%s%s%s", moa_length_text(arena, motion),
                       number == graph->idle ? ", idle" : "", flow.reached ? "" : ", unreachable"),
            mark == MARK_NONE && !flow.reached ? MARK_DEAD : mark);
    add_branches(tree, number);
    if (motion->ev0idle || (before != NULL && before->ev0idle)) {
        Mark added = before != NULL && !before->ev0idle ? MARK_ADDED : MARK_NONE;
        add_row(tree, 1, str_format(arena, "no event \xE2\x86\x92 %s", idle), NULL,
                motion->ev0idle ? added : MARK_REMOVED);
    }
    if (motion->loop == LOOP_CLAMP && number != graph->idle) {
        add_row(tree, 1, str_format(arena, "its end \xE2\x86\x92 %s", idle),
                flow.held ? "unless a branch with hold entered it" : NULL, MARK_NONE);
    }
}

static void add_tree(Arena *arena, const MoaGraph *graph, const MoaEdits *edits, Page *page) {
    Tree tree = {arena, graph, edits, page_add(arena, page, BLOCK_TREE, "Motions")};
    tree.block->text = "Under each motion its rules stand in the order in which they are tried. "
                       "\"Start\" is the frame that the next motion begins at, and \"hold\" keeps "
                       "it on its last frame.";
    const MoaFlow *flow = moa_flow(arena, graph);
    add_commons(&tree);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        add_motion(&tree, i, flow[i]);
    }
    for (uint32_t i = 0; edits != NULL && i < edits->graph[MOA_OLD]->motion_count; i++) {
        const MoaMotion *motion = &edits->graph[MOA_OLD]->motions[i];
        if (edits->partner[MOA_OLD][i] == MOA_NONE) {
            add_row(&tree, 0, motion->name, moa_length_text(arena, motion), MARK_REMOVED);
        }
    }
}

static const char *cause_text(Arena *arena, const MoaGraph *graph, uint32_t event, unsigned flags) {
    if ((flags & ANIMC_SWITCHED) == 0) {
        return NULL;
    }
    if (flags & ANIMC_ENDED) {
        return "the last motion ended";
    }
    return event == 0 ? "no event"
                      : str_format(arena, "event %s", moa_event_text(arena, graph, event));
}

static void add_timeline(Arena *arena, const MoaGraph *graph, const MoaInput *input, Page *page) {
    Block *block = page_add(arena, page, BLOCK_TIMELINE, "Timeline");
    const animc_motion_graph *machine = moa_machine(arena, graph);
    animc_motion_state state;
    animc_motion_init(machine, &state);
    size_t ticks = 0;
    for (size_t i = 0; i < input->count; i++) {
        uint32_t event = input->items[i].event;
        for (uint32_t repeat = 0; repeat < input->items[i].count; repeat++, ticks++) {
            if (ticks == MOST_TICKS || block->steps.count == MOST_STEPS) {
                block->text = str_format(arena, "Only the first %zu ticks are shown.", ticks);
                return;
            }
            unsigned flags = animc_motion_tick(machine, &state, event);
            MoaMoment now = moa_moment(machine, &state);
            if (ticks == 0 || (flags & ANIMC_SWITCHED) ||
                VEC_LAST(&block->steps).blending != now.filling) {
                VEC_PUSH(arena, &block->steps,
                         (TimelineStep){graph->motions[now.motion].name, 0, now.filling,
                                        cause_text(arena, graph, event, flags)});
            }
            VEC_LAST(&block->steps).length++;
        }
    }
}

void moa_report(Arena *arena, const MoaGraph *graph, const MoaEdits *edits, const MoaInput *input,
                Page *page) {
    Block *picture = page_add(arena, page, BLOCK_DIAGRAM, "Graph");
    picture->text = str_format(
        arena,
        "Motions: %u. Branches: %u, and %u common to all motions (dashed). An arrow is labelled "
        "with its events. A clamp motion returns to %s when it ends. A change of motion blends "
        "for %u frames, unless it says \"no fill-up\".",
        (unsigned)graph->motion_count, (unsigned)graph->window_count, (unsigned)graph->common_count,
        graph->motions[graph->idle].name, (unsigned)graph->fill);
    moa_picture(arena, graph, edits, MOA_NONE, &picture->diagram);
    add_tree(arena, graph, edits, page);
    if (input != NULL) {
        add_timeline(arena, graph, input, page);
    }
}
