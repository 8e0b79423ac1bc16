// Macro expansion. A call is replaced by the macro's text on a stack of pending tokens, and is read
// again from there, so nothing recurses.
//
//     call:  name  |  name argument, argument...  |  name(argument, argument...)
#include "hsp/front/preprocessor.h"

#include <string.h>

// "x@" is the x outside all modules. Local labels, which start with '@', belong to none.
uint32_t hsp_qualify(HspPreprocessor *pp, uint32_t name) {
    HspText *text = pp->text;
    Str spelling = text->names.list.items[name];
    if (text->bases.items[name] != name) {
        return str_ends_with(spelling, "@") ? text->bases.items[name] : name;
    }
    if (pp->module == NULL || spelling.data[0] == '@') {
        return name;
    }
    pp->spelling.length = 0;
    buf_append(&pp->spelling, spelling);
    buf_char(&pp->spelling, '@');
    buf_put(&pp->spelling, pp->module);
    pp->bytes += pp->spelling.length;
    return hsp_intern(pp->arena, text, buf_str(&pp->spelling));
}

static const HspMacro *macro_at(const HspPreprocessor *pp, uint32_t qualified) {
    const HspMacro *own = qualified < pp->macros.count ? pp->macros.items[qualified] : NULL;
    uint32_t base = pp->text->bases.items[qualified];
    const HspMacro *outer = base < pp->macros.count ? pp->macros.items[base] : NULL;
    return own == NULL && outer != NULL && outer->global ? outer : own;
}

const HspMacro *hsp_find_macro(HspPreprocessor *pp, uint32_t name) {
    return macro_at(pp, hsp_qualify(pp, name));
}

void hsp_set_macro(HspPreprocessor *pp, uint32_t name, bool global, const HspMacro *macro) {
    name = global ? pp->text->bases.items[name] : hsp_qualify(pp, name);
    while (pp->macros.count <= name) {
        VEC_PUSH(pp->arena, &pp->macros, NULL);
    }
    pp->macros.items[name] = macro;
}

void hsp_define_constant(HspPreprocessor *pp, uint32_t name, bool global, HspToken value) {
    HspMacro *macro = ARENA_NEW(pp->arena, HspMacro);
    *macro = (HspMacro){.name = hsp_name(pp->text, name),
                        .body = {arena_copy(pp->arena, &value, 1, sizeof value), 1},
                        .global = global,
                        .constant = true};
    hsp_set_macro(pp, name, global, macro);
}

static bool ends_statement(int kind) {
    return kind == HSP_NEWLINE || kind == HSP_COLON || kind == HSP_OPEN_BRACE ||
           kind == HSP_CLOSE_BRACE;
}

// Moves a call's arguments from `pending` to `arguments`; argument i lies between bounds i and
// i + 1. False if the call is malformed.
static bool take_arguments(HspPreprocessor *pp, const HspMacro *macro, size_t *bounds) {
    HspTokens *pending = &pp->pending;
    unsigned given = 0;
    int depth = 0;
    bool closed = !macro->parenthesised;
    pp->arguments.count = 0;
    bounds[0] = 0;
    if (macro->parenthesised) {
        if (pending->count == 0 || VEC_LAST(pending).kind != HSP_OPEN) {
            return macro->parameter_count == 0;
        }
        pending->count--;
    }
    while ((macro->parameter_count != 0 || macro->parenthesised) && pending->count != 0 &&
           !ends_statement(VEC_LAST(pending).kind)) {
        HspToken token = VEC_LAST(pending);
        depth += (token.kind == HSP_OPEN) - (token.kind == HSP_CLOSE);
        if (depth < 0) {
            pending->count -= macro->parenthesised;
            closed = true;
            break;
        }
        pending->count--;
        if (depth != 0 || token.kind != HSP_COMMA) {
            VEC_PUSH(pp->arena, &pp->arguments, token);
        } else if (++given < macro->parameter_count) {
            bounds[given] = pp->arguments.count;
        } else {
            return false;
        }
    }
    while (++given <= macro->parameter_count) {
        bounds[given] = pp->arguments.count;
    }
    return closed;
}

// Macros work on text, so `ev%1` makes one name.
static void append(HspPreprocessor *pp, HspToken token) {
    HspToken *last = pp->expansion.count != 0 ? &VEC_LAST(&pp->expansion) : NULL;
    if (last != NULL && token.glued && last->kind == HSP_NAME &&
        (token.kind == HSP_NAME || token.kind == HSP_INTEGER)) {
        pp->spelling.length = 0;
        buf_append(&pp->spelling, pp->text->names.list.items[last->value]);
        buf_append(&pp->spelling, token.kind == HSP_NAME ? pp->text->names.list.items[token.value]
                                                         : span_text(token.span));
        pp->bytes += pp->spelling.length;
        last->value = hsp_intern(pp->arena, pp->text, buf_str(&pp->spelling));
    } else {
        VEC_PUSH(pp->arena, &pp->expansion, token);
    }
    pp->tokens_made++;
}

static bool within_limits(HspPreprocessor *pp, Span span) {
    if (pp->tokens_kept > HSP_MAX_TOKENS || pp->tokens_made > 2 * (size_t)HSP_MAX_TOKENS) {
        hsp_stop_at_limit(pp, span, "more than 4 million tokens after macros");
    } else if (pp->bytes > HSP_MAX_TEXT) {
        hsp_stop_at_limit(pp, span, "more than 256 MiB of text after macros");
    }
    return !pp->stopped;
}

// The call's argument for %number, or its default. `given` tells which.
static HspSlice argument_for(const HspPreprocessor *pp, const HspMacro *macro, const size_t *bounds,
                             uint32_t number, bool *given) {
    size_t begin = bounds[number - 1];
    *given = bounds[number] != begin;
    return *given ? (HspSlice){pp->arguments.items + begin, bounds[number] - begin}
                  : macro->defaults[number - 1];
}

static void substitute(HspPreprocessor *pp, const HspMacro *macro, const HspToken *call,
                       const size_t *bounds) {
    Origin *origin = ARENA_NEW(pp->arena, Origin);
    *origin = (Origin){call->span, macro->name};
    uint32_t tag = NAME_NONE;
    pp->expansion.count = 0;
    for (size_t i = 0; i < macro->body.count; i++) {
        const HspToken *written = &macro->body.tokens[i];
        HspSlice part = {written, 1};
        bool from_call = false;
        bool special = written->kind == HSP_SPECIAL && !pp->text->first_release;
        if ((written->kind == HSP_PARAMETER || special) &&
            written->value - 1 < macro->parameter_count) {
            part = argument_for(pp, macro, bounds, written->value, &from_call);
        }
        if (special) {
            part = hsp_use_macro_stack(pp, written, &tag, part);
            from_call = false;
        }
        for (size_t k = 0; k < part.count && within_limits(pp, call->span); k++) {
            HspToken token = part.tokens[k];
            token.glued = k == 0 ? written->glued : token.glued && !pp->text->first_release;
            if (!from_call) {
                token.span.origin = origin;
                token.depth = (uint8_t)(call->depth + 1);
            }
            append(pp, token);
        }
    }
    if (!pp->text->first_release) {
        hsp_paste_numbers(pp, call);
    }
    for (size_t i = pp->expansion.count; i-- > 0;) {
        VEC_PUSH(pp->arena, &pp->pending, pp->expansion.items[i]);
    }
}

static void call_macro(HspPreprocessor *pp, const HspMacro *macro, const HspToken *call) {
    size_t bounds[HSP_MAX_PARAMETERS + 1];
    if (call->depth >= HSP_MAX_MACRO_DEPTH) {
        hsp_stop_at_limit(pp, call->span, "macros nest more than 64 deep");
    } else if (++pp->expansions > HSP_MAX_EXPANSIONS) {
        hsp_stop_at_limit(pp, call->span, "more than 1 million macro expansions");
    } else if (take_arguments(pp, macro, bounds)) {
        pp->tokens_made += pp->arguments.count / 4; // an unused argument costs time too
        substitute(pp, macro, call, bounds);
    } else {
        diag_error(pp->context, call->span, "macro-arguments", "'%s' takes %u argument%s%s",
                   macro->name, macro->parameter_count, macro->parameter_count == 1 ? "" : "s",
                   macro->parenthesised ? " in parentheses" : "");
    }
}

// What starts with '%' and is left after substitution: a binary number, %c, or a use of the macro
// stacks outside a macro. That becomes the local label "@", of which nothing is assumed.
static bool resolve_percent(HspPreprocessor *pp, HspToken *token) {
    Str spelling = span_text(token->span);
    if (token->kind == HSP_PARAMETER) {
        HspLexeme binary = {HSP_INTEGER, 2, spelling.data, spelling.data + spelling.length};
        bool valid = strspn(spelling.data + 1, "01") == spelling.length - 1;
        token->value = hsp_token_of(pp->arena, pp->text, token->span.source, binary).value;
        token->kind = valid ? HSP_INTEGER : HSP_STRAY;
        return true;
    }
    char letter = (char)(spelling.data[1] | 0x20);
    token->kind = letter == 'c' ? HSP_NEWLINE : HSP_NAME;
    token->value = hsp_intern(pp->arena, pp->text, str_of("@"));
    return letter != 't' && letter != 's' && !str_ends_with(spelling, "o0") &&
           !str_ends_with(spelling, "i0");
}

void hsp_expand(HspPreprocessor *pp, HspSlice line, HspTokens *out) {
    pp->pending.count = 0;
    for (size_t i = line.count; i-- > 0;) {
        VEC_PUSH(pp->arena, &pp->pending, line.tokens[i]);
    }
    while (pp->pending.count != 0 && within_limits(pp, VEC_LAST(&pp->pending).span)) {
        HspToken token = pp->pending.items[--pp->pending.count];
        if (token.kind == HSP_NAME) {
            token.value = hsp_qualify(pp, token.value);
            const HspMacro *macro = macro_at(pp, token.value);
            if (macro != NULL && !macro->constant) {
                call_macro(pp, macro, &token);
                continue;
            }
            if (macro != NULL) {
                token.kind = macro->body.tokens[0].kind;
                token.value = macro->body.tokens[0].value;
            }
        } else if ((token.kind == HSP_PARAMETER || token.kind == HSP_SPECIAL) &&
                   !resolve_percent(pp, &token)) {
            continue;
        }
        VEC_PUSH(pp->arena, out, token);
        pp->tokens_kept += token.kind != HSP_NEWLINE && out == &pp->text->tokens;
    }
}
