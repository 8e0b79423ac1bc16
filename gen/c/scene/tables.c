// The tables of a script other than its events: models, the opening scene, emitters, and the
// descriptor that joins them.
#include "gen/c/scene/members.h"
#include "gen/escape.h"
#include "hsp/text.h"
#include "hsp/words.h"

#include <inttypes.h>

// ---- Models and the opening scene ----

static void put_models(const CScript *printer) {
    const animc_script *tables = &printer->script->tables;
    Buf *out = &printer->files->source;
    if (tables->model_count != 0) {
        c_template(printer->files, out,
                   "static const animc_scene_model_row $id_model_rows[$ID_MODEL_COUNT] = {\n");
        for (size_t i = 0; i < tables->model_count; i++) {
            const animc_scene_model_row *row = &tables->models[i];
            buf_printf(out, "    [%s] = {.reach = ", printer->models.constants[i]);
            c_braced_vector(out, row->reach);
            c_member_real(out, "speed", row->speed);
            if (row->clip_count != 0) {
                c_member_symbol(out, "first_clip", "", printer->clips.constants[row->first_clip]);
            }
            c_member_integer(out, "clip_count", row->clip_count);
            c_member_integer(out, "cell_count", row->cell_count);
            c_member_integer(out, "cell_wait", row->cell_wait);
            if (row->mode != 0) {
                c_member_symbol(out, "mode", "",
                                hsp_mode_text(printer->arena, row->mode, "ANIMC_OBJ_", " | "));
            }
            buf_put(out, row->sprite ? ", .sprite = true},\n" : "},\n");
        }
        buf_put(out, "};\n\n");
    }
    if (printer->clips.count != 0) {
        c_template(printer->files, out,
                   "/* In milliseconds; 0 where it is not known. */\n"
                   "static const float $id_clip_lengths[$ID_CLIP_COUNT] = {\n");
        for (size_t i = 0; i < printer->clips.count; i++) {
            buf_printf(out, "    [%s] = ", printer->clips.constants[i]);
            c_float(out, tables->clip_lengths[i]);
            buf_put(out, ",\n");
        }
        buf_put(out, "};\n\n");
    }
}

// An id plus 1, as a link holds it.
static const char *link_text(const CScript *printer, unsigned link) {
    const animc_scene_opening *objects = printer->script->tables.objects;
    size_t low = 0;
    for (size_t high = printer->objects.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if ((unsigned)objects[middle].id + 1 < link) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < printer->objects.count && (unsigned)objects[low].id + 1 == link
               ? str_format(printer->arena, "%s + 1", printer->objects.constants[low])
               : str_format(printer->arena, "%u", link);
}

static void put_links(const CScript *printer, const animc_scene_opening *row) {
    Buf *out = &printer->files->source;
    if (row->parent != 0) {
        c_member_symbol(out, "parent", "", link_text(printer, row->parent));
    }
    if (row->emitter != 0) {
        c_member_symbol(out, "emitter", printer->emitters.constants[row->emitter - 1], " + 1");
    }
    if ((row->lights[0] | row->lights[1] | row->lights[2]) != 0) {
        buf_printf(out, ", .lights = {%s, %s, %s}", link_text(printer, row->lights[0]),
                   link_text(printer, row->lights[1]), link_text(printer, row->lights[2]));
    }
    buf_put(out, row->sees_far ? ", .sees_far = true" : "");
}

static void put_object(const CScript *printer, size_t index) {
    const animc_scene_opening *row = &printer->script->tables.objects[index];
    const float *groups[] = {row->pos, row->ang, row->scale, row->dir, row->efx, row->work};
    Buf *out = &printer->files->source;
    buf_printf(out, "    {.id = %s, .model = %s", printer->objects.constants[index],
               c_script_model(printer, row->model));
    if (row->mode != 0) {
        c_member_symbol(out, "mode", "",
                        hsp_mode_text(printer->arena, row->mode, "ANIMC_OBJ_", " | "));
    }
    for (size_t slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
        buf_put(out, slot == 0 ? ",\n     .lists = {" : ", ");
        buf_put(out, c_script_list(printer, row->lists[slot]));
    }
    buf_put(out, "},\n     .reach = ");
    c_braced_vector(out, row->reach);
    c_member_integer(out, "mygroup", row->mygroup);
    c_member_integer(out, "colgroup", row->colgroup);
    c_member_real(out, "speed", row->speed);
    c_member_integer(out, "clip", row->clip);
    c_member_integer(out, "next_clip", row->next_clip);
    c_member_integer(out, "queued", row->queued);
    c_member_integer(out, "cell_count", row->cell_count);
    c_member_integer(out, "cell_wait", row->cell_wait);
    put_links(printer, row);
    for (size_t group = 0; group < ANIMC_GROUP_COUNT; group++) {
        if (!c_is_zero_vector(groups[group])) {
            buf_printf(out, ",\n     .%s = ", hsp_groups[group]);
            c_braced_vector(out, groups[group]);
        }
    }
    buf_put(out, ",\n    },\n");
}

// ---- Emitters and former fingerprints ----

static void put_emitter(const CScript *printer, const animc_scene_emitter *row) {
    static const char *const kinds[] = {"NONE", "STATIC", "CIRCLE", "RANDOM"};
    Buf *out = &printer->files->source;
    buf_printf(out, "{.mode = ANIMC_EMIT_%s%s", kinds[row->mode & ANIMC_EMIT_KIND],
               (row->mode & ANIMC_EMIT_TURNED) != 0 ? " | ANIMC_EMIT_TURNED" : "");
    c_member_integer(out, "count", row->count);
    c_member_integer(out, "more", row->more);
    c_member_vector(out, "size", row->size);
    c_member_real(out, "speed", row->speed);
    c_member_real(out, "more_speed", row->more_speed);
    c_member_vector(out, "turns", row->turns);
    c_member_vector(out, "angles", row->angles);
    buf_printf(out, ",\n        .model = %s", c_script_model(printer, row->model));
    c_member_integer(out, "model_choices", row->model_choices);
    c_member_symbol(out, "list", "", c_script_list(printer, row->list));
    c_member_integer(out, "list_choices", row->list_choices);
    if (row->object_mode != 0) {
        c_member_symbol(out, "object_mode", "",
                        hsp_mode_text(printer->arena, row->object_mode, "ANIMC_OBJ_", " | "));
    }
    c_member_real(out, "efx", row->efx);
    c_member_integer(out, "mygroup", row->mygroup);
    c_member_integer(out, "colgroup", row->colgroup);
    buf_char(out, '}');
}

static void put_emitters(const CScript *printer) {
    const animc_script *tables = &printer->script->tables;
    Buf *out = &printer->files->source;
    c_template(printer->files, out,
               "static const animc_scene_emitter $id_emitters[$ID_EMITTER_COUNT] = {\n");
    for (size_t i = 0; i < tables->emitter_count; i++) {
        buf_printf(out, "    [%s] = ", printer->emitters.constants[i]);
        put_emitter(printer, &tables->emitters[i]);
        buf_put(out, ",\n");
    }
    buf_put(out, "};\n\n");
    if (tables->burst_count == 0) {
        return;
    }
    c_template(printer->files, out,
               "/* Each hgemit of the opening scene. */\nstatic const animc_scene_burst "
               "$id_bursts[] = {\n");
    for (size_t i = 0; i < tables->burst_count; i++) {
        buf_put(out, "    {.pos = ");
        c_braced_vector(out, tables->bursts[i].pos);
        c_member_symbol(out, "emitter", "", "");
        put_emitter(printer, &tables->bursts[i].emitter);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
}

static void put_renumbering(const CScript *printer, const CNames *kind, const uint16_t *numbers,
                            uint32_t count) {
    Buf *out = &printer->files->source;
    if (numbers == NULL) {
        return;
    }
    buf_printf(out, ", .%s_count = %u, .%ss = (const uint16_t[]){\n", kind->word, (unsigned)count,
               kind->word);
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "        %s%s,\n", numbers[i] != 0 ? kind->constants[numbers[i] - 1] : "0",
                   numbers[i] != 0 ? " + 1" : "");
    }
    buf_put(out, "    }");
}

static void put_formers(const CScript *printer) {
    const animc_script *tables = &printer->script->tables;
    Buf *out = &printer->files->source;
    c_template(printer->files, out,
               "/* What an earlier animc made of this script, so that its saved states load. */\n"
               "static const animc_scene_former $id_formers[] = {\n");
    for (const animc_scene_former *former = tables->formers;
         former != tables->formers + tables->former_count; former++) {
        buf_printf(out, "    {.fingerprint = UINT64_C(0x%016" PRIX64 ")", former->fingerprint);
        put_renumbering(printer, &printer->lists, former->lists, former->list_count);
        put_renumbering(printer, &printer->models, former->models, former->model_count);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
}

// ---- The descriptor and the names ----

static void put_optional_members(const CScript *printer) {
    static const char *const modes[] = {"FREE", "LOOK_AT", "LOOK_AT_OBJECT", "CHASE"};
    const animc_script *tables = &printer->script->tables;
    CFiles *files = printer->files;
    Buf *out = &files->source;
    c_template(files, out, c_script_has_code(printer->script) ? "    .code = &$id_code,\n" : "");
    if (printer->script->holds != ANIMC_HOLDS_ALL) {
        c_script_omitted(printer);
    }
    if (tables->emitter_count != 0) {
        c_template(files, out,
                   "    .emitters = $id_emitters, .emitter_count = $ID_EMITTER_COUNT,\n");
    }
    if (tables->burst_count != 0) {
        c_template(
            files, out,
            "    .bursts = $id_bursts, .burst_count = sizeof $id_bursts / sizeof $id_bursts[0],\n");
    }
    if (tables->former_count != 0) {
        c_template(files, out,
                   "    .formers = $id_formers, .former_count = sizeof $id_formers / sizeof "
                   "$id_formers[0],\n");
    }
    if (tables->camera_mode != ANIMC_CAMERA_FREE) {
        buf_printf(out, "    .camera_mode = ANIMC_CAMERA_%s", modes[tables->camera_mode]);
        c_member_integer(out, "camera_target", tables->camera_target);
        buf_put(out, ",\n");
    }
}

static void put_descriptor(const CScript *printer) {
    const animc_script *tables = &printer->script->tables;
    CFiles *files = printer->files;
    Buf *out = &files->source;
    c_template(files, out, "const animc_script $id_script = {\n");
    if (tables->fingerprint == printer->script->fingerprint) {
        c_template(files, out, "    .fingerprint = $ID_FINGERPRINT,\n");
    } else {
        buf_printf(out,
                   "    .fingerprint = UINT64_C(0x%016" PRIX64
                   "), /* for saves: without the models' art */\n",
                   tables->fingerprint);
    }
    c_template(files, out, "    .events = $id_events, .event_count = $ID_ROW_COUNT,\n");
    if (tables->list_count != 0) {
        c_template(files, out, "    .list_rows = $id_list_rows, .list_count = $ID_LIST_COUNT,\n");
    }
    if (tables->model_count != 0) {
        c_template(files, out, "    .models = $id_model_rows, .model_count = $ID_MODEL_COUNT,\n");
    }
    if (printer->clips.count != 0) {
        c_template(files, out, "    .clip_lengths = $id_clip_lengths,\n");
    }
    if (tables->object_count != 0) {
        c_template(files, out,
                   "    .objects = $id_opening, .object_count = sizeof $id_opening / sizeof "
                   "$id_opening[0],\n");
    }
    put_optional_members(printer);
    buf_put(out, "    .border_low = ");
    c_braced_vector(out, tables->border_low);
    buf_put(out, ",\n    .border_high = ");
    c_braced_vector(out, tables->border_high);
    c_member_integer(out, "wrap", tables->wrap);
    c_member_real(out, "ground", tables->ground);
    buf_put(out, tables->watches ? ",\n    .watches = true,\n};\n" : ",\n};\n");
}

// A switch, since a table of pointers would need relocations.
static void put_name_function(const CScript *printer, const CNames *kind) {
    Buf *out = &printer->files->source;
    buf_printf(out, "\nconst char *%s_%s_name(int %s) {\n    switch (%s) {\n", printer->files->id,
               kind->word, kind->word, kind->word);
    for (size_t i = 0; i < kind->count; i++) {
        buf_printf(out, "    case %s: return ", kind->constants[i]);
        escape_c_string(out, kind->names[i]);
        buf_put(out, ";\n");
    }
    buf_put(out, "    default: return NULL;\n    }\n}\n");
}

void c_script_tables(const CScript *printer) {
    Buf *out = &printer->files->source;
    const HspScript *script = printer->script;
    buf_put(out, c_script_has_code(script) ? "#include \"animc_scene_steps.h\"\n\n" : "");
    if (script->compiled) {
        c_script_step_names(printer);
    }
    c_script_events(printer);
    put_models(printer);
    if (printer->objects.count != 0) {
        c_template(printer->files, out, "static const animc_scene_opening $id_opening[] = {\n");
        for (size_t i = 0; i < printer->objects.count; i++) {
            put_object(printer, i);
        }
        buf_put(out, "};\n\n");
    }
    if (script->emitters.count != 0) {
        put_emitters(printer);
    }
    if (script->tables.former_count != 0) {
        put_formers(printer);
    }
    if (c_script_has_code(script)) {
        c_script_code(printer);
    }
    put_descriptor(printer);
    put_name_function(printer, &printer->lists);
    put_name_function(printer, &printer->models);
    put_name_function(printer, &printer->objects);
}
