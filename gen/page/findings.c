#include "gen/page/findings.h"

#include "base/system/path.h"
#include "gen/json.h"
#include "version.h"

#include <string.h>

static const char *level_of(const Context *context, const Diagnostic *diagnostic) {
    return diag_severity(context, diagnostic) == SEVERITY_ERROR ? "error" : "warning";
}

static void put_range(Json *json, Span span, const char *const keys[4]) {
    Position start = span_position(span);
    Position end = span_position(span_at(span.source, (size_t)span.offset + span.length, 0));
    json_integer(json, keys[0], start.line);
    json_integer(json, keys[1], start.column);
    json_integer(json, keys[2], end.line);
    json_integer(json, keys[3], end.column);
}

static void put_place(Json *json, Span span) {
    static const char *const keys[] = {"line", "column", "end_line", "end_column"};
    json_string(json, "file", span.source ? span.source->path : NULL);
    if (span.source && span.source->encoding) {
        put_range(json, span, keys);
    } else if (span.source) {
        json_integer(json, "byte", span.offset);
    }
}

void findings_json(const Context *context, Buf *out) {
    size_t count = 0;
    size_t omitted = 0;
    const Diagnostic **shown = diag_shown(context, &count, &omitted);
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_open_array(&json, "diagnostics");
    for (size_t i = 0; i < count; i++) {
        json_open_object(&json, NULL);
        json_string(&json, "severity", level_of(context, shown[i]));
        json_string(&json, "code", shown[i]->code);
        json_string(&json, "message", shown[i]->message);
        put_place(&json, shown[i]->span);
        size_t note_count = 0;
        const Note *notes = diag_notes(context->arena, shown[i], &note_count);
        json_open_array(&json, "notes");
        for (size_t j = 0; j < note_count; j++) {
            json_open_object(&json, NULL);
            json_one_line(&json);
            json_string(&json, "message", notes[j].message);
            put_place(&json, notes[j].span);
            json_close_object(&json);
        }
        json_close_array(&json);
        if (shown[i]->misspelt.source) {
            json_open_object(&json, "fix");
            json_one_line(&json);
            json_string(&json, "text", shown[i]->suggestion);
            put_place(&json, shown[i]->misspelt);
            json_close_object(&json);
        }
        json_close_object(&json);
    }
    json_close_array(&json);
    json_integer(&json, "omitted", (int64_t)omitted);
    json_close_object(&json);
}

static const char *uri_of(Arena *arena, const char *path) {
    static const char unreserved[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    Buf uri = buf_new(arena);
    if (path_is_absolute(path)) {
        buf_put(&uri, path[0] == '/' ? "file://" : "file:///");
    }
    for (const char *at = path; *at; at++) {
        if (strchr(unreserved, *at) || (at == path + 1 && *at == ':' && path_is_absolute(path))) {
            buf_char(&uri, *at);
        } else {
            buf_printf(&uri, "%%%02X", (unsigned)(uint8_t)*at);
        }
    }
    return buf_text(&uri);
}

// In a SARIF message a single brace opens a placeholder, so literal ones are doubled.
static void put_text(Json *json, const char *key, const char *text) {
    Buf literal = buf_new(json->out->arena);
    for (; *text; text++) {
        buf_repeat(&literal, *text, *text == '{' || *text == '}' ? 2 : 1);
    }
    json_open_object(json, key);
    json_one_line(json);
    json_string(json, "text", buf_text(&literal));
    json_close_object(json);
}

static void put_location(Json *json, Span span) {
    static const char *const keys[] = {"startLine", "startColumn", "endLine", "endColumn"};
    json_open_object(json, "physicalLocation");
    json_one_line(json);
    json_open_object(json, "artifactLocation");
    json_string(json, "uri", uri_of(json->out->arena, span.source->path));
    json_close_object(json);
    json_open_object(json, "region");
    if (span.source->encoding) {
        put_range(json, span, keys);
    } else {
        json_integer(json, "byteOffset", span.offset);
    }
    json_close_object(json);
    json_close_object(json);
}

// A note with a place is a related location; one without joins the message.
static void put_result(const Context *context, Json *json, const Diagnostic *diagnostic) {
    json_open_object(json, NULL);
    json_string(json, "ruleId", diagnostic->code);
    json_string(json, "level", level_of(context, diagnostic));
    json_open_array(json, "locations");
    if (diagnostic->span.source) {
        json_open_object(json, NULL);
        put_location(json, diagnostic->span);
        json_close_object(json);
    }
    json_close_array(json);
    size_t count = 0;
    const Note *notes = diag_notes(context->arena, diagnostic, &count);
    Buf message = buf_new(context->arena);
    buf_put(&message, diagnostic->message);
    json_open_array(json, "relatedLocations");
    for (size_t i = 0; i < count; i++) {
        if (!notes[i].span.source) {
            buf_printf(&message, "; %s", notes[i].message);
            continue;
        }
        json_open_object(json, NULL);
        json_integer(json, "id", (int64_t)i);
        put_text(json, "message", notes[i].message);
        put_location(json, notes[i].span);
        json_close_object(json);
    }
    json_close_array(json);
    put_text(json, "message", buf_text(&message));
    json_close_object(json);
}

static void put_tool(Json *json, const WarningSpec *const *warnings, size_t count) {
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_string(json, "name", "animc");
    json_string(json, "version", ANIMC_VERSION);
    json_open_array(json, "rules");
    for (size_t i = 0; i < count; i++) {
        json_open_object(json, NULL);
        json_one_line(json);
        json_string(json, "id", warnings[i]->code);
        put_text(json, "shortDescription", warnings[i]->summary);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
    json_close_object(json);
}

void findings_sarif(const Context *context, const WarningSpec *const *warnings, size_t count,
                    Buf *out) {
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_string(&json, "version", "2.1.0");
    json_open_array(&json, "runs");
    json_open_object(&json, NULL);
    put_tool(&json, warnings, count);
    json_string(&json, "columnKind", "unicodeCodePoints");
    size_t shown_count = 0;
    size_t omitted = 0;
    const Diagnostic **shown = diag_shown(context, &shown_count, &omitted);
    json_open_array(&json, "results");
    for (size_t i = 0; i < shown_count; i++) {
        put_result(context, &json, shown[i]);
    }
    json_close_array(&json);
    json_open_object(&json, "properties");
    json_one_line(&json);
    json_integer(&json, "omitted", (int64_t)omitted);
    json_close_object(&json);
    json_close_object(&json);
    json_close_array(&json);
    json_close_object(&json);
}
