// `animc diff` for scripts. It compares resolved events and opening values, so spelling, macros,
// loops and dead events do not count. Then it plays both versions, to find options for `run` that
// show each difference.
#include "hsp/review/diff.h"

#include "hsp/run.h"
#include "hsp/text.h"
#include "image/review/diff.h"
#include "model/review/diff.h"

#include <math.h>
#include <string.h>

enum { WITNESS_FRAMES = 1200, MOST_WITNESS_WORK = 20000000 };

typedef struct ScriptComparison {
    HspVersions versions;
    Changes *changes;
    uint32_t seed;
    animc_scene *scenes[2];
    size_t work; // object-frames played
} ScriptComparison;

static void add_change(ScriptComparison *comparison, const char *subject, const char *before,
                       const char *after, const char *options) {
    changes_add(comparison->versions.arena, comparison->changes,
                (Change){.subject = subject, .before = before, .after = after, .options = options});
}

// ---- Showing a difference ----

// Whether a trace of one object, which has six digits, shows it.
static bool prints_differently(const ScriptComparison *comparison, const int ids[2]) {
    for (int group = 0; group < ANIMC_WORK; group++) {
        const float *was = animc_scene_get(comparison->scenes[0], ids[0], group);
        const float *now = animc_scene_get(comparison->scenes[1], ids[1], group);
        for (size_t axis = 0; axis < 3; axis++) {
            if (fabsf(was[axis] - now[axis]) > 2e-5F * fmaxf(fabsf(was[axis]), fabsf(now[axis]))) {
                return true;
            }
        }
    }
    return false;
}

static bool pools_differ(ScriptComparison *comparison) {
    const animc_scene *was = comparison->scenes[0];
    const animc_scene *now = comparison->scenes[1];
    for (int id = -1; animc_scene_next(was, id) == animc_scene_next(now, id);) {
        id = animc_scene_next(was, id);
        comparison->work++;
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
static const char *find_witness(ScriptComparison *comparison, const char *choice,
                                const int ids[2]) {
    Arena *arena = comparison->versions.arena;
    const char *seed =
        comparison->seed == 1 ? "" : str_format(arena, " --seed %u", (unsigned)comparison->seed);
    unsigned pools_part = 0;
    bool alive[2] = {choice[0] != '\0', choice[0] != '\0'};
    for (unsigned frames = 1; frames <= WITNESS_FRAMES && comparison->work < MOST_WITNESS_WORK;
         frames++) {
        animc_scene_tick(comparison->scenes[0]);
        animc_scene_tick(comparison->scenes[1]);
        if (alive[0] != alive[1] || (alive[0] && prints_differently(comparison, ids))) {
            return str_format(arena, "%s--frames %u%s", choice, frames, seed);
        }
        for (size_t side = 0; side < 2; side++) {
            alive[side] = alive[side] && animc_scene_alive(comparison->scenes[side], ids[side]);
            comparison->work += comparison->scenes[side]->world->end;
        }
        pools_part = pools_part == 0 && pools_differ(comparison) ? frames : pools_part;
        if (pools_part != 0 && !alive[0] && !alive[1]) {
            break;
        }
    }
    return pools_part == 0 ? NULL
                           : str_format(arena, "%s--all --frames %u%s", choice, pools_part, seed);
}

// False once the budget is spent.
static bool restart(ScriptComparison *comparison) {
    for (size_t side = 0; side < 2 && comparison->work < MOST_WITNESS_WORK; side++) {
        animc_scene_reset(comparison->scenes[side], comparison->seed);
        comparison->work += comparison->scenes[side]->capacity;
    }
    return comparison->work < MOST_WITNESS_WORK && comparison->changes->omitted == 0;
}

static const char *list_witness(ScriptComparison *comparison, const char *name, int32_t before,
                                int32_t after) {
    if (!restart(comparison)) {
        return NULL;
    }
    int ids[2] = {hsp_scene_show_list(comparison->scenes[0], before),
                  hsp_scene_show_list(comparison->scenes[1], after)};
    return ids[0] < 0 || ids[1] < 0
               ? NULL
               : find_witness(comparison,
                              str_format(comparison->versions.arena, "--list %s ", name), ids);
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

static void compare_list(ScriptComparison *comparison, int32_t old_index, int32_t new_index) {
    HspVersions *versions = &comparison->versions;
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
        witness = searched ? witness : list_witness(comparison, after->name, old_index, new_index);
        searched = true;
        add_change(comparison,
                   str_format(arena, "list %s, event %d", after->name,
                              (int)(pairing.after >= 0 ? pairing.after : pairing.before)),
                   event_text(arena, versions->before, before, pairing.before),
                   event_text(arena, versions->after, after, pairing.after), witness);
    }
}

static const char *size_text(Arena *arena, const HspList *list) {
    return str_counted(arena, list->events.count, "event", "events");
}

static void compare_lists(ScriptComparison *comparison) {
    Arena *arena = comparison->versions.arena;
    const HspScript *before = comparison->versions.before;
    const HspScript *after = comparison->versions.after;
    Names old_names = hsp_list_names(arena, before);
    Names new_names = hsp_list_names(arena, after);
    for (size_t i = 0; i < after->lists.count; i++) {
        const HspList *list = &after->lists.items[i];
        uint32_t old_index = names_find(&old_names, str_of(list->name));
        if (old_index != NAME_NONE) {
            compare_list(comparison, (int32_t)old_index, (int32_t)i);
        } else {
            add_change(comparison, str_format(arena, "list %s", list->name), NULL,
                       size_text(arena, list), NULL);
        }
    }
    for (size_t i = 0; i < before->lists.count; i++) {
        const HspList *list = &before->lists.items[i];
        if (names_find(&new_names, str_of(list->name)) == NAME_NONE) {
            add_change(comparison, str_format(arena, "list %s", list->name), size_text(arena, list),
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

static void compare_properties(ScriptComparison *comparison, const char *subject,
                               HspProperties before, HspProperties after, const char *witness) {
    for (size_t i = 0; i < before.count; i++) {
        if (strcmp(before.items[i].value, after.items[i].value) != 0) {
            add_change(
                comparison,
                str_format(comparison->versions.arena, "%s, %s", subject, after.items[i].name),
                before.items[i].value, after.items[i].value, witness);
        }
    }
}

// Objects, models and emitters are compared alike.
typedef struct NamedKind {
    const char *word;
    bool is_object;
    Names (*names)(Arena *arena, const HspScript *script);
    HspProperties (*properties)(Arena *arena, const HspScript *script, size_t index);
} NamedKind;

static Names object_names(Arena *arena, const HspScript *script) {
    Names names = {0};
    for (size_t i = 0; i < script->objects.count; i++) {
        names_add(arena, &names, str_of(script->objects.items[i].name), NULL);
    }
    return names;
}

static Names model_names(Arena *arena, const HspScript *script) {
    Names names = {0};
    for (size_t i = 0; i < script->models.count; i++) {
        names_add(arena, &names, str_of(script->models.items[i].name), NULL);
    }
    return names;
}

static Names emitter_names(Arena *arena, const HspScript *script) {
    Names names = {0};
    for (size_t i = 0; i < script->emitters.count; i++) {
        names_add(arena, &names, str_of(script->emitters.items[i].name), NULL);
    }
    return names;
}

static void compare_kind(ScriptComparison *comparison, const NamedKind *kind) {
    Arena *arena = comparison->versions.arena;
    const HspScript *before = comparison->versions.before;
    const HspScript *after = comparison->versions.after;
    Names old_names = kind->names(arena, before);
    Names new_names = kind->names(arena, after);
    for (uint32_t i = 0; i < new_names.list.count; i++) {
        const char *name = names_text(&new_names, i);
        const char *subject = str_format(arena, "%s %s", kind->word, name);
        uint32_t old_index = names_find(&old_names, str_of(name));
        HspProperties now = kind->properties(arena, after, i);
        if (old_index == NAME_NONE) {
            add_change(comparison, subject, NULL, hsp_properties_text(arena, now), NULL);
            continue;
        }
        HspProperties was = kind->properties(arena, before, old_index);
        const char *witness = NULL;
        if (kind->is_object && any_differs(was, now) && restart(comparison)) {
            witness = find_witness(
                comparison, str_format(arena, "--object %s ", name),
                (int[]){before->objects.items[old_index].row.id, after->objects.items[i].row.id});
        }
        compare_properties(comparison, subject, was, now, witness);
    }
    for (uint32_t i = 0; i < old_names.list.count; i++) {
        if (names_find(&new_names, old_names.list.items[i]) == NAME_NONE) {
            add_change(comparison,
                       str_format(arena, "%s %s", kind->word, names_text(&old_names, i)),
                       hsp_properties_text(arena, kind->properties(arena, before, i)), NULL, NULL);
        }
    }
}

static void compare_model_file(ScriptComparison *comparison, const char *name, const Model *before,
                               const Model *after) {
    Arena *arena = comparison->versions.arena;
    Changes inner = {0};
    if (before->fingerprint != after->fingerprint) {
        add_change(comparison, str_format(arena, "model %s, files", name), "one mesh or animation",
                   "another (diff the .x files to see how)", NULL);
    } else if (before->has_extras) { // the fingerprint leaves its images out
        model_diff(arena, before, after, &inner);
    }
    for (size_t i = 0; i < inner.list.count; i++) {
        const Change *change = &inner.list.items[i];
        add_change(comparison, str_format(arena, "model %s, %s", name, change->subject),
                   change->before, change->after, NULL);
    }
}

static void compare_model_files(ScriptComparison *comparison) {
    const ModelSet *before = comparison->versions.before->model_set;
    const ModelSet *after = comparison->versions.after->model_set;
    Names old_names = {0};
    for (size_t i = 0; before != NULL && i < before->entries.count; i++) {
        names_add(comparison->versions.arena, &old_names, str_of(before->entries.items[i].name),
                  NULL);
    }
    for (size_t i = 0; before != NULL && after != NULL && i < after->entries.count; i++) {
        const ModelEntry *entry = &after->entries.items[i];
        uint32_t old = names_find(&old_names, str_of(entry->name));
        if (old != NAME_NONE) {
            compare_model_file(comparison, entry->name, before->entries.items[old].model,
                               entry->model);
        }
    }
}

// ---- What has a number and no name ----

// Either text may be NULL.
static void compare_texts(ScriptComparison *comparison, const char *word, size_t number,
                          const char *before, const char *after) {
    if (before == NULL || after == NULL ? before != after : strcmp(before, after) != 0) {
        add_change(comparison,
                   str_format(comparison->versions.arena, "%s %u", word, (unsigned)number), before,
                   after, NULL);
    }
}

static void compare_bursts(ScriptComparison *comparison) {
    Arena *arena = comparison->versions.arena;
    const HspScript *before = comparison->versions.before;
    const HspScript *after = comparison->versions.after;
    for (size_t i = 0; i < before->bursts.count || i < after->bursts.count; i++) {
        compare_texts(comparison, "hgemit", i,
                      i < before->bursts.count ? hsp_burst_text(arena, before, i) : NULL,
                      i < after->bursts.count ? hsp_burst_text(arena, after, i) : NULL);
    }
}

// Textures are compared by their pixels, so a file may be renamed or converted.
static void compare_looks(ScriptComparison *comparison, const HspLook *before,
                          const HspLook *after) {
    static const HspTexture unused = {0};
    Arena *arena = comparison->versions.arena;
    for (size_t i = 0; i < before->textures.count || i < after->textures.count; i++) {
        const HspTexture *was = i < before->textures.count ? &before->textures.items[i] : &unused;
        const HspTexture *now = i < after->textures.count ? &after->textures.items[i] : &unused;
        ImageChange change;
        if (was->image == NULL || now->image == NULL) {
            compare_texts(comparison, "texture", i, hsp_texture_text(arena, was),
                          hsp_texture_text(arena, now));
        } else if (image_diff(arena, was->image, now->image, &change)) {
            add_change(
                comparison,
                str_format(arena, "texture %u (%s)", (unsigned)i, hsp_texture_text(arena, now)),
                change.before, change.after, NULL);
        }
    }
    for (size_t i = 0; i < before->overlays.count || i < after->overlays.count; i++) {
        compare_texts(
            comparison, "overlay", i,
            i < before->overlays.count ? hsp_overlay_text(arena, &before->overlays.items[i]) : NULL,
            i < after->overlays.count ? hsp_overlay_text(arena, &after->overlays.items[i]) : NULL);
    }
}

void hsp_diff(Arena *arena, const HspScript *before, const HspScript *after, uint32_t seed,
              Changes *changes) {
    static const NamedKind kinds[] = {{"object", true, object_names, hsp_object_properties},
                                      {"model", false, model_names, hsp_model_properties},
                                      {"emitter", false, emitter_names, hsp_emitter_properties}};
    ScriptComparison comparison = {
        .versions = {arena, before, after, 0},
        .changes = changes,
        .seed = seed,
        .scenes = {hsp_scene_new(arena, before), hsp_scene_new(arena, after)}};
    compare_lists(&comparison);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        compare_kind(&comparison, &kinds[i]);
    }
    compare_bursts(&comparison);
    compare_model_files(&comparison);
    if (before->look != NULL && after->look != NULL) {
        compare_looks(&comparison, before->look, after->look);
    }
    HspProperties was = hsp_world_properties(arena, before);
    HspProperties now = hsp_world_properties(arena, after);
    if (any_differs(was, now)) {
        compare_properties(&comparison, "world", was, now,
                           restart(&comparison) ? find_witness(&comparison, "", (int[]){0, 0})
                                                : NULL);
    }
    if (changes->list.count == 0 && before->tables.fingerprint != after->tables.fingerprint) {
        VEC_PUSH(arena, &changes->notes,
                 "the order of lists or models, or an event that is never reached, has changed; "
                 "saved states do not carry over");
    }
}
