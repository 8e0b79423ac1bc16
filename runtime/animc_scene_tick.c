/* One frame of a whole scene. HGIMG3 takes the objects by ascending id. */
#include "animc_scene_pool.h"

#if ANIMC_SCENE_BATCHES
/* Batches change the order, which shows when one object reads another. */
static bool suits_batches(const animc_scene *scene) {
    enum { FEWEST_FOR_BATCHES = 128 };
    return animc_pool_end(scene) >= FEWEST_FOR_BATCHES && scene->code->play_batch != NULL &&
           !scene->script->watches && scene->world->followers == 0;
}
#endif

uint32_t animc_scene_tick(animc_scene *scene) {
    scene->failures = 0;
    if (animc_pool_is_drawn(scene)) {
        scene->code->fix_view(scene);
    }
#if ANIMC_SCENE_BATCHES
    if (suits_batches(scene)) {
        animc_scene_tick_in_batches(scene);
        return scene->failures;
    }
#endif
    /* An object that is spawned above the last one plays in the same frame. */
    for (uint32_t first = 0, stop; first < (stop = animc_pool_end(scene)); first = stop) {
        scene->code->play(scene, first, stop);
    }
    return scene->failures;
}
