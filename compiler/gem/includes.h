// Finds and reads the files that (include ...) names.
#ifndef ANIMC_GEM_INCLUDES_H
#define ANIMC_GEM_INCLUDES_H

#include "gem/text.h"
#include "gem/tree.h"

typedef struct GemFile {
    const Source *source;
    const Origin *first_origin; // how it was first included
    GemSlice text;
} GemFile;

typedef struct GemIncludes {
    Context *context;
    VEC(const char *) roots;
    bool roots_known;
    Names identities; // numbers `files`
    VEC(const GemFile *) files;
    Names directives; // an including file and a path; numbers `found`
    VEC(const GemFile *) found;
    Buf key;
} GemIncludes;

TextRules gem_text_rules(void);

// Returns the top file.
const GemFile *gem_includes_start(GemIncludes *includes, Context *context, const Source *top,
                                  const GemOptions *options);

// The file that `path` means where it is written, or NULL once the reason has been reported.
const GemFile *gem_includes_find(GemIncludes *includes, Str path, Span named_at);

#endif
