/* Runs a compiled scene in an SDL2 window. Space switches between OpenGL and the runtime's own
 * rasteriser, which draw the same list.
 *
 * `parade FRAME OPENGL.ppm SOFTWARE.ppm` saves both pictures of one frame instead. */
#include "animc_raster.h"
#include "draw_gl.h"
#include "parade.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = PARADE_WINDOW_WIDTH, HEIGHT = PARADE_WINDOW_HEIGHT, TICKS_A_SECOND = 60 };
enum { MOST_DRAWS = 1024, MOST_VERTICES = 1024 };

typedef struct game {
    parade_state state;
    animc_scene scene;
    long frame;

    animc_draw_list list;
    animc_draw draws[MOST_DRAWS];
    animc_vertex vertices[MOST_VERTICES];

    uint8_t pixels[HEIGHT][WIDTH][4];
    uint16_t depth[HEIGHT][WIDTH];
} game;

static void fill_list(game *g) {
    char text[32];
    snprintf(text, sizeof text, "FRAME %ld", g->frame);
    parade_draw(&g->scene, &g->list);
    animc_draw_text(&g->list, &parade_art.font, "PENGUIN PARADE", 10, 10);
    animc_draw_text(&g->list, &parade_art.font, text, 10, 22);
    if (g->list.dropped != 0) {
        fprintf(stderr, "%lu draws did not fit\n", (unsigned long)g->list.dropped);
    }
}

static void draw_in_software(game *g) {
    animc_target target = {g->pixels, g->depth[0], WIDTH, 0, HEIGHT, ANIMC_TARGET_RGBA8};
    animc_raster(&g->list, &target);
}

static void show_pixels(const game *g) {
    glUseProgram(0);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glWindowPos2i(0, HEIGHT);
    glPixelZoom(1, -1);
    glDrawPixels(WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, g->pixels);
}

static void play(game *g, draw_gl *gl, SDL_Window *window) {
    bool in_software = false;
    const Uint32 start = SDL_GetTicks();
    for (;;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
                return;
            }
            in_software = in_software != (key == SDLK_SPACE);
        }
        for (; g->frame < (long)((Uint64)(SDL_GetTicks() - start) * TICKS_A_SECOND / 1000);
             g->frame++) {
            animc_scene_tick(&g->scene);
        }
        fill_list(g);
        if (in_software) {
            draw_in_software(g);
            show_pixels(g);
        } else {
            draw_gl_list(gl, &g->list);
        }
        SDL_SetWindowTitle(window, in_software ? "animc: software" : "animc: OpenGL");
        SDL_GL_SwapWindow(window);
        SDL_Delay(1);
    }
}

/* Saves what the window is about to show. OpenGL's rows run from the bottom. */
static bool save_window(game *g, const char *path) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        perror(path);
        return false;
    }
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, g->pixels);
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        fwrite(g->pixels[HEIGHT - 1 - i / WIDTH][i % WIDTH], 1, 3, file);
    }
    bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

static bool save_both(game *g, draw_gl *gl, char **arguments) {
    for (long last = strtol(arguments[0], NULL, 10); g->frame < last; g->frame++) {
        animc_scene_tick(&g->scene);
    }
    fill_list(g);
    draw_gl_list(gl, &g->list);
    if (!save_window(g, arguments[1])) {
        return false;
    }
    draw_in_software(g);
    show_pixels(g);
    return save_window(g, arguments[2]);
}

static SDL_Window *open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 16);
    SDL_Window *window = SDL_CreateWindow("animc", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (window == NULL || SDL_GL_CreateContext(window) == NULL) {
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    return window;
}

int main(int argc, char **argv) {
    static game g;
    if (argc != 1 && argc != 4) {
        fputs("usage: parade [FRAME OPENGL.ppm SOFTWARE.ppm]\n", stderr);
        return 2;
    }
    SDL_Window *window = open_window();
    draw_gl *gl = window != NULL ? draw_gl_create() : NULL;
    if (gl == NULL) {
        fprintf(stderr, "cannot open a window with OpenGL 2.1: %s\n", SDL_GetError());
        return 1;
    }
    parade_init(&g.state, 1);
    parade_view(&g.state, &g.scene);
    animc_scene_tick(&g.scene); /* frame 0 */
    animc_draw_attach(&g.list, g.draws, MOST_DRAWS, g.vertices, MOST_VERTICES);
    bool is_well = true;
    if (argc == 4) {
        is_well = save_both(&g, gl, argv + 1);
    } else {
        play(&g, gl, window);
    }
    draw_gl_destroy(gl);
    SDL_Quit();
    return is_well ? 0 : 1;
}
