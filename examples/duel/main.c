// The game in a window. With --console it plays as the firmware does, on standard input and output.
#include "console.h"
#include "draw.h"
#include "link.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

enum { ZOOM = 5, TICKS_PER_SECOND = 60, MOST_TICKS_BEHIND = 6, KEY_COUNT = 6 };

// By player, in the order of the keys' bits.
static const SDL_Scancode bindings[2][KEY_COUNT] = {
    {SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_F,
     SDL_SCANCODE_G},
    {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_K,
     SDL_SCANCODE_L},
};

typedef struct Game {
    Link link;
    bool has_second_player;
    uint32_t random;
    unsigned whim; // the keys that the computer is holding
} Game;

static unsigned held_keys(int player) {
    const Uint8 *keyboard = SDL_GetKeyboardState(NULL);
    unsigned keys = 0;
    for (unsigned i = 0; i < KEY_COUNT; i++) {
        keys |= keyboard[bindings[player][i]] ? 1u << i : 0;
    }
    return keys;
}

// It walks up to its opponent, and then tries something new about six times a second.
static unsigned computer_keys(Game *game) {
    const Player *players = game->link.shown.players;
    unsigned forward = players[1].faces_left ? KEY_LEFT : KEY_RIGHT;
    unsigned back = (KEY_LEFT | KEY_RIGHT) ^ forward;
    const unsigned when_near[] = {KEY_PUNCH, KEY_KICK, KEY_DOWN | KEY_KICK, back,
                                  back,      forward,  KEY_UP | forward,    0};
    if (animc_random(&game->random) % 10 == 0) {
        bool is_near = SDL_abs(players[0].x - players[1].x) < 36 * SUBPIXELS;
        game->whim =
            is_near ? when_near[animc_random(&game->random) % SDL_arraysize(when_near)] : forward;
    }
    return game->whim;
}

static void tick(Game *game) {
    game->has_second_player |= held_keys(1) != 0;
    link_tick(&game->link, held_keys(0),
              game->has_second_player ? held_keys(1) : computer_keys(game));
}

static bool is_quitting(void) {
    bool quits = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        quits |= event.type == SDL_QUIT ||
                 (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    }
    return quits;
}

static void run(SDL_Renderer *renderer, SDL_Texture *screen) {
    static uint16_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
    Game game = {.random = (uint32_t)SDL_GetPerformanceCounter()};
    link_start(&game.link);
    for (Uint64 played = 0; !is_quitting(); SDL_Delay(1)) {
        Uint64 now = SDL_GetTicks64() * TICKS_PER_SECOND / 1000;
        Uint64 behind = SDL_min(now - played, MOST_TICKS_BEHIND);
        for (Uint64 i = 0; i < behind; i++) {
            tick(&game);
        }
        played = now;
        if (behind != 0) {
            draw_fight(&game.link.shown, &pixels[0][0], 0, SCREEN_HEIGHT);
            SDL_UpdateTexture(screen, NULL, pixels, sizeof *pixels);
            SDL_RenderClear(renderer);
            SDL_RenderCopy(renderer, screen, NULL, NULL);
            SDL_RenderPresent(renderer);
        }
    }
}

static int play_in_window(void) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_Texture *screen = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(SCREEN_WIDTH * ZOOM, SCREEN_HEIGHT * ZOOM, SDL_WINDOW_RESIZABLE,
                                    &window, &renderer) == 0) {
        screen = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STREAMING,
                                   SCREEN_WIDTH, SCREEN_HEIGHT);
    }
    if (!screen) {
        fprintf(stderr, "duel: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "WASD, F punches, G kicks. Second player: arrows, K, L");
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    run(renderer, screen);
    SDL_Quit();
    return 0;
}

static char read_input(void) {
    int letter = getchar();
    return (char)(letter == EOF ? 'q' : letter);
}

static void write_output(const char *text) {
    fputs(text, stdout);
}

int main(int argc, char *argv[]) {
    if (argc == 2 && strcmp(argv[1], "--console") == 0) {
        console_play(read_input, write_output);
        return 0;
    }
    if (argc != 1) {
        fputs("usage: duel [--console]\n", stderr);
        return 2;
    }
    return play_in_window();
}
