// Puts the events, flags, groups and rules into the graph's draft, with their names looked up.
#include "character/linker.h"

// ---- Declarations ----

static void add_event(Linker *linker, CharacterItem item) {
    Context *context = linker->context;
    DraftEvent event = {.name = str_copy(context->arena, item.name.text), .span = item.name.span};
    if (character_has(item.number)) {
        event.has_number = true;
        event.number = (uint32_t)character_integer(context, item.number, "an event's number", 1,
                                                   GRAPH_MAX_EVENT);
    }
    if (character_has(item.buffer)) {
        event.buffer =
            (uint32_t)character_integer(context, item.buffer, "a buffer", 1, GRAPH_MAX_BUFFER);
    }
    names_add(context->arena, &linker->event_names, item.name.text, NULL);
    VEC_PUSH(context->arena, &linker->draft.events, event);
}

// The table gives names and numbers. An `event` statement may repeat a name to give it a buffer.
static void add_table_event(Linker *linker, Str name, EventRow row) {
    Context *context = linker->context;
    bool added = false;
    uint32_t index = names_add(context->arena, &linker->event_names, name, &added);
    if (added) {
        VEC_PUSH(context->arena, &linker->draft.events,
                 (DraftEvent){.name = name.data, .span = row.span});
        symbol_define(context, SYMBOL_EVENT, name, row.span);
    }
    DraftEvent *event = &linker->draft.events.items[index];
    if (event->has_number && event->number != row.number) {
        diag_error(context, event->span, "duplicate", "the event '%s' has two numbers", name.data);
        diag_note(context, row.span, "the table gives it %u", (unsigned)row.number);
    }
    event->has_number = true;
    event->number = row.number;
}

static void add_declarations(Linker *linker) {
    Arena *arena = linker->context->arena;
    const CharacterOutline *outline = linker->outline;
    const EventTable *table = linker->settings->graph.events;
    for (size_t i = 0; i < outline->event_items.count; i++) {
        add_event(linker, outline->event_items.items[i]);
    }
    for (size_t i = 0; table != NULL && i < table->rows.count; i++) {
        add_table_event(linker, table->names.list.items[i], table->rows.items[i]);
    }
    for (uint32_t i = 0; i < outline->flags.words.count; i++) {
        DraftFlag flag = {names_text(&outline->flags.names, i), outline->flags.words.items[i].span};
        VEC_PUSH(arena, &linker->draft.flags, flag);
    }
}

static DraftMembers members_of(Linker *linker, const CharacterWords *names) {
    DraftMembers members = {0};
    for (size_t i = 0; i < names->count; i++) {
        DraftMember member = link_member(linker, names->items[i]);
        VEC_PUSH(linker->context->arena, &members, member);
    }
    return members;
}

static void add_groups(Linker *linker) {
    const Declarations *groups = &linker->outline->groups;
    for (uint32_t i = 0; i < groups->words.count; i++) {
        DraftGroup group = {names_text(&groups->names, i), groups->words.items[i].span,
                            members_of(linker, &groups->statements.items[i]->words)};
        VEC_PUSH(linker->context->arena, &linker->draft.groups, group);
    }
}

// ---- Rules ----

static const DraftCondition *condition_of(Linker *linker, const CharacterTest *test) {
    static const DraftConditionKind kinds[] = {
        [CHARACTER_TEST_FLAG] = DRAFT_FLAG,
        [CHARACTER_TEST_NOT] = DRAFT_NOT,
        [CHARACTER_TEST_AND] = DRAFT_AND,
        [CHARACTER_TEST_OR] = DRAFT_OR,
    };
    if (test == NULL) {
        return NULL;
    }
    DraftCondition *condition = ARENA_NEW(linker->context->arena, DraftCondition);
    condition->kind = kinds[test->kind];
    if (test->kind == CHARACTER_TEST_FLAG) {
        condition->flag = link_name(linker, SYMBOL_FLAG, test->flag);
    }
    condition->left = condition_of(linker, test->left);
    condition->right = condition_of(linker, test->right);
    return condition;
}

static void read_trigger(Linker *linker, const CharacterRule *written, DraftRule *rule) {
    static const GraphTrigger triggers[] = {
        [CHARACTER_ON_ANY_TICK] = GRAPH_ON_ANY,
        [CHARACTER_ON_EVENTS] = GRAPH_ON_EVENT,
        [CHARACTER_ON_NONE] = GRAPH_ON_NONE,
        [CHARACTER_ON_END] = GRAPH_ON_END,
    };
    rule->trigger = triggers[written->trigger];
    for (size_t i = 0; i < written->events.count; i++) {
        uint32_t event = link_name(linker, SYMBOL_EVENT, written->events.items[i]);
        VEC_PUSH(linker->context->arena, &rule->events, event);
    }
    if (written->trigger == CHARACTER_ON_ANY_TICK && written->window.span.source == NULL &&
        written->condition == NULL && written->arrow.source != NULL) {
        diag_error(linker->context, written->arrow, "syntax",
                   "a rule needs at least one of 'on', 'in' and 'if'");
        diag_note(linker->context, (Span){0}, "to go on when the motion ends, write 'on end ->'");
    }
}

// Everything but the window, which depends on the motion.
static DraftRule rule_of(Linker *linker, const CharacterStatement *statement) {
    const CharacterRule *written = statement->rule;
    DraftRule rule = {
        .span = statement->span,
        .from_all = written->from.is_all || written->except.is_all,
        .who = members_of(linker, &written->from.names),
        .except = members_of(linker, &written->except.names),
        .window = {.last = GRAPH_ALWAYS},
        .start_span = written->at.span,
        .has_blend = character_has(written->blend) || written->cut.source != NULL,
        .restart = written->restart.source != NULL,
        .hold = written->hold.source != NULL,
    };
    if (written->except.is_all) {
        rule.from_all = false;
        rule.who.count = 0;
    }
    read_trigger(linker, written, &rule);
    rule.condition = condition_of(linker, written->condition);
    rule.condition_span = written->condition != NULL ? written->condition->span : (Span){0};
    rule.target = link_name(linker, SYMBOL_MOTION, written->target);
    rule.start = link_frame(linker, rule.target, written->at);
    if (character_has(written->blend)) {
        rule.blend = (uint32_t)character_integer(linker->context, written->blend, "a blend", 0,
                                                 GRAPH_MAX_FILL);
    }
    return rule;
}

// Marks the motions of a list, through its groups. graph_resolve reports a cycle of those.
static void mark_members(const Linker *linker, DraftMembers members, bool *motions, bool value) {
    Arena *scratch = arena_create();
    const GraphDraft *draft = &linker->draft;
    bool *seen = ARENA_ARRAY(scratch, bool, draft->groups.count);
    VEC(DraftMembers) pending = {0};
    VEC_PUSH(scratch, &pending, members);
    while (pending.count > 0) {
        DraftMembers list = pending.items[--pending.count];
        for (size_t i = 0; i < list.count; i++) {
            DraftMember member = list.items[i];
            if (member.index != GRAPH_NONE && !member.is_group) {
                motions[member.index] = value;
            } else if (member.index != GRAPH_NONE && !seen[member.index]) {
                seen[member.index] = true;
                VEC_PUSH(scratch, &pending, draft->groups.items[member.index].members);
            }
        }
    }
    arena_destroy(scratch);
}

// Cells last differently in each motion, so a `from` rule with a window in cells becomes one rule
// for each motion that it covers. A motion with too few cells is left out, as one with too few
// frames would be.
static void add_rule_in_cells(Linker *linker, DraftRule rule, CharacterWindow window) {
    Arena *arena = linker->context->arena;
    size_t count = linker->draft.motions.count;
    bool *covered = ARENA_ARRAY(arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        covered[i] = rule.from_all;
    }
    mark_members(linker, rule.who, covered, true);
    mark_members(linker, rule.except, covered, false);
    int64_t first = 0;
    int64_t last = 0;
    str_to_integer(window.first.text, &first);
    str_to_integer(window.last.text, &last);
    uint32_t longest = GRAPH_NONE;
    for (uint32_t i = 0; i < count; i++) {
        if (covered[i] && (longest == GRAPH_NONE ||
                           linker->motions[i].cell_count > linker->motions[longest].cell_count)) {
            longest = i;
        }
    }
    // The motion with the most cells is always asked, so that a window past them all is reported.
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cells = linker->motions[i].cell_count;
        if (!covered[i] || (i != longest && first >= cells)) {
            continue;
        }
        CharacterWindow own = window;
        own.last = i != longest && last >= cells ? (CharacterWord){0} : window.last;
        DraftRule single = rule;
        single.from_all = false;
        single.who = single.except = (DraftMembers){0};
        VEC_PUSH(arena, &single.who, (DraftMember){rule.span, i, false});
        single.window = link_window(linker, i, own);
        VEC_PUSH(arena, &linker->draft.shared_rules, single);
    }
}

static void add_shared_rule(Linker *linker, const CharacterStatement *statement) {
    DraftRule rule = rule_of(linker, statement);
    CharacterWindow window = statement->rule->window;
    if (statement->is_broken) {
        return;
    }
    if (window.in_cells) {
        add_rule_in_cells(linker, rule, window);
        return;
    }
    rule.window = link_window(linker, GRAPH_NONE, window);
    VEC_PUSH(linker->context->arena, &linker->draft.shared_rules, rule);
}

static void add_own_rules(Linker *linker, uint32_t motion) {
    const CharacterStatements *body = &linker->motions[motion].block.motion->body;
    for (size_t i = 0; i < body->count; i++) {
        const CharacterStatement *statement = body->items[i];
        if (statement->kind != CHARACTER_RULE) {
            continue;
        }
        DraftRule rule = rule_of(linker, statement);
        if (!statement->is_broken) {
            rule.window = link_window(linker, motion, statement->rule->window);
            VEC_PUSH(linker->context->arena, &linker->draft.motions.items[motion].rules, rule);
        }
    }
}

void link_rules(Linker *linker) {
    const CharacterOutline *outline = linker->outline;
    add_declarations(linker);
    add_groups(linker);
    if (outline->blend != NULL) {
        linker->draft.blend = (uint32_t)character_integer(
            linker->context, outline->blend->words.items[0], "a blend", 0, GRAPH_MAX_FILL);
    }
    if (outline->start != NULL) {
        linker->draft.idle = link_name(linker, SYMBOL_MOTION, outline->start->words.items[0]);
    }
    for (size_t i = 0; i < outline->shared_rules.count; i++) {
        add_shared_rule(linker, outline->shared_rules.items[i]);
    }
    for (uint32_t i = 0; i < linker->draft.motions.count; i++) {
        add_own_rules(linker, i);
    }
}
