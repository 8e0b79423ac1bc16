// What a report shows of compiled poses.
#ifndef ANIMC_GEN_QUA_REPORT_H
#define ANIMC_GEN_QUA_REPORT_H

#include "qua/poses.h"
#include "review/page.h"

void qua_costs(Arena *arena, const QuaMotion *motion, Costs *costs);
void qua_report(Arena *arena, const QuaMotion *motion, Page *page);

#endif
