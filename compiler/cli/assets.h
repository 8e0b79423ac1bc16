// From operands to loaded assets.
#ifndef ANIMC_CLI_ASSETS_H
#define ANIMC_CLI_ASSETS_H

#include "cli/command.h"

// One file, or several that a language merges.
typedef struct Asset {
    const Language *language;
    const char *const *paths;
    size_t path_count;
    const void *loaded;
} Asset;

typedef VEC(Asset) Assets;

// By the extension; NULL if no language has it.
const Language *language_of(const char *path);
// Whether the file is only ever included, as an .inc is.
bool is_fragment(const char *path);
// As language_of, but it reports a file of no language.
const Language *asset_language(Context *context, const char *path);

// Each operand is an asset, but with --name they are one. Files of no language are reported.
Assets assets_of_operands(Job job);
// The first `count` operands as one asset. False after reporting.
bool asset_of_operands(Job job, size_t count, Asset *asset);

// Reports a command that the asset's language lacks, and returns `supported`.
bool asset_supports(Job job, const Asset *asset, bool supported, const char *command);

// False after errors.
bool asset_load(Job job, Asset *asset, bool lint);

// A loaded asset as one of `language`, or NULL if it cannot be.
const void *asset_in_language(Job job, const Asset *asset, const Language *language);

// The generated files of a loaded asset, in memory.
CFiles asset_generate(Job job, const Asset *asset, const char *id);

// The prefix of the generated names: --name, or from the first file's stem.
const char *asset_id(Job job, const Asset *asset);

// The input of a trace: --input, or else `in`. NULL after reporting.
const Source *asset_trace_input(Job job, const Asset *asset, FILE *in);

// With --werror, warnings count.
bool job_has_failed(Job job);
// A job with the same options and view of the files, but a new context in `arena`.
Job job_apart(Job job, Arena *arena);

#endif
