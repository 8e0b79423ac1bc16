// Runs the passes that make a graph of a draft.
#include "base/diag.h"
#include "graph/ids.h"
#include "graph/passes.h"

static void declare_motions(Resolver *resolver) {
    Context *context = resolver->context;
    Graph *graph = resolver->graph;
    graph->motion_count = (uint32_t)resolver->draft->motions.count;
    resolver->motions = ARENA_ARRAY(context->arena, GraphMotion, graph->motion_count);
    ChosenId *chosen = ARENA_ARRAY(context->arena, ChosenId, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const DraftMotion *written = &resolver->draft->motions.items[i];
        bool jumps = written->loop == LOOP_JUMP;
        names_add(context->arena, &graph->motion_names, str_of(written->name), NULL);
        chosen[i] = (ChosenId){written->id, written->span};
        resolver->motions[i] = (GraphMotion){
            .name = written->name,
            .span = written->span,
            .frames = written->frames,
            .loop = written->loop != 0 ? written->loop : LOOP_CLAMP,
            .jump = jumps ? written->jump : 0,
            .clip = written->clip,
        };
        resolver->incomplete |= written->frames == 0;
        if (written->frames > CLIP_MAX_FRAMES) {
            diag_error(context, written->span, "limit", "'%s' is too long: the limit is %d frames",
                       written->name, CLIP_MAX_FRAMES);
        } else if (jumps && written->frames > 0 && written->jump >= written->frames) {
            diag_error(context, written->jump_span.source ? written->jump_span : written->span,
                       "out-of-range", "frame %u is past the end of '%s' (frames 0 to %u)",
                       (unsigned)written->jump, written->name, (unsigned)written->frames - 1);
        }
    }
    graph->motions = resolver->motions;
    graph_identify_motions(context, resolver->motions, chosen, graph->motion_count,
                           character_reserved_ids);
}

static void declare_flags(Resolver *resolver) {
    Context *context = resolver->context;
    const DraftFlag *written = resolver->draft->flags.items;
    size_t count = resolver->draft->flags.count;
    if (count > GRAPH_MAX_FLAGS) {
        diag_error(context, written[GRAPH_MAX_FLAGS].span, "limit",
                   "too many flags: the limit is %d", GRAPH_MAX_FLAGS);
        count = GRAPH_MAX_FLAGS;
    }
    GraphName *flags = ARENA_ARRAY(context->arena, GraphName, count);
    for (size_t i = 0; i < count; i++) {
        flags[i] = (GraphName){.name = written[i].name, .span = written[i].span};
    }
    graph_identify_names(context->arena, flags, count);
    resolver->graph->flags = flags;
    resolver->graph->flag_count = (uint32_t)count;
}

static void mark_used_events(const Graph *graph, GraphEvent *events) {
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        const GraphRule *rule = &graph->rules[i];
        for (uint32_t k = 0; k < rule->event_count && rule->fate == GRAPH_RULE_LIVE; k++) {
            events[graph_find_event(graph, rule->events[k]) - graph->events].used = true;
        }
    }
}

static bool check_motion_count(Context *context, const GraphDraft *draft) {
    if (draft->motions.count == 0) {
        diag_error(context, span_at(draft->source, 0, 0), "no-idle",
                   "there is no motion; declare one, such as 'motion stand { frames 30 }'");
    } else if (draft->motions.count > GRAPH_MAX_MOTIONS) {
        diag_error(context, draft->motions.items[GRAPH_MAX_MOTIONS].span, "limit",
                   "too many motions: the limit is %d", GRAPH_MAX_MOTIONS);
    }
    return draft->motions.count > 0 && draft->motions.count <= GRAPH_MAX_MOTIONS;
}

static bool resolve_rules(Resolver *resolver, size_t earlier_errors) {
    const GraphDraft *draft = resolver->draft;
    Graph *graph = resolver->graph;
    if (!check_motion_count(resolver->context, draft)) {
        return false;
    }
    *graph = (Graph){.source = draft->source,
                     .blend = draft->blend,
                     .idle = draft->idle,
                     .clips = draft->clips,
                     .has_event_table = true};
    resolver->incomplete = draft->idle == GRAPH_NONE;
    declare_motions(resolver);
    declare_flags(resolver);
    GraphEvent *events = graph_number_events(resolver);
    GraphRule *rules = graph_bind_rules(resolver);
    graph_bind_marks(resolver);
    if (resolver->incomplete || diag_error_count(resolver->context) > earlier_errors) {
        return false;
    }
    graph_judge_rules(resolver, rules);
    mark_used_events(graph, events);
    graph_make_branches(resolver, events);
    return true;
}

// The base's motions may have ids that a character keeps for itself, so they are given again.
static void identify_base_motions(const Resolver *resolver) {
    const Graph *graph = resolver->graph;
    ChosenId *chosen = ARENA_ARRAY(resolver->context->arena, ChosenId, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count && graph->clips != NULL; i++) {
        uint32_t row = names_find(&graph->clips->names, str_of(graph->motions[i].name));
        if (row != NAME_NONE) {
            chosen[i] =
                (ChosenId){graph->clips->rows.items[row].id, graph->clips->rows.items[row].span};
        }
    }
    graph_identify_motions(resolver->context, resolver->motions, chosen, graph->motion_count,
                           character_reserved_ids);
}

static bool extend_base(Resolver *resolver, size_t earlier_errors) {
    Graph *graph = resolver->graph;
    *graph = *resolver->draft->base;
    graph->motions = resolver->motions = arena_copy(resolver->context->arena, graph->motions,
                                                    graph->motion_count, sizeof(GraphMotion));
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphClip *clip = &resolver->draft->motions.items[i].clip;
        resolver->motions[i].clip =
            clip->name != NULL || clip->root != NULL ? *clip : resolver->motions[i].clip;
    }
    identify_base_motions(resolver);
    graph_bind_marks(resolver);
    graph->plain = !graph_tells_new_frames(graph);
    if (!graph->plain && graph->event_count > GRAPH_MAX_EVENTS) {
        diag_error(resolver->context, span_at(resolver->draft->source, 0, 0), "limit",
                   "too many events: with cues or root motion, the limit is %d", GRAPH_MAX_EVENTS);
    }
    return diag_error_count(resolver->context) == earlier_errors;
}

Graph *graph_resolve(Context *context, const GraphDraft *draft) {
    Graph *graph = ARENA_NEW(context->arena, Graph);
    Resolver resolver = {.context = context, .draft = draft, .graph = graph};
    if (!(draft->base != NULL ? extend_base : resolve_rules)(&resolver,
                                                             diag_error_count(context))) {
        return NULL;
    }
    graph->is_character = true;
    graph->fingerprint = graph_fingerprint(context->arena, graph);
    return graph;
}
