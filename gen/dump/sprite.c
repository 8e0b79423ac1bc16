#include "gen/dump/sprite.h"

#include "gen/escape.h"
#include "gen/json.h"
#include "sprite/text.h"

static Rect picture_area(const SheetFrame *frame) {
    return (Rect){frame->x, frame->y, (int32_t)frame->image->width, (int32_t)frame->image->height};
}

static void dump_frame(const Sprite *sprite, size_t number, Buf *out) {
    Arena *arena = out->arena;
    const SheetFrame *frame = &sprite->sheet->frames.items[number];
    const SpriteFrame *marks = &sprite->frames[number];
    buf_printf(out, "frame %zu: %u ms, pivot %d, %d", number, (unsigned)frame->milliseconds,
               (int)marks->pivot_x, (int)marks->pivot_y);
    if (frame->image && frame->image->width != 0) {
        buf_printf(out, ", picture %s (%08x)\n", sprite_rect_text(arena, picture_area(frame)),
                   (unsigned)(image_hash(frame->image) & UINT32_MAX));
    } else {
        buf_put(out, frame->image ? ", empty\n" : ", no image\n");
    }
    for (size_t i = 0; i < marks->boxes.count; i++) {
        buf_put(out, "    box ");
        escape_json(out, names_text(&sprite->box_kinds, marks->boxes.items[i].kind));
        buf_printf(out, " = %s\n", sprite_rect_text(arena, marks->boxes.items[i].area));
    }
}

static void dump_clip(const Sprite *sprite, const SpriteClip *clip, Buf *out) {
    Arena *arena = out->arena;
    buf_put(out, "\ntag ");
    escape_json(out, clip->name);
    buf_printf(out, ": %s, %s\n", sprite_playing_text(arena, clip->tag),
               str_counted(arena, clip->ticks, "tick", "ticks"));
    for (size_t i = 0; i < clip->cells.count; i++) {
        const SpriteCell *cell = &clip->cells.items[i];
        buf_printf(out, "    cell %zu: frame %u, ticks %u..%u%s%s\n", i, (unsigned)cell->frame,
                   (unsigned)sprite_cell_start(clip, i), (unsigned)cell->end - 1,
                   cell->cues != 0 ? ", cue " : "", sprite_cues_text(arena, sprite, cell->cues));
    }
}

void sprite_dump_text(const Sprite *sprite, Buf *out) {
    const SpriteSheet *sheet = sprite->sheet;
    buf_printf(out, "sprite sheet: %u x %u, %s, %s, %s, at %u ticks a second\n\n",
               (unsigned)sheet->width, (unsigned)sheet->height,
               str_counted(out->arena, sheet->frames.count, "frame", "frames"),
               str_counted(out->arena, sheet->tags.count, "tag", "tags"),
               str_counted(out->arena, sheet->slices.count, "slice", "slices"),
               (unsigned)sprite->settings.rate);
    for (size_t i = 0; i < sheet->frames.count; i++) {
        dump_frame(sprite, i, out);
    }
    for (size_t i = 0; i < sprite->clips.count; i++) {
        dump_clip(sprite, &sprite->clips.items[i], out);
    }
}

static void json_rect(Json *json, Rect rect) {
    json_integer(json, "x", rect.x);
    json_integer(json, "y", rect.y);
    json_integer(json, "w", rect.width);
    json_integer(json, "h", rect.height);
}

static void json_frame(Json *json, const Sprite *sprite, size_t number) {
    const SheetFrame *frame = &sprite->sheet->frames.items[number];
    const SpriteFrame *marks = &sprite->frames[number];
    json_open_object(json, NULL);
    json_one_line(json);
    json_integer(json, "ms", frame->milliseconds);
    json_integer(json, "pivot_x", marks->pivot_x);
    json_integer(json, "pivot_y", marks->pivot_y);
    if (frame->image) {
        json_open_object(json, "picture");
        json_rect(json, picture_area(frame));
        json_close_object(json);
    }
    json_open_array(json, "boxes");
    for (size_t i = 0; i < marks->boxes.count; i++) {
        json_open_object(json, NULL);
        json_string(json, "name", names_text(&sprite->box_kinds, marks->boxes.items[i].kind));
        json_rect(json, marks->boxes.items[i].area);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void json_clip(Json *json, const Sprite *sprite, const SpriteClip *clip) {
    json_open_object(json, NULL);
    json_string(json, "name", clip->tag->name);
    json_integer(json, "from", clip->tag->from);
    json_integer(json, "to", clip->tag->to);
    json_string(json, "direction", tag_direction_name(clip->tag->direction));
    json_integer(json, "repeat", clip->tag->repeat);
    json_integer(json, "ticks", clip->ticks);
    json_open_array(json, "cells");
    for (size_t i = 0; i < clip->cells.count; i++) {
        json_open_object(json, NULL);
        json_one_line(json);
        json_integer(json, "frame", clip->cells.items[i].frame);
        json_integer(json, "first", sprite_cell_start(clip, i));
        json_integer(json, "last", clip->cells.items[i].end - 1);
        json_open_array(json, "cues");
        for (uint32_t cue = 0; cue < sprite->cues.list.count; cue++) {
            if (clip->cells.items[i].cues >> cue & 1) {
                json_string(json, NULL, names_text(&sprite->cues, cue));
            }
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

void sprite_dump_json(const Sprite *sprite, Buf *out) {
    const SpriteSheet *sheet = sprite->sheet;
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_integer(&json, "width", sheet->width);
    json_integer(&json, "height", sheet->height);
    if (sheet->depth != 0) {
        json_integer(&json, "depth", sheet->depth);
    }
    json_integer(&json, "rate", sprite->settings.rate);
    json_integer(&json, "tag_count", (int64_t)sheet->tags.count);
    json_integer(&json, "slice_count", (int64_t)sheet->slices.count);
    json_open_array(&json, "frames");
    for (size_t i = 0; i < sheet->frames.count; i++) {
        json_frame(&json, sprite, i);
    }
    json_close_array(&json);
    json_open_array(&json, "clips");
    for (size_t i = 0; i < sprite->clips.count; i++) {
        json_clip(&json, sprite, &sprite->clips.items[i]);
    }
    json_close_array(&json);
    json_close_object(&json);
}
