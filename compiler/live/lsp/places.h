// Places as the protocol spells them. A file is a URI. A position is a line and a number of UTF-16
// code units, both from 0, and a line ends with LF, CR LF or CR.
#ifndef ANIMC_LIVE_LSP_PLACES_H
#define ANIMC_LIVE_LSP_PLACES_H

#include "gen/json.h"
#include "json/json.h"

typedef struct LspPosition {
    uint32_t line;
    uint32_t character;
} LspPosition;

typedef struct LspRange {
    LspPosition start;
    LspPosition end;
} LspRange;

// NULL unless it is a file: URI.
const char *lsp_path_of_uri(Arena *arena, const char *uri);
const char *lsp_uri_of_path(Arena *arena, const char *path);
// One spelling for all paths of a file, also for a file that has not been saved yet.
const char *lsp_identity(Arena *arena, const char *path);

// A position past the end of its line or of the text means that end.
size_t lsp_offset_of(Str text, LspPosition position);
// Whether any character takes two code units.
bool lsp_has_surrogates(Str text);
// Without surrogates in its source, this does not depend on the length of the line.
LspRange lsp_range_of(Span span, bool has_surrogates);

// These report a value that is no position or range.
LspPosition lsp_read_position(Context *context, const JsonValue *object, const char *key);
LspRange lsp_read_range(Context *context, const JsonValue *object);
void lsp_write_range(Json *json, const char *key, LspRange range);

int lsp_compare_positions(LspPosition a, LspPosition b);

#endif
