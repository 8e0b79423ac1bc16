// Fuzzes the JSON reader alone, as text and as a chunk of a binary file.
// Seeds: .json
// Vocabulary: json/parse.c
#include "reader.h"
#include "json/json.h"

#include <string.h>

// Every member can be found by its key, and lies inside what holds it.
static void check_tree(const JsonValue *value) {
    for (size_t i = 0; i < json_count(value); i++) {
        const JsonValue *item = json_at(value, i);
        bool has_plain_key = item->key && strlen(item->key->text.data) == item->key->text.length;
        if ((has_plain_key && json_get(value, item->key->text.data) != item) ||
            item->span.offset <= value->span.offset ||
            item->span.offset + item->span.length >= value->span.offset + value->span.length) {
            abort();
        }
        check_tree(item);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.json", data, size);
    const JsonValue *text = json_load(context, "input.json", (Span){0});
    Source binary = {.path = "input.bin", .text = (const char *)data, .length = (uint32_t)size};
    const JsonValue *chunk = json_parse(context, span_at(&binary, 0, size));
    check_tree(text);
    check_tree(chunk);
    return reader_end(context, text && chunk);
}
