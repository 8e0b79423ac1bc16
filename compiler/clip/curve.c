// Shapes and evaluates one curve, as the Easy3D player does.
#include "clip/curve.h"

#include <math.h>

// How strongly a channel eases: in step with the rise, counted in `unit`s up to `top`, and never
// by more than `cap`. `steep` stretches values against frames when a handle is moved aside.
typedef struct Easing {
    double cap;
    double unit;
    double top;
    double steep;
} Easing;

static const Easing easings[CLIP_CHANNEL_COUNT] = {
    [CLIP_ROTATION] = {15, 30, 1, 1},
    [CLIP_TRANSLATION] = {15, 100, 2, 1},
    [CLIP_SCALE] = {5, 0.1, 1, 500},
};

static CurvePoint handle_point(const CurveSegment *segment, double along, double aside) {
    double run = segment->end.frame - segment->start.frame;
    double rise = segment->end.value - segment->start.value;
    double slope = easings[segment->channel].steep * rise / run;
    double step = aside / sqrt(slope * slope + 1);
    return (CurvePoint){segment->start.frame + along * run - slope * step,
                        segment->start.value + along * rise + step};
}

static bool same_way(double a, double b) {
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

Curve curve_of(const CurveSegment *segment) {
    CurvePoint first;
    CurvePoint second;
    if (segment->locked != NULL) {
        CurveHandle start = segment->locked->start[segment->axis];
        CurveHandle end = segment->locked->end[segment->axis];
        first = handle_point(segment, start.along, start.aside);
        second = handle_point(segment, end.along, end.aside);
    } else {
        const Easing *easing = &easings[segment->channel];
        double run = segment->end.frame - segment->start.frame;
        double rise = segment->end.value - segment->start.value;
        double size = fmin(easing->top, fabs(rise) / easing->unit);
        double ease = copysign(fmin(easing->cap, 0.3 * run * size), rise);
        // A value that keeps moving one way through a key is not slowed there.
        first = handle_point(segment, 0.1, same_way(segment->rise_before, rise) ? 0 : -ease);
        second = handle_point(segment, 0.9, same_way(segment->rise_after, rise) ? 0 : ease);
    }
    CurvePoint middle = {(first.frame + second.frame) / 2, (first.value + second.value) / 2};
    return (Curve){{segment->start, first, middle, second, segment->end}};
}

// The root (-b + sqrt(b^2 - 4ac)) / 2a, in a form that stays accurate as `a` nears 0.
static double solve(double a, double b, double c) {
    double discriminant = b * b - 4 * a * c;
    if (discriminant < 0 || (a == 0 && b == 0)) {
        return 0;
    }
    if (a == 0) {
        return -c / b;
    }
    return b > 0 ? -2 * c / (b + sqrt(discriminant)) : (sqrt(discriminant) - b) / (2 * a);
}

double curve_value(const Curve *curve, double frame) {
    const CurvePoint *middle = &curve->points[2];
    if (frame == middle->frame) {
        return middle->value;
    }
    const CurvePoint *p = frame < middle->frame ? curve->points : middle;
    double u = solve(p[0].frame - 2 * p[1].frame + p[2].frame, 2 * (p[1].frame - p[0].frame),
                     p[0].frame - frame);
    return p[0].value +
           u * (2 * (p[1].value - p[0].value) + u * (p[0].value - 2 * p[1].value + p[2].value));
}
