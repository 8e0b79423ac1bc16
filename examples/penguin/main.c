// Plays the penguin for 72 ticks, greets it on the way, and draws it in text on some ticks.
#include "penguin.h"

#include <stdio.h>

enum { COLUMNS = 32, ROWS = 14, POSES = 3, GREETED_AT = 28, TICKS_APART = 24 };

typedef struct Picture {
    char ink[ROWS][COLUMNS];
    float depth[ROWS][COLUMNS]; // larger is nearer
} Picture;

// Positive if the point lies to the left of the edge from a to b, seen from the front.
static float side_of(const animc_vertex *a, const animc_vertex *b, float x, float y) {
    return (b->position[0] - a->position[0]) * (y - a->position[1]) -
           (b->position[1] - a->position[1]) * (x - a->position[0]);
}

static char ink_at(const animc_texture *texture, float u, float v) {
    animc_argb texel = animc_texture_texel(texture, (unsigned)(u * (float)texture->width),
                                           (unsigned)(v * (float)texture->height));
    unsigned red = texel >> 16 & 0xFF;
    unsigned blue = texel & 0xFF;
    return red < 128 ? '#' : blue < 128 ? 'o' : '.';
}

static void fill(Picture *picture, const animc_vertex *corners[3], const animc_texture *texture) {
    float area = side_of(corners[0], corners[1], corners[2]->position[0], corners[2]->position[1]);
    for (int cell = 0; area > 0 && cell < ROWS * COLUMNS; cell++) {
        int row = cell / COLUMNS;
        int column = cell % COLUMNS;
        float u = 0;
        float v = 0;
        float depth = 1;
        bool inside = true;
        for (int i = 0; i < 3; i++) {
            float share = side_of(corners[(i + 1) % 3], corners[(i + 2) % 3],
                                  ((float)column - 14.5f) / 22, (13.5f - (float)row) / 12) /
                          area;
            inside = inside && share >= 0;
            u += share * corners[i]->uv[0];
            v += share * corners[i]->uv[1];
            depth += share * corners[i]->position[2];
        }
        if (inside && depth > picture->depth[row][column]) {
            picture->depth[row][column] = depth;
            picture->ink[row][column] = ink_at(texture, u, v);
        }
    }
}

static void draw(Picture *picture, const penguin_figure *figure, const penguin_look *look) {
    animc_matrix world[PENGUIN_NODE_COUNT];
    animc_matrix palette[PENGUIN_MAX_BINDINGS];
    animc_vertex posed[PENGUIN_MAX_VERTICES];
    animc_model_place(&penguin_model, figure->bones, world);
    animc_model_deform(&penguin_extras, PENGUIN_MESH_BODY, world, look->slots, palette, posed);

    const animc_mesh *mesh = &penguin_model.meshes[PENGUIN_MESH_BODY];
    const penguin_index *index = mesh->indices;
    for (uint32_t at = 0; at < mesh->index_count; at += 3) {
        const animc_vertex *corners[3] = {&posed[index[at]], &posed[index[at + 1]],
                                          &posed[index[at + 2]]};
        fill(picture, corners, &penguin_extras.textures[PENGUIN_TEXTURE_COAT]);
    }
}

int main(void) {
    static Picture pictures[POSES];
    static penguin_figure figure;
    static penguin_look look;
    penguin_state state;
    penguin_init(&state);
    for (int tick = 0; tick < POSES * TICKS_APART; tick++) {
        penguin_tick(&state, tick == GREETED_AT ? PENGUIN_EVENT_GREET : 0);
        penguin_animate(&state, 0, &figure);
        penguin_animate_look(&state, 0, &look);
        if (penguin_cues(&state) & PENGUIN_CUE_SQUAWK) {
            printf("tick %d: squawk, with the beak %.0f%% open\n", tick,
                   100.0 * look.slots[PENGUIN_MORPH_SQUAWK]);
        }
        if (tick % TICKS_APART == TICKS_APART / 2) {
            draw(&pictures[tick / TICKS_APART], &figure, &look);
        }
    }
    for (int row = 0; row < ROWS; row++) {
        for (int cell = 0; cell < POSES * COLUMNS; cell++) {
            char ink = pictures[cell / COLUMNS].ink[row][cell % COLUMNS];
            putchar(ink ? ink : ' ');
        }
        putchar('\n');
    }
    return 0;
}
