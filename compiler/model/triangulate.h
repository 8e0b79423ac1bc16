// Cuts a face into triangles that keep its winding and stay inside its outline.
#ifndef ANIMC_MODEL_TRIANGULATE_H
#define ANIMC_MODEL_TRIANGULATE_H

#include "model/draft.h"

// Its direction is the face's normal by the right-hand rule, and its length twice the area.
void face_area_vector(const Surface *surface, Face face, double vector[3]);

// Writes 3 * (corner_count - 2) numbers of the surface's corners.
void face_triangulate(Draft *draft, const Surface *surface, Face face, uint32_t *corners);

#endif
