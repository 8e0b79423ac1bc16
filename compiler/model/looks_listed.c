// Turns the keys that a clip's file lists beside its bones (clip/extras.h) into runs.
#include "model/looks.h"

static Str id_bytes(const int32_t *id) {
    return (Str){(const char *)id, sizeof *id};
}

// The file's list of meshes, by the id that morph keys use.
typedef struct MeshIndex {
    Names ids;
    VEC(const MorphMesh *) meshes;
} MeshIndex;

static MeshIndex index_meshes(Arena *arena, const ExtraKeys *listed) {
    MeshIndex index = {0};
    for (size_t i = 0; i < listed->meshes.count; i++) {
        bool added = false;
        names_add(arena, &index.ids, id_bytes(&listed->meshes.items[i].id), &added);
        if (added) {
            VEC_PUSH(arena, &index.meshes, &listed->meshes.items[i]);
        }
    }
    return index;
}

// A file that names its bones names its meshes too, and its serials may be stale.
static MeshName mesh_name(const MeshIndex *index, int32_t id, bool by_name) {
    uint32_t found = names_find(&index->ids, id_bytes(&id));
    if (found == NAME_NONE) {
        return (MeshName){by_name ? "(unlisted)" : NULL, -1};
    }
    const MorphMesh *mesh = index->meshes.items[found];
    return (MeshName){by_name ? mesh->name : NULL, mesh->serial};
}

static LookRun run_of(Arena *arena, const MeshIndex *index, const ExtraRun *stored, ExtraKey key) {
    static const LookKind kinds[EXTRA_KIND_COUNT] = {[EXTRA_TEXTURE] = LOOK_TEXTURE,
                                                     [EXTRA_ALPHA] = LOOK_ALPHA,
                                                     [EXTRA_SWITCH] = LOOK_SWITCH,
                                                     [EXTRA_MORPH] = LOOK_MORPH};
    bool by_name = stored->bone_number < 0;
    LookKind kind = kinds[stored->kind];
    animc_look_key only = {(float)key.frame,
                           kind == LOOK_SWITCH ? (float)(key.setting != 0) : key.amount};
    LookRun run = {
        .kind = kind,
        .bone = by_name ? stored->bone : NULL,
        .bone_number = stored->bone_number,
        .material = key.material,
        .texture = key.texture,
        .display_switch = key.subject,
        .stepped = kind == LOOK_TEXTURE || kind == LOOK_SWITCH,
        .keys = arena_copy(arena, &only, 1, sizeof only),
        .key_count = 1,
    };
    if (kind == LOOK_MORPH) {
        run.base = mesh_name(index, key.subject, by_name);
        run.target = mesh_name(index, key.setting, by_name);
    }
    return run;
}

const LookKeys *looks_of_listed_keys(Context *context, const ExtraKeys *listed, float last_frame) {
    Arena *arena = context->arena;
    MeshIndex index = index_meshes(arena, listed);
    LookKeys *looks = ARENA_NEW(arena, LookKeys);
    for (size_t i = 0; i < listed->runs.count; i++) {
        const ExtraRun *stored = &listed->runs.items[i];
        Span span = span_at(listed->source, stored->offset, 1);
        if (looks->runs.count + stored->count > MOST_LISTED_LOOK_KEYS) {
            diag_error(context, span, "limit",
                       "the file has more than %d texture, alpha, switch and morph keys",
                       MOST_LISTED_LOOK_KEYS);
            return NULL;
        }
        for (size_t k = 0; k < stored->count; k++) {
            ExtraKey key = listed->read(context, listed->source, stored, k);
            if (key.frame >= 0 && (float)key.frame <= last_frame) {
                VEC_PUSH(arena, &looks->runs, run_of(arena, &index, stored, key));
                VEC_LAST(&looks->runs).span = span;
            }
        }
    }
    return looks;
}
