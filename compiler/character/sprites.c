#include "character/sprites.h"

#include <string.h>

static bool is_same_box(const SpriteBox *a, const SpriteBox *b) {
    return a->kind == b->kind && memcmp(&a->area, &b->area, sizeof a->area) == 0;
}

static bool has_same_boxes(const SpriteFrame *a, const SpriteFrame *b) {
    bool is_same = a->boxes.count == b->boxes.count;
    for (size_t i = 0; is_same && a != b && i < a->boxes.count; i++) {
        is_same = is_same_box(&a->boxes.items[i], &b->boxes.items[i]);
    }
    return is_same;
}

// Each run of ticks on which no slice changes gets its own boxes. A box is not joined with an equal
// one of the run before, since a frame's boxes must stay in the order of the slices.
static void add_boxes(Arena *arena, const Sprite *sprite, const uint32_t *shown, uint32_t length,
                      DraftMotion *motion) {
    for (uint32_t first = 0, end = 0; first < length; first = end) {
        const SpriteFrame *frame = &sprite->frames[shown[first]];
        for (end = first + 1; end < length && has_same_boxes(frame, &sprite->frames[shown[end]]);) {
            end++;
        }
        for (size_t i = 0; i < frame->boxes.count; i++) {
            const SpriteBox *box = &frame->boxes.items[i];
            GraphBox placed = {
                .span = box->span,
                .first = first,
                .last = end == length ? GRAPH_ALWAYS : end - 1,
                .x = box->area.x,
                .y = box->area.y,
                .w = box->area.width,
                .h = box->area.height,
            };
            VEC_PUSH(arena, &motion->boxes,
                     (DraftBox){names_text(&sprite->box_kinds, box->kind), placed});
        }
    }
}

void link_sprite_marks(Linker *linker, uint32_t motion) {
    Arena *arena = linker->context->arena;
    const Sprite *sprite = linker->character->sprite;
    const LinkedMotion *linked = &linker->motions[motion];
    if (linked->cells == NULL || linked->is_faulty) {
        return;
    }
    const CharacterMotion *shown = &linker->shown.items[motion];
    const SpriteClip *clip = &sprite->clips.items[shown->clip->number];
    DraftMotion *draft = &linker->draft.motions.items[motion];
    uint32_t length = 0;
    for (uint32_t i = 0; i < linked->cell_count; i++) {
        const SpriteCell *cell = &clip->cells.items[i];
        length = linked->cells[i].last < length ? length : linked->cells[i].last + 1;
        for (uint32_t cue = 0; cue < sprite->cues.list.count; cue++) {
            if (cell->cues >> cue & 1) {
                VEC_PUSH(arena, &draft->cues,
                         (DraftCue){sprite->sheet->frames.items[cell->frame].span,
                                    names_text(&sprite->cues, cue), linked->cells[i].first});
            }
        }
    }
    add_boxes(arena, sprite, shown->cells, length, draft);
}

bool character_lay_out_cells(Context *context, Character *character) {
    const Graph *graph = character->graph;
    if (character->sprite == NULL) {
        return true;
    }
    if (graph == NULL) {
        character->cells = cells_of_tags(context, character->sprite);
        return character->cells != NULL;
    }
    Flipbook *books = ARENA_ARRAY(context->arena, Flipbook, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        books[i] = flipbook_of_ticks(context->arena, graph->motions[i].name,
                                     character->motions[i].cells, graph->motions[i].frames);
    }
    character->cells = cells_lay_out(context, character->sprite, books, graph->motion_count);
    return character->cells != NULL;
}
