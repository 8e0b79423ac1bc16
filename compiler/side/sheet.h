// A table as a spreadsheet saves it: commas, semicolons or tabs, quoted cells, title rows above the
// header, empty rows and extra columns. The header is the first row with a cell that says "name".
#ifndef ANIMC_SIDE_SHEET_H
#define ANIMC_SIDE_SHEET_H

#include "base/source.h"

enum { SHEET_MAX_COLUMNS = 6 };

// Trimmed and unquoted. An absent cell is empty, and points at its row.
typedef struct Cell {
    Str text;
    Span span;
} Cell;

// The cells of the wanted columns, in the order in which they were asked for.
typedef struct SheetRow {
    Cell cells[SHEET_MAX_COLUMNS];
} SheetRow;

typedef struct Sheet {
    char separator;
    Names names; // by row
    VEC(SheetRow) rows;
} Sheet;

// `columns` starts with "name" and ends with NULL; the first `required` must be there. Rows with a
// missing or repeated name are reported and left out.
Sheet sheet_load(Context *context, const char *path, const char *home_encoding,
                 const char *const *columns, size_t required);

// Both report a cell that is not such a number. `what` names the column.
bool sheet_integer(Context *context, Cell cell, const char *what, uint32_t least, uint32_t most,
                   uint32_t *value);
bool sheet_float(Context *context, const Sheet *sheet, Cell cell, const char *what, float *value);

#endif
