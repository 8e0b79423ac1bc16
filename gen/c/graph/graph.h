// Prints a laid-out motion graph as C.
//
// No line holds an offset or a running number, so an edit to the graph changes few lines. Where a
// layout needs such numbers, the C compiler counts them out of the list of motions and branches.
#ifndef ANIMC_GEN_C_GRAPH_GRAPH_H
#define ANIMC_GEN_C_GRAPH_GRAPH_H

#include "gen/c/file.h"
#include "graph/rule_layout.h"

// Opens both files and prints the graph, and its harness if that is wanted. The header is left open
// for more: the caller ends it with c_header_close. A table that does not fit is printed packed.
void c_graph_open(Arena *arena, CFiles *files, const Graph *graph, GraphDispatch asked);

// ---- Shared by the files of this emitter ----

typedef struct CGraph {
    Arena *arena;
    CFiles *files;
    const GraphLayout *layout; // if the graph is plain
    const RuleLayout *rules;   // if it is not
    const animc_motion_shape *shape;
    const Graph *graph;
    GraphDispatch dispatch;
    const Str *constants;     // by motion: HERO_WALK
    const char *const *notes; // by motion: a comment with its name, or "" if the constant shows it
} CGraph;

void c_graph_header(const CGraph *c);
void c_graph_harness(const CGraph *c);

// Each opens the source, prints its tables, and defines ID_shape, ID_infos and the means to tick.
void c_graph_table(const CGraph *c);
void c_graph_switch(const CGraph *c);
void c_graph_packed(const CGraph *c);
void c_graph_packed_bytes(const CGraph *c); // for dense events, and for very many rows

// The same for a graph that is not plain. Each of the three defines ID_rules, ID_step and
// ID_step_many, between the opening and the calls that c_rules_source prints.
void c_rules_source(const CGraph *c);
void c_rules_table(const CGraph *c);
void c_rules_switch(const CGraph *c);
void c_rules_packed(const CGraph *c);
// Numbers the events, which must come before any rule.
void c_rules_columns(const CGraph *c);
// The motions, the buffers and ID_rules. `idle_never_ends` is a macro that says so, or NULL, and
// `lists` has the fields for packed lists.
void c_rules_descriptor(const CGraph *c, const char *idle_never_ends, const char *lists);
void c_rules_column(const CGraph *c, uint32_t column);
void c_rules_action(const CGraph *c, const GraphRule *rule);  // target, start, blend, how
void c_rules_comment(const CGraph *c, const GraphRule *rule); // ends the line
extern const char c_rules_crowd_loop[];

// What a character has beyond a .moa: declarations, and then definitions.
void c_character_constants(const CGraph *c);
void c_character_header(const CGraph *c);
void c_character_saves(const CGraph *c);
void c_character_marks(const CGraph *c);
bool c_character_has_marks(const Graph *graph);
bool c_character_has_boxes(const Graph *graph, bool spheres);
bool c_character_has_travel(const Graph *graph);

// A comment with a name, unless the constant's id shows it.
void c_graph_name_note(Buf *out, const char *name, const char *id);

// These append to the source.
void c_graph_text(const CGraph *c, const char *text); // as c_template
void c_graph_event(const CGraph *c, uint32_t event);
void c_graph_last(const CGraph *c, const GraphLaidRow *row);
void c_graph_how(const CGraph *c, unsigned how, bool stays);
void c_graph_entry(const CGraph *c, const GraphLaidRow *row); // target, start, how
void c_graph_length(const CGraph *c, uint32_t motion);        // frames, loop, jump
void c_graph_timing(const CGraph *c, uint32_t motion);        // frames, loop, jump, ev0idle
void c_graph_shape(const CGraph *c); // the macros that ANIMC_MOTION_SHAPE reads
void c_graph_branch(const CGraph *c, const char *kind, uint32_t motion, const GraphLaidRow *row);
// Lines of a list macro.
void c_graph_motion_line(const CGraph *c, uint32_t motion);
void c_graph_branch_line(const CGraph *c, const char *kind, uint32_t motion,
                         const GraphLaidRow *row);
void c_graph_common_line(const CGraph *c, const GraphLaidRow *row);

#endif
