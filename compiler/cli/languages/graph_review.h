// The commands that read a graph for people, for the rows of .moa and of character files.
#ifndef ANIMC_CLI_LANGUAGES_GRAPH_REVIEW_H
#define ANIMC_CLI_LANGUAGES_GRAPH_REVIEW_H

#include "cli/language.h"
#include "cli/playable.h"
#include "graph/review/review.h"
#include "render/performer.h"

// To splice into a language's list of options.
#define GRAPH_REVIEW_OPTIONS                                                                       \
    { "--details", OPTION_FLAG, FOR_RUN, NULL, "add each tick's cues, boxes and root motion", 0, 0 }

// The asset of a .moa. It starts with its graph, so it serves wherever a Graph does.
typedef struct MoaAsset {
    Graph graph;
    Job job; // that loaded it, through which `diff` reads this version's own keys
} MoaAsset;

// One version of a graph, with what its motions show.
typedef struct GraphVersion {
    ReviewedGraph reviewed;
    Job job;
    // Clip i is motion i. Where neither version has any, the files that their rows name are
    // compared instead, since a game may load those itself.
    const PackedSet *poses;
} GraphVersion;

// Compares the bones and the keys. The graphs themselves are for graph_diff.
void graph_diff_keys(Job job, GraphVersion before, GraphVersion after, Changes *changes);

void graph_draw(Job job, ReviewedGraph reviewed, Diagram *diagram);
// `before.graph` and `input` may be NULL.
void graph_write_report(Job job, ReviewedGraph reviewed, ReviewedGraph before, const Source *input,
                        Page *page);

// `performer` may be NULL, for a graph without art.
Puppet graph_puppet(Performer *performer);

// These take a Graph, as a Language's functions do.
void graph_run_in_detail(Job job, const void *asset, const Source *input, Stream *out);
void graph_explain_words(Job job, const void *asset, const char *const *words, size_t count,
                         Buf *out);
void graph_explain_trace(Job job, const void *asset, const Source *input, Buf *out);

#endif
