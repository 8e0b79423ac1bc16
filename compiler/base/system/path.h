// Paths as text. They are UTF-8 with forward slashes on every host.
#ifndef ANIMC_BASE_SYSTEM_PATH_H
#define ANIMC_BASE_SYSTEM_PATH_H

#include "base/str.h"

const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_folder(Arena *arena, const char *path); // "." for a bare name
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path);
const char *path_extension(const char *path); // with its dot, or ""
bool path_is_absolute(const char *path);
const char *path_trimmed(Arena *arena, const char *path); // without slashes at its end
// What follows `folder` in `path`: "." for the folder itself, and NULL for a path outside it.
const char *path_below(const char *folder, const char *path);

#endif
