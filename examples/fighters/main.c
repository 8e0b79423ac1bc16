// A scripted round between two compiled graphs. It prints each change of motion.
//
// The graphs decide what may follow what. The game adds the four things shown here: one event made
// of held buttons, an input buffer, hit-stop and a throw.
#include "boxer.h"
#include "wrestler.h"

#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { ROUND_FRAMES = 330, BUFFER_FRAMES = 8, HIT_STOP_FRAMES = 4, FULL_HEALTH = 50 };
enum { BOXER, WRESTLER, FIGHTERS };
enum { FORWARD = 1, DOWN = 2, UP = 4, PUNCH = 8, KICK = 16, GUARD = 32 };

typedef struct Fighter {
    unsigned buttons;
    uint32_t buffered; // a press that is waiting for its branch to open
    int buffer_life;
    uint32_t imposed; // by the opponent; it outranks the pad
    int threat;       // the damage of that blow, if it lands
    int health;
    unsigned shown;
} Fighter;

// Plain data throughout, so that one assignment would roll the whole round back.
typedef struct Round {
    boxer_state boxer;
    wrestler_state wrestler;
    Fighter fighters[FIGHTERS];
    int frame;
    int hit_stop;
} Round;

static const char *const names[FIGHTERS] = {"boxer", "wrestler"};

// The buttons that are down, from one frame up to another.
static const struct {
    int who, from, to;
    unsigned buttons;
} script[] = {
    {BOXER, 2, 12, FORWARD},  {BOXER, 14, 15, PUNCH},
    {BOXER, 20, 21, PUNCH}, // too early, and during hit-stop: the buffer keeps it
    {BOXER, 36, 37, PUNCH},   {WRESTLER, 90, 91, PUNCH},
    {BOXER, 92, 112, GUARD},  {WRESTLER, 125, 126, PUNCH | KICK},
    {BOXER, 175, 182, DOWN},  {BOXER, 180, 181, PUNCH},
    {WRESTLER, 240, 241, UP}, {BOXER, 275, 276, KICK},
};

static const struct {
    int who;
    unsigned motion, frame;
    uint32_t event;
    int damage;
} blows[] = {
    {BOXER, BOXER_JAB, 4, WRESTLER_EVENT_STRUCK, 5},
    {BOXER, BOXER_CROSS, 5, WRESTLER_EVENT_STRUCK, 8},
    {BOXER, BOXER_HOOK, 9, WRESTLER_EVENT_STRUCK, 12},
    {BOXER, BOXER_UPPERCUT, 8, WRESTLER_EVENT_SWEPT, 15},
    {BOXER, BOXER_BODY_BLOW, 7, WRESTLER_EVENT_STRUCK, 10},
    {WRESTLER, WRESTLER_CHOP, 8, BOXER_EVENT_STRUCK, 10},
    {WRESTLER, WRESTLER_SWEEP, 10, BOXER_EVENT_SWEPT, 10},
};

// Both graphs are built with one events.csv, so their event numbers agree.
// Events match by equality, never as masks: each combination of buttons must become one number.
static uint32_t event_of_press(unsigned pressed) {
    if ((pressed & (PUNCH | KICK)) == (PUNCH | KICK)) {
        return BOXER_EVENT_GRAB;
    }
    if (pressed & (PUNCH | KICK)) {
        return pressed & PUNCH ? BOXER_EVENT_PUNCH : BOXER_EVENT_KICK;
    }
    return pressed & UP ? BOXER_EVENT_UP : BOXER_EVENT_NONE;
}

// A held button is the same event on every tick. On release, ev0idle ends its motion.
static uint32_t event_of_hold(unsigned held) {
    if (held & (GUARD | DOWN)) {
        return held & GUARD ? BOXER_EVENT_GUARD : BOXER_EVENT_DOWN;
    }
    return held & FORWARD ? BOXER_EVENT_FORWARD : BOXER_EVENT_NONE;
}

static animc_pose pose_of(const Round *round, int who) {
    return who == BOXER ? boxer_pose(&round->boxer) : wrestler_pose(&round->wrestler);
}

static unsigned peek(const Round *round, int who, uint32_t event) {
    return who == BOXER ? boxer_peek(&round->boxer, event) : wrestler_peek(&round->wrestler, event);
}

static void read_pad(Round *round, int who) {
    Fighter *fighter = &round->fighters[who];
    unsigned buttons = 0;
    for (size_t i = 0; i < COUNT(script); i++) {
        if (script[i].who == who && round->frame >= script[i].from && round->frame < script[i].to) {
            buttons |= script[i].buttons;
        }
    }
    uint32_t press = event_of_press(buttons & ~fighter->buttons);
    if (press != BOXER_EVENT_NONE) {
        fighter->buffered = press;
        fighter->buffer_life = BUFFER_FRAMES;
    }
    fighter->buttons = buttons;
}

// The graph drops an event that it cannot use, so a press is kept until it would start a motion.
static uint32_t choose_event(Round *round, int who) {
    Fighter *fighter = &round->fighters[who];
    uint32_t held = event_of_hold(fighter->buttons);
    if (fighter->imposed != BOXER_EVENT_NONE) {
        return fighter->imposed;
    }
    if (fighter->buffer_life == 0) {
        return held;
    }
    fighter->buffer_life--;
    unsigned next = peek(round, who, fighter->buffered);
    if (next == pose_of(round, who).motion || next == peek(round, who, held)) {
        return held;
    }
    fighter->buffer_life = 0;
    return fighter->buffered;
}

static bool is_hurt(int who, unsigned motion) {
    return who == BOXER ? motion == BOXER_HIT || motion == BOXER_FALL
                        : motion == WRESTLER_HIT || motion == WRESTLER_FALL;
}

static void take_damage(Round *round, int who, int damage) {
    Fighter *fighter = &round->fighters[who];
    fighter->health -= damage;
    printf("%4d  %-8s  takes %d, has %d\n", round->frame, names[who], damage, fighter->health);
    if (fighter->health <= 0) {
        fighter->imposed = BOXER_EVENT_FINISHED;
        round->fighters[!who].imposed = BOXER_EVENT_WON;
    }
}

// Whether a blow is blocked, parried or shrugged off is up to the victim's graph.
static void tick(Round *round, int who, uint32_t event) {
    Fighter *fighter = &round->fighters[who];
    unsigned what =
        who == BOXER ? boxer_tick(&round->boxer, event) : wrestler_tick(&round->wrestler, event);
    unsigned motion = pose_of(round, who).motion;
    if (fighter->threat > 0 && (what & ANIMC_MATCHED) && is_hurt(who, motion)) {
        // A branch to the present motion does not restart it, so a second hit has to be forced.
        if (!(what & ANIMC_SWITCHED) && who == BOXER) {
            boxer_play(&round->boxer, motion, 0, false);
        } else if (!(what & ANIMC_SWITCHED)) {
            wrestler_play(&round->wrestler, motion, 0, false);
        }
        take_damage(round, who, fighter->threat);
    }
    fighter->threat = 0;
}

static void land_blows(Round *round) {
    for (size_t i = 0; i < COUNT(blows); i++) {
        animc_pose pose = pose_of(round, blows[i].who);
        if (pose.motion == blows[i].motion && pose.frame == blows[i].frame) {
            round->fighters[!blows[i].who].imposed = blows[i].event;
            round->fighters[!blows[i].who].threat = blows[i].damage;
            round->hit_stop = HIT_STOP_FRAMES;
        }
    }
}

// The attacker follows a branch. The victim has no say, so its motion is forced.
static void land_throw(Round *round) {
    animc_pose pose = wrestler_pose(&round->wrestler);
    if (pose.motion == WRESTLER_REACH && pose.frame == 6) {
        round->fighters[WRESTLER].imposed = WRESTLER_EVENT_GRAB;
        boxer_play(&round->boxer, BOXER_THROWN, 0, false);
        take_damage(round, BOXER, 20);
    }
}

static void show(Round *round, int who) {
    animc_pose pose = pose_of(round, who);
    if (pose.motion != round->fighters[who].shown) {
        round->fighters[who].shown = pose.motion;
        printf("%4d  %-8s  %s%s\n", round->frame, names[who],
               who == BOXER ? boxer_motion_name(pose.motion) : wrestler_motion_name(pose.motion),
               pose.fill_length > 0 ? " (blending in)" : "");
    }
}

static void play_frame(Round *round) {
    uint32_t events[FIGHTERS];
    read_pad(round, BOXER);
    read_pad(round, WRESTLER);
    // Hit-stop is nothing but frames without a tick. The pads are still read.
    if (round->hit_stop > 0) {
        round->hit_stop--;
        return;
    }
    for (int who = 0; who < FIGHTERS; who++) {
        events[who] = choose_event(round, who);
        round->fighters[who].imposed = BOXER_EVENT_NONE;
    }
    tick(round, BOXER, events[BOXER]);
    tick(round, WRESTLER, events[WRESTLER]);
    land_blows(round);
    land_throw(round);
    show(round, BOXER);
    show(round, WRESTLER);
}

int main(void) {
    Round round = {.fighters = {{.health = FULL_HEALTH}, {.health = FULL_HEALTH}}};
    boxer_init(&round.boxer);
    wrestler_init(&round.wrestler);
    for (; round.frame < ROUND_FRAMES; round.frame++) {
        play_frame(&round);
    }
    return 0;
}
