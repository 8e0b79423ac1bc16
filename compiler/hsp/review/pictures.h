// What `graph` and `report` show of a script.
#ifndef ANIMC_HSP_REVIEW_PICTURES_H
#define ANIMC_HSP_REVIEW_PICTURES_H

#include "hsp/script.h"
#include "review/page.h"

// graph.c. With a `focus` other than ANIMC_NO_LIST, only that list is drawn in full.
void hsp_graph(Arena *arena, const HspScript *script, int32_t focus, Diagram *diagram);

// report.c. `old` may be NULL.
void hsp_report(Arena *arena, const HspScript *script, const HspScript *old, uint32_t frames,
                uint32_t seed, Page *page);

#endif
