// Plays a selector's speeds without putting a speed in the state.
//
// A graph's clock counts whole frames, which keeps it small, exact and fast. So for `{anm "wave"
// 2}` the compiler makes a copy of the motion `wave` that is half as long, and the choice plays
// that. The copy's own windows, cues and boxes are scaled to follow the art, and a negative speed
// mirrors them. Every `from` rule that covers the motion covers its copies too.
#include "base/real.h"
#include "character/linker.h"

#include <math.h>
#include <string.h>

// Maps the frames of a motion to those of a copy.
typedef struct Retiming {
    uint32_t from_frames;
    uint32_t to_frames;
    bool is_reversed;
} Retiming;

typedef struct Copier {
    Linker *linker;
    Arena *arena;
    const Graph *graph;
    GraphDraft draft;
    uint32_t *event_indices; // in the draft, by event of the graph
} Copier;

// ---- Frames ----

static DraftWindow retime(Retiming retiming, DraftWindow window) {
    uint32_t end = retiming.to_frames - 1;
    if (retiming.from_frames == retiming.to_frames && !retiming.is_reversed) {
        return window;
    }
    uint64_t past = window.last < retiming.from_frames ? window.last + 1 : retiming.from_frames;
    uint64_t first = window.first < retiming.from_frames ? window.first : retiming.from_frames - 1;
    first = first * retiming.to_frames / retiming.from_frames;
    uint64_t last = (past * retiming.to_frames - 1) / retiming.from_frames;
    window.first = (uint32_t)(retiming.is_reversed ? end - last : first);
    window.last = (uint32_t)(retiming.is_reversed ? end - first : last);
    window.last = window.last == end ? GRAPH_ALWAYS : window.last;
    return window;
}

static uint32_t retime_frame(Retiming retiming, uint32_t frame) {
    return retime(retiming, (DraftWindow){.first = frame, .last = frame}).first;
}

// The frame of the motion that the middle of a copy's frame falls on.
static uint32_t source_frame(Retiming retiming, uint32_t frame) {
    uint64_t at = retiming.is_reversed ? retiming.to_frames - 1 - frame : frame;
    return (uint32_t)((2 * at + 1) * retiming.from_frames / (2 * (uint64_t)retiming.to_frames));
}

// ---- From a resolved graph back to a draft ----

static const DraftCondition *join(Arena *arena, DraftConditionKind kind, const DraftCondition *left,
                                  const DraftCondition *right) {
    DraftCondition both = {.kind = kind, .left = left, .right = right};
    return left == NULL ? right : arena_copy(arena, &both, 1, sizeof both);
}

static const DraftCondition *term_condition(Arena *arena, GraphTerm term) {
    const DraftCondition *all = NULL;
    for (uint32_t flag = 0; flag < GRAPH_MAX_FLAGS; flag++) {
        DraftCondition set = {.kind = DRAFT_FLAG, .flag = flag};
        if ((term.set | term.clear) >> flag & 1) {
            const DraftCondition *test = arena_copy(arena, &set, 1, sizeof set);
            test = term.clear >> flag & 1 ? join(arena, DRAFT_NOT, test, NULL) : test;
            all = join(arena, DRAFT_AND, all, test);
        }
    }
    return all;
}

static void copy_condition(Arena *arena, const GraphRule *rule, DraftRule *copy) {
    for (uint32_t i = 0; i < rule->term_count; i++) {
        const DraftCondition *term = term_condition(arena, rule->terms[i]);
        if (term == NULL) {
            copy->condition = NULL;
            return;
        }
        copy->condition = join(arena, DRAFT_OR, copy->condition, term);
    }
    size_t length = strlen(rule->condition);
    copy->condition_span = span_at(source_of_text(arena, "", rule->condition, length), 0, length);
}

static DraftRule copy_rule(const Copier *copier, const GraphRule *rule) {
    DraftRule copy = {
        .span = rule->span,
        .trigger = rule->trigger,
        .window = {rule->span, rule->first, rule->last},
        .target = rule->target,
        .start = rule->start,
        .has_blend = true,
        .blend = rule->blend,
        .restart = rule->restart,
        .hold = rule->hold,
    };
    for (uint32_t i = 0; i < rule->event_count; i++) {
        const GraphEvent *event = graph_find_event(copier->graph, rule->events[i]);
        VEC_PUSH(copier->arena, &copy.events, copier->event_indices[event - copier->graph->events]);
    }
    copy_condition(copier->arena, rule, &copy);
    return copy;
}

static void copy_shared_rule(Copier *copier, const GraphRule *rule) {
    const Linker *linker = copier->linker;
    DraftRule copy = copy_rule(copier, rule);
    DraftMembers *members = rule->who.inverted ? &copy.except : &copy.who;
    GraphMotionSet listed = {rule->who.motions, rule->who.count, false};
    copy.from_all = rule->who.inverted;
    for (uint32_t i = 0; i < listed.count; i++) {
        VEC_PUSH(copier->arena, members, (DraftMember){rule->span, listed.motions[i], false});
    }
    for (uint32_t i = copier->graph->motion_count; i < linker->shown.count; i++) {
        if (graph_set_has(listed, linker->shown.items[i].original)) {
            VEC_PUSH(copier->arena, members, (DraftMember){rule->span, i, false});
        }
    }
    VEC_PUSH(copier->arena, &copier->draft.shared_rules, copy);
}

static void copy_declarations(Copier *copier) {
    const Graph *graph = copier->graph;
    copier->event_indices = ARENA_ARRAY(copier->arena, uint32_t, graph->event_count);
    for (uint32_t i = 0; i < graph->event_count; i++) {
        const GraphEvent *event = &graph->events[i];
        const char *name = event->name != NULL
                               ? event->name
                               : str_format(copier->arena, "%u", (unsigned)event->number);
        copier->event_indices[i] = (uint32_t)copier->draft.events.count;
        VEC_PUSH(copier->arena, &copier->draft.events,
                 (DraftEvent){name, event->span, true, event->number, event->buffer});
    }
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        VEC_PUSH(copier->arena, &copier->draft.flags,
                 (DraftFlag){graph->flags[i].name, graph->flags[i].span});
    }
}

static void copy_marks(const Copier *copier, const GraphMotion *motion, Retiming retiming,
                       DraftMotion *copy) {
    const Graph *graph = copier->graph;
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        const GraphCue *cue = &motion->cues[i];
        VEC_PUSH(
            copier->arena, &copy->cues,
            (DraftCue){cue->span, graph->cues[cue->cue].name, retime_frame(retiming, cue->frame)});
    }
    for (uint32_t i = 0; i < motion->box_count; i++) {
        GraphBox box = motion->boxes[i];
        DraftWindow window = retime(retiming, (DraftWindow){.first = box.first, .last = box.last});
        box.first = window.first;
        box.last = window.last;
        VEC_PUSH(copier->arena, &copy->boxes, (DraftBox){graph->box_kinds[box.kind].name, box});
    }
}

// Motion `number` of the new draft, which may be a copy or the motion itself.
static DraftMotion copy_motion(const Copier *copier, uint32_t number, Retiming retiming) {
    const Graph *graph = copier->graph;
    uint32_t original = copier->linker->shown.items[number].original;
    const GraphMotion *motion = &graph->motions[original];
    DraftMotion copy = {.name = motion->name,
                        .span = motion->span,
                        .id = motion->id,
                        .frames = retiming.to_frames,
                        .loop = motion->loop,
                        .clip = motion->clip};
    copy.jump = motion->loop == LOOP_JUMP ? retime_frame(retiming, motion->jump) : 0;
    for (uint32_t i = 0; i < motion->rule_count; i++) {
        const GraphRule *rule = &graph->rules[motion->first_rule + i];
        if (rule->fate != GRAPH_RULE_LIVE) {
            continue;
        }
        DraftRule own = copy_rule(copier, rule);
        own.window = retime(retiming, own.window);
        if (own.target == original) {
            own.target = number;
            own.start = own.start > 0 ? retime_frame(retiming, own.start) : 0;
        }
        VEC_PUSH(copier->arena, &copy.rules, own);
    }
    copy_marks(copier, motion, retiming, &copy);
    return copy;
}

// ---- The copies ----

// "wave_reversed", "wave_x1.5" or "wave_x2_reversed". It is made distinct if the user has taken it.
static const char *name_of_copy(const Copier *copier, const char *name, float speed) {
    Buf text = buf_new(copier->arena);
    buf_put(&text, name);
    if (fabsf(speed) != 1) {
        buf_put(&text, "_x");
        real_put_float(&text, fabsf(speed));
    }
    buf_put(&text, speed < 0 ? "_reversed" : "");
    while (names_find(&copier->graph->motion_names, buf_str(&text)) != NAME_NONE) {
        buf_put(&text, "_chosen");
    }
    return buf_text(&text);
}

static void add_copy(Copier *copier, uint32_t number) {
    CharacterMotion *shown = &copier->linker->shown.items[number];
    const GraphMotion *motion = &copier->graph->motions[shown->original];
    float speed = shown->choice_speed;
    double frames = speed != 0 ? round(motion->frames / fabs((double)speed)) : motion->frames;
    Retiming retiming = {motion->frames, (uint32_t)fmax(1, fmin(frames, CLIP_MAX_FRAMES)),
                         speed < 0};
    DraftMotion copy = copy_motion(copier, number, retiming);
    copy.name = name_of_copy(copier, motion->name, speed);
    copy.id = NULL;
    copy.loop = speed != 0 ? copy.loop : LOOP_STOP;
    copy.clip.speed *= speed;
    VEC_PUSH(copier->arena, &copier->draft.motions, copy);

    shown->timing.frames = retiming.to_frames;
    shown->timing.speed = (shown->timing.speed < 0) != retiming.is_reversed ? -1 : 1;
    if (shown->cells != NULL) {
        uint32_t *cells = ARENA_ARRAY(copier->arena, uint32_t, retiming.to_frames);
        for (uint32_t i = 0; i < retiming.to_frames; i++) {
            cells[i] = shown->cells[source_frame(retiming, i)];
        }
        shown->cells = cells;
    }
}

static int compare_copies(const void *left, const void *right) {
    const CharacterMotion *a = left;
    const CharacterMotion *b = right;
    return a->original != b->original ? COMPARE(a->original, b->original)
                                      : COMPARE(a->choice_speed, b->choice_speed);
}

// Appends a copy for each distinct motion and speed, in an order that the selector's does not move.
static void list_copies(Linker *linker) {
    Arena *arena = linker->context->arena;
    const Character *character = linker->character;
    VEC(CharacterMotion) copies = {0};
    for (size_t i = 0; i < character->selector->results.count; i++) {
        const Result *result = &character->selector->results.items[i];
        if (result->kind == RESULT_ANM && result->speed != 1 && result->body.lower != NAME_NONE) {
            CharacterMotion copy =
                linker->shown.items[character->animation_targets[result->body.lower]];
            copy.choice_speed = result->speed;
            VEC_PUSH(arena, &copies, copy);
        }
    }
    sort_stable(arena, copies.items, copies.count, sizeof *copies.items, compare_copies);
    for (size_t i = 0; i < copies.count; i++) {
        if (i == 0 || compare_copies(&copies.items[i - 1], &copies.items[i]) != 0) {
            VEC_PUSH(arena, &linker->shown, copies.items[i]);
        }
    }
}

bool link_add_speeds(Linker *linker, const Graph *graph) {
    list_copies(linker);
    if (linker->shown.count == graph->motion_count) {
        return false;
    }
    Copier copier = {.linker = linker, .arena = linker->context->arena, .graph = graph};
    copier.draft = (GraphDraft){
        .source = graph->source, .blend = graph->blend, .idle = graph->idle, .clips = graph->clips};
    copy_declarations(&copier);
    for (uint32_t i = 0; i < graph->shared_rule_count; i++) {
        if (graph->rules[i].fate == GRAPH_RULE_LIVE) {
            copy_shared_rule(&copier, &graph->rules[i]);
        }
    }
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        uint32_t frames = graph->motions[i].frames;
        DraftMotion motion = copy_motion(&copier, i, (Retiming){frames, frames, false});
        VEC_PUSH(copier.arena, &copier.draft.motions, motion);
    }
    for (uint32_t i = graph->motion_count; i < linker->shown.count; i++) {
        add_copy(&copier, i);
    }
    linker->draft = copier.draft;
    return true;
}
