/* Times the interpreter and the generated selector on the calls of standard input, interleaved,
 * and prints the best nanoseconds a call of each, then those of a bare jump on the request. */
// Compiled against: animc build ../../../examples/sentry/sentry.set --name actor
#define _POSIX_C_SOURCE 200809L
#include "../timer.h"
#include "actor.h"
#include "interpreter.h"

#include <stdio.h>

enum { MOST_CALLS = 1 << 18, ROUNDS = 25, SEED = 1 };

typedef struct Call {
    uint32_t request;
    actor_facts facts;
} Call;

typedef const actor_choice *Select(actor_state *state, unsigned request, const actor_facts *facts);

/* actor_select without its shortcuts. */
Select plain_select;

/* A switch with a case for each request and no rules: the least that a switch can cost. */
uint32_t bare_jump(unsigned request);

static uint32_t fold(uint32_t sum, unsigned animation, float speed) {
    return sum * 3U + animation + (speed < 0);
}

static inline uint32_t run_select(Select *select, const Call *calls, size_t count) {
    actor_state state;
    actor_init(&state, SEED);
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const actor_choice *choice = select(&state, calls[i].request, &calls[i].facts);
        sum = choice ? fold(sum, choice->upper, choice->speed) : sum + 1;
    }
    return sum;
}

static uint32_t run_generated(const Call *calls, size_t count) {
    return run_select(actor_select, calls, count);
}

static uint32_t run_plain(const Call *calls, size_t count) {
    return run_select(plain_select, calls, count);
}

static uint32_t run_interpreter(const Call *calls, size_t count) {
    Walker walker = {.random = animc_random_seed(SEED)};
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const Leaf *leaf = interpret(&walker, calls[i].request, calls[i].facts.words);
        sum = leaf ? fold(sum, leaf->animation, leaf->speed) : sum + 1;
    }
    return sum;
}

static uint32_t run_bare_jump(const Call *calls, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += bare_jump(calls[i].request);
    }
    return sum;
}

int main(void) {
    static Call calls[MOST_CALLS];
    size_t count = fread(calls, sizeof *calls, MOST_CALLS, stdin);
    uint32_t (*const variants[])(const Call *, size_t) = {run_interpreter, run_generated, run_plain,
                                                          run_bare_jump};
    enum { VARIANTS = sizeof variants / sizeof *variants };
    double best[VARIANTS] = {0};
    uint32_t sums[VARIANTS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < VARIANTS; i++) {
            double start = bench_cpu_ns();
            sums[i] = variants[i](calls, count);
            double took = (bench_cpu_ns() - start) / (double)count;
            best[i] = round == 0 || took < best[i] ? took : best[i];
        }
    }
    if (sums[0] != sums[1] || sums[0] != sums[2]) {
        fputs("the checksums differ\n", stderr);
        return 1;
    }
    for (size_t i = 0; i < VARIANTS; i++) {
        printf("%f\n", best[i]);
    }
    return 0;
}
