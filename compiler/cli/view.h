// The options that say how to look at an asset: --size, --view, --zoom, --background and --boxes.
#ifndef ANIMC_CLI_VIEW_H
#define ANIMC_CLI_VIEW_H

#include "cli/language.h"
#include "review/film.h"

// False after reporting wrong usage.
bool view_of_options(Job job, View *view);

#endif
