#include "console.h"

#include "draw.h"
#include "link.h"

enum { BAND_ROWS = 8 };

typedef void Write(const char *text);

static Link link;
static uint16_t band[BAND_ROWS * SCREEN_WIDTH];

static void write_number(Write *write, unsigned number, unsigned base, int least_digits) {
    char text[12];
    char *start = &text[sizeof text - 1];
    for (*start = '\0'; number != 0 || least_digits > 0; number /= base, least_digits--) {
        *--start = "0123456789abcdef"[number % base];
    }
    write(start);
}

static void write_state(Write *write) {
    for (int i = 0; i < 2; i++) {
        const Player *player = &link.shown.players[i];
        write(fighter_motion_name(fighter_pose(&player->state).motion));
        write(" x=");
        write_number(write, (unsigned)player->x / SUBPIXELS, 10, 1);
        write(" health=");
        write_number(write, player->health, 10, 1);
        write(" ");
    }
    write("rollbacks=");
    write_number(write, link.rollbacks, 10, 1);
    write("\n");
}

static void write_screen(Write *write) {
    for (int top = 0; top < SCREEN_HEIGHT; top += BAND_ROWS) {
        draw_fight(&link.shown, band, top, BAND_ROWS);
        for (int i = 0; i < BAND_ROWS * SCREEN_WIDTH; i++) {
            write_number(write, band[i], 16, 4);
            write((i + 1) % SCREEN_WIDTH == 0 ? "\n" : "");
        }
    }
}

// `letters` are in the order of the keys' bits.
static unsigned key_of(char letter, const char *letters) {
    unsigned key = KEY_LEFT;
    for (; *letters != '\0' && *letters != letter; letters++) {
        key <<= 1;
    }
    return *letters != '\0' ? key : 0;
}

void console_play(char (*read)(void), Write *write) {
    unsigned first = 0;
    unsigned second = 0;
    link_start(&link);
    for (char letter; (letter = read()) != 'q';) {
        first |= key_of(letter, "lrudpk");
        second |= key_of(letter, "LRUDPK");
        if (letter == '.') {
            link_tick(&link, first, second);
            first = second = 0;
        } else if (letter == '?') {
            write_state(write);
        } else if (letter == '#') {
            write_screen(write);
        }
    }
}
