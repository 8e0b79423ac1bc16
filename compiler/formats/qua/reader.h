// Private to the files of the .qua reader.
#ifndef ANIMC_FORMATS_QUA_READER_H
#define ANIMC_FORMATS_QUA_READER_H

#include "base/bytes.h"
#include "formats/qua/qua.h"

typedef struct QuaReader {
    ByteReader bytes;
    Qua *qua;
} QuaReader;

// The name in the QUA_NAME_BYTES at `offset`, as UTF-8.
static inline const char *qua_name_at(Context *context, const Source *source, size_t offset) {
    return bytes_name(context->arena, source, offset, QUA_NAME_BYTES, QUA_HOME_ENCODING);
}

static inline const char *qua_number_name(Arena *arena, int32_t number) {
    return str_format(arena, "#%d", (int)number);
}

// What follows the keys of numbered bones, and what follows those of one named bone.
void qua_read_numbered_extras(QuaReader *reader);
void qua_read_named_extras(QuaReader *reader, size_t bone_header, const char *bone);
ExtraKey qua_extra_key(Context *context, const Source *source, const ExtraRun *extras,
                       size_t index);

#endif
