#include "formats/dxf/drawing.h"

#include <float.h>
#include <math.h>

enum { CODE_LAYER = 8, CODE_COLOUR_INDEX = 62, CODE_TRUE_COLOUR = 420, CODE_TRANSPARENCY = 440 };
enum { FIRST_HUE = 10, FIRST_GREY = 250, INDEX_BY_LAYER = 256 };

const DxfGroup *dxf_find(const DxfEntity *entity, int code) {
    for (size_t i = 0; i < entity->groups.count; i++) {
        if (entity->groups.items[i].code == code) {
            return &entity->groups.items[i];
        }
    }
    return NULL;
}

double dxf_as_real(DxfDrawing *drawing, const DxfGroup *group, double otherwise) {
    double value = otherwise;
    if (!group || (str_to_real(group->value, &value) && fabs(value) <= FLT_MAX)) {
        return value;
    }
    // What is left is reported, unless it rounds to the largest float.
    float narrow = 0;
    draft_read_float(drawing->draft, dxf_span(drawing, group->value), &narrow);
    return narrow;
}

int64_t dxf_as_integer(DxfDrawing *drawing, const DxfGroup *group, int64_t otherwise) {
    int64_t value = otherwise;
    if (group &&
        !(str_to_integer(group->value, &value) && value >= INT32_MIN && value <= UINT32_MAX)) {
        diag_error(drawing->draft->context, dxf_span(drawing, group->value), "model-value",
                   "group %d must be a whole number of 32 bits", group->code);
        return otherwise;
    }
    return value;
}

DxfPoint dxf_point(DxfDrawing *drawing, const DxfEntity *entity, int code, int step,
                   DxfPoint otherwise) {
    for (int axis = 0; axis < 3; axis++) {
        otherwise.at[axis] =
            dxf_as_real(drawing, dxf_find(entity, code + axis * step), otherwise.at[axis]);
    }
    return otherwise;
}

// Names are the same in any letter case. Most are met many times, so none is copied to be folded.
static uint32_t intern_folded(Arena *arena, Names *names, Str name, bool *added) {
    char folded[256];
    if (name.length > sizeof folded) {
        return names_add(arena, names, str_of(str_lower(arena, name)), added);
    }
    for (size_t i = 0; i < name.length; i++) {
        folded[i] = (char)(name.data[i] >= 'A' && name.data[i] <= 'Z' ? name.data[i] - 'A' + 'a'
                                                                      : name.data[i]);
    }
    return names_add(arena, names, (Str){folded, name.length}, added);
}

uint32_t dxf_layer(DxfDrawing *drawing, Str name) {
    Arena *arena = drawing->draft->context->arena;
    bool added = false;
    uint32_t layer = intern_folded(arena, &drawing->layer_names, name, &added);
    if (added) {
        VEC_PUSH(arena, &drawing->layer_colours, DXF_WHITE);
    }
    return layer;
}

uint32_t dxf_block(DxfDrawing *drawing, Str name) {
    Arena *arena = drawing->draft->context->arena;
    bool added = false;
    uint32_t block = intern_folded(arena, &drawing->block_names, name, &added);
    if (added) {
        VEC_PUSH(arena, &drawing->blocks, (DxfBlock){.name = name});
    }
    return block;
}

// Entries 10 to 249 are 24 hues, 15 degrees apart from red. Each comes in five brightnesses, and
// each of those is followed by its pale form, which is halfway to the grey of that brightness.
static int32_t colour_of_hue(int index) {
    static const int percents[] = {100, 65, 50, 30, 15};
    enum { HUES = 24, HUES_TO_A_PRIMARY = 8, QUARTERS = 4 };
    int hue = index / 10 - 1;
    int percent = percents[index % 10 / 2];
    int32_t colour = 0;
    for (int primary = 0; primary < HUES; primary += HUES_TO_A_PRIMARY) {
        int away = (hue - primary + HUES) % HUES;
        away = away < HUES - away ? away : HUES - away;
        int quarters = away <= QUARTERS           ? QUARTERS
                       : away < HUES_TO_A_PRIMARY ? HUES_TO_A_PRIMARY - away
                                                  : 0;
        int eighths = index % 2 ? QUARTERS + quarters : 2 * quarters;
        colour = colour << 8 | UINT8_MAX * percent * eighths / (100 * 2 * QUARTERS);
    }
    return colour;
}

// The AutoCAD Color Index. A layer that is turned off has its index negated.
static int32_t colour_of_index(int64_t index) {
    static const int32_t first[] = {DXF_BY_BLOCK, 0xFF0000, 0xFFFF00,  0x00FF00, 0x00FFFF,
                                    0x0000FF,     0xFF00FF, DXF_WHITE, 0x808080, 0xC0C0C0};
    static const int32_t greys[] = {0x333333, 0x5B5B5B, 0x848484, 0xADADAD, 0xD6D6D6, DXF_WHITE};
    index = index < 0 ? -index : index;
    if (index >= INDEX_BY_LAYER) {
        return DXF_BY_LAYER;
    }
    return index < FIRST_HUE    ? first[index]
           : index < FIRST_GREY ? colour_of_hue((int)index)
                                : greys[index - FIRST_GREY];
}

DxfLook dxf_look(DxfDrawing *drawing, const DxfEntity *entity, DxfLook otherwise) {
    const DxfGroup *layer = dxf_find(entity, CODE_LAYER);
    const DxfGroup *index = dxf_find(entity, CODE_COLOUR_INDEX);
    const DxfGroup *true_colour = dxf_find(entity, CODE_TRUE_COLOUR);
    const DxfGroup *transparency = dxf_find(entity, CODE_TRANSPARENCY);
    DxfLook look = otherwise;
    if (layer) {
        look.layer = dxf_layer(drawing, layer->value);
    }
    // Some exporters write a colour as a real number.
    double stated = dxf_as_real(drawing, index, INDEX_BY_LAYER);
    if (true_colour) {
        look.colour = (int32_t)(dxf_as_integer(drawing, true_colour, 0) & DXF_WHITE);
    } else if (index) {
        look.colour = colour_of_index(
            stated > -INDEX_BY_LAYER && stated < INDEX_BY_LAYER ? (int64_t)stated : INDEX_BY_LAYER);
    }
    // The low byte is the opacity, if this bit says that the entity states one.
    enum { STATES_OPACITY = 0x2000000 };
    int64_t opacity = dxf_as_integer(drawing, transparency, 0);
    if ((opacity & STATES_OPACITY) && (opacity & UINT8_MAX) != UINT8_MAX) {
        draft_leave_out(drawing->draft, dxf_span(drawing, transparency->value),
                        str_of("transparency"));
    }
    return look;
}
