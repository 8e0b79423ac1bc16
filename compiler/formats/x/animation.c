// Reads AnimationSets into clips. Time stays in the file's ticks.
#include "base/system/path.h"
#include "formats/x/reader.h"
#include "model/geometry.h"

#include <string.h>

// What Direct3D assumes of a file with no AnimTicksPerSecond.
#define DEFAULT_TICKS_PER_SECOND 4800
// Up to here a float holds every whole number.
#define MAX_TICK 16777216

// Documents give the matrix type as 3, and exporters write 4.
enum { KEY_ROTATION, KEY_SCALE, KEY_POSITION, KEY_MATRIX_AS_DOCUMENTED, KEY_MATRIX };

typedef struct SetReader {
    XReader *reader;
    VEC(ClipTrack) tracks;
    float duration;
    uint32_t number;    // of this set, from 1
    uint32_t *keyed_by; // for each node and channel, the last set that gave it a track
} SetReader;

// The file has w, x, y, z, of the rotation's inverse.
static void read_rotation(XValues *values, float rotation[4]) {
    float stored[4];
    x_floats(values, stored, 4);
    for (int i = 0; i < 3; i++) {
        rotation[i] = 0.0F - stored[i + 1];
    }
    rotation[3] = stored[0];
    if (floats_equal(stored, (const float[4]){0}, 4)) {
        x_values_fail(values, "model-value", "a quaternion of four zeroes is no rotation");
    }
}

// HGIMG3 does not blend matrices: each holds until the next key.
static void read_matrix_key(XValues *values, float time, ClipKeys keys[CLIP_CHANNEL_COUNT]) {
    Context *context = values->reader->context;
    animc_matrix matrix = x_matrix(values);
    animc_transform transform;
    bool exact = matrix_to_transform(&matrix, &transform);
    if (!floats_finite(transform.scale, 3)) {
        x_values_fail(values, "not-finite", "this matrix scales by more than a float can hold");
    } else if (!exact && !values->failed) {
        diag_warning(context, x_place(values->reader, values->object), "model-approximate",
                     "these matrices shear, and only their scale, turn and move are kept");
    }
    for (ClipChannel channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
        if (keys[channel].count > 0) {
            ClipKey held = VEC_LAST(&keys[channel]);
            held.time = time;
            VEC_PUSH(context->arena, &keys[channel], held);
        }
        ClipKey key = {.time = time};
        memcpy(key.value, clip_channel_of(&transform, channel),
               clip_channel_width(channel) * sizeof(float));
        VEC_PUSH(context->arena, &keys[channel], key);
    }
}

static void read_key(XValues *values, uint32_t type, float time,
                     ClipKeys keys[CLIP_CHANNEL_COUNT]) {
    static const uint32_t widths[] = {4, 3, 3, 16, 16};
    uint32_t width = x_integer(values);
    if (width != widths[type]) {
        x_values_fail(values, "model-count", "a key of type %u has %u values, not %u",
                      (unsigned)type, (unsigned)widths[type], (unsigned)width);
    }
    Arena *arena = values->reader->context->arena;
    ClipKey key = {.time = time};
    if (type == KEY_ROTATION) {
        read_rotation(values, key.value);
        VEC_PUSH(arena, &keys[CLIP_ROTATION], key);
    } else if (type == KEY_SCALE || type == KEY_POSITION) {
        x_floats(values, key.value, 3);
        VEC_PUSH(arena, &keys[type == KEY_SCALE ? CLIP_SCALE : CLIP_TRANSLATION], key);
    } else {
        read_matrix_key(values, time, keys);
    }
}

static void add_tracks(SetReader *set, const XObject *object, uint32_t node,
                       const ClipKeys keys[CLIP_CHANNEL_COUNT]) {
    XReader *reader = set->reader;
    for (ClipChannel channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
        uint32_t *keyed_by = &set->keyed_by[(size_t)node * CLIP_CHANNEL_COUNT + channel];
        if (keys[channel].count == 0) {
            continue;
        }
        if (*keyed_by == set->number) {
            diag_error(reader->context, x_place(reader, object), "model-value",
                       "this AnimationSet already has %s keys for '%s'", clip_channel_name(channel),
                       model_label(&reader->draft->model->node_labels, node));
            return;
        }
        *keyed_by = set->number;
        VEC_PUSH(reader->context->arena, &set->tracks,
                 (ClipTrack){node, channel, keys[channel].items, keys[channel].count});
    }
}

// An exporter that is given an empty range of frames ends each list with a key at time -1.
static void drop_key(XValues *values) {
    x_skip(values);
    if (draft_first_of_kind(values->reader->draft, str_of("a key at time -1"))) {
        diag_warning(values->reader->context, values->last, "model-repaired",
                     "keys at time -1 are left out");
    }
    for (uint32_t left = x_count(values, 1, "values"); left > 0; left--) {
        x_skip(values);
    }
}

// AnimationKey: type; count; for each key its tick, the count of its values, and those.
static void read_keys(SetReader *set, const XObject *object, uint32_t node) {
    XValues values = x_values(set->reader, object);
    uint32_t type = x_index(&values, KEY_MATRIX + 1, "key type");
    uint32_t count = x_count(&values, 5, "keys");
    ClipKeys keys[CLIP_CHANNEL_COUNT] = {{0}};
    uint32_t previous = 0;
    for (uint32_t i = 0; i < count && !values.failed; i++) {
        if (x_next_is_minus_one(&values)) {
            drop_key(&values);
            continue;
        }
        uint32_t tick = x_integer(&values);
        if (tick < previous) {
            x_values_fail(&values, "model-value", "tick %u follows tick %u: keys must be in order",
                          (unsigned)tick, (unsigned)previous);
        } else if (tick > MAX_TICK) {
            x_values_fail(&values, "limit", "a key cannot be later than tick %d", MAX_TICK);
        }
        read_key(&values, type, (float)tick, keys);
        previous = tick;
    }
    if (x_values_end(&values)) {
        add_tracks(set, object, node, keys);
        set->duration = (float)previous > set->duration ? (float)previous : set->duration;
    }
}

// Animation: a reference to the frame that it moves, before or after its keys.
static uint32_t find_target(XReader *reader, const XObject *animation) {
    const XObject *target = NULL;
    size_t count = 0;
    for (const XObject *child = animation->first_child; child; child = child->next) {
        if (x_is_reference(child)) {
            target = child;
            count++;
        }
    }
    if (count != 1) {
        diag_error(reader->context, x_place(reader, animation), "model-name",
                   "an Animation must name one Frame, as '{ name }'");
        return NAME_NONE;
    }
    XToken name = target->target ? target->target->name : target->name;
    return x_find_node(reader, x_text(name), x_place(reader, target), "its keys are left out");
}

static void read_animation(SetReader *set, const XObject *animation) {
    XValues none = x_values(set->reader, animation);
    x_values_end(&none);
    uint32_t node = find_target(set->reader, animation);
    for (const XObject *child = animation->first_child; child; child = child->next) {
        if (x_is(child, "AnimationKey") && node != NAME_NONE) {
            read_keys(set, child, node);
        } else if (!x_is_reference(child) && !x_is(child, "AnimationKey")) {
            x_pass_over(set->reader, child);
        }
    }
}

static void read_set(XReader *reader, const XObject *object, uint32_t rate, uint32_t *keyed_by) {
    Arena *arena = reader->context->arena;
    Model *model = reader->draft->model;
    SetReader set = {.reader = reader, .number = (uint32_t)model->clips.clips.count + 1};
    set.keyed_by = keyed_by;
    Span span = x_place(reader, object);
    if (!draft_within_limit(reader->draft, span, set.number, MODEL_MAX_ITEMS, "clips")) {
        return;
    }
    for (const XObject *child = object->first_child; child; child = child->next) {
        if (x_is(child, "Animation")) {
            read_animation(&set, child);
        } else {
            x_pass_over(reader, child);
        }
    }
    // Exporters often give every file's set one name, or none. Then the file tells them apart.
    Str name = x_name_or(object, reader->clips_only ? "" : "clip");
    if (reader->clips_only &&
        (name.length == 0 || names_find(&model->clip_labels.names, name) != NAME_NONE)) {
        name = str_of(path_stem(arena, reader->text.source->path));
    }
    Clip clip = {.name = model_label_add(arena, &model->clip_labels, name),
                 .span = span,
                 .duration = set.duration,
                 .ticks_per_second = (float)rate,
                 .tracks = set.tracks.items,
                 .track_count = set.tracks.count};
    VEC_PUSH(arena, &model->clips.clips, clip);
}

static uint32_t read_rate(XReader *reader, const XObject *object) {
    XValues values = x_values(reader, object);
    uint32_t rate = x_integer(&values);
    if (rate == 0) {
        x_values_fail(&values, "model-value", "a second must have at least one tick");
    }
    x_values_end(&values);
    return rate;
}

// A rate holds for the sets after it, and the first also for those before it.
void x_read_animations(XReader *reader, const XObject *top) {
    const XObject *first = top->first_child;
    while (first && !x_is(first, "AnimTicksPerSecond")) {
        first = first->next;
    }
    uint32_t rate = first ? read_rate(reader, first) : DEFAULT_TICKS_PER_SECOND;
    size_t node_count = reader->draft->model->nodes.count;
    uint32_t *keyed_by =
        ARENA_ARRAY(reader->context->arena, uint32_t, node_count * CLIP_CHANNEL_COUNT);
    for (const XObject *object = top->first_child; object; object = object->next) {
        if (x_is(object, "AnimTicksPerSecond")) {
            rate = read_rate(reader, object);
        } else if (x_is(object, "AnimationSet")) {
            read_set(reader, object, rate, keyed_by);
            if (reader->draft->one_clip_a_file) {
                return;
            }
        }
    }
}
