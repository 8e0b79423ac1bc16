// Loaded into animc by test_outputs.py, to fail it at a chosen moment:
//
//     FAIL_ALLOCATION=N   the Nth calloc or realloc returns NULL
//     KILL_AT_STEP=N      the process is killed at the Nth fwrite or rename
//
// The counters are the one state that a replacement for the C library cannot be handed.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static long allocations;
static long steps;

static long setting(const char *name) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

static bool allocation_fails(void) {
    return ++allocations == setting("FAIL_ALLOCATION");
}

static void step(void) {
    if (++steps == setting("KILL_AT_STEP")) {
        raise(SIGKILL);
    }
}

__attribute__((destructor)) static void tell_if_unreached(void) {
    if (allocations < setting("FAIL_ALLOCATION")) {
        fputs("never reached\n", stderr);
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved
void *calloc(size_t count, size_t size) {
    return allocation_fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    return allocation_fails() ? NULL : __libc_realloc(memory, size);
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *file) {
    size_t (*real)(const void *, size_t, size_t, FILE *) = NULL;
    void *found = dlsym(RTLD_NEXT, "fwrite");
    memcpy(&real, &found, sizeof real);
    size_t half = real(data, size, count / 2, file);
    fflush(file);
    step();
    return half + real((const char *)data + half * size, size, count - half, file);
}

int rename(const char *from, const char *to) {
    int (*real)(const char *, const char *) = NULL;
    void *found = dlsym(RTLD_NEXT, "rename");
    memcpy(&real, &found, sizeof real);
    step();
    return real(from, to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
