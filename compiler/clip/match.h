// Puts a file's clips on a skeleton. Bones are matched by name or by number, as the file tells them
// apart; curves are baked; and keys are converted if the two place bones in different ways.
#ifndef ANIMC_CLIP_MATCH_H
#define ANIMC_CLIP_MATCH_H

#include "clip/file.h"

// The warnings of this folder, as rows for a language's list of WarningSpec.
// clang-format off
#define CLIP_WARNINGS \
    {"keys-left-out", "texture, alpha, switch or morph keys, without a model to act on", false}, \
    {"mixed-bones", "motions that tell bones apart in different ways", false}, \
    {"unknown-bone", "a keyed bone that the skeleton or the --bones table lacks", false}, \
    {"no-reach", "a --tolerance for bones whose size nothing gives", false}, \
    {"not-compressed", "a clip too large to be compressed to a --tolerance", false}, \
    {"bone-parent", "a keyed bone that has another parent in its clip's file", false}
// clang-format on

// An index of a skeleton's bones. The skeleton's bones must not change while it is in use.
typedef struct BoneMatcher BoneMatcher;

BoneMatcher *bone_matcher_new(Context *context, const ClipSet *skeleton);

// The bone of that name, or of that number if it is not negative. NAME_NONE if there is none.
uint32_t bone_matcher_find(const BoneMatcher *matcher, const char *name, int32_t number);

// One clip for each of the file's, on the skeleton's bones. A warning lists the keyed bones that
// found no match; it is an error if none did. Returns NULL after an error.
Clip *clip_file_retarget(BoneMatcher *matcher, const ClipFile *file);

// Makes a skeleton for files that have no model, and gives it all their clips, file by file. It has
// the rows of `table`, which may be NULL, then other numbered bones by number, then other named
// bones as they first appear. Without a table, files that have a hierarchy give theirs, and the
// skeleton is then in local frames. Returns NULL after an error.
ClipSet *clip_files_join(Context *context, const ClipFile *const *files, size_t count,
                         const BoneTable *table);

#endif
