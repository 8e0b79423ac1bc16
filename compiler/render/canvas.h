// Turns a draw list into RGBA pixels with the runtime's rasteriser. Every picture that the compiler
// makes goes through here.
#ifndef ANIMC_RENDER_CANVAS_H
#define ANIMC_RENDER_CANVAS_H

#include "animc_draw.h"
#include "review/film.h"

// Begins the list and fills it. It may be called again for one picture, with more room.
typedef struct Subject {
    void (*fill)(const void *self, animc_draw_list *list);
    const void *self;
} Subject;

typedef struct Canvas {
    Arena *arena;
    uint32_t width;
    uint32_t height;
    uint32_t oversampling; // the list is drawn this many times as wide and high, and then averaged
    animc_draw_list list;
    uint16_t *depth;
    uint8_t *large; // one band of the oversampled picture
} Canvas;

// `smooth` oversamples, where the size allows it.
Canvas *canvas_new(Arena *arena, uint32_t width, uint32_t height, bool smooth);

// The subject's list, whole: the room grows until nothing is dropped.
animc_draw_list *canvas_fill(Canvas *canvas, Subject subject);

// Draws the list that was filled last. `rgba` has the canvas's size, and is not premultiplied.
void canvas_draw(Canvas *canvas, uint8_t *rgba);

// The view's colour, or a light grey.
void canvas_set_background(animc_draw_list *list, const View *view);

#endif
