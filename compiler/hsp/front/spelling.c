// Finds misspelt commands. A command that animc does not know is skipped, because it is usually a
// plug-in's. So only one that is close to a command that matters gets a warning.
#include "hsp/front/program.h"

#include "base/diag.h"

#include <string.h>

// Commands of HSP itself that the vocabulary has no use for, between blanks.
static const char other_commands[] =
    " alloc axobj celbitmap comevarg comevent comres delcom delmod gfilter getreq layerobj ldim "
    "memexpand memfile mmpan mmstat newcom newlab newmod noteload noteunsel objcolor querycom "
    "sarrayconv setcls setease sortget sortnote sortstr sortval split strexchange viewcalc winobj ";

static Names commands_of(Arena *arena, const HspProgram *program) {
    const HspText *text = &program->text;
    Names commands = {0};
    for (uint32_t name = 0; name < program->symbols.count; name++) {
        HspAction action = name < text->words.count ? text->words.items[name].action : ACT_NONE;
        if ((hsp_is_command(action) && action != ACT_ENGINE && action != ACT_UNRELEASED) ||
            program->symbols.items[name].function != 0) {
            names_add(arena, &commands, str_of(hsp_name(text, name)), NULL);
        }
    }
    return commands;
}

// An invisible character, such as a zero-width space, is a letter to HSP.
static const char *ascii_part(Arena *arena, const char *name) {
    Buf ascii = buf_new(arena);
    for (; *name != '\0'; name++) {
        if ((unsigned char)*name < 0x80) {
            buf_char(&ascii, *name);
        }
    }
    return buf_text(&ascii);
}

static void check_command(Context *context, const HspText *text, const Names *commands,
                          const HspToken *head) {
    const char *name = hsp_name(text, head->value);
    const char *ascii = ascii_part(context->arena, name);
    if (names_find(&text->plug_in_commands, str_of(name)) != NAME_NONE ||
        strstr(other_commands, str_format(context->arena, " %s ", name)) != NULL) {
        return;
    }
    if (strcmp(ascii, name) != 0 && names_find(commands, str_of(ascii)) != NAME_NONE) {
        diag_warning(context, head->span, "unknown-command",
                     "this command is skipped: its name holds a character that may not show");
        diag_note(context, (Span){0}, "did you mean '%s'?", ascii);
        return;
    }
    // A plug-in's commands often differ from HGIMG3's only in their prefix.
    const char *nearest = names_nearest(commands, str_of(name));
    if (nearest != NULL && (!text->header_missing || nearest[0] == name[0])) {
        diag_warning(context, head->span, "unknown-command",
                     "there is no command '%s', so it is skipped", name);
        diag_suggest(context, commands, str_of(name));
    }
}

// A statement that starts with anything but a name is not HSP. Whatever follows on it is lost.
static void check_start(Context *context, const HspToken *head) {
    if (str_starts_with(span_text(head->span), SOURCE_REPLACEMENT)) {
        diag_error(context, head->span, "syntax",
                   "this statement starts with a NUL, or with bytes that are not valid in the "
                   "file's encoding");
    } else {
        diag_warning(context, head->span, "unknown-command",
                     "this statement is skipped: it does not start with a command or a variable");
    }
}

void hsp_check_spelling(Context *context, const HspProgram *program) {
    enum { MOST_COMPARISONS = 2000000 };
    const HspText *text = &program->text;
    Names commands = commands_of(context->arena, program);
    size_t comparisons = diag_is_on(context, "unknown-command") ? 0 : MOST_COMPARISONS;
    for (size_t i = 0; i < program->statements.count; i++) {
        const HspStatement *statement = &program->statements.items[i];
        const HspToken *head = &text->tokens.items[statement->token];
        if (statement->kind != STATEMENT_FOREIGN) {
            continue;
        }
        if (head->kind != HSP_NAME && !text->first_release) {
            check_start(context, head);
        } else if (head->kind == HSP_NAME && statement->fault == 0 &&
                   comparisons < MOST_COMPARISONS &&
                   !str_starts_with(str_of(hsp_name(text, head->value)), "event_")) {
            check_command(context, text, &commands, head); // the evaluator refuses a wrong event_
            comparisons += commands.list.count;
        }
    }
}
