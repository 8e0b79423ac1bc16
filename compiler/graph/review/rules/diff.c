// The verdict comes from the search, and the words from the list of edits: an edit with an input is
// a change, and one that no input shows is a note.
#include "graph/review/rules/diff.h"

#include "graph/review/rules/reach.h"
#include "graph/review/rules/search.h"
#include "graph/review/words.h"
#include "graph/text.h"

#include <string.h>

typedef struct Judge {
    Arena *arena;
    const RuleEdits *edits;
    const GraphPairing *pairing;
    RuleFindings findings;
    GraphReach reach[GRAPH_SIDES]; // where the game starts motions itself; else all NULL
    bool is_translation; // the two are in different languages, so every rule is written anew
    Changes *changes;
    size_t unlisted_notes;
} Judge;

// ---- Words ----

static const char *paired_event_word(Arena *arena, const GraphPairing *pairing, uint32_t event) {
    const PairedEvent *paired = &pairing->events.items[event];
    int side = paired->event[GRAPH_NEW] != NULL ? GRAPH_NEW : GRAPH_OLD;
    return graph_event_word(arena, pairing->graph[side], paired->number[side]);
}

static const char *subject_of(const Judge *judge, const RuleEdit *edit) {
    Arena *arena = judge->arena;
    int side = edit->motion[GRAPH_NEW] != GRAPH_NONE ? GRAPH_NEW : GRAPH_OLD;
    const Graph *graph = judge->pairing->graph[side];
    const char *name =
        edit->motion[side] != GRAPH_NONE ? graph->motions[edit->motion[side]].name : NULL;
    const char *rule = name != NULL ? str_format(arena, "%s, rule", name) : "shared rule";
    graph = judge->pairing->graph[GRAPH_NEW];
    switch (edit->kind) {
    case RULE_EDIT_IDLE:
        return "idle motion";
    case RULE_EDIT_BLEND:
        return "default blend";
    case RULE_EDIT_BUFFER:
        return str_format(arena, "event %s, buffer",
                          paired_event_word(arena, judge->pairing, edit->event));
    case RULE_EDIT_RULE:
        return rule;
    case RULE_EDIT_ORDER:
        return str_format(arena, "%s '%s'", rule,
                          graph_rule_words(arena, graph, &graph->rules[edit->rule[GRAPH_NEW]]));
    case RULE_EDIT_CUE:
        return str_format(arena, "%s, cue %s", name, edit->name);
    case RULE_EDIT_BOX:
        return str_format(arena, "%s, box %s, %s", name, edit->name,
                          graph_frames_text(arena, edit->first, edit->last));
    case RULE_EDIT_TRAVEL:
        return str_format(arena, "%s, root motion", name);
    case RULE_EDIT_MOTION:
    case RULE_EDIT_LENGTH:
        break;
    }
    return str_format(arena, "motion %s", name);
}

// The motions that a shared rule covers on this side and not on the other.
static const char *gained_motions(const Judge *judge, const RuleEdit *edit, int side) {
    const Graph *graph = judge->pairing->graph[side];
    const GraphRule *other = &judge->pairing->graph[!side]->rules[edit->rule[!side]];
    VEC(uint32_t) motions = {0};
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        uint32_t partner = judge->pairing->partner[side][i];
        if (partner != GRAPH_NONE && graph_rule_covers(&graph->rules[edit->rule[side]], i) &&
            !graph_rule_covers(other, partner)) {
            VEC_PUSH(judge->arena, &motions, i);
        }
    }
    GraphMotionSet set = {motions.items, (uint32_t)motions.count, false};
    return motions.count > 0 ? graph_who_words(judge->arena, graph, set) : NULL;
}

static const char *rule_words(const Judge *judge, const RuleEdit *edit, int side) {
    const Graph *graph = judge->pairing->graph[side];
    if (edit->rule[side] == GRAPH_NONE) {
        return NULL;
    }
    const GraphRule *rule = &graph->rules[edit->rule[side]];
    const char *words = graph_rule_words(judge->arena, graph, rule);
    if (rule->owner != GRAPH_NONE) {
        return words;
    }
    // A long list of motions is cut short, and might then hide what changed.
    const char *who = graph_who_words(judge->arena, graph, rule->who);
    bool is_cut = str_ends_with(str_of(who), " more") && edit->rule[!side] != GRAPH_NONE;
    const char *gained = is_cut ? gained_motions(judge, edit, side) : NULL;
    return gained != NULL ? str_format(judge->arena, "from %s (with %s) %s", who, gained, words)
                          : str_format(judge->arena, "from %s %s", who, words);
}

// NULL where the side lacks the thing.
static const char *side_words(const Judge *judge, const RuleEdit *edit, int side) {
    Arena *arena = judge->arena;
    const Graph *graph = judge->pairing->graph[side];
    const GraphMotion *motion =
        edit->motion[side] != GRAPH_NONE ? &graph->motions[edit->motion[side]] : NULL;
    const GraphEvent *event = judge->pairing->events.items[edit->event].event[side];
    switch (edit->kind) {
    case RULE_EDIT_IDLE:
        return graph->motions[graph->idle].name;
    case RULE_EDIT_BLEND:
        return str_counted(arena, graph->blend, "tick", "ticks");
    case RULE_EDIT_BUFFER:
        return event != NULL && event->buffer > 0
                   ? str_counted(arena, event->buffer, "tick", "ticks")
                   : NULL;
    case RULE_EDIT_MOTION:
    case RULE_EDIT_LENGTH:
        return motion != NULL ? graph_length_words(arena, motion) : NULL;
    case RULE_EDIT_RULE:
        return rule_words(judge, edit, side);
    case RULE_EDIT_ORDER:
        return str_format(
            arena, "tried in place %u",
            (unsigned)(edit->rule[side] - (motion != NULL ? motion->first_rule : 0) + 1));
    default:
        return edit->words[side];
    }
}

static Change describe(const Judge *judge, const RuleEdit *edit) {
    return (Change){.subject = subject_of(judge, edit),
                    .before = side_words(judge, edit, GRAPH_OLD),
                    .after = side_words(judge, edit, GRAPH_NEW)};
}

// ---- Verdicts ----

static void add_note(Judge *judge, const RuleEdit *edit) {
    if (judge->changes->notes.count >= CHANGES_MOST_LISTED) {
        judge->unlisted_notes++;
        return;
    }
    Change change = describe(judge, edit);
    const char *what =
        change.before == NULL ? str_format(judge->arena, "added %s", change.after)
        : change.after == NULL
            ? str_format(judge->arena, "removed %s", change.before)
            : str_format(judge->arena, "was %s, now %s", change.before, change.after);
    VEC_PUSH(judge->arena, &judge->changes->notes,
             str_format(judge->arena, "%s: %s; %s", change.subject, what,
                        judge->findings.exhausted && !judge->findings.only_rewords
                            ? "no input was found for it within the work budget"
                            : "no input shows this in a trace"));
}

static bool is_reached_by_game(const Judge *judge, const RuleEdit *edit) {
    bool is_of_motion = edit->kind == RULE_EDIT_MOTION || edit->kind == RULE_EDIT_LENGTH;
    for (int side = 0; side < GRAPH_SIDES; side++) {
        GraphReach reach = judge->reach[side];
        if (reach.motions != NULL &&
            (is_of_motion
                 ? edit->motion[side] != GRAPH_NONE && reach.motions[edit->motion[side]].reached
             : edit->rule[side] == GRAPH_NONE ? edit->kind < RULE_EDIT_MOTION
                                              : reach.fires[edit->rule[side]])) {
            return true;
        }
    }
    return false;
}

static void judge_edit(Judge *judge, const RuleEdit *edit, const RuleFinding *finding) {
    bool is_rule = edit->kind == RULE_EDIT_RULE || edit->kind == RULE_EDIT_ORDER;
    bool is_translated = is_rule && judge->is_translation;
    const PairedInput *input = finding->input.count > 0 ? &finding->input : &finding->detail_input;
    bool needs_details = graph_edit_is_of_marks(edit) || finding->input.count == 0;
    if (input->count == 0 && !graph_edit_is_of_marks(edit) &&
        (is_translated || judge->findings.only_rewords || !is_reached_by_game(judge, edit))) {
        if (!is_translated) {
            add_note(judge, edit);
        }
        return;
    }
    Change change = {0};
    if (!changes_are_full(judge->changes)) {
        change = describe(judge, edit);
        change.input = graph_paired_input_text(judge->arena, judge->pairing, input);
        change.options = change.input != NULL && needs_details ? GRAPH_DETAILS_OPTION : NULL;
    }
    changes_add(judge->arena, judge->changes, change);
}

// For a difference that no one edit accounts for.
static Change describe_split(const Judge *judge) {
    Arena *arena = judge->arena;
    const RuleFindings *findings = &judge->findings;
    const Graph *const *graphs = judge->pairing->graph;
    return (Change){
        .subject = str_format(arena, "%s, frame %u",
                              graphs[GRAPH_OLD]->motions[findings->from.motion].name,
                              (unsigned)findings->from.source_frame),
        .before = graph_moment_words(arena, graphs[GRAPH_OLD], findings->into[GRAPH_OLD]),
        .after = graph_moment_words(arena, graphs[GRAPH_NEW], findings->into[GRAPH_NEW]),
        .input = graph_paired_input_text(arena, judge->pairing, &findings->split),
    };
}

void graph_diff_rules(Arena *arena, const RuleEdits *edits, const bool *const played[GRAPH_SIDES],
                      Changes *changes) {
    const Graph *const *graphs = edits->pairing.graph;
    if (edits->list.count == 0) {
        return;
    }
    Judge judge = {.arena = arena, .edits = edits, .pairing = &edits->pairing, .changes = changes};
    judge.is_translation = (graphs[GRAPH_OLD]->version == 0) != (graphs[GRAPH_NEW]->version == 0);
    judge.findings = graph_search_rules(arena, edits, !judge.is_translation);
    for (int side = 0; side < GRAPH_SIDES; side++) {
        if (played[side] != NULL) {
            judge.reach[side] = graph_reach(arena, graphs[side], played[side]);
        }
    }
    bool split_is_listed = false;
    for (size_t i = 0; i < edits->list.count; i++) {
        const RuleFinding *finding = &judge.findings.of_edit[i];
        judge_edit(&judge, &edits->list.items[i], finding);
        split_is_listed |=
            finding->input.count > 0 && !graph_edit_is_of_marks(&edits->list.items[i]);
    }
    if (judge.unlisted_notes > 0) {
        VEC_PUSH(arena, &changes->notes,
                 str_format(arena, "%zu more edits have no input", judge.unlisted_notes));
    }
    if (!split_is_listed && judge.findings.split.count > 0) {
        changes_add(arena, changes, describe_split(&judge));
    } else if (changes->list.count == 0 && judge.findings.exhausted) {
        changes->undecided = "the graphs have too many states to try them all";
    }
}

// ---- Names ----

static void compare_event_names(Arena *arena, const PairedEvent *paired, Changes *changes) {
    const GraphEvent *before = paired->event[GRAPH_OLD];
    const GraphEvent *after = paired->event[GRAPH_NEW];
    if (before == NULL || after == NULL || before->name == NULL || after->name == NULL) {
        return;
    }
    if (before->number != after->number) {
        changes_add(arena, changes,
                    (Change){.subject = str_format(arena, "event %s", after->name),
                             .before = str_format(arena, "number %u", (unsigned)before->number),
                             .after = str_format(arena, "number %u", (unsigned)after->number)});
    } else if (strcmp(before->name, after->name) != 0 &&
               changes->notes.count < CHANGES_MOST_LISTED) {
        VEC_PUSH(arena, &changes->notes,
                 str_format(arena, "event %u was called %s, and is now %s", (unsigned)after->number,
                            before->name, after->name));
    }
}

void graph_diff_names(Arena *arena, const GraphPairing *pairing, Changes *changes) {
    bool both_named = graph_declares_events(pairing->graph[GRAPH_OLD]) &&
                      graph_declares_events(pairing->graph[GRAPH_NEW]);
    for (size_t i = 0; both_named && i < pairing->events.count; i++) {
        compare_event_names(arena, &pairing->events.items[i], changes);
    }
    for (size_t i = 0; i < pairing->flags.count; i++) {
        const uint32_t *mask = pairing->flags.items[i].mask;
        if (mask[GRAPH_OLD] != 0 && mask[GRAPH_NEW] != 0 && mask[GRAPH_OLD] != mask[GRAPH_NEW]) {
            VEC_PUSH(arena, &changes->notes,
                     "the flags are in another order, so their bits and the fingerprint change");
            break;
        }
    }
}
