// Brings one track to the fewest keys that say the same, in one form for all its spellings.
#ifndef ANIMC_CLIP_REDUCE_H
#define ANIMC_CLIP_REDUCE_H

#include "clip/clip.h"

// Quantises rotations, so that their values are whole numbers up to ANIMC_KEY_ONE, and drops the
// keys that change nothing. A track that never leaves `rest` comes back with no keys.
ClipTrack clip_track_reduce(Arena *arena, const ClipTrack *track, const animc_transform *rest);

// Drops, in place, keys that lie within `tolerance` of the straight way between those that stay.
// Values above 1 count relatively. Rotations must be of unit length and times must rise.
// The first and last keys stay. Returns the new count.
size_t clip_keys_thin(ClipKey *keys, size_t count, ClipChannel channel, float tolerance);
// The same, but values of any size may differ by `distance` and no more.
size_t clip_keys_thin_within(ClipKey *keys, size_t count, ClipChannel channel, float distance);

// Of a run of equal keys only the ends matter, and of those only the ones that face a change.
// Drops the others in place, and returns the new count. There must be a key, and one stays.
size_t clip_keys_drop_repeats(ClipKey *keys, size_t count);

#endif
