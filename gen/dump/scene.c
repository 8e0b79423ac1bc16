// A resolved script as text and as JSON.
#include "gen/dump/scene.h"

#include "gen/json.h"
#include "hsp/text.h"
#include "hsp/words.h"

#include <inttypes.h>

static bool looks_ahead(const animc_scene_event *row) {
    return row->op == ANIMC_DO_SPLINE && (row->option & ANIMC_TWEEN_FROM_WORK) == 0;
}

static void put_look(const HspLook *look, Buf *out) {
    for (size_t i = 0; i < look->textures.count; i++) {
        const char *text = hsp_texture_text(out->arena, &look->textures.items[i]);
        if (text != NULL) {
            buf_printf(out, "texture %u: %s\n", (unsigned)i, text);
        }
    }
    for (size_t i = 0; i < look->overlays.count; i++) {
        buf_printf(out, "overlay %u: %s\n", (unsigned)i,
                   hsp_overlay_text(out->arena, &look->overlays.items[i]));
    }
}

void hsp_dump_text(const HspScript *script, Buf *out) {
    Arena *arena = out->arena;
    buf_printf(out, "script, fingerprint %016" PRIx64 "\nworld: %s\n", script->fingerprint,
               hsp_properties_text(arena, hsp_world_properties(arena, script)));
    for (size_t i = 0; i < script->models.count; i++) {
        buf_printf(out, "model %s: %s\n", script->models.items[i].name,
                   hsp_properties_text(arena, hsp_model_properties(arena, script, i)));
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        buf_printf(out, "object %s: %s\n", script->objects.items[i].name,
                   hsp_properties_text(arena, hsp_object_properties(arena, script, i)));
    }
    for (size_t i = 0; i < script->emitters.count; i++) {
        buf_printf(out, "emitter %s: %s\n", script->emitters.items[i].name,
                   hsp_properties_text(arena, hsp_emitter_properties(arena, script, i)));
    }
    for (size_t i = 0; i < script->bursts.count; i++) {
        buf_printf(out, "hgemit %u: %s\n", (unsigned)i, hsp_burst_text(arena, script, i));
    }
    if (script->look != NULL) {
        put_look(script->look, out);
    }
    for (size_t i = 0; i < script->aliases.count; i++) {
        buf_printf(out, "list %s is %s\n", script->aliases.items[i].name,
                   script->lists.items[script->aliases.items[i].list].name);
    }
    for (size_t i = 0; i < script->lists.count; i++) {
        const HspList *list = &script->lists.items[i];
        buf_printf(out, "\nlist %s\n", list->name);
        for (size_t k = 0; k < list->events.count; k++) {
            const HspEvent *event = &list->events.items[k];
            buf_printf(out, "%4u  %s", (unsigned)k, hsp_event_text(arena, script, event));
            if (looks_ahead(&event->row)) {
                buf_printf(out, ", then towards %s", hsp_vector_text(arena, event->row.next));
            }
            buf_put(out, event->reachable ? "\n" : "  (never reached)\n");
        }
    }
}

static void json_vector(Json *json, const char *key, const float xyz[3]) {
    json_open_array(json, key);
    json_one_line(json);
    for (size_t axis = 0; axis < 3; axis++) {
        json_float(json, NULL, xyz[axis]);
    }
    json_close_array(json);
}

static void json_list_name(Json *json, const char *key, const HspScript *script, int32_t list) {
    json_string(json, key, list < 0 ? NULL : hsp_list_name(script, list));
}

static void json_model_name(Json *json, const char *key, const HspScript *script, int32_t model) {
    json_string(json, key, model < 0 ? NULL : hsp_model_name(json->out->arena, script, model));
}

static void json_group_event(Json *json, const HspEvent *event) {
    const animc_scene_event *row = &event->row;
    bool tween = hsp_is_tween(row);
    json_string(json, "group", hsp_groups[row->group]);
    if (row->op != ANIMC_DO_ADD_WORK && !(tween && (row->option & ANIMC_TWEEN_FROM_WORK) != 0)) {
        json_vector(json, "value", row->value);
    }
    if (tween) {
        json_integer(json, "frames", event->frames);
        json_bool(json, "relative", (row->option & ANIMC_TWEEN_RELATIVE) != 0);
        json_bool(json, "from_work", (row->option & ANIMC_TWEEN_FROM_WORK) != 0);
    }
    if (looks_ahead(row)) {
        json_vector(json, "next", row->next);
    } else if (row->op == ANIMC_DO_RANDOM) {
        json_vector(json, "high", event->high);
    } else if (row->op == ANIMC_DO_AIM) {
        json_integer(json, "mode", row->option);
        json_integer(json, "object", row->number);
    }
}

static void json_operands(Json *json, const HspScript *script, const HspEvent *event) {
    static const char *const changes[] = {"on", "off", "set"};
    const animc_scene_event *row = &event->row;
    switch (row->op) {
    case ANIMC_DO_WAIT:
        json_integer(json, "frames", event->frames);
        json_integer(json, "lasts", (int64_t)row->number + 1);
        break;
    case ANIMC_DO_WAIT_WORK:
        break;
    case ANIMC_DO_JUMP:
    case ANIMC_DO_CHANCE:
        json_integer(json, "to", row->number);
        json_integer(json, "percent", row->op == ANIMC_DO_JUMP ? 100 : row->option);
        break;
    case ANIMC_DO_MODE:
    case ANIMC_DO_FIELD:
        json_string(json, "field", str_lower(json->out->arena, str_of(hsp_fields[row->group])));
        json_string(json, "change", changes[row->option]);
        json_integer(json, "value", (uint32_t)row->number);
        break;
    case ANIMC_DO_EPRIM:
        json_model_name(json, "model", script, row->number);
        json_integer(json, "parameter", row->option);
        json_float(json, "value", row->value[0]);
        json_float(json, "high", event->high[0]);
        break;
    case ANIMC_DO_UV:
        json_integer(json, "u", row->number);
        json_integer(json, "v", row->option);
        break;
    case ANIMC_DO_SPAWN:
        json_model_name(json, "model", script, row->option);
        json_list_name(json, "list", script, row->number);
        break;
    case ANIMC_DO_PLAY:
        json_integer(json, "clip", row->number);
        json_bool(json, "queued", row->option != 0);
        json_float(json, "speed", row->rate);
        break;
    default:
        json_group_event(json, event);
        break;
    }
}

static void json_list(Json *json, const HspScript *script, const HspList *list) {
    json_open_object(json, NULL);
    json_string(json, "name", list->name);
    json_open_array(json, "events");
    for (size_t i = 0; i < list->events.count; i++) {
        json_open_object(json, NULL);
        json_one_line(json);
        json_string(json, "op", hsp_op_name(list->events.items[i].row.op));
        json_operands(json, script, &list->events.items[i]);
        json_bool(json, "reachable", list->events.items[i].reachable);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void json_emitter(Json *json, const HspScript *script, const HspEmitter *emitter,
                         bool is_burst) {
    const animc_scene_emitter *row = &emitter->row;
    json_open_object(json, NULL);
    json_one_line(json);
    json_string(json, "name", emitter->name);
    if (is_burst) {
        json_vector(json, "pos", emitter->pos);
    }
    json_integer(json, "mode", row->mode);
    json_integer(json, "count", row->count);
    json_integer(json, "random_count", row->more);
    json_model_name(json, "model", script, row->model);
    json_integer(json, "model_choices", row->model_choices);
    json_list_name(json, "list", script, row->list);
    json_integer(json, "list_choices", row->list_choices);
    json_integer(json, "object_mode", row->object_mode);
    json_float(json, "efx", row->efx);
    json_vector(json, "size", row->size);
    json_float(json, "speed", row->speed);
    json_float(json, "random_speed", row->more_speed);
    json_vector(json, "angmul", row->turns);
    json_vector(json, "angopt", row->angles);
    json_integer(json, "mygroup", row->mygroup);
    json_integer(json, "colgroup", row->colgroup);
    json_close_object(json);
}

static void json_emitters(Json *json, const HspScript *script) {
    json_open_array(json, "emitters");
    for (size_t i = 0; i < script->emitters.count; i++) {
        json_emitter(json, script, &script->emitters.items[i], false);
    }
    json_close_array(json);
    json_open_array(json, "bursts");
    for (size_t i = 0; i < script->bursts.count; i++) {
        json_emitter(json, script, &script->bursts.items[i], true);
    }
    json_close_array(json);
}

// A look is given in the words of the text form.
static void json_properties(Json *json, const char *key, HspProperties properties) {
    json_open_object(json, key);
    for (size_t i = 0; i < properties.count; i++) {
        json_string(json, properties.items[i].name, properties.items[i].value);
    }
    json_close_object(json);
}

static void json_look(Json *json, const HspScript *script) {
    Arena *arena = json->out->arena;
    HspProperties stage = {0};
    hsp_add_stage_properties(arena, &stage, script);
    json_properties(json, "look", stage);
    json_open_array(json, "textures");
    for (size_t i = 0; i < script->look->textures.count; i++) {
        json_string(json, NULL, hsp_texture_text(arena, &script->look->textures.items[i]));
    }
    json_close_array(json);
    json_open_array(json, "overlays");
    for (size_t i = 0; i < script->look->overlays.count; i++) {
        json_string(json, NULL, hsp_overlay_text(arena, &script->look->overlays.items[i]));
    }
    json_close_array(json);
}

static void json_model(Json *json, const HspScript *script, size_t index) {
    const HspModel *model = &script->models.items[index];
    const animc_scene_model_row *row = &script->tables.models[index];
    json_open_object(json, NULL);
    json_one_line(json);
    json_string(json, "name", model->name);
    json_string(json, "command", model->command);
    json_float(json, "speed", row->speed);
    json_vector(json, "collision_scale", row->reach);
    json_integer(json, "cells", row->cell_count);
    json_integer(json, "cell_wait", row->cell_wait);
    if (script->look != NULL) {
        HspProperties look = {0};
        hsp_add_look_properties(json->out->arena, &look, &script->look->models.items[index]);
        json_properties(json, "look", look);
    }
    json_open_array(json, "clips");
    for (size_t i = 0; i < model->files.count; i++) {
        json_open_object(json, NULL);
        json_string(json, "file", model->files.items[i].text.data);
        json_float(json, "milliseconds", script->tables.clip_lengths[row->first_clip + i]);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void json_object(Json *json, const HspScript *script, const HspObject *object) {
    const animc_scene_opening *row = &object->row;
    const float *groups[] = {row->pos, row->ang, row->scale, row->dir, row->efx, row->work};
    json_open_object(json, NULL);
    json_one_line(json);
    json_string(json, "name", object->name);
    json_integer(json, "id", row->id);
    json_model_name(json, "model", script, row->model);
    json_integer(json, "mode", row->mode);
    for (size_t group = 0; group < ANIMC_GROUP_COUNT; group++) {
        json_vector(json, hsp_groups[group], groups[group]);
    }
    json_open_array(json, "slots");
    for (size_t slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        json_list_name(json, NULL, script, row->lists[slot]);
    }
    json_close_array(json);
    json_integer(json, "mygroup", row->mygroup);
    json_integer(json, "colgroup", row->colgroup);
    json_vector(json, "collision_scale", row->reach);
    json_integer(json, "clip", row->clip);
    if (row->queued) {
        json_integer(json, "next_clip", row->next_clip);
    }
    json_float(json, "speed", row->speed);
    if (row->parent != 0) {
        json_integer(json, "parent", row->parent - 1);
    }
    if (row->emitter != 0) {
        json_string(json, "emitter", script->emitters.items[row->emitter - 1].name);
    }
    if (script->look != NULL) {
        json_open_array(json, "lights");
        for (size_t part = 0; part < ANIMC_LIGHT_PART_COUNT; part++) {
            json_integer(json, NULL, row->lights[part] != 0 ? row->lights[part] - 1 : ANIMC_LIGHT);
        }
        json_close_array(json);
        json_bool(json, "sees_far", row->sees_far);
    }
    json_close_object(json);
}

void hsp_dump_json(const HspScript *script, Buf *out) {
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_string(&json, "kind", "script");
    json_integer(&json, "version", 1);
    json_string(&json, "fingerprint", str_format(out->arena, "%016" PRIx64, script->fingerprint));
    json_integer(&json, "capacity", script->capacity);
    json_vector(&json, "border_low", script->tables.border_low);
    json_vector(&json, "border_high", script->tables.border_high);
    json_integer(&json, "wrap", script->tables.wrap);
    json_float(&json, "ground", script->tables.ground);
    json_open_array(&json, "models");
    for (size_t i = 0; i < script->models.count; i++) {
        json_model(&json, script, i);
    }
    json_close_array(&json);
    json_open_array(&json, "objects");
    for (size_t i = 0; i < script->objects.count; i++) {
        json_object(&json, script, &script->objects.items[i]);
    }
    json_close_array(&json);
    json_open_array(&json, "lists");
    for (size_t i = 0; i < script->lists.count; i++) {
        json_list(&json, script, &script->lists.items[i]);
    }
    json_close_array(&json);
    if (script->emitters.count != 0) {
        json_emitters(&json, script);
    }
    if (script->look != NULL) {
        json_look(&json, script);
    }
    json_open_object(&json, "aliases");
    for (size_t i = 0; i < script->aliases.count; i++) {
        json_list_name(&json, script->aliases.items[i].name, script,
                       (int32_t)script->aliases.items[i].list);
    }
    json_close_object(&json);
    json_close_object(&json);
}
