// The verdict comes from the lockstep search, and the words from the list of edits: an edit with a
// witness is a change, and one without is a note.
#include "moa/diff.h"

#include "moa/text.h"
#include "moa/witness.h"

static const char *input_text(Arena *arena, const MoaInput *input) {
    Buf text = buf_new(arena);
    for (size_t i = 0; i < input->count; i++) {
        buf_printf(&text, "%s%u", i > 0 ? " " : "", (unsigned)input->items[i].event);
        if (input->items[i].count > 1) {
            buf_printf(&text, "*%u", (unsigned)input->items[i].count);
        }
    }
    return buf_text(&text);
}

static const char *subject_of(Arena *arena, const MoaEdits *edits, const MoaEdit *edit) {
    int side = edit->motion[MOA_NEW] != MOA_NONE ? MOA_NEW : MOA_OLD;
    uint32_t motion = edit->motion[side];
    const char *name = motion == MOA_NONE ? "" : edits->graph[side]->motions[motion].name;
    bool is_new_event = moa_find_event(edits->graph[MOA_NEW], edit->event) != NULL;
    const char *event =
        moa_event_text(arena, edits->graph[is_new_event ? MOA_NEW : MOA_OLD], edit->event);
    switch (edit->kind) {
    case MOA_EDIT_FILL:
        return "fill-up length";
    case MOA_EDIT_IDLE:
        return "idle motion";
    case MOA_EDIT_COMMON:
        return str_format(arena, "common branch, event %s", event);
    case MOA_EDIT_EV0IDLE:
        return str_format(arena, "%s, no event", name);
    case MOA_EDIT_BRANCH:
        return str_format(arena, "%s, event %s, %s", name, event,
                          moa_frames_text(arena, edit->first, edit->last));
    case MOA_EDIT_MOTION:
    case MOA_EDIT_LENGTH:
        break;
    }
    return str_format(arena, "motion %s", name);
}

// NULL for a motion that the side lacks.
static const char *side_text(Arena *arena, const MoaGraph *graph, const MoaEdit *edit, int side) {
    uint32_t motion = edit->motion[side];
    const MoaEntry *entry = edit->entry[side];
    switch (edit->kind) {
    case MOA_EDIT_FILL:
        return str_format(arena, "%u", (unsigned)graph->fill);
    case MOA_EDIT_IDLE:
        return graph->motions[motion].name;
    case MOA_EDIT_EV0IDLE:
        return graph->motions[motion].ev0idle ? graph->motions[graph->idle].name : "nothing";
    case MOA_EDIT_COMMON:
    case MOA_EDIT_BRANCH:
        return entry == NULL ? "nothing" : moa_entry_text(arena, graph, motion, *entry);
    case MOA_EDIT_MOTION:
    case MOA_EDIT_LENGTH:
        break;
    }
    return motion == MOA_NONE ? NULL : moa_length_text(arena, &graph->motions[motion]);
}

static Change describe(Arena *arena, const MoaEdits *edits, const MoaEdit *edit) {
    return (Change){
        .subject = subject_of(arena, edits, edit),
        .before = side_text(arena, edits->graph[MOA_OLD], edit, MOA_OLD),
        .after = side_text(arena, edits->graph[MOA_NEW], edit, MOA_NEW),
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
static Change describe_split(Arena *arena, const MoaLockstep *search) {
    MoaPlayers players = search->players;
    MoaPair pair = search->nodes.items[search->split_node].pair;
    MoaMoment from = moa_moment(players.machine[MOA_OLD], &pair.state[MOA_OLD]);
    MoaInput input = moa_path_to(arena, search, search->split_node);
    moa_input_add(arena, &input, search->split_event);
    moa_pair_tick(&players, &pair, search->split_event);
    const char *shown[MOA_SIDES];
    for (int side = 0; side < MOA_SIDES; side++) {
        MoaMoment moment = moa_moment(players.machine[side], &pair.state[side]);
        shown[side] = moa_moment_text(arena, players.graph[side], moment);
    }
    const MoaGraph *graph = players.graph[MOA_OLD];
    const char *subject =
        str_format(arena, "%s, event %s, frame %u", graph->motions[from.motion].name,
                   moa_event_text(arena, graph, search->split_event), (unsigned)from.source_frame);
    return (Change){subject, shown[MOA_OLD], shown[MOA_NEW], input_text(arena, &input), NULL};
}

static void note_order(Arena *arena, const MoaEdits *edits, Changes *changes) {
    uint32_t previous = 0;
    for (uint32_t i = 0; i < edits->graph[MOA_OLD]->motion_count; i++) {
        uint32_t partner = edits->partner[MOA_OLD][i];
        if (partner != MOA_NONE && partner < previous) {
            VEC_PUSH(
                arena, &changes->notes,
                "the motions are in another order, so their numbers and the fingerprint change");
            return;
        }
        previous = partner == MOA_NONE ? previous : partner;
    }
}

static void judge_edits(Arena *arena, MoaWitnesses *witnesses, Changes *changes) {
    const MoaEdits *edits = witnesses->edits;
    size_t unlisted_notes = 0;
    for (size_t i = 0; i < edits->list.count; i++) {
        const MoaEdit *edit = &edits->list.items[i];
        MoaInput input = moa_witness(witnesses, edit);
        if (input.count > 0 && changes->list.count < MOA_MAX_CHANGES) {
            Change change = describe(arena, edits, edit);
            change.input = input_text(arena, &input);
            VEC_PUSH(arena, &changes->list, change);
        } else if (input.count > 0) {
            changes->omitted++;
        } else if (changes->notes.count < MOA_MAX_CHANGES) {
            const char *note =
                note_of(arena, describe(arena, edits, edit), moa_witnesses_exhausted(witnesses));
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

void moa_diff(Arena *arena, const MoaGraph *old_graph, const MoaGraph *new_graph,
              Changes *changes) {
    MoaEdits edits = moa_find_edits(arena, old_graph, new_graph);
    note_order(arena, &edits, changes);
    if (edits.list.count == 0) {
        return;
    }
    Arena *scratch = arena_create();
    MoaWitnesses witnesses = moa_witnesses(scratch, &edits);
    judge_edits(arena, &witnesses, changes);
    if (changes->list.count == 0 && witnesses.together.split_node != MOA_NONE) {
        VEC_PUSH(arena, &changes->list, describe_split(arena, &witnesses.together));
    } else if (changes->list.count == 0 && witnesses.together.exhausted) {
        changes->undecided = "the graphs have too many states to try them all";
    }
    arena_destroy(scratch);
}
