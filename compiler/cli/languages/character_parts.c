// Hands a command to each part of a character, through the row of that part's own language.
// A character with one part therefore behaves just as that part does alone.
#include "character/review/layers.h"
#include "character/review/shown.h"
#include "character/review/sprites.h"
#include "cli/languages/character.h"
#include "cli/languages/graph_build.h"
#include "cli/languages/graph_review.h"
#include "cli/languages/sprite.h"
#include "render/pictures.h"

#include <string.h>

const CharacterPart character_parts[PART_COUNT] = {
    [PART_GRAPH] = {"graph", &moa_language},
    [PART_MODEL] = {"model", &model_language},
    [PART_SPRITES] = {"sprites", &sprite_language},
    [PART_SELECTOR] = {"selector", &selector_language},
};

const Character *character_packed(const CharacterAsset *asset) {
    return character_pack(asset->job.context, asset->character, &asset->settings) ? asset->character
                                                                                  : NULL;
}

// The part as its language's asset, or NULL. The model and the sprites need a packed character.
static const void *part_of(const Character *character, int part) {
    if (character == NULL) {
        return NULL;
    }
    const void *const assets[PART_COUNT] = {character->graph, character->model, character->cells,
                                            character->selector};
    return assets[part];
}

static size_t count_parts(const Character *character) {
    size_t count = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        count += part_of(character, part) != NULL;
    }
    return count;
}

static ReviewedGraph reviewed_graph(const Character *character) {
    return character != NULL ? (ReviewedGraph){character->graph, character->chosen}
                             : (ReviewedGraph){0};
}

// The job of a command, with the options of the character's file.
static Job job_of(Job job, const CharacterAsset *asset) {
    return (Job){job.context, asset->job.options};
}

// ---- Commands that speak of one part ----

// PART_GRAPH or PART_SELECTOR. PART_COUNT after reporting that the character lacks it.
static int playing_part(Job job, const CharacterAsset *asset, const char *command) {
    const Character *character = asset->character;
    const char *asked = option_text(job.options, "--part", NULL);
    for (int part = PART_GRAPH; part < PART_COUNT; part += PART_SELECTOR - PART_GRAPH) {
        if (part_of(character, part) != NULL &&
            (asked == NULL || strcmp(asked, character_parts[part].name) == 0)) {
            return part;
        }
    }
    diag_trouble(job.context, "usage", "%s needs a graph or a selector, and %s", command,
                 asked != NULL
                     ? str_format(job.context->arena, "--part %s names neither here", asked)
                     : "this character has neither");
    return PART_COUNT;
}

void character_run(Job job, const void *asset, const Source *input, Stream *out) {
    const CharacterAsset *loaded = asset;
    int part = playing_part(job, loaded, "run");
    if (part != PART_COUNT) {
        character_parts[part].language->run(job_of(job, loaded), part_of(loaded->character, part),
                                            input, out);
    }
}

void character_draw(Job job, const void *asset, Diagram *diagram) {
    const CharacterAsset *loaded = asset;
    int part = playing_part(job, loaded, "graph");
    if (part == PART_GRAPH) {
        graph_draw(job, reviewed_graph(loaded->character), diagram);
    } else if (part == PART_SELECTOR) {
        selector_language.graph(job_of(job, loaded), loaded->character->selector, diagram);
    }
}

void character_explain(Job job, const void *asset, const char *const *words, size_t count,
                       Buf *out) {
    const CharacterAsset *loaded = asset;
    bool asks_selector =
        option_flag(job.options, "--animation") && loaded->character->selector != NULL;
    int part = asks_selector ? PART_SELECTOR : playing_part(job, loaded, "explain");
    if (part != PART_COUNT) {
        character_parts[part].language->explain(
            job_of(job, loaded), part_of(loaded->character, part), words, count, out);
    }
}

void character_explain_input(Job job, const void *asset, const Source *input, Buf *out) {
    const CharacterAsset *loaded = asset;
    int part = playing_part(job, loaded, "explain");
    if (part != PART_COUNT) {
        character_parts[part].language->explain_input(job_of(job, loaded),
                                                      part_of(loaded->character, part), input, out);
    }
}

// ---- Commands that take in every part ----

void character_stats(Job job, const void *asset, Costs *costs) {
    Arena *arena = job.context->arena;
    const Character *character = character_packed(asset);
    for (int part = 0; part < PART_COUNT; part++) {
        Costs own = {0};
        if (part_of(character, part) == NULL) {
            continue;
        }
        character_parts[part].language->stats(job_of(job, asset), part_of(character, part), &own);
        for (size_t i = 0; i < own.count; i++) {
            if (count_parts(character) > 1) {
                own.items[i].what =
                    str_format(arena, "%s: %s", character_parts[part].name, own.items[i].what);
            }
            VEC_PUSH(arena, costs, own.items[i]);
        }
    }
    if (character != NULL) {
        character_pose_costs(arena, character, costs);
    }
}

// A part's own JSON becomes a member of the character's.
static void put_member(Buf *out, const char *key, Str json) {
    buf_printf(out, "%s\n  \"%s\": ", out->data[out->length - 1] == '{' ? "" : ",", key);
    for (size_t i = 0; i + 1 < json.length; i++) {
        buf_char(out, json.data[i]);
        buf_put(out, json.data[i] == '\n' ? "  " : "");
    }
}

void character_dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    const Character *character = character_packed(asset);
    const char *asked = option_text(job.options, "--part", NULL);
    bool has_sections = asked == NULL && count_parts(character) > 1;
    size_t dumped = 0;
    buf_put(out, has_sections && format == DUMP_JSON ? "{" : "");
    for (int part = 0; part < PART_COUNT; part++) {
        if (part_of(character, part) == NULL ||
            (asked != NULL && strcmp(asked, character_parts[part].name) != 0)) {
            continue;
        }
        Buf own = buf_new(job.context->arena);
        character_parts[part].language->dump(job_of(job, asset), part_of(character, part), format,
                                             &own);
        if (has_sections && format == DUMP_JSON) {
            put_member(out, character_parts[part].name, buf_str(&own));
            continue;
        }
        if (has_sections) {
            buf_printf(out, "%s==== %s ====\n", dumped > 0 ? "\n" : "", character_parts[part].name);
        }
        buf_append(out, buf_str(&own));
        dumped++;
    }
    buf_put(out, has_sections && format == DUMP_JSON ? "\n}\n" : "");
    if (character != NULL && asked != NULL && dumped == 0) {
        diag_trouble(job.context, "usage", "this character has no %s", asked);
    }
}

static void diff_graphs(Job job, const CharacterAsset *old, const CharacterAsset *new,
                        Changes *changes) {
    const Character *before = old->character;
    const Character *after = new->character;
    graph_diff(job.context->arena, reviewed_graph(before), reviewed_graph(after), changes);
    // A model's own diff takes in the clips of its motions, and sprites have no keys.
    bool is_covered = (before->model != NULL && after->model != NULL) ||
                      (before->sprite != NULL && before->poses == NULL && after->poses == NULL);
    if (!is_covered) {
        graph_diff_keys(job, (GraphVersion){reviewed_graph(before), old->job, before->poses},
                        (GraphVersion){reviewed_graph(after), new->job, after->poses}, changes);
    }
}

// Each language's diff takes an empty list, since it judges by what it finds there.
static void join_changes(Arena *arena, const Changes *own, Changes *changes) {
    changes->most_listed =
        own->most_listed > changes->most_listed ? own->most_listed : changes->most_listed;
    for (size_t i = 0; i < own->list.count; i++) {
        changes_add(arena, changes, own->list.items[i]);
    }
    for (size_t i = 0; i < own->notes.count; i++) {
        VEC_PUSH(arena, &changes->notes, own->notes.items[i]);
    }
    changes->omitted += own->omitted;
    changes->undecided = changes->undecided != NULL ? changes->undecided : own->undecided;
}

// Beside a graph, `run` needs telling that an input is the selector's.
static void aim_at_selector(Arena *arena, Changes *changes) {
    for (Change *change = changes->list.items; change < changes->list.items + changes->list.count;
         change++) {
        if (change->input != NULL) {
            change->options =
                str_format(arena, "--part selector%s%s", change->options != NULL ? " " : "",
                           change->options != NULL ? change->options : "");
        }
    }
}

void character_diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    Arena *arena = job.context->arena;
    const Character *before = character_packed(old_asset);
    const Character *after = character_packed(new_asset);
    // A retimed tag comes before what it does to the rules.
    static const int order[PART_COUNT] = {PART_SPRITES, PART_GRAPH, PART_MODEL, PART_SELECTOR};
    for (size_t i = 0; i < PART_COUNT && before != NULL && after != NULL; i++) {
        int part = order[i];
        const void *old = part_of(before, part);
        const void *new = part_of(after, part);
        Changes own = {0};
        if ((old == NULL) != (new == NULL)) {
            const char *kind = str_format(arena, "a %s", character_parts[part].language->name);
            changes_add(arena, &own,
                        (Change){character_parts[part].name, old ? kind : NULL, new ? kind : NULL,
                                 NULL, NULL});
        } else if (old != NULL && part == PART_GRAPH) {
            diff_graphs(job, old_asset, new_asset, &own);
        } else if (old != NULL) {
            character_parts[part].language->diff(job_of(job, new_asset), old, new, &own);
        }
        if (part == PART_SPRITES) {
            character_sprites_diff(arena, before, after, &own);
            character_shown_diff(arena, before, after, &own);
        } else if (part == PART_SELECTOR && (before->graph != NULL || after->graph != NULL)) {
            aim_at_selector(arena, &own);
        }
        join_changes(arena, &own, changes);
    }
    if (before != NULL && after != NULL) {
        character_layers_diff(arena, before, after, changes);
    }
}

void character_report(Job job, const void *asset, const void *old_asset, const Source *input,
                      Page *page) {
    Arena *arena = job.context->arena;
    const Character *character = character_packed(asset);
    const Character *old = old_asset != NULL ? character_packed(old_asset) : NULL;
    int input_part = input != NULL ? playing_part(job, asset, "--input") : PART_COUNT;
    for (int part = 0; part < PART_COUNT; part++) {
        const Source *own_input = part == input_part ? input : NULL;
        Page own = {0};
        if (part_of(character, part) == NULL) {
            continue;
        }
        if (part == PART_GRAPH) {
            graph_write_report(job, reviewed_graph(character), reviewed_graph(old), own_input,
                               &own);
        } else if (part == PART_SPRITES && character->graph != NULL) {
            character_sprites_report(arena, character, old, &own);
        } else {
            character_parts[part].language->report(job_of(job, asset), part_of(character, part),
                                                   part_of(old, part), own_input, &own);
        }
        if (part == PART_GRAPH && character->model == NULL && character->poses != NULL) {
            pictures_of_clips(job.context, character->poses, old != NULL ? old->poses : NULL, &own);
        }
        for (size_t i = 0; i < own.blocks.count; i++) {
            VEC_PUSH(arena, &page->blocks, own.blocks.items[i]);
        }
    }
}
