// Reads the five kinds of leaf. Each is written out as text while it is read, and leaves with the
// same text share one Result.
#include "base/system/path.h"
#include "selector/front/reader.h"
#include "selector/front/vocabulary.h"
#include "selector/text.h"

#include <float.h>

// So that a time in milliseconds fits 31 bits.
#define MAX_BLOCKING_SECONDS 2000000

static const char *const slot_keywords[] = {"aim", "fire", "idle", NULL};
static const Body no_body = {NAME_NONE, NAME_NONE};

// Starts the two spellings of a result.
static Result begin_result(Reader *reader, ResultKind kind, const char *opening, Span span) {
    reader->text.length = 0;
    reader->meaning.length = 0;
    buf_put(&reader->text, opening);
    buf_put(&reader->meaning, opening);
    return (Result){.kind = kind,
                    .span = span,
                    .body = no_body,
                    .speed = 1.0F,
                    .slots = {no_body, no_body, no_body},
                    .fact = NAME_NONE,
                    .run = NAME_NONE,
                    .effects = {.state = NAME_NONE}};
}

static uint32_t end_result(Reader *reader, Result *result) {
    if (result->kind != RESULT_KEEP) {
        buf_char(&reader->text, '}');
        buf_char(&reader->meaning, '}');
    }
    // The key is both spellings, each ending in a NUL, so the table's copy serves as both.
    size_t meaning_at = reader->text.length + 1;
    buf_char(&reader->text, '\0');
    buf_append(&reader->text, buf_str(&reader->meaning));
    bool added = false;
    uint32_t id = names_add(reader->arena, &reader->result_keys, buf_str(&reader->text), &added);
    if (added) {
        result->text = names_text(&reader->result_keys, id);
        result->meaning = result->text + meaning_at;
        VEC_PUSH(reader->arena, &reader->selector->results, *result);
    }
    return id;
}

static void spell_name(Buf *out, const char *name) {
    buf_char(out, ' ');
    selector_quote(out, name);
}

static void spell_animation(const Reader *reader, Buf *out, uint32_t animation) {
    spell_name(out,
               animation == NAME_NONE ? "" : names_text(&reader->selector->animations, animation));
}

static uint32_t animation_of(Reader *reader, const GemNode *name) {
    if (str_trim(str_of(name->text)).length == 0) {
        return NAME_NONE;
    }
    symbol_refer(reader->context, SYMBOL_ANIMATION, str_of(name->text), name->span);
    Selector *selector = reader->selector;
    bool added = false;
    uint32_t id =
        reader_name(reader, &selector->animations, name->text, name->span, "animations", &added);
    if (added) {
        VEC_PUSH(reader->arena, &selector->animation_spans, name->span);
    }
    return id;
}

static bool read_animation(Reader *reader, Cursor *cursor, const char *expected, uint32_t *id) {
    const GemNode *name = reader_expect(reader, cursor, GEM_STRING, expected);
    *id = name ? animation_of(reader, name) : NAME_NONE;
    return name != NULL;
}

static Span span_of(const Cursor *cursor) {
    return cursor->block->items[0].span;
}

// STRING NUMBER?
bool read_anm(Reader *reader, Cursor *cursor, uint32_t *result) {
    uint32_t animation = NAME_NONE;
    if (!read_animation(reader, cursor, "an animation's name in quotes", &animation)) {
        return false;
    }
    const GemNode *speed = cursor_take(cursor, GEM_NUMBER);
    if (speed && (speed->number > (double)FLT_MAX || speed->number < -(double)FLT_MAX)) {
        diag_error(reader->context, speed->span, "out-of-range",
                   "the speed %s does not fit a float", speed->text);
        return false;
    }
    bool is_empty = animation == NAME_NONE;
    Result anm = begin_result(reader, is_empty ? RESULT_KEEP : RESULT_ANM,
                              is_empty ? "keep" : "{anm", span_of(cursor));
    if (!is_empty) {
        anm.body = (Body){animation, animation};
        anm.speed = speed ? (float)speed->number + 0.0F : 1.0F; // the sum turns -0 into 0
        spell_animation(reader, &reader->text, animation);
        spell_animation(reader, &reader->meaning, animation);
        if (speed) {
            buf_printf(&reader->text, " %g", (double)anm.speed);
            buf_printf(&reader->meaning, " %.9g", (double)anm.speed);
        } else {
            buf_put(&reader->text, " 1");
            buf_put(&reader->meaning, " 1");
        }
    }
    *result = end_result(reader, &anm);
    return reader_expect_end(reader, cursor);
}

// STRING
bool read_type(Reader *reader, Cursor *cursor, uint32_t *result) {
    const GemNode *value = reader_expect(reader, cursor, GEM_STRING, "a throw type in quotes");
    if (!value) {
        return false;
    }
    uint32_t predicate = vocabulary_predicate(reader->arena, reader->selector, TYPE_PREDICATE);
    uint32_t fact = read_value(reader, predicate, value);
    Result type = begin_result(reader, RESULT_TYPE, "{type", span_of(cursor));
    type.fact = fact;
    spell_name(&reader->text, value->text);
    spell_name(&reader->meaning, value->text);
    *result = end_result(reader, &type);
    return fact != NAME_NONE && reader_expect_end(reader, cursor);
}

// "wind"? ( "single" STRING | STRING STRING ), the upper body first
bool read_walk(Reader *reader, Cursor *cursor, uint32_t *result) {
    Result walk = begin_result(reader, RESULT_WALK, "{walk", span_of(cursor));
    walk.wind = cursor_take_word(cursor, "wind");
    bool single = cursor_take_word(cursor, "single");
    if (!read_animation(reader, cursor, "an animation's name in quotes", &walk.body.upper)) {
        return false;
    }
    walk.body.lower = walk.body.upper;
    if (!single && !read_animation(reader, cursor,
                                   "the lower body's animation (or 'single' before a lone name)",
                                   &walk.body.lower)) {
        return false;
    }
    buf_put(&reader->text, walk.wind ? " wind" : "");
    buf_put(&reader->text, single ? " single" : "");
    spell_animation(reader, &reader->text, walk.body.upper);
    if (!single) {
        spell_animation(reader, &reader->text, walk.body.lower);
    }
    buf_put(&reader->meaning, walk.wind ? " wind" : "");
    spell_animation(reader, &reader->meaning, walk.body.upper);
    spell_animation(reader, &reader->meaning, walk.body.lower);
    *result = end_result(reader, &walk);
    return reader_expect_end(reader, cursor);
}

static bool refuse_second(Reader *reader, const GemNode *block, const GemNode *first) {
    diag_error(reader->context, block->items[0].span, "duplicate-slot", "{%s} is given twice",
               block->items[0].text);
    diag_note(reader->context, first->items[0].span, "the first is here");
    return false;
}

// "{" ( "aim" | "fire" | "idle" ) STRING STRING? "}", the lower body first
static bool read_slot(Reader *reader, const GemNode *block, PoseSlots *slots,
                      const GemNode **given) {
    size_t slot = 0;
    while (slot < SLOT_COUNT && !gem_is_block(block, slot_keywords[slot])) {
        slot++;
    }
    if (slot == SLOT_COUNT) {
        reader_unknown_block(reader, block, slot_keywords);
        return false;
    }
    if (given[slot]) {
        return refuse_second(reader, block, given[slot]);
    }
    given[slot] = block;
    Cursor names = cursor_open(block);
    uint32_t animation = NAME_NONE;
    if (!read_animation(reader, &names, "an animation's name in quotes", &animation)) {
        return false;
    }
    const GemNode *upper = cursor_take(&names, GEM_STRING);
    if (upper) {
        animation_of(reader, upper); // counted and checked even if every pick replaces it
    }
    if (!slots->blocks[slot]) {
        slots->order[slots->count++] = (PoseSlot)slot;
    }
    slots->blocks[slot] = block;
    return reader_expect_end(reader, &names);
}

bool read_pose_slots(Reader *reader, Cursor *cursor, PoseSlots *slots) {
    const GemNode *given[SLOT_COUNT] = {0};
    bool is_read = true;
    for (; cursor_peek(cursor); cursor->at++) {
        is_read &= read_slot(reader, cursor_peek(cursor), slots, given);
    }
    return is_read;
}

uint32_t pose_result(Reader *reader, const PoseSlots *slots, Span span) {
    Result pose = begin_result(reader, RESULT_POSE, "{pose", span);
    for (size_t i = 0; i < slots->count; i++) {
        PoseSlot slot = slots->order[i];
        const GemNode *block = slots->blocks[slot];
        Body body = {.lower = animation_of(reader, &block->items[1]),
                     .upper = animation_of(reader, &block->items[block->count - 1])};
        pose.slots[slot] = body;
        buf_printf(&reader->text, " {%s", slot_keywords[slot]);
        spell_animation(reader, &reader->text, body.lower);
        if (block->count > 2) {
            spell_animation(reader, &reader->text, body.upper);
        }
        buf_char(&reader->text, '}');
    }
    pose.body = pose.slots[SLOT_AIM];
    if (!slots->blocks[SLOT_IDLE]) {
        pose.slots[SLOT_IDLE] = pose.body;
    }
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        buf_printf(&reader->meaning, " {%s", slot_keywords[slot]);
        spell_animation(reader, &reader->meaning, pose.slots[slot].lower);
        spell_animation(reader, &reader->meaning, pose.slots[slot].upper);
        buf_char(&reader->meaning, '}');
    }
    return end_result(reader, &pose);
}

bool read_pose(Reader *reader, Cursor *cursor, uint32_t *result) {
    PoseSlots slots = {0};
    if (!read_pose_slots(reader, cursor, &slots)) {
        return false;
    }
    *result = pose_result(reader, &slots, span_of(cursor));
    return true;
}

// The children of an idle leaf or of `init`, as far as they are read.
typedef struct IdleParts {
    const GemNode *run;
    const GemNode *state;
    Effects effects;
    VEC(Blocking) blockings;
} IdleParts;

static bool read_seconds(Reader *reader, Cursor *cursor, const char *what, uint32_t *milliseconds) {
    const GemNode *seconds = reader_expect(reader, cursor, GEM_NUMBER, what);
    if (!seconds) {
        return false;
    }
    if (seconds->number < 0 || seconds->number > MAX_BLOCKING_SECONDS) {
        diag_error(reader->context, seconds->span, "out-of-range",
                   "%s must be from 0 to %d, not %s", what, MAX_BLOCKING_SECONDS, seconds->text);
        return false;
    }
    *milliseconds = (uint32_t)reader_scaled(seconds->number, 1000);
    return true;
}

static void spell_times(Buf *out, Blocking blocking) {
    buf_char(out, ' ');
    selector_decimal(out, blocking.least_ms, 3);
    buf_char(out, ' ');
    selector_decimal(out, blocking.most_ms, 3);
}

static bool read_blocking(Reader *reader, Cursor *cursor, const GemNode *name, IdleParts *parts) {
    Blocking blocking = {0};
    if (!reader_state_name(reader, SYMBOL_SEMAPHORE, name, &blocking.semaphore) ||
        !read_seconds(reader, cursor, "the least time in seconds", &blocking.least_ms) ||
        !read_seconds(reader, cursor, "the most time in seconds", &blocking.most_ms)) {
        return false;
    }
    if (blocking.least_ms > blocking.most_ms) {
        diag_error(reader->context, span_of(cursor), "out-of-range",
                   "the times of semaphore '%s' are in the wrong order; write the shorter first",
                   name->text);
        return false;
    }
    spell_times(&reader->text, blocking);
    VEC_PUSH(reader->arena, &parts->blockings, blocking);
    parts->effects.blockings = parts->blockings.items;
    parts->effects.blocking_count = parts->blockings.count;
    return true;
}

// "{" "run" STRING "}" | "{" "state" STRING "}" | "{" "semaphore" STRING NUMBER NUMBER "}"
static bool read_idle_part(Reader *reader, const GemNode *block, const char *const *keywords,
                           IdleParts *parts) {
    const char *const *keyword = keywords;
    while (*keyword && !gem_is_block(block, *keyword)) {
        keyword++;
    }
    if (!*keyword) {
        reader_unknown_block(reader, block, keywords);
        return false;
    }
    Cursor cursor = cursor_open(block);
    const GemNode *name = reader_expect(reader, &cursor, GEM_STRING, "a name in quotes");
    if (!name) {
        return false;
    }
    buf_printf(&reader->text, " {%s", *keyword);
    spell_name(&reader->text, name->text);
    bool is_read = true;
    if (gem_is_block(block, "semaphore")) {
        is_read = read_blocking(reader, &cursor, name, parts);
    } else if (gem_is_block(block, "run")) {
        is_read = !parts->run || refuse_second(reader, block, parts->run);
        parts->run = block;
    } else {
        is_read = (!parts->state || refuse_second(reader, block, parts->state)) &&
                  reader_state_name(reader, SYMBOL_IDLE_STATE, name, &parts->effects.state);
        parts->state = block;
    }
    buf_char(&reader->text, '}');
    return is_read && reader_expect_end(reader, &cursor);
}

static void spell_idle_meaning(Reader *reader, const Result *idle) {
    const Selector *selector = reader->selector;
    Buf *out = &reader->meaning;
    if (idle->run_name) {
        buf_printf(out, " {run %s}", selector_quoted(reader->arena, idle->run_name));
    }
    if (idle->effects.state != NAME_NONE) {
        buf_put(out, " {state");
        spell_name(out, names_text(&selector->states, idle->effects.state));
        buf_char(out, '}');
    }
    for (size_t i = 0; i < idle->effects.blocking_count; i++) {
        Blocking blocking = idle->effects.blockings[i];
        buf_put(out, " {semaphore");
        spell_name(out, names_text(&selector->semaphores, blocking.semaphore));
        spell_times(out, blocking);
        buf_char(out, '}');
    }
}

bool read_idle(Reader *reader, Cursor *cursor, uint32_t *result) {
    static const char *const keywords[] = {"run", "state", "semaphore", NULL};
    Result idle = begin_result(reader, RESULT_IDLE, "{idle", span_of(cursor));
    IdleParts parts = {.effects = idle.effects};
    bool is_read = true;
    for (; cursor_peek(cursor); cursor->at++) {
        is_read &= read_idle_part(reader, cursor_peek(cursor), keywords, &parts);
    }
    if (!is_read) {
        return false;
    }
    idle.effects = parts.effects;
    if (parts.run && str_trim(str_of(parts.run->items[1].text)).length > 0) {
        idle.run_name = parts.run->items[1].text;
        idle.span = parts.run->items[1].span;
        // It may be written as "FILE-STEM/name".
        symbol_refer(reader->context, SYMBOL_REQUEST, str_of(path_name(idle.run_name)), idle.span);
    }
    spell_idle_meaning(reader, &idle);
    *result = end_result(reader, &idle);
    return true;
}

void read_init(Reader *reader, const GemNode *block) {
    static const char *const keywords[] = {"state", "semaphore", NULL};
    IdleParts parts = {.effects = {.state = NAME_NONE}};
    for (size_t i = 1; i < block->count; i++) {
        read_idle_part(reader, &block->items[i], keywords, &parts);
    }
    reader->selector->initial = parts.effects;
}
