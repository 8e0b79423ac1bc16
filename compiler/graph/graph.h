// A motion graph with every rule of its language resolved. Layouts, emitters and reviews read it
// and decide nothing themselves. Its size is linear in the source's: a rule of many motions is
// stored once.
//
// Every graph has RULES, which say all that it does: see GraphRule.
//
// A graph that needs no flags, buffers, cues or root motion, and has one blend length, is `plain`.
// It also has BRANCHES, a smaller and faster form of the same rules. By its branches, event E does
// this in motion M at source frame S:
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
#define GRAPH_MAX_FLAGS 32
#define GRAPH_MAX_CUES 32
#define GRAPH_MAX_BUFFER 60

// No motion, row or event.
#define GRAPH_NONE UINT32_MAX
// The `last` of a window that never closes. Any other is below graph_last_source_frame.
#define GRAPH_ALWAYS UINT32_MAX

// ---- Rules ----

typedef enum GraphTrigger {
    GRAPH_ON_EVENT, // the offered event is one of the rule's
    GRAPH_ON_NONE,  // the tick's own event is 0, whatever is buffered
    GRAPH_ON_ANY,   // every tick
    GRAPH_ON_END,   // a `once` motion has shown its last frame, and is not held
} GraphTrigger;

// One way for a condition to be true: all of the flags `set` are set, and all of `clear` are clear.
typedef struct GraphTerm {
    uint32_t set;
    uint32_t clear;
} GraphTerm;

extern const GraphTerm graph_always_true;

// The listed motions, or with `inverted` all but those. The list is ascending and distinct.
typedef struct GraphMotionSet {
    const uint32_t *motions;
    uint32_t count;
    bool inverted;
} GraphMotionSet;

// Whether a rule can ever win, whichever frames and motions can really be reached.
typedef enum GraphRuleFate {
    GRAPH_RULE_LIVE,
    GRAPH_RULE_HIDDEN,     // wherever it holds an earlier rule does too; `winner` is one of them
    GRAPH_RULE_NO_FRAME,   // no motion that it covers has a frame in its window
    GRAPH_RULE_NEVER_TRUE, // its condition contradicts itself
    GRAPH_RULE_NEVER_ENDS, // `on end`, and no motion that it covers is `once`
    GRAPH_RULE_NO_MOTION,  // a `from` rule that covers no motion
    GRAPH_RULE_NO_EVENT,   // its only event is 0
} GraphRuleFate;

// A rule as written, with its names looked up. A tick tries the shared rules that cover the present
// motion, then the motion's own. The first that holds wins.
typedef struct GraphRule {
    Span span;
    uint32_t owner;     // its motion; GRAPH_NONE for a shared (`from`) rule...
    GraphMotionSet who; // ...which covers these

    GraphTrigger trigger;
    const uint32_t *events; // numbers, ascending and distinct, never 0
    uint32_t event_count;
    uint32_t first;         // its window, in source frames
    uint32_t last;          // or GRAPH_ALWAYS
    const GraphTerm *terms; // the condition is true if any term is; without one, the term {0, 0}
    uint32_t term_count;
    const char *condition; // as written, or NULL

    uint32_t target;
    uint32_t start; // at most the target's last frame
    uint32_t blend; // 0 for a cut
    bool restart;
    bool hold;

    GraphRuleFate fate;
    uint32_t winner; // a rule, or GRAPH_NONE
} GraphRule;

// A flag, a cue or a kind of box. Flag i and cue i are bit i of their masks.
typedef struct GraphName {
    const char *name;
    const char *id; // "AIRBORNE", for HERO_FLAG_AIRBORNE
    Span span;      // where it first stands
} GraphName;

// ---- What a motion carries along its frames ----

typedef struct GraphCue {
    Span span;
    uint32_t cue; // index into the graph's `cues`
    uint32_t frame;
} GraphCue;

// A rectangle in whole pixels, or a sphere on a bone.
typedef struct GraphBox {
    Span span;
    uint32_t kind;  // index into the graph's `box_kinds`
    uint32_t first; // frames shown
    uint32_t last;  // once resolved, at most the motion's last frame
    int32_t x, y, w, h;
    const char *bone_name; // NULL for a rectangle
    uint32_t bone;         // as generated code numbers the bones
    float radius;
} GraphBox;

// A place on the ground, in the model's space.
typedef struct GraphGround {
    float x, z;
} GraphGround;

// What a motion shows. The graph only keeps this for the link pass and for reviews.
typedef struct GraphClip {
    const char *name; // NULL if it has none
    Span span;
    float speed;      // 1 is the clip's own; 0 where `frames` stretches it
    const char *root; // the bone whose travel is handed to the game, or NULL
    // With `root`: where that bone is on each frame, and one tick after the last (frames + 1).
    const GraphGround *travel;
} GraphClip;

// ---- Branches ----

// A key or a button that plays an event in a live preview. It has no effect on the graph.
typedef struct GraphBinding {
    uint32_t event;
    uint32_t key; // a Windows virtual-key code, or a button's number
    bool is_pad;
    bool single; // as its row says; true where it has no such column
} GraphBinding;

// A place in the graph's `source`, for graphs that are written as rows. See graph_span.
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
// with that event, or at frame 0. None is empty, and neighbours have different entries. A window
// whose entry's motion is GRAPH_NONE matches nothing: it is the gap before one that opens late.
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
    const char *id;        // "WALK": distinct, and never one of graph_reserved_ids
    const char *file_name; // of its clip, as its row writes it; NULL if it has no row
    const Source *file;    // NULL if --clips made it unnecessary
    uint32_t frames;       // 1 to CLIP_MAX_FRAMES
    LoopType loop;
    uint32_t jump; // below `frames`; 0 unless the loop is LOOP_JUMP
    Span span;     // its name, where it is declared
    GraphClip clip;

    uint32_t first_rule; // its own rules, as a run of the graph's
    uint32_t rule_count;
    const GraphCue *cues; // by frame
    uint32_t cue_count;
    const GraphBox *boxes; // in the order written
    uint32_t box_count;

    // Its branches, if the graph is plain.
    bool ev0idle;               // false for the idle motion, where it means nothing
    const GraphWindow *windows; // by event, then by last; a slice of the graph's
    uint32_t window_count;
    const uint32_t *forbids; // ascending and distinct; each has a common branch
    uint32_t forbid_count;

    // As written, if the graph is written as rows. For lints and reviews.
    GraphPlace place;      // the quoted name in its TRUNK row
    GraphPlace file_place; // the quoted file name
    uint32_t common;       // 0 for none; an earlier motion may have taken it
    bool common_cuts;      // that branch has no fill-up
    const GraphRow *rows;  // by event, then by priority; row i is its rule i
    uint32_t row_count;
    const GraphForbidRow *forbid_rows;
    uint32_t forbid_row_count;
} GraphMotion;

// An event that is declared, or that a rule can match. --events may name event 0.
typedef struct GraphEvent {
    uint32_t number;
    const char *name; // from --events, else its common branch's target, else NULL
    const char *id;   // "PUNCH", for HERO_EVENT_PUNCH: distinct among events; NULL if unnamed
    uint32_t common;  // index into `commons`, or GRAPH_NONE
    bool used;        // a live rule has it
    uint32_t buffer;  // the ticks for which it is offered again; 0 for none
    Span span;        // where it is declared, if it is
} GraphEvent;

typedef struct Graph {
    const Source *source;
    uint32_t version;  // of a file of rows: 1 to 6. It is 0 for a graph that is written as rules
    uint32_t blend;    // the default length of a blend: 0 to GRAPH_MAX_FILL
    bool is_character; // it comes from a draft, and has the calls and the saved form of one
    bool plain;        // it has branches too
    uint32_t fill;     // if it is plain, the length of its blends: 1 to GRAPH_MAX_FILL
    bool exclusive;    // --frame-limit exclusive; already applied to the windows
    uint32_t idle;
    uint64_t fingerprint;

    const GraphMotion *motions; // in TRUNK order; at least one
    uint32_t motion_count;
    const GraphRule *rules; // the shared ones, then each motion's; in the order that they are tried
    uint32_t rule_count;
    uint32_t shared_rule_count;
    const GraphName *flags;
    uint32_t flag_count;
    const GraphName *cues;
    uint32_t cue_count;
    const GraphName *box_kinds;
    uint32_t box_kind_count;
    const GraphWindow *windows; // motion by motion
    uint32_t window_count;
    const GraphCommon *commons; // by event
    uint32_t common_count;
    const GraphEvent *events; // by number
    uint32_t event_count;

    const GraphBinding *bindings; // in the order written
    uint32_t binding_count;

    Names motion_names;            // name i is motion i
    const ClipTable *clips;        // --clips, or NULL
    const BoneTable *bones;        // --bones, or NULL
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

bool graph_set_has(GraphMotionSet set, uint32_t motion);

// Walks the motions of a set in order: graph_walk_next gives each, and then GRAPH_NONE.
typedef struct GraphSetWalk {
    GraphMotionSet set;
    uint32_t motion_count;
    uint32_t listed; // how many of the set's list it has passed
    uint32_t next;
} GraphSetWalk;

GraphSetWalk graph_walk_set(const Graph *graph, GraphMotionSet set);
uint32_t graph_walk_next(GraphSetWalk *walk);

bool graph_has_buffers(const Graph *graph);
// Whether it has cues or root motion, which must know whether a tick showed a new frame.
bool graph_tells_new_frames(const Graph *graph);

// False if it has no event but 0, or a condition that is never true.
bool graph_rule_can_hold(const GraphRule *rule);
bool graph_rule_covers(const GraphRule *rule, uint32_t motion);
bool graph_rule_has_event(const GraphRule *rule, uint32_t event);
bool graph_rule_is_true(const GraphRule *rule, uint32_t flags);

// The rules that cover a motion, dead ones too, in the order that they are tried:
//     for (r = graph_next_rule(graph, m, GRAPH_NONE); r != GRAPH_NONE; r = graph_next_rule(graph,
//     m, r))
uint32_t graph_next_rule(const Graph *graph, uint32_t motion, uint32_t after);

// What a row of `motion` does where it wins.
GraphEntry graph_row_entry(const Graph *graph, uint32_t motion, const GraphRow *row);

// Sorts numbers and drops repeats. Returns how many are left.
size_t graph_sort_numbers(Arena *arena, uint32_t *numbers, size_t count);
// The place of the first of some ascending numbers that is at least `number`, or `count`.
size_t graph_find_number(const uint32_t *numbers, size_t count, uint32_t number);

// Binary searches. Each gives NULL or false where there is nothing.
const GraphEvent *graph_find_event(const Graph *graph, uint32_t number);
const GraphCommon *graph_find_common(const Graph *graph, uint32_t event);
bool graph_forbids(const GraphMotion *motion, uint32_t event);
const GraphWindow *graph_find_window(const GraphMotion *motion, uint32_t frame, uint32_t event);
// The three steps at the top of this file.
const GraphEntry *graph_match(const Graph *graph, uint32_t motion, uint32_t frame, uint32_t event);

#endif
