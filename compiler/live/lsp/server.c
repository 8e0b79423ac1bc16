// Checks each message, passes it to its method, and sends what comes of it.
#include "live/lsp/server.h"

#include "live/lsp/request.h"
#include "live/lsp/transport.h"
#include "version.h"

#include <string.h>

// The error codes of JSON-RPC, and two that the protocol adds.
enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803
};

enum { SYNC_INCREMENTAL = 2, MESSAGE_TYPE_ERROR = 1 };

struct LspServer {
    Workspace workspace;
    Stream *out;
    bool is_initialized;
    bool is_shut_down;
    bool has_exited;
    bool takes_symbol_trees;
    bool can_watch_files;
};

typedef enum MethodKind { NOTIFICATION, ABOUT_DOCUMENT, ABOUT_POSITION } MethodKind;

typedef struct Method {
    const char *name;
    MethodKind kind;
    void (*run)(LspRequest *request);
} Method;

static const Method methods[] = {
    {"textDocument/didOpen", NOTIFICATION, lsp_did_open},
    {"textDocument/didChange", NOTIFICATION, lsp_did_change},
    {"textDocument/didClose", NOTIFICATION, lsp_did_close},
    {"workspace/didChangeWatchedFiles", NOTIFICATION, lsp_did_change_files},
    {"textDocument/codeAction", ABOUT_DOCUMENT, lsp_code_actions},
    {"textDocument/documentSymbol", ABOUT_DOCUMENT, lsp_outline},
    {"textDocument/formatting", ABOUT_DOCUMENT, lsp_format},
    {"textDocument/completion", ABOUT_POSITION, lsp_complete},
    {"textDocument/hover", ABOUT_POSITION, lsp_hover},
    {"textDocument/definition", ABOUT_POSITION, lsp_definition},
    {"textDocument/references", ABOUT_POSITION, lsp_references},
    {"textDocument/documentHighlight", ABOUT_POSITION, lsp_highlights},
    {"textDocument/prepareRename", ABOUT_POSITION, lsp_prepare_rename},
    {"textDocument/rename", ABOUT_POSITION, lsp_rename},
};

LspServer *lsp_server_new(const Options *options, Stream *out) {
    Arena *arena = arena_create();
    LspServer *server = ARENA_NEW(arena, LspServer);
    *server = (LspServer){.workspace = {.arena = arena, .options = options}, .out = out};
    return server;
}

void lsp_server_free(LspServer *server) {
    workspace_free(&server->workspace);
    arena_destroy(server->workspace.arena);
}

// ---- Sending ----

static Json *open_message(Arena *arena) {
    Buf *text = ARENA_NEW(arena, Buf);
    *text = buf_new(arena);
    Json *json = ARENA_NEW(arena, Json);
    *json = json_new(text);
    json_open_object(json, NULL);
    json_one_line(json);
    json_string(json, "jsonrpc", "2.0");
    return json;
}

// The id goes back as it was written. Where there is none to answer, it is null.
static Json *open_answer(Arena *arena, const JsonValue *id) {
    Json *json = open_message(arena);
    buf_put(json->out, ", \"id\": ");
    buf_append(json->out, id ? span_text(id->span) : str_of("null"));
    return json;
}

// Leaves "params" open.
static Json *open_call(Arena *arena, const char *method, const char *id) {
    Json *json = open_message(arena);
    if (id) {
        json_string(json, "id", id);
    }
    json_string(json, "method", method);
    json_open_object(json, "params");
    return json;
}

static void send_message(LspServer *server, Json *json) {
    while (json->depth > 0) {
        json_close_object(json);
    }
    lsp_write_frame(server->out, buf_str(json->out));
}

static void send_error(LspServer *server, Arena *arena, const JsonValue *id, int code,
                       const char *message) {
    Json *json = open_answer(arena, id);
    json_open_object(json, "error");
    json_integer(json, "code", code);
    json_string(json, "message", message);
    send_message(server, json);
}

static const char *first_error(const Context *context) {
    return context->diagnostics->list.items[0].message;
}

static void publish_changes(LspServer *server, Arena *arena) {
    Names changed = {0};
    workspace_refresh(&server->workspace, arena, &changed);
    for (uint32_t i = 0; i < changed.list.count; i++) {
        Json *json = open_call(arena, "textDocument/publishDiagnostics", NULL);
        lsp_write_diagnostics(&server->workspace, arena, names_text(&changed, i), json);
        send_message(server, json);
    }
}

// ---- Starting ----

static bool has_capability(const JsonValue *params, const char *area, const char *feature,
                           const char *flag) {
    const JsonValue *value =
        json_get(json_get(json_get(json_get(params, "capabilities"), area), feature), flag);
    return json_is(value, JSON_BOOL) && value->boolean;
}

static void add_folder(Workspace *workspace, const JsonValue *uri) {
    const char *path =
        json_is(uri, JSON_STRING) ? lsp_path_of_uri(workspace->arena, uri->string.data) : NULL;
    if (path) {
        VEC_PUSH(workspace->arena, &workspace->folders, path);
    }
}

static void write_capabilities(Json *json) {
    static const char *const providers[] = {"hoverProvider",          "definitionProvider",
                                            "referencesProvider",     "documentHighlightProvider",
                                            "documentSymbolProvider", "documentFormattingProvider",
                                            "codeActionProvider"};
    json_open_object(json, "capabilities");
    json_string(json, "positionEncoding", "utf-16");
    json_open_object(json, "textDocumentSync");
    json_bool(json, "openClose", true);
    json_integer(json, "change", SYNC_INCREMENTAL);
    json_bool(json, "save", true);
    json_close_object(json);
    for (size_t i = 0; i < COUNT_OF(providers); i++) {
        json_bool(json, providers[i], true);
    }
    json_open_object(json, "renameProvider");
    json_bool(json, "prepareProvider", true);
    json_close_object(json);
    json_open_object(json, "completionProvider");
    json_open_array(json, "triggerCharacters");
    json_string(json, NULL, "\"");
    json_string(json, NULL, "/");
    json_close_array(json);
    json_close_object(json);
    json_close_object(json);
}

static void initialize(LspServer *server, Arena *arena, const JsonValue *id,
                       const JsonValue *params) {
    server->is_initialized = true;
    server->takes_symbol_trees = has_capability(params, "textDocument", "documentSymbol",
                                                "hierarchicalDocumentSymbolSupport");
    server->can_watch_files =
        has_capability(params, "workspace", "didChangeWatchedFiles", "dynamicRegistration");
    const JsonValue *folders = json_get(params, "workspaceFolders");
    for (size_t i = 0; i < json_count(folders); i++) {
        add_folder(&server->workspace, json_get(json_at(folders, i), "uri"));
    }
    if (server->workspace.folders.count == 0) {
        add_folder(&server->workspace, json_get(params, "rootUri"));
    }
    Json *json = open_answer(arena, id);
    json_open_object(json, "result");
    write_capabilities(json);
    json_open_object(json, "serverInfo");
    json_string(json, "name", "animc");
    json_string(json, "version", ANIMC_VERSION);
    send_message(server, json);
}

// Art is saved by other programs, and an include may have any extension.
static void watch_all_files(LspServer *server, Arena *arena) {
    Json *json = open_call(arena, "client/registerCapability", "watch");
    json_open_array(json, "registrations");
    json_open_object(json, NULL);
    json_string(json, "id", "watch");
    json_string(json, "method", "workspace/didChangeWatchedFiles");
    json_open_object(json, "registerOptions");
    json_open_array(json, "watchers");
    json_open_object(json, NULL);
    json_string(json, "globPattern", "**/*");
    json_close_object(json);
    json_close_array(json);
    json_close_object(json);
    json_close_object(json);
    json_close_array(json);
    send_message(server, json);
}

// ---- Receiving ----

static const Method *find_method(const char *name, bool is_notification) {
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (strcmp(methods[i].name, name) == 0 &&
            (methods[i].kind == NOTIFICATION) == is_notification) {
            return &methods[i];
        }
    }
    return NULL;
}

static void answer(LspServer *server, LspRequest *request, const Method *method,
                   const JsonValue *id) {
    Context *context = request->context;
    const char *identity =
        lsp_identity_in(request, json_need(context, request->params, "textDocument", JSON_OBJECT));
    if (method->kind == ABOUT_POSITION) {
        request->position = lsp_read_position(context, request->params, "position");
    }
    request->document = identity ? workspace_find(request->workspace, identity) : NULL;
    request->analysis = request->document ? request->document->analysis : NULL;
    request->json = open_answer(request->arena, id);
    size_t empty_length = request->json->out->length;
    if (request->analysis && diag_error_count(context) == 0) {
        method->run(request);
    }
    if (request->json->out->length == empty_length) {
        json_string(request->json, "result", NULL);
    }
    if (diag_error_count(context) > 0) {
        send_error(server, request->arena, id, INVALID_PARAMS, first_error(context));
    } else if (request->refusal) {
        send_error(server, request->arena, id, REQUEST_FAILED, request->refusal);
    } else {
        send_message(server, request->json);
    }
}

static void receive_request(LspServer *server, LspRequest *request, const char *name,
                            const JsonValue *id) {
    Arena *arena = request->arena;
    const Method *method = find_method(name, false);
    bool is_initialize = strcmp(name, "initialize") == 0;
    if (!server->is_initialized && is_initialize) {
        initialize(server, arena, id, request->params);
    } else if (!server->is_initialized) {
        send_error(server, arena, id, NOT_INITIALIZED, "the first request must be 'initialize'");
    } else if (server->is_shut_down || is_initialize) {
        send_error(server, arena, id, INVALID_REQUEST,
                   server->is_shut_down ? "the server has shut down"
                                        : "the server is initialized already");
    } else if (strcmp(name, "shutdown") == 0) {
        server->is_shut_down = true;
        Json *json = open_answer(arena, id);
        json_string(json, "result", NULL);
        send_message(server, json);
    } else if (!method) {
        send_error(server, arena, id, METHOD_NOT_FOUND,
                   str_format(arena, "there is no method '%.100s'", name));
    } else if (!request->params) {
        send_error(server, arena, id, INVALID_PARAMS, "the request needs the member 'params'");
    } else {
        answer(server, request, method, id);
    }
}

// A notification has no answer, so a fault in one goes to the editor's log.
static void receive_notification(LspServer *server, LspRequest *request, const char *name) {
    server->has_exited |= strcmp(name, "exit") == 0;
    if (!server->is_initialized || server->is_shut_down) {
        return;
    }
    const Method *method = find_method(name, true);
    if (method) {
        method->run(request);
    } else if (strcmp(name, "initialized") == 0 && server->can_watch_files) {
        watch_all_files(server, request->arena);
    } else if (strcmp(name, "textDocument/didSave") == 0) {
        // An editor that watches no files gets its chance to see what other programs have written.
        for (size_t i = 0; !server->can_watch_files && i < server->workspace.analyses.count; i++) {
            server->workspace.analyses.items[i]->is_stale = true;
        }
    }
    if (diag_error_count(request->context) > 0 || (method && !request->params)) {
        Json *json = open_call(request->arena, "window/logMessage", NULL);
        json_integer(json, "type", MESSAGE_TYPE_ERROR);
        json_string(json, "message",
                    str_format(request->arena, "%s was ignored: %s", name,
                               request->params ? first_error(request->context)
                                               : "it needs the member 'params'"));
        send_message(server, json);
    }
    publish_changes(server, request->arena);
}

static void receive(LspServer *server, Context *context, const JsonValue *message) {
    const JsonValue *id = json_get(message, "id");
    const JsonValue *name = json_get(message, "method");
    bool has_valid_id = json_is(id, JSON_NUMBER) || json_is(id, JSON_STRING);
    if (!name && (json_get(message, "result") || json_get(message, "error"))) {
        return; // the editor's answer to watch_all_files
    }
    if (!json_is(name, JSON_STRING) || (id && !has_valid_id)) {
        send_error(server, context->arena, has_valid_id ? id : NULL, INVALID_REQUEST,
                   "a message is an object with a 'method', and any 'id' is a number or a string");
        return;
    }
    LspRequest request = {.context = context,
                          .arena = context->arena,
                          .workspace = &server->workspace,
                          .params = json_get(message, "params"),
                          .takes_symbol_trees = server->takes_symbol_trees};
    if (id) {
        receive_request(server, &request, name->string.data, id);
    } else {
        receive_notification(server, &request, name->string.data);
    }
}

void lsp_server_receive(LspServer *server, Str body) {
    Context *context = context_new(arena_create());
    // Read as bytes: decoding would take a U+FFFD in a document for a fault of the message.
    Source source = {.path = "<message>", .text = body.data, .length = (uint32_t)body.length};
    const JsonValue *message = json_parse(context, span_at(&source, 0, body.length));
    if (message) {
        receive(server, context, message);
    } else {
        send_error(server, context->arena, NULL, PARSE_ERROR, first_error(context));
    }
    arena_destroy(context->arena);
}

bool lsp_server_run(LspServer *server, FILE *in) {
    bool is_lost = false;
    bool has_more = true;
    while (has_more && !server->has_exited && server->out->error == 0) {
        Arena *arena = arena_create();
        LspFrame frame = lsp_read_frame(arena, in, &is_lost);
        if (frame.fault) {
            send_error(server, arena, NULL, PARSE_ERROR, frame.fault);
        }
        if (frame.has_body) {
            lsp_server_receive(server, frame.body);
        }
        has_more = frame.has_body || frame.fault;
        arena_destroy(arena);
    }
    return server->is_shut_down;
}
