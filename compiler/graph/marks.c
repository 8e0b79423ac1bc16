// Checks the cues and boxes of a draft against their motions, numbers their names in the order in
// which they first stand, and works out what each frame has.
#include "graph/marks.h"

#include "base/diag.h"
#include "graph/passes.h"
#include "runtime/animc_motion_marks.h"

// On a target with 32-bit pointers.
enum { POINTER_BYTES = 4, TRACK_BYTES = 12, RUN_BYTES = 8 + sizeof(uint16_t), MARKS_BYTES = 16 };

typedef struct NameList {
    Names names;
    VEC(GraphName) list;
} NameList;

static uint32_t number_name(Arena *arena, NameList *names, const char *name, Span span) {
    bool added = false;
    uint32_t number = names_add(arena, &names->names, str_of(name), &added);
    if (added) {
        VEC_PUSH(arena, &names->list, (GraphName){.name = name, .span = span});
    }
    return number;
}

static void check_frame(Context *context, const GraphMotion *motion, uint32_t frame, Span span,
                        const char *code) {
    if (motion->frames > 0 && frame >= motion->frames) {
        diag_error(context, span, code, "frame %u is past the end of '%s' (frames 0 to %u)",
                   (unsigned)frame, motion->name, (unsigned)motion->frames - 1);
    }
}

static int compare_cues(const void *left, const void *right) {
    const GraphCue *a = left;
    const GraphCue *b = right;
    return a->frame != b->frame ? COMPARE(a->frame, b->frame) : COMPARE(a->cue, b->cue);
}

static void bind_cues(Context *context, NameList *names, const DraftMotion *written,
                      GraphMotion *motion) {
    GraphCue *cues = ARENA_ARRAY(context->arena, GraphCue, written->cues.count);
    for (size_t i = 0; i < written->cues.count; i++) {
        const DraftCue *cue = &written->cues.items[i];
        size_t known = names->list.count;
        cues[i] = (GraphCue){cue->span, number_name(context->arena, names, cue->name, cue->span),
                             cue->frame};
        if (cues[i].cue == GRAPH_MAX_CUES && known == GRAPH_MAX_CUES) {
            diag_error(context, cue->span, "limit", "too many names of cues: the limit is %d",
                       GRAPH_MAX_CUES);
        }
        check_frame(context, motion, cue->frame, cue->span, "cue-past-end");
    }
    sort_stable(context->arena, cues, written->cues.count, sizeof *cues, compare_cues);
    motion->cues = cues;
    motion->cue_count = (uint32_t)written->cues.count;
}

static void check_box(Context *context, const GraphMotion *motion, const GraphBox *box) {
    if (box->first > box->last) {
        diag_error(context, box->span, "empty-window",
                   "this window ends on frame %u, before it starts; write the lower frame first",
                   (unsigned)box->last);
    } else {
        check_frame(context, motion, box->last == GRAPH_ALWAYS ? box->first : box->last, box->span,
                    "window-past-end");
    }
    bool fits = box->x >= INT16_MIN && box->x <= INT16_MAX && box->y >= INT16_MIN &&
                box->y <= INT16_MAX && box->w <= INT16_MAX && box->h <= INT16_MAX;
    if (box->w < 0 || box->h < 0 || box->radius < 0) {
        diag_error(context, box->span, "out-of-range", "a box cannot have a negative size");
    } else if (!fits) {
        diag_error(context, box->span, "out-of-range",
                   "a box's numbers must be from %d to %d pixels", INT16_MIN, INT16_MAX);
    }
}

static void bind_boxes(Context *context, NameList *kinds, const DraftMotion *written,
                       GraphMotion *motion) {
    GraphBox *boxes = ARENA_ARRAY(context->arena, GraphBox, written->boxes.count);
    for (size_t i = 0; i < written->boxes.count; i++) {
        GraphBox *box = &boxes[i];
        *box = written->boxes.items[i].box;
        box->kind = number_name(context->arena, kinds, written->boxes.items[i].kind, box->span);
        check_box(context, motion, box);
        box->last = box->last == GRAPH_ALWAYS ? motion->frames - 1 : box->last;
    }
    motion->boxes = boxes;
    motion->box_count = (uint32_t)written->boxes.count;
}

// A motion's frames fall into runs that have the same boxes, and generated code lists each run's
// boxes in full. So boxes that overlap in time can multiply.
static void check_box_rows(const Resolver *resolver) {
    uint64_t listed = 0;
    for (uint32_t i = 0; i < resolver->graph->motion_count; i++) {
        const GraphMotion *motion = &resolver->motions[i];
        uint64_t most_runs = 2 * (uint64_t)motion->box_count;
        for (uint32_t k = 0; k < motion->box_count; k++) {
            const GraphBox *box = &motion->boxes[k];
            uint64_t frames = box->first <= box->last ? box->last - box->first + 1 : 0;
            listed += frames < most_runs ? frames : most_runs;
            if (listed > GRAPH_MAX_LISTED_BOXES || k == GRAPH_MAX_BOXES ||
                box->kind == GRAPH_MAX_BOXES) {
                diag_error(resolver->context, box->span, "limit",
                           "too many boxes: the limits are %d in a motion, as many kinds, and %d "
                           "in all when each counts once for every frame on which boxes change",
                           GRAPH_MAX_BOXES, GRAPH_MAX_LISTED_BOXES);
                return;
            }
        }
    }
}

void graph_bind_marks(Resolver *resolver) {
    Context *context = resolver->context;
    Graph *graph = resolver->graph;
    NameList cues = {0};
    NameList kinds = {0};
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const DraftMotion *written = &resolver->draft->motions.items[i];
        bind_cues(context, &cues, written, &resolver->motions[i]);
        bind_boxes(context, &kinds, written, &resolver->motions[i]);
    }
    check_box_rows(resolver);
    graph_identify_names(context->arena, cues.list.items, cues.list.count);
    graph_identify_names(context->arena, kinds.list.items, kinds.list.count);
    graph->cues = cues.list.items;
    graph->cue_count = (uint32_t)cues.list.count;
    graph->box_kinds = kinds.list.items;
    graph->box_kind_count = (uint32_t)kinds.list.count;
}

BoxRuns graph_box_runs(Arena *arena, const GraphMotion *motion, bool spheres) {
    uint32_t *firsts = ARENA_ARRAY(arena, uint32_t, 2 * (size_t)motion->box_count + 1);
    size_t count = 1;
    for (uint32_t i = 0; i < motion->box_count; i++) {
        const GraphBox *box = &motion->boxes[i];
        if ((box->bone_name != NULL) == spheres) {
            firsts[count++] = box->first;
            firsts[count++] = box->last + 1 < motion->frames ? box->last + 1 : 0;
        }
    }
    BoxRuns runs = {0};
    count = count > 1 ? graph_sort_numbers(arena, firsts, count) : 0;
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(arena, &runs, (BoxRun){.first = firsts[i]});
    }
    for (uint32_t i = 0; i < motion->box_count; i++) {
        const GraphBox *box = &motion->boxes[i];
        size_t run = (box->bone_name != NULL) == spheres
                         ? graph_find_number(firsts, count, box->first)
                         : count;
        for (; run < count && firsts[run] <= box->last; run++) {
            VEC_PUSH(arena, &runs.items[run].boxes, box);
        }
    }
    return runs;
}

// A motion that repeats comes to frame 0 by the step past its end, so that no ground is lost. Any
// other comes to it only by a switch, which moves nothing.
GraphGround graph_step_into(const GraphMotion *motion, uint32_t frame) {
    bool wraps = motion->loop == LOOP_REPEAT || (motion->loop == LOOP_JUMP && motion->jump == 0);
    if (frame == 0 && !wraps) {
        return (GraphGround){0, 0};
    }
    const GraphGround *place = &motion->clip.travel[frame > 0 ? frame : motion->frames];
    return (GraphGround){place->x - place[-1].x, place->z - place[-1].z};
}

static size_t shapes_size(Arena *arena, const Graph *graph, bool spheres) {
    size_t size = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        BoxRuns runs = graph_box_runs(arena, &graph->motions[i], spheres);
        for (size_t k = 0; k < runs.count; k++) {
            size += RUN_BYTES + runs.items[k].boxes.count *
                                    (spheres ? sizeof(animc_sphere) : sizeof(animc_box));
        }
    }
    return size > 0 ? size + (size_t)graph->motion_count * TRACK_BYTES : 0;
}

size_t graph_marks_size(Arena *arena, const Graph *graph) {
    size_t size = graph->cue_count > 0 ? (size_t)graph->motion_count * TRACK_BYTES : 0;
    size_t steps = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        const GraphMotion *motion = &graph->motions[i];
        for (uint32_t k = 0; k < motion->cue_count; k++) {
            bool is_new_frame = k == 0 || motion->cues[k - 1].frame != motion->cues[k].frame;
            size += is_new_frame ? sizeof(animc_cue_row) : 0;
        }
        steps += motion->clip.travel != NULL ? motion->frames + 1 : 0;
    }
    size +=
        steps > 0 ? steps * sizeof(animc_travel) + (size_t)graph->motion_count * POINTER_BYTES : 0;
    if (graph->box_kind_count > 0) {
        size += shapes_size(arena, graph, false) + shapes_size(arena, graph, true);
    }
    return size > 0 ? size + MARKS_BYTES : 0;
}
