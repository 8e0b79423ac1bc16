// Finds cheap rungs whose measured error holds. See search.h.
#include "clip/compress/search.h"

#include <math.h>

enum {
    BISECTIONS = 7,
    // Rounding errors fall at random, so a rung may hold where the one before it did not.
    RUNGS_AHEAD = 4,
    // The search ends after looking at each bone and time so often, which keeps it linear.
    WORK_FOR_EACH_CELL = 2000,
};

static int compare_rungs(const void *left, const void *right) {
    const Rung *a = left;
    const Rung *b = right;
    return a->error != b->error ? COMPARE(a->error, b->error) : COMPARE(a->bits, b->bits);
}

static void keep_best_rungs(Arena *arena, Rungs *rungs) {
    sort_stable(arena, rungs->items, rungs->count, sizeof *rungs->items, compare_rungs);
    size_t kept = 0;
    for (size_t i = 0; i < rungs->count; i++) {
        if (kept == 0 || rungs->items[i].bits < rungs->items[kept - 1].bits) {
            rungs->items[kept++] = rungs->items[i];
        }
    }
    rungs->count = kept;
}

// Errors of different channels add up about as their squares do, so each channel takes the rung
// with the least sum of its bits and its squared error at one common price.
static size_t rung_at_price(const Ladder *ladder, double price) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        const Rung *rung = &ladder->rungs.items[i];
        double cost = rung->bits + price * rung->error * rung->error;
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

// At a price of 1, an error of the whole limit costs as much as a bit.
static bool holds_at_price(Search *search, double price, double limit, Sample *values) {
    Ladder *ladders = search->ladders.items;
    for (size_t i = 0; i < search->ladders.count; i++) {
        const ClipTrack *track = ladders[i].track;
        double weight = meter_leverage(search->meter, track->bone, track->channel) / limit;
        ladders[i].chosen = rung_at_price(&ladders[i], price * weight * weight);
        if (i + 1 == search->ladders.count || ladders[i + 1].track != track) {
            search->decode(search, i, values);
            meter_set(search->meter, track->bone, track->channel, (const Sample *)values);
        }
    }
    return meter_error(search->meter) <= limit;
}

// Leaves the meter at the lowest price found to hold.
static bool find_price(Search *search, double limit, Sample *values) {
    double low = 1;
    double high = 0x1p32;
    if (!holds_at_price(search, high, limit, values)) {
        return false;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = sqrt(low * high);
        *(holds_at_price(search, middle, limit, values) ? &high : &low) = middle;
    }
    return holds_at_price(search, high, limit, values);
}

static bool step_down(Search *search, size_t number, double limit, Sample *values, uint64_t *work) {
    Ladder *ladder = &search->ladders.items[number];
    size_t start = ladder->chosen;
    while (ladder->chosen < start + RUNGS_AHEAD && ladder->chosen + 1 < ladder->rungs.count) {
        ladder->chosen++;
        search->decode(search, number, values);
        *work += search->timeline->count;
        if (meter_try(search->meter, ladder->track->bone, ladder->track->channel,
                      (const Sample *)values, limit, work)) {
            return true;
        }
    }
    ladder->chosen = start;
    return false;
}

bool search_run(Search *search, double limit) {
    size_t count = search->ladders.count;
    Sample *values = ARENA_ARRAY(search->arena, Sample, search->timeline->count);
    for (size_t i = 0; i < count; i++) {
        keep_best_rungs(search->arena, &search->ladders.items[i].rungs);
        if (search->ladders.items[i].rungs.count == 0) {
            return false;
        }
    }
    meter_reset(search->meter);
    if (!find_price(search, limit, values)) {
        return false;
    }
    uint64_t budget = (uint64_t)WORK_FOR_EACH_CELL * search->timeline->count * count;
    uint64_t work = 0;
    bool *is_stuck = ARENA_ARRAY(search->arena, bool, count);
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t i = 0; i < count && work < budget; i++) {
            is_stuck[i] = is_stuck[i] || !step_down(search, i, limit, values, &work);
            moved |= !is_stuck[i];
        }
    }
    return true;
}
