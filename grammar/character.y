// One line of a character file. compiler/character/parser.h says why a line is the unit.
// Each action fills in the statement as soon as it has a part, so that a line with a mistake still
// declares the names before the mistake.

%include {
#include "character/parser.h"

#define CharacterLine_ENGINEALWAYSONSTACK

#define STATEMENT (parser->statement)
#define RULE (parser->statement->rule)
#define ITEM (VEC_LAST(&parser->statement->items))
#define SPAN(token) character_token_span(parser, (token))
#define WORD(token) character_word(parser, (token))
#define BEGIN(kind, keyword) character_begin(parser, (kind), (keyword))
#define ADD(word) character_add_word(parser, &parser->statement->words, (word))
#define TEST(...) character_test(parser, (CharacterTest){__VA_ARGS__})
}

%name CharacterLine
%token_prefix CHARACTER_TOKEN_
%token_type { CharacterToken }
%extra_context { CharacterParser *parser }
// Room for CHARACTER_MAX_TEST_DEPTH levels of "a and (", at three entries each.
%stack_size 800

%syntax_error { parser->failed = true; }
%stack_overflow { parser->failed = parser->is_too_deep = true; }

// Tokens are numbered in this order, and the keywords come last.
%token NAME QUOTED INTEGER REAL HYPHENATED COMMA EQUALS DOTS ARROW LPAREN RPAREN LBRACE RBRACE.

// Where only a name can stand, a keyword is read as one, and character_name asks for quotes.
%fallback NAME INCLUDE MODEL ANIMATIONS SPRITES GRAPH SELECTOR RATE BLEND START EVENT BUFFER FLAG
    GROUP FROM EXCEPT ALL MOTION CLIP FRAMES SPEED LOOP ONCE REPEAT ROUNDTRIP STILL ROOT CUE AT BOX
    IN ON NONE END IF CUT RESTART HOLD CELLS CELL NOT AND OR OPTION.

%left OR.
%left AND.
%right NOT.

line ::= statement.
line ::= open.
line ::= open statement.
line ::= open statement close.
line ::= open close.
line ::= statement close.
line ::= close.

open ::= motion_keyword motion_name LBRACE(brace). { character_open_motion(parser, brace); }
motion_keyword ::= MOTION(word). { BEGIN(CHARACTER_MOTION, word); }
motion_name ::= name(word). { STATEMENT->name = word; }
close ::= RBRACE(brace). { character_close_motion(parser, brace); }

%type name { CharacterWord }
name(out) ::= NAME|QUOTED|HYPHENATED(token). { out = character_name(parser, token); }
name(out) ::= INTEGER(token). { out = character_name(parser, token); }

// ---- Statements with a list of operands ----

statement ::= one_path path.
one_path ::= INCLUDE(word). { BEGIN(CHARACTER_INCLUDE, word); }
one_path ::= MODEL(word). { BEGIN(CHARACTER_MODEL, word); }
one_path ::= SPRITES(word). { BEGIN(CHARACTER_SPRITES, word); }
one_path ::= GRAPH(word). { BEGIN(CHARACTER_GRAPH, word); }

statement ::= many_paths paths.
many_paths ::= ANIMATIONS(word). { BEGIN(CHARACTER_ANIMATIONS, word); }
many_paths ::= SELECTOR(word). { BEGIN(CHARACTER_SELECTOR, word); }
paths ::= path.
paths ::= paths COMMA path.
path ::= QUOTED(token). { ADD(WORD(token)); }

statement ::= one_integer INTEGER(token). { ADD(WORD(token)); }
one_integer ::= RATE(word). { BEGIN(CHARACTER_RATE, word); }
one_integer ::= BLEND(word). { BEGIN(CHARACTER_BLEND, word); }
one_integer ::= FRAMES(word). { BEGIN(CHARACTER_FRAMES, word); }

statement ::= speed INTEGER|REAL(token). { ADD(WORD(token)); }
speed ::= SPEED(word). { BEGIN(CHARACTER_SPEED, word); }

statement ::= one_name listed_name.
one_name ::= START(word). { BEGIN(CHARACTER_START, word); }
one_name ::= CLIP(word). { BEGIN(CHARACTER_CLIP, word); }
one_name ::= ROOT(word). { BEGIN(CHARACTER_ROOT, word); }

statement ::= flag names.
flag ::= FLAG(word). { BEGIN(CHARACTER_FLAG, word); }

statement ::= group subject EQUALS names.
group ::= GROUP(word). { BEGIN(CHARACTER_GROUP, word); }
subject ::= name(word). { STATEMENT->name = word; }
names ::= listed_name.
names ::= names COMMA listed_name.
listed_name ::= name(name). { ADD(name); }

// The passes know which settings there are, so that a new build option takes no keyword from users.
statement ::= setting.
statement ::= setting values.
statement ::= setting value_subject EQUALS weighted_values.
statement ::= setting value_subject EQUALS weighted_values EXCEPT values.
setting ::= OPTION|NAME|HYPHENATED(word). { BEGIN(CHARACTER_SETTING, word); }
value_subject ::= value(word). { STATEMENT->name = word; }
values ::= value(word). { ADD(word); }
values ::= values COMMA value(word). { ADD(word); }
weighted_values ::= weighted_value.
weighted_values ::= weighted_values COMMA weighted_value.
weighted_value ::= value_item.
weighted_value ::= value_item INTEGER|REAL(token). { ITEM.number = WORD(token); }
value_item ::= value(word). { character_add_item(parser, word); }

%type value { CharacterWord }
value(out) ::= NAME|QUOTED|INTEGER|REAL|HYPHENATED(token). { out = WORD(token); }

// ---- Events, loops, cues and boxes ----

statement ::= event events.
event ::= EVENT(word). { BEGIN(CHARACTER_EVENT, word); }
events ::= one_event.
events ::= events COMMA one_event.
one_event ::= item number buffer.
item ::= name(name). { character_add_item(parser, name); }
number ::= .
number ::= EQUALS INTEGER(token). { ITEM.number = WORD(token); }
buffer ::= .
buffer ::= BUFFER INTEGER(token). { ITEM.buffer = WORD(token); }

statement ::= loop ONCE|ROUNDTRIP|STILL(kind). { STATEMENT->name = WORD(kind); }
statement ::= loop REPEAT(kind). { STATEMENT->name = WORD(kind); }
statement ::= loop REPEAT(kind) FROM INTEGER(frame). {
    STATEMENT->name = WORD(kind);
    ADD(WORD(frame));
}
loop ::= LOOP(word). { BEGIN(CHARACTER_LOOP, word); }

statement ::= cue cues.
cue ::= CUE(word). { BEGIN(CHARACTER_CUE, word); }
cues ::= one_cue.
cues ::= cues COMMA one_cue.
cues ::= cues COMMA another_frame.
one_cue ::= item AT frame(when). { ITEM.at = when; }
// "cue step at 2, 8" fires one cue twice.
another_frame ::= frame(when). {
    character_add_item(parser, ITEM.name);
    ITEM.at = when;
}

statement ::= box subject box_window EQUALS values.
box ::= BOX(word). { BEGIN(CHARACTER_BOX, word); }
box_window ::= IN window(frames). { STATEMENT->window = frames; }

%type frame { CharacterFrame }
frame(out) ::= INTEGER(n). { out = (CharacterFrame){SPAN(n), WORD(n), false}; }
frame(out) ::= CELL(word) INTEGER(n). {
    out = (CharacterFrame){character_span_to(SPAN(word), SPAN(n)), WORD(n), true};
}

%type window { CharacterWindow }
window(out) ::= range(range). { out = range; }
window(out) ::= CELLS|CELL(word) range(range). {
    out = range;
    out.span = character_span_to(SPAN(word), range.span);
    out.in_cells = true;
}

%type range { CharacterWindow }
range(out) ::= INTEGER(a). { out = (CharacterWindow){SPAN(a), WORD(a), WORD(a), false}; }
range(out) ::= INTEGER(a) DOTS(dots). {
    out = (CharacterWindow){.span = character_span_to(SPAN(a), SPAN(dots)), .first = WORD(a)};
}
range(out) ::= DOTS(dots) INTEGER(b). {
    out = (CharacterWindow){.span = character_span_to(SPAN(dots), SPAN(b)), .last = WORD(b)};
}
range(out) ::= INTEGER(a) DOTS INTEGER(b). {
    out = (CharacterWindow){character_span_to(SPAN(a), SPAN(b)), WORD(a), WORD(b), false};
}

// ---- Rules ----

statement ::= rule.
statement ::= from sources exceptions rule.
from ::= FROM(word). { BEGIN(CHARACTER_FROM, word); }
sources ::= who(who). { RULE->from = who; }
exceptions ::= .
exceptions ::= EXCEPT who(who). { RULE->except = who; }

%type who { CharacterWho }
%type who_list { CharacterWho }
who(out) ::= ALL(word). { out = (CharacterWho){.span = SPAN(word), .is_all = true}; }
who(out) ::= who_list(list). { out = list; }
who_list(out) ::= name(name). {
    out = (CharacterWho){.span = name.span};
    character_add_word(parser, &out.names, name);
}
who_list(out) ::= who_list(list) COMMA name(name). {
    out = list;
    out.span = character_span_to(list.span, name.span);
    character_add_word(parser, &out.names, name);
}

// A rule with none of its first three parts is reported later, with a better hint. The parts are
// not empty rules, because a keyword that only ends an empty rule would fall back to a name.
rule ::= trigger after_trigger.
rule ::= after_trigger.
after_trigger ::= rule_window after_window.
after_trigger ::= after_window.
after_window ::= rule_condition outcome.
after_window ::= outcome.
outcome ::= arrow target manners.

trigger ::= on rule_events.
trigger ::= on NONE|END(word). {
    RULE->trigger = word.kind == CHARACTER_TOKEN_END ? CHARACTER_ON_END : CHARACTER_ON_NONE;
    RULE->trigger_span = character_span_to(RULE->trigger_span, SPAN(word));
}
on ::= ON(word). {
    character_rule(parser, word)->trigger = CHARACTER_ON_EVENTS;
    RULE->trigger_span = SPAN(word);
}
rule_events ::= rule_event.
rule_events ::= rule_events COMMA rule_event.
rule_event ::= name(name). {
    character_add_word(parser, &RULE->events, name);
    RULE->trigger_span = character_span_to(RULE->trigger_span, name.span);
}

rule_window ::= in window(frames). { RULE->window = frames; }
in ::= IN(word). { character_rule(parser, word); }

rule_condition ::= if test(test). { RULE->condition = test; }
if ::= IF(word). { character_rule(parser, word); }

arrow ::= ARROW(word). { character_rule(parser, word)->arrow = SPAN(word); }
target ::= name(name). { RULE->target = name; }

// The words after the target may come in any order.
manners ::= .
manners ::= manners AT(word) frame(when). {
    character_once(parser, RULE->at.span, word);
    RULE->at = when;
}
manners ::= manners BLEND(word) INTEGER(length). {
    character_once(parser, RULE->cut.source != NULL ? RULE->cut : RULE->blend.span, word);
    RULE->blend = WORD(length);
}
manners ::= manners CUT(word). {
    RULE->cut = character_once(parser, RULE->cut.source != NULL ? RULE->cut : RULE->blend.span, word);
}
manners ::= manners RESTART(word). { RULE->restart = character_once(parser, RULE->restart, word); }
manners ::= manners HOLD(word). { RULE->hold = character_once(parser, RULE->hold, word); }

%type test { const CharacterTest * }
test(out) ::= name(name). { out = TEST(.kind = CHARACTER_TEST_FLAG, .span = name.span, .flag = name); }
test(out) ::= LPAREN(open) test(inner) RPAREN(close). {
    CharacterTest enclosed = *inner;
    enclosed.span = character_span_to(SPAN(open), SPAN(close));
    out = character_test(parser, enclosed);
}
test(out) ::= NOT(word) test(a). {
    out = TEST(.kind = CHARACTER_TEST_NOT, .span = character_span_to(SPAN(word), a->span), .left = a);
}
test(out) ::= test(a) AND test(b). {
    out = TEST(.kind = CHARACTER_TEST_AND, .span = character_span_to(a->span, b->span), .left = a, .right = b);
}
test(out) ::= test(a) OR test(b). {
    out = TEST(.kind = CHARACTER_TEST_OR, .span = character_span_to(a->span, b->span), .left = a, .right = b);
}

%code {
size_t character_parse_line(CharacterParser *parser, const CharacterToken *tokens, size_t count) {
    yyParser engine;
    CharacterLineInit(&engine, parser);
    parser->failed = parser->is_too_deep = false;
    size_t at = 0;
    for (; at <= count; at++) {
        CharacterToken token = at < count ? tokens[at] : (CharacterToken){0};
        if (token.kind < 0) {
            // The grammar has no such token. Ending the line here lets the pending actions run.
            CharacterLine(&engine, 0, token);
            parser->failed = true;
        } else {
            CharacterLine(&engine, token.kind, token);
        }
        if (parser->failed) {
            break;
        }
    }
    CharacterLineFinalize(&engine);
    return parser->failed ? at : SIZE_MAX;
}
}
