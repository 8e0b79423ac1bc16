// Resolves the keys that move no bone.
//
// A "subject" is one thing that keys can change: a morph, a material's alpha, a material's texture
// or a display switch. Subjects are numbered in that order. Only those that can change get a slot,
// so the keys are first matched to subjects, then the slots are given out, and then the tracks
// are made.
#include "model/looks.h"

#include "base/system/path.h"

#define SWITCH_COUNT 100

// A key that has found its subject.
typedef struct MatchedKey {
    uint32_t subject;
    int32_t serial; // of its bone
    animc_look_key key;
    bool stepped;
} MatchedKey;

typedef VEC(MatchedKey) MatchedKeys;

typedef struct Resolver {
    Context *context;
    Model *model;
    uint32_t first_subject[LOOK_KINDS + 1]; // by kind, and then the number of subjects
    uint16_t *slots;                        // by subject
    bool *changes;                          // by subject
    bool switch_used[SWITCH_COUNT];
    Names morph_names;           // see morph_key
    VEC(uint32_t) morph_numbers; // by name
    Names bone_numbers;
    VEC(uint32_t) numbered_nodes;
} Resolver;

// ---- Finding subjects ----

static Str morph_key(Arena *arena, MeshName base, MeshName target, bool by_name) {
    return str_of(
        by_name ? str_format(arena, "%zu:%s%s", str_of(base.name).length, base.name, target.name)
                : str_format(arena, "%d,%d", (int)base.serial, (int)target.serial));
}

static Str number_bytes(const int32_t *number) {
    return (Str){(const char *)number, sizeof *number};
}

static Resolver resolver_new(Context *context, Model *model) {
    Arena *arena = context->arena;
    Resolver resolver = {.context = context, .model = model};
    const size_t counts[LOOK_KINDS] = {model->morphs.count, model->materials.count,
                                       model->materials.count, SWITCH_COUNT};
    for (LookKind kind = 0; kind < LOOK_KINDS; kind++) {
        resolver.first_subject[kind + 1] = resolver.first_subject[kind] + (uint32_t)counts[kind];
    }
    resolver.slots = ARENA_ARRAY(arena, uint16_t, resolver.first_subject[LOOK_KINDS]);
    resolver.changes = ARENA_ARRAY(arena, bool, resolver.first_subject[LOOK_KINDS]);
    bool added = false;
    for (uint32_t i = 0; i < 2 * model->morphs.count; i++) {
        const MorphSource *source = &model->morph_sources.items[i / 2];
        Str key = morph_key(arena, source->base, source->target, i % 2);
        names_add(arena, &resolver.morph_names, key, &added);
        if (added) {
            VEC_PUSH(arena, &resolver.morph_numbers, i / 2);
        }
    }
    for (uint32_t i = 0; i < model->clips.bones.count; i++) {
        names_add(arena, &resolver.bone_numbers, number_bytes(&model->clips.bones.items[i].number),
                  &added);
        if (added) {
            VEC_PUSH(arena, &resolver.numbered_nodes, i);
        }
    }
    for (size_t i = 0; i < model->mesh_switches.count; i++) {
        if (model->mesh_switches.items[i] != MODEL_NO_SWITCH) {
            resolver.switch_used[model->mesh_switches.items[i]] = true;
        }
    }
    return resolver;
}

static bool is_under_bone(const LookRun *run) {
    return run->bone || run->bone_number >= 0;
}

static uint32_t find_node(const Resolver *resolver, const LookRun *run) {
    if (run->bone) {
        return names_find(&resolver->model->node_labels.names, str_of(run->bone));
    }
    uint32_t found = names_find(&resolver->bone_numbers, number_bytes(&run->bone_number));
    return run->bone_number >= 0 && found != NAME_NONE ? resolver->numbered_nodes.items[found]
                                                       : NAME_NONE;
}

// The subject's number among those of its kind, or NAME_NONE.
static uint32_t find_item(const Resolver *resolver, const LookRun *run) {
    if (run->kind == LOOK_MORPH) {
        Str key = morph_key(resolver->context->arena, run->base, run->target, run->base.name);
        uint32_t found = names_find(&resolver->morph_names, key);
        return found != NAME_NONE ? resolver->morph_numbers.items[found] : NAME_NONE;
    }
    if (run->kind == LOOK_SWITCH) {
        bool exists = run->display_switch >= 0 && run->display_switch < SWITCH_COUNT;
        return exists ? (uint32_t)run->display_switch : NAME_NONE;
    }
    return names_find(&resolver->model->material_labels.names, str_of(run->material));
}

// An image that keys name is a file beside the model, like those of its materials.
static float texture_value(const Resolver *resolver, const LookRun *run, uint32_t material) {
    Arena *arena = resolver->context->arena;
    Model *model = resolver->model;
    const animc_material *own = &model->materials.items[material];
    if (run->texture[0] == '\0') {
        return own->texture;
    }
    ModelImage image = {.named_at = run->span,
                        .folder = path_folder(arena, model->span.source->path),
                        .black_is_clear = own->flags & ANIMC_MATERIAL_COLOUR_KEY};
    return (float)model_add_texture(arena, model, str_of(run->texture), image);
}

// False if the run names something that the model lacks.
static bool match_run(const Resolver *resolver, const LookRun *run, MatchedKeys *matched) {
    const Model *model = resolver->model;
    uint32_t node = find_node(resolver, run);
    uint32_t item = find_item(resolver, run);
    if (item == NAME_NONE || (is_under_bone(run) && node == NAME_NONE)) {
        return false;
    }
    bool counts = run->kind != LOOK_SWITCH || resolver->switch_used[item];
    if (run->kind == LOOK_MORPH && is_under_bone(run)) {
        counts = model->morph_sources.items[item].joint == node;
    }
    for (size_t i = 0; counts && i < run->key_count; i++) {
        MatchedKey key = {resolver->first_subject[run->kind] + item,
                          node != NAME_NONE ? model->node_sources.items[node].serial : 0,
                          run->keys[i], run->stepped};
        if (run->kind == LOOK_TEXTURE) {
            key.key.value = texture_value(resolver, run, item);
        }
        VEC_PUSH(resolver->context->arena, matched, key);
    }
    return true;
}

// ---- Choosing among the keys of several bones ----

static int by_subject_and_time(const void *left, const void *right) {
    const MatchedKey *a = left;
    const MatchedKey *b = right;
    return a->subject != b->subject ? COMPARE(a->subject, b->subject)
                                    : COMPARE(a->key.time, b->key.time);
}

static bool is_alpha(const Resolver *resolver, uint32_t subject) {
    return subject >= resolver->first_subject[LOOK_ALPHA] &&
           subject < resolver->first_subject[LOOK_ALPHA + 1];
}

// Alphas come from one bone alone: the highest that has any. Other keys count unless a higher bone
// has already had a key for their subject. Of two keys at one time, the later stays.
static void drop_overruled(const Resolver *resolver, MatchedKeys *keys) {
    int32_t alpha_serial = INT32_MIN;
    for (size_t i = 0; i < keys->count; i++) {
        if (is_alpha(resolver, keys->items[i].subject) && keys->items[i].serial > alpha_serial) {
            alpha_serial = keys->items[i].serial;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++) {
        MatchedKey key = keys->items[i];
        const MatchedKey *last = kept > 0 ? &keys->items[kept - 1] : NULL;
        bool follows = last && last->subject == key.subject;
        if (is_alpha(resolver, key.subject) ? key.serial != alpha_serial
                                            : follows && key.serial < last->serial) {
            continue;
        }
        kept -= follows && last->key.time == key.key.time;
        keys->items[kept++] = key;
    }
    keys->count = kept;
}

static void warn_unmatched(Context *context, const Clip *clip, const LookRun *run, size_t count) {
    Arena *arena = context->arena;
    const char *what = run->kind == LOOK_SWITCH
                           ? str_format(arena, "switch %d", (int)run->display_switch)
                       : run->kind != LOOK_MORPH ? str_format(arena, "material '%s'", run->material)
                       : run->target.name        ? str_format(arena, "morph '%s'", run->target.name)
                                          : str_format(arena, "morph %d", (int)run->target.serial);
    const char *bone = run->bone ? run->bone : str_format(arena, "#%d", (int)run->bone_number);
    diag_warning(context, run->span, "model-left-out",
                 "%s of '%s' name nothing in the model; the first is for %s%s",
                 str_counted(arena, count, "key", "keys"), clip->name, what,
                 is_under_bone(run) ? str_format(arena, ", under bone '%s'", bone) : "");
}

static MatchedKeys match_clip(const Resolver *resolver, const Clip *clip) {
    MatchedKeys keys = {0};
    const LookRun *first_unmatched = NULL;
    size_t unmatched = 0;
    for (size_t i = 0; clip->looks && i < clip->looks->runs.count; i++) {
        const LookRun *run = &clip->looks->runs.items[i];
        if (!match_run(resolver, run, &keys)) {
            first_unmatched = first_unmatched ? first_unmatched : run;
            unmatched += run->key_count;
        }
    }
    if (first_unmatched) {
        warn_unmatched(resolver->context, clip, first_unmatched, unmatched);
    }
    sort_stable(resolver->context->arena, keys.items, keys.count, sizeof *keys.items,
                by_subject_and_time);
    drop_overruled(resolver, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        resolver->changes[keys.items[i].subject] = true;
    }
    return keys;
}

// ---- Slots ----

typedef VEC(float) RestLook;

static uint16_t add_slot(Resolver *resolver, RestLook *rest, LookKind kind, size_t item,
                         float value) {
    static const char *const words[LOOK_KINDS] = {"morph", "alpha", "texture", "switch"};
    Arena *arena = resolver->context->arena;
    Model *model = resolver->model;
    uint32_t subject = resolver->first_subject[kind] + (uint32_t)item;
    if (kind != LOOK_MORPH && !resolver->changes[subject]) {
        return resolver->slots[subject] = ANIMC_MODEL_NONE;
    }
    if (kind != LOOK_MORPH) {
        const char *of = kind == LOOK_SWITCH ? str_format(arena, "%zu", item)
                                             : model_label(&model->material_labels, item);
        model_label_add(arena, &model->slot_labels,
                        str_of(str_format(arena, "%s %s", words[kind], of)));
    }
    VEC_PUSH(arena, rest, value);
    return resolver->slots[subject] = (uint16_t)(rest->count - 1);
}

static void add_material_slots(Resolver *resolver, RestLook *rest, size_t number) {
    const animc_material *material = &resolver->model->materials.items[number];
    animc_material_extras *extras = &resolver->model->material_extras.items[number];
    extras->alpha_slot = add_slot(resolver, rest, LOOK_ALPHA, number, material->diffuse[3]);
    extras->texture_slot = add_slot(resolver, rest, LOOK_TEXTURE, number, material->texture);
    if (extras->alpha_slot != ANIMC_MODEL_NONE && extras->alpha_mode < ANIMC_ALPHA_BLEND) {
        extras->alpha_mode = ANIMC_ALPHA_BLEND;
    }
}

// Where meshes are on different switches, a game may want to turn them itself.
static void add_switch_slots(Resolver *resolver, RestLook *rest) {
    Model *model = resolver->model;
    uint32_t first = resolver->first_subject[LOOK_SWITCH];
    size_t used = 0;
    for (size_t i = 0; i < SWITCH_COUNT; i++) {
        used += resolver->switch_used[i];
    }
    for (size_t i = 0; i < SWITCH_COUNT; i++) {
        resolver->changes[first + i] |= used > 1 && resolver->switch_used[i];
        add_slot(resolver, rest, LOOK_SWITCH, i, 1);
    }
    for (size_t i = 0; i < model->meshes.count; i++) {
        int32_t number = model->mesh_switches.items[i];
        model->mesh_extras.items[i].switch_slot = number == MODEL_NO_SWITCH
                                                      ? ANIMC_MODEL_NONE
                                                      : resolver->slots[first + (uint32_t)number];
    }
}

static RestLook add_slots(Resolver *resolver) {
    const Model *model = resolver->model;
    RestLook rest = {0};
    for (size_t i = 0; i < model->morphs.count; i++) {
        add_slot(resolver, &rest, LOOK_MORPH, i, model->morph_sources.items[i].rest_weight);
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        add_material_slots(resolver, &rest, i);
    }
    add_switch_slots(resolver, &rest);
    return rest;
}

// ---- Tracks ----

// Leaves out the keys that only repeat a value. Before a track's first key its slot is at rest.
static animc_look_track track_of(Arena *arena, const MatchedKey *keys, size_t count, float rest) {
    VEC(animc_look_key) kept = {0};
    for (size_t i = 0; i < count; i++) {
        float value = keys[i].key.value + 0.0F;
        bool repeats = value == (kept.count > 0 ? VEC_LAST(&kept).value : rest);
        bool starts_slope = !keys->stepped && i + 1 < count && keys[i + 1].key.value != value;
        if (!repeats || starts_slope) {
            VEC_PUSH(arena, &kept, (animc_look_key){keys[i].key.time, value});
        }
    }
    return (animc_look_track){kept.items, (uint32_t)kept.count, 0, keys->stepped};
}

static animc_look_clip make_tracks(const Resolver *resolver, const Clip *clip, MatchedKeys keys) {
    Arena *arena = resolver->context->arena;
    VEC(animc_look_track) tracks = {0};
    for (size_t first = 0, end = 0; first < keys.count; first = end) {
        while (end < keys.count && keys.items[end].subject == keys.items[first].subject) {
            end++;
        }
        uint16_t slot = resolver->slots[keys.items[first].subject];
        animc_look_track track = track_of(arena, keys.items + first, end - first,
                                          resolver->model->extras.rest_look[slot]);
        track.slot = slot;
        if (track.key_count > 0) {
            VEC_PUSH(arena, &tracks, track);
        }
    }
    return (animc_look_clip){tracks.items, clip->look_start,
                             clip->look_pace != 0 ? clip->look_pace : 1, (uint16_t)tracks.count};
}

bool model_resolve_looks(Context *context, Model *model) {
    Resolver resolver = resolver_new(context, model);
    model->slot_labels = (Labels){0}; // a model may be finished again, with other clips
    model->extras.clips = NULL;
    size_t clip_count = model->clips.clips.count;
    MatchedKeys *keys = ARENA_ARRAY(context->arena, MatchedKeys, clip_count);
    for (size_t i = 0; i < clip_count; i++) {
        keys[i] = match_clip(&resolver, &model->clips.clips.items[i]);
    }
    RestLook rest = add_slots(&resolver);
    if (rest.count > MODEL_MAX_ITEMS || model->textures.list.count > MODEL_MAX_ITEMS) {
        diag_error(context, model->span, "limit", "the model has more than %d %s", MODEL_MAX_ITEMS,
                   rest.count > MODEL_MAX_ITEMS ? "morphs and keyed materials" : "textures");
        return false;
    }
    model->extras.rest_look = rest.items;
    model->extras.look_size = (uint16_t)rest.count;
    model->has_extras |= rest.count > 0;
    animc_look_clip *clips = ARENA_ARRAY(context->arena, animc_look_clip, clip_count);
    for (size_t i = 0; i < clip_count; i++) {
        clips[i] = make_tracks(&resolver, &model->clips.clips.items[i], keys[i]);
        model->extras.clips = clips[i].track_count > 0 ? clips : model->extras.clips;
    }
    return true;
}

const char *model_slot_name(const Model *model, size_t slot) {
    return slot < model->morphs.count
               ? model_label(&model->morph_labels, slot)
               : model_label(&model->slot_labels, slot - model->morphs.count);
}
