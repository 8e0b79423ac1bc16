// A sprite's part of the report.
#ifndef ANIMC_SPRITE_REVIEW_REPORT_H
#define ANIMC_SPRITE_REVIEW_REPORT_H

#include "review/page.h"
#include "sprite/sprite.h"

// A table of the tags, then each tag's cells with their boxes. Where a tag has changed since
// `old_sprite`, which may be NULL, its old cells stand above the new ones.
void sprite_report(Arena *arena, const Sprite *sprite, const Sprite *old_sprite, Page *page);

#endif
