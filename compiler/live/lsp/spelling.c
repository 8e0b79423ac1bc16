// Finds a name in the text that holds it, and spells another for the same place.
#include "live/lsp/spelling.h"

#include "base/system/path.h"
#include "character/syntax.h"
#include "gem/token.h"

#include <string.h>

LspSyntax lsp_syntax_of(const char *path) {
    Str extension = str_of(path_extension(path));
    if (str_is_any_case(extension, ".set") || str_is_any_case(extension, ".inc")) {
        return LSP_SYNTAX_GEM;
    }
    if (str_is_any_case(extension, ".animc")) {
        return LSP_SYNTAX_CHARACTER;
    }
    return str_is_any_case(extension, ".moa") ? LSP_SYNTAX_MOA : LSP_SYNTAX_OTHER;
}

bool lsp_is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_' || (uint8_t)byte >= 0x80;
}

Span lsp_find_name(Span written, const char *name) {
    if (!written.source || !written.source->encoding) {
        return (Span){0};
    }
    Str text = span_text(written);
    if (text.length >= 2 && text.data[0] == '"' && text.data[text.length - 1] == '"') {
        text = (Str){text.data + 1, text.length - 2};
    }
    // A request may be written as "FILE-STEM/name".
    size_t length = strlen(name);
    if (length == 0 || !str_ends_with(text, name) ||
        (text.length > length && text.data[text.length - length - 1] != '/')) {
        return (Span){0};
    }
    return span_between(written.source, text.data + text.length - length, text.data + text.length);
}

bool lsp_is_quoted(Span name) {
    return name.offset > 0 &&
           (name.source->text[name.offset - 1] == '"' || name.source->text[name.offset - 1] == '/');
}

static bool is_gem_word(const char *name) {
    GemToken token = gem_lex(name);
    return token.kind == GEM_TOKEN_WORD && token.begin == name && *token.end == '\0';
}

const char *lsp_spell_name(Arena *arena, Span place, const char *name) {
    LspSyntax syntax = lsp_syntax_of(place.source->path);
    // In a GEM file a backslash starts an escape and '%' a parameter. In a table the rest end a
    // cell.
    const char *forbidden = syntax == LSP_SYNTAX_GEM         ? "\"\\%"
                            : syntax == LSP_SYNTAX_CHARACTER ? "\""
                                                             : "\",;";
    for (const char *at = name; *at != '\0'; at++) {
        if ((uint8_t)*at < ' ' || strchr(forbidden, *at)) {
            return NULL;
        }
    }
    if (lsp_is_quoted(place)) {
        return name;
    }
    if (syntax == LSP_SYNTAX_CHARACTER) {
        return character_quote_name(arena, name);
    }
    return syntax == LSP_SYNTAX_GEM && !is_gem_word(name) ? str_format(arena, "\"%s\"", name)
                                                          : name;
}
