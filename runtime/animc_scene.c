/* The pool of a scene: making, finding, changing and freeing objects. */
#include "animc_scene_private.h"

void animc_scene_attach(animc_scene *scene, const animc_script *script, void *pool,
                        uint32_t capacity) {
    capacity = capacity < ANIMC_SCENE_MAX_OBJECTS ? capacity : ANIMC_SCENE_MAX_OBJECTS;
    scene->clip_lengths = script->clip_lengths;
    scene->on_eprim = NULL;
    scene->user = NULL;
    scene->script = script;
    scene->capacity = capacity;
    scene->vectors = (animc_scene_vector *)pool;
    scene->cores = (animc_scene_core *)(void *)scene_column(scene, 2 * ANIMC_GROUP_COUNT);
    scene->details = (animc_scene_detail *)(void *)(scene->cores + capacity);
    scene->used = (uint32_t *)(void *)(scene->details + capacity);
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
    zero_words(scene->vectors, ANIMC_SCENE_BYTES(scene->capacity));
}

void animc_scene_claim(animc_scene *scene, uint32_t id) {
    animc_scene_world *world = scene->world;
    scene->used[id / 32] |= UINT32_C(1) << (id % 32);
    world->end = id < world->end ? world->end : id + 1;
    while (world->open_word < scene->capacity / 32 && scene->used[world->open_word] == UINT32_MAX) {
        world->open_word++;
    }
}

void animc_scene_release(animc_scene *scene, uint32_t id) {
    animc_scene_world *world = scene->world;
    world->followers -= scene->details[id].parent != 0;
    /* p_rounded hides the zero, or these stores could become a call to memset. */
    for (unsigned column = 0; column < 2 * ANIMC_GROUP_COUNT; column++) {
        ANIMC_EACH_PART(part) {
            p_store(&scene_column(scene, column)[id], part, p_rounded(p_all(0.0f)));
        }
    }
    zero_words(&scene->cores[id], sizeof(animc_scene_core));
    zero_words(&scene->details[id], sizeof(animc_scene_detail));

    scene->used[id / 32] &= ~(UINT32_C(1) << (id % 32));
    world->open_word = id / 32 < world->open_word ? id / 32 : world->open_word;
    uint32_t end = scene_end(scene);
    while (end > 0 && !scene_uses(scene, end - 1)) {
        end--;
    }
    world->end = end;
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
    uint32_t model = (uint32_t)scene->details[id].model - 1u;
    return model < scene->script->model_count ? &scene->script->models[model] : &none;
}

static void create(animc_scene *scene, uint32_t id, int32_t model, uint32_t mode) {
    animc_scene_detail *detail = &scene->details[id];
    animc_scene_claim(scene, id);
    scene->cores[id].mode = mode;
    scene->cores[id].flag = ANIMC_FLAG_NEW;
    detail->model = (uint16_t)(model >= 0 && model < 0xFFFF ? model + 1 : 0);
}

int animc_scene_spawn(animc_scene *scene, int model, uint32_t mode, int list) {
    uint32_t id = lowest_free_id(scene);
    if (id >= scene->capacity) {
        return -1;
    }
    create(scene, id, model, mode);
    const animc_scene_model_row *row = animc_scene_model_of(scene, id);
    float *scale = scene_group(scene, id, ANIMC_SCALE);
    scale[0] = scale[1] = scale[2] = 1.0f;
    scene_group(scene, id, ANIMC_EFX)[0] = 256.0f;
    scene_copy3(scene->details[id].reach, row->reach);
    animc_scene_set_cells(scene, (int)id, row->cell_count, row->cell_wait);
    animc_scene_set_speed(scene, (int)id, row->speed);
    animc_scene_start(scene, (int)id, list, 0);
    return (int)id;
}

void animc_scene_delete(animc_scene *scene, int id) {
    if (animc_scene_exists(scene, id)) {
        animc_scene_release(scene, (uint32_t)id);
    }
}

/* ---- The opening scene ---- */

static void open_object(animc_scene *scene, const animc_scene_opening *object) {
    uint32_t id = (uint32_t)object->id;
    animc_scene_detail *detail = &scene->details[id];
    create(scene, id, object->model, object->mode);
    scene_copy3(scene_group(scene, id, ANIMC_POS), object->pos);
    scene_copy3(scene_group(scene, id, ANIMC_ANG), object->ang);
    scene_copy3(scene_group(scene, id, ANIMC_SCALE), object->scale);
    scene_copy3(scene_group(scene, id, ANIMC_DIR), object->dir);
    scene_copy3(scene_group(scene, id, ANIMC_EFX), object->efx);
    scene_copy3(scene_group(scene, id, ANIMC_WORK), object->work);
    scene_copy3(detail->reach, object->reach);
    detail->clip = object->clip;
    detail->next_clip = object->next_clip;
    detail->queued = object->queued;
    animc_scene_set_groups(scene, object->id, object->mygroup, object->colgroup);
    animc_scene_set_cells(scene, object->id, object->cell_count, object->cell_wait);
    animc_scene_set_speed(scene, object->id, object->speed);
    for (int slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        animc_scene_start(scene, object->id, object->lists[slot], slot);
    }
}

bool animc_scene_reset(animc_scene *scene, uint32_t seed) {
    const animc_script *script = scene->script;
    animc_scene_clear(scene);
    scene_copy3(scene->world->low.v, script->border_low);
    scene_copy3(scene->world->high.v, script->border_high);
    scene->world->ground = script->ground;
    scene->world->wrap = script->wrap;
    scene->world->random = animc_random_seed(seed);
    for (uint32_t i = 0; i < script->object_count; i++) {
        if ((uint32_t)script->objects[i].id >= scene->capacity) {
            return false;
        }
        open_object(scene, &script->objects[i]);
    }
    return true;
}

/* ---- Reading and changing an object ---- */

bool animc_scene_exists(const animc_scene *scene, int id) {
    return (uint32_t)id < scene->capacity && scene_uses(scene, (uint32_t)id);
}

bool animc_scene_alive(const animc_scene *scene, int id) {
    return (uint32_t)id < scene->capacity && scene->cores[id].flag != 0;
}

int animc_scene_next(const animc_scene *scene, int after) {
    uint32_t end = scene_end(scene);
    for (uint32_t id = after < 0 ? 0 : (uint32_t)after + 1; id < end; id++) {
        if (scene_uses(scene, id)) {
            return (int)id;
        }
    }
    return -1;
}

int animc_scene_model(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? scene->details[id].model - 1 : ANIMC_NO_MODEL;
}

static bool has_group(const animc_scene *scene, int id, int group) {
    return animc_scene_exists(scene, id) && (unsigned)group < ANIMC_GROUP_COUNT;
}

const float *animc_scene_get(const animc_scene *scene, int id, int group) {
    static const float zeros[3] = {0.0f, 0.0f, 0.0f};
    return has_group(scene, id, group) ? scene_group(scene, (uint32_t)id, (unsigned)group) : zeros;
}

void animc_scene_set(animc_scene *scene, int id, int group, float x, float y, float z) {
    if (has_group(scene, id, group)) {
        animc_fv_set(scene_group(scene, (uint32_t)id, (unsigned)group), x, y, z);
    }
}

void animc_scene_add(animc_scene *scene, int id, int group, float x, float y, float z) {
    if (has_group(scene, id, group)) {
        animc_fv_add(scene_group(scene, (uint32_t)id, (unsigned)group), x, y, z);
    }
}

uint32_t animc_scene_field(const animc_scene *scene, int id, int field) {
    if (!animc_scene_exists(scene, id) || (unsigned)field >= ANIMC_FIELD_COUNT) {
        return 0;
    }
    if (field == ANIMC_FIELD_MODE) {
        return scene->cores[id].mode;
    }
    return field == ANIMC_FIELD_FLAG ? scene->cores[id].flag
                                     : *scene_detail_field(scene, (uint32_t)id, field);
}

void animc_scene_set_field(animc_scene *scene, int id, int field, uint32_t value) {
    if (!animc_scene_exists(scene, id) || (unsigned)field >= ANIMC_FIELD_COUNT) {
        return;
    }
    if (field == ANIMC_FIELD_MODE) {
        scene->cores[id].mode = value;
    } else if (field == ANIMC_FIELD_FLAG) {
        scene->cores[id].flag = (uint16_t)value;
    } else {
        *scene_detail_field(scene, (uint32_t)id, field) = (uint16_t)value;
    }
}

void animc_scene_set_mode(animc_scene *scene, int id, uint32_t bits, int how) {
    if (animc_scene_exists(scene, id)) {
        scene->cores[id].mode = scene_change_bits(scene->cores[id].mode, bits, how);
    }
}

void animc_scene_set_groups(animc_scene *scene, int id, uint16_t is, uint16_t seeks) {
    animc_scene_set_field(scene, id, ANIMC_FIELD_MYGROUP, is);
    animc_scene_set_field(scene, id, ANIMC_FIELD_COLGROUP, seeks);
}

void animc_scene_set_reach(animc_scene *scene, int id, float x, float y, float z) {
    if (animc_scene_exists(scene, id)) {
        animc_fv_set(scene->details[id].reach, x, y, z);
    }
}

int animc_scene_find(const animc_scene *scene, int after, uint32_t excluded_modes,
                     uint16_t groups) {
    uint32_t end = scene_end(scene);
    for (uint32_t id = after < 0 ? 0 : (uint32_t)after + 1; id < end; id++) {
        if ((*scene_detail_field(scene, id, ANIMC_FIELD_MYGROUP) & groups) != 0 &&
            scene->cores[id].flag != 0 && (scene->cores[id].mode & excluded_modes) == 0) {
            return (int)id;
        }
    }
    return -1;
}

int animc_scene_start(animc_scene *scene, int id, int list, int slot) {
    const animc_script *script = scene->script;
    if (!animc_scene_exists(scene, id) || (list >= 0 && (uint32_t)list >= script->list_count)) {
        return -1;
    }
    animc_scene_core *core = &scene->cores[id];
    if (slot < 0) {
        for (slot = 0; slot < ANIMC_SLOT_COUNT && core->cursors[slot] != 0;) {
            slot++;
        }
    }
    if (slot >= ANIMC_SLOT_COUNT) {
        return -1;
    }
    /* Even an empty list holds its slot until the next frame. */
    uint32_t row = list < 0 ? 0 : script->list_rows[list];
    core->cursors[slot] = row | scene_cursor(script, row);
    core->clocks[slot] = 0;
    scene->details[id].aims = 0;
    return slot;
}

int animc_scene_running(const animc_scene *scene, int id, int slot) {
    if (!animc_scene_exists(scene, id) || (unsigned)slot >= ANIMC_SLOT_COUNT) {
        return ANIMC_NO_LIST;
    }
    uint32_t row = scene_row(scene->script, scene->cores[id].cursors[slot]);
    uint32_t begun = 0; /* lists that start at or before the row */
    for (uint32_t limit = scene->script->list_count; begun < limit;) {
        uint32_t middle = begun + (limit - begun) / 2;
        if (scene->script->list_rows[middle] <= row) {
            begun = middle + 1;
        } else {
            limit = middle;
        }
    }
    return (int)begun - 1;
}

void animc_scene_set_parent(animc_scene *scene, int id, int parent) {
    if (animc_scene_exists(scene, id)) {
        bool follows = (uint32_t)parent < scene->capacity;
        scene->world->followers += (uint32_t)(follows - (scene->details[id].parent != 0));
        scene->details[id].parent = (uint16_t)(follows ? parent + 1 : 0);
    }
}

const int16_t *animc_scene_uv(const animc_scene *scene, int id) {
    static const int16_t zeros[2] = {0, 0};
    return animc_scene_exists(scene, id) ? scene->details[id].uv : zeros;
}

int animc_scene_cell(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? scene->details[id].cell : 0;
}

void animc_scene_set_cells(animc_scene *scene, int id, uint16_t count, uint16_t wait) {
    if (animc_scene_exists(scene, id)) {
        animc_scene_detail *detail = &scene->details[id];
        detail->cell = 0;
        detail->cell_age = 0;
        detail->cell_count = count;
        detail->cell_wait = wait;
    }
}

/* ---- The world ---- */

void animc_scene_set_border(animc_scene *scene, float x, float y, float z, int how) {
    float *low = scene->world->low.v;
    float *high = scene->world->high.v;
    if (how == ANIMC_BORDER_SIZE) {
        animc_fv_set(high, f_mul(x, 0.5f), f_mul(y, 0.5f), f_mul(z, 0.5f));
        animc_fv_set(low, -high[0], -high[1], -high[2]);
    } else if (how == ANIMC_BORDER_LOW) {
        animc_fv_set(low, x, y, z);
    } else if (how == ANIMC_BORDER_HIGH) {
        animc_fv_set(high, x, y, z);
    }
}

void animc_scene_set_wrap(animc_scene *scene, unsigned axes) {
    scene->world->wrap = axes & 7u;
}

void animc_scene_set_ground(animc_scene *scene, float y) {
    scene->world->ground = y;
}
