// The table of commands, and the way from a command line to an exit status.
#include "cli/assets.h"
#include "version.h"

#include <errno.h>
#include <string.h>

const Command commands[] = {
    {"build", FOR_BUILD, command_build, "FILE...", 1, SIZE_MAX, "Compile assets to ID.h and ID.c",
     "  animc build hero.moa -o generated\n"
     "  animc build hero.moa --dispatch packed --events events.csv --harness\n"
     "  animc build human.set human_pose_selector.set --name soldier\n"},
    {"check", FOR_CHECK, command_check, "FILE...", 1, SIZE_MAX,
     "Report errors and warnings, and write nothing",
     "  animc check hero.moa soldier.set --werror\n"
     "  animc check hero.moa --format sarif > animc.sarif\n"
     "  animc check my-mod --base game --old game\n"},
    {"run", FOR_RUN, command_run, "FILE", 1, SIZE_MAX, "Play an asset and print its trace",
     "  echo '0*3 4 0*20' | animc run hero.moa\n"
     "  echo 'stand: have_enemy' | animc run soldier.set --seed 7\n"
     "  animc run bullets.hsp --frames 60\n"},
    {"dump", FOR_DUMP, command_dump, "FILE", 1, SIZE_MAX, "Print what the compiler understood",
     "  animc dump hero.moa --format json\n"
     "  animc dump --expand vehicle.ext\n"},
    {"diff", FOR_DIFF, command_diff, "OLD NEW", 2, 2,
     "Compare the behaviour of two assets, or of two folders",
     "  animc diff old/hero.moa hero.moa\n"
     "  animc diff old-assets assets --format markdown\n"},
    {"graph", FOR_GRAPH, command_graph, "FILE", 1, SIZE_MAX, "Draw an asset as DOT or Mermaid",
     "  animc graph hero.moa | dot -Tsvg > hero.svg\n"
     "  animc graph hero.moa --focus walk --format mermaid\n"},
    {"explain", FOR_EXPLAIN, command_explain, "FILE ...", 1, SIZE_MAX,
     "List the rules behind one decision, and which won",
     "  animc explain hero.moa walk 3 4\n"
     "  animc explain soldier.set 'stand: have_enemy'\n"},
    {"report", FOR_REPORT, command_report, "FILE...", 1, SIZE_MAX,
     "Write one self-contained HTML page",
     "  animc report hero.moa soldier.set -o assets.html\n"
     "  animc report hero.moa --old old/hero.moa --input combo.txt -o hero.html\n"},
    {"render", FOR_RENDER, command_render, "FILE -o OUT", 1, 1, "Draw an asset as a PNG or a GIF",
     "  animc render game.hsp --frame 120 -o game.png\n"
     "  animc render fox.glb --clip Run --view left -o run.gif\n"
     "  animc render hero.animc --input combo.txt --boxes -o combo.gif\n"},
    {"convert", FOR_CONVERT, command_convert, "FILE.moa", 1, 1, "Print a .moa as a character file",
     "  animc convert hero.moa --events events.csv > hero.animc\n"
     "  animc convert hero.moa --poses --bones bones.csv > hero.animc\n"},
    {"fmt", FOR_FMT, command_fmt, "FILE...", 1, SIZE_MAX, "Lay character files out, in place",
     "  animc fmt hero.animc\n"
     "  animc fmt --check assets/*.animc\n"},
    {"play", FOR_PLAY, command_play, "FILE", 1, SIZE_MAX,
     "Play and edit an asset live, in a browser",
     "  animc play hero.animc\n"
     "  animc play hero.moa --clips clips.csv --old old/hero.moa\n"},
    {"lsp", FOR_LSP, command_lsp, "", 0, 0, "Serve an editor over standard input and output",
     "  animc lsp\n"
     "  animc lsp -I my-mod -I game -Wdead-end\n"},
    {"runtime", FOR_RUNTIME, command_runtime, "[-o DIR]", 0, 0, "Write the sources of the runtime",
     "  animc runtime -o vendor/animc\n"},
    {0},
};

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static const Command *find_command(Context *context, const char *name) {
    Names known = {0};
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
        names_add(context->arena, &known, str_of(command->name), NULL);
    }
    diag_trouble(context, "usage", "there is no command '%s'; see 'animc --help'", name);
    diag_suggest(context, &known, str_of(name));
    return NULL;
}

static void show_help(Context *context, const char *topic, Buf *out) {
    if (!topic) {
        help_overview(out);
    } else if (strcmp(topic, "warnings") == 0) {
        help_warnings(out);
    } else {
        const Command *command = find_command(context, topic);
        if (command) {
            help_command(command, out);
        }
    }
}

static int run_command(Context *context, const Command *command, const char *const *arguments,
                       size_t count, Console *console) {
    for (size_t i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (asks_for_help(arguments[i])) {
            help_command(command, &console->out.buf);
            return STATUS_SUCCESS;
        }
    }
    Options options = {0};
    if (!options_parse(context, command, arguments, count, &options)) {
        return STATUS_TROUBLE;
    }
    options_configure(context, &options);
    Job job = {context, &options};
    int status = command->run(job, console);
    if (!job_has_failed(job)) {
        return status;
    }
    // Half a result must not pass for a whole one.
    if (!console->diagnostics_printed) {
        console->out.buf.length = 0;
    }
    return status > STATUS_ERRORS ? status : STATUS_ERRORS;
}

static int dispatch(Context *context, const char *const *arguments, size_t count,
                    Console *console) {
    if (count == 0) {
        help_overview(&console->err.buf);
        return STATUS_TROUBLE;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        buf_put(&console->out.buf, "animc " ANIMC_VERSION "\n");
        return STATUS_SUCCESS;
    }
    if (asks_for_help(arguments[0]) || strcmp(arguments[0], "help") == 0) {
        show_help(context, count > 1 ? arguments[1] : NULL, &console->out.buf);
        return STATUS_SUCCESS;
    }
    const Command *command = find_command(context, arguments[0]);
    return command ? run_command(context, command, arguments + 1, count - 1, console)
                   : STATUS_TROUBLE;
}

int cli_run(Arena *arena, const char *const *arguments, size_t count, Console *console) {
    Context *context = context_new(arena);
    int status = dispatch(context, arguments, count, console);
    stream_flush(&console->out);
    int error = console->out.error;
    // A reader that has had enough, such as `head`, needs no message.
    if (error != 0 && error != EPIPE) {
        diag_trouble(context, "cannot-write", "cannot write to standard output: %s",
                     strerror(error));
    }
    if (!console->diagnostics_printed || error != 0) {
        diag_print(context, console->colour, &console->err.buf);
    }
    stream_flush(&console->err);
    return error != 0 || context->diagnostics->trouble ? STATUS_TROUBLE : status;
}
