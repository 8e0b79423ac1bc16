// Private to the files that compare two models.
#ifndef ANIMC_MODEL_REVIEW_DIFFER_H
#define ANIMC_MODEL_REVIEW_DIFFER_H

#include "model/review/diff.h"

typedef struct Differ {
    Arena *arena;
    const Model *before;
    const Model *after;
    Changes *changes;
} Differ;

// Both list a change unless the texts are equal. For a whole item, either text may be NULL.
void differ_compare(Differ *differ, const char *subject, const char *before, const char *after);
void differ_compare_part(Differ *differ, const char *subject, const char *part, const char *before,
                         const char *after);

// `before` and `after` number the item in each model.
void differ_compare_meshes(Differ *differ, const char *subject, size_t before, size_t after);
void differ_compare_clips(Differ *differ, const char *subject, size_t before, size_t after);

#endif
