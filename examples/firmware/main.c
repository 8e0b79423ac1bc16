// A pocket pet. Each character from the serial port is one frame: 'f' feeds it, 's' strokes it,
// 'l' switches the light, 'q' resets the board, and any other lets time pass.
// Compiled with: --target=arm-none-eabi -mcpu=cortex-m0 -ffreestanding
#include "board.h"
#include "pet.h"
#include "whim.h"

enum { SEED = 1, PATIENCE = 6, HUNGRY_AFTER = 40 };

typedef struct Pet {
    pet_state graph;
    whim_state whim;
    uint16_t frames_sat;
    uint16_t frames_unfed;
    bool dark;
} Pet;

static uint32_t event_of_whim(Pet *pet) {
    static const uint8_t events[WHIM_ANIM_COUNT] = {
        [WHIM_ANIM_BEG] = PET_EVENT_WANT_FOOD,
        [WHIM_ANIM_GROOM] = PET_EVENT_WANT_GROOM,
        [WHIM_ANIM_SLEEP] = PET_EVENT_WANT_SLEEP,
        [WHIM_ANIM_YAWN] = PET_EVENT_WANT_YAWN,
    };
    whim_facts facts = {0};
    whim_set(&facts, WHIM_FACT_HUNGRY, pet->frames_unfed >= HUNGRY_AFTER);
    whim_set(&facts, WHIM_FACT_DARK, pet->dark);
    const whim_choice *choice = whim_select(&pet->whim, WHIM_REQ_BORED, &facts);
    return choice ? events[choice->upper] : 0;
}

static uint32_t next_event(Pet *pet, char key) {
    if (key == 'f') {
        return PET_EVENT_FEED;
    }
    if (key == 's') {
        return PET_EVENT_STROKE;
    }
    return pet->frames_sat >= PATIENCE ? event_of_whim(pet) : 0;
}

static void run_frame(Pet *pet, char key) {
    pet->dark = pet->dark != (key == 'l');
    unsigned what = pet_tick(&pet->graph, next_event(pet, key));
    animc_pose pose = pet_pose(&pet->graph);
    pet->frames_sat = pose.motion == PET_SIT ? (uint16_t)(pet->frames_sat + 1) : 0;
    if (pose.motion == PET_EAT) {
        pet->frames_unfed = 0;
    } else if (pet->frames_unfed < HUNGRY_AFTER) {
        pet->frames_unfed++;
    }

    // A board with a display would draw frame pose.frame of pose.motion here.
    if (what & ANIMC_SWITCHED) {
        board_write(pet_motion_name(pose.motion));
        board_write("\r\n");
    }
}

void firmware_main(void) {
    static Pet pet;
    pet_init(&pet.graph);
    whim_init(&pet.whim, SEED);
    for (char key; (key = board_read()) != 'q';) {
        run_frame(&pet, key);
    }
}
