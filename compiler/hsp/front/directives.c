// The lines that start with '#'. Each function gets the tokens after the directive's name; a
// newline always follows them.
#include "hsp/front/preprocessor.h"

#include <string.h>

static void skip(HspSlice *rest, size_t count) {
    rest->tokens += count;
    rest->count -= count;
}

static bool accept(HspSlice *rest, int kind) {
    bool found = rest->tokens[0].kind == kind;
    skip(rest, found);
    return found;
}

static bool is_word(const HspPreprocessor *pp, const HspToken *token, const char *word) {
    return token->kind == HSP_NAME && str_is(pp->text->names.list.items[token->value], word);
}

// A modifier, such as `global`, which a name must follow.
static bool accept_word(const HspPreprocessor *pp, HspSlice *rest, const char *word) {
    return is_word(pp, rest->tokens, word) && rest->tokens[1].kind == HSP_NAME &&
           accept(rest, HSP_NAME);
}

static const HspToken *expect_name(HspPreprocessor *pp, HspSlice *rest) {
    if (accept(rest, HSP_NAME)) {
        return rest->tokens - 1;
    }
    diag_error(pp->context, rest->tokens[0].span, "syntax", "expected a name");
    return NULL;
}

// ---- Constant expressions ----

static HspValue apply(HspPreprocessor *pp, const HspToken *token, HspValue left, HspValue right) {
    HspOperator op = (HspOperator)token->value;
    if (op >= HSP_AND && op <= HSP_SHIFT_RIGHT && hsp_is_number(left)) {
        left = hsp_integer(hsp_truncate(left.number));
    } else if (hsp_is_number(left)) {
        left = hsp_real(left.number);
    }
    return hsp_binary(pp->arena, pp->text, op, left, right, 0);
}

// Unlike a statement, a directive computes in doubles.
static HspValue evaluate(HspPreprocessor *pp, HspSlice expression) {
    pp->scratch.count = 0;
    pp->code.ops.count = 0;
    pp->stack.count = 0;
    hsp_expand(pp, expression, &pp->scratch);
    if (!hsp_code_parse(&pp->code, pp->scratch.items, 0, (uint32_t)pp->scratch.count, false)) {
        return hsp_unknown(CAUSE_UNDEFINED, 0);
    }
    for (size_t i = 0; i < pp->code.ops.count; i++) {
        HspOp op = pp->code.ops.items[i];
        HspValue result = hsp_unknown(CAUSE_UNDEFINED, 0);
        pp->stack.count -= op.operands;
        size_t top = pp->stack.count;
        if (op.kind == HSP_OP_LITERAL) {
            result = hsp_literal(pp->text, &pp->scratch.items[op.token], 0);
        } else if (op.kind == HSP_OP_NEGATE) {
            result = hsp_negate(pp->stack.items[top], 0);
        } else if (op.kind == HSP_OP_BINARY) {
            result = apply(pp, &pp->scratch.items[op.token], pp->stack.items[top],
                           pp->stack.items[top + 1]);
        }
        VEC_PUSH(pp->arena, &pp->stack, result);
    }
    return pp->stack.count == 1 ? pp->stack.items[0] : hsp_unknown(CAUSE_UNDEFINED, 0);
}

// One that cannot be worked out may lean on a missing header, and matters only if it is used.
static HspToken constant_token(HspPreprocessor *pp, HspValue value, bool real) {
    if (!hsp_is_number(value)) {
        return (HspToken){.kind = HSP_UNKNOWN};
    }
    if (real || value.number != hsp_truncate(value.number)) {
        return hsp_real_token(pp->arena, pp->text, (Span){0}, value.number);
    }
    return (HspToken){.kind = HSP_INTEGER, .value = (uint32_t)hsp_truncate(value.number)};
}

// #const [global] [double] name expression
static void define_const(HspPreprocessor *pp, HspSlice rest) {
    bool global = accept_word(pp, &rest, "global");
    bool real = accept_word(pp, &rest, "double");
    bool whole = !real && accept_word(pp, &rest, "int");
    const HspToken *name = expect_name(pp, &rest);
    if (name != NULL) {
        HspValue value = evaluate(pp, rest);
        value.number = whole ? hsp_truncate(value.number) : value.number;
        hsp_define_constant(pp, name->value, global, constant_token(pp, value, real));
    }
}

// #enum [global] name [= expression]
static void define_enum(HspPreprocessor *pp, HspSlice rest) {
    bool global = accept_word(pp, &rest, "global");
    const HspToken *name = expect_name(pp, &rest);
    if (name != NULL) {
        HspValue value = accept(&rest, HSP_EQUALS) ? evaluate(pp, rest) : pp->next_enum;
        value.number = hsp_truncate(value.number);
        hsp_define_constant(pp, name->value, global, constant_token(pp, value, false));
        pp->next_enum = hsp_binary(pp->arena, pp->text, HSP_ADD, value, hsp_integer(1), 0);
    }
}

// ---- Macros ----

static HspSlice keep(HspPreprocessor *pp, const HspToken *tokens, size_t count) {
    return (HspSlice){arena_copy(pp->arena, tokens, count, sizeof *tokens), count};
}

// After the parenthesis: %1 [= default], %2 [= default] ... )
static bool read_parameters(HspPreprocessor *pp, HspSlice *rest, HspMacro *macro) {
    HspSlice defaults[HSP_MAX_PARAMETERS];
    while (!accept(rest, HSP_CLOSE)) {
        if (macro->parameter_count == HSP_MAX_PARAMETERS ||
            (macro->parameter_count != 0 && !accept(rest, HSP_COMMA)) ||
            rest->tokens[0].value != macro->parameter_count + 1 || !accept(rest, HSP_PARAMETER)) {
            diag_error(pp->context, rest->tokens[0].span, "syntax",
                       "expected parameters in the form (%%1, %%2 = default), up to %%32");
            return false;
        }
        size_t length = 0;
        bool given = accept(rest, HSP_EQUALS);
        for (int depth = 0; given && length < rest->count; length++) {
            int kind = rest->tokens[length].kind;
            depth += (kind == HSP_OPEN) - (kind == HSP_CLOSE);
            if (depth < 0 || (depth == 0 && kind == HSP_COMMA)) {
                break;
            }
        }
        defaults[macro->parameter_count++] = keep(pp, rest->tokens, length);
        skip(rest, length);
    }
    macro->defaults = arena_copy(pp->arena, defaults, macro->parameter_count, sizeof *defaults);
    return true;
}

// #define [global] [ctype] name[(parameters)] text
static void define_macro(HspPreprocessor *pp, HspSlice rest) {
    HspMacro *macro = ARENA_NEW(pp->arena, HspMacro);
    macro->global = accept_word(pp, &rest, "global");
    macro->parenthesised = accept_word(pp, &rest, "ctype");
    macro->global = macro->global || accept_word(pp, &rest, "global");
    const HspToken *name = expect_name(pp, &rest);
    if (name == NULL) {
        return;
    }
    bool listed = rest.tokens[0].kind == HSP_OPEN &&
                  ((rest.tokens[1].kind == HSP_PARAMETER && rest.tokens[1].value == 1 &&
                    (rest.tokens[0].glued || rest.tokens[1].span.length == 2)) ||
                   (rest.tokens[1].kind == HSP_CLOSE && rest.tokens[0].glued));
    if (listed && accept(&rest, HSP_OPEN) && !read_parameters(pp, &rest, macro)) {
        return;
    }
    macro->name = str_copy(pp->arena, span_text(name->span));
    macro->body = keep(pp, rest.tokens, rest.count);
    int first = rest.tokens[0].kind;
    macro->constant = !listed && !macro->parenthesised && rest.count == 1 &&
                      (first == HSP_INTEGER || first == HSP_REAL);
    hsp_set_macro(pp, name->value, macro->global, macro);
}

static void undefine(HspPreprocessor *pp, HspSlice rest) {
    const HspToken *name = expect_name(pp, &rest);
    const HspMacro *macro = name != NULL ? hsp_find_macro(pp, name->value) : NULL;
    if (macro != NULL) {
        hsp_set_macro(pp, name->value, macro->global, NULL);
    }
}

// ---- Files, modules and functions ----

static void include(HspPreprocessor *pp, HspSlice rest, bool optional) {
    pp->scratch.count = 0;
    hsp_expand(pp, rest, &pp->scratch);
    if (pp->scratch.count == 1 && pp->scratch.items[0].kind == HSP_STRING) {
        hsp_include(pp, &pp->scratch.items[0], optional);
    } else {
        diag_error(pp->context, rest.tokens[0].span, "syntax", "expected a file name in quotes");
    }
}

static void mark(HspPreprocessor *pp, int kind, const HspToken *at, uint32_t value) {
    VEC_PUSH(pp->arena, &pp->text->tokens,
             (HspToken){.span = at->span, .kind = (uint8_t)kind, .value = value});
}

// #module [name] [member, ...]. Members belong to instances, which exist only at run time, so they
// go on as the arguments of a command that may write them.
static void begin_module(HspPreprocessor *pp, HspSlice rest) {
    const HspToken *name = rest.tokens;
    mark(pp, HSP_MODULE_MARK, name - 1, 0);
    if (name->kind == HSP_NAME) {
        pp->module = names_text(&pp->text->names, name->value);
    } else if (name->kind == HSP_STRING) {
        pp->module = str_lower(pp->arena, pp->text->strings.list.items[name->value]);
    } else {
        pp->module = str_format(pp->arena, "#%u", pp->unnamed_modules++);
    }
    names_add(pp->arena, &pp->defined, str_of(pp->module), NULL);
    if (rest.count > 1) {
        mark(pp, HSP_NAME, name, hsp_intern(pp->arena, pp->text, str_of("dup")));
        for (size_t i = 1; i <= rest.count; i++) {
            const HspToken *token = &rest.tokens[i];
            mark(pp, token->kind, token,
                 token->kind == HSP_NAME ? hsp_qualify(pp, token->value) : 0);
        }
    }
}

// #deffunc [local] name parameters. The mark's value says whether an instance comes first.
static void begin_function(HspPreprocessor *pp, HspSlice rest, bool takes_instance) {
    bool local = accept_word(pp, &rest, "local");
    const HspToken *name = rest.tokens;
    mark(pp, HSP_FUNCTION_MARK, name - 1, takes_instance);
    if (accept(&rest, HSP_NAME)) {
        uint32_t function =
            local ? hsp_qualify(pp, name->value) : pp->text->bases.items[name->value];
        mark(pp, HSP_NAME, name, function);
        names_add(pp->arena, &pp->defined, pp->text->names.list.items[function], NULL);
    }
    rest.count++;
    hsp_expand(pp, rest, &pp->text->tokens);
}

// #func [global] name ..., and the other ways to declare a plug-in's command.
static void declare_command(HspPreprocessor *pp, HspSlice rest) {
    (void)accept_word(pp, &rest, "global");
    if (rest.tokens[0].kind == HSP_NAME) {
        Str name = str_of(hsp_name(pp->text, rest.tokens[0].value));
        names_add(pp->arena, &pp->defined, name, NULL);
        names_add(pp->arena, &pp->text->plug_in_commands, name, NULL);
    }
}

// ---- Conditions ----

bool hsp_is_active(const HspPreprocessor *pp) {
    return pp->conditions.count == 0 || VEC_LAST(&pp->conditions).active;
}

static bool is_defined(HspPreprocessor *pp, uint32_t name) {
    if (hsp_find_macro(pp, name) != NULL || pp->text->first_release) {
        return hsp_find_macro(pp, name) != NULL;
    }
    uint32_t qualified = hsp_qualify(pp, name);
    return names_find(&pp->defined, pp->text->names.list.items[qualified]) != NAME_NONE ||
           names_find(&pp->defined, str_of(hsp_name(pp->text, name))) != NAME_NONE;
}

static bool holds(HspPreprocessor *pp, const char *directive, HspSlice rest) {
    if (strcmp(directive, "if") != 0) {
        const HspToken *name = expect_name(pp, &rest);
        return name != NULL && is_defined(pp, name->value) == (strcmp(directive, "ifdef") == 0);
    }
    HspValue value = evaluate(pp, rest);
    if (!hsp_is_number(value) && !pp->stopped) {
        diag_error(pp->context, rest.tokens[0].span, "not-constant",
                   "the condition of this #if is not a constant");
    }
    return hsp_is_number(value) && hsp_truncate(value.number) != 0;
}

// False if the directive is not a condition's.
static bool condition(HspPreprocessor *pp, const char *directive, Span span, HspSlice rest) {
    bool ends = strcmp(directive, "endif") == 0;
    if (strcmp(directive, "if") == 0 || strcmp(directive, "ifdef") == 0 ||
        strcmp(directive, "ifndef") == 0) {
        bool reached = hsp_is_active(pp);
        bool active = reached && holds(pp, directive, rest);
        VEC_PUSH(pp->arena, &pp->conditions, (HspCondition){span, active, active || !reached});
    } else if (!ends && strcmp(directive, "else") != 0) {
        return false;
    } else if (pp->conditions.count == VEC_LAST(&pp->files).conditions) {
        diag_error(pp->context, span, "syntax", "#%s without #if", directive);
    } else if (ends) {
        pp->conditions.count--;
    } else {
        HspCondition *open = &VEC_LAST(&pp->conditions);
        *open = (HspCondition){open->span, !open->decided, true};
    }
    return true;
}

static bool is_among(const char *directive, const char *names) {
    size_t length = strlen(directive);
    for (; *names != '\0'; names += strcspn(names, " ") + 1) {
        if (strncmp(names, directive, length) == 0 && names[length] == ' ') {
            return true;
        }
    }
    return false;
}

void hsp_directive(HspPreprocessor *pp, HspSlice line) {
    if (line.tokens[1].kind != HSP_NAME) {
        return;
    }
    const HspToken *word = &line.tokens[1];
    const char *directive = names_text(&pp->text->names, word->value);
    HspSlice rest = {line.tokens + 2, line.count - 3};
    if (condition(pp, directive, word->span, rest) || !hsp_is_active(pp)) {
        return;
    }
    if (is_among(directive, "include addition ")) {
        include(pp, rest, directive[0] == 'a');
    } else if (is_among(directive, "define ")) {
        define_macro(pp, rest);
    } else if (is_among(directive, "const ")) {
        define_const(pp, rest);
    } else if (is_among(directive, "enum ")) {
        define_enum(pp, rest);
    } else if (is_among(directive, "undef ")) {
        undefine(pp, rest);
    } else if (is_among(directive, "module ")) {
        begin_module(pp, rest);
    } else if (is_among(directive, "global ")) {
        pp->module = NULL;
        mark(pp, HSP_GLOBAL_MARK, word, 0);
    } else if (is_among(directive, "deffunc defcfunc modfunc modcfunc ")) {
        begin_function(pp, rest, directive[0] == 'm');
    } else if (is_among(directive, "modinit modterm ")) {
        begin_function(pp, (HspSlice){line.tokens + 1, line.count - 2}, true);
    } else if (is_among(directive, "func cfunc cmd comfunc ")) {
        declare_command(pp, rest);
    } else if (!is_among(directive,
                         "uselib regcmd usecom pack epack "
                         "packopt packdir epackdir runtime cmpopt bootopt aht ahtmes ")) {
        diag_warning(pp->context, word->span, "unknown-directive", "'#%s' is skipped", directive);
    }
}
