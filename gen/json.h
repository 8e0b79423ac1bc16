// A JSON writer. `key` is NULL inside an array and at the top. Closing the top ends the line.
#ifndef ANIMC_GEN_JSON_H
#define ANIMC_GEN_JSON_H

#include "base/str.h"

typedef struct Json {
    Buf *out;
    unsigned depth;
    unsigned one_line_depth; // from this depth on nothing breaks the line; 0 for none
    bool has_items;
} Json;

Json json_new(Buf *out);

void json_open_object(Json *json, const char *key);
void json_open_array(Json *json, const char *key);
// Call right after opening, to keep that container on one line.
void json_one_line(Json *json);
void json_close_object(Json *json);
void json_close_array(Json *json);

void json_string(Json *json, const char *key, const char *text); // NULL gives null
void json_integer(Json *json, const char *key, int64_t value);
void json_real(Json *json, const char *key, double value); // null unless finite
void json_float(Json *json, const char *key, float value);
void json_bool(Json *json, const char *key, bool value);

#endif
