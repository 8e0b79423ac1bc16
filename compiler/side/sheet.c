// Finds the header and the separator of a table, then reads its rows.
#include "side/sheet.h"

#include "base/diag.h"
#include "base/text/unicode.h"

#include <string.h>

// Rows in a table: as many as there can be motions, with room for clips that go unused.
enum { MAX_ROWS = 200000, MAX_TITLE_ROWS = 100, ABSENT = -1 };

typedef struct Reader {
    Context *context;
    const Source *source;
    char separator;
    size_t at;
    Span fault;      // the first misplaced quote
    VEC(Cell) cells; // of the row last read
} Reader;

static bool ends_cell(const Reader *reader) {
    char byte = reader->source->text[reader->at];
    return byte == '\0' || byte == '\n' || byte == reader->separator;
}

static void note_fault(Reader *reader, size_t at) {
    if (!reader->fault.source) {
        reader->fault = span_at(reader->source, at, 1);
    }
}

// From the opening quote to just past the closing one. Two quotes stand for one.
static Str read_quoted(Reader *reader) {
    const char *text = reader->source->text;
    size_t opening = reader->at;
    Buf content = buf_new(reader->context->arena);
    do {
        size_t run = strcspn(text + ++reader->at, "\"");
        buf_append(&content, (Str){text + reader->at, run});
        reader->at += run;
        if (text[reader->at] == '\0') {
            note_fault(reader, opening);
            break;
        }
        if (text[++reader->at] == '"') {
            buf_char(&content, '"');
        }
    } while (text[reader->at] == '"');
    return buf_str(&content);
}

static Str read_bare(Reader *reader) {
    size_t begin = reader->at;
    while (!ends_cell(reader)) {
        reader->at++;
    }
    return str_trim((Str){reader->source->text + begin, reader->at - begin});
}

static Cell read_cell(Reader *reader) {
    const Source *source = reader->source;
    Str bare = read_bare(reader);
    Span span = span_between(source, bare.data, bare.data + bare.length);
    if (!str_starts_with(bare, "\"")) {
        return (Cell){bare, span};
    }
    reader->at = span.offset;
    Str content = str_trim(read_quoted(reader));
    span.length = (uint32_t)reader->at - span.offset;
    if (read_bare(reader).length != 0) {
        note_fault(reader, span.offset);
    }
    return (Cell){content, span};
}

static bool read_row(Reader *reader) {
    // A row of nothing but separators must not cost memory without bound.
    enum { MAX_CELLS = 16384 };
    const char *text = reader->source->text;
    reader->cells.count = 0;
    for (bool more = text[reader->at] != '\0'; more;) {
        Cell cell = read_cell(reader);
        if (reader->cells.count < MAX_CELLS) {
            VEC_PUSH(reader->context->arena, &reader->cells, cell);
        }
        more = text[reader->at] == reader->separator;
        reader->at += text[reader->at] != '\0';
    }
    return reader->cells.count != 0;
}

static size_t known_cells(const Reader *reader, const char *const *columns) {
    size_t known = 0;
    bool has_name = false;
    for (size_t i = 0; i < reader->cells.count; i++) {
        for (size_t column = 0; columns[column]; column++) {
            bool match = str_is_any_case(reader->cells.items[i].text, columns[column]);
            known += match;
            has_name = has_name || (match && column == 0);
        }
    }
    return has_name ? known : 0;
}

// Leaves the reader after the header. The separator is the one that reveals the most columns.
static bool find_header(Reader *best, const char *const *columns) {
    Reader blank = *best;
    size_t most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        Reader reader = blank;
        reader.separator = *separator;
        size_t known = 0;
        for (size_t row = 0; known == 0 && row <= MAX_TITLE_ROWS; row++) {
            reader.fault = (Span){0};
            known = read_row(&reader) ? known_cells(&reader, columns) : 0;
        }
        if (known > most) {
            most = known;
            *best = reader;
        }
    }
    return most != 0;
}

static void warn_if_misspelled(Context *context, Cell heading, const Names *missing) {
    if (heading.text.length > 3 && names_nearest(missing, heading.text)) {
        diag_warning(context, heading.span, "unknown-column", "column '%.*s' is not read",
                     STR_ARG(heading.text));
        diag_suggest(context, missing, heading.text);
    }
}

static bool place_columns(const Reader *header, const char *const *columns, size_t required,
                          int *places) {
    Context *context = header->context;
    size_t errors = diag_error_count(context);
    Names missing = {0};
    for (size_t column = 0; columns[column]; column++) {
        places[column] = ABSENT;
        for (size_t i = 0; i < header->cells.count; i++) {
            Cell cell = header->cells.items[i];
            if (!str_is_any_case(cell.text, columns[column])) {
                continue;
            }
            if (places[column] != ABSENT) {
                diag_error(context, cell.span, "table-header", "there are two '%s' columns",
                           columns[column]);
            }
            places[column] = (int)i;
        }
        if (places[column] == ABSENT) {
            names_add(context->arena, &missing, str_of(columns[column]), NULL);
        }
        if (places[column] == ABSENT && column < required) {
            diag_error(context, header->cells.items[0].span, "table-header",
                       "the table needs a '%s' column", columns[column]);
        }
    }
    for (size_t i = 0; i < header->cells.count; i++) {
        warn_if_misspelled(context, header->cells.items[i], &missing);
    }
    return diag_error_count(context) == errors;
}

// Cells past the header mean that the row has slipped, as after an unquoted "1,5".
static bool fits_header(const Reader *reader, size_t width) {
    for (size_t i = width; i < reader->cells.count; i++) {
        if (reader->cells.items[i].text.length != 0) {
            diag_error(reader->context, reader->cells.items[i].span, "table-row",
                       "this cell is past the last column of the header; put quotes around a cell "
                       "that holds the separator");
            return false;
        }
    }
    return true;
}

static void add_row(Context *context, Sheet *sheet, const SheetRow *row) {
    Cell name = row->cells[0];
    if (name.text.length == 0) {
        diag_error(context, name.span, "table-row", "this row has no name");
        return;
    }
    const char *text = str_copy(context->arena, name.text);
    if (strstr(text, SOURCE_REPLACEMENT)) {
        diag_error(
            context, name.span, "bad-encoding",
            "this name has bytes that are not %s; save the table as UTF-8, or give --encoding",
            name.span.source->encoding);
        return;
    }
    bool added = false;
    uint32_t number = names_add(context->arena, &sheet->names, name.text, &added);
    if (added) {
        VEC_PUSH(context->arena, &sheet->rows, *row);
    } else {
        diag_error(context, name.span, "table-row", "'%s' is listed twice", text);
        diag_note(context, sheet->rows.items[number].cells[0].span, "first listed here");
    }
}

// A table that was copied from a chat or a wiki may still have its code fence.
static bool is_code_fence(const Reader *reader) {
    return reader->cells.count == 1 && str_is(reader->cells.items[0].text, "```");
}

static void warn_if_summary(Context *context, const Sheet *sheet) {
    static const char *const words[] = {"total", "totals", "grand total", "sum", "合計", "итого"};
    if (sheet->rows.count == 0) {
        return;
    }
    Cell name = VEC_LAST(&sheet->rows).cells[0];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(unicode_fold(context->arena, name.text), words[i]) == 0) {
            diag_warning(context, name.span, "summary-row",
                         "'%.*s' looks like a row of sums, but is read as a name like any other",
                         STR_ARG(name.text));
        }
    }
}

static void read_rows(Reader *reader, const char *const *columns, const int *places, Sheet *sheet) {
    size_t width = reader->cells.count;
    while (read_row(reader) && !reader->fault.source) {
        SheetRow row = {0};
        bool empty = true;
        bool repeats_header = true;
        for (size_t column = 0; columns[column]; column++) {
            bool present = places[column] != ABSENT && (size_t)places[column] < reader->cells.count;
            Cell cell = present ? reader->cells.items[places[column]]
                                : (Cell){str_of(""), reader->cells.items[0].span};
            row.cells[column] = cell;
            empty = empty && cell.text.length == 0;
            repeats_header = repeats_header && (places[column] == ABSENT ||
                                                str_is_any_case(cell.text, columns[column]));
        }
        if (empty || is_code_fence(reader) || (repeats_header && width > 1) ||
            !fits_header(reader, width)) {
            continue;
        }
        if (sheet->rows.count == MAX_ROWS) {
            diag_error(reader->context, row.cells[0].span, "limit",
                       "the table has more than the limit of %d rows", MAX_ROWS);
            return;
        }
        add_row(reader->context, sheet, &row);
    }
}

Sheet sheet_load(Context *context, const char *path, const char *home_encoding,
                 const char *const *columns, size_t required) {
    Sheet sheet = {0};
    const Source *source =
        source_load(context, path, (Span){0}, (TextRules){.home_encoding = home_encoding});
    if (!source) {
        return sheet;
    }
    Reader reader = {.context = context, .source = source};
    if (!find_header(&reader, columns)) {
        bool workbook = strncmp(source->text, "PK\x03\x04", 4) == 0;
        diag_error(context, span_at(source, 0, 0), "table-header", "%s",
                   workbook ? "this is a workbook; save the sheet as CSV"
                            : "no header row: expected a cell that says 'name', with commas, "
                              "semicolons or tabs between the cells");
        return sheet;
    }
    sheet.separator = reader.separator;
    int places[SHEET_MAX_COLUMNS] = {0};
    if (place_columns(&reader, columns, required, places)) {
        read_rows(&reader, columns, places, &sheet);
        warn_if_summary(context, &sheet);
    }
    if (reader.fault.source) {
        diag_error(
            context, reader.fault, "table-row",
            "this quoted cell does not end at its closing quote; write a quote inside it as two");
    }
    return sheet;
}
