// The hash of what a graph means. Saved states carry it, so what goes in must never change.
#include "base/hash.h"
#include "formats/moa/passes.h"

static void hash_branch(Hasher *hasher, uint32_t event, uint32_t last, GraphEntry entry) {
    hasher_integer(hasher, ((int64_t)event << 32) | last);
    hasher_integer(hasher, ((int64_t)entry.motion << 32) | ((int64_t)entry.start << 16) |
                               (entry.no_fill ? 2 : 0) | (entry.hold ? 1 : 0));
}

static void hash_motion(Hasher *hasher, const GraphMotion *motion) {
    hasher_text(hasher, motion->name);
    hasher_integer(hasher, motion->frames);
    hasher_integer(hasher, motion->loop);
    hasher_integer(hasher, motion->jump);
    hasher_integer(hasher, motion->ev0idle);
    hasher_integer(hasher, motion->forbid_count);
    for (uint32_t i = 0; i < motion->forbid_count; i++) {
        hasher_integer(hasher, motion->forbids[i]);
    }
    hasher_integer(hasher, motion->window_count);
    for (uint32_t i = 0; i < motion->window_count; i++) {
        const GraphWindow *window = &motion->windows[i];
        hash_branch(hasher, window->event, window->last, window->entry);
    }
}

uint64_t graph_fingerprint(Arena *arena, const Graph *graph) {
    Hasher *hasher = hasher_new(arena);
    hasher_text(hasher, "motion graph");
    hasher_integer(hasher, graph->fill);
    hasher_integer(hasher, graph->exclusive);
    hasher_integer(hasher, graph->idle);
    hasher_integer(hasher, graph->motion_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        hash_motion(hasher, &graph->motions[i]);
    }
    for (uint32_t i = 0; i < graph->common_count; i++) {
        hash_branch(hasher, graph->commons[i].event, GRAPH_ALWAYS, graph->commons[i].entry);
    }
    return hasher_result(hasher);
}
