// Warnings about lists that are valid, but will not do what their author meant.
#include "hsp/script.h"

const WarningSpec hsp_warnings[] = {
    {"tween-without-wait", "a tween that no wait follows, so that it moves nothing", false},
    {"unreachable-event", "events that no run of their list comes to", false},
    {"empty-list", "a list with no events", false},
    {"shared-list", "two newevent in a row, which give the same list", false},
    {"unset-variable", "an argument reads a variable that nothing has set", false},
    {"left-out", "a scene, model or drawing command that cannot be compiled", false},
    {"not-supported", "terrain walking", false},
    {"unknown-command", "a statement that is skipped, and looks like a slip", false},
    {"open-comment", "a comment that runs to the end of its file", false},
    {"missing-header", "an included .as file that cannot be found", false},
    {"unknown-directive", "a line that starts with '#' and is skipped", false},
    {"long-loop", "a loop that builds nothing, and is too long to run", false},
    {"spawn-failed", "during run, a spawn finds the pool full", false},
    {"interpreted", "--dispatch switch on lists that are too varied to compile", false},
    MODEL_WARNINGS,
    {NULL, NULL, false},
};

// Whether the cursor can stay before it.
static bool is_continuous(const animc_scene_event *row) {
    return (row->op >= ANIMC_DO_ADD && row->op < ANIMC_DO_SET) ||
           (row->op == ANIMC_DO_AIM && row->option == 0);
}

// A tween moves only while a wait holds the cursor at or before it.
static void check_tweens(Context *context, const HspList *list) {
    const HspEvent *events = list->events.items;
    size_t stop = 0; // the next event that is not continuous
    for (size_t i = 0; i < list->events.count; i++) {
        for (stop = stop > i ? stop : i + 1;
             stop < list->events.count && is_continuous(&events[stop].row);) {
            stop++;
        }
        if (!hsp_is_tween(&events[i].row) || !events[i].reachable) {
            continue;
        }
        if (stop == list->events.count) {
            diag_warning(context, events[i].span, "tween-without-wait",
                         "no wait follows this tween, so it moves nothing");
        } else if (!hsp_is_wait(&events[stop].row)) {
            diag_warning(context, events[i].span, "tween-without-wait",
                         "no wait follows this tween, so it moves nothing");
            diag_note(context, events[stop].span, "this moves the list past it on its first frame");
        }
    }
}

static void check_reach(Context *context, const HspList *list) {
    const HspEvent *events = list->events.items;
    for (size_t i = 1; i < list->events.count; i++) {
        if (!events[i].reachable && events[i - 1].reachable) {
            diag_warning(context, events[i].span, "unreachable-event",
                         "event %u of '%s' is never reached", (unsigned)i, list->name);
            diag_note(context, events[i - 1].span, "this jump is always taken");
        }
    }
}

void hsp_lint(Context *context, const HspScript *script) {
    for (size_t i = 0; i < script->lists.count; i++) {
        const HspList *list = &script->lists.items[i];
        if (list->events.count == 0) {
            diag_warning(context, list->span, "empty-list", "the list '%s' has no events",
                         list->name);
        }
        check_tweens(context, list);
        check_reach(context, list);
    }
}
