// An open-addressed hash table, and the search for a near miss.
#include "base/names.h"

#include "base/hash.h"

enum { FIRST_SLOTS = 16, LONGEST_SUGGESTED = 80 };

typedef struct NameSlot {
    uint32_t hash;
    uint32_t number_plus_one; // 0 for an empty slot
} NameSlot;

static NameSlot *find_slot(const Names *names, Str name, uint32_t hash) {
    size_t mask = names->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        NameSlot *slot = &names->slots[at];
        if (slot->number_plus_one == 0 ||
            (slot->hash == hash && str_equal(names->list.items[slot->number_plus_one - 1], name))) {
            return slot;
        }
    }
}

static void grow(Arena *arena, Names *names) {
    const NameSlot *old = names->slots;
    size_t old_count = names->slot_count;
    names->slot_count = old_count == 0 ? FIRST_SLOTS : old_count * 2;
    names->slots = ARENA_ARRAY(arena, NameSlot, names->slot_count);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].number_plus_one != 0) {
            *find_slot(names, names->list.items[old[i].number_plus_one - 1], old[i].hash) = old[i];
        }
    }
}

uint32_t names_add(Arena *arena, Names *names, Str name, bool *added) {
    if (names->list.count * 2 >= names->slot_count) {
        grow(arena, names);
    }
    uint32_t hash = hash32(name);
    NameSlot *slot = find_slot(names, name, hash);
    if (added) {
        *added = slot->number_plus_one == 0;
    }
    if (slot->number_plus_one == 0) {
        VEC_PUSH(arena, &names->list, (Str){str_copy(arena, name), name.length});
        *slot = (NameSlot){hash, (uint32_t)names->list.count};
    }
    return slot->number_plus_one - 1;
}

uint32_t names_find(const Names *names, Str name) {
    if (names->slot_count == 0) {
        return NAME_NONE;
    }
    uint32_t found = find_slot(names, name, hash32(name))->number_plus_one;
    return found == 0 ? NAME_NONE : found - 1;
}

const char *names_text(const Names *names, uint32_t number) {
    return names->list.items[number].data;
}

static bool alike(char a, char b) {
    int lower = a | 0x20;
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | 0x20));
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Edits from `a` to `b`, a swap counting as one and letter case as none; `most` + 1 if more.
static size_t edit_distance(Str a, Str b, size_t most) {
    size_t rows[3][LONGEST_SUGGESTED + 1];
    for (size_t j = 0; j <= b.length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t best = row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            size_t cost = above[j - 1] + (alike(a.data[i - 1], b.data[j - 1]) ? 0 : 1);
            cost = smaller(cost, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a.data[i - 1], b.data[j - 2]) &&
                alike(a.data[i - 2], b.data[j - 1])) {
                cost = smaller(cost, rows[(i - 2) % 3][j - 2] + 1);
            }
            row[j] = cost;
            best = smaller(best, cost);
        }
        if (best > most) {
            return most + 1;
        }
    }
    return rows[a.length % 3][b.length];
}

const char *names_nearest(const Names *names, Str name) {
    if (name.length > LONGEST_SUGGESTED) {
        return NULL;
    }
    const char *nearest = NULL;
    size_t too_far = smaller(name.length / 3, 4) + 1;
    for (size_t i = 0; i < names->list.count && too_far > 0; i++) {
        Str known = names->list.items[i];
        if (known.length > LONGEST_SUGGESTED || known.length >= name.length + too_far ||
            name.length >= known.length + too_far || str_equal(known, name)) {
            continue;
        }
        size_t distance = edit_distance(name, known, too_far - 1);
        if (distance < too_far) {
            nearest = known.data;
            too_far = distance;
        }
    }
    return nearest;
}
