/* Private: what the files of the scene runtime share. An `id` here is already below the capacity.
 * Nothing read from the pool is trusted as an index. */
#ifndef ANIMC_SCENE_PRIVATE_H
#define ANIMC_SCENE_PRIVATE_H

#include "animc_scene_float.h"

/* Batches take 21 KB of stack, so only large processors have them. */
#if (UINTPTR_MAX > 0xFFFFFFFFu || ANIMC_SCENE_SIMD) && !defined(ANIMC_SCENE_NO_BATCHES)
#define ANIMC_SCENE_BATCHES 1
#else
#define ANIMC_SCENE_BATCHES 0
#endif

/* Draws all that a function calls into it. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define ANIMC_SCENE_WHOLE __attribute__((flatten))
#else
#define ANIMC_SCENE_WHOLE
#endif

#define ANIMC_CURSOR_ORDERED UINT32_C(0x80000000)

/* One group of every object. */
ANIMC_INLINE animc_scene_vector *scene_column(const animc_scene *scene, unsigned group) {
    return scene->vectors + (size_t)group * scene->capacity;
}

/* The values from which the tweens on a group started. */
ANIMC_INLINE animc_scene_vector *scene_origins(const animc_scene *scene, unsigned group) {
    return scene_column(scene, ANIMC_GROUP_COUNT + group);
}

ANIMC_INLINE float *scene_group(const animc_scene *scene, uint32_t id, unsigned group) {
    return scene_column(scene, group)[id].v;
}

ANIMC_INLINE void scene_copy3(float to[3], const float from[3]) {
    to[0] = from[0];
    to[1] = from[1];
    to[2] = from[2];
}

ANIMC_INLINE bool scene_uses(const animc_scene *scene, uint32_t id) {
    return ((scene->used[id / 32] >> (id % 32)) & 1u) != 0;
}

ANIMC_INLINE uint32_t scene_end(const animc_scene *scene) {
    return scene->world->end < scene->capacity ? scene->world->end : scene->capacity;
}

ANIMC_INLINE uint16_t *scene_detail_field(const animc_scene *scene, uint32_t id, int field) {
    return &scene->details[id].fields[field - ANIMC_FIELD_SHADE];
}

ANIMC_INLINE uint32_t scene_change_bits(uint32_t old, uint32_t bits, int32_t how) {
    if (how == ANIMC_BITS_ON) {
        return old | bits;
    }
    return how == ANIMC_BITS_OFF ? old & ~bits : bits;
}

/* The cursor of a slot that has come to `row`. */
ANIMC_INLINE uint32_t scene_cursor(const animc_script *script, uint32_t row) {
    const animc_scene_event *event = &script->events[row];
    return event->op == ANIMC_DO_END ? 0 : row | ((uint32_t)event->ordered << 31);
}

/* The row of a cursor that was read from the pool. */
ANIMC_INLINE uint32_t scene_row(const animc_script *script, uint32_t cursor) {
    uint32_t row = cursor & ~ANIMC_CURSOR_ORDERED;
    return row < script->event_count ? row : 0;
}

/* animc_scene.c */
void animc_scene_clear(animc_scene *scene);
void animc_scene_claim(animc_scene *scene, uint32_t id);
void animc_scene_release(animc_scene *scene, uint32_t id);
/* Never NULL: an object with no model of the script's has default values. */
const animc_scene_model_row *animc_scene_model_of(const animc_scene *scene, uint32_t id);

/* animc_scene_events.c: one frame of one slot. Gives the number of spawns that failed. */
uint32_t animc_scene_run_one(animc_scene *scene, unsigned slot, uint16_t id);
/* The same for objects that all stand at `cursor`, which is not an ordered one. */
void animc_scene_run(animc_scene *scene, unsigned slot, uint32_t cursor, const uint16_t *ids,
                     uint32_t count);

/* animc_scene_aim.c: whether the event advances. */
bool animc_scene_aim(animc_scene *scene, uint32_t id, const animc_scene_event *event);

/* animc_scene_modes.c: the rest of an object's frame, after its events. */
void animc_scene_apply_modes(animc_scene *scene, uint32_t id);

/* animc_scene_clips.c */
void animc_scene_advance_clip(animc_scene *scene, uint32_t id);

/* animc_scene_vectors.c: turns a vector about axis 0, 1 or 2. */
void animc_fv_turn(float fv[3], int axis, float angle);

/* animc_scene_batches.c */
uint32_t animc_scene_tick_in_batches(animc_scene *scene);

/* Frees a dead object. True if the object takes part in this frame. */
ANIMC_INLINE bool scene_visit(animc_scene *scene, uint32_t id) {
    uint32_t flag = scene->cores[id].flag;
    if (flag == 0 && scene_uses(scene, id)) {
        animc_scene_release(scene, id);
    }
    return (flag & ANIMC_FLAG_MOVING) != 0;
}

/* Gives the number of spawns that failed. */
ANIMC_INLINE uint32_t scene_run_slots(animc_scene *scene, uint32_t id) {
    const uint32_t *cursors = scene->cores[id].cursors;
    uint32_t failures = 0;
    unsigned slots = (cursors[1] | cursors[2] | cursors[3]) != 0 ? ANIMC_SLOT_COUNT : 1;
    for (unsigned slot = 0; slot < slots; slot++) {
        if (cursors[slot] != 0) {
            failures += animc_scene_run_one(scene, slot, (uint16_t)id);
        }
    }
    return failures;
}

#endif
