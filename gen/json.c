#include "gen/json.h"

#include "base/real.h"
#include "gen/escape.h"

#include <math.h>

Json json_new(Buf *out) {
    return (Json){.out = out};
}

static void break_line(const Json *json) {
    buf_char(json->out, '\n');
    buf_repeat(json->out, ' ', 2 * (size_t)json->depth);
}

static void start_value(Json *json, const char *key) {
    if (json->has_items) {
        buf_put(json->out, json->one_line_depth != 0 ? ", " : ",");
    }
    if (json->depth != 0 && json->one_line_depth == 0) {
        break_line(json);
    }
    if (key) {
        escape_json(json->out, key);
        buf_put(json->out, ": ");
    }
    json->has_items = true;
}

static void open_container(Json *json, const char *key, char bracket) {
    start_value(json, key);
    buf_char(json->out, bracket);
    json->depth++;
    json->has_items = false;
}

static void close_container(Json *json, char bracket) {
    json->depth--;
    if (json->has_items && json->one_line_depth == 0) {
        break_line(json);
    }
    buf_char(json->out, bracket);
    if (json->depth < json->one_line_depth) {
        json->one_line_depth = 0;
    }
    json->has_items = json->depth != 0;
    buf_put(json->out, json->depth == 0 ? "\n" : "");
}

void json_open_object(Json *json, const char *key) {
    open_container(json, key, '{');
}

void json_open_array(Json *json, const char *key) {
    open_container(json, key, '[');
}

void json_one_line(Json *json) {
    if (json->one_line_depth == 0) {
        json->one_line_depth = json->depth;
    }
}

void json_close_object(Json *json) {
    close_container(json, '}');
}

void json_close_array(Json *json) {
    close_container(json, ']');
}

void json_string(Json *json, const char *key, const char *text) {
    start_value(json, key);
    if (text) {
        escape_json(json->out, text);
    } else {
        buf_put(json->out, "null");
    }
}

void json_integer(Json *json, const char *key, int64_t value) {
    start_value(json, key);
    buf_integer(json->out, value);
}

void json_real(Json *json, const char *key, double value) {
    start_value(json, key);
    if (fabs(value) < HUGE_VAL) {
        real_put_double(json->out, value);
    } else {
        buf_put(json->out, "null");
    }
}

void json_float(Json *json, const char *key, float value) {
    start_value(json, key);
    if (fabsf(value) < HUGE_VALF) {
        real_put_float(json->out, value);
    } else {
        buf_put(json->out, "null");
    }
}

void json_bool(Json *json, const char *key, bool value) {
    start_value(json, key);
    buf_put(json->out, value ? "true" : "false");
}
