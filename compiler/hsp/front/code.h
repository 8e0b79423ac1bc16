// Expressions in postfix order, as the parser writes them. Running a statement's operations leaves
// its arguments on the stack.
#ifndef ANIMC_HSP_FRONT_CODE_H
#define ANIMC_HSP_FRONT_CODE_H

#include "hsp/front/token.h"

enum { HSP_MAX_NESTING = 256 };

typedef enum HspOpKind {
    HSP_OP_EMPTY,   // an omitted argument
    HSP_OP_LITERAL, // also a label
    HSP_OP_NAME,
    HSP_OP_NEGATE,
    HSP_OP_BINARY,
} HspOpKind;

typedef struct HspOp {
    uint32_t token;
    uint32_t operands; // that it takes from the stack
    uint8_t kind;
    bool ends_argument;
} HspOp;

typedef struct HspCode {
    Arena *arena;
    void *parser;
    VEC(HspOp) ops;

    // Of the last statement:
    uint32_t update;     // the operator token of `a += 1`, else NAME_NONE
    uint32_t last_token; // the one being read or, after a failure, the one at fault
    bool failed;
    bool too_deep;
} HspCode;

// Parses tokens[begin, end) as a command's arguments or as an assignment, and appends the
// operations. After a failure it has appended none.
bool hsp_code_parse(HspCode *code, const HspToken *tokens, uint32_t begin, uint32_t end,
                    bool assignment);

// For the grammar.
void hsp_code_emit(HspCode *code, HspOpKind kind, uint32_t token, uint32_t operands);
void hsp_code_end_argument(HspCode *code);
void hsp_code_fail(HspCode *code, uint32_t token);
void *hsp_parser_new(Arena *arena, HspCode *code);
void hsp_parser_reset(void *parser, HspCode *code);
void HspParse(void *parser, int kind, uint32_t token);

#endif
