// Reads and checks the header of a .qua file.
#include "formats/qua/header.h"

#include "base/bytes.h"
#include "base/diag.h"

static bool has_bytes(Context *context, const Source *source, size_t size) {
    if (source->length < size) {
        diag_error(context, span_at(source, source->length, 0), "qua-truncated",
                   "the file ends after %u bytes, inside its header", (unsigned)source->length);
    }
    return source->length >= size;
}

static bool read_version(Context *context, const Source *source, QuaHeader *header) {
    if (!has_bytes(context, source, 4)) {
        return false;
    }
    int32_t magic = bytes_i32(source, 0);
    if (magic <= QUA_MAGIC_BASE || magic > QUA_MAGIC_BASE + QUA_LAST_VERSION) {
        diag_error(context, span_at(source, 0, 4), "qua-magic",
                   "not a .qua file: the magic number is %d, not %d to %d", (int)magic,
                   QUA_MAGIC_BASE + 1, QUA_MAGIC_BASE + QUA_LAST_VERSION);
        return false;
    }
    header->version = (unsigned)(magic - QUA_MAGIC_BASE);
    header->size = header->version == 1 ? QUA_FIRST_HEADER_BYTES : QUA_HEADER_BYTES;
    return has_bytes(context, source, header->size);
}

bool qua_header_read(Context *context, const Source *source, QuaHeader *header) {
    *header = (QuaHeader){0};
    if (!read_version(context, source, header)) {
        return false;
    }
    int32_t frames = bytes_i32(source, QUA_AT_FRAMES);
    int32_t loop = bytes_i32(source, QUA_AT_LOOP);
    int32_t jump = loop == LOOP_JUMP && header->version > 1 ? bytes_i32(source, QUA_AT_JUMP) : 0;

    bool good_frames = frames >= 1 && frames <= CLIP_MAX_FRAMES;
    bool good_loop = loop >= 0 && loop <= LOOP_JUMP;
    bool good_jump = !good_frames || (jump >= 0 && jump < frames);
    if (!good_frames) {
        diag_error(context, span_at(source, QUA_AT_FRAMES, 4), "qua-frames",
                   "the frame count is %d; a motion has 1 to %d frames", (int)frames,
                   CLIP_MAX_FRAMES);
    }
    if (!good_loop) {
        diag_error(context, span_at(source, QUA_AT_LOOP, 4), "qua-loop",
                   "the loop type is %d, not 0 to %d", (int)loop, LOOP_JUMP);
    }
    if (!good_jump) {
        diag_error(context, span_at(source, QUA_AT_JUMP, 4), "qua-jump",
                   "the jump frame is %d, but the frames are 0 to %d", (int)jump, (int)frames - 1);
    }
    if (!good_frames || !good_loop || !good_jump) {
        return false;
    }
    header->frames = (uint32_t)frames;
    header->loop = loop == 0 ? LOOP_STOP : (LoopType)loop;
    header->jump = (uint32_t)jump;
    return true;
}
