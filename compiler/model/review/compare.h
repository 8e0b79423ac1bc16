// Private to the files that compare two models.
#ifndef ANIMC_MODEL_REVIEW_COMPARE_H
#define ANIMC_MODEL_REVIEW_COMPARE_H

#include "model/review/diff.h"

typedef struct ModelDiff {
    Arena *arena;
    const Model *before;
    const Model *after;
    Changes *changes;
} ModelDiff;

// Both list a change unless the texts are equal. For a whole item, either text may be NULL.
void model_diff_texts(ModelDiff *diff, const char *subject, const char *before, const char *after);
void model_diff_part(ModelDiff *diff, const char *subject, const char *part, const char *before,
                     const char *after);

// `before` and `after` number the item in each model.
void model_diff_meshes(ModelDiff *diff, const char *subject, size_t before, size_t after);
void model_diff_clips(ModelDiff *diff, const char *subject, size_t before, size_t after);
void model_diff_morphs(ModelDiff *diff, const char *subject, size_t before, size_t after);

void model_diff_images(ModelDiff *diff);

#endif
