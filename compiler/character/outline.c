// Follows includes, and sorts statements by what they declare.
#include "character/outline.h"

#include "base/diag.h"
#include "base/symbols.h"
#include "base/system/files.h"
#include "base/system/path.h"

#include <inttypes.h>
#include <string.h>

typedef struct Outliner {
    Context *context;
    CharacterOutline *outline;
    Names identities; // of the files read so far
    VEC(bool) is_open;
    unsigned depth;
} Outliner;

static void add_file(Outliner *outliner, const Source *source, const Origin *origin);

int64_t character_integer(Context *context, CharacterWord word, const char *what, int64_t least,
                          int64_t most) {
    int64_t value = 0;
    if (word.is_quoted || !str_to_integer(word.text, &value)) {
        diag_error(context, word.span, "bad-number", "%s must be a whole number", what);
        return least;
    }
    if (value < least || value > most) {
        diag_error(context, word.span, "out-of-range", "%s must be from %" PRId64 " to %" PRId64,
                   what, least, most);
        return value < least ? least : most;
    }
    return value;
}

static void report_missing(Context *context, const char *folder, CharacterWord path) {
    Arena *arena = context->arena;
    diag_error(context, path.span, "missing-file", "cannot find '%.*s'", STR_ARG(path.text));
    diag_note(context, (Span){0}, "a path starts from the folder of the file that holds it");
    const char *written = str_copy(arena, path.text);
    const char *name = path_name(written);
    Str subfolder = {written, (size_t)(name - written)};
    const Names *entries = files_list(
        context,
        subfolder.length > 0 ? path_join(arena, folder, str_copy(arena, subfolder)) : folder);
    Names paths = {0};
    for (uint32_t i = 0; i < entries->list.count; i++) {
        const char *near = str_format(arena, "%.*s%s", STR_ARG(subfolder), names_text(entries, i));
        names_add(arena, &paths, str_of(near), NULL);
    }
    diag_suggest(context, &paths, path.text);
}

const char *character_find_path(Context *context, CharacterWord path) {
    const char *folder = path_folder(context->arena, path.span.source->path);
    const char *found = str_copy(context->arena, path.text);
    Lookup lookup = LOOKUP_FOUND;
    if (path.text.length == 0) {
        lookup = LOOKUP_MISSING;
    } else if (!path_is_absolute(found) || files_kind(context, found) == FILE_MISSING) {
        lookup = files_find(context, folder, path.text, CHARACTER_HOME_ENCODING, path.span, &found);
    }
    if (lookup == LOOKUP_MISSING) {
        report_missing(context, folder, path);
    }
    if (lookup != LOOKUP_FOUND) {
        return NULL;
    }
    symbol_refer(context, SYMBOL_FILE, str_of(found), path.span);
    return found;
}

// A file that two includes reach stands only where it is first included.
static void include(Outliner *outliner, CharacterWord path) {
    Context *context = outliner->context;
    const char *found = character_find_path(context, path);
    uint32_t earlier =
        found == NULL ? NAME_NONE
                      : names_find(&outliner->identities, str_of(files_identity(context, found)));
    const Source *source = NULL;
    if (earlier != NAME_NONE) {
        if (outliner->is_open.items[earlier]) {
            diag_error(context, path.span, "include-cycle", "'%.*s' includes itself",
                       STR_ARG(path.text));
        }
        return;
    }
    if (found != NULL && outliner->depth > CHARACTER_MAX_INCLUDE_DEPTH) {
        diag_error(context, path.span, "too-deep", "includes nest more than %d deep",
                   CHARACTER_MAX_INCLUDE_DEPTH);
    } else if (found != NULL) {
        source = character_source_load(context, found, path.span);
    }
    if (source == NULL) {
        outliner->outline->is_incomplete = true;
        return;
    }
    Origin *origin = ARENA_NEW(context->arena, Origin);
    origin->site = path.span;
    add_file(outliner, source, origin);
}

static void keep_once(Context *context, const CharacterStatement **kept,
                      const CharacterStatement *statement) {
    if (*kept == NULL) {
        *kept = statement;
        return;
    }
    diag_error(context, statement->keyword.span, "duplicate", "a character has only one '%.*s'",
               STR_ARG(statement->keyword.text));
    diag_note(context, (*kept)->span, "the first is here");
}

// False if the name is absent or taken.
static bool declare(Context *context, Declarations *declarations, SymbolKind kind,
                    CharacterStatement *statement, CharacterWord name) {
    if (!character_has(name)) {
        return false;
    }
    bool added = false;
    uint32_t number = names_add(context->arena, &declarations->names, name.text, &added);
    if (!added) {
        diag_error(context, name.span, "duplicate", "the %.*s '%.*s' is declared twice",
                   STR_ARG(statement->keyword.text), STR_ARG(name.text));
        diag_note(context, declarations->words.items[number].span, "the first is here");
        return false;
    }
    VEC_PUSH(context->arena, &declarations->statements, statement);
    VEC_PUSH(context->arena, &declarations->words, name);
    Symbol *symbol = symbol_define(context, kind, name.text, name.span);
    if (symbol != NULL) {
        symbol->extent = statement->span;
    }
    return true;
}

static void append_words(Arena *arena, CharacterWords *list, const CharacterWords *words) {
    for (size_t i = 0; i < words->count; i++) {
        VEC_PUSH(arena, list, words->items[i]);
    }
}

static void add_setting(Context *context, CharacterOutline *outline,
                        CharacterStatement *statement) {
    bool is_mask = str_is(statement->keyword.text, "mask");
    if (!is_mask && !str_is(statement->keyword.text, "additive")) {
        VEC_PUSH(context->arena, &outline->settings, statement);
    } else if (statement->is_broken ||
               (is_mask ? statement->items.count : statement->words.count) == 0) {
        diag_error(context, statement->span, "syntax", "expected %s",
                   is_mask ? "'mask NAME = BONE, ...'" : "'additive CLIP, ...'");
    } else if (is_mask) {
        declare(context, &outline->masks, SYMBOL_MASK, statement, statement->name);
    } else {
        VEC_PUSH(context->arena, &outline->additives, statement);
    }
}

static void add_declaration(Context *context, CharacterOutline *outline,
                            CharacterStatement *statement) {
    if (statement->kind == CHARACTER_MOTION) {
        declare(context, &outline->motions, SYMBOL_MOTION, statement, statement->name);
    } else if (statement->kind == CHARACTER_GROUP) {
        declare(context, &outline->groups, SYMBOL_GROUP, statement, statement->name);
    } else if (statement->kind == CHARACTER_FLAG) {
        for (size_t i = 0; i < statement->words.count; i++) {
            declare(context, &outline->flags, SYMBOL_FLAG, statement, statement->words.items[i]);
        }
    }
    for (size_t i = 0; i < statement->items.count; i++) {
        CharacterItem item = statement->items.items[i];
        if (declare(context, &outline->events, SYMBOL_EVENT, statement, item.name)) {
            VEC_PUSH(context->arena, &outline->event_items, item);
        }
    }
}

static const CharacterStatement **single_slot(CharacterOutline *outline,
                                              CharacterStatementKind kind) {
    switch (kind) {
    case CHARACTER_MODEL:
        return &outline->model;
    case CHARACTER_SPRITES:
        return &outline->sprites;
    case CHARACTER_GRAPH:
        return &outline->graph;
    case CHARACTER_RATE:
        return &outline->rate;
    case CHARACTER_BLEND:
        return &outline->blend;
    case CHARACTER_START:
        return &outline->start;
    default:
        return NULL;
    }
}

static void add_statement(Outliner *outliner, CharacterStatement *statement) {
    Context *context = outliner->context;
    CharacterOutline *outline = outliner->outline;
    const CharacterStatement **slot = single_slot(outline, statement->kind);
    bool names_file = statement->kind <= CHARACTER_SELECTOR;
    if (names_file && statement->words.count == 0) {
        outline->is_incomplete |=
            statement->kind == CHARACTER_INCLUDE || statement->kind == CHARACTER_GRAPH;
        outline->lacks_a_part = true;
    } else if (slot != NULL) {
        if (statement->words.count > 0 && (names_file || !statement->is_broken)) {
            keep_once(context, slot, statement);
        }
    } else if (statement->kind == CHARACTER_INCLUDE) {
        include(outliner, statement->words.items[0]);
    } else if (statement->kind == CHARACTER_ANIMATIONS) {
        append_words(context->arena, &outline->animations, &statement->words);
    } else if (statement->kind == CHARACTER_SELECTOR) {
        append_words(context->arena, &outline->selectors, &statement->words);
    } else if (statement->kind == CHARACTER_SETTING) {
        add_setting(context, outline, statement);
    } else if (statement->kind == CHARACTER_FROM) {
        VEC_PUSH(context->arena, &outline->shared_rules, statement);
    } else {
        add_declaration(context, outline, statement);
    }
}

static void add_file(Outliner *outliner, const Source *source, const Origin *origin) {
    Context *context = outliner->context;
    uint32_t number = names_add(context->arena, &outliner->identities,
                                str_of(files_identity(context, source->path)), NULL);
    VEC_PUSH(context->arena, &outliner->is_open, true);
    const CharacterSyntax *syntax = character_parse(context, source, origin);
    VEC_PUSH(context->arena, &outliner->outline->files, syntax);
    outliner->outline->has_errors |= syntax->has_errors;
    outliner->depth++;
    for (size_t i = 0; i < syntax->statements.count; i++) {
        add_statement(outliner, syntax->statements.items[i]);
    }
    outliner->depth--;
    outliner->is_open.items[number] = false;
}

// Either may stand in a group or after "from", so one name cannot be both.
static void check_group_names(Context *context, const CharacterOutline *outline) {
    for (size_t i = 0; i < outline->groups.words.count; i++) {
        CharacterWord group = outline->groups.words.items[i];
        uint32_t motion = names_find(&outline->motions.names, group.text);
        if (motion != NAME_NONE) {
            diag_error(context, group.span, "duplicate", "the group '%.*s' has a motion's name",
                       STR_ARG(group.text));
            diag_note(context, outline->motions.words.items[motion].span, "the motion is here");
        }
    }
}

const CharacterOutline *character_outline(Context *context, const Source *source) {
    Outliner outliner = {.context = context,
                         .outline = ARENA_NEW(context->arena, CharacterOutline)};
    size_t earlier_errors = diag_error_count(context);
    outliner.outline->source = source;
    add_file(&outliner, source, NULL);
    check_group_names(context, outliner.outline);
    outliner.outline->has_errors |= diag_error_count(context) > earlier_errors;
    return outliner.outline;
}
