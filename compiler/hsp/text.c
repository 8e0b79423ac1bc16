// Events and objects in words.
#include "hsp/text.h"

#include "base/real.h"
#include "hsp/words.h"

#include <string.h>

const char *hsp_op_name(unsigned op) {
    static const char *const names[] = {
        "end",  "wait",  "wait_work", "jump",   "chance", "add", "add_work", "linear", "spline",
        "mode", "eprim", "set",       "random", "field",  "uv",  "spawn",    "play",   "aim"};
    return names[op];
}

const char *hsp_number_text(Arena *arena, float value) {
    Buf out = buf_new(arena);
    real_put_float(&out, value == 0 ? 0 : value);
    return buf_text(&out);
}

static void put_vector(Buf *out, const float xyz[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        buf_put(out, axis == 0 ? "(" : ", ");
        real_put_float(out, xyz[axis] == 0 ? 0 : xyz[axis]);
    }
    buf_char(out, ')');
}

const char *hsp_vector_text(Arena *arena, const float xyz[3]) {
    Buf out = buf_new(arena);
    put_vector(&out, xyz);
    return buf_text(&out);
}

const char *hsp_mode_text(Arena *arena, uint32_t mode, const char *prefix, const char *between) {
    Buf out = buf_new(arena);
    for (const HspConstant *known = hsp_modes; known->name != NULL; known++) {
        if ((mode & known->value) != 0) {
            buf_printf(&out, "%s%s%s", out.length != 0 ? between : "", prefix, known->name);
            mode &= ~known->value;
        }
    }
    if (mode != 0) {
        buf_printf(&out, "%s0x%X", out.length != 0 ? between : "", (unsigned)mode);
    }
    return out.length != 0 ? buf_text(&out) : "0";
}

const char *hsp_list_name(const HspScript *script, int32_t list) {
    return list < 0 ? "none" : script->lists.items[list].name;
}

const char *hsp_model_name(Arena *arena, const HspScript *script, int32_t model) {
    if (model < 0) {
        return "none";
    }
    return (size_t)model < script->models.count ? script->models.items[model].name
                                                : str_format(arena, "model %d", (int)model);
}

static void put_tween(Buf *out, const HspEvent *event) {
    const animc_scene_event *row = &event->row;
    buf_printf(out, "%s %s %s ", row->op == ANIMC_DO_SPLINE ? "spline" : "move",
               hsp_groups[row->group], (row->option & ANIMC_TWEEN_RELATIVE) != 0 ? "by" : "to");
    if ((row->option & ANIMC_TWEEN_FROM_WORK) != 0) {
        buf_put(out, "work");
    } else {
        put_vector(out, row->value);
    }
    buf_printf(out, " over %d", (int)event->frames);
}

static void put_field(Buf *out, const animc_scene_event *row) {
    static const char *const verbs[] = {"turn on", "turn off", "set"};
    if (row->group == ANIMC_FIELD_FLAG && row->option == ANIMC_BITS_REPLACE && row->number == 0) {
        buf_put(out, "delete the object");
        return;
    }
    buf_printf(out, "%s %s %s", verbs[row->option],
               str_lower(out->arena, str_of(hsp_fields[row->group])),
               row->option == ANIMC_BITS_REPLACE ? "to " : "");
    if (row->op == ANIMC_DO_MODE) {
        buf_put(out, hsp_mode_text(out->arena, (uint32_t)row->number, "OBJ_", "|"));
    } else {
        buf_integer(out, row->number);
    }
}

static void put_rare_event(Buf *out, const HspScript *script, const HspEvent *event) {
    Arena *arena = out->arena;
    const animc_scene_event *row = &event->row;
    switch (row->op) {
    case ANIMC_DO_EPRIM:
        buf_printf(out, "set parameter %d of %s to %s", (int)row->option,
                   row->number < 0 ? "its model" : hsp_model_name(arena, script, row->number),
                   hsp_number_text(arena, row->value[0]));
        if (row->next[0] != 0) {
            buf_printf(out, " .. %s", hsp_number_text(arena, event->high[0]));
        }
        break;
    case ANIMC_DO_UV:
        buf_printf(out, "set uv to (%d, %d)", (int)row->number, (int)row->option);
        break;
    case ANIMC_DO_SPAWN:
        buf_printf(out, "spawn %s running %s", hsp_model_name(arena, script, row->option),
                   hsp_list_name(script, row->number));
        break;
    case ANIMC_DO_PLAY:
        buf_put(out,
                row->number < 0 ? "freeze" : str_format(arena, "play clip %d", (int)row->number));
        buf_put(out, row->option != 0 ? " next" : "");
        if (row->rate != 0) {
            buf_printf(out, " at speed %s", hsp_number_text(arena, row->rate));
        }
        break;
    default:
        buf_printf(out, "aim %s at %s in mode %d by ", hsp_groups[row->group],
                   row->number < 0 ? "work" : str_format(arena, "object %d", (int)row->number),
                   (int)row->option);
        put_vector(out, row->value);
        break;
    }
}

const char *hsp_event_text(Arena *arena, const HspScript *script, const HspEvent *event) {
    const animc_scene_event *row = &event->row;
    Buf out = buf_new(arena);
    switch (row->op) {
    case ANIMC_DO_WAIT:
        return str_format(arena, "wait %d (%u frames)", (int)event->frames,
                          (unsigned)row->number + 1);
    case ANIMC_DO_WAIT_WORK:
        return "wait for work.x";
    case ANIMC_DO_JUMP:
        return str_format(arena, "jump to %d", (int)row->number);
    case ANIMC_DO_CHANCE:
        return str_format(arena, "jump to %d at %d%%", (int)row->number, (int)row->option);
    case ANIMC_DO_ADD_WORK:
        return str_format(arena, "add work to %s", hsp_groups[row->group]);
    case ANIMC_DO_ADD:
        buf_put(&out, "add ");
        put_vector(&out, row->value);
        buf_printf(&out, " to %s", hsp_groups[row->group]);
        break;
    case ANIMC_DO_SET:
    case ANIMC_DO_RANDOM:
        buf_printf(&out, "set %s to ", hsp_groups[row->group]);
        put_vector(&out, row->value);
        if (row->op == ANIMC_DO_RANDOM) {
            buf_put(&out, " .. ");
            put_vector(&out, event->high);
        }
        break;
    case ANIMC_DO_LINEAR:
    case ANIMC_DO_SPLINE:
        put_tween(&out, event);
        break;
    case ANIMC_DO_MODE:
    case ANIMC_DO_FIELD:
        put_field(&out, row);
        break;
    default:
        put_rare_event(&out, script, event);
        break;
    }
    return buf_text(&out);
}

void hsp_add_property(Arena *arena, HspProperties *all, const char *name, const char *value,
                      const char *usual) {
    VEC_PUSH(arena, all, (HspProperty){name, value, strcmp(value, usual) == 0});
}

static const char *cells_text(Arena *arena, unsigned count, unsigned wait) {
    return count == 0 && wait == 0 ? "none" : str_format(arena, "%u, wait %u", count, wait);
}

static const char *object_id_text(Arena *arena, unsigned id_plus_1) {
    return id_plus_1 != 0 ? str_format(arena, "object %u", id_plus_1 - 1) : "none";
}

HspProperties hsp_object_properties(Arena *arena, const HspScript *script, size_t object) {
    static const char *const lights[] = {"light direction from", "light colour from",
                                         "ambient from"};
    static const char *const slots[] = {"slot 0", "slot 1", "slot 2", "slot 3"};
    static const char *const zero = "(0, 0, 0)";
    const animc_scene_opening *row = &script->objects.items[object].row;
    HspProperties all = {0};
    hsp_add_property(arena, &all, "id", str_format(arena, "%d", (int)row->id), "");
    hsp_add_property(arena, &all, "model", hsp_model_name(arena, script, row->model), "none");
    hsp_add_property(arena, &all, "mode", hsp_mode_text(arena, row->mode, "OBJ_", "|"), "0");
    hsp_add_property(arena, &all, "pos", hsp_vector_text(arena, row->pos), zero);
    hsp_add_property(arena, &all, "ang", hsp_vector_text(arena, row->ang), zero);
    hsp_add_property(arena, &all, "scale", hsp_vector_text(arena, row->scale), "(1, 1, 1)");
    hsp_add_property(arena, &all, "dir", hsp_vector_text(arena, row->dir), zero);
    hsp_add_property(arena, &all, "efx", hsp_vector_text(arena, row->efx), "(256, 0, 0)");
    hsp_add_property(arena, &all, "work", hsp_vector_text(arena, row->work), zero);
    for (size_t slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        VEC_PUSH(arena, &all,
                 (HspProperty){slots[slot], hsp_list_name(script, row->lists[slot]),
                               row->lists[slot] < 0});
    }
    hsp_add_property(arena, &all, "mygroup", str_format(arena, "%u", row->mygroup), "0");
    hsp_add_property(arena, &all, "colgroup", str_format(arena, "%u", row->colgroup), "0");
    hsp_add_property(arena, &all, "collision scale", hsp_vector_text(arena, row->reach),
                     "(1, 1, 1)");
    hsp_add_property(arena, &all, "clip", str_format(arena, "%d", row->clip), "0");
    hsp_add_property(arena, &all, "next clip",
                     row->queued ? str_format(arena, "%d", row->next_clip) : "none", "none");
    hsp_add_property(arena, &all, "speed", hsp_number_text(arena, row->speed), "0");
    hsp_add_property(arena, &all, "uv cells", cells_text(arena, row->cell_count, row->cell_wait),
                     "none");
    hsp_add_property(arena, &all, "parent", object_id_text(arena, row->parent), "none");
    hsp_add_property(arena, &all, "emitter",
                     row->emitter != 0 ? script->emitters.items[row->emitter - 1].name : "none",
                     "none");
    for (size_t part = 0; part < ANIMC_LIGHT_PART_COUNT; part++) {
        hsp_add_property(arena, &all, lights[part], object_id_text(arena, row->lights[part]),
                         "none");
    }
    hsp_add_property(arena, &all, "far plane", row->sees_far ? "1024" : "the camera's",
                     "the camera's");
    return all;
}

static const char *choice_text(Arena *arena, const char *first, int32_t choices) {
    return choices > 0 ? str_format(arena, "one of %d from %s", (int)choices, first) : first;
}

static HspProperties emitter_row_properties(Arena *arena, const HspScript *script,
                                            const animc_scene_emitter *row) {
    static const char *const kinds[] = {"none", "static", "circle", "random"};
    static const char *const zero = "(0, 0, 0)";
    HspProperties all = {0};
    hsp_add_property(arena, &all, "mode", kinds[row->mode & ANIMC_EMIT_KIND], "");
    hsp_add_property(arena, &all, "turns its objects",
                     (row->mode & ANIMC_EMIT_TURNED) != 0 ? "yes" : "no", "no");
    hsp_add_property(arena, &all, "count", str_format(arena, "%d", (int)row->count), "");
    hsp_add_property(arena, &all, "random count", str_format(arena, "%d", (int)row->more), "0");
    hsp_add_property(
        arena, &all, "model",
        choice_text(arena, hsp_model_name(arena, script, row->model), row->model_choices), "");
    hsp_add_property(arena, &all, "list",
                     choice_text(arena, hsp_list_name(script, row->list), row->list_choices),
                     "none");
    hsp_add_property(arena, &all, "object mode",
                     hsp_mode_text(arena, row->object_mode, "OBJ_", "|"), "0");
    hsp_add_property(arena, &all, "efx", hsp_number_text(arena, row->efx), "256");
    hsp_add_property(arena, &all, "size", hsp_vector_text(arena, row->size), zero);
    hsp_add_property(arena, &all, "speed", hsp_number_text(arena, row->speed), "");
    hsp_add_property(arena, &all, "random speed", hsp_number_text(arena, row->more_speed), "0");
    hsp_add_property(arena, &all, "angmul", hsp_vector_text(arena, row->turns), "(1, 1, 1)");
    hsp_add_property(arena, &all, "angopt", hsp_vector_text(arena, row->angles), zero);
    hsp_add_property(arena, &all, "mygroup", str_format(arena, "%u", row->mygroup), "0");
    hsp_add_property(arena, &all, "colgroup", str_format(arena, "%u", row->colgroup), "0");
    return all;
}

HspProperties hsp_emitter_properties(Arena *arena, const HspScript *script, size_t emitter) {
    return emitter_row_properties(arena, script, &script->emitters.items[emitter].row);
}

const char *hsp_burst_text(Arena *arena, const HspScript *script, size_t burst) {
    const HspEmitter *made = &script->bursts.items[burst];
    return str_format(
        arena, "%s at %s, %s", made->name, hsp_vector_text(arena, made->pos),
        hsp_properties_text(arena, emitter_row_properties(arena, script, &made->row)));
}

HspProperties hsp_model_properties(Arena *arena, const HspScript *script, size_t model) {
    const HspModel *made = &script->models.items[model];
    const animc_scene_model_row *row = &script->tables.models[model];
    HspProperties all = {0};
    Buf clips = buf_new(arena);
    for (size_t i = 0; i < made->files.count; i++) {
        Str file = made->files.items[i].text;
        float length = script->tables.clip_lengths[row->first_clip + i];
        buf_put(&clips, i != 0 ? " " : "");
        buf_append(&clips, file.data != NULL ? file : str_of("?"));
        buf_put(&clips,
                length > 0 ? str_format(arena, " (%s ms)", hsp_number_text(arena, length)) : "");
    }
    hsp_add_property(arena, &all, "made by", made->command, "");
    hsp_add_property(arena, &all, "clips", made->files.count != 0 ? buf_text(&clips) : "none",
                     "none");
    hsp_add_property(arena, &all, "speed", hsp_number_text(arena, row->speed), "0");
    hsp_add_property(arena, &all, "collision scale", hsp_vector_text(arena, row->reach),
                     "(1, 1, 1)");
    hsp_add_property(arena, &all, "uv cells", cells_text(arena, row->cell_count, row->cell_wait),
                     "none");
    hsp_add_property(arena, &all, "mode", hsp_mode_text(arena, row->mode, "OBJ_", "|"), "0");
    if (script->look != NULL) {
        hsp_add_look_properties(arena, &all, &script->look->models.items[model]);
    }
    return all;
}

HspProperties hsp_world_properties(Arena *arena, const HspScript *script) {
    static const char *const axes[] = {"none", "x", "y", "x y", "z", "x z", "y z", "x y z"};
    const animc_script *tables = &script->tables;
    HspProperties all = {0};
    hsp_add_property(arena, &all, "border",
                     str_format(arena, "%s to %s", hsp_vector_text(arena, tables->border_low),
                                hsp_vector_text(arena, tables->border_high)),
                     "");
    hsp_add_property(arena, &all, "wrap", axes[tables->wrap], "none");
    hsp_add_property(arena, &all, "ground", hsp_number_text(arena, tables->ground), "0");
    hsp_add_property(arena, &all, "pool",
                     str_format(arena, "%u objects", (unsigned)script->capacity), "");
    if (script->look != NULL) {
        hsp_add_stage_properties(arena, &all, script);
    }
    return all;
}

const char *hsp_properties_text(Arena *arena, HspProperties properties) {
    Buf out = buf_new(arena);
    for (size_t i = 0; i < properties.count; i++) {
        if (!properties.items[i].usual) {
            buf_printf(&out, "%s%s %s", out.length != 0 ? ", " : "", properties.items[i].name,
                       properties.items[i].value);
        }
    }
    return buf_text(&out);
}
