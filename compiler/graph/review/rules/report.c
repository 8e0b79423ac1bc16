// The report's blocks for a graph of rules.
#include "graph/review/rules/pictures.h"
#include "graph/review/words.h"

#include <string.h>

// The page stays quick to open: further motions are only counted.
#define MOST_DRAWN_MOTIONS 300

// The colours of the lanes. Each kind of box takes one after these.
enum { SERIES_OWN_RULE, SERIES_SHARED_RULE, SERIES_CUE, SERIES_BOXES };

typedef struct Reporter {
    Arena *arena;
    const RuleView *view;
    const Graph *graph;
    Block *block;
} Reporter;

static RuleEditRun edits_of(const Reporter *reporter, uint32_t motion) {
    const RuleEdits *edits = reporter->view->edits;
    if (edits == NULL) {
        return (RuleEditRun){0, 0};
    }
    return motion == GRAPH_NONE ? edits->of_shared_rules : edits->of_motion[motion];
}

// ---- The list of rules ----

static void add_row(const Reporter *reporter, unsigned depth, const char *text, const char *detail,
                    Mark mark) {
    VEC_PUSH(reporter->arena, &reporter->block->rows,
             (TreeRow){.depth = depth, .text = text, .detail = detail, .mark = mark});
}

static const char *full_words(Arena *arena, const Graph *graph, const GraphRule *rule) {
    const char *words = graph_rule_words(arena, graph, rule);
    return rule->owner != GRAPH_NONE
               ? words
               : str_format(arena, "from %s %s", graph_who_words(arena, graph, rule->who), words);
}

static const char *rule_detail(const Reporter *reporter, uint32_t number) {
    const RuleEdits *edits = reporter->view->edits;
    uint32_t edit = edits != NULL ? edits->of_rule[GRAPH_NEW][number] : GRAPH_NONE;
    if (edit == GRAPH_NONE || edits->list.items[edit].rule[GRAPH_OLD] == GRAPH_NONE) {
        return graph_rule_fate_words(reporter->arena, reporter->graph,
                                     &reporter->graph->rules[number]);
    }
    if (edits->list.items[edit].kind == RULE_EDIT_ORDER) {
        return "it was tried in another place";
    }
    const Graph *old = edits->pairing.graph[GRAPH_OLD];
    const GraphRule *before = &old->rules[edits->list.items[edit].rule[GRAPH_OLD]];
    return str_format(reporter->arena, "was: %s", full_words(reporter->arena, old, before));
}

// `motion` is GRAPH_NONE for the shared rules.
static void add_rules(const Reporter *reporter, uint32_t motion, uint32_t first, uint32_t count) {
    const RuleEdits *edits = reporter->view->edits;
    for (uint32_t i = first; i < first + count; i++) {
        add_row(reporter, 1,
                full_words(reporter->arena, reporter->graph, &reporter->graph->rules[i]),
                rule_detail(reporter, i), graph_rule_mark(reporter->view, i));
    }
    RuleEditRun run = edits_of(reporter, motion);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const RuleEdit *edit = &edits->list.items[i];
        const Graph *old = edits->pairing.graph[GRAPH_OLD];
        if (edit->kind == RULE_EDIT_RULE && edit->rule[GRAPH_NEW] == GRAPH_NONE) {
            add_row(reporter, 1,
                    full_words(reporter->arena, old, &old->rules[edit->rule[GRAPH_OLD]]), NULL,
                    MARK_REMOVED);
        }
    }
}

static const char *motion_detail(const Reporter *reporter, uint32_t number) {
    const GraphMotion *motion = &reporter->graph->motions[number];
    const char *travel = graph_travel_words(reporter->arena, motion);
    Buf text = buf_new(reporter->arena);
    buf_put(&text, graph_length_words(reporter->arena, motion));
    if (motion->clip.name != NULL && strcmp(motion->clip.name, motion->name) != 0) {
        buf_printf(&text, ", clip %s", motion->clip.name);
    }
    if (travel != NULL) {
        buf_printf(&text, "; %s", travel);
    }
    buf_put(&text, number == reporter->graph->idle ? ", idle" : "");
    buf_put(&text, reporter->view->reach.motions[number].reached ? "" : ", unreachable");
    return buf_text(&text);
}

static void add_motions(const Reporter *reporter) {
    const Graph *graph = reporter->graph;
    const RuleEdits *edits = reporter->view->edits;
    size_t shared_edits = edits_of(reporter, GRAPH_NONE).count;
    if (graph->shared_rule_count + shared_edits > 0) {
        add_row(reporter, 0, "shared rules", "tried first, in the motions that they cover",
                shared_edits > 0 ? MARK_CHANGED : MARK_NONE);
        add_rules(reporter, GRAPH_NONE, 0, graph->shared_rule_count);
    }
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        add_row(reporter, 0, motion->name, motion_detail(reporter, i),
                graph_motion_rules_mark(reporter->view, i));
        add_rules(reporter, i, motion->first_rule, motion->rule_count);
        if (reporter->view->reach.motions[i].returns) {
            add_row(reporter, 1,
                    str_format(reporter->arena, "its end -> %s", graph->motions[graph->idle].name),
                    "if no rule says otherwise", MARK_NONE);
        }
    }
    for (uint32_t i = 0; edits != NULL && i < edits->pairing.graph[GRAPH_OLD]->motion_count; i++) {
        const GraphMotion *motion = &edits->pairing.graph[GRAPH_OLD]->motions[i];
        if (edits->pairing.partner[GRAPH_OLD][i] == GRAPH_NONE) {
            add_row(reporter, 0, motion->name, graph_length_words(reporter->arena, motion),
                    MARK_REMOVED);
        }
    }
}

static void add_cells(Arena *arena, Block *table, const char *name, const char *kind,
                      const char *remark) {
    VEC_PUSH(arena, &table->cells, name);
    VEC_PUSH(arena, &table->cells, kind);
    VEC_PUSH(arena, &table->cells, remark);
}

static void add_inputs(Arena *arena, const Graph *graph, Page *page) {
    if (graph->event_count + graph->flag_count == 0) {
        return;
    }
    Block *table = page_add(arena, page, BLOCK_TABLE, "Events and flags");
    table->columns = 3;
    add_cells(arena, table, "name", "kind", "buffer");
    for (const GraphEvent *event = graph->events; event < graph->events + graph->event_count;
         event++) {
        add_cells(arena, table, graph_event_word(arena, graph, event->number),
                  str_format(arena, "event %u", (unsigned)event->number),
                  event->buffer > 0 ? str_counted(arena, event->buffer, "tick", "ticks") : "");
    }
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        add_cells(arena, table, graph->flags[i].name, "flag", "");
    }
}

void graph_report_rules(Arena *arena, const RuleView *view, Page *page) {
    const Graph *graph = view->graph;
    Block *picture = page_add(arena, page, BLOCK_DIAGRAM, "Graph");
    const char *blend =
        graph->blend > 0
            ? str_format(arena, "blends for %s", str_counted(arena, graph->blend, "tick", "ticks"))
            : "is a cut";
    picture->text = str_format(
        arena,
        "Motions: %u. Rules: %u, of which %u are shared by several motions (dashed). Unless a rule "
        "says otherwise, a motion that plays once returns to %s, and a change of motion %s.",
        (unsigned)graph->motion_count, (unsigned)graph->rule_count,
        (unsigned)graph->shared_rule_count, graph->motions[graph->idle].name, blend);
    graph_picture_rules(arena, view, GRAPH_NONE, &picture->diagram);
    add_inputs(arena, graph, page);
    Reporter reporter = {arena, view, graph, page_add(arena, page, BLOCK_TREE, "Motions")};
    reporter.block->text =
        "Rules stand in the order in which they are tried. Windows are in frames, "
        "also where the file counts cells.";
    add_motions(&reporter);
}

// ---- Each motion along its frames ----

static void add_window(const Reporter *reporter, const Graph *graph, const GraphRule *rule,
                       Mark mark) {
    size_t end = reporter->block->frame_count - 1;
    GraphRule trigger = *rule;
    trigger.first = 0;
    trigger.last = GRAPH_ALWAYS;
    trigger.condition = NULL;
    LaneBar bar = {
        .lane = str_format(reporter->arena, "%s -> %s",
                           rule->trigger == GRAPH_ON_ANY
                               ? "any tick"
                               : graph_when_words(reporter->arena, graph, &trigger),
                           graph->motions[rule->target].name),
        .first = rule->trigger == GRAPH_ON_END ? end : rule->first,
        .last = rule->last < end ? rule->last : end,
        .label =
            rule->condition != NULL ? str_format(reporter->arena, "if %s", rule->condition) : NULL,
        .series = rule->owner == GRAPH_NONE ? SERIES_SHARED_RULE : SERIES_OWN_RULE,
        .mark = mark,
    };
    if (bar.first <= bar.last) {
        VEC_PUSH(reporter->arena, &reporter->block->bars, bar);
    }
}

// A rule that was removed or changed is also drawn as it was.
static void add_old_windows(const Reporter *reporter, uint32_t motion) {
    const RuleEdits *edits = reporter->view->edits;
    RuleEditRun run = edits_of(reporter, motion);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const RuleEdit *edit = &edits->list.items[i];
        const Graph *old = edits->pairing.graph[GRAPH_OLD];
        size_t count = reporter->block->bars.count;
        if (edit->kind == RULE_EDIT_RULE && edit->rule[GRAPH_OLD] != GRAPH_NONE) {
            add_window(reporter, old, &old->rules[edit->rule[GRAPH_OLD]], MARK_REMOVED);
        }
        if (reporter->block->bars.count > count) {
            LaneBar *bar = &VEC_LAST(&reporter->block->bars);
            bar->lane = str_format(reporter->arena, "was: %s", bar->lane);
        }
    }
}

static Mark mark_of(const Reporter *reporter, uint32_t motion, RuleEditKind kind, const char *name,
                    uint32_t first, uint32_t last) {
    RuleEditRun run = edits_of(reporter, motion);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const RuleEdit *edit = &reporter->view->edits->list.items[i];
        if (edit->kind == kind && strcmp(edit->name, name) == 0 &&
            (kind == RULE_EDIT_CUE || (edit->first <= last && first <= edit->last))) {
            return edit->words[GRAPH_OLD] == NULL ? MARK_ADDED : MARK_CHANGED;
        }
    }
    return MARK_NONE;
}

static void add_cues_and_boxes(const Reporter *reporter, uint32_t number) {
    Arena *arena = reporter->arena;
    const Graph *graph = reporter->graph;
    const GraphMotion *motion = &graph->motions[number];
    for (const GraphCue *cue = motion->cues; cue < motion->cues + motion->cue_count; cue++) {
        const char *name = graph->cues[cue->cue].name;
        LaneBar bar = {str_format(arena, "cue %s", name),
                       cue->frame,
                       cue->frame,
                       NULL,
                       SERIES_CUE,
                       true,
                       mark_of(reporter, number, RULE_EDIT_CUE, name, cue->frame, cue->frame)};
        VEC_PUSH(arena, &reporter->block->bars, bar);
    }
    for (const GraphBox *box = motion->boxes; box < motion->boxes + motion->box_count; box++) {
        const char *kind = graph->box_kinds[box->kind].name;
        LaneBar bar = {str_format(arena, "box %s", kind),
                       box->first,
                       box->last,
                       graph_box_words(arena, box),
                       SERIES_BOXES + box->kind,
                       false,
                       mark_of(reporter, number, RULE_EDIT_BOX, kind, box->first, box->last)};
        VEC_PUSH(arena, &reporter->block->bars, bar);
    }
}

// Shared rules that are always open would only repeat in every motion.
static void add_lanes(const Reporter *reporter, uint32_t number) {
    const Graph *graph = reporter->graph;
    for (uint32_t i = graph_next_rule(graph, number, GRAPH_NONE); i != GRAPH_NONE;
         i = graph_next_rule(graph, number, i)) {
        const GraphRule *rule = &graph->rules[i];
        if (rule->owner != GRAPH_NONE || rule->first > 0 || rule->last != GRAPH_ALWAYS) {
            add_window(reporter, graph, rule, graph_rule_mark(reporter->view, i));
        }
    }
    add_old_windows(reporter, number);
    add_cues_and_boxes(reporter, number);
}

// Whether anything in it depends on the frame.
static bool is_worth_drawing(const Block *block) {
    for (size_t i = 0; i < block->bars.count; i++) {
        const LaneBar *bar = &block->bars.items[i];
        if (bar->first > 0 || bar->last + 1 < block->frame_count || bar->series >= SERIES_CUE) {
            return true;
        }
    }
    return false;
}

void graph_report_frames(Arena *arena, const RuleView *view, Page *page) {
    const Graph *graph = view->graph;
    size_t count = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        Block lanes = {.kind = BLOCK_LANES, .frame_count = motion->frames};
        Reporter reporter = {arena, view, graph, &lanes};
        add_lanes(&reporter, i);
        if (!is_worth_drawing(&lanes) || count++ >= MOST_DRAWN_MOTIONS) {
            continue;
        }
        lanes.heading = count == 1 ? "Each motion along its frames" : NULL;
        lanes.text = str_format(arena, "%s: %s", motion->name, motion_detail(&reporter, i));
        *page_add(arena, page, BLOCK_LANES, NULL) = lanes;
    }
    if (count > MOST_DRAWN_MOTIONS) {
        page_add(arena, page, BLOCK_TEXT, NULL)->text =
            str_format(arena, "%zu more motions are not drawn.", count - MOST_DRAWN_MOTIONS);
    }
}
