// Reading inputs and listing folders, through the overlay if there is one. lookup.c finds names.
#include "base/system/files.h"

#include "base/diag.h"
#include "base/hash.h"
#include "base/system/path.h"
#include "base/text/unicode.h"

#include <errno.h>
#include <string.h>

typedef struct Files {
    Names inputs;
    Names missed;
    Names watched;          // the files read, and the folders of those missed
    VEC(uint64_t) versions; // by watched path, from before it was first looked at
    Names served;           // by served_key
    VEC(Str) buffers;       // by served file
    Hasher *contents;
    Names folders;
    VEC(Folder *) listings; // by folder
    const char *top;
    const char *other;
    const char *base;
    bool is_mod;
} Files;

Files *files_new(Arena *arena) {
    Files *files = ARENA_NEW(arena, Files);
    files->contents = hasher_new(arena);
    return files;
}

void files_overlay(Context *context, const char *top, const char *other, const char *base) {
    Files *files = context->files;
    files->top = top;
    files->other = other;
    files->base = base;
    const char *real_base = base ? os_real_path(context->arena, base) : NULL;
    const char *real_other = base ? os_real_path(context->arena, other) : NULL;
    files->is_mod = real_base && real_other && strcmp(real_base, real_other) == 0;
}

void files_copy_overlay(Context *context, const Context *from) {
    files_overlay(context, from->files->top, from->files->other, from->files->base);
}

// The part of `path` below the overlay's top, or NULL.
static const char *below_top(const Files *files, const char *path) {
    return files->base ? path_below(files->top, path) : NULL;
}

// The entry of `entries` that spells `name` in any letter case, or NULL.
static const char *loose_entry(Arena *arena, const Names *entries, Str name) {
    if (names_find(entries, name) != NAME_NONE) {
        return str_copy(arena, name);
    }
    const char *folded = unicode_fold(arena, name);
    for (uint32_t i = 0; i < entries->list.count; i++) {
        if (strcmp(unicode_fold(arena, entries->list.items[i]), folded) == 0) {
            return names_text(entries, i);
        }
    }
    return NULL;
}

// The path at which the disk has `rest` below `folder` in any letter case, or NULL.
static const char *loose_path(Arena *arena, const char *folder, const char *rest) {
    Arena *scratch = arena_create();
    while (folder && *rest) {
        Str part = {rest, strcspn(rest, "/")};
        Names entries = {0};
        os_list_folder(scratch, folder, &entries);
        const char *entry = loose_entry(scratch, &entries, part);
        folder = entry ? path_join(arena, folder, entry) : NULL;
        rest += part.length + (rest[part.length] == '/');
    }
    arena_destroy(scratch);
    return folder;
}

// Where the overlay keeps a path. A file that only the other side has was added or deleted.
static const char *stored_path(Context *context, const char *path) {
    Arena *arena = context->arena;
    const Files *files = context->files;
    const char *rest = below_top(files, path);
    if (!rest || os_file_kind(arena, path) != FILE_MISSING) {
        return path;
    }
    if (files->is_mod) {
        const char *own = loose_path(arena, files->top, rest);
        return own ? own : path_join(arena, files->base, rest);
    }
    bool is_deleted = os_file_kind(arena, path_join(arena, files->other, rest)) == FILE_REGULAR;
    return is_deleted ? path : path_join(arena, files->base, rest);
}

// One spelling of a path, also where only its folder exists.
static const char *served_key(Arena *arena, const char *path) {
    const char *real = os_real_path(arena, path);
    const char *folder = real ? NULL : os_real_path(arena, path_folder(arena, path));
    if (folder) {
        return path_join(arena, folder, path_name(path));
    }
    return real ? real : path;
}

void files_serve(Context *context, const char *path, Str bytes) {
    Arena *arena = context->arena;
    Files *files = context->files;
    bool added = false;
    uint32_t number = names_add(arena, &files->served, str_of(served_key(arena, path)), &added);
    if (added) {
        VEC_PUSH(arena, &files->buffers, (Str){0});
    }
    files->buffers.items[number] = (Str){str_copy(arena, bytes), bytes.length};
}

static const Str *served_buffer(Context *context, const char *path) {
    const Files *files = context->files;
    if (files->buffers.count == 0) {
        return NULL;
    }
    uint32_t number = names_find(&files->served, str_of(served_key(context->arena, path)));
    return number == NAME_NONE ? NULL : &files->buffers.items[number];
}

static void list_served(Context *context, const char *folder, Names *entries) {
    Arena *arena = context->arena;
    const Names *served = &context->files->served;
    const char *real = served->list.count == 0 ? NULL : os_real_path(arena, folder);
    for (uint32_t i = 0; real && i < served->list.count; i++) {
        if (strcmp(path_folder(arena, names_text(served, i)), real) == 0) {
            names_add(arena, entries, str_of(path_name(names_text(served, i))), NULL);
        }
    }
}

FileKind files_kind(Context *context, const char *path) {
    return served_buffer(context, path) ? FILE_REGULAR
                                        : os_file_kind(context->arena, stored_path(context, path));
}

const char *files_identity(Context *context, const char *path) {
    const char *real = os_real_path(context->arena, stored_path(context, path));
    return real ? real : path;
}

const char *files_parent(Context *context, const char *folder) {
    Arena *arena = context->arena;
    const char *name = path_name(folder);
    bool by_text = name[0] != '\0' && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    const char *parent = by_text ? path_folder(arena, folder) : path_join(arena, folder, "..");
    bool stuck =
        !by_text && (files_kind(context, parent) != FILE_FOLDER ||
                     strcmp(files_identity(context, parent), files_identity(context, folder)) == 0);
    return stuck ? NULL : parent;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Str *)a)->data, ((const Str *)b)->data);
}

static Folder *read_folder(Context *context, const char *path) {
    Arena *arena = context->arena;
    const char *rest = below_top(context->files, path);
    Names found = {0};
    if (rest) {
        os_list_folder(arena, path_join(arena, context->files->base, rest), &found);
    }
    Names own = {0};
    os_list_folder(arena, stored_path(context, path), &own);
    for (size_t i = 0; i < own.list.count; i++) {
        // A mod's file goes by its game's spelling, so that the two are compared.
        if (!rest || !context->files->is_mod || !loose_entry(arena, &found, own.list.items[i])) {
            names_add(arena, &found, own.list.items[i], NULL);
        }
    }
    list_served(context, path, &found);
    sort_stable(arena, found.list.items, found.list.count, sizeof(Str), compare_names);
    Folder *folder = ARENA_NEW(arena, Folder);
    for (size_t i = 0; i < found.list.count; i++) {
        Str name = found.list.items[i];
        if (!rest || files_kind(context, path_join(arena, path, name.data)) != FILE_MISSING) {
            names_add(arena, &folder->entries, name, NULL);
        }
    }
    return folder;
}

Folder *files_folder(Context *context, const char *path) {
    Files *files = context->files;
    bool added = false;
    uint32_t number = names_add(context->arena, &files->folders, str_of(path), &added);
    if (added) {
        Folder *folder = read_folder(context, path);
        VEC_PUSH(context->arena, &files->listings, folder);
    }
    return files->listings.items[number];
}

const Names *files_list(Context *context, const char *folder) {
    return &files_folder(context, folder)->entries;
}

const Names *files_inputs(const Context *context) {
    return &context->files->inputs;
}

const Names *files_missed(const Context *context) {
    return &context->files->missed;
}

static void watch(Context *context, const char *path) {
    Files *files = context->files;
    bool added = false;
    names_add(context->arena, &files->watched, str_of(path), &added);
    if (added) {
        VEC_PUSH(context->arena, &files->versions, os_file_version(context->arena, path));
    }
}

bool files_have_changed(const Context *context) {
    const Files *files = context->files;
    Arena *scratch = arena_create();
    bool changed = false;
    for (uint32_t i = 0; !changed && i < files->versions.count; i++) {
        changed =
            os_file_version(scratch, names_text(&files->watched, i)) != files->versions.items[i];
    }
    arena_destroy(scratch);
    return changed;
}

void files_note_missing(Context *context, const char *path) {
    names_add(context->arena, &context->files->missed, str_of(path), NULL);
    watch(context, path_folder(context->arena, path));
}

uint64_t files_digest(const Context *context) {
    return hasher_result(context->files->contents);
}

const char *files_slurp(FILE *file, size_t most, Buf *bytes) {
    char piece[16 * 1024];
    for (size_t got; bytes->length <= most && (got = fread(piece, 1, sizeof piece, file)) != 0;) {
        buf_append(bytes, (Str){piece, got});
    }
    (void)buf_text(bytes);
    return ferror(file) ? strerror(errno) : NULL;
}

static const char *read_regular(Arena *arena, const char *path, Buf *bytes) {
    FileKind kind = os_file_kind(arena, path);
    if (kind == FILE_FOLDER) {
        return "it is a folder";
    }
    if (kind == FILE_SPECIAL) {
        return "it is a pipe or a device, not a regular file";
    }
    FILE *file = os_open(arena, path, "rb");
    if (!file) {
        return strerror(errno);
    }
    const char *why = files_slurp(file, FILE_MAX_BYTES, bytes);
    (void)fclose(file);
    return why;
}

bool files_read(Context *context, const char *path, Span named_at, Str *bytes) {
    const char *stored = stored_path(context, path);
    const Str *served = served_buffer(context, path);
    watch(context, stored);
    Buf file = buf_new(context->arena);
    const char *why = served ? NULL : read_regular(context->arena, stored, &file);
    Str content = served ? *served : buf_str(&file);
    if (why) {
        files_note_missing(context, stored);
    }
    if (why && named_at.source) {
        diag_error(context, named_at, "unreadable-file", "cannot read '%s': %s", path, why);
    } else if (why) {
        diag_trouble(context, "unreadable-file", "cannot read '%s': %s", path, why);
    } else if (content.length > FILE_MAX_BYTES) {
        diag_error(context, named_at, "limit",
                   "'%s' is larger than the limit of 64 MiB for one file", path);
    } else {
        names_add(context->arena, &context->files->inputs, str_of(stored), NULL);
        *bytes = content;
        hasher_integer(context->files->contents, (int64_t)hash64(*bytes));
        return true;
    }
    return false;
}
