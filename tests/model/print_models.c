// Prints compiled models for the tests. Each line of input is "model clip milliseconds", with clip
// -1 for the rest pose and -2 for the vertices as stored. Each answer is a line for each corner
// of each triangle (material, position, normal, uv) and then an empty line.
#include "animc_model.h"

#include <stdio.h>
#include <stdlib.h>

enum { AT_REST = -1, AS_STORED = -2, MOST_NODES = 512, MOST_VERTICES = 1 << 17 };

extern const animc_model *const models[];

static void print_corners(const animc_mesh *mesh, const animc_vertex *vertices) {
    for (const animc_range *range = mesh->ranges; range < mesh->ranges + mesh->range_count;
         range++) {
        for (uint32_t i = 0; i < range->index_count; i++) {
            const animc_vertex *v = &vertices[animc_mesh_index(mesh, range->first_index + i)];
            printf("%u %a %a %a %a %a %a %a %a\n", (unsigned)range->material, v->position[0],
                   v->position[1], v->position[2], v->normal[0], v->normal[1], v->normal[2],
                   v->uv[0], v->uv[1]);
        }
    }
}

static void print_model(const animc_model *model, long clip, float milliseconds) {
    static animc_transform bones[MOST_NODES];
    static animc_matrix world[MOST_NODES];
    static animc_matrix palette[MOST_NODES];
    static animc_vertex posed[MOST_VERTICES];
    if (clip < 0) {
        animc_model_place(model, NULL, world);
    } else {
        animc_model_pose(model, (unsigned)clip, milliseconds, bones, world);
    }
    for (size_t i = 0; i < model->mesh_count; i++) {
        const animc_mesh *mesh = &model->meshes[i];
        animc_mesh_deform(mesh, world, palette, posed);
        print_corners(mesh, clip == AS_STORED ? mesh->vertices : posed);
    }
    puts("");
}

int main(void) {
    char line[128];
    while (fgets(line, sizeof line, stdin)) {
        char *cursor = line;
        long model = strtol(cursor, &cursor, 10);
        long clip = strtol(cursor, &cursor, 10);
        print_model(models[model], clip, strtof(cursor, NULL));
    }
    return 0;
}
