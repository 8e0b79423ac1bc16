// The report of one motion: the curves of each channel that moves, which come from the runtime's
// sampler, and a table of bones. render/pictures.h adds its poses.
#include "clip/review/report.h"

#include <math.h>

enum { MOST_PLOTS = 48, MOST_SAMPLES = 121, MOST_ROWS = 500 };

// A curve's plot is this many times as wide as it is high.
#define PLOT_WIDTH 2.0f

// By bone and channel.
static const size_t *compiled_key_counts(Arena *arena, const PackedSet *poses) {
    size_t *counts =
        ARENA_ARRAY(arena, size_t, (size_t)poses->skeleton.bone_count * CLIP_CHANNEL_COUNT);
    animc_clip rest = poses->clips[0];
    for (PackedGroup group; clip_next_group(&rest, &group);) {
        for (size_t i = 0; i < group.bone_count; i++) {
            counts[(size_t)group.bones[i] * CLIP_CHANNEL_COUNT + group.channel] = group.key_count;
        }
    }
    return counts;
}

void lone_clip_costs(Arena *arena, const LoneClip *motion, Costs *costs) {
    const size_t *counts = compiled_key_counts(arena, motion->poses);
    size_t keys = 0;
    for (size_t i = 0; i < (size_t)motion->poses->skeleton.bone_count * CLIP_CHANNEL_COUNT; i++) {
        keys += counts[i];
    }
    VEC_PUSH(arena, costs,
             (Cost){"poses", motion->poses->bytes,
                    str_format(arena, "%zu channel keys, from a file of %u bytes", keys,
                               (unsigned)motion->file->source->length)});
}

// Frame `i` of `count` that are spread evenly over the motion.
static float spread_frame(const LoneClip *motion, size_t i, size_t count) {
    size_t frame = count > 1 ? i * (motion->frames - 1) / (count - 1) : 0;
    return (float)frame;
}

static size_t at_most(size_t count, size_t most) {
    return count < most ? count : most;
}

// ---- Curves ----

typedef struct Curves {
    uint32_t bone;
    ClipChannel channel;
    Point *parts[4];
} Curves;

static Plot plot_curves(Arena *arena, const char *bone, const Curves *curves, size_t samples) {
    static const char *const labels[] = {"x", "y", "z", "w"};
    size_t width = clip_channel_width(curves->channel);
    double least = curves->parts[0][0].y;
    double most = least;
    for (size_t i = 0; i < width * samples; i++) {
        least = fmin(least, curves->parts[i / samples][i % samples].y);
        most = fmax(most, curves->parts[i / samples][i % samples].y);
    }
    Plot plot = {.caption =
                     str_format(arena, "%s: %s, %.3g to %.3g", bone,
                                clip_channel_name(curves->channel), least + 0.0, most + 0.0)};
    for (unsigned part = 0; part < width; part++) {
        for (Point *point = curves->parts[part]; point < curves->parts[part] + samples; point++) {
            point->y = most > least ? (float)((most - point->y) / (most - least)) : 0;
        }
        VEC_PUSH(arena, &plot.strokes, (Stroke){curves->parts[part], samples, part, labels[part]});
    }
    return plot;
}

static void add_curves(Arena *arena, const LoneClip *motion, const size_t *counts, Page *page) {
    const PackedSet *poses = motion->poses;
    size_t samples = at_most(motion->frames, MOST_SAMPLES);
    Curves curves[MOST_PLOTS];
    size_t moving = 0;
    for (uint32_t i = 0; i < poses->skeleton.bone_count * CLIP_CHANNEL_COUNT; i++) {
        if (counts[i] > 1 && moving++ < MOST_PLOTS) {
            Point *points = ARENA_ARRAY(arena, Point, 4 * samples);
            curves[moving - 1] =
                (Curves){i / CLIP_CHANNEL_COUNT,
                         (ClipChannel)(i % CLIP_CHANNEL_COUNT),
                         {points, points + samples, points + 2 * samples, points + 3 * samples}};
        }
    }
    size_t shown = at_most(moving, MOST_PLOTS);
    if (shown == 0) {
        return;
    }
    animc_transform *bones = ARENA_ARRAY(arena, animc_transform, poses->skeleton.bone_count);
    for (size_t at = 0; at < samples; at++) {
        float frame = spread_frame(motion, at, samples);
        animc_clip_sample(&poses->skeleton, &poses->clips[0], frame, bones);
        for (const Curves *one = curves; one < curves + shown; one++) {
            const float *value = clip_channel_of(&bones[one->bone], one->channel);
            for (size_t part = 0; part < clip_channel_width(one->channel); part++) {
                one->parts[part][at] =
                    (Point){PLOT_WIDTH * frame / poses->clips[0].duration, value[part]};
            }
        }
    }
    Block *block = page_add(arena, page, BLOCK_PLOTS, "Channels that move");
    block->text =
        str_format(arena, "%zu of %zu, each from the first frame to the last.", shown, moving);
    for (const Curves *one = curves; one < curves + shown; one++) {
        const char *bone = poses->source->bones.items[one->bone].name;
        VEC_PUSH(arena, &block->plots, plot_curves(arena, bone, one, samples));
    }
}

// ---- The page ----

static void add_table(Arena *arena, const PackedSet *poses, const size_t *counts, Page *page) {
    Block *block = page_add(arena, page, BLOCK_TABLE, "Compiled keys");
    size_t rows = at_most(poses->skeleton.bone_count, MOST_ROWS);
    if (rows < poses->skeleton.bone_count) {
        block->text = str_format(arena, "The first %zu bones.", rows);
    }
    block->columns = 1 + CLIP_CHANNEL_COUNT;
    VEC_PUSH(arena, &block->cells, "bone");
    for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
        VEC_PUSH(arena, &block->cells, clip_channel_name(channel));
    }
    for (size_t bone = 0; bone < rows; bone++) {
        VEC_PUSH(arena, &block->cells, poses->source->bones.items[bone].name);
        for (size_t channel = 0; channel < CLIP_CHANNEL_COUNT; channel++) {
            size_t keys = counts[bone * CLIP_CHANNEL_COUNT + channel];
            const char *still = keys == 0 ? "at rest" : "constant";
            VEC_PUSH(arena, &block->cells, keys > 1 ? str_format(arena, "%zu", keys) : still);
        }
    }
}

void lone_clip_report(Arena *arena, const LoneClip *motion, Page *page) {
    const ClipFile *file = motion->file;
    const char *extras = extra_keys_summary(arena, &file->extras);
    page_add(arena, page, BLOCK_TEXT, "Motion")->text = str_format(
        arena, "Frames: %u. Loop: %s. Keyed bones: %zu, %s. File: %s.%s", (unsigned)motion->frames,
        clip_loop_text(arena, motion->loop, motion->jump), motion->keyed.count,
        file->naming == BONES_BY_NAME ? "named" : "numbered", file->format,
        extras != NULL ? str_format(arena, " Not compiled: %s.", extras) : "");
    const size_t *counts = compiled_key_counts(arena, motion->poses);
    add_curves(arena, motion, counts, page);
    add_table(arena, motion->poses, counts, page);
}
