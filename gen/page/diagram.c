#include "gen/page/diagram.h"

#include "gen/escape.h"

// By Mark.
static const struct {
    const char *ink;
    const char *fill;
} colours[] = {
    {"#44546a", "#f3f6fa"}, {"#1a7f37", "#dafbe1"}, {"#cf222e", "#ffebe9"},
    {"#9a6700", "#fff8c5"}, {"#9aa1a9", "#f6f6f6"},
};

// By NodeShape.
static const struct {
    const char *dot;
    const char *mermaid_open;
    const char *mermaid_close;
} shapes[] = {
    {"", "(", ")"},
    {", penwidth=2, peripheries=2", "([", "])"},
    {", style=filled", "{{", "}}"},
    {", shape=ellipse, style=\"filled,dashed\"", "((", "))"},
};

static void dot_node(const DiagramNode *node, size_t number, Buf *out) {
    buf_printf(out, "    n%zu [label=", number);
    escape_dot(out, node->label);
    buf_put(out, shapes[node->shape].dot);
    if (node->mark != MARK_NONE) {
        buf_printf(out, ", color=\"%s\", fontcolor=\"%s\", fillcolor=\"%s\"",
                   colours[node->mark].ink, colours[node->mark].ink, colours[node->mark].fill);
    } else if (node->shape == SHAPE_DECISION) {
        buf_put(out, ", fillcolor=white");
    }
    buf_put(out, "];\n");
}

static void dot_edge(const DiagramEdge *edge, Buf *out) {
    static const char *const styles[] = {"", ", style=dashed", ", style=dotted"};
    buf_printf(out, "    n%zu -> n%zu [label=", edge->from, edge->to);
    escape_dot(out, edge->label ? edge->label : "");
    buf_put(out, styles[edge->style]);
    if (edge->mark != MARK_NONE) {
        buf_printf(out, ", color=\"%s\", fontcolor=\"%s\"%s", colours[edge->mark].ink,
                   colours[edge->mark].ink, edge->mark == MARK_DEAD ? "" : ", penwidth=2");
    }
    buf_put(out, "];\n");
}

void diagram_dot(const Diagram *diagram, Buf *out) {
    buf_put(out, "digraph animc {\n    tooltip=");
    escape_dot(out, diagram->title ? diagram->title : "");
    buf_printf(out,
               ";\n    rankdir=%s;\n    nodesep=0.25;\n    ranksep=0.4;\n"
               "    node [shape=box, style=\"rounded,filled\", color=\"%s\", fillcolor=\"%s\", "
               "fontname=\"Helvetica\", fontsize=12];\n"
               "    edge [color=\"%s\", arrowsize=0.7, fontname=\"Helvetica\", fontsize=10];\n",
               diagram->top_down ? "TB" : "LR", colours[MARK_NONE].ink, colours[MARK_NONE].fill,
               colours[MARK_NONE].ink);
    for (size_t i = 0; i < diagram->nodes.count; i++) {
        dot_node(&diagram->nodes.items[i], i, out);
    }
    for (size_t i = 0; i < diagram->edges.count; i++) {
        dot_edge(&diagram->edges.items[i], out);
    }
    buf_put(out, "}\n");
}

void diagram_mermaid(const Diagram *diagram, Buf *out) {
    buf_printf(out, "flowchart %s\n", diagram->top_down ? "TD" : "LR");
    for (size_t i = 0; i < diagram->nodes.count; i++) {
        const DiagramNode *node = &diagram->nodes.items[i];
        buf_printf(out, "    n%zu%s", i, shapes[node->shape].mermaid_open);
        escape_mermaid(out, node->label);
        buf_printf(out, "%s\n", shapes[node->shape].mermaid_close);
        if (node->mark != MARK_NONE) {
            buf_printf(out, "    style n%zu stroke:%s,fill:%s\n", i, colours[node->mark].ink,
                       colours[node->mark].fill);
        }
    }
    for (size_t i = 0; i < diagram->edges.count; i++) {
        const DiagramEdge *edge = &diagram->edges.items[i];
        buf_printf(out, "    n%zu %s", edge->from, edge->style == EDGE_SOLID ? "-->" : "-.->");
        if (edge->label && edge->label[0] != '\0') {
            buf_char(out, '|');
            escape_mermaid(out, edge->label);
            buf_char(out, '|');
        }
        buf_printf(out, " n%zu\n", edge->to);
        if (edge->mark != MARK_NONE) {
            buf_printf(out, "    linkStyle %zu stroke:%s\n", i, colours[edge->mark].ink);
        }
    }
}
