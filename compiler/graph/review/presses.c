// The runtime decides each tick. This file only compares the states before and after it.
#include "graph/review/presses.h"

#include "graph/review/words.h"

#include <inttypes.h>

// The account is kept in memory, so a longer input is cut here.
#define MOST_TICKS 10000000
#define MOST_PRESSES 100000

// ---- The account ----

GraphWatcher graph_watcher(const GraphPlayer *player) {
    return (GraphWatcher){.player = player, .state = graph_start(player)};
}

// The press that was in the buffer before this tick, if it has now left.
static GraphPress follow_waiting(GraphWatcher *watcher, const GraphTickAccount *account,
                                 GraphOffer offer, GraphMoment after) {
    GraphPress press = watcher->waiting;
    bool was_offered = account->own.event == 0;
    press.last = was_offered ? offer : press.last;
    if (was_offered && account->decision.takes_event) {
        press.fate = GRAPH_PRESS_TAKEN;
        press.switched = (account->what & ANIMC_SWITCHED) != 0 && !account->decision.ends;
    } else if (!was_offered && account->own.fate != GRAPH_PRESS_LOST) {
        press.fate = GRAPH_PRESS_REPLACED;
        press.replaced_by = account->own.event;
    } else if (after.buffered == 0) {
        press.fate = GRAPH_PRESS_EXPIRED;
    }
    bool has_left = press.fate != GRAPH_PRESS_WAITING;
    watcher->waiting = has_left ? (GraphPress){0} : press;
    return has_left ? press : (GraphPress){0};
}

GraphTickAccount graph_watch_tick(GraphWatcher *watcher, uint32_t event, uint32_t flags) {
    const GraphPlayer *player = watcher->player;
    GraphTickAccount account = {.decision = graph_decide(player, &watcher->state, event, flags)};
    GraphOffer offer = {watcher->tick++, graph_state_moment(player, &watcher->state), flags,
                        account.decision.rule};
    account.what = graph_tick(player, &watcher->state, event, flags);
    GraphMoment after = graph_state_moment(player, &watcher->state);
    if (event != 0) {
        account.own = (GraphPress){event, GRAPH_PRESS_LOST, offer, offer, false, 0};
        if (account.decision.takes_event) {
            account.own.fate = GRAPH_PRESS_TAKEN;
            account.own.switched = (account.what & ANIMC_SWITCHED) != 0 && !account.decision.ends;
        } else if (after.buffered == event) {
            account.own.fate = GRAPH_PRESS_WAITING;
        }
    }
    if (watcher->waiting.event != 0) {
        account.earlier = follow_waiting(watcher, &account, offer, after);
    }
    if (event != 0 && account.own.fate == GRAPH_PRESS_WAITING) {
        watcher->waiting = account.own;
    }
    return account;
}

// ---- Words ----

static const char *place_text(Arena *arena, const Graph *graph, const GraphOffer *offer) {
    return str_format(arena, "%s, frame %u", graph->motions[offer->moment.motion].name,
                      (unsigned)offer->moment.source_frame);
}

static const char *taken_text(Arena *arena, const Graph *graph, const GraphPress *press) {
    const char *target = graph->motions[graph->rules[press->last.winner].target].name;
    const char *effect = press->switched ? str_format(arena, "starts %s", target)
                                         : str_format(arena, "%s plays on", target);
    if (press->last.tick == press->first.tick) {
        return str_format(arena, "taken: %s", effect);
    }
    return str_format(arena, "buffered, and taken on tick %" PRIu64 " in %s: %s", press->last.tick,
                      place_text(arena, graph, &press->last), effect);
}

const char *graph_press_text(Arena *arena, const Graph *graph, const GraphPress *press) {
    uint32_t buffer =
        press->fate > GRAPH_PRESS_LOST ? graph_find_event(graph, press->event)->buffer : 0;
    switch (press->fate) {
    case GRAPH_PRESS_TAKEN:
        return taken_text(arena, graph, press);
    case GRAPH_PRESS_WAITING:
        return "buffered, and still waiting";
    case GRAPH_PRESS_EXPIRED:
        return str_format(arena, "buffered, and lost when its %s ran out",
                          str_counted(arena, buffer, "tick", "ticks"));
    case GRAPH_PRESS_REPLACED:
        return str_format(arena, "buffered, and %s by a later %s",
                          press->replaced_by == press->event ? "renewed" : "pushed out",
                          graph_event_word(arena, graph, press->replaced_by));
    case GRAPH_PRESS_LOST:
        break;
    }
    return "lost";
}

static uint32_t tested_flags(const GraphRule *rule) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < rule->term_count; i++) {
        flags |= rule->terms[i].set | rule->terms[i].clear;
    }
    return flags;
}

const char *graph_verdict_text(Arena *arena, const Graph *graph, const GraphRule *rule,
                               GraphVerdict verdict, uint32_t flags) {
    Buf text = buf_new(arena);
    switch (verdict) {
    case GRAPH_OTHER_MOTION:
        return str_format(arena, "it covers only %s", graph_who_words(arena, graph, rule->who));
    case GRAPH_OTHER_EVENT:
        return "it waits for another event";
    case GRAPH_TOO_EARLY:
        return str_format(arena, "too early: it opens on frame %u", (unsigned)rule->first);
    case GRAPH_TOO_LATE:
        return str_format(arena, "too late: it closed after frame %u", (unsigned)rule->last);
    case GRAPH_CONDITION_FALSE:
        buf_put(&text, "its condition is false");
        for (uint32_t i = 0, listed = 0; i < graph->flag_count; i++) {
            if (tested_flags(rule) >> i & 1) {
                buf_printf(&text, "%s%s is %s", listed++ == 0 ? ": " : ", ", graph->flags[i].name,
                           flags >> i & 1 ? "set" : "clear");
            }
        }
        return buf_text(&text);
    case GRAPH_HOLDS:
        break;
    }
    return "it holds, but an earlier rule won the tick";
}

// Shared rules that have the event but leave the motion out.
static void add_other_motions(Arena *arena, const Graph *graph, uint32_t event, uint32_t motion,
                              GraphReasons *reasons) {
    const char *name = graph->motions[motion].name;
    for (uint32_t i = 0; i < graph->shared_rule_count; i++) {
        const GraphRule *rule = &graph->rules[i];
        if (graph_rule_has_event(rule, event) && !graph_rule_covers(rule, motion)) {
            const char *text = graph->version != 0
                                   ? str_format(arena, "%s forbids it", name)
                                   : str_format(arena, "it does not cover %s", name);
            VEC_PUSH(arena, reasons, (GraphReason){i, text});
        }
    }
}

GraphReasons graph_offer_reasons(Arena *arena, const Graph *graph, uint32_t event,
                                 const GraphOffer *offer) {
    GraphReasons reasons = {0};
    uint32_t motion = offer->moment.motion;
    bool was_beaten = false;
    add_other_motions(arena, graph, event, motion, &reasons);
    for (uint32_t i = graph_next_rule(graph, motion, GRAPH_NONE); i != GRAPH_NONE;
         i = graph_next_rule(graph, motion, i)) {
        const GraphRule *rule = &graph->rules[i];
        if (graph_rule_has_event(rule, event)) {
            GraphVerdict verdict = graph_rule_verdict(rule, offer->moment, event, offer->flags);
            was_beaten |= verdict == GRAPH_HOLDS;
            VEC_PUSH(
                arena, &reasons,
                (GraphReason){i, graph_verdict_text(arena, graph, rule, verdict, offer->flags)});
        }
    }
    if (was_beaten && offer->winner != GRAPH_NONE) {
        VEC_PUSH(arena, &reasons, (GraphReason){offer->winner, "this one won"});
    }
    if (reasons.count == 0) {
        const GraphEvent *known = graph_find_event(graph, event);
        const char *text = known != NULL && known->used ? str_format(arena, "%s has no rule for it",
                                                                     graph->motions[motion].name)
                                                        : "no motion has a rule for it";
        VEC_PUSH(arena, &reasons, (GraphReason){GRAPH_NONE, text});
    }
    return reasons;
}

// ---- explain --input ----

// Presses on neighbouring ticks that went the same way, as those of a held key do, are one entry.
typedef struct Entry {
    GraphPress press;
    GraphOffer until; // the own tick of the last of them
} Entry;

typedef struct Listing {
    Arena *arena;
    const Graph *graph;
    VEC(Entry) entries;
    size_t waiting; // the entry whose press is in the buffer
} Listing;

// Whether the rules with this event say the same on two offers.
static bool have_same_verdicts(const Graph *graph, uint32_t event, const GraphOffer *a,
                               const GraphOffer *b) {
    uint32_t motion = a->moment.motion;
    bool same = motion == b->moment.motion && a->winner == b->winner && a->flags == b->flags;
    for (uint32_t i = graph_next_rule(graph, motion, GRAPH_NONE); same && i != GRAPH_NONE;
         i = graph_next_rule(graph, motion, i)) {
        const GraphRule *rule = &graph->rules[i];
        same = !graph_rule_has_event(rule, event) ||
               graph_rule_verdict(rule, a->moment, event, a->flags) ==
                   graph_rule_verdict(rule, b->moment, event, b->flags);
    }
    return same;
}

static void join_last_entries(Listing *listing) {
    size_t count = listing->entries.count;
    if (count < 2) {
        return;
    }
    Entry *earlier = &listing->entries.items[count - 2];
    const GraphPress *a = &earlier->press;
    const GraphPress *b = &listing->entries.items[count - 1].press;
    if (a->event == b->event && a->fate == b->fate && a->switched == b->switched &&
        a->replaced_by == b->replaced_by && earlier->until.tick + 1 == b->first.tick &&
        b->first.tick == b->last.tick && b->fate != GRAPH_PRESS_WAITING &&
        have_same_verdicts(listing->graph, a->event, &a->first, &b->first)) {
        earlier->until = b->first;
        listing->entries.count--;
    }
}

static void record(Listing *listing, const GraphTickAccount *account) {
    if (account->earlier.event != 0) {
        listing->entries.items[listing->waiting].press = account->earlier;
        if (listing->waiting + 1 == listing->entries.count) {
            join_last_entries(listing);
        }
    }
    if (account->own.event != 0) {
        bool waits = account->own.fate == GRAPH_PRESS_WAITING;
        listing->waiting = waits ? listing->entries.count : listing->waiting;
        VEC_PUSH(listing->arena, &listing->entries, (Entry){account->own, account->own.first});
        join_last_entries(listing);
    }
}

static void put_reason(const Listing *listing, GraphReason reason, const char *indent, Buf *out) {
    buf_put(out, indent);
    if (reason.rule != GRAPH_NONE) {
        const GraphRule *rule = &listing->graph->rules[reason.rule];
        buf_printf(out, "%s: %s%s", span_place(listing->arena, rule->span),
                   graph_rule_words(listing->arena, listing->graph, rule), reason.text ? ": " : "");
    }
    buf_printf(out, "%s\n", reason.text != NULL ? reason.text : "");
}

static void put_reasons(const Listing *listing, uint32_t event, const GraphOffer *offer,
                        const char *indent, Buf *out) {
    GraphReasons reasons = graph_offer_reasons(listing->arena, listing->graph, event, offer);
    for (size_t i = 0; i < reasons.count; i++) {
        put_reason(listing, reasons.items[i], indent, out);
    }
}

static void put_entry(const Listing *listing, const Entry *entry, Buf *out) {
    Arena *arena = listing->arena;
    const Graph *graph = listing->graph;
    const GraphPress *press = &entry->press;
    const char *event = graph_event_word(arena, graph, press->event);
    event = *event >= '0' && *event <= '9' ? str_format(arena, "event %s", event) : event;
    if (entry->until.tick == press->first.tick) {
        buf_printf(out, "tick %" PRIu64 ": %s in %s", press->first.tick, event,
                   place_text(arena, graph, &press->first));
    } else {
        buf_printf(out, "ticks %" PRIu64 "-%" PRIu64 ": %s in %s", press->first.tick,
                   entry->until.tick, event, graph->motions[press->first.moment.motion].name);
    }
    buf_printf(out, ": %s\n", graph_press_text(arena, graph, press));
    if (press->fate == GRAPH_PRESS_TAKEN) {
        put_reason(listing, (GraphReason){press->last.winner, NULL}, "  ", out);
        return;
    }
    put_reasons(listing, press->event, &press->first, "  ", out);
    if (!have_same_verdicts(graph, press->event, &press->first, &press->last)) {
        buf_printf(out, "  last offered on tick %" PRIu64 ", in %s:\n", press->last.tick,
                   place_text(arena, graph, &press->last));
        put_reasons(listing, press->event, &press->last, "    ", out);
    }
}

void graph_explain_input(Arena *arena, const Graph *graph, const GraphSteps *steps, Buf *out) {
    Listing listing = {.arena = arena, .graph = graph};
    GraphWatcher watcher = graph_watcher(graph_player(arena, graph));
    bool is_cut = false;
    for (const GraphStep *step = steps->items; step < steps->items + steps->count; step++) {
        for (uint32_t i = 0; i < step->count && !is_cut; i++) {
            is_cut = watcher.tick == MOST_TICKS || listing.entries.count == MOST_PRESSES;
            if (!is_cut) {
                GraphTickAccount account = graph_watch_tick(&watcher, step->event, step->flags);
                record(&listing, &account);
            }
        }
    }
    if (watcher.waiting.event != 0) {
        listing.entries.items[listing.waiting].press = watcher.waiting;
    }
    for (size_t i = 0; i < listing.entries.count; i++) {
        put_entry(&listing, &listing.entries.items[i], out);
    }
    if (is_cut) {
        buf_printf(out, "only the first %" PRIu64 " ticks are explained\n", watcher.tick);
    } else if (listing.entries.count == 0) {
        buf_put(out, "the input has no event\n");
    }
}
