/* event_aim: steering one of an object's groups towards a goal, in eight ways. */
#include "animc_scene_pool.h"

enum {
    AIM_CHASE,         /* moves the group itself, on every frame */
    AIM_STEP,          /* sets dir to the same step */
    AIM_BEARING,       /* sets dir on the ground plane, turned by work.x */
    AIM_HEAD_AT_FIRST, /* as the next, for the first few times */
    AIM_HEAD,
    AIM_WALK_AT_FIRST, /* as the next, for the first few times */
    AIM_WALK,          /* leaves dir.y alone */
    AIM_HOME           /* picks its goal from a collision group */
};

enum { HEAD_TIMES = 5, WALK_TIMES = 20, HOME_TIMES = 20, HOME_GIVEN_UP = 999 };

static float step_towards(float from, float goal, float most) {
    float step = f_sub(goal, from);
    step = step < -most ? -most : step;
    return step > most ? most : step;
}

static void angles_towards(float angles[3], const float from[3], const float goal[3]) {
    animc_fv_copy(angles, from);
    animc_fv_face(angles, goal[0], goal[1], goal[2]);
}

/* The goal's x counts among the objects of the collision group in its y. -1 if there are none. */
static int pick_aim_target(const animc_scene *scene, const float goal[3]) {
    uint16_t groups = (uint16_t)f_truncate(goal[1]);
    int target = -1;
    for (int32_t left = f_truncate(goal[0]); left > 0; left--) {
        int next = animc_scene_find(scene, target, 0, groups);
        if (next < 0) {
            break;
        }
        target = next;
    }
    return target;
}

/* Modes 3 to 7. */
static void steer_heading(animc_scene *scene, uint32_t id, const animc_scene_event *event,
                          const float *goal) {
    uint16_t *times = &animc_pool_detail(scene, id)->aims;
    int32_t mode = event->option;
    if ((mode == AIM_HEAD_AT_FIRST && *times >= HEAD_TIMES) ||
        (mode == AIM_WALK_AT_FIRST && *times >= WALK_TIMES) ||
        (mode == AIM_HOME && *times >= HOME_TIMES)) {
        return;
    }
    if (mode == AIM_HOME) {
        int target = pick_aim_target(scene, goal);
        if (target < 0) {
            *times = HOME_GIVEN_UP;
            return;
        }
        goal = animc_pool_group(scene, (uint32_t)target, event->group);
    }
    float angles[3];
    float heading[3];
    angles_towards(angles, animc_pool_group(scene, id, event->group), goal);
    animc_fv_copy(heading, event->value);
    animc_fv_turn(heading, 0, -angles[0]);
    animc_fv_turn(heading, 1, angles[1]);

    float *ang = animc_pool_group(scene, id, ANIMC_ANG);
    float *dir = animc_pool_group(scene, id, ANIMC_DIR);
    for (int axis = 0; axis < 3; axis++) {
        ang[axis] = mode <= AIM_HEAD ? -angles[axis] : angles[axis];
    }
    bool walks = mode == AIM_WALK_AT_FIRST || mode == AIM_WALK;
    animc_fv_set(dir, -heading[0], walks ? dir[1] : -heading[1], -heading[2]);
    *times = (uint16_t)(*times + (*times < UINT16_MAX));
}

bool animc_scene_aim(animc_scene *scene, uint32_t id, const animc_scene_event *event) {
    const float *work = animc_pool_group(scene, id, ANIMC_WORK);
    float *own = animc_pool_group(scene, id, event->group);
    float *dir = animc_pool_group(scene, id, ANIMC_DIR);
    float goal[3];
    float angles[3];
    if (event->number >= 0 && !animc_scene_alive(scene, (int)event->number)) {
        return false;
    }
    animc_fv_copy(goal, event->number < 0
                            ? work
                            : animc_pool_group(scene, (uint32_t)event->number, event->group));
    if (event->option == AIM_CHASE) {
        for (int axis = 0; axis < 3; axis++) {
            own[axis] = f_add(own[axis], step_towards(own[axis], goal[axis], event->value[axis]));
        }
        angles_towards(angles, own, goal);
        animc_fv_set(animc_pool_group(scene, id, ANIMC_ANG), -angles[0], -angles[1], -angles[2]);
    } else if (event->option == AIM_STEP) {
        for (int axis = 0; axis < 3; axis++) {
            dir[axis] = step_towards(own[axis], goal[axis], event->value[axis]);
        }
    } else if (event->option == AIM_BEARING) {
        angles_towards(angles, own, goal);
        animc_fv_copy(dir, event->value);
        animc_fv_turn(dir, 1, f_add(angles[1], work[0]));
        animc_fv_set(dir, -dir[0], work[1], -dir[2]);
    } else {
        steer_heading(scene, id, event, goal);
    }
    return event->option != AIM_CHASE;
}
