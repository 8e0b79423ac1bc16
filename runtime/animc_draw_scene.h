/* The animc runtime: draws a scene as HGIMG3 does. For a script that was built with --draw:
 *
 *     animc_scene_tick(&scene);
 *     game_draw(&scene, &list);                                  the rest of hgdraw
 *     animc_draw_text(&list, &game_art.font, "SCORE 100", 8, 8);     fprt
 *
 * Drawing only reads the scene, so a frame may be drawn twice or not at all. */
#ifndef ANIMC_DRAW_SCENE_H
#define ANIMC_DRAW_SCENE_H

#include "animc_draw.h"
#include "animc_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Tables. Colours are 0xRRGGBB, and a texture is an id in the art's `textures`. ---- */

enum { ANIMC_NO_TEXTURE = -1 };

/* The efx.x of an opaque object, which is also the default of `falpha`. */
enum { ANIMC_EFX_OPAQUE = 256 };

typedef struct animc_scene_drawing animc_scene_drawing;
typedef struct animc_shape animc_shape;

/* Adds the draws of one object. A shape names its own, so a program links only the kinds it has. */
typedef void animc_shape_code(const animc_scene_drawing *drawing, const animc_shape *shape, int id);
animc_shape_code animc_shape_plate; /* unlit quads, with UVs in texels */
animc_shape_code animc_shape_solid; /* a box, a lit plate or a mesh */
animc_shape_code animc_shape_line;  /* one pixel wide, or a textured strip */
animc_shape_code animc_shape_sprite;
animc_shape_code animc_shape_map;   /* a window onto a map of cells */
animc_shape_code animc_shape_model; /* from a .x, .mx or DXF file */

/* Each pass draws these in turn. */
enum { ANIMC_KIND_MODEL, ANIMC_KIND_SPRITE, ANIMC_KIND_PRIMITIVE };
/* modelshade. */
enum { ANIMC_SHADE_FLAT, ANIMC_SHADE_LIT, ANIMC_SHADE_HALF_LAMBERT };

typedef struct animc_toon {
    const uint16_t *rows; /* by material: its row of the ramp, which is the shape's texture */
    float ramp_scale;
    float edge_width;
    uint32_t edge_colour;
} animc_toon;

/* What one model of a script looks like. Each kind reads only some of it. */
struct animc_shape {
    animc_shape_code *code; /* NULL for a model that cannot be drawn */
    uint8_t kind;
    uint8_t order; /* modelorder */
    uint8_t shade;
    bool keyed;
    bool recoloured; /* `colour` replaces that of a model's materials */
    int32_t texture;
    uint32_t colour;
    const animc_vertex *vertices;
    const uint32_t *indices; /* NULL for quads */
    uint32_t vertex_count;
    uint32_t index_count;
    int32_t texels[4]; /* x0, y0, x1, y1 of a sprite, a plate or a line's strip */
    float width;       /* of a line's strip, in pixels */
    uint32_t map;      /* in the art's `maps` */
    const animc_model_extras *model;
    const animc_toon *toon; /* or NULL */
    float scale[3];         /* of a model's vertices */
};

/* Cells are numbered as a font's characters are. The map repeats beyond its edges. */
typedef struct animc_map {
    const uint16_t *cells; /* row by row */
    int32_t size[2];       /* in cells */
    int32_t window[2];     /* in cells */
    int32_t cell_size[2];  /* in texels */
    int32_t scroll[2];     /* in pixels */
} animc_map;

/* Character c is the cell in column c % 16 and row c / 16. */
typedef struct animc_font {
    const animc_texture *texture;
    int32_t cell_size[2];
    int32_t step;
    int32_t efx; /* falpha */
    bool keyed;
} animc_font;

enum {
    ANIMC_CLEAR_COLOUR,  /* clscolor */
    ANIMC_CLEAR_NOTHING, /* clscolor -1 */
    ANIMC_CLEAR_TEXTURE, /* clstex */
    ANIMC_CLEAR_BLUR     /* clsblur: black is mixed into the last frame */
};

/* To change any of it while the game runs, pass a changed copy to ID_draw_with. */
typedef struct animc_scene_art {
    const animc_shape *shapes;     /* by model */
    const animc_texture *textures; /* by id; one that the script leaves empty has no texels */
    const animc_map *maps;
    uint32_t shape_count;
    uint32_t texture_count;
    uint16_t width; /* of the window */
    uint16_t height;
    uint8_t clear;
    int32_t clear_value; /* the colour, the texture, or how much black in 255ths */
    animc_font font;
} animc_scene_art;

/* ---- A frame ---- */

/* What ID_draw hands to the runtime. The last four are working room for the largest model, and are
 * NULL where no model needs them. */
struct animc_scene_drawing {
    const animc_scene *scene;
    const animc_scene_art *art;
    animc_draw_list *list;
    animc_transform *bones;
    animc_matrix *world;
    animc_matrix *palette;
    float *look;
};

/* Begins the list, and fills it with the background, the camera and every object that is shown.
 * While it works, each OBJ_SORT object borrows one vertex of the list's room. */
void animc_draw_scene(const animc_scene_drawing *drawing);

/* ---- Direct drawing, in pixels from the top left. Each adds to the end of the list. ---- */

/* gmode. Modes 0 and 1 copy, 2 leaves out clear texels, 3 and 4 mix, 5 adds and 6 darkens. */
typedef struct animc_gmode {
    int32_t mode;
    int32_t width; /* the texels that animc_draw_rotated takes */
    int32_t height;
    int32_t rate; /* from 0 to 256 */
} animc_gmode;

/* fprt. */
void animc_draw_text(animc_draw_list *list, const animc_font *font, const char *text, int32_t x,
                     int32_t y);

/* hgrect, hgrotate and hgline. Quads are centred on (x, y). A NULL `gmode` copies. */
void animc_draw_rect(animc_draw_list *list, const animc_gmode *gmode, uint32_t colour, int32_t x,
                     int32_t y, float angle, int32_t width, int32_t height);
void animc_draw_rotated(animc_draw_list *list, const animc_gmode *gmode,
                        const animc_texture *texture, int32_t u, int32_t v, int32_t x, int32_t y,
                        float angle, int32_t width, int32_t height);
void animc_draw_line(animc_draw_list *list, const animc_gmode *gmode, uint32_t colour, int32_t x0,
                     int32_t y0, int32_t x1, int32_t y1);

#ifdef __cplusplus
}
#endif

#endif
