#include "character/review/sprites.h"

#include "sprite/review/report.h"

#include <string.h>

enum { MOST_MOTIONS_PICTURED = 256 };

// One motion of one version.
typedef struct ShownMotion {
    const Graph *graph;
    const GraphMotion *motion;
    const Flipbook *book;
} ShownMotion;

static bool shows_sprites(const Character *character) {
    return character && character->cells && character->graph;
}

// False if there is no such motion, or it shows no sprite.
static bool find_motion(const Character *character, const char *name, ShownMotion *shown) {
    uint32_t number = shows_sprites(character)
                          ? names_find(&character->graph->motion_names, str_of(name))
                          : NAME_NONE;
    if (number == NAME_NONE) {
        return false;
    }
    *shown = (ShownMotion){character->graph, &character->graph->motions[number],
                           &character->cells->books[number]};
    return shown->book->cells.count != 0;
}

// ---- The diff ----

static bool has_same_timing(const Flipbook *a, const Flipbook *b) {
    bool is_same = a->cells.count == b->cells.count;
    for (size_t i = 0; is_same && i < a->cells.count; i++) {
        is_same = a->cells.items[i].end == b->cells.items[i].end;
    }
    return is_same;
}

static uint32_t last_tick(const ShownMotion *shown, const GraphRule *rule) {
    return rule->last < shown->motion->frames ? rule->last : shown->motion->frames - 1;
}

static const char *range_text(Arena *arena, const char *noun, size_t first, size_t last) {
    return first == last ? str_format(arena, "%s %zu", noun, first)
                         : str_format(arena, "%ss %zu..%zu", noun, first, last);
}

static const char *cells_text(Arena *arena, const ShownMotion *shown, const GraphRule *rule) {
    const SpriteCell *cells = shown->book->cells.items;
    size_t count = shown->book->cells.count;
    return range_text(arena, "cell", sprite_cell_among(cells, count, rule->first),
                      sprite_cell_among(cells, count, last_tick(shown, rule)));
}

static void compare_rule(Arena *arena, const ShownMotion *was, const GraphRule *old_rule,
                         const ShownMotion *now, const GraphRule *rule, Changes *changes) {
    if (rule->first == 0 && rule->last == GRAPH_ALWAYS) {
        return;
    }
    const char *subject =
        str_format(arena, "%s, the rule '%.*s'", now->motion->name, STR_ARG(span_text(rule->span)));
    const char *old_frames = range_text(arena, "frame", old_rule->first, last_tick(was, old_rule));
    const char *frames = range_text(arena, "frame", rule->first, last_tick(now, rule));
    const char *old_cells = cells_text(arena, was, old_rule);
    const char *cells = cells_text(arena, now, rule);
    if (old_rule->first != rule->first || old_rule->last != rule->last) {
        changes_add(arena, changes,
                    (Change){.subject = str_format(arena, "%s follows the art", subject),
                             .before = old_frames,
                             .after = frames});
    } else if (strcmp(old_cells, cells) != 0 && changes->notes.count < CHANGES_MOST_LISTED) {
        VEC_PUSH(
            arena, &changes->notes,
            str_format(
                arena,
                "%s counts frames, so its window did not follow the art: it was on %s and is on %s",
                subject, old_cells, cells));
    }
}

// A rule that was edited is no consequence of the art, so only rules of equal text are compared.
static void compare_rules(Arena *arena, const ShownMotion *was, const ShownMotion *now,
                          Changes *changes) {
    const GraphRule *old_rules = was->graph->rules + was->motion->first_rule;
    uint32_t *by_text = ARENA_ARRAY(arena, uint32_t, was->motion->rule_count);
    Names texts = {0};
    for (uint32_t i = 0; i < was->motion->rule_count; i++) {
        by_text[names_add(arena, &texts, span_text(old_rules[i].span), NULL)] = i;
    }
    for (uint32_t i = 0; i < now->motion->rule_count; i++) {
        const GraphRule *rule = &now->graph->rules[now->motion->first_rule + i];
        uint32_t text = names_find(&texts, span_text(rule->span));
        if (text != NAME_NONE) {
            compare_rule(arena, was, &old_rules[by_text[text]], now, rule, changes);
        }
    }
}

void character_sprites_diff(Arena *arena, const Character *old_character,
                            const Character *new_character, Changes *changes) {
    for (uint32_t i = 0;
         shows_sprites(new_character) && i < new_character->declared_graph->motion_count; i++) {
        const char *name = new_character->graph->motions[i].name;
        ShownMotion was;
        ShownMotion now;
        if (find_motion(old_character, name, &was) && find_motion(new_character, name, &now) &&
            !has_same_timing(was.book, now.book)) {
            compare_rules(arena, &was, &now, changes);
        }
    }
}

// ---- The report ----

// A cell is pictured with every box and cue of any of its ticks.
static const SpriteStrip *strip_of(Arena *arena, const Character *character,
                                   const ShownMotion *shown) {
    const SpriteCell *cells = shown->book->cells.items;
    size_t count = shown->book->cells.count;
    SpriteStrip *strip = sprite_strip_new(arena, character->sprite, cells, count);
    for (uint32_t i = 0; i < shown->motion->box_count; i++) {
        const GraphBox *box = &shown->motion->boxes[i];
        StripBox drawn = {shown->graph->box_kinds[box->kind].name,
                          {box->x, box->y, box->w, box->h}};
        size_t last = sprite_cell_among(cells, count, box->last);
        for (size_t cell = sprite_cell_among(cells, count, box->first);
             !box->bone_name && cell <= last; cell++) {
            VEC_PUSH(arena, &strip->boxes[cell], drawn);
        }
    }
    for (uint32_t i = 0; i < shown->motion->cue_count; i++) {
        const GraphCue *cue = &shown->motion->cues[i];
        const char **text = &strip->cues[sprite_cell_among(cells, count, cue->frame)];
        *text = str_format(arena, "%s%s%s", *text, **text ? ", " : "",
                           shown->graph->cues[cue->cue].name);
    }
    return strip;
}

void character_sprites_report(Arena *arena, const Character *character,
                              const Character *old_character, Page *page) {
    StripPage strips = {.page = page};
    for (uint32_t i = 0; shows_sprites(character) && i < character->declared_graph->motion_count &&
                         i < MOST_MOTIONS_PICTURED;
         i++) {
        const char *name = character->graph->motions[i].name;
        ShownMotion was;
        ShownMotion now;
        if (find_motion(character, name, &now)) {
            sprite_report_strip(
                arena, str_format(arena, "Cells of %s", name), strip_of(arena, character, &now),
                find_motion(old_character, name, &was) ? strip_of(arena, old_character, &was)
                                                       : NULL,
                &strips);
        }
    }
}
