/* One frame of a large scene.
 *
 * Played one at a time, neighbours stand at different events, and the processor mispredicts a jump
 * or two for each. But most frames of most objects touch nothing else, so their order cannot show.
 * Those objects are linked into a chain for each event, and one loop without branches plays that
 * event for the whole chain and moves them. The rest (a random draw, a spawn, a death) keep their
 * order, and are played whole as the sort comes to them.
 *
 * An object that is busy with a later slot or a clip goes into another chain, which does not move
 * it. Those are sorted again for each later slot. */
#include "animc_scene_pool.h"

#if ANIMC_SCENE_BATCHES

enum { MOST_CHAINS = 512 };

/* The objects of a chain share a key. It holds their cursor, and from their cores the bits that say
 * whether they may be batched and what else they have to do. */
#define KEY_BUSY_SHIFT 48
#define KEY_MOVING ((uint64_t)ANIMC_FLAG_MOVING << 32)
#define KEY_ROW UINT32_C(0x3FFFFF)
#define KEY_BUSY ((uint64_t)0xFFFF << KEY_BUSY_SHIFT)
#define KEY_KEEPS_ORDER                                                                            \
    (ANIMC_CURSOR_ORDERED | ANIMC_OBJ_EMITTER | (uint64_t)ANIMC_BUSY_ORDERED << KEY_BUSY_SHIFT)
#define NO_CHAIN_KEY UINT64_MAX

typedef struct chain_sorter {
    animc_scene *scene;
    animc_scene_batch batch;
    unsigned slot;
    uint32_t unfinished; /* the chain of objects that have more to do */
    uint32_t place_mask; /* of the hash table below */
    uint32_t place_count;
    uint16_t places[MOST_CHAINS]; /* those in use */
    uint64_t keys[MOST_CHAINS];
    uint16_t heads[MOST_CHAINS];
    uint16_t tails[MOST_CHAINS];
    uint16_t next[ANIMC_BATCH_SPAN];
    animc_scene_mover movers[ANIMC_MOVER_COUNT];
} chain_sorter;

static void list_movers(const animc_scene_world *world, animc_scene_mover *movers) {
    float infinity = f_from_bits(F_INFINITY);
    for (uint32_t i = 0; i < ANIMC_MOVER_COUNT; i++) {
        bool moves = (i * ANIMC_OBJ_MOVE & ANIMC_OBJ_MOVE) != 0;
        bool bounded = (i * ANIMC_OBJ_MOVE & ANIMC_OBJ_BORDER) != 0;
        for (int axis = 0; axis < 4; axis++) {
            movers[i].kept.v[axis] = f_from_bits(moves ? UINT32_MAX : 0);
            movers[i].still.v[axis] = f_from_bits(moves ? 0 : F_SIGN);
            movers[i].low.v[axis] = bounded ? world->low.v[axis] : -infinity;
            movers[i].high.v[axis] = bounded ? world->high.v[axis] : infinity;
        }
    }
}

static void choose_sorted_slot(chain_sorter *sorter, unsigned slot) {
    sorter->slot = slot;
    sorter->batch.slots = (unsigned char *)animc_pool_slot(sorter->scene, 0, slot);
    sorter->batch.stride = slot == 0 ? sizeof(animc_scene_core) : sorter->scene->record.size;
}

static void move_chain(const chain_sorter *sorter, size_t id) {
    animc_scene *scene = sorter->scene;
    for (; id != 0; id = sorter->next[id % ANIMC_BATCH_SPAN]) {
        const animc_scene_core *core = &scene->cores[id];
        if ((core->busy & ANIMC_BUSY_CLIP) != 0 ||
            !animc_scene_move_plainly(sorter->movers, core->mode, &scene->columns[ANIMC_POS][id],
                                      &scene->columns[ANIMC_DIR][id])) {
            animc_scene_apply_modes(scene, (uint32_t)id);
        }
    }
}

/* The chain runs from `head` to `tail`. */
static void play_chain(chain_sorter *sorter, uint64_t key, uint32_t head, uint32_t tail) {
    animc_scene *scene = sorter->scene;
    bool unfinished = (key & KEY_BUSY) != 0;
    sorter->batch.event =
        &scene->script->events[animc_pool_row(scene->script, (uint32_t)key & KEY_ROW)];
    sorter->batch.first = head;
    sorter->batch.moves = !unfinished && sorter->slot == 0;
    uint32_t left = scene->code->play_batch(scene, &sorter->batch);
    if (unfinished) {
        sorter->next[tail % ANIMC_BATCH_SPAN] = (uint16_t)sorter->unfinished;
        sorter->unfinished = head;
    } else {
        move_chain(sorter, left);
    }
}

static void play_chains(chain_sorter *sorter) {
    for (uint32_t i = 0; i < sorter->place_count; i++) {
        uint32_t place = sorter->places[i];
        play_chain(sorter, sorter->keys[place], sorter->heads[place], sorter->tails[place]);
        sorter->keys[place] = NO_CHAIN_KEY;
    }
    sorter->place_count = 0;
}

static inline size_t first_place_of(uint64_t key, size_t place_mask) {
    return ((uint32_t)key + (uint32_t)(key >> KEY_BUSY_SHIFT) * 129) & place_mask;
}

static inline void link_to_chain(chain_sorter *sorter, size_t place, size_t id) {
    sorter->next[id % ANIMC_BATCH_SPAN] = sorter->heads[place];
    sorter->heads[place] = (uint16_t)id;
}

/* Starts the chain if it is new. When the table is half full, the object is a chain of its own. */
static inline void add_to_chain(chain_sorter *sorter, uint64_t key, uint32_t id) {
    size_t place = first_place_of(key, sorter->place_mask);
    while (sorter->keys[place] != key && sorter->keys[place] != NO_CHAIN_KEY) {
        place = (place + 1) & sorter->place_mask;
    }
    if (sorter->keys[place] == NO_CHAIN_KEY) {
        if (sorter->place_count > sorter->place_mask / 2) {
            sorter->next[id % ANIMC_BATCH_SPAN] = 0;
            play_chain(sorter, key, id, id);
            return;
        }
        sorter->keys[place] = key;
        sorter->heads[place] = 0;
        sorter->tails[place] = (uint16_t)id;
        sorter->places[sorter->place_count++] = (uint16_t)place;
    }
    link_to_chain(sorter, place, id);
}

/* A little-endian compiler reads the three members at once. */
static inline uint64_t first_slot_key(const animc_scene_core *core) {
    uint64_t members =
        core->mode | (uint64_t)core->flag << 32 | (uint64_t)core->busy << KEY_BUSY_SHIFT;
    return (members & (ANIMC_OBJ_EMITTER | KEY_MOVING | KEY_BUSY)) | core->slot.cursor;
}

/* The loop that nearly every object takes. It stops at one whose chain is not at its first place,
 * and gives that id. An object that must keep its order has a key that no chain has. */
static ANIMC_APART size_t extend_chains(chain_sorter *sorter, size_t id, size_t stop) {
    size_t place_mask = sorter->place_mask;
    for (const animc_scene_core *core = &sorter->scene->cores[id]; id != stop; id++, core++) {
        uint64_t key = first_slot_key(core);
        size_t place = first_place_of(key, place_mask);
        if (ANIMC_SCENE_RARELY(sorter->keys[place] != key)) {
            break;
        }
        link_to_chain(sorter, place, id);
    }
    return id;
}

static void sort_by_first_slot(chain_sorter *sorter, size_t id, size_t stop) {
    animc_scene *scene = sorter->scene;
    for (; (id = extend_chains(sorter, id, stop)) != stop; id++) {
        uint64_t key = first_slot_key(&scene->cores[id]);
        if ((key & (KEY_MOVING | KEY_KEEPS_ORDER)) != KEY_MOVING) {
            scene->code->play(scene, (uint32_t)id, (uint32_t)id + 1);
        } else {
            add_to_chain(sorter, key, (uint32_t)id);
        }
    }
}

static void sort_by_later_slot(chain_sorter *sorter, uint32_t id) {
    const animc_scene_core *cores = sorter->scene->cores;
    unsigned later = ANIMC_BUSY_SLOTS & ~((2u << sorter->slot) - 1);
    for (uint32_t following; id != 0; id = following) {
        const unsigned char *slot = sorter->batch.slots + id * sorter->batch.stride;
        uint32_t cursor = ((const animc_scene_slot *)(const void *)slot)->cursor;
        following = sorter->next[id % ANIMC_BATCH_SPAN];
        add_to_chain(sorter, (uint64_t)(cores[id].busy & later) << KEY_BUSY_SHIFT | cursor, id);
    }
}

/* The ids from `first` to before `stop` differ in their place within a span. */
static void play_span(chain_sorter *sorter, uint32_t first, uint32_t stop) {
    animc_scene *scene = sorter->scene;
    sorter->unfinished = 0;
    choose_sorted_slot(sorter, 0);
    sort_by_first_slot(sorter, first, stop);
    play_chains(sorter);
    for (unsigned slot = 1; slot < scene->slot_count && sorter->unfinished != 0; slot++) {
        uint32_t chain = sorter->unfinished;
        sorter->unfinished = 0;
        choose_sorted_slot(sorter, slot);
        sort_by_later_slot(sorter, chain);
        play_chains(sorter);
    }
    move_chain(sorter, sorter->unfinished);
}

ANIMC_APART void animc_scene_tick_in_batches(animc_scene *scene) {
    chain_sorter sorter;
    sorter.scene = scene;
    sorter.batch.next = sorter.next;
    sorter.batch.movers = sorter.movers;
    sorter.place_count = 0;
    sorter.place_mask = 1;
    while (sorter.place_mask < MOST_CHAINS - 1 &&
           sorter.place_mask < 4 * scene->script->event_count) {
        sorter.place_mask = 2 * sorter.place_mask + 1;
    }
    for (uint32_t place = 0; place <= sorter.place_mask; place++) {
        *(volatile uint64_t *)&sorter.keys[place] = NO_CHAIN_KEY; /* no memset */
    }
    list_movers(scene->world, sorter.movers);
    /* The camera goes first, since billboards copy its angles. That leaves id 0 to end a chain. */
    scene->code->play(scene, ANIMC_CAMERA, ANIMC_CAMERA + 1);
    for (uint32_t first = ANIMC_CAMERA + 1, end; first < (end = animc_pool_end(scene));) {
        uint32_t spans = (end - first + ANIMC_BATCH_SPAN - 1) / ANIMC_BATCH_SPAN;
        uint32_t stop = first + (end - first + spans - 1) / spans;
        play_span(&sorter, first, stop);
        first = stop;
    }
}

#endif
