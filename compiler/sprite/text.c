#include "sprite/text.h"

enum { MOST_CELLS_LISTED = 32 };

const char *sprite_rect_text(Arena *arena, Rect rect) {
    return str_format(arena, "%d, %d, %d, %d", (int)rect.x, (int)rect.y, (int)rect.width,
                      (int)rect.height);
}

const char *sprite_boxes_text(Arena *arena, const Sprite *sprite, const SpriteFrame *frame) {
    Buf text = buf_new(arena);
    for (size_t i = 0; i < frame->boxes.count; i++) {
        const SpriteBox *box = &frame->boxes.items[i];
        buf_printf(&text, "%s%s = %s", i == 0 ? "" : "; ",
                   names_text(&sprite->box_kinds, box->kind), sprite_rect_text(arena, box->area));
    }
    return buf_text(&text);
}

const char *sprite_cues_text(Arena *arena, const Sprite *sprite, uint32_t cues) {
    if (cues == 0) {
        return "";
    }
    Buf text = buf_new(arena);
    for (uint32_t i = 0; i < sprite->cues.list.count; i++) {
        if (cues >> i & 1) {
            buf_printf(&text, "%s%s", text.length == 0 ? "" : ", ", names_text(&sprite->cues, i));
        }
    }
    return buf_text(&text);
}

const char *sprite_playing_text(Arena *arena, const SheetTag *tag) {
    return str_format(arena, "%s, %s%s%s",
                      str_counted(arena, tag->to - tag->from + 1, "frame", "frames"),
                      tag_direction_name(tag->direction), tag->repeat == 0 ? "" : ", ",
                      tag->repeat == 0 ? "" : str_counted(arena, tag->repeat, "pass", "passes"));
}

const char *sprite_timing_text(Arena *arena, const SpriteCell *cells, size_t count) {
    Buf text = buf_new(arena);
    for (size_t i = 0; count > 1 && i < count && i < MOST_CELLS_LISTED; i++) {
        uint32_t ticks = cells[i].end - (i == 0 ? 0 : cells[i - 1].end);
        buf_printf(&text, "%u %s ", (unsigned)ticks, i + 1 == count ? "=" : "+");
    }
    buf_printf(&text, "%s%s", count > MOST_CELLS_LISTED ? "... = " : "",
               str_counted(arena, count == 0 ? 0 : cells[count - 1].end, "tick", "ticks"));
    return buf_text(&text);
}
