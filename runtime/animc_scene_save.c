/* The saved form of a scene, version 1. Inside the envelope of animc.h, all little-endian:
 *
 *     border low and high (6 floats), ground (float), generator (32), wrap (8), objects (16)
 *     then for each object, by ascending id, what `transfer_object` lists
 *
 * It names lists and events by number, not by row, and does not depend on the pool's capacity.
 * One description serves both directions, so that they cannot drift apart. */
#include "animc_scene_private.h"

enum { VERSION = 1, WORLD_BYTES = 35, OBJECT_BYTES = 248, SLOTS_AT = 2, SLOT_BYTES = 10 };

/* Reads from `in` into the scene or, if that is NULL, writes the scene to `out`. */
typedef struct channel {
    const uint8_t *in;
    uint8_t *out;
} channel;

static uint32_t transfer(channel *bytes, uint32_t value, unsigned size) {
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 8 * size; shift += 8) {
        if (bytes->in != NULL) {
            result |= (uint32_t)*bytes->in++ << shift;
        } else {
            *bytes->out++ = (uint8_t)(value >> shift);
        }
    }
    return result;
}

static void transfer32(channel *bytes, uint32_t *value, unsigned size) {
    uint32_t read = transfer(bytes, *value, size);
    if (bytes->in != NULL) {
        *value = read;
    }
}

static void transfer16(channel *bytes, uint16_t *value) {
    uint32_t read = transfer(bytes, *value, 2);
    if (bytes->in != NULL) {
        *value = (uint16_t)read;
    }
}

static void transfer8(channel *bytes, uint8_t *value) {
    uint32_t read = transfer(bytes, *value, 1);
    if (bytes->in != NULL) {
        *value = (uint8_t)read;
    }
}

/* Processors differ in the NaNs that they make, so all are saved as one. */
static void transfer_floats(channel *bytes, float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t read = transfer(bytes, f_is_nan(values[i]) ? F_NAN : f_bits(values[i]), 4);
        if (bytes->in != NULL) {
            values[i] = f_from_bits(read);
        }
    }
}

static void transfer_world(channel *bytes, animc_scene_world *world) {
    transfer_floats(bytes, world->low.v, 3);
    transfer_floats(bytes, world->high.v, 3);
    transfer_floats(bytes, &world->ground, 1);
    transfer32(bytes, &world->random, 4);
    transfer32(bytes, &world->wrap, 1);
}

/* The list plus 1, or 0 (16); the event within it (32); the clock (32). */
static void transfer_slot(channel *bytes, const animc_scene *scene, uint32_t id, int slot) {
    const animc_script *script = scene->script;
    animc_scene_core *core = &scene->cores[id];
    int list = animc_scene_running(scene, (int)id, slot);
    uint32_t event =
        list < 0 ? 0 : scene_row(script, core->cursors[slot]) - script->list_rows[list];
    uint32_t saved_list = transfer(bytes, (uint32_t)(list + 1), 2);
    event = transfer(bytes, event, 4);
    if (saved_list != 0) {
        uint32_t row = script->list_rows[saved_list - 1] + event;
        core->cursors[slot] = row | scene_cursor(script, row);
    }
    transfer32(bytes, &core->clocks[slot], 4);
}

/* After the id (16). */
static void transfer_object(channel *bytes, const animc_scene *scene, uint32_t id) {
    animc_scene_detail *detail = &scene->details[id];
    for (int slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        transfer_slot(bytes, scene, id, slot);
    }
    for (unsigned column = 0; column < 2 * ANIMC_GROUP_COUNT; column++) {
        transfer_floats(bytes, scene_group(scene, id, column), 3);
    }
    transfer32(bytes, &scene->cores[id].mode, 4);
    transfer16(bytes, &scene->cores[id].flag);
    for (int field = ANIMC_FIELD_SHADE; field < ANIMC_FIELD_COUNT; field++) {
        transfer16(bytes, scene_detail_field(scene, id, field));
    }
    transfer_floats(bytes, detail->reach, 3);
    transfer_floats(bytes, &detail->speed, 1);
    transfer_floats(bytes, &detail->time, 1);
    transfer_floats(bytes, &detail->elapsed, 1);
    transfer16(bytes, &detail->model);
    transfer16(bytes, &detail->parent);
    transfer16(bytes, &detail->aims);
    transfer16(bytes, &detail->cell);
    transfer16(bytes, &detail->cell_age);
    transfer16(bytes, &detail->cell_count);
    transfer16(bytes, &detail->cell_wait);
    transfer16(bytes, (uint16_t *)&detail->uv[0]);
    transfer16(bytes, (uint16_t *)&detail->uv[1]);
    transfer16(bytes, (uint16_t *)&detail->clip);
    transfer16(bytes, (uint16_t *)&detail->next_clip);
    transfer8(bytes, &detail->queued);
    transfer8(bytes, &detail->ended);
}

static size_t saved_size(uint32_t objects) {
    return ANIMC_SAVE_OVERHEAD + WORLD_BYTES + (size_t)objects * OBJECT_BYTES;
}

size_t animc_scene_save(const animc_scene *scene, uint8_t *bytes, size_t room) {
    uint32_t count = 0;
    for (int id = animc_scene_next(scene, -1); id >= 0; id = animc_scene_next(scene, id)) {
        count++;
    }
    if (room < saved_size(count)) {
        return 0;
    }
    channel out;
    out.in = NULL;
    out.out = bytes + ANIMC_SAVE_HEAD;
    transfer_world(&out, scene->world);
    transfer(&out, count, 2);
    for (int id = animc_scene_next(scene, -1); id >= 0; id = animc_scene_next(scene, id)) {
        transfer(&out, (uint32_t)id, 2);
        transfer_object(&out, scene, (uint32_t)id);
    }
    animc_save_seal(bytes, saved_size(count), ANIMC_SAVED_SCENE, VERSION,
                    scene->script->fingerprint);
    return saved_size(count);
}

static bool slot_is_valid(const animc_script *script, const uint8_t *slot) {
    uint32_t list = animc_get16(slot);
    if (list == 0 || list > script->list_count) {
        return list == 0;
    }
    uint32_t end = list < script->list_count ? script->list_rows[list] : script->event_count;
    return animc_get32(slot + 2) < end - script->list_rows[list - 1];
}

static bool objects_are_valid(const animc_scene *scene, const uint8_t *object, uint32_t count) {
    for (uint32_t lowest = 0; count > 0; count--, object += OBJECT_BYTES) {
        uint32_t id = animc_get16(object);
        if (id < lowest || id >= scene->capacity) {
            return false;
        }
        lowest = id + 1;
        for (int slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
            if (!slot_is_valid(scene->script, object + SLOTS_AT + slot * SLOT_BYTES)) {
                return false;
            }
        }
    }
    return true;
}

bool animc_scene_load(animc_scene *scene, const uint8_t *bytes, size_t size) {
    if (size < saved_size(0) ||
        animc_save_open(bytes, size, ANIMC_SAVED_SCENE, scene->script->fingerprint) != VERSION) {
        return false;
    }
    const uint8_t *objects = bytes + ANIMC_SAVE_HEAD + WORLD_BYTES;
    uint32_t count = animc_get16(objects - 2);
    if (size != saved_size(count) || !objects_are_valid(scene, objects, count)) {
        return false;
    }
    channel in;
    in.in = bytes + ANIMC_SAVE_HEAD;
    in.out = NULL;
    animc_scene_clear(scene);
    transfer_world(&in, scene->world);
    for (in.in = objects; count > 0; count--) {
        uint32_t id = transfer(&in, 0, 2);
        animc_scene_claim(scene, id);
        transfer_object(&in, scene, id);
        animc_scene_set_speed(scene, (int)id, scene->details[id].speed);
        scene->world->followers += scene->details[id].parent != 0;
    }
    return true;
}
