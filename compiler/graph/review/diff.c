// The verdict comes from the lockstep search, and the words from the list of edits: an edit with a
// witness is a change, and one without is a note.
#include "graph/review/diff.h"

#include "graph/review/witness.h"
#include "graph/text.h"

static const char *input_text(Arena *arena, const GraphInput *input) {
    Buf text = buf_new(arena);
    for (size_t i = 0; i < input->count; i++) {
        buf_printf(&text, "%s%u", i > 0 ? " " : "", (unsigned)input->items[i].event);
        if (input->items[i].count > 1) {
            buf_printf(&text, "*%u", (unsigned)input->items[i].count);
        }
    }
    return buf_text(&text);
}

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
    GraphMoment from = graph_moment(players.machine[GRAPH_OLD], &pair.state[GRAPH_OLD]);
    GraphInput input = graph_path_to(arena, search, search->split_node);
    graph_input_add(arena, &input, search->split_event);
    graph_pair_tick(&players, &pair, search->split_event);
    const char *shown[GRAPH_SIDES];
    for (int side = 0; side < GRAPH_SIDES; side++) {
        GraphMoment moment = graph_moment(players.machine[side], &pair.state[side]);
        shown[side] = graph_moment_text(arena, players.graph[side], moment);
    }
    const Graph *graph = players.graph[GRAPH_OLD];
    const char *subject = str_format(
        arena, "%s, event %s, frame %u", graph->motions[from.motion].name,
        graph_event_text(arena, graph, search->split_event), (unsigned)from.source_frame);
    return (Change){subject, shown[GRAPH_OLD], shown[GRAPH_NEW], input_text(arena, &input), NULL};
}

static void note_order(Arena *arena, const GraphEdits *edits, Changes *changes) {
    uint32_t previous = 0;
    for (uint32_t i = 0; i < edits->graph[GRAPH_OLD]->motion_count; i++) {
        uint32_t partner = edits->partner[GRAPH_OLD][i];
        if (partner != GRAPH_NONE && partner < previous) {
            VEC_PUSH(
                arena, &changes->notes,
                "the motions are in another order, so their numbers and the fingerprint change");
            return;
        }
        previous = partner == GRAPH_NONE ? previous : partner;
    }
}

static void judge_edits(Arena *arena, GraphWitnesses *witnesses, Changes *changes) {
    const GraphEdits *edits = witnesses->edits;
    size_t unlisted_notes = 0;
    for (size_t i = 0; i < edits->list.count; i++) {
        const GraphEdit *edit = &edits->list.items[i];
        GraphInput input = graph_witness(witnesses, edit);
        if (input.count > 0 && changes->list.count < GRAPH_MAX_CHANGES) {
            Change change = describe(arena, edits, edit);
            change.input = input_text(arena, &input);
            VEC_PUSH(arena, &changes->list, change);
        } else if (input.count > 0) {
            changes->omitted++;
        } else if (changes->notes.count < GRAPH_MAX_CHANGES) {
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

void graph_diff(Arena *arena, const Graph *old_graph, const Graph *new_graph, Changes *changes) {
    GraphEdits edits = graph_find_edits(arena, old_graph, new_graph);
    note_order(arena, &edits, changes);
    if (edits.list.count == 0) {
        return;
    }
    Arena *scratch = arena_create();
    GraphWitnesses witnesses = graph_witnesses(scratch, &edits);
    judge_edits(arena, &witnesses, changes);
    if (changes->list.count == 0 && witnesses.together.split_node != GRAPH_NONE) {
        VEC_PUSH(arena, &changes->list, describe_split(arena, &witnesses.together));
    } else if (changes->list.count == 0 && witnesses.together.exhausted) {
        changes->undecided = "the graphs have too many states to try them all";
    }
    arena_destroy(scratch);
}
