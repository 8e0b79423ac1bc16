// Offers a hero.h, generated or a baseline's, as a Variant. With ONE_AT_A_TIME it calls hero_tick.
// Compiled against: animc build ../../motion/fixtures/hero.moa --clips ../../motion/fixtures/hero.csv
#include "variant.h"

#include "hero.h"

static void init(void *states, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hero_init((hero_state *)states + i);
    }
}

static void tick(void *states, const uint32_t *events, size_t count) {
#ifdef ONE_AT_A_TIME
    for (size_t i = 0; i < count; i++) {
        hero_tick((hero_state *)states + i, events[i]);
    }
#else
    hero_tick_many(states, events, count);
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
