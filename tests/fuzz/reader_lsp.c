// Fuzzes the language server. An input that starts with '{' and a quote is a message, and one that
// starts with "Content" is a stream of frames. Any other is a document, in the syntax that it looks
// like, of which everything is asked at one place. Seeds: .set .animc .moa .lsp Vocabulary:
// live/lsp/server.c live/lsp/edits.c live/lsp/places.c live/lsp/complete_gem.c
#include "base/hash.h"
#include "gen/escape.h"
#include "live/lsp/server.h"
#include "reader.h"
#include "json/json.h"

#include <string.h>

// There is no such folder, and it is deeper than the server looks upward, so no real file is read.
#define FOLDER "file:///animc-fuzz/a/b/c/"

static void receive(LspServer *server, const char *message) {
    lsp_server_receive(server, str_of(message));
}

// In a message '@' stands for that folder. One that could spell another URI is passed over.
static bool put_message(Str bytes, Buf *out) {
    for (size_t at = 0; at < bytes.length; at++) {
        buf_append(out, bytes.data[at] == '@' ? str_of(FOLDER) : (Str){bytes.data + at, 1});
        Str rest = {bytes.data + at, bytes.length - at};
        if (str_starts_with(rest, "..") || str_starts_with(rest, "%2") ||
            str_starts_with(rest, "\\u00") || str_starts_with(rest, "e:") ||
            str_starts_with(rest, "E:")) {
            return false;
        }
    }
    return true;
}

static void open_document(LspServer *server, Arena *arena, const char *uri, const char *text) {
    Buf message = buf_new(arena);
    buf_printf(&message,
               "{\"method\":\"textDocument/"
               "didOpen\",\"params\":{\"textDocument\":{\"uri\":\"%s\",\"text\":",
               uri);
    escape_json(&message, text);
    buf_put(&message, "}}}");
    receive(server, buf_text(&message));
}

static void ask_everything(LspServer *server, Arena *arena, Str bytes) {
    static const char *const methods[] = {
        "completion",    "hover",  "definition",     "references", "documentHighlight",
        "prepareRename", "rename", "documentSymbol", "codeAction", "formatting"};
    enum { COLUMNS = 24 };
    size_t lines = 1;
    for (size_t at = 0; at < bytes.length; at++) {
        lines += bytes.data[at] == '\n';
    }
    uint32_t hash = hash32(bytes);
    const char *place = str_format(arena, "{\"line\":%zu,\"character\":%u}", (hash >> 8) % lines,
                                   (unsigned)hash % COLUMNS);
    const char *text = str_copy(arena, bytes);
    const char *uri = str_starts_with(bytes, "Motion") ? FOLDER "a.moa"
                      : strstr(text, "motion")         ? FOLDER "a.animc"
                                                       : FOLDER "a.set";
    open_document(server, arena, uri, text);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        receive(
            server,
            str_format(
                arena,
                "{\"id\":1,\"method\":\"textDocument/"
                "%s\",\"params\":{\"textDocument\":{\"uri\":\"%s\"},"
                "\"position\":%s,\"range\":{\"start\":%s,\"end\":%s},\"newName\":\"new name\"}}",
                methods[i], uri, place, place, place));
    }
}

static void run_stream(LspServer *server, Str bytes) {
    FILE *in = tmpfile();
    if (!in || fwrite(bytes.data, 1, bytes.length, in) != bytes.length ||
        fseek(in, 0, SEEK_SET) != 0) {
        abort();
    }
    lsp_server_run(server, in);
    (void)fclose(in);
}

// Whatever came in, only whole frames of JSON may go out.
static void check_output(Arena *arena, const char *at) {
    while (*at != '\0') {
        char *end = NULL;
        size_t length = strtoul(at + strlen("Content-Length: "), &end, 10);
        Source body = {.path = "", .text = end + strlen("\r\n\r\n"), .length = (uint32_t)length};
        if (!json_get(json_parse(context_new(arena), span_at(&body, 0, length)), "jsonrpc")) {
            abort();
        }
        at = body.text + length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_create();
    Options options = {0};
    Stream out = {.buf = buf_new(arena), .limit = SIZE_MAX};
    LspServer *server = lsp_server_new(&options, &out);
    receive(server,
            "{\"id\":0,\"method\":\"initialize\",\"params\":{\"capabilities\":{\"textDocument\":"
            "{\"documentSymbol\":{\"hierarchicalDocumentSymbolSupport\":true}}}}}");
    Str bytes = {(const char *)data, size};
    Buf message = buf_new(arena);
    bool is_stream = str_starts_with(bytes, "Content");
    if (!is_stream && !str_starts_with(bytes, "{\"")) {
        ask_everything(server, arena, bytes);
    } else if (put_message(bytes, &message)) {
        open_document(server, arena, FOLDER "a.set",
                      "(define \"m\" {anm %0})\r\n{r (\"m\" args \"x\")}");
        (is_stream ? run_stream : lsp_server_receive)(server, buf_str(&message));
    }
    check_output(arena, buf_text(&out.buf));
    lsp_server_free(server);
    arena_destroy(arena);
    return 0;
}
