// Reads JSON (RFC 8259) into a tree whose values know their place. gen/json.h is the writer.
//
// A reader asks for what it needs, and the helpers report what is wrong or missing:
//
//     const JsonValue *top = json_load(context, path, named_at);
//     const JsonValue *frames = json_need(context, top, "frames", JSON_ARRAY);
//     for (size_t i = 0; i < json_count(frames); i++) {
//         int64_t width = json_need_integer(context, json_at(frames, i), "w", 1, 4096);
//     }
//
// Every function accepts NULL for a value, and then reports nothing, because NULL stands for a
// member that is optional or whose fault was already reported. So a reader can ask for several
// things in a row, and then look once at diag_error_count().
#ifndef ANIMC_JSON_JSON_H
#define ANIMC_JSON_JSON_H

#include "base/diag.h"

// Readers may walk the tree by recursion, and the parser's stack has a fixed size.
#define JSON_MAX_DEPTH 128

typedef enum JsonKind {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} JsonKind;

// The name of an object's member.
typedef struct JsonKey {
    Str text; // without escapes, and followed by a NUL
    Span span;
} JsonKey;

typedef struct JsonValue {
    JsonKind kind;
    Span span;
    const JsonKey *key; // NULL unless the value is a member of an object
    union {
        bool boolean;
        double number; // always finite
        Str string;    // valid UTF-8 without escapes, followed by a NUL; "\u0000" puts one inside
        struct {
            const struct JsonValue *items; // an array's items or an object's members, in file order
            size_t count;
            const Names *index; // the keys of an object that is too large to search
        } list;
    };
} JsonValue;

// These report the first syntax error, or a key that an object has twice, and return NULL.
// `text` may be a part of a binary source, such as a chunk of a .glb file.
const JsonValue *json_parse(Context *context, Span text);
const JsonValue *json_load(Context *context, const char *path, Span named_at);
// The same, but the object that is the top's `member` may have a key twice. Read it by position.
const JsonValue *json_load_with_repeats(Context *context, const char *path, Span named_at,
                                        const char *member);

// Look-ups that report nothing. They give NULL, or 0, for a value of another kind.
const JsonValue *json_get(const JsonValue *object, const char *key);
const JsonValue *json_at(const JsonValue *array_or_object, size_t index);
size_t json_count(const JsonValue *array_or_object);
bool json_is(const JsonValue *value, JsonKind kind);

// The value itself if it has this kind. Otherwise it is reported, and the result is NULL.
const JsonValue *json_as(Context *context, const JsonValue *value, JsonKind kind);
// These give `fallback` for NULL, and for a value that they report.
int64_t json_as_integer(Context *context, const JsonValue *value, int64_t least, int64_t most,
                        int64_t fallback);
double json_as_number(Context *context, const JsonValue *value, double fallback);
bool json_as_bool(Context *context, const JsonValue *value, bool fallback);
// A string that holds a NUL is reported.
const char *json_as_text(Context *context, const JsonValue *value, const char *fallback);
// An array of exactly `count` numbers that fit a float. `out` is written only on success.
bool json_as_floats(Context *context, const JsonValue *value, size_t count, float *out);

// A member that may be absent. It is reported if it has another kind, or if `object` is none.
const JsonValue *json_optional(Context *context, const JsonValue *object, const char *key,
                               JsonKind kind);
// A member that must be there. After a report the results are NULL, `least` and "".
const JsonValue *json_need(Context *context, const JsonValue *object, const char *key,
                           JsonKind kind);
int64_t json_need_integer(Context *context, const JsonValue *object, const char *key, int64_t least,
                          int64_t most);
const char *json_need_text(Context *context, const JsonValue *object, const char *key);

#endif
