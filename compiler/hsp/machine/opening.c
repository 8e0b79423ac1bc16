// The commands of the opening scene, which become the initial state. After the opening they are
// the game's own, and only their writes matter.
#include "hsp/machine/machine.h"

#include <math.h>
#include <string.h>

static float *group_of(animc_scene_opening *row, unsigned group) {
    float *groups[] = {row->pos, row->ang, row->scale, row->dir, row->efx, row->work, row->ang};
    return groups[group];
}

// setobjemit object, emitter
static void attach_emitter(const HspCall *call, animc_scene_opening *row) {
    if (hsp_integer_argument(call, 1, 0) < 0) {
        row->mode &= ~ANIMC_OBJ_EMITTER;
    } else if (hsp_emitter_argument(call, 1) != NULL) {
        row->mode |= ANIMC_OBJ_EMITTER;
        row->emitter = (uint16_t)(hsp_integer_argument(call, 1, 0) + 1);
    }
}

static void store_part(const HspCall *call, size_t position, float *part, float value) {
    if (isfinite(value) || hsp_refuse(call, position, "", "the sum is not a finite float")) {
        *part = value;
    }
}

// groupmod collision groups, group, x, y, z, how: 0 sets, 1 adds, 2 subtracts and 3 multiplies.
static void change_members(const HspCall *call) {
    static void (*const operations[])(float[3], float, float, float) = {animc_fv_set, animc_fv_add,
                                                                        animc_fv_sub, animc_fv_mul};
    HspMachine *machine = call->machine;
    uint32_t group = (uint32_t)hsp_integer_argument(call, 1, 0);
    uint32_t how = (uint32_t)hsp_integer_argument(call, 5, 0);
    if (group >= ANIMC_GROUP_COUNT || how >= COUNT_OF(operations)) {
        hsp_refuse(call, group >= ANIMC_GROUP_COUNT ? 1 : 5, "", "this is out of range");
        return;
    }
    if (machine->script->bursts.count != 0) {
        hsp_refuse(call, call->count, "", "it may change the objects of an hgemit");
        return;
    }
    machine->work += machine->objects.count;
    for (size_t id = 0; id < machine->objects.count; id++) {
        animc_scene_opening *row = &machine->objects.items[id].row;
        float result[3];
        memcpy(result, group_of(row, group), sizeof result);
        operations[how](result, hsp_real_argument(call, 2, 0), hsp_real_argument(call, 3, 0),
                        hsp_real_argument(call, 4, 0));
        for (size_t axis = 0; axis < 3 && (row->mygroup & hsp_integer_argument(call, 0, 0)) != 0;
             axis++) {
            store_part(call, 2 + axis, &group_of(row, group)[axis], result[axis]);
        }
    }
}

// Sets or adds `count` components, from the argument at `first` on.
static void change_parts(const HspCall *call, float *parts, size_t first, size_t count,
                         unsigned how) {
    for (size_t i = 0; i < count; i++) {
        float value = hsp_part_argument(call, first + i, (how & HSP_OBJSET_STEPS) != 0, 0);
        store_part(call, first + i, &parts[i],
                   (how & HSP_OBJSET_ADDS) != 0 ? parts[i] + value : value);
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
        row->speed = clip < 0 ? 0 : hsp_model_row(call->machine, row->model)->speed;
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
        hsp_delete_object(machine, object);
        break;
    case ACT_OBJCHILD:
        hsp_add_child(call, object);
        break;
    case ACT_SETOBJEMIT:
        attach_emitter(call, row);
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
        hsp_read_reach(call, row->reach);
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

// selpos object  |  selmoc object, group  |  selcpos  |  sellpos
static void select_group(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspWord word = call->statement->word;
    int32_t fixed = word.action == ACT_SELECT_LIGHT ? ANIMC_LIGHT : ANIMC_CAMERA;
    int32_t group =
        word.detail == HSP_ANY_GROUP ? hsp_integer_argument(call, 1, 0) : (int32_t)word.detail;
    machine->selected_object = -1;
    if (word.action != ACT_SELECT_OTHER && hsp_check_call(call, 0, 2) && group >= 0 &&
        group < ANIMC_GROUP_COUNT) {
        machine->selected_object =
            word.action == ACT_SELECT ? hsp_integer_argument(call, 0, 0) : fixed;
        machine->selected_group = (unsigned)group;
    }
}

// NULL after a report.
static float *selected_group(const HspCall *call) {
    HspMachine *machine = call->machine;
    if (machine->selected_object < 0) {
        hsp_refuse(call, call->count, "", "no known group of a known object is selected");
        return NULL;
    }
    HspObject *object = hsp_object_with_id(call, 0, machine->selected_object);
    return object != NULL ? group_of(&object->row, machine->selected_group) : NULL;
}

// objset1 offset, x  |  objset2 offset, x, y  |  objset3 x, y, z
static void change_selected(const HspCall *call) {
    unsigned how = call->statement->word.detail;
    size_t count = how & HSP_OBJSET_COUNT;
    int32_t offset = count == 3 ? 0 : hsp_integer_argument(call, 0, 0);
    float *parts = selected_group(call);
    if (parts != NULL && ((offset >= 0 && (size_t)offset + count <= 3) ||
                          hsp_refuse(call, 0, "", "it writes beyond z"))) {
        change_parts(call, parts + offset, count != 3, count, how);
    }
}

// objsetv array  |  objsetfv array  |  objaddfv array
static void change_selected_by_array(const HspCall *call) {
    bool adds = call->statement->word.detail == HSP_OBJSET_ADDS;
    float *parts = selected_group(call);
    float xyz[3];
    if (parts != NULL && (hsp_vector_argument(call, 0, xyz) ||
                          hsp_refuse(call, 0, "", "this array has no three known numbers"))) {
        for (size_t axis = 0; axis < 3; axis++) {
            store_part(call, 0, &parts[axis], adds ? parts[axis] + xyz[axis] : xyz[axis]);
        }
    }
}

static size_t most_arguments(const HspCall *call) {
    HspAction action = call->statement->word.action;
    if (action == ACT_SETCOLSCALE && !call->machine->program->text.first_release) {
        return 5;
    }
    return action == ACT_GROUPMOD ? 6 : 4;
}

// False if it made no object.
static bool open_scene(const HspCall *call) {
    HspAction action = call->statement->word.action;
    bool registers = action == ACT_REGOBJ || action == ACT_REGLIGHT;
    if (action == ACT_HGSETREQ || action == ACT_HGPRM) {
        set_setting(call);
    } else if (action >= ACT_SELECT && action <= ACT_SELECT_OTHER) {
        select_group(call);
    } else if (action == ACT_SCENE_OTHER) {
        hsp_refuse(call, call->count, "", "animc does not compile it");
    } else if (!hsp_check_call(call, registers || action == ACT_OBJSET_VECTOR,
                               most_arguments(call))) {
        return false;
    } else if (registers) {
        return hsp_register_object(call);
    } else if (action == ACT_SETBORDER) {
        set_border(call);
    } else if (action == ACT_OBJSET) {
        change_selected(call);
    } else if (action == ACT_OBJSET_VECTOR) {
        change_selected_by_array(call);
    } else if (action == ACT_HGEMIT) {
        hsp_add_burst(call);
    } else if (action == ACT_GROUPMOD) {
        change_members(call);
    } else if (hsp_object_argument(call, 0) != NULL) {
        change_object(call, hsp_object_argument(call, 0));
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
    // The colour key counts wherever it is set, as the loads that it governs do.
    if (action == ACT_HGSETREQ && call->machine->look != NULL &&
        hsp_integer_argument(call, 0, 0) == HSP_SYSREQ_COLORKEY && hsp_check_call(call, 0, 2)) {
        call->machine->pen.colour_key = (uint32_t)hsp_integer_argument(call, 1, 0);
    }
    if (!call->machine->opening || !open_scene(call)) {
        hsp_forget_writes(call);
    }
    call->machine->script->used_by_game |= call->machine->opening ? 0 : hsp_parts_changed_by(call);
}
