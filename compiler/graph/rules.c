// Turns the rules of a draft into those of a graph: groups become sets of motions, events numbers
// and conditions terms, and each frame that a rule names is checked against its motion.
#include "base/diag.h"
#include "graph/passes.h"

// Reading a member of a group, or passing a shared rule by for a motion that it does not cover, is
// work too. This many of those count as one rule toward the limit.
#define GLANCES_PER_RULE 32

typedef VEC(uint32_t) Numbers;

typedef struct Binder {
    Resolver *resolver;
    // A motion or a group belongs to the set being collected if its mark is the present one.
    uint32_t *motion_marks;
    uint32_t *group_marks;
    uint32_t mark;
    VEC(const DraftMembers *) unread;
    Numbers collected;
    uint64_t expanded; // see GRAPH_MAX_EXPANDED_RULES
} Binder;

// ---- Groups ----

typedef struct GroupVisit {
    uint32_t group;
    size_t next_member;
} GroupVisit;

typedef enum GroupColour { GROUP_UNSEEN, GROUP_OPEN, GROUP_DONE } GroupColour;

// A depth-first search: a member that is still open closes a cycle.
static void check_cycles(Resolver *resolver) {
    Arena *arena = resolver->context->arena;
    const DraftGroup *groups = resolver->draft->groups.items;
    GroupColour *colours = ARENA_ARRAY(arena, GroupColour, resolver->draft->groups.count);
    VEC(GroupVisit) path = {0};
    for (uint32_t root = 0; root < resolver->draft->groups.count; root++) {
        if (colours[root] == GROUP_UNSEEN) {
            VEC_PUSH(arena, &path, (GroupVisit){root, 0});
        }
        while (path.count > 0) {
            GroupVisit *visit = &VEC_LAST(&path);
            const DraftGroup *group = &groups[visit->group];
            bool is_done = visit->next_member == group->members.count;
            colours[visit->group] = is_done ? GROUP_DONE : GROUP_OPEN;
            if (is_done) {
                path.count--;
                continue;
            }
            DraftMember member = group->members.items[visit->next_member++];
            if (member.index == GRAPH_NONE) {
                resolver->incomplete = true;
            } else if (member.is_group && colours[member.index] == GROUP_UNSEEN) {
                VEC_PUSH(arena, &path, (GroupVisit){member.index, 0});
            } else if (member.is_group && colours[member.index] == GROUP_OPEN) {
                diag_error(resolver->context, member.span, "group-cycle",
                           "a cycle of groups: '%s' contains itself", groups[member.index].name);
                diag_note(resolver->context, groups[member.index].span,
                          "it is declared here; take it out of '%s'", group->name);
            }
        }
    }
}

// Adds the motions of `members` that have no mark yet to `collected`, and marks them.
static void collect(Binder *binder, const DraftMembers *members) {
    Resolver *resolver = binder->resolver;
    Arena *arena = resolver->context->arena;
    VEC_PUSH(arena, &binder->unread, members);
    while (binder->unread.count > 0) {
        members = binder->unread.items[--binder->unread.count];
        binder->expanded += members->count / GLANCES_PER_RULE;
        for (size_t i = 0; i < members->count; i++) {
            DraftMember member = members->items[i];
            uint32_t *marks = member.is_group ? binder->group_marks : binder->motion_marks;
            resolver->incomplete |= member.index == GRAPH_NONE;
            if (member.index == GRAPH_NONE || marks[member.index] == binder->mark) {
                continue;
            }
            marks[member.index] = binder->mark;
            if (member.is_group) {
                binder->expanded++;
                VEC_PUSH(arena, &binder->unread,
                         &resolver->draft->groups.items[member.index].members);
            } else {
                VEC_PUSH(arena, &binder->collected, member.index);
            }
        }
    }
}

// The exceptions are collected first, so that their marks keep them out of the rest.
static GraphMotionSet bind_who(Binder *binder, const DraftRule *rule) {
    Arena *arena = binder->resolver->context->arena;
    binder->mark++;
    binder->collected.count = 0;
    collect(binder, &rule->except);
    if (!rule->from_all) {
        binder->collected.count = 0;
        collect(binder, &rule->who);
    }
    size_t count = binder->collected.count;
    uint32_t *motions = arena_copy(arena, binder->collected.items, count, sizeof *motions);
    graph_sort_numbers(arena, motions, count);
    return (GraphMotionSet){motions, (uint32_t)count, rule->from_all};
}

// ---- Frames ----

static uint32_t blend_of(const GraphDraft *draft, const DraftRule *rule) {
    return rule->has_blend ? rule->blend : draft->blend;
}

static void allow_for_blends(Resolver *resolver, const DraftRules *rules) {
    for (size_t i = 0; i < rules->count; i++) {
        const DraftRule *rule = &rules->items[i];
        uint32_t blend = blend_of(resolver->draft, rule);
        if (rule->target != GRAPH_NONE && blend > resolver->last_source_frames[rule->target]) {
            resolver->last_source_frames[rule->target] = blend - 1;
        }
    }
}

static void find_last_source_frames(Resolver *resolver) {
    const GraphDraft *draft = resolver->draft;
    uint32_t *lasts = ARENA_ARRAY(resolver->context->arena, uint32_t, draft->motions.count);
    resolver->last_source_frames = lasts;
    for (size_t i = 0; i < draft->motions.count; i++) {
        uint32_t frames = draft->motions.items[i].frames;
        lasts[i] = frames == 0 ? GRAPH_ALWAYS : (frames > draft->blend ? frames : draft->blend) - 1;
    }
    allow_for_blends(resolver, &draft->shared_rules);
    for (size_t i = 0; i < draft->motions.count; i++) {
        allow_for_blends(resolver, &draft->motions.items[i].rules);
    }
}

// Of the motions that a rule covers, the one with the highest source frame; or GRAPH_NONE.
static uint32_t longest_motion(const Resolver *resolver, const GraphRule *rule) {
    if (rule->owner != GRAPH_NONE) {
        return rule->owner;
    }
    const uint32_t *lasts = resolver->last_source_frames;
    uint32_t longest = GRAPH_NONE;
    GraphSetWalk walk = graph_walk_set(resolver->graph, rule->who);
    for (uint32_t motion; (motion = graph_walk_next(&walk)) != GRAPH_NONE;) {
        longest = longest == GRAPH_NONE || lasts[motion] > lasts[longest] ? motion : longest;
    }
    return longest;
}

static void bind_window(const Resolver *resolver, DraftWindow window, GraphRule *rule) {
    rule->last = GRAPH_ALWAYS;
    if (window.span.source == NULL) {
        return;
    }
    rule->first = window.first;
    rule->last = window.last;
    uint32_t longest = longest_motion(resolver, rule);
    uint32_t highest = window.last == GRAPH_ALWAYS ? window.first : window.last;
    if (window.first > window.last) {
        diag_error(resolver->context, window.span, "empty-window",
                   "this window ends on frame %u, before it starts; write the lower frame first",
                   (unsigned)window.last);
    } else if (longest != GRAPH_NONE && highest > resolver->last_source_frames[longest]) {
        const GraphMotion *motion = &resolver->motions[longest];
        diag_error(resolver->context, window.span, "window-past-end",
                   "frame %u is past the end of '%s' (frames 0 to %u)%s", (unsigned)highest,
                   motion->name, (unsigned)motion->frames - 1,
                   rule->owner == GRAPH_NONE ? ", the longest motion that this rule covers" : "");
        diag_note(resolver->context, (Span){0},
                  "frames count from 0, and a window such as '%u..' stays open to the end",
                  (unsigned)(window.first < motion->frames ? window.first : motion->frames - 1));
    }
}

static void bind_action(Resolver *resolver, const DraftRule *written, GraphRule *rule) {
    rule->target = written->target;
    rule->start = written->start;
    rule->blend = blend_of(resolver->draft, written);
    rule->restart = written->restart;
    rule->hold = written->hold;
    if (written->target == GRAPH_NONE) {
        resolver->incomplete = true;
        return;
    }
    const GraphMotion *target = &resolver->motions[written->target];
    if (target->frames > 0 && written->start >= target->frames) {
        diag_error(resolver->context, written->start_span, "start-past-end",
                   "frame %u is past the end of '%s' (frames 0 to %u)", (unsigned)written->start,
                   target->name, (unsigned)target->frames - 1);
    }
}

// ---- Whole rules ----

static void bind_events(Resolver *resolver, const DraftRule *written, GraphRule *rule) {
    Arena *arena = resolver->context->arena;
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, written->events.count);
    size_t count = 0;
    for (size_t i = 0; i < written->events.count; i++) {
        uint32_t event = written->events.items[i];
        if (event == GRAPH_NONE) {
            resolver->incomplete = true;
        } else if (resolver->event_numbers[event] != 0) {
            numbers[count++] = resolver->event_numbers[event];
        }
    }
    rule->events = numbers;
    rule->event_count = (uint32_t)graph_sort_numbers(arena, numbers, count);
}

static void bind_condition(Resolver *resolver, const DraftRule *written, GraphRule *rule) {
    Context *context = resolver->context;
    if (written->condition != NULL && written->condition_span.source != NULL) {
        rule->condition = str_copy(context->arena, span_text(written->condition_span));
    }
    if (!graph_expand_condition(context->arena, written->condition, rule)) {
        diag_error(context, written->condition_span, "limit",
                   "this condition is too complex: multiplied out, it has more than the limit of "
                   "%d alternatives",
                   GRAPH_MAX_TERMS);
        diag_note(context, (Span){0}, "let the game work a part of it out, and pass it as a flag");
    }
}

// False once the rules have passed their limit.
static bool bind_rule(Binder *binder, const DraftRule *written, uint32_t owner, GraphRule *rule) {
    Resolver *resolver = binder->resolver;
    *rule = (GraphRule){
        .span = written->span, .owner = owner, .trigger = written->trigger, .winner = GRAPH_NONE};
    uint64_t covered = 1;
    if (owner == GRAPH_NONE) {
        rule->who = bind_who(binder, written);
        covered = rule->who.inverted ? resolver->graph->motion_count : rule->who.count;
        binder->expanded += resolver->graph->motion_count / GLANCES_PER_RULE;
    }
    bind_events(resolver, written, rule);
    bind_window(resolver, written->window, rule);
    bind_condition(resolver, written, rule);
    bind_action(resolver, written, rule);
    binder->expanded += covered * (rule->event_count > 0 ? rule->event_count : 1) *
                        (rule->term_count > 0 ? rule->term_count : 1);
    if (binder->expanded > GRAPH_MAX_EXPANDED_RULES) {
        diag_error(resolver->context, written->span, "limit",
                   "too many rules: counted once for each motion, event and alternative of a "
                   "condition, they pass the limit of %d",
                   GRAPH_MAX_EXPANDED_RULES);
        diag_note(resolver->context, (Span){0},
                  "a 'from' rule also counts once for every %d motions of the character; a rule of "
                  "few motions is cheaper inside them",
                  GLANCES_PER_RULE);
    }
    return binder->expanded <= GRAPH_MAX_EXPANDED_RULES;
}

GraphRule *graph_bind_rules(Resolver *resolver) {
    Arena *arena = resolver->context->arena;
    const GraphDraft *draft = resolver->draft;
    Graph *graph = resolver->graph;
    size_t total = draft->shared_rules.count;
    for (size_t i = 0; i < draft->motions.count; i++) {
        total += draft->motions.items[i].rules.count;
    }
    GraphRule *rules = ARENA_ARRAY(arena, GraphRule, total);
    Binder binder = {.resolver = resolver,
                     .motion_marks = ARENA_ARRAY(arena, uint32_t, draft->motions.count),
                     .group_marks = ARENA_ARRAY(arena, uint32_t, draft->groups.count)};
    check_cycles(resolver);
    find_last_source_frames(resolver);
    bool fits = true;
    for (size_t i = 0; i < draft->shared_rules.count && fits; i++) {
        fits = bind_rule(&binder, &draft->shared_rules.items[i], GRAPH_NONE,
                         &rules[graph->rule_count++]);
    }
    graph->shared_rule_count = graph->rule_count;
    for (uint32_t motion = 0; motion < graph->motion_count; motion++) {
        const DraftRules *own = &draft->motions.items[motion].rules;
        resolver->motions[motion].first_rule = graph->rule_count;
        resolver->motions[motion].rule_count = (uint32_t)own->count;
        for (size_t i = 0; i < own->count && fits; i++) {
            fits = bind_rule(&binder, &own->items[i], motion, &rules[graph->rule_count++]);
        }
    }
    graph->rules = rules;
    return rules;
}
