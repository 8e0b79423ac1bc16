// Lays a resolved script out as the runtime's tables, and takes its fingerprint.
#include "hsp/script.h"

#include "animc_scene_pool.h"

enum { AIM_AT_GROUP = 7 };

static bool reads_other_object(const animc_scene_event *row) {
    return row->op == ANIMC_DO_AIM && (row->number >= 0 || row->option == AIM_AT_GROUP);
}

// Whether its order among the objects can show: it draws a random number, takes an id, calls the
// game or reads another object.
static bool needs_order(const animc_scene_event *row) {
    return row->op == ANIMC_DO_CHANCE || row->op == ANIMC_DO_RANDOM || row->op == ANIMC_DO_SPAWN ||
           row->op == ANIMC_DO_EPRIM || reads_other_object(row);
}

static bool may_advance(const animc_scene_event *row) {
    return row->op >= ANIMC_DO_SET || row->op == ANIMC_DO_CHANCE;
}

static bool ends_frame(const animc_scene_event *row) {
    return hsp_is_wait(row) || row->op == ANIMC_DO_JUMP;
}

// A frame can start at the first event, at a jump's target, after a wait, and after the last
// one-shot before a wait. An aim may or may not be a one-shot, so it counts both ways.
const bool *hsp_frame_starts(Arena *arena, const HspList *list) {
    const HspEvent *events = list->events.items;
    bool *starts = ARENA_ARRAY(arena, bool, list->events.count);
    bool advances_later = false;
    for (size_t i = list->events.count; i-- > 0;) {
        const animc_scene_event *row = &events[i].row;
        if (hsp_is_jump(row)) {
            starts[row->number] = true;
        }
        advances_later =
            !ends_frame(row) && (advances_later || (may_advance(row) && row->op != ANIMC_DO_AIM));
        starts[i] |= i == 0 || hsp_is_wait(&events[i - 1].row) ||
                     (may_advance(&events[i - 1].row) && !advances_later);
    }
    return starts;
}

// Only rows at which a frame can start are marked, so that an edit changes few lines.
static void mark_ordered(Arena *arena, const HspScript *script, const HspList *list,
                         animc_scene_event *rows) {
    const bool *starts = hsp_frame_starts(arena, list);
    bool ordered = false;
    for (size_t i = list->events.count; i-- > 0;) {
        bool may_emit = script->emitters.count != 0 && rows[i].op == ANIMC_DO_MODE &&
                        ((uint32_t)rows[i].number & ANIMC_OBJ_EMITTER) != 0;
        ordered = !ends_frame(&rows[i]) && (ordered || needs_order(&rows[i]) || may_emit);
        rows[i].ordered = starts[i] && ordered;
    }
}

static void lay_out_events(Arena *arena, HspScript *script) {
    animc_script *tables = &script->tables;
    size_t total = 1;
    for (size_t i = 0; i < script->lists.count; i++) {
        total += script->lists.items[i].events.count + 1;
    }
    animc_scene_event *rows = ARENA_ARRAY(arena, animc_scene_event, total);
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, script->lists.count);
    uint32_t start = 1;
    for (size_t i = 0; i < script->lists.count; i++) {
        const HspList *list = &script->lists.items[i];
        for (size_t k = 0; k < list->events.count; k++) {
            rows[start + k] = list->events.items[k].row;
            tables->watches |= reads_other_object(&rows[start + k]);
        }
        mark_ordered(arena, script, list, rows + start);
        for (size_t k = 0; k < list->events.count; k++) {
            rows[start + k].number += hsp_is_jump(&rows[start + k]) ? (int32_t)start : 0;
        }
        starts[i] = start;
        start += (uint32_t)list->events.count + 1;
    }
    tables->events = rows;
    tables->event_count = (uint32_t)total;
    tables->list_rows = starts;
    tables->list_count = (uint32_t)script->lists.count;
}

static void lay_out_models(Arena *arena, HspScript *script) {
    animc_scene_model_row *rows = ARENA_ARRAY(arena, animc_scene_model_row, script->models.count);
    float *lengths = ARENA_ARRAY(arena, float, script->clip_count);
    uint32_t clips = 0;
    for (size_t i = 0; i < script->models.count; i++) {
        rows[i] = script->models.items[i].row;
        rows[i].clip_count = (uint16_t)script->models.items[i].files.count;
        rows[i].first_clip = rows[i].clip_count != 0 ? clips : 0;
        clips += rows[i].clip_count;
    }
    for (size_t i = 0; script->model_set != NULL && i < script->model_set->entries.count; i++) {
        const ModelEntry *entry = &script->model_set->entries.items[i];
        const animc_scene_model_row *row = &rows[entry->handle];
        for (unsigned clip = 0; clip < row->clip_count; clip++) {
            lengths[row->first_clip + clip] =
                animc_model_milliseconds(&entry->model->runtime, clip);
        }
    }
    script->tables.models = rows;
    script->tables.model_count = (uint32_t)script->models.count;
    script->tables.clip_lengths = lengths;
}

static void lay_out_emitters(Arena *arena, HspScript *script) {
    animc_scene_emitter *emitters = ARENA_ARRAY(arena, animc_scene_emitter, script->emitters.count);
    animc_scene_burst *bursts = ARENA_ARRAY(arena, animc_scene_burst, script->bursts.count);
    for (size_t i = 0; i < script->emitters.count; i++) {
        emitters[i] = script->emitters.items[i].row;
    }
    for (size_t i = 0; i < script->bursts.count; i++) {
        bursts[i].emitter = script->bursts.items[i].row;
        animc_fv_copy(bursts[i].pos, script->bursts.items[i].pos);
    }
    script->tables.emitters = emitters;
    script->tables.emitter_count = (uint32_t)script->emitters.count;
    script->tables.bursts = bursts;
    script->tables.burst_count = (uint32_t)script->bursts.count;
}

// In memory the lists are always interpreted, in a full pool.
static const animc_scene_code *interpreter_for(Arena *arena, const HspScript *script) {
    animc_scene_code *code = ARENA_NEW(arena, animc_scene_code);
    *code = (animc_scene_code){.play = animc_scene_interpret,
                               .play_batch = animc_scene_interpret_batch,
                               .look_at = animc_scene_look_at,
                               .advance_clip = animc_scene_advance_clip,
                               .emit = animc_scene_emit_with,
                               .fix_view = script->look != NULL ? animc_scene_fix_view : NULL};
    return code;
}

// ---- The fingerprint ----
// Saved states carry it, so what goes into it must never change. What was added after the first
// release goes in only where a script uses it. Nothing that only drawing reads goes in.

static void hash_floats(Hasher *hasher, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hasher_float(hasher, values[i]);
    }
}

static void hash_integers(Hasher *hasher, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hasher_integer(hasher, values[i]);
    }
}

void hsp_hash_event(Hasher *hasher, const animc_scene_event *row) {
    hash_integers(hasher, (int64_t[]){row->op, row->group, row->option, row->number}, 4);
    hasher_float(hasher, row->rate);
    hash_floats(hasher, row->value, 3);
    hash_floats(hasher, row->next, 3);
}

static void hash_object(Hasher *hasher, const HspObject *object) {
    const animc_scene_opening *row = &object->row;
    const int64_t integers[] = {row->id,         row->model,    row->mode,      row->mygroup,
                                row->colgroup,   row->lists[0], row->lists[1],  row->lists[2],
                                row->lists[3],   row->clip,     row->next_clip, row->queued,
                                row->cell_count, row->cell_wait};
    const float *vectors[] = {row->pos, row->ang,  row->scale, row->dir,
                              row->efx, row->work, row->reach};
    hasher_text(hasher, object->name);
    hash_integers(hasher, integers, COUNT_OF(integers));
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        hash_floats(hasher, vectors[i], 3);
    }
    hasher_float(hasher, row->speed);
    if (row->parent != 0 || row->emitter != 0) {
        hash_integers(hasher, (int64_t[]){row->parent, row->emitter}, 2);
    }
}

static void hash_emitters(Hasher *hasher, const HspEmitter *emitters, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const animc_scene_emitter *row = &emitters[i].row;
        const int64_t integers[] = {
            row->mode, row->count,        row->more,        row->model,   row->model_choices,
            row->list, row->list_choices, row->object_mode, row->mygroup, row->colgroup};
        hasher_text(hasher, emitters[i].name);
        hash_integers(hasher, integers, COUNT_OF(integers));
        hash_floats(hasher, (float[]){row->speed, row->more_speed, row->efx}, 3);
        hash_floats(hasher, row->size, 3);
        hash_floats(hasher, row->turns, 3);
        hash_floats(hasher, row->angles, 3);
        hash_floats(hasher, emitters[i].pos, 3);
    }
}

static uint64_t fingerprint_with(Arena *arena, const HspScript *script, uint64_t art) {
    const animc_script *tables = &script->tables;
    Hasher *hasher = hasher_new(arena);
    hash_integers(
        hasher,
        (int64_t[]){tables->list_count, tables->model_count, tables->object_count, tables->wrap},
        4);
    for (size_t i = 0; i < script->lists.count; i++) {
        const HspList *list = &script->lists.items[i];
        hasher_text(hasher, list->name);
        hasher_integer(hasher, (int64_t)list->events.count);
        for (size_t k = 0; k < list->events.count; k++) {
            hsp_hash_event(hasher, &list->events.items[k].row);
        }
    }
    for (size_t i = 0; i < script->models.count; i++) {
        const animc_scene_model_row *row = &tables->models[i];
        hasher_text(hasher, script->models.items[i].name);
        hash_integers(
            hasher, (int64_t[]){row->clip_count, row->cell_count, row->cell_wait, row->sprite}, 4);
        hash_floats(hasher, row->reach, 3);
        hasher_float(hasher, row->speed);
        if (row->mode != 0) {
            hasher_integer(hasher, row->mode);
        }
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        hash_object(hasher, &script->objects.items[i]);
    }
    hash_floats(hasher, tables->clip_lengths, script->clip_count);
    hash_floats(hasher, tables->border_low, 3);
    hash_floats(hasher, tables->border_high, 3);
    hasher_float(hasher, tables->ground);
    hasher_integer(hasher, (int64_t)(art >> 1));
    hash_emitters(hasher, script->emitters.items, script->emitters.count);
    hash_emitters(hasher, script->bursts.items, script->bursts.count);
    return hasher_result(hasher);
}

void hsp_lay_out(Arena *arena, HspScript *script) {
    animc_scene_opening *objects = ARENA_ARRAY(arena, animc_scene_opening, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        objects[i] = script->objects.items[i].row;
    }
    script->tables.objects = objects;
    script->tables.object_count = (uint32_t)script->objects.count;
    lay_out_events(arena, script);
    lay_out_models(arena, script);
    lay_out_emitters(arena, script);
    script->tables.code = interpreter_for(arena, script);
    script->tables.fingerprint = fingerprint_with(arena, script, 0);
    script->fingerprint = script->model_set != NULL
                              ? fingerprint_with(arena, script, script->model_set->fingerprint)
                              : script->tables.fingerprint;
    script->holds = ANIMC_HOLDS_ALL;
}
