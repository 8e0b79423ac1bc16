// Collects and normalises a surface's skin weights.
#include "model/skin.h"

#include "model/geometry.h"

#include <math.h>

#define SLOTS 4
// Weights whose sum is this near to 1 keep the bits that the file gave them.
#define SUM_TOLERANCE 1e-5
// Past this, scaling them is worth a warning.
#define SUM_WARNING_TOLERANCE 1e-2

void surface_add_weight(Surface *surface, size_t point, size_t binding, float weight) {
    animc_weights *weights = &surface->weights[point];
    surface->dropped_weights |= weights->weight[SLOTS - 1] != 0;
    for (int slot = SLOTS - 1; slot >= 0 && weights->weight[slot] < weight; slot--) {
        if (slot < SLOTS - 1) {
            weights->weight[slot + 1] = weights->weight[slot];
            weights->binding[slot + 1] = weights->binding[slot];
        }
        weights->weight[slot] = weight;
        weights->binding[slot] = (uint16_t)binding;
    }
}

// False if a sum was far from 1.
static bool scale_weights(Arena *arena, Surface *surface) {
    size_t own_binding = surface->bindings.count;
    bool near_one = true;
    for (size_t i = 0; i < surface->points.count; i++) {
        animc_weights *weights = &surface->weights[i];
        double sum = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            sum += weights->weight[slot];
        }
        if (sum == 0) {
            surface_add_weight(surface, i, own_binding, 1);
            if (surface->bindings.count == own_binding) {
                animc_binding binding = {(uint16_t)surface->node, matrix_identity()};
                VEC_PUSH(arena, &surface->bindings, binding);
            }
        } else if (fabs(sum - 1) > SUM_TOLERANCE) {
            near_one = near_one && fabs(sum - 1) <= SUM_WARNING_TOLERANCE;
            for (int slot = 0; slot < SLOTS; slot++) {
                weights->weight[slot] = (float)(weights->weight[slot] / sum);
            }
        }
    }
    return near_one;
}

void surface_complete_weights(Context *context, Surface *surface) {
    bool near_one = scale_weights(context->arena, surface);
    if (surface->dropped_weights) {
        diag_warning(context, surface->span, "model-approximate",
                     "some vertices have more than four weights; the four heaviest are kept");
    } else if (!near_one) {
        diag_warning(context, surface->span, "model-approximate",
                     "the weights of some vertices do not add up to 1, and are scaled so they do");
    }
}
