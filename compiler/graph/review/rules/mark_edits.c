// Compares what two versions of a motion carry along their frames: cues, boxes and travel.
#include "graph/review/rules/edits.h"
#include "graph/review/words.h"

#include <string.h>

typedef struct Comparer {
    Arena *arena;
    RuleEdits *edits;
    const Graph *graph[GRAPH_SIDES];
    const GraphMotion *motion[GRAPH_SIDES];
    RuleEdit blank; // with the two motions filled in
} Comparer;

static bool same_words(const char *a, const char *b) {
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

// ---- Cues ----

typedef VEC(uint32_t) Frames;

static Frames frames_of_cue(const Comparer *comparer, int side, const char *name) {
    const GraphMotion *motion = comparer->motion[side];
    Frames frames = {0};
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        const GraphCue *cue = &motion->cues[i];
        if (strcmp(comparer->graph[side]->cues[cue->cue].name, name) == 0 &&
            (frames.count == 0 || VEC_LAST(&frames) != cue->frame)) {
            VEC_PUSH(comparer->arena, &frames, cue->frame);
        }
    }
    return frames;
}

static void compare_cue(const Comparer *comparer, const char *name) {
    RuleEdit edit = comparer->blank;
    Frames frames[GRAPH_SIDES];
    for (int side = 0; side < GRAPH_SIDES; side++) {
        frames[side] = frames_of_cue(comparer, side, name);
        Buf words = buf_new(comparer->arena);
        for (size_t i = 0; i < frames[side].count; i++) {
            buf_printf(&words, "%s%u", i == 0 ? "at " : ", ", (unsigned)frames[side].items[i]);
        }
        edit.words[side] = words.length > 0 ? buf_text(&words) : NULL;
    }
    if (same_words(edit.words[GRAPH_OLD], edit.words[GRAPH_NEW])) {
        return;
    }
    uint32_t frame[GRAPH_SIDES] = {0, 0};
    for (size_t i = 0; frame[GRAPH_OLD] == frame[GRAPH_NEW]; i++) {
        for (int side = 0; side < GRAPH_SIDES; side++) {
            frame[side] = i < frames[side].count ? frames[side].items[i] : GRAPH_NONE;
        }
    }
    edit.kind = RULE_EDIT_CUE;
    edit.name = name;
    edit.first = edit.last =
        frame[GRAPH_OLD] < frame[GRAPH_NEW] ? frame[GRAPH_OLD] : frame[GRAPH_NEW];
    VEC_PUSH(comparer->arena, &comparer->edits->list, edit);
}

// ---- Boxes ----

static bool is_of_kind(const Comparer *comparer, int side, const GraphBox *box, const char *kind) {
    return strcmp(comparer->graph[side]->box_kinds[box->kind].name, kind) == 0;
}

// The boxes of one kind on a frame, in order; NULL if there are none.
static const char *boxes_at(const Comparer *comparer, int side, const char *kind, uint32_t frame) {
    const GraphMotion *motion = comparer->motion[side];
    Buf words = buf_new(comparer->arena);
    for (const GraphBox *box = motion->boxes; box < motion->boxes + motion->box_count; box++) {
        if (box->first <= frame && frame <= box->last && is_of_kind(comparer, side, box, kind)) {
            buf_printf(&words, "%s%s", words.length > 0 ? " and " : "",
                       graph_box_words(comparer->arena, box));
        }
    }
    return words.length > 0 ? buf_text(&words) : NULL;
}

// The frames on which a box of this kind appears or goes, on either side. They are ascending.
static Frames find_boundaries(const Comparer *comparer, const char *kind) {
    Frames frames = {0};
    for (int side = 0; side < GRAPH_SIDES; side++) {
        const GraphMotion *motion = comparer->motion[side];
        for (const GraphBox *box = motion->boxes; box < motion->boxes + motion->box_count; box++) {
            if (is_of_kind(comparer, side, box, kind)) {
                VEC_PUSH(comparer->arena, &frames, box->first);
                VEC_PUSH(comparer->arena, &frames, box->last + 1);
            }
        }
    }
    frames.count = graph_sort_numbers(comparer->arena, frames.items, frames.count);
    return frames;
}

// Frames that only one side has belong to the edit of the motion's length.
static void compare_boxes(const Comparer *comparer, const char *kind) {
    uint32_t lengths[GRAPH_SIDES] = {comparer->motion[GRAPH_OLD]->frames,
                                     comparer->motion[GRAPH_NEW]->frames};
    uint32_t shared =
        lengths[GRAPH_OLD] < lengths[GRAPH_NEW] ? lengths[GRAPH_OLD] : lengths[GRAPH_NEW];
    Frames boundaries = find_boundaries(comparer, kind);
    RuleEdit *previous = NULL;
    for (size_t i = 0; i + 1 < boundaries.count && boundaries.items[i] < shared; i++) {
        RuleEdit edit = comparer->blank;
        edit.kind = RULE_EDIT_BOX;
        edit.name = kind;
        edit.first = boundaries.items[i];
        edit.last = (boundaries.items[i + 1] < shared ? boundaries.items[i + 1] : shared) - 1;
        edit.words[GRAPH_OLD] = boxes_at(comparer, GRAPH_OLD, kind, edit.first);
        edit.words[GRAPH_NEW] = boxes_at(comparer, GRAPH_NEW, kind, edit.first);
        if (same_words(edit.words[GRAPH_OLD], edit.words[GRAPH_NEW])) {
            previous = NULL;
        } else if (previous != NULL &&
                   same_words(previous->words[GRAPH_OLD], edit.words[GRAPH_OLD]) &&
                   same_words(previous->words[GRAPH_NEW], edit.words[GRAPH_NEW])) {
            previous->last = edit.last;
        } else {
            VEC_PUSH(comparer->arena, &comparer->edits->list, edit);
            previous = &VEC_LAST(&comparer->edits->list);
        }
    }
}

// ---- Travel ----

// The first frame to which the root comes another way, or GRAPH_NONE.
static uint32_t first_other_place(const GraphMotion *const *motions) {
    const GraphGround *a = motions[GRAPH_OLD]->clip.travel;
    const GraphGround *b = motions[GRAPH_NEW]->clip.travel;
    const GraphGround still = {0, 0};
    uint32_t frames = motions[GRAPH_OLD]->frames < motions[GRAPH_NEW]->frames
                          ? motions[GRAPH_OLD]->frames
                          : motions[GRAPH_NEW]->frames;
    for (uint32_t i = 0; i <= frames && (a != NULL || b != NULL); i++) {
        GraphGround before = a != NULL ? a[i] : still;
        GraphGround after = b != NULL ? b[i] : still;
        if (before.x != after.x || before.z != after.z) {
            return i < frames ? i : frames - 1;
        }
    }
    return GRAPH_NONE;
}

static void compare_travel(const Comparer *comparer) {
    RuleEdit edit = comparer->blank;
    edit.kind = RULE_EDIT_TRAVEL;
    edit.first = edit.last = first_other_place(comparer->motion);
    if (edit.first == GRAPH_NONE) {
        return;
    }
    for (int side = 0; side < GRAPH_SIDES; side++) {
        edit.words[side] = graph_travel_words(comparer->arena, comparer->motion[side]);
    }
    if (same_words(edit.words[GRAPH_OLD], edit.words[GRAPH_NEW])) {
        edit.words[GRAPH_NEW] = str_format(
            comparer->arena, "the same, but another way from frame %u", (unsigned)edit.first);
    }
    VEC_PUSH(comparer->arena, &comparer->edits->list, edit);
}

void graph_find_mark_edits(Arena *arena, RuleEdits *edits, uint32_t old_motion,
                           uint32_t new_motion) {
    const Graph *const *graphs = edits->pairing.graph;
    Comparer comparer = {
        arena,
        edits,
        {graphs[GRAPH_OLD], graphs[GRAPH_NEW]},
        {&graphs[GRAPH_OLD]->motions[old_motion], &graphs[GRAPH_NEW]->motions[new_motion]},
        graph_rule_edit(RULE_EDIT_CUE, old_motion, new_motion),
    };
    Names cues = {0};
    Names kinds = {0};
    for (int side = GRAPH_SIDES; side-- > 0;) {
        const GraphMotion *motion = comparer.motion[side];
        for (uint32_t i = 0; i < motion->cue_count; i++) {
            names_add(arena, &cues, str_of(graphs[side]->cues[motion->cues[i].cue].name), NULL);
        }
        for (uint32_t i = 0; i < motion->box_count; i++) {
            names_add(arena, &kinds, str_of(graphs[side]->box_kinds[motion->boxes[i].kind].name),
                      NULL);
        }
    }
    for (uint32_t i = 0; i < cues.list.count; i++) {
        compare_cue(&comparer, names_text(&cues, i));
    }
    for (uint32_t i = 0; i < kinds.list.count; i++) {
        compare_boxes(&comparer, names_text(&kinds, i));
    }
    compare_travel(&comparer);
}
