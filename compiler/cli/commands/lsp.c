// animc lsp: the language server, on standard input and output.
#include "cli/command.h"
#include "live/lsp/server.h"

int command_lsp(Job job, Console *console) {
    LspServer *server = lsp_server_new(job.options, &console->out);
    bool was_shut_down = lsp_server_run(server, console->in);
    lsp_server_free(server);
    // The protocol asks for this status after an `exit` with no `shutdown`.
    return was_shut_down ? STATUS_SUCCESS : STATUS_ERRORS;
}
