// Names: declares the motions, finds the idle one, and gives each BRANCH row to its motion.
#include "base/diag.h"
#include "base/symbols.h"
#include "formats/moa/passes.h"

#define IDLE_KIND "Idling0"

static void declare(MoaDraft *draft, const MoaTrunkRow *row) {
    Context *context = draft->context;
    Graph *graph = draft->graph;
    Str name = moa_quoted(graph->source, row->name);
    bool added = false;
    uint32_t number = names_add(context->arena, &graph->motion_names, name, &added);
    if (!added) {
        symbol_refer(context, SYMBOL_MOTION, name, graph_span(graph, row->name));
        diag_error(context, graph_span(graph, row->name), "duplicate-motion",
                   "duplicate motion '%.*s'", STR_ARG(name));
        diag_note(context, graph_span(graph, draft->motions[number].place), "first declared here");
        return;
    }
    Str cut = moa_cut_name(name);
    if (cut.length < name.length) {
        diag_warning(context, graph_span(graph, row->name), "original-differs",
                     "the original player cuts this name at its blank, to '%.*s'; animc keeps it",
                     STR_ARG(cut));
    }
    draft->trunk[number] = row;
    draft->motions[number] = (GraphMotion){
        .name = names_text(&graph->motion_names, number),
        .span = graph_span(graph, row->name),
        .ev0idle = row->ev0idle,
        .place = row->name,
        .file_place = row->qua,
        .common = row->common,
        .common_cuts = row->no_fill,
        .forbid_rows = row->forbid_count ? draft->syntax->forbids.items + row->first_forbid : NULL,
        .forbid_row_count = row->forbid_count,
    };
    graph->motion_count++;
}

static void find_idle(MoaDraft *draft) {
    Graph *graph = draft->graph;
    const MoaTrunkRow *idle = NULL;
    bool all_kinds_read = true;
    for (size_t i = 0; i < draft->syntax->trunk.count; i++) {
        const MoaTrunkRow *row = &draft->syntax->trunk.items[i];
        if (row->kind.length == 0) {
            all_kinds_read = false;
        } else if (!str_is(moa_cut_name(moa_quoted(graph->source, row->kind)), IDLE_KIND)) {
            continue;
        } else if (idle == NULL) {
            idle = row;
        } else {
            diag_error(draft->context, graph_span(graph, row->kind), "second-idle",
                       "a second idle motion: only one may be of kind \"" IDLE_KIND "\"");
            diag_note(draft->context, graph_span(graph, idle->kind),
                      "the first idle motion is here");
        }
    }
    if (idle != NULL) {
        graph->idle = names_find(&graph->motion_names, moa_quoted(graph->source, idle->name));
        draft->motions[graph->idle].ev0idle = false;
    } else if (graph->motion_count == 0) {
        diag_error(draft->context, span_at(graph->source, 0, 0), "no-idle",
                   "no idle motion: the file has no #TRUNK row");
    } else if (all_kinds_read) {
        diag_error(draft->context, graph_span(graph, draft->trunk[0]->kind), "no-idle",
                   "no idle motion: one TRUNK row must be of kind \"" IDLE_KIND "\"");
    }
}

void moa_declare_motions(MoaDraft *draft) {
    size_t count = draft->syntax->trunk.count;
    draft->motions = ARENA_ARRAY(draft->context->arena, GraphMotion, count);
    draft->trunk = ARENA_ARRAY(draft->context->arena, const MoaTrunkRow *, count);
    draft->graph->motions = draft->motions;
    for (size_t i = 0; i < count; i++) {
        declare(draft, &draft->syntax->trunk.items[i]);
    }
    find_idle(draft);
}

// The motions by what the original player keeps of their names. Filled on first use.
typedef struct CutNames {
    Names names;
    VEC(uint32_t) motions;
} CutNames;

static uint32_t find_by_cut_name(const MoaDraft *draft, CutNames *cut, Str name) {
    Arena *arena = draft->context->arena;
    if (cut->motions.count == 0) {
        for (uint32_t i = 0; i < draft->graph->motion_count; i++) {
            bool added = false;
            uint32_t at =
                names_add(arena, &cut->names, moa_cut_name(str_of(draft->motions[i].name)), &added);
            if (added) {
                VEC_PUSH(arena, &cut->motions, i);
            } else {
                cut->motions.items[at] = GRAPH_NONE; // no guess between two
            }
        }
    }
    uint32_t at = names_find(&cut->names, moa_cut_name(name));
    return at < cut->motions.count ? cut->motions.items[at] : GRAPH_NONE;
}

// `place` starts with the name in quotes.
static uint32_t find_motion(const MoaDraft *draft, CutNames *cut, GraphPlace place) {
    const Graph *graph = draft->graph;
    Str name = moa_quoted(graph->source, place);
    Span span = span_at(graph->source, place.offset, name.length + 2);
    symbol_refer(draft->context, SYMBOL_MOTION, name, span);
    uint32_t motion = names_find(&graph->motion_names, name);
    if (motion != NAME_NONE) {
        return motion;
    }
    motion = find_by_cut_name(draft, cut, name);
    if (motion != GRAPH_NONE) {
        diag_warning(draft->context, span, "original-differs",
                     "'%.*s' is taken for '%s', since the original player cuts names at a blank",
                     STR_ARG(name), draft->motions[motion].name);
    } else {
        diag_error(draft->context, span, "unknown-motion", "unknown motion '%.*s'", STR_ARG(name));
        diag_suggest(draft->context, &graph->motion_names, name);
    }
    return motion;
}

static void check_start(const MoaDraft *draft, const GraphRow *row) {
    const GraphMotion *target = &draft->motions[row->target];
    if (row->no_fill && target->frames > 0 && row->start >= target->frames) {
        diag_error(draft->context, graph_span(draft->graph, row->place), "start-past-end",
                   "a branch without fill-up starts at frame %u, past the end of '%s' "
                   "(frames 0 to %u)",
                   (unsigned)row->start, target->name, (unsigned)target->frames - 1);
    }
}

static size_t chunk_end(const MoaSyntax *syntax, size_t chunk) {
    return chunk + 1 < syntax->chunks.count ? syntax->chunks.items[chunk + 1].first_row
                                            : syntax->rows.count;
}

// Returns each chunk's motion, and counts each motion's rows.
static const uint32_t *bind_chunks(MoaDraft *draft) {
    MoaSyntax *syntax = draft->syntax;
    uint32_t *owners = ARENA_ARRAY(draft->context->arena, uint32_t, syntax->chunks.count);
    CutNames cut = {0};
    for (size_t i = 0; i < syntax->chunks.count; i++) {
        const MoaChunk *chunk = &syntax->chunks.items[i];
        owners[i] = chunk->motion.length > 0 ? find_motion(draft, &cut, chunk->motion) : GRAPH_NONE;
        for (size_t at = chunk->first_row; at < chunk_end(syntax, i); at++) {
            GraphRow *row = &syntax->rows.items[at];
            row->target = find_motion(draft, &cut, row->place);
            if (row->target != GRAPH_NONE) {
                check_start(draft, row);
            }
            if (owners[i] != GRAPH_NONE) {
                draft->motions[owners[i]].row_count++;
            }
        }
    }
    return owners;
}

// The editor writes the chunks in TRUNK order, and then the rows need no copy.
static bool is_in_motion_order(const uint32_t *owners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (owners[i] == GRAPH_NONE || (i > 0 && owners[i] < owners[i - 1])) {
            return false;
        }
    }
    return true;
}

static GraphRow *gather_rows(const MoaDraft *draft, const uint32_t *owners) {
    const MoaSyntax *syntax = draft->syntax;
    GraphRow *rows = ARENA_ARRAY(draft->context->arena, GraphRow, syntax->rows.count);
    size_t *next = ARENA_ARRAY(draft->context->arena, size_t, draft->graph->motion_count);
    for (uint32_t i = 1; i < draft->graph->motion_count; i++) {
        next[i] = next[i - 1] + draft->motions[i - 1].row_count;
    }
    for (size_t i = 0; i < syntax->chunks.count; i++) {
        size_t at = syntax->chunks.items[i].first_row;
        for (; owners[i] != GRAPH_NONE && at < chunk_end(syntax, i); at++) {
            rows[next[owners[i]]++] = syntax->rows.items[at];
        }
    }
    return rows;
}

void moa_bind_rows(MoaDraft *draft) {
    const uint32_t *owners = bind_chunks(draft);
    bool in_order = is_in_motion_order(owners, draft->syntax->chunks.count);
    draft->rows = in_order ? draft->syntax->rows.items : gather_rows(draft, owners);
}
