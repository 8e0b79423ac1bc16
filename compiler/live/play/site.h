// What the player's server answers to each HTTP request, apart from any HTTP library.
//
// Any page in the user's browser can send requests to the loopback address, and any local user can
// connect to it. So every path starts with a secret token, the Host header must name the loopback
// address (which a rebound DNS name does not), and an Origin header must be the page's own. No
// request names a file: only the asset's own files are ever read or written.
#ifndef ANIMC_LIVE_PLAY_SITE_H
#define ANIMC_LIVE_PLAY_SITE_H

#include "live/play/session.h"

#define SITE_MOST_BODY_BYTES ((size_t)64 << 10)

typedef struct Site {
    PlaySession *session;
    const char *token;
    unsigned port;
} Site;

// A header that was not sent is NULL.
typedef struct SiteRequest {
    const char *method;
    const char *path;
    const char *host;
    const char *origin;
    Str body;
} SiteRequest;

typedef struct SiteReply {
    unsigned status;
    const char *content_type;
    Str body;
} SiteReply;

// The reply with which a request is turned away, or one with status 0. It needs no body.
SiteReply site_refusal(Arena *arena, const Site *site, const SiteRequest *request);
SiteReply site_too_large(void);
// For a request that was not refused.
SiteReply site_reply(Arena *arena, const Site *site, const SiteRequest *request);

#endif
