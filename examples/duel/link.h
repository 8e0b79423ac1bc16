// Rollback over a pretended network, on which the second player's keys arrive LAG ticks late.
//
// Nobody waits for them. The fight that is shown assumes that the keys which arrived last are still
// held. When other keys arrive, it goes back to the last tick that is certain and replays the rest.
#ifndef LINK_H
#define LINK_H

#include "fight.h"

#ifndef LAG
#define LAG 4
#endif

typedef struct Link {
    Fight certain; // LAG ticks ago
    Fight shown;
    uint8_t keys[LAG + 1][2]; // of the ticks since, oldest first; the second of each is on its way
    uint8_t assumed_keys;
    uint16_t rollbacks;
} Link;

void link_start(Link *link);
void link_tick(Link *link, unsigned local_keys, unsigned remote_keys);

#endif
