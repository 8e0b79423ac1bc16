// Finds and loads the models that a script names.
#include "base/hash.h"
#include "base/system/files.h"
#include "formats/formats.h"

static bool find_file(Context *context, const char *folder, ModelFileName name, ModelFile *file) {
    file->named_at = name.span;
    Lookup lookup =
        files_find(context, folder, name.text, MODEL_HOME_ENCODING, name.span, &file->path);
    if (lookup == LOOKUP_MISSING) {
        diag_error(context, name.span, "model-missing", "cannot find '%.*s' in '%s'",
                   STR_ARG(name.text), folder);
        diag_suggest(context, files_list(context, folder), name.text);
    }
    return lookup == LOOKUP_FOUND;
}

// The model's own file, then those of its clips; NULL if one is missing.
static const ModelFile *find_files(Context *context, const char *folder,
                                   const ModelRequest *request) {
    ModelFile *files = ARENA_ARRAY(context->arena, ModelFile, request->clip_file_count + 1);
    bool found = find_file(context, folder, request->file, &files[0]);
    for (size_t i = 0; i < request->clip_file_count; i++) {
        found &= find_file(context, folder, request->clip_files[i], &files[i + 1]);
    }
    return found ? files : NULL;
}

static Str joined_paths(Arena *arena, const ModelFile *files, size_t count) {
    Buf paths = buf_new(arena);
    for (size_t i = 0; i < count; i++) {
        buf_printf(&paths, "%s%c", files[i].path, '\0');
    }
    return buf_str(&paths);
}

static uint64_t fingerprint_of(Arena *arena, const ModelSet *set) {
    Hasher *hasher = hasher_new(arena);
    for (size_t i = 0; i < set->entries.count; i++) {
        const ModelEntry *entry = &set->entries.items[i];
        hasher_text(hasher, entry->name);
        hasher_integer(hasher, entry->handle);
        hasher_integer(hasher, (int64_t)entry->model->fingerprint);
    }
    return hasher_result(hasher);
}

const ModelSet *formats_load_model_set(Context *context, const char *folder,
                                       const ModelRequest *requests, size_t count,
                                       ModelSettings settings) {
    settings.one_clip_a_file = true;
    Arena *arena = context->arena;
    ModelSet *set = ARENA_NEW(arena, ModelSet);
    Labels names = {0};
    Names file_lists = {0};
    VEC(size_t) owners = {0}; // by list of files
    bool complete = true;
    for (size_t i = 0; i < count; i++) {
        const ModelRequest *request = &requests[i];
        const char *name = model_label_add(arena, &names, str_of(request->name));
        ModelEntry entry = {name, request->handle, NULL, i};
        const ModelFile *files = find_files(context, folder, request);
        if (files) {
            bool added = false;
            Str paths = joined_paths(arena, files, request->clip_file_count + 1);
            uint32_t list = names_add(arena, &file_lists, paths, &added);
            if (added) {
                settings.clip_files = files + 1;
                settings.clip_file_count = request->clip_file_count;
                entry.model = formats_load_model(context, files[0], &settings);
                VEC_PUSH(arena, &owners, i);
            } else {
                entry.owner = owners.items[list];
                entry.model = set->entries.items[entry.owner].model;
            }
        }
        complete = complete && entry.model != NULL;
        VEC_PUSH(arena, &set->entries, entry);
    }
    if (!complete) {
        return NULL;
    }
    set->fingerprint = fingerprint_of(arena, set);
    return set;
}
