// A sprite sheet: flat pictures with durations, the tags that play them, and the slices on them.
// Readers fill this and nothing else. sprite.h puts the tags in playing order and in ticks, and
// cells.h lays the pictures out for the runtime.
//
// A *frame* is a position on the sheet's timeline, from 0. A *cell* of a clip is one step of its
// playing order, so a pingpong shows one frame in two cells.
#ifndef ANIMC_SPRITE_SHEET_H
#define ANIMC_SPRITE_SHEET_H

#include "base/source.h"
#include "image/image.h"

// Frames are numbered in 16 bits, in a source file and in the runtime.
#define SHEET_MAX_FRAMES 65535
// Boxes have 16-bit fields.
#define SHEET_MAX_DISTANCE 32767

typedef struct SheetFrame {
    // Trimmed, with all four bytes 0 wherever alpha is 0. An empty frame is 0 x 0.
    // NULL if the sheet names no image.
    const Image *image;
    int32_t x; // of the image on the canvas
    int32_t y;
    uint32_t milliseconds;
    VEC(const char *) texts; // the user text of its cels, from the lowest layer up
    Span span;
} SheetFrame;

typedef enum TagDirection {
    TAG_FORWARD,
    TAG_REVERSE,
    TAG_PINGPONG,
    TAG_PINGPONG_REVERSE,
} TagDirection;

typedef struct SheetTag {
    const char *name; // two tags may share one
    uint32_t from;
    uint32_t to; // included
    TagDirection direction;
    uint32_t repeat;  // passes; 0 if not stated
    const char *text; // user text, or NULL
    Span span;
} SheetTag;

// It holds from its frame until the next key. With no width or no height the slice is absent.
typedef struct SliceKey {
    uint32_t frame;
    Rect area; // on the canvas
    bool has_pivot;
    int32_t pivot_x; // from the corner of `area`
    int32_t pivot_y;
} SliceKey;

typedef struct SheetSlice {
    const char *name;
    VEC(SliceKey) keys; // by frame
    Span span;
} SheetSlice;

typedef struct SpriteSheet {
    const char *path;
    uint32_t width; // of the canvas
    uint32_t height;
    unsigned depth; // bits a pixel in a source file; 0 for an exported sheet
    VEC(SheetFrame) frames;
    VEC(SheetTag) tags;
    VEC(SheetSlice) slices;
    Span span;
} SpriteSheet;

// "forward", "reverse", "pingpong" or "pingpong_reverse".
const char *tag_direction_name(TagDirection direction);

// For readers. These report a tag that runs backwards and a slice beyond SHEET_MAX_DISTANCE.
void sheet_add_tag(Context *context, SpriteSheet *sheet, SheetTag tag);
void sheet_add_slice(Context *context, SpriteSheet *sheet, SheetSlice slice);

// Trims a picture whose corner is at (x, y) on the canvas, and gives it to the frame.
void sheet_frame_set_picture(Arena *arena, SheetFrame *frame, const Image *picture, int32_t x,
                             int32_t y);

// The whole canvas of a frame.
Image *sheet_canvas(Arena *arena, const SpriteSheet *sheet, uint32_t frame);

#endif
