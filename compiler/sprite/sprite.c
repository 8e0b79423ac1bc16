#include "sprite/sprite.h"

#include "base/diag.h"

#include <string.h>

// ---- Names ----

const char *cell_form_name(CellForm form) {
    static const char *const names[] = {"trimmed", "atlas", "tiles", "none"};
    return names[form];
}

static int by_text(const void *a, const void *b) {
    return strcmp(((const Str *)a)->data, ((const Str *)b)->data);
}

// Kinds of boxes and cues are numbered by name, so that moving a slice or a text renumbers none.
static Names sorted_names(Arena *arena, const Names *names) {
    Str *texts = arena_copy(arena, names->list.items, names->list.count, sizeof *texts);
    sort_stable(arena, texts, names->list.count, sizeof *texts, by_text);
    Names sorted = {0};
    for (size_t i = 0; i < names->list.count; i++) {
        names_add(arena, &sorted, texts[i], NULL);
    }
    return sorted;
}

static void name_clips(Arena *arena, Sprite *sprite) {
    Names written = {0};
    uint32_t *uses = ARENA_ARRAY(arena, uint32_t, sprite->clips.count);
    uint32_t *last_number = ARENA_ARRAY(arena, uint32_t, sprite->clips.count);
    for (size_t i = 0; i < sprite->clips.count; i++) {
        uses[names_add(arena, &written, str_of(sprite->clips.items[i].tag->name), NULL)]++;
    }
    for (size_t i = 0; i < sprite->clips.count; i++) {
        SpriteClip *clip = &sprite->clips.items[i];
        uint32_t key = names_find(&written, str_of(clip->tag->name));
        clip->shares_name = uses[key] > 1;
        clip->name = clip->tag->name;
        if (last_number[key]++ != 0) {
            last_number[key]--;
            do {
                clip->name =
                    str_format(arena, "%s %u", clip->tag->name, (unsigned)++last_number[key]);
            } while (names_find(&written, str_of(clip->name)) != NAME_NONE);
        }
        names_add(arena, &sprite->clip_names, str_of(clip->name), NULL);
    }
}

const char **sprite_frame_names(Arena *arena, const Sprite *sprite) {
    size_t count = sprite->sheet->frames.count;
    const char **names = ARENA_ARRAY(arena, const char *, count);
    Names taken = {0};
    for (size_t i = 0; i < sprite->clips.count; i++) {
        const SpriteClip *clip = &sprite->clips.items[i];
        for (uint32_t frame = clip->tag->from; frame <= clip->tag->to; frame++) {
            if (!names[frame]) {
                names[frame] =
                    str_format(arena, "%s %u", clip->name, (unsigned)(frame - clip->tag->from));
                names_add(arena, &taken, str_of(names[frame]), NULL);
            }
        }
    }
    for (size_t frame = 0; frame < count; frame++) {
        if (!names[frame]) {
            const char *name = str_format(arena, "frame %zu", frame);
            bool is_taken = names_find(&taken, str_of(name)) != NAME_NONE;
            names[frame] = is_taken ? str_format(arena, "%s untagged", name) : name;
        }
    }
    return names;
}

// ---- Pivots and boxes ----

// The frame after the last on which a key holds.
static uint32_t key_end(const SpriteSheet *sheet, const SheetSlice *slice, size_t key) {
    uint32_t frames = (uint32_t)sheet->frames.count;
    bool is_last = key + 1 == slice->keys.count || slice->keys.items[key + 1].frame > frames;
    return is_last ? frames : slice->keys.items[key + 1].frame;
}

static bool is_short(int64_t value) {
    return value >= INT16_MIN && value <= INT16_MAX;
}

static void take_pivot(Context *context, SpriteFrame *frame, const SheetSlice **owner,
                       const SheetSlice *slice, const SliceKey *key) {
    int32_t x = key->area.x + key->pivot_x;
    int32_t y = key->area.y + key->pivot_y;
    if (!*owner) {
        *owner = slice;
        frame->pivot_x = x;
        frame->pivot_y = y;
    } else if (x != frame->pivot_x || y != frame->pivot_y) {
        diag_warning(
            context, slice->span, "two-pivots",
            "the slices '%s' and '%s' put the pivot in different places; that of '%s' is used",
            (*owner)->name, slice->name, (*owner)->name);
    }
}

// Puts each slice on its frames, still measured from the canvas's corner.
static bool place_slices(Context *context, Sprite *sprite, const SheetSlice **pivot_owners) {
    const SpriteSheet *sheet = sprite->sheet;
    size_t total = 0;
    for (size_t i = 0; i < sheet->slices.count; i++) {
        const SheetSlice *slice = &sheet->slices.items[i];
        uint32_t kind = names_find(&sprite->box_kinds, str_of(slice->name));
        for (size_t k = 0; k < slice->keys.count; k++) {
            const SliceKey *key = &slice->keys.items[k];
            bool is_present = key->area.width != 0 && key->area.height != 0;
            for (uint32_t at = key->frame; is_present && at < key_end(sheet, slice, k); at++) {
                if (++total > SPRITE_MAX_BOXES) {
                    diag_error(context, slice->span, "limit",
                               "the slices give more than %d boxes on all frames together",
                               SPRITE_MAX_BOXES);
                    return false;
                }
                VEC_PUSH(context->arena, &sprite->frames[at].boxes,
                         (SpriteBox){kind, key->area, slice->span});
                if (key->has_pivot) {
                    take_pivot(context, &sprite->frames[at], &pivot_owners[at], slice, key);
                }
            }
        }
    }
    return true;
}

// A frame on which no slice has a pivot keeps that of the frame before, and the first frames take
// the first that there is. Otherwise the sprite would jump wherever that slice is absent.
static void spread_pivots(Sprite *sprite, const SheetSlice *const *pivot_owners) {
    const SpriteSheet *sheet = sprite->sheet;
    PivotPlace place = sprite->settings.pivot;
    SpriteFrame fallback = {
        .pivot_x = place == PIVOT_CORNER ? 0 : (int32_t)sheet->width / 2,
        .pivot_y = (int32_t)(place == PIVOT_FEET     ? sheet->height
                             : place == PIVOT_CENTRE ? sheet->height / 2
                                                     : 0),
    };
    const SpriteFrame *known = &fallback;
    for (size_t i = sheet->frames.count; i-- > 0;) {
        known = pivot_owners[i] ? &sprite->frames[i] : known;
    }
    for (size_t i = 0; i < sheet->frames.count; i++) {
        known = pivot_owners[i] ? &sprite->frames[i] : known;
        sprite->frames[i].pivot_x = known->pivot_x;
        sprite->frames[i].pivot_y = known->pivot_y;
    }
}

static void measure_from_pivot(Context *context, const Sprite *sprite, SpriteFrame *frame) {
    const SpriteSheet *sheet = sprite->sheet;
    if (!is_short(-frame->pivot_x) || !is_short((int64_t)sheet->width - frame->pivot_x) ||
        !is_short(-frame->pivot_y) || !is_short((int64_t)sheet->height - frame->pivot_y)) {
        diag_error(context, sheet->span, "out-of-range",
                   "the pivot (%d, %d) is too far from the canvas for 16-bit offsets",
                   (int)frame->pivot_x, (int)frame->pivot_y);
        return;
    }
    for (size_t i = 0; i < frame->boxes.count; i++) {
        SpriteBox *box = &frame->boxes.items[i];
        box->area.x -= frame->pivot_x;
        box->area.y -= frame->pivot_y;
        if (!is_short(box->area.x) || !is_short(box->area.x + box->area.width) ||
            !is_short(box->area.y) || !is_short(box->area.y + box->area.height)) {
            diag_error(context, box->span, "out-of-range",
                       "the slice '%s' is too far from the pivot for a 16-bit box",
                       names_text(&sprite->box_kinds, box->kind));
        }
    }
}

static void resolve_boxes(Context *context, Sprite *sprite) {
    Arena *arena = context->arena;
    const SpriteSheet *sheet = sprite->sheet;
    Names kinds = {0};
    for (size_t i = 0; i < sheet->slices.count; i++) {
        names_add(arena, &kinds, str_of(sheet->slices.items[i].name), NULL);
    }
    sprite->box_kinds = sorted_names(arena, &kinds);
    const SheetSlice **pivot_owners = ARENA_ARRAY(arena, const SheetSlice *, sheet->frames.count);
    if (place_slices(context, sprite, pivot_owners)) {
        spread_pivots(sprite, pivot_owners);
        for (size_t i = 0; i < sheet->frames.count; i++) {
            measure_from_pivot(context, sprite, &sprite->frames[i]);
        }
    }
}

// ---- Cues ----

// Text names cues if it is words with commas between. Anything else is the artist's note.
static bool read_cue_names(Arena *arena, const char *text, Names *names) {
    for (const char *at = text; *at != '\0';) {
        size_t length = strcspn(at, ",\r\n");
        Str name = str_trim((Str){at, length});
        if (memchr(name.data, ' ', name.length) || memchr(name.data, '\t', name.length)) {
            *names = (Names){0};
            return false;
        }
        if (name.length != 0) {
            names_add(arena, names, name, NULL);
        }
        at += length + (at[length] != '\0');
    }
    return true;
}

static void collect_cues(Context *context, const char *text, Span span, Names *all) {
    Names names = {0};
    if (text && !read_cue_names(context->arena, text, &names)) {
        diag_warning(context, span, "text-not-a-cue",
                     "the user text '%.40s' names no cue, since a cue's name is one word", text);
    }
    for (size_t i = 0; i < names.list.count; i++) {
        names_add(context->arena, all, names.list.items[i], NULL);
    }
}

static uint32_t cues_of(Arena *arena, const Sprite *sprite, const char *text) {
    Names names = {0};
    uint32_t cues = 0;
    read_cue_names(arena, text ? text : "", &names);
    for (size_t i = 0; i < names.list.count; i++) {
        cues |= UINT32_C(1) << names_find(&sprite->cues, names.list.items[i]);
    }
    return cues;
}

static bool resolve_cues(Context *context, Sprite *sprite) {
    const SpriteSheet *sheet = sprite->sheet;
    // Linked cels repeat a text, so each distinct one is read once.
    Names texts = {0};
    Names all = {0};
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const SheetFrame *frame = &sheet->frames.items[i];
        for (size_t k = 0; k < frame->texts.count; k++) {
            bool added = false;
            names_add(context->arena, &texts, str_of(frame->texts.items[k]), &added);
            collect_cues(context, added ? frame->texts.items[k] : NULL, frame->span, &all);
        }
    }
    for (size_t i = 0; i < sheet->tags.count; i++) {
        collect_cues(context, sheet->tags.items[i].text, sheet->tags.items[i].span, &all);
    }
    if (all.list.count > SPRITE_MAX_CUES) {
        diag_error(context, sheet->span, "limit", "the user texts name %zu cues; the limit is %d",
                   all.list.count, SPRITE_MAX_CUES);
        return false;
    }
    sprite->cues = sorted_names(context->arena, &all);
    uint32_t *cues_by_text = ARENA_ARRAY(context->arena, uint32_t, texts.list.count);
    for (uint32_t i = 0; i < texts.list.count; i++) {
        cues_by_text[i] = cues_of(context->arena, sprite, names_text(&texts, i));
    }
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const SheetFrame *frame = &sheet->frames.items[i];
        for (size_t k = 0; k < frame->texts.count; k++) {
            sprite->frames[i].cues |=
                cues_by_text[names_find(&texts, str_of(frame->texts.items[k]))];
        }
    }
    return true;
}

// ---- Clips ----

static bool is_pingpong(const SheetTag *tag) {
    return tag->direction == TAG_PINGPONG || tag->direction == TAG_PINGPONG_REVERSE;
}

// A pingpong never shows an end twice running, and each direction is one of its passes. Without a
// stated repeat it goes there and back and stops short of its first frame, so that it can loop.
static uint64_t count_cells(const SheetTag *tag) {
    uint64_t length = tag->to - tag->from + 1;
    if (!is_pingpong(tag)) {
        return length * (tag->repeat == 0 ? 1 : tag->repeat);
    }
    return tag->repeat == 0 && length > 1 ? 2 * (length - 1) : 1 + tag->repeat * (length - 1);
}

static uint32_t frame_of_cell(const SheetTag *tag, uint32_t cell) {
    uint32_t last = tag->to - tag->from;
    uint32_t step = cell % (last + 1);
    if (is_pingpong(tag) && last != 0) {
        step = cell % (2 * last);
        step = step <= last ? step : 2 * last - step;
    }
    bool is_reversed = tag->direction == TAG_REVERSE || tag->direction == TAG_PINGPONG_REVERSE;
    return is_reversed ? tag->to - step : tag->from + step;
}

// A cell ends on the tick nearest to its end in time, so rounding does not add up along a clip.
// It lasts at least one tick, so no drawing is skipped.
static void time_clip(Context *context, const Sprite *sprite, SpriteClip *clip) {
    uint64_t count = count_cells(clip->tag);
    uint64_t milliseconds = 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        uint32_t frame = frame_of_cell(clip->tag, cell);
        milliseconds += sprite->sheet->frames.items[frame].milliseconds;
        uint64_t end = (milliseconds * sprite->settings.rate + 500) / 1000;
        end = end > clip->ticks ? end : clip->ticks + 1;
        if (end > SPRITE_MAX_TICKS) {
            diag_error(context, clip->tag->span, "limit", "the tag '%s' lasts more than %d ticks",
                       clip->name, SPRITE_MAX_TICKS);
            return;
        }
        clip->ticks = (uint32_t)end;
        VEC_PUSH(context->arena, &clip->cells,
                 (SpriteCell){frame, clip->ticks, sprite->frames[frame].cues});
    }
    clip->cells.items[0].cues |= cues_of(context->arena, sprite, clip->tag->text);
}

static void resolve_clips(Context *context, Sprite *sprite) {
    Arena *arena = context->arena;
    const SpriteSheet *sheet = sprite->sheet;
    for (size_t i = 0; i < sheet->tags.count; i++) {
        VEC_PUSH(arena, &sprite->clips, (SpriteClip){.tag = &sheet->tags.items[i]});
    }
    if (sheet->tags.count == 0) {
        SheetTag all = {
            .name = "all", .to = (uint32_t)sheet->frames.count - 1, .span = sheet->span};
        VEC_PUSH(arena, &sprite->clips,
                 (SpriteClip){.tag = arena_copy(arena, &all, 1, sizeof all)});
    }
    name_clips(arena, sprite);
    size_t total = 0;
    for (size_t i = 0; i < sprite->clips.count; i++) {
        time_clip(context, sprite, &sprite->clips.items[i]);
        total += sprite->clips.items[i].cells.count;
        if (total > SPRITE_MAX_CELLS) {
            diag_error(context, sprite->clips.items[i].tag->span, "limit",
                       "the tags have more than %d cells together", SPRITE_MAX_CELLS);
            return;
        }
    }
}

size_t sprite_cell_among(const SpriteCell *cells, size_t count, uint32_t tick) {
    size_t low = 0;
    for (size_t high = count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (tick < cells[middle].end) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

const Sprite *sprite_resolve(Context *context, const SpriteSheet *sheet,
                             const SpriteSettings *settings) {
    size_t errors = diag_error_count(context);
    Sprite *sprite = ARENA_NEW(context->arena, Sprite);
    sprite->sheet = sheet;
    sprite->settings = *settings;
    sprite->frames = ARENA_ARRAY(context->arena, SpriteFrame, sheet->frames.count);
    resolve_boxes(context, sprite);
    if (resolve_cues(context, sprite)) {
        resolve_clips(context, sprite);
    }
    return diag_error_count(context) == errors ? sprite : NULL;
}
