/* The saved form of a scene. Inside the envelope of animc.h, all little-endian:
 *
 *     border low and high (6 floats), ground (float), generator (32), wrap (8)
 *     in version 2: the view (9 floats), the camera's mode (16) and target (16)
 *     the number of objects (16)
 *     for each object, by ascending id, what `transfer_object` lists
 *
 * A script that has emitters or is drawn writes version 2, and any other version 1. Both are read.
 * The form names lists and events by number, not by row, and does not depend on the pool's capacity
 * or on what a lean pool leaves out. One description serves saving, checking and loading, so that
 * they cannot drift apart. */
#include "animc_scene_pool.h"

enum { SHORT_SAVE = 1, LONG_SAVE = 2 };
enum {
    SAVED_WORLD_BYTES = 35,
    SAVED_VIEW_BYTES = 40,
    SAVED_OBJECT_BYTES = 248,
    SAVED_LINK_BYTES = 9
};
enum { SAVED_MODEL_AT = 222 }; /* within an object, after its id */

/* A load checks all the bytes before it changes anything. */
typedef enum save_pass { PASS_SAVE, PASS_CHECK, PASS_LOAD } save_pass;

typedef struct save_channel {
    save_pass pass;
    const uint8_t *in;
    uint8_t *out;
    unsigned version;
    const animc_scene_former *former; /* whose numbers the bytes use; NULL for today's */
    bool refused;
} save_channel;

/* Writes `value` and gives it back, or gives the next number of the bytes. */
static uint32_t transfer_number(save_channel *bytes, uint32_t value, unsigned size) {
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 8 * size; shift += 8) {
        if (bytes->pass == PASS_SAVE) {
            *bytes->out++ = (uint8_t)(value >> shift);
        } else {
            result |= (uint32_t)*bytes->in++ << shift;
        }
    }
    return bytes->pass == PASS_SAVE ? value : result;
}

/* For a member that the pool leaves out: it is saved as `value`, and no other can be loaded. */
static void transfer_fixed(save_channel *bytes, uint32_t value, unsigned size) {
    bytes->refused |= transfer_number(bytes, value, size) != value;
}

static void transfer32(save_channel *bytes, uint32_t *value, unsigned size) {
    uint32_t read = transfer_number(bytes, *value, size);
    if (bytes->pass == PASS_LOAD) {
        *value = read;
    }
}

static void transfer16(save_channel *bytes, uint16_t *value, unsigned size) {
    uint32_t read = transfer_number(bytes, *value, size);
    if (bytes->pass == PASS_LOAD) {
        *value = (uint16_t)read;
    }
}

/* Processors differ in the NaNs that they make, so all are saved as one. */
static void transfer_floats(save_channel *bytes, float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t read = transfer_number(bytes, f_is_nan(values[i]) ? F_NAN : f_bits(values[i]), 4);
        if (bytes->pass == PASS_LOAD) {
            values[i] = f_from_bits(read);
        }
    }
}

static void transfer_fixed_floats(save_channel *bytes, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        transfer_fixed(bytes, f_bits(values[i]), 4);
    }
}

static void transfer_zeros(save_channel *bytes, unsigned size) {
    for (unsigned i = 0; i < size; i++) {
        transfer_fixed(bytes, 0, 1);
    }
}

/* For what only drawing reads, in a script that is not drawn: zeros are saved, and any value loads.
 */
static void transfer_unused(save_channel *bytes, unsigned size) {
    bool refused = bytes->refused;
    transfer_zeros(bytes, size);
    bytes->refused = refused;
}

static void transfer_world(save_channel *bytes, const animc_scene *scene) {
    animc_scene_world *world = scene->world;
    transfer_floats(bytes, world->low.v, 3);
    transfer_floats(bytes, world->high.v, 3);
    transfer_floats(bytes, &world->ground, 1);
    transfer32(bytes, &world->random, 4);
    transfer32(bytes, &world->wrap, 1);
    if (bytes->version == LONG_SAVE && animc_pool_is_drawn(scene)) {
        for (int group = 0; group < 3; group++) {
            transfer_floats(bytes, world->view[group], 3);
        }
        transfer16(bytes, &world->camera_mode, 2);
        transfer16(bytes, &world->camera_target, 2);
    } else if (bytes->version == LONG_SAVE) {
        transfer_unused(bytes, SAVED_VIEW_BYTES);
    }
}

/* Today's number for a saved one. Both are plus 1. */
static uint32_t renumbered(uint32_t saved, const uint16_t *numbers, uint32_t count) {
    return numbers != NULL && saved - 1u < count ? numbers[saved - 1] : saved;
}

/* The row for a saved list and event, or 0. A former list may have had other events. */
static uint32_t saved_row(save_channel *bytes, const animc_script *script, uint32_t list,
                          uint32_t event) {
    if (bytes->former != NULL) {
        list = renumbered(list, bytes->former->lists, bytes->former->list_count);
    }
    if (list == 0 || list > script->list_count) {
        bytes->refused |= list != 0;
        return 0;
    }
    uint32_t start = script->list_rows[list - 1];
    uint32_t end = list < script->list_count ? script->list_rows[list] : script->event_count;
    if (event >= end - start) {
        bytes->refused |= bytes->former == NULL;
        return 0;
    }
    /* A compiled list has code only for the rows at which a frame can start. */
    uint32_t row = start + event;
    while (script->events[start].step != 0 && script->events[row].step == 0 &&
           script->events[row].op != ANIMC_DO_END) {
        row--;
    }
    return row;
}

/* The list plus 1, or 0 (16); the event within it (32); the clock (32). */
static void transfer_slot(save_channel *bytes, const animc_scene *scene, uint32_t id,
                          unsigned number) {
    const animc_script *script = scene->script;
    if (number >= scene->slot_count) {
        transfer_zeros(bytes, 2 + 4 + 4);
        return;
    }
    animc_scene_slot *slot = animc_pool_slot(scene, id, number);
    uint32_t list = (uint32_t)animc_scene_running(scene, (int)id, (int)number) + 1;
    uint32_t event =
        list == 0 ? 0 : animc_pool_row(script, slot->cursor) - script->list_rows[list - 1];
    list = transfer_number(bytes, list, 2);
    event = transfer_number(bytes, event, 4);
    transfer32(bytes, &slot->clock, 4);
    uint32_t row = saved_row(bytes, script, list, event);
    if (bytes->pass == PASS_LOAD) {
        animc_scene_place_cursor(scene, id, number, row);
    }
}

/* The model, plus 1, of the object that is about to be transferred. The defaults of a lean pool
 * depend on it, and come before it in the bytes. */
static uint32_t coming_model(const save_channel *bytes, const animc_scene *scene, uint32_t id) {
    if (bytes->pass == PASS_SAVE) {
        return animc_pool_detail(scene, id)->model;
    }
    uint32_t model = animc_get16(bytes->in + SAVED_MODEL_AT);
    return bytes->former != NULL
               ? renumbered(model, bytes->former->models, bytes->former->model_count)
               : model;
}

static void transfer_reach(save_channel *bytes, const animc_scene *scene, uint32_t id,
                           uint32_t model) {
    static const float ones[3] = {1.0f, 1.0f, 1.0f};
    const animc_script *script = scene->script;
    if (scene->record.reach != 0) {
        transfer_floats(bytes, (float *)animc_pool_record(scene, id, scene->record.reach), 3);
    } else {
        transfer_fixed_floats(
            bytes, model - 1u < script->model_count ? script->models[model - 1].reach : ones, 3);
    }
}

/* A member of an optional part: `member` is NULL where the part is left out. */
static void transfer_optional(save_channel *bytes, uint16_t *member, unsigned size) {
    if (member != NULL) {
        transfer16(bytes, member, size);
    } else {
        transfer_fixed(bytes, 0, size);
    }
}

#define SAVED_MEMBER(part, member) ((part) != NULL ? (uint16_t *)&(part)->member : NULL)

/* The clip's `ended` shares its byte with the family bits, which were added to version 1 later. */
static void transfer_bits(save_channel *bytes, animc_scene_playback *playback,
                          animc_scene_links *links) {
    uint32_t ended = playback != NULL ? 1u : 0u;
    uint32_t family = links != NULL ? (uint32_t)(ANIMC_IS_CHILD | ANIMC_HAS_CHILDREN) : 0u;
    uint32_t bits = transfer_number(bytes,
                                    (playback != NULL ? playback->ended & ended : 0u) |
                                        (links != NULL ? links->family & family : 0u),
                                    1);
    bytes->refused |= (bits & ~(ended | family)) != 0;
    if (bytes->pass == PASS_LOAD && playback != NULL) {
        playback->ended = (uint16_t)(bits & ended);
    }
    if (bytes->pass == PASS_LOAD && links != NULL) {
        links->family = (uint8_t)(bits & family);
    }
}

/* What version 2 adds to an object. */
static void transfer_links(save_channel *bytes, const animc_scene *scene,
                           animc_scene_links *links) {
    transfer_optional(bytes, SAVED_MEMBER(links, emitter), 2);
    if (links == NULL || !animc_pool_is_drawn(scene)) {
        transfer_unused(bytes, SAVED_LINK_BYTES - 2);
        return;
    }
    for (int part = 0; part < ANIMC_LIGHT_PART_COUNT; part++) {
        transfer16(bytes, &links->lights[part], 2);
    }
    uint32_t looks = transfer_number(bytes, links->looks, 1);
    if (bytes->pass == PASS_LOAD) {
        links->looks = (uint8_t)looks;
    }
}

static void transfer_record(save_channel *bytes, const animc_scene *scene, uint32_t id,
                            uint32_t model) {
    animc_scene_detail *detail = animc_pool_detail(scene, id);
    animc_scene_playback *playback = animc_pool_playback(scene, id);
    animc_scene_cells *cells = animc_pool_cells(scene, id);
    animc_scene_links *links = animc_pool_links(scene, id);
    for (int field = ANIMC_FIELD_SHADE; field < ANIMC_FIELD_COUNT; field++) {
        transfer16(bytes, animc_pool_field(scene, id, field), 2);
    }
    transfer_reach(bytes, scene, id, model);
    if (playback != NULL) {
        transfer_floats(bytes, &playback->speed, 1);
        transfer_floats(bytes, &playback->time, 1);
        transfer_floats(bytes, &playback->elapsed, 1);
    } else {
        transfer_zeros(bytes, 3 * 4);
    }
    transfer_number(bytes, model, 2);
    transfer_optional(bytes, SAVED_MEMBER(links, parent), 2);
    transfer16(bytes, &detail->aims, 2);
    transfer_optional(bytes, SAVED_MEMBER(cells, cell), 2);
    transfer_optional(bytes, SAVED_MEMBER(cells, age), 2);
    transfer_optional(bytes, SAVED_MEMBER(cells, count), 2);
    transfer_optional(bytes, SAVED_MEMBER(cells, wait), 2);
    transfer_optional(bytes, SAVED_MEMBER(cells, uv[0]), 2);
    transfer_optional(bytes, SAVED_MEMBER(cells, uv[1]), 2);
    transfer_optional(bytes, SAVED_MEMBER(playback, clip), 2);
    transfer_optional(bytes, SAVED_MEMBER(playback, next_clip), 2);
    transfer_optional(bytes, SAVED_MEMBER(playback, queued), 1);
    transfer_bits(bytes, playback, links);
    if (bytes->version == LONG_SAVE) {
        transfer_links(bytes, scene, links);
    }
}

/* After the id (16). */
static void transfer_object(save_channel *bytes, const animc_scene *scene, uint32_t id) {
    uint32_t model = coming_model(bytes, scene, id);
    for (unsigned slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        transfer_slot(bytes, scene, id, slot);
    }
    for (unsigned column = 0; column < 2 * ANIMC_GROUP_COUNT; column++) {
        if (scene->columns[column] != NULL) {
            transfer_floats(bytes, animc_pool_group(scene, id, column), 3);
        } else {
            transfer_fixed_floats(bytes, animc_scene_default(scene->script, id, model != 0, column),
                                  3);
        }
    }
    transfer32(bytes, &scene->cores[id].mode, 4);
    transfer16(bytes, &scene->cores[id].flag, 2);
    transfer_record(bytes, scene, id, model);
    if (bytes->pass == PASS_LOAD) {
        const animc_scene_playback *playback = animc_pool_playback(scene, id);
        animc_pool_detail(scene, id)->model = (uint16_t)model;
        scene->cores[id].busy |= playback != NULL && playback->speed != 0.0f;
        scene->world->followers += animc_scene_parent(scene, (int)id) != -1;
    }
}

static uint32_t saved_scene_size(unsigned version, uint32_t objects) {
    uint32_t size = ANIMC_SAVE_OVERHEAD + SAVED_WORLD_BYTES + objects * SAVED_OBJECT_BYTES;
    return version == LONG_SAVE ? size + SAVED_VIEW_BYTES + objects * SAVED_LINK_BYTES : size;
}

static void start_pass(save_channel *channel, save_pass pass, const uint8_t *in, uint8_t *out) {
    channel->pass = pass;
    channel->in = in;
    channel->out = out;
    channel->refused = false;
}

size_t animc_scene_save(const animc_scene *scene, uint8_t *bytes, size_t room) {
    save_channel channel;
    channel.version =
        scene->script->emitter_count != 0 || animc_pool_is_drawn(scene) ? LONG_SAVE : SHORT_SAVE;
    channel.former = NULL;
    uint32_t count = 0;
    for (int id = animc_scene_next(scene, -1); id >= 0; id = animc_scene_next(scene, id)) {
        count++;
    }
    uint32_t size = saved_scene_size(channel.version, count);
    if (room < size) {
        return 0;
    }
    start_pass(&channel, PASS_SAVE, NULL, bytes + ANIMC_SAVE_HEAD);
    transfer_world(&channel, scene);
    transfer_number(&channel, count, 2);
    for (int id = animc_scene_next(scene, -1); id >= 0; id = animc_scene_next(scene, id)) {
        transfer_number(&channel, (uint32_t)id, 2);
        transfer_object(&channel, scene, (uint32_t)id);
    }
    animc_save_seal(bytes, (size_t)size, ANIMC_SAVED_SCENE, (uint8_t)channel.version,
                    scene->script->fingerprint);
    return (size_t)size;
}

static bool read_saved_scene(save_channel *channel, save_pass pass, animc_scene *scene,
                             const uint8_t *bytes, size_t size) {
    start_pass(channel, pass, bytes + ANIMC_SAVE_HEAD, NULL);
    transfer_world(channel, scene);
    uint32_t count = transfer_number(channel, 0, 2);
    if (size != saved_scene_size(channel->version, count)) {
        return false;
    }
    for (uint32_t lowest = 0; count > 0; count--) {
        uint32_t id = transfer_number(channel, 0, 2);
        if (id < lowest || id >= scene->capacity) {
            return false;
        }
        lowest = id + 1;
        if (pass == PASS_LOAD) {
            animc_scene_claim(scene, id);
        }
        transfer_object(channel, scene, id);
    }
    return !channel->refused;
}

/* A state from a build that did not draw has no view. Its light may never have been set up, and
 * would leave the scene black. */
static void prepare_for_drawing(animc_scene *scene) {
    const float *colour = animc_scene_get(scene, ANIMC_LIGHT, ANIMC_SCALE);
    bool dark = colour[0] == 1.0f && colour[1] == 1.0f && colour[2] == 1.0f &&
                animc_scene_model(scene, ANIMC_LIGHT) == ANIMC_NO_MODEL;
    for (int group = ANIMC_ANG; dark && group <= ANIMC_DIR; group++) {
        const float *value =
            animc_scene_default(scene->script, ANIMC_LIGHT, false, (unsigned)group);
        animc_scene_set(scene, ANIMC_LIGHT, group, value[0], value[1], value[2]);
    }
    animc_scene_open_view(scene);
}

bool animc_scene_load(animc_scene *scene, const uint8_t *bytes, size_t size) {
    const animc_script *script = scene->script;
    save_channel channel;
    channel.former = NULL;
    channel.version = animc_save_open(bytes, size, ANIMC_SAVED_SCENE, script->fingerprint);
    for (uint32_t i = 0; channel.version == 0 && i < script->former_count; i++) {
        channel.former = &script->formers[i];
        channel.version =
            animc_save_open(bytes, size, ANIMC_SAVED_SCENE, channel.former->fingerprint);
    }
    if ((channel.version != SHORT_SAVE && channel.version != LONG_SAVE) ||
        size < saved_scene_size(channel.version, 0) ||
        !read_saved_scene(&channel, PASS_CHECK, scene, bytes, size)) {
        return false;
    }
    animc_scene_clear(scene);
    read_saved_scene(&channel, PASS_LOAD, scene, bytes, size);
    /* A camera's field of view is never 0, so that marks a view that was not saved. */
    if (animc_pool_is_drawn(scene) && animc_scene_view(scene, ANIMC_EFX)[0] == 0.0f) {
        prepare_for_drawing(scene);
    }
    return true;
}
