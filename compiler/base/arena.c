// Small allocations are cut from chunks; a large one is a block of its own, which can grow in
// place.
#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ADDRESS_SANITIZER
#endif
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(ADDRESS_SANITIZER)
// Everything gets its own block, so that the sanitizer sees overruns and stale pointers.
#define LARGEST_IN_CHUNK 0
#else
#define LARGEST_IN_CHUNK 4096
#endif

enum { CHUNK_BYTES = 64 * 1024, ALIGNMENT = 16, FIRST_CAPACITY = 4 };

typedef struct Block {
    _Alignas(max_align_t) struct Block *previous;
    struct Block *next;
} Block;

struct Arena {
    Block blocks; // the head of a ring
    char *free_space;
    size_t free_bytes;
};

static _Noreturn void out_of_memory(void) {
    (void)fputs("animc: error: out of memory [out-of-memory]\n", stderr);
    _Exit(2);
}

static size_t total_size(size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / 4 / item_size) {
        out_of_memory();
    }
    return count * item_size;
}

static void *link_block(Arena *arena, Block *block) {
    if (!block) {
        out_of_memory();
    }
    block->previous = &arena->blocks;
    block->next = arena->blocks.next;
    block->next->previous = block;
    arena->blocks.next = block;
    return block + 1;
}

Arena *arena_create(void) {
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena) {
        out_of_memory();
    }
    arena->blocks.previous = &arena->blocks;
    arena->blocks.next = &arena->blocks;
    return arena;
}

void arena_destroy(Arena *arena) {
    for (Block *block = arena->blocks.next; block != &arena->blocks;) {
        Block *next = block->next;
        free(block);
        block = next;
    }
    free(arena);
}

void arena_reserve(Arena *arena) {
    arena->free_space = link_block(arena, calloc(1, sizeof(Block) + CHUNK_BYTES));
    arena->free_bytes = CHUNK_BYTES;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    size_t size = total_size(count, item_size);
    if (size == 0) {
        size = 1;
    }
    if (size > LARGEST_IN_CHUNK) {
        return link_block(arena, calloc(1, sizeof(Block) + size));
    }
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->free_bytes) {
        arena_reserve(arena);
    }
    void *memory = arena->free_space;
    arena->free_space += size;
    arena->free_bytes -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = arena_alloc(arena, count, item_size);
    if (count != 0) {
        memcpy(copy, items, count * item_size);
    }
    return copy;
}

void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity) {
        return items;
    }
    size_t old_size = *capacity * item_size;
    size_t doubled = *capacity == 0 ? FIRST_CAPACITY : *capacity * 2;
    *capacity = wanted > doubled ? wanted : doubled;
    if (old_size > LARGEST_IN_CHUNK) {
        Block *block = (Block *)items - 1;
        block->previous->next = block->next;
        block->next->previous = block->previous;
        return link_block(arena, realloc(block, sizeof(Block) + total_size(*capacity, item_size)));
    }
    void *larger = arena_alloc(arena, *capacity, item_size);
    if (old_size != 0) {
        memcpy(larger, items, old_size);
    }
    return larger;
}
