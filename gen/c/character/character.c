#include "gen/c/character/character.h"

#include "base/hash.h"
#include "gen/c/clip/poses.h"
#include "gen/c/model/model.h"
#include "gen/c/selector/emit.h"
#include "gen/c/sprite/sprite.h"

static bool has_layers(const Character *character) {
    return character->layers.mask_count > 0 || character->layers.additives != NULL;
}

// A lone model or sheet keeps the fingerprint that it has by itself.
static uint64_t fingerprint_of(Arena *arena, const Character *character) {
    if (character->selector == NULL && (character->model == NULL || character->cells == NULL)) {
        return character->model != NULL ? character->model->fingerprint
                                        : character->cells->fingerprint;
    }
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, character->model != NULL ? (int64_t)character->model->fingerprint : 0);
    hasher_integer(hasher, character->cells != NULL ? (int64_t)character->cells->fingerprint : 0);
    if (character->selector != NULL) {
        hasher_integer(hasher, (int64_t)selector_layout(arena, character->selector)->fingerprint);
    }
    return hasher_result(hasher);
}

void c_character_open(CFiles *files, const Character *character) {
    uint64_t fingerprint = fingerprint_of(files->source.arena, character);
    c_header_open(files, "animc.h", fingerprint);
    c_source_open(files, fingerprint);
}

void c_character_section(Buf *out, const char *title) {
    buf_printf(out, "%s/* ---- %s ---- */\n\n", str_ends_with(buf_str(out), "\n\n") ? "" : "\n",
               title);
}

static void start_part(CFiles *files, const char *title, const char *runtime_header) {
    c_character_section(&files->header, title);
    c_character_section(&files->source, title);
    buf_printf(&files->header, "#include \"%s\"\n\n", runtime_header);
}

static void put_poses(CFiles *files, const Character *character) {
    const Graph *graph = character->graph;
    const Model *model = character->model;
    CPoses poses = {.poses = graph != NULL ? character->poses : model->packed,
                    .layers = character->layers,
                    .nodes = model != NULL ? model->nodes.items : NULL,
                    .without_graph = graph == NULL};
    const char **ids = ARENA_ARRAY(files->source.arena, const char *, poses.poses->clip_count);
    for (uint32_t i = 0; graph != NULL && i < graph->motion_count; i++) {
        ids[i] = graph->motions[i].id;
    }
    poses.motions = ids;
    c_poses(files, &poses);
}

void c_character_parts(CFiles *files, const Character *character, bool with_shortcuts) {
    Arena *arena = files->source.arena;
    const Model *model = character->model;
    if (model != NULL) {
        start_part(files, "The model", c_model_runtime_header(model));
        c_model(files, model);
    }
    if (character->poses != NULL || (model != NULL && has_layers(character))) {
        put_poses(files, character);
    }
    if (model != NULL && character->graph != NULL) {
        c_model_look_calls(files, model);
    }
    if (character->cells != NULL) {
        c_sprite_cells(files, character->cells);
        (character->graph != NULL ? c_sprite_of_motions : c_sprite_of_tags)(files,
                                                                            character->cells);
    }
    if (character->selector != NULL) {
        const SelectorLayout *layout = selector_layout(arena, character->selector);
        start_part(files, "The selector", "animc_selector.h");
        selector_emit_part(layout, str_format(arena, "%s_selector", files->id), with_shortcuts,
                           files);
        c_character_choices(files, character, layout);
    }
}
