// Arena allocation: a command allocates as it goes and frees everything in one call.
// Nothing here returns NULL. When memory runs out the process says so and exits with status 2;
// outputs are replaced only after the last allocation, so they stay whole.
#ifndef ANIMC_BASE_ARENA_H
#define ANIMC_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Arena Arena;

Arena *arena_create(void);
void arena_destroy(Arena *arena);

// Zeroed memory for `count` items, aligned for any scalar type.
void *arena_alloc(Arena *arena, size_t count, size_t item_size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size);

// Sets memory aside, so that the next few dozen kilobytes of small allocations cannot fail.
void arena_reserve(Arena *arena);

// Makes room for `wanted` items. The result replaces `items`, which must not be used again.
// The new room is not zeroed.
void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
