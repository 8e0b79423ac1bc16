// All that the firmware needs from its board. To port it, rewrite board.c and board.ld.
#ifndef BOARD_H
#define BOARD_H

// Waits for a character from the serial port.
char board_read(void);
void board_write(const char *text);

// Called after reset. When it returns, the board resets again.
void firmware_main(void);

#endif
