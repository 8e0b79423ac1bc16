// Offers a hero.h, generated or a baseline's, as a Variant. With ONE_AT_A_TIME it calls hero_tick.
// Compiled against: animc build ../../motion/fixtures/hero.moa --clips ../../motion/fixtures/hero.csv
#include "variant.h"

#include "hero.h"

static void init(void *states, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hero_init((hero_state *)states + i);
    }
}

#ifdef WITH_FLAGS
#define TICK(state, event, flags) hero_tick_if(state, event, flags)
#define TICK_MANY(states, events, flags, count) hero_tick_many_if(states, events, flags, count)
#define TICK_CHANGES(states, events, flags, count, changes)                                        \
    hero_tick_many_changes_if(states, events, flags, count, changes)
#else
#define TICK(state, event, flags) hero_tick(state, event)
#define TICK_MANY(states, events, flags, count) hero_tick_many(states, events, count)
#define TICK_CHANGES(states, events, flags, count, changes)                                        \
    hero_tick_many_changes(states, events, count, changes)
#endif

static void tick(void *states, const uint32_t *events, const uint32_t *flags, size_t count) {
    (void)flags;
#if defined(ONE_AT_A_TIME)
    for (size_t i = 0; i < count; i++) {
        TICK((hero_state *)states + i, events[i], flags[i]);
    }
#elif defined(LISTS_CHANGES)
    static animc_change changes[CROWD];
    TICK_CHANGES(states, events, flags, count, changes);
#else
    TICK_MANY(states, events, flags, count);
#endif
}

static uint32_t checksum(const void *states, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        animc_pose pose = hero_pose((const hero_state *)states + i);
        uint32_t shown = pose.fill_length != 0 ? ~pose.fill_step : pose.frame;
        sum = animc_mix(sum + (pose.motion << 16) + shown);
    }
    return sum;
}

VARIANT_EXPORT const Variant variant = {sizeof(hero_state), init, tick, checksum};
