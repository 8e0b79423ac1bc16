// The eased curve that one angle, translation or scale follows between two curved keys.
#ifndef ANIMC_CLIP_CURVE_H
#define ANIMC_CLIP_CURVE_H

#include "clip/bake.h"

typedef struct CurvePoint {
    double frame;
    double value;
} CurvePoint;

typedef struct CurveSegment {
    ClipChannel channel;
    size_t axis;
    CurvePoint start;
    CurvePoint end;
    double rise_before; // of the neighbouring segments; 0 where there is none
    double rise_after;
    const CurveHandles *locked; // or NULL
} CurveSegment;

// Two quadratic Bezier curves: points 0 to 2, and points 2 to 4.
typedef struct Curve {
    CurvePoint points[5];
} Curve;

Curve curve_of(const CurveSegment *segment);
double curve_value(const Curve *curve, double frame);

#endif
