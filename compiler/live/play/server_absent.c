// What stands in for server.c where animc is built without an HTTP library.
#include "live/play/server.h"

Server *server_start(Context *context, Site *site) {
    (void)site;
    diag_trouble(context, "usage",
                 "this animc was built without libmicrohttpd, which 'play' needs; install it "
                 "(Debian: libmicrohttpd-dev) and build animc again");
    return NULL;
}

void server_poll(Server *server, unsigned milliseconds) {
    (void)server;
    (void)milliseconds;
}
