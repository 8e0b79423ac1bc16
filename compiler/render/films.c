#include "render/films.h"

#include "render/flat.h"
#include "render/portrait.h"

#include <math.h>

// A clip is framed by this many of its poses.
enum { FRAMING_MOMENTS = 33, MOST_CLIP_FRAMES = 1000000, MOST_LISTED_NAMES = 12 };

uint32_t film_choose_clip(Context *context, const View *view, const Names *names, const char *noun,
                          uint32_t otherwise) {
    uint32_t found = view->clip ? names_find(names, str_of(view->clip)) : otherwise;
    if (found != NAME_NONE) {
        return found;
    }
    Buf known = buf_new(context->arena);
    for (uint32_t i = 0; i < names->list.count && i < MOST_LISTED_NAMES; i++) {
        buf_printf(&known, "%s'%s'", i == 0 ? "; there are " : ", ", names_text(names, i));
    }
    diag_trouble(context, "usage", "there is no %s '%s'%s%s", noun, view->clip, buf_text(&known),
                 names->list.count > MOST_LISTED_NAMES ? " and more" : "");
    diag_suggest(context, names, str_of(view->clip));
    return NAME_NONE;
}

// ---- Clips ----

typedef struct ClipFilm {
    Rig *rig;
    Portrait *portrait;
    uint32_t clip;
    double ticks_per_frame;
    size_t frame;
} ClipFilm;

static void next_of_clip(void *self, uint8_t *rgba) {
    ClipFilm *film = self;
    if (rgba) {
        rig_sample(film->rig, film->clip, (float)((double)film->frame * film->ticks_per_frame));
        portrait_paint(film->portrait, film->rig, rgba);
    }
    film->frame++;
}

void film_of_clips(Context *context, const Model *model, const PackedSet *poses, const View *view,
                   Film *film) {
    Arena *arena = context->arena;
    Labels labels = {0};
    for (size_t i = 0; !model && i < poses->clip_count; i++) {
        model_label_add(arena, &labels, str_of(poses->source->clips.items[i].name));
    }
    uint32_t clip = film_choose_clip(context, view,
                                     model ? &model->clip_labels.names : &labels.names, "clip", 0);
    if (clip == NAME_NONE) {
        return;
    }
    const animc_clip *keys = clip < poses->clip_count ? &poses->clips[clip] : &(animc_clip){0};
    ClipFilm *self = ARENA_NEW(arena, ClipFilm);
    *self = (ClipFilm){
        .rig = rig_new(context, model, poses),
        .portrait = portrait_new(arena, view),
        .clip = clip,
        .ticks_per_frame =
            keys->ticks_per_second > 0 ? (double)keys->ticks_per_second / FILM_RATE : 1,
    };
    portrait_include_clip(self->portrait, self->rig, clip, FRAMING_MOMENTS);
    double last = fmin(round(keys->duration / self->ticks_per_frame), MOST_CLIP_FRAMES);
    *film = (Film){.width = self->portrait->canvas->width,
                   .height = self->portrait->canvas->height,
                   .frame_count = (size_t)last + 1,
                   .frame_milliseconds = 1000.0 / FILM_RATE,
                   .next = next_of_clip,
                   .self = self};
}

// ---- Sprites ----

typedef struct SpriteFilm {
    Flat *flat;
    const SpriteClip *clip;
    size_t cell;
    uint32_t tick;
} SpriteFilm;

static void next_of_sprite(void *self, uint8_t *rgba) {
    SpriteFilm *film = self;
    Flat *flat = film->flat;
    const SpriteClip *clip = film->clip;
    film->cell +=
        film->tick++ == clip->cells.items[film->cell].end && film->cell + 1 < clip->cells.count;
    flat->frame = clip->cells.items[film->cell].frame;
    const SpriteFrame *frame = &flat->sprite->frames[flat->frame];
    flat->boxes.count = 0;
    for (size_t i = 0; flat->view.boxes && i < frame->boxes.count; i++) {
        VEC_PUSH(flat->arena, &flat->boxes,
                 (FlatBox){frame->boxes.items[i].area, frame->boxes.items[i].kind});
    }
    if (rgba) {
        flat_paint(flat, rgba);
    }
}

void film_of_sprite(Context *context, const Sprite *sprite, const CellTables *tables,
                    const View *view, Film *film) {
    uint32_t clip = film_choose_clip(context, view, &sprite->clip_names, "tag", 0);
    if (clip == NAME_NONE) {
        return;
    }
    SpriteFilm *self = ARENA_NEW(context->arena, SpriteFilm);
    self->flat = flat_new(context->arena, sprite, tables, view);
    self->clip = &sprite->clips.items[clip];
    for (size_t i = 0; i < self->clip->cells.count; i++) {
        uint32_t frame = self->clip->cells.items[i].frame;
        flat_include_frame(self->flat, frame);
        for (size_t j = 0; view->boxes && j < sprite->frames[frame].boxes.count; j++) {
            flat_include_area(self->flat, sprite->frames[frame].boxes.items[j].area);
        }
    }
    flat_open(self->flat);
    *film = (Film){.width = self->flat->canvas->width,
                   .height = self->flat->canvas->height,
                   .frame_count = self->clip->ticks,
                   .frame_milliseconds = 1000.0 / sprite->settings.rate,
                   .next = next_of_sprite,
                   .self = self};
}
