// A compiled model that plays clip CLIP. It is turned by the angle whose sine and cosine are
// TURN_SINE and TURN_COSINE, and enlarged by ZOOM.
// Compiled against: animc build ../../../examples/opengl/assets/penguin.x --textures rgba8 --name asset
// Compiled with: -DCLIP=0 -DTURN_SINE=0.0F -DTURN_COSINE=1.0F -DZOOM=1.0F
#include "asset.h"
#include "subject.h"

enum { MOST_DRAWS = 128, MOST_VERTICES = 8192 };

const animc_draw_list *subject_list(int frame) {
    static const animc_matrix turn = {
        {{TURN_COSINE, 0, TURN_SINE, 0}, {0, 1, 0, 0}, {-(TURN_SINE), 0, TURN_COSINE, 0}}};
    static animc_draw draws[MOST_DRAWS];
    static animc_vertex vertices[MOST_VERTICES];
    static animc_draw_list list;
    static animc_transform bones[ASSET_NODE_COUNT];
    static animc_matrix world[ASSET_NODE_COUNT];
    static animc_matrix palette[ASSET_MAX_BINDINGS];
    float time = animc_model_milliseconds(&asset_model, CLIP) * (float)frame / FRAMES;
    animc_model_pose(&asset_model, CLIP, time, bones, world);
    animc_draw_attach(&list, draws, MOST_DRAWS, vertices, MOST_VERTICES);
    animc_draw_begin(&list, WIDTH, HEIGHT);
    list.background[2] = 96;
    animc_draw_frame_model(&list, &asset_model);
    list.camera.focal *= ZOOM;
    animc_posed posed = {&asset_extras, world, NULL, palette};
    animc_draw_model(&list, &posed, &turn);
    return &list;
}
