// The commands, a file each, and what they share.
#ifndef ANIMC_CLI_COMMAND_H
#define ANIMC_CLI_COMMAND_H

#include "cli/language.h"

enum { STATUS_SUCCESS = 0, STATUS_ERRORS = 1, STATUS_DIFFERENT = 1, STATUS_TROUBLE = 2 };

typedef struct Console {
    FILE *in;
    Stream out;
    Stream err;
    bool colour;
    bool diagnostics_printed; // by `check`, in another format
} Console;

// A whole command line, without the program's name. Returns the exit status.
int cli_run(Arena *arena, const char *const *arguments, size_t count, Console *console);

// A command returns STATUS_SUCCESS unless it has a status of its own; errors reported through the
// context set the status for it.
typedef struct Command {
    const char *name;
    unsigned mask;
    int (*run)(Job job, Console *console);
    const char *operands;
    size_t least_operands;
    size_t most_operands;
    const char *summary;
    const char *examples;
} Command;

// Ends with a NULL name.
extern const Command commands[];

int command_build(Job job, Console *console);
int command_check(Job job, Console *console);
int command_run(Job job, Console *console);
int command_dump(Job job, Console *console);
int command_diff(Job job, Console *console);
int command_graph(Job job, Console *console);
int command_explain(Job job, Console *console);
int command_report(Job job, Console *console);
int command_render(Job job, Console *console);
int command_convert(Job job, Console *console);
int command_fmt(Job job, Console *console);
int command_play(Job job, Console *console);
int command_lsp(Job job, Console *console);
int command_runtime(Job job, Console *console);

void help_overview(Buf *out);
void help_command(const Command *command, Buf *out);
void help_warnings(Buf *out);

// Reports wrong usage and returns false.
bool options_parse(Context *context, const Command *command, const char *const *arguments,
                   size_t count, Options *options);
// The options of `command`: the common ones, then each language's, each name once.
const OptionSpec **options_of(Arena *arena, const Command *command, size_t *count);

// Applies --encoding, --werror and -W to a context.
void options_configure(Context *context, const Options *options);
// Every warning of every language, each code once.
const WarningSpec **warnings_all(Arena *arena, size_t *count);

#endif
