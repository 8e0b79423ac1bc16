// The options that say how to look at an asset: --clip, --size, --view, --zoom, --background and
// --boxes.
#ifndef ANIMC_CLI_VIEW_H
#define ANIMC_CLI_VIEW_H

#include "cli/language.h"
#include "review/film.h"

// False after reporting wrong usage.
bool view_of_options(Job job, View *view);

// The job with --draw and --poses, where the language has them, so that loading reads the art.
Job job_for_pictures(Job job, const Language *language);

#endif
