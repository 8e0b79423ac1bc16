// Compares two versions of a clip: its length, and the keys of each node.
#include "model/digest.h"
#include "model/review/describe.h"
#include "model/review/differ.h"

#include <string.h>

// One channel of one node in both versions of a clip. Index 0 is before, and 1 after.
typedef struct TrackPair {
    const char *node;
    ClipChannel channel;
    const ClipTrack *tracks[2];
    uint64_t digests[2]; // of the packed keys, so that a key which changes nothing does not count
} TrackPair;

typedef struct TrackPairs {
    Names keys;
    VEC(TrackPair) list;
} TrackPairs;

static TrackPair *pair_of(Arena *arena, TrackPairs *pairs, const char *node, ClipChannel channel) {
    bool added = false;
    uint32_t number = names_add(arena, &pairs->keys,
                                str_of(str_format(arena, "%d%s", (int)channel, node)), &added);
    if (added) {
        VEC_PUSH(arena, &pairs->list, (TrackPair){.node = node, .channel = channel});
    }
    return &pairs->list.items[number];
}

static void add_tracks(Arena *arena, const Model *model, size_t number, int side,
                       TrackPairs *pairs) {
    const Clip *clip = &model->clips.clips.items[number];
    for (size_t i = 0; i < clip->track_count; i++) {
        const ClipTrack *track = &clip->tracks[i];
        const char *node = model_label(&model->node_labels, track->bone);
        pair_of(arena, pairs, node, track->channel)->tracks[side] = track;
    }
    animc_clip rest = model->packed->clips[number];
    for (PackedGroup group; clip_next_group(&rest, &group);) {
        for (size_t i = 0; i < group.bone_count; i++) {
            const char *node = model_label(&model->node_labels, group.bones[i]);
            pair_of(arena, pairs, node, group.channel)->digests[side] = digest_track(&group, i);
        }
    }
}

static const char *key_text(Arena *arena, const ClipTrack *track, size_t key) {
    if (!track || key >= track->key_count) {
        return "no key";
    }
    return str_format(
        arena, "%s at tick %.0f",
        describe_floats(arena, track->keys[key].value, clip_channel_width(track->channel)),
        (double)track->keys[key].time);
}

// Shows the first key that differs. If none does, it was the rest pose that changed the packing.
static void show_keys(Differ *differ, const char *subject, const TrackPair *pair) {
    Arena *arena = differ->arena;
    for (size_t key = 0;; key++) {
        const char *was = key_text(arena, pair->tracks[0], key);
        const char *now = key_text(arena, pair->tracks[1], key);
        if (strcmp(was, now) != 0 || strcmp(was, "no key") == 0) {
            const char *part =
                str_format(arena, "%s of %s", clip_channel_name(pair->channel), pair->node);
            differ_compare_part(differ, subject, part, was, now);
            return;
        }
    }
}

void differ_compare_clips(Differ *differ, const char *subject, size_t before, size_t after) {
    Arena *arena = differ->arena;
    differ_compare(differ, subject, describe_clip(arena, differ->before, before),
                   describe_clip(arena, differ->after, after));
    TrackPairs pairs = {0};
    add_tracks(arena, differ->before, before, 0, &pairs);
    add_tracks(arena, differ->after, after, 1, &pairs);
    for (size_t i = 0; i < pairs.list.count; i++) {
        if (pairs.list.items[i].digests[0] != pairs.list.items[i].digests[1]) {
            show_keys(differ, subject, &pairs.list.items[i]);
        }
    }
}
