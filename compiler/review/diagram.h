// A picture of boxes and arrows, for DOT, Mermaid and the report. Labels are plain text, in which
// '\n' breaks the line.
#ifndef ANIMC_REVIEW_DIAGRAM_H
#define ANIMC_REVIEW_DIAGRAM_H

#include "base/vec.h"

// How something compares with the old version, or that it can never happen.
typedef enum Mark { MARK_NONE, MARK_ADDED, MARK_REMOVED, MARK_CHANGED, MARK_DEAD } Mark;

typedef enum NodeShape {
    SHAPE_BOX,      // a motion, a result, an event
    SHAPE_START,    // the idle motion, a request, a list's head
    SHAPE_DECISION, // a test
    SHAPE_HUB,      // stands for many, such as "any motion"
} NodeShape;

typedef enum EdgeStyle { EDGE_SOLID, EDGE_DASHED, EDGE_DOTTED } EdgeStyle;

typedef struct DiagramNode {
    const char *label;
    NodeShape shape;
    Mark mark;
} DiagramNode;

typedef struct DiagramEdge {
    size_t from;
    size_t to;
    const char *label; // or NULL
    EdgeStyle style;
    Mark mark;
} DiagramEdge;

typedef struct Diagram {
    const char *title;
    bool top_down; // else left to right
    VEC(DiagramNode) nodes;
    VEC(DiagramEdge) edges;
} Diagram;

// Returns the node's number.
size_t diagram_add_node(Arena *arena, Diagram *diagram, DiagramNode node);

#endif
