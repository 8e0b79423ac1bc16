// Cuts the tokens into statements, has each parsed, and matches the blocks.
//
//     statement:  *label  |  variable operator values  |  command arguments
//     if:         if condition : rest of the line  |  if condition { ... }
//                 either followed by else and either form
#include "hsp/front/program.h"

#include "base/diag.h"

typedef struct OpenBlock {
    uint32_t head;
    HspAction action;
    bool to_line_end;
    uint16_t depth; // of the statements inside it
} OpenBlock;

typedef struct Splitter {
    Context *context;
    HspProgram *program;
    HspToken *tokens;
    uint32_t token_count;
    VEC(OpenBlock) blocks;
    uint32_t closed_if; // an `if` whose brace has just closed, or NAME_NONE
    uint32_t module;    // the open module's statement, or NAME_NONE
    uint32_t function;  // the token of the open function, or 0
    // By name: the function whose parameter it last was, and the name that it has in there.
    uint32_t *owners;
    uint32_t *own_names;
    bool stopped;
} Splitter;

static bool ends_statement(int kind) {
    return kind == HSP_NEWLINE || kind == HSP_COLON || kind == HSP_OPEN_BRACE ||
           kind == HSP_CLOSE_BRACE || kind == HSP_MODULE_MARK || kind == HSP_GLOBAL_MARK ||
           kind == HSP_FUNCTION_MARK;
}

static uint32_t statement_count(const Splitter *splitter) {
    return (uint32_t)splitter->program->statements.count;
}

static uint16_t current_depth(const Splitter *splitter) {
    return splitter->blocks.count != 0 ? VEC_LAST(&splitter->blocks).depth : 0;
}

static HspStatement *add_statement(Splitter *splitter, HspStatementKind kind, uint32_t token,
                                   uint32_t token_end) {
    HspProgram *program = splitter->program;
    uint32_t op = (uint32_t)program->code.ops.count;
    VEC_PUSH(splitter->context->arena, &program->statements,
             (HspStatement){.kind = kind,
                            .token = token,
                            .token_end = token_end,
                            .op = op,
                            .op_end = op,
                            .link = NAME_NONE,
                            .end = statement_count(splitter) + 1,
                            .depth = current_depth(splitter)});
    splitter->closed_if = NAME_NONE;
    return &VEC_LAST(&program->statements);
}

static void fault(Splitter *splitter, uint32_t token, const char *message) {
    Span span = splitter->tokens[token].span;
    diag_error(splitter->context, span, "syntax", "'%.*s' %s", STR_ARG(span_text(span)), message);
}

// ---- Blocks ----

static void open_block(Splitter *splitter, uint32_t head, HspAction action, bool to_line_end) {
    if (splitter->blocks.count == HSP_MAX_NESTING) {
        uint32_t token = splitter->program->statements.items[head].token;
        diag_error(splitter->context, splitter->tokens[token].span, "limit",
                   "blocks nest more than 256 deep");
        splitter->stopped = true;
    }
    OpenBlock block = {head, action, to_line_end,
                       (uint16_t)(action == ACT_NONE ? 0 : current_depth(splitter) + 1)};
    VEC_PUSH(splitter->context->arena, &splitter->blocks, block);
}

static void close_block(Splitter *splitter) {
    OpenBlock block = splitter->blocks.items[--splitter->blocks.count];
    HspStatement *head = &splitter->program->statements.items[block.head];
    head->end = statement_count(splitter);
    head->link = block.action == ACT_IF ? head->end : head->link;
}

static bool top_is(const Splitter *splitter, HspAction action) {
    return splitter->blocks.count != 0 && VEC_LAST(&splitter->blocks).action == action;
}

// True if there were any.
static bool close_line_blocks(Splitter *splitter) {
    size_t before = splitter->blocks.count;
    while (splitter->blocks.count != 0 && VEC_LAST(&splitter->blocks).to_line_end) {
        close_block(splitter);
    }
    return splitter->blocks.count != before;
}

static bool is_in_braces(Splitter *splitter) {
    close_line_blocks(splitter);
    return top_is(splitter, ACT_IF) || top_is(splitter, ACT_ELSE);
}

// Reports the blocks that are open inside the innermost enclosure, or in the whole script.
static void close_inner_blocks(Splitter *splitter) {
    for (close_line_blocks(splitter); splitter->blocks.count != 0 && !top_is(splitter, ACT_NONE);
         close_line_blocks(splitter)) {
        uint32_t head = VEC_LAST(&splitter->blocks).head;
        fault(splitter, splitter->program->statements.items[head].token,
              "opens a block that is never closed");
        close_block(splitter);
    }
}

// An enclosure is code that the flow steps over: a module, or the functions that scripts hide in
// `if 0 { ... }`. It is a block with the action ACT_NONE, and depths start again inside it.
static void open_enclosure(Splitter *splitter, uint32_t token) {
    add_statement(splitter, STATEMENT_MODULE, token, token);
    open_block(splitter, statement_count(splitter) - 1, ACT_NONE, false);
}

static void close_enclosure(Splitter *splitter, uint32_t token) {
    add_statement(splitter, STATEMENT_MODULE_END, token, token);
    close_block(splitter);
}

static void close_brace(Splitter *splitter, uint32_t token) {
    close_line_blocks(splitter);
    if (top_is(splitter, ACT_NONE) && VEC_LAST(&splitter->blocks).head != splitter->module) {
        close_enclosure(splitter, token);
    }
    if (!top_is(splitter, ACT_IF) && !top_is(splitter, ACT_ELSE)) {
        fault(splitter, token, "closes no if or else");
        return;
    }
    splitter->closed_if = top_is(splitter, ACT_IF) ? VEC_LAST(&splitter->blocks).head : NAME_NONE;
    close_block(splitter);
}

// Opens the body of an if or else, which starts at `at`. Gives the token after any brace.
static uint32_t open_branch(Splitter *splitter, uint32_t head, HspAction action, uint32_t at) {
    uint32_t brace = at;
    while (brace + 1 < splitter->token_count && (splitter->tokens[brace].kind == HSP_COLON ||
                                                 splitter->tokens[brace].kind == HSP_NEWLINE)) {
        brace++;
    }
    bool braced = splitter->tokens[brace].kind == HSP_OPEN_BRACE;
    splitter->closed_if = NAME_NONE;
    open_block(splitter, head, action, !braced);
    return braced ? brace + 1 : at;
}

static uint32_t read_else(Splitter *splitter, uint32_t token) {
    uint32_t head = splitter->closed_if;
    while (head == NAME_NONE && splitter->blocks.count != 0 &&
           VEC_LAST(&splitter->blocks).to_line_end) {
        head = top_is(splitter, ACT_IF) ? VEC_LAST(&splitter->blocks).head : NAME_NONE;
        close_block(splitter);
    }
    if (head == NAME_NONE) {
        fault(splitter, token, "follows no if");
        return token + 1;
    }
    return open_branch(splitter, head, ACT_ELSE, token + 1);
}

static void close_loop(Splitter *splitter, const HspStatement *closer, bool tangled) {
    HspAction opener = (HspAction)closer->word.detail;
    if (!top_is(splitter, opener) && !(opener == ACT_REPEAT && top_is(splitter, ACT_FOREACH))) {
        fault(splitter, closer->token, "has no block of its kind to close");
        return;
    }
    splitter->program->statements.items[VEC_LAST(&splitter->blocks).head].tangled = tangled;
    close_block(splitter);
}

// ---- Statements ----

uint32_t hsp_function_named(const HspProgram *program, uint32_t name) {
    uint32_t own = program->symbols.items[name].function;
    return (own != 0 ? own : program->symbols.items[program->text.bases.items[name]].function) - 1;
}

// `a(1) = 2` and `a - 2` assign, where `plugin (1), 2` and `plugin 2` do not.
static bool looks_assigned(const HspToken *tokens, uint32_t at, uint32_t end) {
    for (int depth = 0; at < end; at++) {
        int kind = tokens[at].kind;
        depth += (kind == HSP_OPEN) - (kind == HSP_CLOSE);
        if (depth == 0 && kind != HSP_CLOSE) {
            return kind == HSP_DOT || kind == HSP_DOT_INTEGER || kind == HSP_EQUALS ||
                   kind == HSP_PLUS || kind == HSP_MINUS || kind == HSP_STAR || kind == HSP_SLASH ||
                   kind == HSP_SHIFT || kind == HSP_LOGIC;
        }
    }
    return false;
}

// `setmap(1) = 2`: an array may have the name of a command that not every HGIMG has.
static bool assigns_element(const HspToken *tokens, uint32_t at, uint32_t end) {
    int depth = 0;
    for (bool opens = tokens[at].kind == HSP_OPEN; opens && at<end; opens = depth> 0) {
        depth += (tokens[at].kind == HSP_OPEN) - (tokens[at].kind == HSP_CLOSE);
        at++;
    }
    return tokens[at].kind == HSP_DOT || tokens[at].kind == HSP_DOT_INTEGER ||
           tokens[at].kind == HSP_EQUALS;
}

static void classify(const Splitter *splitter, HspStatement *statement) {
    const HspProgram *program = splitter->program;
    const HspToken *head = &splitter->tokens[statement->token];
    if (head->kind != HSP_NAME) {
        return;
    }
    HspWord word = hsp_word(&program->text, head->value);
    statement->link = hsp_function_named(program, head->value);
    if (statement->link != NAME_NONE) {
        statement->kind = STATEMENT_CALL;
    } else if (hsp_is_command(word.action) && head[1].kind != HSP_EQUALS &&
               ((word.action >= ACT_IF && word.action <= ACT_ON) ||
                !assigns_element(splitter->tokens, statement->token + 1, statement->token_end))) {
        statement->kind = STATEMENT_WORD;
        statement->word = word;
    } else if (looks_assigned(splitter->tokens, statement->token + 1, statement->token_end)) {
        statement->kind = STATEMENT_ASSIGN;
    }
}

static void parse_arguments(Splitter *splitter, HspStatement *statement) {
    HspCode *code = &splitter->program->code;
    bool assigns = statement->kind == STATEMENT_ASSIGN;
    if (hsp_code_parse(code, splitter->tokens, statement->token + !assigns, statement->token_end,
                       assigns)) {
        statement->op_end = (uint32_t)code->ops.count;
        statement->link = assigns ? code->update : statement->link;
        return;
    }
    statement->fault = code->last_token;
    statement->kind = assigns ? STATEMENT_FOREIGN : statement->kind;
    if (code->too_deep) {
        diag_error(splitter->context, splitter->tokens[code->last_token].span, "limit",
                   "this expression nests more than 256 deep");
    }
}

// Gives the token after the statement.
static uint32_t read_statement(Splitter *splitter, uint32_t begin) {
    const HspText *text = &splitter->program->text;
    HspToken *tokens = splitter->tokens;
    HspAction action =
        tokens[begin].kind == HSP_NAME ? hsp_word(text, tokens[begin].value).action : ACT_NONE;
    if (action == ACT_ELSE) {
        return read_else(splitter, begin);
    }
    if (tokens[begin].kind == HSP_STAR && tokens[begin + 1].kind == HSP_NAME) {
        add_statement(splitter, STATEMENT_LABEL, begin + 1, begin + 2);
        splitter->program->symbols.items[tokens[begin + 1].value].label = statement_count(splitter);
        return begin + 2;
    }
    uint32_t end = begin;
    for (; !ends_statement(tokens[end].kind); end++) {
        if (tokens[end].kind == HSP_NAME && splitter->function != 0 &&
            splitter->owners[tokens[end].value] == splitter->function) {
            tokens[end].value = splitter->own_names[tokens[end].value];
        }
    }
    bool tangled = action == ACT_CLOSE && close_line_blocks(splitter);
    uint32_t index = statement_count(splitter);
    HspStatement *statement = add_statement(splitter, STATEMENT_FOREIGN, begin, end);
    classify(splitter, statement);
    parse_arguments(splitter, statement);
    action = statement->word.action;
    if (action == ACT_IF) {
        return open_branch(splitter, index, ACT_IF, end);
    }
    if (action >= ACT_REPEAT && action <= ACT_SWITCH) {
        open_block(splitter, index, action, false);
    } else if (action == ACT_CLOSE) {
        close_loop(splitter, statement, tangled);
    }
    return end;
}

// ---- Functions and modules ----

static HspParameterKind parameter_kind(Str type) {
    if (str_is(type, "int") || str_is(type, "double")) {
        return type.data[0] == 'i' ? PARAMETER_INTEGER : PARAMETER_REAL;
    }
    if (str_is(type, "var") || str_is(type, "array")) {
        return PARAMETER_REFERENCE;
    }
    return str_is(type, "local") ? PARAMETER_LOCAL : PARAMETER_OTHER;
}

// Each parameter gets a name that no other function has.
static uint32_t own_name(Splitter *splitter, uint32_t name) {
    Arena *arena = splitter->context->arena;
    HspProgram *program = splitter->program;
    const char *spelling =
        str_format(arena, "%s@ %u", hsp_name(&program->text, name), (unsigned)splitter->function);
    uint32_t own = hsp_intern(arena, &program->text, str_of(spelling));
    while (program->symbols.count <= own) {
        VEC_PUSH(arena, &program->symbols, (HspSymbol){.parameter = true});
    }
    splitter->owners[name] = splitter->function;
    splitter->own_names[name] = own;
    return own;
}

// mark name [type [name], ...]
static uint32_t read_function(Splitter *splitter, uint32_t mark) {
    Arena *arena = splitter->context->arena;
    HspProgram *program = splitter->program;
    const HspToken *tokens = splitter->tokens;
    uint32_t at = mark + 1;
    if (is_in_braces(splitter)) {
        open_enclosure(splitter, mark);
    }
    close_inner_blocks(splitter);
    HspStatement *statement = add_statement(splitter, STATEMENT_FUNCTION, at, at);
    splitter->function = at;
    statement->link = (uint32_t)program->parameters.count;
    if (tokens[at].kind == HSP_NAME) {
        program->symbols.items[tokens[at++].value].function = statement_count(splitter);
    }
    if (tokens[mark].value != 0) {
        VEC_PUSH(arena, &program->parameters, (HspParameter){PARAMETER_REFERENCE, NAME_NONE});
    }
    for (; !ends_statement(tokens[at].kind); at++) {
        if (tokens[at].kind == HSP_NAME) {
            Str type = str_of(hsp_name(&program->text, tokens[at].value));
            bool named = tokens[at + 1].kind == HSP_NAME;
            HspParameter parameter = {parameter_kind(type),
                                      named ? own_name(splitter, tokens[++at].value) : NAME_NONE};
            VEC_PUSH(arena, &program->parameters, parameter);
        }
    }
    statement->end = (uint32_t)program->parameters.count;
    return at;
}

// Closes the open module, or with `everything` all that is still open.
static void end_module(Splitter *splitter, uint32_t token, bool everything) {
    while (splitter->blocks.count != 0 && (everything || splitter->module != NAME_NONE)) {
        close_inner_blocks(splitter);
        if (splitter->blocks.count != 0) {
            splitter->module =
                VEC_LAST(&splitter->blocks).head == splitter->module ? NAME_NONE : splitter->module;
            close_enclosure(splitter, token);
        }
    }
    splitter->function = 0;
}

static void begin_module(Splitter *splitter, uint32_t token) {
    end_module(splitter, token, false);
    if (!is_in_braces(splitter)) {
        close_inner_blocks(splitter);
    }
    splitter->module = statement_count(splitter);
    open_enclosure(splitter, token);
}

// A function may be called above its definition, where its statement has no number yet.
static void declare_functions(Splitter *splitter) {
    for (uint32_t at = 0; at + 1 < splitter->token_count; at++) {
        if (splitter->tokens[at].kind == HSP_FUNCTION_MARK &&
            splitter->tokens[at + 1].kind == HSP_NAME) {
            splitter->program->symbols.items[splitter->tokens[at + 1].value].function = 1;
        }
    }
}

static uint32_t read_next(Splitter *splitter, uint32_t at) {
    switch (splitter->tokens[at].kind) {
    case HSP_NEWLINE:
        if (close_line_blocks(splitter)) {
            splitter->closed_if = NAME_NONE;
        }
        break;
    case HSP_COLON:
        break;
    case HSP_OPEN_BRACE:
        fault(splitter, at, "follows no if or else");
        break;
    case HSP_CLOSE_BRACE:
        close_brace(splitter, at);
        break;
    case HSP_MODULE_MARK:
        begin_module(splitter, at);
        break;
    case HSP_GLOBAL_MARK:
        end_module(splitter, at, false);
        break;
    case HSP_FUNCTION_MARK:
        return read_function(splitter, at);
    default:
        return read_statement(splitter, at);
    }
    return at + 1;
}

bool hsp_parse(Context *context, HspProgram *program) {
    Arena *arena = context->arena;
    size_t errors = diag_error_count(context);
    size_t names = program->text.names.list.count;
    Splitter splitter = {.context = context,
                         .program = program,
                         .tokens = program->text.tokens.items,
                         .token_count = (uint32_t)program->text.tokens.count,
                         .closed_if = NAME_NONE,
                         .module = NAME_NONE,
                         .owners = ARENA_ARRAY(arena, uint32_t, names),
                         .own_names = ARENA_ARRAY(arena, uint32_t, names)};
    program->code.arena = arena;
    while (program->symbols.count < names) {
        VEC_PUSH(arena, &program->symbols, (HspSymbol){0});
    }
    declare_functions(&splitter);
    for (uint32_t at = 0; at < splitter.token_count && !splitter.stopped;) {
        at = read_next(&splitter, at);
    }
    if (!splitter.stopped) {
        end_module(&splitter, 0, true);
    }
    return diag_error_count(context) == errors;
}
