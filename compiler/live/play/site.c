// Guards and routes the requests of the player's page.
#include "live/play/site.h"

#include "base/system/path.h"
#include "cli/embedded.h"
#include "live/play/api.h"

#include <string.h>

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TOO_LARGE = 413
};

static SiteReply text_reply(unsigned status, const char *text) {
    return (SiteReply){status, "text/plain; charset=utf-8", str_of(text)};
}

static bool is_own_address(Arena *arena, const Site *site, const char *scheme, const char *given) {
    return strcmp(given, str_format(arena, "%s127.0.0.1:%u", scheme, site->port)) == 0 ||
           strcmp(given, str_format(arena, "%slocalhost:%u", scheme, site->port)) == 0;
}

// It takes as long whichever byte is wrong, so that the time gives nothing away.
static bool has_token(const Site *site, const char *path) {
    size_t length = strlen(site->token);
    if (strlen(path) < length + 2) {
        return false;
    }
    unsigned differences = path[0] != '/' || path[length + 1] != '/';
    for (size_t i = 0; i < length; i++) {
        differences |= (unsigned)(uint8_t)(path[i + 1] ^ site->token[i]);
    }
    return differences == 0;
}

SiteReply site_refusal(Arena *arena, const Site *site, const SiteRequest *request) {
    if (!request->host || !is_own_address(arena, site, "", request->host)) {
        return text_reply(HTTP_FORBIDDEN, "The Host header does not name this server.\n");
    }
    if (request->origin && !is_own_address(arena, site, "http://", request->origin)) {
        return text_reply(HTTP_FORBIDDEN, "Only the player's own page may ask.\n");
    }
    if (!has_token(site, request->path)) {
        return text_reply(HTTP_FORBIDDEN, "Open the whole link that animc play printed.\n");
    }
    return (SiteReply){0};
}

SiteReply site_too_large(void) {
    return text_reply(HTTP_TOO_LARGE, "A request may hold at most 64 KiB.\n");
}

static SiteReply page_file(const char *name) {
    for (const EmbeddedFile *file = page_files; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            Str extension = str_of(path_extension(name));
            const char *type = str_is(extension, ".js") ? "text/javascript; charset=utf-8"
                                                        : "text/css; charset=utf-8";
            return (SiteReply){HTTP_OK,
                               str_is(extension, ".html") ? "text/html; charset=utf-8" : type,
                               str_of(file->text)};
        }
    }
    return text_reply(HTTP_NOT_FOUND, "There is no such page.\n");
}

static SiteReply picture(PlaySession *session, size_t number) {
    PlaySide *side = &session->sides[number];
    if (number >= session->side_count || !side->good) {
        return text_reply(HTTP_NOT_FOUND, "There is no such picture.\n");
    }
    uint32_t width = 0;
    uint32_t height = 0;
    play_version_size(side->good, &width, &height);
    const uint8_t *rgba = play_version_picture(side->good, side->states.items, session->cursor);
    return (SiteReply){
        HTTP_OK, "application/octet-stream", {(const char *)rgba, (size_t)width * height * 4}};
}

SiteReply site_reply(Arena *arena, const Site *site, const SiteRequest *request) {
    const char *name = request->path + strlen(site->token) + 2;
    bool is_api = strcmp(name, "api") == 0;
    if (strcmp(request->method, is_api ? "POST" : "GET") != 0) {
        return text_reply(HTTP_WRONG_METHOD, is_api ? "Use POST.\n" : "Use GET.\n");
    }
    if (is_api) {
        Buf answer = buf_new(arena);
        bool understood = play_answer(site->session, request->body, &answer);
        return (SiteReply){understood ? HTTP_OK : HTTP_BAD_REQUEST, "application/json",
                           buf_str(&answer)};
    }
    if (strcmp(name, "picture/0") == 0 || strcmp(name, "picture/1") == 0) {
        return picture(site->session, str_ends_with(str_of(name), "1") ? PLAY_OLD : PLAY_NEW);
    }
    return page_file(name[0] == '\0' ? "index.html" : name);
}
