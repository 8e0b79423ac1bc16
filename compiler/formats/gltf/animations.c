// Reads glTF's animations into clips, which are timed in seconds. A channel pairs one property of
// a node with a sampler, which has the times, the values and the way between them.
#include "clip/hermite.h"
#include "formats/gltf/reader.h"
#include "model/geometry.h"
#include "model/looks.h"

#include <math.h>
#include <string.h>

// Of all clips, once steps and curves have become straight keys.
#define MOST_KEYS 16000000

typedef enum Interpolation { LINEAR, STEP, CUBIC_SPLINE, INTERPOLATION_COUNT } Interpolation;

// After the channels of a bone comes that of the morph weights.
enum { PATH_WEIGHTS = CLIP_CHANNEL_COUNT, PATH_COUNT };

typedef struct Sampler {
    const JsonValue *json;
    const Accessor *times;
    const Accessor *values;
    Interpolation interpolation;
    ClipChannel channel; // a morph's weight is read as the x of a translation
    size_t lanes;        // the number of values that each key has: one for each morph, or else 1
} Sampler;

typedef struct ClipReader {
    Gltf *gltf;
    const JsonValue *samplers;
    VEC(ClipTrack) tracks;
    LookKeys *looks;
    float duration;
    uint32_t number;    // from 1
    uint32_t *keyed_by; // by node and path: the number of the last clip that had it
} ClipReader;

static size_t find_word(const char *word, const char *const *words, size_t count) {
    size_t i = 0;
    while (i < count && strcmp(word, words[i]) != 0) {
        i++;
    }
    return i;
}

// ---- Samplers ----

static bool open_sampler(ClipReader *reader, const JsonValue *channel, Sampler *sampler,
                         size_t width) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    Gltf *gltf = reader->gltf;
    Context *context = gltf->context;
    const JsonValue *index = json_need(context, channel, "sampler", JSON_NUMBER);
    int64_t number =
        json_as_integer(context, index, 0, (int64_t)json_count(reader->samplers) - 1, -1);
    const JsonValue *json =
        number < 0 ? NULL
                   : json_as(context, json_at(reader->samplers, (size_t)number), JSON_OBJECT);
    const JsonValue *way = json_get(json, "interpolation");
    sampler->json = json;
    sampler->interpolation = (Interpolation)find_word(json_as_text(context, way, "LINEAR"),
                                                      interpolations, INTERPOLATION_COUNT);
    if (sampler->interpolation == INTERPOLATION_COUNT) {
        diag_error(context, way->span, "model-value",
                   "an interpolation is LINEAR, STEP or CUBICSPLINE");
        return false;
    }
    sampler->times = gltf_accessor(gltf, json_need(context, json, "input", JSON_NUMBER),
                                   (AccessorUse){"times", 1, 1, false});
    sampler->values = gltf_accessor(gltf, json_need(context, json, "output", JSON_NUMBER),
                                    (AccessorUse){"these keys", width, width, false});
    if (!sampler->times || !sampler->values) {
        return false;
    }
    uint64_t wanted = (uint64_t)sampler->times->count * sampler->lanes *
                      (sampler->interpolation == CUBIC_SPLINE ? 3 : 1);
    if (sampler->values->count != wanted) {
        diag_error(context, json->span, "model-count",
                   "this sampler has %zu times, so it needs %.0f values, not %zu",
                   sampler->times->count, (double)wanted, sampler->values->count);
        return false;
    }
    return true;
}

static HermiteKey read_key(Gltf *gltf, const Sampler *sampler, size_t index, size_t lane) {
    HermiteKey key = {{0}, {0}, {0}};
    accessor_floats(gltf, sampler->times, index, &key.key.time);
    if (sampler->interpolation != CUBIC_SPLINE) {
        accessor_floats(gltf, sampler->values, index * sampler->lanes + lane, key.key.value);
        return key;
    }
    float *parts[3] = {key.tangent_in, key.key.value, key.tangent_out};
    for (size_t i = 0; i < 3; i++) {
        accessor_floats(gltf, sampler->values, (3 * index + i) * sampler->lanes + lane, parts[i]);
    }
    return key;
}

// The keys of one lane, with straight ways between them. A step is two keys at one time.
static bool read_keys(Gltf *gltf, const Sampler *sampler, size_t lane, ClipKeys *keys) {
    Arena *arena = gltf->context->arena;
    HermiteKey last = {{0}, {0}, {0}};
    for (size_t i = 0; i < sampler->times->count; i++) {
        HermiteKey next = read_key(gltf, sampler, i, lane);
        if (next.key.time < last.key.time) {
            diag_error(gltf->context, sampler->json->span, "model-value",
                       "time %zu of this sampler is %g: times must start from 0, and not fall", i,
                       (double)next.key.time);
            return false;
        }
        if (i > 0 && sampler->interpolation == CUBIC_SPLINE) {
            clip_bake_hermite(arena, &last, &next, sampler->channel, keys);
        } else if (i > 0 && sampler->interpolation == STEP && sampler->values->width > 1) {
            last.key.time = next.key.time;
            VEC_PUSH(arena, keys, last.key);
        }
        VEC_PUSH(arena, keys, next.key);
        last = next;
        if (!draft_within_limit(gltf->draft, sampler->json->span, gltf->key_count + keys->count,
                                MOST_KEYS, "keys")) {
            return false;
        }
    }
    gltf->key_count += keys->count;
    return true;
}

// ---- Channels ----

static bool is_near(const float *value, const float *to) {
    // A few units in the last place of the largest component.
    float noise = 5e-6F * fmaxf(fabsf(to[0]), fmaxf(fabsf(to[1]), fabsf(to[2])));
    return fabsf(value[0] - to[0]) <= noise && fabsf(value[1] - to[1]) <= noise &&
           fabsf(value[2] - to[2]) <= noise;
}

// Exporters sample every channel of every bone from its matrix, so one that stands still comes out
// as rounding noise, which would cost a key a frame. Rotations lose theirs when they are packed.
static void remove_noise(ClipKeys *keys, const float *rest) {
    const float *still = is_near(keys->items[0].value, rest) ? rest : keys->items[0].value;
    for (size_t i = 0; i < keys->count; i++) {
        if (!is_near(keys->items[i].value, still)) {
            return;
        }
    }
    memmove(keys->items[0].value, still, 3 * sizeof *still);
    keys->count = 1;
}

static void read_bone_keys(ClipReader *reader, const Sampler *sampler, const GltfNode *node) {
    Context *context = reader->gltf->context;
    ClipKeys keys = {0};
    if (!read_keys(reader->gltf, sampler, 0, &keys)) {
        return;
    }
    for (size_t i = 0; i < keys.count && sampler->channel == CLIP_ROTATION; i++) {
        if (!rotation_normalise(keys.items[i].value)) {
            diag_error(context, sampler->json->span, "model-value",
                       "the rotation at %g seconds is all zeroes", (double)keys.items[i].time);
            return;
        }
    }
    reader->duration = fmaxf(reader->duration, VEC_LAST(&keys).time);
    if (sampler->channel != CLIP_ROTATION) {
        const ClipBone *bone = &reader->gltf->draft->model->clips.bones.items[node->number];
        remove_noise(&keys, clip_channel_of(&bone->rest, sampler->channel));
    }
    VEC_PUSH(context->arena, &reader->tracks,
             (ClipTrack){node->number, sampler->channel, keys.items, keys.count});
}

// A look is at rest before its first key, where glTF holds that key, so it is repeated at 0.
static void read_weight_keys(ClipReader *reader, const Sampler *sampler, const GltfNode *node) {
    Gltf *gltf = reader->gltf;
    Arena *arena = gltf->context->arena;
    ClipKeys keys = {0};
    for (size_t lane = 0; lane < sampler->lanes; lane++) {
        keys.count = 0;
        if (!read_keys(gltf, sampler, lane, &keys)) {
            return;
        }
        animc_look_key *weights = ARENA_ARRAY(arena, animc_look_key, keys.count + 1);
        weights[0].value = keys.items[0].value[0];
        for (size_t i = 0; i < keys.count; i++) {
            weights[i + 1] = (animc_look_key){keys.items[i].time, keys.items[i].value[0]};
        }
        LookRun run = {
            .kind = LOOK_MORPH,
            .span = sampler->json->span,
            .bone_number = -1,
            .base.name = model_label(&gltf->draft->model->node_labels, node->number),
            .target.name = node->target_names[lane],
            .stepped = sampler->interpolation == STEP,
            .keys = weights,
            .key_count = keys.count + 1,
        };
        reader->duration = fmaxf(reader->duration, VEC_LAST(&keys).time);
        if (node->in_scene) {
            VEC_PUSH(arena, &reader->looks->runs, run);
        }
    }
}

static void read_channel(ClipReader *reader, const JsonValue *channel) {
    static const char *const paths[PATH_COUNT] = {[CLIP_ROTATION] = "rotation",
                                                  [CLIP_TRANSLATION] = "translation",
                                                  [CLIP_SCALE] = "scale",
                                                  [PATH_WEIGHTS] = "weights"};
    Gltf *gltf = reader->gltf;
    Context *context = gltf->context;
    const JsonValue *target = json_need(context, channel, "target", JSON_OBJECT);
    size_t index = 0;
    if (!gltf_item(gltf, "nodes", json_get(target, "node"), &index)) {
        gltf_leave_out(gltf, "keys for things other than nodes");
        return;
    }
    const GltfNode *node = &gltf->nodes[index];
    size_t path = find_word(json_need_text(context, target, "path"), paths, PATH_COUNT);
    const char *fault = path == PATH_COUNT
                            ? "a channel's path is translation, rotation, scale or weights"
                        : path == PATH_WEIGHTS && node->target_count == 0
                            ? "this node has no morph targets to weigh"
                        : reader->keyed_by[index * PATH_COUNT + path] == reader->number
                            ? "this animation already has a channel for this node and path"
                            : NULL;
    if (fault) {
        diag_error(context, target->span, "model-value", "%s", fault);
        return;
    }
    reader->keyed_by[index * PATH_COUNT + path] = reader->number;
    bool weighs = path == PATH_WEIGHTS;
    Sampler sampler = {.channel = weighs ? CLIP_TRANSLATION : (ClipChannel)path,
                       .lanes = weighs ? node->target_count : 1};
    if (open_sampler(reader, channel, &sampler, weighs ? 1 : clip_channel_width(sampler.channel)) &&
        gltf_spend(gltf, channel->span, sampler.values->count)) {
        (weighs ? read_weight_keys : read_bone_keys)(reader, &sampler, node);
    }
}

static void read_animation(Gltf *gltf, const JsonValue *json, uint32_t index, uint32_t *keyed_by) {
    Context *context = gltf->context;
    Model *model = gltf->draft->model;
    ClipReader reader = {
        .gltf = gltf, .looks = ARENA_NEW(context->arena, LookKeys), .number = index + 1};
    reader.keyed_by = keyed_by;
    reader.samplers = json_need(context, json, "samplers", JSON_ARRAY);
    const JsonValue *channels = json_need(context, json, "channels", JSON_ARRAY);
    for (size_t i = 0; reader.samplers && i < json_count(channels) && !gltf->draft->over_limit;
         i++) {
        read_channel(&reader, json_as(context, json_at(channels, i), JSON_OBJECT));
    }
    Clip clip = {
        .name = model_label_add(context->arena, &model->clip_labels,
                                gltf_name(gltf, json, "clip", index)),
        .span = json->span,
        .duration = reader.duration,
        .ticks_per_second = 1,
        .tracks = reader.tracks.items,
        .track_count = reader.tracks.count,
        .looks = reader.looks->runs.count > 0 ? reader.looks : NULL,
    };
    VEC_PUSH(context->arena, &model->clips.clips, clip);
}

void gltf_read_animations(Gltf *gltf) {
    Context *context = gltf->context;
    const JsonValue *animations = json_optional(context, gltf->top, "animations", JSON_ARRAY);
    if (!animations || !draft_within_limit(gltf->draft, animations->span, json_count(animations),
                                           MODEL_MAX_ITEMS, "clips")) {
        return;
    }
    uint32_t *keyed_by = ARENA_ARRAY(context->arena, uint32_t, gltf->node_count * PATH_COUNT);
    for (uint32_t i = 0; i < json_count(animations) && (i == 0 || !gltf->draft->one_clip_a_file);
         i++) {
        const JsonValue *json = json_as(context, json_at(animations, i), JSON_OBJECT);
        if (json) {
            read_animation(gltf, json, i, keyed_by);
        }
    }
}
