/* Tests two characters' spheres against each other. It is apart from the motion part of the
 * runtime, which does no floating-point arithmetic, and needs only animc_spheres.c. */
#ifndef ANIMC_SPHERES_H
#define ANIMC_SPHERES_H

#include "animc_clip.h"
#include "animc_motion_marks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One character's spheres of one kind, where it stands. Y is up. */
typedef struct animc_placed_spheres {
    const animc_sphere *spheres; /* from hero_spheres */
    size_t count;
    unsigned kind;
    const animc_matrix *bones;      /* from animc_model_place, or from hero_skin... */
    const animc_skeleton *skeleton; /* ...and then with its skeleton; else NULL */
    float place[3];
    /* The sine and cosine of its turn about Y. Both 0, as when they are left out, is no turn. */
    float sine, cosine;
} animc_placed_spheres;

/* Two spheres that overlap, by their places in their lists, and a point that is in both. */
typedef struct animc_sphere_contact {
    size_t first, second;
    float point[3];
} animc_sphere_contact;

/* Where sphere `index` of the list is in the world. */
void animc_sphere_centre(const animc_placed_spheres *placed, size_t index, float centre[3]);

/* Whether any sphere of the first overlaps one of the second. The first such pair, in the order
 * written, goes to `contact` unless that is NULL. A bone's scale does not change a radius. */
bool animc_spheres_overlap(const animc_placed_spheres *first, const animc_placed_spheres *second,
                           animc_sphere_contact *contact);

#ifdef __cplusplus
}
#endif

#endif
