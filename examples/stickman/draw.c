// Each limb is a stroke in the rest pose, which its bone's matrix carries to the current pose.
#include "draw.h"

#include <SDL.h>

enum { GROUND = STAGE_HEIGHT - 40 };

// Heights are those of assets/bones.csv. A stroke of no length is a disc.
typedef struct Stroke {
    unsigned bone;
    float from_height;
    float to_height;
    int radius;
    bool is_far;
} Stroke;

static const Stroke strokes[] = {
    {STICK_BONE_FAR_ARM, 140, 110, 3, true},   {STICK_BONE_FAR_FOREARM, 110, 82, 3, true},
    {STICK_BONE_FAR_THIGH, 90, 45, 4, true},   {STICK_BONE_FAR_SHIN, 45, 3, 4, true},
    {STICK_BONE_CHEST, 90, 145, 5, false},     {STICK_BONE_HEAD, 162, 162, 15, false},
    {STICK_BONE_NEAR_THIGH, 90, 45, 4, false}, {STICK_BONE_NEAR_SHIN, 45, 3, 4, false},
    {STICK_BONE_NEAR_ARM, 140, 110, 3, false}, {STICK_BONE_NEAR_FOREARM, 110, 82, 3, false},
};

static void draw_disc(SDL_Renderer *renderer, int x, int y, int radius) {
    for (int row = -radius; row <= radius; row++) {
        int half = (int)SDL_sqrt(radius * radius - row * row + radius / 2.0);
        SDL_RenderFillRect(renderer, &(SDL_Rect){x - half, y + row, 2 * half + 1, 1});
    }
}

static void draw_stroke(SDL_Renderer *renderer, const Actor *actor, const Stroke *stroke,
                        const animc_matrix *bone) {
    enum { DISCS = 24 };
    for (int i = 0; i <= DISCS; i++) {
        float along = (float)i / DISCS;
        float height = stroke->from_height + (stroke->to_height - stroke->from_height) * along;
        float x = bone->m[0][1] * height + bone->m[0][3];
        float y = bone->m[1][1] * height + bone->m[1][3];
        draw_disc(renderer, actor->x + actor->facing * (int)x, GROUND - (int)y, stroke->radius);
    }
}

// The bar shows how far a blend has come.
static void draw_blend(SDL_Renderer *renderer, const Actor *actor) {
    enum { WIDTH = 80 };
    animc_pose pose = stick_pose(&actor->graph);
    if (pose.fill_length != 0) {
        int done = (int)(WIDTH * (pose.fill_step + 1) / pose.fill_length);
        SDL_Rect bar = {actor->x - WIDTH / 2, GROUND + 14, WIDTH, 10};
        SDL_SetRenderDrawColor(renderer, 230, 110, 30, 255);
        SDL_RenderDrawRect(renderer, &bar);
        bar.w = done;
        SDL_RenderFillRect(renderer, &bar);
    }
}

void draw_scene(SDL_Renderer *renderer, const Actor *actor) {
    SDL_SetRenderDrawColor(renderer, 245, 243, 236, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 210, 205, 192, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){0, GROUND, STAGE_WIDTH, STAGE_HEIGHT - GROUND});

    animc_matrix matrices[STICK_BONE_COUNT];
    stick_skin(actor->pose.bones, matrices);
    for (size_t i = 0; i < SDL_arraysize(strokes); i++) {
        Uint8 shade = strokes[i].is_far ? 140 : 30;
        SDL_SetRenderDrawColor(renderer, shade, shade, shade, 255);
        draw_stroke(renderer, actor, &strokes[i], &matrices[strokes[i].bone]);
    }
    draw_blend(renderer, actor);
}
