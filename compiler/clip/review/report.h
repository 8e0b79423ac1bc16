// What a report shows of compiled poses.
#ifndef ANIMC_CLIP_REVIEW_REPORT_H
#define ANIMC_CLIP_REVIEW_REPORT_H

#include "clip/poses.h"
#include "review/page.h"

void lone_clip_costs(Arena *arena, const LoneClip *motion, Costs *costs);
void lone_clip_report(Arena *arena, const LoneClip *motion, Page *page);

#endif
