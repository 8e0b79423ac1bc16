// Lays tokens out in lines, and then aligns the comments that end neighbouring lines.
//
// The author's line breaks stay, since they are the statements' ends. So does a motion written on
// one line. A run of blank lines becomes one, and none stands just inside a motion's braces.
#include "character/format.h"

#include "base/text/unicode.h"
#include "character/syntax.h"
#include "character_parser.h"

#define INDENT 4
#define SPACES_BEFORE_COMMENT 2

typedef struct Line {
    Str code; // with its indent; empty on a blank line
    Str comment;
} Line;

typedef struct Formatter {
    Arena *arena;
    const Source *source;
    VEC(Line) lines;
    Buf code;       // of the line being made
    Str comment;    // that ends it
    int previous;   // the last token of code, on this line or above
    bool in_motion; // between braces
    bool opened_on_this_line;
    bool wants_blank; // the author left one above the next line
} Formatter;

static Str text_of(const Formatter *formatter, CharacterToken token) {
    return (Str){formatter->source->text + token.offset, token.length};
}

static bool needs_space(int previous, int next) {
    if (next == CHARACTER_TOKEN_DOTS || previous == CHARACTER_TOKEN_DOTS) {
        return previous != CHARACTER_TOKEN_INTEGER && next != CHARACTER_TOKEN_INTEGER;
    }
    if (previous == CHARACTER_TOKEN_LBRACE) {
        return next != CHARACTER_TOKEN_RBRACE;
    }
    return previous != CHARACTER_TOKEN_LPAREN && next != CHARACTER_TOKEN_RPAREN &&
           next != CHARACTER_TOKEN_COMMA;
}

static void end_line(Formatter *formatter) {
    VEC_PUSH(formatter->arena, &formatter->lines,
             (Line){buf_str(&formatter->code), formatter->comment});
    formatter->code = buf_new(formatter->arena);
    formatter->comment = (Str){0};
    formatter->opened_on_this_line = false;
}

static void start_line(Formatter *formatter, int kind) {
    bool follows_brace = formatter->previous == CHARACTER_TOKEN_LBRACE &&
                         VEC_LAST(&formatter->lines).code.data[0] != ' ';
    if (formatter->wants_blank && formatter->lines.count > 0 && !follows_brace &&
        kind != CHARACTER_TOKEN_RBRACE) {
        VEC_PUSH(formatter->arena, &formatter->lines, (Line){0});
    }
    formatter->wants_blank = false;
    size_t depth = formatter->in_motion && kind != CHARACTER_TOKEN_RBRACE;
    depth += formatter->previous == CHARACTER_TOKEN_COMMA;
    buf_repeat(&formatter->code, ' ', depth * INDENT);
}

// Whether the brace that `token` opens is closed on its line.
static bool closes_on_its_line(const Formatter *formatter, CharacterToken token) {
    while (token.kind != CHARACTER_TOKEN_RBRACE && token.kind > 0) {
        token = character_lex(formatter->source, token.offset + token.length);
    }
    return token.kind == CHARACTER_TOKEN_RBRACE;
}

static void add_code(Formatter *formatter, CharacterToken token) {
    bool is_beside_lone_brace =
        formatter->previous == CHARACTER_TOKEN_LBRACE || token.kind == CHARACTER_TOKEN_RBRACE;
    if (formatter->code.length > 0 && is_beside_lone_brace && !formatter->opened_on_this_line) {
        end_line(formatter);
    }
    if (formatter->code.length == 0) {
        start_line(formatter, token.kind);
    } else if (needs_space(formatter->previous, token.kind)) {
        buf_char(&formatter->code, ' ');
    }
    buf_append(&formatter->code, text_of(formatter, token));
    formatter->previous = token.kind;
    if (token.kind == CHARACTER_TOKEN_LBRACE) {
        formatter->in_motion = true;
        formatter->opened_on_this_line = closes_on_its_line(formatter, token);
    } else if (token.kind == CHARACTER_TOKEN_RBRACE) {
        formatter->in_motion = false;
    }
}

static void add_comment(Formatter *formatter, CharacterToken token) {
    Str comment = str_trim(text_of(formatter, token));
    if (formatter->code.length > 0) {
        formatter->comment = comment;
    } else {
        start_line(formatter, token.kind);
        buf_append(&formatter->code, comment);
    }
}

static void make_lines(Formatter *formatter) {
    CharacterToken token = {0};
    do {
        token = character_lex(formatter->source, token.offset + token.length);
        if (token.kind == CHARACTER_TOKEN_COMMENT) {
            add_comment(formatter, token);
        } else if (token.kind != CHARACTER_TOKEN_NEWLINE &&
                   token.kind != CHARACTER_TOKEN_END_OF_FILE) {
            add_code(formatter, token);
        } else if (formatter->code.length > 0) {
            end_line(formatter);
        } else {
            formatter->wants_blank = true;
        }
    } while (token.kind != CHARACTER_TOKEN_END_OF_FILE);
}

// The widest code in the run of commented lines that starts at `first`.
static size_t widest_code(const Formatter *formatter, size_t first) {
    size_t widest = 0;
    const Line *lines = formatter->lines.items;
    for (size_t i = first; i < formatter->lines.count && lines[i].comment.length > 0; i++) {
        size_t width = unicode_width(lines[i].code);
        widest = width > widest ? width : widest;
    }
    return widest;
}

Str character_format(Arena *arena, const Source *source) {
    Formatter formatter = {.arena = arena, .source = source, .code = buf_new(arena)};
    make_lines(&formatter);
    Buf out = buf_new(arena);
    size_t widest = 0;
    for (size_t i = 0; i < formatter.lines.count; i++) {
        Line line = formatter.lines.items[i];
        buf_append(&out, line.code);
        if (line.comment.length == 0) {
            widest = 0;
        } else {
            widest = widest > 0 ? widest : widest_code(&formatter, i);
            buf_repeat(&out, ' ', widest - unicode_width(line.code) + SPACES_BEFORE_COMMENT);
            buf_append(&out, line.comment);
        }
        buf_char(&out, '\n');
    }
    return str_of(buf_text(&out));
}
