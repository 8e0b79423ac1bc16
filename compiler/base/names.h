// Interning: gives each distinct run of bytes a number, counting from 0 in order of arrival.
// With an array beside it, it is also the compiler's hash map. All zeroes is an empty table.
#ifndef ANIMC_BASE_NAMES_H
#define ANIMC_BASE_NAMES_H

#include "base/str.h"
#include "base/vec.h"

#define NAME_NONE UINT32_MAX

typedef struct Names {
    VEC(Str) list; // by number; each is a NUL-terminated copy
    struct NameSlot *slots;
    size_t slot_count;
} Names;

// `added` may be NULL.
uint32_t names_add(Arena *arena, Names *names, Str name, bool *added);
uint32_t names_find(const Names *names, Str name);
const char *names_text(const Names *names, uint32_t number);

// The name that a slip of the keyboard most likely stands for, or NULL. It scans the table.
const char *names_nearest(const Names *names, Str name);

#endif
