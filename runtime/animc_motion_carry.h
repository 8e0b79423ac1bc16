/* A character's saved states. They name their motion and buffered event, so that they can be
 * carried to another version of the character. For generated code. */
#ifndef ANIMC_MOTION_CARRY_H
#define ANIMC_MOTION_CARRY_H

#include "animc_motion_rules_step.h"

typedef struct animc_save_form {
    const animc_motion_shape *shape;
    const animc_motion_info *motions;
    const animc_rule_graph *rules; /* NULL if the state is that of animc_motion_step.h */
    const uint32_t *motion_hashes; /* the xxHash32 of each name */
    const uint32_t *event_hashes;  /* by column; NULL if no event has a buffer */
    uint64_t fingerprint;
} animc_save_form;

size_t animc_named_save(const animc_save_form *form, const uint32_t *words, uint8_t *bytes);

/* Without `rules` this also reads what animc_words_save wrote for the same graph. */
bool animc_named_load(const animc_save_form *form, uint32_t *words, const uint8_t *bytes,
                      size_t size);

/* Loads what any version of the character saved, and returns the ANIMC_CARRY_ flags. */
unsigned animc_named_carry(const animc_save_form *form, uint32_t *words, const uint8_t *bytes,
                           size_t size);

#endif
