#include "base/system/output.h"

#include "base/diag.h"
#include "base/system/files.h"
#include "base/system/path.h"
#include "base/text/unicode.h"

#include <errno.h>
#include <string.h>

enum { MARKER_REACH = 4096 };

typedef enum Standing {
    STANDING_ABSENT,
    STANDING_CURRENT,
    STANDING_STALE,
    STANDING_FOREIGN
} Standing;

// Git may have checked a committed file out with CR LF, which does not make it stale.
static bool same_text(Str stored, Str wanted) {
    size_t at = 0;
    for (size_t i = 0; i < stored.length; i++) {
        if (at < wanted.length && stored.data[i] == wanted.data[at]) {
            at++;
        } else if (stored.data[i] != '\r' || stored.data[i + 1] != '\n') {
            return false;
        }
    }
    return at == wanted.length;
}

// A picture has NULs before its marker, so this cannot be a search in a C string.
static bool has_marker(Str stored, const char *marker) {
    for (size_t at = 0; at < stored.length && at < MARKER_REACH; at++) {
        if (str_starts_with((Str){stored.data + at, stored.length - at}, marker)) {
            return true;
        }
    }
    return false;
}

const char *output_head(Arena *arena, const char *path) {
    Buf head = buf_new(arena);
    FILE *file = os_file_kind(arena, path) == FILE_REGULAR ? os_open(arena, path, "rb") : NULL;
    if (file) {
        (void)files_slurp(file, MARKER_REACH, &head);
        (void)fclose(file);
    }
    return buf_text(&head);
}

static Standing standing_of(Arena *arena, const Output *output) {
    FileKind kind = os_file_kind(arena, output->path);
    FILE *file = kind == FILE_REGULAR ? os_open(arena, output->path, "rb") : NULL;
    if (!file) {
        return kind == FILE_MISSING ? STANDING_ABSENT : STANDING_FOREIGN;
    }
    Arena *scratch = arena_create();
    Buf stored = buf_new(scratch);
    Standing standing = STANDING_CURRENT;
    if (files_slurp(file, 2 * output->content.length + MARKER_REACH, &stored) ||
        !same_text(buf_str(&stored), output->content)) {
        bool ours = stored.length == 0 || has_marker(buf_str(&stored), output->marker);
        standing = ours ? STANDING_STALE : STANDING_FOREIGN;
    }
    (void)fclose(file);
    arena_destroy(scratch);
    return standing;
}

static bool cannot_write(Context *context, const char *path, const char *why) {
    diag_trouble(context, "cannot-write", "cannot write '%s': %s", path, why);
    return false;
}

static bool make_folders(Context *context, const char *folder) {
    Arena *arena = context->arena;
    if (os_file_kind(arena, folder) == FILE_FOLDER) {
        return true;
    }
    for (size_t end = 1; end <= strlen(folder); end++) {
        if ((folder[end] == '/' || folder[end] == '\0') && folder[end - 1] != ':') {
            const char *part = str_copy(arena, (Str){folder, end});
            const char *why = os_make_folder(arena, part);
            if (why && folder[end] == '\0') {
                return cannot_write(context, folder, why);
            }
        }
    }
    return true;
}

static Names input_identities(Context *context) {
    const Names *inputs = files_inputs(context);
    Names identities = {0};
    for (uint32_t i = 0; i < inputs->list.count; i++) {
        names_add(context->arena, &identities,
                  str_of(files_identity(context, names_text(inputs, i))), NULL);
    }
    return identities;
}

static bool refuse_input(Context *context, const Names *inputs, const char *path) {
    if (names_find(inputs, str_of(files_identity(context, path))) == NAME_NONE) {
        return false;
    }
    diag_trouble(context, "output-clash", "'%s' is an input, and will not be written", path);
    return true;
}

// Letter case does not tell names apart, since the files may be checked out on Windows.
static bool names_are_free(Context *context, const Outputs *outputs) {
    Arena *arena = context->arena;
    Names inputs = input_identities(context);
    Names taken = {0};
    bool are_free = true;
    for (size_t i = 0; i < outputs->count; i++) {
        const char *path = outputs->items[i].path;
        const char *place =
            path_join(arena, files_identity(context, path_folder(arena, path)), path_name(path));
        bool added = false;
        names_add(arena, &taken, str_of(unicode_fold(arena, str_of(place))), &added);
        if (!added) {
            diag_trouble(context, "output-clash",
                         "two outputs are named '%s'; give --name, or build them apart", path);
        }
        are_free = !refuse_input(context, &inputs, path) && added && are_free;
    }
    return are_free;
}

static const char *write_file(Arena *arena, const char *path, const char *mode, Str content) {
    FILE *file = os_open(arena, path, mode);
    if (!file) {
        return strerror(errno);
    }
    bool written = fwrite(content.data, 1, content.length, file) == content.length;
    int error = errno;
    if (fclose(file) != 0 && written) {
        written = false;
        error = errno;
    }
    return written ? NULL : strerror(error);
}

typedef struct Replacement {
    const Output *output;
    const char *target;
    const char *temporary;
} Replacement;

typedef VEC(Replacement) Replacements;

// Under the lock a fixed name is safe, and the next build then clears up after a killed one.
static Replacement plan_replacement(Context *context, const Output *output, bool locked) {
    Arena *arena = context->arena;
    const char *target =
        os_is_link(arena, output->path) ? files_identity(context, output->path) : output->path;
    const char *name =
        str_format(arena, ".%s.animc%u", path_name(target), locked ? 0 : os_process_id());
    return (Replacement){output, target, path_join(arena, path_folder(arena, target), name)};
}

static bool plan(Context *context, const Outputs *outputs, bool locked, Replacements *planned) {
    bool possible = true;
    for (size_t i = 0; i < outputs->count; i++) {
        const Output *output = &outputs->items[i];
        Standing standing = standing_of(context->arena, output);
        Replacement replacement = plan_replacement(context, output, locked);
        os_remove(context->arena, replacement.temporary);
        if (standing == STANDING_FOREIGN) {
            diag_trouble(context, "output-clash",
                         "'%s' was not generated by animc, and will not be replaced", output->path);
            possible = false;
        } else if (standing != STANDING_CURRENT) {
            VEC_PUSH(context->arena, planned, replacement);
        }
    }
    return possible;
}

static bool replace(Context *context, const Replacements *planned) {
    Arena *arena = context->arena;
    // A command must not run out of memory, and so fail, once its outputs have been replaced.
    arena_reserve(arena);
    bool well = true;
    for (size_t i = 0; well && i < planned->count; i++) {
        const Replacement *item = &planned->items[i];
        well = make_folders(context, path_folder(arena, item->target));
        const char *why =
            well ? write_file(arena, item->temporary, "wb", item->output->content) : NULL;
        well = why ? cannot_write(context, item->output->path, why) : well;
    }
    for (size_t i = 0; i < planned->count; i++) {
        const Replacement *item = &planned->items[i];
        const char *why = well ? os_rename(arena, item->temporary, item->target) : NULL;
        well = why ? cannot_write(context, item->output->path, why) : well;
        if (!well) {
            os_remove(arena, item->temporary);
        }
    }
    return well;
}

bool outputs_write(Context *context, const char *folder, const Outputs *outputs) {
    if (!names_are_free(context, outputs) || !make_folders(context, folder)) {
        return false;
    }
    FolderLock *lock = os_lock_folder(context->arena, folder);
    Replacements planned = {0};
    bool written = plan(context, outputs, lock != NULL, &planned) && replace(context, &planned);
    os_unlock(lock);
    return written;
}

static bool still_holds(Arena *arena, const char *path, Str stored) {
    Buf now = buf_new(arena);
    FILE *file = os_open(arena, path, "rb");
    bool is_read = file && !files_slurp(file, stored.length, &now);
    if (file) {
        (void)fclose(file);
    }
    return is_read && str_equal(buf_str(&now), stored);
}

bool output_edit(Context *context, const char *path, Str stored, Str bytes) {
    Arena *arena = context->arena;
    Replacement edit = plan_replacement(context, &(Output){path, bytes, ""}, false);
    const char *why = write_file(arena, edit.temporary, "wb", bytes);
    why = why ? why : os_copy_permissions(arena, edit.target, edit.temporary);
    // This comes last, to leave another writer as little time as can be.
    if (!why && !still_holds(arena, edit.target, stored)) {
        why = "it was changed by another program";
    }
    why = why ? why : os_rename(arena, edit.temporary, edit.target);
    if (why) {
        os_remove(arena, edit.temporary);
    }
    return !why || cannot_write(context, path, why);
}

bool outputs_verify(Context *context, const Outputs *outputs) {
    if (!names_are_free(context, outputs)) {
        return false;
    }
    bool current = true;
    for (size_t i = 0; i < outputs->count; i++) {
        Standing standing = standing_of(context->arena, &outputs->items[i]);
        if (standing != STANDING_CURRENT) {
            diag_error(context, (Span){0}, "stale-output",
                       "'%s' is %s; build without --verify to update it", outputs->items[i].path,
                       standing == STANDING_ABSENT ? "missing" : "stale");
            current = false;
        }
    }
    return current;
}

bool output_can_touch(Context *context, const char *path) {
    Names inputs = input_identities(context);
    FileKind kind = os_file_kind(context->arena, path);
    if (kind != FILE_MISSING && kind != FILE_REGULAR) {
        return cannot_write(context, path, "it is not a regular file");
    }
    return !refuse_input(context, &inputs, path) &&
           make_folders(context, path_folder(context->arena, path));
}

bool output_touch(Context *context, const char *path) {
    const char *why = write_file(context->arena, path, "ab", str_of(""));
    why = why ? why : os_touch(context->arena, path);
    return !why || cannot_write(context, path, why);
}
