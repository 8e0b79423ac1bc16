// Finding a file by the name that an asset gives it, as Windows would.
#include "base/diag.h"
#include "base/system/files.h"
#include "base/system/path.h"
#include "base/text/encoding.h"
#include "base/text/unicode.h"

#include <string.h>

// Entries of a folder that fold to one name.
typedef struct LooseMatch {
    uint32_t first;
    uint32_t second; // or NAME_NONE
} LooseMatch;

static void index_folder(Arena *arena, Folder *folder, const char *home_encoding) {
    if (folder->indexed_encoding && strcmp(folder->indexed_encoding, home_encoding) == 0) {
        return;
    }
    *folder = (Folder){.entries = folder->entries, .indexed_encoding = home_encoding};
    for (uint32_t i = 0; i < folder->entries.list.count; i++) {
        const char *name =
            encoding_name_to_utf8(arena, folder->entries.list.items[i], home_encoding);
        bool added = false;
        uint32_t key =
            names_add(arena, &folder->folded, str_of(unicode_fold(arena, str_of(name))), &added);
        if (added) {
            VEC_PUSH(arena, &folder->matches, (LooseMatch){i, NAME_NONE});
        } else {
            folder->matches.items[key].second = i;
        }
    }
}

// Moves `*path` down into its entry `part`.
static Lookup step_into(Context *context, const char **path, Str part, const char *home_encoding,
                        Span named_at) {
    Arena *arena = context->arena;
    Folder *folder = files_folder(context, *path);
    uint32_t entry = names_find(&folder->entries, part);
    if (entry == NAME_NONE) {
        index_folder(arena, folder, home_encoding);
        uint32_t key = names_find(&folder->folded, str_of(unicode_fold(arena, part)));
        if (key == NAME_NONE) {
            // A folder may let us through without letting us list it.
            *path = path_join(arena, *path, str_copy(arena, part));
            bool hidden =
                folder->entries.list.count == 0 && files_kind(context, *path) != FILE_MISSING;
            return hidden ? LOOKUP_FOUND : LOOKUP_MISSING;
        }
        LooseMatch match = folder->matches.items[key];
        if (match.second != NAME_NONE) {
            diag_error(context, named_at, "ambiguous-file",
                       "'%.*s' could mean '%s' or '%s' in '%s'; rename one, or spell it exactly",
                       STR_ARG(part), names_text(&folder->entries, match.first),
                       names_text(&folder->entries, match.second), *path);
            return LOOKUP_AMBIGUOUS;
        }
        entry = match.first;
    }
    *path = path_join(arena, *path, names_text(&folder->entries, entry));
    return LOOKUP_FOUND;
}

Lookup files_find(Context *context, const char *folder, Str name, const char *home_encoding,
                  Span named_at, const char **found) {
    // No system takes a longer path, and each step costs the length of the path so far.
    enum { LONGEST_NAME = 4096 };
    if (name.length > LONGEST_NAME) {
        return LOOKUP_MISSING;
    }
    const char *path = folder;
    for (size_t begin = 0, end = 0; begin < name.length; begin = end + 1) {
        for (end = begin; end < name.length && name.data[end] != '/' && name.data[end] != '\\';) {
            end++;
        }
        Str part = {name.data + begin, end - begin};
        if (str_is(part, "..")) {
            const char *parent = files_parent(context, path);
            path = parent ? parent : path;
        } else if (part.length != 0 && !str_is(part, ".")) {
            Lookup result = step_into(context, &path, part, home_encoding, named_at);
            if (result == LOOKUP_MISSING) {
                // The path ends at the first step that is missing, which may be a folder.
                files_note_missing(context, path);
            }
            if (result != LOOKUP_FOUND) {
                return result;
            }
        }
    }
    *found = path;
    return LOOKUP_FOUND;
}
