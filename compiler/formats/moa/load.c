// Runs the passes that make a graph of a file.
#include "formats/moa/load.h"

#include "base/diag.h"
#include "formats/moa/passes.h"
#include "graph/rows.h"

// --fill wins over #FULENG, whose value then does not matter.
static uint32_t choose_fill(const MoaDraft *draft) {
    const MoaSyntax *syntax = draft->syntax;
    if (draft->settings->fill != 0) {
        return draft->settings->fill;
    }
    if (syntax->fill_place.length == 0) {
        return MOA_DEFAULT_FILL;
    }
    if (syntax->fill < 1 || syntax->fill > GRAPH_MAX_FILL) {
        diag_error(draft->context, graph_span(draft->graph, syntax->fill_place), "out-of-range",
                   "the fill-up length is out of range: it must be from 1 to %d", GRAPH_MAX_FILL);
        return MOA_DEFAULT_FILL;
    }
    return (uint32_t)syntax->fill;
}

const Graph *moa_load_source(Context *context, const Source *source, const MoaSettings *settings) {
    size_t earlier_errors = diag_error_count(context);
    MoaSyntax syntax;
    if (!moa_parse(context, source, &syntax)) {
        return NULL;
    }
    Graph *graph = ARENA_NEW(context->arena, Graph);
    MoaDraft draft = {.context = context, .settings = settings, .syntax = &syntax, .graph = graph};
    graph->source = source;
    graph->version = syntax.version;
    graph->exclusive = settings->exclusive;
    graph->clips = settings->clips;
    graph->bones = settings->bones;
    graph->has_event_table = settings->events != NULL;
    graph->fill = choose_fill(&draft);

    moa_declare_motions(&draft);
    moa_measure_motions(&draft);
    moa_identify_motions(&draft);
    moa_bind_rows(&draft);
    moa_check_events(&draft);
    if (diag_error_count(context) > earlier_errors || !draft.complete) {
        return NULL;
    }
    graph->bindings = syntax.bindings.items;
    graph->binding_count = (uint32_t)syntax.bindings.count;
    graph_resolve_rows(&(RowDraft){context->arena, graph, draft.motions, draft.rows,
                                   syntax.rows.count, settings->events});
    return !settings->poses || moa_load_poses(&draft) ? graph : NULL;
}

const Graph *moa_load(Context *context, const char *path, const MoaSettings *settings) {
    TextRules rules = {.home_encoding = MOA_HOME_ENCODING};
    const Source *source = source_load(context, path, (Span){0}, rules);
    return source == NULL ? NULL : moa_load_source(context, source, settings);
}
