/* The calls that read and change an object, or the world. */
#include "animc_scene_pool.h"

/* ---- Objects ---- */

bool animc_scene_exists(const animc_scene *scene, int id) {
    return (uint32_t)id < scene->capacity && animc_pool_uses(scene, (uint32_t)id);
}

bool animc_scene_alive(const animc_scene *scene, int id) {
    return (uint32_t)id < scene->capacity && scene->cores[id].flag != 0;
}

int animc_scene_next(const animc_scene *scene, int after) {
    uint32_t end = animc_pool_end(scene);
    for (uint32_t id = after < 0 ? 0 : (uint32_t)after + 1; id < end; id++) {
        if (animc_pool_uses(scene, id)) {
            return (int)id;
        }
    }
    return -1;
}

int animc_scene_model(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? (int)animc_pool_detail(scene, (uint32_t)id)->model - 1
                                         : ANIMC_NO_MODEL;
}

static bool has_group(const animc_scene *scene, int id, int group) {
    return animc_scene_exists(scene, id) && (unsigned)group < ANIMC_GROUP_COUNT &&
           scene->columns[group] != NULL;
}

const float *animc_scene_get(const animc_scene *scene, int id, int group) {
    static const float zeros[3] = {0.0f, 0.0f, 0.0f};
    if (!animc_scene_exists(scene, id) || (unsigned)group >= ANIMC_GROUP_COUNT) {
        return zeros;
    }
    return scene->columns[group] != NULL
               ? animc_pool_group(scene, (uint32_t)id, (unsigned)group)
               : animc_scene_default(scene->script, (uint32_t)id,
                                     animc_scene_model(scene, id) != ANIMC_NO_MODEL,
                                     (unsigned)group);
}

void animc_scene_set(animc_scene *scene, int id, int group, float x, float y, float z) {
    if (has_group(scene, id, group)) {
        animc_fv_set(animc_pool_group(scene, (uint32_t)id, (unsigned)group), x, y, z);
    }
}

void animc_scene_add(animc_scene *scene, int id, int group, float x, float y, float z) {
    if (has_group(scene, id, group)) {
        animc_fv_add(animc_pool_group(scene, (uint32_t)id, (unsigned)group), x, y, z);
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
                                     : *animc_pool_field(scene, (uint32_t)id, field);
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
        *animc_pool_field(scene, (uint32_t)id, field) = (uint16_t)value;
    }
}

void animc_scene_set_mode(animc_scene *scene, int id, uint32_t bits, int how) {
    if (animc_scene_exists(scene, id)) {
        scene->cores[id].mode = animc_pool_change_bits(scene->cores[id].mode, bits, how);
    }
}

void animc_scene_set_groups(animc_scene *scene, int id, uint16_t is, uint16_t seeks) {
    animc_scene_set_field(scene, id, ANIMC_FIELD_MYGROUP, is);
    animc_scene_set_field(scene, id, ANIMC_FIELD_COLGROUP, seeks);
}

void animc_scene_set_reach(animc_scene *scene, int id, float x, float y, float z) {
    if (animc_scene_exists(scene, id) && scene->record.reach != 0) {
        animc_fv_set((float *)animc_pool_record(scene, (uint32_t)id, scene->record.reach), x, y, z);
    }
}

int animc_scene_find(const animc_scene *scene, int after, uint32_t excluded_modes,
                     uint16_t groups) {
    uint32_t end = animc_pool_end(scene);
    for (uint32_t id = after < 0 ? 0 : (uint32_t)after + 1; id < end; id++) {
        if ((*animc_pool_field(scene, id, ANIMC_FIELD_MYGROUP) & groups) != 0 &&
            scene->cores[id].flag != 0 && (scene->cores[id].mode & excluded_modes) == 0) {
            return (int)id;
        }
    }
    return -1;
}

void animc_scene_place_cursor(const animc_scene *scene, uint32_t id, unsigned slot, uint32_t row) {
    /* Even an empty list holds its slot until the next frame. */
    animc_pool_slot(scene, id, slot)->cursor = row | animc_pool_cursor(scene->script, row);
    if (slot != 0) {
        animc_pool_sum_up_slots(scene, id);
    }
}

int animc_scene_start(animc_scene *scene, int id, int list, int slot) {
    const animc_script *script = scene->script;
    if (!animc_scene_exists(scene, id) || (list >= 0 && (uint32_t)list >= script->list_count)) {
        return -1;
    }
    if (slot < 0) {
        for (slot = 0; slot < scene->slot_count &&
                       animc_pool_slot(scene, (uint32_t)id, (unsigned)slot)->cursor != 0;) {
            slot++;
        }
    }
    if (slot >= scene->slot_count) {
        return -1;
    }
    animc_scene_place_cursor(scene, (uint32_t)id, (unsigned)slot,
                             list < 0 ? 0 : script->list_rows[list]);
    animc_pool_slot(scene, (uint32_t)id, (unsigned)slot)->clock = 0;
    animc_pool_detail(scene, (uint32_t)id)->aims = 0;
    return slot;
}

int animc_scene_running(const animc_scene *scene, int id, int slot) {
    if (!animc_scene_exists(scene, id) || (unsigned)slot >= scene->slot_count) {
        return ANIMC_NO_LIST;
    }
    uint32_t row =
        animc_pool_row(scene->script, animc_pool_slot(scene, (uint32_t)id, (unsigned)slot)->cursor);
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

/* NULL for a wrong id, and in a pool that has no cells. */
static animc_scene_cells *cells_of(const animc_scene *scene, int id) {
    return animc_scene_exists(scene, id) ? animc_pool_cells(scene, (uint32_t)id) : NULL;
}

const int16_t *animc_scene_uv(const animc_scene *scene, int id) {
    static const int16_t zeros[2] = {0, 0};
    const animc_scene_cells *cells = cells_of(scene, id);
    return cells != NULL ? cells->uv : zeros;
}

int animc_scene_cell(const animc_scene *scene, int id) {
    const animc_scene_cells *cells = cells_of(scene, id);
    return cells != NULL ? (int)cells->cell : 0;
}

void animc_scene_set_cells(animc_scene *scene, int id, uint16_t count, uint16_t wait) {
    animc_scene_cells *cells = cells_of(scene, id);
    if (cells != NULL) {
        cells->cell = 0;
        cells->age = 0;
        cells->count = count;
        cells->wait = wait;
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
