// Finds each version's own files, and compares two versions.
#include "cli/versions.h"

#include "base/system/files.h"
#include "base/system/path.h"

#include <string.h>

const char *version_folder(Arena *arena, const char *path, const char *other_path) {
    const char *folder = path_folder(arena, path);
    const char *other = path_folder(arena, other_path);
    while (strcmp(path_name(folder), path_name(other)) == 0 && path_name(folder)[0] != '\0' &&
           path_name(folder)[0] != '.') {
        folder = path_folder(arena, folder);
        other = path_folder(arena, other);
    }
    return folder;
}

static bool same_place(Context *context, const char *a, const char *b) {
    return strcmp(files_identity(context, a), files_identity(context, b)) == 0;
}

// The rest of `path` after `folder`, or NULL if it lies elsewhere.
static const char *within(Context *context, const char *folder, const char *path) {
    return path_below(files_identity(context, folder), files_identity(context, path));
}

static const char *own_path(Context *context, const char *path, const char *folder,
                            const char *other_folder) {
    const char *inside = path_is_absolute(path) ? NULL : path_join(context->arena, folder, path);
    bool is_here = same_place(context, folder, ".");
    if (inside && !is_here && files_kind(context, inside) != FILE_MISSING) {
        return inside;
    }
    // One folder may hold the other, and then the deeper one has the path.
    const char *own = within(context, folder, path);
    const char *others = within(context, other_folder, path);
    if (!others || (own && strlen(own) <= strlen(others))) {
        return path;
    }
    const char *counterpart =
        strcmp(others, ".") == 0 ? folder : path_join(context->arena, folder, others);
    return files_kind(context, counterpart) == FILE_MISSING ? path : counterpart;
}

static bool is_root(const OptionValue *value) {
    return strcmp(value->spec->name, "-I") == 0;
}

// Where among the options `folder` is given as an include root, or their count.
static size_t place_as_root(Job job, const char *folder) {
    const OptionValue *values = job.options->values.items;
    size_t at = 0;
    while (at < job.options->values.count &&
           !(is_root(&values[at]) && same_place(job.context, values[at].text, folder))) {
        at++;
    }
    return at;
}

const Options *version_options(Job job, const char *folder, const char *other_folder) {
    Arena *arena = job.context->arena;
    const Options *given = job.options;
    size_t own_root = place_as_root(job, folder);
    Options *options = ARENA_NEW(arena, Options);
    options->operands = given->operands;
    for (size_t i = 0; i < given->values.count; i++) {
        OptionValue value = given->values.items[i];
        bool is_stacked = is_root(&value) && own_root != given->values.count;
        if (!is_stacked && option_is_input(value.spec)) {
            value.text = own_path(job.context, value.text, folder, other_folder);
        }
        if (!is_stacked || i >= own_root) {
            VEC_PUSH(arena, &options->values, value);
        }
    }
    return options;
}

bool version_check_old(Job job) {
    Words olds = option_list(job.context->arena, job.options, "--old");
    bool one_folder = olds.count == 1 && files_kind(job.context, olds.items[0]) == FILE_FOLDER;
    if (olds.count != 0 && !one_folder && olds.count != job.options->operands.count) {
        diag_trouble(job.context, "usage", "give --old one folder, or give it once for each FILE");
        return false;
    }
    return true;
}

// The longest tail of `path` that the folder holds as a file, or NULL.
static const char *find_in_folder(Context *context, const char *folder, const char *path) {
    for (const char *tail = path; tail; tail = strchr(tail, '/')) {
        tail += tail[0] == '/';
        const char *candidate = path_join(context->arena, folder, tail);
        if (!strstr(tail, "../") && files_kind(context, candidate) == FILE_REGULAR) {
            return candidate;
        }
    }
    return NULL;
}

static const char *old_path(Job job, const Words *olds, const char *path) {
    if (files_kind(job.context, olds->items[0]) == FILE_FOLDER) {
        return find_in_folder(job.context, olds->items[0], path);
    }
    for (size_t i = 0; i < olds->count; i++) {
        if (job.options->operands.items[i] == path) {
            return olds->items[i];
        }
    }
    return NULL;
}

// The folder of the new version, whose file `path` has `old` below `old_folder` as its counterpart.
static const char *new_folder(Arena *arena, const char *path, const char *old_folder,
                              const char *old) {
    const char *tail = path_below(old_folder, old);
    const char *folder = path_folder(arena, path);
    for (tail = tail ? tail : old; (tail = strchr(tail, '/')) != NULL; tail++) {
        folder = path_folder(arena, folder);
    }
    return folder;
}

Asset version_old(Job job, const Asset *asset, const Options **options) {
    Arena *arena = job.context->arena;
    Words olds = option_list(arena, job.options, "--old");
    Words paths = {0};
    const char *path = NULL;
    for (size_t i = 0; olds.count != 0 && i < asset->path_count; i++) {
        const char *found = old_path(job, &olds, asset->paths[i]);
        if (found) {
            VEC_PUSH(arena, &paths, found);
            path = asset->paths[i];
        }
    }
    *options = job.options;
    if (!path) {
        return (Asset){asset->language, NULL, 0, NULL};
    }
    const char *old = VEC_LAST(&paths);
    if (files_kind(job.context, olds.items[0]) == FILE_FOLDER) {
        *options = version_options(job, olds.items[0], new_folder(arena, path, olds.items[0], old));
    } else {
        *options = version_options(job, version_folder(arena, old, path),
                                   version_folder(arena, path, old));
    }
    const Language *language = language_of(old);
    return (Asset){language ? language : asset->language, paths.items, paths.count, NULL};
}

// A language's diff speaks of behaviour. This catches every other edit that a reviewer would meet
// in the generated code, whatever the language.
static void note_other_code(Job old_job, const Asset *old, Job job, const Asset *asset,
                            Changes *changes) {
    Arena *arena = job.context->arena;
    bool was_silent = job.context->diagnostics->all_silenced;
    job.context->diagnostics->all_silenced = true;
    CFiles before = asset_generate(old_job, old, "asset");
    CFiles after = asset_generate(job, asset, "asset");
    job.context->diagnostics->all_silenced = was_silent;
    bool same_code = str_equal(buf_str(&before.header), buf_str(&after.header)) &&
                     str_equal(buf_str(&before.source), buf_str(&after.source));
    changes->fingerprint_changed = before.fingerprint != after.fingerprint;
    if (!same_code && changes->notes.count == 0) {
        VEC_PUSH(arena, &changes->notes, "the generated code changes, though not what it does");
    }
}

void version_compare(Job old_job, const Asset *old, Job job, const Asset *asset, Changes *changes) {
    const Language *language = old->language->adopt ? old->language : asset->language;
    const void *before = asset_in_language(old_job, old, language);
    const void *after = asset_in_language(job, asset, language);
    if (!before || !after) {
        diag_trouble(job.context, "usage", "'%s' and '%s' are in different languages",
                     old->paths[0], asset->paths[0]);
        return;
    }
    language->diff(job, before, after, changes);
    if (changes->list.count + changes->omitted == 0 && !changes->undecided && language->build) {
        note_other_code(old_job, old, job, asset, changes);
    }
}
