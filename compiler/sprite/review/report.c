#include "sprite/review/report.h"

#include "sprite/text.h"

#include <string.h>

// A page must stay one that a browser opens.
enum { MOST_CELLS_SHOWN = 64, MOST_PIXELS = 32 << 20, MOST_TAGS_SHOWN = 256 };

static Rect with_rect(Rect bounds, Rect rect) {
    if (rect.width == 0) {
        return bounds;
    }
    return rect_with_point(rect_with_point(bounds, rect.x, rect.y), rect.x + rect.width - 1,
                           rect.y + rect.height - 1);
}

// Measured from the pivot.
static Rect picture_area(const Sprite *sprite, uint32_t number) {
    const SheetFrame *frame = &sprite->sheet->frames.items[number];
    if (!frame->image || frame->image->width == 0) {
        return (Rect){0};
    }
    return (Rect){frame->x - sprite->frames[number].pivot_x,
                  frame->y - sprite->frames[number].pivot_y, (int32_t)frame->image->width,
                  (int32_t)frame->image->height};
}

// All cells of both versions are cut alike, so that what moves between them is seen to move.
static Rect with_strip(Rect bounds, const SpriteStrip *strip) {
    for (size_t i = 0; strip && i < strip->count && i < MOST_CELLS_SHOWN; i++) {
        const Sprite *sprite = strip->sprite;
        const SpriteFrame *marks = &sprite->frames[strip->cells[i].frame];
        Rect canvas = {-marks->pivot_x, -marks->pivot_y, (int32_t)sprite->sheet->width,
                       (int32_t)sprite->sheet->height};
        bounds = with_rect(bounds, picture_area(sprite, strip->cells[i].frame));
        for (size_t k = 0; k < strip->boxes[i].count; k++) {
            bounds = with_rect(bounds, rect_overlap(strip->boxes[i].items[k].area, canvas));
        }
    }
    return bounds;
}

static uint32_t start_of(const SpriteStrip *strip, size_t cell) {
    return cell == 0 ? 0 : strip->cells[cell - 1].end;
}

static bool is_same_cell(const SpriteStrip *a, const SpriteStrip *b, size_t i) {
    const Image *first = a->sprite->sheet->frames.items[a->cells[i].frame].image;
    const Image *second = b->sprite->sheet->frames.items[b->cells[i].frame].image;
    Rect first_area = picture_area(a->sprite, a->cells[i].frame);
    Rect second_area = picture_area(b->sprite, b->cells[i].frame);
    bool is_same = a->cells[i].end - start_of(a, i) == b->cells[i].end - start_of(b, i) &&
                   memcmp(&first_area, &second_area, sizeof first_area) == 0 &&
                   (first && second ? image_equal(first, second) : first == second) &&
                   strcmp(a->cues[i], b->cues[i]) == 0 && a->boxes[i].count == b->boxes[i].count;
    for (size_t k = 0; is_same && k < a->boxes[i].count; k++) {
        const StripBox *one = &a->boxes[i].items[k];
        const StripBox *other = &b->boxes[i].items[k];
        is_same = strcmp(one->name, other->name) == 0 &&
                  memcmp(&one->area, &other->area, sizeof one->area) == 0;
    }
    return is_same;
}

static Picture picture_of(Arena *arena, const SpriteStrip *strip, size_t i, Rect bounds,
                          StripPage *strips) {
    uint32_t number = strip->cells[i].frame;
    const Image *image = strip->sprite->sheet->frames.items[number].image;
    Rect area = picture_area(strip->sprite, number);
    Picture picture = {
        .caption = str_format(arena, "%zu: ticks %u..%u%s%s", i, (unsigned)start_of(strip, i),
                              (unsigned)strip->cells[i].end - 1, *strip->cues[i] ? ", cue " : "",
                              strip->cues[i]),
        .image = image ? image_crop(arena, image,
                                    (Rect){bounds.x - area.x, bounds.y - area.y, bounds.width,
                                           bounds.height})
                       : image_new(arena, (uint32_t)bounds.width, (uint32_t)bounds.height),
        .starts_row = i == 0,
    };
    for (size_t k = 0; k < strip->boxes[i].count; k++) {
        const StripBox *box = &strip->boxes[i].items[k];
        VEC_PUSH(arena, &picture.boxes,
                 (PictureBox){box->area.x - bounds.x, box->area.y - bounds.y, box->area.width,
                              box->area.height,
                              1 + names_add(arena, &strips->box_names, str_of(box->name), NULL),
                              box->name});
    }
    if (rect_overlap((Rect){-1, -1, 2, 2}, bounds).width != 0) {
        VEC_PUSH(arena, &picture.boxes,
                 (PictureBox){.x = -bounds.x, .y = -bounds.y, .label = "pivot"});
    }
    return picture;
}

static void add_row(Arena *arena, Block *block, const SpriteStrip *strip, const SpriteStrip *other,
                    Mark unpaired, Rect bounds, size_t most, StripPage *strips) {
    for (size_t i = 0; i < strip->count && i < most; i++) {
        strips->pixels += (uint64_t)bounds.width * (uint64_t)bounds.height;
        Picture picture = picture_of(arena, strip, i, bounds, strips);
        if (other) {
            picture.mark = i >= other->count               ? unpaired
                           : is_same_cell(strip, other, i) ? MARK_NONE
                                                           : MARK_CHANGED;
            picture.caption = str_format(arena, "%s %s", unpaired == MARK_REMOVED ? "old" : "new",
                                         picture.caption);
        }
        VEC_PUSH(arena, &block->pictures, picture);
    }
}

void sprite_report_strip(Arena *arena, const char *heading, const SpriteStrip *strip,
                         const SpriteStrip *old_strip, StripPage *strips) {
    bool is_same = !old_strip || old_strip->count == strip->count;
    for (size_t i = 0; old_strip && is_same && i < strip->count; i++) {
        is_same = is_same_cell(old_strip, strip, i);
    }
    old_strip = is_same ? NULL : old_strip;
    Rect bounds = with_strip(with_strip((Rect){0}, strip), old_strip);
    bounds = (Rect){bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2};
    uint64_t cost = (uint64_t)bounds.width * (uint64_t)bounds.height * (old_strip ? 2 : 1);
    size_t most = (size_t)((MOST_PIXELS - strips->pixels) / cost);
    most = most < MOST_CELLS_SHOWN ? most : MOST_CELLS_SHOWN;
    Block *block = page_add(arena, strips->page, BLOCK_PICTURES, heading);
    const char *timing = sprite_timing_text(arena, strip->cells, strip->count);
    block->text =
        old_strip
            ? str_format(arena, "Changed. It was %s, and is %s.",
                         sprite_timing_text(arena, old_strip->cells, old_strip->count), timing)
            : str_format(arena, "%s.", timing);
    if (strip->count > most) {
        block->text = str_format(arena, "%s %zu of its %zu cells are shown.", block->text, most,
                                 strip->count);
    }
    if (old_strip) {
        add_row(arena, block, old_strip, strip, MARK_REMOVED, bounds, most, strips);
    }
    add_row(arena, block, strip, old_strip, MARK_ADDED, bounds, most, strips);
}

static const SpriteStrip *strip_of_clip(Arena *arena, const Sprite *sprite,
                                        const SpriteClip *clip) {
    SpriteStrip *strip = sprite_strip_new(arena, sprite, clip->cells.items, clip->cells.count);
    for (size_t i = 0; i < strip->count; i++) {
        const SpriteFrame *frame = &sprite->frames[strip->cells[i].frame];
        strip->cues[i] = sprite_cues_text(arena, sprite, strip->cells[i].cues);
        for (size_t k = 0; i < MOST_CELLS_SHOWN && k < frame->boxes.count; k++) {
            const SpriteBox *box = &frame->boxes.items[k];
            VEC_PUSH(arena, &strip->boxes[i],
                     (StripBox){names_text(&sprite->box_kinds, box->kind), box->area});
        }
    }
    return strip;
}

SpriteStrip *sprite_strip_new(Arena *arena, const Sprite *sprite, const SpriteCell *cells,
                              size_t count) {
    SpriteStrip *strip = ARENA_NEW(arena, SpriteStrip);
    *strip = (SpriteStrip){sprite, cells, count, ARENA_ARRAY(arena, StripBoxes, count),
                           ARENA_ARRAY(arena, const char *, count)};
    for (size_t i = 0; i < count; i++) {
        strip->cues[i] = "";
    }
    return strip;
}

static void add_table(Arena *arena, const Sprite *sprite, Page *page) {
    static const char *const header[] = {"tag", "frames of the sheet", "plays", "cells", "ticks"};
    const SpriteSheet *sheet = sprite->sheet;
    Block *block = page_add(arena, page, BLOCK_TABLE, "Tags");
    block->text = str_format(arena, "%s of %u x %u pixels, timed at %u ticks a second.",
                             str_counted(arena, sheet->frames.count, "frame", "frames"),
                             (unsigned)sheet->width, (unsigned)sheet->height,
                             (unsigned)sprite->settings.rate);
    if (sprite->clips.count > MOST_TAGS_SHOWN) {
        block->text =
            str_format(arena, "%s The first %d tags are pictured.", block->text, MOST_TAGS_SHOWN);
    }
    block->columns = COUNT_OF(header);
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        VEC_PUSH(arena, &block->cells, header[i]);
    }
    for (size_t i = 0; i < sprite->clips.count; i++) {
        const SpriteClip *clip = &sprite->clips.items[i];
        VEC_PUSH(arena, &block->cells, clip->name);
        VEC_PUSH(arena, &block->cells,
                 str_format(arena, "%u..%u", (unsigned)clip->tag->from, (unsigned)clip->tag->to));
        VEC_PUSH(arena, &block->cells, sprite_playing_text(arena, clip->tag));
        VEC_PUSH(arena, &block->cells, str_format(arena, "%zu", clip->cells.count));
        VEC_PUSH(arena, &block->cells, str_format(arena, "%u", (unsigned)clip->ticks));
    }
}

void sprite_report(Arena *arena, const Sprite *sprite, const Sprite *old_sprite, Page *page) {
    add_table(arena, sprite, page);
    StripPage strips = {.page = page};
    for (size_t i = 0; i < sprite->clips.count && i < MOST_TAGS_SHOWN; i++) {
        const SpriteClip *clip = &sprite->clips.items[i];
        uint32_t old =
            old_sprite ? names_find(&old_sprite->clip_names, str_of(clip->name)) : NAME_NONE;
        sprite_report_strip(
            arena, str_format(arena, "Tag %s", clip->name), strip_of_clip(arena, sprite, clip),
            old == NAME_NONE ? NULL
                             : strip_of_clip(arena, old_sprite, &old_sprite->clips.items[old]),
            &strips);
    }
}
