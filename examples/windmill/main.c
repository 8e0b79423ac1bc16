// Draws the windmill in text at a time of its clip: `windmill [MILLISECONDS]`.
#include "windmill.h"

#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 48, ROWS = 22 };

// Positive if the point lies to the left of the edge from a to b, seen from the front.
static float side_of(const float *a, const float *b, float x, float y) {
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
}

static void fill(char canvas[ROWS][COLUMNS], const float *corners[3], char ink) {
    if (side_of(corners[0], corners[1], corners[2][0], corners[2][1]) <= 0) {
        return; // faces are counter-clockwise, so this one is turned away
    }
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            float x = ((float)column - 23.5f) / 4.0f;
            float y = (21.5f - (float)row) / 2.0f;
            if (side_of(corners[0], corners[1], x, y) >= 0 &&
                side_of(corners[1], corners[2], x, y) >= 0 &&
                side_of(corners[2], corners[0], x, y) >= 0) {
                canvas[row][column] = ink;
            }
        }
    }
}

static void draw_mesh(char canvas[ROWS][COLUMNS], const animc_mesh *mesh,
                      const animc_matrix *world) {
    static const char inks[WINDMILL_MATERIAL_COUNT] = {
        [WINDMILL_MATERIAL_STONE] = ':',
        [WINDMILL_MATERIAL_THATCH] = '^',
        [WINDMILL_MATERIAL_CANVAS] = '#',
    };
    animc_matrix palette[WINDMILL_MAX_BINDINGS];
    animc_vertex posed[WINDMILL_MAX_VERTICES];
    animc_mesh_deform(mesh, world, palette, posed);

    for (size_t i = 0; i < mesh->range_count; i++) {
        const animc_range *range = &mesh->ranges[i];
        const windmill_index *index = (const windmill_index *)mesh->indices + range->first_index;
        for (uint32_t at = 0; at < range->index_count; at += 3) {
            const float *corners[3] = {posed[index[at]].position, posed[index[at + 1]].position,
                                       posed[index[at + 2]].position};
            fill(canvas, corners, inks[range->material]);
        }
    }
}

int main(int argc, char **argv) {
    float milliseconds = argc > 1 ? strtof(argv[1], NULL) : 0.0f;
    animc_transform bones[WINDMILL_NODE_COUNT];
    animc_matrix world[WINDMILL_NODE_COUNT];
    animc_model_pose(&windmill_model, WINDMILL_CLIP_TURN, milliseconds, bones, world);

    char canvas[ROWS][COLUMNS] = {{0}};
    for (size_t i = 0; i < WINDMILL_MESH_COUNT; i++) {
        draw_mesh(canvas, &windmill_model.meshes[i], world);
    }
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            putchar(canvas[row][column] ? canvas[row][column] : ' ');
        }
        putchar('\n');
    }
    return 0;
}
