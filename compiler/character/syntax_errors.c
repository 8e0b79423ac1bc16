// The messages for lines that do not parse: what was expected, and how the statement is written.
#include "base/diag.h"
#include "base/text/unicode.h"
#include "character/parser.h"
#include "character_parser.h"

#include <string.h>

// What could have come next is found by parsing the line again with each token in turn. That is
// done only for a mistake this near the start of its line.
#define MAX_PROBED_TOKENS 200

// A message quotes at most this many bytes of a token.
#define MAX_QUOTED_BYTES 40

typedef struct TokenName {
    int kind;
    const char *text;
} TokenName;

// The tokens that can follow something else on a line, in the order in which they are listed.
static const TokenName followers[] = {
    {CHARACTER_TOKEN_NAME, "a name"},
    {CHARACTER_TOKEN_QUOTED, "a path in double quotes"},
    {CHARACTER_TOKEN_REAL, "a number"},
    {CHARACTER_TOKEN_INTEGER, "a whole number"},
    {CHARACTER_TOKEN_COMMA, "','"},
    {CHARACTER_TOKEN_EQUALS, "'='"},
    {CHARACTER_TOKEN_DOTS, "'..'"},
    {CHARACTER_TOKEN_LBRACE, "'{'"},
    {CHARACTER_TOKEN_RPAREN, "')'"},
    {CHARACTER_TOKEN_BUFFER, "'buffer'"},
    {CHARACTER_TOKEN_FROM, "'from'"},
    {CHARACTER_TOKEN_EXCEPT, "'except'"},
    {CHARACTER_TOKEN_ONCE, "'once'"},
    {CHARACTER_TOKEN_REPEAT, "'repeat'"},
    {CHARACTER_TOKEN_ROUNDTRIP, "'roundtrip'"},
    {CHARACTER_TOKEN_STILL, "'still'"},
    {CHARACTER_TOKEN_CELLS, "'cells'"},
    {CHARACTER_TOKEN_ON, "'on'"},
    {CHARACTER_TOKEN_IN, "'in'"},
    {CHARACTER_TOKEN_IF, "'if'"},
    {CHARACTER_TOKEN_AND, "'and'"},
    {CHARACTER_TOKEN_OR, "'or'"},
    {CHARACTER_TOKEN_ARROW, "'->'"},
    {CHARACTER_TOKEN_AT, "'at'"},
    {CHARACTER_TOKEN_BLEND, "'blend'"},
    {CHARACTER_TOKEN_CUT, "'cut'"},
    {CHARACTER_TOKEN_RESTART, "'restart'"},
    {CHARACTER_TOKEN_HOLD, "'hold'"},
};

static const char *const examples[] = {
    [CHARACTER_INCLUDE] = "include \"events.animc\"",
    [CHARACTER_MODEL] = "model \"hero.glb\"",
    [CHARACTER_ANIMATIONS] = "animations \"walk.bvh\", \"run.bvh\"",
    [CHARACTER_SPRITES] = "sprites \"hero.aseprite\"",
    [CHARACTER_GRAPH] = "graph \"hero.moa\"",
    [CHARACTER_SELECTOR] = "selector \"idle.set\", \"aim.set\"",
    [CHARACTER_RATE] = "rate 60",
    [CHARACTER_BLEND] = "blend 4",
    [CHARACTER_START] = "start stand",
    [CHARACTER_FLAG] = "flag airborne, crouching",
    [CHARACTER_SETTING] = "clips \"clips.csv\"",
    [CHARACTER_EVENT] = "event jump, punch = 4 buffer 6",
    [CHARACTER_GROUP] = "group grounded = stand, walk",
    [CHARACTER_FROM] = "from all except down on struck -> hurt restart",
    [CHARACTER_MOTION] = "motion stand {",
    [CHARACTER_CLIP] = "clip walk",
    [CHARACTER_FRAMES] = "frames 12",
    [CHARACTER_SPEED] = "speed 1.5",
    [CHARACTER_ROOT] = "root hips",
    [CHARACTER_LOOP] = "loop repeat from 4",
    [CHARACTER_CUE] = "cue step at 3, step at cell 2",
    [CHARACTER_BOX] = "box hit in 3..5 = 10, -24, 12, 8",
    [CHARACTER_RULE] = "on punch in 4..9 if connected -> cross at 2 blend 3",
};

// Marks that other languages, or an editor's corrections, put where ours belong.
static const struct {
    const char *mark;
    const char *hint;
} stray_hints[] = {
    {"=>", "the arrow is written '->'"},
    {"\xE2\x86\x92", "the arrow is written '->'"},
    {">", "the arrow is written '->'"},
    {"-", "a window is written '3..5', and the arrow '->'"},
    {"\xE2\x80\xA6", "a window is written with two full stops, as '3..5'"},
    {"//", "a comment starts with '#'"},
    {";", "a statement ends with its line, and a comment starts with '#'"},
    {"&&", "write 'and'"},
    {"&", "write 'and'"},
    {"||", "write 'or'"},
    {"|", "write 'or'"},
    {"!", "write 'not'"},
    {".", "a path, or a name with a full stop in it, needs double quotes"},
    {"/", "a path needs double quotes"},
    {"'", "names and paths take straight double quotes"},
    {"\xE2\x80\x9C", "names and paths take straight double quotes"},
    {"\xE2\x80\x9D", "names and paths take straight double quotes"},
};

void character_report_unknown_in_motion(Context *context, CharacterWord word) {
    static const char *const known[] = {"clip", "frames", "speed", "loop", "root",
                                        "cue",  "box",    "on",    "in",   "if"};
    Names names = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        names_add(context->arena, &names, str_of(known[i]), NULL);
    }
    diag_error(context, word.span, "unknown-statement", "a motion has no statement '%.*s'",
               STR_ARG(word.text));
    if (character_is_keyword(word.span)) {
        diag_note(context, (Span){0},
                  "a statement ends with its line, unless the line ends in a comma");
        return;
    }
    diag_note(context, (Span){0},
              "a motion holds clip, frames, speed, loop, root, cue, box, and rules that start with "
              "on, in or if");
    diag_suggest(context, &names, word.text);
}

// Whether the line could go on with a token of this kind, or end there if the kind is 0.
static bool could_follow(const CharacterParser *parser, Context *scratch, CharacterToken *tokens,
                         size_t at, int kind) {
    CharacterSyntax syntax = {.source = parser->syntax->source};
    CharacterParser probe = {.context = scratch, .syntax = &syntax};
    tokens[at] = (CharacterToken){kind, 0, kind == CHARACTER_TOKEN_QUOTED ? 2 : 1};
    return character_parse_line(&probe, tokens, at + (kind != 0)) > at;
}

// "',', 'in' or '->'". It may be empty.
static const char *expected_text(const CharacterParser *parser, const CharacterToken *line,
                                 size_t at) {
    Arena *arena = arena_create();
    Context *scratch = context_new(arena);
    CharacterToken tokens[MAX_PROBED_TOKENS + 1];
    memcpy(tokens, line, at * sizeof *line);
    const char *found[COUNT_OF(followers) + 1];
    size_t count = 0;
    bool takes_name = could_follow(parser, scratch, tokens, at, CHARACTER_TOKEN_NAME);
    bool takes_real = could_follow(parser, scratch, tokens, at, CHARACTER_TOKEN_REAL);
    for (size_t i = 0; i < COUNT_OF(followers); i++) {
        int kind = followers[i].kind;
        bool is_covered =
            (takes_name && (kind >= CHARACTER_TOKEN_INCLUDE || kind == CHARACTER_TOKEN_QUOTED)) ||
            ((takes_name || takes_real) && kind == CHARACTER_TOKEN_INTEGER);
        if (!is_covered && could_follow(parser, scratch, tokens, at, kind)) {
            found[count++] = followers[i].text;
        }
    }
    if (could_follow(parser, scratch, tokens, at, 0)) {
        found[count++] = "the end of the line";
    }
    arena_destroy(arena);
    Buf text = buf_new(parser->context->arena);
    for (size_t i = 0; i < count; i++) {
        buf_put(&text, i == 0 ? "" : i + 1 < count ? ", " : " or ");
        buf_put(&text, found[i]);
    }
    return buf_text(&text);
}

static void report_stray(Context *context, Span span) {
    Str text = span_text(span);
    size_t offset = 0;
    uint32_t character = utf8_next(text, &offset);
    if (character == UNICODE_REPLACEMENT) {
        diag_error(context, span, "bad-encoding", "these bytes are not valid %s",
                   span.source->encoding);
    } else if (character > ' ' && character < 0x7F) {
        diag_error(context, span, "syntax", "unexpected '%.*s'", STR_ARG(text));
    } else {
        diag_error(context, span, "syntax", "unexpected character U+%04X", (unsigned)character);
    }
    for (size_t i = 0; i < COUNT_OF(stray_hints); i++) {
        if (str_is(text, stray_hints[i].mark)) {
            diag_note(context, (Span){0}, "%s", stray_hints[i].hint);
        }
    }
}

static void report_unexpected(CharacterParser *parser, const CharacterToken *tokens, size_t count,
                              size_t at) {
    Context *context = parser->context;
    Span span = character_token_span(parser, tokens[at < count ? at : count - 1]);
    const char *found = "the end of the line";
    if (at < count) {
        Str text = span_text(span);
        found = text.length > MAX_QUOTED_BYTES
                    ? "this"
                    : str_format(context->arena, "'%.*s'", STR_ARG(text));
    } else {
        span.offset += span.length;
        span.length = 0;
    }
    bool is_shown = diag_error_count(context) < DIAG_MAX_PRINTED;
    const char *expected = at == 0 ? "a statement" : "";
    if (at > 0 && at < MAX_PROBED_TOKENS && is_shown) {
        expected = expected_text(parser, tokens, at);
    }
    if (*expected != '\0') {
        diag_error(context, span, "syntax", "expected %s, but found %s", expected, found);
    } else {
        diag_error(context, span, "syntax", "did not expect %s here", found);
    }
    bool starts_with_digit = at < count && strchr("0123456789", *span_text(span).data) != NULL;
    if (starts_with_digit && tokens[at].kind == CHARACTER_TOKEN_HYPHENATED) {
        diag_note(context, (Span){0}, "a window is written '3..5'");
    }
}

void character_report_syntax(CharacterParser *parser, const CharacterToken *tokens, size_t count,
                             size_t failed) {
    Context *context = parser->context;
    const CharacterStatement *statement = parser->statement;
    CharacterToken token = tokens[failed < count ? failed : count - 1];
    Span span = character_token_span(parser, token);
    bool is_setting = statement != NULL && statement->kind == CHARACTER_SETTING;
    if (is_setting && (statement->is_broken || token.kind >= 0)) {
        return;
    }
    if (parser->is_too_deep) {
        diag_error(context, span, "too-deep", "this condition nests more than %d deep",
                   CHARACTER_MAX_TEST_DEPTH);
        return;
    }
    if (token.kind == CHARACTER_TOKEN_OPEN_QUOTE) {
        diag_error(context, span, "syntax", "this name or path has no closing '\"' on its line");
    } else if (token.kind == CHARACTER_TOKEN_STRAY) {
        report_stray(context, span);
    } else {
        report_unexpected(parser, tokens, count, failed);
    }
    if (statement != NULL && !is_setting) {
        diag_note(context, (Span){0}, "for example: %s", examples[statement->kind]);
    }
}
