// Finds the parts of an object that a script uses, so that --lean can leave the others out. A part
// is used if anything in the script could make it differ from its default.
#include "hsp/script.h"

#include "animc_scene_pool.h"
#include "hsp/words.h"

#include <string.h>

const HspPart hsp_parts[] = {
    {"ang", ANIMC_HOLDS_GROUP(ANIMC_ANG)},
    {"scale", ANIMC_HOLDS_GROUP(ANIMC_SCALE)},
    {"efx", ANIMC_HOLDS_GROUP(ANIMC_EFX)},
    {"work", ANIMC_HOLDS_GROUP(ANIMC_WORK)},
    {"slot1", ANIMC_HOLDS_SLOT(1)},
    {"slot2", ANIMC_HOLDS_SLOT(2)},
    {"slot3", ANIMC_HOLDS_SLOT(3)},
    {"reach", ANIMC_HOLDS_REACH},
    {"clip", ANIMC_HOLDS_CLIP},
    {"cells", ANIMC_HOLDS_CELLS},
    {"links", ANIMC_HOLDS_LINKS},
    {NULL, 0},
};

uint32_t hsp_parts_for_mode(uint32_t mode) {
    return ((mode & (ANIMC_OBJ_LOOKAT | ANIMC_OBJ_XFRONT | ANIMC_OBJ_TREE)) != 0
                ? ANIMC_HOLDS_GROUP(ANIMC_ANG)
                : 0) |
           ((mode & (ANIMC_OBJ_UVANIM | ANIMC_OBJ_UVANIM_1SHOT)) != 0 ? ANIMC_HOLDS_CELLS : 0);
}

static uint32_t parts_for_event(const animc_scene_event *row) {
    const uint32_t work = ANIMC_HOLDS_GROUP(ANIMC_WORK);
    uint32_t group = ANIMC_HOLDS_GROUP(row->group);
    switch (row->op) {
    case ANIMC_DO_WAIT_WORK:
        return work;
    case ANIMC_DO_ADD_WORK:
        return group | work;
    case ANIMC_DO_LINEAR:
    case ANIMC_DO_SPLINE:
        return group | ANIMC_HOLDS_ORIGIN(row->group) |
               ((row->option & ANIMC_TWEEN_FROM_WORK) != 0 ? work : 0);
    case ANIMC_DO_MODE:
        return row->option != ANIMC_BITS_OFF ? hsp_parts_for_mode((uint32_t)row->number) : 0;
    case ANIMC_DO_UV:
        return ANIMC_HOLDS_CELLS;
    case ANIMC_DO_PLAY:
        return ANIMC_HOLDS_CLIP;
    case ANIMC_DO_AIM:
        return group | work | ANIMC_HOLDS_GROUP(ANIMC_ANG);
    default:
        return hsp_has_group(row) ? group : 0;
    }
}

static bool same_bits(const float a[3], const float b[3]) {
    return f_bits(a[0]) == f_bits(b[0]) && f_bits(a[1]) == f_bits(b[1]) &&
           f_bits(a[2]) == f_bits(b[2]);
}

static uint32_t parts_for_object(const animc_script *tables, const animc_scene_opening *row) {
    static const float ones[3] = {1, 1, 1};
    uint32_t parts = hsp_parts_for_mode(row->mode);
    for (unsigned group = 0; group < ANIMC_GROUP_COUNT; group++) {
        const float *usual = animc_scene_default(tables, (uint32_t)row->id, row->model >= 0, group);
        parts |=
            same_bits(animc_scene_opening_group(row, group), usual) ? 0 : ANIMC_HOLDS_GROUP(group);
    }
    for (unsigned slot = 1; slot < ANIMC_SLOT_COUNT; slot++) {
        parts |= row->lists[slot] >= 0 ? ANIMC_HOLDS_SLOT(slot) : 0;
    }
    const float *reach =
        (uint32_t)row->model < tables->model_count ? tables->models[row->model].reach : ones;
    parts |= same_bits(row->reach, reach) ? 0 : ANIMC_HOLDS_REACH;
    parts |= f_bits(row->speed) != 0 || row->clip != 0 || row->queued ? ANIMC_HOLDS_CLIP : 0;
    parts |= row->cell_count != 0 || row->cell_wait != 0 ? ANIMC_HOLDS_CELLS : 0;
    return parts | (row->parent != 0 || row->emitter != 0 ? ANIMC_HOLDS_LINKS : 0);
}

static uint32_t parts_for_model(const animc_scene_model_row *row) {
    return (f_bits(row->speed) != 0 || row->clip_count != 0 ? ANIMC_HOLDS_CLIP : 0) |
           (row->cell_count != 0 || row->cell_wait != 0 || row->mode != 0 ? ANIMC_HOLDS_CELLS : 0);
}

static uint32_t parts_for_emitter(const animc_scene_emitter *row) {
    return hsp_parts_for_mode(row->object_mode) |
           (row->efx != 256 ? ANIMC_HOLDS_GROUP(ANIMC_EFX) : 0) |
           ((row->mode & ANIMC_EMIT_TURNED) != 0 ? ANIMC_HOLDS_GROUP(ANIMC_ANG) : 0);
}

uint32_t hsp_parts_in_use(const HspScript *script, uint32_t kept) {
    const animc_script *tables = &script->tables;
    uint32_t parts =
        kept | script->used_by_game | ANIMC_HOLDS_GROUP(ANIMC_POS) | ANIMC_HOLDS_GROUP(ANIMC_DIR);
    for (size_t i = 0; i < tables->event_count; i++) {
        parts |= parts_for_event(&tables->events[i]);
    }
    for (size_t i = 0; i < tables->object_count; i++) {
        parts |= parts_for_object(tables, &tables->objects[i]);
    }
    for (size_t i = 0; i < tables->model_count; i++) {
        parts |= parts_for_model(&tables->models[i]);
    }
    for (size_t i = 0; i < tables->emitter_count; i++) {
        parts |= parts_for_emitter(&tables->emitters[i]);
    }
    for (size_t i = 0; i < tables->burst_count; i++) {
        parts |= parts_for_emitter(&tables->bursts[i].emitter);
    }
    parts |= script->look != NULL ? ANIMC_HOLDS_LINKS : 0;
    parts |= tables->camera_mode != ANIMC_CAMERA_FREE ? ANIMC_HOLDS_GROUP(ANIMC_ANG) : 0;
    // A slot needs all those below it.
    for (unsigned slot = ANIMC_SLOT_COUNT - 1; slot > 1; slot--) {
        parts |= (parts & ANIMC_HOLDS_SLOT(slot)) != 0 ? ANIMC_HOLDS_SLOT(slot - 1) : 0;
    }
    return parts;
}

uint32_t hsp_parse_parts(Context *context, const char *list) {
    Names known = {0};
    uint32_t parts = 0;
    for (const HspPart *part = hsp_parts; part->name != NULL; part++) {
        names_add(context->arena, &known, str_of(part->name), NULL);
    }
    while (*list != '\0') {
        Str name = {list, strcspn(list, ",")};
        uint32_t number = names_find(&known, name);
        if (number != NAME_NONE) {
            parts |= hsp_parts[number].bit;
        } else if (!str_is(name, "pos") && !str_is(name, "dir")) {
            diag_trouble(context, "usage",
                         "--keep takes ang, scale, efx, work, slot1 to slot3, reach, clip, cells "
                         "and links, not '%.*s'",
                         STR_ARG(name));
            diag_suggest(context, &known, name);
        }
        list += name.length + (list[name.length] == ',');
    }
    return parts;
}
