// The search for an included file. Roots lie over one another, as a mod lies over its game:
//
//   "/a/b.inc"  a/b.inc under each root
//   "b.inc"     beside the including file, or at the same place under each root if that file is
//               in one; then b.inc under each root
#include "gem/includes.h"

#include "base/diag.h"
#include "base/system/files.h"
#include "base/system/path.h"

#include <string.h>

typedef struct Place {
    const char *folder;
    Str name;
} Place;

typedef VEC(Place) Places;

TextRules gem_text_rules(void) {
    return (TextRules){.home_encoding = GEM_HOME_ENCODING, .semicolon_comments = true};
}

static const GemFile *add_file(GemIncludes *includes, const Source *source, const char *identity,
                               const Origin *origin) {
    Arena *arena = includes->context->arena;
    GemFile *file = ARENA_NEW(arena, GemFile);
    *file = (GemFile){source, origin, gem_slice_of_source(arena, source)};
    names_add(arena, &includes->identities, str_of(identity), NULL);
    VEC_PUSH(arena, &includes->files, file);
    return file;
}

const GemFile *gem_includes_start(GemIncludes *includes, Context *context, const Source *top,
                                  const GemOptions *options) {
    includes->context = context;
    includes->key = buf_new(context->arena);
    includes->roots_known = options->root_count > 0;
    for (size_t i = 0; i < options->root_count; i++) {
        VEC_PUSH(context->arena, &includes->roots, options->roots[i]);
    }
    return add_file(includes, top, files_identity(context, top->path), NULL);
}

static bool is_package_root(Context *context, const char *folder) {
    const Names *entries = files_list(context, folder);
    for (size_t i = 0; i < entries->list.count; i++) {
        Str name = entries->list.items[i];
        if ((str_is_any_case(name, "properties") || str_is_any_case(name, "set")) &&
            files_kind(context, path_join(context->arena, folder, name.data)) == FILE_FOLDER) {
            return true;
        }
    }
    return false;
}

static void find_root(GemIncludes *includes) {
    Context *context = includes->context;
    const char *folder = path_folder(context->arena, includes->files.items[0]->source->path);
    while (folder != NULL && !is_package_root(context, folder)) {
        folder = files_parent(context, folder);
    }
    if (folder != NULL) {
        VEC_PUSH(context->arena, &includes->roots, folder);
    }
    includes->roots_known = true;
}

// Where a folder lies within the innermost root that holds it, or NULL.
static const char *place_in_roots(const GemIncludes *includes, const char *folder) {
    const char *identity = files_identity(includes->context, folder);
    const char *place = NULL;
    for (size_t i = 0; i < includes->roots.count; i++) {
        const char *root = files_identity(includes->context, includes->roots.items[i]);
        if (str_starts_with(str_of(identity), root)) {
            const char *rest = identity + strlen(root);
            if ((*rest == '/' || *rest == '\0') && (place == NULL || rest > place)) {
                place = rest;
            }
        }
    }
    return place;
}

// Joins and resolves "..", since a root may lack the folder that a path climbs out of.
// False if the path leaves the root.
static bool path_from_root(const char *place, Str path, Buf *out) {
    const char *next = str_format(out->arena, "%s/%.*s", place, STR_ARG(path));
    while (*next != '\0') {
        Str part = {next, strcspn(next, "/\\")};
        next += part.length + (next[part.length] != '\0');
        if (str_is(part, "..")) {
            if (out->length == 0) {
                return false;
            }
            do {
                out->length--;
            } while (out->length > 0 && out->data[out->length] != '/');
        } else if (part.length > 0 && !str_is(part, ".")) {
            buf_put(out, out->length > 0 ? "/" : "");
            buf_append(out, part);
        }
    }
    return true;
}

static void add_roots(const GemIncludes *includes, Str name, Places *places) {
    for (size_t i = 0; i < includes->roots.count; i++) {
        VEC_PUSH(includes->context->arena, places, (Place){includes->roots.items[i], name});
    }
}

static bool starts_at_root(Str path) {
    return path.data[0] == '/' || path.data[0] == '\\';
}

static Places places_to_look(const GemIncludes *includes, const Source *from, Str path) {
    Arena *arena = includes->context->arena;
    Places places = {0};
    if (starts_at_root(path)) {
        add_roots(includes, (Str){path.data + 1, path.length - 1}, &places);
        return places;
    }
    const char *folder = path_folder(arena, from->path);
    const char *place = includes->roots.count > 1 ? place_in_roots(includes, folder) : NULL;
    Buf rooted = buf_new(arena);
    if (place != NULL && path_from_root(place, path, &rooted)) {
        add_roots(includes, str_of(buf_text(&rooted)), &places);
    } else {
        VEC_PUSH(arena, &places, (Place){folder, path});
    }
    add_roots(includes, path, &places);
    return places;
}

static const char *place_text(Arena *arena, Place place) {
    char *name = str_copy(arena, place.name);
    for (char *slash = strchr(name, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return path_join(arena, place.folder, name);
}

static void report_missing(const GemIncludes *includes, Str path, Span named_at, Places places) {
    Context *context = includes->context;
    diag_error(context, named_at, "missing-include", "cannot find the included file \"%.*s\"",
               STR_ARG(path));
    Names tried = {0};
    for (size_t i = 0; i < places.count; i++) {
        const char *text = place_text(context->arena, places.items[i]);
        bool added = false;
        names_add(context->arena, &tried, str_of(text), &added);
        if (added) {
            diag_note(context, (Span){0}, "looked for %s", text);
        }
        if (i == 0) {
            diag_suggest(context, files_list(context, path_folder(context->arena, text)),
                         str_of(path_name(text)));
        }
    }
    if (includes->roots.count == 0 && starts_at_root(path)) {
        files_note_missing(context, str_copy(context->arena, path));
        diag_note(context, (Span){0},
                  "a leading slash means the package root, but no folder above %s holds "
                  "properties/ or set/; name the root with -I",
                  includes->files.items[0]->source->path);
    }
}

static const GemFile *read_file(GemIncludes *includes, const char *path, Span named_at) {
    const char *identity = files_identity(includes->context, path);
    uint32_t number = names_find(&includes->identities, str_of(identity));
    if (number != NAME_NONE) {
        return includes->files.items[number];
    }
    const Source *source = source_load(includes->context, path, named_at, gem_text_rules());
    if (source == NULL) {
        return NULL;
    }
    Origin *origin = ARENA_NEW(includes->context->arena, Origin);
    origin->site = named_at;
    return add_file(includes, source, identity, origin);
}

static const GemFile *search(GemIncludes *includes, Str path, Span named_at) {
    if (!includes->roots_known) {
        find_root(includes);
    }
    Places places = places_to_look(includes, named_at.source, path);
    for (size_t i = 0; i < places.count; i++) {
        const char *found = NULL;
        Lookup lookup = files_find(includes->context, places.items[i].folder, places.items[i].name,
                                   GEM_HOME_ENCODING, named_at, &found);
        if (lookup != LOOKUP_MISSING) {
            return lookup == LOOKUP_FOUND ? read_file(includes, found, named_at) : NULL;
        }
    }
    report_missing(includes, path, named_at, places);
    return NULL;
}

const GemFile *gem_includes_find(GemIncludes *includes, Str path, Span named_at) {
    Arena *arena = includes->context->arena;
    includes->key.length = 0;
    buf_put(&includes->key, named_at.source->path);
    buf_char(&includes->key, '\n');
    buf_append(&includes->key, path);
    bool added = false;
    uint32_t number = names_add(arena, &includes->directives, buf_str(&includes->key), &added);
    if (added) {
        const GemFile *file = search(includes, path, named_at);
        VEC_PUSH(arena, &includes->found, file);
    }
    return includes->found.items[number];
}
