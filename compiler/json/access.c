// Finding values in a JSON tree, and reporting those that are not what a reader needs.
#include "json/json.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

// Above this a double cannot hold every whole number, so the file's digits may have been rounded.
#define LARGEST_EXACT_INTEGER 9007199254740991.0

static const char *const kind_names[] = {
    [JSON_NULL] = "null",       [JSON_BOOL] = "true or false", [JSON_NUMBER] = "a number",
    [JSON_STRING] = "a string", [JSON_ARRAY] = "an array",     [JSON_OBJECT] = "an object",
};

bool json_is(const JsonValue *value, JsonKind kind) {
    return value && value->kind == kind;
}

size_t json_count(const JsonValue *array_or_object) {
    bool is_list = json_is(array_or_object, JSON_ARRAY) || json_is(array_or_object, JSON_OBJECT);
    return is_list ? array_or_object->list.count : 0;
}

const JsonValue *json_at(const JsonValue *array_or_object, size_t index) {
    return index < json_count(array_or_object) ? &array_or_object->list.items[index] : NULL;
}

const JsonValue *json_get(const JsonValue *object, const char *key) {
    if (!json_is(object, JSON_OBJECT)) {
        return NULL;
    }
    Str wanted = str_of(key);
    if (object->list.index) {
        return json_at(object, names_find(object->list.index, wanted));
    }
    for (size_t i = 0; i < object->list.count; i++) {
        if (str_equal(object->list.items[i].key->text, wanted)) {
            return &object->list.items[i];
        }
    }
    return NULL;
}

// An array or object is marked at its opening bracket, since it may fill many lines.
static Span place_of(const JsonValue *value) {
    Span span = value->span;
    if (value->kind == JSON_ARRAY || value->kind == JSON_OBJECT) {
        span.length = 1;
    }
    return span;
}

static const char *subject(Context *context, const JsonValue *value) {
    return value->key ? str_format(context->arena, "'%s'", value->key->text.data) : "this value";
}

const JsonValue *json_as(Context *context, const JsonValue *value, JsonKind kind) {
    if (!value || value->kind == kind) {
        return value;
    }
    diag_error(context, place_of(value), "json-value", "%s must be %s, not %s",
               subject(context, value), kind_names[kind], kind_names[value->kind]);
    return NULL;
}

int64_t json_as_integer(Context *context, const JsonValue *value, int64_t least, int64_t most,
                        int64_t fallback) {
    if (!json_as(context, value, JSON_NUMBER)) {
        return fallback;
    }
    double number = value->number;
    if (fabs(number) <= LARGEST_EXACT_INTEGER && number == floor(number) &&
        (int64_t)number >= least && (int64_t)number <= most) {
        return (int64_t)number;
    }
    diag_error(context, value->span, "json-value",
               "%s must be a whole number from %" PRId64 " to %" PRId64 ", not %.*s",
               subject(context, value), least, most, STR_ARG(span_text(value->span)));
    return fallback;
}

double json_as_number(Context *context, const JsonValue *value, double fallback) {
    return json_as(context, value, JSON_NUMBER) ? value->number : fallback;
}

bool json_as_bool(Context *context, const JsonValue *value, bool fallback) {
    return json_as(context, value, JSON_BOOL) ? value->boolean : fallback;
}

const char *json_as_text(Context *context, const JsonValue *value, const char *fallback) {
    if (!json_as(context, value, JSON_STRING)) {
        return fallback;
    }
    if (strlen(value->string.data) != value->string.length) {
        diag_error(context, value->span, "json-value", "%s cannot hold the character \\u0000",
                   subject(context, value));
        return fallback;
    }
    return value->string.data;
}

bool json_as_floats(Context *context, const JsonValue *value, size_t count, float *out) {
    if (!json_as(context, value, JSON_ARRAY)) {
        return false;
    }
    if (value->list.count != count) {
        diag_error(context, place_of(value), "json-value", "%s must hold %s, not %zu",
                   subject(context, value), str_counted(context->arena, count, "number", "numbers"),
                   value->list.count);
        return false;
    }
    const JsonValue *items = value->list.items;
    for (size_t i = 0; i < count; i++) {
        if (!json_as(context, &items[i], JSON_NUMBER)) {
            return false;
        }
        if (fabs(items[i].number) > FLT_MAX) {
            diag_error(context, items[i].span, "json-value",
                       "this number is too large for a float");
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = (float)items[i].number;
    }
    return true;
}

const JsonValue *json_optional(Context *context, const JsonValue *object, const char *key,
                               JsonKind kind) {
    return json_as(context, json_get(json_as(context, object, JSON_OBJECT), key), kind);
}

const JsonValue *json_need(Context *context, const JsonValue *object, const char *key,
                           JsonKind kind) {
    if (!json_as(context, object, JSON_OBJECT)) {
        return NULL;
    }
    const JsonValue *member = json_get(object, key);
    if (!member) {
        diag_error(context, place_of(object), "json-missing", "%s needs the member '%s'",
                   object->key ? subject(context, object) : "this object", key);
    }
    return json_as(context, member, kind);
}

int64_t json_need_integer(Context *context, const JsonValue *object, const char *key, int64_t least,
                          int64_t most) {
    return json_as_integer(context, json_need(context, object, key, JSON_NUMBER), least, most,
                           least);
}

const char *json_need_text(Context *context, const JsonValue *object, const char *key) {
    return json_as_text(context, json_need(context, object, key, JSON_STRING), "");
}
