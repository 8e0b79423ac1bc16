// A language as the commands see it. Its file under languages/ reads the options and joins the
// passes of compiler/ to the emitters of gen/. A command that a language lacks is NULL.
// Any function may report through the context; after an error the command discards its output.
#ifndef ANIMC_CLI_LANGUAGE_H
#define ANIMC_CLI_LANGUAGE_H

#include "base/diag.h"
#include "base/system/stream.h"
#include "cli/options.h"
#include "cli/playable.h"
#include "gen/c/file.h"
#include "review/changes.h"
#include "review/film.h"
#include "review/page.h"

// --seed when it is not given. Harnesses use the same.
#define DEFAULT_SEED 1

typedef struct Job {
    Context *context;
    const Options *options;
} Job;

typedef enum DumpFormat { DUMP_TEXT, DUMP_JSON } DumpFormat;

typedef struct Language {
    const char *name;               // "motion graph"
    const char *const *extensions;  // ".moa"; ends with NULL
    const char *fragment_extension; // one of them that a folder `diff` passes over, or NULL
    const char *home_encoding;      // also that of `run`'s input
    const OptionSpec *options;      // its own, beside common_options; or NULL
    const WarningSpec *warnings;    // every code that it passes to diag_warning; or NULL
    bool merges;                    // several files with one --name are one asset
    bool joins_parts;               // the files that it reads are not also assets of their folder
    bool run_reads_input;

    // Whether a file found in a folder is of another kind that shares the extension. May be NULL.
    bool (*is_foreign)(Job job, const char *path);
    // An asset of another language as one of this, so that `diff` can compare the two; or NULL.
    const void *(*adopt)(Job job, const struct Language *other, const void *asset);

    // Reads, resolves and, with `lint`, lints. `count` is 1 unless the language merges.
    const void *(*load)(Job job, const char *const *paths, size_t count, bool lint);

    void (*build)(Job job, const void *asset, CFiles *files);
    void (*stats)(Job job, const void *asset, Costs *costs);
    // `input` is NULL unless the language reads one.
    void (*run)(Job job, const void *asset, const Source *input, Stream *out);
    void (*dump)(Job job, const void *asset, DumpFormat format, Buf *out);
    // `dump --expand`, which takes a file of any extension.
    void (*expand)(Job job, const char *path, Buf *out);
    void (*diff)(Job job, const void *old_asset, const void *new_asset, Changes *changes);
    void (*graph)(Job job, const void *asset, Diagram *diagram);
    // `words` are the operands after FILE.
    void (*explain)(Job job, const void *asset, const char *const *words, size_t count, Buf *out);
    // `explain --input`.
    void (*explain_input)(Job job, const void *asset, const Source *input, Buf *out);
    const char *explain_usage; // "MOTION FRAME EVENT", for --help
    // `old_asset` and `input` may be NULL.
    void (*report)(Job job, const void *asset, const void *old_asset, const Source *input,
                   Page *page);
    // `input` may be NULL. The film may use the asset and the view for as long as it is played.
    void (*render)(Job job, const void *asset, const Source *input, const View *view, Film *film);
    // `playable` arrives as all zeroes. The puppet may use the view for as long as it is played.
    void (*play)(Job job, const void *asset, const View *view, Playable *playable);
    // How the page of `play` edits a graph that is written in this language, or NULL.
    const struct GraphEditor *editor;
} Language;

// Ends with NULL. languages/NAME.c defines `const Language NAME_language`.
extern const Language *const languages[];

#endif
