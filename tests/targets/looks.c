// Prints a checksum of all that a model with extras shows, at several times of its first clip.
// Compiled against: animc build ../model/fixtures/flag.gltf --name asset
#include "asset.h"

#include <stdio.h>
#include <string.h>

static uint32_t mixed(uint32_t sum, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        sum = animc_mix(sum ^ bits) + 1;
    }
    return sum;
}

static void print_mesh(unsigned mesh, const animc_matrix *world, const float *look) {
    static animc_matrix palette[ASSET_MAX_BINDINGS];
    static animc_vertex posed[ASSET_MAX_VERTICES];
    static animc_vertex_colour colours[ASSET_MAX_VERTICES];
    animc_model_deform(&asset_extras, mesh, world, look, palette, posed);
    animc_model_colours(&asset_extras, mesh, look, colours);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < asset_model.meshes[mesh].vertex_count; i++) {
        sum = mixed(sum ^ animc_get32(colours[i].rgba), posed[i].position, 3);
        sum = mixed(mixed(sum, posed[i].normal, 3), posed[i].uv, 2);
    }
    printf(" %d %08lx", animc_look_shows(&asset_extras, look, mesh), (unsigned long)sum);
}

int main(void) {
    static animc_transform bones[ASSET_NODE_COUNT];
    static animc_matrix world[ASSET_NODE_COUNT];
    static float look[ASSET_LOOK_SIZE];
    for (int milliseconds = 0; milliseconds < 1000; milliseconds += 61) {
        animc_model_pose(&asset_model, 0, (float)milliseconds, bones, world);
        animc_look_pose(&asset_extras, 0, (float)milliseconds, look);
        printf("%08lx", (unsigned long)mixed(0, look, ASSET_LOOK_SIZE));
        for (unsigned mesh = 0; mesh < asset_model.mesh_count; mesh++) {
            print_mesh(mesh, world, look);
        }
        for (unsigned material = 0; material < asset_model.material_count; material++) {
            printf(" %u", animc_look_texture(&asset_extras, look, material));
        }
        putchar('\n');
    }
    return 0;
}
