// Compiles the event lists. The events that one frame runs, from a row where a frame can start to
// the wait or jump that ends it, are a step. Frames that differ only in their numbers share one, so
// the code grows with the variety of a script and not with its length. runtime/animc_scene_steps.h
// shows what a step becomes.
#include "hsp/script.h"

#include "hsp/text.h"
#include "hsp/words.h"

#include <string.h>

enum {
    MOST_STEPS = 255,        // a row holds its step in a byte
    MOST_STEP_EVENTS = 4096, // in all steps, which bounds the C compiler's time
    MOST_EVENTS_IN_A_NAME = 4,
};

bool hsp_has_group(const animc_scene_event *row) {
    return (row->op >= ANIMC_DO_ADD && row->op <= ANIMC_DO_SPLINE) || row->op == ANIMC_DO_SET ||
           row->op == ANIMC_DO_RANDOM;
}

static size_t frame_length(const animc_scene_event *first) {
    size_t count = 1;
    while (first[count - 1].op > ANIMC_DO_JUMP && count <= MOST_STEP_EVENTS) {
        count++;
    }
    return count;
}

// All that the event's code depends on: "spline_pos", "linear_dir_by_work".
static void put_kind(Buf *out, const animc_scene_event *row) {
    static const char *const tweens[] = {"", "_by", "_to_work", "_by_work"};
    buf_printf(out, "%s%s", out->length != 0 ? "_" : "", hsp_op_name(row->op));
    if (hsp_has_group(row)) {
        buf_printf(out, "_%s%s", hsp_groups[row->group],
                   hsp_is_tween(row) ? tweens[row->option] : "");
    }
}

// A long name is cut short, and ends in a hash of the whole. So does one that could be misread,
// since "add_work" is both an event and the start of another.
static const char *step_name(Arena *arena, const animc_scene_event *events, size_t count) {
    Buf name = buf_new(arena);
    bool plain = count <= MOST_EVENTS_IN_A_NAME;
    for (size_t i = 0; i < count; i++) {
        plain = plain && events[i].op != ANIMC_DO_ADD_WORK;
        if (i < MOST_EVENTS_IN_A_NAME) {
            put_kind(&name, &events[i]);
        }
    }
    if (plain) {
        return buf_text(&name);
    }
    Hasher *hasher = hasher_new(arena);
    for (size_t i = 0; i < count; i++) {
        hasher_integer(hasher, events[i].op);
        hasher_integer(hasher, hsp_has_group(&events[i]) ? events[i].group : 0);
        hasher_integer(hasher, hsp_is_tween(&events[i]) ? events[i].option : 0);
    }
    return str_format(arena, "%s_%012llx", buf_text(&name),
                      (unsigned long long)(hasher_result(hasher) >> 16));
}

static int compare_steps(const void *a, const void *b) {
    return strcmp(((const HspStep *)a)->name, ((const HspStep *)b)->name);
}

// Gives each row's step name, or NULL for the whole if the script is beyond the limits.
static const char **find_steps(Arena *arena, HspScript *script) {
    const animc_script *tables = &script->tables;
    const char **row_names = ARENA_ARRAY(arena, const char *, tables->event_count);
    Names names = {0};
    size_t events = 0;
    for (size_t list = 0; list < script->lists.count; list++) {
        const bool *starts = hsp_frame_starts(arena, &script->lists.items[list]);
        for (size_t i = 0; i < script->lists.items[list].events.count; i++) {
            if (!starts[i]) {
                continue;
            }
            const animc_scene_event *first = &tables->events[tables->list_rows[list] + i];
            HspStep step = {.events = first, .count = frame_length(first)};
            bool added = false;
            step.name = row_names[first - tables->events] = step_name(arena, first, step.count);
            uint32_t number = names_add(arena, &names, str_of(step.name), &added);
            if (added) {
                VEC_PUSH(arena, &script->steps, step);
                events += step.count;
            }
            script->steps.items[number].batched |= first->ordered == 0 && !tables->watches;
            if (script->steps.count > MOST_STEPS || events > MOST_STEP_EVENTS) {
                return NULL;
            }
        }
    }
    return row_names;
}

bool hsp_compile_lists(Arena *arena, HspScript *script) {
    const char **row_names = find_steps(arena, script);
    if (row_names == NULL) {
        script->steps.count = 0;
        return false;
    }
    // In order of their names, so that moving a list moves no code.
    sort_stable(arena, script->steps.items, script->steps.count, sizeof(HspStep), compare_steps);
    Names names = {0};
    for (size_t i = 0; i < script->steps.count; i++) {
        names_add(arena, &names, str_of(script->steps.items[i].name), NULL);
    }
    animc_scene_event *rows =
        arena_copy(arena, script->tables.events, script->tables.event_count, sizeof *rows);
    for (size_t row = 0; row < script->tables.event_count; row++) {
        rows[row].step =
            (uint8_t)(row_names[row] != NULL ? names_find(&names, str_of(row_names[row])) + 1 : 0);
    }
    script->tables.events = rows;
    script->compiled = true;
    return true;
}
