// Finds what each statement may write, call and jump to. This is all that the compiler knows of
// code that it does not run.
#include "hsp/front/program.h"

typedef struct Finder {
    Arena *arena;
    HspProgram *program;
    const HspToken *tokens;
    HspStatement *statement;
} Finder;

bool hsp_ends_flow(const HspStatement *statement) {
    return statement->kind == STATEMENT_MODULE ||
           (statement->word.action == ACT_LEAVE && statement->word.detail >= FLOW_RETURN &&
            statement->depth == 0);
}

static bool is_variable(const HspProgram *program, uint32_t name) {
    return hsp_word(&program->text, name).action < ACT_FUNCTION &&
           hsp_function_named(program, name) == NAME_NONE;
}

static void add_write(Finder *finder, HspEffectKind kind, uint32_t name) {
    HspProgram *program = finder->program;
    if (is_variable(program, name)) {
        VEC_PUSH(finder->arena, &program->effects, (HspEffect){kind, name});
        program->symbols.items[name].writes[kind]++;
        program->symbols.items[name].aliased |=
            finder->statement->word.action == ACT_ALIAS || hsp_name(&program->text, name)[0] == '@';
    }
}

static void add_transfer(Finder *finder, HspEffectKind kind, uint32_t target) {
    VEC_PUSH(finder->arena, &finder->program->effects, (HspEffect){kind, target});
    if (target != NAME_NONE) {
        finder->program->statements.items[target].references++;
        finder->program->statements.items[target].calls += kind == EFFECT_CALL;
    }
}

static bool passes_reference(const HspProgram *program, uint32_t function, uint32_t position) {
    const HspStatement *head = &program->statements.items[function];
    return position < head->end - head->link &&
           program->parameters.items[head->link + position].kind == PARAMETER_REFERENCE;
}

// For a variable that is the whole of an argument.
static void find_write(Finder *finder, uint32_t position, uint32_t name) {
    const HspStatement *statement = finder->statement;
    HspAction action = statement->word.action;
    if (statement->kind == STATEMENT_FOREIGN || action == ACT_ALIAS ||
        statement->word.writes == HSP_WRITES_UNKNOWN ||
        (statement->kind == STATEMENT_CALL &&
         passes_reference(finder->program, statement->link, position))) {
        add_write(finder, EFFECT_MAYBE_WRITE, name);
    } else if (statement->kind == STATEMENT_ASSIGN && position == 0) {
        add_write(finder, EFFECT_WRITE, name);
    } else if (position < 8 && ((statement->word.writes >> position) & 1U) != 0) {
        bool makes = action == ACT_NEWEVENT || action == ACT_MODEL || action == ACT_EMITTER;
        add_write(finder,
                  makes ? EFFECT_MAKE : (action == ACT_DIM ? EFFECT_MAYBE_WRITE : EFFECT_WRITE),
                  name);
    }
}

static void find_writes(Finder *finder) {
    const HspProgram *program = finder->program;
    const HspStatement *statement = finder->statement;
    uint32_t position = 0;
    for (uint32_t at = statement->op; at < statement->op_end; at++) {
        HspOp op = program->code.ops.items[at];
        if (op.ends_argument && op.kind == HSP_OP_NAME) {
            find_write(finder, position, finder->tokens[op.token].value);
        }
        position += op.ends_argument;
    }
    bool harmless = statement->kind == STATEMENT_WORD && statement->word.writes == 0;
    for (uint32_t at = statement->token; statement->fault != 0 && at < statement->token_end; at++) {
        if (finder->tokens[at].kind == HSP_NAME && !harmless) {
            add_write(finder, at == statement->token ? EFFECT_WRITE : EFFECT_MAYBE_WRITE,
                      finder->tokens[at].value);
        }
    }
}

// A function in an expression, whose arguments start after `open`. Gives the token that ends them.
static uint32_t find_passed(Finder *finder, uint32_t open, bool takes_address) {
    uint32_t at = open;
    for (int depth = 0; at < finder->statement->token_end; at++) {
        const HspToken *token = &finder->tokens[at];
        depth += (token->kind == HSP_OPEN) - (token->kind == HSP_CLOSE);
        if (depth <= 0) {
            break;
        }
        if (token->kind == HSP_NAME) {
            add_write(finder, EFFECT_MAYBE_WRITE, token->value);
            finder->program->symbols.items[token->value].aliased |= takes_address;
        }
    }
    return at;
}

static bool takes_references(const HspProgram *program, uint32_t function) {
    const HspStatement *head = &program->statements.items[function];
    for (uint32_t i = 0; i < head->end - head->link && i < 64; i++) {
        if (passes_reference(program, function, i)) {
            return true;
        }
    }
    return head->end - head->link > 64;
}

static void find_calls(Finder *finder) {
    const HspProgram *program = finder->program;
    const HspStatement *statement = finder->statement;
    uint32_t passed_until = 0;
    for (uint32_t at = statement->token; at < statement->token_end; at++) {
        if (finder->tokens[at].kind != HSP_NAME) {
            continue;
        }
        uint32_t name = finder->tokens[at].value;
        uint32_t function = hsp_function_named(program, name);
        bool takes_address =
            str_is(program->text.names.list.items[program->text.bases.items[name]], "varptr");
        if (function != NAME_NONE) {
            add_transfer(finder, EFFECT_CALL, function);
        }
        if (at != statement->token && at >= passed_until &&
            (takes_address || (function != NAME_NONE && takes_references(program, function)))) {
            passed_until = find_passed(finder, at + 1, takes_address);
        }
    }
}

static bool is_word(const Finder *finder, uint32_t at, HspAction action) {
    return finder->tokens[at].kind == HSP_NAME &&
           hsp_word(&finder->program->text, finder->tokens[at].value).action == action;
}

// A star starts a label wherever it cannot multiply.
static bool is_label_at(const Finder *finder, uint32_t at) {
    int before = finder->tokens[at - 1].kind;
    return finder->tokens[at].kind == HSP_STAR && finder->tokens[at + 1].kind == HSP_NAME &&
           (before == HSP_COMMA || before == HSP_EQUALS || before == HSP_OPEN ||
            at - 1 == finder->statement->token || is_word(finder, at - 1, ACT_GOSUB) ||
            is_word(finder, at - 1, ACT_LEAVE));
}

static void find_labels(Finder *finder) {
    HspProgram *program = finder->program;
    HspStatement *statement = finder->statement;
    HspAction action = statement->word.action;
    bool direct =
        action == ACT_GOSUB || (action == ACT_LEAVE && statement->word.detail == FLOW_GOTO);
    bool calls = false;
    bool found = false;
    for (uint32_t at = statement->token + 1; at < statement->token_end; at++) {
        calls = calls || is_word(finder, at - 1, ACT_GOSUB);
        if (!is_label_at(finder, at)) {
            continue;
        }
        uint32_t name = finder->tokens[at + 1].value;
        bool local = hsp_name(&program->text, name)[0] == '@';
        uint32_t label = local ? NAME_NONE : program->symbols.items[name].label - 1;
        found = true;
        if (direct || action == ACT_ON) {
            add_transfer(finder, calls ? EFFECT_CALL : EFFECT_JUMP, label);
            statement->link = label;
        } else if (label != NAME_NONE) {
            program->statements.items[label].references += 2; // it may run any number of times
            program->has_interrupts |= action == ACT_HANDLER;
        }
    }
    if (direct && !found) {
        add_transfer(finder, action == ACT_GOSUB ? EFFECT_CALL : EFFECT_JUMP, NAME_NONE);
    }
}

void hsp_find_effects(Arena *arena, HspProgram *program) {
    Finder finder = {arena, program, program->text.tokens.items, NULL};
    for (size_t i = 0; i < program->statements.count; i++) {
        HspStatement *statement = finder.statement = &program->statements.items[i];
        statement->effect = (uint32_t)program->effects.count;
        uint32_t name = finder.tokens[statement->token].value;
        if (statement->kind == STATEMENT_CALL) {
            statement->link = hsp_function_named(program, name);
        }
        if (statement->kind < STATEMENT_LABEL) {
            find_writes(&finder);
            find_calls(&finder);
            find_labels(&finder);
        } else if (statement->kind == STATEMENT_LABEL && hsp_name(&program->text, name)[0] == '@') {
            statement->references += 2;
        }
        statement->effect_end = (uint32_t)program->effects.count;
    }
}
