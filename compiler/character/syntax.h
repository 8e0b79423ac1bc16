// A character file as written: its statements and tokens, with no name looked up and no include
// followed. grammar/character.re cuts the text, grammar/character.y groups each line, and syntax.c
// builds the tree. Every part keeps its span, so that a tool can rewrite one line and no other.
#ifndef ANIMC_CHARACTER_SYNTAX_H
#define ANIMC_CHARACTER_SYNTAX_H

#include "base/source.h"

// The code page of a file that is not valid Unicode. A character file grows out of a .moa, so it
// has the same one.
#define CHARACTER_HOME_ENCODING "CP932"

// A name, a path or a number. All zeroes is a word that was left out.
typedef struct CharacterWord {
    Span span; // with the quotes
    Str text;  // without them
    bool is_quoted;
} CharacterWord;

typedef VEC(CharacterWord) CharacterWords;

static inline bool character_has(CharacterWord word) {
    return word.span.source != NULL;
}

// "3" or "cell 2". The span has no source if it was left out.
typedef struct CharacterFrame {
    Span span;
    CharacterWord number;
    bool in_cells;
} CharacterFrame;

// "3..5", "3..", "..5" or "3", perhaps after "cells". A single frame is both ends.
typedef struct CharacterWindow {
    Span span; // after "in"; it has no source if the window was left out
    CharacterWord first;
    CharacterWord last;
    bool in_cells;
} CharacterWindow;

typedef enum CharacterTestKind {
    CHARACTER_TEST_FLAG,
    CHARACTER_TEST_NOT,
    CHARACTER_TEST_AND,
    CHARACTER_TEST_OR,
} CharacterTestKind;

// A condition nests at most this deeply, which bounds the recursion of the passes over it.
#define CHARACTER_MAX_TEST_DEPTH 256

typedef struct CharacterTest {
    CharacterTestKind kind;
    Span span;
    CharacterWord flag;
    const struct CharacterTest *left; // also the operand of "not"
    const struct CharacterTest *right;
    uint32_t depth;
} CharacterTest;

typedef enum CharacterTrigger {
    CHARACTER_ON_ANY_TICK, // no "on"
    CHARACTER_ON_EVENTS,
    CHARACTER_ON_NONE,
    CHARACTER_ON_END,
} CharacterTrigger;

// Motions and groups, or "all".
typedef struct CharacterWho {
    Span span;
    CharacterWords names;
    bool is_all;
} CharacterWho;

typedef struct CharacterRule {
    CharacterWho from; // these two only in a "from" statement
    CharacterWho except;
    CharacterTrigger trigger;
    Span trigger_span; // "on" and what follows it
    CharacterWords events;
    CharacterWindow window;
    const CharacterTest *condition; // or NULL
    Span arrow;
    CharacterWord target;
    CharacterFrame at;
    CharacterWord blend;
    Span cut; // these three have no source if the word is absent
    Span restart;
    Span hold;
} CharacterRule;

// One entry of an "event", "cue" or "mask" statement.
typedef struct CharacterItem {
    CharacterWord name;
    CharacterWord number; // of an event; or the weight of a mask's bone
    CharacterWord buffer;
    CharacterFrame at; // of a cue
} CharacterItem;

typedef enum CharacterStatementKind {
    // `words` holds the operands: paths, one name or one number.
    CHARACTER_INCLUDE,
    CHARACTER_MODEL,
    CHARACTER_ANIMATIONS,
    CHARACTER_SPRITES,
    CHARACTER_GRAPH,
    CHARACTER_SELECTOR,
    CHARACTER_RATE,
    CHARACTER_BLEND,
    CHARACTER_START,
    CHARACTER_FLAG,
    // A build option such as "clips", "roots" or "tolerance", or "mask" or "additive". `keyword`
    // says which. `words` holds the values; or `name` stands before "=", `items` after it, and
    // `words` after "except".
    CHARACTER_SETTING,
    CHARACTER_EVENT,  // `items`
    CHARACTER_GROUP,  // `name` and `words`
    CHARACTER_FROM,   // `rule`
    CHARACTER_MOTION, // `name` and `body`

    // The rest stand in a motion.
    CHARACTER_CLIP, // `words`
    CHARACTER_FRAMES,
    CHARACTER_SPEED,
    CHARACTER_ROOT,
    CHARACTER_LOOP, // `name` is the kind, and `words` holds the frame after "repeat from"
    CHARACTER_CUE,  // `items`
    CHARACTER_BOX,  // `name`, `window`, and the values in `words`
    CHARACTER_RULE, // `rule`
} CharacterStatementKind;

typedef struct CharacterStatement CharacterStatement;
typedef VEC(CharacterStatement *) CharacterStatements;

struct CharacterStatement {
    CharacterStatementKind kind;
    Span span; // first token to last, without a comment; a motion's runs to its "}"
    // It has a syntax error, which was reported. The parts before the error are filled in, so that
    // the names it declares are still known.
    bool is_broken;
    CharacterWord keyword; // the first token
    CharacterWord name;
    CharacterWords words;
    VEC(CharacterItem) items;
    CharacterWindow window;
    CharacterRule *rule;
    CharacterStatements body;
    Span open; // a motion's braces
    Span close;
};

// Tokens of the lexer that the parser never sees. The others are in character_parser.h.
enum {
    CHARACTER_TOKEN_END_OF_FILE = 0,
    CHARACTER_TOKEN_NEWLINE = -1,
    CHARACTER_TOKEN_COMMENT = -2,
    CHARACTER_TOKEN_OPEN_QUOTE = -3, // a quote that its line does not close
    CHARACTER_TOKEN_STRAY = -4,
};

typedef struct CharacterToken {
    int kind;
    uint32_t offset;
    uint32_t length;
} CharacterToken;

typedef struct CharacterSyntax {
    const Source *source;
    const Origin *origin; // the include that led here, or NULL
    CharacterStatements statements;
    bool has_errors;
} CharacterSyntax;

TextRules character_text_rules(void);
// Reads a file by those rules. NULL after reporting.
const Source *character_source_load(Context *context, const char *path, Span named_at);

// Always gives a tree. It reports every syntax error, except that of a setting: most likely its
// first word is misspelt, which only the caller can tell. `origin` may be NULL.
const CharacterSyntax *character_parse(Context *context, const Source *source,
                                       const Origin *origin);

// The token at or after `offset`, comments and line ends included. Only blanks are skipped.
CharacterToken character_lex(const Source *source, uint32_t offset);

// Whether the token at this place is a keyword.
bool character_is_keyword(Span word);

// A name as it must be written: bare where it can be, else in quotes.
const char *character_quote_name(Arena *arena, const char *name);

#endif
