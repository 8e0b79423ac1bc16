// A graph as boxes and arrows.
#ifndef ANIMC_GEN_MOA_PICTURE_H
#define ANIMC_GEN_MOA_PICTURE_H

#include "gen/moa/marks.h"

// With a motion as `focus` (else MOA_NONE), only what leads into and out of it is drawn.
// `edits` may be NULL.
void moa_picture(Arena *arena, const MoaGraph *graph, const MoaEdits *edits, uint32_t focus,
                 Diagram *diagram);

#endif
