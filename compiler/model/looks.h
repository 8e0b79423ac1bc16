// Keys that move no bone: morph weights, alphas, textures and display switches. A reader lists
// them by name on its clip, and they find their slots in a look once the clip has a model.
// runtime/animc_model_extras.h says what a look is.
#ifndef ANIMC_MODEL_LOOKS_H
#define ANIMC_MODEL_LOOKS_H

#include "clip/extras.h"
#include "model/model.h"

// Each such key becomes a run of its own, so this bounds the compiler's memory.
#define MOST_LISTED_LOOK_KEYS 1000000

typedef enum LookKind { LOOK_MORPH, LOOK_ALPHA, LOOK_TEXTURE, LOOK_SWITCH, LOOK_KINDS } LookKind;

// Keys for one thing, in order of time. Several runs may be for the same thing.
typedef struct LookRun {
    LookKind kind;
    Span span;
    // The bone under which the file keeps them: by name, or else by number. With neither (NULL
    // and -1) they belong to no bone.
    const char *bone;
    int32_t bone_number;
    MeshName base; // of a morph; a NULL name means that the serial counts
    MeshName target;
    const char *material; // of an alpha or a texture
    const char *texture;  // the value of a texture's keys; empty for the material's own
    int32_t display_switch;
    bool stepped;
    const animc_look_key *keys;
    size_t key_count;
} LookRun;

typedef struct LookKeys {
    VEC(LookRun) runs;
} LookKeys;

// Those from frame 0 to `last_frame`. NULL after an error.
const LookKeys *looks_of_listed_keys(Context *context, const ExtraKeys *listed, float last_frame);

// Gives a slot to each thing that can change, and turns each clip's runs into tracks. Keys that
// name nothing in the model are dropped with a warning. False after an error.
bool model_resolve_looks(Context *context, Model *model);

// The name of a slot: that of its morph, or "alpha skin", "texture skin" or "switch 3".
const char *model_slot_name(const Model *model, size_t slot);

#endif
