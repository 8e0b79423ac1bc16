// The rules of the game. A Fight is plain data and a tick depends only on it and on the keys, so
// copying one is all that rollback needs.
#ifndef FIGHT_H
#define FIGHT_H

#include "fighter.h"

enum { SCREEN_WIDTH = 160, SCREEN_HEIGHT = 128, GROUND = 116, FULL_HEALTH = 60 };
enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_UP = 4, KEY_DOWN = 8, KEY_PUNCH = 16, KEY_KICK = 32 };

// Places and speeds count in sixteenths of a pixel.
enum { SUBPIXELS = 16 };

typedef struct Player {
    fighter_state state;
    int16_t x, height;
    int16_t drift, rise;
    uint8_t health;
    uint8_t keys;    // of the tick before, to tell a press from a hold
    uint8_t pending; // an event that the fight has for the next tick
    bool faces_left;
    bool connected; // the attack under way has hit, or was guarded
} Player;

typedef struct Fight {
    Player players[2];
    int16_t spark_x, spark_y;
    uint8_t spark_age;
    uint8_t ticks_over; // since a knockout
} Fight;

void fight_start(Fight *fight);
void fight_tick(Fight *fight, unsigned first_keys, unsigned second_keys);

#endif
