// The commands that matter only under --draw: textures, the pen, the background, the window, and
// changes to how a model or an object is drawn. files.c reads the files that they name.
#include "hsp/machine/machine.h"

#include <math.h>

enum { MOST_TEXTURES = 4096, MOST_SIDE = 16384, MOST_WINDOW_SIDE = 8192, MOST_MAP_CELLS = 1000000 };

void hsp_start_look(HspMachine *machine) {
    enum { DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 480, DEFAULT_GMODE_SIZE = 32, COPY = 256 };
    if (machine->look != NULL) {
        *machine->look = (HspLook){.width = DEFAULT_WIDTH,
                                   .height = DEFAULT_HEIGHT,
                                   .background.texture = HSP_NO_TEXTURE,
                                   .font = {.texture = HSP_NO_TEXTURE, .blend = COPY}};
    }
    machine->pen = (HspPen){
        .colour = HSP_WHITE,
        .colouring = true,
        .loaded_into = NAME_NONE,
        .overlay = {.source_size = {DEFAULT_GMODE_SIZE, DEFAULT_GMODE_SIZE}, .font.blend = COPY}};
}

uint32_t hsp_colour_argument(const HspCall *call, size_t first) {
    uint32_t colour = 0;
    for (size_t i = 0; i < 3; i++) {
        colour = colour << 8 | ((uint32_t)hsp_integer_argument(call, first + i, 0) & 0xFFU);
    }
    return colour;
}

// ---- Textures ----

int32_t hsp_next_texture(const HspMachine *machine) {
    size_t id = 0;
    while (id < machine->look->textures.count &&
           machine->look->textures.items[id].span.source != NULL) {
        id++;
    }
    return (int32_t)id;
}

// Gives it the lowest free id, which is also left in stat.
static int32_t add_texture(const HspCall *call, HspTexture texture) {
    HspMachine *machine = call->machine;
    int32_t id = hsp_next_texture(machine);
    machine->work += (size_t)id;
    if (id == MOST_TEXTURES) {
        hsp_stop(machine, call->statement->token, "more than 4,096 textures");
    }
    if ((size_t)id == machine->look->textures.count) {
        VEC_PUSH(machine->arena, &machine->look->textures, texture);
    }
    texture.span = hsp_call_span(call);
    machine->look->textures.items[id] = texture;
    hsp_set_status(machine, id);
    return id;
}

// A negative colour key matches no texel.
static HspTexture keyed_texture(const HspPen *pen, ModelFileName file) {
    return (HspTexture){.file = file, .keyed = true, .key = pen->colour_key, .padded = true};
}

// loadtoon model, "file"  |  maketoon model, bits
static void add_ramp(const HspCall *call) {
    bool made = call->statement->word.detail == LOOK_MAKETOON;
    if (!(made ? hsp_check_call(call, 0, 2) : hsp_check_call_with_text(call, 1, 2)) ||
        (made && (hsp_integer_argument(call, 1, 0) & 1) == 0)) {
        return;
    }
    int32_t model = hsp_adjusted_model(call);
    if (model != ANIMC_NO_MODEL) {
        HspTexture ramp = {.ramp_of = made ? (uint32_t)model + 1 : 0,
                           .file = hsp_file_argument(call, 1)};
        call->machine->look->models.items[model].toon.texture = add_texture(call, ramp);
    }
}

// A texture that is left out still takes its id if the command is certain to run, so that later
// textures keep theirs.
static void load_texture(const HspCall *call, HspLookCommand command) {
    const HspPen *pen = &call->machine->pen;
    HspCall bare = *call;
    bare.count = 0;
    if (!hsp_check_call(&bare, 0, 0)) {
        return;
    }
    HspTexture texture = {0};
    if (command == LOOK_TEXMAKE || (command == LOOK_SETTEX && pen->picture.text.data == NULL)) {
        hsp_refuse(call, call->count, "", "its picture is painted while the game runs");
    } else if (command == LOOK_SETTEX) {
        texture = keyed_texture(pen, pen->picture);
    } else if (hsp_check_call_with_text(call, 0, 3)) {
        texture.file = hsp_file_argument(call, 0);
        texture = command == LOOK_TEXLOAD ? keyed_texture(pen, texture.file) : texture;
    }
    add_texture(call, texture);
}

// ---- Models, the pen and the background ----

static void scale_model(const HspCall *call, HspModelLook *look) {
    for (size_t axis = 0; axis < 3; axis++) {
        float scale = look->scale[axis] * hsp_real_argument(call, 1 + axis, 1);
        if (isfinite(scale) ||
            hsp_refuse(call, 1 + axis, "", "the product is not a finite float")) {
            look->scale[axis] = scale;
        }
    }
}

static void adjust_look(const HspCall *call, HspLookCommand command, HspModelLook *look) {
    uint32_t value = (uint32_t)hsp_integer_argument(call, 1, 0);
    if (command == LOOK_MODELSCALE) {
        scale_model(call, look);
    } else if (command == LOOK_SETTOONEDGE) {
        look->toon.edge_colour = value & HSP_WHITE;
        look->toon.edge_width = hsp_real_argument(call, 2, look->toon.edge_width);
        look->toon.ramp_scale = hsp_real_argument(call, 3, look->toon.ramp_scale);
    } else if (command == LOOK_SETMAP) {
        look->map.scroll[0] = hsp_integer_argument(call, 1, 0);
        look->map.scroll[1] = hsp_integer_argument(call, 2, 0);
    } else if (value > 2) {
        hsp_refuse(call, 1, "", "it takes 0, 1 or 2");
    } else if (command == LOOK_MODELORDER) {
        look->order = value;
    } else {
        look->shading = (HspShading)value;
    }
}

// setbg columns, rows, cell width, cell height
static void set_map_size(const HspCall *call, HspPen *pen) {
    int32_t values[4];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = hsp_integer_argument(call, i, 0);
        if (values[i] <= 0 || values[i] > MOST_SIDE) {
            hsp_refuse(call, i, "", "a size must be 1 to 16,384");
            return;
        }
    }
    if (values[0] * values[1] <= MOST_MAP_CELLS ||
        hsp_refuse(call, 0, "", "a map has at most 1 million cells")) {
        pen->map = (HspMap){.size = {values[0], values[1]}, .cell_size = {values[2], values[3]}};
    }
}

static void set_pen(const HspCall *call, HspLookCommand command) {
    HspPen *pen = &call->machine->pen;
    if (command == LOOK_SETSIZEF) {
        pen->size[0] = hsp_real_argument(call, 0, 0);
        pen->size[1] = hsp_real_argument(call, 1, 0);
    } else if (command == LOOK_SETUV) {
        for (size_t i = 0; i < COUNT_OF(pen->rectangle); i++) {
            pen->rectangle[i] = hsp_integer_argument(call, i, 0);
        }
        pen->colouring = false;
    } else if (command == LOOK_SETCOLOR) {
        pen->colour = hsp_colour_argument(call, 0);
        pen->colouring = true;
    } else {
        set_map_size(call, pen);
    }
}

static void set_background(const HspCall *call, HspLookCommand command) {
    int32_t value = hsp_integer_argument(call, 0, 0);
    HspBackground background = {.texture = HSP_NO_TEXTURE};
    if (command == LOOK_CLSTEX) {
        background.clear = HSP_CLEAR_TEXTURE;
        background.texture = value;
    } else if (command == LOOK_CLSBLUR) {
        background.clear = HSP_CLEAR_BLUR;
        background.blur = value & 0xFF;
    } else if (value == -1) {
        background.clear = HSP_CLEAR_NOTHING;
    } else {
        background.colour = (uint32_t)value & HSP_WHITE;
    }
    call->machine->look->background = background;
}

// ---- The opening scene ----

// objlight object, light, parts
static void set_light(const HspCall *call) {
    enum { ALL_PARTS = 7 };
    HspObject *object = hsp_object_argument(call, 0);
    const HspObject *light = hsp_object_argument(call, 1);
    for (size_t part = 0; object != NULL && light != NULL && part < ANIMC_LIGHT_PART_COUNT;
         part++) {
        if ((((uint32_t)hsp_integer_argument(call, 2, ALL_PARTS) >> part) & 1U) != 0) {
            object->row.lights[part] =
                (uint16_t)(light->row.id == ANIMC_LIGHT ? 0 : light->row.id + 1);
        }
    }
}

// cammode mode, object
static void set_camera_mode(const HspCall *call) {
    animc_script *tables = &call->machine->script->tables;
    uint32_t mode = (uint32_t)hsp_integer_argument(call, 0, 0);
    if (mode > ANIMC_CAMERA_CHASE) {
        hsp_refuse(call, 0, "", "%d is no CAM_MODE_ constant", (int)mode);
    } else if (mode <= ANIMC_CAMERA_LOOK_AT || hsp_object_argument(call, 1) != NULL) {
        tables->camera_mode = (uint8_t)mode;
        tables->camera_target =
            (uint16_t)(mode <= ANIMC_CAMERA_LOOK_AT ? 0 : hsp_integer_argument(call, 1, 0));
    }
}

static void change_opening(const HspCall *call, HspLookCommand command) {
    HspLook *look = call->machine->look;
    uint32_t first = (uint32_t)hsp_integer_argument(call, 0, 0);
    if (command == LOOK_CAMMODE) {
        set_camera_mode(call);
    } else if (command == LOOK_OBJLIGHT) {
        set_light(call);
    } else if (command == LOOK_OBJPROJ && hsp_object_argument(call, 0) != NULL) {
        hsp_object_argument(call, 0)->row.sees_far = hsp_integer_argument(call, 1, 0) != 0;
    } else if (command == LOOK_TEXDEL && first < look->textures.count) {
        look->textures.items[first] = (HspTexture){0};
    }
}

// ---- HSP's own commands, which feed HGIMG3's ----

// screen id, width, height. Only the last one before hgini counts.
static void set_window(const HspCall *call) {
    HspLook *look = call->machine->look;
    HspCall sizes = *call;
    sizes.count = call->count < 3 ? call->count : 3;
    if (call->machine->pen.window_fixed || !call->machine->opening ||
        !hsp_check_call(&sizes, 1, 3)) {
        return;
    }
    int32_t width = hsp_integer_argument(call, 1, (int32_t)look->width);
    int32_t height = hsp_integer_argument(call, 2, (int32_t)look->height);
    if ((width > 0 && width <= MOST_WINDOW_SIDE && height > 0 && height <= MOST_WINDOW_SIDE) ||
        hsp_refuse(call, 1, "", "a side must be 1 to 8,192 pixels")) {
        look->width = (uint32_t)width;
        look->height = (uint32_t)height;
    }
}

static uint32_t variable_argument(const HspCall *call, size_t position) {
    return position < call->count ? call->arguments[position].place.name : NAME_NONE;
}

// getbg variable, model: the variable becomes the bytes of the model's map.
static void open_map(const HspCall *call) {
    HspPen *pen = &call->machine->pen;
    uint32_t model = (uint32_t)hsp_integer_argument(call, 1, 0);
    const HspLook *look = call->machine->look;
    bool is_map =
        hsp_check_call(call, 1, 2) &&
        ((model < look->models.count && look->models.items[model].shape == HSP_SHAPE_MAP) ||
         hsp_refuse(call, 1, "", "this model was not made by addbg"));
    pen->map_variable = variable_argument(call, 0);
    pen->map_model = is_map ? model + 1 : 0;
}

// poke variable, offset, value and its wider kin, on the variable of a getbg.
static void poke_map(const HspCall *call, HspLookCommand command) {
    HspMachine *machine = call->machine;
    const HspPen *pen = &machine->pen;
    if (pen->map_model == 0 || pen->draws != 0 || variable_argument(call, 0) != pen->map_variable ||
        !hsp_check_call(call, 1, 3)) {
        return;
    }
    HspMap *map = &machine->look->models.items[pen->map_model - 1].map;
    size_t offset = (uint32_t)hsp_integer_argument(call, 1, 0);
    size_t size = (size_t)1 << (command - LOOK_POKE);
    uint32_t value = (uint32_t)hsp_integer_argument(call, 2, 0);
    if (offset + size > 2 * (size_t)map->size[0] * (size_t)map->size[1]) {
        hsp_refuse(call, 1, "", "it writes beyond the map");
        return;
    }
    for (size_t at = offset; at < offset + size; at++, value >>= 8) {
        unsigned shift = at % 2 * 8;
        map->cells[at / 2] =
            (uint16_t)((map->cells[at / 2] & ~(0xFFU << shift)) | (value & 0xFFU) << shift);
    }
}

static void follow_hsp_command(const HspCall *call, HspLookCommand command) {
    HspPen *pen = &call->machine->pen;
    ModelFileName file = hsp_run_time_condition(call->machine) == 0 ? hsp_file_argument(call, 0)
                                                                    : (ModelFileName){0};
    if (command == LOOK_SCREEN) {
        set_window(call);
    } else if (command == LOOK_HGINI) {
        pen->window_fixed = true;
    } else if (command == LOOK_PICLOAD || command == LOOK_PAINT) {
        pen->picture = command == LOOK_PICLOAD ? file : (ModelFileName){0};
    } else if (command == LOOK_BLOAD) {
        pen->loaded = file;
        pen->loaded_into = variable_argument(call, 1);
        if (pen->map_model != 0 && pen->loaded_into == pen->map_variable) {
            hsp_refuse(call, call->count, "", "a map is compiled only from poke, wpoke and lpoke");
        }
    } else if (command == LOOK_GETBG) {
        open_map(call);
    } else if (command != LOOK_LEFT_OUT) {
        poke_map(call, command);
    } else if (pen->draws == 0) {
        hsp_refuse(call, call->count, "", "animc does not draw it");
    }
}

static void adjust_model_look(const HspCall *call, HspLookCommand command) {
    // A game scrolls its maps as it runs.
    if ((command == LOOK_SETMAP && call->machine->pen.draws != 0) || !hsp_check_call(call, 0, 4)) {
        return;
    }
    int32_t model = hsp_adjusted_model(call);
    if (model != ANIMC_NO_MODEL) {
        adjust_look(call, command, &call->machine->look->models.items[model]);
    }
}

void hsp_look_command(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspLookCommand command = (HspLookCommand)call->statement->word.detail;
    if (command == LOOK_LOADTOON || command == LOOK_MAKETOON) {
        add_ramp(call);
    } else if (command <= LOOK_MAKETOON) {
        load_texture(call, command);
    } else if (command <= LOOK_SETMAP) {
        adjust_model_look(call, command);
    } else if (command <= LOOK_SETBG) {
        if (hsp_check_call(call, 0, 4)) {
            set_pen(call, command);
        }
    } else if (command <= LOOK_CLSBLUR) {
        if (machine->pen.draws == 0 && hsp_check_call(call, 0, 1)) {
            set_background(call, command);
        }
    } else if (command <= LOOK_OBJPROJ) {
        if (machine->opening && hsp_check_call(call, 0, 3)) {
            change_opening(call, command);
        }
    } else if (command <= LOOK_HGLINE) {
        hsp_overlay_command(call);
    } else {
        follow_hsp_command(call, command);
    }
}
