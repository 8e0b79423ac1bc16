/* Places spheres on their bones, and tests them against each other. */
#include "animc_spheres.h"

/* A skinning matrix moves points from where they are at rest, so it needs the joint's own place. */
static const float *sphere_joint(const animc_skeleton *skeleton, uint32_t bone) {
    static const float origin[3] = {0, 0, 0};
    for (uint32_t i = 0; skeleton != NULL && skeleton->joints != NULL && i < skeleton->bone_count;
         i++) {
        if (skeleton->joints[i].bone == bone) {
            return skeleton->joints[i].place;
        }
    }
    return origin;
}

void animc_sphere_centre(const animc_placed_spheres *placed, size_t index, float centre[3]) {
    uint32_t bone = placed->spheres[index].bone;
    const float *joint = sphere_joint(placed->skeleton, bone);
    float own[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const float *row = placed->bones[bone].m[axis];
        own[axis] = row[0] * joint[0] + row[1] * joint[1] + row[2] * joint[2] + row[3];
    }
    float cosine = placed->sine == 0 && placed->cosine == 0 ? 1 : placed->cosine;
    centre[0] = placed->place[0] + (cosine * own[0] + placed->sine * own[2]);
    centre[1] = placed->place[1] + own[1];
    centre[2] = placed->place[2] + (cosine * own[2] - placed->sine * own[0]);
}

bool animc_spheres_overlap(const animc_placed_spheres *first, const animc_placed_spheres *second,
                           animc_sphere_contact *contact) {
    for (size_t i = 0; i < first->count; i++) {
        if (first->spheres[i].kind != first->kind) {
            continue;
        }
        float from[3], to[3];
        animc_sphere_centre(first, i, from);
        for (size_t k = 0; k < second->count; k++) {
            if (second->spheres[k].kind != second->kind) {
                continue;
            }
            animc_sphere_centre(second, k, to);
            float reach = first->spheres[i].radius + second->spheres[k].radius;
            float x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
            if (!(x * x + y * y + z * z < reach * reach)) {
                continue;
            }
            if (contact != NULL) {
                float share = first->spheres[i].radius / reach;
                contact->first = i;
                contact->second = k;
                contact->point[0] = from[0] + share * x;
                contact->point[1] = from[1] + share * y;
                contact->point[2] = from[2] + share * z;
            }
            return true;
        }
    }
    return false;
}
