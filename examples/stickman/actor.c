// Turns keys into the graph's events, and asks the selector for an idle when there are none.
#include "actor.h"

enum { PATIENCE = 90, WALK_SPEED = 2, MARGIN = 40, EFFORT_OF_A_MOVE = 100, TIRED = 100 };

void actor_init(Actor *actor, uint32_t seed) {
    *actor = (Actor){.x = STAGE_WIDTH / 2, .facing = 1};
    stick_init(&actor->graph);
    stick_animate(&actor->graph, 0.0f, &actor->pose);
    stick_selector_init(&actor->mood, seed);
}

static uint32_t event_of_keys(unsigned held, unsigned pressed) {
    if (pressed & KEY_ATTACK) {
        return STICK_EVENT_ATTACK;
    }
    if (pressed & KEY_JUMP) {
        return STICK_EVENT_LEAP;
    }
    if (held & KEY_DUCK) {
        return STICK_EVENT_DUCK;
    }
    return held & (KEY_LEFT | KEY_RIGHT) ? STICK_EVENT_MOVE : 0;
}

static void play_an_idle(Actor *actor) {
    stick_selector_facts facts = {0};
    stick_selector_set(&facts, STICK_SELECTOR_FACT_OUT_OF_BREATH, actor->effort > TIRED);
    stick_play_choice(&actor->graph,
                      stick_selector_select(&actor->mood, STICK_SELECTOR_REQ_IDLE, &facts), true);
    actor->effort = 0;
}

static void move(Actor *actor, unsigned held) {
    if (held & (KEY_LEFT | KEY_RIGHT)) {
        actor->facing = held & KEY_LEFT ? -1 : 1;
        int x = actor->x + actor->facing * WALK_SPEED;
        actor->x = x > MARGIN && x < STAGE_WIDTH - MARGIN ? x : actor->x;
    }
}

void actor_tick(Actor *actor, unsigned held, unsigned pressed) {
    uint32_t event = event_of_keys(held, pressed);
    if (event == 0 && actor->still_ticks >= PATIENCE) {
        play_an_idle(actor);
    }
    unsigned what = stick_tick(&actor->graph, event);
    stick_animate(&actor->graph, 0.0f, &actor->pose);

    unsigned motion = stick_pose(&actor->graph).motion;
    actor->still_ticks = motion == STICK_STAND ? actor->still_ticks + 1 : 0;
    if (motion == STICK_WALK || motion == STICK_JUMP) {
        move(actor, held);
    }
    if ((what & ANIMC_SWITCHED) && (pressed & (KEY_ATTACK | KEY_JUMP))) {
        actor->effort += EFFORT_OF_A_MOVE;
    }
}
