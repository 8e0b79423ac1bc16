// Gathers items into blocks and folds arithmetic.
#include "gem/builder.h"

#include "base/diag.h"
#include "gem_parser.h"

#include <math.h>
#include <string.h>

void gem_builder_start(GemBuilder *builder, Context *context) {
    builder->context = context;
    builder->parser = gem_parser_new(context->arena, builder);
}

void gem_builder_atom(GemBuilder *builder, GemNode atom) {
    GemParse(builder->parser, GEM_SYMBOL_ATOM, atom);
}

void gem_builder_fault(GemBuilder *builder) {
    GemParse(builder->parser, GEM_SYMBOL_FAULT, (GemNode){0});
}

bool gem_builder_open(GemBuilder *builder, GemNode opener) {
    if (builder->depth == GEM_MAX_NESTING) {
        return false;
    }
    builder->open[builder->depth++] = opener;
    GemParse(builder->parser, opener.kind == GEM_BLOCK ? GEM_SYMBOL_OPEN : GEM_SYMBOL_OPERATOR,
             opener);
    return true;
}

bool gem_builder_close(GemBuilder *builder, GemKind opener) {
    if (builder->depth == 0 || builder->open[builder->depth - 1].kind != opener) {
        return false;
    }
    GemParse(builder->parser, opener == GEM_BLOCK ? GEM_SYMBOL_CLOSE : GEM_SYMBOL_END_OPERATOR,
             (GemNode){0});
    builder->depth--;
    return true;
}

bool gem_builder_finish(GemBuilder *builder) {
    if (builder->depth == 0) {
        GemParse(builder->parser, 0, (GemNode){0});
    }
    return builder->root != NULL;
}

GemItems gem_reduce_empty(const GemBuilder *builder) {
    return (GemItems){.first = builder->pending.count};
}

void gem_reduce_atom(GemBuilder *builder, GemItems *items, const GemNode *atom) {
    items->has_block |= atom->kind == GEM_BLOCK;
    VEC_PUSH(builder->context->arena, &builder->pending, *atom);
}

void gem_reduce_block(GemBuilder *builder, GemItems *items, const GemNode *brace, GemItems inside) {
    GemNode block = *brace;
    block.count = builder->pending.count - inside.first;
    builder->pending.count = inside.first;
    // A block with an error is dropped. So is one whose child blocks were all dropped, which a
    // later pass would otherwise report as empty.
    if (inside.damaged || (inside.lost_block && !inside.has_block)) {
        items->lost_block = true;
        return;
    }
    if (block.count > 0) {
        block.items = arena_copy(builder->context->arena, builder->pending.items + inside.first,
                                 block.count, sizeof block);
    }
    gem_reduce_atom(builder, items, &block);
}

static double apply(char operation, double left, double right) {
    switch (operation) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    default:
        return left / right;
    }
}

// arithmetic = "(" operator number+ ")", folded from left to right
static bool fold(const GemBuilder *builder, const GemNode *operation, size_t first,
                 double *result) {
    Context *context = builder->context;
    if (first == builder->pending.count) {
        diag_error(context, operation->span, "bad-arithmetic", "'%s' has no operands",
                   operation->text);
        return false;
    }
    for (size_t i = first; i < builder->pending.count; i++) {
        const GemNode *operand = &builder->pending.items[i];
        if (operand->kind != GEM_NUMBER) {
            diag_error(context, operand->span, "bad-arithmetic", "'%s' takes numbers, not %s",
                       operation->text, gem_describe(context->arena, operand));
            return false;
        }
        if (i > first && operation->text[0] == '/' && operand->number == 0) {
            diag_error(context, operand->span, "bad-arithmetic", "division by zero");
            return false;
        }
        *result = i > first ? apply(operation->text[0], *result, operand->number) : operand->number;
    }
    if (!isfinite(*result)) {
        diag_error(context, operation->span, "bad-arithmetic", "the result is too large");
        return false;
    }
    return true;
}

void gem_reduce_arithmetic(GemBuilder *builder, GemItems *items, const GemNode *operation,
                           GemItems operands) {
    Arena *arena = builder->context->arena;
    GemNode result = {.kind = GEM_NUMBER, .span = operation->span};
    bool folded = !operands.damaged && !operands.lost_block &&
                  fold(builder, operation, operands.first, &result.number);
    builder->pending.count = operands.first;
    if (!folded) {
        items->damaged = true;
        return;
    }
    result.text = str_format(arena, "%.15g", result.number);
    if (strpbrk(result.text, ".e") == NULL) {
        result.text = str_format(arena, "%s.0", result.text);
    }
    gem_reduce_atom(builder, items, &result);
}

void gem_reduce_file(GemBuilder *builder) {
    GemNode *root = ARENA_NEW(builder->context->arena, GemNode);
    *root = (GemNode){.kind = GEM_BLOCK,
                      .text = "",
                      .items = builder->pending.items,
                      .count = builder->pending.count};
    builder->root = root;
}
