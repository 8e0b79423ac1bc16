// What a test's generated file hands to show_models.c.
#ifndef SHOW_MODELS_H
#define SHOW_MODELS_H

#include "animc_model_extras.h"

typedef struct ShownModel {
    const animc_model_extras *extras;
    const animc_model_joint *joints;
    size_t joint_count;
    const char *(*node_name)(unsigned node);
    const char *(*mesh_name)(unsigned mesh);
    const char *(*material_name)(unsigned material);
    const char *(*clip_name)(unsigned clip);
} ShownModel;

extern const ShownModel shown_models[];

#endif
