// The capped list of changes that every language's diff fills.
#include "review/changes.h"

bool changes_are_full(const Changes *changes) {
    return changes->list.count >=
           (changes->most_listed ? changes->most_listed : CHANGES_MOST_LISTED);
}

void changes_add(Arena *arena, Changes *changes, Change change) {
    if (changes_are_full(changes)) {
        changes->omitted++;
    } else {
        VEC_PUSH(arena, &changes->list, change);
    }
}
