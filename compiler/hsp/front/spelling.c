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

void hsp_check_spelling(Context *context, const HspProgram *program) {
    enum { MOST_COMPARISONS = 2000000 };
    const HspText *text = &program->text;
    if (!diag_is_on(context, "unknown-command")) {
        return;
    }
    Names commands = commands_of(context->arena, program);
    size_t comparisons = 0;
    for (size_t i = 0; i < program->statements.count && comparisons < MOST_COMPARISONS; i++) {
        const HspStatement *statement = &program->statements.items[i];
        const HspToken *head = &text->tokens.items[statement->token];
        // A wrong event command is an error, which the evaluator reports.
        if (statement->kind == STATEMENT_FOREIGN && statement->fault == 0 &&
            head->kind == HSP_NAME &&
            !str_starts_with(str_of(hsp_name(text, head->value)), "event_")) {
            check_command(context, text, &commands, head);
            comparisons += commands.list.count;
        }
    }
}
