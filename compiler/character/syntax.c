// Builds the syntax tree: feeds the parser a line at a time, and holds the grammar's actions.
#include "base/diag.h"
#include "character/parser.h"
#include "character_parser.h"

#include <string.h>

typedef VEC(CharacterToken) Tokens;

TextRules character_text_rules(void) {
    return (TextRules){.home_encoding = CHARACTER_HOME_ENCODING, .hash_comments = true};
}

const Source *character_source_load(Context *context, const char *path, Span named_at) {
    return source_load(context, path, named_at, character_text_rules());
}

bool character_is_keyword(Span word) {
    return character_lex(word.source, word.offset).kind >= CHARACTER_TOKEN_INCLUDE;
}

const char *character_quote_name(Arena *arena, const char *name) {
    Source source = {.text = name, .length = (uint32_t)strlen(name)};
    CharacterToken token = character_lex(&source, 0);
    bool is_bare = token.kind == CHARACTER_TOKEN_NAME && token.length == source.length;
    return is_bare ? name : str_format(arena, "\"%s\"", name);
}

// ---- The grammar's actions ----

Span character_token_span(const CharacterParser *parser, CharacterToken token) {
    return (Span){parser->syntax->source, token.offset, token.length, parser->syntax->origin};
}

Span character_span_to(Span first, Span last) {
    first.length = last.offset + last.length - first.offset;
    return first;
}

CharacterWord character_word(const CharacterParser *parser, CharacterToken token) {
    Span span = character_token_span(parser, token);
    CharacterWord word = {span, span_text(span), token.kind == CHARACTER_TOKEN_QUOTED};
    if (word.is_quoted) {
        word.text = (Str){word.text.data + 1, word.text.length - 2};
    }
    return word;
}

CharacterWord character_name(CharacterParser *parser, CharacterToken token) {
    CharacterWord word = character_word(parser, token);
    bool is_signed = token.kind == CHARACTER_TOKEN_INTEGER && strchr("+-", *word.text.data) != NULL;
    if (token.kind >= CHARACTER_TOKEN_INCLUDE) {
        diag_error(parser->context, word.span, "keyword-as-name",
                   "expected a name, and '%.*s' is a keyword", STR_ARG(word.text));
        diag_note(parser->context, (Span){0}, "to use it as a name, write \"%.*s\" in quotes",
                  STR_ARG(word.text));
    } else if (token.kind == CHARACTER_TOKEN_HYPHENATED || is_signed) {
        diag_error(parser->context, word.span, "syntax", "a name with a sign in it needs quotes");
        diag_note(parser->context, (Span){0}, "write \"%.*s\"", STR_ARG(word.text));
    } else if (word.text.length == 0) {
        diag_error(parser->context, word.span, "syntax", "a name cannot be empty");
    }
    return word;
}

static void report_misplaced(CharacterParser *parser, const CharacterStatement *statement) {
    Context *context = parser->context;
    CharacterWord keyword = statement->keyword;
    if (parser->motion == NULL && statement->kind == CHARACTER_RULE) {
        diag_error(context, keyword.span, "misplaced", "this rule belongs to no motion");
        diag_note(context, (Span){0},
                  "put it between a motion's braces, or start it with 'from all' or 'from GROUP'");
    } else if (parser->motion == NULL) {
        diag_error(context, keyword.span, "misplaced",
                   "'%.*s' belongs between the braces of a motion", STR_ARG(keyword.text));
    } else if (statement->kind == CHARACTER_SETTING) {
        character_report_unknown_in_motion(context, keyword);
    } else {
        diag_error(context, keyword.span, "misplaced", "'%.*s' cannot stand inside a motion",
                   STR_ARG(keyword.text));
        diag_note(context, parser->motion->open, "%s",
                  statement->kind == CHARACTER_BLEND
                      ? "write 'blend N' after a rule's target, or outside the motion opened here"
                      : "move it out of the motion opened here, or add the missing '}'");
    }
}

static void report_unclosed(CharacterParser *parser) {
    if (!parser->motion->is_broken) {
        diag_error(parser->context, parser->motion->open, "unclosed-motion",
                   "the motion '%.*s' has no closing '}'", STR_ARG(parser->motion->name.text));
    }
    parser->motion = NULL;
}

void character_begin(CharacterParser *parser, CharacterStatementKind kind, CharacterToken keyword) {
    Arena *arena = parser->context->arena;
    CharacterStatement *statement = ARENA_NEW(arena, CharacterStatement);
    statement->kind = kind;
    statement->keyword = character_word(parser, keyword);
    statement->span = statement->keyword.span;
    if (kind == CHARACTER_FROM || kind == CHARACTER_RULE) {
        statement->rule = ARENA_NEW(arena, CharacterRule);
    }
    parser->statement = statement;
    if (kind == CHARACTER_MOTION && parser->motion != NULL) {
        report_unclosed(parser);
    }
    bool belongs_in_motion = kind > CHARACTER_MOTION;
    if (belongs_in_motion != (parser->motion != NULL)) {
        report_misplaced(parser, statement);
        statement->is_broken = true;
    }
    // A misplaced declaration is kept, so that its names are not reported as unknown as well.
    if (!belongs_in_motion && !(kind == CHARACTER_SETTING && statement->is_broken)) {
        VEC_PUSH(arena, &parser->syntax->statements, statement);
    } else if (parser->motion != NULL) {
        VEC_PUSH(arena, &parser->motion->body, statement);
    }
}

void character_open_motion(CharacterParser *parser, CharacterToken brace) {
    parser->motion = parser->statement;
    parser->motion->open = character_token_span(parser, brace);
    parser->motion->span = character_span_to(parser->motion->span, parser->motion->open);
    parser->statement = NULL;
}

void character_close_motion(CharacterParser *parser, CharacterToken brace) {
    Span span = character_token_span(parser, brace);
    if (parser->motion == NULL) {
        diag_error(parser->context, span, "syntax", "this '}' closes no motion");
        return;
    }
    parser->motion->close = span;
    parser->motion->span = character_span_to(parser->motion->span, span);
    parser->motion = NULL;
}

void character_add_word(CharacterParser *parser, CharacterWords *words, CharacterWord word) {
    VEC_PUSH(parser->context->arena, words, word);
}

void character_add_item(CharacterParser *parser, CharacterWord name) {
    VEC_PUSH(parser->context->arena, &parser->statement->items, (CharacterItem){.name = name});
}

CharacterRule *character_rule(CharacterParser *parser, CharacterToken first) {
    if (parser->statement == NULL) {
        character_begin(parser, CHARACTER_RULE, first);
    }
    return parser->statement->rule;
}

Span character_once(CharacterParser *parser, Span earlier, CharacterToken token) {
    Span span = character_token_span(parser, token);
    if (earlier.source != NULL) {
        bool is_blend = token.kind == CHARACTER_TOKEN_BLEND || token.kind == CHARACTER_TOKEN_CUT;
        Str what = is_blend ? str_of("blend' or 'cut") : span_text(span);
        diag_error(parser->context, span, "duplicate", "a rule takes '%.*s' only once",
                   STR_ARG(what));
    }
    return span;
}

const CharacterTest *character_test(CharacterParser *parser, CharacterTest test) {
    uint32_t left = test.left != NULL ? test.left->depth : 0;
    uint32_t right = test.right != NULL ? test.right->depth : 0;
    test.depth = 1 + (left > right ? left : right);
    if (test.depth > CHARACTER_MAX_TEST_DEPTH) {
        parser->failed = parser->is_too_deep = true;
        return test.left;
    }
    return arena_copy(parser->context->arena, &test, 1, sizeof test);
}

// ---- Lines ----

// Collects the tokens up to a line end that does not follow a comma. False at the end of the file.
static bool read_line(CharacterParser *parser, uint32_t *offset, Tokens *tokens) {
    tokens->count = 0;
    for (;;) {
        CharacterToken token = character_lex(parser->syntax->source, *offset);
        *offset = token.offset + token.length;
        if (token.kind == CHARACTER_TOKEN_END_OF_FILE) {
            return tokens->count > 0;
        }
        if (token.kind == CHARACTER_TOKEN_NEWLINE) {
            if (tokens->count > 0 && VEC_LAST(tokens).kind != CHARACTER_TOKEN_COMMA) {
                return true;
            }
        } else if (token.kind != CHARACTER_TOKEN_COMMENT) {
            VEC_PUSH(parser->context->arena, tokens, token);
        }
    }
}

// As in "moton stand {".
static bool is_misspelt_motion(const CharacterParser *parser, const Tokens *tokens) {
    const CharacterStatement *statement = parser->statement;
    return statement != NULL && statement->kind == CHARACTER_SETTING && parser->motion == NULL &&
           statement->words.count == 1 && tokens->count > 2 &&
           tokens->items[2].kind == CHARACTER_TOKEN_LBRACE;
}

// After a mistake, the line's braces still count, so that the lines below keep their meaning.
static void recover(CharacterParser *parser, const Tokens *tokens, size_t failed) {
    CharacterStatement *statement = parser->statement;
    if (statement != NULL) {
        statement->is_broken = true;
    }
    if (is_misspelt_motion(parser, tokens)) {
        character_begin(parser, CHARACTER_MOTION, tokens->items[0]);
        parser->statement->name = statement->words.items[0];
        parser->statement->is_broken = true;
    }
    if (parser->statement != NULL && parser->statement->kind == CHARACTER_MOTION) {
        character_open_motion(parser, tokens->items[failed < tokens->count ? failed : failed - 1]);
    }
    for (size_t i = failed; i < tokens->count && parser->motion != NULL; i++) {
        if (tokens->items[i].kind == CHARACTER_TOKEN_RBRACE) {
            character_close_motion(parser, tokens->items[i]);
        }
    }
}

// The statement runs to the end of the line, or up to a '}' there.
static void end_statement(CharacterParser *parser, const Tokens *tokens) {
    size_t last = tokens->count - 1;
    last -= last > 0 && tokens->items[last].kind == CHARACTER_TOKEN_RBRACE;
    Span end = character_token_span(parser, tokens->items[last]);
    if (parser->statement != NULL && end.offset >= parser->statement->span.offset) {
        parser->statement->span = character_span_to(parser->statement->span, end);
    }
    parser->statement = NULL;
}

// A '{' on the line below its motion was reported with that line.
static bool is_late_brace(const CharacterParser *parser, const Tokens *tokens) {
    return tokens->count == 1 && tokens->items[0].kind == CHARACTER_TOKEN_LBRACE &&
           parser->motion != NULL && parser->motion->is_broken && parser->motion->body.count == 0;
}

// Bytes that the encoding could not explain are harmless only in comments.
static void check_quoted_text(CharacterParser *parser, const Tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++) {
        Span span = character_token_span(parser, tokens->items[i]);
        Str text = span_text(span);
        for (size_t at = 0; tokens->items[i].kind == CHARACTER_TOKEN_QUOTED && at < text.length;
             at++) {
            if (str_starts_with((Str){text.data + at, text.length - at}, SOURCE_REPLACEMENT)) {
                diag_error(parser->context, span, "bad-encoding",
                           "this name has bytes that are not valid %s", span.source->encoding);
                break;
            }
        }
    }
}

const CharacterSyntax *character_parse(Context *context, const Source *source,
                                       const Origin *origin) {
    size_t earlier_errors = diag_error_count(context);
    CharacterSyntax *syntax = ARENA_NEW(context->arena, CharacterSyntax);
    *syntax = (CharacterSyntax){.source = source, .origin = origin};
    CharacterParser parser = {.context = context, .syntax = syntax};
    Tokens tokens = {0};
    for (uint32_t offset = 0; read_line(&parser, &offset, &tokens);) {
        if (is_late_brace(&parser, &tokens)) {
            continue;
        }
        check_quoted_text(&parser, &tokens);
        size_t failed = character_parse_line(&parser, tokens.items, tokens.count);
        if (failed != SIZE_MAX) {
            character_report_syntax(&parser, tokens.items, tokens.count, failed);
            recover(&parser, &tokens, failed);
            syntax->has_errors = true;
        }
        end_statement(&parser, &tokens);
    }
    if (parser.motion != NULL) {
        report_unclosed(&parser);
    }
    syntax->has_errors |= diag_error_count(context) > earlier_errors;
    return syntax;
}
