// After the opening, scene commands are the game's logic, which its author writes again in C. They
// are not compiled, but a lean pool must keep the parts of an object that they change.
#include "hsp/machine/machine.h"

uint32_t hsp_parts_changed_by(const HspCall *call) {
    const uint32_t any_group = ANIMC_HOLDS_GROUP(ANIMC_GROUP_COUNT) - 1;
    HspWord word = call->statement->word;
    uint32_t second = (uint32_t)hsp_integer_argument(call, 1, -1);
    uint32_t slot = (uint32_t)hsp_integer_argument(call, 2, -1);
    switch (word.action) {
    case ACT_SET:
    case ACT_ADD:
        return ANIMC_HOLDS_GROUP(word.detail == HSP_ANGLE_STEPS ? ANIMC_ANG : word.detail);
    case ACT_SELECT:
    case ACT_SELECT_CAMERA:
    case ACT_SELECT_LIGHT:
    case ACT_GROUPMOD:
        if (word.action != ACT_GROUPMOD && word.detail != HSP_ANY_GROUP) {
            return ANIMC_HOLDS_GROUP(word.detail);
        }
        return second < ANIMC_GROUP_COUNT ? ANIMC_HOLDS_GROUP(second) : any_group;
    case ACT_REGOBJ:
        return hsp_parts_for_mode((uint32_t)hsp_integer_argument(call, 2, 0));
    case ACT_SETOBJMODE:
        return hsp_parts_for_mode((uint32_t)hsp_integer_argument(call, 1, 0));
    case ACT_SETEVENT:
        return slot == 0 ? 0
                         : ANIMC_HOLDS_SLOT(slot < ANIMC_SLOT_COUNT ? slot : ANIMC_SLOT_COUNT - 1);
    case ACT_SETCOLSCALE:
        return ANIMC_HOLDS_REACH;
    case ACT_OBJACT:
    case ACT_OBJSPEED:
        return ANIMC_HOLDS_CLIP;
    case ACT_OBJCHILD:
    case ACT_SETOBJEMIT:
        return ANIMC_HOLDS_LINKS;
    default:
        return word.action == ACT_REGLIGHT
                   ? ANIMC_HOLDS_GROUP(ANIMC_ANG) | ANIMC_HOLDS_GROUP(ANIMC_SCALE)
                   : 0;
    }
}
