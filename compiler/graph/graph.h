// A motion graph with every rule of the language resolved. Layouts, emitters and reviews read it
// and decide nothing themselves. Its size is linear in the file's: a common event is stored once,
// not once per motion.
//
// What event E does in motion M at source frame S:
//   1. the first of M's windows with that event and S <= last, if there is one; else
//   2. nothing, if E is among M's forbids; else
//   3. E's common branch, if it has one.
// Rows that a common branch hides make no window, so when M has a window for a common event it
// also forbids that event, and steps 1 and 3 may be tried in either order.
#ifndef ANIMC_GRAPH_GRAPH_H
#define ANIMC_GRAPH_GRAPH_H

#include "side/tables.h"

#define GRAPH_MAX_MOTIONS 65000
#define GRAPH_MAX_EVENT 2147483647
#define GRAPH_MAX_FILL 60
#define MOA_DEFAULT_FILL 10
#define MOA_HOME_ENCODING "CP932"

// No motion, row or event.
#define GRAPH_NONE UINT32_MAX
// The `last` of a window that never closes. Any other is below graph_last_source_frame.
#define GRAPH_ALWAYS UINT32_MAX

// A graph is one file, so a place needs no more than this. See graph_span.
typedef struct GraphPlace {
    uint32_t offset;
    uint32_t length;
} GraphPlace;

// What a match does. In a window that leads to its own motion only `hold` counts, and the rest
// is 0 and false.
typedef struct GraphEntry {
    uint32_t motion;
    uint16_t start; // at most the motion's last frame
    bool no_fill;
    bool hold; // do not return to idle
} GraphEntry;

// The source frames on which an event leads one way. It opens after the motion's previous window
// with that event, or at frame 0. None is empty, and neighbours have different entries.
typedef struct GraphWindow {
    uint32_t event; // never 0
    uint32_t last;  // inclusive, whatever --frame-limit says; or GRAPH_ALWAYS
    GraphEntry entry;
} GraphWindow;

// The branch that an event takes from every motion that does not forbid it.
typedef struct GraphCommon {
    uint32_t event;
    GraphEntry entry; // start 0, no hold
} GraphCommon;

typedef enum GraphFate {
    GRAPH_ROW_LIVE,
    GRAPH_ROW_EVENT_ZERO,
    GRAPH_ROW_EMPTY,     // limit 0 with --frame-limit exclusive
    GRAPH_ROW_BY_COMMON, // hidden by the common branch of motion `winner`
    GRAPH_ROW_BY_ROW,    // hidden by row `winner` of the same motion
} GraphFate;

// A BRANCH row as written, and what became of it. Only lints and reviews read these.
typedef struct GraphRow {
    GraphPlace place;
    uint32_t event;
    int32_t limit; // -1 for any negative one
    uint32_t target;
    uint32_t start;
    uint32_t first; // the source frames on which a live row wins
    uint32_t last;  // or GRAPH_ALWAYS
    uint32_t winner;
    uint8_t fate; // a GraphFate
    bool no_fill;
    bool hold;
} GraphRow;

// A forbid as written.
typedef struct GraphForbidRow {
    GraphPlace place;
    uint32_t event;
} GraphForbidRow;

typedef struct GraphMotion {
    const char *name;
    const char *id;       // "WALK": distinct, and never one of graph_reserved_ids
    const char *qua_name; // as written
    const Source *qua;    // NULL if --clips made it unnecessary
    uint32_t frames;      // 1 to CLIP_MAX_FRAMES
    LoopType loop;
    uint32_t jump; // below `frames`; 0 unless the loop is LOOP_JUMP
    bool ev0idle;  // false for the idle motion, where it means nothing

    const GraphWindow *windows; // by event, then by last; a slice of the graph's
    uint32_t window_count;
    const uint32_t *forbids; // ascending and distinct; each has a common branch
    uint32_t forbid_count;

    // As written, for lints and reviews.
    GraphPlace place;     // the quoted name in its TRUNK row
    GraphPlace qua_place; // the quoted file name
    uint32_t common;      // 0 for none; an earlier motion may have taken it
    const GraphRow *rows; // by event, then by priority
    uint32_t row_count;
    const GraphForbidRow *forbid_rows;
    uint32_t forbid_row_count;
} GraphMotion;

// An event that has a window, a common branch or a row in --events (which may name event 0).
typedef struct GraphEvent {
    uint32_t number;
    const char *name; // from --events, else its common branch's target, else NULL
    const char *id;   // "PUNCH", for HERO_EVENT_PUNCH: distinct among events; NULL if unnamed
    uint32_t common;  // index into `commons`, or GRAPH_NONE
    bool used;        // it has a window or a common branch
} GraphEvent;

typedef struct Graph {
    const Source *source;
    uint32_t version; // of the file: 1 to 6
    uint32_t fill;    // 1 to GRAPH_MAX_FILL
    bool exclusive;   // --frame-limit exclusive; already applied to the windows
    uint32_t idle;
    uint64_t fingerprint;

    const GraphMotion *motions; // in TRUNK order; at least one
    uint32_t motion_count;
    const GraphWindow *windows; // motion by motion
    uint32_t window_count;
    const GraphCommon *commons; // by event
    uint32_t common_count;
    const GraphEvent *events; // by number
    uint32_t event_count;

    Names motion_names;            // name i is motion i
    const ClipTable *clips;        // --clips, or NULL
    bool has_event_table;          // so every event has a name
    const struct PackedSet *poses; // with --poses, clip i is motion i; else NULL
} Graph;

// The suffixes that generated code keeps for itself, as ident_assign takes them: FINGERPRINT,
// FILL_LENGTH, and all that start with MOTION_, EVENT_, SAVE_, STATE_, LAYOUT_, BONE_ or POSES_.
extern const char *const graph_reserved_ids[];

static inline Span graph_span(const Graph *graph, GraphPlace place) {
    return (Span){graph->source, place.offset, place.length, NULL};
}

// A fill-up counts as its target's first frames, even where the target is shorter than that.
static inline uint32_t graph_last_source_frame(const Graph *graph, const GraphMotion *motion) {
    return (motion->frames > graph->fill ? motion->frames : graph->fill) - 1;
}

// The first source frame of a motion's window.
static inline uint32_t graph_window_first(const GraphMotion *motion, const GraphWindow *window) {
    bool follows = window > motion->windows && window[-1].event == window->event;
    return follows ? window[-1].last + 1 : 0;
}

static inline bool graph_same_entry(GraphEntry a, GraphEntry b) {
    return a.motion == b.motion && a.start == b.start && a.no_fill == b.no_fill && a.hold == b.hold;
}

// What a row of `motion` does where it wins.
GraphEntry graph_row_entry(const Graph *graph, uint32_t motion, const GraphRow *row);

// Sorts event numbers and drops repeats. Returns how many are left.
size_t graph_sort_events(Arena *arena, uint32_t *events, size_t count);

// Binary searches. Each gives NULL or false where there is nothing.
const GraphEvent *graph_find_event(const Graph *graph, uint32_t number);
const GraphCommon *graph_find_common(const Graph *graph, uint32_t event);
bool graph_forbids(const GraphMotion *motion, uint32_t event);
const GraphWindow *graph_find_window(const GraphMotion *motion, uint32_t frame, uint32_t event);
// The three steps at the top of this file.
const GraphEntry *graph_match(const Graph *graph, uint32_t motion, uint32_t frame, uint32_t event);

#endif
