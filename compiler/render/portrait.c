// The camera sees a pyramid. Each of its four sides is a plane of fixed slope, and is pushed out
// until it touches the rig: a point p of the camera's axes needs the side that faces +x to reach
//
//     p.z + slope * p.x        where slope = focal length / half the picture's width
//
// and so on. Two opposite sides meet where the camera must stand, so one walk over the vertices
// gives the tightest frame.
#include "render/portrait.h"

#include "base/trig.h"

#include <math.h>

enum { DEFAULT_WIDTH = 480, DEFAULT_HEIGHT = 360, DEFAULT_YAW = 25, DEFAULT_PITCH = 10 };
enum { SIDE_BACK = 4, SIDE_FRONT = 5 };

// The focal length in picture heights: a long lens, which distorts little.
#define FOCAL_HEIGHTS 2.2
// The share of the picture that the rig may fill.
#define FILLED_SHARE 0.9

Portrait *portrait_new(Arena *arena, const View *view) {
    Portrait *portrait = ARENA_NEW(arena, Portrait);
    double yaw = (view->has_angles ? view->yaw : DEFAULT_YAW) * TRIG_PI / 180;
    double pitch = (view->has_angles ? view->pitch : DEFAULT_PITCH) * TRIG_PI / 180;
    double level = trig_cos(pitch);
    double rise = trig_sin(pitch);
    *portrait = (Portrait){
        .view = *view,
        .canvas = canvas_new(arena, view->width != 0 ? view->width : DEFAULT_WIDTH,
                             view->height != 0 ? view->height : DEFAULT_HEIGHT, true),
        .axes = {{trig_cos(yaw), 0, -trig_sin(yaw)},
                 {-rise * trig_sin(yaw), level, -rise * trig_cos(yaw)},
                 {level * trig_sin(yaw), rise, level * trig_cos(yaw)}},
    };
    for (size_t side = 0; side < PORTRAIT_SIDE_COUNT; side++) {
        portrait->reach[side] = -HUGE_VAL;
        portrait->most_reach[side] = HUGE_VAL;
    }
    return portrait;
}

static double slope_of(const Portrait *portrait, size_t axis) {
    const Canvas *canvas = portrait->canvas;
    double half_side = (axis == 0 ? canvas->width : canvas->height) * FILLED_SHARE / 2;
    return FOCAL_HEIGHTS * canvas->height / half_side;
}

// The light keeps its place beside the camera, so that every view is lit alike.
static void fill_rig(const void *self, animc_draw_list *list) {
    const Portrait *portrait = self;
    animc_draw_begin(list, portrait->canvas->width, portrait->canvas->height);
    animc_light seen = list->light;
    for (size_t i = 0; i < 3; i++) {
        list->light.direction[i] = (float)(seen.direction[0] * portrait->axes[0][i] +
                                           seen.direction[1] * portrait->axes[1][i] +
                                           seen.direction[2] * portrait->axes[2][i]);
    }
    rig_draw(portrait->rig, list);
}

static animc_draw_list *list_of(Portrait *portrait, const Rig *rig) {
    portrait->rig = rig;
    return canvas_fill(portrait->canvas, (Subject){fill_rig, portrait});
}

static void include_point(Portrait *portrait, const animc_matrix *matrix, const float point[3]) {
    double seen[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        const float *row = matrix->m[i];
        double placed = (double)row[0] * point[0] + (double)row[1] * point[1] +
                        (double)row[2] * point[2] + row[3];
        for (size_t axis = 0; axis < 3; axis++) {
            seen[axis] += portrait->axes[axis][i] * placed;
        }
    }
    if (!(fabs(seen[0]) + fabs(seen[1]) + fabs(seen[2]) < 1e30)) {
        return;
    }
    for (size_t side = 0; side < PORTRAIT_SIDE_COUNT; side++) {
        double outward = side % 2 == 0 ? -seen[side / 2] : seen[side / 2];
        double reach =
            side < SIDE_BACK ? seen[2] + slope_of(portrait, side / 2) * outward : outward;
        if (reach > portrait->reach[side]) {
            portrait->reach[side] = fmin(reach, portrait->most_reach[side]);
        }
    }
}

void portrait_include(Portrait *portrait, const Rig *rig) {
    const animc_draw_list *list = list_of(portrait, rig);
    for (const animc_draw *draw = list->draws; draw < list->draws + list->count; draw++) {
        // The ranges of one mesh share its vertices and its matrix.
        bool is_new = draw == list->draws || draw[-1].vertices != draw->vertices ||
                      draw[-1].indices == draw->indices;
        for (size_t i = 0; is_new && i < draw->vertex_count; i++) {
            include_point(portrait, &draw->matrix, draw->vertices[i].position);
        }
    }
}

void portrait_include_clip(Portrait *portrait, Rig *rig, size_t clip, size_t moments) {
    float duration = clip < rig->poses->clip_count ? rig->poses->clips[clip].duration : 0;
    for (size_t i = 0; i < moments && (i == 0 || duration > 0); i++) {
        rig_sample(rig, clip, moments > 1 ? duration * (float)i / (float)(moments - 1) : 0);
        portrait_include(portrait, rig);
    }
}

void portrait_limit_growth(Portrait *portrait) {
    const double *reach = portrait->reach;
    if (reach[SIDE_FRONT] == -HUGE_VAL) {
        return;
    }
    double middle = (reach[SIDE_FRONT] - reach[SIDE_BACK]) / 2;
    double distance = fmax(reach[0] + reach[1], reach[2] + reach[3]) / 2 - middle;
    for (size_t side = 0; side < SIDE_BACK; side++) {
        double own_distance = (reach[side] + reach[side ^ 1]) / 2 - middle;
        portrait->most_reach[side] = reach[side] + 1.5 * distance - own_distance;
    }
}

static void place_camera(const Portrait *portrait, animc_camera *camera) {
    const double *reach = portrait->reach;
    double depth = reach[SIDE_FRONT] + reach[SIDE_BACK];
    double eye[3] = {(reach[1] - reach[0]) / (2 * slope_of(portrait, 0)),
                     (reach[3] - reach[2]) / (2 * slope_of(portrait, 1)),
                     fmax(reach[0] + reach[1], reach[2] + reach[3]) / 2};
    // Something long and thin that points at the camera must not touch it.
    eye[2] = fmax(eye[2], reach[SIDE_FRONT] + depth / 2);
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            camera->view.m[row][column] = (float)portrait->axes[row][column];
        }
        camera->view.m[row][3] = (float)-eye[row];
    }
    double zoom = portrait->view.zoom != 0 ? portrait->view.zoom : 1;
    camera->focal = (float)(FOCAL_HEIGHTS * portrait->canvas->height * zoom);
    camera->near_plane = (float)((eye[2] - reach[SIDE_FRONT]) / 2);
    camera->far_plane = (float)((eye[2] + reach[SIDE_BACK]) * 4);
}

void portrait_paint(Portrait *portrait, const Rig *rig, uint8_t *rgba) {
    animc_draw_list *list = list_of(portrait, rig);
    canvas_set_background(list, &portrait->view);
    if (portrait->reach[SIDE_FRONT] != -HUGE_VAL) {
        place_camera(portrait, &list->camera);
    }
    canvas_draw(portrait->canvas, rgba);
}
