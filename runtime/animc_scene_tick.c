/* One frame of a whole scene.
 *
 * HGIMG3 takes the objects by ascending id, and `tick_in_order` does just that. But most frames of
 * most objects touch nothing else, so their order cannot show. `tick_in_batches` sorts those by the
 * event that they stand at, keeps the rest in order, and moves everything afterwards. */
#include "animc_scene_private.h"

/* The modes for which adding dir and finding the object inside the border is not all. */
#define RARE_MODES                                                                                 \
    (ANIMC_OBJ_TREE | ANIMC_OBJ_XFRONT | ANIMC_OBJ_UVANIM | ANIMC_OBJ_UVANIM_1SHOT |               \
     ANIMC_OBJ_TIMER | ANIMC_OBJ_GRAVITY | ANIMC_OBJ_LAND | ANIMC_OBJ_LOOKAT)

/* Frees a dead object. True if the object takes part in this frame. */
static inline bool visit(animc_scene *scene, uint32_t id) {
    uint32_t flag = scene->cores[id].flag;
    if (flag == 0 && scene_uses(scene, id)) {
        animc_scene_release(scene, id);
    }
    return (flag & ANIMC_FLAG_MOVING) != 0;
}

static uint32_t run_slots(animc_scene *scene, uint16_t id) {
    uint32_t failures = 0;
    for (unsigned slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        uint32_t cursor = scene->cores[id].cursors[slot];
        if (cursor != 0) {
            failures += animc_scene_run(scene, slot, cursor, &id, 1);
        }
    }
    return failures;
}

static uint32_t tick_in_order(animc_scene *scene) {
    uint32_t failures = 0;
    for (uint32_t id = 0; id < scene_end(scene); id++) {
        if (visit(scene, id)) {
            failures += run_slots(scene, (uint16_t)id);
            animc_scene_apply_modes(scene, id);
        }
    }
    return failures;
}

#if ANIMC_SCENE_SIMD

/* The bins take 18 KB of stack, which is why only large processors have them. */
enum { BIN_COUNT = 256, BIN_SIZE = 32, FEWEST_FOR_BATCHES = 128 };

typedef struct bins {
    uint32_t cursors[BIN_COUNT];
    uint32_t counts[BIN_COUNT];
    uint16_t ids[BIN_COUNT][BIN_SIZE];
} bins;

static void flush(animc_scene *scene, bins *waiting, unsigned slot, uint32_t bin) {
    if (waiting->cursors[bin] != 0) {
        animc_scene_run(scene, slot, waiting->cursors[bin], waiting->ids[bin],
                        waiting->counts[bin]);
    }
    waiting->counts[bin] = 0;
}

static void flush_all(animc_scene *scene, bins *waiting, unsigned slot) {
    for (uint32_t bin = 0; bin < BIN_COUNT; bin++) {
        if (waiting->counts[bin] != 0) {
            flush(scene, waiting, slot, bin);
        }
    }
}

/* Empty slots go into a bin like the others, since that is cheaper than testing for them. */
static inline void defer(animc_scene *scene, bins *waiting, unsigned slot, uint32_t id) {
    uint32_t cursor = scene->cores[id].cursors[slot];
    uint32_t bin = cursor % BIN_COUNT;
    if (waiting->cursors[bin] != cursor) {
        if (waiting->counts[bin] != 0) {
            flush(scene, waiting, slot, bin);
        }
        waiting->cursors[bin] = cursor;
    }
    uint32_t count = waiting->counts[bin];
    waiting->ids[bin][count] = (uint16_t)id;
    waiting->counts[bin] = count + 1;
    if (count + 1 == BIN_SIZE) {
        flush(scene, waiting, slot, bin);
    }
}

enum { DUE_TO_MOVE = 1, DUE_LATER_SLOTS = 2 };

static void run_later_slot(animc_scene *scene, bins *waiting, unsigned slot) {
    const animc_scene_core *cores = scene->cores;
    for (uint32_t id = 0, end = scene_end(scene); id < end; id++) {
        if ((cores[id].due & DUE_LATER_SLOTS) != 0) {
            defer(scene, waiting, slot, id);
        }
    }
    flush_all(scene, waiting, slot);
}

static void move_all(animc_scene *scene) {
    animc_scene_core *cores = scene->cores;
    animc_scene_vector *pos = scene_column(scene, ANIMC_POS);
    const animc_scene_vector *dir = scene_column(scene, ANIMC_DIR);
    animc_part low = p_load(&scene->world->low, 0);
    animc_part high = p_load(&scene->world->high, 0);
    for (uint32_t id = 0, end = scene_end(scene); id < end; id++) {
        if (cores[id].due == 0) {
            continue;
        }
        cores[id].due = 0;
        uint32_t mode = cores[id].mode;
        animc_part here = p_load(&pos[id], 0);
        here = p_pick((mode & ANIMC_OBJ_MOVE) != 0, p_add(here, p_load(&dir[id], 0)), here);
        uint32_t notable = RARE_MODES | (p_outside(here, low, high) * ANIMC_OBJ_BORDER);
        if (((mode & notable) | cores[id].animated) != 0) {
            animc_scene_apply_modes(scene, id);
        } else {
            p_store(&pos[id], 0, here);
        }
    }
}

__attribute__((noinline)) static uint32_t tick_in_batches(animc_scene *scene) {
    bins waiting;
    for (uint32_t bin = 0; bin < BIN_COUNT; bin++) {
        waiting.cursors[bin] = bin;
        *(volatile uint32_t *)&waiting.counts[bin] = 0; /* no memset */
    }
    uint32_t failures = 0;
    uint32_t seen[ANIMC_SLOT_COUNT];
    seen[1] = seen[2] = seen[3] = 0;
    for (uint32_t id = 0; id < scene_end(scene); id++) {
        if (!visit(scene, id)) {
            continue;
        }
        animc_scene_core *core = &scene->cores[id];
        uint32_t later = core->cursors[1] | core->cursors[2] | core->cursors[3];
        if (((core->cursors[0] | later) & ANIMC_CURSOR_ORDERED) != 0) {
            core->due = DUE_TO_MOVE;
            failures += run_slots(scene, (uint16_t)id);
            continue;
        }
        core->due = (uint8_t)(DUE_TO_MOVE + (later != 0) * DUE_LATER_SLOTS);
        seen[1] |= core->cursors[1];
        seen[2] |= core->cursors[2];
        seen[3] |= core->cursors[3];
        defer(scene, &waiting, 0, id);
    }
    flush_all(scene, &waiting, 0);
    for (unsigned slot = 1; slot < ANIMC_SLOT_COUNT; slot++) {
        if (seen[slot] != 0) {
            run_later_slot(scene, &waiting, slot);
        }
    }
    move_all(scene);
    return failures;
}

#endif

uint32_t animc_scene_tick(animc_scene *scene) {
#if ANIMC_SCENE_SIMD
    if (scene_end(scene) >= FEWEST_FOR_BATCHES && !scene->script->watches &&
        scene->world->followers == 0) {
        return tick_in_batches(scene);
    }
#endif
    return tick_in_order(scene);
}
