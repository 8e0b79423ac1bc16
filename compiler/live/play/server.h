// The player's HTTP server, on the loopback address. It has one thread, which the caller lends it,
// so that requests and reloads never meet.
#ifndef ANIMC_LIVE_PLAY_SERVER_H
#define ANIMC_LIVE_PLAY_SERVER_H

#include "live/play/site.h"

typedef struct Server Server;

// Listens on the site's port, or on any free one if that is 0, and sets it. NULL after reporting.
Server *server_start(Context *context, Site *site);
// Answers the requests that have come, or waits this long for one.
void server_poll(Server *server, unsigned milliseconds);

#endif
