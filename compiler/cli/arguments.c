// Reads a command's arguments against the descriptions of its options.
#include "base/system/os.h"
#include "base/text/encoding.h"
#include "base/text/ident.h"
#include "cli/command.h"

#include <inttypes.h>
#include <string.h>

typedef VEC(const OptionSpec *) Specs;
typedef VEC(const WarningSpec *) Warnings;

// Those of the base and the side files.
static const WarningSpec common_warnings[] = {
    {"unknown-column", "a column of a side file looks like a misspelling of one that is read",
     false},
    {"summary-row", "the last row of a side file looks like a row of sums", false},
    {0},
};

static void add_options(Arena *arena, const OptionSpec *spec, unsigned mask, Names *seen,
                        Specs *specs) {
    for (; spec && spec->name; spec++) {
        bool added = false;
        if (spec->commands & mask) {
            names_add(arena, seen, str_of(spec->name), &added);
        }
        if (added) {
            VEC_PUSH(arena, specs, spec);
        }
    }
}

const OptionSpec **options_of(Arena *arena, const Command *command, size_t *count) {
    Names seen = {0};
    Specs specs = {0};
    add_options(arena, common_options, command->mask, &seen, &specs);
    for (const Language *const *language = languages; *language; language++) {
        add_options(arena, (*language)->options, command->mask, &seen, &specs);
    }
    // A review must see the asset as it is built, so it takes every option that shapes the build.
    for (const Language *const *language = languages; *language; language++) {
        add_options(arena, (*language)->options,
                    command->mask & (FOR_REVIEWS | FOR_PLAY) ? FOR_BUILD : 0, &seen, &specs);
    }
    *count = specs.count;
    return specs.items;
}

static void add_warnings(Arena *arena, const WarningSpec *spec, Names *seen, Warnings *warnings) {
    for (; spec && spec->code; spec++) {
        bool added = false;
        names_add(arena, seen, str_of(spec->code), &added);
        if (added) {
            VEC_PUSH(arena, warnings, spec);
        }
    }
}

const WarningSpec **warnings_all(Arena *arena, size_t *count) {
    Names seen = {0};
    Warnings warnings = {0};
    add_warnings(arena, common_warnings, &seen, &warnings);
    for (const Language *const *language = languages; *language; language++) {
        add_warnings(arena, (*language)->warnings, &seen, &warnings);
    }
    *count = warnings.count;
    return warnings.items;
}

static bool is_choice(const char *choices, const char *text) {
    for (size_t length = 0;; choices += length + 1) {
        length = strcspn(choices, "|");
        if (str_is((Str){choices, length}, text)) {
            return true;
        }
        if (choices[length] == '\0') {
            return false;
        }
    }
}

static void add_value(Context *context, const OptionSpec *spec, const char *text,
                      Options *options) {
    int64_t number = 0;
    if (spec->kind == OPTION_CHOICE && !is_choice(spec->value, text)) {
        diag_trouble(context, "usage", "%s takes %s, not '%s'", spec->name, spec->value, text);
    } else if (spec->kind == OPTION_INTEGER && (!str_to_integer(str_of(text), &number) ||
                                                number < spec->least || number > spec->most)) {
        diag_trouble(context, "usage",
                     "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                     spec->name, spec->least, spec->most, text);
    } else if (option_is_input(spec) || spec->kind == OPTION_OUTPUT) {
        if (text[0] == '\0') {
            diag_trouble(context, "usage", "%s takes a path, which cannot be empty", spec->name);
        }
        text = os_path_from_user(context->arena, text);
    }
    const char *earlier = option_text(options, spec->name, text);
    if (spec->kind == OPTION_PATH && strcmp(earlier, text) != 0) {
        diag_trouble(context, "usage", "%s takes one path, but is given both '%s' and '%s'",
                     spec->name, earlier, text);
    }
    VEC_PUSH(context->arena, &options->values, (OptionValue){spec, text});
}

static const OptionSpec *find_option(Context *context, const Command *command, Str name) {
    size_t count = 0;
    const OptionSpec **specs = options_of(context->arena, command, &count);
    Names known = {0};
    for (size_t i = 0; i < count; i++) {
        if (str_is(name, specs[i]->name)) {
            return specs[i];
        }
        names_add(context->arena, &known, str_of(specs[i]->name), NULL);
    }
    diag_trouble(context, "usage", "'%s' has no option '%.*s'; see 'animc %s --help'",
                 command->name, STR_ARG(name), command->name);
    if (name.length > 2) {
        diag_suggest(context, &known, name);
    }
    return NULL;
}

// Takes "--name value", "--name=value", "-o value" and "-ovalue". Returns the arguments used.
static size_t parse_option(Context *context, const Command *command, const char *argument,
                           const char *next, Options *options) {
    bool is_long = argument[1] == '-';
    Str name = {argument, is_long ? strcspn(argument, "=") : 2};
    const char *attached = argument[name.length] == '\0' ? NULL : argument + name.length + is_long;
    const OptionSpec *spec = find_option(context, command, name);
    if (!spec) {
        return 1;
    }
    bool is_flag = spec->kind == OPTION_FLAG;
    if (is_flag && attached) {
        diag_trouble(context, "usage", "%s takes no value", spec->name);
    } else if (is_flag || attached) {
        add_value(context, spec, is_flag ? "" : attached, options);
    } else if (next) {
        add_value(context, spec, next, options);
        return 2;
    } else {
        diag_trouble(context, "usage", "%s needs a value: %s", spec->name, spec->value);
    }
    return 1;
}

static const char *switched_code(const char *value) {
    return str_starts_with(str_of(value), "no-") ? value + 3 : value;
}

// A code may itself start with "no-".
static bool switches(const char *value, const char *code) {
    return strcmp(value, code) == 0 || strcmp(switched_code(value), code) == 0;
}

static void check_warning_switches(Context *context, const Options *options) {
    Arena *arena = context->arena;
    size_t count = 0;
    const WarningSpec **warnings = warnings_all(arena, &count);
    Names known = {0};
    names_add(arena, &known, str_of("all"), NULL);
    for (size_t i = 0; i < count; i++) {
        names_add(arena, &known, str_of(warnings[i]->code), NULL);
    }
    Words given = option_list(arena, options, "-W");
    for (size_t i = 0; i < given.count; i++) {
        Str code = str_of(switched_code(given.items[i]));
        if (names_find(&known, code) == NAME_NONE &&
            names_find(&known, str_of(given.items[i])) == NAME_NONE) {
            diag_trouble(context, "usage", "there is no warning '%s'; see 'animc help warnings'",
                         code.data);
            diag_suggest(context, &known, code);
        }
    }
}

static void check_values(Context *context, const Options *options) {
    const char *id = option_text(options, "--name", "id");
    if (!ident_is_valid(str_of(id)) || ident_is_runtime_prefix(context->arena, id)) {
        diag_trouble(context, "usage",
                     "--name takes a C identifier that does not start with 'animc', not '%s'", id);
    }
    const char *encoding = option_text(options, "--encoding", "UTF-8");
    if (!encoding_exists(encoding)) {
        diag_trouble(context, "usage", "unknown encoding '%s'; try UTF-8, CP932, CP1251 or CP866",
                     encoding);
    }
    check_warning_switches(context, options);
}

bool options_parse(Context *context, const Command *command, const char *const *arguments,
                   size_t count, Options *options) {
    bool only_operands = false;
    for (size_t at = 0; at < count;) {
        const char *argument = arguments[at];
        bool is_option = !only_operands && argument[0] == '-' && argument[1] != '\0' &&
                         (argument[1] < '0' || argument[1] > '9');
        if (is_option && strcmp(argument, "--") != 0) {
            at += parse_option(context, command, argument,
                               at + 1 < count ? arguments[at + 1] : NULL, options);
            continue;
        }
        if (!is_option) {
            // After its file, `explain` takes names.
            bool is_path = command->mask != FOR_EXPLAIN || options->operands.count == 0;
            VEC_PUSH(context->arena, &options->operands,
                     is_path ? os_path_from_user(context->arena, argument) : argument);
        }
        only_operands = only_operands || is_option;
        at++;
    }
    if (options->operands.count < command->least_operands ||
        options->operands.count > command->most_operands) {
        diag_trouble(context, "usage", "usage: animc %s %s; see 'animc %s --help'", command->name,
                     command->operands, command->name);
    }
    check_values(context, options);
    return diag_error_count(context) == 0;
}

void options_configure(Context *context, const Options *options) {
    Arena *arena = context->arena;
    context->encoding = option_text(options, "--encoding", NULL);
    context->diagnostics->warnings_are_errors = option_flag(options, "--werror");
    Words given = option_list(arena, options, "-W");
    size_t count = 0;
    const WarningSpec **warnings = warnings_all(arena, &count);
    for (size_t i = 0; i < count; i++) {
        const char *code = warnings[i]->code;
        bool on = !warnings[i]->off_by_default;
        for (size_t j = 0; j < given.count; j++) {
            if (switches(given.items[j], code) || switches(given.items[j], "all")) {
                on = strcmp(given.items[j], code) == 0 || strcmp(given.items[j], "all") == 0;
            }
        }
        if (!on) {
            names_add(arena, &context->diagnostics->silenced, str_of(code), NULL);
        }
    }
}
