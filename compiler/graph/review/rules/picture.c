// Draws a graph of rules so that it stays readable. A `from` rule leaves one hub that names its
// motions, rules between one pair of motions share an arrow, and a plain return to idle is left
// out.
#include "graph/review/arrows.h"
#include "graph/review/rules/pictures.h"
#include "graph/review/words.h"

#include <string.h>

typedef struct Painter {
    Arena *arena;
    const RuleView *view;
    uint32_t focus;
    Diagram *diagram;
    Names nodes; // by node: "m" and a motion's name, or "h" and a hub's label
    ArrowLines lines;
} Painter;

Mark graph_rule_mark(const RuleView *view, uint32_t rule) {
    const RuleEdits *edits = view->edits;
    uint32_t owner = view->graph->rules[rule].owner;
    uint32_t edit = edits != NULL ? edits->of_rule[GRAPH_NEW][rule] : GRAPH_NONE;
    if (edit != GRAPH_NONE) {
        return edits->list.items[edit].rule[GRAPH_OLD] == GRAPH_NONE ? MARK_ADDED : MARK_CHANGED;
    }
    if (edits != NULL && owner != GRAPH_NONE &&
        edits->pairing.partner[GRAPH_NEW][owner] == GRAPH_NONE) {
        return MARK_ADDED;
    }
    return view->reach.fires[rule] ? MARK_NONE : MARK_DEAD;
}

Mark graph_motion_rules_mark(const RuleView *view, uint32_t motion) {
    const RuleEdits *edits = view->edits;
    if (edits != NULL && edits->of_motion[motion].count > 0) {
        return edits->pairing.partner[GRAPH_NEW][motion] == GRAPH_NONE ? MARK_ADDED : MARK_CHANGED;
    }
    return view->reach.motions[motion].reached ? MARK_NONE : MARK_DEAD;
}

static size_t node_of(Painter *painter, char kind, const char *name, DiagramNode node) {
    bool added = false;
    Str key = str_of(str_format(painter->arena, "%c%s", kind, name));
    uint32_t number = names_add(painter->arena, &painter->nodes, key, &added);
    if (added) {
        diagram_add_node(painter->arena, painter->diagram, node);
    }
    return number;
}

// A motion of either version, by its name.
static size_t motion_node(Painter *painter, const char *name) {
    const Graph *graph = painter->view->graph;
    uint32_t motion = names_find(&graph->motion_names, str_of(name));
    if (motion == GRAPH_NONE) {
        return node_of(painter, 'm', name, (DiagramNode){name, SHAPE_BOX, MARK_REMOVED});
    }
    const char *label = str_format(painter->arena, "%s\n%s", name,
                                   graph_length_words(painter->arena, &graph->motions[motion]));
    return node_of(painter, 'm', name,
                   (DiagramNode){label, motion == graph->idle ? SHAPE_START : SHAPE_BOX,
                                 graph_motion_rules_mark(painter->view, motion)});
}

// Breaks a list after every third name.
static const char *hub_label(Arena *arena, const Graph *graph, GraphMotionSet who) {
    if (who.inverted && who.count == 0) {
        return "any motion";
    }
    char *label = str_copy(arena, str_of(graph_who_words(arena, graph, who)));
    size_t commas = 0;
    for (char *at = label; (at = strstr(at, ", ")) != NULL; at++) {
        at[1] = ++commas % 3 == 0 ? '\n' : ' ';
    }
    return label;
}

// The rule's words, less "on" and the target.
static const char *arrow_label(Arena *arena, const Graph *graph, const GraphRule *rule) {
    const char *when = graph_when_words(arena, graph, rule);
    const char *manner = graph_manner_words(arena, graph, rule);
    when += rule->trigger != GRAPH_ON_ANY ? strlen("on ") : 0;
    return *manner != '\0' ? str_format(arena, "%s (%s)", when, manner + 1) : when;
}

// `graph` is either version.
static void add_rule(Painter *painter, const Graph *graph, const GraphRule *rule, Mark mark) {
    Arena *arena = painter->arena;
    uint32_t focus = painter->focus;
    uint32_t from = rule->owner;
    if (focus != GRAPH_NONE && rule->target != focus) {
        if (!graph_rule_covers(rule, focus)) {
            return;
        }
        from = focus;
    } else if (from == GRAPH_NONE && !rule->who.inverted && rule->who.count == 1) {
        from = rule->who.motions[0];
    }
    ArrowLine line = {.text = arrow_label(arena, graph, rule), .mark = mark};
    line.style = rule->owner == GRAPH_NONE ? EDGE_DASHED : EDGE_SOLID;
    if (from != GRAPH_NONE) {
        line.from = motion_node(painter, graph->motions[from].name);
    } else {
        const char *label = hub_label(arena, graph, rule->who);
        line.from = node_of(painter, 'h', label, (DiagramNode){label, SHAPE_HUB, MARK_NONE});
    }
    line.to = motion_node(painter, graph->motions[rule->target].name);
    VEC_PUSH(arena, &painter->lines, line);
}

// A rule whose target changed also shows where it led.
static void add_removed(Painter *painter) {
    const RuleEdits *edits = painter->view->edits;
    const Graph *old = edits->pairing.graph[GRAPH_OLD];
    for (const RuleEdit *edit = edits->list.items; edit < edits->list.items + edits->list.count;
         edit++) {
        if (edit->kind == RULE_EDIT_MOTION && edit->motion[GRAPH_NEW] == GRAPH_NONE) {
            motion_node(painter, old->motions[edit->motion[GRAPH_OLD]].name);
        }
        if (edit->rule[GRAPH_OLD] == GRAPH_NONE) {
            continue;
        }
        const GraphRule *rule = &old->rules[edit->rule[GRAPH_OLD]];
        if (edit->rule[GRAPH_NEW] == GRAPH_NONE ||
            edits->pairing.partner[GRAPH_OLD][rule->target] !=
                painter->view->graph->rules[edit->rule[GRAPH_NEW]].target) {
            add_rule(painter, old, rule, MARK_REMOVED);
        }
    }
}

void graph_picture_rules(Arena *arena, const RuleView *view, uint32_t focus, Diagram *diagram) {
    const Graph *graph = view->graph;
    Painter painter = {.arena = arena, .view = view, .focus = focus, .diagram = diagram};
    // Layout programs start from the first node.
    size_t first =
        motion_node(&painter, graph->motions[focus == GRAPH_NONE ? graph->idle : focus].name);
    for (uint32_t i = 0; i < graph->motion_count && focus == GRAPH_NONE; i++) {
        motion_node(&painter, graph->motions[i].name);
    }
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        add_rule(&painter, graph, &graph->rules[i], graph_rule_mark(view, i));
    }
    if (focus != GRAPH_NONE && view->reach.motions[focus].returns) {
        size_t idle = motion_node(&painter, graph->motions[graph->idle].name);
        VEC_PUSH(arena, &painter.lines,
                 (ArrowLine){first, idle, "its end", EDGE_DOTTED, MARK_NONE});
    }
    if (view->edits != NULL && focus == GRAPH_NONE) {
        add_removed(&painter);
    }
    graph_join_arrows(arena, &painter.lines, diagram);
    if (focus == GRAPH_NONE) {
        graph_thin_picture(arena, diagram);
    }
}
