// `animc run`. gen/c/scene/harness.c prints a program that writes the same lines.
#include "hsp/run.h"

#include <math.h>
#include <string.h>

animc_scene *hsp_scene_new(Arena *arena, const HspScript *script) {
    animc_scene *scene = ARENA_NEW(arena, animc_scene);
    animc_scene_attach(scene, &script->tables,
                       arena_alloc(arena, 1, ANIMC_SCENE_BYTES(script->capacity)),
                       script->capacity);
    return scene;
}

int hsp_scene_show_list(animc_scene *scene, int32_t list) {
    return animc_scene_spawn(scene, ANIMC_NO_MODEL, ANIMC_OBJ_MOVE, list);
}

const HspObject *hsp_first_object(const HspScript *script) {
    const HspObject *first = NULL;
    for (size_t i = 0; i < script->objects.count; i++) {
        const HspObject *object = &script->objects.items[i];
        if (object->serial != 0 && (first == NULL || object->serial < first->serial)) {
            first = object;
        }
    }
    return first;
}

// A name as the user typed it: in any case, and "a(2)" or "a.2" for "a_2".
static uint32_t find_name(Context *context, const Names *names, const char *what,
                          const char *name) {
    char *plain = str_lower(context->arena, str_of(name));
    plain[strcspn(plain, ")")] = '\0';
    if (strpbrk(plain, "(.") != NULL) {
        *strpbrk(plain, "(.") = '_';
    }
    uint32_t number = names_find(names, str_of(plain));
    if (number == NAME_NONE) {
        diag_trouble(context, "usage", "the script has no %s '%s'", what, name);
        diag_suggest(context, names, str_of(plain));
    }
    return number;
}

int32_t hsp_find_list(Context *context, const HspScript *script, const char *name) {
    Names names = {0};
    for (size_t i = 0; i < script->lists.count; i++) {
        names_add(context->arena, &names, str_of(script->lists.items[i].name), NULL);
    }
    uint32_t list = find_name(context, &names, "list", name);
    return list == NAME_NONE ? ANIMC_NO_LIST : (int32_t)list;
}

// -1 after a report.
static int choose_object(Context *context, const HspScript *script, const HspRun *run,
                         animc_scene *scene) {
    if (run->list != NULL && run->object != NULL) {
        diag_trouble(context, "usage", "give --object or --list, not both");
        return -1;
    }
    if (run->list != NULL) {
        int32_t list = hsp_find_list(context, script, run->list);
        int id = list < 0 ? -1 : hsp_scene_show_list(scene, list);
        if (list >= 0 && id < 0) {
            diag_trouble(context, "usage", "the pool has no room for --list; raise --objects");
        }
        return id;
    }
    if (run->object != NULL) {
        Names names = {0};
        for (size_t i = 0; i < script->objects.count; i++) {
            names_add(context->arena, &names, str_of(script->objects.items[i].name), NULL);
        }
        uint32_t object = find_name(context, &names, "opening object", run->object);
        return object == NAME_NONE ? -1 : script->objects.items[object].row.id;
    }
    const HspObject *first = hsp_first_object(script);
    if (first == NULL && !run->all) {
        diag_trouble(context, "usage",
                     "the opening scene registers no object; choose a list with --list NAME");
        return -1;
    }
    return first != NULL ? first->row.id : 0;
}

static void put_groups(Buf *out, const animc_scene *scene, int id, int groups, int digits) {
    for (int group = 0; group < groups; group++) {
        for (size_t axis = 0; axis < 3; axis++) {
            float value = animc_scene_get(scene, id, group)[axis];
            if (value == 0 || isnan(value)) {
                buf_put(out, value == 0 ? "\t0" : "\tnan");
            } else {
                buf_printf(out, "\t%.*g", digits, (double)value);
            }
        }
    }
    buf_char(out, '\n');
}

void hsp_trace(Context *context, const HspScript *script, const HspRun *run, Stream *out) {
    animc_scene *scene = hsp_scene_new(context->arena, script);
    animc_scene_reset(scene, run->seed);
    int shown = choose_object(context, script, run, scene);
    bool warned = false;
    for (uint32_t frame = 0; shown >= 0 && frame < run->frames && stream_drain(out); frame++) {
        if (animc_scene_tick(scene) != 0 && !warned) {
            warned = true;
            diag_warning(context, (Span){0}, "spawn-failed",
                         "in frame %u the pool of %u objects is full, and a spawn fails",
                         (unsigned)frame, (unsigned)script->capacity);
        }
        for (int id = animc_scene_next(scene, -1); run->all && id >= 0;
             id = animc_scene_next(scene, id)) {
            buf_printf(&out->buf, "%u\t%d\t%d\t%u\t%u", (unsigned)frame, id,
                       animc_scene_model(scene, id),
                       (unsigned)animc_scene_field(scene, id, ANIMC_FIELD_FLAG),
                       (unsigned)animc_scene_field(scene, id, ANIMC_FIELD_MODE));
            put_groups(&out->buf, scene, id, ANIMC_GROUP_COUNT, 9);
        }
        if (!run->all) {
            buf_integer(&out->buf, frame);
            put_groups(&out->buf, scene, shown, ANIMC_WORK, 6);
            shown = animc_scene_alive(scene, shown) ? shown : -1;
        }
    }
}
