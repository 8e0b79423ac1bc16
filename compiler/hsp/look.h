// What a script's scene looks like, which `--draw` adds to an HspScript. Every default has been
// filled in and every file read, so a user of this needs to know nothing of the script's commands.
//
// Only what stays the same for a whole run is here. What can change belongs to the scene's state:
// parents, lights, the camera's mode and the view (see animc_scene.h).
#ifndef ANIMC_HSP_LOOK_H
#define ANIMC_HSP_LOOK_H

#include "image/image.h"
#include "model/set.h"

#define HSP_WHITE UINT32_C(0xFFFFFF) // colours are 0xRRGGBB

enum { HSP_NO_TEXTURE = -1 };

typedef enum HspShape {
    HSP_SHAPE_NONE, // it cannot be drawn, and a warning has said why
    HSP_SHAPE_PLATE,
    HSP_SHAPE_LIT_PLATE, // addsplate
    HSP_SHAPE_BOX,
    HSP_SHAPE_MESH,
    HSP_SHAPE_LINE,
    HSP_SHAPE_SPRITE,
    HSP_SHAPE_MAP,  // addbg
    HSP_SHAPE_FILE, // a .x, .mx or DXF model
} HspShape;

typedef enum HspShading { HSP_SHADING_FLAT, HSP_SHADING_LIT, HSP_SHADING_HALF_LAMBERT } HspShading;

// The bits of addmesh's mode that change its UVs.
enum { HSP_MESH_TILED = 0x10, HSP_MESH_SCALED_UV = 0x400 };

// A window of `divisions` cells onto a larger map. Cells are numbered as a font's characters are.
typedef struct HspMap {
    int32_t size[2];      // in cells
    int32_t cell_size[2]; // in texels
    int32_t scroll[2];    // in pixels
    uint16_t *cells;      // size[0] * size[1] of them, row by row
} HspMap;

typedef struct HspToon {
    int32_t texture; // the ramp, or HSP_NO_TEXTURE for a model that is not toon-shaded
    // A material whose colour is colours[i] takes rows 8i to 8i + 7 of the ramp. The first match
    // counts, and a material with none takes the first rows.
    VEC(uint32_t) colours;
    uint32_t edge_colour;
    float edge_width;
    float ramp_scale; // u = (N.L + 1) * ramp_scale
} HspToon;

typedef struct HspModelLook {
    HspShape shape;
    int32_t texture; // an id whose texture has pixels, or HSP_NO_TEXTURE
    uint32_t colour;
    bool keyed;           // at efx.x 256 it is mixed by its texels' alpha, and not copied
    float size[2];        // sx and sy; for a line, its width in pixels
    int32_t rectangle[4]; // x0, y0, x1, y1 in texels, as written
    int32_t divisions[2]; // of a mesh or a map's window
    uint32_t mesh_mode;
    int32_t line_cell; // of a textured line
    float scale[3];    // modelscale, which multiplies the vertices
    unsigned order;    // modelorder: 0 turns about X, Y, Z; 1 about Z, Y, X; 2 about Z, X, Y
    HspMap map;

    // Of HSP_SHAPE_FILE. The model is also in the script's model_set, under the same handle.
    ModelFileName file;
    const Model *model;
    bool recoloured; // dxfload gave a `colour`, which replaces that of every material
    HspShading shading;
    HspToon toon;
} HspModelLook;

typedef struct HspTexture {
    Span span;          // the command that took this id
    ModelFileName file; // no text for one that has no file
    const char *path;   // where the file was found
    bool keyed;         // texels of `key` have alpha 0, and all others 255
    uint32_t key;
    bool padded;      // with black, to powers of two
    uint32_t ramp_of; // maketoon: the model whose colours make the picture, plus 1

    // The finished picture, keyed and padded: R, G, B and A for each texel, from the top left.
    // NULL for an id that is free, or whose picture the script paints while it runs.
    const Image *image;
    const uint8_t *rgba;
    uint32_t width;
    uint32_t height;
} HspTexture;

// What setfont and falpha leave for fprt.
typedef struct HspFont {
    int32_t texture; // HSP_NO_TEXTURE if the script has no font
    int32_t cell_size[2];
    int32_t step;
    bool keyed;
    int32_t blend; // as efx.x
} HspFont;

typedef enum HspClear {
    HSP_CLEAR_COLOUR,
    HSP_CLEAR_NOTHING,
    HSP_CLEAR_TEXTURE,
    HSP_CLEAR_BLUR
} HspClear;

typedef struct HspBackground {
    HspClear clear;
    uint32_t colour;
    int32_t texture;
    int32_t blur; // black is mixed in at blur / 255
} HspBackground;

typedef enum HspOverlayKind {
    HSP_OVERLAY_TEXT,      // fprt
    HSP_OVERLAY_RECTANGLE, // hgrect
    HSP_OVERLAY_IMAGE,     // hgrotate
    HSP_OVERLAY_LINE,      // hgline
} HspOverlayKind;

// Something that the script draws over every frame, with constant arguments. Sizes are in pixels.
typedef struct HspOverlay {
    HspOverlayKind kind;
    uint32_t statement;
    int32_t at[2]; // the top left of a text, the centre of a quad, or the start of a line
    int32_t to[2]; // the end of a line, or the size of a quad
    float angle;
    uint32_t colour;
    int32_t gmode;          // 0 and 1 copy, 2 keyed, 3 and 4 mix, 5 add, 6 darken
    int32_t rate;           // gmode's, up to 256
    int32_t texture;        // of an image; it has pixels
    int32_t source[2];      // the image's top left texel...
    int32_t source_size[2]; // ...and its size in texels
    Str text;
    HspFont font; // its texture has pixels
} HspOverlay;

typedef struct HspLook {
    uint32_t width; // of the window, in pixels
    uint32_t height;
    HspBackground background;
    HspFont font;
    VEC(HspTexture) textures; // by id
    VEC(HspModelLook) models; // by handle, beside HspScript.models
    VEC(HspOverlay) overlays; // in the order of drawing
} HspLook;

#endif
