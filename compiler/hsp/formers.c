// Lets a script load the states that were saved with the first release's code.
//
// A saved state carries its script's fingerprint. That release misread some commands, and hashed
// the models' art, so it gave some scripts another fingerprint than today's. The only sure way to
// find that one is to evaluate the script again as that release did: `first_release` turns each
// correction off. The saved numbers of lists and models are then matched to today's by name.
#include "hsp/script.h"

typedef const char *NameOf(const HspScript *script, size_t index);

static const char *list_name(const HspScript *script, size_t index) {
    return script->lists.items[index].name;
}

static const char *model_name(const HspScript *script, size_t index) {
    return script->models.items[index].name;
}

// Today's number plus 1 for each former one, or 0 if it has gone. NULL if none has moved.
static const uint16_t *renumbering(Arena *arena, NameOf *name_of, const HspScript *former,
                                   size_t former_count, const HspScript *script, size_t count) {
    uint16_t *numbers = ARENA_ARRAY(arena, uint16_t, former_count);
    Names names = {0};
    bool moved = false;
    for (size_t i = 0; i < count; i++) {
        names_add(arena, &names, str_of(name_of(script, i)), NULL);
    }
    for (size_t i = 0; i < former_count; i++) {
        numbers[i] = (uint16_t)(names_find(&names, str_of(name_of(former, i))) + 1);
        moved = moved || numbers[i] != i + 1;
    }
    return moved ? numbers : NULL;
}

typedef VEC(animc_scene_former) Formers;

static void add_former(Arena *arena, Formers *formers, HspScript *former, const HspScript *script) {
    hsp_lay_out(arena, former);
    uint64_t fingerprint = former->fingerprint; // its saves carried the models' too
    if (fingerprint == script->tables.fingerprint ||
        (formers->count != 0 && VEC_LAST(formers).fingerprint == fingerprint)) {
        return;
    }
    VEC_PUSH(
        arena, formers,
        (animc_scene_former){.fingerprint = fingerprint,
                             .lists = renumbering(arena, list_name, former, former->lists.count,
                                                  script, script->lists.count),
                             .models = renumbering(arena, model_name, former, former->models.count,
                                                   script, script->models.count),
                             .list_count = (uint32_t)former->lists.count,
                             .model_count = (uint32_t)former->models.count});
}

void hsp_find_formers(Context *context, HspScript *script) {
    Context silent = hsp_silent_context(context);
    HspSettings settings = script->settings;
    settings.draw = false;
    settings.textures = ANIMC_TEXTURE_NONE;
    HspScript *former = hsp_evaluate_script(&silent, script->path, &settings, true);
    Formers formers = {0};
    if (former == NULL || diag_error_count(&silent) != 0) {
        return; // that release could not build it
    }
    // A script that is drawn today may have been built with or without its models.
    if (!script->settings.models) {
        add_former(context->arena, &formers, former, script);
    }
    if (script->model_set != NULL) {
        former->settings.models = true;
        hsp_load_files(&silent, former);
    }
    if (former->model_set != NULL) {
        add_former(context->arena, &formers, former, script);
    }
    script->tables.formers = formers.items;
    script->tables.former_count = (uint32_t)formers.count;
}
