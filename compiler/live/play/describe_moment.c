// Describes where a side is at the cursor: its pose, the rule that fired last, the motions that it
// has just been through, and what became of each recent press.
#include "graph/review/presses.h"
#include "live/play/describe.h"

// The page's timeline shows this many ticks, and lists this many presses.
enum { RECENT_TICKS = 300, RECENT_PRESSES = 12 };

typedef struct Recent {
    VEC(GraphPress) presses;
    uint32_t rule; // the last that changed the motion, or GRAPH_NONE for a return to idle
    uint32_t left; // the motion that it left, or GRAPH_NONE if there was no change
    size_t switched_on;
} Recent;

// A press that waited in the buffer is listed once, with its final fate.
static void settle(Recent *recent, GraphPress press) {
    for (size_t i = 0; i < recent->presses.count; i++) {
        if (recent->presses.items[i].first.tick == press.first.tick) {
            recent->presses.items[i] = press;
        }
    }
}

static Recent watch_recent(Arena *arena, const PlaySession *session, const PlaySide *side,
                           size_t from) {
    const GraphPlayer *player = side->good->player;
    Recent recent = {.rule = GRAPH_NONE, .left = GRAPH_NONE};
    GraphWatcher watcher = graph_watcher(player);
    watcher.tick = from;
    for (size_t tick = from; tick < session->cursor; tick++) {
        GraphStep step = play_session_step(session, side->good->playable.graph, tick);
        watcher.state = side->states.items[tick];
        GraphTickAccount account = graph_watch_tick(&watcher, step.event, step.flags);
        if (account.earlier.event != 0) {
            settle(&recent, account.earlier);
        }
        if (account.own.event != 0) {
            VEC_PUSH(arena, &recent.presses, account.own);
        }
        if (account.what & ANIMC_SWITCHED) {
            recent.rule = account.decision.ends ? account.decision.end_rule : account.decision.rule;
            recent.left = graph_pose(player, &side->states.items[tick]).motion;
            recent.switched_on = tick;
        }
    }
    return recent;
}

static void describe_press(Json *json, const Graph *graph, const GraphPress *press) {
    Arena *arena = json->out->arena;
    bool was_taken = press->fate == GRAPH_PRESS_TAKEN;
    json_open_object(json, NULL);
    json_integer(json, "tick", (int64_t)press->first.tick);
    json_string(json, "event", play_event_word(arena, graph, press->event));
    json_string(json, "fate",
                press->fate == GRAPH_PRESS_WAITING ? "waiting" : (was_taken ? "taken" : "lost"));
    json_integer(json, "motion", press->first.moment.motion);
    json_integer(json, "frame", press->first.moment.source_frame);
    json_string(json, "text", graph_press_text(arena, graph, press));
    json_open_array(json, "reasons");
    GraphReasons reasons = was_taken
                               ? (GraphReasons){0}
                               : graph_offer_reasons(arena, graph, press->event, &press->last);
    for (size_t i = 0; i < reasons.count; i++) {
        const GraphReason *reason = &reasons.items[i];
        json_string(json, NULL,
                    reason->rule == GRAPH_NONE
                        ? reason->text
                        : str_format(arena, "%s: %s",
                                     play_place(arena, graph->rules[reason->rule].span),
                                     reason->text));
    }
    if (was_taken) {
        json_string(json, NULL, play_place(arena, graph->rules[press->last.winner].span));
    }
    json_close_array(json);
    json_close_object(json);
}

// Each run is a motion and the tick on which it began.
static void describe_runs(Json *json, const PlaySide *side, size_t from, size_t to) {
    json_open_array(json, "runs");
    uint32_t before = GRAPH_NONE;
    for (size_t tick = from; tick < to; tick++) {
        uint32_t motion = graph_pose(side->good->player, &side->states.items[tick + 1]).motion;
        if (motion != before) {
            json_open_object(json, NULL);
            json_integer(json, "tick", (int64_t)tick);
            json_integer(json, "motion", motion);
            json_close_object(json);
        }
        before = motion;
    }
    json_close_array(json);
}

static int64_t or_minus_one(uint32_t number) {
    return number == GRAPH_NONE ? -1 : (int64_t)number;
}

void play_describe_moment(Json *json, const PlaySession *session, const PlaySide *side) {
    if (side->states.count == 0) {
        json_string(json, NULL, NULL);
        return;
    }
    const GraphPlayer *player = side->good->player;
    const GraphState *state = &side->states.items[session->cursor];
    size_t from = session->cursor > RECENT_TICKS ? session->cursor - RECENT_TICKS : 0;
    Recent recent = watch_recent(json->out->arena, session, side, from);
    animc_pose pose = graph_pose(player, state);
    json_open_object(json, NULL);
    json_integer(json, "motion", pose.motion);
    json_integer(json, "frame", pose.frame);
    json_bool(json, "blending", graph_state_moment(player, state).filling);
    json_bool(json, "leftItsInput", side->left_its_input);
    json_integer(json, "rule", or_minus_one(recent.rule));
    json_integer(json, "left", or_minus_one(recent.left));
    json_integer(json, "switchedOn", (int64_t)recent.switched_on);
    json_integer(json, "span", RECENT_TICKS);
    describe_runs(json, side, from, session->cursor);
    json_open_array(json, "presses");
    size_t count = recent.presses.count;
    for (size_t i = count > RECENT_PRESSES ? count - RECENT_PRESSES : 0; i < count; i++) {
        describe_press(json, side->good->playable.graph, &recent.presses.items[i]);
    }
    json_close_array(json);
    json_close_object(json);
}
