// Text that knows where each of its bytes was written. Arguments are substituted before lexing,
// so a token may be glued from several places; this lets a caret point at what the user typed.
#ifndef ANIMC_GEM_TEXT_H
#define ANIMC_GEM_TEXT_H

#include "base/source.h"

// From `at` up to the next piece, the text is a copy of a source from `offset` on.
typedef struct GemPiece {
    uint32_t at;
    uint32_t offset;
    const Source *source;
} GemPiece;

typedef struct GemText {
    const char *data; // NUL-terminated
    const GemPiece *pieces;
    size_t piece_count;
    // Text from here on has no pieces, to bound memory. It is placed where the last piece starts.
    size_t mapped_length;
} GemText;

typedef struct GemSlice {
    const GemText *text;
    const char *begin;
    const char *end;
} GemSlice;

// A text under construction. Its memory is used again after gem_draft_clear.
typedef struct GemDraft {
    Buf bytes;
    VEC(GemPiece) pieces;
    GemText text;
} GemDraft;

GemSlice gem_slice_of_source(Arena *arena, const Source *source);
size_t gem_slice_length(GemSlice slice);
// The span has no origin.
Span gem_slice_span(GemSlice slice);
// A copy that outlives the draft that the slice lies in. It spends pieces from `allowance`.
GemSlice gem_slice_keep(Arena *arena, GemSlice slice, size_t *allowance);

void gem_draft_clear(Arena *arena, GemDraft *draft);
void gem_draft_append(GemDraft *draft, GemSlice slice);
GemSlice gem_draft_finish(GemDraft *draft);

#endif
