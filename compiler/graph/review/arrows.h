// The arrows of a graph's picture, and how a crowded one is kept readable.
#ifndef ANIMC_GRAPH_REVIEW_ARROWS_H
#define ANIMC_GRAPH_REVIEW_ARROWS_H

#include "review/diagram.h"

// A longer list in a label ends in a count.
#define GRAPH_MOST_LABEL_ITEMS 6

// One line of an arrow's label.
typedef struct ArrowLine {
    size_t from;
    size_t to;
    const char *text;
    EdgeStyle style;
    Mark mark;
} ArrowLine;

typedef VEC(ArrowLine) ArrowLines;

// Adds one arrow for all the lines that have the same ends, style and mark, sorted by `from`.
void graph_join_arrows(Arena *arena, ArrowLines *list, Diagram *diagram);

// Past this many arrows that close a loop or join a second way in, nobody can follow one.
#define GRAPH_MAX_CROSS_ARROWS 60

// In such a picture only the shortest way to each box, dashed arrows and marked ones stay arrows.
// The others are written into the box that they leave. The edges must be sorted by `from`.
void graph_thin_picture(Arena *arena, Diagram *diagram);

#endif
