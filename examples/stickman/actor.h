// The figure's behaviour. It knows nothing of SDL, and all of it is plain data.
#ifndef ACTOR_H
#define ACTOR_H

#include "stick.h"

enum { STAGE_WIDTH = 640, STAGE_HEIGHT = 360 };

// The keys that are down, and those that went down since the last tick.
enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_DUCK = 4, KEY_JUMP = 8, KEY_ATTACK = 16 };

typedef struct Actor {
    stick_state graph;
    stick_figure pose;
    stick_selector_state mood;
    int x;
    int facing; // 1 or -1
    int still_ticks;
    int effort;
} Actor;

void actor_init(Actor *actor, uint32_t seed);
void actor_tick(Actor *actor, unsigned held, unsigned pressed);

#endif
