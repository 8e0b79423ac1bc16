#include "sprite/review/diff.h"

#include "image/review/diff.h"
#include "sprite/text.h"

#include <string.h>

// A change that holds on a run of a tag's frames, such as a box that moved on all of them.
typedef struct Finding {
    const char *what;
    const char *before;
    const char *after;
    uint32_t first;
    uint32_t last;
} Finding;

typedef struct SpriteComparison {
    Arena *arena;
    const Sprite *was;
    const Sprite *now;
    Changes *changes;
    VEC(Finding) findings; // of the tag at hand
    // By new frame: the old frame that it was last compared with, plus 1. Tags share frames.
    uint32_t *partners;
} SpriteComparison;

static bool is_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void compare_texts(SpriteComparison *comparison, const char *subject, const char *before,
                          const char *after) {
    if (!is_same_text(before, after)) {
        changes_add(comparison->arena, comparison->changes,
                    (Change){.subject = subject, .before = before, .after = after});
    }
}

static void find(SpriteComparison *comparison, uint32_t place, const char *what, const char *before,
                 const char *after) {
    if (is_same_text(before, after)) {
        return;
    }
    for (size_t i = 0; i < comparison->findings.count; i++) {
        Finding *earlier = &comparison->findings.items[i];
        if (earlier->last + 1 == place && is_same_text(earlier->what, what) &&
            is_same_text(earlier->before, before) && is_same_text(earlier->after, after)) {
            earlier->last = place;
            return;
        }
    }
    if (comparison->findings.count < CHANGES_MOST_LISTED) {
        VEC_PUSH(comparison->arena, &comparison->findings,
                 (Finding){what, before, after, place, place});
    } else {
        comparison->changes->omitted++;
    }
}

static void list_findings(SpriteComparison *comparison, const char *owner, const char *noun) {
    Arena *arena = comparison->arena;
    for (size_t i = 0; i < comparison->findings.count; i++) {
        const Finding *finding = &comparison->findings.items[i];
        const char *place = finding->first == finding->last
                                ? str_format(arena, "%s %u", noun, (unsigned)finding->first)
                                : str_format(arena, "%ss %u..%u", noun, (unsigned)finding->first,
                                             (unsigned)finding->last);
        compare_texts(comparison, str_format(arena, "%s, %s, %s", owner, place, finding->what),
                      finding->before, finding->after);
    }
    comparison->findings.count = 0;
}

// ---- One frame ----

static bool has_same_picture(const SheetFrame *a, const SheetFrame *b) {
    return a->image && b->image ? a->x == b->x && a->y == b->y && image_equal(a->image, b->image)
                                : a->image == b->image;
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// Only as much of the canvas as either frame uses is compared.
static ImageChange describe_repaint(Arena *arena, const SheetFrame *a, const SheetFrame *b) {
    Arena *scratch = arena_create();
    int32_t width = larger(a->x + (int32_t)a->image->width, b->x + (int32_t)b->image->width);
    int32_t height = larger(a->y + (int32_t)a->image->height, b->y + (int32_t)b->image->height);
    ImageChange change = {0};
    image_diff(arena, image_crop(scratch, a->image, (Rect){-a->x, -a->y, width, height}),
               image_crop(scratch, b->image, (Rect){-b->x, -b->y, width, height}), &change);
    arena_destroy(scratch);
    return change;
}

static void compare_pictures(SpriteComparison *comparison, uint32_t place, const SheetFrame *a,
                             const SheetFrame *b) {
    Arena *arena = comparison->arena;
    if (!a->image || !b->image) {
        find(comparison, place, "image", a->image ? "present" : "missing",
             b->image ? "present" : "missing");
    } else if (image_equal(a->image, b->image)) {
        bool are_entries_stored = comparison->now->settings.format >= ANIMC_TEXTURE_INDEXED8;
        if (a->x != b->x || a->y != b->y) {
            find(comparison, place, "picture moved",
                 str_format(arena, "at (%d, %d)", (int)a->x, (int)a->y),
                 str_format(arena, "at (%d, %d)", (int)b->x, (int)b->y));
        } else if (are_entries_stored && a->image->indices && b->image->indices &&
                   memcmp(a->image->indices, b->image->indices,
                          (size_t)a->image->width * a->image->height) != 0) {
            find(comparison, place, "palette entries", "one set", "another, of the same colours");
        }
    } else if (comparison->findings.count < CHANGES_MOST_LISTED &&
               !changes_are_full(comparison->changes)) {
        ImageChange change = describe_repaint(arena, a, b);
        find(comparison, place, "redrawn", change.before, change.after);
    } else {
        comparison->changes->omitted++;
    }
}

// Gives each kind of box on the frame a text of its rectangles, in `texts` by entry of `kinds`.
static void describe_boxes(Arena *arena, const Sprite *sprite, const SpriteFrame *frame,
                           Names *kinds, Buf *texts) {
    for (size_t i = 0; i < frame->boxes.count; i++) {
        const SpriteBox *box = &frame->boxes.items[i];
        Buf *text = &texts[names_add(arena, kinds, sprite->box_kinds.list.items[box->kind], NULL)];
        text->arena = arena;
        buf_printf(text, "%s%s", text->length == 0 ? "" : " and ",
                   sprite_rect_text(arena, box->area));
    }
}

static void compare_boxes(SpriteComparison *comparison, uint32_t place, const SpriteFrame *a,
                          const SpriteFrame *b) {
    Arena *arena = comparison->arena;
    const char *old_text = sprite_boxes_text(arena, comparison->was, a);
    const char *new_text = sprite_boxes_text(arena, comparison->now, b);
    if (is_same_text(old_text, new_text)) {
        return;
    }
    Names kinds = {0};
    Buf *before = ARENA_ARRAY(arena, Buf, a->boxes.count + b->boxes.count);
    Buf *after = ARENA_ARRAY(arena, Buf, a->boxes.count + b->boxes.count);
    describe_boxes(arena, comparison->was, a, &kinds, before);
    describe_boxes(arena, comparison->now, b, &kinds, after);
    bool only_order = true;
    for (uint32_t i = 0; i < kinds.list.count; i++) {
        const char *was = before[i].length != 0 ? buf_text(&before[i]) : NULL;
        const char *now = after[i].length != 0 ? buf_text(&after[i]) : NULL;
        only_order &= is_same_text(was, now);
        find(comparison, place, str_format(arena, "box '%s'", names_text(&kinds, i)), was, now);
    }
    if (only_order) {
        find(comparison, place, "order of boxes", old_text, new_text);
    }
}

static const char *cues_or_null(Arena *arena, const Sprite *sprite, uint32_t cues) {
    return cues == 0 ? NULL : sprite_cues_text(arena, sprite, cues);
}

static void compare_frames(SpriteComparison *comparison, uint32_t place, uint32_t old_frame,
                           uint32_t new_frame) {
    Arena *arena = comparison->arena;
    if (comparison->partners[new_frame] == old_frame + 1) {
        return;
    }
    comparison->partners[new_frame] = old_frame + 1;
    const SpriteFrame *a = &comparison->was->frames[old_frame];
    const SpriteFrame *b = &comparison->now->frames[new_frame];
    compare_pictures(comparison, place, &comparison->was->sheet->frames.items[old_frame],
                     &comparison->now->sheet->frames.items[new_frame]);
    if (a->pivot_x != b->pivot_x || a->pivot_y != b->pivot_y) {
        find(comparison, place, "pivot",
             str_format(arena, "(%d, %d)", (int)a->pivot_x, (int)a->pivot_y),
             str_format(arena, "(%d, %d)", (int)b->pivot_x, (int)b->pivot_y));
    }
    compare_boxes(comparison, place, a, b);
}

// ---- One tag ----

static void compare_timing(SpriteComparison *comparison, const char *owner, const SpriteClip *a,
                           const SpriteClip *b) {
    Arena *arena = comparison->arena;
    size_t first = 0;
    while (first < a->cells.count && first < b->cells.count &&
           a->cells.items[first].end == b->cells.items[first].end) {
        first++;
    }
    if (first == a->cells.count && first == b->cells.count) {
        return;
    }
    changes_add(arena, comparison->changes,
                (Change){.subject = str_format(arena, "%s, retimed from cell %zu", owner, first),
                         .before = sprite_timing_text(arena, a->cells.items, a->cells.count),
                         .after = sprite_timing_text(arena, b->cells.items, b->cells.count)});
}

// Where frames were added or removed, the equal ones at the start stay paired, and the rest are
// paired from the end.
static void compare_tag_frames(SpriteComparison *comparison, const SheetTag *a, const SheetTag *b) {
    uint32_t old_count = a->to - a->from + 1;
    uint32_t new_count = b->to - b->from + 1;
    uint32_t paired = old_count < new_count ? old_count : new_count;
    uint32_t split = old_count == new_count ? paired : 0;
    while (split < paired &&
           has_same_picture(&comparison->was->sheet->frames.items[a->from + split],
                            &comparison->now->sheet->frames.items[b->from + split])) {
        split++;
    }
    for (uint32_t i = 0; i < paired; i++) {
        uint32_t old_place = i < split ? i : i + old_count - paired;
        uint32_t new_place = i < split ? i : i + new_count - paired;
        compare_frames(comparison, new_place, a->from + old_place, b->from + new_place);
    }
    for (uint32_t i = paired; i < old_count || i < new_count; i++) {
        find(comparison, split + i - paired, "picture", i < old_count ? "a frame" : NULL,
             i < new_count ? "a frame" : NULL);
    }
}

static void compare_clips(SpriteComparison *comparison, const char *owner, const SpriteClip *a,
                          const SpriteClip *b) {
    Arena *arena = comparison->arena;
    compare_texts(comparison, owner, sprite_playing_text(arena, a->tag),
                  sprite_playing_text(arena, b->tag));
    // After an added frame every later tag has moved, which is no news.
    if (a->tag->from != b->tag->from &&
        comparison->was->sheet->frames.count == comparison->now->sheet->frames.count) {
        compare_texts(comparison, str_format(arena, "%s, start on the sheet", owner),
                      str_format(arena, "frame %u", (unsigned)a->tag->from),
                      str_format(arena, "frame %u", (unsigned)b->tag->from));
    }
    compare_timing(comparison, owner, a, b);
    compare_tag_frames(comparison, a->tag, b->tag);
    list_findings(comparison, owner, "frame");
    for (uint32_t i = 0; i < a->cells.count || i < b->cells.count; i++) {
        find(comparison, i, "cues",
             cues_or_null(arena, comparison->was, i < a->cells.count ? a->cells.items[i].cues : 0),
             cues_or_null(arena, comparison->now, i < b->cells.count ? b->cells.items[i].cues : 0));
    }
    list_findings(comparison, owner, "cell");
}

static void compare_tags(SpriteComparison *comparison) {
    Arena *arena = comparison->arena;
    const Sprite *was = comparison->was;
    const Sprite *now = comparison->now;
    uint32_t previous = 0;
    bool is_reordered = false;
    for (size_t i = 0; i < now->clips.count; i++) {
        const SpriteClip *clip = &now->clips.items[i];
        const char *owner = str_format(arena, "tag '%s'", clip->name);
        uint32_t old = names_find(&was->clip_names, str_of(clip->name));
        if (old == NAME_NONE) {
            compare_texts(comparison, owner, NULL, sprite_playing_text(arena, clip->tag));
            continue;
        }
        compare_clips(comparison, owner, &was->clips.items[old], clip);
        is_reordered |= old < previous;
        previous = old;
    }
    for (size_t i = 0; i < was->clips.count; i++) {
        const SpriteClip *clip = &was->clips.items[i];
        if (names_find(&now->clip_names, str_of(clip->name)) == NAME_NONE) {
            compare_texts(comparison, str_format(arena, "tag '%s'", clip->name),
                          sprite_playing_text(arena, clip->tag), NULL);
        }
    }
    if (is_reordered) {
        VEC_PUSH(arena, &comparison->changes->notes, "the tags are in another order");
    }
}

// ---- The sheet ----

// The frames that no pair of tags has matched are matched by number, if the numbers still hold.
static void compare_other_frames(SpriteComparison *comparison) {
    const SpriteSheet *was = comparison->was->sheet;
    const SpriteSheet *now = comparison->now->sheet;
    if (was->frames.count != now->frames.count) {
        compare_texts(comparison, "the sheet",
                      str_counted(comparison->arena, was->frames.count, "frame", "frames"),
                      str_counted(comparison->arena, now->frames.count, "frame", "frames"));
        return;
    }
    size_t retimed = 0;
    for (uint32_t i = 0; i < now->frames.count; i++) {
        retimed += was->frames.items[i].milliseconds != now->frames.items[i].milliseconds;
        if (comparison->partners[i] == 0) {
            compare_frames(comparison, i, i, i);
        }
    }
    list_findings(comparison, "the sheet", "frame");
    if (retimed != 0 && comparison->changes->list.count == 0) {
        VEC_PUSH(comparison->arena, &comparison->changes->notes,
                 str_format(comparison->arena, "the duration of %s changed, but no tag's ticks did",
                            str_counted(comparison->arena, retimed, "frame", "frames")));
    }
}

static const Image *first_indexed(const SpriteSheet *sheet) {
    for (size_t i = 0; i < sheet->frames.count; i++) {
        if (sheet->frames.items[i].image && sheet->frames.items[i].image->indices) {
            return sheet->frames.items[i].image;
        }
    }
    return NULL;
}

static void compare_palettes(SpriteComparison *comparison) {
    Arena *arena = comparison->arena;
    const Image *a = first_indexed(comparison->was->sheet);
    const Image *b = first_indexed(comparison->now->sheet);
    if (comparison->now->settings.format < ANIMC_TEXTURE_INDEXED8 || !a || !b) {
        if (comparison->now->settings.format >= ANIMC_TEXTURE_INDEXED8) {
            compare_texts(comparison, "the palette", a ? "the sprite's own" : "made by animc",
                          b ? "the sprite's own" : "made by animc");
        }
        return;
    }
    for (size_t i = 0; i < a->palette_count || i < b->palette_count; i++) {
        compare_texts(comparison, str_format(arena, "palette entry %zu", i),
                      i < a->palette_count ? colour_text(arena, a->palette[i]) : NULL,
                      i < b->palette_count ? colour_text(arena, b->palette[i]) : NULL);
    }
}

static const char *canvas_text(Arena *arena, const SpriteSheet *sheet) {
    return str_format(arena, "%u x %u", (unsigned)sheet->width, (unsigned)sheet->height);
}

static const char *storage_text(Arena *arena, const SpriteSettings *settings) {
    return str_format(arena, "%s, %s", cell_form_name(settings->form),
                      texture_format_name(settings->format));
}

void sprite_diff(Arena *arena, const Sprite *old_sprite, const Sprite *new_sprite,
                 Changes *changes) {
    SpriteComparison comparison = {
        .arena = arena,
        .was = old_sprite,
        .now = new_sprite,
        .changes = changes,
        .partners = ARENA_ARRAY(arena, uint32_t, new_sprite->sheet->frames.count),
    };
    compare_texts(&comparison, "the canvas", canvas_text(arena, old_sprite->sheet),
                  canvas_text(arena, new_sprite->sheet));
    compare_texts(&comparison, "the cells' form", storage_text(arena, &old_sprite->settings),
                  storage_text(arena, &new_sprite->settings));
    compare_palettes(&comparison);
    compare_tags(&comparison);
    compare_other_frames(&comparison);
}
