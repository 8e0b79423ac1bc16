// What `animc play` needs of an asset, whatever its language. Each part is NULL where it has none.
// An asset without a graph that can be rendered, such as a script, is played as its film.
#ifndef ANIMC_CLI_PLAYABLE_H
#define ANIMC_CLI_PLAYABLE_H

#include "graph/graph.h"
#include "runtime/animc_motion.h"
#include "selector/ir.h"

// Draws a graph's character. `show` is told the poses of successive ticks, because a blend starts
// from what was last on screen; a pose outside a blend needs none before it. Unless `rgba` is NULL
// it also fills width x height pixels. `show` is NULL if the asset has no art.
typedef struct Puppet {
    uint32_t width;
    uint32_t height;
    void (*show)(void *self, animc_pose pose, uint8_t *rgba);
    void *self;
} Puppet;

typedef struct Playable {
    const Graph *graph;
    const Selector *selector;
    uint32_t rate; // ticks a second; 0 for the usual 60
    Puppet puppet;
    const struct CharacterMotion *motions; // by motion, for a character file
} Playable;

#endif
