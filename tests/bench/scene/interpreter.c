// See interpreter.h.
#include "interpreter.h"

#include <string.h>

void plain_start(PlainWorld *world, int id, int list, int slot) {
    const animc_script *script = world->script;
    world->objects[id].slots[slot] =
        (PlainSlot){list < 0 ? NULL : &script->events[script->list_rows[list]], 0};
}

int plain_spawn(PlainWorld *world, uint32_t mode, int list) {
    while (world->used[world->open_word] == UINT32_MAX) {
        world->open_word++;
    }
    uint32_t id = world->open_word * 32 + (uint32_t)__builtin_ctz(~world->used[world->open_word]);
    if (id >= world->capacity) {
        return -1;
    }
    world->used[id / 32] |= 1U << (id % 32);
    world->end = id < world->end ? world->end : id + 1;
    world->objects[id] = (PlainObject){.mode = mode,
                                       .flag = ANIMC_FLAG_NEW,
                                       .exists = true,
                                       .groups = {[ANIMC_SCALE] = {1, 1, 1}, [ANIMC_EFX] = {256}}};
    plain_start(world, (int)id, list, 0);
    return (int)id;
}

static void tween(PlainObject *object, const animc_scene_event *event, uint32_t clock) {
    float *group = object->groups[event->group];
    float *start = object->starts[event->group];
    bool relative = event->option == ANIMC_TWEEN_RELATIVE;
    if (clock == 0) {
        memcpy(start, group, 3 * sizeof *group);
    }
    float t = (float)clock * event->rate;
    t = t < 1 ? t : 1;
    if (event->op == ANIMC_DO_LINEAR) {
        for (int k = 0; k < 3; k++) {
            group[k] = start[k] + (relative ? event->value[k] : event->value[k] - start[k]) * t;
        }
        return;
    }
    float t2 = t * t;
    float t3 = t2 * t;
    for (int k = 0; k < 3; k++) {
        float s = start[k];
        float v = event->value[k];
        float e = relative ? s + v : v;
        float m0 = relative ? v : v - s;
        float m1 = relative ? event->next[k] : event->next[k] - v;
        group[k] =
            (2 * s - 2 * e + m0 + m1) * t3 + (-3 * s + 3 * e - 2 * m0 - m1) * t2 + m0 * t + s;
    }
}

static void spawn(PlainWorld *world, const PlainObject *parent, int list) {
    int id = plain_spawn(world, 0, list);
    for (int k = 0; k < 3 && id >= 0; k++) {
        world->objects[id].groups[ANIMC_POS][k] =
            parent->groups[ANIMC_POS][k] + parent->groups[ANIMC_WORK][k];
    }
}

static void run_slot(PlainWorld *world, PlainObject *object, PlainSlot *slot) {
    uint32_t clock = slot->clock++;
    for (const animc_scene_event *event = slot->cursor;; event++) {
        float *group = object->groups[event->group];
        switch (event->op) {
        case ANIMC_DO_END:
            slot->cursor = NULL;
            return;
        case ANIMC_DO_WAIT:
            if (clock >= (uint32_t)event->number) {
                *slot = (PlainSlot){event + 1, 0};
            }
            return;
        case ANIMC_DO_JUMP:
        case ANIMC_DO_CHANCE:
            if (event->op == ANIMC_DO_JUMP ||
                (int32_t)(animc_random(&world->random) % 100) < event->option) {
                *slot = (PlainSlot){&world->script->events[event->number], 0};
                return;
            }
            break;
        case ANIMC_DO_ADD:
            for (int k = 0; k < 3; k++) {
                group[k] += event->value[k];
            }
            continue;
        case ANIMC_DO_LINEAR:
        case ANIMC_DO_SPLINE:
            tween(object, event, clock);
            continue;
        case ANIMC_DO_MODE:
            object->mode |= (uint32_t)event->number;
            continue;
        case ANIMC_DO_SET:
            memcpy(group, event->value, sizeof event->value);
            break;
        case ANIMC_DO_RANDOM:
            for (int k = 0; k < 3; k++) {
                group[k] = event->next[k] == 0
                               ? event->value[k]
                               : event->next[k] * (float)(animc_random(&world->random) & 1023) +
                                     event->value[k];
            }
            break;
        case ANIMC_DO_UV:
            object->uv[0] = (int16_t)event->number;
            object->uv[1] = (int16_t)event->option;
            break;
        case ANIMC_DO_SPAWN:
            spawn(world, object, event->number);
            break;
        default:
            object->flag = (uint16_t)event->number;
            break;
        }
        *slot = (PlainSlot){event + 1, 0};
    }
}

static void move(const animc_script *script, PlainObject *object) {
    float *pos = object->groups[ANIMC_POS];
    float *dir = object->groups[ANIMC_DIR];
    for (int k = 0; k < 3 && (object->mode & ANIMC_OBJ_MOVE) != 0; k++) {
        pos[k] += dir[k];
    }
    for (int k = 0; k < 3 && (object->mode & ANIMC_OBJ_BORDER) != 0; k++) {
        if (pos[k] >= script->border_low[k] && pos[k] <= script->border_high[k]) {
            continue;
        }
        if ((object->mode & ANIMC_OBJ_FLIP) != 0) {
            pos[k] =
                pos[k] < script->border_low[k] ? script->border_low[k] : script->border_high[k];
            dir[k] = -dir[k];
        } else {
            object->flag = 0;
        }
    }
}

void plain_tick(PlainWorld *world) {
    for (uint32_t id = 0; id < world->end; id++) {
        PlainObject *object = &world->objects[id];
        if (object->flag == 0 && object->exists) {
            object->exists = false;
            world->used[id / 32] &= ~(1U << (id % 32));
            world->open_word = id / 32 < world->open_word ? id / 32 : world->open_word;
        }
        if ((object->flag & ANIMC_FLAG_MOVING) == 0) {
            continue;
        }
        for (int slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
            if (object->slots[slot].cursor != NULL) {
                run_slot(world, object, &object->slots[slot]);
            }
        }
        move(world->script, object);
    }
}
