// animc fmt: lays character files out in place, or with --check only says which are not.
#include "base/system/files.h"
#include "base/system/output.h"
#include "base/text/rewrite.h"
#include "character/format.h"
#include "character/syntax.h"
#include "cli/assets.h"
#include "cli/languages/character.h"

// The start of the first line that formatting changes.
static Span first_change(const Source *source, Str formatted) {
    size_t line = 0;
    for (size_t i = 0; i < source->length && i < formatted.length; i++) {
        if (source->text[i] != formatted.data[i]) {
            break;
        }
        line = source->text[i] == '\n' ? i + 1 : line;
    }
    return span_at(source, line, 0);
}

static bool parses(Context *context, const Source *source) {
    const CharacterSyntax *syntax = character_parse(context, source, NULL);
    for (size_t i = 0; i < syntax->statements.count; i++) {
        const CharacterStatement *statement = syntax->statements.items[i];
        if (statement->kind == CHARACTER_SETTING && statement->is_broken) {
            diag_error(context, statement->span, "syntax",
                       "this is no statement; 'animc check' says more");
        }
    }
    return !syntax->has_errors;
}

static void format_file(Job job, const char *path) {
    Context *context = job.context;
    Str stored;
    if (!files_read(context, path, (Span){0}, &stored)) {
        return;
    }
    if (language_of(path) != &character_language) {
        diag_trouble(context, "usage", "fmt takes character files (.animc), not '%s'", path);
        return;
    }
    const Source *source = source_decode(context, path, stored, character_text_rules());
    if (source == NULL || !parses(context, source)) {
        return;
    }
    Str formatted = character_format(context->arena, source);
    Str bytes;
    if (str_equal(formatted, (Str){source->text, source->length})) {
        return;
    }
    if (option_flag(job.options, "--check")) {
        diag_error(context, first_change(source, formatted), "not-formatted",
                   "this file is not laid out as 'animc fmt' would, from this line on");
    } else if (source_rewrite(context, source, stored, formatted, &bytes)) {
        output_edit(context, path, stored, bytes);
    }
}

int command_fmt(Job job, Console *console) {
    (void)console;
    for (size_t i = 0; i < job.options->operands.count; i++) {
        format_file(job, job.options->operands.items[i]);
    }
    return STATUS_SUCCESS;
}
