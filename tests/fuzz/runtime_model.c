// libFuzzer entry: posing and skinning stay in bounds for any clip, time, index and transforms.
#include "animc_model.h"

#include <string.h>

enum { NODES = 3, VERTICES = 2, BINDINGS = 2 };

#define IDENTITY                                                                                   \
    {                                                                                              \
        {                                                                                          \
            {1, 0, 0, 0}, {0, 1, 0, 0}, {                                                          \
                0, 0, 1, 0                                                                         \
            }                                                                                      \
        }                                                                                          \
    }

static const uint16_t tracks[] = {ANIMC_TRACKS_SCALE, 2, 1, 1, ANIMC_TRACKS_END};
static const float floats[] = {0, 30, 1, 1, 1, -1, 2, 2};
static const animc_clip clips[] = {{30, 60, tracks, floats, NULL}, {0, 60, NULL, NULL, NULL}};
static const animc_skeleton skeleton = {NODES, NULL, NULL};
static const animc_node nodes[NODES] = {
    {ANIMC_MODEL_NONE, false, IDENTITY}, {0, false, IDENTITY}, {1, true, IDENTITY}};
static const animc_vertex vertices[VERTICES] = {{{1, 2, 3}, {0, 1, 0}, {0, 0}},
                                                {{3, 2, 1}, {1, 0, 0}, {1, 1}}};
static const animc_weights weights[VERTICES] = {{{1, 0, 0, 0}, {1, 0, 0, 0}},
                                                {{0, 1, 0, 1}, {0.25F, 0.25F, 0.25F, 0.25F}}};
static const animc_binding bindings[BINDINGS] = {{0, IDENTITY}, {2, IDENTITY}};
static const uint8_t indices[] = {0, 1, 1};
static const animc_mesh meshes[] = {
    {vertices, indices, NULL, weights, bindings, VERTICES, 3, 0, BINDINGS, 0, 1, {{0}, {0}}},
    {vertices, indices, NULL, NULL, NULL, VERTICES, 3, 0, 0, 1, 1, {{0}, {0}}},
};
static const animc_model model = {
    .nodes = nodes, .node_count = NODES, .skeleton = &skeleton, .clips = clips, .clip_count = 2};

typedef struct Input {
    uint32_t number;
    float milliseconds;
    animc_transform bones[NODES];
} Input;

static void draw(const animc_matrix *world, uint32_t index) {
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++) {
        animc_matrix palette[BINDINGS];
        animc_vertex posed[VERTICES];
        animc_mesh_deform(&meshes[i], world, palette, posed);
        volatile float used = posed[animc_mesh_index(&meshes[i], index)].position[0];
        (void)used;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {0};
    if (size > 0) {
        memcpy(&input, data, size < sizeof input ? size : sizeof input);
    }
    animc_transform bones[NODES];
    animc_matrix world[NODES];
    animc_model_pose(&model, input.number, input.milliseconds, bones, world);
    draw(world, input.number);
    animc_model_sample(&model, input.number, input.milliseconds, bones);
    animc_model_place(&model, input.number == 0 ? NULL : input.bones, world);
    draw(world, input.number);
    return 0;
}
