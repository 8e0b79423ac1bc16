// Works out the columns, the packed cells and the table's masks of a graph of rules.
#include "graph/rule_layout.h"

#include "runtime/animc_motion_rules_packed.h"
#include "runtime/animc_motion_rules_table.h"

// On a target with 32-bit pointers.
enum { POINTER_BYTES = 4, RULE_GRAPH_BYTES = 32, TABLE_LIST_BYTES = 20 };

RuleList graph_rule_list(const Graph *graph, uint32_t motion) {
    if (motion == GRAPH_NONE) {
        return (RuleList){graph->rules, graph->rules + graph->shared_rule_count};
    }
    const GraphRule *begin = graph->rules + graph->motions[motion].first_rule;
    return (RuleList){begin, begin + graph->motions[motion].rule_count};
}

bool graph_rule_is_laid(const GraphRule *rule) {
    return graph_rule_can_hold(rule) && rule->fate != GRAPH_RULE_NO_MOTION &&
           rule->first <= rule->last;
}

uint32_t graph_event_column(const RuleLayout *layout, uint32_t event) {
    return (uint32_t)(graph_find_event(layout->graph, event) - layout->events) + 1;
}

animc_motion_info graph_rule_motion_info(const RuleLayout *layout, uint32_t number) {
    const GraphMotion *motion = &layout->graph->motions[number];
    bool never_ends = number == layout->graph->idle && !layout->idle_ends;
    return (animc_motion_info)ANIMC_MOTION_INFO(motion->frames, (animc_loop)motion->loop,
                                                motion->jump, false, never_ends, 0);
}

// ---- Packed ----

static void add_flag_parts(Arena *arena, GraphTerm term, RuleParts *parts) {
    for (uint32_t flag = 0; flag < GRAPH_MAX_FLAGS; flag++) {
        if (((term.set | term.clear) >> flag) & 1U) {
            uint32_t cell = (term.set >> flag) & 1U ? ANIMC_CELL_SET : ANIMC_CELL_CLEAR;
            VEC_PUSH(arena, parts, (RulePart){cell, flag, 0});
        }
    }
}

static void add_part_if(Arena *arena, RuleParts *parts, bool wanted, uint32_t cell,
                        uint32_t number) {
    if (wanted) {
        VEC_PUSH(arena, parts, (RulePart){cell, number, 0});
    }
}

void graph_rule_parts(Arena *arena, const RuleLayout *layout, const GraphRule *rule,
                      RuleParts *parts) {
    parts->count = 0;
    for (uint32_t i = 0; i < rule->event_count; i++) {
        uint32_t column = graph_event_column(layout, rule->events[i]);
        uint32_t cell = column < ANIMC_CELL_NEAR_COLUMNS ? ANIMC_CELL_EVENT : ANIMC_CELL_FAR_EVENT;
        VEC_PUSH(arena, parts, (RulePart){cell, column, 0});
    }
    add_part_if(arena, parts, rule->trigger == GRAPH_ON_NONE, ANIMC_IF_NONE, 0);
    add_part_if(arena, parts, rule->trigger == GRAPH_ON_END, ANIMC_IF_END, 0);
    add_part_if(arena, parts, rule->first > 0, ANIMC_CELL_FIRST_FRAME, rule->first);
    add_part_if(arena, parts, rule->last != GRAPH_ALWAYS, ANIMC_CELL_LAST_FRAME, rule->last);
    for (uint32_t i = 0; i < rule->term_count; i++) {
        add_part_if(arena, parts, i > 0, ANIMC_OR_IF, 0);
        add_flag_parts(arena, rule->terms[i], parts);
    }
    add_part_if(arena, parts, rule->who.count > 0,
                rule->who.inverted ? ANIMC_CELL_NOT_IN_MOTIONS : ANIMC_CELL_IN_MOTIONS,
                rule->who.count);
    for (uint32_t i = 0; i < rule->who.count; i++) {
        VEC_PUSH(arena, parts, (RulePart){RULE_PART_MOTION, rule->who.motions[i], 0});
    }
    add_part_if(arena, parts, rule->start > 0, ANIMC_CELL_START, rule->start);
    add_part_if(arena, parts, rule->restart, ANIMC_AND_RESTART, 0);
    add_part_if(arena, parts, rule->hold, ANIMC_AND_HOLD, 0);
    VEC_PUSH(arena, parts, (RulePart){ANIMC_CELL_GO, rule->target, rule->blend});
}

size_t graph_part_cells(RulePart part, uint16_t *cells) {
    if (part.cell == RULE_PART_MOTION) {
        cells[0] = (uint16_t)part.number;
        return 1;
    }
    bool carries_number = part.cell >= ANIMC_CELL_CLEAR && part.cell != ANIMC_CELL_GO;
    cells[0] = (uint16_t)(part.cell + (carries_number ? part.number : part.blend));
    cells[1] = (uint16_t)part.number;
    return carries_number || part.cell < ANIMC_CELL_START ? 1 : 2;
}

// ---- Table ----

// The frame from which on every rule of a list stays open, or stays closed.
static uint32_t last_frame_of(RuleList list) {
    uint32_t frame = 0;
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        uint32_t change = rule->last != GRAPH_ALWAYS ? rule->last + 1 : rule->first;
        frame = graph_rule_is_laid(rule) && change > frame ? change : frame;
    }
    return frame;
}

static uint64_t mask_count_of(const RuleLayout *layout, RuleList list) {
    return (uint64_t)ANIMC_MASKS_AT_FRAMES(layout->event_count, layout->flag_groups) +
           last_frame_of(list) + 1;
}

// A term cannot be true unless each of its flags agrees, so it is enough to watch one of them.
// Flags are more often clear than set, so one that must be set is the better choice.
static void watch_term(const GraphRule *rule, GraphTerm term, RuleWatch *watch) {
    if (rule->trigger != GRAPH_ON_NONE && rule->trigger != GRAPH_ON_ANY) {
        return;
    }
    if (term.set != 0) {
        watch->set |= term.set & (0U - term.set);
    } else if (term.clear != 0) {
        watch->clear |= term.clear & (0U - term.clear);
    } else {
        watch->set |= 1; // the first flag is either set or clear, so this is every tick
        watch->clear |= 1;
    }
}

static void index_trigger(const RuleLayout *layout, const GraphRule *rule, uint64_t bit,
                          uint64_t *masks) {
    uint64_t *columns = masks + ANIMC_MASKS_AT_COLUMNS;
    masks[ANIMC_MASKS_AT_END] |= rule->trigger == GRAPH_ON_END ? bit : 0;
    columns[0] |= rule->trigger == GRAPH_ON_NONE ? bit : 0;
    for (uint32_t i = 0; rule->trigger == GRAPH_ON_ANY && i <= layout->event_count + 1; i++) {
        columns[i] |= bit;
    }
    for (uint32_t i = 0; i < rule->event_count; i++) {
        columns[graph_event_column(layout, rule->events[i])] |= bit;
    }
}

static void index_term(const RuleLayout *layout, GraphTerm term, uint64_t bit, uint64_t *masks) {
    for (uint32_t group = 0; group < layout->flag_groups; group++) {
        uint32_t set = (term.set >> (group * ANIMC_GROUP_FLAGS)) % ANIMC_GROUP_MASKS;
        uint32_t clear = (term.clear >> (group * ANIMC_GROUP_FLAGS)) % ANIMC_GROUP_MASKS;
        uint64_t *settings = masks + ANIMC_MASKS_AT_FRAMES(layout->event_count, group);
        for (uint32_t flags = 0; flags < ANIMC_GROUP_MASKS; flags++) {
            settings[flags] |= ((~flags & set) | (flags & clear)) == 0 ? bit : 0;
        }
    }
}

RuleIndex graph_rule_index(Arena *arena, const RuleLayout *layout, RuleList list) {
    RuleIndex index = {.mask_count = (size_t)mask_count_of(layout, list),
                       .last_frame = last_frame_of(list)};
    uint64_t *masks = ARENA_ARRAY(arena, uint64_t, index.mask_count);
    uint64_t *frames = masks + ANIMC_MASKS_AT_FRAMES(layout->event_count, layout->flag_groups);
    uint64_t bit = 1;
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        for (uint32_t i = 0; graph_rule_is_laid(rule) && i < rule->term_count; i++, bit <<= 1) {
            index_trigger(layout, rule, bit, masks);
            index_term(layout, rule->terms[i], bit, masks);
            watch_term(rule, rule->terms[i], &index.watch);
            for (uint32_t f = rule->first; f <= rule->last && f <= index.last_frame; f++) {
                frames[f] |= bit;
            }
        }
    }
    index.masks = masks;
    return index;
}

const SharedCover *graph_shared_covers(Arena *arena, const Graph *graph) {
    SharedCover *covers = ARENA_ARRAY(arena, SharedCover, graph->motion_count);
    RuleList list = graph_rule_list(graph, GRAPH_NONE);
    uint64_t bit = 1;
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        for (uint32_t i = 0; graph_rule_is_laid(rule) && i < rule->term_count; i++, bit <<= 1) {
            GraphSetWalk walk = graph_walk_set(graph, rule->who);
            for (uint32_t motion; (motion = graph_walk_next(&walk)) != GRAPH_NONE;) {
                covers[motion].mask |= bit;
                watch_term(rule, rule->terms[i], &covers[motion].watch);
            }
        }
    }
    return covers;
}

// ---- Sizes ----

static void size_list(Arena *arena, RuleLayout *layout, RuleList list, RuleParts *parts) {
    uint64_t terms = 0;
    for (const GraphRule *rule = list.begin; rule != list.end; rule++) {
        if (!graph_rule_is_laid(rule)) {
            continue;
        }
        terms += rule->term_count;
        graph_rule_parts(arena, layout, rule, parts);
        for (size_t i = 0; i < parts->count; i++) {
            uint16_t cells[2];
            layout->cell_count += graph_part_cells(parts->items[i], cells);
            layout->long_cells |= parts->items[i].number > UINT8_MAX;
        }
    }
    while (layout->mask_bits < terms) {
        layout->mask_bits *= 2;
    }
    layout->cell_count++;
    layout->action_count += terms + 1;
    layout->mask_count += mask_count_of(layout, list);
}

static bool has_end_rule(const Graph *graph, uint32_t motion) {
    for (uint32_t at = GRAPH_NONE; (at = graph_next_rule(graph, motion, at)) != GRAPH_NONE;) {
        if (graph->rules[at].trigger == GRAPH_ON_END && graph->rules[at].fate == GRAPH_RULE_LIVE) {
            return true;
        }
    }
    return false;
}

const RuleLayout *graph_lay_out_rules(Arena *arena, const Graph *graph) {
    RuleLayout *layout = ARENA_NEW(arena, RuleLayout);
    bool names_no_event = graph->event_count > 0 && graph->events[0].number == 0;
    layout->graph = graph;
    layout->shape = graph_shape(graph);
    layout->shape.fill_length = (uint8_t)graph->blend;
    layout->events = names_no_event ? graph->events + 1 : graph->events;
    layout->event_count = graph->event_count - names_no_event;
    layout->has_event_list = layout->event_count > 0 &&
                             layout->events[layout->event_count - 1].number != layout->event_count;
    layout->has_buffers = graph_has_buffers(graph);
    layout->idle_ends = has_end_rule(graph, graph->idle);
    layout->flag_groups = (graph->flag_count + ANIMC_GROUP_FLAGS - 1) / ANIMC_GROUP_FLAGS;
    layout->mask_bits = 8;
    RuleParts parts = {0};
    size_list(arena, layout, graph_rule_list(graph, GRAPH_NONE), &parts);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        size_list(arena, layout, graph_rule_list(graph, i), &parts);
    }
    layout->table_fits =
        layout->mask_bits <= GRAPH_MAX_MASK_BITS && layout->mask_count <= GRAPH_MAX_TABLE_CELLS;
    return layout;
}

GraphDispatch graph_choose_rule_dispatch(const RuleLayout *layout, GraphDispatch asked) {
    if (asked == GRAPH_DISPATCH_SWITCH) {
        return asked;
    }
    bool wants_table =
        asked == GRAPH_DISPATCH_TABLE ||
        (asked == GRAPH_DISPATCH_AUTO && layout->mask_count <= GRAPH_AUTO_TABLE_CELLS);
    return wants_table && layout->table_fits ? GRAPH_DISPATCH_TABLE : GRAPH_DISPATCH_PACKED;
}

uint64_t graph_rule_data_size(const RuleLayout *layout, GraphDispatch dispatch) {
    uint64_t motions = layout->graph->motion_count;
    uint64_t size = RULE_GRAPH_BYTES + motions * sizeof(animc_motion_info);
    size += layout->has_event_list ? (layout->event_count + 1) * sizeof(uint32_t) : 0;
    size += layout->has_buffers ? layout->event_count + 2 : 0;
    if (dispatch == GRAPH_DISPATCH_PACKED) {
        size += motions * POINTER_BYTES + layout->cell_count * (layout->long_cells ? 2 : 1);
    } else if (dispatch == GRAPH_DISPATCH_TABLE) {
        size += motions * (TABLE_LIST_BYTES + sizeof(animc_rule_watch)) +
                (layout->mask_count + motions) * (layout->mask_bits / 8) +
                layout->action_count * sizeof(animc_action);
    }
    return size;
}
