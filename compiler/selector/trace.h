// The input of `run`, a line at a time:
//
//     request
//     request: fact, fact      have_enemy, place_mask "gunner2", throwing_range 7.5
//     @time MILLISECONDS       time passes
//     @counter "name" VALUE
//     @state "name"            "" for no idle state
//     @semaphore "name" MILLISECONDS
//
// Blank lines and comments after ';' are passed over.
#ifndef ANIMC_SELECTOR_TRACE_H
#define ANIMC_SELECTOR_TRACE_H

#include "selector/eval.h"

typedef struct Call {
    uint32_t request;
    Str name;          // the request as the line names it; valid until the next call is read
    Span span;         // the line
    const bool *facts; // by fact id; valid until the next call is read
} Call;

typedef struct TraceReader TraceReader;

TraceReader *trace_reader_new(Context *context, const Selector *selector, const Source *input);

// Reads on to the next call, applying the '@' lines on the way to `actor`. A faulty line is
// reported and passed over. False at the end of the input.
bool trace_next_call(TraceReader *reader, Actor *actor, Call *call);

#endif
