// Lays a sprite's cells along a motion's frames, at the motion's length and speed.
#include "character/linker.h"

#include <math.h>

static double total_milliseconds(const Sprite *sprite, const SpriteClip *clip) {
    double total = 0;
    for (size_t i = 0; i < clip->cells.count; i++) {
        total += sprite->sheet->frames.items[clip->cells.items[i].frame].milliseconds;
    }
    return total;
}

static bool keeps_own_timing(const SpriteClip *clip, ClipTiming timing) {
    return timing.frames > 0 ? timing.frames == clip->ticks
                             : timing.speed == 0 || fabs(timing.speed) == 1;
}

// The tick on which each cell ends, going forwards; `ends` may be NULL. Returns the last of them.
// It is the rule of an unchanged clip with another scale: a cell ends on the tick nearest to its
// end in time, and lasts at least one. Only a length with fewer ticks than cells leaves cells out.
static uint32_t end_cells(const Sprite *sprite, const SpriteClip *clip, ClipTiming timing,
                          uint32_t *ends) {
    size_t count = clip->cells.count;
    double total = fmax(1, total_milliseconds(sprite, clip));
    bool has_room = timing.frames == 0 || timing.frames >= count;
    double elapsed = 0;
    double end = 0;
    for (size_t i = 0; i < count; i++) {
        elapsed += sprite->sheet->frames.items[clip->cells.items[i].frame].milliseconds;
        if (keeps_own_timing(clip, timing)) {
            end = clip->cells.items[i].end;
        } else if (timing.frames == 0) {
            end = fmax(round(elapsed * timing.rate / (1000 * fabs(timing.speed))), end + 1);
        } else {
            size_t later = count - 1 - i;
            end = fmax(later > 0 ? round(elapsed * timing.frames / total) : timing.frames,
                       end + has_room);
            end = fmin(end, timing.frames - (has_room ? (double)later : 0));
        }
        end = fmin(end, CLIP_MAX_FRAMES + 1);
        if (ends != NULL) {
            ends[i] = (uint32_t)end;
        }
    }
    return (uint32_t)end;
}

ClipRow link_measure_sprite(const Linker *linker, uint32_t clip, ClipTiming timing) {
    const Sprite *sprite = linker->character->sprite;
    return (ClipRow){.frames = end_cells(sprite, &sprite->clips.items[clip], timing, NULL),
                     .loop = timing.loop != 0 ? timing.loop : LOOP_CLAMP};
}

void link_time_cells(Linker *linker, uint32_t motion) {
    Arena *arena = linker->context->arena;
    const Sprite *sprite = linker->character->sprite;
    CharacterMotion *shown = &linker->shown.items[motion];
    const SpriteClip *clip = &sprite->clips.items[shown->clip->number];
    uint32_t *ends = ARENA_ARRAY(arena, uint32_t, clip->cells.count);
    uint32_t length = end_cells(sprite, clip, shown->timing, ends);
    CellFrames *cells = ARENA_ARRAY(arena, CellFrames, clip->cells.count);
    uint32_t *frames = ARENA_ARRAY(arena, uint32_t, length);
    bool is_reversed = shown->timing.speed < 0;
    for (size_t i = 0; i < clip->cells.count; i++) {
        uint32_t start = i > 0 ? ends[i - 1] : 0;
        for (uint32_t tick = start; tick < ends[i]; tick++) {
            frames[is_reversed ? length - 1 - tick : tick] = clip->cells.items[i].frame;
        }
        uint32_t first = start < length ? start : length - 1;
        uint32_t last = ends[i] > start ? ends[i] - 1 : first;
        cells[i] = is_reversed ? (CellFrames){length - 1 - last, length - 1 - first}
                               : (CellFrames){first, last};
    }
    linker->motions[motion].cells = cells;
    linker->motions[motion].cell_count = (uint32_t)clip->cells.count;
    shown->cells = frames;
}
