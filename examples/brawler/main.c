// Two brawlers fight a scripted round. The graph decides every move and the compiled boxes every
// hit, so this file has only what no asset can know: the buttons, and where each fighter stands.
#include "brawler.h"

#include <stdio.h>

enum { ROUND_TICKS = 240, JUMP_SPEED = -8, GRAVITY = 1 };

typedef struct Fighter {
    const char *name;
    brawler_state graph;
    int32_t x, y, rise;
    bool faces_left;
    bool connected;
    uint32_t blow; // what the other fighter's boxes did on the last tick, or 0
} Fighter;

// A button goes down on this tick, and the stick stays as it is put.
typedef struct Input {
    int tick;
    int fighter;
    uint32_t button;
    uint32_t stick;
} Input;

static const Input script[] = {
    {0, 0, 0, BRAWLER_FLAG_FORWARD},
    {12, 0, BRAWLER_EVENT_PUNCH, 0},
    {16, 0, BRAWLER_EVENT_PUNCH, 0}, // early, but buffered
    {21, 0, BRAWLER_EVENT_SPECIAL, 0},
    {90, 0, BRAWLER_EVENT_KICK, 0},
    {97, 1, 0, BRAWLER_FLAG_BACK},
    {104, 1, 0, 0},
    {120, 1, BRAWLER_EVENT_JUMP, 0},
    {132, 1, BRAWLER_EVENT_KICK, 0},
    {160, 0, BRAWLER_EVENT_KICK, BRAWLER_FLAG_DOWN},
};

static void tick(Fighter *fighter, int now, uint32_t button, uint32_t stick) {
    uint32_t flags = stick | (fighter->y < 0 ? BRAWLER_FLAG_AIRBORNE : 0) |
                     (fighter->connected ? BRAWLER_FLAG_CONNECTED : 0);
    unsigned what = brawler_tick_if(&fighter->graph, fighter->blow ? fighter->blow : button, flags);
    unsigned motion = brawler_pose(&fighter->graph).motion;
    if (what & ANIMC_SWITCHED) {
        fighter->connected = false;
        printf("%3d %s: %s\n", now, fighter->name, brawler_motion_name(motion));
    }
    if (motion == BRAWLER_WALK) {
        fighter->x += ((stick & BRAWLER_FLAG_BACK) != 0) == fighter->faces_left ? 1 : -1;
    }
    if (brawler_cues(&fighter->graph) & BRAWLER_CUE_PUSH_OFF) {
        fighter->rise = JUMP_SPEED;
    }
    fighter->y = fighter->y + fighter->rise < 0 ? fighter->y + fighter->rise : 0;
    fighter->rise = fighter->y < 0 ? fighter->rise + GRAVITY : 0;
}

static animc_placed_boxes boxes_of(const Fighter *fighter, unsigned kind) {
    animc_placed_boxes placed = {
        .kind = kind, .x = fighter->x, .y = fighter->y, .flipped = fighter->faces_left};
    placed.count = brawler_boxes(&fighter->graph, &placed.boxes);
    return placed;
}

// An attack hits once.
static uint32_t blow_of(Fighter *attacker, const Fighter *target) {
    animc_placed_boxes hit = boxes_of(attacker, BRAWLER_BOX_HIT);
    animc_placed_boxes trip = boxes_of(attacker, BRAWLER_BOX_TRIP);
    animc_placed_boxes body = boxes_of(target, BRAWLER_BOX_BODY);
    bool trips = animc_boxes_overlap(&trip, &body, NULL);
    if (attacker->connected || !(trips || animc_boxes_overlap(&hit, &body, NULL))) {
        return 0;
    }
    attacker->connected = true;
    return trips ? BRAWLER_EVENT_SWEPT : BRAWLER_EVENT_STRUCK;
}

int main(void) {
    Fighter fighters[2] = {{.name = "red"}, {.name = "blue", .x = 38, .faces_left = true}};
    uint32_t sticks[2] = {0, 0};
    brawler_init(&fighters[0].graph);
    brawler_init(&fighters[1].graph);
    const Input *next = script;
    for (int now = 0; now < ROUND_TICKS; now++) {
        uint32_t buttons[2] = {0, 0};
        for (; next < script + sizeof script / sizeof *script && next->tick == now; next++) {
            buttons[next->fighter] = next->button;
            sticks[next->fighter] = next->stick;
        }
        for (int i = 0; i < 2; i++) {
            tick(&fighters[i], now, buttons[i], sticks[i]);
        }
        for (int i = 0; i < 2; i++) {
            fighters[i].blow = blow_of(&fighters[1 - i], &fighters[i]);
        }
    }
    return 0;
}
