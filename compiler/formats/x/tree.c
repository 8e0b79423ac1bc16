// Checks the header of a DirectX file, feeds its tokens to the parser and builds the tree.
#include "formats/x/tree.h"

#include <stdlib.h>
#include <string.h>

// Made by Lemon from grammar/xfile.y.
void *x_grammarAlloc(void *(*allocate)(size_t));
void x_grammar(void *parser, int kind, XToken token, XParse *parse);
void x_grammarFree(void *parser, void (*release)(void *));

Str x_text(XToken token) {
    return (Str){token.begin, (size_t)(token.end - token.begin)};
}

bool x_is(const XObject *object, const char *type) {
    return str_is_any_case(x_text(object->type), type);
}

bool x_is_reference(const XObject *object) {
    return object->type.begin == object->type.end;
}

XToken x_unquoted(XToken string) {
    return (XToken){string.begin + 1, string.end - 1};
}

// One syntax error is all that is reported: past it the nesting of objects is anyone's guess.
PRINTF_LIKE(4, 5)
static void fail(XParse *parse, XToken at, const char *code, const char *format, ...) {
    if (parse->failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = str_vformat(parse->context->arena, format, arguments);
    va_end(arguments);
    diag_error(parse->context, x_span(parse->text, at), code, "%s", message);
    parse->failed = true;
}

bool x_check_encoding(Context *context, const XText *text, XToken token) {
    const size_t size = sizeof SOURCE_REPLACEMENT - 1;
    for (const char *at = token.begin; at < token.end; at++) {
        if (str_starts_with(x_text((XToken){at, token.end}), SOURCE_REPLACEMENT)) {
            diag_error(context, x_span(text, (XToken){at, at + size}), "encoding",
                       "this byte is not text in %s; name the encoding with --encoding",
                       text->source->encoding);
            return false;
        }
    }
    return true;
}

// Exporters write the artist's paths and notes in any code page. That matters only in a name that
// reaches the model; the readers check the strings that they use.
static void check_names(XParse *parse, const XObject *object) {
    static const char *const named[] = {"", "Frame", "Mesh", "Material", "AnimationSet"};
    bool name_is_used = false;
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        name_is_used = name_is_used || x_is(object, named[i]);
    }
    parse->failed = parse->failed || !x_check_encoding(parse->context, parse->text, object->type) ||
                    (name_is_used && !x_check_encoding(parse->context, parse->text, object->name));
}

static XObject *add_child(XParse *parse, XToken type, XToken name) {
    if (++parse->object_count > X_MAX_OBJECTS) {
        fail(parse, type, "limit", "the file has more than %d objects", X_MAX_OBJECTS);
    }
    XObject *parent = parse->open;
    XObject *child = ARENA_NEW(parse->context->arena, XObject);
    *child = (XObject){.type = type, .name = name, .end = name.end, .parent = parent};
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
    check_names(parse, child);
    return child;
}

void x_open(XParse *parse, XToken type, XToken name, XToken brace) {
    if (++parse->depth > X_MAX_DEPTH) {
        fail(parse, type, "limit", "objects are nested more than %d deep", X_MAX_DEPTH);
    }
    parse->open = add_child(parse, type, name);
    parse->open->values = brace.end;
    parse->heading = (XToken){0};
}

void x_close(XParse *parse, XToken brace) {
    parse->open->end = brace.begin;
    parse->open = parse->open->parent;
    parse->depth--;
}

void x_value(XParse *parse, XToken value) {
    XObject *object = parse->open;
    if (!object->first_child) {
        object->value_count++;
    } else if (!object->late_value) {
        object->late_value = value.begin;
    }
}

void x_guid(XParse *parse, XToken guid) {
    parse->open->guid = guid;
}

void x_reference(XParse *parse, XToken name, XToken guid) {
    add_child(parse, (XToken){name.begin, name.begin}, name)->guid = guid;
}

void x_surplus_brace(XParse *parse, XToken brace) {
    diag_warning(parse->context, x_span(parse->text, brace), "model-repaired",
                 "this '}' closes nothing, and is ignored");
}

void x_syntax_error(XParse *parse, XToken found) {
    if (!parse->failed && !x_check_encoding(parse->context, parse->text, parse->heading)) {
        parse->failed = true;
    } else if (parse->heading.begin) {
        fail(parse, parse->heading, "syntax",
             "'%.*s' is neither a value nor the start of an object, 'Type name {'",
             STR_ARG(x_text(parse->heading)));
    } else if (found.begin != found.end) {
        fail(parse, found, "syntax", "unexpected '%.*s'", STR_ARG(x_text(found)));
    } else if (parse->depth > 0) {
        fail(parse, parse->open->type, "syntax", "the file ends before this %.*s is closed",
             STR_ARG(x_text(parse->open->type)));
    } else {
        fail(parse, found, "syntax", "the file ends inside a template");
    }
}

static void feed(XParse *parse, void *parser, const char *cursor) {
    int kind = 0;
    do {
        XToken token;
        kind = x_lex(&cursor, &token);
        if (x_text(token).length > X_MAX_TOKEN_BYTES) {
            fail(parse, token, "limit", "a name or number cannot be longer than %d bytes",
                 X_MAX_TOKEN_BYTES);
        } else if (kind == X_OPEN_STRING) {
            fail(parse, token, "syntax", "this string is not closed on its line");
        } else if (kind == X_BAD_CHARACTER) {
            fail(parse, token, "syntax", "unexpected character (code %d)", *token.begin);
        } else {
            x_grammar(parser, kind, token, parse);
        }
    } while (kind != X_END && !parse->failed);
}

XObject *x_parse(Context *context, const XText *text) {
    const Source *source = text->source;
    XObject *top = ARENA_NEW(context->arena, XObject);
    XParse parse = {.context = context, .text = text, .open = top};
    const char *header = source->text + strspn(source->text, " \t\n");
    if (strncmp(header, "xof ", 4) != 0 || strcspn(header, "\n") < X_HEADER_SIZE ||
        strncmp(header + 8, "txt ", 4) != 0) {
        fail(&parse, (XToken){header, header}, "model-format",
             "not a text DirectX file, nor a binary one: it should start like 'xof 0303txt 0032'");
        return NULL;
    }
    void *parser = x_grammarAlloc(malloc);
    if (!parser) {
        diag_trouble(context, "memory", "out of memory");
        return NULL;
    }
    feed(&parse, parser, header + X_HEADER_SIZE);
    x_grammarFree(parser, free);
    return parse.failed ? NULL : top;
}
