// The pool of the opening scene: which ids are taken, and the commands that make, link and free
// objects. opening.c has those that change an object's values.
#include "hsp/machine/machine.h"

#include <string.h>

static const animc_scene_opening fresh = {
    .model = ANIMC_NO_MODEL,
    .lists = {ANIMC_NO_LIST, ANIMC_NO_LIST, ANIMC_NO_LIST, ANIMC_NO_LIST},
    .scale = {1, 1, 1},
    .efx = {256, 0, 0},
    .reach = {1, 1, 1}};

// The first release left the light like any new object. A script that cannot tell keeps those
// values, and with them its fingerprint and its dumps.
static bool sets_up_light(const HspMachine *machine) {
    const HspText *text = &machine->program->text;
    for (size_t at = 0; at < text->tokens.count && !text->first_release; at++) {
        const HspToken *token = &machine->tokens[at];
        HspWord word = token->kind == HSP_NAME ? hsp_word(text, token->value) : (HspWord){0};
        if (word.action == ACT_SELECT_LIGHT ||
            (word.action == ACT_LOOK && word.detail == LOOK_HGINI) ||
            (token->kind == HSP_INTEGER &&
             str_is_any_case(span_text(token->span), "hgobj_light"))) {
            return true;
        }
    }
    return machine->look != NULL;
}

void hsp_start_scene(HspMachine *machine) {
    HspObject camera = {.name = "camera", .row = fresh};
    HspObject light = {.name = "light", .row = fresh};
    animc_fv_set(camera.row.pos, 0, 0, 50);
    animc_fv_set(camera.row.efx, 0.785398185F, 0.5F, 768);
    light.row.id = ANIMC_LIGHT;
    if (sets_up_light(machine)) {
        animc_fv_set(light.row.ang, -1, 1, 0);
        animc_fv_set(light.row.scale, 255, 255, 255);
        animc_fv_set(light.row.dir, 30, 30, 30);
    }
    VEC_PUSH(machine->arena, &machine->objects, camera);
    VEC_PUSH(machine->arena, &machine->objects, light);
    animc_fv_set(machine->script->tables.border_low, -50, 0, -50);
    animc_fv_set(machine->script->tables.border_high, 50, -100, 50);
    machine->selected_object = -1;
    machine->opening = true;
}

static bool is_object(const HspMachine *machine, int32_t id) {
    return id >= 0 && (size_t)id < machine->objects.count &&
           machine->objects.items[id].name != NULL;
}

HspObject *hsp_object_with_id(const HspCall *call, size_t position, int32_t id) {
    if (!is_object(call->machine, id)) {
        hsp_refuse(call, position, "", "there is no object %d", (int)id);
    } else if (call->machine->objects.items[id].emitted) {
        hsp_refuse(call, position, "", "object %d is made by hgemit, at random", (int)id);
    } else {
        return &call->machine->objects.items[id];
    }
    return NULL;
}

HspObject *hsp_object_argument(const HspCall *call, size_t position) {
    return hsp_object_with_id(call, position, hsp_integer_argument(call, position, 0));
}

const animc_scene_model_row *hsp_model_row(const HspMachine *machine, int32_t model) {
    static const animc_scene_model_row none = {.reach = {1, 1, 1}};
    return model >= 0 && (size_t)model < machine->script->models.count
               ? &machine->script->models.items[model].row
               : &none;
}

// Puts the object at the lowest free id, and gives that.
static uint32_t place_object(const HspCall *call, HspObject object) {
    HspMachine *machine = call->machine;
    for (; is_object(machine, (int32_t)machine->lowest_free); machine->work++) {
        machine->lowest_free++;
    }
    if (machine->lowest_free == ANIMC_SCENE_MAX_OBJECTS) {
        hsp_stop(machine, call->statement->token, "more than 65,535 objects");
    }
    if (machine->lowest_free == machine->objects.count) {
        VEC_PUSH(machine->arena, &machine->objects, object);
    }
    object.row.id = (int32_t)machine->lowest_free;
    object.span = hsp_call_span(call);
    machine->objects.items[machine->lowest_free] = object;
    return machine->lowest_free;
}

static void take_model_defaults(const HspMachine *machine, animc_scene_opening *row) {
    const animc_scene_model_row *model = hsp_model_row(machine, row->model);
    row->speed = model->speed;
    row->cell_count = model->cell_count;
    row->cell_wait = model->cell_wait;
    memcpy(row->reach, model->reach, sizeof model->reach);
}

// regobj variable, model, mode, list  |  reglight variable
bool hsp_register_object(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspObject object = {.row = fresh};
    if (!hsp_check_variable(call)) {
        return false;
    }
    if (call->statement->word.action == ACT_REGLIGHT) {
        animc_fv_set(object.row.ang, 0, 1, 0);
        animc_fv_set(object.row.scale, 255, 255, 255);
    } else if (hsp_model_argument(call, 1, &object.row.model) &&
               hsp_list_argument(call, 3, ANIMC_NO_LIST, &object.row.lists[0])) {
        object.serial = ++machine->registered;
        object.row.mode = (uint32_t)hsp_integer_argument(call, 2, 0) |
                          hsp_model_row(machine, object.row.model)->mode;
        take_model_defaults(machine, &object.row);
    } else {
        return false;
    }
    object.name = hsp_place_name(machine, call->arguments[0].place);
    hsp_write_handle(machine, call->arguments[0].place, place_object(call, object),
                     call->statement->token);
    return true;
}

// hgemit emitter, x, y, z. Its objects depend on the seed, so the runtime makes them when it opens
// the scene. Their ids are kept free here, so that later objects get HGIMG3's.
void hsp_add_burst(const HspCall *call) {
    HspMachine *machine = call->machine;
    const HspEmitter *emitter = hsp_emitter_argument(call, 0);
    if (emitter == NULL || (emitter->row.mode & ANIMC_EMIT_KIND) == ANIMC_EMIT_NONE) {
        return;
    }
    HspEmitter burst = *emitter;
    for (size_t axis = 0; axis < 3; axis++) {
        burst.pos[axis] = hsp_real_argument(call, 1 + axis, 0);
    }
    for (int32_t i = 0; i < burst.row.count && !machine->stopped; i++) {
        place_object(call, (HspObject){.name = "", .row = fresh, .emitted = true});
    }
    if (machine->script->bursts.count == HSP_MAX_EMITTERS) {
        hsp_stop(machine, call->statement->token, "more than 65,000 hgemit in the opening scene");
    }
    VEC_PUSH(machine->arena, &machine->script->bursts, burst);
}

static void free_id(HspMachine *machine, size_t id) {
    machine->objects.items[id].name = NULL;
    machine->lowest_free = id < machine->lowest_free ? (uint32_t)id : machine->lowest_free;
}

// delobj takes the object's children with it, and theirs.
void hsp_delete_object(HspMachine *machine, const HspObject *object) {
    free_id(machine, (size_t)object->row.id);
    for (bool more = machine->has_children; more;) {
        more = false;
        machine->work += machine->objects.count;
        for (size_t id = 0; id < machine->objects.count; id++) {
            int32_t parent = machine->objects.items[id].row.parent - 1;
            if (is_object(machine, (int32_t)id) && parent >= 0 && !is_object(machine, parent)) {
                free_id(machine, id);
                more = true;
            }
        }
    }
}

// objchild parent, child. A negative child lets go of all the parent's children.
void hsp_add_child(const HspCall *call, const HspObject *parent) {
    HspMachine *machine = call->machine;
    HspObject *objects = machine->objects.items;
    if (hsp_integer_argument(call, 1, 0) < 0) {
        machine->work += machine->objects.count;
        for (size_t id = 0; id < machine->objects.count; id++) {
            objects[id].row.parent =
                objects[id].row.parent == parent->row.id + 1 ? 0 : objects[id].row.parent;
        }
        return;
    }
    HspObject *child = hsp_object_argument(call, 1);
    if (child == NULL || (child->row.parent != 0 &&
                          !hsp_refuse(call, 1, "", "'%s' has a parent already", child->name))) {
        return;
    }
    for (int32_t above = parent->row.id; above >= 0; above = objects[above].row.parent - 1) {
        machine->work++;
        if (above == child->row.id) {
            hsp_refuse(call, 1, "", "'%s' would be its own ancestor", child->name);
            return;
        }
    }
    child->row.parent = (uint16_t)(parent->row.id + 1);
    machine->has_children = true;
}
