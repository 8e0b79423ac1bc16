// Growable arrays in an arena. All zeroes is an empty one.
// Growing moves the items, so hold indices across a push, never pointers.
#ifndef ANIMC_BASE_VEC_H
#define ANIMC_BASE_VEC_H

#include "base/arena.h"

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define VEC_RESERVE(arena, vec, wanted)                                                            \
    ((vec)->items =                                                                                \
         arena_grow((arena), (vec)->items, &(vec)->capacity, (wanted), sizeof *(vec)->items))

// The value may be a compound literal. It must not itself push onto `vec`.
#define VEC_PUSH(arena, vec, ...)                                                                  \
    (VEC_RESERVE((arena), (vec), (vec)->count + 1), (vec)->items[(vec)->count] = (__VA_ARGS__),    \
     (void)(vec)->count++)

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

// A stable sort, so that ties come out alike on every host. `items` may be NULL when empty.
void sort_stable(Arena *arena, void *items, size_t count, size_t item_size,
                 int (*compare)(const void *, const void *));

// -1, 0 or 1, for comparison functions.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
