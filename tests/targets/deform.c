// Prints the bits of every vertex of a model at several times of its first clip.
// Compiled against: animc build ../../examples/windmill/windmill.x --name asset
#include "asset.h"

#include <stdio.h>
#include <string.h>

static void print_bits(const float *values) {
    for (size_t axis = 0; axis < 3; axis++) {
        uint32_t bits;
        memcpy(&bits, &values[axis], sizeof bits);
        printf(" %08lx", (unsigned long)bits);
    }
}

int main(void) {
    static animc_transform bones[ASSET_NODE_COUNT];
    static animc_matrix world[ASSET_NODE_COUNT];
    static animc_matrix palette[ASSET_MAX_BINDINGS];
    static animc_vertex posed[ASSET_MAX_VERTICES];
    for (int milliseconds = 0; milliseconds < 2000; milliseconds += 137) {
        animc_model_pose(&asset_model, 0, (float)milliseconds, bones, world);
        for (size_t i = 0; i < ASSET_MESH_COUNT; i++) {
            const animc_mesh *mesh = &asset_model.meshes[i];
            animc_mesh_deform(mesh, world, palette, posed);
            for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
                print_bits(posed[vertex].position);
                print_bits(posed[vertex].normal);
                putchar('\n');
            }
        }
    }
    return 0;
}
