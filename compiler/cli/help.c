// --help, printed from the tables of commands, options, languages and warnings.
#include "cli/command.h"

#include <string.h>

// A term too long for its column puts the text on the next line.
static void put_entry(Buf *out, const char *term, size_t column, const char *text) {
    size_t used = strlen(term) + 2;
    buf_printf(out, "  %s", term);
    if (used + 2 > column) {
        buf_char(out, '\n');
        used = 0;
    }
    buf_repeat(out, ' ', column - used);
    buf_printf(out, "%s\n", text);
}

void help_overview(Buf *out) {
    enum { COLUMN = 20 };
    buf_put(out, "animc compiles animation descriptions to C.\n\n"
                 "Usage: animc COMMAND [OPTIONS] FILE...\n\nCommands:\n");
    for (const Command *command = commands; command->name; command++) {
        put_entry(out, str_format(out->arena, "%s %s", command->name, command->operands),
                  COLUMN + 1, command->summary);
    }
    buf_put(out, "\nFiles:\n");
    for (const Language *const *language = languages; *language; language++) {
        Buf extensions = buf_new(out->arena);
        for (const char *const *extension = (*language)->extensions; *extension; extension++) {
            buf_printf(&extensions, "%s%s", extensions.length ? " " : "", *extension);
        }
        put_entry(out, buf_text(&extensions), COLUMN + 1, (*language)->name);
    }
    buf_put(out,
            "\nExamples:\n"
            "  animc build hero.moa -o generated\n"
            "  echo '0*3 4 0*20' | animc run hero.moa\n"
            "  animc diff old/hero.moa hero.moa\n\n"
            "See also 'animc COMMAND --help', 'animc help warnings' and 'animc --version'.\n"
            "Exit status: 0 success, 1 errors in an asset, 2 wrong usage or an unreadable file.\n");
}

void help_command(const Command *command, Buf *out) {
    enum { COLUMN = 22 };
    buf_printf(out, "%s.\n\nUsage: animc %s %s [OPTIONS]\n", command->summary, command->name,
               command->operands);
    for (const Language *const *language = languages; command->mask == FOR_EXPLAIN && *language;
         language++) {
        if ((*language)->explain) {
            buf_printf(out, "       animc explain FILE%s %s\n", (*language)->extensions[0],
                       (*language)->explain_usage);
        }
    }
    buf_put(out, "\nOptions:\n");
    size_t count = 0;
    const OptionSpec **specs = options_of(out->arena, command, &count);
    for (size_t i = 0; i < count; i++) {
        const OptionSpec *spec = specs[i];
        const char *term = spec->kind == OPTION_FLAG
                               ? spec->name
                               : str_format(out->arena, "%s %s", spec->name, spec->value);
        put_entry(out, term, COLUMN, spec->help);
    }
    buf_printf(out, "\nExamples:\n%s", command->examples);
}

void help_warnings(Buf *out) {
    enum { COLUMN = 26 };
    buf_put(out, "Turn a warning off with -Wno-CODE, and on with -WCODE. -Wall turns all on.\n\n");
    size_t count = 0;
    const WarningSpec **warnings = warnings_all(out->arena, &count);
    for (size_t i = 0; i < count; i++) {
        put_entry(out, warnings[i]->code, COLUMN,
                  str_format(out->arena, "%s%s", warnings[i]->summary,
                             warnings[i]->off_by_default ? " (off by default)" : ""));
    }
}
