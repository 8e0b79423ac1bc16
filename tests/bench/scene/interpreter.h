// The baseline: a plain interpreter of event lists, as a good engineer would write it for a game.
// Objects are one array of structs, reciprocals and spline look-ahead are worked out beforehand,
// and it has only the events and modes that the benchmark uses.
#ifndef ANIMC_TESTS_BENCH_SCENE_INTERPRETER_H
#define ANIMC_TESTS_BENCH_SCENE_INTERPRETER_H

#include "animc_scene.h"

typedef struct PlainSlot {
    const animc_scene_event *cursor; // NULL if empty
    uint32_t clock;
} PlainSlot;

typedef struct PlainObject {
    uint32_t mode;
    uint16_t flag;
    bool exists;
    PlainSlot slots[ANIMC_SLOT_COUNT];
    float groups[ANIMC_GROUP_COUNT][3];
    float starts[ANIMC_GROUP_COUNT][3];
    int16_t uv[2];
} PlainObject;

typedef struct PlainWorld {
    const animc_script *script;
    PlainObject *objects;
    uint32_t *used; // a bit for each, to find the lowest free id quickly
    uint32_t open_word;
    uint32_t capacity;
    uint32_t end;
    uint32_t random;
} PlainWorld;

// -1 if the pool is full.
int plain_spawn(PlainWorld *world, uint32_t mode, int list);
void plain_start(PlainWorld *world, int id, int list, int slot);
void plain_tick(PlainWorld *world);

#endif
