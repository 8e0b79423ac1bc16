// animc play: serves the live player until it is interrupted.
#include "base/system/files.h"
#include "cli/versions.h"
#include "live/play/server.h"

enum { TOKEN_BYTES = 16, CHECK_MILLISECONDS = 100 };

static const char *new_token(Context *context) {
    uint8_t bytes[TOKEN_BYTES];
    if (!os_random(bytes, sizeof bytes)) {
        diag_trouble(context, "usage", "the system gives no random bytes for the link's token");
        return NULL;
    }
    Buf token = buf_new(context->arena);
    for (size_t i = 0; i < sizeof bytes; i++) {
        buf_printf(&token, "%02x", bytes[i]);
    }
    return buf_text(&token);
}

// A file with errors may be played, since it is about to be mended. One that is not there may not.
static bool add_sides(Job job, PlaySession *session) {
    Asset asset;
    Str unused;
    if (!asset_of_operands(job, job.options->operands.count, &asset) ||
        !asset_supports(job, &asset, asset.language->play || asset.language->render, "play") ||
        !files_read(job.context, asset.paths[0], (Span){0}, &unused) || !version_check_old(job)) {
        return false;
    }
    play_session_add(session, job, asset);
    Job old_job = job;
    Asset old = version_old(job, &asset, &old_job.options);
    if (old.path_count != 0) {
        play_session_add(session, old_job, old);
    } else if (option_flag(job.options, "--old")) {
        diag_trouble(job.context, "usage", "--old has no version of '%s'", asset.paths[0]);
    }
    return !job_has_failed(job);
}

static void tell_of_errors(const PlaySession *session, Console *console) {
    for (size_t i = 0; i < session->side_count; i++) {
        const PlayVersion *broken = session->sides[i].broken;
        buf_put(&console->err.buf, broken ? broken->diagnostics : "");
    }
    stream_flush(&console->err);
}

// A file is only ever replaced whole, so the process may be ended at any moment.
static _Noreturn void serve(Server *server, PlaySession *session, Console *console) {
    tell_of_errors(session, console);
    for (uint64_t checked = os_milliseconds();;) {
        server_poll(server, CHECK_MILLISECONDS);
        if (os_milliseconds() - checked >= CHECK_MILLISECONDS) {
            if (play_session_refresh(session)) {
                tell_of_errors(session, console);
            }
            checked = os_milliseconds();
        }
    }
}

int command_play(Job job, Console *console) {
    PlaySession session = {.arena = job.context->arena};
    Site site = {&session, new_token(job.context),
                 (unsigned)option_integer(job.options, "--port", 0)};
    Server *server =
        site.token && add_sides(job, &session) ? server_start(job.context, &site) : NULL;
    if (server) {
        buf_printf(&console->out.buf, "http://127.0.0.1:%u/%s/\n", site.port, site.token);
        stream_flush(&console->out);
        buf_put(&console->err.buf, "animc: open that link in a browser; Ctrl-C stops the player\n");
        serve(server, &session, console);
    }
    play_session_close(&session);
    return STATUS_TROUBLE;
}
