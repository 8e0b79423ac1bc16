// libFuzzer entry: compressed clips, crowds, layers and IK stay in bounds for any time, bone,
// weight or target, and any bytes of a pose. Most inputs play a stock clip. A few have their own
// keys compressed, which is a hundred times slower, so that the encoders meet any keys too.
#include "animc_clip_ik.h"
#include "animc_clip_layers.h"
#include "base/hash.h"
#include "clip/rig.h"
#include "reader.h"

#include <math.h>
#include <string.h>

enum {
    BONES = 4,
    KEYS = 5,
    CROWD = 3,
    WAVE_KEYS = 200,
    STOCK_CLIPS = 4,
    INPUTS_FOR_EACH_COMPRESSED = 256
};

typedef struct Input {
    uint8_t stock;
    uint8_t wish;
    uint8_t precision;
    uint8_t wave; // the pace of a smooth track, which makes splines worth their while
    uint8_t gaps[KEYS];
    float time;
    float weight;
    animc_limb limb;
    animc_sight sight;
    float target[3];
    float pole[3];
    float mask[BONES];
    float keys[BONES][KEYS][4];
    animc_transform poses[CROWD][BONES];
} Input;

static ClipTrack track_of(Arena *arena, const Input *input, uint32_t bone) {
    bool is_wave = bone == 0 && input->wave > 0;
    ClipTrack track = {bone, (ClipChannel)(bone % CLIP_CHANNEL_COUNT), NULL,
                       is_wave           ? WAVE_KEYS
                       : input->wave > 0 ? 1
                                         : KEYS};
    ClipKey *keys = ARENA_ARRAY(arena, ClipKey, track.key_count);
    for (size_t i = 0; i < track.key_count; i++) {
        float gap = is_wave ? 1 : (float)(input->gaps[i] % 8) / 2;
        keys[i].time = i > 0 ? keys[i - 1].time + gap : 0;
        for (size_t part = 0; part < 4; part++) {
            float given = input->keys[bone][i % KEYS][part];
            float wave = sinf((float)(i * input->wave * (part + 3)) / 1024) + (float)part / 2;
            keys[i].value[part] = is_wave ? wave : isfinite(given) ? given : 0;
        }
        // A reader refuses a zero rotation.
        keys[i].value[3] = keys[i].value[3] != 0 ? keys[i].value[3] : 1;
    }
    track.keys = keys;
    return track;
}

static const PackedSet *pack(Context *context, const Input *input) {
    Arena *arena = context->arena;
    ClipSet *set = ARENA_NEW(arena, ClipSet);
    ClipTrack *tracks = ARENA_ARRAY(arena, ClipTrack, BONES);
    for (uint32_t bone = 0; bone < BONES; bone++) {
        VEC_PUSH(arena, &set->bones, clip_bone_new("bone"));
        VEC_LAST(&set->bones).parent = bone > 0 ? bone - 1 : NAME_NONE;
        VEC_LAST(&set->bones).joint[1] = (float)bone;
        tracks[bone] = track_of(arena, input, bone);
    }
    VEC_PUSH(arena, &set->clips,
             (Clip){.name = "clip",
                    .ticks_per_second = input->wish & 2 ? 30 : 0,
                    .tracks = tracks,
                    .track_count = BONES});
    const ClipTolerance tolerance = {.distance = ldexp(1, input->precision % 32 - 12),
                                     .reach = input->wish & 4 ? 1 : 0,
                                     .prefer_speed = input->wish & 1};
    return clip_set_pack_within(context, set, &tolerance);
}

static void play(Arena *arena, const PackedSet *packed, const Input *input) {
    const animc_skeleton *skeleton = &packed->skeleton;
    // Arrays of their own, so that the sanitizer guards both ends of each.
    animc_transform poses[CROWD][BONES];
    animc_transform bones[BONES];
    animc_matrix matrices[CROWD * BONES];
    animc_transform alone;
    float mask[BONES];
    memcpy(poses, input->poses, sizeof poses);
    memcpy(mask, input->mask, sizeof mask);

    animc_clip_sample(skeleton, packed->clips, input->time, bones);
    animc_clip_sample_bone(skeleton, packed->clips, input->time, input->sight.bone, &alone);
    animc_clip_sample_bone_matrix(skeleton, packed->clips, input->time, input->limb.end, matrices);
    animc_mask_branch(skeleton, input->limb.upper, input->weight, mask);
    const animc_layer layers[] = {{poses[0], input->weight, mask}, {bones, input->time, NULL}};
    animc_layers_blend(skeleton, layers, 2, poses[0]);
    animc_layer_difference(bones, poses[1], BONES, poses[1]);
    animc_layer_add(poses[0], poses[1], input->weight, mask, BONES);
    animc_layer_over(poses[0], poses[2], input->weight, mask, BONES);
    animc_ik_reach(skeleton, poses[2], &input->limb, input->target, input->pole, input->weight);
    animc_ik_aim(skeleton, bones, &input->sight, input->target, input->pole, input->weight);
    const animc_rig rig = {skeleton, clip_rig_steps(arena, packed, NULL), NULL};
    animc_rig_place(&rig, poses[0], sizeof poses[0], matrices, CROWD);
}

// One in each form.
static const PackedSet *stock_clip(size_t number) {
    static const PackedSet *stock[STOCK_CLIPS];
    static Context *context;
    static const Input recipes[STOCK_CLIPS] = {
        [CLIP_FORM_KEYS] = {.precision = 8, .wish = 1, .gaps = {0, 2, 0, 4, 2}},
        [CLIP_FORM_SHORT_KEYS] = {.precision = 6, .gaps = {0, 2, 3, 4, 2}},
        [CLIP_FORM_SPLINES] = {.precision = 3, .wave = 12},
        [CLIP_FORM_FLAT] = {.precision = 6, .wish = 1, .wave = 60},
    };
    if (stock[number] == NULL) {
        Input recipe = recipes[number];
        for (size_t i = 0; i < (size_t)BONES * KEYS * 4; i++) {
            recipe.keys[i / 4 / KEYS][i / 4 % KEYS][i % 4] = sinf((float)(i * i));
        }
        context = context != NULL ? context : context_new(arena_create());
        stock[number] = pack(context, &recipe);
        if (stock[number] == NULL || clip_form(stock[number], 0) != number) {
            abort();
        }
    }
    return stock[number];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {0};
    if (size > 0) {
        memcpy(&input, data, size < sizeof input ? size : sizeof input);
    }
    Context *context = context_new(arena_create());
    // By a hash, which the fuzzer cannot learn to favour.
    bool has_own_keys =
        hash32((Str){(const char *)&input, sizeof input}) % INPUTS_FOR_EACH_COMPRESSED == 0;
    const PackedSet *packed =
        has_own_keys ? pack(context, &input) : stock_clip(input.stock % STOCK_CLIPS);
    if (packed != NULL) {
        play(context->arena, packed, &input);
    }
    return reader_end(context, packed != NULL);
}
