// The options of selectors, also for a character that has selectors among its parts.
#ifndef ANIMC_CLI_LANGUAGES_SELECTOR_H
#define ANIMC_CLI_LANGUAGES_SELECTOR_H

#include "cli/language.h"
#include "selector/load.h"

// From -I, --mode, --conditions and --clips.
SelectorOptions selector_settings(Job job);
// From --dispatch.
bool selector_wants_shortcuts(Job job);

#endif
