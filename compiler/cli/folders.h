// Finding the assets of a folder, for `check` and `diff`.
#ifndef ANIMC_CLI_FOLDERS_H
#define ANIMC_CLI_FOLDERS_H

#include "cli/assets.h"

// Every regular file below `top` that is not hidden, by relative path, in byte order.
Names folder_files(Context *context, const char *top);

// Those of `files` that are assets in their own right. That leaves out includes, files of another
// kind that share an asset's extension, and the parts of a character file, which alone knows their
// settings. They are judged with the context's files, but report nothing to it.
Names folder_assets(Job job, const char *top, const Names *files);

#endif
