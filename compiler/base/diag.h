// Diagnostics. Passes report and carry on; the command prints the list when it ends.
// A code is a stable kebab-case name. Messages start in lower case and have no full stop.
#ifndef ANIMC_BASE_DIAG_H
#define ANIMC_BASE_DIAG_H

#include "base/known_warnings.h"

// Of errors and of warnings, this many are kept; the rest are only counted.
#define DIAG_MAX_PRINTED 100

typedef enum Severity { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Note {
    Span span;
    const char *message;
} Note;

typedef struct Diagnostic {
    Severity severity;
    Span span;
    const char *code;
    const char *message;
    const char *suggestion; // the name that was probably meant, or NULL
    Span misspelt;          // the text that `suggestion` would replace, or no place
    VEC(Note) notes;
} Diagnostic;

typedef struct Diagnostics {
    VEC(Diagnostic) list;
    size_t error_count;
    size_t warning_count;
    size_t errors_kept;
    size_t repeats;                 // counted, so that a pass sees its own failure, but not shown
    Names seen;                     // the same report at the same place is made once
    Names silenced;                 // warning codes that are off
    struct KnownWarnings *learning; // if set, warnings are only added to it
    struct KnownWarnings *known;    // if set, the warnings in it are dropped
    bool all_silenced;
    bool warnings_are_errors;
    bool trouble;      // wrong usage or an unreadable file: exit status 2
    bool last_dropped; // so that its notes are dropped too
} Diagnostics;

// Each language lists its warnings, for -W, --help and SARIF. A NULL code ends a list.
typedef struct WarningSpec {
    const char *code;
    const char *summary;
    bool off_by_default;
} WarningSpec;

void diag_error(Context *context, Span span, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
void diag_warning(Context *context, Span span, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
// Wrong usage, or a fault of the machine rather than of an asset.
void diag_trouble(Context *context, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

// These add to the last report. A note's span may be no place.
void diag_note(Context *context, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
// Adds "did you mean" if a name is near. It costs nothing once reports are being dropped.
// Where the report's span holds `wrong` as written, an editor can make the replacement.
void diag_suggest(Context *context, const Names *known, Str wrong);

// So that a costly lint can be skipped.
bool diag_is_on(const Context *context, const char *code);
size_t diag_error_count(const Context *context);

// For printers. At most DIAG_MAX_PRINTED are shown, and no warning crowds out an error.
const Diagnostic **diag_shown(const Context *context, size_t *count, size_t *omitted);
// With --werror taken into account.
Severity diag_severity(const Context *context, const Diagnostic *diagnostic);
// The include and macro chain, then the notes, then the suggestion.
Note *diag_notes(Arena *arena, const Diagnostic *diagnostic, size_t *count);

// The text form: place, message, source line, caret, chain and notes.
void diag_print(const Context *context, bool colour, Buf *out);

#endif
