// Seeded random scripts, with the world that each should build.
#include "reference.h"

#include "animc_scene.h"

typedef struct Maker {
    uint32_t random;
    World *world;
    Buf *out;
    bool watches; // some scripts aim at other objects, which rules batches out
} Maker;

static const char *const groups[] = {"pos", "ang", "scale", "dir", "efx", "work"};

static int below(Maker *maker, int limit) {
    return (int)(animc_random(&maker->random) % (uint32_t)limit);
}

static int one_of(Maker *maker, const int *values, int count) {
    return values[below(maker, count)];
}

// Writes ", x, y, z". Whole numbers are frequent, so that objects meet borders and each other
// exactly.
static void vector(Maker *maker, float v[3], int size) {
    for (int k = 0; k < 3; k++) {
        int steps = below(maker, 3) == 0 ? 1 : 100;
        double value = (double)(below(maker, 2 * size * steps + 1) - size * steps) / steps;
        v[k] = (float)value;
        buf_printf(maker->out, ", %.2f", value);
    }
}

static int random_mode(Maker *maker) {
    static const int rare[] = {ANIMC_OBJ_HIDE,         ANIMC_OBJ_TREE,
                               ANIMC_OBJ_XFRONT,       ANIMC_OBJ_UVANIM,
                               ANIMC_OBJ_UVANIM_1SHOT, ANIMC_OBJ_TIMER,
                               ANIMC_OBJ_GRAVITY,      ANIMC_OBJ_GRAVITY | ANIMC_OBJ_STAND,
                               ANIMC_OBJ_LOOKAT};
    int common = below(maker, 8) * (int)ANIMC_OBJ_MOVE;
    return common | (below(maker, 3) == 0 ? one_of(maker, rare, COUNT_OF(rare)) : 0);
}

static void random_set(Maker *maker, int list, Event *event) {
    buf_printf(maker->out, "event_set%s list%d", groups[event->group], list);
    vector(maker, event->v, 5);
    for (int k = 0; k < 3; k++) {
        bool ranged = below(maker, 6) == 0;
        event->v2[k] = ranged ? (float)below(maker, 9) : event->v[k];
        buf_put(maker->out, ranged ? str_format(maker->out->arena, ", %g", event->v2[k]) : ",");
    }
}

static void random_tween(Maker *maker, int list, Event *event) {
    event->a = 1 + below(maker, 9);
    event->b = below(maker, 4) + (below(maker, 6) == 0 ? 16 : 0);
    if (event->b >= 16 && event->group != ANIMC_WORK && below(maker, 2) == 0) {
        buf_printf(maker->out, "event_w%s list%d, %d, %d", groups[event->group], list, event->a,
                   event->b - 16);
        return;
    }
    buf_printf(maker->out, "event_%s list%d, %d", groups[event->group], list, event->a);
    vector(maker, event->v, 12);
    if (event->b != (event->group == ANIMC_POS)) {
        buf_printf(maker->out, ", %d", event->b);
    }
}

static void random_field(Maker *maker, int list, Event *event) {
    static const char *const names[] = {"set", "on", "off"};
    event->a = below(maker, 2) == 0 ? 0 : below(maker, 6);
    event->b = event->a == 0 ? random_mode(maker) : below(maker, 8) + 0x10000 * below(maker, 2);
    buf_printf(maker->out, "event_prm%s list%d, %d, %d", names[event->command - PRMSET], list,
               event->a, event->b);
}

static void random_aim(Maker *maker, int list, Event *event) {
    event->group = below(maker, 4) == 0 ? event->group : ANIMC_POS;
    event->a = below(maker, maker->watches ? 8 : 7);
    if (maker->watches && below(maker, 2) == 0) {
        event->a = ((event->a + 1) << 16) + below(maker, 8);
    }
    for (int k = 0; k < 3; k++) {
        event->v[k] = (float)below(maker, 8) / 4;
    }
    buf_printf(maker->out, "event_aim list%d, %d, %d, %g, %g, %g", list, event->group, event->a,
               event->v[0], event->v[1], event->v[2]);
}

static void random_event(Maker *maker, int list, int index) {
    static const int commands[] = {WAIT, WAIT,   WAIT,  WAIT,   WAIT,   WAIT,   JUMP,  SET,
                                   SET,  ADD,    ADD,   TWEEN,  TWEEN,  TWEEN,  TWEEN, ADDTARGET,
                                   UV,   PRMSET, PRMON, PRMOFF, REGOBJ, REGOBJ, EPRIM, AIM};
    static const int waits[] = {-1, 0, 1, 2, 3, 4, 5, 6, 7, 9, 41, 47};
    static const int chances[] = {0, 0, 0, 100, 50, 20, 1, 99, -5};
    List *events = &maker->world->lists[list];
    Event *event = &events->events[index];
    Buf *out = maker->out;
    bool loops = index == events->count - 1 && below(maker, 4) != 0;
    event->command = loops ? JUMP : (Command)one_of(maker, commands, COUNT_OF(commands));
    event->group = below(maker, 3) == 0 ? ANIMC_POS : below(maker, 6);
    switch (event->command) {
    case WAIT:
        event->a = one_of(maker, waits, COUNT_OF(waits));
        buf_printf(out, "event_wait list%d, %d", list, event->a);
        break;
    case JUMP:
        event->a = loops ? 0 : below(maker, events->count);
        event->b = one_of(maker, chances, COUNT_OF(chances));
        buf_printf(out, "event_jump list%d, %d, %d", list, event->a, event->b);
        break;
    case SET:
        random_set(maker, list, event);
        break;
    case ADD:
        buf_printf(out, "event_add%s list%d", groups[event->group], list);
        vector(maker, event->v, 1);
        break;
    case ADDTARGET:
        buf_printf(out, "event_addtarget list%d, %d", list, event->group);
        break;
    case TWEEN:
        random_tween(maker, list, event);
        break;
    case UV:
        event->a = below(maker, 200) - 100;
        event->b = below(maker, 200) - 100;
        buf_printf(out, "event_uv list%d, %d, %d", list, event->a, event->b);
        break;
    case REGOBJ:
        event->a = below(maker, MODEL_COUNT);
        event->b = below(maker, list + 2) - 1;
        buf_printf(out, "event_regobj list%d, model%d, %d", list, event->a, event->b);
        break;
    case EPRIM:
        event->a = below(maker, MODEL_COUNT + 1) - 1;
        event->b = below(maker, 18);
        event->v2[0] = (float)below(maker, 3);
        buf_printf(out, "event_eprim list%d, %d, %d, 0, %g", list, event->a, event->b,
                   event->v2[0]);
        break;
    case AIM:
        random_aim(maker, list, event);
        break;
    default:
        random_field(maker, list, event);
        break;
    }
    buf_char(out, '\n');
}

static void random_object(Maker *maker, int id) {
    World *world = maker->world;
    Object *object = &world->objects[id];
    Buf *out = maker->out;
    if (id >= 2) {
        reference_regobj(world, below(maker, MODEL_COUNT));
        object->fields[0] = (uint32_t)random_mode(maker);
        buf_printf(out, "regobj o, model%d, %u\n", object->model, (unsigned)object->fields[0]);
    }
    for (int group = 0; group < 6; group++) {
        if (group == ANIMC_POS || below(maker, 2) == 0) {
            buf_printf(out, "set%s %d", groups[group], id);
            vector(maker, object->groups[group], group == ANIMC_POS ? 10 : 3);
            buf_char(out, '\n');
        }
    }
    if (below(maker, 5) == 0) {
        buf_printf(out, "setcolscale %d", id);
        vector(maker, object->reach, 9);
        buf_char(out, '\n');
    }
    object->fields[4] = (uint32_t)below(maker, 8);
    object->fields[5] = (uint32_t)below(maker, 8);
    buf_printf(out, "setcoli %d, %u, %u\n", id, (unsigned)object->fields[4],
               (unsigned)object->fields[5]);
    for (int slot = 0; slot < 4; slot++) {
        if (below(maker, slot == 0 ? 1 : 5) == 0) {
            int list = below(maker, world->list_count);
            object->slots[slot].list = &world->lists[list];
            buf_printf(out, "setevent %d, list%d, %d\n", id, list, slot);
        }
    }
}

void random_script(uint32_t seed, World *world, Buf *script) {
    Maker maker = {animc_random_seed(seed), world, script, seed % 4 == 0};
    bool crowd = seed % 3 == 0;
    *world = (World){.random = animc_random_seed(seed)};
    world->capacity = crowd ? 160 + below(&maker, MOST_OBJECTS - 160) : 10 + below(&maker, 60);
    world->list_count = seed % 9 == 0 ? MOST_LISTS : 1 + below(&maker, 6);
    world->through = below(&maker, 2) == 0 ? below(&maker, 8) : 0;
    buf_printf(script,
               "hgsetreq SYSREQ_MAXOBJ, %d : hgsetreq SYSREQ_THROUGHFLAG, %d\n"
               "setuvanim 3, 1 : addspr model0 : addbox model1 : addplate model2\n"
               "setborder -12, -9, -15, 1 : setborder 14, 8, 11.5, 2\n",
               world->capacity, world->through);
    animc_fv_set(world->low, -12, -9, -15);
    animc_fv_set(world->high, 14, 8, 11.5F);
    for (int list = 0; list < world->list_count; list++) {
        world->lists[list].count = 1 + below(&maker, MOST_EVENTS);
        buf_printf(script, "newevent list%d\n", list);
        for (int index = 0; index < world->lists[list].count; index++) {
            random_event(&maker, list, index);
        }
    }
    reference_regobj(world, -1);
    reference_regobj(world, -1);
    animc_fv_set(world->objects[0].groups[ANIMC_EFX], (float)(3.14159265358979 / 4), 0.5F, 768);
    for (int id = 0, count = crowd ? 150 : 3 + below(&maker, 7); id < count; id++) {
        random_object(&maker, id);
    }
}
