// What an event needs from the rest of its list, and what HGIMG3 works out anew on every frame.
#include "hsp/script.h"

#include <string.h>

bool hsp_is_wait(const animc_scene_event *row) {
    return row->op == ANIMC_DO_WAIT || row->op == ANIMC_DO_WAIT_WORK;
}

bool hsp_is_jump(const animc_scene_event *row) {
    return row->op == ANIMC_DO_JUMP || row->op == ANIMC_DO_CHANCE;
}

bool hsp_is_tween(const animc_scene_event *row) {
    return row->op == ANIMC_DO_LINEAR || row->op == ANIMC_DO_SPLINE;
}

// ---- Time ----

// The volatiles keep a host with wider registers from changing the answer.
static float reciprocal(int32_t frames) {
    volatile float count = (float)frames;
    volatile float rate = 1 / count;
    return rate;
}

// The first clock at which clock * (1 / frames) reaches 1 in binary32. It is not always `frames`:
// 41 * (1 / 41) is just below 1.
static int32_t last_clock(int32_t frames) {
    float rate = reciprocal(frames == 0 ? 1 : frames);
    int32_t low = 0;
    for (int32_t high = INT32_MAX; low < high;) {
        int32_t middle = low + (high - low) / 2;
        volatile float clock = (float)middle;
        volatile float progress = clock * rate;
        if (progress >= 1) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

// ---- Spline look-ahead ----

enum { FOUND_NONE = -1, FOUND_CYCLE = -2, FOUND_PENDING = -3, FOUND_UNSEEN = -4 };

static bool is_key(const animc_scene_event *row, unsigned group) {
    return row->op == ANIMC_DO_SPLINE && row->group == group &&
           (row->option & ANIMC_TWEEN_FROM_WORK) == 0;
}

typedef struct Search {
    const HspList *list;
    int32_t *stops; // for each event, the first key or jump from there on; the count if none
    int32_t *found; // for each event, the key that a jump to it leads to, or a FOUND_ constant
} Search;

// The jump's target, or -1 if the search stops at no jump.
static int32_t landing_after(const Search *search, int32_t from) {
    size_t stop = (size_t)search->stops[from];
    const HspEvent *events = search->list->events.items;
    return stop < search->list->events.count && hsp_is_jump(&events[stop].row)
               ? events[stop].row.number
               : -1;
}

static int32_t key_at_stop(const Search *search, int32_t from) {
    return (size_t)search->stops[from] < search->list->events.count ? search->stops[from]
                                                                    : FOUND_NONE;
}

// Every jump counts as taken. HGIMG3 gives up when a jump lands where the last one did, and hangs
// in any longer cycle. Each landing is worked out once, so that a list takes linear time.
static int32_t key_from(Search *search, int32_t from) {
    int32_t first = landing_after(search, from);
    if (first < 0) {
        return key_at_stop(search, from);
    }
    int32_t at = first;
    while (search->found[at] == FOUND_UNSEEN) {
        int32_t next = landing_after(search, at);
        if (next < 0 || next == at) {
            search->found[at] = next < 0 ? key_at_stop(search, at) : FOUND_NONE;
        } else {
            search->found[at] = FOUND_PENDING;
            at = next;
        }
    }
    int32_t key = search->found[at] == FOUND_PENDING ? FOUND_CYCLE : search->found[at];
    for (at = first; search->found[at] == FOUND_PENDING; at = landing_after(search, at)) {
        search->found[at] = key;
    }
    return key;
}

static void look_ahead(Context *context, HspList *list, unsigned group, Search *search) {
    HspEvent *events = list->events.items;
    int32_t count = (int32_t)list->events.count;
    search->stops[count] = count;
    for (int32_t i = count - 1; i >= 0; i--) {
        bool stops = is_key(&events[i].row, group) || hsp_is_jump(&events[i].row);
        search->stops[i] = stops ? i : search->stops[i + 1];
        search->found[i] = FOUND_UNSEEN;
    }
    for (int32_t i = 0; i < count; i++) {
        if (!is_key(&events[i].row, group)) {
            continue;
        }
        int32_t key = key_from(search, i + 1);
        if (key == FOUND_CYCLE) {
            diag_error(context, events[i].span, "look-ahead-cycle",
                       "the jumps after this spline form a cycle, in which HGIMG3 would look for "
                       "the next key for ever");
            diag_note(context, events[search->stops[i + 1]].span, "the search enters it here");
        }
        memcpy(events[i].row.next, events[key < 0 ? i : key].row.value, sizeof events[i].row.next);
    }
}

// ---- Flow ----

static bool may_be_taken(const animc_scene_event *row) {
    return row->op == ANIMC_DO_JUMP || (row->op == ANIMC_DO_CHANCE && row->option > 0);
}

static bool may_be_passed(const animc_scene_event *row) {
    return row->op != ANIMC_DO_JUMP && (row->op != ANIMC_DO_CHANCE || row->option < 100);
}

static void mark_reachable(HspList *list, int32_t *entries) {
    size_t pending = 0;
    for (entries[pending++] = 0; pending != 0;) {
        for (size_t i = (size_t)entries[--pending]; i < list->events.count; i++) {
            HspEvent *event = &list->events.items[i];
            if (event->reachable) {
                break;
            }
            event->reachable = true;
            if (may_be_taken(&event->row)) {
                entries[pending++] = event->row.number;
            }
            if (!may_be_passed(&event->row)) {
                break;
            }
        }
    }
}

void hsp_resolve_list(Context *context, HspList *list) {
    size_t count = list->events.count;
    bool jumps_land = true;
    for (size_t i = 0; i < count; i++) {
        HspEvent *event = &list->events.items[i];
        if (event->row.op == ANIMC_DO_WAIT) {
            event->row.number = last_clock(event->frames);
        } else if (hsp_is_tween(&event->row)) {
            event->row.rate = reciprocal(event->frames);
        } else if (hsp_is_jump(&event->row) &&
                   (event->row.number < 0 || (size_t)event->row.number >= count)) {
            diag_error(context, event->span, "bad-jump",
                       "there is no event %d to jump to; '%s' has events 0 to %u",
                       (int)event->row.number, list->name, (unsigned)count - 1);
            jumps_land = false;
        }
    }
    if (!jumps_land) {
        return;
    }
    Search search = {list, ARENA_ARRAY(context->arena, int32_t, count + 1),
                     ARENA_ARRAY(context->arena, int32_t, count + 1)};
    for (unsigned group = 0; group < ANIMC_GROUP_COUNT; group++) {
        look_ahead(context, list, group, &search);
    }
    mark_reachable(list, search.stops);
}
