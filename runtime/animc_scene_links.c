/* What ties an object to others: its parent, its emitter and its lights. */
#include "animc_scene_pool.h"

/* NULL for a wrong id, and in a pool that has no links. */
static animc_scene_links *links_of(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? animc_pool_links(scene, (uint32_t)id) : NULL;
}

int animc_scene_parent(const animc_scene *scene, int id) {
    const animc_scene_links *links = links_of(scene, id);
    return links != NULL ? (int)links->parent - 1 : -1;
}

void animc_scene_set_parent(animc_scene *scene, int id, int parent) {
    animc_scene_links *links = links_of(scene, id);
    if (links != NULL) {
        bool follows = (uint32_t)parent < scene->capacity;
        scene->world->followers += (uint32_t)(follows - (links->parent != 0));
        links->parent = (uint16_t)(follows ? parent + 1 : 0);
        links->family &= ANIMC_HAS_CHILDREN;
    }
}

bool animc_scene_add_child(animc_scene *scene, int parent, int child) {
    animc_scene_links *above = links_of(scene, parent);
    animc_scene_links *below = links_of(scene, child);
    if (above == NULL || below == NULL || below->parent != 0) {
        return false;
    }
    int ancestor = parent;
    for (uint32_t left = scene->capacity; ancestor >= 0 && left > 0; left--) {
        if (ancestor == child) {
            return false;
        }
        ancestor = animc_scene_parent(scene, ancestor);
    }
    animc_scene_set_parent(scene, child, parent);
    above->family |= ANIMC_HAS_CHILDREN;
    below->family |= ANIMC_IS_CHILD;
    return true;
}

void animc_scene_set_emitter(animc_scene *scene, int id, int emitter) {
    animc_scene_links *links = links_of(scene, id);
    if (links == NULL || (emitter >= 0 && (uint32_t)emitter >= scene->script->emitter_count)) {
        return;
    }
    animc_scene_set_mode(scene, id, ANIMC_OBJ_EMITTER,
                         emitter < 0 ? ANIMC_BITS_OFF : ANIMC_BITS_ON);
    if (emitter >= 0) {
        links->emitter = (uint16_t)(emitter + 1);
    }
}

int animc_scene_spawn_light(animc_scene *scene) {
    int id = animc_scene_spawn(scene, ANIMC_NO_MODEL, 0, ANIMC_NO_LIST);
    animc_scene_set(scene, id, ANIMC_ANG, 0.0f, 1.0f, 0.0f);
    animc_scene_set(scene, id, ANIMC_SCALE, 255.0f, 255.0f, 255.0f);
    return id;
}

void animc_scene_set_light(animc_scene *scene, int id, int light, unsigned parts) {
    animc_scene_links *links = links_of(scene, id);
    if (links == NULL || !animc_pool_is_drawn(scene) || !animc_scene_exists(scene, light)) {
        return;
    }
    for (unsigned part = 0; part < ANIMC_LIGHT_PART_COUNT; part++) {
        if (((parts >> part) & 1u) != 0) {
            links->lights[part] = (uint16_t)(light == ANIMC_LIGHT ? 0 : light + 1);
        }
    }
}

int animc_scene_light(const animc_scene *scene, int id, int part) {
    const animc_scene_links *links = links_of(scene, id);
    int light = links != NULL && (unsigned)part < ANIMC_LIGHT_PART_COUNT
                    ? (int)links->lights[part] - 1
                    : -1;
    return animc_scene_exists(scene, light) ? light : ANIMC_LIGHT;
}

void animc_scene_set_sees_far(animc_scene *scene, int id, bool sees_far) {
    animc_scene_links *links = links_of(scene, id);
    if (links != NULL && animc_pool_is_drawn(scene)) {
        links->looks =
            (uint8_t)((links->looks & ANIMC_WAS_INVISIBLE) | (sees_far ? ANIMC_SEES_FAR : 0));
    }
}

bool animc_scene_sees_far(const animc_scene *scene, int id) {
    const animc_scene_links *links = links_of(scene, id);
    return links != NULL && (links->looks & ANIMC_SEES_FAR) != 0;
}
