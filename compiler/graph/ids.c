// Gives motions, flags, cues and kinds of boxes their C identifiers.
#include "graph/ids.h"

#include "base/diag.h"
#include "base/text/ident.h"
#include "graph/passes.h"

#include <string.h>

// Adding to this list would rename the constants of released assets.
#define GRAPH_IDS                                                                                  \
    "FINGERPRINT", "FILL_LENGTH", "MOTION_*", "EVENT_*", "SAVE_*", "STATE_*", "LAYOUT_*",          \
        "BONE_*", "POSES_*"

const char *const graph_reserved_ids[] = {GRAPH_IDS, NULL};

const char *const character_reserved_ids[] = {
    GRAPH_IDS,     "FLAG_*",       "CUE_*",         "BOX_*",     "MASK_*",   "ADDITIVE_*",
    "NODE_*",      "MESH_*",       "MATERIAL_*",    "TEXTURE_*", "CLIP_*",   "MORPH_*",
    "MAX_*",       "LOOK_SIZE",    "CELL_*",        "SHEET_*",   "SPRITE_*", "SELECTOR_*",
    "JOINT_COUNT", "CANVAS_WIDTH", "CANVAS_HEIGHT", "PIVOT_X",   "PIVOT_Y",  "PALETTE_SIZE",
    "TILE_COUNT",  NULL,
};

static bool is_reserved(const char *id, const char *const *reserved) {
    for (const char *const *word = reserved; *word != NULL; word++) {
        size_t stem = strcspn(*word, "*");
        if ((*word)[stem] == '*' ? strncmp(id, *word, stem) == 0 : strcmp(id, *word) == 0) {
            return true;
        }
    }
    return false;
}

void graph_identify_motions(Context *context, GraphMotion *motions, const ChosenId *chosen,
                            uint32_t count, const char *const *reserved) {
    Arena *arena = context->arena;
    const char **names = ARENA_ARRAY(arena, const char *, count);
    size_t name_count = 0;
    Names given = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (chosen[i].id == NULL) {
            names[name_count++] = motions[i].name;
            continue;
        }
        motions[i].id = str_upper(arena, str_of(chosen[i].id));
        names_add(arena, &given, str_of(motions[i].id), NULL);
        if (is_reserved(motions[i].id, reserved)) {
            diag_error(context, chosen[i].span, "id-collision",
                       "generated code keeps the id '%s' for itself", motions[i].id);
        }
    }
    const char **ids = ident_assign(arena, names, name_count, reserved);
    for (uint32_t i = 0; i < count; i++) {
        if (chosen[i].id != NULL) {
            continue;
        }
        motions[i].id = *ids++;
        if (names_find(&given, str_of(motions[i].id)) != NAME_NONE) {
            diag_error(context, motions[i].span, "id-collision",
                       "--clips gives the id '%s' to another motion; give '%s' an id too",
                       motions[i].id, motions[i].name);
        }
    }
}

void graph_identify_names(Arena *arena, GraphName *names, size_t count) {
    const char **texts = ARENA_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        texts[i] = names[i].name;
    }
    const char **ids = ident_assign(arena, texts, count, NULL);
    for (size_t i = 0; i < count; i++) {
        names[i].id = ids[i];
    }
}
