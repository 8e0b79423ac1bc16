// Prints what a scene looks like: ID_art, ID_draw and ID_draw_with.
#ifndef ANIMC_GEN_C_SCENE_ART_H
#define ANIMC_GEN_C_SCENE_ART_H

#include "gen/c/file.h"
#include "hsp/art.h"

// By model handle: what the script calls it, and the prefix under which c_model printed its file.
typedef struct CArtNames {
    const char *const *constants; // "GAME_MODEL_CRATE"
    const char *const *suffixes;  // "CRATE"
    const char *const *model_ids; // "game_xfile_hero"; NULL for a handle without a file
} CArtNames;

// Appends to an open header and source, after the models.
void c_scene_art(CFiles *files, const HspArt *art, CArtNames names);

#endif
