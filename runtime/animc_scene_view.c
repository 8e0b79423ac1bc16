/* What a frame shows. HGIMG3 fixes the view, and notes which objects are visible, before it runs
 * the frame's events. A script that is drawn keeps both in its state, so that a frame can be drawn
 * again after a load or a rollback. */
#include "animc_scene_pool.h"

enum { VIEW_POS, VIEW_ANG, VIEW_EFX };

static void copy_camera_to_view(animc_scene *scene) {
    animc_fv_copy(scene->world->view[VIEW_POS], animc_scene_get(scene, ANIMC_CAMERA, ANIMC_POS));
    animc_fv_copy(scene->world->view[VIEW_ANG], animc_scene_get(scene, ANIMC_CAMERA, ANIMC_ANG));
    animc_fv_copy(scene->world->view[VIEW_EFX], animc_scene_get(scene, ANIMC_CAMERA, ANIMC_EFX));
}

void animc_scene_open_view(animc_scene *scene) {
    if (animc_pool_is_drawn(scene)) {
        scene->world->camera_mode = scene->script->camera_mode;
        scene->world->camera_target = scene->script->camera_target;
        copy_camera_to_view(scene);
    }
}

/* Turns the camera towards the point dir, or towards its target's pos plus dir. */
static void aim_camera(animc_scene *scene) {
    const float *pos = animc_scene_get(scene, ANIMC_CAMERA, ANIMC_POS);
    float point[3];
    float angles[3];
    animc_fv_copy(point, animc_scene_get(scene, ANIMC_CAMERA, ANIMC_DIR));
    if (scene->world->camera_mode != ANIMC_CAMERA_LOOK_AT) {
        const float *target = animc_scene_get(scene, (int)scene->world->camera_target, ANIMC_POS);
        animc_fv_add(point, target[0], target[1], target[2]);
    }
    animc_fv_set(angles, pos[0], -pos[1], pos[2]);
    animc_fv_face(angles, point[0], -point[1], point[2]);
    animc_scene_set(scene, ANIMC_CAMERA, ANIMC_ANG, angles[0], -angles[1],
                    animc_scene_get(scene, ANIMC_CAMERA, ANIMC_ANG)[2]);
}

void animc_scene_fix_view(animc_scene *scene) {
    if (scene->world->camera_mode != ANIMC_CAMERA_FREE) {
        aim_camera(scene);
    }
    copy_camera_to_view(scene);
    for (uint32_t id = 0, end = animc_pool_end(scene); id < end; id++) {
        animc_scene_links *links = animc_pool_links(scene, id);
        bool invisible =
            animc_pool_uses(scene, id) && (scene->cores[id].flag & ANIMC_FLAG_VISIBLE) == 0;
        links->looks =
            (uint8_t)((links->looks & ANIMC_SEES_FAR) | (invisible ? ANIMC_WAS_INVISIBLE : 0));
    }
}

void animc_scene_set_camera_mode(animc_scene *scene, int mode, int target) {
    if (animc_pool_is_drawn(scene) && (unsigned)mode <= ANIMC_CAMERA_CHASE) {
        scene->world->camera_mode = (uint16_t)mode;
        scene->world->camera_target = (uint16_t)target;
    }
}

const float *animc_scene_view(const animc_scene *scene, int group) {
    if (animc_pool_is_drawn(scene) &&
        (group == ANIMC_POS || group == ANIMC_ANG || group == ANIMC_EFX)) {
        return scene->world->view[group == ANIMC_EFX ? VIEW_EFX : group];
    }
    return animc_scene_get(scene, ANIMC_CAMERA, group);
}

bool animc_scene_shown(const animc_scene *scene, int id) {
    if (animc_scene_model(scene, id) == ANIMC_NO_MODEL ||
        (scene->cores[id].mode & ANIMC_OBJ_HIDE) != 0) {
        return false;
    }
    if (animc_pool_is_drawn(scene)) {
        return (animc_pool_links(scene, (uint32_t)id)->looks & ANIMC_WAS_INVISIBLE) == 0;
    }
    return scene->cores[id].flag == 0 || (scene->cores[id].flag & ANIMC_FLAG_VISIBLE) != 0;
}
