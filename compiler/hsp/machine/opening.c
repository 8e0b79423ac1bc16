// The commands of the opening scene, which become the initial state. After the opening they are
// the game's own, and only their writes matter.
#include "hsp/machine/machine.h"

#include <math.h>
#include <string.h>

static const animc_scene_opening fresh = {
    .model = ANIMC_NO_MODEL,
    .lists = {ANIMC_NO_LIST, ANIMC_NO_LIST, ANIMC_NO_LIST, ANIMC_NO_LIST},
    .scale = {1, 1, 1},
    .efx = {256, 0, 0},
    .reach = {1, 1, 1}};

void hsp_start_scene(HspMachine *machine) {
    HspObject camera = {.name = "camera", .row = fresh};
    HspObject light = {.name = "light", .row = fresh};
    animc_fv_set(camera.row.pos, 0, 0, 50);
    animc_fv_set(camera.row.efx, 0.785398185F, 0.5F, 768);
    light.row.id = ANIMC_LIGHT;
    VEC_PUSH(machine->arena, &machine->objects, camera);
    VEC_PUSH(machine->arena, &machine->objects, light);
    animc_fv_set(machine->script->tables.border_low, -50, 0, -50);
    animc_fv_set(machine->script->tables.border_high, 50, -100, 50);
    machine->selected_object = -1;
    machine->opening = true;
}

static float *group_of(animc_scene_opening *row, unsigned group) {
    float *groups[] = {row->pos, row->ang, row->scale, row->dir, row->efx, row->work, row->ang};
    return groups[group];
}

static HspObject *object_with_id(const HspCall *call, int32_t id) {
    HspMachine *machine = call->machine;
    if (id < 0 || (size_t)id >= machine->objects.count || machine->objects.items[id].name == NULL) {
        hsp_refuse(call, 0, "", "there is no object %d", (int)id);
        return NULL;
    }
    return &machine->objects.items[id];
}

static const animc_scene_model_row *model_row(const HspMachine *machine, int32_t model) {
    static const animc_scene_model_row none = {.reach = {1, 1, 1}};
    return model >= 0 && (size_t)model < machine->script->models.count
               ? &machine->script->models.items[model].row
               : &none;
}

// regobj variable, model, mode, list
static bool register_object(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspObject object = {.span = hsp_call_span(call), .row = fresh, .serial = ++machine->registered};
    if (call->count == 0 || call->arguments[0].place.name == NAME_NONE ||
        call->arguments[0].place.element == NAME_NONE) {
        return hsp_refuse(call, 0, "", "it has no variable that is known at compile time");
    }
    if (!hsp_model_argument(call, 1, &object.row.model) ||
        !hsp_list_argument(call, 3, ANIMC_NO_LIST, &object.row.lists[0])) {
        return false;
    }
    for (; machine->lowest_free < machine->objects.count &&
           machine->objects.items[machine->lowest_free].name != NULL;
         machine->work++) {
        machine->lowest_free++;
    }
    if (machine->lowest_free == ANIMC_SCENE_MAX_OBJECTS) {
        hsp_stop(machine, call->statement->token, "more than 65,535 objects");
    }
    if (machine->lowest_free == machine->objects.count) {
        VEC_PUSH(machine->arena, &machine->objects, object);
    }
    const animc_scene_model_row *model = model_row(machine, object.row.model);
    object.name = hsp_place_name(machine, call->arguments[0].place);
    object.row.id = (int32_t)machine->lowest_free;
    object.row.mode = (uint32_t)hsp_integer_argument(call, 2, 0);
    object.row.speed = model->speed;
    object.row.cell_count = model->cell_count;
    object.row.cell_wait = model->cell_wait;
    memcpy(object.row.reach, model->reach, sizeof model->reach);
    machine->objects.items[machine->lowest_free] = object;
    hsp_write_handle(machine, call->arguments[0].place, machine->lowest_free,
                     call->statement->token);
    return true;
}

// Sets or adds `count` components, from the argument at `first` on.
static void change_parts(const HspCall *call, float *parts, size_t first, size_t count,
                         unsigned how) {
    for (size_t i = 0; i < count; i++) {
        float value = hsp_part_argument(call, first + i, (how & HSP_OBJSET_STEPS) != 0, 0);
        value = (how & HSP_OBJSET_ADDS) != 0 ? parts[i] + value : value;
        if (isfinite(value) || hsp_refuse(call, first + i, "", "the sum is not a finite float")) {
            parts[i] = value;
        }
    }
}

// setevent object, list, slot
static void start_list(const HspCall *call, animc_scene_opening *row) {
    int32_t slot = hsp_integer_argument(call, 2, ANIMC_ANY_SLOT);
    int32_t list = ANIMC_NO_LIST;
    if (slot >= ANIMC_SLOT_COUNT) {
        hsp_refuse(call, 2, "", "there is no slot %d; they are 0 to 3", (int)slot);
        return;
    }
    if (slot < 0) {
        for (slot = 0; slot < ANIMC_SLOT_COUNT && row->lists[slot] != ANIMC_NO_LIST;) {
            slot++;
        }
    }
    if (slot == ANIMC_SLOT_COUNT) {
        hsp_refuse(call, 0, "", "all four slots of the object are in use");
    } else if (hsp_list_argument(call, 1, 0, &list)) {
        row->lists[slot] = list;
    }
}

// objact object, clip, when
static void play(const HspCall *call, animc_scene_opening *row) {
    int32_t clip = hsp_integer_argument(call, 1, 0);
    if (clip >= HSP_MAX_CLIPS) {
        hsp_refuse(call, 1, "", "there is no clip %d", (int)clip);
        return;
    }
    row->queued = hsp_integer_argument(call, 2, 0) != 0;
    row->next_clip = (int16_t)(!row->queued ? 0 : (clip < 0 ? -1 : clip));
    if (!row->queued) {
        row->clip = (int16_t)(clip < 0 ? row->clip : clip);
        row->speed = clip < 0 ? 0 : model_row(call->machine, row->model)->speed;
    }
}

static void change_object(const HspCall *call, HspObject *object) {
    HspMachine *machine = call->machine;
    HspWord word = call->statement->word;
    animc_scene_opening *row = &object->row;
    uint32_t first = (uint32_t)hsp_integer_argument(call, 1, 0);
    int32_t second = hsp_integer_argument(call, 2, 0);
    int32_t model = 0;
    switch (word.action) {
    case ACT_DELOBJ:
        object->name = NULL;
        machine->lowest_free =
            (uint32_t)row->id < machine->lowest_free ? (uint32_t)row->id : machine->lowest_free;
        break;
    case ACT_SET:
    case ACT_ADD:
        change_parts(call, group_of(row, word.detail), 1, 3,
                     (word.action == ACT_ADD ? HSP_OBJSET_ADDS : 0U) |
                         (word.detail == HSP_ANGLE_STEPS ? HSP_OBJSET_STEPS : 0U));
        break;
    case ACT_SETOBJMODE:
        row->mode = second == ANIMC_BITS_OFF ? row->mode & ~first
                                             : first | (second == ANIMC_BITS_ON ? row->mode : 0);
        break;
    case ACT_SETOBJMODEL:
        row->model = hsp_model_argument(call, 1, &model) ? model : row->model;
        break;
    case ACT_SETEVENT:
        start_list(call, row);
        break;
    case ACT_SETCOLI:
        row->mygroup = (uint16_t)first;
        row->colgroup = (uint16_t)second;
        break;
    case ACT_SETCOLSCALE:
        animc_fv_set(row->reach, hsp_real_argument(call, 1, 1), hsp_real_argument(call, 2, 1),
                     hsp_real_argument(call, 3, 1));
        break;
    case ACT_OBJACT:
        play(call, row);
        break;
    default:
        row->speed = hsp_real_argument(call, 1, 0);
        break;
    }
}

// setborder x, y, z, how. The runtime has the rule, and a pool of one object is enough to ask it.
static void set_border(const HspCall *call) {
    animc_script *tables = &call->machine->script->tables;
    struct {
        ANIMC_SCENE_POOL(1);
    } pool;
    animc_scene scene;
    animc_scene_attach(&scene, tables, &pool, 1);
    memcpy(pool.world.low.v, tables->border_low, sizeof tables->border_low);
    memcpy(pool.world.high.v, tables->border_high, sizeof tables->border_high);
    animc_scene_set_border(&scene, hsp_real_argument(call, 0, 0), hsp_real_argument(call, 1, 0),
                           hsp_real_argument(call, 2, 0), hsp_integer_argument(call, 3, 0));
    memcpy(tables->border_low, pool.world.low.v, sizeof tables->border_low);
    memcpy(tables->border_high, pool.world.high.v, sizeof tables->border_high);
}

// hgsetreq and hgprm have many settings, and only three are ours.
static void set_setting(const HspCall *call) {
    HspScript *script = call->machine->script;
    HspValue which = hsp_argument(call, 0);
    bool ground = call->statement->word.action == ACT_HGPRM;
    bool ours = ground
                    ? which.number == 0
                    : which.number == HSP_SYSREQ_MAXOBJ || which.number == HSP_SYSREQ_THROUGHFLAG;
    if (!hsp_is_number(which) || which.source != 0 || !ours || !hsp_check_call(call, 0, 2)) {
        return;
    }
    int32_t value = hsp_integer_argument(call, 1, 0);
    if (ground) {
        script->tables.ground = hsp_real_argument(call, 1, 0);
    } else if (which.number == HSP_SYSREQ_THROUGHFLAG) {
        script->tables.wrap = (uint8_t)(value & 7);
    } else if ((value >= 2 && value <= ANIMC_SCENE_MAX_OBJECTS) ||
               hsp_refuse(call, 1, "", "a pool holds 2 to 65,535 objects")) {
        script->capacity = (uint32_t)value;
    }
}

// selpos object  |  selmoc object, group  |  selcpos
static void select_group(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspWord word = call->statement->word;
    int32_t group =
        word.detail == HSP_ANY_GROUP ? hsp_integer_argument(call, 1, 0) : (int32_t)word.detail;
    machine->selected_object = -1;
    if (word.action != ACT_SELECT_OTHER && hsp_check_call(call, 0, 2) && group >= 0 &&
        group < ANIMC_GROUP_COUNT) {
        machine->selected_object = word.action == ACT_SELECT ? hsp_integer_argument(call, 0, 0) : 0;
        machine->selected_group = (unsigned)group;
    }
}

// objset1 offset, x  |  objset2 offset, x, y  |  objset3 x, y, z
static void change_selected(const HspCall *call) {
    HspMachine *machine = call->machine;
    unsigned how = call->statement->word.detail;
    size_t count = how & HSP_OBJSET_COUNT;
    int32_t offset = count == 3 ? 0 : hsp_integer_argument(call, 0, 0);
    if (machine->selected_object < 0) {
        hsp_refuse(call, call->count, "", "no known group of a known object is selected");
    } else if (offset < 0 || (size_t)offset + count > 3) {
        hsp_refuse(call, 0, "", "it writes beyond z");
    } else if (object_with_id(call, machine->selected_object) != NULL) {
        animc_scene_opening *row = &machine->objects.items[machine->selected_object].row;
        change_parts(call, group_of(row, machine->selected_group) + offset, count != 3, count, how);
    }
}

// False if it made no object.
static bool open_scene(const HspCall *call) {
    enum { MOST_ARGUMENTS = 4 };
    HspAction action = call->statement->word.action;
    if (action == ACT_HGSETREQ || action == ACT_HGPRM) {
        set_setting(call);
    } else if (action >= ACT_SELECT && action <= ACT_SELECT_OTHER) {
        select_group(call);
    } else if (action == ACT_SCENE_OTHER) {
        hsp_refuse(call, call->count, "", "animc does not compile it");
    } else if (!hsp_check_call(call, action == ACT_REGOBJ, MOST_ARGUMENTS)) {
        return false;
    } else if (action == ACT_REGOBJ) {
        return register_object(call);
    } else if (action == ACT_SETBORDER) {
        set_border(call);
    } else if (action == ACT_OBJSET) {
        change_selected(call);
    } else if (object_with_id(call, hsp_integer_argument(call, 0, 0)) != NULL) {
        change_object(call, &call->machine->objects.items[hsp_integer_argument(call, 0, 0)]);
    }
    return false;
}

void hsp_scene_command(const HspCall *call) {
    HspAction action = call->statement->word.action;
    if (action == ACT_REGOBJ) {
        hsp_warn_of_modes(call, 2, (uint32_t)hsp_integer_argument(call, 2, 0));
    } else if (action == ACT_SETOBJMODE && hsp_integer_argument(call, 2, 0) != ANIMC_BITS_OFF) {
        hsp_warn_of_modes(call, 1, (uint32_t)hsp_integer_argument(call, 1, 0));
    }
    if (!call->machine->opening || !open_scene(call)) {
        hsp_forget_writes(call);
    }
}
