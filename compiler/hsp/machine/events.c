// From an event command to its event, with the defaults and angle units applied. Argument 0, the
// list, is not read here. What depends on the rest of the list is left to resolve.c.
#include "hsp/machine/machine.h"

#include <math.h>

enum { DEFAULT_TWEEN_FRAMES = 10, FROM_WORK = 16, AIM_MODES = 8 };

static bool in_steps(const HspCall *call) {
    return call->statement->word.detail == HSP_ANGLE_STEPS;
}

static void read_group_and_value(const HspCall *call, size_t first, animc_scene_event *row) {
    row->group = (uint8_t)(in_steps(call) ? ANIMC_ANG : call->statement->word.detail);
    for (size_t axis = 0; axis < 3; axis++) {
        row->value[axis] = hsp_part_argument(call, first + axis, in_steps(call), 0);
    }
}

static bool read_group_number(const HspCall *call, animc_scene_event *row) {
    int32_t group = hsp_integer_argument(call, 1, 0);
    row->group = (uint8_t)group;
    return (group >= 0 && group < ANIMC_GROUP_COUNT) ||
           hsp_refuse(call, 1, "bad-group", "there is no group %d; they are 0 (pos) to 5 (work)",
                      (int)group);
}

// The value is drawn in 1,024 steps from value[axis] towards the argument.
static bool read_range(const HspCall *call, size_t position, size_t axis, HspEvent *event) {
    float low = event->row.value[axis];
    float high = hsp_part_argument(call, position, in_steps(call), low);
    float width = high - low;
    float step = width / 1024;
    event->row.next[axis] = step == 0 ? 0 : step;
    event->high[axis] = step == 0 ? low : high;
    return isfinite(width) ||
           hsp_refuse(call, position, "bad-argument", "this range is too wide for a float");
}

// event_setG x, y, z, x2, y2, z2
static bool read_set(const HspCall *call, HspEvent *event) {
    bool valid = true;
    event->row.op = ANIMC_DO_SET;
    read_group_and_value(call, 1, &event->row);
    for (size_t axis = 0; axis < 3; axis++) {
        valid = valid && read_range(call, 4 + axis, axis, event);
        event->row.op = event->row.next[axis] != 0 ? ANIMC_DO_RANDOM : event->row.op;
    }
    return valid;
}

// event_G frames, x, y, z, how  |  event_wG frames, how
static bool read_tween(const HspCall *call, HspEvent *event) {
    bool from_work = call->statement->word.action == ACT_EVENT_WORK_TWEEN;
    size_t how_at = from_work ? 2 : 5;
    int32_t how = hsp_integer_argument(call, how_at, call->statement->word.detail == ANIMC_POS);
    how = in_steps(call) ? 0 : how;
    from_work = from_work || (how & FROM_WORK) != 0;
    read_group_and_value(call, from_work ? call->count : 2, &event->row);
    event->frames = hsp_integer_argument(call, 1, DEFAULT_TWEEN_FRAMES);
    event->row.op = (how & 1) != 0 ? ANIMC_DO_SPLINE : ANIMC_DO_LINEAR;
    event->row.option =
        ((how & 2) != 0 ? ANIMC_TWEEN_RELATIVE : 0) | (from_work ? ANIMC_TWEEN_FROM_WORK : 0);
    if (event->frames == 0) {
        return hsp_refuse(call, 1, "zero-tween", "a tween of 0 frames gives NaN; use event_set%s",
                          hsp_groups[call->statement->word.detail]);
    }
    return (how & ~(FROM_WORK | 3)) == 0 ||
           hsp_refuse(call, how_at, "bad-argument", "%d is no MOVEMODE_ constant", (int)how);
}

// event_prmset field, value and its kin
static bool read_field(const HspCall *call, animc_scene_event *row) {
    int32_t field = hsp_integer_argument(call, 1, 0);
    row->op = field == ANIMC_FIELD_MODE ? ANIMC_DO_MODE : ANIMC_DO_FIELD;
    row->group = (uint8_t)field;
    row->option = (int32_t)call->statement->word.detail;
    row->number = hsp_integer_argument(call, 2, 0);
    if (field != ANIMC_FIELD_MODE) {
        row->number &= UINT16_MAX;
    } else if (row->option != ANIMC_BITS_OFF) {
        hsp_warn_of_modes(call, 2, (uint32_t)row->number);
    }
    return (field >= 0 && field < ANIMC_FIELD_COUNT) ||
           hsp_refuse(call, 1, "bad-field",
                      "there is no field %d; they are PRMSET_MODE (0) to PRMSET_COLGROUP (5)",
                      (int)field);
}

// event_aim group, mode, x, y, z
static bool read_aim(const HspCall *call, animc_scene_event *row) {
    int32_t mode = hsp_integer_argument(call, 2, 0);
    row->op = ANIMC_DO_AIM;
    row->number = mode > UINT16_MAX ? mode & UINT16_MAX : -1;
    row->option = mode > UINT16_MAX ? (mode >> 16) - 1 : mode;
    for (size_t axis = 0; axis < 3; axis++) {
        row->value[axis] = hsp_real_argument(call, 3 + axis, 1);
    }
    return read_group_number(call, row) &&
           ((row->option >= 0 && row->option < AIM_MODES) ||
            hsp_refuse(call, 2, "bad-argument", "there is no aim mode %d; they are 0 to 7",
                       (int)row->option));
}

// event_objact clip, when, speed
static bool read_play(const HspCall *call, animc_scene_event *row) {
    int32_t clip = hsp_integer_argument(call, 1, 0);
    row->op = ANIMC_DO_PLAY;
    row->number = clip < 0 ? -1 : clip;
    row->option = hsp_integer_argument(call, 2, 0) != 0;
    row->rate = hsp_real_argument(call, 3, 0);
    return clip < HSP_MAX_CLIPS ||
           hsp_refuse(call, 1, "bad-argument", "there is no clip %d", (int)clip);
}

// event_eprim model, parameter, low, high
static bool read_eprim(const HspCall *call, HspEvent *event) {
    event->row.op = ANIMC_DO_EPRIM;
    event->row.number = -1;
    event->row.option = hsp_integer_argument(call, 2, 0);
    event->row.value[0] = hsp_real_argument(call, 3, 0);
    return (hsp_integer_argument(call, 1, 0) < 0 ||
            hsp_model_argument(call, 1, &event->row.number)) &&
           read_range(call, 4, 0, event);
}

static int32_t sixteen_bits(int32_t value) {
    return (int32_t)(((uint32_t)value + 0x8000U) & UINT16_MAX) - 0x8000;
}

bool hsp_read_event(const HspCall *call, HspEvent *event) {
    static const uint8_t most_arguments[] = {
        [ACT_EVENT_WAIT] = 2,   [ACT_EVENT_WWAIT] = 1,      [ACT_EVENT_JUMP] = 3,
        [ACT_EVENT_SET] = 7,    [ACT_EVENT_ADD] = 4,        [ACT_EVENT_ADDTARGET] = 2,
        [ACT_EVENT_TWEEN] = 6,  [ACT_EVENT_WORK_TWEEN] = 3, [ACT_EVENT_FIELD] = 3,
        [ACT_EVENT_DELOBJ] = 1, [ACT_EVENT_UV] = 3,         [ACT_EVENT_REGOBJ] = 3,
        [ACT_EVENT_OBJACT] = 4, [ACT_EVENT_EPRIM] = 5,      [ACT_EVENT_AIM] = 6,
        [ACT_EVENT_FOREIGN] = 1};
    HspAction action = call->statement->word.action;
    animc_scene_event *row = &event->row;
    if (!hsp_check_call(call, 0, most_arguments[action])) {
        return false;
    }
    int32_t first = hsp_integer_argument(call, 1, 0);
    int32_t second = hsp_integer_argument(call, 2, 0);
    switch (action) {
    case ACT_EVENT_WAIT:
    case ACT_EVENT_WWAIT:
        row->op = action == ACT_EVENT_WWAIT || first < 0 ? ANIMC_DO_WAIT_WORK : ANIMC_DO_WAIT;
        event->frames = first < 0 ? 0 : first;
        return true;
    case ACT_EVENT_JUMP:
        row->op = second == 0 ? ANIMC_DO_JUMP : ANIMC_DO_CHANCE;
        row->number = first;
        row->option = second < 0 ? 0 : (second > 100 ? 100 : second);
        return true;
    case ACT_EVENT_SET:
        return read_set(call, event);
    case ACT_EVENT_ADD:
        row->op = ANIMC_DO_ADD;
        read_group_and_value(call, 1, row);
        return true;
    case ACT_EVENT_ADDTARGET:
        row->op = ANIMC_DO_ADD_WORK;
        return read_group_number(call, row);
    case ACT_EVENT_TWEEN:
    case ACT_EVENT_WORK_TWEEN:
        return read_tween(call, event);
    case ACT_EVENT_FIELD:
        return read_field(call, row);
    case ACT_EVENT_DELOBJ:
        *row = (animc_scene_event){
            .op = ANIMC_DO_FIELD, .group = ANIMC_FIELD_FLAG, .option = ANIMC_BITS_REPLACE};
        return true;
    case ACT_EVENT_UV:
        *row = (animc_scene_event){
            .op = ANIMC_DO_UV, .number = sixteen_bits(first), .option = sixteen_bits(second)};
        return true;
    case ACT_EVENT_REGOBJ:
        row->op = ANIMC_DO_SPAWN;
        return hsp_model_argument(call, 1, &row->option) &&
               hsp_list_argument(call, 2, 0, &row->number);
    case ACT_EVENT_OBJACT:
        return read_play(call, row);
    case ACT_EVENT_EPRIM:
        return read_eprim(call, event);
    case ACT_EVENT_AIM:
        return read_aim(call, row);
    default:
        return hsp_refuse(call, call->count, "unknown-event",
                          "'%s' is HGIMG4's; HGIMG3 has event_delobj", hsp_call_name(call));
    }
}
