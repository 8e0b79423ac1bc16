// Feeds JSON tokens to the parser and builds the tree.
//
// Values wait on one stack. An array or object is pushed when it opens, and its items are pushed
// above it. When it closes, the items move to a block of their own, so each is copied only once.
#include "json/parse.h"

#include "base/text/unicode.h"

#include <stdlib.h>
#include <string.h>

// Made by Lemon from grammar/json.y.
void *json_grammarAlloc(void *(*allocate)(size_t));
void json_grammar(void *parser, int kind, JsonToken token, JsonParse *parse);
void json_grammarFree(void *parser, void (*release)(void *));

enum {
    LARGEST_WITHOUT_INDEX = 16, // members of an object that is searched from start to end
    LONGEST_QUOTED = 40,        // bytes of a token that a message repeats
    ESCAPE_LENGTH = 6,          // of \uXXXX
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_COUNT = 0x400,
    FIRST_SUPPLEMENTARY = 0x10000
};

struct JsonParse {
    Context *context;
    Span whole;
    const char *text; // the bytes of `whole`, followed by a NUL
    VEC(JsonValue) stack;
    size_t open[JSON_MAX_DEPTH]; // where each unclosed array or object is on the stack
    size_t depth;
    const JsonKey *key;     // of the value that comes next
    JsonToken previous;     // the token before the one being parsed
    const char *repeats_in; // see json_load_with_repeats; or NULL
    bool failed;
};

static Str text_of(JsonToken token) {
    return (Str){token.begin, (size_t)(token.end - token.begin)};
}

static Span span_of(const JsonParse *parse, JsonToken token) {
    Span span = parse->whole;
    span.offset += (uint32_t)(token.begin - parse->text);
    span.length = (uint32_t)(token.end - token.begin);
    return span;
}

// Only the first error is reported, because the nesting after it is not known.
PRINTF_LIKE(4, 5)
static void fail(JsonParse *parse, Span at, const char *code, const char *format, ...) {
    if (parse->failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = str_vformat(parse->context->arena, format, arguments);
    va_end(arguments);
    diag_error(parse->context, at, code, "%s", message);
    parse->failed = true;
}

static uint32_t code_unit_at(const char *escape) {
    char digits[] = {escape[2], escape[3], escape[4], escape[5], '\0'};
    return (uint32_t)strtoul(digits, NULL, 16);
}

// Reads \uXXXX, or two of them that make a surrogate pair. Half of a pair reads as U+FFFD.
static uint32_t read_unicode_escape(const char **at) {
    uint32_t first = code_unit_at(*at);
    *at += ESCAPE_LENGTH;
    if (first - HIGH_SURROGATE >= 2 * SURROGATE_COUNT) {
        return first;
    }
    bool has_second = first < LOW_SURROGATE && (*at)[0] == '\\' && (*at)[1] == 'u';
    uint32_t low_bits = has_second ? code_unit_at(*at) - LOW_SURROGATE : SURROGATE_COUNT;
    if (low_bits >= SURROGATE_COUNT) {
        return UNICODE_REPLACEMENT;
    }
    *at += ESCAPE_LENGTH;
    return FIRST_SUPPLEMENTARY + (first - HIGH_SURROGATE) * SURROGATE_COUNT + low_bits;
}

static Str without_escapes(Arena *arena, Str raw) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *at = raw.data;
    const char *end = raw.data + raw.length;
    if (!memchr(at, '\\', raw.length)) {
        return (Str){str_copy(arena, raw), raw.length};
    }
    Buf out = buf_new(arena);
    for (const char *escape; (escape = memchr(at, '\\', (size_t)(end - at))) != NULL;) {
        buf_append(&out, (Str){at, (size_t)(escape - at)});
        at = escape;
        if (escape[1] == 'u') {
            utf8_put(&out, read_unicode_escape(&at));
        } else {
            buf_char(&out, meanings[strchr(letters, escape[1]) - letters]);
            at += 2;
        }
    }
    buf_append(&out, (Str){at, (size_t)(end - at)});
    return (Str){buf_text(&out), out.length};
}

// A decoded source has U+FFFD in place of each bad byte. A binary source has the byte itself.
static void check_encoding(JsonParse *parse, Str raw) {
    bool is_decoded = parse->whole.source->encoding != NULL;
    for (size_t at = 0; at < raw.length;) {
        size_t length = (uint8_t)raw.data[at] < 0x80 ? 1 : utf8_length_at(raw, at);
        Str character = {raw.data + at, length};
        if (length == 0 || (is_decoded && length > 1 && str_is(character, SOURCE_REPLACEMENT))) {
            JsonToken bad = {character.data, character.data + (length ? length : 1)};
            fail(parse, span_of(parse, bad), "encoding", "this byte is not text in %s",
                 is_decoded ? parse->whole.source->encoding : "UTF-8");
            return;
        }
        at += length;
    }
}

static Str read_string(JsonParse *parse, JsonToken token) {
    Str raw = text_of((JsonToken){token.begin + 1, token.end - 1});
    check_encoding(parse, raw);
    return without_escapes(parse->context->arena, raw);
}

static JsonValue *push(JsonParse *parse, JsonKind kind, JsonToken token) {
    VEC_PUSH(parse->context->arena, &parse->stack,
             (JsonValue){.kind = kind, .span = span_of(parse, token), .key = parse->key});
    parse->key = NULL;
    return &VEC_LAST(&parse->stack);
}

void json_parse_scalar(JsonParse *parse, JsonKind kind, JsonToken token) {
    JsonValue *value = push(parse, kind, token);
    if (kind == JSON_BOOL) {
        value->boolean = *token.begin == 't';
    } else if (kind == JSON_STRING) {
        value->string = read_string(parse, token);
    } else if (kind == JSON_NUMBER && !str_to_real(text_of(token), &value->number)) {
        fail(parse, value->span, "limit", "this number is too large or too long");
    }
}

void json_parse_key(JsonParse *parse, JsonToken token) {
    JsonKey *key = ARENA_NEW(parse->context->arena, JsonKey);
    *key = (JsonKey){read_string(parse, token), span_of(parse, token)};
    parse->key = key;
}

void json_parse_open(JsonParse *parse, JsonKind kind, JsonToken bracket) {
    if (parse->depth == JSON_MAX_DEPTH) {
        fail(parse, span_of(parse, bracket), "limit",
             "arrays and objects are nested more than %d deep", JSON_MAX_DEPTH);
        return;
    }
    parse->open[parse->depth++] = parse->stack.count;
    push(parse, kind, bracket);
}

// The first member with the same key as member `last`, which may be that member itself.
static size_t first_with_key(Arena *arena, const JsonValue *members, size_t last, Names *index) {
    Str key = members[last].key->text;
    if (index) {
        return names_add(arena, index, key, NULL);
    }
    size_t first = 0;
    while (!str_equal(members[first].key->text, key)) {
        first++;
    }
    return first;
}

static void index_members(JsonParse *parse, JsonValue *object) {
    Arena *arena = parse->context->arena;
    const JsonValue *members = object->list.items;
    Names *index = object->list.count > LARGEST_WITHOUT_INDEX ? ARENA_NEW(arena, Names) : NULL;
    for (size_t i = 0; i < object->list.count && !parse->failed; i++) {
        size_t first = first_with_key(arena, members, i, index);
        if (first != i) {
            fail(parse, members[i].key->span, "duplicate", "this object has the key '%s' twice",
                 members[i].key->text.data);
            diag_note(parse->context, members[first].key->span, "the first is here");
        }
    }
    object->list.index = index;
}

void json_parse_close(JsonParse *parse, JsonToken bracket) {
    if (parse->failed) {
        return;
    }
    size_t at = parse->open[--parse->depth];
    JsonValue *value = &parse->stack.items[at];
    value->span.length = span_of(parse, bracket).offset + 1 - value->span.offset;
    value->list.count = parse->stack.count - at - 1;
    value->list.items =
        arena_copy(parse->context->arena, value + 1, value->list.count, sizeof *value);
    parse->stack.count = at + 1;
    bool may_repeat = parse->repeats_in && parse->depth == 1 && value->key &&
                      str_is(value->key->text, parse->repeats_in);
    if (value->kind == JSON_OBJECT && !may_repeat) {
        index_members(parse, value);
    }
}

static void fail_at_token(JsonParse *parse, JsonToken found, const char *rest) {
    Str text = text_of(found);
    if (text.length > LONGEST_QUOTED || !utf8_is_valid(text)) {
        fail(parse, span_of(parse, found), "syntax", "unexpected text%s", rest);
    } else {
        fail(parse, span_of(parse, found), "syntax", "unexpected '%.*s'%s", STR_ARG(text), rest);
    }
}

// What the grammar allows after the previous token, as the end of a message.
static const char *expectation(const JsonParse *parse, const JsonValue *open) {
    char previous = parse->previous.begin ? *parse->previous.begin : ':';
    bool in_object = open && open->kind == JSON_OBJECT;
    if (in_object && (previous == '{' || previous == ',')) {
        return "; expected a key in double quotes";
    }
    if (previous == ':' || previous == '[' || previous == ',') {
        return "; expected a value";
    }
    if (parse->key) {
        return "; expected ':'";
    }
    if (!open) {
        return " after the end of the JSON value";
    }
    return in_object ? "; expected ',' or '}'" : "; expected ',' or ']'";
}

void json_parse_syntax_error(JsonParse *parse, JsonToken found) {
    const JsonValue *open =
        parse->depth ? &parse->stack.items[parse->open[parse->depth - 1]] : NULL;
    if (found.begin != found.end) {
        fail_at_token(parse, found, expectation(parse, open));
    } else if (open) {
        fail(parse, open->span, "syntax", "the text ends before this %s is closed",
             open->kind == JSON_OBJECT ? "object" : "array");
    } else {
        fail(parse, span_of(parse, found), "syntax", "expected a JSON value, but there is none");
    }
}

static void fail_in_lexer(JsonParse *parse, int kind, JsonToken token) {
    Span span = span_of(parse, token);
    if (kind == JSON_TOKEN_BAD_WORD) {
        fail_at_token(parse, token, "; it is not a JSON number, true, false or null");
    } else if (kind == JSON_TOKEN_BAD_ESCAPE) {
        fail(parse, span, "syntax", "this is no escape of JSON; write a backslash as \\\\");
    } else if (kind == JSON_TOKEN_BAD_IN_STRING) {
        fail(parse, span, "syntax", "a string cannot hold this control character; write \\u%04x",
             (unsigned)*token.begin);
    } else if (kind == JSON_TOKEN_OPEN_STRING) {
        fail(parse, span, "syntax", "this string is not closed on its line");
    } else if (*token.begin > ' ' && *token.begin <= '~') {
        fail_at_token(parse, token, *token.begin == '/' ? "; JSON has no comments" : "");
    } else {
        fail(parse, span, "syntax", "unexpected character (code %d)", (uint8_t)*token.begin);
    }
}

static void feed(JsonParse *parse, void *parser) {
    const char *cursor = parse->text;
    int kind = 0;
    do {
        JsonToken token;
        kind = json_lex(&cursor, &token);
        bool is_inner_nul = kind == JSON_TOKEN_END && cursor != parse->text + parse->whole.length;
        if (kind < 0 || is_inner_nul) {
            fail_in_lexer(parse, kind, token);
        } else {
            json_grammar(parser, kind, token, parse);
        }
        parse->previous = token;
    } while (kind != JSON_TOKEN_END && !parse->failed);
}

static const JsonValue *parse_text(Context *context, Span text, const char *repeats_in) {
    JsonParse parse = {.context = context, .whole = text, .repeats_in = repeats_in};
    bool ends_with_nul = text.source->encoding && text.offset + text.length == text.source->length;
    parse.text = ends_with_nul ? span_text(text).data : str_copy(context->arena, span_text(text));
    void *parser = json_grammarAlloc(malloc);
    if (!parser) {
        diag_trouble(context, "memory", "out of memory");
        return NULL;
    }
    feed(&parse, parser);
    json_grammarFree(parser, free);
    return parse.failed ? NULL : parse.stack.items;
}

const JsonValue *json_parse(Context *context, Span text) {
    return parse_text(context, text, NULL);
}

const JsonValue *json_load_with_repeats(Context *context, const char *path, Span named_at,
                                        const char *member) {
    const Source *source =
        source_load(context, path, named_at, (TextRules){.home_encoding = "UTF-8"});
    return source ? parse_text(context, span_at(source, 0, source->length), member) : NULL;
}

const JsonValue *json_load(Context *context, const char *path, Span named_at) {
    return json_load_with_repeats(context, path, named_at, NULL);
}
