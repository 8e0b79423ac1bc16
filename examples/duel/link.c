#include "link.h"

static void replay(Link *link) {
    link->shown = link->certain;
    for (int tick = 0; tick < LAG; tick++) {
        fight_tick(&link->shown, link->keys[tick][0], link->assumed_keys);
    }
}

void link_start(Link *link) {
    *link = (Link){0};
    fight_start(&link->certain);
    replay(link);
}

void link_tick(Link *link, unsigned local_keys, unsigned remote_keys) {
    link->keys[LAG][0] = (uint8_t)local_keys;
    link->keys[LAG][1] = (uint8_t)remote_keys;
    uint8_t arrived = link->keys[0][1];
    fight_tick(&link->certain, link->keys[0][0], arrived);
    for (int tick = 0; tick < LAG; tick++) {
        link->keys[tick][0] = link->keys[tick + 1][0];
        link->keys[tick][1] = link->keys[tick + 1][1];
    }
    if (arrived == link->assumed_keys) {
        fight_tick(&link->shown, local_keys, arrived);
    } else {
        link->assumed_keys = arrived;
        link->rollbacks++;
        replay(link);
    }
}
