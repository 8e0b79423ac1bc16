// A counted set of warnings.
#include "base/known_warnings.h"

#include "base/hash.h"
#include "base/system/path.h"

#include <string.h>

// Of a very long line, only this much on each side of the warning counts.
enum { LINE_REACH = 200 };

struct KnownWarnings {
    Arena *arena;
    Names keys;
    VEC(size_t) counts; // by key
};

KnownWarnings *known_warnings_new(Arena *arena) {
    KnownWarnings *known = ARENA_NEW(arena, KnownWarnings);
    known->arena = arena;
    return known;
}

static Str line_of(Span span) {
    if (!span.source || !span.source->encoding) {
        return str_of("");
    }
    const char *text = span.source->text;
    size_t begin = span.offset;
    size_t end = span.offset;
    while (begin > 0 && text[begin - 1] != '\n' && span.offset - begin < LINE_REACH) {
        begin--;
    }
    while (end < span.source->length && text[end] != '\n' && end - span.offset < LINE_REACH) {
        end++;
    }
    return str_trim((Str){text + begin, end - begin});
}

// A path, "file:12" or the number after "line", all of which differ between two versions.
static bool names_a_place(Str word, Str word_before) {
    const char *colon = memchr(word.data, ':', word.length);
    return memchr(word.data, '/', word.length) || (colon && colon[1] >= '0' && colon[1] <= '9') ||
           str_is(word_before, "line");
}

static uint64_t key_of(Span span, const char *code, const char *message) {
    Arena *scratch = arena_create();
    Buf key = buf_new(scratch);
    Str line = line_of(span);
    // A warning about a whole file stands at its start, whatever is written there.
    bool about_file = span.offset == 0 && span.length == 0;
    buf_printf(&key, "%s\n%s\n%.*s\n", code, span.source ? path_name(span.source->path) : "",
               about_file ? 0 : (int)line.length, line.data);
    for (Str before = {0}; *message; message += *message == ' ') {
        Str word = {message, strcspn(message, " ")};
        buf_append(&key, names_a_place(word, before) ? str_of("@") : word);
        message += word.length;
        before = word;
    }
    uint64_t hash = hash64(buf_str(&key));
    arena_destroy(scratch);
    return hash;
}

void known_warnings_add(KnownWarnings *known, Span span, const char *code, const char *message) {
    uint64_t key = key_of(span, code, message);
    bool added = false;
    uint32_t number =
        names_add(known->arena, &known->keys, (Str){(const char *)&key, sizeof key}, &added);
    if (added) {
        VEC_PUSH(known->arena, &known->counts, 0);
    }
    known->counts.items[number]++;
}

bool known_warnings_take(KnownWarnings *known, Span span, const char *code, const char *message) {
    uint64_t key = key_of(span, code, message);
    uint32_t number = names_find(&known->keys, (Str){(const char *)&key, sizeof key});
    if (number == NAME_NONE || known->counts.items[number] == 0) {
        return false;
    }
    known->counts.items[number]--;
    return true;
}
