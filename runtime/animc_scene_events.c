/* One frame of an event list. It runs for a batch of objects that stand at the same event, so that
 * each event is decoded once and its loop has no branch to mispredict. A batch may be one object.
 */
#include "animc_scene_private.h"

typedef struct batch {
    animc_scene *scene;
    animc_scene_core *cores;
    const uint16_t *ids;
    uint32_t count;
    unsigned slot;
} batch;

/* ---- Continuous events ---- */

static void add(const batch *objects, const animc_scene_event *event) {
    animc_scene_vector *values = scene_column(objects->scene, event->group);
    ANIMC_EACH_PART(part) {
        animc_part step = p_of(event->value, part);
        for (uint32_t i = 0; i < objects->count; i++) {
            animc_scene_vector *value = &values[objects->ids[i]];
            p_store(value, part, p_add(p_load(value, part), step));
        }
    }
}

static void add_work(const batch *objects, const animc_scene_event *event) {
    animc_scene_vector *values = scene_column(objects->scene, event->group);
    const animc_scene_vector *work = scene_column(objects->scene, ANIMC_WORK);
    for (uint32_t i = 0; i < objects->count; i++) {
        uint32_t id = objects->ids[i];
        ANIMC_EACH_PART(part) {
            p_store(&values[id], part, p_add(p_load(&values[id], part), p_load(&work[id], part)));
        }
    }
}

static inline animc_part progress(uint32_t clock, float rate) {
    float t = f_mul(f_of(clock), rate);
    return p_all(t < 1.0f ? t : 1.0f);
}

/* The order of these operations decides the last bit of every path. */
static inline animc_part hermite(animc_part start, animc_part end, animc_part leaving,
                                 animc_part arriving, animc_part t) {
    animc_part a = p_sub(p_add(start, start), p_add(end, end));
    a = p_add(p_add(a, leaving), arriving);
    animc_part b = p_add(p_mul(p_all(-3.0f), start), p_mul(p_all(3.0f), end));
    b = p_sub(p_sub(b, p_add(leaving, leaving)), arriving);
    animc_part t2 = p_mul(t, t);
    animc_part sum = p_add(p_mul(a, p_mul(t2, t)), p_mul(b, t2));
    return p_add(p_add(sum, p_mul(leaving, t)), start);
}

static inline void tween_as(const batch *objects, const animc_scene_event *event, bool spline,
                            bool relative, bool from_work) {
    animc_scene_vector *values = scene_column(objects->scene, event->group);
    animc_scene_vector *origins = scene_origins(objects->scene, event->group);
    const animc_scene_vector *work = scene_column(objects->scene, ANIMC_WORK);
    float rate = event->rate;
    animc_part goals[ANIMC_PARTS];
    animc_part nexts[ANIMC_PARTS];
    ANIMC_EACH_PART(part) {
        goals[part] = p_of(event->value, part);
        nexts[part] = p_of(event->next, part);
    }
    for (uint32_t i = 0; i < objects->count; i++) {
        uint32_t id = objects->ids[i];
        uint32_t clock = objects->cores[id].clocks[objects->slot];
        animc_part t = progress(clock, rate);
        ANIMC_EACH_PART(part) {
            if (clock == 0) {
                p_store(&origins[id], part, p_load(&values[id], part));
            }
            animc_part start = p_load(&origins[id], part);
            animc_part goal = from_work ? p_load(&work[id], part) : goals[part];
            animc_part next = from_work ? goal : nexts[part];
            animc_part way = relative ? goal : p_sub(goal, start);
            animc_part value;
            if (!spline) {
                value = p_add(start, p_mul(way, t));
            } else if (relative) {
                value = hermite(start, p_add(start, goal), way, next, t);
            } else {
                value = hermite(start, goal, way, p_sub(next, goal), t);
            }
            p_store(&values[id], part, value);
        }
    }
}

/* The two common kinds get loops with no choices left in them. */
static void tween(const batch *objects, const animc_scene_event *event) {
    bool spline = event->op == ANIMC_DO_SPLINE;
    if (event->option != 0) {
        tween_as(objects, event, spline, (event->option & ANIMC_TWEEN_RELATIVE) != 0,
                 (event->option & ANIMC_TWEEN_FROM_WORK) != 0);
    } else if (spline) {
        tween_as(objects, event, true, false, false);
    } else {
        tween_as(objects, event, false, false, false);
    }
}

/* ---- Events that are too rare to need a loop of their own ---- */

static float draw(animc_scene *scene, const animc_scene_event *event, int axis) {
    if (event->next[axis] == 0.0f) {
        return event->value[axis];
    }
    float steps = f_of(animc_random(&scene->world->random) & 1023u);
    return f_add(f_mul(event->next[axis], steps), event->value[axis]);
}

static ANIMC_APART void eprim(animc_scene *scene, int id, const animc_scene_event *event) {
    float value = draw(scene, event, 0);
    if (scene->on_eprim != NULL) {
        int model = event->number < 0 ? animc_scene_model(scene, id) : (int)event->number;
        scene->on_eprim(scene->user, id, model, (int)event->option, value);
    }
}

static ANIMC_APART bool spawn(animc_scene *scene, uint32_t id, const animc_scene_event *event) {
    int child = animc_scene_spawn(scene, (int)event->option, 0, (int)event->number);
    const float *pos = scene_group(scene, id, ANIMC_POS);
    const float *work = scene_group(scene, id, ANIMC_WORK);
    animc_scene_set(scene, child, ANIMC_POS, f_add(pos[0], work[0]), f_add(pos[1], work[1]),
                    f_add(pos[2], work[2]));
    return child >= 0;
}

/* False if a spawn found the pool full. */
static bool act(animc_scene *scene, uint16_t id, const animc_scene_event *event) {
    switch (event->op) {
    case ANIMC_DO_SET:
        scene_copy3(scene_group(scene, id, event->group), event->value);
        break;
    case ANIMC_DO_RANDOM:
        for (int axis = 0; axis < 3; axis++) {
            scene_group(scene, id, event->group)[axis] = draw(scene, event, axis);
        }
        break;
    case ANIMC_DO_MODE:
        scene->cores[id].mode =
            scene_change_bits(scene->cores[id].mode, (uint32_t)event->number, event->option);
        break;
    case ANIMC_DO_FIELD:
        animc_scene_set_field(scene, id, event->group,
                              scene_change_bits(animc_scene_field(scene, id, event->group),
                                                (uint32_t)event->number, event->option));
        break;
    case ANIMC_DO_UV:
        scene->details[id].uv[0] = (int16_t)event->number;
        scene->details[id].uv[1] = (int16_t)event->option;
        break;
    case ANIMC_DO_PLAY:
        animc_scene_play(scene, id, (int)event->number, event->option != 0);
        if (event->rate != 0.0f) {
            animc_scene_set_speed(scene, id, event->rate);
        }
        break;
    case ANIMC_DO_EPRIM:
        eprim(scene, id, event);
        break;
    default:
        return spawn(scene, id, event);
    }
    return true;
}

/* ---- Ending the frame ---- */

static void go_to(const batch *objects, uint32_t row) {
    uint32_t cursor = scene_cursor(objects->scene->script, row);
    for (uint32_t i = 0; i < objects->count; i++) {
        animc_scene_core *core = &objects->cores[objects->ids[i]];
        core->cursors[objects->slot] = cursor;
        core->clocks[objects->slot] = 0;
    }
}

static bool work_time_is_up(const animc_scene *scene, uint32_t id, uint32_t clock) {
    float length = scene_group(scene, id, ANIMC_WORK)[0];
    return length == 0.0f || f_div(f_of(clock), length) >= 1.0f;
}

/* `resume` is the row after the last one-shot of this frame, or `first` if there was none. */
static void wait_at(const batch *objects, uint32_t row, uint32_t first, uint32_t resume) {
    const animc_script *script = objects->scene->script;
    bool on_work = script->events[row].op == ANIMC_DO_WAIT_WORK;
    uint32_t last = (uint32_t)script->events[row].number;
    unsigned slot = objects->slot;
    /* Most frames only count. */
    uint32_t counts_below = on_work || resume != first ? 0 : last;
    for (uint32_t i = 0; i < objects->count; i++) {
        animc_scene_core *core = &objects->cores[objects->ids[i]];
        uint32_t clock = core->clocks[slot]++;
        if (clock < counts_below) {
            continue;
        }
        bool up = on_work ? work_time_is_up(objects->scene, objects->ids[i], clock) : clock >= last;
        if (up || resume != first) {
            core->cursors[slot] = scene_cursor(script, up ? row + 1 : resume);
            core->clocks[slot] = 0;
        }
    }
}

static uint32_t run(animc_scene *scene, unsigned slot, uint32_t cursor, const uint16_t *ids,
                    uint32_t count) {
    batch objects;
    objects.scene = scene;
    objects.cores = scene->cores;
    objects.ids = ids;
    objects.count = count;
    objects.slot = slot;
    uint32_t failures = 0;
    uint32_t first = scene_row(scene->script, cursor);
    uint32_t resume = first;
    for (uint32_t row = first;; row++) {
        const animc_scene_event *event = &scene->script->events[row];
        bool advances = event->op >= ANIMC_DO_SET;
        switch (event->op) {
        case ANIMC_DO_WAIT:
        case ANIMC_DO_WAIT_WORK:
            wait_at(&objects, row, first, resume);
            return failures;
        case ANIMC_DO_CHANCE:
            if ((int32_t)(animc_random(&scene->world->random) % 100u) >= event->option) {
                advances = true;
                break;
            }
            go_to(&objects, (uint32_t)event->number);
            return failures;
        case ANIMC_DO_JUMP:
        case ANIMC_DO_END: /* its `number` is row 0 */
            go_to(&objects, (uint32_t)event->number);
            return failures;
        case ANIMC_DO_ADD:
            add(&objects, event);
            break;
        case ANIMC_DO_ADD_WORK:
            add_work(&objects, event);
            break;
        case ANIMC_DO_LINEAR:
        case ANIMC_DO_SPLINE:
            tween(&objects, event);
            break;
        case ANIMC_DO_AIM:
            for (uint32_t i = 0; i < count; i++) {
                advances = animc_scene_aim(scene, ids[i], event);
            }
            break;
        default:
            for (uint32_t i = 0; i < count; i++) {
                failures += !act(scene, ids[i], event);
            }
            break;
        }
        resume = advances ? row + 1 : resume;
    }
}

/* Each gets a copy of its own, in which the compiler drops what that one does not need. */
ANIMC_SCENE_WHOLE uint32_t animc_scene_run_one(animc_scene *scene, unsigned slot, uint16_t id) {
    return run(scene, slot, scene->cores[id].cursors[slot], &id, 1);
}

#if ANIMC_SCENE_BATCHES
ANIMC_SCENE_WHOLE void animc_scene_run(animc_scene *scene, unsigned slot, uint32_t cursor,
                                       const uint16_t *ids, uint32_t count) {
    (void)run(scene, slot, cursor, ids, count);
}
#endif
