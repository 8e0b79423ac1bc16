// Lines up two versions of a list by their longest common run of events, so that one new event is
// one change, even though it renumbers the events and the jumps after it.
#include "hsp/review/diff.h"
#include "hsp/text.h"

// Cells of all tables together. Past this, differing stretches are compared event by event.
enum { MOST_WORK = 20000000 };

typedef struct Side {
    const HspList *list;
    int32_t *events; // the reachable ones
    uint32_t *keys;
    size_t count;
} Side;

Names hsp_list_names(Arena *arena, const HspScript *script) {
    Names names = {0};
    for (size_t i = 0; i < script->lists.count; i++) {
        names_add(arena, &names, str_of(script->lists.items[i].name), NULL);
    }
    return names;
}

// A key leaves out what depends on other events, and how a wait was spelled.
static Side side_of(Arena *arena, const HspScript *script, const HspList *list, Names *keys) {
    Side side = {list, ARENA_ARRAY(arena, int32_t, list->events.count),
                 ARENA_ARRAY(arena, uint32_t, list->events.count), 0};
    for (size_t i = 0; i < list->events.count; i++) {
        HspEvent event = list->events.items[i];
        if (event.reachable) {
            event.row.number = hsp_is_jump(&event.row) ? 0 : event.row.number;
            event.frames = hsp_is_wait(&event.row) ? 0 : event.frames;
            side.events[side.count] = (int32_t)i;
            side.keys[side.count++] =
                names_add(arena, keys, str_of(hsp_event_text(arena, script, &event)), NULL);
        }
    }
    return side;
}

typedef struct Aligner {
    HspVersions *versions;
    Side before;
    Side after;
    size_t done_before;
    size_t done_after;
    HspPairings pairings;
} Aligner;

// Pairs off the events up to these two as changed, removed or added.
static void differ_until(Aligner *aligner, size_t before, size_t after) {
    while (aligner->done_before < before || aligner->done_after < after) {
        HspPairing pairing = {-1, -1, false};
        if (aligner->done_before < before && aligner->done_after < after) {
            pairing.same = aligner->before.keys[aligner->done_before] ==
                           aligner->after.keys[aligner->done_after];
        }
        if (aligner->done_before < before) {
            pairing.before = aligner->before.events[aligner->done_before++];
        }
        if (aligner->done_after < after) {
            pairing.after = aligner->after.events[aligner->done_after++];
        }
        VEC_PUSH(aligner->versions->arena, &aligner->pairings, pairing);
    }
}

static void align_middle(Aligner *aligner, size_t rows, size_t columns) {
    size_t top = aligner->done_before;
    size_t left = aligner->done_after;
    const uint32_t *old_keys = aligner->before.keys + top;
    const uint32_t *new_keys = aligner->after.keys + left;
    size_t width = columns + 1;
    uint16_t *common = ARENA_ARRAY(aligner->versions->arena, uint16_t, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;) {
        for (size_t k = columns; k-- > 0;) {
            uint16_t below = common[(i + 1) * width + k];
            uint16_t right = common[i * width + k + 1];
            common[i * width + k] = old_keys[i] == new_keys[k]
                                        ? (uint16_t)(common[(i + 1) * width + k + 1] + 1)
                                        : (below > right ? below : right);
        }
    }
    for (size_t i = 0, k = 0; i < rows && k < columns;) {
        if (old_keys[i] == new_keys[k]) {
            differ_until(aligner, top + i, left + k);
            differ_until(aligner, top + ++i, left + ++k);
        } else if (common[(i + 1) * width + k] >= common[i * width + k + 1]) {
            i++;
        } else {
            k++;
        }
    }
}

// Two jumps are the same if they land on partners, and two splines if they look ahead alike.
static void compare_links(Aligner *aligner) {
    const HspEvent *before = aligner->before.list->events.items;
    const HspEvent *after = aligner->after.list->events.items;
    size_t *old_lines =
        ARENA_ARRAY(aligner->versions->arena, size_t, aligner->before.list->events.count);
    size_t *new_lines =
        ARENA_ARRAY(aligner->versions->arena, size_t, aligner->after.list->events.count);
    size_t line = 0; // an event on one side only shares the line of the next pair
    bool differs = false;
    for (size_t i = 0; i < aligner->pairings.count; i++) {
        HspPairing pairing = aligner->pairings.items[i];
        if (pairing.before >= 0) {
            old_lines[pairing.before] = line;
        }
        if (pairing.after >= 0) {
            new_lines[pairing.after] = line;
        }
        line += pairing.before >= 0 && pairing.after >= 0;
        differs |= !pairing.same;
    }
    for (size_t i = 0; i < aligner->pairings.count; i++) {
        HspPairing *pairing = &aligner->pairings.items[i];
        if (!pairing->same) {
            continue;
        }
        const animc_scene_event *was = &before[pairing->before].row;
        const animc_scene_event *now = &after[pairing->after].row;
        if (hsp_is_jump(was)) {
            pairing->same = old_lines[was->number] == new_lines[now->number];
        }
        // Beside other changes, a new look-ahead only follows from them.
        for (size_t axis = 0; axis < 3 && !differs; axis++) {
            pairing->same = pairing->same && was->next[axis] == now->next[axis];
        }
    }
}

HspPairings hsp_align(HspVersions *versions, const HspList *before, const HspList *after) {
    Names keys = {0};
    Aligner aligner = {.versions = versions};
    aligner.before = side_of(versions->arena, versions->before, before, &keys);
    aligner.after = side_of(versions->arena, versions->after, after, &keys);
    size_t head = 0;
    size_t old_end = aligner.before.count;
    size_t new_end = aligner.after.count;
    while (head < old_end && head < new_end &&
           aligner.before.keys[head] == aligner.after.keys[head]) {
        head++;
    }
    while (head < old_end && head < new_end &&
           aligner.before.keys[old_end - 1] == aligner.after.keys[new_end - 1]) {
        old_end--;
        new_end--;
    }
    differ_until(&aligner, head, head);
    uint64_t cells = (uint64_t)(old_end - head) * (new_end - head);
    if (versions->work + cells <= MOST_WORK) {
        versions->work += (size_t)cells;
        align_middle(&aligner, old_end - head, new_end - head);
    }
    differ_until(&aligner, old_end, new_end);
    differ_until(&aligner, aligner.before.count, aligner.after.count);
    compare_links(&aligner);
    return aligner.pairings;
}
