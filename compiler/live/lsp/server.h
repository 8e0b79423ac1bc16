// The language server: JSON-RPC messages in, answers and diagnostics out. It handles one message at
// a time, and has finished analysing an edit before it reads the next message.
#ifndef ANIMC_LIVE_LSP_SERVER_H
#define ANIMC_LIVE_LSP_SERVER_H

#include "base/system/stream.h"
#include "cli/options.h"

typedef struct LspServer LspServer;

// Every file is analysed with `options`, as if they were given to `animc check`.
LspServer *lsp_server_new(const Options *options, Stream *out);
void lsp_server_free(LspServer *server);

// Handles the body of one message.
void lsp_server_receive(LspServer *server, Str body);

// Handles messages until the editor says `exit`, or until either stream ends. Returns whether the
// editor had asked for `shutdown` first.
bool lsp_server_run(LspServer *server, FILE *in);

#endif
