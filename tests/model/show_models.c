// Shows compiled models through their extras, for the tests. Each line of input is
// "model clip milliseconds", with clip -1 for the rest pose. Each answer is rows with tabs between
// their fields, and then an empty line. tests/model/shown.py reads them.
#include "show_models.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_NODES = 512, MOST_SLOTS = 64, MOST_VERTICES = 1 << 14 };

static animc_matrix world[MOST_NODES];
static float look[MOST_SLOTS];

static void print_floats(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("\t%.9g", values[i]);
    }
}

static void print_place(const char *row, const ShownModel *shown, unsigned node,
                        const float *place) {
    printf("%s\t%s", row, shown->node_name(node));
    for (size_t axis = 0; axis < 3; axis++) {
        const float *m = world[node].m[axis];
        printf("\t%.9g", m[0] * place[0] + m[1] * place[1] + m[2] * place[2] + m[3]);
    }
    puts("");
}

static void print_mesh(const ShownModel *shown, unsigned number) {
    static animc_matrix palette[MOST_NODES];
    static animc_vertex vertices[MOST_VERTICES];
    static animc_vertex_colour colours[MOST_VERTICES];
    const animc_model_extras *extras = shown->extras;
    const animc_mesh *mesh = &extras->model->meshes[number];
    bool shows = animc_look_shows(extras, look, number);
    printf("mesh\t%s\t%u\t%d\t%d\t%d\n", shown->mesh_name(number), (unsigned)mesh->index_count / 3,
           extras->meshes[number].morph_count, shows, extras->meshes[number].two_sided);
    animc_model_deform(extras, number, world, look, palette, vertices);
    animc_model_colours(extras, number, look, colours);
    for (uint32_t i = 0; shows && i < mesh->vertex_count; i++) {
        const uint8_t *rgba = colours[i].rgba;
        printf("vertex");
        print_floats(vertices[i].position, 3);
        print_floats(vertices[i].normal, 3);
        print_floats(vertices[i].uv, 2);
        printf("\t%d\t%d\t%d\t%d\n", rgba[0], rgba[1], rgba[2], rgba[3]);
    }
    for (size_t r = 0; shows && r < mesh->range_count; r++) {
        const animc_range *range = &mesh->ranges[r];
        printf("range\t%s", shown->material_name(range->material));
        for (uint32_t i = 0; i < range->index_count; i++) {
            printf("\t%u", (unsigned)animc_mesh_index(mesh, range->first_index + i));
        }
        puts("");
    }
}

// Of a texture that was compiled in, its size and its first few texels.
static void print_materials(const ShownModel *shown) {
    const animc_model_extras *extras = shown->extras;
    for (unsigned i = 0; i < extras->model->material_count; i++) {
        unsigned texture = animc_look_texture(extras, look, i);
        printf("material\t%s\t%s\t%.9g", shown->material_name(i),
               texture == ANIMC_MODEL_NONE ? "" : extras->model->textures[texture],
               animc_look_alpha(extras, look, i));
        if (texture != ANIMC_MODEL_NONE && extras->textures != NULL) {
            const animc_texture *image = &extras->textures[texture];
            printf("\t%d\t%d", image->width, image->height);
            for (unsigned x = 0; x < 4 && x < image->width; x++) {
                printf("\t%lu", (unsigned long)animc_texture_texel(image, x, 0));
            }
        }
        puts("");
    }
}

static void print_model(const ShownModel *shown, unsigned clip, float milliseconds) {
    static const float origin[3] = {0, 0, 0};
    static animc_transform bones[MOST_NODES];
    const animc_model *model = shown->extras->model;
    animc_model_sample(model, clip, milliseconds, bones);
    animc_model_place(model, clip < model->clip_count ? bones : NULL, world);
    animc_look_sample(shown->extras, clip, milliseconds, look);
    for (unsigned i = 0; i < model->node_count; i++) {
        print_place("node", shown, i, origin);
    }
    for (size_t i = 0; i < shown->joint_count; i++) {
        print_place("joint", shown, shown->joints[i].node, shown->joints[i].place);
    }
    for (unsigned i = 0; i < model->clip_count; i++) {
        printf("clip\t%s\t%.9g\n", shown->clip_name(i), animc_model_milliseconds(model, i));
    }
    for (unsigned i = 0; i < model->mesh_count; i++) {
        print_mesh(shown, i);
    }
    print_materials(shown);
    puts("");
}

int main(void) {
    char line[128];
    while (fgets(line, sizeof line, stdin)) {
        char *cursor = line;
        long model = strtol(cursor, &cursor, 10);
        long clip = strtol(cursor, &cursor, 10);
        print_model(&shown_models[model], (unsigned)clip, strtof(cursor, NULL));
    }
    return 0;
}
