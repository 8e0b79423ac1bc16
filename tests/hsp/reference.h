// A naive HGIMG3, to hold the compiler and the runtime against. It keeps each command's arguments
// as the script gives them, and works everything out again on every frame.
#ifndef ANIMC_TESTS_HSP_REFERENCE_H
#define ANIMC_TESTS_HSP_REFERENCE_H

#include "base/str.h"

enum { MOST_LISTS = 40, MOST_EVENTS = 14, MOST_OBJECTS = 300, MODEL_COUNT = 3 };

typedef enum Command {
    WAIT,
    JUMP,
    SET,
    ADD,
    ADDTARGET,
    TWEEN,
    PRMSET,
    PRMON,
    PRMOFF,
    UV,
    REGOBJ,
    EPRIM,
    AIM,
} Command;

typedef struct Event {
    Command command;
    int group;
    int a; // the integer arguments, in order
    int b;
    float v[3];
    float v2[3];
} Event;

typedef struct List {
    Event events[MOST_EVENTS];
    int count;
} List;

typedef struct Slot {
    const List *list;
    int cursor;
    int clock;
} Slot;

typedef struct Object {
    bool exists;
    int model;
    float groups[6][3];
    float starts[6][3];
    uint32_t fields[6];
    Slot slots[4];
    int aims;
    int uv[2];
    int cell;
    int cell_age;
    float reach[3];
} Object;

// Model 0 is a sprite; all have three cells of two frames.
typedef struct World {
    List lists[MOST_LISTS];
    int list_count;
    Object objects[MOST_OBJECTS];
    int capacity;
    float low[3];
    float high[3];
    int through;
    uint32_t random;
    unsigned failed_spawns;
    double eprim_sum;
} World;

int reference_regobj(World *world, int model);
void reference_frame(World *world);
bool reference_near(const World *world, int asker, int other, float distance);
// Whether HGIMG3 would search for a spline's next key for ever.
bool reference_hangs(const World *world);

// random_script.c: fills a world, and writes the script that builds it.
void random_script(uint32_t seed, World *world, Buf *script);

#endif
