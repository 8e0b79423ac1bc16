// The passes from a script's path to its tables.
#include "base/path.h"
#include "hsp/machine/machine.h"

static void check_capacity(Context *context, const HspScript *script) {
    for (size_t i = 0; i < script->objects.count; i++) {
        const HspObject *object = &script->objects.items[i];
        if ((uint32_t)object->row.id >= script->capacity) {
            diag_error(context, object->span, "pool-full",
                       "the opening scene needs %d objects, and the pool holds %u",
                       (int)VEC_LAST(&script->objects).row.id + 1, (unsigned)script->capacity);
            diag_note(context, (Span){0}, "raise it with --objects, or hgsetreq SYSREQ_MAXOBJ");
            return;
        }
    }
}

static bool names_are_known(Context *context, const HspModel *model) {
    for (size_t i = 0; i < model->files.count; i++) {
        if (model->files.items[i].text.data == NULL) {
            diag_warning(context, model->files.items[i].span, "left-out",
                         "the files of '%s' are left out: this name is not a constant",
                         model->name);
            return false;
        }
    }
    return model->files.count != 0;
}

static void load_models(Context *context, const char *path, bool right_y_up, HspScript *script) {
    VEC(ModelRequest) requests = {0};
    for (size_t i = 0; i < script->models.count; i++) {
        const HspModel *model = &script->models.items[i];
        if (names_are_known(context, model)) {
            VEC_PUSH(context->arena, &requests,
                     (ModelRequest){model->name, (uint32_t)i, model->files.items[0],
                                    model->files.items + 1, model->files.count - 1});
        }
    }
    script->model_set = model_set_load(context, path_folder(context->arena, path), requests.items,
                                       requests.count, right_y_up);
}

const HspScript *hsp_load(Context *context, const char *path, const HspSettings *settings) {
    Arena *arena = context->arena;
    size_t errors = diag_error_count(context);
    HspProgram *program = ARENA_NEW(arena, HspProgram);
    if (!hsp_preprocess(context, path, settings->folders, settings->folder_count, &program->text) ||
        !hsp_parse(context, program)) {
        return NULL;
    }
    hsp_find_effects(arena, program);

    HspScript *script = ARENA_NEW(arena, HspScript);
    HspMachine machine = {.context = context, .arena = arena, .program = program, .script = script};
    script->capacity = HSP_DEFAULT_CAPACITY;
    hsp_execute(&machine);
    if (machine.stopped) {
        return NULL;
    }
    hsp_collect(&machine);
    script->capacity = settings->capacity != 0 ? settings->capacity : script->capacity;
    check_capacity(context, script);
    if (settings->models) {
        load_models(context, path, settings->right_y_up, script);
    }
    if (diag_error_count(context) != errors) {
        return NULL;
    }
    hsp_lay_out(arena, script);
    return script;
}
