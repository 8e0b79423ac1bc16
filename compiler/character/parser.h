// What grammar/character.y, syntax.c and syntax_errors.c share.
//
// A statement ends with its line, so the parser is started afresh on each line. A mistake then
// costs only the rest of that line, and the parser needs no rules for recovery. The braces of a
// motion are the one thing that spans lines, and syntax.c pairs them.
#ifndef ANIMC_CHARACTER_PARSER_H
#define ANIMC_CHARACTER_PARSER_H

#include "character/syntax.h"

typedef struct CharacterParser {
    Context *context;
    CharacterSyntax *syntax;
    CharacterStatement *statement; // being read
    CharacterStatement *motion;    // whose braces are open, or NULL
    bool failed;
    bool is_too_deep;
} CharacterParser;

// Parses the tokens of one line, which may run on after a comma. Returns the index of the token
// that does not fit, `count` if the line ends too early, or SIZE_MAX if all is well.
size_t character_parse_line(CharacterParser *parser, const CharacterToken *tokens, size_t count);

// Reports the token at index `failed`, with what could have stood there and the statement's form.
void character_report_syntax(CharacterParser *parser, const CharacterToken *tokens, size_t count,
                             size_t failed);
// Reports a line that starts with a word that is no statement of a motion.
void character_report_unknown_in_motion(Context *context, CharacterWord word);

// ---- The grammar's actions ----

Span character_token_span(const CharacterParser *parser, CharacterToken token);
Span character_span_to(Span first, Span last);
CharacterWord character_word(const CharacterParser *parser, CharacterToken token);
// The same, but it reports a keyword or a word with a hyphen, since such a name needs quotes.
CharacterWord character_name(CharacterParser *parser, CharacterToken token);

void character_begin(CharacterParser *parser, CharacterStatementKind kind, CharacterToken keyword);
void character_open_motion(CharacterParser *parser, CharacterToken brace);
void character_close_motion(CharacterParser *parser, CharacterToken brace);

void character_add_word(CharacterParser *parser, CharacterWords *words, CharacterWord word);
void character_add_item(CharacterParser *parser, CharacterWord name);
// The rule being read. If there is none, `first` starts one.
CharacterRule *character_rule(CharacterParser *parser, CharacterToken first);
// Reports a word after the target that repeats an earlier one, whose place is `earlier`.
Span character_once(CharacterParser *parser, Span earlier, CharacterToken token);
const CharacterTest *character_test(CharacterParser *parser, CharacterTest test);

#endif
