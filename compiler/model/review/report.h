// A model's part of the report: wireframes, a strip of poses for each clip, and its parts.
#ifndef ANIMC_MODEL_REVIEW_REPORT_H
#define ANIMC_MODEL_REVIEW_REPORT_H

#include "model/model.h"
#include "review/page.h"

// `old` may be NULL.
void model_report(Arena *arena, const Model *model, const Model *old, Page *page);

#endif
