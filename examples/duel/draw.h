// Draws a fight with animc's blitter.
#ifndef DRAW_H
#define DRAW_H

#include "fight.h"

// Fills `rows` rows of RGB565 pixels, from the screen's row `top`. A desktop asks for the whole
// screen at once, and a microcontroller without the memory for that asks for one band at a time.
void draw_fight(const Fight *fight, uint16_t *pixels, int top, int rows);

#endif
