/* For generated code: what each event does, and the loops that play a frame.
 *
 * In each frame a slot runs from its cursor to a wait, a jump or the end of its list. animc finds
 * the different sequences of events that a script's frames have, and prints each as a function,
 * called a step:
 *
 *     ANIMC_SCENE_INLINE void game_step_spline_pos_wait(animc_scene_turn *turn) {
 *         animc_do_spline(turn, ANIMC_POS, 0);
 *         animc_do_wait(turn);
 *     }
 *
 * Each animc_do_ call plays the event at turn->event and moves on to the next. What would need a
 * branch, such as the group, is a constant argument. The numbers stay in the table, so all frames
 * of one kind share their code. The interpreter (animc_scene_events.c) makes the same calls from a
 * switch, so each rule is written once. */
#ifndef ANIMC_SCENE_STEPS_H
#define ANIMC_SCENE_STEPS_H

#include "animc_scene_pool.h"

/* One frame of one slot of one object. */
typedef struct animc_scene_turn {
    animc_scene *scene;
    animc_scene_slot *slot;
    const animc_scene_event *event;
    const animc_scene_event *resume; /* after the last one-shot of this frame, or NULL */
    size_t id;
    uint32_t clock;    /* T, which stays the same for the whole frame */
    unsigned step;     /* that of the frame's first event */
    bool has_advanced; /* the cursor has been set */
} animc_scene_turn;

typedef void animc_scene_step(animc_scene_turn *turn);

/* animc_scene_steps.c: the events that are too rare to be worth inlining. */
void animc_scene_randomise(animc_scene *scene, float group[3], const animc_scene_event *event);
void animc_scene_report_eprim(animc_scene *scene, uint32_t id, const animc_scene_event *event);
void animc_scene_spawn_beside(animc_scene *scene, uint32_t id, const animc_scene_event *event);

/* ---- Continuous events ---- */

ANIMC_SCENE_INLINE void animc_do_add(animc_scene_turn *turn, unsigned group) {
    const animc_scene_event *event = turn->event++;
    animc_scene_vector *value = &turn->scene->columns[group][turn->id];
    ANIMC_EACH_PART(part) {
        animc_part_store(
            value, part,
            animc_part_add(animc_part_load(value, part), animc_part_of(event->value, part)));
    }
}

ANIMC_SCENE_INLINE void animc_do_add_work(animc_scene_turn *turn, unsigned group) {
    turn->event++;
    animc_pool_add(turn->scene, (uint32_t)turn->id, group, ANIMC_WORK);
}

/* The order of these operations decides the last bit of every path. */
ANIMC_SCENE_INLINE animc_part animc_part_hermite(animc_part start, animc_part end,
                                                 animc_part leaving, animc_part arriving,
                                                 animc_part t) {
    animc_part a = animc_part_sub(animc_part_add(start, start), animc_part_add(end, end));
    a = animc_part_add(animc_part_add(a, leaving), arriving);
    animc_part b = animc_part_add(animc_part_mul(animc_part_all(-3.0f), start),
                                  animc_part_mul(animc_part_all(3.0f), end));
    b = animc_part_sub(animc_part_sub(b, animc_part_add(leaving, leaving)), arriving);
    animc_part t2 = animc_part_mul(t, t);
    animc_part sum =
        animc_part_add(animc_part_mul(a, animc_part_mul(t2, t)), animc_part_mul(b, t2));
    return animc_part_add(animc_part_add(sum, animc_part_mul(leaving, t)), start);
}

/* `how` holds ANIMC_TWEEN_ bits. */
ANIMC_SCENE_INLINE void animc_do_tween(animc_scene_turn *turn, unsigned group, bool spline,
                                       int32_t how) {
    const animc_scene_event *event = turn->event++;
    animc_scene_vector *const *columns = turn->scene->columns;
    animc_scene_vector *value = &columns[group][turn->id];
    animc_scene_vector *origin = &columns[ANIMC_GROUP_COUNT + group][turn->id];
    bool relative = (how & ANIMC_TWEEN_RELATIVE) != 0;
    bool from_work = (how & ANIMC_TWEEN_FROM_WORK) != 0;
    if (ANIMC_SCENE_RARELY(turn->clock == 0)) {
        ANIMC_EACH_PART(part) {
            animc_part_store(origin, part, animc_part_load(value, part));
        }
    }
    float progress = f_mul(f_of(turn->clock), event->rate);
    animc_part t = animc_part_all(progress < 1.0f ? progress : 1.0f);
    ANIMC_EACH_PART(part) {
        animc_part start = animc_part_load(origin, part);
        animc_part goal = from_work ? animc_part_load(&columns[ANIMC_WORK][turn->id], part)
                                    : animc_part_of(event->value, part);
        animc_part next = from_work ? goal : animc_part_of(event->next, part);
        animc_part way = relative ? goal : animc_part_sub(goal, start);
        animc_part_store(value, part,
                         !spline ? animc_part_add(start, animc_part_mul(way, t))
                         : relative
                             ? animc_part_hermite(start, animc_part_add(start, goal), way, next, t)
                             : animc_part_hermite(start, goal, way, animc_part_sub(next, goal), t));
    }
}

ANIMC_SCENE_INLINE void animc_do_linear(animc_scene_turn *turn, unsigned group, int32_t how) {
    animc_do_tween(turn, group, false, how);
}

ANIMC_SCENE_INLINE void animc_do_spline(animc_scene_turn *turn, unsigned group, int32_t how) {
    animc_do_tween(turn, group, true, how);
}

ANIMC_SCENE_INLINE void animc_do_mode(animc_scene_turn *turn) {
    const animc_scene_event *event = turn->event++;
    animc_scene_core *core = &turn->scene->cores[turn->id];
    core->mode = animc_pool_change_bits(core->mode, (uint32_t)event->number, event->option);
}

ANIMC_SCENE_INLINE void animc_do_eprim(animc_scene_turn *turn) {
    animc_scene_report_eprim(turn->scene, (uint32_t)turn->id, turn->event++);
}

/* ---- One-shots ---- */

/* Gives the event, and notes that the next frame starts after it. */
ANIMC_SCENE_INLINE const animc_scene_event *animc_take_one_shot(animc_scene_turn *turn) {
    turn->resume = ++turn->event;
    return turn->event - 1;
}

ANIMC_SCENE_INLINE void animc_do_set(animc_scene_turn *turn, unsigned group) {
    animc_fv_copy(animc_pool_group(turn->scene, (uint32_t)turn->id, group),
                  animc_take_one_shot(turn)->value);
}

ANIMC_SCENE_INLINE void animc_do_random(animc_scene_turn *turn, unsigned group) {
    animc_scene_randomise(turn->scene, animc_pool_group(turn->scene, (uint32_t)turn->id, group),
                          animc_take_one_shot(turn));
}

ANIMC_SCENE_INLINE void animc_do_field(animc_scene_turn *turn) {
    const animc_scene_event *event = animc_take_one_shot(turn);
    uint32_t old = animc_scene_field(turn->scene, (int)turn->id, event->group);
    animc_scene_set_field(turn->scene, (int)turn->id, event->group,
                          animc_pool_change_bits(old, (uint32_t)event->number, event->option));
}

ANIMC_SCENE_INLINE void animc_do_uv(animc_scene_turn *turn) {
    const animc_scene_event *event = animc_take_one_shot(turn);
    animc_scene_cells *cells = (animc_scene_cells *)animc_pool_record(
        turn->scene, (uint32_t)turn->id, turn->scene->record.cells);
    cells->uv[0] = (int16_t)event->number;
    cells->uv[1] = (int16_t)event->option;
}

ANIMC_SCENE_INLINE void animc_do_spawn(animc_scene_turn *turn) {
    animc_scene_spawn_beside(turn->scene, (uint32_t)turn->id, animc_take_one_shot(turn));
}

ANIMC_SCENE_INLINE void animc_do_play(animc_scene_turn *turn) {
    const animc_scene_event *event = animc_take_one_shot(turn);
    animc_scene_play(turn->scene, (int)turn->id, (int)event->number, event->option != 0);
    if (event->rate != 0.0f) {
        animc_scene_set_speed(turn->scene, (int)turn->id, event->rate);
    }
}

/* Its mode and its target decide whether it is a one-shot. */
ANIMC_SCENE_INLINE void animc_do_aim(animc_scene_turn *turn) {
    if (animc_scene_aim(turn->scene, (uint32_t)turn->id, turn->event++)) {
        turn->resume = turn->event;
    }
}

/* ---- Events that end the frame ---- */

/* Moves the cursor to `event`, and restarts the clock. */
ANIMC_SCENE_INLINE void animc_go_to(animc_scene_turn *turn, const animc_scene_event *event) {
    const animc_script *script = turn->scene->script;
    turn->slot->cursor = animc_pool_cursor(script, (uint32_t)(event - script->events));
    turn->slot->clock = 0;
    turn->has_advanced = true;
}

/* Generated code takes its address, so it is not forced inline. */
ANIMC_INLINE void animc_do_end(animc_scene_turn *turn) {
    turn->slot->cursor = 0;
    turn->slot->clock = 0;
    turn->has_advanced = true;
}

ANIMC_SCENE_INLINE void animc_do_jump(animc_scene_turn *turn) {
    animc_go_to(turn, &turn->scene->script->events[turn->event->number]);
}

/* True if it jumped. Otherwise it is a one-shot, and the frame goes on. */
ANIMC_SCENE_INLINE bool animc_do_chance(animc_scene_turn *turn) {
    if ((int32_t)(animc_random(&turn->scene->world->random) % 100u) < turn->event->option) {
        animc_do_jump(turn);
        return true;
    }
    animc_take_one_shot(turn);
    return false;
}

ANIMC_SCENE_INLINE void animc_wait_until(animc_scene_turn *turn, bool time_is_up) {
    if (ANIMC_SCENE_RARELY(time_is_up) || turn->resume != NULL) {
        animc_go_to(turn, time_is_up ? turn->event + 1 : turn->resume);
    } else {
        turn->slot->clock = turn->clock + 1;
    }
}

ANIMC_SCENE_INLINE void animc_do_wait(animc_scene_turn *turn) {
    animc_wait_until(turn, turn->clock >= (uint32_t)turn->event->number);
}

ANIMC_SCENE_INLINE void animc_do_wait_work(animc_scene_turn *turn) {
    float length = animc_pool_group(turn->scene, (uint32_t)turn->id, ANIMC_WORK)[0];
    animc_wait_until(turn, length == 0.0f || f_div(f_of(turn->clock), length) >= 1.0f);
}

/* ---- Playing a frame. The C compiler inlines `step`, since it is a constant. ---- */

ANIMC_SCENE_INLINE void animc_scene_begin_turn(animc_scene_turn *turn, animc_scene *scene,
                                               size_t id, animc_scene_slot *slot,
                                               const animc_scene_event *event, unsigned step) {
    turn->scene = scene;
    turn->slot = slot;
    turn->event = event;
    turn->resume = NULL;
    turn->id = id;
    turn->clock = slot->clock;
    turn->step = step;
    turn->has_advanced = false;
}

/* True if the cursor has been set. */
ANIMC_SCENE_INLINE bool animc_scene_take_turn(animc_scene *scene, size_t id, animc_scene_slot *slot,
                                              const animc_scene_event *event,
                                              animc_scene_step *step) {
    animc_scene_turn turn;
    animc_scene_begin_turn(&turn, scene, id, slot, event, event->step);
    step(&turn);
    return turn.has_advanced;
}

/* animc_scene_steps.c: slots 1 to 3, which few objects use, and then the rest of the frame. */
void animc_scene_finish_busy(animc_scene *scene, uint32_t id, animc_scene_step *step);

/* The rest of an object's frame after its events, with the two usual modes spelled out. */
ANIMC_SCENE_INLINE void animc_scene_move(animc_scene *scene, uint32_t id, uint32_t mode) {
    if (ANIMC_SCENE_RARELY((mode & ANIMC_SCENE_RARE_MODES) != 0)) {
        animc_scene_apply_modes(scene, id);
        return;
    }
    if ((mode & ANIMC_OBJ_MOVE) != 0) {
        animc_pool_add(scene, id, ANIMC_POS, ANIMC_DIR);
    }
    if ((mode & ANIMC_OBJ_BORDER) != 0 && ANIMC_SCENE_RARELY(animc_pool_is_outside(scene, id))) {
        animc_scene_meet_border(scene, id);
    }
}

/* A cursor, with the event and the step that it stands for. */
typedef struct animc_scene_lookup {
    uint32_t cursor;
    const animc_scene_event *event;
    unsigned step;
} animc_scene_lookup;

/* An empty slot stands at row 0, whose step does nothing. */
ANIMC_SCENE_INLINE void animc_scene_look_up(animc_scene_lookup *found, const animc_script *script,
                                            uint32_t cursor) {
    found->cursor = cursor;
    found->event = &script->events[animc_pool_row(script, cursor)];
    found->step = found->event->step;
}

/* The whole frame of each object from `first` to before `stop`, by ascending id. */
ANIMC_SCENE_INLINE void animc_scene_play_objects(animc_scene *scene, const animc_script *script,
                                                 uint32_t first, uint32_t stop,
                                                 animc_scene_step *step) {
    animc_scene_core *core = &scene->cores[first];
    animc_scene_lookup coming;
    animc_scene_look_up(&coming, script, 0);
    for (size_t id = (size_t)first; id != stop; id++, core++) {
        if (ANIMC_SCENE_RARELY((core->flag & ANIMC_FLAG_MOVING) == 0)) {
            if (core->flag == 0 && animc_pool_uses(scene, (uint32_t)id)) {
                animc_scene_release(scene, (uint32_t)id);
            }
            continue;
        }
        if (ANIMC_SCENE_RARELY(coming.cursor != core->slot.cursor)) {
            animc_scene_look_up(&coming, script, core->slot.cursor);
        }
        animc_scene_turn turn;
        animc_scene_begin_turn(&turn, scene, id, &core->slot, coming.event, coming.step);
        /* The jump to a step is often mispredicted, and costs less if its target is already known.
         * So the next object's is looked up now, as a guess that the test above checks. After the
         * last core come more bytes of the pool. */
        animc_scene_look_up(&coming, script, core[1].slot.cursor);
        step(&turn);
        if (ANIMC_SCENE_RARELY(core->busy != 0)) {
            animc_scene_finish_busy(scene, (uint32_t)id, step);
        } else {
            animc_scene_move(scene, (uint32_t)id, core->mode);
        }
    }
}

/* Plays slot 0 of each object and moves it. Gives the chain of those that it could not move. */
ANIMC_SCENE_INLINE uint32_t animc_scene_play_and_move(animc_scene *scene,
                                                      const animc_scene_batch *batch,
                                                      animc_scene_step *step) {
    const animc_scene_event *event = batch->event;
    const animc_scene_mover *movers = batch->movers;
    animc_scene_core *cores = scene->cores;
    animc_scene_vector *pos = scene->columns[ANIMC_POS];
    const animc_scene_vector *dir = scene->columns[ANIMC_DIR];
    uint16_t *next = batch->next;
    size_t left = 0;
    for (size_t id = batch->first, following; id != 0; id = following) {
        following = next[id % ANIMC_BATCH_SPAN];
        /* A one-shot may have started a clip. */
        bool is_busy =
            animc_scene_take_turn(scene, id, &cores[id].slot, event, step) && cores[id].busy != 0;
        if (ANIMC_SCENE_RARELY(is_busy) ||
            !animc_scene_move_plainly(movers, cores[id].mode, &pos[id], &dir[id])) {
            next[id % ANIMC_BATCH_SPAN] = (uint16_t)left;
            left = id;
        }
    }
    return (uint32_t)left;
}

/* Gives the chain of the objects that it has not moved. */
ANIMC_SCENE_INLINE uint32_t animc_scene_play_batch(animc_scene *scene,
                                                   const animc_scene_batch *batch,
                                                   animc_scene_step *step) {
    if (batch->moves) {
        return animc_scene_play_and_move(scene, batch, step);
    }
    for (size_t id = batch->first; id != 0; id = batch->next[id % ANIMC_BATCH_SPAN]) {
        animc_scene_slot *slot = (animc_scene_slot *)(void *)(batch->slots + id * batch->stride);
        if (animc_scene_take_turn(scene, id, slot, batch->event, step)) {
            animc_pool_sum_up_slots(scene, (uint32_t)id);
        }
    }
    return batch->first;
}

#endif
