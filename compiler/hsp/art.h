// A script's look, laid out as the tables of runtime/animc_draw_scene.h. They are real: `render`
// draws from them in memory, and gen/c/scene/art.h prints them.
#ifndef ANIMC_HSP_ART_H
#define ANIMC_HSP_ART_H

#include "animc_draw_scene.h"
#include "hsp/look.h"
#include "image/texture.h"
#include "review/page.h"

// Of all meshes and map windows together. It keeps the generated C within a few tens of megabytes.
enum { HSP_MAX_DRAWN_CELLS = 1 << 18 };

// What drawing one object can take, at most.
typedef struct HspDrawRoom {
    uint32_t draws;
    uint32_t vertices;
    uint32_t nodes;
    uint32_t bindings;
    uint32_t look_size;
} HspDrawRoom;

typedef struct HspArt {
    const HspLook *look;
    animc_scene_art tables;
    size_t map_count;
    TextureSet textures;
    const uint32_t *texture_numbers; // by id: its place in `textures`, or NAME_NONE
    HspDrawRoom room;
} HspArt;

// A material's colour as 0xRRGGBB, by which it finds its rows of a toon ramp.
uint32_t hsp_toon_colour(const animc_material *material);

// `place` is the start of the script. NULL after an error.
const HspArt *hsp_art_lay_out(Context *context, const HspLook *look, animc_texture_format format,
                              Span place);

animc_font hsp_art_font(const animc_scene_art *tables, const HspFont *font);

// Adds rows for `build --stats`, with 32-bit pointers. The models from files are not among them.
void hsp_art_costs(Arena *arena, const HspArt *art, Costs *costs);

#endif
