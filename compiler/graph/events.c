// The list of a graph's events, with their names.
#include "base/diag.h"
#include "base/ident.h"
#include "formats/moa/passes.h"

// A set of numbers is a table of names that are four bytes long.
static bool add_number(Arena *arena, Names *set, uint32_t number) {
    bool added = false;
    names_add(arena, set, (Str){(const char *)&number, sizeof number}, &added);
    return added;
}

// An unnamed event joins `seen`, and so is reported only where it first stands.
static void require_name(const MoaDraft *draft, Names *seen, uint32_t event, GraphPlace place) {
    if (event != 0 && add_number(draft->context->arena, seen, event)) {
        diag_error(draft->context, graph_span(draft->graph, place), "unknown-event",
                   "event %u is not in the --events table", (unsigned)event);
    }
}

void moa_check_events(MoaDraft *draft) {
    const EventTable *table = draft->settings->events;
    const MoaSyntax *syntax = draft->syntax;
    if (table == NULL) {
        return;
    }
    Names seen = {0};
    for (size_t i = 0; i < table->rows.count; i++) {
        add_number(draft->context->arena, &seen, table->rows.items[i].number);
    }
    for (size_t i = 0; i < syntax->trunk.count; i++) {
        const MoaTrunkRow *row = &syntax->trunk.items[i];
        require_name(draft, &seen, row->common, row->common_place);
    }
    for (size_t i = 0; i < syntax->rows.count; i++) {
        require_name(draft, &seen, syntax->rows.items[i].event, syntax->rows.items[i].place);
    }
    for (size_t i = 0; i < syntax->forbids.count; i++) {
        require_name(draft, &seen, syntax->forbids.items[i].event, syntax->forbids.items[i].place);
    }
}

static int compare_events(const void *left, const void *right) {
    const GraphEvent *a = left;
    const GraphEvent *b = right;
    return COMPARE(a->number, b->number);
}

typedef struct EventList {
    Names numbers;
    VEC(GraphEvent) events;
} EventList;

static GraphEvent *event_in(Arena *arena, EventList *list, uint32_t number) {
    bool added = false;
    Str key = {(const char *)&number, sizeof number};
    uint32_t at = names_add(arena, &list->numbers, key, &added);
    if (added) {
        VEC_PUSH(arena, &list->events, (GraphEvent){.number = number, .common = GRAPH_NONE});
    }
    return &list->events.items[at];
}

static void add_table(Arena *arena, EventList *list, const EventTable *table) {
    const char **names = ARENA_ARRAY(arena, const char *, table->rows.count);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        names[i] = names_text(&table->names, i);
    }
    const char **ids = ident_assign(arena, names, table->rows.count, NULL);
    for (size_t i = 0; i < table->rows.count; i++) {
        GraphEvent *event = event_in(arena, list, table->rows.items[i].number);
        event->name = names[i];
        event->id = ids[i];
    }
}

void moa_list_events(MoaDraft *draft) {
    Arena *arena = draft->context->arena;
    Graph *graph = draft->graph;
    EventList list = {0};
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const GraphMotion *target = &graph->motions[graph->commons[i].entry.motion];
        uint32_t number = graph->commons[i].event;
        *event_in(arena, &list, number) = (GraphEvent){
            .number = number, .name = target->name, .id = target->id, .common = i, .used = true};
    }
    for (uint32_t i = 0; i < graph->window_count; i++) {
        event_in(arena, &list, graph->windows[i].event)->used = true;
    }
    if (draft->settings->events != NULL) {
        add_table(arena, &list, draft->settings->events);
    }
    sort_stable(arena, list.events.items, list.events.count, sizeof(GraphEvent), compare_events);
    graph->events = list.events.items;
    graph->event_count = (uint32_t)list.events.count;
}
