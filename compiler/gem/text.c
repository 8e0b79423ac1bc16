// Maps substituted text back to its sources.
#include "gem/text.h"

// Far above any real macro; a text that doubles itself stops being mapped here.
#define MAX_PIECES ((size_t)1 << 18)

GemSlice gem_slice_of_source(Arena *arena, const Source *source) {
    GemPiece *piece = ARENA_NEW(arena, GemPiece);
    piece->source = source;
    GemText *text = ARENA_NEW(arena, GemText);
    *text = (GemText){source->text, piece, 1, SIZE_MAX};
    return (GemSlice){text, source->text, source->text + source->length};
}

size_t gem_slice_length(GemSlice slice) {
    return (size_t)(slice.end - slice.begin);
}

static size_t piece_index(const GemText *text, size_t at) {
    size_t low = 0;
    size_t high = text->piece_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (text->pieces[middle].at <= at) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// The piece that would start at `at`, which lies in piece `index`.
static GemPiece piece_from(const GemText *text, size_t index, size_t at) {
    GemPiece piece = text->pieces[index];
    if (at < text->mapped_length) {
        piece.offset += (uint32_t)at - piece.at;
    }
    piece.at = (uint32_t)at;
    return piece;
}

Span gem_slice_span(GemSlice slice) {
    const GemText *text = slice.text;
    size_t begin = (size_t)(slice.begin - text->data);
    size_t end = (size_t)(slice.end - text->data);
    size_t index = piece_index(text, begin);
    GemPiece first = piece_from(text, index, begin);
    Span span = {first.source, first.offset, (uint32_t)(end - begin), NULL};
    if (end > text->mapped_length) {
        span.length = 0;
    } else if (index + 1 < text->piece_count && text->pieces[index + 1].at < end) {
        span.length = text->pieces[index + 1].at - first.at;
    }
    return span;
}

GemSlice gem_slice_keep(Arena *arena, GemSlice slice, size_t *allowance) {
    const GemText *from = slice.text;
    size_t begin = (size_t)(slice.begin - from->data);
    size_t length = gem_slice_length(slice);
    size_t first = piece_index(from, begin);
    size_t count = piece_index(from, begin + length) - first + 1;
    size_t mapped = from->mapped_length > begin ? from->mapped_length - begin : 0;
    if (count > *allowance) {
        count = 1;
        mapped = 0;
    } else {
        *allowance -= count;
    }
    GemPiece *pieces = arena_copy(arena, from->pieces + first, count, sizeof *pieces);
    pieces[0] = piece_from(from, first, begin);
    for (size_t i = 0; i < count; i++) {
        pieces[i].at -= (uint32_t)begin;
    }
    GemText *text = ARENA_NEW(arena, GemText);
    *text = (GemText){str_copy(arena, (Str){slice.begin, length}), pieces, count, mapped};
    return (GemSlice){text, text->data, text->data + length};
}

void gem_draft_clear(Arena *arena, GemDraft *draft) {
    draft->bytes.arena = arena;
    draft->bytes.length = 0;
    draft->pieces.count = 0;
    draft->text.mapped_length = SIZE_MAX;
}

static void map_slice(GemDraft *draft, GemSlice slice) {
    const GemText *from = slice.text;
    size_t begin = (size_t)(slice.begin - from->data);
    size_t end = (size_t)(slice.end - from->data);
    size_t at = begin;
    for (size_t index = piece_index(from, begin);; at = from->pieces[++index].at) {
        GemPiece piece = piece_from(from, index, at);
        piece.at = (uint32_t)(draft->bytes.length + at - begin);
        VEC_PUSH(draft->bytes.arena, &draft->pieces, piece);
        if (end > from->mapped_length || draft->pieces.count == MAX_PIECES) {
            draft->text.mapped_length = piece.at;
            return;
        }
        if (index + 1 == from->piece_count || from->pieces[index + 1].at >= end) {
            return;
        }
    }
}

void gem_draft_append(GemDraft *draft, GemSlice slice) {
    // Even an empty text has a piece.
    if (slice.begin == slice.end && draft->pieces.count > 0) {
        return;
    }
    if (draft->text.mapped_length == SIZE_MAX) {
        map_slice(draft, slice);
    }
    buf_append(&draft->bytes, (Str){slice.begin, gem_slice_length(slice)});
}

GemSlice gem_draft_finish(GemDraft *draft) {
    draft->text.data = buf_text(&draft->bytes);
    draft->text.pieces = draft->pieces.items;
    draft->text.piece_count = draft->pieces.count;
    return (GemSlice){&draft->text, draft->text.data, draft->text.data + draft->bytes.length};
}
