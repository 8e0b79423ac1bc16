// The verdict comes from the lockstep search, and the words from the list of edits: an edit with a
// witness is a change, and one without is a note.
#include "graph/review/rows/diff.h"

#include "graph/review/rows/witness.h"
#include "graph/text.h"

static const char *subject_of(Arena *arena, const GraphEdits *edits, const GraphEdit *edit) {
    int side = edit->motion[GRAPH_NEW] != GRAPH_NONE ? GRAPH_NEW : GRAPH_OLD;
    uint32_t motion = edit->motion[side];
    const char *name = motion == GRAPH_NONE ? "" : edits->graph[side]->motions[motion].name;
    bool is_new_event = graph_find_event(edits->graph[GRAPH_NEW], edit->event) != NULL;
    const char *event =
        graph_event_text(arena, edits->graph[is_new_event ? GRAPH_NEW : GRAPH_OLD], edit->event);
    switch (edit->kind) {
    case GRAPH_EDIT_FILL:
        return "fill-up length";
    case GRAPH_EDIT_IDLE:
        return "idle motion";
    case GRAPH_EDIT_COMMON:
        return str_format(arena, "common branch, event %s", event);
    case GRAPH_EDIT_EV0IDLE:
        return str_format(arena, "%s, no event", name);
    case GRAPH_EDIT_BRANCH:
        return str_format(arena, "%s, event %s, %s", name, event,
                          graph_frames_text(arena, edit->first, edit->last));
    case GRAPH_EDIT_MOTION:
    case GRAPH_EDIT_LENGTH:
        break;
    }
    return str_format(arena, "motion %s", name);
}

// NULL for a motion that the side lacks.
static const char *side_text(Arena *arena, const Graph *graph, const GraphEdit *edit, int side) {
    uint32_t motion = edit->motion[side];
    const GraphEntry *entry = edit->entry[side];
    switch (edit->kind) {
    case GRAPH_EDIT_FILL:
        return str_format(arena, "%u", (unsigned)graph->fill);
    case GRAPH_EDIT_IDLE:
        return graph->motions[motion].name;
    case GRAPH_EDIT_EV0IDLE:
        return graph->motions[motion].ev0idle ? graph->motions[graph->idle].name : "nothing";
    case GRAPH_EDIT_COMMON:
    case GRAPH_EDIT_BRANCH:
        return entry == NULL ? "nothing" : graph_entry_text(arena, graph, motion, *entry);
    case GRAPH_EDIT_MOTION:
    case GRAPH_EDIT_LENGTH:
        break;
    }
    return motion == GRAPH_NONE ? NULL : graph_length_text(arena, &graph->motions[motion]);
}

static Change describe(Arena *arena, const GraphEdits *edits, const GraphEdit *edit) {
    return (Change){
        .subject = subject_of(arena, edits, edit),
        .before = side_text(arena, edits->graph[GRAPH_OLD], edit, GRAPH_OLD),
        .after = side_text(arena, edits->graph[GRAPH_NEW], edit, GRAPH_NEW),
    };
}

static const char *note_of(Arena *arena, Change change, bool undecided) {
    const char *reason = undecided ? "no input was found for it within the work budget"
                                   : "no input shows this in a trace";
    if (change.before == NULL || change.after == NULL) {
        return str_format(arena, "%s was %s, but %s", change.subject,
                          change.before == NULL ? "added" : "removed",
                          undecided ? reason : "no input leads to it");
    }
    return str_format(arena, "%s: was %s, now %s; %s", change.subject, change.before, change.after,
                      reason);
}

// For a difference that no one edit accounts for, such as a round trip that starts backwards.
static Change describe_split(Arena *arena, const GraphLockstep *search) {
    GraphPlayers players = search->players;
    GraphPair pair = search->nodes.items[search->split_node].pair;
    GraphMoment from = graph_state_moment(players.player[GRAPH_OLD], &pair.state[GRAPH_OLD]);
    GraphSteps input = graph_path_to(arena, search, search->split_node);
    graph_add_step(arena, &input, search->split_event, 0);
    graph_pair_tick(&players, &pair, search->split_event);
    const char *shown[GRAPH_SIDES];
    for (int side = 0; side < GRAPH_SIDES; side++) {
        GraphMoment moment = graph_state_moment(players.player[side], &pair.state[side]);
        shown[side] = graph_moment_text(arena, players.graph[side], moment);
    }
    const Graph *graph = players.graph[GRAPH_OLD];
    const char *subject = str_format(
        arena, "%s, event %s, frame %u", graph->motions[from.motion].name,
        graph_event_text(arena, graph, search->split_event), (unsigned)from.source_frame);
    return (Change){subject, shown[GRAPH_OLD], shown[GRAPH_NEW],
                    graph_steps_text(arena, graph, &input, false), NULL};
}

static void judge_edits(Arena *arena, GraphWitnesses *witnesses, Changes *changes) {
    const GraphEdits *edits = witnesses->edits;
    size_t unlisted_notes = 0;
    for (size_t i = 0; i < edits->list.count; i++) {
        const GraphEdit *edit = &edits->list.items[i];
        GraphSteps input = graph_witness(witnesses, edit);
        if (input.count > 0) {
            Change change = changes_are_full(changes) ? (Change){0} : describe(arena, edits, edit);
            change.input = graph_steps_text(arena, edits->graph[GRAPH_NEW], &input, false);
            changes_add(arena, changes, change);
        } else if (changes->notes.count < CHANGES_MOST_LISTED) {
            const char *note =
                note_of(arena, describe(arena, edits, edit), graph_witnesses_exhausted(witnesses));
            VEC_PUSH(arena, &changes->notes, note);
        } else {
            unlisted_notes++;
        }
    }
    if (unlisted_notes > 0) {
        VEC_PUSH(arena, &changes->notes,
                 str_format(arena, "%zu more edits have no input", unlisted_notes));
    }
}

void graph_diff_rows(Arena *arena, const Graph *old_graph, const Graph *new_graph,
                     Changes *changes) {
    GraphEdits edits = graph_find_edits(arena, old_graph, new_graph);
    if (edits.list.count == 0) {
        return;
    }
    Arena *scratch = arena_create();
    GraphWitnesses witnesses = graph_witnesses(scratch, &edits);
    judge_edits(arena, &witnesses, changes);
    if (changes->list.count == 0 && witnesses.together.split_node != GRAPH_NONE) {
        changes_add(arena, changes, describe_split(arena, &witnesses.together));
    } else if (changes->list.count == 0 && witnesses.together.exhausted) {
        changes->undecided = "the graphs have too many states to try them all";
    }
    arena_destroy(scratch);
}
