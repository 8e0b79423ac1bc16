/* Samples and places one bone without the others. See animc_clip.h. */
#include "animc_clip_private.h"

/* A rotation goes through the sampler as a clip of its own, which keeps the bits the same. */
static void bone_rotation(const float *times, const int16_t *keys, uint16_t key_count, float time,
                          animc_transform *transform) {
    static const animc_skeleton lone_bone = {1, NULL, NULL};
    uint16_t group[5];
    animc_clip track;
    animc_transform turned;
    group[0] = ANIMC_TRACKS_ROTATE;
    group[1] = key_count;
    group[2] = 1;
    group[3] = 0;
    group[4] = ANIMC_TRACKS_END;
    track.tracks = group;
    track.floats = times;
    track.rotations = keys;
    animc_clip_sample(&lone_bone, &track, time, &turned);
    floats_copy(turned.rotation, 4, transform->rotation);
}

static void bone_vector(const float *times, const float *keys, size_t key_count, float time,
                        float *out) {
    float share = 0.0f;
    const float *key = key_count > 1 ? keys + 3 * keys_find(times, key_count, time, &share) : keys;
    vector_mix(key, key_count > 1 ? key + 3 : key, share, out);
}

static void bone_from_keys(const animc_clip *clip, float time, unsigned bone,
                           animc_transform *transform) {
    const float *floats = clip->floats;
    const int16_t *rotations = clip->rotations;
    for (const uint16_t *next = clip->tracks; next[0] != ANIMC_TRACKS_END; next += 3u + next[2]) {
        const float *times = floats;
        size_t key_count = next[1];
        if (key_count > 1) {
            floats += key_count;
        }
        for (size_t i = 0; i < next[2]; i++) {
            bool is_wanted = next[3 + i] == bone;
            if (next[0] == ANIMC_TRACKS_ROTATE) {
                if (is_wanted) {
                    bone_rotation(times, rotations, next[1], time, transform);
                }
                rotations += 4 * key_count;
                continue;
            }
            if (is_wanted) {
                bone_vector(times, floats, key_count, time,
                            next[0] == ANIMC_TRACKS_SCALE ? transform->scale
                                                          : transform->translation);
            }
            floats += 3 * key_count;
        }
    }
}

void animc_clip_sample_bone(const animc_skeleton *skeleton, const animc_clip *clip, float time,
                            unsigned bone, animc_transform *transform) {
    transform_set_identity(transform);
    if (bone >= skeleton->bone_count) {
        return;
    }
    if (skeleton->rest != NULL) {
        transforms_copy(skeleton->rest + bone, 1, transform);
    }
    if (clip == NULL || clip->tracks == NULL) {
        return;
    }
    const animc_codec *codec = clip_codec_of(clip);
    if (codec != NULL) {
        codec->decode(codec, time, bone, transform);
    } else {
        bone_from_keys(clip, time, bone, transform);
    }
}

/* The matrix of one transform about `place`, which may be NULL for the origin. */
static void bone_local_matrix(const animc_transform *transform, const float *place,
                              animc_matrix *matrix) {
    animc_joint root;
    animc_skeleton lone_bone;
    root.bone = 0;
    root.parent = ANIMC_NO_BONE;
    if (place != NULL) {
        floats_copy(place, 3, root.place);
    }
    lone_bone.bone_count = 1;
    lone_bone.joints = place != NULL ? &root : NULL;
    lone_bone.rest = NULL;
    animc_clip_matrices(&lone_bone, transform, matrix);
}

/* Takes the transforms from `bones`, or else from the clip. Parents come first among the joints, so
 * one pass from the back meets the bone and then all that are above it. */
static void bone_chain(const animc_skeleton *skeleton, const animc_transform *bones,
                       const animc_clip *clip, float time, unsigned bone, animc_matrix *matrix) {
    animc_transform sampled;
    animc_matrix local;
    transform_set_identity(&sampled);
    bone_local_matrix(&sampled, NULL, matrix);
    for (size_t i = skeleton->bone_count; i-- > 0 && bone < skeleton->bone_count;) {
        const animc_joint *joint = skeleton->joints != NULL ? skeleton->joints + i : NULL;
        if (joint != NULL && joint->bone != bone) {
            continue;
        }
        if (bones == NULL) {
            animc_clip_sample_bone(skeleton, clip, time, bone, &sampled);
        }
        bone_local_matrix(bones != NULL ? bones + bone : &sampled,
                          joint != NULL ? joint->place : NULL, &local);
        animc_matrix_multiply(&local, matrix, matrix);
        bone = joint != NULL ? joint->parent : ANIMC_NO_BONE;
    }
}

void animc_clip_bone_matrix(const animc_skeleton *skeleton, const animc_transform *bones,
                            unsigned bone, animc_matrix *matrix) {
    bone_chain(skeleton, bones, NULL, 0.0f, bone, matrix);
}

void animc_clip_sample_bone_matrix(const animc_skeleton *skeleton, const animc_clip *clip,
                                   float time, unsigned bone, animc_matrix *matrix) {
    bone_chain(skeleton, NULL, clip, time, bone, matrix);
}
