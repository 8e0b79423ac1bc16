// The header of a script: constants for what it names, the state, and a few calls that join the
// two to the runtime.
#include "gen/c/model/model.h"
#include "gen/c/scene/art.h"
#include "gen/c/scene/script.h"
#include "gen/escape.h"

#include "base/text/ident.h"

static CNames new_names(Arena *arena, const char *word, size_t count) {
    return (CNames){.word = word,
                    .upper = str_upper(arena, str_of(word)),
                    .names = ARENA_ARRAY(arena, const char *, count),
                    .constants = ARENA_ARRAY(arena, const char *, count),
                    .count = count};
}

static void assign_constants(const CScript *printer, CNames *kind) {
    static const char *const reserved[] = {"COUNT", NULL};
    kind->suffixes = ident_assign(printer->arena, kind->names, kind->count, reserved);
    for (size_t i = 0; i < kind->count; i++) {
        kind->constants[i] = str_format(printer->arena, "%s_%s_%s", printer->files->upper,
                                        kind->upper, kind->suffixes[i]);
    }
}

static void name_everything(CScript *printer) {
    Arena *arena = printer->arena;
    const HspScript *script = printer->script;
    printer->lists = new_names(arena, "list", script->lists.count + script->aliases.count);
    printer->models = new_names(arena, "model", script->models.count);
    printer->objects = new_names(arena, "object", script->objects.count);
    printer->clips = new_names(arena, "clip", script->clip_count);
    printer->emitters = new_names(arena, "emitter", script->emitters.count);
    for (size_t i = 0; i < script->emitters.count; i++) {
        printer->emitters.names[i] = script->emitters.items[i].name;
    }
    for (size_t i = 0; i < printer->lists.count; i++) {
        printer->lists.names[i] = i < script->lists.count
                                      ? script->lists.items[i].name
                                      : script->aliases.items[i - script->lists.count].name;
    }
    for (size_t i = 0, clip = 0; i < script->models.count; i++) {
        printer->models.names[i] = script->models.items[i].name;
        for (size_t k = 0; k < script->models.items[i].files.count; k++) {
            printer->clips.names[clip++] =
                str_format(arena, "%s_%u", printer->models.names[i], (unsigned)k);
        }
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        printer->objects.names[i] = script->objects.items[i].name;
    }
    assign_constants(printer, &printer->lists);
    assign_constants(printer, &printer->models);
    assign_constants(printer, &printer->objects);
    assign_constants(printer, &printer->clips);
    assign_constants(printer, &printer->emitters);
    printer->lists.count = script->lists.count;
}

// `remark` and `value` may be NULL. The name is shown where the constant does not spell it.
static void put_constant(const CScript *printer, const CNames *kind, size_t index,
                         const char *value, const char *remark) {
    Buf *out = &printer->files->header;
    bool spelled = str_is_any_case(str_of(kind->names[index]), kind->suffixes[index]);
    buf_printf(out, "    %s%s%s,", kind->constants[index], value != NULL ? " = " : "",
               value != NULL ? value : "");
    if (!spelled || remark != NULL) {
        buf_put(out, " /* ");
        escape_c_comment(
            out, str_format(printer->arena, "%s%s%s", spelled ? "" : kind->names[index],
                            !spelled && remark != NULL ? ": " : "", remark != NULL ? remark : ""));
        buf_put(out, " */");
    }
    buf_char(out, '\n');
}

static void put_lists_and_models(const CScript *printer) {
    const HspScript *script = printer->script;
    CFiles *files = printer->files;
    Buf *out = &files->header;
    buf_put(out, "/* The event lists. */\nenum {\n");
    for (size_t i = 0; i < script->lists.count; i++) {
        put_constant(printer, &printer->lists, i, NULL, NULL);
    }
    c_template(files, out,
               script->aliases.count != 0 ? "    $ID_LIST_COUNT,\n" : "    $ID_LIST_COUNT\n");
    for (size_t i = 0; i < script->aliases.count; i++) {
        put_constant(printer, &printer->lists, script->lists.count + i,
                     printer->lists.constants[script->aliases.items[i].list], NULL);
    }
    buf_put(out, "};\n\n/* The models, for the game to draw. */\nenum {\n");
    for (size_t i = 0; i < script->models.count; i++) {
        put_constant(printer, &printer->models, i, NULL, script->models.items[i].command);
    }
    c_template(files, out, "    $ID_MODEL_COUNT\n};\n\n");
    if (script->clip_count == 0) {
        return;
    }
    buf_put(out, "/* Each model's clips, as places in an animc_scene's clip_lengths. */\nenum {\n");
    for (size_t i = 0, clip = 0; i < script->models.count; i++) {
        for (size_t k = 0; k < script->models.items[i].files.count; k++) {
            put_constant(printer, &printer->clips, clip++, NULL,
                         script->models.items[i].files.items[k].text.data);
        }
    }
    c_template(files, out, "    $ID_CLIP_COUNT\n};\n\n");
}

static void put_objects(const CScript *printer) {
    const HspScript *script = printer->script;
    Buf *out = &printer->files->header;
    buf_put(out, "/* The ids of the opening scene's objects. */\nenum {\n");
    int32_t next = 0;
    for (size_t i = 0; i < script->objects.count; i++) {
        int32_t id = script->objects.items[i].row.id;
        put_constant(printer, &printer->objects, i,
                     id != next ? str_format(printer->arena, "%d", (int)id) : NULL, NULL);
        next = id + 1;
    }
    c_template(printer->files, out, "    $ID_OBJECT_COUNT\n};\n\n");
}

static void put_emitters(const CScript *printer) {
    Buf *out = &printer->files->header;
    buf_put(out, "/* The emitters, for animc_scene_emit and animc_scene_set_emitter. */\nenum {\n");
    for (size_t i = 0; i < printer->emitters.count; i++) {
        put_constant(printer, &printer->emitters, i, NULL, NULL);
    }
    c_template(printer->files, out, "    $ID_EMITTER_COUNT\n};\n\n");
}

static const char view_text[] =
    "extern const animc_script $id_script;\n"
    "\n"
    "/* In UTF-8, or NULL. */\n"
    "const char *$id_list_name(int list);\n"
    "const char *$id_model_name(int model);\n"
    "const char *$id_object_name(int object);\n"
    "\n"
    "/* The view that every call of animc_scene.h takes. It lasts as long as the state. */\n"
    "ANIMC_INLINE void $id_view($id_state *state, animc_scene *scene) {\n"
    "    animc_scene_attach";

static const char calls_text[] =
    "(scene, &$id_script, state, $ID_CAPACITY);\n"
    "}\n"
    "\n"
    "/* Sets up the opening scene. False if some of it did not fit. */\n"
    "ANIMC_INLINE bool $id_init($id_state *state, uint32_t seed) {\n"
    "    animc_scene scene;\n"
    "    $id_view(state, &scene);\n"
    "    return animc_scene_reset(&scene, seed);\n"
    "}\n"
    "\n"
    "/* One frame. Gives the number of spawns that found the pool full. */\n"
    "ANIMC_INLINE uint32_t $id_tick($id_state *state) {\n"
    "    animc_scene scene;\n"
    "    $id_view(state, &scene);\n"
    "    return animc_scene_tick(&scene);\n"
    "}\n"
    "\n"
    "/* Leaves the state as it is. Gives the size written, or 0 if `room` is too small. */\n"
    "ANIMC_INLINE size_t $id_save($id_state *state, uint8_t *bytes, size_t room) {\n"
    "    animc_scene scene;\n"
    "    $id_view(state, &scene);\n"
    "    return animc_scene_save(&scene, bytes, room);\n"
    "}\n"
    "\n"
    "/* Refuses bytes that are damaged or another script's, and then changes nothing. */\n"
    "ANIMC_INLINE bool $id_load($id_state *state, const uint8_t *bytes, size_t size) {\n"
    "    animc_scene scene;\n"
    "    $id_view(state, &scene);\n"
    "    return animc_scene_load(&scene, bytes, size);\n"
    "}\n"
    "\n";

static const char pose_text[] =
    "\n"
    "/* Poses an object's model at the clip and time that it has reached, and gives that model, "
    "or\n"
    " * NULL if it has none compiled in. `bones` and `world` have one element for each node. */\n"
    "ANIMC_INLINE const animc_model *$id_pose(const animc_scene *scene, int object,\n"
    "        animc_transform *bones, animc_matrix *world) {\n"
    "    const animc_model *model = $id_model((unsigned)animc_scene_model(scene, object));\n"
    "    if (model != NULL) {\n"
    "        animc_model_sample(model, (unsigned)animc_scene_clip(scene, object),\n"
    "                           animc_scene_clip_time(scene, object), bones);\n"
    "        animc_model_place(model, bones, world);\n"
    "    }\n"
    "    return model;\n"
    "}\n";

static void put_models_and_art(const CScript *printer) {
    const HspScript *script = printer->script;
    CFiles *files = printer->files;
    const char **model_ids = ARENA_ARRAY(printer->arena, const char *, script->models.count);
    if (script->model_set != NULL) {
        buf_char(&files->source, '\n');
        const char *const *ids = c_model_set(files, script->model_set);
        c_template(files, &files->header, pose_text);
        for (size_t i = 0; i < script->model_set->entries.count; i++) {
            const ModelEntry *entry = &script->model_set->entries.items[i];
            model_ids[entry->handle] = ids[entry->owner];
        }
    }
    if (script->art != NULL) {
        c_scene_art(files, script->art,
                    (CArtNames){printer->models.constants, printer->models.suffixes, model_ids});
    }
}

void c_script(Arena *arena, CFiles *files, const HspScript *script) {
    CScript printer = {.arena = arena, .files = files, .script = script};
    Buf *out = &files->header;
    name_everything(&printer);
    c_header_open(files, "animc_scene.h", script->fingerprint);
    put_lists_and_models(&printer);
    put_objects(&printer);
    if (script->emitters.count != 0) {
        put_emitters(&printer);
    }
    c_script_state(&printer);
    c_template(files, out, view_text);
    buf_put(out, c_script_has_code(script) ? "_compiled" : "");
    c_template(files, out, calls_text);
    c_source_open(files, script->fingerprint);
    c_script_tables(&printer);
    put_models_and_art(&printer);
    c_header_close(files);
    if (files->wants_harness) {
        c_script_harness(&printer);
    }
}

void c_script_costs(Arena *arena, const HspScript *script, Costs *costs) {
    enum { DESCRIPTOR_BYTES = 120 };
    const animc_script *tables = &script->tables;
    VEC_PUSH(arena, costs,
             (Cost){"events",
                    tables->event_count * sizeof *tables->events +
                        tables->list_count * sizeof *tables->list_rows,
                    str_format(arena, "events: %u, lists: %u",
                               (unsigned)(tables->event_count - tables->list_count - 1),
                               (unsigned)tables->list_count)});
    VEC_PUSH(
        arena, costs,
        (Cost){"models",
               tables->model_count * sizeof *tables->models + script->clip_count * sizeof(float),
               str_format(arena, "handles: %u", (unsigned)tables->model_count)});
    VEC_PUSH(arena, costs,
             (Cost){"opening scene",
                    tables->object_count * sizeof *tables->objects + DESCRIPTOR_BYTES,
                    str_format(arena, "objects: %u", (unsigned)tables->object_count)});
    for (size_t i = 0; script->model_set != NULL && i < script->model_set->entries.count; i++) {
        const ModelEntry *entry = &script->model_set->entries.items[i];
        Costs parts = {0};
        Cost whole = {str_format(arena, "model %s", entry->name), 0, "meshes and clips"};
        c_model_costs(arena, entry->model, &parts);
        for (size_t k = 0; k < parts.count && entry->owner == i; k++) {
            whole.bytes += parts.items[k].bytes;
        }
        VEC_PUSH(arena, costs, whole);
    }
    if (script->emitters.count != 0) {
        VEC_PUSH(
            arena, costs,
            (Cost){"emitters",
                   tables->emitter_count * sizeof *tables->emitters +
                       tables->burst_count * sizeof *tables->bursts,
                   str_format(arena, "emitters: %u, hgemit in the opening: %u",
                              (unsigned)tables->emitter_count, (unsigned)tables->burst_count)});
    }
    if (script->art != NULL) {
        hsp_art_costs(arena, script->art, costs);
    }
    animc_script built = {.omitted = ANIMC_HOLDS_ALL & ~script->holds};
    VEC_PUSH(arena, costs,
             (Cost){"state", animc_scene_bytes(&built, script->capacity),
                    str_format(arena, "RAM, for %u objects", (unsigned)script->capacity)});
}
