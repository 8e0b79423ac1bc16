// The rendered pictures of a report. Each call puts its blocks after the page's first, which sums
// the asset up. `old` may be NULL; where it looks different, it stands beside the new version.
// Art that cannot be read is mentioned on the page, and is no error.
#ifndef ANIMC_RENDER_PICTURES_H
#define ANIMC_RENDER_PICTURES_H

#include "model/model.h"
#include "review/page.h"

void pictures_of_model(Context *context, const Model *model, const Model *old, Page *page);

// For clips that come without a model.
void pictures_of_clips(Context *context, const PackedSet *poses, const PackedSet *old, Page *page);

// ---- For other kinds of asset ----

// Adds a row of pictures to a block. `old` may be NULL, and so may any of its images. The old row
// is left out if every picture is as it was.
void pictures_add_rows(Arena *arena, Block *block, const char *const *captions,
                       const Image *const *images, const Image *const *old, size_t count);

#endif
