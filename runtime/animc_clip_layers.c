/* Mixes poses. See animc_clip_layers.h. */
#include "animc_clip_layers.h"

#include "animc_clip_math.h"

static float layer_weight(float weight, const float *mask, size_t bone) {
    float product = mask != NULL ? f_mul(weight, mask[bone]) : weight;
    return weight > 0.0f && product > 0.0f ? product : 0.0f;
}

/* Neighbours mostly have one weight, and are then blended in one call, several at a time. */
void animc_layer_over(animc_transform *bones, const animc_transform *layer, float weight,
                      const float *mask, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        float share = layer_weight(weight, mask, first);
        while (end < count && layer_weight(weight, mask, end) == share) {
            end++;
        }
        if (share > 0.0f) {
            animc_clip_blend(bones + first, layer + first, share, end - first, bones + first);
        }
    }
}

/* ---- The weighted mean ---- */

/* NULL if no layer has a weight there. */
static const animc_transform *heaviest_layer(const animc_layer *layers, size_t layer_count,
                                             size_t bone, float *total) {
    const animc_transform *heaviest = NULL;
    float most = 0.0f;
    *total = 0.0f;
    for (const animc_layer *layer = layers; layer_count-- > 0; layer++) {
        float weight = layer_weight(layer->weight, layer->mask, bone);
        *total = f_add(*total, weight);
        if (weight > most) {
            most = weight;
            heaviest = layer->bones + bone;
        }
    }
    return heaviest;
}

static void floats_add_weighted(const float *values, float weight, size_t count, float *sum) {
    for (size_t i = 0; i < count; i++) {
        sum[i] = f_add(sum[i], f_mul(values[i], weight));
    }
}

/* q and -q are one rotation, so each is first brought to the side of the heaviest. */
static void layers_mean(const animc_layer *layers, size_t layer_count, size_t bone,
                        const animc_transform *heaviest, float total, animc_transform *out) {
    animc_transform sum;
    transform_set_identity(&sum);
    sum.rotation[3] = sum.scale[0] = sum.scale[1] = sum.scale[2] = 0.0f;
    for (const animc_layer *layer = layers; layer_count-- > 0; layer++) {
        float share = f_div(layer_weight(layer->weight, layer->mask, bone), total);
        if (share > 0.0f) {
            const animc_transform *pose = layer->bones + bone;
            bool is_opposed = floats_dot(pose->rotation, heaviest->rotation, 4) < 0.0f;
            floats_add_weighted(pose->rotation, is_opposed ? -share : share, 4, sum.rotation);
            floats_add_weighted(pose->translation, share, 3, sum.translation);
            floats_add_weighted(pose->scale, share, 3, sum.scale);
        }
    }
    floats_normalise(sum.rotation, 4);
    transforms_copy(&sum, 1, out);
}

void animc_layers_blend(const animc_skeleton *skeleton, const animc_layer *layers,
                        size_t layer_count, animc_transform *out) {
    for (size_t bone = 0; bone < skeleton->bone_count; bone++) {
        float total;
        const animc_transform *heaviest = heaviest_layer(layers, layer_count, bone, &total);
        if (heaviest != NULL) {
            layers_mean(layers, layer_count, bone, heaviest, total, out + bone);
        } else {
            animc_clip_sample_bone(skeleton, NULL, 0.0f, (unsigned)bone, out + bone);
        }
    }
}

/* ---- Additive layers ---- */

void animc_layer_difference(const animc_transform *reference, const animc_transform *pose,
                            size_t count, animc_transform *change) {
    for (; count > 0; count--, reference++, pose++, change++) {
        float back[4];
        for (size_t axis = 0; axis < 3; axis++) {
            float scale = reference->scale[axis];
            back[axis] = -reference->rotation[axis];
            change->translation[axis] =
                f_sub(pose->translation[axis], reference->translation[axis]);
            change->scale[axis] = scale != 0.0f ? f_div(pose->scale[axis], scale) : 1.0f;
        }
        back[3] = reference->rotation[3];
        rotation_multiply(back, pose->rotation, change->rotation);
    }
}

void animc_layer_add(animc_transform *bones, const animc_transform *change, float weight,
                     const float *mask, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float share = layer_weight(weight, mask, i);
        if (share == 0.0f) {
            continue;
        }
        animc_transform part;
        transform_set_identity(&part);
        animc_clip_blend(&part, change + i, share, 1, &part);
        rotation_multiply(bones[i].rotation, part.rotation, bones[i].rotation);
        for (size_t axis = 0; axis < 3; axis++) {
            bones[i].translation[axis] = f_add(bones[i].translation[axis], part.translation[axis]);
            bones[i].scale[axis] = f_mul(bones[i].scale[axis], part.scale[axis]);
        }
    }
}

/* ---- Masks ---- */

/* The bones of the branch are first marked in the mask itself, by a value that no weight has.
 * Parents come first among the joints, so one pass hands the mark down. */
void animc_mask_branch(const animc_skeleton *skeleton, unsigned bone, float weight, float *mask) {
    const uint32_t mark = F_SIGN | F_INFINITY;
    if (bone >= skeleton->bone_count) {
        return;
    }
    mask[bone] = f_from_bits(mark);
    for (size_t i = 0; skeleton->joints != NULL && i < skeleton->bone_count; i++) {
        const animc_joint *joint = skeleton->joints + i;
        if (joint->parent != ANIMC_NO_BONE && f_bits(mask[joint->parent]) == mark) {
            mask[joint->bone] = f_from_bits(mark);
        }
    }
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        if (f_bits(mask[i]) == mark) {
            mask[i] = weight > 0.0f ? weight : 0.0f;
        }
    }
}
