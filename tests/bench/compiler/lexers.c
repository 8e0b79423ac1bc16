// lexers FILE: prints the least nanoseconds that a language's bare lexer takes over a file.
#define _POSIX_C_SOURCE 200809L
#include "../timer.h"
#include "base/system/path.h"
#include "formats/moa/syntax.h"
#include "gem/token.h"
#include "hsp/front/token.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 9 };

static size_t lex_moa(Context *context, const Source *source) {
    MoaSyntax syntax = {.source = source};
    MoaReader reader = {.context = context, .syntax = &syntax, .cursor = source->text};
    MoaToken token = {0};
    size_t tokens = moa_lex_header(&reader);
    while (moa_lex(&reader, &token) != 0) {
        tokens++;
    }
    return tokens;
}

static size_t lex_gem(const char *text) {
    size_t tokens = 0;
    for (GemToken token = gem_lex(text); token.kind != GEM_TOKEN_END; token = gem_lex(token.end)) {
        tokens++;
    }
    return tokens;
}

static size_t lex_hsp(const char *text) {
    size_t tokens = 0;
    for (HspLexeme token = hsp_lex(text); token.kind != HSP_END; token = hsp_lex(token.end)) {
        tokens++;
    }
    return tokens;
}

int main(int argc, char **argv) {
    Context *context = context_new(arena_create());
    TextRules rules = {.home_encoding = "CP932"};
    const Source *source = argc == 2 ? source_load(context, argv[1], (Span){0}, rules) : NULL;
    if (source == NULL) {
        return 2;
    }
    const char *extension = path_extension(argv[1]);
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_cpu_ns();
        size_t tokens = strcmp(extension, ".moa") == 0   ? lex_moa(context, source)
                        : strcmp(extension, ".set") == 0 ? lex_gem(source->text)
                                                         : lex_hsp(source->text);
        double time = bench_cpu_ns() - start;
        if (tokens < source->length / 100) {
            return 1; // it gave up early
        }
        best = round == 0 || time < best ? time : best;
    }
    printf("%.0f\n", best);
    return 0;
}
