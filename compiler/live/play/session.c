// Records the input, plays it on each side, and keeps the place across a reload.
#include "live/play/session.h"

#include "base/system/files.h"

#include <string.h>

static uint32_t flag_mask(const Graph *graph, const char *names) {
    uint32_t mask = 0;
    while (*names) {
        Str name = {names, strcspn(names, "\n")};
        for (uint32_t i = 0; i < graph->flag_count; i++) {
            mask |= (uint32_t)str_is(name, graph->flags[i].name) << i;
        }
        names += name.length + (names[name.length] == '\n');
    }
    return mask;
}

GraphStep play_session_step(const PlaySession *session, const Graph *graph, size_t tick) {
    PlayTick recorded = session->ticks.items[tick];
    return (GraphStep){.event =
                           play_event_number(graph, names_text(&session->words, recorded.event)),
                       .flags = flag_mask(graph, names_text(&session->words, recorded.flags)),
                       .count = 1};
}

// Works out the states that the side lacks, up to the end of the input.
static void catch_up(PlaySession *session, PlaySide *side) {
    const GraphPlayer *player = side->good ? side->good->player : NULL;
    if (!player) {
        side->states.count = 0;
        return;
    }
    if (side->states.count == 0) {
        VEC_PUSH(session->arena, &side->states, graph_start(player));
    }
    while (side->states.count <= session->ticks.count) {
        GraphStep step =
            play_session_step(session, side->good->playable.graph, side->states.count - 1);
        GraphState state = VEC_LAST(&side->states);
        graph_tick(player, &state, step.event, step.flags);
        VEC_PUSH(session->arena, &side->states, state);
    }
}

// The input is played again on the new version, so that scrubbing back shows what it would have
// done. If that no longer leads to the motion on screen, the place wins over the input.
static void take_over(PlaySession *session, PlaySide *side, PlayVersion *version) {
    PlayVersion *before = side->good;
    bool has_place = before && before->player && version->player;
    GraphState carried = {{0}};
    if (has_place) {
        graph_carry(before->player, &side->states.items[session->cursor], version->player,
                    &carried);
    }
    side->good = version;
    side->states.count = 0;
    catch_up(session, side);
    side->left_its_input =
        has_place && session->cursor != 0 &&
        graph_pose(version->player, &carried).motion !=
            graph_pose(version->player, &side->states.items[session->cursor]).motion;
    if (side->left_its_input) {
        side->states.items[session->cursor] = carried;
        side->states.count = session->cursor + 1;
        catch_up(session, side);
    }
    if (before) {
        play_version_drop(before);
    }
}

void play_session_reload(PlaySession *session, PlaySide *side) {
    PlayVersion *version = play_version_load(side->job, side->asset);
    if (side->broken) {
        play_version_drop(side->broken);
    }
    side->broken = version->asset.loaded ? NULL : version;
    if (!side->broken) {
        take_over(session, side, version);
    }
    session->generation++;
}

void play_session_add(PlaySession *session, Job job, Asset asset) {
    PlaySide *side = &session->sides[session->side_count++];
    *side = (PlaySide){.job = job, .asset = asset};
    play_session_reload(session, side);
}

void play_session_close(PlaySession *session) {
    for (size_t i = 0; i < session->side_count; i++) {
        if (session->sides[i].good) {
            play_version_drop(session->sides[i].good);
        }
        if (session->sides[i].broken) {
            play_version_drop(session->sides[i].broken);
        }
    }
    for (size_t i = 0; i < session->undos.count; i++) {
        arena_destroy(session->undos.items[i].arena);
    }
}

bool play_session_refresh(PlaySession *session) {
    uint32_t generation = session->generation;
    for (size_t i = 0; i < session->side_count; i++) {
        PlaySide *side = &session->sides[i];
        if (files_have_changed((side->broken ? side->broken : side->good)->job.context)) {
            play_session_reload(session, side);
        }
    }
    return session->generation != generation;
}

static void forget_after(PlaySession *session, size_t tick) {
    session->ticks.count = tick;
    session->cursor = tick;
    for (size_t i = 0; i < session->side_count; i++) {
        PlaySide *side = &session->sides[i];
        side->states.count = side->states.count == 0 ? 0 : tick + 1;
        side->left_its_input = side->left_its_input && tick != 0;
    }
}

void play_session_restart(PlaySession *session) {
    forget_after(session, 0);
}

void play_session_tick(PlaySession *session, const char *event, const char *flags) {
    if (session->cursor == PLAY_MOST_TICKS) {
        return;
    }
    forget_after(session, session->cursor);
    PlayTick tick = {names_add(session->arena, &session->words, str_of(event), NULL), 0};
    tick.flags = names_add(session->arena, &session->words, str_of(flags), NULL);
    VEC_PUSH(session->arena, &session->ticks, tick);
    session->cursor++;
    for (size_t i = 0; i < session->side_count; i++) {
        catch_up(session, &session->sides[i]);
    }
}
