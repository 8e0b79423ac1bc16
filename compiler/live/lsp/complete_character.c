// What may come next in a character file, going by the statement's last keyword.
#include "live/lsp/complete.h"

#include "cli/languages/character.h"
#include "live/lsp/spelling.h"

#define MOTIONS_AND_GROUPS (SYMBOL_BIT(SYMBOL_MOTION) | SYMBOL_BIT(SYMBOL_GROUP))

static const char top_keywords[] =
    "motion from event flag group model animations sprites graph selector include rate blend start "
    "mask additive";
static const char motion_keywords[] = "on in if clip frames speed loop root cue box";
static const char rule_keywords[] = "on in if except -> and or at blend cut restart hold";

// A word that starts a part of a statement, and what follows it. `statement` is NULL for any.
typedef struct Opener {
    const char *statement;
    const char *word;
    uint32_t kinds;
    const char *keywords;
} Opener;

static const Opener openers[] = {
    {NULL, "->", SYMBOL_BIT(SYMBOL_MOTION), NULL},
    {NULL, "on", SYMBOL_BIT(SYMBOL_EVENT), "none end"},
    {NULL, "if", SYMBOL_BIT(SYMBOL_FLAG), "not"},
    {NULL, "and", SYMBOL_BIT(SYMBOL_FLAG), "not"},
    {NULL, "or", SYMBOL_BIT(SYMBOL_FLAG), "not"},
    {NULL, "not", SYMBOL_BIT(SYMBOL_FLAG), NULL},
    {NULL, "(", SYMBOL_BIT(SYMBOL_FLAG), "not"},
    {NULL, "in", 0, "cells"},
    {NULL, "at", 0, "cell"},
    {"from", "from", MOTIONS_AND_GROUPS, "all"},
    {"from", "except", MOTIONS_AND_GROUPS, NULL},
    {"group", "=", MOTIONS_AND_GROUPS, NULL},
    {"start", "start", SYMBOL_BIT(SYMBOL_MOTION), NULL},
    {"motion", "motion", SYMBOL_BIT(SYMBOL_CLIP), NULL},
    {"clip", "clip", SYMBOL_BIT(SYMBOL_CLIP), NULL},
    {"additive", "additive", SYMBOL_BIT(SYMBOL_CLIP), NULL},
    {"root", "root", SYMBOL_BIT(SYMBOL_BONE), NULL},
    {"mask", "=", SYMBOL_BIT(SYMBOL_BONE), NULL},
    {"mask", "except", SYMBOL_BIT(SYMBOL_BONE), NULL},
    {"box", "=", SYMBOL_BIT(SYMBOL_BONE), NULL},
    {"box", "box", SYMBOL_BIT(SYMBOL_BOX), NULL},
    {"cue", "cue", SYMBOL_BIT(SYMBOL_CUE), NULL},
    {"cue", ",", SYMBOL_BIT(SYMBOL_CUE), NULL},
    {"loop", "loop", 0, "once repeat roundtrip still"},
};

static const char *const path_statements[] = {"include", "model",      "animations", "sprites",
                                              "graph",   "selector",   "clips",      "events",
                                              "bones",   "conditions", "roots"};

// The statement that the cursor is in, as far as it goes.
typedef struct PartialStatement {
    bool is_in_motion;
    Str first; // its first and last whole token; empty if it has none
    Str last;
    const Opener *opener; // the last one so far
    bool follows_opener;  // nothing stands between it and the cursor, or a comma does
} PartialStatement;

static const Opener *find_opener(Str statement, Str word) {
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        if (str_is(word, openers[i].word) &&
            (!openers[i].statement || str_is(statement, openers[i].statement))) {
            return &openers[i];
        }
    }
    return NULL;
}

static void add_token(PartialStatement *statement, Str word) {
    if (str_is(word, "{") || str_is(word, "}")) {
        *statement = (PartialStatement){.is_in_motion = str_is(word, "{")};
    } else if (str_is(word, "\n") && !str_is(statement->last, ",")) {
        *statement = (PartialStatement){.is_in_motion = statement->is_in_motion};
    } else if (!str_is(word, "\n")) {
        statement->first = statement->first.length > 0 ? statement->first : word;
        statement->last = word;
        const Opener *opener = find_opener(statement->first, word);
        statement->opener = opener ? opener : statement->opener;
        statement->follows_opener = opener || (statement->opener && str_is(word, ","));
    }
}

// Every build option is a statement too.
static const char *top_words(Arena *arena) {
    Buf words = buf_new(arena);
    buf_put(&words, top_keywords);
    Names settings = character_setting_names(arena);
    for (uint32_t i = 0; i < settings.list.count; i++) {
        buf_printf(&words, " %s", names_text(&settings, i));
    }
    return buf_text(&words);
}

static void expect_after(Arena *arena, const PartialStatement *statement, Expected *expected) {
    for (size_t i = 0; i < COUNT_OF(path_statements); i++) {
        if (str_is(statement->first, path_statements[i])) {
            expected->kinds = SYMBOL_BIT(SYMBOL_FILE);
            return;
        }
    }
    if (statement->first.length == 0) {
        expected->keywords = statement->is_in_motion ? motion_keywords : top_words(arena);
    } else if (statement->follows_opener) {
        expected->kinds = statement->opener->kinds;
        expected->keywords = statement->opener->keywords;
    } else if (str_is(statement->first, "event")) {
        expected->keywords = "buffer";
    } else if (str_is(statement->first, "cue") || str_is(statement->first, "box")) {
        expected->keywords = str_is(statement->first, "cue") ? "at" : "in";
    } else if (str_is(statement->first, "from") || find_opener(str_of(""), statement->first)) {
        expected->keywords = rule_keywords;
    }
}

Expected lsp_expected_in_character(Arena *arena, const Source *before) {
    Expected expected = {.start = before->length};
    PartialStatement statement = {0};
    for (CharacterToken token = character_lex(before, 0); token.kind != CHARACTER_TOKEN_END_OF_FILE;
         token = character_lex(before, token.offset + token.length)) {
        Str word = {before->text + token.offset, token.length};
        bool touches_cursor = token.offset + token.length == before->length;
        if (touches_cursor && token.kind == CHARACTER_TOKEN_COMMENT) {
            return expected;
        }
        if (touches_cursor &&
            (token.kind == CHARACTER_TOKEN_OPEN_QUOTE || lsp_is_word_byte(word.data[0]))) {
            expected.is_in_quotes = token.kind == CHARACTER_TOKEN_OPEN_QUOTE;
            expected.start = token.offset + expected.is_in_quotes;
        } else if (token.kind != CHARACTER_TOKEN_COMMENT) {
            add_token(&statement, word);
        }
    }
    expect_after(arena, &statement, &expected);
    return expected;
}
