// Shows frames of a compiled script: `show list FRAMES` prints each frame's draws as JSON, and
// `show picture FRAME` prints that frame's pixels in hex. `show room FRAME DRAWS VERTICES` prints
// how many draws a list of that size holds and drops.
// Compiled against: animc build ../../examples/opengl/assets/parade.hsp --draw --name asset
#include "animc_raster.h"
#include "asset.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DRAWS = 128, VERTICES = 512, WIDTH = ASSET_WINDOW_WIDTH, BAND_ROWS = 8 };

static void print_floats(const char *name, const float *values, size_t count) {
    printf("\"%s\": [", name);
    for (size_t i = 0; i < count; i++) {
        printf("%s%.9g", i == 0 ? "" : ", ", (double)values[i]);
    }
    printf("], ");
}

static void print_matrix(const animc_matrix *matrix) {
    print_floats("x", matrix->m[0], 4);
    print_floats("y", matrix->m[1], 4);
    print_floats("z", matrix->m[2], 4);
}

static void print_draw(const animc_draw *draw) {
    printf("{\"vertices\": [");
    for (size_t i = 0; i < draw->vertex_count; i++) {
        printf(i == 0 ? "{" : ", {");
        print_floats("position", draw->vertices[i].position, 3);
        print_floats("normal", draw->vertices[i].normal, 3);
        print_floats("uv", draw->vertices[i].uv, 2);
        printf("\"corner\": %d}", (int)i);
    }
    printf("], ");
    print_matrix(&draw->matrix);
    print_floats("uv_scale", draw->uv_scale, 2);
    print_floats("uv_offset", draw->uv_offset, 2);
    print_floats("colour", draw->colour, 4);
    print_floats("diffuse", draw->diffuse, 3);
    print_floats("light", draw->light, 3);
    printf("\"object\": %d, \"texture\": %d, \"blend\": %d, \"lighting\": %d, \"flags\": %d}",
           (int)draw->object, draw->texture ? (int)(draw->texture - asset_art.textures) : -1,
           draw->blend, draw->lighting, draw->flags);
}

static void print_list(const animc_draw_list *list) {
    printf("{");
    print_matrix(&list->camera.view);
    printf("\"focal\": %.9g, \"size\": [%d, %d], \"draws\": [", (double)list->camera.focal,
           list->width, list->height);
    for (size_t i = 0; i < list->count; i++) {
        printf(i == 0 ? "" : ", ");
        print_draw(&list->draws[i]);
    }
    printf("]}\n");
}

static void print_picture(const animc_draw_list *list) {
    static uint8_t pixels[BAND_ROWS][4 * WIDTH];
    static uint16_t depth[BAND_ROWS][WIDTH];
    animc_target band = {pixels, depth[0], WIDTH, 0, BAND_ROWS, ANIMC_TARGET_RGBA8};
    for (unsigned y = 0; y < list->height; y++) {
        if (y % BAND_ROWS == 0) {
            band.top = (uint16_t)y;
            animc_raster(list, &band);
        }
        for (size_t i = 0; i < sizeof pixels[0]; i++) {
            printf("%02x", pixels[y % BAND_ROWS][i]);
        }
        printf("\n");
    }
}

int main(int count, char **arguments) {
    static asset_state state;
    static animc_draw draws[DRAWS];
    static animc_vertex vertices[VERTICES];
    animc_scene scene;
    animc_draw_list list;
    asset_init(&state, 1);
    asset_view(&state, &scene);
    animc_draw_attach(&list, draws, count > 4 ? (uint32_t)strtol(arguments[3], NULL, 10) : DRAWS,
                      vertices, count > 4 ? (uint32_t)strtol(arguments[4], NULL, 10) : VERTICES);
    for (long left = strtol(arguments[2], NULL, 10); left >= 0; left--) {
        animc_scene_tick(&scene);
        asset_draw(&scene, &list);
        if (strcmp(arguments[1], "list") == 0) {
            print_list(&list);
        }
    }
    if (strcmp(arguments[1], "picture") == 0) {
        print_picture(&list);
    } else if (strcmp(arguments[1], "room") == 0) {
        printf("%d %d\n", (int)list.count, (int)list.dropped);
    }
    return 0;
}
