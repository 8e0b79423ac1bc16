// All that `animc play` remembers: the versions being played, and the input so far.
//
// The input is kept by the names of its events and flags, not their numbers, so that it can be
// played on the old version too, and again on each new version after an edit. Every state along the
// way is kept, which makes scrubbing back a matter of moving `cursor`.
#ifndef ANIMC_LIVE_PLAY_SESSION_H
#define ANIMC_LIVE_PLAY_SESSION_H

#include "graph/trace.h"
#include "live/play/version.h"

// Over four hours at 60 ticks a second.
#define PLAY_MOST_TICKS 1000000

// Both are numbers in the session's `words`. A set of flags is their names, each on a line.
typedef struct PlayTick {
    uint32_t event;
    uint32_t flags;
} PlayTick;

typedef struct PlaySide {
    Job job; // for its options
    Asset asset;
    PlayVersion *good;   // the last version without errors, or NULL
    PlayVersion *broken; // a later one with errors, or NULL
    // Item i is the state after i ticks. It is empty unless `good` has a graph.
    VEC(GraphState) states;
    // An edit kept the place, although the input so far would now lead elsewhere.
    bool left_its_input;
} PlaySide;

// What an edit on the page did to a file.
typedef struct PlayUndo {
    Arena *arena;
    const char *path;
    Str before;
    Str after;
} PlayUndo;

enum { PLAY_NEW, PLAY_OLD, PLAY_MOST_SIDES };

typedef struct PlaySession {
    Arena *arena;
    PlaySide sides[PLAY_MOST_SIDES];
    size_t side_count;
    uint32_t generation; // counts reloads, so that the page can tell when it is behind
    Names words;
    VEC(PlayTick) ticks;
    size_t cursor; // how many of the ticks have been played
    VEC(PlayUndo) undos;
} PlaySession;

// Adds the new version, or after it the old one, and loads it.
void play_session_add(PlaySession *session, Job job, Asset asset);
void play_session_close(PlaySession *session);

// Loads again each side whose files have changed. Returns whether one had.
bool play_session_refresh(PlaySession *session);
void play_session_reload(PlaySession *session, PlaySide *side);

// Plays one tick at the cursor, in place of what followed it. `event` is "0" for none.
void play_session_tick(PlaySession *session, const char *event, const char *flags);
void play_session_restart(PlaySession *session);

// A tick's event and flags as one graph numbers them.
GraphStep play_session_step(const PlaySession *session, const Graph *graph, size_t tick);

#endif
