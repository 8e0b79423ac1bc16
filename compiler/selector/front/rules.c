// Reads the items of a request or of an `if`.
//
//     item = "{" "if" condition item* "}" | leaf | random | switch
#include "selector/front/reader.h"

static bool read_rule(Reader *reader, const GemNode *block, Rule *rule) {
    static const char *const keywords[] = {
        "if", "anm", "type", "pose", "walk", "idle", "random_select", "switch_by_counter", NULL};
    SelectorCounts *counts = &reader->selector->counts;
    const struct {
        const char *keyword;
        bool (*read)(Reader *reader, Cursor *cursor, uint32_t *result);
        size_t *count;
    } leaves[] = {
        {"anm", read_anm, &counts->anms},    {"type", read_type, &counts->types},
        {"pose", read_pose, &counts->poses}, {"walk", read_walk, &counts->walks},
        {"idle", read_idle, &counts->idles},
    };
    Cursor cursor = cursor_open(block);
    *rule = (Rule){.kind = RULE_LEAF,
                   .span = block->count > 0 ? block->items[0].span : block->span,
                   .result = NAME_NONE,
                   .counter = NAME_NONE};
    if (gem_is_block(block, "if")) {
        counts->ifs++;
        rule->kind = RULE_IF;
        bool is_read = read_condition(reader, &cursor, &rule->condition);
        rule->body = read_rules(reader, &cursor);
        return is_read;
    }
    if (gem_is_block(block, "random_select")) {
        counts->randoms++;
        rule->kind = RULE_RANDOM;
        return read_random(reader, &cursor, rule);
    }
    if (gem_is_block(block, "switch_by_counter")) {
        counts->switches++;
        rule->kind = RULE_SWITCH;
        return read_switch(reader, &cursor, rule);
    }
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        if (gem_is_block(block, leaves[i].keyword)) {
            ++*leaves[i].count;
            return leaves[i].read(reader, &cursor, &rule->result);
        }
    }
    reader_unknown_block(reader, block, keywords);
    VEC_PUSH(reader->arena, &reader->unknown_rules, block);
    return false;
}

Rules read_rules(Reader *reader, Cursor *cursor) {
    Rule *items = ARENA_ARRAY(reader->arena, Rule, cursor->block->count - cursor->at);
    size_t count = 0;
    bool is_in_stray_run = false; // several stray values in a row are one fault
    for (; cursor_peek(cursor); cursor->at++) {
        const GemNode *item = cursor_peek(cursor);
        if (item->kind == GEM_BLOCK || !is_in_stray_run) {
            count += read_rule(reader, item, &items[count]);
        }
        is_in_stray_run = item->kind != GEM_BLOCK;
    }
    return (Rules){.items = items, .count = count};
}
