// The options of a .moa, for the languages that take one in.
#ifndef ANIMC_CLI_LANGUAGES_MOA_H
#define ANIMC_CLI_LANGUAGES_MOA_H

#include "cli/language.h"
#include "formats/moa/load.h"

// Loads the side files that the options name. False if one is at fault.
bool moa_settings(Job job, MoaSettings *settings);

#endif
