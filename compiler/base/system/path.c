#include "base/system/path.h"

#include <string.h>

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (folder[0] == '\0' || strcmp(folder, ".") == 0) {
        return name;
    }
    return str_format(arena, "%s%s%s", folder, str_ends_with(str_of(folder), "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    if (length == 0) {
        return ".";
    }
    bool is_root = length == 1 || (length == 3 && path[1] == ':');
    return str_copy(arena, (Str){path, is_root ? length : length - 1});
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return str_copy(arena, (Str){name, (size_t)(path_extension(path) - name)});
}

bool path_is_absolute(const char *path) {
    return path[0] == '/' || (path[0] != '\0' && path[1] == ':' && path[2] == '/');
}

const char *path_trimmed(Arena *arena, const char *path) {
    Str trimmed = str_of(path);
    while (trimmed.length > 1 && str_ends_with(trimmed, "/")) {
        trimmed.length--;
    }
    return str_copy(arena, trimmed);
}

const char *path_below(const char *folder, const char *path) {
    if (!str_starts_with(str_of(path), folder)) {
        return NULL;
    }
    const char *rest = path + strlen(folder);
    if (*rest == '\0') {
        return ".";
    }
    if (str_ends_with(str_of(folder), "/")) {
        return rest;
    }
    return *rest == '/' ? rest + 1 : NULL;
}
