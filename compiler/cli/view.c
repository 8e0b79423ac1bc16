#include "cli/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ZOOM = 64, MOST_DEGREES = 360 };

static bool split(const char *text, char separator, Str *first, Str *second) {
    const char *at = strchr(text, separator);
    if (at) {
        *first = (Str){text, (size_t)(at - text)};
        *second = str_of(at + 1);
    }
    return at != NULL;
}

static bool read_side(Str text, uint32_t *side) {
    int64_t value = 0;
    bool fits = str_to_integer(text, &value) && value >= 1 && value <= VIEW_MAX_SIDE;
    *side = fits ? (uint32_t)value : 0;
    return fits;
}

static bool read_size(const char *text, View *view) {
    Str width;
    Str height;
    return split(text, 'x', &width, &height) && read_side(width, &view->width) &&
           read_side(height, &view->height);
}

static bool read_angles(const char *text, View *view) {
    static const struct {
        const char *name;
        double yaw;
        double pitch;
    } sides[] = {
        {"front", 0, 0}, {"left", 90, 0}, {"back", 180, 0}, {"right", -90, 0}, {"top", 0, 90}};
    view->has_angles = true;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (strcmp(text, sides[i].name) == 0) {
            view->yaw = sides[i].yaw;
            view->pitch = sides[i].pitch;
            return true;
        }
    }
    Str yaw;
    Str pitch;
    return split(text, ',', &yaw, &pitch) && str_to_real(yaw, &view->yaw) &&
           str_to_real(pitch, &view->pitch) && fabs(view->yaw) <= MOST_DEGREES &&
           fabs(view->pitch) <= MOST_DEGREES;
}

static bool read_zoom(const char *text, View *view) {
    return str_to_real(str_of(text), &view->zoom) && view->zoom >= 1.0 / MOST_ZOOM &&
           view->zoom <= MOST_ZOOM;
}

static bool read_background(const char *text, View *view) {
    view->has_background = true;
    if (strcmp(text, "none") == 0) {
        return true;
    }
    text += text[0] == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6) {
        return false;
    }
    unsigned long rgb = strtoul(text, NULL, 16);
    uint8_t colour[4] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
    memcpy(view->background, colour, sizeof colour);
    return true;
}

bool view_of_options(Job job, View *view) {
    static const struct {
        const char *name;
        bool (*read)(const char *text, View *view);
        const char *takes;
    } readers[] = {
        {"--size", read_size, "a width and a height of 1 to 8192, as in 320x240"},
        {"--view", read_angles, "front, back, left, right, top, or degrees as in 30,15"},
        {"--zoom", read_zoom, "a number from 1/64 to 64, as in 1.5"},
        {"--background", read_background, "a colour as RRGGBB, or none"},
    };
    *view = (View){.clip = option_text(job.options, "--clip", NULL),
                   .boxes = option_flag(job.options, "--boxes")};
    bool well = true;
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        const char *text = option_text(job.options, readers[i].name, NULL);
        if (text && !readers[i].read(text, view)) {
            diag_trouble(job.context, "usage", "%s takes %s, not '%s'", readers[i].name,
                         readers[i].takes, text);
            well = false;
        }
    }
    return well;
}

Job job_for_pictures(Job job, const Language *language) {
    Arena *arena = job.context->arena;
    Options *options = ARENA_NEW(arena, Options);
    options->operands = job.options->operands;
    for (size_t i = 0; i < job.options->values.count; i++) {
        VEC_PUSH(arena, &options->values, job.options->values.items[i]);
    }
    for (const OptionSpec *spec = language->options; spec && spec->name; spec++) {
        if (strcmp(spec->name, "--draw") == 0 || strcmp(spec->name, "--poses") == 0) {
            VEC_PUSH(arena, &options->values, (OptionValue){spec, ""});
        }
    }
    return (Job){job.context, options};
}
