// A sprite's part of the report.
#ifndef ANIMC_SPRITE_REVIEW_REPORT_H
#define ANIMC_SPRITE_REVIEW_REPORT_H

#include "review/page.h"
#include "sprite/sprite.h"

// A table of the tags, then each tag's cells with their boxes. Where a tag has changed since
// `old_sprite`, which may be NULL, its old cells stand above the new ones.
void sprite_report(Arena *arena, const Sprite *sprite, const Sprite *old_sprite, Page *page);

typedef struct StripBox {
    const char *name;
    Rect area; // from the pivot
} StripBox;

typedef VEC(StripBox) StripBoxes;

// The cells of a tag or motion, as one row of pictures.
typedef struct SpriteStrip {
    const Sprite *sprite;
    const SpriteCell *cells;
    size_t count;
    StripBoxes *boxes; // by cell
    const char **cues; // by cell; "" for none
} SpriteStrip;

// With no boxes and no cues.
SpriteStrip *sprite_strip_new(Arena *arena, const Sprite *sprite, const SpriteCell *cells,
                              size_t count);

// What the strips of one page share.
typedef struct StripPage {
    Page *page;
    Names box_names; // so that each kind of box keeps its colour down the page
    uint64_t pixels; // pictured so far
} StripPage;

// Adds a block, with `old_strip` too if that is given and differs.
void sprite_report_strip(Arena *arena, const char *heading, const SpriteStrip *strip,
                         const SpriteStrip *old_strip, StripPage *strips);

#endif
