// The commands that make and adjust models. A handle is known wherever it is made, even under a
// run-time condition: what it looks like is the game's business.
#include "hsp/machine/machine.h"

// Milliseconds of animation per frame.
#define XFILE_SPEED 15.0f

bool hsp_model_argument(const HspCall *call, size_t position, int32_t *model) {
    *model = hsp_integer_argument(call, position, 0);
    return (*model >= 0 && *model < HSP_MAX_MODELS) ||
           hsp_refuse(call, position, "bad-argument", "there is no model %d", (int)*model);
}

static void add_file(const HspCall *call, HspModel *model) {
    HspMachine *machine = call->machine;
    HspValue name = hsp_argument(call, 1);
    ModelFileName file = {.span = hsp_argument_span(call, 1)};
    if (name.type == HSP_TYPE_STRING && hsp_doubt(machine) == 0) {
        file.text = machine->program->text.strings.list.items[(size_t)name.number];
    }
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
    if (hsp_doubt(machine) == 0 &&
        (origin->statement != call->index || machine->opening || !same_file)) {
        return NAME_NONE;
    }
    if (!same_file) {
        model->files.items[0].text = (Str){0};
    }
    origin->sealed = true;
    return latest;
}

// addspr variable, ... and its kin
static void make_model(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspScript *script = machine->script;
    if (call->count == 0 || call->arguments[0].place.name == NAME_NONE ||
        call->arguments[0].place.element == NAME_NONE) {
        hsp_refuse(call, 0, "", "it has no variable that is known at compile time");
        hsp_forget_writes(call);
        return;
    }
    const char *name = hsp_place_name(machine, call->arguments[0].place);
    const char *key =
        str_format(machine->arena, "%s %u", name, (unsigned)call->arguments[0].place.name);
    uint32_t number = names_add(machine->arena, &machine->model_names, str_of(key), NULL);
    if (number == machine->named_models.count) {
        VEC_PUSH(machine->arena, &machine->named_models, NAME_NONE);
    }
    machine->work += 16; // for the memory that the name takes
    uint32_t model = earlier_model(call, machine->named_models.items[number]);
    if (model == NAME_NONE) {
        HspModelKind kind = (HspModelKind)call->statement->word.detail;
        model = machine->named_models.items[number] = (uint32_t)script->models.count;
        if (model == HSP_MAX_MODELS) {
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
    }
    hsp_write_handle(machine, call->arguments[0].place, model, call->statement->token);
}

// The model that a command adjusts, or NULL. `numbers` is how many of its arguments must be known.
static HspModel *adjusted_model(const HspCall *call, size_t numbers) {
    HspMachine *machine = call->machine;
    HspCall checked = *call;
    int32_t model = 0;
    checked.count = call->count < numbers ? call->count : numbers;
    if (!hsp_check_call(&checked, 0, numbers) || !hsp_model_argument(call, 0, &model)) {
        return NULL;
    }
    if ((size_t)model >= machine->script->models.count) {
        hsp_refuse(call, 0, "", "there is no model %d", (int)model);
        return NULL;
    }
    const HspModelOrigin *origin = &machine->model_origins.items[model];
    if (origin->sealed && !machine->opening) {
        return NULL; // the first run of this code has done it
    }
    if (origin->region != machine->frame.region && !machine->opening) {
        hsp_refuse(call, call->count, "", "it changes the model while the game runs");
        return NULL;
    }
    return &machine->script->models.items[model];
}

void hsp_model_command(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspAction action = call->statement->word.action;
    if (action == ACT_MODEL) {
        make_model(call);
        return;
    }
    if (action == ACT_SETUVANIM) {
        if (hsp_check_call(call, 0, 2)) {
            machine->cell_count = (uint16_t)hsp_integer_argument(call, 0, 0);
            machine->cell_wait = (uint16_t)hsp_integer_argument(call, 1, 0);
        }
        return;
    }
    HspModel *model = adjusted_model(call, action == ACT_ADDXANIM ? 1 : 4);
    if (model == NULL) {
        return;
    }
    if (action == ACT_MODELSPEED) {
        model->row.speed = hsp_real_argument(call, 1, 0);
    } else if (action == ACT_MODELCOLS) {
        for (size_t axis = 0; axis < 3; axis++) {
            model->row.reach[axis] = hsp_real_argument(call, 1 + axis, 1);
        }
    } else if (model->files.count != 0) {
        add_file(call, model);
    } else {
        hsp_refuse(call, 0, "", "'%s' was not made by addxfile", model->name);
    }
}
