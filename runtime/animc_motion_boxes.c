/* Tests two characters' boxes against each other. */
#include "animc_box.h"

/* Where two spans of one axis overlap. The second starts `gap` after the first. Working from the
 * first box keeps every sum small, however far from 0 the characters stand. */
static bool share_axis(int32_t first_size, int32_t gap, int32_t second_size, int32_t *from,
                       int32_t *size) {
    int32_t end = gap + second_size < first_size ? gap + second_size : first_size;
    *from = gap > 0 ? gap : 0;
    *size = end - *from;
    return *size > 0;
}

static int32_t box_left(const animc_box *box, bool flipped) {
    return flipped ? -(int32_t)box->x - box->w : box->x;
}

/* How far `to` is from `from`, or any distance at which no boxes can meet. */
static int32_t place_distance(int32_t from, int32_t to) {
    const uint32_t out_of_reach = UINT32_C(1) << 20;
    uint32_t distance = to < from ? (uint32_t)from - (uint32_t)to : (uint32_t)to - (uint32_t)from;
    distance = distance < out_of_reach ? distance : out_of_reach;
    return to < from ? -(int32_t)distance : (int32_t)distance;
}

bool animc_boxes_overlap(const animc_placed_boxes *first, const animc_placed_boxes *second,
                         animc_contact *contact) {
    int32_t across = place_distance(first->x, second->x);
    int32_t down = place_distance(first->y, second->y);
    for (size_t i = 0; i < first->count; i++) {
        const animc_box *a = &first->boxes[i];
        int32_t left = box_left(a, first->flipped);
        for (size_t k = 0; a->kind == first->kind && k < second->count; k++) {
            const animc_box *b = &second->boxes[k];
            int32_t x, y, w, h;
            if (b->kind != second->kind ||
                !share_axis(a->w, across + box_left(b, second->flipped) - left, b->w, &x, &w) ||
                !share_axis(a->h, down + b->y - a->y, b->h, &y, &h)) {
                continue;
            }
            if (contact != NULL) {
                contact->first = i;
                contact->second = k;
                contact->x = (int32_t)((uint32_t)first->x + (uint32_t)(left + x));
                contact->y = (int32_t)((uint32_t)first->y + (uint32_t)(a->y + y));
                contact->w = w;
                contact->h = h;
            }
            return true;
        }
    }
    return false;
}
