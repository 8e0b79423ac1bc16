// Converts between the compiler's paths and offsets, and the protocol's URIs and positions.
#include "live/lsp/places.h"

#include "base/system/os.h"
#include "base/system/path.h"

#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool starts_with_drive(const char *path) {
    return strspn(path, LETTERS) == 1 && path[1] == ':';
}

const char *lsp_path_of_uri(Arena *arena, const char *uri) {
    static const char scheme[] = "file:";
    if (strlen(uri) < strlen(scheme) || !str_is_any_case((Str){uri, strlen(scheme)}, scheme)) {
        return NULL;
    }
    const char *at = uri + strlen(scheme);
    // Any other host stays, as in the Windows path //host/share.
    if (str_starts_with(str_of(at), "///") || str_starts_with(str_of(at), "//localhost/")) {
        at = strchr(at + 2, '/');
    }
    Buf path = buf_new(arena);
    for (; *at != '\0'; at++) {
        char byte = *at;
        if (byte == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        buf_char(&path, byte);
    }
    const char *text = buf_text(&path);
    if (text[0] != '/' || strlen(text) != path.length) {
        return NULL;
    }
    return starts_with_drive(text + 1) ? text + 1 : text;
}

const char *lsp_uri_of_path(Arena *arena, const char *path) {
    Buf uri = buf_new(arena);
    buf_put(&uri, str_starts_with(str_of(path), "//") ? "file:" : "file://");
    buf_put(&uri, path[0] != '/' ? "/" : "");
    for (; *path != '\0'; path++) {
        if (strchr(LETTERS "0123456789/-._~:", *path)) {
            buf_char(&uri, *path);
        } else {
            buf_printf(&uri, "%%%02X", (unsigned)(uint8_t)*path);
        }
    }
    return buf_text(&uri);
}

const char *lsp_identity(Arena *arena, const char *path) {
    const char *real = os_real_path(arena, path);
    if (real) {
        return real;
    }
    const char *folder = os_real_path(arena, path_folder(arena, path));
    return folder ? path_join(arena, folder, path_name(path)) : str_copy(arena, str_of(path));
}

// A character counts at its first byte, and one of four bytes takes two code units.
static uint32_t code_units(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80 ? 0 : (uint8_t)byte >= 0xF0 ? 2 : 1;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

size_t lsp_offset_of(Str text, LspPosition position) {
    size_t at = 0;
    for (uint32_t line = 0; line < position.line && at < text.length; at++) {
        bool starts_pair =
            text.data[at] == '\r' && at + 1 < text.length && text.data[at + 1] == '\n';
        line += is_line_end(text.data[at]) && !starts_pair;
    }
    for (uint32_t units = 0; at < text.length && !is_line_end(text.data[at]); at++) {
        units += code_units(text.data[at]);
        if (units > position.character) {
            break;
        }
    }
    return at;
}

bool lsp_has_surrogates(Str text) {
    bool has = false;
    for (size_t at = 0; at < text.length; at++) {
        has |= code_units(text.data[at]) == 2;
    }
    return has;
}

static LspPosition position_at(const Source *source, size_t offset, bool has_surrogates) {
    offset = offset < source->length ? offset : source->length;
    Position place = span_position(span_at(source, offset, 0));
    LspPosition position = {place.line - 1, place.column - 1};
    for (; has_surrogates && offset > 0 && source->text[offset - 1] != '\n'; offset--) {
        position.character += code_units(source->text[offset - 1]) == 2;
    }
    return position;
}

LspRange lsp_range_of(Span span, bool has_surrogates) {
    if (!span.source || !span.source->encoding) {
        return (LspRange){{0, 0}, {0, 0}};
    }
    return (LspRange){position_at(span.source, span.offset, has_surrogates),
                      position_at(span.source, (size_t)span.offset + span.length, has_surrogates)};
}

LspPosition lsp_read_position(Context *context, const JsonValue *object, const char *key) {
    const JsonValue *position = json_need(context, object, key, JSON_OBJECT);
    uint32_t line = (uint32_t)json_need_integer(context, position, "line", 0, UINT32_MAX);
    return (LspPosition){
        line, (uint32_t)json_need_integer(context, position, "character", 0, UINT32_MAX)};
}

LspRange lsp_read_range(Context *context, const JsonValue *object) {
    const JsonValue *value = json_need(context, object, "range", JSON_OBJECT);
    LspRange range = {.start = lsp_read_position(context, value, "start")};
    range.end = lsp_read_position(context, value, "end");
    if (value && lsp_compare_positions(range.start, range.end) > 0) {
        diag_error(context, value->span, "json-value", "the range ends before it starts");
    }
    return range;
}

static void write_position(Json *json, const char *key, LspPosition position) {
    json_open_object(json, key);
    json_integer(json, "line", position.line);
    json_integer(json, "character", position.character);
    json_close_object(json);
}

void lsp_write_range(Json *json, const char *key, LspRange range) {
    json_open_object(json, key);
    write_position(json, "start", range.start);
    write_position(json, "end", range.end);
    json_close_object(json);
}

int lsp_compare_positions(LspPosition a, LspPosition b) {
    return a.line != b.line ? COMPARE(a.line, b.line) : COMPARE(a.character, b.character);
}
