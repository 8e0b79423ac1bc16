// Walks a folder, and tells whole assets from their parts.
#include "cli/folders.h"

#include "base/system/files.h"
#include "base/system/path.h"

#include <string.h>

// No folder is entered twice, so links may loop.
Names folder_files(Context *context, const char *top) {
    Arena *arena = context->arena;
    Names entered = {0};
    Words found = {0};
    Words pending = {0};
    VEC_PUSH(arena, &pending, ".");
    for (size_t next = 0; next < pending.count; next++) {
        const char *relative = pending.items[next];
        const char *folder = next == 0 ? top : path_join(arena, top, relative);
        bool is_new = false;
        names_add(arena, &entered, str_of(files_identity(context, folder)), &is_new);
        const Names *entries = files_list(context, folder);
        for (uint32_t i = 0; is_new && i < entries->list.count; i++) {
            const char *name = names_text(entries, i);
            const char *path = path_join(arena, relative, name);
            FileKind kind =
                name[0] == '.' ? FILE_MISSING : files_kind(context, path_join(arena, top, path));
            if (kind == FILE_FOLDER) {
                VEC_PUSH(arena, &pending, path);
            } else if (kind == FILE_REGULAR) {
                VEC_PUSH(arena, &found, path);
            }
        }
    }
    return words_sorted(arena, found);
}

static Job scratch_job(Job job) {
    Job scratch = job_apart(job, arena_create());
    scratch.context->diagnostics->all_silenced = true;
    return scratch;
}

// Adds the identity of every other file that the asset at `path` reads.
static void add_parts(Job job, const char *path, Names *parts) {
    Job scratch = scratch_job(job);
    Asset asset = {language_of(path), &path, 1, NULL};
    asset_load(scratch, &asset, false);
    const char *own = files_identity(scratch.context, path);
    const Names *inputs = files_inputs(scratch.context);
    for (uint32_t i = 0; i < inputs->list.count; i++) {
        const char *identity = files_identity(scratch.context, names_text(inputs, i));
        if (strcmp(identity, own) != 0) {
            names_add(job.context->arena, parts, str_of(identity), NULL);
        }
    }
    arena_destroy(scratch.context->arena);
}

static bool is_whole_asset(Job job, const char *path) {
    const Language *language = language_of(path);
    if (!language || is_fragment(path)) {
        return false;
    }
    if (!language->is_foreign) {
        return true;
    }
    Job scratch = scratch_job(job);
    bool is_foreign = language->is_foreign(scratch, path);
    arena_destroy(scratch.context->arena);
    return !is_foreign;
}

// A file that names other files as its parts.
typedef struct Joiner {
    const char *identity;
    Names parts;
} Joiner;

static void add_all(Arena *arena, const Names *from, Names *to) {
    for (size_t i = 0; i < from->list.count; i++) {
        names_add(arena, to, from->list.items[i], NULL);
    }
}

// Only a joiner that is itself no part counts. Otherwise files that only include each other would
// all be passed over.
static Names parts_in_folder(Job job, const char *top, const Names *files) {
    Arena *arena = job.context->arena;
    VEC(Joiner) joiners = {0};
    Names read_by_any = {0};
    for (uint32_t i = 0; i < files->list.count; i++) {
        const char *path = path_join(arena, top, names_text(files, i));
        const Language *language = language_of(path);
        if (language && language->joins_parts) {
            Joiner joiner = {.identity = files_identity(job.context, path)};
            add_parts(job, path, &joiner.parts);
            add_all(arena, &joiner.parts, &read_by_any);
            VEC_PUSH(arena, &joiners, joiner);
        }
    }
    Names parts = {0};
    for (size_t i = 0; i < joiners.count; i++) {
        if (names_find(&read_by_any, str_of(joiners.items[i].identity)) == NAME_NONE) {
            add_all(arena, &joiners.items[i].parts, &parts);
        }
    }
    return parts;
}

Names folder_assets(Job job, const char *top, const Names *files) {
    Arena *arena = job.context->arena;
    Names parts = parts_in_folder(job, top, files);
    Names assets = {0};
    for (uint32_t i = 0; i < files->list.count; i++) {
        const char *path = path_join(arena, top, names_text(files, i));
        if (language_of(path) &&
            names_find(&parts, str_of(files_identity(job.context, path))) == NAME_NONE &&
            is_whole_asset(job, path)) {
            names_add(arena, &assets, files->list.items[i], NULL);
        }
    }
    return assets;
}
