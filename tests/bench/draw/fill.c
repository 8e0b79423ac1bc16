// The rasteriser's worst case beside a wide SIMD pipeline: a few triangles that cover every pixel.
// It is a textured floor in perspective, and with LAYERS that many translucent sheets over it.
// Compiled with: -DLAYERS=1
#include "subject.h"

enum { SIDE = 64 };

const animc_draw_list *subject_list(int frame) {
    static const animc_vertex floor_corners[4] = {{{-400, 0, 400}, {0, 1, 0}, {-9, 9}},
                                                  {{400, 0, 400}, {0, 1, 0}, {9, 9}},
                                                  {{400, 0, -400}, {0, 1, 0}, {9, -9}},
                                                  {{-400, 0, -400}, {0, 1, 0}, {-9, -9}}};
    static uint8_t texels[SIDE * SIDE * 4];
    static const animc_texture texture = {texels, NULL, NULL, SIDE, SIDE, 0, ANIMC_TEXTURE_RGBA8};
    static animc_draw draws[1 + LAYERS];
    static animc_draw_list list;
    for (int i = 0; texels[3] == 0 && i < SIDE * SIDE; i++) {
        int at = SIDE * SIDE - 1 - i;
        animc_put32(texels + 4 * (size_t)at,
                    (at / 16 + at / SIDE / 16) % 2 ? 0xFF3080C0u : 0xFF60A040u);
    }
    const float eye[3] = {(float)frame, 40, 50};
    const float target[3] = {0, 0, 0};
    animc_draw_attach(&list, draws, 1 + LAYERS, NULL, 0);
    animc_draw_begin(&list, WIDTH, HEIGHT);
    animc_draw_look_at(&list, eye, target);
    for (int layer = 0; layer <= LAYERS; layer++) {
        animc_draw *draw = animc_draw_add(&list);
        draw->shape = ANIMC_SHAPE_QUADS;
        draw->vertices = floor_corners;
        draw->vertex_count = 4;
        draw->texture = &texture;
        draw->uv_scale[0] = draw->uv_scale[1] = SIDE;
        draw->matrix.m[1][3] = 5.0f * (float)layer;
        draw->flags = layer == 0 ? draw->flags : ANIMC_DRAW_DEPTH_TEST;
        draw->flags |= ANIMC_DRAW_BILINEAR;
        draw->blend = layer == 0 ? ANIMC_BLEND_COPY : ANIMC_BLEND_MIX;
        draw->colour[3] = layer == 0 ? 1.0f : 0.3f;
    }
    return &list;
}
