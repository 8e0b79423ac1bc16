// The font, and what a script draws over its scene between hgdraw and hgsync. Those draws are the
// game's own logic, which its C makes through the draw list. The ones with constant arguments are
// kept all the same, so that a picture of the script shows them.
#include "hsp/machine/machine.h"

enum { MOST_OVERLAYS = 10000 };

static bool has_known_arguments(const HspCall *call) {
    for (size_t i = 0; i < call->count; i++) {
        if (call->arguments[i].value.type == HSP_TYPE_UNKNOWN) {
            return false;
        }
    }
    return true;
}

static void read_pair(const HspCall *call, size_t first, const int32_t otherwise[2],
                      int32_t pair[2]) {
    for (size_t axis = 0; axis < 2; axis++) {
        pair[axis] = hsp_integer_argument(call, first + axis, otherwise[axis]);
    }
}

// setfont width, height, step, key. Like a model, it takes the texture that is loaded next.
static void set_font(const HspCall *call, HspFont *font) {
    static const int32_t usual_size[2] = {8, 8};
    read_pair(call, 0, usual_size, font->cell_size);
    font->step = hsp_integer_argument(call, 2, font->cell_size[0]);
    font->keyed = hsp_integer_argument(call, 3, 0) != 0;
    font->texture = hsp_next_texture(call->machine);
}

static void set_state(const HspCall *call, HspLookCommand command) {
    enum { COPY = 256 };
    HspMachine *machine = call->machine;
    HspOverlay *state = &machine->pen.overlay;
    if (command == LOOK_FALPHA) {
        state->font.blend = hsp_integer_argument(call, 0, COPY);
        machine->look->font.blend =
            machine->pen.draws == 0 ? state->font.blend : machine->look->font.blend;
    } else if (command == LOOK_COLOR) {
        state->colour = hsp_colour_argument(call, 0);
    } else if (command == LOOK_POS) {
        read_pair(call, 0, state->at, state->at);
    } else {
        state->gmode = hsp_integer_argument(call, 0, 0);
        read_pair(call, 1, state->source_size, state->source_size);
        state->rate = hsp_integer_argument(call, 3, 0);
    }
}

static HspOverlay read_overlay(const HspCall *call, HspLookCommand command) {
    static const int32_t origin[2] = {0, 0};
    HspOverlay overlay = call->machine->pen.overlay;
    overlay.kind = (HspOverlayKind)(command - LOOK_FPRT);
    overlay.statement = call->index;
    overlay.texture = HSP_NO_TEXTURE;
    if (command == LOOK_FPRT) { // "text", x, y
        overlay.text = hsp_file_argument(call, 0).text;
        overlay.font = call->machine->look->font;
        overlay.font.blend = call->machine->pen.overlay.font.blend;
        read_pair(call, 1, origin, overlay.at);
    } else if (command == LOOK_HGRECT) { // x, y, angle, width, height
        read_pair(call, 0, origin, overlay.at);
        overlay.angle = hsp_real_argument(call, 2, 0);
        read_pair(call, 3, overlay.source_size, overlay.to);
    } else if (command == LOOK_HGROTATE) { // texture, u, v, angle, width, height
        overlay.texture = hsp_integer_argument(call, 0, 0);
        read_pair(call, 1, origin, overlay.source);
        overlay.angle = hsp_real_argument(call, 3, 0);
        read_pair(call, 4, overlay.source_size, overlay.to);
    } else { // x0, y0, x1, y1
        read_pair(call, 0, origin, overlay.at);
        read_pair(call, 2, origin, overlay.to);
    }
    return overlay;
}

// The main loop is run once more, to stand for all its later turns. A draw whose arguments are
// unknown then, such as a score, was constant only in the first frame.
static void drop_overlays_of(HspMachine *machine, uint32_t statement) {
    HspLook *look = machine->look;
    size_t kept = 0;
    machine->work += look->overlays.count;
    for (size_t i = 0; i < look->overlays.count; i++) {
        if (look->overlays.items[i].statement != statement) {
            look->overlays.items[kept++] = look->overlays.items[i];
        }
    }
    look->overlays.count = kept;
}

void hsp_overlay_command(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspPen *pen = &machine->pen;
    HspLookCommand command = (HspLookCommand)call->statement->word.detail;
    bool known = has_known_arguments(call);
    bool certain = hsp_run_time_condition(machine) == 0 && machine->frame.call_condition == 0;
    if (command == LOOK_SETFONT) {
        if (pen->draws == 0 && hsp_check_call(call, 0, 4)) {
            set_font(call, &machine->look->font);
        }
    } else if (command < LOOK_FPRT) {
        unsigned bit = 1U << (command - LOOK_FALPHA);
        pen->unknown_states =
            known && certain ? pen->unknown_states & ~bit : pen->unknown_states | bit;
        if (known && certain) {
            set_state(call, command);
        }
    } else if (!known) {
        drop_overlays_of(machine, call->index);
    } else if (pen->in_first_frame && certain && machine->look->overlays.count < MOST_OVERLAYS) {
        // A bit for each of falpha, color, pos and gmode that fprt, hgrect, hgrotate and hgline
        // read.
        static const unsigned reads[] = {0x1, 0xA, 0xC, 0xA};
        HspOverlay overlay = read_overlay(call, command);
        if ((pen->unknown_states & reads[overlay.kind]) == 0 &&
            (command != LOOK_FPRT || overlay.text.data != NULL)) {
            VEC_PUSH(machine->arena, &machine->look->overlays, overlay);
        }
    }
}
