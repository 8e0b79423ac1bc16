// Lays clips out as the sampler's tables. Rotations are quantised, keys that repeat their
// neighbours and tracks that stay at rest are dropped, and equal clips share their arrays.
#ifndef ANIMC_CLIP_PACK_H
#define ANIMC_CLIP_PACK_H

#include "animc_clip_coded.h"
#include "clip/clip.h"
#include "clip/tolerance.h"

// The lengths of an animc_clip's arrays, in elements.
typedef struct PackedLengths {
    size_t tracks;
    size_t floats;
    size_t rotations;
    size_t owner; // the first clip that has these very arrays
} PackedLengths;

// Every clip starts as keys. animc_clip_coded.h describes the other forms.
typedef enum ClipForm {
    CLIP_FORM_KEYS,
    CLIP_FORM_SHORT_KEYS,
    CLIP_FORM_SPLINES,
    CLIP_FORM_FLAT,
} ClipForm;

// What became of a clip under a tolerance.
typedef struct CodedClip {
    ClipForm form;
    const animc_codec *codec; // the first member of the form's struct; NULL for keys
    size_t stream_length;     // the elements of its bits, points or frames, with their padding
    size_t bytes;             // of that struct and its arrays, with 32-bit pointers
    uint64_t hash;            // of them
    double error;             // the largest on any frame
    double error_between;     // the largest halfway between two frames
} CodedClip;

// `skeleton` and `clips` can be handed to the runtime as they are.
typedef struct PackedSet {
    const ClipSet *source;
    const struct PackedSet *exact; // the same clips without a tolerance; may be this very set
    animc_skeleton skeleton;
    const animc_clip *clips;
    const PackedLengths *lengths; // by clip
    const CodedClip *coded;       // by clip; NULL without a tolerance
    size_t clip_count;
    size_t bytes;         // of all tables, with 32-bit pointers
    uint64_t fingerprint; // of the tables and the bones' names
} PackedSet;

// Reports a limit that is passed, and then returns NULL. The set must outlive the result.
const PackedSet *clip_set_pack(Context *context, const ClipSet *set);
// The same, but each clip takes the best form that stays within the tolerance, if there is one.
const PackedSet *clip_set_pack_within(Context *context, const ClipSet *set,
                                      const ClipTolerance *tolerance);

ClipForm clip_form(const PackedSet *set, size_t clip);
const char *clip_form_name(ClipForm form);

// What a clip's own arrays cost: nothing if it shares another's.
size_t clip_packed_bytes(const PackedSet *set, size_t clip);

// One group of a packed clip, with its part of each array.
typedef struct PackedGroup {
    ClipChannel channel;
    size_t key_count;
    size_t bone_count;
    const uint16_t *bones;
    const float *times;       // NULL for a single key
    const float *vectors;     // NULL for rotations
    const int16_t *rotations; // NULL for other channels
} PackedGroup;

// Takes the first group off `rest`, a copy of a clip. False when there is none, as in a
// compressed clip: walk those of PackedSet.exact.
bool clip_next_group(animc_clip *rest, PackedGroup *group);

#endif
