// A sheet, resolved: tags become clips of cells that are timed in ticks, slices become boxes that
// are measured from the pivot, and user text becomes cues. Every rule of that is in sprite.c.
#ifndef ANIMC_SPRITE_SPRITE_H
#define ANIMC_SPRITE_SPRITE_H

#include "image/texture.h"
#include "sprite/sheet.h"

#define SPRITE_DEFAULT_RATE 60
#define SPRITE_MAX_RATE 1000
// A clip becomes a motion, and has that one's limit.
#define SPRITE_MAX_TICKS 65000
// Repeats and slices multiply with the frames, so a small file could otherwise ask for any number.
#define SPRITE_MAX_CELLS 1000000
#define SPRITE_MAX_BOXES 1000000
// A set of cues is a 32-bit mask.
#define SPRITE_MAX_CUES 32

// For the list of warnings of each language that has sprites, beside TEXTURE_WARNINGS.
#define SPRITE_WARNINGS                                                                            \
    {"two-pivots", "slices of one frame that put the pivot in different places", false},           \
        {"text-not-a-cue", "user text on a cel or tag that is not a list of names", false},        \
        {"pixel-ratio", "a sprite whose pixels are not square", false}, {                          \
        "outside-palette", "a sprite's pixel that names an entry that its palette lacks", false    \
    }

// How the pictures are stored. The order is that of CELL_FORM_CHOICES.
typedef enum CellForm { CELLS_TRIMMED, CELLS_ATLAS, CELLS_TILES, CELLS_NONE } CellForm;
#define CELL_FORM_CHOICES "trimmed|atlas|tiles|none"

const char *cell_form_name(CellForm form);

// Where the pivot is if no slice has one. The order is that of PIVOT_CHOICES.
typedef enum PivotPlace { PIVOT_CORNER, PIVOT_CENTRE, PIVOT_FEET } PivotPlace;
#define PIVOT_CHOICES "corner|centre|feet"

typedef struct SpriteSettings {
    uint32_t rate; // ticks a second
    CellForm form;
    animc_texture_format format; // ANIMC_TEXTURE_NONE exactly when the form is CELLS_NONE
    PivotPlace pivot;
} SpriteSettings;

typedef struct SpriteBox {
    uint32_t kind; // in the sprite's `box_kinds`
    Rect area;     // from the pivot
    Span span;
} SpriteBox;

// What a frame of the sheet has besides its picture.
typedef struct SpriteFrame {
    int32_t pivot_x; // on the canvas
    int32_t pivot_y;
    VEC(SpriteBox) boxes; // in the order of the slices
    uint32_t cues;        // bit N is entry N of the sprite's `cues`
} SpriteFrame;

// One step of a clip. It is shown from the end of the one before until tick `end` - 1.
typedef struct SpriteCell {
    uint32_t frame; // of the sheet
    uint32_t end;
    uint32_t cues; // its frame's, and in the first cell also the tag's
} SpriteCell;

// A tag in playing order, with its repeats written out. It plays once.
typedef struct SpriteClip {
    const char *name; // distinct: the second tag named "walk" is "walk 2"
    const SheetTag *tag;
    bool shares_name; // another tag is called the same
    VEC(SpriteCell) cells;
    uint32_t ticks;
} SpriteClip;

typedef struct Sprite {
    const SpriteSheet *sheet;
    SpriteSettings settings;
    SpriteFrame *frames; // by frame of the sheet
    // By tag. A sheet without tags has one clip of every frame, called "all".
    VEC(SpriteClip) clips;
    Names clip_names; // by clip
    Names box_kinds;  // the slices' names, sorted
    Names cues;       // sorted
} Sprite;

// Returns NULL after an error.
const Sprite *sprite_resolve(Context *context, const SpriteSheet *sheet,
                             const SpriteSettings *settings);

// The first tick of a cell.
static inline uint32_t sprite_cell_start(const SpriteClip *clip, size_t cell) {
    return cell == 0 ? 0 : clip->cells.items[cell - 1].end;
}

// The cell that a tick shows. After the clip's end it is the last.
size_t sprite_cell_among(const SpriteCell *cells, size_t count, uint32_t tick);

// "jab 2" for the third frame of the first tag that covers it, else "frame 7". By frame, distinct.
const char **sprite_frame_names(Arena *arena, const Sprite *sprite);

#endif
