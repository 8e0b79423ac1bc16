// libFuzzer entry: looks, morphs and compact vertices stay in bounds for any number, time, playhead
// and look.
#include "animc_model_extras.h"

#include <string.h>

enum { VERTICES = 9, MORPH = 0, ALPHA, TEXTURE, SWITCH, SLOTS };

static const animc_compact_vertex vertices[VERTICES] = {{{1, 2, 3}, {4, 5}, {-128, -128}}};
static const animc_compact_weights weights[VERTICES] = {{{0, 0, 0, 0}, {200, 55, 0, 0}}};
static const animc_compact_mesh compact = {vertices, weights, {0}, {1, 1, 1}, {0}, {1, 1}};
static const animc_binding bindings[1];
static const animc_mesh meshes[] = {
    {.bindings = bindings, .binding_count = 1, .vertex_count = VERTICES}};
static const animc_material materials[1];
static const animc_clip clips[] = {{.duration = 8}};
static const animc_model model = {.meshes = meshes,
                                  .mesh_count = 1,
                                  .materials = materials,
                                  .material_count = 1,
                                  .texture_count = 2,
                                  .clips = clips,
                                  .clip_count = 1};

static const animc_mesh_extras mesh_extras[] = {
    {.compact = &compact, .morph_count = 1, .switch_slot = SWITCH}};
static const animc_material_extras material_extras[] = {
    {.alpha_slot = ALPHA, .texture_slot = TEXTURE}};
static const animc_morph_offset offsets[] = {{VERTICES - 1, {1, 2, 3}, {0, 1, 0}}};
static const animc_morph_paint paints[] = {{{1, 1}, {-255, 255, 0, 9}}};
static const animc_morph morphs[] = {{offsets, paints, 1}};
static const float rest[SLOTS] = {0, 1, 0, 1};
static const animc_look_key keys[] = {{1, 1}, {4, 0}, {8, 1}};
static const animc_look_track tracks[] = {{keys, 3, MORPH, false}, {keys, 3, TEXTURE, true}};
static const animc_look_clip looks[] = {{tracks, 8, -1, 2}};
static const animc_model_extras extras = {.model = &model,
                                          .meshes = mesh_extras,
                                          .materials = material_extras,
                                          .morphs = morphs,
                                          .rest_look = rest,
                                          .clips = looks,
                                          .morph_count = 1,
                                          .look_size = SLOTS};

typedef struct Input {
    uint32_t number;
    float time;
    animc_playhead playhead;
    animc_shown shown;
    float from[SLOTS];
    float look[SLOTS];
    animc_matrix world[1];
} Input;

static void draw(const Input *input) {
    static const char names[2] = {'a', 'b'};
    animc_matrix palette[1];
    animc_vertex posed[VERTICES];
    animc_vertex_colour colours[VERTICES];
    animc_model_deform(&extras, input->number, input->world, input->look, palette, posed);
    animc_model_colours(&extras, input->number, input->look, colours);
    animc_look_alpha(&extras, input->look, input->number);
    unsigned texture = animc_look_texture(&extras, input->look, input->number);
    if (animc_look_shows(&extras, input->look, input->number) && texture != ANIMC_MODEL_NONE) {
        volatile char used = names[texture];
        (void)used;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {0};
    if (size > 0) {
        memcpy(&input, data, size < sizeof input ? size : sizeof input);
    }
    draw(&input);
    animc_look_follow(&extras, &input.playhead, input.time, &input.shown, input.from, input.look);
    draw(&input);
    animc_look_pose(&extras, input.number, input.time, input.look);
    draw(&input);
    return 0;
}
