// Warnings about a graph that compiles but may not do what its author meant.
#ifndef ANIMC_MOA_LINT_H
#define ANIMC_MOA_LINT_H

#include "moa/graph.h"

void moa_lint(Context *context, const MoaGraph *graph);

#endif
