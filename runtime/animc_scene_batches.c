/* One frame of a large scene.
 *
 * Most frames of most objects touch nothing else, so their order cannot show. They are sorted by
 * the event that they stand at, and run together. The rest keep their order. All move afterwards.
 */
#include "animc_scene_private.h"

#if ANIMC_SCENE_BATCHES

enum { BIN_COUNT = 128, BIN_SIZE = 62, PER_CURSOR = 64, MOST_LATER = 2048 };

/* Objects that stand at one event. It takes 128 bytes, as a power of two is quick to index. */
typedef struct bin {
    uint32_t state; /* the cursor times PER_CURSOR, plus the count */
    uint16_t ids[BIN_SIZE];
} bin;

static inline void flush(animc_scene *scene, bin *waiting, unsigned slot) {
    uint32_t count = waiting->state % PER_CURSOR;
    uint32_t cursor = waiting->state / PER_CURSOR;
    waiting->state -= count;
    if (cursor != 0 && count != 0) {
        animc_scene_run(scene, slot, cursor, waiting->ids, count);
    }
}

static void flush_all(animc_scene *scene, bin *bins, unsigned slot) {
    for (bin *waiting = bins; waiting != bins + BIN_COUNT; waiting++) {
        flush(scene, waiting, slot);
    }
}

/* Empty slots go into a bin like the others, since that is cheaper than testing for them. */
static inline void defer(animc_scene *scene, bin *bins, unsigned slot, uint32_t cursor,
                         uint32_t id) {
    bin *waiting = &bins[cursor % BIN_COUNT];
    uint32_t state = waiting->state;
    uint32_t count = state - cursor * PER_CURSOR;
    if (count >= BIN_SIZE) { /* it is full, or another cursor's */
        flush(scene, waiting, slot);
        state = cursor * PER_CURSOR;
        count = 0;
    }
    waiting->state = state + 1;
    waiting->ids[count] = (uint16_t)id;
}

/* Runs what waits for slot 0, and then the other slots of the objects in `later`. */
static void finish_slots(animc_scene *scene, bin *bins, uint16_t *later, size_t count) {
    flush_all(scene, bins, 0);
    for (unsigned slot = 1; count != 0; slot++) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            uint16_t id = later[i];
            const uint32_t *cursors = scene->cores[id].cursors;
            later[kept] = id;
            kept += ((slot < 2 ? cursors[2] : 0) | (slot < 3 ? cursors[3] : 0)) != 0;
            defer(scene, bins, slot, cursors[slot], id);
        }
        flush_all(scene, bins, slot);
        count = kept;
    }
}

/* Bins objects from `id` on, and lists those that have later slots. It stops at `end`, or at one
 * that is not moving or must keep its order. */
static ANIMC_APART uint32_t sort(animc_scene *scene, bin *bins, uint16_t **later, uint32_t id,
                                 uint32_t end) {
    uint16_t *listed = *later;
    for (animc_scene_core *core = &scene->cores[id]; id < end; id++, core++) {
        uint32_t cursor = core->cursors[0];
        uint32_t others = core->cursors[1] | core->cursors[2] | core->cursors[3];
        if ((core->flag & ANIMC_FLAG_MOVING) == 0 || ((cursor | others) & ANIMC_CURSOR_ORDERED)) {
            break;
        }
        core->due = 1;
        *listed = (uint16_t)id;
        listed += others != 0;
        defer(scene, bins, 0, cursor, id);
    }
    *later = listed;
    return id;
}

/* The modes for which adding dir and finding the object inside the border is not all. */
#define RARE_MODES                                                                                 \
    (ANIMC_OBJ_TREE | ANIMC_OBJ_XFRONT | ANIMC_OBJ_UVANIM | ANIMC_OBJ_UVANIM_1SHOT |               \
     ANIMC_OBJ_TIMER | ANIMC_OBJ_GRAVITY | ANIMC_OBJ_LAND | ANIMC_OBJ_LOOKAT)

/* MOVE, FLIP and BORDER are neighbouring bits, and choose one of these in place of branches. */
typedef struct motion {
    animc_scene_vector moves; /* all bits set, or none */
    animc_scene_vector low;   /* infinite without BORDER */
    animc_scene_vector high;
    animc_scene_vector unused; /* a power of two is quicker to index */
} motion;

enum { MOTION_MODES = ANIMC_OBJ_MOVE | ANIMC_OBJ_FLIP | ANIMC_OBJ_BORDER, MOTION_COUNT = 8 };

static void list_motions(const animc_scene_world *world, motion motions[MOTION_COUNT]) {
    float infinity = f_from_bits(F_INFINITY);
    for (uint32_t i = 0; i < MOTION_COUNT; i++) {
        bool moves = (i * ANIMC_OBJ_MOVE & ANIMC_OBJ_MOVE) != 0;
        bool bounded = (i * ANIMC_OBJ_MOVE & ANIMC_OBJ_BORDER) != 0;
        for (int axis = 0; axis < 4; axis++) {
            motions[i].moves.v[axis] = f_from_bits(moves ? UINT32_MAX : 0);
            motions[i].low.v[axis] = bounded ? world->low.v[axis] : -infinity;
            motions[i].high.v[axis] = bounded ? world->high.v[axis] : infinity;
        }
    }
}

static ANIMC_APART void move_all(animc_scene *scene) {
    motion motions[MOTION_COUNT];
    list_motions(scene->world, motions);
    animc_scene_core *core = scene->cores;
    animc_scene_vector *pos = scene_column(scene, ANIMC_POS);
    const animc_scene_vector *dir = scene_column(scene, ANIMC_DIR);
    for (size_t id = 0, end = scene_end(scene); id < end; id++, core++) {
        if (core->due == 0) {
            continue;
        }
        core->due = 0;
        const motion *how = &motions[(size_t)(core->mode & MOTION_MODES) / ANIMC_OBJ_MOVE];
        uint32_t notable = (core->mode & RARE_MODES) | core->animated;
        animc_part moved[ANIMC_PARTS];
        ANIMC_EACH_PART(part) {
            /* Adding 0 would turn -0 into 0, and subtracting it changes nothing. */
            animc_part back = p_masked(-p_load(&dir[id], part), p_load(&how->moves, part));
            moved[part] = p_sub(p_load(&pos[id], part), back);
            notable |= p_outside(moved[part], p_load(&how->low, part), p_load(&how->high, part));
        }
        if (notable != 0) {
            animc_scene_apply_modes(scene, (uint32_t)id);
            continue;
        }
        ANIMC_EACH_PART(part) {
            p_store(&pos[id], part, moved[part]);
        }
    }
}

ANIMC_APART uint32_t animc_scene_tick_in_batches(animc_scene *scene) {
    bin bins[BIN_COUNT];
    for (uint32_t i = 0; i < BIN_COUNT; i++) {
        bins[i].state = i * PER_CURSOR;
    }
    uint16_t later[MOST_LATER];
    uint16_t *listed = later;
    uint32_t failures = 0;
    for (uint32_t id = 0; id < scene_end(scene);) {
        uint32_t end = scene_end(scene);
        uint32_t room = (uint32_t)(later + MOST_LATER - listed);
        uint32_t stop = end - id < room ? end : id + room;
        id = sort(scene, bins, &listed, id, stop);
        if (id < stop) {
            if (scene_visit(scene, id)) {
                scene->cores[id].due = 1;
                failures += scene_run_slots(scene, id);
            }
            id++;
        } else if (listed - later > MOST_LATER / 4 * 3) {
            finish_slots(scene, bins, later, (size_t)(listed - later));
            listed = later;
        }
    }
    finish_slots(scene, bins, later, (size_t)(listed - later));
    move_all(scene);
    return failures;
}

#endif
