// The options of every language that compiles clips.
#ifndef ANIMC_CLI_LANGUAGES_CLIP_OPTIONS_H
#define ANIMC_CLI_LANGUAGES_CLIP_OPTIONS_H

#include "cli/language.h"
#include "clip/tolerance.h"

enum { FOR_CLIPS = FOR_BUILD | FOR_CHECK | FOR_RUN | FOR_DIFF | FOR_REPORT };

// To splice into a language's list of options.
// clang-format off
#define CLIP_OPTIONS \
    {"--tolerance", OPTION_TEXT, FOR_CLIPS, "D", \
     "compress clips so that no point strays further than D, in the model's units", 0, 0}, \
    {"--reach", OPTION_TEXT, FOR_CLIPS, "R", \
     "measure --tolerance at R from each bone (default: as far as its skin reaches)", 0, 0}, \
    {"--prefer", OPTION_CHOICE, FOR_CLIPS, "size|speed", \
     "give each clip its smallest form within --tolerance (default), or its fastest", 0, 0}
// clang-format on

// Reports a value that is no positive number, and then gives no tolerance.
ClipTolerance clip_tolerance(Job job);

#endif
