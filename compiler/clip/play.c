// A figure over tables that are laid out in memory.
#include "clip/play.h"

Figure *figure_new(Arena *arena, const PackedSet *poses) {
    Figure *figure = ARENA_NEW(arena, Figure);
    figure->poses = poses;
    figure->bones = ARENA_ARRAY(arena, animc_transform, poses->skeleton.bone_count);
    figure->from = ARENA_ARRAY(arena, animc_transform, poses->skeleton.bone_count);
    return figure;
}

static const animc_clip *clip_of(const Figure *figure, size_t clip) {
    return clip < figure->poses->clip_count ? &figure->poses->clips[clip] : NULL;
}

void figure_animate(Figure *figure, animc_pose pose, unsigned frames, float between) {
    animc_playhead_of(&pose, frames, &figure->playhead);
    animc_clip_follow(&figure->poses->skeleton, clip_of(figure, pose.motion), &figure->playhead,
                      between, &figure->shown, figure->from, figure->bones);
}

void figure_sample(Figure *figure, size_t clip, float frame) {
    animc_clip_sample(&figure->poses->skeleton, clip_of(figure, clip), frame, figure->bones);
}
