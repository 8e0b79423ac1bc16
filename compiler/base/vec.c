// A merge sort. qsort would order ties differently on each C library.
#include "base/vec.h"

#include <string.h>

enum { SCRATCH_ON_STACK = 1024 };

typedef struct Sorter {
    char *scratch;
    size_t size;
    int (*compare)(const void *, const void *);
} Sorter;

// Merges the sorted runs [left, right) and [right, end).
static void merge(const Sorter *sorter, char *left, char *right, const char *end) {
    size_t size = sorter->size;
    if (sorter->compare(right - size, right) <= 0) {
        return;
    }
    const char *moved = memcpy(sorter->scratch, left, (size_t)(right - left));
    const char *moved_end = moved + (right - left);
    for (char *out = left; moved < moved_end; out += size) {
        if (right < end && sorter->compare(right, moved) < 0) {
            memcpy(out, right, size);
            right += size;
        } else {
            memcpy(out, moved, size);
            moved += size;
        }
    }
}

void sort_stable(Arena *arena, void *items, size_t count, size_t item_size,
                 int (*compare)(const void *, const void *)) {
    _Alignas(max_align_t) char small[SCRATCH_ON_STACK];
    Sorter sorter = {small, item_size, compare};
    if (count * item_size > sizeof small) {
        sorter.scratch = arena_alloc(arena, count, item_size);
    }
    char *base = items;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t left = 0; left + run < count; left += 2 * run) {
            size_t end = left + 2 * run < count ? left + 2 * run : count;
            merge(&sorter, base + left * item_size, base + (left + run) * item_size,
                  base + end * item_size);
        }
    }
}
