// Prints its CP932 input as UTF-8, through whichever C library it is linked with.
#include "base/text/encoding.h"

#include <stdio.h>

int main(void) {
    char bytes[256];
    size_t length = fread(bytes, 1, sizeof bytes, stdin);
    Arena *arena = arena_create();
    int status = fputs(encoding_to_utf8(arena, (Str){bytes, length}, "CP932").data, stdout) < 0;
    arena_destroy(arena);
    return status;
}
