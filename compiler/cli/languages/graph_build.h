// The commands that need a layout, for any graph: build, --stats and run.
#ifndef ANIMC_CLI_LANGUAGES_GRAPH_BUILD_H
#define ANIMC_CLI_LANGUAGES_GRAPH_BUILD_H

#include "cli/language.h"
#include "graph/graph.h"

// A row for the language's list of WarningSpec.
#define GRAPH_BUILD_WARNINGS                                                                       \
    { "table-too-large", "--dispatch table on a graph that is built packed instead", false }

// Opens both files and prints the graph, without its poses. The caller may append more, and then
// calls c_header_close.
void graph_build_open(Job job, const Graph *graph, CFiles *files);

// These take a Graph, as a Language's functions do.
void graph_stats(Job job, const void *asset, Costs *costs);
void graph_run(Job job, const void *asset, const Source *input, Stream *out);
void graph_dump(Job job, const void *asset, DumpFormat format, Buf *out);

#endif
