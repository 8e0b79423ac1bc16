/* Hit boxes, as a character and a sprite sheet give them. The test between two sets of them is in
 * animc_motion_boxes.c, which needs no other file. */
#ifndef ANIMC_BOX_H
#define ANIMC_BOX_H

#include "animc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A rectangle in whole pixels, from the character's place. It covers x to x + w - 1. */
typedef struct animc_box {
    uint16_t kind; /* HERO_BOX_HIT... */
    int16_t x, y, w, h;
} animc_box;

/* One character's boxes of one kind, where it stands. */
typedef struct animc_placed_boxes {
    const animc_box *boxes; /* from hero_boxes */
    size_t count;
    unsigned kind;
    int32_t x, y;
    bool flipped; /* it faces the other way, so its boxes are mirrored about its x */
} animc_placed_boxes;

/* Two boxes that overlap, by their places in their lists, and the rectangle that they share. */
typedef struct animc_contact {
    size_t first, second;
    int32_t x, y, w, h;
} animc_contact;

/* Whether any box of the first overlaps one of the second. Boxes that only touch do not. The first
 * such pair, in the order written, goes to `contact` unless that is NULL. */
bool animc_boxes_overlap(const animc_placed_boxes *first, const animc_placed_boxes *second,
                         animc_contact *contact);

#ifdef __cplusplus
}
#endif

#endif
