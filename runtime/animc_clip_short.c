/* Decodes short keys. See animc_clip_coded.h. */
#include "animc_clip_private.h"

typedef struct short_reader {
    const uint8_t *bytes;
    uint32_t at; /* in bits */
} short_reader;

/* At most 25 bits. */
ANIMC_INLINE uint32_t short_take(short_reader *reader, unsigned width) {
    uint32_t bits = animc_get32(reader->bytes + reader->at / 8) >> reader->at % 8;
    reader->at += width;
    return bits & ((UINT32_C(1) << width) - 1);
}

static uint32_t short_number(short_reader *reader) {
    return short_take(reader, (unsigned)short_take(reader, ANIMC_SHORT_WIDTH_BITS));
}

/* The keys of a group on either side of the time. */
typedef struct short_group {
    unsigned channel;
    uint32_t key_count;
    uint32_t key;
    float share;
} short_group;

static float short_next_time(short_reader *reader, unsigned width, float before) {
    if (width > 0) {
        return f_add(before, (float)(int32_t)short_take(reader, width));
    }
    uint32_t low = short_take(reader, 16);
    return f_from_bits(low | short_take(reader, 16) << 16);
}

static void short_find_key(short_reader *reader, float time, short_group *group) {
    unsigned width = (unsigned)short_take(reader, ANIMC_SHORT_WIDTH_BITS);
    uint32_t end = reader->at + group->key_count * (width > 0 ? width : 32);
    float times[2];
    times[0] = short_next_time(reader, width, 0.0f);
    times[1] = short_next_time(reader, width, times[0]);
    for (; times[1] <= time && group->key + 2 < group->key_count; group->key++) {
        times[0] = times[1];
        times[1] = short_next_time(reader, width, times[0]);
    }
    keys_find(times, 2, time, &group->share);
    reader->at = end;
}

/* Reads a track from its precision on, and gives the two keys. With one key, both are that one. */
static void short_keys(short_reader *reader, const short_group *group, float keys[2][4]) {
    bool is_rotation = group->channel == ANIMC_TRACKS_ROTATE;
    uint32_t precision = short_take(reader, is_rotation ? ANIMC_SHORT_TURN_PRECISION_BITS
                                                        : ANIMC_SHORT_VECTOR_PRECISION_BITS);
    float step = f_from_bits(ANIMC_SHORT_STEP_BITS(is_rotation, precision));
    float origin = group->channel == ANIMC_TRACKS_SCALE ? 1.0f : 0.0f;
    unsigned widths[3];
    uint32_t key_bits = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        unsigned code = (unsigned)short_take(reader, ANIMC_SHORT_AXIS_BITS);
        widths[axis] = ANIMC_SHORT_WIDTH(code);
        key_bits += widths[axis];
    }
    uint32_t start = reader->at;
    for (uint32_t side = 0; side < 2; side++) {
        reader->at = start + (group->key_count > 1 ? group->key + side : 0) * key_bits;
        for (size_t axis = 0; axis < 3; axis++) {
            int32_t half = (int32_t)((UINT32_C(1) << widths[axis]) >> 1);
            int32_t steps = (int32_t)short_take(reader, widths[axis]) - half;
            keys[side][axis] = f_add(origin, f_mul((float)steps, step));
        }
        keys[side][3] = 0.0f;
    }
    reader->at = start + group->key_count * key_bits;
}

/* Rotations wait here until they fill a vector. */
typedef struct short_queue {
    float keys[WIDE][2][4];
    float shares[WIDE];
    wide_targets out;
    size_t count;
} short_queue;

static void short_finish(short_queue *queue) {
    wide_sources sources;
    for (size_t i = 0; i < WIDE; i++) {
        size_t used = i < queue->count ? i : 0;
        sources[i] = queue->keys[used];
        queue->shares[i] = queue->shares[used];
        queue->out[i] = queue->out[used];
    }
    quad first;
    quad second;
    quad_gather(sources, 0, &first);
    quad_gather(sources, sizeof queue->keys[0][0], &second);
    quad_of_stereographic(first.x, first.y, first.z, &first);
    quad_of_stereographic(second.x, second.y, second.z, &second);
    quad_slerp(&first, &second, wide_load(queue->shares), &first);
    quad_scatter(&first, queue->out, 0);
    queue->count = 0;
}

/* Uses the keys that were just read into the queue's next place. */
static void short_apply(short_queue *queue, const short_group *group, animc_transform *bone) {
    size_t next = queue->count;
    if (group->channel != ANIMC_TRACKS_ROTATE) {
        vector_mix(queue->keys[next][0], queue->keys[next][1], group->share,
                   group->channel == ANIMC_TRACKS_SCALE ? bone->scale : bone->translation);
        return;
    }
    queue->shares[next] = group->share;
    queue->out[next] = bone;
    if (++queue->count == WIDE) {
        short_finish(queue);
    }
}

void animc_short_keys_decode(const animc_codec *codec, float time, unsigned only,
                             animc_transform *bones) {
    short_reader reader;
    short_queue queue;
    short_group group;
    reader.bytes = ((const animc_short_keys *)(const void *)codec)->bits;
    reader.at = 0;
    queue.count = 0;
    unsigned bone_width = (unsigned)short_number(&reader);
    while ((group.channel = (unsigned)short_take(&reader, ANIMC_SHORT_CHANNEL_BITS)) != 0) {
        group.key_count = short_number(&reader);
        group.key = 0;
        group.share = 0.0f;
        uint32_t tracks = short_number(&reader);
        if (group.key_count > 1) {
            short_find_key(&reader, time, &group);
        }
        for (; tracks > 0; tracks--) {
            uint32_t bone = short_take(&reader, bone_width);
            short_keys(&reader, &group, queue.keys[queue.count]);
            if (only == ANIMC_NO_BONE || only == bone) {
                short_apply(&queue, &group, only == ANIMC_NO_BONE ? bones + bone : bones);
            }
        }
    }
    if (queue.count > 0) {
        short_finish(&queue);
    }
}
