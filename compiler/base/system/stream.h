// Output that may be longer than memory, such as a trace. Write to `buf` and call stream_drain
// after each line.
#ifndef ANIMC_BASE_SYSTEM_STREAM_H
#define ANIMC_BASE_SYSTEM_STREAM_H

#include "base/str.h"

#include <stdio.h>

typedef struct Stream {
    Buf buf;
    FILE *file;   // NULL keeps the text in `buf`...
    size_t limit; // ...up to this many bytes
    int error;    // errno of the write that failed
} Stream;

// False once nobody is listening: the writer should stop.
bool stream_drain(Stream *stream);
bool stream_flush(Stream *stream);

#endif
