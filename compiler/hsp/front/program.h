// A script as a flat list of statements. A block's head knows where the block ends.
#ifndef ANIMC_HSP_FRONT_PROGRAM_H
#define ANIMC_HSP_FRONT_PROGRAM_H

#include "hsp/front/code.h"
#include "hsp/words.h"

typedef enum HspStatementKind {
    STATEMENT_WORD, // a command of the vocabulary
    STATEMENT_ASSIGN,
    STATEMENT_CALL,    // of a #deffunc
    STATEMENT_FOREIGN, // any other command, or nothing that we can read
    STATEMENT_LABEL,
    STATEMENT_FUNCTION,
    STATEMENT_MODULE,
    STATEMENT_MODULE_END,
} HspStatementKind;

// What a statement may do, whatever the values are.
typedef enum HspEffectKind {
    EFFECT_WRITE,
    EFFECT_MAKE,        // writes the handle of a new list, model or emitter
    EFFECT_MAYBE_WRITE, // such a write is trusted to leave a handle alone
    EFFECT_CALL,
    EFFECT_JUMP,
} HspEffectKind;

typedef struct HspEffect {
    HspEffectKind kind;
    uint32_t target; // a name; for a call or jump a statement, or NAME_NONE if it may be any
} HspEffect;

typedef struct HspStatement {
    HspStatementKind kind;
    HspWord word;
    uint32_t token; // the first
    uint32_t token_end;
    uint32_t op;
    uint32_t op_end;
    uint32_t effect;
    uint32_t effect_end;
    uint32_t fault; // the token at which it could not be parsed, or 0
    // By kind: the operator token of `a += 1`, or NAME_NONE; where an `if`'s else part begins; a
    // function's first parameter; the label of a goto or gosub; the function of a call.
    uint32_t link;
    uint32_t end;        // the statement after its block, or after a function's last parameter
    uint32_t references; // to a label or function
    uint32_t calls;      // those of them that call it
    uint16_t depth;      // of blocks around it
    bool tangled;        // a loop that is closed from inside an `if`
} HspStatement;

typedef enum HspParameterKind {
    PARAMETER_INTEGER,
    PARAMETER_REAL,
    PARAMETER_OTHER,
    PARAMETER_REFERENCE,
    PARAMETER_LOCAL, // takes no argument
} HspParameterKind;

typedef struct HspParameter {
    HspParameterKind kind;
    uint32_t name; // the function's own; NAME_NONE if it has none
} HspParameter;

// What the text says of a name. Statement numbers are stored plus 1, so that 0 is none.
typedef struct HspSymbol {
    uint32_t label;
    uint32_t function;
    uint32_t writes[EFFECT_MAYBE_WRITE + 1]; // statements, by kind of effect
    bool parameter;
    bool aliased;
} HspSymbol;

typedef struct HspProgram {
    HspText text;
    HspCode code;
    VEC(HspStatement) statements;
    VEC(HspParameter) parameters;
    VEC(HspEffect) effects;
    VEC(HspSymbol) symbols; // by name
    bool has_interrupts;
} HspProgram;

// parse.c: fills all but the effects, from `text`. False after an error.
bool hsp_parse(Context *context, HspProgram *program);
// The statement that defines the function, or NAME_NONE.
uint32_t hsp_function_named(const HspProgram *program, uint32_t name);

// spelling.c: reports skipped statements that look like slips or damage.
void hsp_check_spelling(Context *context, const HspProgram *program);

// effects.c
void hsp_find_effects(Arena *arena, HspProgram *program);
// Whether the statement after it can be reached only by a jump.
bool hsp_ends_flow(const HspStatement *statement);

#endif
