/* The pool of a scene: laying it out, making and freeing objects, and the opening scene. */
#include "animc_scene_pool.h"

/* ---- Laying out a pool ---- */

/* Gives a part its place at the end of an object's record, or 0 if the script leaves it out. */
static uint8_t place_record_part(animc_scene *scene, uint32_t part, size_t size) {
    uint8_t offset = scene->record.size;
    if ((scene->script->omitted & part) != 0) {
        return 0;
    }
    scene->record.size = (uint8_t)(offset + size);
    return offset;
}

/* The parts come in the order of animc_scene_object. */
static void lay_out_record(animc_scene *scene) {
    scene->record.size = sizeof(animc_scene_detail);
    scene->record.slots = scene->record.size;
    scene->slot_count = 1;
    while (
        scene->slot_count < ANIMC_SLOT_COUNT &&
        place_record_part(scene, ANIMC_HOLDS_SLOT(scene->slot_count), sizeof(animc_scene_slot))) {
        scene->slot_count++;
    }
    scene->record.reach = place_record_part(scene, ANIMC_HOLDS_REACH, 3 * sizeof(float));
    scene->record.playback =
        place_record_part(scene, ANIMC_HOLDS_CLIP, sizeof(animc_scene_playback));
    scene->record.cells = place_record_part(scene, ANIMC_HOLDS_CELLS, sizeof(animc_scene_cells));
    scene->record.links = place_record_part(scene, ANIMC_HOLDS_LINKS, sizeof(animc_scene_links));
}

static bool holds_column(const animc_script *script, unsigned column) {
    return (script->omitted & ANIMC_HOLDS_GROUP(column)) == 0;
}

size_t animc_scene_bytes(const animc_script *script, uint32_t capacity) {
    animc_scene scene;
    scene.script = script;
    lay_out_record(&scene);
    size_t each = sizeof(animc_scene_core) + scene.record.size;
    for (unsigned column = 0; column < 2 * ANIMC_GROUP_COUNT; column++) {
        each += holds_column(script, column) ? sizeof(animc_scene_vector) : 0;
    }
    return (size_t)(capacity * each + (capacity + 31) / 32 * sizeof(uint32_t)) +
           sizeof(animc_scene_world);
}

void animc_scene_attach_compiled(animc_scene *scene, const animc_script *script, void *pool,
                                 uint32_t capacity) {
    capacity = capacity < ANIMC_SCENE_MAX_OBJECTS ? capacity : ANIMC_SCENE_MAX_OBJECTS;
    scene->clip_lengths = script->clip_lengths;
    scene->on_eprim = NULL;
    scene->user = NULL;
    scene->script = script;
    scene->code = script->code;
    scene->capacity = capacity;
    scene->failures = 0;
    lay_out_record(scene);
    animc_scene_vector *next = scene->vectors = (animc_scene_vector *)pool;
    for (unsigned column = 0; column < 2 * ANIMC_GROUP_COUNT; column++) {
        scene->columns[column] = holds_column(script, column) ? next : NULL;
        next += holds_column(script, column) ? capacity : 0;
    }
    scene->cores = (animc_scene_core *)(void *)next;
    scene->objects = (unsigned char *)(scene->cores + capacity);
    scene->used = (uint32_t *)animc_pool_record(scene, capacity, 0);
    scene->world = (animc_scene_world *)(void *)(scene->used + (capacity + 31) / 32);
}

/* ---- Taking and freeing ids ---- */

/* Volatile, or the loop could become a call to memset. */
static void zero_words(void *memory, size_t size) {
#ifdef __GNUC__
    typedef uint32_t __attribute__((may_alias)) word;
#else
    typedef uint32_t word;
#endif
    volatile word *words = (volatile word *)memory;
    for (size_t i = 0; i < size / sizeof *words; i++) {
        words[i] = 0;
    }
}

void animc_scene_clear(animc_scene *scene) {
    zero_words(scene->vectors, animc_scene_bytes(scene->script, scene->capacity));
}

void animc_scene_claim(animc_scene *scene, uint32_t id) {
    animc_scene_world *world = scene->world;
    scene->used[id / 32] |= UINT32_C(1) << (id % 32);
    world->end = id < world->end ? world->end : id + 1;
    while (world->open_word < scene->capacity / 32 && scene->used[world->open_word] == UINT32_MAX) {
        world->open_word++;
    }
}

static void free_object(animc_scene *scene, uint32_t id) {
    animc_scene_world *world = scene->world;
    world->followers -= animc_scene_parent(scene, (int)id) >= 0;
    for (unsigned column = 0; column < 2 * ANIMC_GROUP_COUNT; column++) {
        if (scene->columns[column] == NULL) {
            continue;
        }
        /* animc_part_rounded hides the zero, or these stores could become a call to memset. */
        ANIMC_EACH_PART(part) {
            animc_part_store(&scene->columns[column][id], part,
                             animc_part_rounded(animc_part_all(0.0f)));
        }
    }
    zero_words(&scene->cores[id], sizeof(animc_scene_core));
    zero_words(animc_pool_record(scene, id, 0), scene->record.size);

    scene->used[id / 32] &= ~(UINT32_C(1) << (id % 32));
    world->open_word = id / 32 < world->open_word ? id / 32 : world->open_word;
    uint32_t end = animc_pool_end(scene);
    while (end > 0 && !animc_pool_uses(scene, end - 1)) {
        end--;
    }
    world->end = end;
}

/* Frees the children whose parent has gone. True if one of those had children of its own. */
static bool free_orphans(animc_scene *scene) {
    bool more = false;
    for (uint32_t id = 0; id < animc_pool_end(scene); id++) {
        const animc_scene_links *links = animc_pool_links(scene, id);
        if ((links->family & ANIMC_IS_CHILD) != 0 &&
            !animc_scene_exists(scene, animc_scene_parent(scene, (int)id))) {
            more = more || (links->family & ANIMC_HAS_CHILDREN) != 0;
            free_object(scene, id);
        }
    }
    return more;
}

void animc_scene_release(animc_scene *scene, uint32_t id) {
    const animc_scene_links *links = animc_pool_links(scene, id);
    bool orphans = links != NULL && (links->family & ANIMC_HAS_CHILDREN) != 0;
    free_object(scene, id);
    while (orphans) {
        orphans = free_orphans(scene);
    }
}

/* The capacity or more, if there is none. */
static uint32_t lowest_free_id(const animc_scene *scene) {
    uint32_t word = scene->world->open_word;
    if (word >= (scene->capacity + 31) / 32) {
        return scene->capacity;
    }
    uint32_t id = word * 32;
    for (uint32_t bits = scene->used[word]; (bits & 1u) != 0; bits >>= 1) {
        id++;
    }
    return id;
}

const animc_scene_model_row *animc_scene_model_of(const animc_scene *scene, uint32_t id) {
    static const animc_scene_model_row none = {.reach = {1.0f, 1.0f, 1.0f}};
    uint32_t model = (uint32_t)animc_pool_detail(scene, id)->model - 1u;
    return model < scene->script->model_count ? &scene->script->models[model] : &none;
}

const float *animc_scene_default(const animc_script *script, uint32_t id, bool has_model,
                                 unsigned column) {
    static const float zeros[3] = {0.0f, 0.0f, 0.0f};
    static const float ones[3] = {1.0f, 1.0f, 1.0f};
    static const float opaque[3] = {256.0f, 0.0f, 0.0f};
    if (id <= ANIMC_LIGHT && !has_model && column < ANIMC_GROUP_COUNT &&
        id < script->object_count && (uint32_t)script->objects[id].id == id) {
        return animc_scene_opening_group(&script->objects[id], column);
    }
    return column == ANIMC_SCALE ? ones : (column == ANIMC_EFX ? opaque : zeros);
}

static void store_model(animc_scene *scene, uint32_t id, int32_t model) {
    animc_pool_detail(scene, id)->model = (uint16_t)(model >= 0 && model < 0xFFFF ? model + 1 : 0);
}

static void create_object(animc_scene *scene, uint32_t id, uint32_t mode) {
    animc_scene_claim(scene, id);
    scene->cores[id].mode = mode;
    scene->cores[id].flag = ANIMC_FLAG_NEW;
}

void animc_scene_set_model(animc_scene *scene, int id, int model) {
    if (animc_scene_exists(scene, id)) {
        store_model(scene, (uint32_t)id, model);
    }
}

int animc_scene_spawn(animc_scene *scene, int model, uint32_t mode, int list) {
    uint32_t id = lowest_free_id(scene);
    if (id >= scene->capacity) {
        return -1;
    }
    create_object(scene, id, mode);
    store_model(scene, id, model);
    const animc_scene_model_row *row = animc_scene_model_of(scene, id);
    scene->cores[id].mode |= row->mode;
    animc_scene_set_reach(scene, (int)id, row->reach[0], row->reach[1], row->reach[2]);
    animc_scene_set_cells(scene, (int)id, row->cell_count, row->cell_wait);
    animc_scene_set_speed(scene, (int)id, row->speed);
    animc_scene_set(scene, (int)id, ANIMC_SCALE, 1.0f, 1.0f, 1.0f);
    animc_scene_set(scene, (int)id, ANIMC_EFX, 256.0f, 0.0f, 0.0f);
    animc_scene_start(scene, (int)id, list, 0);
    return (int)id;
}

void animc_scene_delete(animc_scene *scene, int id) {
    if (animc_scene_exists(scene, id)) {
        animc_scene_release(scene, (uint32_t)id);
    }
}

/* ---- The opening scene ---- */

const float *animc_scene_opening_group(const animc_scene_opening *object, unsigned group) {
    switch (group) {
    case ANIMC_POS:
        return object->pos;
    case ANIMC_ANG:
        return object->ang;
    case ANIMC_SCALE:
        return object->scale;
    case ANIMC_DIR:
        return object->dir;
    case ANIMC_EFX:
        return object->efx;
    default:
        return object->work;
    }
}

static void open_links(animc_scene *scene, const animc_scene_opening *object) {
    animc_scene_links *links = animc_pool_links(scene, (uint32_t)object->id);
    links->emitter = object->emitter;
    for (int part = 0; part < ANIMC_LIGHT_PART_COUNT; part++) {
        links->lights[part] = object->lights[part];
    }
    links->looks = object->sees_far ? ANIMC_SEES_FAR : 0;
    animc_scene_add_child(scene, (int)object->parent - 1, (int)object->id);
}

static void open_object(animc_scene *scene, const animc_scene_opening *object) {
    int id = (int)object->id;
    create_object(scene, (uint32_t)id, object->mode);
    store_model(scene, (uint32_t)id, object->model);
    for (int group = 0; group < ANIMC_GROUP_COUNT; group++) {
        const float *value = animc_scene_opening_group(object, (unsigned)group);
        animc_scene_set(scene, id, group, value[0], value[1], value[2]);
    }
    animc_scene_set_reach(scene, id, object->reach[0], object->reach[1], object->reach[2]);
    animc_scene_playback *playback = animc_pool_playback(scene, (uint32_t)id);
    if (playback != NULL) {
        playback->clip = object->clip;
        playback->next_clip = object->next_clip;
        playback->queued = object->queued;
    }
    animc_scene_set_groups(scene, id, object->mygroup, object->colgroup);
    animc_scene_set_cells(scene, id, object->cell_count, object->cell_wait);
    animc_scene_set_speed(scene, id, object->speed);
    for (int slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        animc_scene_start(scene, id, (int)object->lists[slot], slot);
    }
}

bool animc_scene_reset(animc_scene *scene, uint32_t seed) {
    const animc_script *script = scene->script;
    animc_scene_clear(scene);
    animc_fv_copy(scene->world->low.v, script->border_low);
    animc_fv_copy(scene->world->high.v, script->border_high);
    scene->world->ground = script->ground;
    scene->world->wrap = script->wrap;
    scene->world->random = animc_random_seed(seed);
    uint32_t opened = 0;
    for (; opened < script->object_count && (uint32_t)script->objects[opened].id < scene->capacity;
         opened++) {
        open_object(scene, &script->objects[opened]);
    }
    for (uint32_t i = 0; i < opened && scene->record.links != 0; i++) {
        open_links(scene, &script->objects[i]);
    }
    scene->failures = 0;
    for (uint32_t i = 0; i < script->burst_count; i++) {
        scene->code->emit(scene, &script->bursts[i].emitter, script->bursts[i].pos);
    }
    animc_scene_open_view(scene);
    return opened == script->object_count && scene->failures == 0;
}
