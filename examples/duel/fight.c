#include "fight.h"

enum {
    WALK_SPEED = 14,
    JUMP_SPEED = 62,
    GRAVITY = 3,
    FRICTION = 2,
    KNOCKBACK = 16,
    NEAREST = 18 * SUBPIXELS, // that two fighters can stand
    MARGIN = 14 * SUBPIXELS,
    TICKS_TO_NEXT_ROUND = 200,
};

static unsigned motion_of(const Player *player) {
    return fighter_pose(&player->state).motion;
}

// 0 for a motion that is no attack.
static unsigned damage_of(unsigned motion) {
    static const uint8_t damages[FIGHTER_MOTION_COUNT] = {
        [FIGHTER_JAB] = 4,   [FIGHTER_CROSS] = 7, [FIGHTER_KICK] = 10,
        [FIGHTER_SWEEP] = 8, [FIGHTER_DIVE] = 9,
    };
    return damages[motion];
}

static uint32_t flags_of(const Player *player, const Player *other, unsigned keys) {
    unsigned forward = player->faces_left ? KEY_LEFT : KEY_RIGHT;
    return (keys & forward ? FIGHTER_FLAG_FORWARD : 0) |
           (keys & (KEY_LEFT | KEY_RIGHT) & ~forward ? FIGHTER_FLAG_BACK : 0) |
           (keys & KEY_DOWN ? FIGHTER_FLAG_LOW : 0) |
           (player->height > 0 ? FIGHTER_FLAG_AIRBORNE : 0) |
           (damage_of(motion_of(other)) != 0 ? FIGHTER_FLAG_THREATENED : 0) |
           (player->connected ? FIGHTER_FLAG_CONNECTED : 0) |
           (player->health == 0 ? FIGHTER_FLAG_BEATEN : 0);
}

static uint32_t event_of(const Player *player, const Player *other, unsigned keys) {
    unsigned pressed = keys & ~(unsigned)player->keys;
    if (player->pending != 0) {
        return player->pending;
    }
    if (other->health == 0) {
        return FIGHTER_EVENT_WON;
    }
    if (pressed & (KEY_PUNCH | KEY_KICK)) {
        return pressed & KEY_PUNCH ? FIGHTER_EVENT_PUNCH : FIGHTER_EVENT_KICK;
    }
    return keys & KEY_UP ? FIGHTER_EVENT_JUMP : 0;
}

static void move(Player *player, unsigned keys, bool has_switched) {
    unsigned motion = motion_of(player);
    int steering = WALK_SPEED * (((keys & KEY_RIGHT) != 0) - ((keys & KEY_LEFT) != 0));
    if (motion == FIGHTER_JUMP && has_switched) {
        player->rise = JUMP_SPEED;
        player->drift = (int16_t)(steering * 3 / 2);
    } else if (motion == FIGHTER_WALK || motion == FIGHTER_RETREAT) {
        player->x = (int16_t)(player->x + steering);
    }
    player->x = (int16_t)(player->x + player->drift);
    player->height = (int16_t)(player->height + player->rise);
    player->rise = (int16_t)(player->rise - GRAVITY);
    if (player->height <= 0) {
        int slowing = player->drift > FRICTION    ? FRICTION
                      : player->drift < -FRICTION ? -FRICTION
                                                  : player->drift;
        player->height = player->rise = 0;
        player->drift = (int16_t)(player->drift - slowing);
    }
}

static void keep_apart(Fight *fight) {
    Player *a = &fight->players[0];
    Player *b = &fight->players[1];
    int side = a->x <= b->x ? 1 : -1;
    int overlap = NEAREST - (b->x - a->x) * side;
    if (overlap > 0 && a->height - b->height < NEAREST && b->height - a->height < NEAREST) {
        a->x = (int16_t)(a->x - side * overlap / 2);
        b->x = (int16_t)(b->x + side * overlap / 2);
    }
    for (Player *player = a; player <= b; player++) {
        int most = SCREEN_WIDTH * SUBPIXELS - MARGIN;
        player->x = (int16_t)(player->x < MARGIN ? MARGIN : player->x > most ? most : player->x);
        if (player->height == 0 && damage_of(motion_of(player)) == 0 &&
            motion_of(player) != FIGHTER_DOWN) {
            player->faces_left = (player == a) == (side < 0);
        }
    }
}

static void place_boxes(const Player *player, unsigned kind, animc_placed_boxes *placed) {
    placed->count = fighter_boxes(&player->state, &placed->boxes);
    placed->kind = kind;
    placed->x = player->x / SUBPIXELS;
    placed->y = GROUND - player->height / SUBPIXELS;
    placed->flipped = player->faces_left;
}

// The slice "hit" of one drawing against the slice "body" of the other.
static void strike(Fight *fight, Player *attacker, Player *target) {
    animc_placed_boxes hit;
    animc_placed_boxes body;
    animc_contact contact;
    place_boxes(attacker, FIGHTER_BOX_HIT, &hit);
    place_boxes(target, FIGHTER_BOX_BODY, &body);
    if (attacker->connected || !animc_boxes_overlap(&hit, &body, &contact)) {
        return;
    }
    attacker->connected = true;
    target->drift = attacker->faces_left ? -KNOCKBACK : KNOCKBACK;
    bool is_sweep = motion_of(attacker) == FIGHTER_SWEEP;
    if (motion_of(target) == FIGHTER_GUARD && !is_sweep) {
        return;
    }
    unsigned damage = damage_of(motion_of(attacker));
    target->health = (uint8_t)(target->health > damage ? target->health - damage : 0);
    bool falls = is_sweep || target->health == 0 || target->height > 0;
    target->pending = falls ? FIGHTER_EVENT_FELLED : FIGHTER_EVENT_STRUCK;
    fight->spark_x = (int16_t)(contact.x + contact.w / 2);
    fight->spark_y = (int16_t)(contact.y + contact.h / 2);
    fight->spark_age = 0;
}

void fight_start(Fight *fight) {
    *fight = (Fight){.spark_age = UINT8_MAX};
    for (int i = 0; i < 2; i++) {
        fighter_init(&fight->players[i].state);
        fight->players[i].x = (int16_t)(SCREEN_WIDTH * SUBPIXELS * (3 + 4 * i) / 10);
        fight->players[i].health = FULL_HEALTH;
        fight->players[i].faces_left = i == 1;
    }
}

void fight_tick(Fight *fight, unsigned first_keys, unsigned second_keys) {
    Player *players = fight->players;
    const unsigned keys[2] = {first_keys, second_keys};
    // Both look before either moves, so that neither is favoured.
    const uint32_t flags[2] = {flags_of(&players[0], &players[1], keys[0]),
                               flags_of(&players[1], &players[0], keys[1])};
    for (int i = 0; i < 2; i++) {
        Player *player = &players[i];
        uint32_t event = event_of(player, &players[1 - i], keys[i]);
        bool has_switched = fighter_tick_if(&player->state, event, flags[i]) & ANIMC_SWITCHED;
        player->connected = player->connected && !has_switched;
        player->keys = (uint8_t)keys[i];
        player->pending = 0;
        move(player, keys[i], has_switched);
    }
    keep_apart(fight);
    fight->spark_age = (uint8_t)(fight->spark_age + (fight->spark_age < UINT8_MAX));
    strike(fight, &players[0], &players[1]);
    strike(fight, &players[1], &players[0]);
    if ((players[0].health == 0 || players[1].health == 0) &&
        ++fight->ticks_over == TICKS_TO_NEXT_ROUND) {
        fight_start(fight);
    }
}
