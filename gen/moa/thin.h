// Keeps a crowded picture readable.
#ifndef ANIMC_GEN_MOA_THIN_H
#define ANIMC_GEN_MOA_THIN_H

#include "review/diagram.h"

// Past this many arrows that close a loop or join a second way in, nobody can follow one.
#define MOA_MAX_CROSS_ARROWS 60

// In such a picture only the shortest way to each box, dashed arrows and marked ones stay arrows.
// The others are written into the box that they leave. The edges must be sorted by `from`.
void moa_thin_picture(Arena *arena, Diagram *diagram);

#endif
