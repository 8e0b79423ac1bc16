// A .qua file in text: its trace, and its keys as stored.
#ifndef ANIMC_GEN_QUA_TEXT_H
#define ANIMC_GEN_QUA_TEXT_H

#include "base/stream.h"
#include "qua/poses.h"

// One line for each frame and keyed bone, from the runtime's sampler.
void qua_trace(Arena *arena, const QuaMotion *motion, Stream *out);

void qua_dump_text(Context *context, const Qua *qua, Buf *out);
void qua_dump_json(Context *context, const Qua *qua, Buf *out);

#endif
