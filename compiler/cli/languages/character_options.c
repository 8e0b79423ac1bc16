// Turns a character file's settings into options, so that each part reads them as it always does.
#include "base/system/files.h"
#include "base/text/encoding.h"
#include "cli/command.h"
#include "cli/languages/character.h"

#include <string.h>

typedef struct Renamed {
    const char *option;
    const char *statement;
} Renamed;

// The common options that say what an asset is. The others say where output goes.
static const Renamed common_settings[] = {
    {"-I", "roots"},      {"-W", "warnings"},         {"--encoding", "encoding"},
    {"--clips", "clips"}, {"--dispatch", "dispatch"},
};

// The grammar has statements of its own for these options of the parts: `animations` and `rate`.
static const char *const replaced_options[] = {"--add-clips", "--rate"};

// The other words that can start a statement outside a motion, to suggest for a misspelt one.
static const char *const other_statements[] = {
    "include", "model", "animations", "sprites", "graph", "selector", "rate", "blend",
    "start",   "event", "flag",       "group",   "from",  "motion",   "mask", "additive",
};

typedef struct Settings {
    Names names;
    VEC(const OptionSpec *) specs; // by name
} Settings;

static void add_setting(Arena *arena, const OptionSpec *spec, const char *name,
                        Settings *settings) {
    bool added = false;
    names_add(arena, &settings->names, str_of(name), &added);
    if (added) {
        VEC_PUSH(arena, &settings->specs, spec);
    }
}

static bool has_statement(const OptionSpec *spec) {
    bool is_replaced = false;
    for (size_t i = 0; i < COUNT_OF(replaced_options); i++) {
        is_replaced |= strcmp(spec->name, replaced_options[i]) == 0;
    }
    return (spec->commands & FOR_BUILD) != 0 && !is_replaced;
}

static Settings all_settings(Arena *arena) {
    Settings settings = {0};
    for (const OptionSpec *spec = common_options; spec->name != NULL; spec++) {
        for (size_t i = 0; i < COUNT_OF(common_settings); i++) {
            if (strcmp(spec->name, common_settings[i].option) == 0) {
                add_setting(arena, spec, common_settings[i].statement, &settings);
            }
        }
    }
    for (size_t part = 0; part < PART_COUNT; part++) {
        for (const OptionSpec *spec = character_parts[part].language->options; spec->name != NULL;
             spec++) {
            if (has_statement(spec)) {
                add_setting(arena, spec, spec->name + strlen("--"), &settings);
            }
        }
    }
    return settings;
}

Names character_setting_names(Arena *arena) {
    return all_settings(arena).names;
}

static void report_unknown(Context *context, CharacterWord keyword) {
    Names settings = character_setting_names(context->arena);
    Names known = {0};
    for (size_t i = 0; i < COUNT_OF(other_statements); i++) {
        names_add(context->arena, &known, str_of(other_statements[i]), NULL);
    }
    for (size_t i = 0; i < settings.list.count; i++) {
        names_add(context->arena, &known, settings.list.items[i], NULL);
    }
    diag_error(context, keyword.span, "unknown-statement", "there is no statement '%.*s'",
               STR_ARG(keyword.text));
    if (names_nearest(&known, keyword.text) != NULL) {
        diag_suggest(context, &known, keyword.text);
    } else {
        diag_note(context, (Span){0},
                  "a line starts with a word such as motion, event, flag, "
                  "group, from, model or sprites, or with '#' for a comment");
    }
}

static bool takes_several(const OptionSpec *spec) {
    return spec->kind == OPTION_PATHS || strcmp(spec->name, "-W") == 0;
}

static bool has_right_form(Context *context, const CharacterStatement *statement,
                           const OptionSpec *spec) {
    size_t count = statement->words.count;
    bool is_flag = spec->kind == OPTION_FLAG;
    if (!statement->is_broken && !character_has(statement->name) &&
        (is_flag ? count == 0 : count == 1 || (count > 1 && takes_several(spec)))) {
        return true;
    }
    const char *quote = option_is_input(spec) ? "\"" : "";
    diag_error(context, statement->span, "syntax", "expected '%.*s%s%s%s%s%s'",
               STR_ARG(statement->keyword.text), is_flag ? "" : " ", quote,
               is_flag ? "" : spec->value, quote, takes_several(spec) ? ", ..." : "");
    diag_note(context, (Span){0}, "it is the option %s: %s", spec->name, spec->help);
    return false;
}

static bool is_among(Context *context, const Names *choices, CharacterWord word, const char *list) {
    if (names_find(choices, word.text) != NAME_NONE) {
        return true;
    }
    diag_error(context, word.span, "bad-value", "expected %s, not '%.*s'", list,
               STR_ARG(word.text));
    diag_suggest(context, choices, word.text);
    return false;
}

static bool is_choice(Context *context, const OptionSpec *spec, CharacterWord word) {
    Names choices = {0};
    for (const char *at = spec->value; *at != '\0'; at += *at == '|') {
        Str choice = {at, strcspn(at, "|")};
        names_add(context->arena, &choices, choice, NULL);
        at += choice.length;
    }
    return is_among(context, &choices, word, spec->value);
}

static bool is_warning(Context *context, CharacterWord word) {
    size_t count = 0;
    const WarningSpec **warnings = warnings_all(context->arena, &count);
    Names switches = {0};
    for (size_t i = 0; i <= count; i++) {
        const char *code = i < count ? warnings[i]->code : "all";
        names_add(context->arena, &switches, str_of(code), NULL);
        names_add(context->arena, &switches, str_of(str_format(context->arena, "no-%s", code)),
                  NULL);
    }
    return is_among(context, &switches, word, "a warning's code, perhaps after 'no-'");
}

// The value as the option would have it, or NULL after reporting.
static const char *value_of(Context *context, const OptionSpec *spec, CharacterWord word) {
    size_t earlier_errors = diag_error_count(context);
    const char *text = str_copy(context->arena, word.text);
    bool is_distance = strcmp(spec->name, "--tolerance") == 0 || strcmp(spec->name, "--reach") == 0;
    double distance = 0;
    if (option_is_input(spec)) {
        return character_find_path(context, word);
    }
    if (spec->kind == OPTION_CHOICE) {
        is_choice(context, spec, word);
    } else if (spec->kind == OPTION_INTEGER) {
        character_integer(context, word, "this", spec->least, spec->most);
    } else if (strcmp(spec->name, "-W") == 0) {
        is_warning(context, word);
    } else if (strcmp(spec->name, "--encoding") == 0 && !encoding_exists(text)) {
        diag_error(context, word.span, "bad-value", "unknown encoding; try UTF-8, CP932 or CP1251");
    } else if (is_distance && !(str_to_real(word.text, &distance) && distance > 0)) {
        diag_error(context, word.span, "bad-value", "expected a distance above 0");
    }
    return diag_error_count(context) == earlier_errors ? text : NULL;
}

static void add_values(Job job, const CharacterStatement *statement, const OptionSpec *spec,
                       Options *options) {
    Arena *arena = job.context->arena;
    bool is_overruled = !takes_several(spec) && option_flag(job.options, spec->name);
    if (spec->kind == OPTION_FLAG) {
        VEC_PUSH(arena, &options->values, (OptionValue){spec, ""});
    }
    for (size_t i = 0; i < statement->words.count && !is_overruled; i++) {
        const char *text = value_of(job.context, spec, statement->words.items[i]);
        if (text != NULL) {
            VEC_PUSH(arena, &options->values, (OptionValue){spec, text});
        }
    }
}

// Of roots the first wins, and of the switches of a warning the last. So the command line's roots
// go before the file's settings, and its other options after them.
static void add_given(Job job, bool roots, Options *options) {
    for (size_t i = 0; i < job.options->values.count; i++) {
        OptionValue value = job.options->values.items[i];
        if ((strcmp(value.spec->name, "-I") == 0) == roots) {
            VEC_PUSH(job.context->arena, &options->values, value);
        }
    }
}

const Options *character_options(Job job, const CharacterOutline *outline) {
    Context *context = job.context;
    if (outline->settings.count == 0) {
        return job.options;
    }
    Settings settings = all_settings(context->arena);
    const CharacterStatement **earlier =
        ARENA_ARRAY(context->arena, const CharacterStatement *, settings.specs.count);
    Options *options = ARENA_NEW(context->arena, Options);
    options->operands = job.options->operands;
    add_given(job, true, options);
    for (size_t i = 0; i < outline->settings.count; i++) {
        const CharacterStatement *statement = outline->settings.items[i];
        uint32_t number = names_find(&settings.names, statement->keyword.text);
        if (number == NAME_NONE) {
            report_unknown(context, statement->keyword);
        } else if (earlier[number] != NULL && !takes_several(settings.specs.items[number])) {
            diag_error(context, statement->keyword.span, "duplicate",
                       "a character has only one '%.*s'", STR_ARG(statement->keyword.text));
            diag_note(context, earlier[number]->span, "the first is here");
        } else if (has_right_form(context, statement, settings.specs.items[number])) {
            earlier[number] = statement;
            add_values(job, statement, settings.specs.items[number], options);
        }
    }
    add_given(job, false, options);
    return options;
}
