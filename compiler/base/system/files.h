// Finding and reading input files. Passes come here and never to os.h, so that every file read
// reaches the depfile and so that `diff` can lay one folder over another.
#ifndef ANIMC_BASE_SYSTEM_FILES_H
#define ANIMC_BASE_SYSTEM_FILES_H

#include "base/source.h"
#include "base/system/os.h"

#define FILE_MAX_BYTES ((size_t)64 << 20)

struct Files *files_new(Arena *arena);

FileKind files_kind(Context *context, const char *path);
// The folder above, or NULL at the top of the file system.
const char *files_parent(Context *context, const char *folder);
// Equal for two spellings of one file; for finding include cycles.
const char *files_identity(Context *context, const char *path);
// A folder's entries in byte order; empty if it cannot be listed.
const Names *files_list(Context *context, const char *folder);

// A cached listing, with the index that files_find makes on its first loose look-up.
typedef struct Folder {
    Names entries;
    Names folded;
    VEC(struct LooseMatch) matches; // by folded name
    const char *indexed_encoding;
} Folder;

Folder *files_folder(Context *context, const char *path);

typedef enum Lookup { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_AMBIGUOUS } Lookup;

// Finds a file or folder that an asset names, as Windows would: either slash, any letter case,
// composed or not, stored in UTF-8 or in `home_encoding`. A leading slash is ignored. An exact
// match wins; two loose ones are reported at `named_at`. A missing file is not reported.
Lookup files_find(Context *context, const char *folder, Str name, const char *home_encoding,
                  Span named_at, const char **found);

// Reads a regular file of at most FILE_MAX_BYTES, or reports why not. A NUL follows the bytes.
bool files_read(Context *context, const char *path, Span named_at, Str *bytes);

// Reads an open file until it ends or exceeds `most` bytes. Returns NULL or why it failed.
const char *files_slurp(FILE *file, size_t most, Buf *bytes);

// Every path read so far, in order of first reading.
const Names *files_inputs(const Context *context);

// Every path that was looked for and not found. If one appears, the result may change.
const Names *files_missed(const Context *context);
void files_note_missing(Context *context, const char *path);

// For a new context: reading `path`, by any spelling, gives `bytes` in place of what the disk has.
// Its folder must exist, but the file need not. The bytes are copied.
void files_serve(Context *context, const char *path, Str bytes);

// Whether a file that was read has been written since, or a folder in which one was missed has
// gained or lost an entry.
bool files_have_changed(const Context *context);

// A hash of all the bytes read so far.
uint64_t files_digest(const Context *context);

// For a new context: a path under `top` that neither `top` nor `other` holds is taken from `base`.
// Where `other` is the base itself, `top` is a mod: all that it lacks is the base's, and its files
// override the base's in any letter case.
void files_overlay(Context *context, const char *top, const char *other, const char *base);
void files_copy_overlay(Context *context, const Context *from);

#endif
