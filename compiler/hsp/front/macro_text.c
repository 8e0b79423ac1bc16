// The two parts of HSP's macros that go beyond putting arguments in place.
//
// Macros can hand text to each other through stacks, which is how HSP builds `while` and `wend`:
//
//     %tname  choose the stack        %s1  push the first argument
//     %n      a new label             %i   push a new label, and give it (%i0 only pushes)
//     %o      pop, and give the text (%o0 only pops)      %p2  give the third from the top
#include "hsp/front/preprocessor.h"

#include <string.h>

static HspSlice kept(HspPreprocessor *pp, HspSlice slice) {
    pp->tokens_made += slice.count;
    return (HspSlice){arena_copy(pp->arena, slice.tokens, slice.count, sizeof *slice.tokens),
                      slice.count};
}

// Its name has a blank, so that no script can spell it.
static HspSlice new_label(HspPreprocessor *pp, const HspToken *special) {
    Str name = str_of(str_format(pp->arena, "label %u", pp->made_labels++));
    HspToken label = {
        .span = special->span, .kind = HSP_NAME, .value = hsp_intern(pp->arena, pp->text, name)};
    return kept(pp, (HspSlice){&label, 1});
}

static uint32_t stack_named(HspPreprocessor *pp, Str name) {
    uint32_t tag = names_add(pp->arena, &pp->tags, name, NULL);
    if (tag == pp->stacks.count) {
        VEC_PUSH(pp->arena, &pp->stacks, (HspMacroStack){0});
    }
    return tag;
}

// Nothing is known of the stacks of the built-in loops, so what is read from an empty stack stays
// as it is written, and becomes a label that could be anywhere.
static HspSlice read_stack(HspMacroStack *stack, const HspToken *special, size_t depth, bool pops) {
    if (depth >= stack->count) {
        return (HspSlice){special, 1};
    }
    HspSlice text = stack->items[stack->count - 1 - depth];
    stack->count -= pops;
    return text;
}

HspSlice hsp_use_macro_stack(HspPreprocessor *pp, const HspToken *special, uint32_t *tag,
                             HspSlice argument) {
    Str spelling = span_text(special->span);
    Str rest = {spelling.data + 2, spelling.length - 2};
    char letter = (char)(spelling.data[1] | 0x20);
    const HspSlice nothing = {special, 0};
    if (letter == 't' || *tag == NAME_NONE) {
        *tag = stack_named(pp, str_of(letter == 't' ? str_lower(pp->arena, rest) : ""));
    }
    HspMacroStack *stack = &pp->stacks.items[*tag];
    HspSlice text = nothing;
    switch (letter) {
    case 't':
        return nothing;
    case 's':
        VEC_PUSH(pp->arena, stack, kept(pp, argument));
        return nothing;
    case 'n':
        return new_label(pp, special);
    case 'p':
        return read_stack(stack, special, special->value, false);
    case 'i':
        text = new_label(pp, special);
        VEC_PUSH(pp->arena, stack, text);
        break;
    case 'o':
        text = read_stack(stack, special, 0, true);
        break;
    default:
        return (HspSlice){special, 1};
    }
    return str_is(rest, "0") ? nothing : text;
}

// ---- Pasting ----

static Str spelling_of(const HspPreprocessor *pp, const HspToken *token) {
    return token->kind == HSP_NAME ? pp->text->names.list.items[token->value]
                                   : span_text(token->span);
}

static bool may_start_number(const HspToken *token) {
    return token->kind == HSP_INTEGER || token->kind == HSP_REAL ||
           (token->kind == HSP_STRAY && str_is(span_text(token->span), "$"));
}

// How many of the tokens, which stand with no blank between them, spell one number together. That
// is left in `spelling`.
static size_t pasted_count(HspPreprocessor *pp, const HspToken *tokens, size_t count) {
    enum { MOST_PASTED = 8 };
    size_t ends[MOST_PASTED];
    size_t taken = 0;
    pp->spelling.length = 0;
    for (; taken < count && taken < MOST_PASTED && (taken == 0 || tokens[taken].glued); taken++) {
        buf_append(&pp->spelling, spelling_of(pp, &tokens[taken]));
        ends[taken] = pp->spelling.length;
    }
    pp->bytes += pp->spelling.length;
    HspLexeme number = hsp_lex(buf_text(&pp->spelling));
    while (taken > 1 && ends[taken - 1] != (size_t)(number.end - number.begin)) {
        taken--;
    }
    pp->spelling.length = ends[taken - 1];
    return number.kind == HSP_INTEGER || number.kind == HSP_REAL ? taken : 1;
}

// The number gets a source of its own, so that it can be pasted again.
static HspToken pasted_number(HspPreprocessor *pp, const HspToken *first, const HspToken *call) {
    const char *text = str_copy(pp->arena, buf_str(&pp->spelling));
    Origin *origin = ARENA_NEW(pp->arena, Origin);
    *origin = (Origin){call->span, hsp_name(pp->text, call->value)};
    HspToken number =
        hsp_token_of(pp->arena, pp->text, source_of_text(pp->arena, "<macro>", text, strlen(text)),
                     hsp_lex(text));
    number.span.origin = origin;
    number.glued = first->glued;
    number.depth = first->depth;
    return number;
}

void hsp_paste_numbers(HspPreprocessor *pp, const HspToken *call) {
    HspToken *tokens = pp->expansion.items;
    size_t total = pp->expansion.count;
    size_t kept_count = 0;
    for (size_t at = 0, count; at < total; at += count) {
        bool is_subscript = at != 0 && tokens[kept_count - 1].kind == HSP_DOT; // a.%1.%2
        bool pastes = at + 1 < total && tokens[at + 1].glued && may_start_number(&tokens[at]) &&
                      !is_subscript;
        count = pastes ? pasted_count(pp, &tokens[at], total - at) : 1;
        tokens[kept_count] = count > 1 ? pasted_number(pp, &tokens[at], call) : tokens[at];
        kept_count++;
    }
    pp->expansion.count = kept_count;
}
