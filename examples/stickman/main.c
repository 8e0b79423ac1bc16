// A stick figure driven by keys. With --headless it plays a script and opens no window.
#include "actor.h"
#include "draw.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

enum { TICKS_PER_SECOND = 60, LONGEST_CATCH_UP = 6 };

static const struct {
    SDL_Scancode scancode;
    char letter; // in a script
    unsigned key;
} bindings[] = {
    {SDL_SCANCODE_LEFT, 'l', KEY_LEFT},    {SDL_SCANCODE_RIGHT, 'r', KEY_RIGHT},
    {SDL_SCANCODE_DOWN, 'd', KEY_DUCK},    {SDL_SCANCODE_UP, 'u', KEY_JUMP},
    {SDL_SCANCODE_SPACE, 'a', KEY_ATTACK},
};

static int fail(void) {
    fprintf(stderr, "stickman: %s\n", SDL_GetError());
    return 1;
}

// False when the player quits.
static bool read_keys(unsigned *held, unsigned *pressed) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool down = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT || (down && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        for (size_t i = 0; i < SDL_arraysize(bindings); i++) {
            if (down && event.key.keysym.scancode == bindings[i].scancode) {
                *held |= bindings[i].key;
                *pressed |= bindings[i].key;
            } else if (event.type == SDL_KEYUP &&
                       event.key.keysym.scancode == bindings[i].scancode) {
                *held &= ~bindings[i].key;
            }
        }
    }
    return true;
}

static int play(void) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(STAGE_WIDTH, STAGE_HEIGHT, 0, &window, &renderer) != 0) {
        return fail();
    }
    SDL_SetWindowTitle(window, "Arrows: walk, jump, duck. Space: punch, and again to kick");
    Actor actor;
    actor_init(&actor, (uint32_t)SDL_GetPerformanceCounter());
    Uint64 ticks = 0;
    for (unsigned held = 0, pressed = 0; read_keys(&held, &pressed); SDL_Delay(1)) {
        Uint64 due = SDL_GetTicks64() * TICKS_PER_SECOND / 1000;
        if (ticks == due) {
            continue;
        }
        for (ticks = due - SDL_min(due - ticks, LONGEST_CATCH_UP); ticks < due; ticks++) {
            actor_tick(&actor, held, pressed);
            pressed = 0;
        }
        draw_scene(renderer, &actor);
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
    return 0;
}

static int save_picture(const Actor *actor, const char *path) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, STAGE_WIDTH, STAGE_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (!renderer) {
        return fail();
    }
    draw_scene(renderer, actor);
    SDL_RenderPresent(renderer);
    int status = SDL_SaveBMP(surface, path) == 0 ? 0 : fail();
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return status;
}

// Each character of the script is one tick with that key down.
static int play_headless(const char *script, const char *picture) {
    Actor actor;
    actor_init(&actor, 1);
    unsigned held = 0;
    for (unsigned tick = 0; script[tick] != '\0'; tick++) {
        unsigned before = held;
        held = 0;
        for (size_t i = 0; i < SDL_arraysize(bindings); i++) {
            held |= script[tick] == bindings[i].letter ? bindings[i].key : 0;
        }
        actor_tick(&actor, held, held & ~before);
        animc_pose pose = stick_pose(&actor.graph);
        printf("%u %s %s x=%d hips=%.1f\n", tick, stick_motion_name(pose.motion),
               pose.fill_length != 0 ? "blend" : "play", actor.x,
               (double)actor.pose.bones[STICK_BONE_HIPS].translation[1]);
    }
    return picture ? save_picture(&actor, picture) : 0;
}

int main(int argc, char *argv[]) {
    if (argc == 1) {
        return play();
    }
    if ((argc == 3 || argc == 4) && strcmp(argv[1], "--headless") == 0) {
        return play_headless(argv[2], argv[3]);
    }
    fputs("usage: stickman [--headless SCRIPT [PICTURE.bmp]]\n", stderr);
    return 2;
}
