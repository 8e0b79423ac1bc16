// Lists the keywords, names and files that may stand at the cursor.
#include "live/lsp/complete.h"

#include "base/system/files.h"
#include "base/system/path.h"
#include "character/syntax.h"
#include "live/lsp/request.h"
#include "live/lsp/spelling.h"

#include <string.h>

// The protocol's CompletionItemKind, which chooses an icon.
enum { ICON_VALUE = 12, ICON_KEYWORD = 14, ICON_FILE = 17, ICON_FOLDER = 19 };

typedef struct Completion {
    LspRequest *request;
    LspSyntax syntax;
    Expected expected;
    const Source *before;
    LspRange range; // what an item replaces
    Names offered;
} Completion;

static void offer(Completion *completion, const char *label, const char *text, int icon,
                  const char *detail) {
    Json *json = completion->request->json;
    bool is_new = false;
    names_add(completion->request->arena, &completion->offered, str_of(text), &is_new);
    if (!is_new) {
        return;
    }
    json_open_object(json, NULL);
    json_string(json, "label", label);
    json_integer(json, "kind", icon);
    if (detail) {
        json_string(json, "detail", detail);
    }
    lsp_write_edit(json, "textEdit", completion->range, text);
    json_close_object(json);
}

static void offer_keywords(Completion *completion) {
    for (const char *at = completion->expected.keywords; at && *at != '\0'; at += *at == ' ') {
        const char *keyword = str_copy(completion->request->arena, (Str){at, strcspn(at, " ")});
        offer(completion, keyword, keyword, ICON_KEYWORD, NULL);
        at += strlen(keyword);
    }
}

static const char *spell(const Completion *completion, const char *name, bool needs_quotes) {
    Arena *arena = completion->request->arena;
    if (completion->expected.is_in_quotes) {
        return name;
    }
    if (needs_quotes) {
        return str_format(arena, "\"%s\"", name);
    }
    return completion->syntax == LSP_SYNTAX_CHARACTER ? character_quote_name(arena, name) : name;
}

// Nothing defines these: to use one is to make it.
static bool is_made_by_use(SymbolKind kind) {
    return kind == SYMBOL_ANIMATION || kind == SYMBOL_COUNTER || kind == SYMBOL_IDLE_STATE ||
           kind == SYMBOL_SEMAPHORE || kind == SYMBOL_PREDICATE || kind == SYMBOL_VALUE;
}

// The half-typed name itself is among the symbols, and is no suggestion.
static bool is_at_cursor(const Completion *completion, const Occurrence *occurrence) {
    const LspRequest *request = completion->request;
    if (!occurrence->file || strcmp(occurrence->file->identity, request->document->identity) != 0) {
        return false;
    }
    LspRange range = lsp_range_of(occurrence->symbol->span, occurrence->file->has_surrogates);
    return lsp_compare_positions(range.start, request->position) <= 0 &&
           lsp_compare_positions(request->position, range.end) <= 0;
}

static void offer_symbols(Completion *completion) {
    const Expected *expected = &completion->expected;
    Analysis *analysis = completion->request->analysis;
    uint32_t kinds = expected->kinds & ~SYMBOL_BIT(SYMBOL_FILE);
    if (kinds & SYMBOL_BIT(SYMBOL_ANIMATION)) {
        kinds |= SYMBOL_BIT(analysis_animation_kind(analysis));
    }
    const Occurrences *all = analysis_occurrences(analysis);
    for (size_t i = 0; i < all->count; i++) {
        const Occurrence *occurrence = &all->items[i];
        const Symbol *symbol = occurrence->symbol;
        bool is_value = occurrence->kind == SYMBOL_VALUE;
        if (!(kinds & SYMBOL_BIT(occurrence->kind)) ||
            !(occurrence->is_definition || is_made_by_use(occurrence->kind)) ||
            (is_value && strcmp(symbol->detail, expected->predicate) != 0) ||
            is_at_cursor(completion, occurrence)) {
            continue;
        }
        bool needs_quotes = expected->needs_quotes && occurrence->kind != SYMBOL_PREDICATE;
        offer(completion, symbol->name, spell(completion, symbol->name, needs_quotes), ICON_VALUE,
              symbol->detail ? symbol->detail : lsp_kind_name(occurrence->kind));
    }
}

// Only the last part of a path is completed, from the folder that the rest names.
static void offer_files(Completion *completion, Str typed_folder) {
    LspRequest *request = completion->request;
    Arena *arena = request->arena;
    Context *context = context_new(arena);
    const char *folder = path_folder(arena, request->document->identity);
    if (typed_folder.length > 0 &&
        files_find(context, folder, typed_folder, "UTF-8", (Span){0}, &folder) != LOOKUP_FOUND) {
        return;
    }
    const Names *entries = files_list(context, folder);
    for (uint32_t i = 0; i < entries->list.count; i++) {
        const char *name = names_text(entries, i);
        const char *path = path_join(arena, folder, name);
        if (name[0] != '.' && strcmp(path, request->document->identity) != 0) {
            offer(completion, name, spell(completion, name, true),
                  files_kind(context, path) == FILE_FOLDER ? ICON_FOLDER : ICON_FILE, NULL);
        }
    }
}

static Expected expected_at_cursor(const Completion *completion) {
    const LspRequest *request = completion->request;
    switch (completion->syntax) {
    case LSP_SYNTAX_CHARACTER:
        return lsp_expected_in_character(request->arena, completion->before);
    case LSP_SYNTAX_GEM:
        return lsp_expected_in_gem(request->arena, completion->before,
                                   request->analysis->context->symbols);
    case LSP_SYNTAX_MOA:
        return lsp_expected_in_moa(completion->before);
    default:
        return (Expected){.start = completion->before->length};
    }
}

// Lexers expect LF line ends and no NUL.
static const Source *text_before_cursor(const LspRequest *request) {
    Str text = request->document->text;
    size_t end = lsp_offset_of(text, request->position);
    Buf clean = buf_new(request->arena);
    for (size_t at = 0; at < end; at++) {
        char byte = text.data[at];
        if (byte != '\r' || text.data[at + 1] != '\n') {
            buf_char(&clean, (char)(byte == '\r' ? '\n' : byte == '\0' ? ' ' : byte));
        }
    }
    return source_of_text(request->arena, request->document->identity, buf_text(&clean),
                          clean.length);
}

void lsp_complete(LspRequest *request) {
    const Source *before = text_before_cursor(request);
    Completion completion = {
        .request = request, .syntax = lsp_syntax_of(before->path), .before = before};
    completion.expected = expected_at_cursor(&completion);
    bool wants_files = completion.expected.kinds & SYMBOL_BIT(SYMBOL_FILE);
    size_t start = completion.expected.start;
    for (size_t at = start; wants_files && at < before->length; at++) {
        start = before->text[at] == '/' || before->text[at] == '\\' ? at + 1 : start;
    }
    completion.range = lsp_range_of(span_at(before, start, before->length - start), true);
    json_open_array(request->json, "result");
    if (!completion.expected.is_in_quotes) {
        offer_keywords(&completion);
    }
    offer_symbols(&completion);
    if (wants_files) {
        offer_files(&completion, (Str){before->text + completion.expected.start,
                                       start - completion.expected.start});
    }
    json_close_array(request->json);
}

// A motion is named in the first column of a row, and after #BRANCH. The second is a file.
Expected lsp_expected_in_moa(const Source *before) {
    size_t line = before->length;
    while (line > 0 && before->text[line - 1] != '\n') {
        line--;
    }
    Expected expected = {.start = line, .needs_quotes = true};
    size_t column = 0;
    for (size_t at = line; at < before->length; at++) {
        char byte = before->text[at];
        if (byte == '"' || (!expected.is_in_quotes && byte != '#' && !lsp_is_word_byte(byte))) {
            expected.start = at + 1;
        }
        expected.is_in_quotes ^= byte == '"';
        column += byte == ',' && !expected.is_in_quotes;
    }
    if (expected.start == line) {
        expected.keywords = "#TRUNK #BRANCH #FULENG #EVENTKEY #EVENTPAD";
    }
    if (column == 0 && before->text[expected.start] != '#') {
        expected.kinds = SYMBOL_BIT(SYMBOL_MOTION);
    } else if (column == 1 && expected.is_in_quotes) {
        expected.kinds = SYMBOL_BIT(SYMBOL_FILE);
    }
    return expected;
}
