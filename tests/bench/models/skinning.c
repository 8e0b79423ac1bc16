// Times CPU skinning beside that of the first release, whose animc_model.c is linked in with its
// functions renamed. It prints the nanoseconds a vertex of each, and fails if any bit differs.
// Compiled against: animc build ../../model/fixtures/tentacle.glb --name subject
#define _POSIX_C_SOURCE 200809L
#include "../timer.h"
#include "subject.h"

#include <stdio.h>
#include <string.h>

typedef void Deform(const animc_mesh *mesh, const animc_matrix *world, animc_matrix *palette,
                    animc_vertex *out);

Deform released_mesh_deform;

enum { POSES = 16, ROUNDS = 25, VERTICES_A_ROUND = 200000 };

static animc_matrix worlds[POSES][SUBJECT_NODE_COUNT];
static animc_matrix palette[SUBJECT_MAX_BINDINGS];
static animc_vertex vertices[2][SUBJECT_MAX_VERTICES];

static double time_round(Deform *deform) {
    size_t done = 0;
    double start = bench_cpu_ns();
    for (size_t pose = 0; done < VERTICES_A_ROUND; pose++) {
        for (size_t i = 0; i < subject_model.mesh_count; i++) {
            deform(&subject_model.meshes[i], worlds[pose % POSES], palette, vertices[0]);
            done += subject_model.meshes[i].vertex_count;
        }
    }
    return (bench_cpu_ns() - start) / (double)done;
}

static int agree(const animc_matrix *world) {
    for (size_t i = 0; i < subject_model.mesh_count; i++) {
        const animc_mesh *mesh = &subject_model.meshes[i];
        released_mesh_deform(mesh, world, palette, vertices[0]);
        animc_mesh_deform(mesh, world, palette, vertices[1]);
        if (memcmp(vertices[0], vertices[1], mesh->vertex_count * sizeof(animc_vertex)) != 0) {
            return 0;
        }
    }
    return 1;
}

int main(void) {
    static animc_transform bones[SUBJECT_NODE_COUNT];
    for (int pose = 0; pose < POSES; pose++) {
        animc_model_pose(&subject_model, 0, 67.0F * (float)pose, bones, worlds[pose]);
        if (!agree(worlds[pose])) {
            fputs("the results differ from the release's\n", stderr);
            return 1;
        }
    }
    Deform *const sides[2] = {released_mesh_deform, animc_mesh_deform};
    double best[2] = {1e9, 1e9};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        double time = time_round(sides[round % 2]);
        best[round % 2] = time < best[round % 2] ? time : best[round % 2];
    }
    printf("%.2f %.2f\n", best[0], best[1]);
    return 0;
}
