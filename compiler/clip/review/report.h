// What a report shows of compiled poses.
#ifndef ANIMC_CLIP_REVIEW_REPORT_H
#define ANIMC_CLIP_REVIEW_REPORT_H

#include "clip/poses.h"
#include "review/page.h"

void qua_costs(Arena *arena, const QuaMotion *motion, Costs *costs);
void qua_report(Arena *arena, const QuaMotion *motion, Page *page);

#endif
