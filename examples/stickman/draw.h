// Draws the stage and the figure.
#ifndef DRAW_H
#define DRAW_H

#include "actor.h"

#include <SDL.h>

void draw_scene(SDL_Renderer *renderer, const Actor *actor);

#endif
