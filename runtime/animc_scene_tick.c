/* One frame of a whole scene. HGIMG3 takes the objects by ascending id. */
#include "animc_scene_private.h"

enum { FEWEST_FOR_BATCHES = 128 };

uint32_t animc_scene_tick(animc_scene *scene) {
#if ANIMC_SCENE_BATCHES
    if (scene_end(scene) >= FEWEST_FOR_BATCHES && !scene->script->watches &&
        scene->world->followers == 0) {
        return animc_scene_tick_in_batches(scene);
    }
#endif
    uint32_t failures = 0;
    for (uint32_t id = 0; id < scene_end(scene); id++) {
        if (scene_visit(scene, id)) {
            failures += scene_run_slots(scene, id);
            animc_scene_apply_modes(scene, id);
        }
    }
    return failures;
}
