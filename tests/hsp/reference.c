// The naive HGIMG3. Of the runtime it uses only the generator, the constants, and the four
// functions that test_math.c holds against libm.
#include "reference.h"

#include "animc_scene.h"

#include <math.h>
#include <string.h>

enum { X, Y, Z };

int reference_regobj(World *world, int model) {
    for (int id = 0; id < world->capacity; id++) {
        if (!world->objects[id].exists) {
            world->objects[id] = (Object){.exists = true,
                                          .model = model,
                                          .groups = {[2] = {1, 1, 1}, [4] = {256, 0, 0}},
                                          .fields = {0, 7},
                                          .reach = {1, 1, 1}};
            return id;
        }
    }
    return -1;
}

static void face(float out[3], const float a[3], const float b[3]) {
    float d[3] = {a[X] - b[X], a[Y] - b[Y], a[Z] - b[Z]};
    out[X] = -animc_scene_atan2(d[Y], sqrtf(d[X] * d[X] + d[Z] * d[Z]));
    out[Y] = -animc_scene_atan2(d[X], d[Z]);
    out[Z] = 0;
}

static void turn_x(float v[3], float angle) {
    float s = animc_scene_sin(angle);
    float c = animc_scene_cos(angle);
    memcpy(v, (float[]){v[X], c * v[Y] + s * v[Z], c * v[Z] - s * v[Y]}, 3 * sizeof *v);
}

static void turn_y(float v[3], float angle) {
    float s = animc_scene_sin(angle);
    float c = animc_scene_cos(angle);
    memcpy(v, (float[]){c * v[X] - s * v[Z], v[Y], s * v[X] + c * v[Z]}, 3 * sizeof *v);
}

// NULL if the search never ends.
static const float *next_key(const List *list, int from) {
    const Event *own = &list->events[from];
    int landed = -1;
    int at = from + 1;
    for (int steps = 0; steps < 1000; steps++) {
        if (at == list->count || at == from) {
            return own->v;
        }
        const Event *event = &list->events[at++];
        if (event->command == TWEEN && event->group == own->group &&
            (event->b == 1 || event->b == 3)) {
            return event->v;
        }
        if (event->command == JUMP) {
            if (event->a == landed) {
                return own->v;
            }
            at = landed = event->a;
        }
    }
    return NULL;
}

bool reference_hangs(const World *world) {
    for (const List *list = world->lists; list < world->lists + world->list_count; list++) {
        for (int i = 0; i < list->count; i++) {
            const Event *event = &list->events[i];
            if (event->command == TWEEN && (event->b == 1 || event->b == 3) && !next_key(list, i)) {
                return true;
            }
        }
    }
    return false;
}

static void tween(Object *object, const List *list, int index, int clock) {
    const Event *event = &list->events[index];
    float *group = object->groups[event->group];
    int how = event->b & 3;
    if (clock == 0) {
        memcpy(object->starts[event->group], group, 3 * sizeof *group);
    }
    float t = fminf((float)clock * (1.0F / (float)event->a), 1);
    float t2 = t * t;
    float t3 = t2 * t;
    for (int k = 0; k < 3; k++) {
        float s = object->starts[event->group][k];
        float v = event->b >= 16 ? object->groups[ANIMC_WORK][k] : event->v[k];
        if (how == 0 || how == 2) {
            group[k] = how == 0 ? s + (v - s) * t : s + v * t;
            continue;
        }
        float n = event->b >= 16 ? v : next_key(list, index)[k];
        float e = how == 1 ? v : s + v;
        float m0 = how == 1 ? v - s : v;
        float m1 = how == 1 ? n - v : n;
        float a = 2 * s - 2 * e + m0 + m1;
        float b = -3 * s + 3 * e - 2 * m0 - m1;
        group[k] = a * t3 + b * t2 + m0 * t + s;
    }
}

static float clamp(float value, float most) {
    if (value < -most) {
        return -most;
    }
    return value > most ? most : value;
}

static const float *prey(const World *world, const float goal[3], int group) {
    const float *found = NULL;
    int wanted = !(goal[X] >= 1) ? 0 : (int)fminf(goal[X], MOST_OBJECTS);
    uint32_t mask = fabsf(goal[Y]) < 2147483648.0F ? (uint32_t)(int)goal[Y] : 0;
    mask = fabsf(goal[Y]) >= 2147483648.0F ? (goal[Y] < 0 ? 1 : 0xFFFF) : mask;
    for (int id = 0; id < world->capacity && wanted > 0; id++) {
        const Object *other = &world->objects[id];
        if (other->exists && other->fields[1] != 0 && (other->fields[4] & mask) != 0) {
            found = other->groups[group];
            wanted--;
        }
    }
    return found;
}

static void head(Object *object, const Event *event, int mode, const float goal[3]) {
    float f[3];
    float h[3] = {event->v[X], event->v[Y], event->v[Z]};
    face(f, object->groups[event->group], goal);
    turn_x(h, -f[X]);
    turn_y(h, f[Y]);
    for (int k = 0; k < 3; k++) {
        object->groups[ANIMC_ANG][k] = mode <= 4 ? -f[k] : f[k];
        if (k != Y || (mode != 5 && mode != 6)) {
            object->groups[ANIMC_DIR][k] = -h[k];
        }
    }
    object->aims++;
}

// Whether it advances.
static bool aim(World *world, Object *object, const Event *event) {
    float *a = object->groups[event->group];
    float *dir = object->groups[ANIMC_DIR];
    float work[3];
    float q[3];
    float f[3];
    int mode = event->a;
    memcpy(work, object->groups[ANIMC_WORK], sizeof work);
    memcpy(q, work, sizeof q);
    if (mode >= 0x10000) {
        const Object *other = &world->objects[mode & 0xFFFF];
        if (!other->exists || other->fields[1] == 0) {
            return false;
        }
        memcpy(q, other->groups[event->group], sizeof q);
        mode = (mode >> 16) - 1;
    }
    if (mode == 0 || mode == 1) {
        for (int k = 0; k < 3; k++) {
            float step = clamp(q[k] - a[k], event->v[k]);
            *(mode == 0 ? &a[k] : &dir[k]) = mode == 0 ? a[k] + step : step;
        }
        face(f, a, q);
        for (int k = 0; k < 3 && mode == 0; k++) {
            object->groups[ANIMC_ANG][k] = -f[k];
        }
    } else if (mode == 2) {
        float v[3] = {event->v[X], event->v[Y], event->v[Z]};
        face(f, a, q);
        turn_y(v, f[Y] + work[X]);
        memcpy(dir, (float[]){-v[X], work[Y], -v[Z]}, sizeof v);
    } else if (mode == 7 && object->aims < 20 && prey(world, q, event->group) == NULL) {
        object->aims = 999;
    } else if (mode == 4 || mode == 6 || object->aims < (mode == 3 ? 5 : 20)) {
        head(object, event, mode, mode == 7 ? prey(world, q, event->group) : q);
    }
    return mode != 0;
}

static float draw(World *world, float low, float high) {
    float step = (high - low) / 1024;
    return step == 0 ? low : step * (float)(animc_random(&world->random) & 1023) + low;
}

static void spawn(World *world, const Object *parent, const Event *event) {
    int id = reference_regobj(world, event->a);
    if (id < 0) {
        world->failed_spawns++;
        return;
    }
    for (int k = 0; k < 3; k++) {
        world->objects[id].groups[ANIMC_POS][k] =
            parent->groups[ANIMC_POS][k] + parent->groups[ANIMC_WORK][k];
    }
    world->objects[id].slots[0].list = event->b < 0 ? NULL : &world->lists[event->b];
}

// For all but waits and jumps. Whether it advances.
static bool act(World *world, Object *object, const List *list, int index, int clock) {
    const Event *event = &list->events[index];
    float *group = object->groups[event->group];
    uint32_t bits = (uint32_t)event->b & (event->a == 0 ? 0xFFFFFFFF : 0xFFFF);
    switch (event->command) {
    case SET:
        for (int k = 0; k < 3; k++) {
            group[k] = draw(world, event->v[k], event->v2[k]);
        }
        return true;
    case ADD:
    case ADDTARGET:
        for (int k = 0; k < 3; k++) {
            group[k] += event->command == ADD ? event->v[k] : object->groups[ANIMC_WORK][k];
        }
        return false;
    case TWEEN:
        tween(object, list, index, clock);
        return false;
    case PRMSET:
        object->fields[event->a] = bits;
        return event->a != 0;
    case PRMON:
        object->fields[event->a] |= bits;
        return event->a != 0;
    case PRMOFF:
        object->fields[event->a] &= ~bits;
        return event->a != 0;
    case UV:
        object->uv[0] = event->a;
        object->uv[1] = event->b;
        return true;
    case REGOBJ:
        spawn(world, object, event);
        return true;
    case EPRIM:
        world->eprim_sum = world->eprim_sum / 2 + draw(world, event->v[X], event->v2[X]) +
                           (event->a < 0 ? object->model : event->a) + 8 * event->b;
        return false;
    default:
        return aim(world, object, event);
    }
}

static bool time_is_up(const Object *object, const Event *wait, int clock) {
    float work = object->groups[ANIMC_WORK][X];
    if (wait->a < 0) {
        return work == 0 || (float)clock / work >= 1;
    }
    return (float)clock * (1.0F / (float)(wait->a == 0 ? 1 : wait->a)) >= 1;
}

static void run_slot(World *world, Object *object, Slot *slot) {
    const List *list = slot->list;
    int clock = slot->clock++;
    for (int at = slot->cursor; at < list->count; at++) {
        const Event *event = &list->events[at];
        if (event->command == JUMP &&
            (event->b == 0 || (int)(animc_random(&world->random) % 100) < event->b)) {
            *slot = (Slot){list, event->a, 0};
            return;
        }
        if (event->command == WAIT
                ? time_is_up(object, event, clock)
                : event->command == JUMP || act(world, object, list, at, clock)) {
            *slot = (Slot){at + 1 < list->count ? list : NULL, at + 1, 0};
        }
        if (event->command == WAIT) {
            return;
        }
    }
    slot->list = NULL;
}

static void border(const World *world, Object *object) {
    for (int k = 0; k < 3; k++) {
        float *p = &object->groups[ANIMC_POS][k];
        if ((world->through & (1 << k)) != 0 && *p < world->low[k]) {
            *p = world->high[k] - (world->low[k] - *p);
        }
        if ((world->through & (1 << k)) != 0 && *p > world->high[k]) {
            *p = world->low[k] + (*p - world->high[k]);
        }
        for (int side = 0; side < 2; side++) {
            if (!(side == 0 ? *p < world->low[k] : *p > world->high[k])) {
                continue;
            }
            if ((object->fields[0] & ANIMC_OBJ_FLIP) == 0) {
                object->fields[1] = 0;
            } else {
                *p = side == 0 ? world->low[k] : world->high[k];
                object->groups[ANIMC_DIR][k] = -object->groups[ANIMC_DIR][k];
            }
        }
    }
}

static void older_flags(Object *object) {
    uint32_t mode = object->fields[0];
    if ((mode & 0x18) != 0 && ++object->cell_age == (object->model < 0 ? 1 : 2)) {
        bool last = object->model < 0 || object->cell == 2;
        object->cell_age = 0;
        if (last && (mode & 0x10) != 0) {
            object->fields[1] = 0;
        } else {
            object->cell = last ? 0 : object->cell + 1;
        }
    }
    if ((mode & 0x200) != 0 && object->fields[3] == 0) {
        object->fields[1] = 0;
    } else if ((mode & 0x200) != 0) {
        object->fields[3]--;
    }
}

static void move(const World *world, Object *object) {
    uint32_t mode = object->fields[0];
    float *pos = object->groups[ANIMC_POS];
    float *ang = object->groups[ANIMC_ANG];
    float *dir = object->groups[ANIMC_DIR];
    older_flags(object);
    for (int k = 0; k < 3 && (mode & 0x20) != 0; k++) {
        pos[k] += dir[k];
    }
    if ((mode & 0x11020) == 0x1020) {
        dir[Y] = pos[Y] > 0 ? -(dir[Y] * 0.8F) : dir[Y] + 0.2F;
        pos[Y] = pos[Y] > 0 ? 0 : pos[Y];
    }
    if ((mode & 0x80000) != 0) {
        face(ang, (float[]){pos[X], -pos[Y], pos[Z]}, dir);
        ang[Y] = -ang[Y];
    }
    if ((mode & 4) != 0) {
        ang[X] = world->objects[0].groups[ANIMC_ANG][X];
    }
    if ((mode & 6) != 0) {
        ang[Y] = world->objects[0].groups[ANIMC_ANG][Y];
    }
    if ((mode & 0x80) != 0) {
        border(world, object);
    }
}

void reference_frame(World *world) {
    world->failed_spawns = 0;
    for (int id = 0; id < world->capacity; id++) {
        Object *object = &world->objects[id];
        if (object->exists && object->fields[1] == 0) {
            *object = (Object){0};
        }
        if (!object->exists || (object->fields[1] & 4) == 0) {
            continue;
        }
        for (int slot = 0; slot < 4; slot++) {
            if (object->slots[slot].list != NULL) {
                run_slot(world, object, &object->slots[slot]);
            }
        }
        move(world, object);
    }
}

bool reference_near(const World *world, int asker, int other, float distance) {
    const Object *a = &world->objects[asker];
    const Object *b = &world->objects[other];
    bool near = asker != other && a->fields[1] != 0 && (b->fields[1] & 2) != 0 &&
                (b->fields[4] & a->fields[5]) != 0;
    for (int k = 0; near && k < (a->model == 0 ? 2 : 3); k++) {
        near = fabsf(a->groups[ANIMC_POS][k] - b->groups[ANIMC_POS][k]) < distance * b->reach[k];
    }
    return near;
}
