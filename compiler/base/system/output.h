// Writing a set of files so that a failure leaves the earlier ones whole.
#ifndef ANIMC_BASE_SYSTEM_OUTPUT_H
#define ANIMC_BASE_SYSTEM_OUTPUT_H

#include "base/context.h"

typedef struct Output {
    const char *path;
    Str content;
    // A file in the way is replaced only if it is empty or has this text near its start.
    const char *marker;
} Output;

typedef VEC(Output) Outputs;

// Writes each file beside its place, and renames them only when all are written. A file that is
// already right is left untouched. Folders are made as needed, and `folder` is locked meanwhile.
// Nothing is written if two outputs have one name, or one would replace an input or a stranger.
bool outputs_write(Context *context, const char *folder, const Outputs *outputs);

// Replaces a file of the user's in one step, keeping its permissions. If it no longer holds
// `stored`, someone else has changed it, and it is left alone. False after reporting.
bool output_edit(Context *context, const char *path, Str stored, Str bytes);

// The start of the file that is now at `path`, as text; empty if there is none.
const char *output_head(Arena *arena, const char *path);

// Reports each file that is missing or differs.
bool outputs_verify(Context *context, const Outputs *outputs);

// Ask the first before writing anything. The second creates the file, or sets its time to now.
bool output_can_touch(Context *context, const char *path);
bool output_touch(Context *context, const char *path);

#endif
