// One loaded version of the asset that is being played. It has an arena of its own, which is
// dropped when a later version replaces it, so that a long day of edits takes no more memory than
// one.
#ifndef ANIMC_LIVE_PLAY_VERSION_H
#define ANIMC_LIVE_PLAY_VERSION_H

#include "cli/assets.h"
#include "graph/player.h"

typedef struct PlayVersion {
    Job job;
    Asset asset;             // `loaded` is NULL if it has errors
    const char *diagnostics; // as `check` prints them
    Playable playable;
    const GraphPlayer *player; // if it has a graph

    // A script's film can only go forward, so going back opens it again in a new arena.
    Arena *film_arena;
    Film film;
    size_t film_frames_played;
    uint8_t *picture;
} PlayVersion;

PlayVersion *play_version_load(Job job, Asset asset);
void play_version_drop(PlayVersion *version);

// The size of its picture; 0 by 0 if it has nothing to draw.
void play_version_size(const PlayVersion *version, uint32_t *width, uint32_t *height);
// The RGBA pixels after `tick` ticks. For a graph, `states` has the state after each number of
// ticks.
const uint8_t *play_version_picture(PlayVersion *version, const GraphState *states, size_t tick);

// A .moa without a table names an event after where it leads, which an edit can change.
bool play_has_own_event_names(const Graph *graph);
// An event as inputs spell it: its name if it has one of its own, else its number.
const char *play_event_word(Arena *arena, const Graph *graph, uint32_t event);
// The other way; 0 for a name that this graph lacks.
uint32_t play_event_number(const Graph *graph, const char *word);

#endif
