// The game on a micro:bit, with the board support of ../firmware.
#include "../firmware/board.h"
#include "console.h"

#include <stddef.h>

// No C library is linked, and the compiler calls these two to copy and clear a Fight.
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);

void *memcpy(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile char *)to)[i] = ((const char *)from)[i];
    }
    return to;
}

void *memset(void *to, int byte, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile char *)to)[i] = (char)byte;
    }
    return to;
}

void firmware_main(void) {
    console_play(board_read, board_write);
}
