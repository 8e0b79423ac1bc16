// Gives a program a console under simavr. Its input lies in flash, in the object that the test
// links beside it. Its output leaves by the serial port in hex, which simavr prints unchanged.
// Compiled with: --target=avr -mmcu=atmega1284p -isystem/usr/lib/avr/include
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>
#include <stdio.h>

extern const char board_input[];
extern char *board_arguments[];

int program_main(int count, char **arguments);

typedef struct Console {
    const char *unread;
} Console;

// simavr takes each byte at once, and sleeps whenever a program asks whether it is ready.
static void send(char byte) {
    UDR0 = (unsigned char)byte;
}

static int put(char byte, FILE *stream) {
    (void)stream;
    send("0123456789abcdef"[(unsigned char)byte >> 4]);
    send("0123456789abcdef"[byte & 15]);
    send('\n');
    return 0;
}

static int get(FILE *stream) {
    Console *console = fdev_get_udata(stream);
    unsigned char byte = pgm_read_byte(console->unread);
    console->unread += byte != 0;
    return byte != 0 ? byte : _FDEV_EOF;
}

int main(void) {
    Console console = {board_input};
    UCSR0B = 1 << TXEN0;
    FILE *stream = fdevopen(put, get);
    fdev_set_udata(stream, &console);
    int count = 0;
    while (board_arguments[count]) {
        count++;
    }
    (void)printf("\nstatus %d", program_main(count, board_arguments));
    // simavr ends when the processor sleeps with no way to wake.
    cli();
    sleep_enable();
    sleep_cpu();
    return 0;
}
