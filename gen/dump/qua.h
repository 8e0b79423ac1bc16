// A .qua file in text: its trace, and its keys as stored.
#ifndef ANIMC_GEN_DUMP_QUA_H
#define ANIMC_GEN_DUMP_QUA_H

#include "base/system/stream.h"
#include "clip/poses.h"
#include "formats/qua/qua.h"

// One line for each frame and keyed bone, from the runtime's sampler.
void clip_trace(Arena *arena, const LoneClip *motion, Stream *out);

void qua_dump_text(Context *context, const Qua *qua, Buf *out);
void qua_dump_json(Context *context, const Qua *qua, Buf *out);

#endif
