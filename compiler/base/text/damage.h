// Recognises files that are not what their name says, because of an accident with git or a copy.
// Without this a language would skip the damage, or report it as a hundred syntax errors.
#ifndef ANIMC_BASE_TEXT_DAMAGE_H
#define ANIMC_BASE_TEXT_DAMAGE_H

#include "base/source.h"

// Each reports the damage that it finds, and returns whether there was any.

// The few lines that a checkout holds in place of a file which Git LFS has not fetched.
bool damage_lfs_pointer(Context *context, const Source *source);
// What git leaves in a text after a merge that it could not finish.
bool damage_conflict_markers(Context *context, const Source *source, TextRules rules);
// A text file that starts with bytes which no text has. `decoded` still holds its NULs.
bool damage_binary_bytes(Context *context, const Source *source, Str decoded, TextRules rules);

#endif
