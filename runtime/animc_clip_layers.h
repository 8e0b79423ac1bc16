/* The animc runtime: mixing poses, bone by bone.
 *
 * A mask has a weight for each bone, which multiplies the weight of its layer. NULL is a mask of
 * ones. Weights below 0 (or NaN) count as 0. Every array has `count` elements, one for each bone.
 */
#ifndef ANIMC_CLIP_LAYERS_H
#define ANIMC_CLIP_LAYERS_H

#include "animc_clip.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Moves `bones` towards `layer`, as animc_clip_blend does. Where the weight is 1, it takes over. */
void animc_layer_over(animc_transform *bones, const animc_transform *layer, float weight,
                      const float *mask, size_t count);

typedef struct animc_layer {
    const animc_transform *bones;
    float weight;
    const float *mask;
} animc_layer;

/* The weighted mean of any number of poses. The weights need not add up to 1, and the order of the
 * layers does not matter. A bone that no layer weighs is at rest. `out` may be any layer's bones.
 */
void animc_layers_blend(const animc_skeleton *skeleton, const animc_layer *layers,
                        size_t layer_count, animc_transform *out);

/* The change that leads from `reference` to `pose`. `change` may be either. */
void animc_layer_difference(const animc_transform *reference, const animc_transform *pose,
                            size_t count, animc_transform *change);

/* Lays a change on `bones`: its rotation turns a bone in the bone's own axes, its translation is
 * added, and its scale multiplies. A weight above 1 counts as 1. */
void animc_layer_add(animc_transform *bones, const animc_transform *change, float weight,
                     const float *mask, size_t count);

/* Gives a bone and all below it one weight, and leaves the rest of the mask as it is. */
void animc_mask_branch(const animc_skeleton *skeleton, unsigned bone, float weight, float *mask);

#ifdef __cplusplus
}
#endif

#endif
