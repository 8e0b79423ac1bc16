// Private to the .qua reader: a cursor that checks each size before anything is read or allocated.
#ifndef ANIMC_FORMATS_QUA_READER_H
#define ANIMC_FORMATS_QUA_READER_H

#include "formats/qua/qua.h"

typedef struct QuaReader {
    Context *context;
    Qua *qua;
    size_t at;
    bool lost;   // the layout broke, so nothing after `at` can be read
    bool faulty; // an error was reported
} QuaReader;

// Steps over `size` bytes and gives their offset, or reports that the file ends inside `what`.
bool qua_take(QuaReader *reader, size_t size, const char *what, size_t *offset);
// The count at `offset`, if that many records of `size` bytes could follow; else 0, and lost.
size_t qua_count_at(QuaReader *reader, size_t offset, size_t size, const char *what);
float qua_float_at(const Source *source, size_t offset);
// Reports a value that is not finite, and gives 0 for it.
float qua_finite_at(QuaReader *reader, size_t offset, const char *what);
// The name in the QUA_NAME_BYTES at `offset`, as UTF-8.
const char *qua_name_at(Context *context, const Source *source, size_t offset);
const char *qua_number_name(Arena *arena, int32_t number);

// What follows the keys of numbered bones, and what follows those of one named bone.
void qua_read_numbered_extras(QuaReader *reader);
void qua_read_named_extras(QuaReader *reader, size_t bone_header, const char *bone);
ExtraKey qua_extra_key(Context *context, const Source *source, const ExtraRun *extras,
                       size_t index);

#endif
