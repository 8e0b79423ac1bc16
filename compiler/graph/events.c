// The list of a graph's events, with their numbers and names.
#include "base/diag.h"
#include "base/text/ident.h"
#include "graph/passes.h"

static int compare_events(const void *left, const void *right) {
    const GraphEvent *a = left;
    const GraphEvent *b = right;
    return COMPARE(a->number, b->number);
}

// ---- Of a graph that is written as rows ----

// A set of numbers is a table of names that are four bytes long.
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
        event->span = table->rows.items[i].span;
    }
}

void graph_list_row_events(Arena *arena, Graph *graph, const EventTable *table) {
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
    if (table != NULL) {
        add_table(arena, &list, table);
    }
    sort_stable(arena, list.events.items, list.events.count, sizeof(GraphEvent), compare_events);
    graph->events = list.events.items;
    graph->event_count = (uint32_t)list.events.count;
}

// ---- Of a draft ----

static void take_number(Context *context, EventList *list, const DraftEvent *written,
                        uint32_t number) {
    GraphEvent *event = event_in(context->arena, list, number);
    if (event->name != NULL) {
        diag_error(context, written->span, "duplicate-event",
                   "'%s' has the number %u, and so has '%s'; give one of them another",
                   written->name, (unsigned)number, event->name);
        diag_note(context, event->span, "'%s' is declared here", event->name);
        return;
    }
    event->name = written->name;
    event->span = written->span;
    event->buffer = number != 0 ? written->buffer : 0;
}

static bool has_number(const EventList *list, uint32_t number) {
    return names_find(&list->numbers, (Str){(const char *)&number, sizeof number}) != NAME_NONE;
}

GraphEvent *graph_number_events(Resolver *resolver) {
    Context *context = resolver->context;
    const DraftEvent *written = resolver->draft->events.items;
    size_t count = resolver->draft->events.count;
    uint32_t *numbers = ARENA_ARRAY(context->arena, uint32_t, count);
    EventList list = {0};
    for (size_t i = 0; i < count; i++) {
        if (written[i].has_number) {
            take_number(context, &list, &written[i], numbers[i] = written[i].number);
        }
    }
    uint32_t free_number = 1;
    for (size_t i = 0; i < count; i++) {
        while (has_number(&list, free_number)) {
            free_number++;
        }
        if (!written[i].has_number) {
            take_number(context, &list, &written[i], numbers[i] = free_number);
        }
    }
    if (count > GRAPH_MAX_EVENTS) {
        diag_error(context, written[GRAPH_MAX_EVENTS].span, "limit",
                   "too many events: the limit is %d", GRAPH_MAX_EVENTS);
    }
    GraphEvent *events = list.events.items;
    sort_stable(context->arena, events, list.events.count, sizeof *events, compare_events);
    const char **names = ARENA_ARRAY(context->arena, const char *, list.events.count);
    for (size_t i = 0; i < list.events.count; i++) {
        names[i] = events[i].name;
    }
    const char **ids = ident_assign(context->arena, names, list.events.count, NULL);
    for (size_t i = 0; i < list.events.count; i++) {
        events[i].id = ids[i];
    }
    resolver->event_numbers = numbers;
    resolver->graph->events = events;
    resolver->graph->event_count = (uint32_t)list.events.count;
    return events;
}
