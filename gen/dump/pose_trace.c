// Prints the trace of `run`. The harness in gen/c/clip/poses.c prints the same bytes.
#include "gen/dump/qua.h"

#include "clip/play.h"

void clip_trace(Arena *arena, const LoneClip *motion, Stream *out) {
    Figure *figure = figure_new(arena, motion->poses);
    for (uint32_t frame = 0; frame < motion->frames && motion->keyed.count > 0; frame++) {
        figure_sample(figure, 0, (float)frame);
        for (size_t i = 0; i < motion->keyed.count; i++) {
            const KeyedBone *keyed = &motion->keyed.items[i];
            buf_printf(&out->buf, "%u\t%s", (unsigned)frame, keyed->name);
            for (ClipChannel channel = CLIP_ROTATION; channel < CLIP_CHANNEL_COUNT; channel++) {
                const float *value = clip_channel_of(&figure->bones[keyed->bone], channel);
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
