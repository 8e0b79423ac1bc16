/* Draws an animc_draw_list with OpenGL 2.1. Copy this file and draw_gl.c into a game, or read them
 * as the recipe for another graphics API. */
#ifndef DRAW_GL_H
#define DRAW_GL_H

#include "animc_draw.h"

typedef struct draw_gl draw_gl;

/* Needs a current context. Gives NULL, after a message, if a shader does not compile. */
draw_gl *draw_gl_create(void);
void draw_gl_destroy(draw_gl *gl);

/* Draws into the bound frame buffer and viewport. Meshes and textures that lie outside the list are
 * uploaded once, by their address, so they must not change. */
void draw_gl_list(draw_gl *gl, const animc_draw_list *list);

#endif
