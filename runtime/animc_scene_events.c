/* The interpreter, for scripts whose lists are not compiled into steps. */
#include "animc_scene_steps.h"

/* False once the event has ended the frame. */
static inline bool interpret_event(animc_scene_turn *turn) {
    const animc_scene_event *event = turn->event;
    switch (event->op) {
    case ANIMC_DO_WAIT:
        animc_do_wait(turn);
        return false;
    case ANIMC_DO_WAIT_WORK:
        animc_do_wait_work(turn);
        return false;
    case ANIMC_DO_JUMP:
        animc_do_jump(turn);
        return false;
    case ANIMC_DO_CHANCE:
        return !animc_do_chance(turn);
    case ANIMC_DO_ADD:
        animc_do_add(turn, event->group);
        return true;
    case ANIMC_DO_ADD_WORK:
        animc_do_add_work(turn, event->group);
        return true;
    case ANIMC_DO_LINEAR:
        animc_do_linear(turn, event->group, event->option);
        return true;
    case ANIMC_DO_SPLINE:
        animc_do_spline(turn, event->group, event->option);
        return true;
    case ANIMC_DO_MODE:
        animc_do_mode(turn);
        return true;
    case ANIMC_DO_EPRIM:
        animc_do_eprim(turn);
        return true;
    case ANIMC_DO_SET:
        animc_do_set(turn, event->group);
        return true;
    case ANIMC_DO_RANDOM:
        animc_do_random(turn, event->group);
        return true;
    case ANIMC_DO_FIELD:
        animc_do_field(turn);
        return true;
    case ANIMC_DO_UV:
        animc_do_uv(turn);
        return true;
    case ANIMC_DO_SPAWN:
        animc_do_spawn(turn);
        return true;
    case ANIMC_DO_PLAY:
        animc_do_play(turn);
        return true;
    case ANIMC_DO_AIM:
        animc_do_aim(turn);
        return true;
    default:
        animc_do_end(turn);
        return false;
    }
}

ANIMC_SCENE_WHOLE static inline void interpret_frame(animc_scene_turn *turn) {
    while (interpret_event(turn)) {
    }
}

ANIMC_SCENE_WHOLE void animc_scene_interpret(animc_scene *scene, uint32_t first, uint32_t stop) {
    animc_scene_play_objects(scene, scene->script, first, stop, interpret_frame);
}

/* Plays one add or tween for a whole chain. The arguments are constants wherever it is inlined. */
ANIMC_SCENE_INLINE void interpret_along_chain(animc_scene *scene, const animc_scene_batch *batch,
                                              const animc_scene_event *event, unsigned op,
                                              int32_t how) {
    unsigned group = event->group;
    for (size_t id = batch->first; id != 0; id = batch->next[id % ANIMC_BATCH_SPAN]) {
        animc_scene_turn turn;
        animc_scene_begin_turn(&turn, scene, id,
                               (animc_scene_slot *)(void *)(batch->slots + id * batch->stride),
                               event, 0);
        if (op == ANIMC_DO_ADD) {
            animc_do_add(&turn, group);
        } else {
            animc_do_tween(&turn, group, op == ANIMC_DO_SPLINE, how);
        }
    }
}

static inline void interpret_wait(animc_scene_turn *turn) {
    animc_do_wait(turn);
}

/* Most frames are some adds and tweens, and then a wait. Those leave the cursor alone, so each can
 * be decoded once and played for the whole chain before the next. */
ANIMC_SCENE_WHOLE uint32_t animc_scene_interpret_batch(animc_scene *scene,
                                                       animc_scene_batch *batch) {
    for (;; batch->event++) {
        const animc_scene_event *event = batch->event;
        if (event->op == ANIMC_DO_ADD) {
            interpret_along_chain(scene, batch, event, ANIMC_DO_ADD, 0);
        } else if (event->op == ANIMC_DO_LINEAR && event->option == 0) {
            interpret_along_chain(scene, batch, event, ANIMC_DO_LINEAR, 0);
        } else if (event->op == ANIMC_DO_SPLINE && event->option == 0) {
            interpret_along_chain(scene, batch, event, ANIMC_DO_SPLINE, 0);
        } else if (event->op == ANIMC_DO_WAIT) {
            return animc_scene_play_batch(scene, batch, interpret_wait);
        } else {
            return animc_scene_play_batch(scene, batch, interpret_frame);
        }
    }
}

void animc_scene_attach(animc_scene *scene, const animc_script *script, void *pool,
                        uint32_t capacity) {
    static const animc_scene_code interpreter = {
        .play = animc_scene_interpret,
        .play_batch = ANIMC_SCENE_IF_BATCHES(animc_scene_interpret_batch),
        .look_at = animc_scene_look_at,
        .advance_clip = animc_scene_advance_clip,
    };
    animc_scene_attach_compiled(scene, script, pool, capacity);
    scene->code = script->code != NULL ? script->code : &interpreter;
}
