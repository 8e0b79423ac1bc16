// Prints the models of a script into the script's own files.
#include "base/hash.h"
#include "base/text/ident.h"
#include "gen/c/model/parts.h"

#include <string.h>

// The constants of a model "body_mesh" could spell those of the meshes of a model "body".
static bool could_extend_another(const char *suffix) {
    static const char *const words[] = {"_NODE", "_MESH", "_MATERIAL", "_TEXTURE", "_CLIP"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *found = strstr(suffix, words[i]);
        for (; found; found = strstr(found + 1, words[i])) {
            char after = found[strlen(words[i])];
            if (after == '\0' || after == '_') {
                return true;
            }
        }
    }
    return false;
}

static const char **suffixes_of(Arena *arena, const ModelSet *set) {
    const char **names = ARENA_ARRAY(arena, const char *, set->entries.count);
    for (size_t i = 0; i < set->entries.count; i++) {
        names[i] = set->entries.items[i].name;
    }
    const char **suffixes = ident_assign(arena, names, set->entries.count, NULL);
    for (size_t i = 0; i < set->entries.count; i++) {
        if (could_extend_another(suffixes[i])) {
            unsigned hash = hash32(str_of(names[i]));
            suffixes[i] = str_format(arena, "%s_%08X", suffixes[i], hash);
        }
    }
    return suffixes;
}

static void start_paragraph(Buf *out) {
    buf_put(out, str_ends_with(buf_str(out), "\n\n") ? "" : "\n");
}

static void put_room(CFiles *files, const ModelSet *set) {
    CRoom room = C_LEAST_ROOM;
    size_t nodes = 1;
    for (size_t i = 0; i < set->entries.count; i++) {
        const Model *model = set->entries.items[i].model;
        room = c_model_room(room, model);
        nodes = model->nodes.count > nodes ? model->nodes.count : nodes;
    }
    Buf *out = &files->header;
    buf_put(out, "/* Room to pose and deform any of the models. */\n");
    buf_printf(out, "#define %s_XFILE_MAX_NODES %zu\n", files->upper, nodes);
    buf_printf(out, "#define %s_XFILE_MAX_VERTICES %u\n", files->upper, room.vertices);
    buf_printf(out, "#define %s_XFILE_MAX_BINDINGS %u\n\n", files->upper, room.bindings);
}

const char *const *c_model_set(CFiles *files, const ModelSet *set) {
    Arena *arena = files->source.arena;
    const char **suffixes = suffixes_of(arena, set);
    const char **ids = ARENA_ARRAY(arena, const char *, set->entries.count);
    start_paragraph(&files->header);
    bool extras = false;
    for (size_t i = 0; i < set->entries.count; i++) {
        extras = extras || set->entries.items[i].model->has_extras;
    }
    buf_printf(&files->header, "#include \"animc_model%s.h\"\n\n", extras ? "_extras" : "");
    put_room(files, set);
    for (size_t i = 0; i < set->entries.count; i++) {
        const ModelEntry *entry = &set->entries.items[i];
        ids[i] = str_format(arena, "%s_xfile_%s", files->id,
                            str_lower(arena, str_of(suffixes[entry->owner])));
        if (entry->owner == i) {
            CFiles part = *files;
            part.id = ids[i];
            part.upper = str_format(arena, "%s_XFILE_%s", files->upper, suffixes[i]);
            start_paragraph(&part.source);
            c_model(&part, entry->model);
            files->header = part.header;
            files->source = part.source;
        }
    }
    c_template(files, &files->header,
               "/* The model that addxfile gave this handle, or NULL. */\n"
               "const animc_model *$id_model(unsigned handle);\n\n");
    Buf *out = &files->source;
    start_paragraph(out);
    c_template(files, out,
               "const animc_model *$id_model(unsigned handle) {\n    switch (handle) {\n");
    for (size_t i = 0; i < set->entries.count; i++) {
        const ModelEntry *entry = &set->entries.items[i];
        buf_printf(out, "    case %u: return &%s_model;\n", (unsigned)entry->handle, ids[i]);
    }
    buf_put(out, "    default: return NULL;\n    }\n}\n");
    return ids;
}
