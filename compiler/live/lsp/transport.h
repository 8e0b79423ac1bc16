// The Language Server Protocol's framing: header lines, an empty line, and then as many bytes of
// JSON as the header Content-Length says.
#ifndef ANIMC_LIVE_LSP_TRANSPORT_H
#define ANIMC_LIVE_LSP_TRANSPORT_H

#include "base/system/stream.h"

// A file of the largest size still fits once it is escaped as a JSON string.
#define LSP_MAX_MESSAGE_BYTES ((size_t)128 << 20)

typedef struct LspFrame {
    const char *fault; // what was wrong with the text before `body`, or NULL
    bool has_body;     // false at the end of the input, and after some faults
    Str body;
} LspFrame;

// Reads the next message. After a fault it looks for the next Content-Length, also in the middle of
// a line, so one wrong length loses no more than the messages that it covers. `is_lost` carries
// that search from call to call, and starts false.
LspFrame lsp_read_frame(Arena *arena, FILE *in, bool *is_lost);

void lsp_write_frame(Stream *out, Str body);

#endif
