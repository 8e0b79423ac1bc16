#include "render/scene.h"

#include "hsp/art.h"
#include "hsp/run.h"
#include "render/canvas.h"
#include "render/films.h"
#include "render/pictures.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_FRAMES = 120, PICTURES_ON_A_PAGE = 3, PICTURE_SIDE = 360 };
// Where frames are drawn over each other, a report draws only this many before each picture.
enum { MOST_TRACED_FRAMES = 30 };

typedef struct SceneFilm {
    const HspArt *art;
    View view;
    animc_scene *scene;
    animc_scene_drawing drawing;
    Canvas *canvas;
    bool has_drawn;
} SceneFilm;

static void add_overlay(const SceneFilm *film, const HspOverlay *overlay, animc_draw_list *list) {
    const animc_texture *textures = film->art->tables.textures;
    const animc_gmode gmode = {overlay->gmode, overlay->source_size[0], overlay->source_size[1],
                               overlay->rate};
    const int32_t *at = overlay->at;
    const int32_t *to = overlay->to;
    switch (overlay->kind) {
    case HSP_OVERLAY_TEXT: {
        animc_font font = hsp_art_font(&film->art->tables, &overlay->font);
        Arena *scratch = arena_create();
        animc_draw_text(list, &font, str_copy(scratch, overlay->text), at[0], at[1]);
        arena_destroy(scratch);
        break;
    }
    case HSP_OVERLAY_RECTANGLE:
        animc_draw_rect(list, &gmode, overlay->colour, at[0], at[1], overlay->angle, to[0], to[1]);
        break;
    case HSP_OVERLAY_IMAGE:
        animc_draw_rotated(list, &gmode, &textures[overlay->texture], overlay->source[0],
                           overlay->source[1], at[0], at[1], overlay->angle, to[0], to[1]);
        break;
    case HSP_OVERLAY_LINE:
        animc_draw_line(list, &gmode, overlay->colour, at[0], at[1], to[0], to[1]);
        break;
    }
}

static void fill_scene(const void *self, animc_draw_list *list) {
    const SceneFilm *film = self;
    const HspLook *look = film->art->look;
    animc_draw_scene(&film->drawing);
    for (size_t i = 0; i < look->overlays.count; i++) {
        add_overlay(film, &look->overlays.items[i], list);
    }
    if (film->view.has_background) {
        canvas_set_background(list, &film->view);
    }
    list->clears = list->clears || !film->has_drawn;
}

static void next_of_scene(void *self, uint8_t *rgba) {
    SceneFilm *film = self;
    animc_scene_tick(film->scene);
    if (rgba) {
        canvas_fill(film->canvas, (Subject){fill_scene, film});
        canvas_draw(film->canvas, rgba);
        film->has_drawn = true;
    }
}

static uint32_t side_of(uint32_t given, uint32_t own, double zoom) {
    return given != 0 ? given : (uint32_t)fmin(fmax(round(own * zoom), 1), VIEW_MAX_SIDE);
}

static void open_scene(Arena *arena, const HspScript *script, uint32_t seed, const View *view,
                       Film *film) {
    const HspArt *art = script->art;
    animc_scene_art *tables = arena_copy(arena, &art->tables, 1, sizeof *tables);
    tables->clear = view->has_background ? ANIMC_CLEAR_COLOUR : tables->clear;
    double zoom = view->zoom != 0 ? view->zoom : 1;
    SceneFilm *self = ARENA_NEW(arena, SceneFilm);
    *self = (SceneFilm){.art = art,
                        .view = *view,
                        .scene = hsp_scene_new(arena, script),
                        .canvas = canvas_new(arena, side_of(view->width, tables->width, zoom),
                                             side_of(view->height, tables->height, zoom), false)};
    animc_scene_reset(self->scene, seed);
    self->drawing = (animc_scene_drawing){self->scene,
                                          tables,
                                          &self->canvas->list,
                                          ARENA_ARRAY(arena, animc_transform, art->room.nodes),
                                          ARENA_ARRAY(arena, animc_matrix, art->room.nodes),
                                          ARENA_ARRAY(arena, animc_matrix, art->room.bindings),
                                          ARENA_ARRAY(arena, float, art->room.look_size)};
    *film = (Film){
        .width = self->canvas->width,
        .height = self->canvas->height,
        .frame_count = DEFAULT_FRAMES,
        .endless = true,
        .keeps_traces = tables->clear == ANIMC_CLEAR_NOTHING || tables->clear == ANIMC_CLEAR_BLUR,
        .frame_milliseconds = 1000.0 / FILM_RATE,
        .next = next_of_scene,
        .self = self,
    };
}

void film_of_scene(Context *context, const HspScript *script, uint32_t seed, const View *view,
                   Film *film) {
    if (view->has_angles || view->clip) {
        diag_trouble(context, "usage", "%s does not apply to a script, which has its own %s",
                     view->clip ? "--clip" : "--view", view->clip ? "lists" : "camera");
        return;
    }
    open_scene(context->arena, script, seed, view, film);
}

// ---- The report ----

static void paint_frames(Arena *arena, const HspScript *script, uint32_t seed,
                         const uint32_t *frames, size_t count, const Image **images) {
    Arena *scratch = arena_create();
    const animc_scene_art *tables = &script->art->tables;
    View view = {.zoom = fmin(PICTURE_SIDE / fmax(tables->width, tables->height), 1)};
    Film film;
    open_scene(scratch, script, seed, &view, &film);
    Image *screen = image_new(scratch, film.width, film.height);
    for (uint32_t frame = 0, next = 0; next < count; frame++) {
        bool is_seen = frames[next] - frame <= (film.keeps_traces ? MOST_TRACED_FRAMES : 0u);
        film.next(film.self, is_seen ? screen->rgba : NULL);
        if (frame == frames[next]) {
            images[next++] =
                image_crop(arena, screen, (Rect){0, 0, (int32_t)film.width, (int32_t)film.height});
        }
    }
    arena_destroy(scratch);
}

// The script with its art, which is read in `silent` if it has none. NULL if that fails.
static const HspScript *with_art(Context *silent, const HspScript *script) {
    if (script->art) {
        return script;
    }
    HspSettings settings = script->settings;
    settings.draw = true;
    const HspScript *drawn = hsp_load(silent, script->path, &settings);
    return diag_error_count(silent) == 0 ? drawn : NULL;
}

void pictures_of_scene(Context *context, const HspScript *script, const HspScript *old,
                       uint32_t frames, uint32_t seed, Page *page) {
    Arena *arena = context->arena;
    Context silent = hsp_silent_context(context);
    Context old_silent = hsp_silent_context(context);
    Block *block = page_insert(arena, page, 0, BLOCK_PICTURES, "What it shows");
    script = with_art(&silent, script);
    old = old ? with_art(&old_silent, old) : NULL;
    if (!script) {
        block->text = "Its art cannot be read; `animc check --draw` says why.";
        return;
    }
    size_t count = frames < PICTURES_ON_A_PAGE ? 1 : PICTURES_ON_A_PAGE;
    uint32_t chosen[PICTURES_ON_A_PAGE];
    const char *captions[PICTURES_ON_A_PAGE];
    const Image *images[PICTURES_ON_A_PAGE];
    const Image *old_images[PICTURES_ON_A_PAGE];
    for (size_t i = 0; i < count; i++) {
        chosen[i] = (uint32_t)(i * frames / PICTURES_ON_A_PAGE);
        captions[i] = str_format(arena, "frame %u", (unsigned)chosen[i]);
    }
    paint_frames(arena, script, seed, chosen, count, images);
    if (old) {
        paint_frames(arena, old, seed, chosen, count, old_images);
    }
    pictures_add_rows(arena, block, captions, images, old ? old_images : NULL, count);
}
