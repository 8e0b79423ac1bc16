// Character files (.animc) as the commands see them.
#ifndef ANIMC_CLI_LANGUAGES_CHARACTER_H
#define ANIMC_CLI_LANGUAGES_CHARACTER_H

#include "character/character.h"
#include "cli/language.h"

extern const Language character_language;
extern const Language moa_language;
extern const Language model_language;
extern const Language selector_language;

enum { PART_GRAPH, PART_MODEL, PART_SPRITES, PART_SELECTOR, PART_COUNT };

typedef struct CharacterPart {
    const char *name;
    const Language *language;
} CharacterPart;

extern const CharacterPart character_parts[PART_COUNT];

typedef struct CharacterAsset {
    Character *character; // it is packed when a command first needs that
    CharacterSettings settings;
    Job job; // with the file's own settings among its options
} CharacterAsset;

// ---- character_options.c ----

// Every build option of a part's language is also a statement: `tolerance 0.001` stands for
// `--tolerance 0.001`. This gives the job's options with the file's added. An option on the command
// line replaces the file's, except that roots add up. A faulty statement is reported and left out.
const Options *character_options(Job job, const CharacterOutline *outline);

// The words that can start such a statement, for an editor's completion.
Names character_setting_names(Arena *arena);

// ---- character_parts.c ----

// The part that `run`, `explain` and `graph` speak of is the graph, unless there is none or --part
// says otherwise. `diff`, `dump`, `report` and --stats take in every part.
void character_stats(Job job, const void *asset, Costs *costs);
void character_run(Job job, const void *asset, const Source *input, Stream *out);
void character_dump(Job job, const void *asset, DumpFormat format, Buf *out);
void character_diff(Job job, const void *old_asset, const void *new_asset, Changes *changes);
void character_draw(Job job, const void *asset, Diagram *diagram);
void character_explain(Job job, const void *asset, const char *const *words, size_t count,
                       Buf *out);
void character_explain_input(Job job, const void *asset, const Source *input, Buf *out);
void character_report(Job job, const void *asset, const void *old_asset, const Source *input,
                      Page *page);

// The character, packed; NULL after an error.
const Character *character_packed(const CharacterAsset *asset);

#endif
