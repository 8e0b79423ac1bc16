// Draws the same lists with animc_raster and with Mesa's llvmpipe, on this thread alone. It prints
// the triangles, the share of pixels on which the two agree, and the microseconds of a frame for
// filling the list, llvmpipe, the rasteriser, and the rasteriser in RGB565 bands.
// With a file name it also writes the rasteriser's frames there, as RGBA.
// Compiled with: -Iexamples/opengl
#define _POSIX_C_SOURCE 200809L
#define GL_GLEXT_PROTOTYPES
#include "../timer.h"
#include "animc_raster.h"
#include "draw_gl.h"
#include "subject.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 15, MOST_DIFFERENCE = 24 };
enum { FILLING, LLVMPIPE, WHOLE, IN_BANDS, TASK_COUNT };

static uint8_t pixels[HEIGHT][WIDTH][4];
static uint16_t depth[HEIGHT][WIDTH];

// It draws into a frame buffer in memory, and nothing is presented or read back while it is timed.
static draw_gl *open_llvmpipe(void) {
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    setenv("MESA_NO_ERROR", "1", 1);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL)) ||
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) {
        return NULL;
    }
    GLuint frame_buffer;
    GLuint stores[2];
    glGenFramebuffers(1, &frame_buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, frame_buffer);
    glGenRenderbuffers(2, stores);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, stores[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT16, WIDTH,
                              HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                                  GL_RENDERBUFFER, stores[i]);
    }
    glViewport(0, 0, WIDTH, HEIGHT);
    return draw_gl_create();
}

static void perform(int task, draw_gl *gl, const animc_draw_list *list) {
    static uint16_t band_pixels[BAND_ROWS][WIDTH];
    animc_target whole = {pixels, depth[0], WIDTH, 0, HEIGHT, ANIMC_TARGET_RGBA8};
    animc_target band = {band_pixels, depth[0], WIDTH, 0, BAND_ROWS, ANIMC_TARGET_RGB565};
    if (task == LLVMPIPE) {
        draw_gl_list(gl, list);
        glFinish();
    } else if (task == WHOLE) {
        animc_raster(list, &whole);
    } else if (task == IN_BANDS) {
        animc_raster_bands(list, &band, drop_band, NULL);
    }
}

// Among the pixels that either has drawn on.
static double agreement(draw_gl *gl, FILE *frames) {
    static uint8_t theirs[HEIGHT][WIDTH][4];
    long covered = 0;
    long agreed = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const animc_draw_list *list = subject_list(frame);
        perform(LLVMPIPE, gl, list);
        perform(WHOLE, gl, list);
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, theirs);
        for (int i = 0; i < WIDTH * HEIGHT && list->dropped == 0; i++) {
            const uint8_t *a = pixels[i / WIDTH][i % WIDTH];
            const uint8_t *b = theirs[HEIGHT - 1 - i / WIDTH][i % WIDTH];
            bool is_covered =
                memcmp(a, list->background, 3) != 0 || memcmp(b, list->background, 3) != 0;
            covered += is_covered;
            agreed += is_covered && abs(a[0] - b[0]) <= MOST_DIFFERENCE &&
                      abs(a[1] - b[1]) <= MOST_DIFFERENCE && abs(a[2] - b[2]) <= MOST_DIFFERENCE;
        }
        if (frames) {
            (void)fwrite(pixels, sizeof pixels, 1, frames);
        }
    }
    return covered != 0 ? (double)agreed / (double)covered : 0;
}

// Successive frames differ, so that the processor cannot learn one picture's branches.
static double time_round(int task, draw_gl *gl) {
    double total = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_cpu_ns();
        const animc_draw_list *list = subject_list(frame);
        start = task == FILLING ? start : bench_cpu_ns();
        perform(task, gl, list);
        total += bench_cpu_ns() - start;
    }
    return total / FRAMES / 1000;
}

int main(int argc, char **argv) {
    draw_gl *gl = open_llvmpipe();
    if (!gl) {
        (void)fputs("cannot open llvmpipe through EGL\n", stderr);
        return 1;
    }
    FILE *frames = argc > 1 ? fopen(argv[1], "wb") : NULL;
    double agreed = agreement(gl, frames);
    if (frames) {
        (void)fclose(frames);
    }
    double best[TASK_COUNT];
    for (int i = 0; i < ROUNDS * TASK_COUNT; i++) {
        double time = time_round(i % TASK_COUNT, gl);
        best[i % TASK_COUNT] =
            i < TASK_COUNT || time < best[i % TASK_COUNT] ? time : best[i % TASK_COUNT];
    }
    const animc_draw_list *list = subject_list(0);
    unsigned long triangles = 0;
    for (const animc_draw *draw = list->draws; draw < list->draws + list->count; draw++) {
        triangles +=
            draw->shape == ANIMC_SHAPE_QUADS ? draw->vertex_count / 2 : draw->index_count / 3;
    }
    printf("%lu %f %f %f %f %f\n", triangles, agreed, best[FILLING], best[LLVMPIPE], best[WHOLE],
           best[IN_BANDS]);
    return 0;
}
