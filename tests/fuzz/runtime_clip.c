// libFuzzer entry: the sampler stays in bounds for any time, playhead, and bytes of a figure.
#include "animc_clip.h"

#include <string.h>

enum { BONES = 3 };

// clang-format off
static const uint16_t tracks[] = {
    ANIMC_TRACKS_ROTATE, 1, 1,     2,
    ANIMC_TRACKS_ROTATE, 3, 2,     0, 1,
    ANIMC_TRACKS_TRANSLATE, 3, 1,  1,
    ANIMC_TRACKS_SCALE, 1, 1,      0,
    ANIMC_TRACKS_END,
};
static const float floats[] = {
    0, 4, 9,
    2, 2, 8,  0, 0, 0,  1, 2, 3,  -1, 5, 0,
    2, 2, 2,
};
static const int16_t rotations[] = {
    0, 23170, 0, 23170,
    0, 0, 0, 32767,      32767, 0, 0, 0,      0, 0, 0, 32767,
    0, 0, 23170, 23170,  23170, 0, 0, 23170,  0, 0, -23170, 23170,
};
// clang-format on
static const animc_clip clip = {9, 0, tracks, floats, rotations};
static const animc_joint joints[BONES] = {
    {1, ANIMC_NO_BONE, {0, 1, 0}}, {0, 1, {0, 2, 0}}, {2, 0, {1, 2, 0}}};
static const animc_skeleton skeleton = {BONES, joints, NULL};

typedef struct Input {
    animc_playhead playhead;
    animc_shown shown;
    float time;
    animc_transform from[BONES];
    animc_transform bones[BONES];
} Input;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {0};
    if (size > 0) {
        memcpy(&input, data, size < sizeof input ? size : sizeof input);
    }
    // Arrays of their own, so that the sanitizer guards both ends of each.
    animc_transform from[BONES];
    animc_transform bones[BONES];
    animc_matrix matrices[BONES];
    memcpy(from, input.from, sizeof from);
    memcpy(bones, input.bones, sizeof bones);

    animc_clip_follow(&skeleton, input.playhead.motion == 1 ? NULL : &clip, &input.playhead,
                      input.time, &input.shown, from, bones);
    animc_clip_matrices(&skeleton, bones, matrices);
    animc_clip_sample(&skeleton, &clip, input.time, bones);
    animc_clip_blend(from, bones, input.time, BONES, bones);
    return 0;
}
