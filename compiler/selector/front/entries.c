// Reads the two rules that choose among entries: weights become integer bounds, and `common` is
// merged into each pick.
//
//     random = "{" "random_select" ( "{" "weight" NUMBER STRING NUMBER? "}" )+ "}"
//     switch = "{" "switch_by_counter" STRING ( "{" "common" payload "}" )?
//                  ( "{" "pick" INTEGER payload "}" )+ "}"
#include "selector/front/reader.h"

// Weights count in millionths.
#define WEIGHT_SCALE 1e6
#define LEAST_WEIGHT 10000
#define MOST_WEIGHT 100000000

// Each `bound` arrives holding its entry's own share, and leaves holding the running sum.
static void add_up_shares(RuleEntry *entries, size_t count) {
    uint32_t common = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        common = shares_common_divisor(entries[i].bound, common);
        total += entries[i].bound;
    }
    // Shares that would overflow 32 bits are made coarser, but none vanishes.
    uint64_t divisor = common > 0 && total / common <= UINT32_MAX ? common : total / INT32_MAX + 1;
    uint32_t bound = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t share = (uint32_t)((entries[i].bound + divisor / 2) / divisor);
        bound += share > 0 ? share : 1;
        entries[i].bound = bound;
    }
}

static bool read_weight(Reader *reader, const GemNode *block, RuleEntry *entry) {
    static const char *const keywords[] = {"weight", NULL};
    if (!gem_is_block(block, "weight")) {
        reader_unknown_block(reader, block, keywords);
        return false;
    }
    reader->selector->counts.weights++;
    Cursor cursor = cursor_open(block);
    const GemNode *weight = reader_expect(reader, &cursor, GEM_NUMBER, "a weight from 0.01 to 100");
    if (!weight) {
        return false;
    }
    bool is_near = weight->number > 0 && weight->number < 1000;
    int64_t share = is_near ? reader_scaled(weight->number, WEIGHT_SCALE) : 0;
    bool is_in_range = share >= LEAST_WEIGHT && share <= MOST_WEIGHT;
    if (!is_in_range) {
        diag_error(reader->context, weight->span, "out-of-range",
                   "a weight must be from 0.01 to 100, not %s", weight->text);
    }
    *entry = (RuleEntry){
        .span = block->items[0].span, .weight = weight->number, .bound = (uint32_t)share};
    return read_anm(reader, &cursor, &entry->result) && is_in_range;
}

bool read_random(Reader *reader, Cursor *cursor, Rule *rule) {
    rule->entry_count = cursor->block->count - cursor->at;
    if (rule->entry_count == 0) {
        if (!reader->damaged) {
            diag_error(reader->context, rule->span, "empty-random-select",
                       "this random_select is empty; it needs at least one {weight N \"name\"}");
        }
        return false;
    }
    RuleEntry *entries = ARENA_ARRAY(reader->arena, RuleEntry, rule->entry_count);
    rule->entries = entries;
    bool is_read = true;
    for (size_t i = 0; i < rule->entry_count; i++) {
        is_read &= read_weight(reader, &cursor->block->items[cursor->at++], &entries[i]);
    }
    if (is_read) {
        add_up_shares(entries, rule->entry_count);
    }
    return is_read;
}

typedef enum PayloadKind { PAYLOAD_EMPTY, PAYLOAD_SLOTS, PAYLOAD_BARE, PAYLOAD_ANM } PayloadKind;

// What `common` or a pick holds. Only slots merge; anything else replaces the whole.
typedef struct Payload {
    PayloadKind kind;
    PoseSlots slots;
    uint32_t result;
} Payload;

typedef struct SwitchReader {
    Reader *reader;
    PayloadKind kind; // of the first payload that is not empty
    Payload common;
    uint64_t cycle;
    VEC(RuleEntry) picks;
} SwitchReader;

static PayloadKind payload_kind(const GemNode *block) {
    size_t first = gem_is_block(block, "pick") ? 2 : 1;
    if (block->count <= first) {
        return PAYLOAD_EMPTY;
    }
    if (block->items[first].kind != GEM_BLOCK) {
        return PAYLOAD_BARE;
    }
    return gem_is_block(&block->items[first], "anm") ? PAYLOAD_ANM : PAYLOAD_SLOTS;
}

// Lays the rest of the block over `payload`.
static bool read_payload(SwitchReader *state, Cursor *cursor, Payload *payload) {
    static const char *const kind_names[] = {"nothing", "the slots of a pose",
                                             "the bare values of a walk", "an {anm}"};
    Reader *reader = state->reader;
    PayloadKind kind = payload_kind(cursor->block);
    if (kind == PAYLOAD_EMPTY) {
        return true;
    }
    if (kind != state->kind) {
        diag_error(reader->context, cursor_peek(cursor)->span, "mixed-picks",
                   "this holds %s, but its switch began with %s", kind_names[kind],
                   kind_names[state->kind]);
        return false;
    }
    payload->kind = kind;
    if (kind == PAYLOAD_SLOTS) {
        return read_pose_slots(reader, cursor, &payload->slots);
    }
    if (kind == PAYLOAD_BARE) {
        return read_walk(reader, cursor, &payload->result);
    }
    reader->selector->counts.anms++;
    Cursor anm = cursor_open(cursor_take(cursor, GEM_BLOCK));
    return read_anm(reader, &anm, &payload->result) && reader_expect_end(reader, cursor);
}

static bool read_pick(SwitchReader *state, const GemNode *block) {
    Reader *reader = state->reader;
    reader->selector->counts.picks++;
    Cursor cursor = cursor_open(block);
    Span span = block->items[0].span;
    uint32_t length = 0;
    Payload payload = state->common;
    if (!reader_integer(reader, &cursor, "the length of a pick", 1, &length) ||
        !read_payload(state, &cursor, &payload)) {
        return false;
    }
    if (state->kind == PAYLOAD_SLOTS || state->kind == PAYLOAD_EMPTY) {
        payload.result = pose_result(reader, &payload.slots, span);
    } else if (payload.kind == PAYLOAD_EMPTY) {
        diag_error(reader->context, span, "empty-pick",
                   "this pick is empty, and its switch has no {common} to stand in for it");
        return false;
    }
    bool did_fit = state->cycle <= UINT32_MAX;
    state->cycle += length;
    if (did_fit && state->cycle > UINT32_MAX) {
        diag_error(reader->context, span, "limit",
                   "the picks of this switch add up to more than 4294967295, which is the limit");
    }
    VEC_PUSH(reader->arena, &state->picks,
             (RuleEntry){.span = span,
                         .result = payload.result,
                         .weight = length,
                         .bound = (uint32_t)state->cycle});
    return state->cycle <= UINT32_MAX;
}

// `common` is read first wherever it stands.
static bool read_common(SwitchReader *state, Cursor children) {
    Reader *reader = state->reader;
    const GemNode *common = NULL;
    bool is_read = true;
    for (; cursor_peek(&children); children.at++) {
        const GemNode *child = cursor_peek(&children);
        bool is_common = gem_is_block(child, "common");
        if (state->kind == PAYLOAD_EMPTY && (is_common || gem_is_block(child, "pick"))) {
            state->kind = payload_kind(child);
        }
        if (is_common && common) {
            diag_error(reader->context, child->items[0].span, "duplicate-slot",
                       "a switch can have only one {common}");
            is_read = false;
        } else if (is_common) {
            common = child;
            reader->selector->counts.commons++;
            Cursor cursor = cursor_open(child);
            is_read &= read_payload(state, &cursor, &state->common);
        }
    }
    return is_read;
}

bool read_switch(Reader *reader, Cursor *cursor, Rule *rule) {
    static const char *const keywords[] = {"common", "pick", NULL};
    const GemNode *name = reader_expect(reader, cursor, GEM_STRING, "a counter's name in quotes");
    SwitchReader state = {.reader = reader};
    if (!name || !reader_state_name(reader, SYMBOL_COUNTER, name, &rule->counter) ||
        !read_common(&state, *cursor)) {
        return false;
    }
    bool is_read = true;
    for (; cursor_peek(cursor); cursor->at++) {
        const GemNode *child = cursor_peek(cursor);
        if (gem_is_block(child, "pick")) {
            is_read &= read_pick(&state, child);
        } else if (!gem_is_block(child, "common")) {
            reader_unknown_block(reader, child, keywords);
            is_read = false;
        }
    }
    if (is_read && state.picks.count == 0 && !reader->damaged) {
        diag_error(reader->context, rule->span, "empty-switch",
                   "this switch_by_counter needs at least one {pick N ...}");
    }
    rule->entries = state.picks.items;
    rule->entry_count = state.picks.count;
    return is_read && state.picks.count > 0;
}
