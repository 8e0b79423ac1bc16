// With --events, each event of a .moa must have a name.
#include "base/diag.h"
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
