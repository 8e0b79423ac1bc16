// C identifiers for any name.
#ifndef ANIMC_BASE_TEXT_IDENT_H
#define ANIMC_BASE_TEXT_IDENT_H

#include "base/str.h"

// Gives each of `count` distinct names a distinct suffix of capitals, digits and single
// underscores, to be put after a prefix such as "HERO_". "walk" and "Walk-2" give WALK and WALK_2.
// A name with other than ASCII in it, one that collides with another, and one that `reserved`
// claims, gets its own hash appended; of colliding names a plain lower-case one stays as it is.
// The order of the names plays no part. `reserved` (or NULL) ends with NULL; an entry that ends
// in '*' claims every suffix that starts so.
const char **ident_assign(Arena *arena, const char *const *names, size_t count,
                          const char *const *reserved);

// The prefix of an asset's functions and types, from a file's stem.
const char *ident_from_stem(Arena *arena, const char *stem);

// Whether names made from this prefix could collide with those of the runtime.
bool ident_is_runtime_prefix(Arena *arena, const char *id);

// Whether it is ASCII letters, digits and underscores, and does not start with a digit.
bool ident_is_valid(Str name);

#endif
