// The commands that make and adjust emitters. Like a model, an emitter is a constant of the script:
// it can be made anywhere, and adjusted until the game could have used it.
#include "hsp/machine/machine.h"

enum { DEFAULT_COUNT = 8, OPAQUE = 256 };

// A deleted emitter keeps its row, with no name, until its id is taken again.
static bool is_emitter(const HspScript *script, int32_t id) {
    return id >= 0 && (size_t)id < script->emitters.count &&
           script->emitters.items[id].name != NULL;
}

const HspEmitter *hsp_emitter_argument(const HspCall *call, size_t position) {
    int32_t id = hsp_integer_argument(call, position, 0);
    bool exists = is_emitter(call->machine->script, id) ||
                  hsp_refuse(call, position, "", "there is no emitter %d", (int)id);
    return exists ? &call->machine->script->emitters.items[id] : NULL;
}

// newemit variable, mode, count, id
static bool make_emitter(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspScript *script = machine->script;
    if (!hsp_check_variable(call) || !hsp_check_call(call, 1, 4)) {
        return false;
    }
    int32_t id = hsp_integer_argument(call, 3, -1);
    if (id < 0) {
        for (id = 0; is_emitter(script, id); machine->work++) {
            id++;
        }
    }
    if (id >= HSP_MAX_EMITTERS) {
        hsp_stop(machine, call->statement->token, "more than 65,000 emitters");
        return false;
    }
    while (script->emitters.count <= (size_t)id) {
        VEC_PUSH(machine->arena, &script->emitters, (HspEmitter){.row.list = ANIMC_NO_LIST});
        VEC_PUSH(machine->arena, &machine->emitter_origins, (HspModelOrigin){0});
    }
    machine->emitter_origins.items[id] =
        (HspModelOrigin){call->index, machine->frame.region, false};
    script->emitters.items[id] =
        (HspEmitter){.name = hsp_place_name(machine, call->arguments[0].place),
                     .span = hsp_call_span(call),
                     .row = {.mode = (uint8_t)(hsp_integer_argument(call, 1, 0) &
                                               (ANIMC_EMIT_KIND | ANIMC_EMIT_TURNED)),
                             .count = hsp_integer_argument(call, 2, DEFAULT_COUNT),
                             .speed = 1,
                             .turns = {1, 1, 1},
                             .list = ANIMC_NO_LIST,
                             .efx = OPAQUE}};
    hsp_write_handle(machine, call->arguments[0].place, (uint32_t)id, call->statement->token);
    return true;
}

static int32_t count_argument(const HspCall *call, size_t position) {
    int32_t count = hsp_integer_argument(call, position, 0);
    return count > 0 ? count : 0;
}

// emit_model emitter, model, choices, mode, efx
static void choose_models(const HspCall *call, animc_scene_emitter *row) {
    int32_t model = 0;
    if (hsp_model_argument(call, 1, &model) &&
        (count_argument(call, 2) <= HSP_MAX_MODELS - model ||
         hsp_refuse(call, 2, "", "there are not so many models"))) {
        row->model = model;
        row->model_choices = count_argument(call, 2);
        row->object_mode = (uint32_t)hsp_integer_argument(call, 3, 0);
        row->efx = (float)hsp_integer_argument(call, 4, OPAQUE);
        hsp_warn_of_modes(call, 3, row->object_mode);
    }
}

// emit_event emitter, list, choices
static void choose_lists(const HspCall *call, HspEmitter *emitter) {
    HspMachine *machine = call->machine;
    int32_t first = hsp_integer_argument(call, 1, 0);
    int32_t choices = first < 0 ? 0 : count_argument(call, 2);
    int32_t draft = ANIMC_NO_LIST;
    if ((first >= 0 && choices > HSP_MAX_LISTS - first &&
         !hsp_refuse(call, 2, "", "there are not so many lists")) ||
        !hsp_list_argument(call, 1, 0, &draft)) {
        return;
    }
    emitter->row.list = draft;
    emitter->row.list_choices = choices;
    emitter->span = hsp_call_span(call);
    emitter->lists = ARENA_ARRAY(machine->arena, int32_t, (size_t)choices);
    machine->work += 4 * (size_t)choices;
    for (int32_t i = 0; i < choices; i++) {
        (void)hsp_list_argument(call, call->count, first + i, &emitter->lists[i]);
    }
}

static void read_vector(const HspCall *call, float xyz[3]) {
    animc_fv_set(xyz, hsp_real_argument(call, 1, 0), hsp_real_argument(call, 2, 0),
                 hsp_real_argument(call, 3, 0));
}

static void adjust_emitter(const HspCall *call, HspEmitter *emitter) {
    animc_scene_emitter *row = &emitter->row;
    switch ((HspEmitterCommand)call->statement->word.detail) {
    case EMIT_SIZE:
        read_vector(call, row->size);
        break;
    case EMIT_SPEED:
        row->speed = hsp_real_argument(call, 1, 1);
        row->more_speed = hsp_real_argument(call, 2, 0);
        break;
    case EMIT_ANGMUL:
        read_vector(call, row->turns);
        break;
    case EMIT_ANGOPT:
        read_vector(call, row->angles);
        break;
    case EMIT_MODEL:
        choose_models(call, row);
        break;
    case EMIT_EVENT:
        choose_lists(call, emitter);
        break;
    case EMIT_NUM:
        row->count = hsp_integer_argument(call, 1, 0);
        row->more = count_argument(call, 2);
        break;
    case EMIT_GROUP:
        row->mygroup = (uint16_t)hsp_integer_argument(call, 1, 0);
        row->colgroup = (uint16_t)hsp_integer_argument(call, 2, 0);
        break;
    default:
        *emitter = (HspEmitter){.row.list = ANIMC_NO_LIST};
        break;
    }
}

void hsp_emitter_command(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspEmitterCommand command = (HspEmitterCommand)call->statement->word.detail;
    int32_t id = hsp_integer_argument(call, 0, 0);
    if (command == EMIT_NEW) {
        if (!make_emitter(call)) {
            hsp_forget_writes(call);
        }
    } else if (command == EMIT_DELETE && !machine->opening) {
        return; // the game may have used it by now
    } else if (hsp_check_call(call, 0, 5) && hsp_emitter_argument(call, 0) != NULL &&
               hsp_may_adjust(call, &machine->emitter_origins.items[id], "emitter")) {
        adjust_emitter(call, &machine->script->emitters.items[id]);
    }
}

// The runtime chooses among consecutive numbers. Ids that were consecutive nearly always still are.
static void number_lists(Context *context, HspEmitter *emitter, const int32_t *numbers) {
    animc_scene_emitter *row = &emitter->row;
    row->list = row->list < 0 ? row->list : numbers[row->list];
    for (int32_t i = 0; i < row->list_choices; i++) {
        if (numbers[emitter->lists[i]] != row->list + i) {
            diag_warning(context, emitter->span, "left-out",
                         "the choice of lists is left out, and the first is always taken: they "
                         "were not made one after another");
            row->list_choices = 0;
        }
    }
}

void hsp_collect_emitters(HspMachine *machine, const int32_t *numbers) {
    HspScript *script = machine->script;
    for (size_t i = 0; i < script->emitters.count; i++) {
        HspEmitter *emitter = &script->emitters.items[i];
        emitter->name = emitter->name != NULL ? emitter->name : "deleted";
        number_lists(machine->context, emitter, numbers);
    }
    for (size_t i = 0; i < script->bursts.count; i++) {
        number_lists(machine->context, &script->bursts.items[i], numbers);
    }
}
