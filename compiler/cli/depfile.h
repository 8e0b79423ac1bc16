// The Make rule that `build --depfile` writes.
#ifndef ANIMC_CLI_DEPFILE_H
#define ANIMC_CLI_DEPFILE_H

#include "base/system/output.h"
#include "cli/language.h"

// Reports a path that the format cannot spell.
Output depfile_output(Job job, const char *path, const Outputs *outputs);

#endif
