// The commands that make and adjust models. A handle is known wherever it is made, even under a
// run-time condition: what it looks like is the game's business.
#include "hsp/machine/machine.h"

#include "base/system/path.h"

// Milliseconds of animation per frame.
#define XFILE_SPEED 15.0f

bool hsp_model_argument(const HspCall *call, size_t position, int32_t *model) {
    *model = hsp_integer_argument(call, position, 0);
    return (*model >= 0 && *model < HSP_MAX_MODELS) ||
           hsp_refuse(call, position, "bad-argument", "there is no model %d", (int)*model);
}

static void add_file(const HspCall *call, HspModel *model) {
    HspMachine *machine = call->machine;
    ModelFileName file = hsp_file_argument(call, 1);
    file.text = hsp_run_time_condition(machine) == 0 ? file.text : (Str){0};
    if (model->files.count == HSP_MAX_CLIPS || ++machine->script->clip_count > HSP_MAX_EVENTS) {
        hsp_stop(machine, call->statement->token,
                 "more than 32,000 clips in a model, or 1 million in all");
    }
    VEC_PUSH(machine->arena, &model->files, file);
}

// A model that this statement stands for already: the other branch of an `if` made it, or an
// earlier call of the same routine did. Else NAME_NONE.
static uint32_t earlier_model(const HspCall *call, uint32_t latest) {
    HspMachine *machine = call->machine;
    if (latest == NAME_NONE) {
        return NAME_NONE;
    }
    HspModelOrigin *origin = &machine->model_origins.items[latest];
    HspModel *model = &machine->script->models.items[latest];
    HspValue file = hsp_argument(call, 1);
    bool same_file = model->files.count == 0 ||
                     (file.type == HSP_TYPE_STRING &&
                      model->files.items[0].text.data ==
                          machine->program->text.strings.list.items[(size_t)file.number].data);
    if (hsp_run_time_condition(machine) == 0 &&
        (origin->statement != call->index || machine->opening || !same_file)) {
        return NAME_NONE;
    }
    if (!same_file) {
        model->files.items[0].text = (Str){0};
    }
    origin->sealed = true;
    return latest;
}

static uint32_t new_model(const HspCall *call, const char *name) {
    HspMachine *machine = call->machine;
    HspScript *script = machine->script;
    HspModelKind kind = (HspModelKind)call->statement->word.detail;
    if (script->models.count == HSP_MAX_MODELS) {
        hsp_stop(machine, call->statement->token, "more than 65,000 models");
    }
    VEC_PUSH(machine->arena, &machine->model_origins,
             (HspModelOrigin){call->index, machine->frame.region, false});
    VEC_PUSH(machine->arena, &script->models,
             (HspModel){.name = name,
                        .command = hsp_call_name(call),
                        .span = hsp_call_span(call),
                        .row = {.reach = {1, 1, 1},
                                .speed = kind == HSP_MODEL_XFILE ? XFILE_SPEED : 0,
                                .cell_count = machine->cell_count,
                                .cell_wait = machine->cell_wait,
                                .sprite = kind == HSP_MODEL_SPRITE}});
    if (kind == HSP_MODEL_XFILE) {
        add_file(call, &VEC_LAST(&script->models));
    }
    if (machine->look != NULL) {
        HspModelLook look = hsp_read_shape(call);
        VEC_PUSH(machine->arena, &machine->look->models, look);
    }
    return (uint32_t)script->models.count - 1;
}

// `key` tells apart the variables that have one name in different modules.
static uint32_t named_model(const HspCall *call, const char *name, const char *key) {
    HspMachine *machine = call->machine;
    uint32_t number = names_add(machine->arena, &machine->model_names, str_of(key), NULL);
    if (number == machine->named_models.count) {
        VEC_PUSH(machine->arena, &machine->named_models, NAME_NONE);
    }
    machine->work += 16; // for the memory that the name takes
    uint32_t model = earlier_model(call, machine->named_models.items[number]);
    if (model == NAME_NONE) {
        model = machine->named_models.items[number] = new_model(call, name);
    }
    return model;
}

// addspr variable, ... and its kin
static void make_model(const HspCall *call) {
    HspMachine *machine = call->machine;
    if (!hsp_check_variable(call)) {
        hsp_forget_writes(call);
        return;
    }
    HspPlace place = call->arguments[0].place;
    const char *name = hsp_place_name(machine, place);
    uint32_t model =
        named_model(call, name, str_format(machine->arena, "%s %u", name, (unsigned)place.name));
    hsp_write_handle(machine, place, model, call->statement->token);
}

// The variable of a `variable = stat` that comes next, or NULL.
static const char *variable_given_status(const HspCall *call) {
    const HspProgram *program = call->machine->program;
    const HspStatement *next = call->statement + 1;
    if (call->index + 1 == program->statements.count || next->kind != STATEMENT_ASSIGN ||
        next->token_end != next->token + 3) {
        return NULL;
    }
    const HspToken *tokens = &call->machine->tokens[next->token];
    bool reads_status = tokens[2].kind == HSP_NAME &&
                        hsp_word(&program->text, tokens[2].value).action == ACT_RESULT;
    return reads_status ? hsp_name(&program->text, tokens[0].value) : NULL;
}

// dxfload "file", colour  |  mxload "file". The model is named after the variable that takes its
// handle from stat, or else after its file.
static void load_model(const HspCall *call) {
    Arena *arena = call->machine->arena;
    Str file = hsp_file_argument(call, 0).text;
    const char *path = file.data != NULL ? str_lower(arena, file) : "";
    const char *name = variable_given_status(call);
    name = name != NULL ? name : path_stem(arena, path);
    name = name[0] != '\0' ? name : hsp_call_name(call);
    hsp_set_status(call->machine,
                   (int32_t)named_model(call, name, str_format(arena, "%s \"%s\"", name, path)));
}

bool hsp_may_adjust(const HspCall *call, const HspModelOrigin *origin, const char *what) {
    if (call->machine->opening) {
        return true;
    }
    // If it is sealed, the first run of this code has made the same change.
    return !origin->sealed &&
           (origin->region == call->machine->frame.region ||
            hsp_refuse(call, call->count, "", "it changes the %s while the game runs", what));
}

int32_t hsp_adjusted_model(const HspCall *call) {
    HspMachine *machine = call->machine;
    int32_t model = 0;
    if (!hsp_model_argument(call, 0, &model) ||
        ((size_t)model >= machine->script->models.count &&
         !hsp_refuse(call, 0, "", "there is no model %d", (int)model))) {
        return ANIMC_NO_MODEL;
    }
    return hsp_may_adjust(call, &machine->model_origins.items[model], "model") ? model
                                                                               : ANIMC_NO_MODEL;
}

void hsp_read_reach(const HspCall *call, float reach[3]) {
    bool first_release = call->machine->program->text.first_release;
    if (!first_release && hsp_integer_argument(call, 4, 0) != 0) {
        return; // it sets the cylinder that walks on terrain
    }
    reach[0] = hsp_real_argument(call, 1, 1);
    reach[1] = hsp_real_argument(call, 2, first_release ? 1 : reach[0]);
    reach[2] = hsp_real_argument(call, 3, first_release ? 1 : reach[0]);
}

static void adjust_model(const HspCall *call, HspModel *model) {
    switch (call->statement->word.action) {
    case ACT_MODELSPEED:
        model->row.speed = hsp_real_argument(call, 1, 0);
        break;
    case ACT_MODELCOLS:
        hsp_read_reach(call, model->row.reach);
        break;
    case ACT_UVANIM: // model, wait, cells, once
        model->row.cell_wait = (uint16_t)hsp_integer_argument(call, 1, 0);
        model->row.cell_count = (uint16_t)hsp_integer_argument(call, 2, 0);
        model->row.mode =
            ANIMC_OBJ_UVANIM | (hsp_integer_argument(call, 3, 0) != 0 ? ANIMC_OBJ_UVANIM_1SHOT : 0);
        break;
    default:
        if (model->files.count != 0 ||
            hsp_refuse(call, 0, "", "'%s' was not made by addxfile", model->name)) {
            add_file(call, model);
        }
        break;
    }
}

// How many of its arguments a command that adjusts a model reads as numbers.
static size_t numbers_read(const HspCall *call) {
    HspAction action = call->statement->word.action;
    size_t most = action == ACT_MODELCOLS && !call->machine->program->text.first_release ? 5 : 4;
    most = action == ACT_ADDXANIM ? 1 : most;
    return call->count < most ? call->count : most;
}

void hsp_model_command(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspAction action = call->statement->word.action;
    HspCall numbers = *call;
    numbers.count = numbers_read(call);
    if (action == ACT_MODEL) {
        make_model(call);
    } else if (action == ACT_LOAD_MODEL) {
        load_model(call);
    } else if (action == ACT_EMITTER) {
        hsp_emitter_command(call);
    } else if (action == ACT_SETUVANIM) {
        if (hsp_check_call(call, 0, 2)) {
            machine->cell_count = (uint16_t)hsp_integer_argument(call, 0, 0);
            machine->cell_wait = (uint16_t)hsp_integer_argument(call, 1, 0);
        }
    } else if (hsp_check_call(&numbers, 0, numbers.count)) {
        int32_t model = hsp_adjusted_model(call);
        if (model != ANIMC_NO_MODEL) {
            adjust_model(call, &machine->script->models.items[model]);
        }
    }
}
