// Prints the trace of `run`. The harness in c_poses.c prints the same bytes.
#include "gen/dump/qua.h"

void qua_trace(Arena *arena, const QuaMotion *motion, Stream *out) {
    const PackedSet *poses = motion->poses;
    animc_transform *bones = ARENA_ARRAY(arena, animc_transform, poses->skeleton.bone_count);
    for (uint32_t frame = 0; frame < motion->qua->header.frames && motion->keyed.count > 0;
         frame++) {
        animc_clip_sample(&poses->skeleton, &poses->clips[0], (float)frame, bones);
        for (size_t i = 0; i < motion->keyed.count; i++) {
            const KeyedBone *keyed = &motion->keyed.items[i];
            buf_printf(&out->buf, "%u\t%s", (unsigned)frame, keyed->name);
            for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
                const float *value = clip_channel_of(&bones[keyed->bone], channel);
                for (size_t part = 0; part < clip_channel_width(channel); part++) {
                    // Adding zero turns -0 into 0.
                    buf_printf(&out->buf, "\t%g", value[part] + 0.0);
                }
            }
            buf_char(&out->buf, '\n');
            if (!stream_drain(out)) {
                return;
            }
        }
    }
}
