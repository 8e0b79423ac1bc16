// Keeps a crowded picture readable.
#ifndef ANIMC_GRAPH_REVIEW_THIN_H
#define ANIMC_GRAPH_REVIEW_THIN_H

#include "review/diagram.h"

// Past this many arrows that close a loop or join a second way in, nobody can follow one.
#define GRAPH_MAX_CROSS_ARROWS 60

// In such a picture only the shortest way to each box, dashed arrows and marked ones stay arrows.
// The others are written into the box that they leave. The edges must be sorted by `from`.
void graph_thin_picture(Arena *arena, Diagram *diagram);

#endif
