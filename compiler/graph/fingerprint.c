// The hash of what a graph means. Saved states carry it, so what goes in must never change.
#include "base/hash.h"
#include "graph/passes.h"

#include <string.h>

static void hash_branch(Hasher *hasher, uint32_t event, uint32_t last, GraphEntry entry) {
    hasher_integer(hasher, ((int64_t)event << 32) | last);
    // A gap's motion is GRAPH_NONE, which reaches the sign bit.
    hasher_integer(hasher,
                   (int64_t)(((uint64_t)entry.motion << 32) | ((uint64_t)entry.start << 16) |
                             (entry.no_fill ? 2U : 0U) | (entry.hold ? 1U : 0U)));
}

static void hash_timing(Hasher *hasher, const GraphMotion *motion) {
    hasher_text(hasher, motion->name);
    hasher_integer(hasher, motion->frames);
    hasher_integer(hasher, motion->loop);
    hasher_integer(hasher, motion->jump);
}

static void hash_motion(Hasher *hasher, const GraphMotion *motion) {
    hash_timing(hasher, motion);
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

static void hash_branches(Hasher *hasher, const Graph *graph) {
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
    // Only a character can have blends and yet cut by default.
    if (graph->blend != graph->fill) {
        hasher_text(hasher, "cuts");
    }
}

static void hash_numbers(Hasher *hasher, const uint32_t *numbers, size_t count) {
    hasher_integer(hasher, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        hasher_integer(hasher, numbers[i]);
    }
}

static void hash_rule(Hasher *hasher, const GraphRule *rule) {
    const uint32_t fields[] = {rule->owner, rule->who.inverted, rule->trigger, rule->first,
                               rule->last,  rule->term_count,   rule->target,  rule->start,
                               rule->blend, rule->restart,      rule->hold};
    hash_numbers(hasher, fields, COUNT_OF(fields));
    hash_numbers(hasher, rule->who.motions, rule->who.count);
    hash_numbers(hasher, rule->events, rule->event_count);
    for (uint32_t i = 0; i < rule->term_count; i++) {
        hash_numbers(hasher, (uint32_t[]){rule->terms[i].set, rule->terms[i].clear}, 2);
    }
}

static void hash_rules(Hasher *hasher, const Graph *graph) {
    hasher_text(hasher, "graph of rules");
    hash_numbers(hasher, (uint32_t[]){graph->blend, graph->idle, graph->motion_count}, 3);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        hash_timing(hasher, &graph->motions[i]);
    }
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (graph->events[i].buffer != 0) {
            hash_numbers(hasher, (uint32_t[]){graph->events[i].number, graph->events[i].buffer}, 2);
        }
    }
    for (uint32_t i = 0; i < graph->rule_count; i++) {
        if (graph->rules[i].fate == GRAPH_RULE_LIVE) {
            hash_rule(hasher, &graph->rules[i]);
        }
    }
}

static uint32_t bits_of(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Two players with different boxes would fall out of step, so these count. A graph without any
// adds nothing, and keeps the fingerprint of its .moa.
static void hash_marks(Hasher *hasher, const GraphMotion *motion, uint32_t number) {
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        hash_numbers(hasher, (uint32_t[]){number, motion->cues[i].frame, motion->cues[i].cue}, 3);
    }
    for (uint32_t i = 0; i < motion->box_count; i++) {
        const GraphBox *box = &motion->boxes[i];
        const uint32_t fields[] = {number,           box->kind,           box->first,
                                   box->last,        (uint32_t)box->x,    (uint32_t)box->y,
                                   (uint32_t)box->w, (uint32_t)box->h,    box->bone_name != NULL,
                                   box->bone,        bits_of(box->radius)};
        hash_numbers(hasher, fields, COUNT_OF(fields));
    }
    for (uint32_t i = 0; motion->clip.travel != NULL && i <= motion->frames; i++) {
        GraphGround place = motion->clip.travel[i];
        hash_numbers(hasher, (uint32_t[]){number, i, bits_of(place.x), bits_of(place.z)}, 4);
    }
}

uint64_t graph_fingerprint(Arena *arena, const Graph *graph) {
    Hasher *hasher = hasher_new(arena);
    (graph->plain ? hash_branches : hash_rules)(hasher, graph);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        hash_marks(hasher, &graph->motions[i], i);
    }
    return hasher_result(hasher);
}
