/* One frame of a large scene.
 *
 * Played one at a time, neighbours stand at different events, and the processor mispredicts a jump
 * or two for each. But most frames of most objects touch nothing else, so their order cannot show.
 * Those are sorted into bins by the event that they stand at, and each bin is played in one loop.
 * Then one pass without branches moves them all. The rest (a random draw, a spawn, a death) keep
 * their order, and are played whole as the sort comes to them. */
#include "animc_scene_pool.h"

#if ANIMC_SCENE_BATCHES

enum { BIN_COUNT = 128, BIN_SIZE = 62, BIN_PER_CURSOR = 64, MOST_WITH_LATER_SLOTS = 2048 };

/* Objects that stand at one event. It takes 128 bytes, as a power of two is quick to index. */
typedef struct event_bin {
    uint32_t state; /* the cursor times BIN_PER_CURSOR, plus the count */
    uint16_t ids[BIN_SIZE];
} event_bin;

static ANIMC_APART void play_bin(animc_scene *scene, const event_bin *bin, unsigned slot) {
    animc_scene_batch batch;
    batch.event =
        &scene->script->events[animc_pool_row(scene->script, bin->state / BIN_PER_CURSOR)];
    batch.slots = (unsigned char *)animc_pool_slot(scene, 0, slot);
    batch.stride = slot == 0 ? sizeof(animc_scene_core) : scene->record.size;
    batch.ids = bin->ids;
    batch.count = bin->state % BIN_PER_CURSOR;
    scene->code->play_batch(scene, &batch);
}

static inline void flush_bin(animc_scene *scene, event_bin *bin, unsigned slot) {
    if (bin->state % BIN_PER_CURSOR != 0 && bin->state >= BIN_PER_CURSOR) {
        play_bin(scene, bin, slot);
    }
    bin->state -= bin->state % BIN_PER_CURSOR;
}

static void flush_bins(animc_scene *scene, event_bin *bins, unsigned slot) {
    for (event_bin *bin = bins; bin != bins + BIN_COUNT; bin++) {
        flush_bin(scene, bin, slot);
    }
}

/* Empty slots go into a bin like the others, since that is cheaper than testing for them. */
static inline void put_in_bin(animc_scene *scene, event_bin *bins, unsigned slot, uint32_t cursor,
                              size_t id) {
    event_bin *bin = &bins[cursor % BIN_COUNT];
    uint32_t state = bin->state;
    uint32_t count = state - cursor * BIN_PER_CURSOR;
    if (ANIMC_SCENE_RARELY(count >= BIN_SIZE)) { /* it is full, or another cursor's */
        flush_bin(scene, bin, slot);
        state = cursor * BIN_PER_CURSOR;
        count = 0;
    }
    bin->state = state + 1;
    bin->ids[count] = (uint16_t)id;
}

/* Plays what waits for slot 0, and then the other slots of the objects in `later`. */
static void finish_slots(animc_scene *scene, event_bin *bins, const uint16_t *later, size_t count) {
    flush_bins(scene, bins, 0);
    unsigned busy = ANIMC_BUSY_SLOTS;
    for (unsigned slot = 1; slot < scene->slot_count && count != 0 && (busy >> slot) != 0; slot++) {
        busy = 0;
        for (size_t i = 0; i < count; i++) {
            busy |= scene->cores[later[i]].busy;
            put_in_bin(scene, bins, slot, animc_pool_slot(scene, later[i], slot)->cursor, later[i]);
        }
        flush_bins(scene, bins, slot);
    }
    for (size_t i = 0; i < count; i++) {
        animc_pool_sum_up_slots(scene, later[i]);
    }
}

/* Bins objects from `id` on, and lists those that have later slots. It stops at `end`, or at one
 * that is not moving or must keep its order. */
static ANIMC_APART uint32_t sort_into_bins(animc_scene *scene, event_bin *bins, uint16_t **later,
                                           size_t id, size_t end) {
    uint16_t *listed = *later;
    for (animc_scene_core *core = &scene->cores[id]; id < end; id++, core++) {
        uint32_t cursor = core->slot.cursor;
        if (ANIMC_SCENE_RARELY((core->flag & ANIMC_FLAG_MOVING) == 0) ||
            ANIMC_SCENE_RARELY((cursor & ANIMC_CURSOR_ORDERED) != 0) ||
            ANIMC_SCENE_RARELY((core->mode & ANIMC_OBJ_EMITTER) != 0) ||
            ANIMC_SCENE_RARELY((core->busy & ANIMC_BUSY_ORDERED) != 0)) {
            break;
        }
        core->due = 1;
        *listed = (uint16_t)id;
        listed += (core->busy & ANIMC_BUSY_SLOTS) != 0;
        put_in_bin(scene, bins, 0, cursor, id);
    }
    *later = listed;
    return (uint32_t)id;
}

/* MOVE, FLIP and BORDER are neighbouring bits, and choose one of these in place of branches. */
typedef struct mode_masks {
    animc_scene_vector moves; /* all bits set, or none */
    animc_scene_vector low;   /* infinite without BORDER */
    animc_scene_vector high;
    animc_scene_vector unused; /* a power of two is quicker to index */
} mode_masks;

enum { MASKED_MODES = ANIMC_OBJ_MOVE | ANIMC_OBJ_FLIP | ANIMC_OBJ_BORDER, MODE_MASK_COUNT = 8 };

static void list_mode_masks(const animc_scene_world *world, mode_masks masks[MODE_MASK_COUNT]) {
    float infinity = f_from_bits(F_INFINITY);
    for (uint32_t i = 0; i < MODE_MASK_COUNT; i++) {
        bool moves = (i * ANIMC_OBJ_MOVE & ANIMC_OBJ_MOVE) != 0;
        bool bounded = (i * ANIMC_OBJ_MOVE & ANIMC_OBJ_BORDER) != 0;
        for (int axis = 0; axis < 4; axis++) {
            masks[i].moves.v[axis] = f_from_bits(moves ? UINT32_MAX : 0);
            masks[i].low.v[axis] = bounded ? world->low.v[axis] : -infinity;
            masks[i].high.v[axis] = bounded ? world->high.v[axis] : infinity;
        }
    }
}

static ANIMC_APART void move_due_objects(animc_scene *scene) {
    mode_masks masks[MODE_MASK_COUNT];
    list_mode_masks(scene->world, masks);
    animc_scene_core *core = scene->cores;
    animc_scene_vector *pos = scene->columns[ANIMC_POS];
    const animc_scene_vector *dir = scene->columns[ANIMC_DIR];
    for (size_t id = 0, end = animc_pool_end(scene); id < end; id++, core++) {
        if (core->due == 0) {
            continue;
        }
        core->due = 0;
        const mode_masks *mask = &masks[(size_t)(core->mode & MASKED_MODES) / ANIMC_OBJ_MOVE];
        uint32_t notable = (core->mode & ANIMC_SCENE_RARE_MODES) | (core->busy & ANIMC_BUSY_CLIP);
        animc_part moved[ANIMC_PARTS];
        ANIMC_EACH_PART(part) {
            /* Adding 0 would turn -0 into 0, and subtracting it changes nothing. */
            animc_part back = animc_part_masked(-animc_part_load(&dir[id], part),
                                                animc_part_load(&mask->moves, part));
            moved[part] = animc_part_sub(animc_part_load(&pos[id], part), back);
            notable |= animc_part_outside(moved[part], animc_part_load(&mask->low, part),
                                          animc_part_load(&mask->high, part));
        }
        if (notable != 0) {
            animc_scene_apply_modes(scene, (uint32_t)id);
            continue;
        }
        ANIMC_EACH_PART(part) {
            animc_part_store(&pos[id], part, moved[part]);
        }
    }
}

ANIMC_APART void animc_scene_tick_in_batches(animc_scene *scene) {
    event_bin bins[BIN_COUNT];
    for (uint32_t i = 0; i < BIN_COUNT; i++) {
        bins[i].state = i * BIN_PER_CURSOR;
    }
    uint16_t later[MOST_WITH_LATER_SLOTS];
    uint16_t *listed = later;
    scene->code->play(scene, ANIMC_CAMERA, ANIMC_CAMERA + 1); /* billboards copy its angles */
    for (uint32_t id = ANIMC_CAMERA + 1; id < animc_pool_end(scene);) {
        uint32_t end = animc_pool_end(scene);
        uint32_t room = (uint32_t)(later + MOST_WITH_LATER_SLOTS - listed);
        uint32_t stop = end - id < room ? end : id + room;
        id = sort_into_bins(scene, bins, &listed, id, stop);
        if (id < stop) {
            scene->code->play(scene, id, id + 1);
            id++;
        } else if (listed - later > MOST_WITH_LATER_SLOTS / 4 * 3) {
            finish_slots(scene, bins, later, (size_t)(listed - later));
            listed = later;
        }
    }
    finish_slots(scene, bins, later, (size_t)(listed - later));
    move_due_objects(scene);
}

#endif
