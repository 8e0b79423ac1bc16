// libFuzzer entry: drawing a scene stays in bounds and ends, whatever a game has done to its
// objects and however little room the list has.
// Compiled against: animc build ../draw/fixtures/shapes.hsp --draw --objects 16
#include "animc_raster.h"
#include "shapes.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 16, IDS = 18 };
enum { SET_GROUP, SET_MODE, SET_PARENT, SPAWN, SET_LIGHT, DRAW_DIRECTLY, ACTION_COUNT };

typedef struct Action {
    uint8_t kind, id, other, unused;
    int32_t wholes[4];
    float reals[3];
} Action;

static void draw_directly(animc_draw_list *list, const Action *action) {
    const int32_t *n = action->wholes;
    const animc_gmode gmode = {action->id, n[1], n[2], n[3]};
    const animc_font font = {shapes_art.font.texture, {n[0], n[1]}, n[2], n[3], true};
    const animc_cell cell = {
        font.texture, NULL, (int16_t)(n[0] % 32768), 1, action->id, action->other, 1, 2, 0};
    animc_draw_text(list, &font, "a \xFF", n[0], n[3]);
    animc_draw_rect(list, &gmode, (uint32_t)n[0], n[0], n[1], action->reals[0], n[2], n[3]);
    animc_draw_rotated(list, &gmode, font.texture, n[3], n[2], n[0], n[1], action->reals[1], n[2],
                       n[3]);
    animc_draw_line(list, &gmode, 0, n[0], n[1], n[2], n[3]);
    animc_draw_cell(list, &cell, n[1], n[2], action->other, action->reals[2]);
}

static void perform(animc_scene *scene, const Action *action) {
    int id = action->id % IDS;
    int other = action->other % IDS - 1;
    switch (action->kind % ACTION_COUNT) {
    case SET_GROUP:
        animc_scene_set(scene, id, other, action->reals[0], action->reals[1], action->reals[2]);
        break;
    case SET_MODE:
        animc_scene_set_mode(scene, id, (uint32_t)action->wholes[0], ANIMC_BITS_REPLACE);
        break;
    case SET_PARENT:
        animc_scene_set_parent(scene, id, other);
        break;
    case SPAWN:
        animc_scene_spawn(scene, other, (uint32_t)action->wholes[0], ANIMC_NO_LIST);
        break;
    case SET_LIGHT:
        animc_scene_set_light(scene, id, other, (unsigned)action->wholes[0]);
        animc_scene_play(scene, id, action->wholes[1], false);
        break;
    default:
        animc_scene_tick(scene);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static shapes_state state;
    if (size < 2) {
        return 0;
    }
    animc_scene scene;
    shapes_init(&state, 1);
    shapes_view(&state, &scene);
    Action action = {0};
    for (size_t at = 2; at + sizeof action <= size; at += sizeof action) {
        memcpy(&action, data + at, sizeof action);
        perform(&scene, &action);
    }
    animc_draw_list list;
    animc_draw *draws = malloc(data[0] * sizeof *draws + 1);
    animc_vertex *vertices = malloc(data[1] * sizeof *vertices + 1);
    animc_draw_attach(&list, draws, data[0], vertices, data[1]);
    shapes_draw(&scene, &list);
    if (action.kind % ACTION_COUNT == DRAW_DIRECTLY) {
        draw_directly(&list, &action);
    }
    uint16_t pixels[SIDE * SIDE];
    uint16_t depth[SIDE * SIDE];
    animc_draw_resize(&list, SIDE, SIDE);
    animc_raster(&list, &(animc_target){pixels, depth, SIDE, 0, SIDE, ANIMC_TARGET_RGB565});
    free(draws);
    free(vertices);
    return 0;
}
