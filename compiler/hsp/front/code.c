// Feeds one statement to the parser, and holds the parser's actions.
#include "hsp/front/code.h"

void hsp_code_emit(HspCode *code, HspOpKind kind, uint32_t token, uint32_t operands) {
    VEC_PUSH(code->arena, &code->ops, (HspOp){token, operands, (uint8_t)kind, false});
}

void hsp_code_end_argument(HspCode *code) {
    VEC_LAST(&code->ops).ends_argument = true;
}

void hsp_code_fail(HspCode *code, uint32_t token) {
    if (!code->failed) {
        code->failed = true;
        code->last_token = token;
    }
}

bool hsp_code_parse(HspCode *code, const HspToken *tokens, uint32_t begin, uint32_t end,
                    bool assignment) {
    size_t first_op = code->ops.count;
    if (code->parser == NULL) {
        code->parser = hsp_parser_new(code->arena, code);
    }
    code->update = NAME_NONE;
    code->last_token = begin - (begin != 0);
    code->failed = false;
    code->too_deep = false;
    if (!assignment) {
        HspParse(code->parser, HSP_COMMAND, begin);
    }
    int depth = 0;
    for (uint32_t at = begin; at < end && !code->failed; at++) {
        code->last_token = at;
        depth += (tokens[at].kind == HSP_OPEN) - (tokens[at].kind == HSP_CLOSE);
        if (depth > HSP_MAX_NESTING) {
            code->too_deep = true;
            hsp_code_fail(code, at);
        } else {
            HspParse(code->parser, tokens[at].kind, at);
        }
    }
    if (!code->failed) {
        HspParse(code->parser, HSP_END, code->last_token);
    }
    if (code->failed) {
        hsp_parser_reset(code->parser, code);
        code->ops.count = first_op;
    }
    return !code->failed;
}
