/* A character's saved state. Its payload, version 2, begins as version 1 of animc_motion.c does:
 *
 *     motion (2 bytes), frame as rules test it (2), step of the blend (1), flags (1),
 *     length of the blend (1), ticks left in the buffer (1), the buffered event's number (4),
 *     the hash of the motion's name (4), the hash of the buffered event's name (4)
 *
 * The flags have one more: 32, the tick before showed this frame too. */
#include "animc_motion_carry.h"

enum { NAMED_SAVE_VERSION = 2, NAMED_SAVE_REPEATED = 32 };

/* Where each field is in the payload. */
enum {
    NAMED_AT_MOTION = 0,
    NAMED_AT_FRAME = 2,
    NAMED_AT_STEP = 4,
    NAMED_AT_FLAGS = 5,
    NAMED_AT_BLEND = 6,
    NAMED_AT_TICKS = 7,
    NAMED_AT_EVENT = 8,
    NAMED_AT_MOTION_HASH = 12,
    NAMED_AT_EVENT_HASH = 16
};

/* A state, spelled out. */
typedef struct named_state {
    uint32_t motion, frame, step, flags, blend, ticks, column;
} named_state;

size_t animc_named_save(const animc_save_form *form, const uint32_t *words, uint8_t *bytes) {
    const animc_rule_graph *rules = form->rules;
    uint32_t clock = words[0];
    uint32_t flags =
        animc_clock_flags(clock) | (clock >= ANIMC_CLOCK_FRESH ? ANIMC_SAVED_FRESH : 0);
    uint32_t blend = (clock & ANIMC_CLOCK_FILLING) ? form->shape->fill_length : 0;
    uint32_t motion, event = 0, event_hash = 0, ticks = 0;
    if (rules == NULL) {
        motion = animc_words_motion(form->shape, form->shape->wide, words);
    } else {
        motion = animc_rules_motion(rules, words);
        flags |= (clock & ANIMC_CLOCK_REPEATED) ? NAMED_SAVE_REPEATED : 0;
        blend = words[1] >> ANIMC_BLEND_SHIFT;
        event = form->event_hashes != NULL ? animc_rules_buffered(rules, words) : 0;
    }
    if (event != 0) {
        event_hash = form->event_hashes[words[1] & ANIMC_BUFFER_COLUMN];
        ticks = (words[1] & ANIMC_BUFFER_FIELDS) >> ANIMC_BUFFER_TICKS_SHIFT;
    }
    uint8_t *payload = bytes + ANIMC_SAVE_HEAD;
    animc_put16(payload + NAMED_AT_MOTION, motion);
    animc_put16(payload + NAMED_AT_FRAME, animc_clock_frame(form->shape, clock));
    payload[NAMED_AT_STEP] = (uint8_t)animc_clock_fill_step(clock, blend);
    payload[NAMED_AT_FLAGS] = (uint8_t)flags;
    payload[NAMED_AT_BLEND] = (uint8_t)blend;
    payload[NAMED_AT_TICKS] = (uint8_t)ticks;
    animc_put32(payload + NAMED_AT_EVENT, event);
    animc_put32(payload + NAMED_AT_MOTION_HASH, form->motion_hashes[motion]);
    animc_put32(payload + NAMED_AT_EVENT_HASH, event_hash);
    animc_save_seal(bytes, ANIMC_CHARACTER_SAVE_SIZE, ANIMC_SAVED_MOTION, NAMED_SAVE_VERSION,
                    form->fingerprint);
    return ANIMC_CHARACTER_SAVE_SIZE;
}

/* False if the bytes are not a whole state with this fingerprint. */
static bool read_named_state(const uint8_t *bytes, size_t size, uint64_t fingerprint,
                             named_state *state) {
    if (size != ANIMC_CHARACTER_SAVE_SIZE ||
        animc_save_open(bytes, size, ANIMC_SAVED_MOTION, fingerprint) != NAMED_SAVE_VERSION) {
        return false;
    }
    const uint8_t *payload = bytes + ANIMC_SAVE_HEAD;
    state->motion = animc_get16(payload + NAMED_AT_MOTION);
    state->frame = animc_get16(payload + NAMED_AT_FRAME);
    state->step = payload[NAMED_AT_STEP];
    state->flags = payload[NAMED_AT_FLAGS];
    state->blend = payload[NAMED_AT_BLEND];
    state->ticks = payload[NAMED_AT_TICKS];
    state->column = 0;
    return state->flags < 2 * NAMED_SAVE_REPEATED && state->blend <= ANIMC_LONGEST_BLEND &&
           (state->blend != 0) == ((state->flags & ANIMC_FILL) != 0);
}

/* Changes what the graph cannot hold, and says what that was. The motion is one of the graph's. */
static unsigned fit_named_state(const animc_save_form *form, named_state *state) {
    const animc_motion_info *info = &form->motions[state->motion];
    const animc_rule_graph *rules = form->rules;
    unsigned changed = 0;
    if (state->flags & ~info->traits & ANIMC_HOLD) {
        state->flags -= ANIMC_HOLD;
        changed |= ANIMC_CARRY_HOLD;
    }
    bool length_fits = rules != NULL || state->blend == form->shape->fill_length;
    if (!animc_clock_is_possible(info, state->blend, state->frame, state->step, state->flags) ||
        (state->blend != 0 && !length_fits)) {
        changed |= state->frame > info->last ? ANIMC_CARRY_FRAME : 0;
        changed |= state->step != 0 || (state->flags & ANIMC_FILL_TO_END) ? ANIMC_CARRY_BLEND : 0;
        state->frame = state->frame < info->last ? state->frame : info->last;
        state->flags &= ~(uint32_t)ANIMC_FILL_TO_END;
        state->step = 0;
        state->blend = 0;
    }
    uint32_t most = state->column != 0 ? rules->buffers[state->column] : 0;
    if (state->ticks > most) {
        state->ticks = most;
        changed |= ANIMC_CARRY_BUFFER;
    }
    return changed;
}

static void write_named_state(const animc_save_form *form, const named_state *state,
                              uint32_t *words) {
    uint32_t start = state->frame - state->step;
    uint32_t flags = state->flags % ANIMC_SAVED_FRESH;
    bool fresh = (state->flags & ANIMC_SAVED_FRESH) != 0;
    if (form->rules == NULL) {
        const animc_motion_info *info = &form->motions[state->motion];
        animc_words_set(form->shape, form->shape->wide, words, state->motion,
                        animc_clock_start(state->blend, info, start, flags));
    } else {
        words[1] = state->ticks != 0 ? state->ticks << ANIMC_BUFFER_TICKS_SHIFT | state->column : 0;
        animc_rules_place(form->rules, words, state->motion, start, flags, state->blend,
                          !fresh && (state->flags & NAMED_SAVE_REPEATED));
    }
    words[0] = fresh ? animc_clock_make_fresh(words[0]) : words[0] + state->step;
}

bool animc_named_load(const animc_save_form *form, uint32_t *words, const uint8_t *bytes,
                      size_t size) {
    named_state state;
    if (form->rules == NULL && size == ANIMC_MOTION_SAVE_SIZE) {
        return animc_words_load(form->shape, form->motions, form->fingerprint, words, bytes, size);
    }
    if (!read_named_state(bytes, size, form->fingerprint, &state) ||
        state.motion >= form->shape->motion_count) {
        return false;
    }
    if (form->event_hashes != NULL) {
        uint32_t event = animc_get32(bytes + ANIMC_SAVE_HEAD + NAMED_AT_EVENT);
        state.column = animc_rules_column(form->rules, event);
    }
    if (fit_named_state(form, &state) != 0) {
        return false;
    }
    write_named_state(form, &state, words);
    return true;
}

/* The place of a hash in a list, or `count`. */
static uint32_t find_name_hash(const uint32_t *hashes, uint32_t count, const uint8_t *saved) {
    uint32_t at = 0;
    while (at < count && hashes[at] != animc_get32(saved)) {
        at++;
    }
    return at;
}

unsigned animc_named_carry(const animc_save_form *form, uint32_t *words, const uint8_t *bytes,
                           size_t size) {
    named_state state;
    if (animc_named_load(form, words, bytes, size)) {
        return 0;
    }
    if (size != ANIMC_CHARACTER_SAVE_SIZE ||
        !read_named_state(
            bytes, size, animc_get32(bytes + 2) | (uint64_t)animc_get32(bytes + 6) << 32, &state)) {
        return ANIMC_CARRY_REFUSED;
    }
    const uint8_t *payload = bytes + ANIMC_SAVE_HEAD;
    unsigned changed = 0;
    uint32_t motion_count = form->shape->motion_count;
    state.motion =
        find_name_hash(form->motion_hashes, motion_count, payload + NAMED_AT_MOTION_HASH);
    if (state.motion == motion_count) {
        state.motion = form->shape->idle;
        state.frame = 0;
        state.step = 0;
        state.blend = 0;
        state.flags = (state.flags & ANIMC_BACK) | ANIMC_SAVED_FRESH;
        changed = ANIMC_CARRY_MOTION;
    }
    if (form->event_hashes != NULL) {
        /* An event that is gone gets the undeclared column, which has no buffer. */
        state.column = 1 + find_name_hash(form->event_hashes + 1, form->rules->event_count,
                                          payload + NAMED_AT_EVENT_HASH);
    }
    changed |= fit_named_state(form, &state);
    write_named_state(form, &state, words);
    return changed;
}
