/* The state of a graph of rules, and one tick of it. Layouts differ only in how they find the rule
 * that wins. For generated code, not for games. Numbered steps are those of "What a tick does" in
 * docs/characters.md.
 *
 * Word 0 is a clock, as animc_motion_step.h explains it, with one difference. No motion has
 * ev0idle here, so that bit says instead that the frame shown is REPEATED: the tick before showed
 * it too, and so its cues do not fire again. Adding the pace to the frame never changes that bit.
 * Whenever the next tick has to, the alarm is put on the present frame to make the clock due.
 *
 * Word 1 holds what rules need beyond that:
 *
 *     29        24 | 21              16 | 15                          0
 *     blend length | ticks left to wait | the buffered event's column
 *
 * The blend length is 0 outside a blend, and both other fields are 0 when the buffer is empty.
 * Word 2 exists only in a wide state, and holds the motion. */
#ifndef ANIMC_MOTION_RULES_STEP_H
#define ANIMC_MOTION_RULES_STEP_H

#include "animc_motion_crowd.h"
#include "animc_motion_rules.h"

#define ANIMC_CLOCK_REPEATED ANIMC_CLOCK_EV0IDLE

#define ANIMC_BUFFER_COLUMN UINT32_C(0x0000FFFF)
#define ANIMC_BUFFER_TICKS_SHIFT 16
#define ANIMC_BUFFER_ONE_TICK UINT32_C(0x00010000)
#define ANIMC_BUFFER_FIELDS UINT32_C(0x003FFFFF)
#define ANIMC_BLEND_SHIFT 24
#define ANIMC_LONGEST_BLEND 60u

/* A step that a tick takes in several places. A build for size has one copy of it. */
#if defined(__OPTIMIZE_SIZE__)
#define ANIMC_RULES_SHARED ANIMC_MOTION_APART
#else
#define ANIMC_RULES_SHARED ANIMC_MOTION_HOT
#endif

/* Beside ANIMC_HOLD in an action's `how`. */
enum {
    ANIMC_TAKES_EVENT = ANIMC_MATCHED, /* the rule has the offered event in its `on` */
    ANIMC_RESTART = 2
};

/* What a rule does when it wins. */
typedef struct animc_action {
    uint16_t target;
    uint16_t start;
    uint8_t blend;
    uint8_t how;
} animc_action;

/* Ends a table's list of actions, which then is never empty. */
#define ANIMC_NO_ACTION                                                                            \
    { 0, 0, 0, 0 }

/* A motion's row. Only the idle motion can be `once` and yet never end. */
#define ANIMC_RULE_MOTION(frames, loop, jump) ANIMC_MOTION_INFO(frames, loop, jump, 0, false, 0)
#define ANIMC_RULE_IDLE(frames, loop, jump, never_ends)                                            \
    ANIMC_MOTION_INFO(frames, loop, jump, 0, never_ends, 0)

/* What rules are asked on one tick. */
typedef struct animc_query {
    uint32_t motion;
    uint32_t frame;
    uint32_t column; /* of the offered event */
    uint32_t flags;
    bool silent; /* the tick's own event is 0, so `on none` holds */
    bool at_end; /* only `on end` rules are asked */
} animc_query;

/* A layout's search. It gives the first rule that holds, or NULL. The action may be put in `room`.
 */
typedef const animc_action *animc_rule_finder(const animc_rule_graph *graph,
                                              const animc_query *query, animc_action *room);

/* The switch layout has such a function for each list of rules. */
#define ANIMC_RULES_OF(name)                                                                       \
    ANIMC_MOTION_APART const animc_action *name(const animc_query *q, animc_action *go)

ANIMC_MOTION_HOT const animc_action *animc_no_rule(const animc_query *query, animc_action *room) {
    (void)query;
    (void)room;
    return NULL;
}

ANIMC_MOTION_HOT const animc_action *animc_go(animc_action *room, unsigned target, unsigned start,
                                              unsigned blend, unsigned how) {
    room->target = (uint16_t)target;
    room->start = (uint16_t)start;
    room->blend = (uint8_t)blend;
    room->how = (uint8_t)how;
    return room;
}

ANIMC_MOTION_HOT size_t animc_rules_words(const animc_rule_graph *graph) {
    return graph->shape.wide ? 3 : 2;
}

/* Always one that the graph has, whatever the state's bytes are. */
ANIMC_MOTION_HOT uint32_t animc_rules_motion(const animc_rule_graph *graph, const uint32_t *words) {
    const animc_motion_shape *shape = &graph->shape;
    uint32_t motion = shape->wide ? words[2] : (words[0] & ANIMC_CLOCK_PLACE) >> shape->frame_bits;
    return motion < shape->motion_count ? motion : 0;
}

ANIMC_MOTION_HOT uint32_t animc_rules_column(const animc_rule_graph *graph, uint32_t event) {
    uint32_t undeclared = graph->event_count + UINT32_C(1);
    if (graph->events == NULL) {
        return event < undeclared ? event : undeclared;
    }
    uint32_t column = 0;
    for (uint32_t left = undeclared; left > 1; left -= left / 2) {
        column += graph->events[column + left / 2] <= event ? left / 2 : 0;
    }
    return graph->events[column] == event ? column : undeclared;
}

/* Puts a motion on `frame`, or at the start of a blend there. This is animc_clock_start with
 * the REPEATED bit, and without jumps. The buffer stays as it is. */
ANIMC_RULES_SHARED void animc_rules_place(const animc_rule_graph *graph, uint32_t *words,
                                          uint32_t motion, uint32_t frame, uint32_t flags,
                                          uint32_t blend, bool repeated) {
    const animc_motion_info *info = &graph->motions[motion];
    uint32_t traits = info->traits;
    uint32_t last = info->last;
    bool turned = (flags & traits & ANIMC_TRAIT_TURNS) != 0;
    /* A motion that will show this frame for good needs no tick's attention once it has repeated
     * it. That keeps a crowd at rest cheap. */
    bool goes_on =
        (((traits & ~flags) & (ANIMC_TRAIT_ENDS | ANIMC_TRAIT_LOOPS)) | (frame ^ last)) != 0;
    bool rests = ((traits & ANIMC_TRAIT_PACE) == ANIMC_PACE_STILL) | (repeated & !goes_on);
    uint32_t top =
        animc_pick(turned, ANIMC_CLOCK_BACKWARD, ANIMC_CLOCK_FORWARD | ANIMC_ALARM(last));
    top = repeated ? (top & ~ANIMC_CLOCK_ALARM) | ANIMC_ALARM(frame) : top;
    top = animc_pick(rests, ANIMC_CLOCK_STILL | ANIMC_ALARM(frame + repeated), top);
    top |= repeated ? ANIMC_CLOCK_REPEATED : 0;
    top =
        animc_pick(flags & ANIMC_FILL, ANIMC_CLOCK_FORWARD | ANIMC_ALARM(frame + blend - 1u), top);
    uint32_t clock = top | flags << ANIMC_PLACE_BITS | frame;
    if (graph->shape.wide) {
        words[2] = motion;
    } else {
        clock |= motion << graph->shape.frame_bits;
    }
    words[0] = clock;
    words[1] = (words[1] & ANIMC_BUFFER_FIELDS) | blend << ANIMC_BLEND_SHIFT;
}

/* Begins a motion. A hold is kept only where the motion would otherwise end, so that two states
 * with one meaning have the same bytes. */
ANIMC_MOTION_HOT void animc_rules_enter(const animc_rule_graph *graph, uint32_t *words,
                                        uint32_t motion, uint32_t start, uint32_t blend,
                                        uint32_t how) {
    const animc_motion_info *info = &graph->motions[motion];
    /* As animc_fill_entry does. A cut starts at most on the last frame, so it never runs out. */
    uint32_t last = info->last;
    bool runs_out = start + blend > last;
    uint32_t frame = animc_pick(runs_out, animc_pick(last > blend, last - blend, 0), start);
    uint32_t flags = (animc_clock_flags(words[0]) & ANIMC_BACK) | (uint32_t)(blend != 0) |
                     (uint32_t)runs_out * ANIMC_FILL_TO_END | (how & info->traits & ANIMC_HOLD);
    animc_rules_place(graph, words, motion, frame, flags, blend, false);
}

/* Steps 1 and 2 of a tick ask this. `column` is that of the tick's own event. */
ANIMC_MOTION_HOT void animc_rules_ask(const animc_rule_graph *graph, const uint32_t *words,
                                      uint32_t column, uint32_t flags, animc_query *query) {
    uint32_t buffered = graph->buffers != NULL ? words[1] & ANIMC_BUFFER_COLUMN : 0;
    buffered = buffered <= graph->event_count ? buffered : 0;
    query->motion = animc_rules_motion(graph, words);
    query->frame = animc_clock_frame(&graph->shape, words[0]);
    query->column = column | (buffered & animc_all_if(column == 0));
    query->flags = flags;
    query->silent = column == 0;
    query->at_end = false;
}

/* Word 1 after a tick on which no rule took the offered event. The tick's own event refills the
 * buffer if it has `ticks`; otherwise what is there waits one tick less. Which of these happens is
 * as good as random, so there are no jumps. */
ANIMC_MOTION_HOT uint32_t animc_buffer_next(uint32_t word, uint32_t column, uint32_t ticks) {
    uint32_t buffer = word & ANIMC_BUFFER_FIELDS;
    uint32_t waits = animc_all_if((int32_t)buffer >= (int32_t)(2 * ANIMC_BUFFER_ONE_TICK));
    uint32_t keeps = animc_all_if(ticks == 0);
    return (word - buffer) | ((buffer - ANIMC_BUFFER_ONE_TICK) & waits & keeps) |
           ((ticks << ANIMC_BUFFER_TICKS_SHIFT | column) & ~keeps);
}

/* Empties the buffer if `took` is ANIMC_TAKES_EVENT, and not if it is 0. */
ANIMC_MOTION_HOT uint32_t animc_buffer_taken(uint32_t word, uint32_t took) {
    return word & (~ANIMC_BUFFER_FIELDS | (took - 1u));
}

/* Obeys a rule that has won. True if it switched; if not, it has only set the hold. */
ANIMC_RULES_SHARED bool animc_rules_obey(const animc_rule_graph *graph, uint32_t *words,
                                         uint32_t motion, const animc_action *action) {
    if (action->target != motion || (action->how & ANIMC_RESTART)) {
        animc_rules_enter(graph, words, action->target, action->start, action->blend, action->how);
        return true;
    }
    uint32_t hold = action->how & graph->motions[motion].traits & ANIMC_HOLD;
    words[0] = (words[0] & ~ANIMC_CLOCK_HOLD) | hold << ANIMC_PLACE_BITS;
    return false;
}

/* Step 3 of a tick, for a motion that has run out. True if it switched. */
ANIMC_MOTION_HOT bool animc_rules_end(const animc_rule_graph *graph, animc_rule_finder *find,
                                      uint32_t *words, uint32_t motion, uint32_t flags) {
    animc_action room;
    animc_query query;
    query.motion = motion;
    query.frame = graph->motions[motion].last;
    query.column = 0;
    query.flags = flags;
    query.silent = false;
    query.at_end = true;
    const animc_action *action = find(graph, &query, &room);
    if (action == NULL) {
        action = animc_go(&room, graph->shape.idle, 0, graph->shape.fill_length, 0);
    }
    return animc_rules_obey(graph, words, motion, action);
}

/* The rest of a tick in which no rule switched: the end, or the step to the next frame. */
ANIMC_MOTION_HOT unsigned animc_rules_advance(const animc_rule_graph *graph,
                                              animc_rule_finder *find, uint32_t *words,
                                              uint32_t motion, uint32_t flags) {
    uint32_t clock = words[0];
    /* A clock at rest is looked at too, since a rule may just have let go of its hold. */
    if (!animc_clock_due(clock) && !(clock & ANIMC_CLOCK_STILL)) {
        words[0] = animc_clock_next(clock);
        return 0;
    }
    const animc_motion_info *info = &graph->motions[motion];
    uint32_t clock_flags = animc_clock_flags(clock);
    uint32_t frame = animc_clock_frame(&graph->shape, clock);
    bool fresh = clock >= ANIMC_CLOCK_FRESH;
    /* A motion that `play` began is shown before it can end. The very first tick is no such case,
     * so an idle motion of one frame may end on it. */
    bool may_end = !fresh || (motion == graph->shape.idle && info->last == 0);
    if (may_end && frame >= info->last && !(clock_flags & (ANIMC_FILL | ANIMC_HOLD)) &&
        (info->traits & ANIMC_TRAIT_ENDS)) {
        if (animc_rules_end(graph, find, words, motion, flags)) {
            return ANIMC_ENDED | ANIMC_SWITCHED;
        }
        clock_flags = animc_clock_flags(words[0]);
    }
    uint32_t next = frame;
    uint32_t blend = words[1] >> ANIMC_BLEND_SHIFT;
    unsigned what = 0;
    if (!fresh) {
        bool turned = (clock_flags & info->traits & ANIMC_TRAIT_TURNS) != 0;
        uint32_t pace = turned ? ANIMC_PACE_BACKWARD : info->traits & ANIMC_TRAIT_PACE;
        next = frame + ((clock_flags & ANIMC_FILL) ? ANIMC_PACE_FORWARD : pace) - 1u;
        frame = frame < info->last ? frame : info->last;
        if (next > info->last &&
            ((clock_flags & ANIMC_FILL) || !(info->traits & ANIMC_TRAIT_LOOPS))) {
            next = info->last;
        } else if (next > info->last) {
            what = ANIMC_LOOPED;
            clock_flags ^= info->traits & ANIMC_TRAIT_TURNS;
            next = (info->traits & ANIMC_TRAIT_TURNS) ? frame : info->jump;
        }
        clock_flags &= ANIMC_HOLD | ANIMC_BACK;
        blend = 0;
    }
    animc_rules_place(graph, words, motion, next, clock_flags, blend, !fresh && next == frame);
    return what;
}

/* A whole tick. */
ANIMC_MOTION_HOT unsigned animc_rules_apply(const animc_rule_graph *graph, animc_rule_finder *find,
                                            uint32_t *words, uint32_t event, uint32_t flags) {
    animc_action room;
    animc_query query;
    uint32_t column = animc_rules_column(graph, event);
    animc_rules_ask(graph, words, column, flags, &query);
    const animc_action *action = find(graph, &query, &room);
    unsigned what = action != NULL ? action->how & ANIMC_TAKES_EVENT : 0;
    /* This is step 4. Nothing reads the buffer after step 1, so it may come before the others. */
    if (graph->buffers != NULL) {
        words[1] =
            animc_buffer_taken(animc_buffer_next(words[1], column, graph->buffers[column]), what);
    }
    if (action != NULL && animc_rules_obey(graph, words, query.motion, action)) {
        return what | ANIMC_SWITCHED;
    }
    return what | animc_rules_advance(graph, find, words, query.motion, flags);
}

typedef unsigned animc_rule_stepper(uint32_t *words, uint32_t event, uint32_t flags);

ANIMC_MOTION_HOT void animc_rules_copy(const animc_rule_graph *graph, uint32_t *copy,
                                       const uint32_t *words) {
    copy[0] = words[0];
    copy[1] = words[1];
    copy[2] = graph->shape.wide ? words[2] : 0;
}

ANIMC_MOTION_HOT unsigned animc_rules_look_ahead(const animc_rule_graph *graph,
                                                 animc_rule_stepper *step, const uint32_t *words,
                                                 uint32_t event, uint32_t flags) {
    animc_rule_state copy;
    animc_rules_copy(graph, copy.words, words);
    step(copy.words, event, flags);
    return (unsigned)animc_rules_motion(graph, copy.words);
}

/* ---- Crowds ---- */

/* Ticks a crowd. `flags` may be NULL. Unless `whats` is NULL it gets what each tick returned. */
typedef void animc_rule_crowd_stepper(uint32_t *states, const uint32_t *events,
                                      const uint32_t *flags, size_t count, uint8_t *whats);

ANIMC_MOTION_HOT void animc_rules_tick_each(const animc_rule_graph *graph, animc_rule_stepper *step,
                                            uint32_t *states, const uint32_t *events,
                                            const uint32_t *flags, size_t count, uint8_t *whats) {
    for (size_t i = 0; i < count; i++, states += animc_rules_words(graph)) {
        unsigned what = step(states, events[i], flags != NULL ? flags[i] : 0);
        if (whats != NULL) {
            whats[i] = (uint8_t)what;
        }
    }
}

/* Ticks a crowd, and lists those that switched or fired a cue. `marks` may be NULL. */
size_t animc_rules_changes(const animc_rule_graph *graph, const animc_marks *marks,
                           animc_rule_crowd_stepper *step_many, uint32_t *states,
                           const uint32_t *events, const uint32_t *flags, size_t count,
                           animc_change *changes);

#endif
