// The commands of motion graphs that need a layout: build, --stats and run. `asset` is a Graph.
#ifndef ANIMC_CLI_LANGUAGES_MOA_BUILD_H
#define ANIMC_CLI_LANGUAGES_MOA_BUILD_H

#include "cli/language.h"

// A row for the language's list of WarningSpec.
#define MOA_BUILD_WARNINGS                                                                         \
    { "table-too-large", "--dispatch table on a graph that is built packed instead", false }

void moa_build(Job job, const void *asset, CFiles *files);
void moa_stats(Job job, const void *asset, Costs *costs);
void moa_run(Job job, const void *asset, const Source *input, Stream *out);

#endif
