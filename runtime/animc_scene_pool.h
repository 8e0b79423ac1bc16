/* For generated code: how the scene runtime reaches into a pool.
 *
 * A pool has an array for each group and for the origin of each group's tween, an array of cores
 * with what every frame reads, and an array of records with the rest. A lean pool lacks some arrays
 * and some parts of the record, and the view (animc_scene) says where the others are. The compiler
 * keeps every part that a script's own lists touch, so only the game's calls have to check.
 *
 * An `id` here is already below the capacity. Nothing read from the pool is trusted as an index. */
#ifndef ANIMC_SCENE_POOL_H
#define ANIMC_SCENE_POOL_H

#include "animc_scene_float.h"

/* Batches take 24 KB of stack, so only large processors have them. */
#if (UINTPTR_MAX > 0xFFFFFFFFu || ANIMC_SCENE_SIMD) && !defined(ANIMC_SCENE_NO_BATCHES)
#define ANIMC_SCENE_BATCHES 1
#define ANIMC_SCENE_IF_BATCHES(function) function
#else
#define ANIMC_SCENE_BATCHES 0
#define ANIMC_SCENE_IF_BATCHES(function) NULL
#endif

/* Inlines all that a function calls, unless the build asks for small code. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define ANIMC_SCENE_WHOLE __attribute__((flatten, unused))
#elif defined(__GNUC__)
#define ANIMC_SCENE_WHOLE __attribute__((unused))
#else
#define ANIMC_SCENE_WHOLE
#endif

#ifdef __GNUC__
#define ANIMC_SCENE_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define ANIMC_SCENE_RARELY(condition) (condition)
#endif

#define ANIMC_CURSOR_ORDERED UINT32_C(0x80000000)

/* The modes for which adding dir and testing the border is not all. */
#define ANIMC_SCENE_RARE_MODES                                                                     \
    (ANIMC_OBJ_TREE | ANIMC_OBJ_XFRONT | ANIMC_OBJ_UVANIM | ANIMC_OBJ_UVANIM_1SHOT |               \
     ANIMC_OBJ_TIMER | ANIMC_OBJ_GRAVITY | ANIMC_OBJ_LAND | ANIMC_OBJ_LOOKAT | ANIMC_OBJ_EMITTER)

enum {
    ANIMC_BUSY_CLIP = 1,
    ANIMC_BUSY_SLOTS = 14,
    ANIMC_BUSY_ORDERED = 16
};                                                    /* animc_scene_core.busy */
enum { ANIMC_IS_CHILD = 2, ANIMC_HAS_CHILDREN = 4 };  /* animc_scene_links.family */
enum { ANIMC_SEES_FAR = 1, ANIMC_WAS_INVISIBLE = 2 }; /* animc_scene_links.looks */

/* MOVE, FLIP and BORDER are neighbouring bits, which choose one of these in place of branches. */
typedef struct animc_scene_mover {
    /* An object moves by (dir & kept) | still. Without MOVE that is -0, since adding 0 would turn a
     * -0 into 0. */
    animc_scene_vector kept;
    animc_scene_vector still;
    animc_scene_vector low; /* infinite without BORDER */
    animc_scene_vector high;
} ANIMC_SCENE_ALIGNED animc_scene_mover;

enum { ANIMC_MOVER_COUNT = 8, ANIMC_BATCH_SPAN = 8192 };

/* A chain of objects whose slots all stand at `event`; see animc_scene_batches.c. */
typedef struct animc_scene_batch {
    const animc_scene_event *event;
    unsigned char *slots; /* the slot of object n is at slots + n * stride */
    size_t stride;
    uint16_t *next; /* by id % ANIMC_BATCH_SPAN; 0 ends a chain */
    const animc_scene_mover *movers;
    uint32_t first;
    bool moves; /* this is slot 0, and they have nothing else to do */
} animc_scene_batch;

/* ---- animc_scene.c and animc_scene_objects.c ---- */

void animc_scene_clear(animc_scene *scene);
void animc_scene_claim(animc_scene *scene, uint32_t id);
void animc_scene_release(animc_scene *scene, uint32_t id);
/* Never NULL: an object with no model of the script's has default values. */
const animc_scene_model_row *animc_scene_model_of(const animc_scene *scene, uint32_t id);
/* What a column that is left out reads as. The camera and the light keep their opening values. */
const float *animc_scene_default(const animc_script *script, uint32_t id, bool has_model,
                                 unsigned column);
const float *animc_scene_opening_group(const animc_scene_opening *object, unsigned group);
/* Row 0 empties the slot. The clock is left as it is. */
void animc_scene_place_cursor(const animc_scene *scene, uint32_t id, unsigned slot, uint32_t row);

/* ---- What an animc_scene_code may name ---- */

void animc_scene_interpret(animc_scene *scene, uint32_t first, uint32_t stop);
uint32_t animc_scene_interpret_batch(animc_scene *scene, animc_scene_batch *batch);
void animc_scene_look_at(animc_scene *scene, uint32_t id);
void animc_scene_advance_clip(animc_scene *scene, uint32_t id);
void animc_scene_fix_view(animc_scene *scene);

/* ---- The other files ---- */

/* animc_scene_aim.c: whether the event advances. */
bool animc_scene_aim(animc_scene *scene, uint32_t id, const animc_scene_event *event);
/* animc_scene_modes.c: the rest of an object's frame, after its events. */
void animc_scene_apply_modes(animc_scene *scene, uint32_t id);
/* Wraps, bounces or kills an object that is outside the border. */
void animc_scene_meet_border(animc_scene *scene, uint32_t id);
/* animc_scene_view.c: in a script that is drawn, starts the camera's mode and view afresh. */
void animc_scene_open_view(animc_scene *scene);
/* animc_scene_vectors.c: turns a vector about axis 0, 1 or 2. */
void animc_fv_turn(float fv[3], int axis, float angle);
/* animc_scene_batches.c */
void animc_scene_tick_in_batches(animc_scene *scene);

/* ---- Groups ---- */

ANIMC_INLINE float *animc_pool_group(const animc_scene *scene, uint32_t id, unsigned group) {
    return scene->columns[group][id].v;
}

ANIMC_INLINE void animc_fv_copy(float to[3], const float from[3]) {
    to[0] = from[0];
    to[1] = from[1];
    to[2] = from[2];
}

/* group += addend */
ANIMC_INLINE void animc_pool_add(const animc_scene *scene, uint32_t id, unsigned group,
                                 unsigned addend) {
    animc_scene_vector *sum = &scene->columns[group][id];
    const animc_scene_vector *step = &scene->columns[addend][id];
    ANIMC_EACH_PART(part) {
        animc_part_store(sum, part,
                         animc_part_add(animc_part_load(sum, part), animc_part_load(step, part)));
    }
}

ANIMC_INLINE bool animc_pool_is_outside(const animc_scene *scene, uint32_t id) {
    ANIMC_EACH_PART(part) {
        if (animc_part_outside(animc_part_load(&scene->columns[ANIMC_POS][id], part),
                               animc_part_load(&scene->world->low, part),
                               animc_part_load(&scene->world->high, part)) != 0) {
            return true;
        }
    }
    return false;
}

/* Moves an object whose mode is plain and which stays inside the border. False for any other, which
 * is left as it was. */
ANIMC_SCENE_INLINE bool animc_scene_move_plainly(const animc_scene_mover *movers, uint32_t mode,
                                                 animc_scene_vector *pos,
                                                 const animc_scene_vector *dir) {
    const uint32_t choice = ANIMC_OBJ_MOVE | ANIMC_OBJ_FLIP | ANIMC_OBJ_BORDER;
    const animc_scene_mover *mover =
        (const animc_scene_mover *)(const void *)((const unsigned char *)movers +
                                                  (mode & choice) *
                                                      (sizeof *movers / ANIMC_OBJ_MOVE));
    uint32_t notable = mode & ANIMC_SCENE_RARE_MODES;
    animc_part moved[ANIMC_PARTS];
    ANIMC_EACH_PART(part) {
        animc_part step = animc_part_masked(animc_part_load(dir, part),
                                            animc_part_load_aligned(&mover->kept, part),
                                            animc_part_load_aligned(&mover->still, part));
        moved[part] = animc_part_add(animc_part_load(pos, part), step);
        notable |= animc_part_outside(moved[part], animc_part_load_aligned(&mover->low, part),
                                      animc_part_load_aligned(&mover->high, part));
    }
    if (ANIMC_SCENE_RARELY(notable != 0)) {
        return false;
    }
    ANIMC_EACH_PART(part) {
        animc_part_store(pos, part, moved[part]);
    }
    return true;
}

/* ---- Records. An optional part is NULL in a pool that leaves it out. ---- */

ANIMC_INLINE void *animc_pool_record(const animc_scene *scene, uint32_t id, size_t offset) {
    return scene->objects + (size_t)id * scene->record.size + offset;
}

ANIMC_INLINE void *animc_pool_optional(const animc_scene *scene, uint32_t id, size_t offset) {
    return offset != 0 ? animc_pool_record(scene, id, offset) : NULL;
}

ANIMC_INLINE animc_scene_detail *animc_pool_detail(const animc_scene *scene, uint32_t id) {
    return (animc_scene_detail *)animc_pool_record(scene, id, 0);
}

ANIMC_INLINE uint16_t *animc_pool_field(const animc_scene *scene, uint32_t id, int field) {
    return &animc_pool_detail(scene, id)->fields[field - ANIMC_FIELD_SHADE];
}

ANIMC_INLINE animc_scene_playback *animc_pool_playback(const animc_scene *scene, uint32_t id) {
    return (animc_scene_playback *)animc_pool_optional(scene, id, scene->record.playback);
}

ANIMC_INLINE animc_scene_cells *animc_pool_cells(const animc_scene *scene, uint32_t id) {
    return (animc_scene_cells *)animc_pool_optional(scene, id, scene->record.cells);
}

ANIMC_INLINE animc_scene_links *animc_pool_links(const animc_scene *scene, uint32_t id) {
    return (animc_scene_links *)animc_pool_optional(scene, id, scene->record.links);
}

/* The collision scale: the object's own, or its model's in a pool that leaves it out. */
ANIMC_INLINE const float *animc_pool_reach(const animc_scene *scene, uint32_t id) {
    return scene->record.reach != 0
               ? (const float *)animc_pool_record(scene, id, scene->record.reach)
               : animc_scene_model_of(scene, id)->reach;
}

/* `slot` is below the scene's slot_count. */
ANIMC_INLINE animc_scene_slot *animc_pool_slot(const animc_scene *scene, uint32_t id,
                                               unsigned slot) {
    return slot == 0
               ? &scene->cores[id].slot
               : (animc_scene_slot *)animc_pool_record(scene, id, scene->record.slots) + (slot - 1);
}

/* Brings the core's summary of slots 1 to 3 up to date, after any of them may have changed. */
ANIMC_INLINE void animc_pool_sum_up_slots(const animc_scene *scene, uint32_t id) {
    const animc_scene_slot *later =
        (const animc_scene_slot *)animc_pool_record(scene, id, scene->record.slots);
    uint32_t busy = scene->cores[id].busy & ANIMC_BUSY_CLIP;
    for (unsigned slot = 1; slot < scene->slot_count; slot++) {
        uint32_t cursor = later[slot - 1].cursor;
        busy |=
            (uint32_t)(cursor != 0) << slot | (cursor / ANIMC_CURSOR_ORDERED) * ANIMC_BUSY_ORDERED;
    }
    scene->cores[id].busy = (uint16_t)busy;
}

/* ---- Ids and cursors ---- */

ANIMC_INLINE bool animc_pool_uses(const animc_scene *scene, uint32_t id) {
    return ((scene->used[id / 32] >> (id % 32)) & 1u) != 0;
}

/* One above the highest id in use. */
ANIMC_INLINE uint32_t animc_pool_end(const animc_scene *scene) {
    return scene->world->end < scene->capacity ? scene->world->end : scene->capacity;
}

ANIMC_INLINE bool animc_pool_is_drawn(const animc_scene *scene) {
    return scene->code->fix_view != NULL;
}

ANIMC_INLINE uint32_t animc_pool_change_bits(uint32_t old, uint32_t bits, int32_t how) {
    if (how == ANIMC_BITS_ON) {
        return old | bits;
    }
    return how == ANIMC_BITS_OFF ? old & ~bits : bits;
}

/* The cursor of a slot that has come to `row`. */
ANIMC_INLINE uint32_t animc_pool_cursor(const animc_script *script, uint32_t row) {
    const animc_scene_event *event = &script->events[row];
    return event->op == ANIMC_DO_END ? 0 : row | ((uint32_t)event->ordered << 31);
}

/* The row of a cursor that was read from the pool. */
ANIMC_INLINE uint32_t animc_pool_row(const animc_script *script, uint32_t cursor) {
    uint32_t row = cursor & ~ANIMC_CURSOR_ORDERED;
    return row < script->event_count ? row : 0;
}

#endif
