// One input, tick by tick: as the report's timeline, and as a trace with every detail.
#include "base/real.h"
#include "graph/review/presses.h"
#include "graph/review/review.h"
#include "graph/review/words.h"
#include "graph/text.h"

#include <inttypes.h>

// A timeline is cut after this many ticks, changes of motion or events.
#define MOST_TICKS 1000000
#define MOST_STEPS 4000
#define MOST_DOTS 20000

typedef struct Timeline {
    Arena *arena;
    const Graph *graph;
    Block *block;
    GraphWatcher watcher;
    size_t waiting; // the dot of the press that is in the buffer
} Timeline;

static const char *event_text(Arena *arena, const Graph *graph, uint32_t event) {
    return graph->version != 0
               ? str_format(arena, "event %s", graph_event_text(arena, graph, event))
               : graph_event_word(arena, graph, event);
}

// What began a motion, or NULL if this tick began none.
static const char *cause_text(const Timeline *timeline, const GraphTickAccount *account) {
    const Graph *graph = timeline->graph;
    GraphDecision decision = account->decision;
    if ((account->what & ANIMC_SWITCHED) == 0) {
        return NULL;
    }
    if (decision.ends) {
        return "the last motion ended";
    }
    if (decision.takes_event) {
        return event_text(timeline->arena, graph, decision.offered);
    }
    const GraphRule *rule = &graph->rules[decision.rule];
    return rule->trigger == GRAPH_ON_NONE
               ? "no event"
               : str_format(timeline->arena, "the rule '%s'",
                            graph_rule_words(timeline->arena, graph, rule));
}

static void describe_dot(const Timeline *timeline, const GraphPress *press, TimelineDot *dot) {
    Arena *arena = timeline->arena;
    const Graph *graph = timeline->graph;
    bool is_renewed = press->fate == GRAPH_PRESS_REPLACED && press->replaced_by == press->event;
    dot->did_nothing = press->fate != GRAPH_PRESS_TAKEN && !is_renewed;
    Buf text = buf_new(arena);
    buf_printf(&text, "tick %" PRIu64 ": %s: %s", press->first.tick,
               event_text(arena, graph, press->event), graph_press_text(arena, graph, press));
    GraphReasons reasons = dot->did_nothing
                               ? graph_offer_reasons(arena, graph, press->event, &press->last)
                               : (GraphReasons){0};
    for (size_t i = 0; i < reasons.count; i++) {
        GraphReason reason = reasons.items[i];
        buf_char(&text, '\n');
        if (reason.rule != GRAPH_NONE) {
            buf_printf(&text, "%s: ", graph_rule_words(arena, graph, &graph->rules[reason.rule]));
        }
        buf_put(&text, reason.text);
    }
    dot->text = buf_text(&text);
}

static void add_tick(Timeline *timeline, const GraphStep *step) {
    Block *block = timeline->block;
    GraphTickAccount account = graph_watch_tick(&timeline->watcher, step->event, step->flags);
    GraphMoment now = graph_state_moment(timeline->watcher.player, &timeline->watcher.state);
    const char *name = timeline->graph->motions[now.motion].name;
    if (block->steps.count == 0 || (account.what & ANIMC_SWITCHED) ||
        VEC_LAST(&block->steps).blending != now.filling) {
        VEC_PUSH(timeline->arena, &block->steps,
                 (TimelineStep){name, 0, now.filling, cause_text(timeline, &account)});
    }
    VEC_LAST(&block->steps).length++;
    if (account.earlier.event != 0) {
        describe_dot(timeline, &account.earlier, &block->dots.items[timeline->waiting]);
    }
    if (account.own.event != 0) {
        TimelineDot dot = {
            .tick = (size_t)account.own.first.tick,
            .lane = str_format(timeline->arena, "on %s",
                               graph_event_word(timeline->arena, timeline->graph, step->event))};
        describe_dot(timeline, &account.own, &dot);
        timeline->waiting =
            account.own.fate == GRAPH_PRESS_WAITING ? block->dots.count : timeline->waiting;
        VEC_PUSH(timeline->arena, &block->dots, dot);
    }
}

void graph_report_timeline(Arena *arena, const Graph *graph, const GraphSteps *input, Page *page) {
    Block *block = page_add(arena, page, BLOCK_TIMELINE, "Timeline");
    Timeline timeline = {arena, graph, block, graph_watcher(graph_player(arena, graph)), 0};
    block->text =
        "Each event is a dot, and one that did nothing is a ring. Point at it to see why.";
    for (const GraphStep *step = input->items; step < input->items + input->count; step++) {
        for (uint32_t i = 0; i < step->count; i++) {
            if (timeline.watcher.tick == MOST_TICKS || block->steps.count == MOST_STEPS ||
                block->dots.count == MOST_DOTS) {
                block->text = str_format(arena, "%s Only the first %" PRIu64 " ticks are shown.",
                                         block->text, timeline.watcher.tick);
                return;
            }
            add_tick(&timeline, step);
        }
    }
}

// ---- run --details ----

// Each column is "-" where it has nothing.
static void end_column(Buf *out, size_t start, char end) {
    buf_put(out, out->length == start ? "-" : "");
    buf_char(out, end);
}

static void put_details(Arena *scratch, const Graph *graph, animc_pose pose, uint32_t cues,
                        Buf *out) {
    const GraphMotion *motion = &graph->motions[pose.motion];
    size_t start = out->length;
    for (uint32_t i = 0; i < graph->cue_count; i++) {
        if (cues >> i & 1) {
            buf_printf(out, "%s%s", out->length > start ? " " : "", graph->cues[i].name);
        }
    }
    end_column(out, start, '\t');
    start = out->length;
    for (const GraphBox *box = motion->boxes; box < motion->boxes + motion->box_count; box++) {
        if (box->first <= pose.frame && pose.frame <= box->last) {
            buf_printf(out, "%s%s(%s)", out->length > start ? " " : "",
                       graph->box_kinds[box->kind].name, graph_box_words(scratch, box));
        }
    }
    end_column(out, start, '\t');
    start = out->length;
    if (motion->clip.travel != NULL) {
        real_put_float(out, motion->clip.travel[pose.frame].x);
        buf_put(out, ", ");
        real_put_float(out, motion->clip.travel[pose.frame].z);
    }
    end_column(out, start, '\n');
}

void graph_print_details(Arena *arena, const Graph *graph, const GraphSteps *input, Stream *out) {
    const GraphPlayer *player = graph_player(arena, graph);
    GraphState state = graph_start(player);
    uint64_t tick = 0;
    for (const GraphStep *step = input->items; step < input->items + input->count; step++) {
        for (uint32_t i = 0; i < step->count && stream_drain(out); i++) {
            graph_tick(player, &state, step->event, step->flags);
            animc_pose pose = graph_pose(player, &state);
            bool is_blending = pose.fill_length != 0;
            buf_printf(&out->buf, "%" PRIu64 "\t%s\t%u\t%s\t", tick++,
                       graph->motions[pose.motion].name,
                       (unsigned)(is_blending ? pose.fill_step : pose.frame),
                       is_blending ? "fill" : "play");
            Arena *scratch = arena_create();
            put_details(scratch, graph, pose, graph_cues(player, &state), &out->buf);
            arena_destroy(scratch);
        }
    }
}
