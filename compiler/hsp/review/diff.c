// `animc diff` for scripts. It compares resolved events and opening values, so spelling, macros,
// loops and dead events do not count. Then it plays both versions, to find options for `run` that
// show each difference.
#include "hsp/review/diff.h"

#include "hsp/run.h"
#include "hsp/text.h"

#include <math.h>
#include <string.h>

enum { MOST_CHANGES = 200, WITNESS_FRAMES = 1200, MOST_WITNESS_WORK = 20000000 };

typedef struct Differ {
    HspVersions versions;
    Changes *changes;
    uint32_t seed;
    animc_scene *scenes[2];
    size_t work; // object-frames played
} Differ;

static void add_change(Differ *differ, const char *subject, const char *before, const char *after,
                       const char *options) {
    if (differ->changes->list.count == MOST_CHANGES) {
        differ->changes->omitted++;
        return;
    }
    VEC_PUSH(differ->versions.arena, &differ->changes->list,
             (Change){.subject = subject, .before = before, .after = after, .options = options});
}

// ---- Showing a difference ----

// Whether a trace of one object, which has six digits, shows it.
static bool prints_differently(const Differ *differ, const int ids[2]) {
    for (int group = 0; group < ANIMC_WORK; group++) {
        const float *was = animc_scene_get(differ->scenes[0], ids[0], group);
        const float *now = animc_scene_get(differ->scenes[1], ids[1], group);
        for (size_t axis = 0; axis < 3; axis++) {
            if (fabsf(was[axis] - now[axis]) > 2e-5F * fmaxf(fabsf(was[axis]), fabsf(now[axis]))) {
                return true;
            }
        }
    }
    return false;
}

static bool pools_differ(Differ *differ) {
    const animc_scene *was = differ->scenes[0];
    const animc_scene *now = differ->scenes[1];
    for (int id = -1; animc_scene_next(was, id) == animc_scene_next(now, id);) {
        id = animc_scene_next(was, id);
        differ->work++;
        if (id < 0) {
            return false;
        }
        bool differs = animc_scene_model(was, id) != animc_scene_model(now, id);
        for (int field = ANIMC_FIELD_MODE; field <= ANIMC_FIELD_FLAG; field++) {
            differs |= animc_scene_field(was, id, field) != animc_scene_field(now, id, field);
        }
        for (int part = 0; part < 3 * ANIMC_GROUP_COUNT; part++) {
            differs |= islessgreater(animc_scene_get(was, id, part / 3)[part % 3],
                                     animc_scene_get(now, id, part / 3)[part % 3]);
        }
        if (differs) {
            return true;
        }
    }
    return true;
}

// Plays both scenes from where they stand. `choice` is the option that follows `ids`.
static const char *find_witness(Differ *differ, const char *choice, const int ids[2]) {
    Arena *arena = differ->versions.arena;
    const char *seed =
        differ->seed == 1 ? "" : str_format(arena, " --seed %u", (unsigned)differ->seed);
    unsigned pools_part = 0;
    bool alive[2] = {choice[0] != '\0', choice[0] != '\0'};
    for (unsigned frames = 1; frames <= WITNESS_FRAMES && differ->work < MOST_WITNESS_WORK;
         frames++) {
        animc_scene_tick(differ->scenes[0]);
        animc_scene_tick(differ->scenes[1]);
        if (alive[0] != alive[1] || (alive[0] && prints_differently(differ, ids))) {
            return str_format(arena, "%s--frames %u%s", choice, frames, seed);
        }
        for (size_t side = 0; side < 2; side++) {
            alive[side] = alive[side] && animc_scene_alive(differ->scenes[side], ids[side]);
            differ->work += differ->scenes[side]->world->end;
        }
        pools_part = pools_part == 0 && pools_differ(differ) ? frames : pools_part;
        if (pools_part != 0 && !alive[0] && !alive[1]) {
            break;
        }
    }
    return pools_part == 0 ? NULL
                           : str_format(arena, "%s--all --frames %u%s", choice, pools_part, seed);
}

// False once the budget is spent.
static bool restart(Differ *differ) {
    for (size_t side = 0; side < 2 && differ->work < MOST_WITNESS_WORK; side++) {
        animc_scene_reset(differ->scenes[side], differ->seed);
        differ->work += differ->scenes[side]->capacity;
    }
    return differ->work < MOST_WITNESS_WORK && differ->changes->omitted == 0;
}

static const char *list_witness(Differ *differ, const char *name, int32_t before, int32_t after) {
    if (!restart(differ)) {
        return NULL;
    }
    int ids[2] = {hsp_scene_show_list(differ->scenes[0], before),
                  hsp_scene_show_list(differ->scenes[1], after)};
    return ids[0] < 0 || ids[1] < 0
               ? NULL
               : find_witness(differ, str_format(differ->versions.arena, "--list %s ", name), ids);
}

// ---- Lists ----

static const char *event_text(Arena *arena, const HspScript *script, const HspList *list,
                              int32_t index) {
    if (index < 0) {
        return NULL;
    }
    const HspEvent *event = &list->events.items[index];
    const char *text = hsp_event_text(arena, script, event);
    return event->row.op == ANIMC_DO_SPLINE && (event->row.option & ANIMC_TWEEN_FROM_WORK) == 0
               ? str_format(arena, "%s, then towards %s", text,
                            hsp_vector_text(arena, event->row.next))
               : text;
}

static void compare_list(Differ *differ, int32_t old_index, int32_t new_index) {
    HspVersions *versions = &differ->versions;
    Arena *arena = versions->arena;
    const HspList *before = &versions->before->lists.items[old_index];
    const HspList *after = &versions->after->lists.items[new_index];
    HspPairings pairings = hsp_align(versions, before, after);
    const char *witness = NULL;
    bool searched = false;
    for (size_t i = 0; i < pairings.count; i++) {
        HspPairing pairing = pairings.items[i];
        if (pairing.same) {
            continue;
        }
        witness = searched ? witness : list_witness(differ, after->name, old_index, new_index);
        searched = true;
        add_change(differ,
                   str_format(arena, "list %s, event %d", after->name,
                              (int)(pairing.after >= 0 ? pairing.after : pairing.before)),
                   event_text(arena, versions->before, before, pairing.before),
                   event_text(arena, versions->after, after, pairing.after), witness);
    }
}

static const char *size_text(Arena *arena, const HspList *list) {
    return str_counted(arena, list->events.count, "event", "events");
}

static void compare_lists(Differ *differ) {
    Arena *arena = differ->versions.arena;
    const HspScript *before = differ->versions.before;
    const HspScript *after = differ->versions.after;
    Names old_names = hsp_list_names(arena, before);
    Names new_names = hsp_list_names(arena, after);
    for (size_t i = 0; i < after->lists.count; i++) {
        const HspList *list = &after->lists.items[i];
        uint32_t old_index = names_find(&old_names, str_of(list->name));
        if (old_index != NAME_NONE) {
            compare_list(differ, (int32_t)old_index, (int32_t)i);
        } else {
            add_change(differ, str_format(arena, "list %s", list->name), NULL,
                       size_text(arena, list), NULL);
        }
    }
    for (size_t i = 0; i < before->lists.count; i++) {
        const HspList *list = &before->lists.items[i];
        if (names_find(&new_names, str_of(list->name)) == NAME_NONE) {
            add_change(differ, str_format(arena, "list %s", list->name), size_text(arena, list),
                       NULL, NULL);
        }
    }
}

// ---- Objects, models and the world ----

static bool any_differs(HspProperties before, HspProperties after) {
    for (size_t i = 0; i < before.count; i++) {
        if (strcmp(before.items[i].value, after.items[i].value) != 0) {
            return true;
        }
    }
    return false;
}

static void compare_properties(Differ *differ, const char *subject, HspProperties before,
                               HspProperties after, const char *witness) {
    for (size_t i = 0; i < before.count; i++) {
        if (strcmp(before.items[i].value, after.items[i].value) != 0) {
            add_change(differ,
                       str_format(differ->versions.arena, "%s, %s", subject, after.items[i].name),
                       before.items[i].value, after.items[i].value, witness);
        }
    }
}

// Objects and models are compared alike.
typedef struct Kind {
    const char *word;
    bool is_object;
    HspProperties (*properties)(Arena *arena, const HspScript *script, size_t index);
} Kind;

static Names names_of(Arena *arena, const HspScript *script, const Kind *kind) {
    Names names = {0};
    for (size_t i = 0; i < (kind->is_object ? script->objects.count : script->models.count); i++) {
        names_add(
            arena, &names,
            str_of(kind->is_object ? script->objects.items[i].name : script->models.items[i].name),
            NULL);
    }
    return names;
}

static void compare_kind(Differ *differ, const Kind *kind) {
    Arena *arena = differ->versions.arena;
    const HspScript *before = differ->versions.before;
    const HspScript *after = differ->versions.after;
    Names old_names = names_of(arena, before, kind);
    Names new_names = names_of(arena, after, kind);
    for (uint32_t i = 0; i < new_names.list.count; i++) {
        const char *name = names_text(&new_names, i);
        const char *subject = str_format(arena, "%s %s", kind->word, name);
        uint32_t old_index = names_find(&old_names, str_of(name));
        HspProperties now = kind->properties(arena, after, i);
        if (old_index == NAME_NONE) {
            add_change(differ, subject, NULL, hsp_properties_text(arena, now), NULL);
            continue;
        }
        HspProperties was = kind->properties(arena, before, old_index);
        const char *witness = NULL;
        if (kind->is_object && any_differs(was, now) && restart(differ)) {
            witness = find_witness(
                differ, str_format(arena, "--object %s ", name),
                (int[]){before->objects.items[old_index].row.id, after->objects.items[i].row.id});
        }
        compare_properties(differ, subject, was, now, witness);
    }
    for (uint32_t i = 0; i < old_names.list.count; i++) {
        if (names_find(&new_names, old_names.list.items[i]) == NAME_NONE) {
            add_change(differ, str_format(arena, "%s %s", kind->word, names_text(&old_names, i)),
                       hsp_properties_text(arena, kind->properties(arena, before, i)), NULL, NULL);
        }
    }
}

static void compare_model_files(Differ *differ) {
    const ModelSet *before = differ->versions.before->model_set;
    const ModelSet *after = differ->versions.after->model_set;
    Names old_names = {0};
    for (size_t i = 0; before != NULL && i < before->entries.count; i++) {
        names_add(differ->versions.arena, &old_names, str_of(before->entries.items[i].name), NULL);
    }
    for (size_t i = 0; before != NULL && after != NULL && i < after->entries.count; i++) {
        const ModelEntry *entry = &after->entries.items[i];
        uint32_t old = names_find(&old_names, str_of(entry->name));
        if (old != NAME_NONE &&
            before->entries.items[old].model->fingerprint != entry->model->fingerprint) {
            add_change(differ, str_format(differ->versions.arena, "model %s, files", entry->name),
                       "one mesh or animation", "another (diff the .x files to see how)", NULL);
        }
    }
}

void hsp_diff(Arena *arena, const HspScript *before, const HspScript *after, uint32_t seed,
              Changes *changes) {
    static const Kind objects = {"object", true, hsp_object_properties};
    static const Kind models = {"model", false, hsp_model_properties};
    Differ differ = {{arena, before, after, 0},
                     changes,
                     seed,
                     {hsp_scene_new(arena, before), hsp_scene_new(arena, after)},
                     0};
    compare_lists(&differ);
    compare_kind(&differ, &objects);
    compare_kind(&differ, &models);
    compare_model_files(&differ);
    HspProperties was = hsp_world_properties(arena, before);
    HspProperties now = hsp_world_properties(arena, after);
    if (any_differs(was, now)) {
        compare_properties(&differ, "world", was, now,
                           restart(&differ) ? find_witness(&differ, "", (int[]){0, 0}) : NULL);
    }
    if (changes->list.count == 0 && before->tables.fingerprint != after->tables.fingerprint) {
        VEC_PUSH(arena, &changes->notes,
                 "the order of lists or models, or an event that is never reached, has changed; "
                 "saved states do not carry over");
    }
}
