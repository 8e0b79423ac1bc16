// Compares two versions of a clip: its length, its poses, and what its frames show.
#include "clip/review/diff.h"
#include "model/looks.h"
#include "model/review/compare.h"
#include "model/review/describe.h"

#include <math.h>
#include <string.h>

// A key that was added on the line between its neighbours strays from it by rounding alone.
#define LOOK_TOLERANCE 1e-6F

// One slot of a look in one version of a clip.
typedef struct SlotVersion {
    const Model *model;
    animc_look_clip keys; // at most one track
    animc_look_track track;
    float rest;
    bool is_texture;
} SlotVersion;

static SlotVersion slot_version(const Model *model, size_t clip, size_t slot,
                                const animc_look_track *track) {
    SlotVersion version = {.model = model, .rest = model->extras.rest_look[slot]};
    version.is_texture = slot >= model->morphs.count &&
                         str_starts_with(str_of(model_slot_name(model, slot)), "texture ");
    if (track) {
        version.track = *track;
        version.track.slot = 0;
        version.keys = model->extras.clips[clip];
        version.keys.track_count = 1;
    }
    return version;
}

// The runtime plays the one track as the only slot of a model's only clip.
static float value_at(const SlotVersion *version, float ticks) {
    const animc_model model = {.clip_count = 1};
    animc_look_clip keys = version->keys;
    keys.tracks = &version->track;
    const animc_model_extras extras = {
        .model = &model, .rest_look = &version->rest, .clips = &keys, .look_size = 1};
    float value = 0;
    animc_look_sample_ticks(&extras, 0, ticks, &value);
    return value;
}

static const char *texture_of(const SlotVersion *version, float value) {
    return value == ANIMC_MODEL_NONE ? "no texture"
                                     : names_text(&version->model->textures, (uint32_t)value);
}

static bool differ_at(const SlotVersion versions[2], float ticks) {
    float was = value_at(&versions[0], ticks);
    float now = value_at(&versions[1], ticks);
    return versions[0].is_texture
               ? strcmp(texture_of(&versions[0], was), texture_of(&versions[1], now)) != 0
               : fabsf(was - now) > LOOK_TOLERANCE * fmaxf(1, fabsf(was));
}

// Between keys both versions are straight or flat, so they differ at a key of either, or just
// before one, if they differ at all. Returns the first such time, or infinity.
static float first_difference(const SlotVersion versions[2]) {
    float first = differ_at(versions, 0) ? 0 : INFINITY;
    for (const SlotVersion *version = versions; version < versions + 2; version++) {
        float previous = 0;
        for (size_t i = 0; i < version->track.key_count; i++) {
            float ticks =
                fmaxf(0, (version->track.keys[i].time - version->keys.start) / version->keys.pace);
            const float times[] = {ticks, (previous + ticks) / 2};
            for (size_t k = 0; k < COUNT_OF(times); k++) {
                if (times[k] < first && differ_at(versions, times[k])) {
                    first = times[k];
                    break;
                }
            }
            previous = ticks;
        }
    }
    return first;
}

static const char *value_text(Arena *arena, const SlotVersion *version, size_t clip, float ticks) {
    float value = value_at(version, ticks);
    return str_format(arena, "%s at %s",
                      version->is_texture ? texture_of(version, value)
                                          : describe_float(arena, value),
                      describe_time(arena, &version->model->clips.clips.items[clip], ticks));
}

// By slot: the clip's track, or NULL.
static const animc_look_track **tracks_by_slot(Arena *arena, const Model *model, size_t clip) {
    const animc_look_track **tracks =
        ARENA_ARRAY(arena, const animc_look_track *, model->extras.look_size);
    for (size_t i = 0; model->extras.clips && i < model->extras.clips[clip].track_count; i++) {
        tracks[model->extras.clips[clip].tracks[i].slot] = &model->extras.clips[clip].tracks[i];
    }
    return tracks;
}

static uint32_t matching_slot(const Model *model, size_t slot, const Model *other) {
    Str name = str_of(model_slot_name(model, slot));
    if (slot < model->morphs.count) {
        return names_find(&other->morph_labels.names, name);
    }
    uint32_t found = names_find(&other->slot_labels.names, name);
    return found == NAME_NONE ? NAME_NONE : found + (uint32_t)other->morphs.count;
}

static const char *slot_subject(Arena *arena, const char *subject, const Model *model,
                                size_t slot) {
    return str_format(arena, "%s, %s%s", subject, slot < model->morphs.count ? "morph " : "",
                      model_slot_name(model, slot));
}

static const char *keys_text(Arena *arena, const animc_look_track *track) {
    return str_counted(arena, track->key_count, "key", "keys");
}

static void compare_looks(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    Arena *arena = diff->arena;
    Arena *scratch = arena_create();
    const animc_look_track **old_tracks = tracks_by_slot(scratch, diff->before, before);
    const animc_look_track **new_tracks = tracks_by_slot(scratch, diff->after, after);
    for (size_t slot = 0; slot < diff->before->extras.look_size; slot++) {
        uint32_t match = matching_slot(diff->before, slot, diff->after);
        if (match == NAME_NONE && old_tracks[slot]) {
            model_diff_texts(diff, slot_subject(arena, subject, diff->before, slot),
                             keys_text(arena, old_tracks[slot]), NULL);
        } else if (match != NAME_NONE && (old_tracks[slot] || new_tracks[match])) {
            const SlotVersion versions[2] = {
                slot_version(diff->before, before, slot, old_tracks[slot]),
                slot_version(diff->after, after, match, new_tracks[match])};
            float ticks = first_difference(versions);
            if (isfinite(ticks)) {
                model_diff_texts(diff, slot_subject(arena, subject, diff->before, slot),
                                 value_text(arena, &versions[0], before, ticks),
                                 value_text(arena, &versions[1], after, ticks));
            }
        }
    }
    for (size_t slot = 0; slot < diff->after->extras.look_size; slot++) {
        if (new_tracks[slot] && matching_slot(diff->after, slot, diff->before) == NAME_NONE) {
            model_diff_texts(diff, slot_subject(arena, subject, diff->after, slot), NULL,
                             keys_text(arena, new_tracks[slot]));
        }
    }
    arena_destroy(scratch);
}

void model_diff_clips(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    Arena *arena = diff->arena;
    model_diff_texts(diff, subject, describe_clip(arena, diff->before, before),
                     describe_clip(arena, diff->after, after));
    clip_diff(arena, subject, (ClipVersion){diff->before->packed, before},
              (ClipVersion){diff->after->packed, after}, diff->changes);
    if (diff->before->extras.clips || diff->after->extras.clips) {
        compare_looks(diff, subject, before, after);
    }
}
