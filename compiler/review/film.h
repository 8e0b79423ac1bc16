// What `render` makes of an asset: frames that can be drawn one by one. A language says how many
// there are and how to draw one, and the command picks frames and writes the file.
#ifndef ANIMC_REVIEW_FILM_H
#define ANIMC_REVIEW_FILM_H

#include "base/arena.h"

// The rasteriser's limit.
enum { VIEW_MAX_SIDE = 8192 };

// How to look at an asset. All zeroes leaves every choice to it.
typedef struct View {
    const char *clip; // the clip, tag or motion to play
    uint32_t width;
    uint32_t height;
    bool has_angles; // else a model is seen from the front, a little aside and above
    double yaw;      // degrees around the model; 0 faces its front, and 90 its left side
    double pitch;    // degrees above the level
    double zoom;     // 1 fits a model to the picture; for sprites, a whole factor
    bool has_background;
    uint8_t background[4]; // red, green, blue, alpha
    bool boxes;            // also draw a character's boxes
} View;

typedef struct Film {
    uint32_t width;
    uint32_t height;
    size_t frame_count;        // at least 1
    bool endless;              // later frames can be drawn too, as a script's can
    bool ends_on_still;        // a single picture shows the last frame, and not the first
    double frame_milliseconds; // how long a frame is shown
    bool keeps_traces;         // a frame is drawn over the one before, so none can be skipped
    // Moves on to the next frame, the first time to frame 0. Unless `rgba` is NULL, it also fills
    // width x height pixels of red, green, blue and alpha, which hold the last picture or zeros.
    void (*next)(void *self, uint8_t *rgba);
    void *self;
} Film;

#endif
