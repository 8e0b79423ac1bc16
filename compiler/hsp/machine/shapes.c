// What a new model looks like, from the arguments of the command that makes it. Those that are
// omitted come from the pen: the last setsizef, setuv and setcolor.
#include "hsp/machine/machine.h"

#include "base/system/path.h"

enum { MOST_MESH_CELLS = 250000, DEFAULT_DIVISIONS = 4, DEFAULT_LINE_WIDTH = 16 };

static void read_size(const HspCall *call, size_t first, HspModelLook *look) {
    for (size_t axis = 0; axis < 2; axis++) {
        look->size[axis] = hsp_real_argument(call, first + axis, call->machine->pen.size[axis]);
    }
}

static void read_rectangle(const HspCall *call, size_t first, HspModelLook *look) {
    for (size_t i = 0; i < 4; i++) {
        look->rectangle[i] = hsp_integer_argument(call, first + i, look->rectangle[i]);
    }
}

// With no texture argument, a model takes the texture that is loaded next, and the pen's colour if
// it can have one. True if it took the colour.
static bool read_texture(const HspCall *call, size_t position, bool takes_colour,
                         HspModelLook *look) {
    const HspPen *pen = &call->machine->pen;
    int32_t given = hsp_integer_argument(call, position, HSP_NO_TEXTURE);
    bool coloured = given < 0 && takes_colour && pen->colouring;
    look->texture = given >= 0 ? given : hsp_next_texture(call->machine);
    look->colour = coloured ? pen->colour : HSP_WHITE;
    return coloured;
}

static bool read_divisions(const HspCall *call, HspModelLook *look) {
    for (size_t axis = 0; axis < 2; axis++) {
        look->divisions[axis] = hsp_integer_argument(call, 1 + axis, DEFAULT_DIVISIONS);
    }
    return (look->divisions[0] > 0 && look->divisions[1] > 0 &&
            (int64_t)look->divisions[0] * look->divisions[1] <= MOST_MESH_CELLS) ||
           hsp_refuse(call, 1, "", "it must have 1 to 250,000 cells");
}

// addbg variable, columns, rows, key
static HspShape read_map(const HspCall *call, HspModelLook *look) {
    HspMachine *machine = call->machine;
    look->map = machine->pen.map;
    size_t cells = (size_t)look->map.size[0] * (size_t)look->map.size[1];
    if (!read_divisions(call, look) ||
        (cells == 0 && !hsp_refuse(call, call->count, "", "no setbg comes before it"))) {
        return HSP_SHAPE_NONE;
    }
    machine->work += cells;
    look->map.cells = ARENA_ARRAY(machine->arena, uint16_t, cells);
    look->keyed = hsp_integer_argument(call, 3, 0) != 0;
    read_texture(call, call->count, false, look);
    return HSP_SHAPE_MAP;
}

// addline variable, texture, colour or cell, width
static HspShape read_line(const HspCall *call, HspModelLook *look) {
    look->size[0] = (float)hsp_integer_argument(call, 3, DEFAULT_LINE_WIDTH);
    if (hsp_integer_argument(call, 1, HSP_NO_TEXTURE) >= 0) {
        look->texture = hsp_integer_argument(call, 1, 0);
        look->line_cell = hsp_integer_argument(call, 2, 0);
    } else {
        look->colour = (uint32_t)hsp_integer_argument(call, 2, (int32_t)HSP_WHITE) & HSP_WHITE;
    }
    return HSP_SHAPE_LINE;
}

static HspShape read_primitive(const HspCall *call, HspModelKind kind, HspModelLook *look) {
    switch (kind) {
    case HSP_MODEL_PLATE: // key, sx, sy, x0, y0, x1, y1, texture
        look->keyed = hsp_integer_argument(call, 1, 0) != 0;
        read_size(call, 2, look);
        read_rectangle(call, 4, look);
        look->texture = read_texture(call, 8, true, look) ? HSP_NO_TEXTURE : look->texture;
        return HSP_SHAPE_PLATE;
    case HSP_MODEL_LIT_PLATE: // key, sx, sy, texture
        look->keyed = hsp_integer_argument(call, 1, 0) != 0;
        read_size(call, 2, look);
        read_texture(call, 4, true, look);
        return HSP_SHAPE_LIT_PLATE;
    case HSP_MODEL_BOX: // sx, sy, texture
        read_size(call, 1, look);
        read_texture(call, 3, true, look);
        return HSP_SHAPE_BOX;
    case HSP_MODEL_MESH: // nx, nz, mode, sx, sy, texture
        look->mesh_mode = (uint32_t)hsp_integer_argument(call, 3, 0);
        read_size(call, 4, look);
        read_texture(call, 6, false, look);
        return read_divisions(call, look) ? HSP_SHAPE_MESH : HSP_SHAPE_NONE;
    case HSP_MODEL_SPRITE: // key, x0, y0, x1, y1, texture
        look->keyed = hsp_integer_argument(call, 1, 0) != 0;
        read_rectangle(call, 2, look);
        read_texture(call, 6, false, look);
        return HSP_SHAPE_SPRITE;
    default:
        return kind == HSP_MODEL_MAP ? read_map(call, look) : read_line(call, look);
    }
}

static HspShape read_file(const HspCall *call, HspModelKind kind, HspModelLook *look) {
    const HspPen *pen = &call->machine->pen;
    size_t position = kind == HSP_MODEL_XFILE || kind == HSP_MODEL_DXF_DATA ? 1 : 0;
    look->file = hsp_file_argument(call, position);
    if (kind == HSP_MODEL_DXF_DATA) { // adddxf variable, bytes, colour
        bool loaded = call->count > 1 && call->arguments[1].place.name == pen->loaded_into;
        look->file = loaded ? pen->loaded : (ModelFileName){0};
    } else if (kind == HSP_MODEL_MX_FILE && look->file.text.data != NULL &&
               path_extension(look->file.text.data)[0] == '\0') {
        look->file.text = str_of(str_format(call->machine->arena, "%s.mx", look->file.text.data));
    }
    if (kind == HSP_MODEL_XFILE) {
        look->order = 1;
    } else if (look->file.text.data == NULL) {
        hsp_refuse(call, position, "", "its file is not known at compile time");
        return HSP_SHAPE_NONE;
    } else if (kind != HSP_MODEL_MX_FILE && hsp_check_call(call, position + 1, position + 2)) {
        // For dxfload, black also stands for the file's own colours.
        int32_t colour = hsp_integer_argument(call, position + 1, -1);
        look->recoloured = colour > 0 || (colour == 0 && kind == HSP_MODEL_DXF_DATA);
        look->colour = look->recoloured ? (uint32_t)colour & HSP_WHITE : HSP_WHITE;
    }
    return HSP_SHAPE_FILE;
}

HspModelLook hsp_read_shape(const HspCall *call) {
    enum { MOST_ARGUMENTS = 9 };
    HspModelKind kind = (HspModelKind)call->statement->word.detail;
    HspModelLook look = {
        .texture = HSP_NO_TEXTURE,
        .colour = HSP_WHITE,
        .scale = {1, 1, 1},
        .shading = HSP_SHADING_LIT,
        .toon = {.texture = HSP_NO_TEXTURE, .edge_width = 0.005F, .ramp_scale = 0.5F}};
    for (size_t i = 0; i < 4; i++) {
        look.rectangle[i] = call->machine->pen.rectangle[i];
    }
    if (kind == HSP_MODEL_EFFECT || kind == HSP_MODEL_PHYSICS) {
        diag_warning(call->machine->context, hsp_call_span(call), "left-out",
                     "the models of '%s' are not drawn: their shapes are not public",
                     hsp_call_name(call));
    } else if (kind == HSP_MODEL_XFILE || kind == HSP_MODEL_DXF_DATA ||
               kind >= HSP_MODEL_DXF_FILE) {
        look.shape = read_file(call, kind, &look);
    } else if (hsp_check_call(call, 1, MOST_ARGUMENTS)) {
        look.shape = read_primitive(call, kind, &look);
    }
    return look;
}
