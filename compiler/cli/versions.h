// Two versions of an asset, as `diff`, `report --old`, `check --old` and `play --old` take them.
// Each version has a folder, and reads the side tables and include roots that are in it.
#ifndef ANIMC_CLI_VERSIONS_H
#define ANIMC_CLI_VERSIONS_H

#include "cli/assets.h"

// The folder in which the version at `path` lives: what is left without the subfolders and the name
// that it shares with `other_path`.
const char *version_folder(Arena *arena, const char *path, const char *other_path);

// The options as the version in `folder` takes them. A path is looked for in that folder first, and
// a path into `other_folder` leads to its counterpart. If the folder is itself an include root,
// then the roots before it are the mods that lie over it, and are dropped.
const Options *version_options(Job job, const char *folder, const char *other_folder);

// Whether --old is one folder, or one file for each operand. Reports it if not.
bool version_check_old(Job job);

// The version of an asset that --old names, not yet loaded, and the options that it takes.
// It has no paths if the asset is new.
Asset version_old(Job job, const Asset *asset, const Options **options);

// Compares two loaded versions. Where they behave alike but give other code, a note says so.
void version_compare(Job old_job, const Asset *old, Job job, const Asset *asset, Changes *changes);

#endif
