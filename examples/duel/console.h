// The game without a screen, as the firmware plays it over its serial port.
//
// l, r, u, d, p and k hold a key of the first player for the coming tick, and the capitals those of
// the second. A full stop plays the tick. ? prints the state, # prints the frame buffer as rows of
// hexadecimal RGB565, and q quits.
#ifndef CONSOLE_H
#define CONSOLE_H

void console_play(char (*read)(void), void (*write)(const char *text));

#endif
