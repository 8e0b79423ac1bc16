// Joins the site to libmicrohttpd. The library is loaded only now: linked in the usual way, it and
// the TLS libraries behind it would slow the start of every other command, and be needed by them.
// Compiled with: -D_DEFAULT_SOURCE
#include "live/play/server.h"

#include "base/system/os.h"

#include <microhttpd.h>
#include <string.h>

#ifndef _WIN32
#include <arpa/inet.h>
#endif

enum { MOST_CONNECTIONS = 64, IDLE_SECONDS = 30 };

#if defined(_WIN32)
#define LIBRARY_NAME "libmicrohttpd-12.dll"
#elif defined(__APPLE__)
#define LIBRARY_NAME "libmicrohttpd.12.dylib"
#else
#define LIBRARY_NAME "libmicrohttpd.so.12"
#endif

// The library's functions, under their names without "MHD_".
typedef struct Http {
    struct MHD_Daemon *(*start_daemon)(unsigned, uint16_t, MHD_AcceptPolicyCallback, void *,
                                       MHD_AccessHandlerCallback, void *, ...);
    const union MHD_DaemonInfo *(*get_daemon_info)(struct MHD_Daemon *, enum MHD_DaemonInfoType,
                                                   ...);
    enum MHD_Result (*run_wait)(struct MHD_Daemon *, int32_t);
    const char *(*lookup_connection_value)(struct MHD_Connection *, enum MHD_ValueKind,
                                           const char *);
    struct MHD_Response *(*create_response_from_buffer)(size_t, void *,
                                                        enum MHD_ResponseMemoryMode);
    enum MHD_Result (*add_response_header)(struct MHD_Response *, const char *, const char *);
    enum MHD_Result (*queue_response)(struct MHD_Connection *, unsigned, struct MHD_Response *);
    void (*destroy_response)(struct MHD_Response *);
} Http;

struct Server {
    Http http;
    struct MHD_Daemon *daemon;
    const Site *site;
};

#define LOAD(name) os_library_function(LIBRARY_NAME, "MHD_" #name, (void *)&http->name)

static bool load_library(Http *http) {
    return LOAD(start_daemon) && LOAD(get_daemon_info) && LOAD(run_wait) &&
           LOAD(lookup_connection_value) && LOAD(create_response_from_buffer) &&
           LOAD(add_response_header) && LOAD(queue_response) && LOAD(destroy_response);
}

// A request while its body arrives.
typedef struct Exchange {
    Arena *arena;
    Buf body;
} Exchange;

static enum MHD_Result send_reply(const Http *http, struct MHD_Connection *connection,
                                  SiteReply reply) {
    static const char *const headers[][2] = {
        {"Content-Security-Policy",
         "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
         "frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"}, // the link holds the token
        {"Cache-Control", "no-store"},
    };
    // The library copies the body, but takes a pointer that is not const.
    void *body = NULL;
    memcpy(&body, &reply.body.data, sizeof body);
    struct MHD_Response *response =
        http->create_response_from_buffer(reply.body.length, body, MHD_RESPMEM_MUST_COPY);
    if (!response) {
        return MHD_NO;
    }
    http->add_response_header(response, "Content-Type", reply.content_type);
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        http->add_response_header(response, headers[i][0], headers[i][1]);
    }
    enum MHD_Result result = http->queue_response(connection, reply.status, response);
    http->destroy_response(response);
    return result;
}

static const char *header(const Http *http, struct MHD_Connection *connection, const char *name) {
    return http->lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// A request is judged by its headers, before any of its body is taken in.
static enum MHD_Result begin(const Server *server, struct MHD_Connection *connection,
                             const SiteRequest *request, void **state) {
    const Http *http = &server->http;
    Arena *arena = arena_create();
    Exchange *exchange = ARENA_NEW(arena, Exchange);
    *exchange = (Exchange){arena, buf_new(arena)};
    *state = exchange;
    SiteReply refusal = site_refusal(arena, server->site, request);
    const char *length = header(http, connection, "Content-Length");
    int64_t bytes = 0;
    if (refusal.status == 0 && length && str_to_integer(str_of(length), &bytes) &&
        bytes > (int64_t)SITE_MOST_BODY_BYTES) {
        refusal = site_too_large();
    }
    return refusal.status == 0 ? MHD_YES : send_reply(http, connection, refusal);
}

// The library calls this once with the headers, once with each piece of the body, and once more.
static enum MHD_Result handle(void *self, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_length, void **state) {
    (void)version;
    const Server *server = self;
    const Http *http = &server->http;
    SiteRequest request = {
        method, path, header(http, connection, "Host"), header(http, connection, "Origin"), {0}};
    Exchange *exchange = *state;
    if (!exchange) {
        return begin(server, connection, &request, state);
    }
    if (*piece_length != 0) {
        // A body that comes in chunks has no length to judge it by, so its connection is dropped.
        if (exchange->body.length + *piece_length > SITE_MOST_BODY_BYTES) {
            return MHD_NO;
        }
        buf_append(&exchange->body, (Str){piece, *piece_length});
        *piece_length = 0;
        return MHD_YES;
    }
    request.body = (Str){buf_text(&exchange->body), exchange->body.length};
    SiteReply reply = site_refusal(exchange->arena, server->site, &request);
    reply = reply.status != 0 ? reply : site_reply(exchange->arena, server->site, &request);
    return send_reply(http, connection, reply);
}

static void finish(void *unused, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode why) {
    (void)unused;
    (void)connection;
    (void)why;
    const Exchange *exchange = *state;
    if (exchange) {
        arena_destroy(exchange->arena);
    }
    *state = NULL;
}

Server *server_start(Context *context, Site *site) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)site->port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    Server *server = ARENA_NEW(context->arena, Server);
    server->site = site;
    if (!load_library(&server->http)) {
        diag_trouble(context, "usage",
                     "'play' needs " LIBRARY_NAME
                     ", version 0.9.73 or later (Debian: libmicrohttpd12)");
        return NULL;
    }
    server->daemon = server->http.start_daemon(
        MHD_USE_AUTO, (uint16_t)site->port, NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR,
        &address, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_END);
    if (!server->daemon) {
        diag_trouble(context, "usage", "cannot listen on port %u of 127.0.0.1; is it in use?",
                     site->port);
        return NULL;
    }
    site->port = server->http.get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return server;
}

void server_poll(Server *server, unsigned milliseconds) {
    (void)server->http.run_wait(server->daemon, (int32_t)milliseconds);
}
