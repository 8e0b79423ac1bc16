// What the files that turn blocks into rules share. A function that returns false has reported
// why, and its caller goes on with the next block.
#ifndef ANIMC_SELECTOR_FRONT_READER_H
#define ANIMC_SELECTOR_FRONT_READER_H

#include "base/diag.h"
#include "base/symbols.h"
#include "selector/load.h"

typedef struct Reader {
    Context *context;
    Arena *arena;
    Selector *selector;
    bool strict;       // --conditions: an unknown predicate or value is an error
    bool damaged;      // faulty blocks were left out of a tree, so what is absent proves nothing
    Names result_keys; // by result id
    Names limits_passed;
    Buf text; // scratch
    Buf meaning;
    VEC(const Term *) last_listed_in;   // by fact id, to drop a value that is listed twice
    VEC(const GemNode *) unknown_rules; // with a '}' missing, these are the requests after it
} Reader;

// The items of a block that are still to be read.
typedef struct Cursor {
    const GemNode *block;
    size_t at;
} Cursor;

// ---- reader.c ----

// After the block's keyword.
Cursor cursor_open(const GemNode *block);
// NULL at the end.
const GemNode *cursor_peek(const Cursor *cursor);
// Each takes the next item only if it fits.
const GemNode *cursor_take(Cursor *cursor, GemKind kind);
bool cursor_take_word(Cursor *cursor, const char *keyword);

// Reports that the next item is not what was `expected`, and returns false.
bool reader_refuse(Reader *reader, const Cursor *cursor, const char *expected);
const GemNode *reader_expect(Reader *reader, Cursor *cursor, GemKind kind, const char *expected);
bool reader_expect_end(Reader *reader, const Cursor *cursor);
bool reader_integer(Reader *reader, Cursor *cursor, const char *what, uint32_t least,
                    uint32_t *value);
// Reports a block that is none of `keywords`, which ends with NULL.
void reader_unknown_block(Reader *reader, const GemNode *item, const char *const *keywords);

// Interns a name, within the limit on `what` ("animations"). `added` may be NULL.
uint32_t reader_name(Reader *reader, Names *names, const char *name, Span span, const char *what,
                     bool *added);
// The same for a counter, an idle state or a semaphore, whose name may not be empty.
bool reader_state_name(Reader *reader, SymbolKind kind, const GemNode *name, uint32_t *id);
// The nearest integer to `number` * `scale`; a half in the decimal spelling rounds outward.
int64_t reader_scaled(double number, double scale);

// ---- condition.c ----

bool read_condition(Reader *reader, Cursor *cursor, Condition *condition);
// The fact for one listed value of a predicate, or NAME_NONE after an error.
uint32_t read_value(Reader *reader, uint32_t predicate, const GemNode *value);

// ---- leaf.c ----

// The keyed slots of a pose, in the order in which they were first given.
typedef struct PoseSlots {
    const GemNode *blocks[SLOT_COUNT];
    PoseSlot order[SLOT_COUNT];
    size_t count;
} PoseSlots;

// These read to the end of the block, and give a result id.
bool read_anm(Reader *reader, Cursor *cursor, uint32_t *result);
bool read_type(Reader *reader, Cursor *cursor, uint32_t *result);
bool read_pose(Reader *reader, Cursor *cursor, uint32_t *result);
bool read_walk(Reader *reader, Cursor *cursor, uint32_t *result);
bool read_idle(Reader *reader, Cursor *cursor, uint32_t *result);

// Lays the block's slots over those that `slots` has.
bool read_pose_slots(Reader *reader, Cursor *cursor, PoseSlots *slots);
uint32_t pose_result(Reader *reader, const PoseSlots *slots, Span span);
void read_init(Reader *reader, const GemNode *block);

// ---- entries.c ----

bool read_random(Reader *reader, Cursor *cursor, Rule *rule);
bool read_switch(Reader *reader, Cursor *cursor, Rule *rule);

// ---- rules.c ----

Rules read_rules(Reader *reader, Cursor *cursor);

#endif
