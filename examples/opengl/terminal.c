/* Draws one frame of the compiled scene with no library at all, a band of rows at a time, and
 * prints it in a terminal's colours. With `--plain` it prints characters of rising darkness
 * instead. */
#include "animc_raster.h"
#include "parade.h"

#include <stdio.h>
#include <string.h>

/* A character shows two squares of pixels, one above the other. */
enum {
    WIDTH = PARADE_WINDOW_WIDTH,
    SQUARE = 8,
    FRAME = 470,
    MOST_DRAWS = 1024,
    MOST_VERTICES = 64
};

static uint8_t pixels[2 * SQUARE][WIDTH][4];

static int mean(int left, int top, int channel) {
    int sum = 0;
    for (int i = 0; i < SQUARE * SQUARE; i++) {
        sum += pixels[top + i / SQUARE][left + i % SQUARE][channel];
    }
    return sum / (SQUARE * SQUARE);
}

static void print_band(animc_target *band, void *user) {
    const bool is_plain = *(const bool *)user;
    static const char shades[] = "@%#*+=-:. ";
    for (int x = 0; x < band->stride; x += SQUARE) {
        if (is_plain) {
            putchar(shades[(mean(x, 0, 2) + mean(x, SQUARE, 2)) * 10 / 511]);
        } else {
            printf("\033[38;2;%d;%d;%d;48;2;%d;%d;%dm\xE2\x96\x80", mean(x, 0, 0), mean(x, 0, 1),
                   mean(x, 0, 2), mean(x, SQUARE, 0), mean(x, SQUARE, 1), mean(x, SQUARE, 2));
        }
    }
    puts(is_plain ? "" : "\033[0m");
}

int main(int argc, char **argv) {
    static parade_state state;
    static animc_draw draws[MOST_DRAWS];
    static animc_vertex vertices[MOST_VERTICES];
    static uint16_t depth[2 * SQUARE][WIDTH];
    animc_scene scene;
    animc_draw_list list;
    parade_init(&state, 1);
    parade_view(&state, &scene);
    for (int frame = 0; frame <= FRAME; frame++) {
        animc_scene_tick(&scene);
    }
    animc_draw_attach(&list, draws, MOST_DRAWS, vertices, MOST_VERTICES);
    parade_draw(&scene, &list);
    animc_target band = {pixels, depth[0], WIDTH, 0, 2 * SQUARE, ANIMC_TARGET_RGBA8};
    bool is_plain = argc > 1 && strcmp(argv[1], "--plain") == 0;
    animc_raster_bands(&list, &band, print_band, &is_plain);
    return list.dropped != 0;
}
