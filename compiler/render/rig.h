// Whatever has bones, as draws: a model's meshes; without those, its bones; and for keys that come
// with no skeleton, a row of axes that turn as the bones do.
#ifndef ANIMC_RENDER_RIG_H
#define ANIMC_RENDER_RIG_H

#include "animc_draw.h"
#include "model/model.h"

// A ball on a bone, coloured by its series.
typedef struct RigSphere {
    uint32_t bone;
    float radius;
    uint32_t series;
} RigSphere;

typedef struct Rig {
    const Model *model; // NULL, or with its textures
    const PackedSet *poses;
    unsigned axes;
    bool has_joints;

    // The pose that is drawn. Whoever poses the rig fills these.
    animc_transform *bones;
    float *look;
    VEC(RigSphere) spheres;

    animc_matrix *world;
    animc_matrix *palette;
} Rig;

// `model` may be NULL. Its images are read if they were not compiled in; a missing one is a
// warning. The rig starts at rest.
Rig *rig_new(Context *context, const Model *model, const PackedSet *poses);

// Poses it at a time of one of its clips, in that clip's ticks. An unknown clip gives the rest
// pose.
void rig_sample(Rig *rig, size_t clip, float ticks);

// Adds it to a list that has been begun.
void rig_draw(const Rig *rig, animc_draw_list *list);

#endif
