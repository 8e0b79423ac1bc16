// How a front end builds a graph: it fills in a draft, with every name already looked up and every
// window in frames, and graph_resolve does the rest. All zeroes is an empty draft.
//
// A front end that could not look a name up has reported that, and puts GRAPH_NONE in its place. A
// motion whose length is unknown has 0 frames. graph_resolve passes over both in silence, so one
// run still reports every other fault.
#ifndef ANIMC_GRAPH_DRAFT_H
#define ANIMC_GRAPH_DRAFT_H

#include "graph/graph.h"

// A condition is expanded into terms (see GraphTerm), and no part of it may need more than this.
#define GRAPH_MAX_TERMS 64
// Each rule counts once for every motion that it covers, event that it has and term of its
// condition, multiplied together. The sum may not pass this.
#define GRAPH_MAX_EXPANDED_RULES 4000000
// Tables number events, a motion's boxes and the kinds of boxes in 16 bits.
#define GRAPH_MAX_EVENTS 65000
#define GRAPH_MAX_BOXES 65000
// Generated code lists a motion's boxes again on each frame on which any of them opens or closes.
#define GRAPH_MAX_LISTED_BOXES 1000000

typedef enum DraftConditionKind { DRAFT_FLAG, DRAFT_NOT, DRAFT_AND, DRAFT_OR } DraftConditionKind;

typedef struct DraftCondition {
    DraftConditionKind kind;
    uint32_t flag;                     // DRAFT_FLAG: index into the draft's flags
    const struct DraftCondition *left; // the only operand of DRAFT_NOT
    const struct DraftCondition *right;
} DraftCondition;

// A motion or a group, by its index in the draft.
typedef struct DraftMember {
    Span span;
    uint32_t index;
    bool is_group;
} DraftMember;

typedef VEC(DraftMember) DraftMembers;

typedef struct DraftGroup {
    const char *name;
    Span span;
    DraftMembers members;
} DraftGroup;

// Frames, both ends included. An empty span means that none was written: every frame.
typedef struct DraftWindow {
    Span span;
    uint32_t first;
    uint32_t last; // or GRAPH_ALWAYS
} DraftWindow;

typedef struct DraftRule {
    Span span;
    // Only in a shared rule: it covers all motions or `who`, less `except`.
    bool from_all;
    DraftMembers who;
    DraftMembers except;

    GraphTrigger trigger;
    VEC(uint32_t) events; // indices into the draft's events
    DraftWindow window;
    const DraftCondition *condition; // or NULL
    Span condition_span;             // its text

    uint32_t target;
    uint32_t start;
    Span start_span;
    bool has_blend; // else it takes the draft's
    uint32_t blend; // 0 for a cut; at most GRAPH_MAX_FILL
    bool restart;
    bool hold;
} DraftRule;

typedef VEC(DraftRule) DraftRules;

typedef struct DraftCue {
    Span span;
    const char *name;
    uint32_t frame;
} DraftCue;

typedef struct DraftBox {
    const char *kind;
    GraphBox box; // all but its `kind`; `last` may be GRAPH_ALWAYS
} DraftBox;

typedef struct DraftMotion {
    const char *name; // distinct
    Span span;
    const char *id;  // a C identifier that the user chose, or NULL
    uint32_t frames; // at most CLIP_MAX_FRAMES
    LoopType loop;
    uint32_t jump; // for LOOP_JUMP
    Span jump_span;
    GraphClip clip;
    DraftRules rules;
    VEC(DraftCue) cues;
    VEC(DraftBox) boxes;
} DraftMotion;

typedef struct DraftEvent {
    const char *name; // distinct
    Span span;
    bool has_number; // else it takes the lowest free one, in order
    uint32_t number;
    uint32_t buffer; // 0 for none; at most GRAPH_MAX_BUFFER
} DraftEvent;

typedef struct DraftFlag {
    const char *name; // distinct
    Span span;
} DraftFlag;

typedef struct GraphDraft {
    const Source *source; // the top file
    uint32_t blend;       // the default; at most GRAPH_MAX_FILL
    uint32_t idle;
    VEC(DraftMotion) motions;
    VEC(DraftEvent) events;
    VEC(DraftFlag) flags;
    VEC(DraftGroup) groups;
    DraftRules shared_rules; // `from`
    const ClipTable *clips;  // only kept, for the lint of unused rows

    // If set, the motions, rules and events are this graph's. Motion i of the draft then adds only
    // its clip, cues and boxes to motion i of the base.
    const Graph *base;
} GraphDraft;

// Reports these as errors, and then returns NULL: no motion; a window, start frame, jump frame, cue
// or box past a motion's end; a window that ends before it starts; a cycle of groups; two events
// with one number; a box beyond 16 bits; colliding ids; and each limit above and in graph.h. It
// also returns NULL, silently, if the draft has a GRAPH_NONE or a motion of 0 frames. Rules that
// can never win are left to the lints: see GraphRuleFate.
Graph *graph_resolve(Context *context, const GraphDraft *draft);

#endif
