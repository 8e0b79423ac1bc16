// Cuts a .moa file into tokens. Between chunks it reads whole lines, and inside one a row of cells.
#include "base/diag.h"
#include "formats/moa/syntax.h"
#include "moa_parser.h"

#include <string.h>

/*!include:re2c "common/blanks.re" */

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:yych:conversion = 1;

    end = [\x00];
    blank = [ \t\v\f] | unicode_blank;
    text = [^\n\x00];
    line_end = [\n\x00];
    name = ["] (text \ ["])* ["];
    filler = text \ ["];
    keyword = "#" ("FULENG" | "EVENTKEY" | "EVENTPAD" | "TRUNK" | "BRANCH");
    // What may follow a keyword on the line that opens its chunk.
    opening = ((text \ [a-zA-Z0-9_]) text*)? "{" blank* line_end;
*/

static GraphPlace place_of(const MoaReader *reader, const char *begin, const char *end) {
    return (GraphPlace){(uint32_t)(begin - reader->syntax->source->text), (uint32_t)(end - begin)};
}

static Span span_of(const MoaReader *reader, GraphPlace place) {
    return span_at(reader->syntax->source, place.offset, place.length);
}

static const char *skip_blanks(const char *cursor, bool and_lines) {
    for (;;) {
        const char *start = cursor;
        const char *marker;
        /*!re2c
            blank+ { continue; }
            "\n"   { if (and_lines) { continue; } return start; }
            *      { return start; }
        */
    }
}

bool moa_lex_header(MoaReader *reader) {
    const char *start = skip_blanks(reader->cursor, true);
    const char *cursor = start;
    const char *marker;
    GraphPlace line = place_of(reader, start, start + strcspn(start, "\n"));
    /*!re2c
        title = "Motion" blank+ "Accelerator" blank+ "File" blank+;

        title "ver" [1-6] ".0" blank+ "type01" blank* line_end {
            reader->syntax->version = (uint32_t)(strstr(start, "ver")[3] - '0');
            reader->cursor = cursor - 1;
            return true;
        }
        title {
            diag_error(reader->context, span_of(reader, line), "unknown-version",
                       "unknown version: animc reads 'ver1.0 type01' to 'ver6.0 type01'");
            return false;
        }
        * {
            diag_error(reader->context, span_of(reader, line), "bad-header",
                       "expected a first line such as 'Motion Accelerator File ver6.0 type01'");
            return false;
        }
    */
}

// Leaves the cursor after the brace that closes the chunk whose opening line is `line`.
static void skip_unknown_chunk(MoaReader *reader, GraphPlace line) {
    static const char *const keywords[] = {"#FULENG", "#EVENTKEY", "#EVENTPAD", "#TRUNK", "#BRANCH"};
    Context *context = reader->context;
    const char *word = reader->syntax->source->text + line.offset;
    Str keyword = {word, strcspn(word, " \t\"{")};
    diag_warning(context, span_of(reader, line), "ignored-text", "unknown chunk '%.*s' is skipped",
                 STR_ARG(keyword));
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (str_is_any_case(keyword, keywords[i])) {
            diag_note(context, (Span){0}, "keywords are in capitals: write '%s'", keywords[i]);
        }
    }
    const char *cursor = reader->cursor;
    const char *marker;
    for (size_t depth = 1; depth > 0;) {
        /*!re2c
            "{"      { depth++; continue; }
            "}"      { depth--; continue; }
            name | [^\x00] { continue; }
            end {
                diag_error(context, span_of(reader, line), "unclosed-chunk",
                           "this chunk has no closing '}'");
                cursor--;
                break;
            }
        */
    }
    reader->cursor = cursor;
}

static int open_chunk(MoaReader *reader, GraphPlace line, int token) {
    reader->chunk = line;
    if (reader->cursor[-1] != '{' && !reader->warned_of_brace) {
        reader->warned_of_brace = true;
        diag_warning(reader->context, span_of(reader, line), "original-differs",
                     "the original player drops a chunk that has a blank after its '{'; "
                     "animc reads it");
    }
    return token;
}

// The first quoted name on a line; of no length if there is none.
static GraphPlace name_on_line(const MoaReader *reader, const char *line) {
    const char *open = line + strcspn(line, "\"\n");
    const char *close = *open == '"' ? open + 1 + strcspn(open + 1, "\"\n") : open;
    if (*close == '"') {
        return place_of(reader, open, close + 1);
    }
    diag_error(reader->context, span_of(reader, reader->chunk), "syntax",
               "expected a motion's name in double quotes after #BRANCH");
    return place_of(reader, line, line);
}

static int lex_between_chunks(MoaReader *reader, GraphPlace *name) {
    for (;;) {
        const char *start = skip_blanks(reader->cursor, true);
        const char *cursor = start;
        const char *marker;
        if (*start == '\0') {
            return 0;
        }
        reader->cursor = start + strcspn(start, "\n");
        GraphPlace line = place_of(reader, start, reader->cursor);
        // No rule looks past the line, and each takes all of it, so the first that fits wins.
        /*!re2c
            "#FULENG" opening { return open_chunk(reader, line, MOA_TOKEN_FULENG); }
            "#EVENTKEY" opening { return open_chunk(reader, line, MOA_TOKEN_EVENTKEY); }
            "#EVENTPAD" opening { return open_chunk(reader, line, MOA_TOKEN_EVENTPAD); }
            "#TRUNK" opening { return open_chunk(reader, line, MOA_TOKEN_TRUNK); }
            "#BRANCH" opening {
                open_chunk(reader, line, MOA_TOKEN_BRANCH);
                *name = name_on_line(reader, start);
                return MOA_TOKEN_BRANCH;
            }
            text* "{" blank* line_end { skip_unknown_chunk(reader, line); continue; }
            text* "Eof" blank* line_end { return 0; }
            keyword text* line_end {
                diag_warning(reader->context, span_of(reader, line), "ignored-text",
                             "this line opens no chunk, because it does not end in '{'");
                continue;
            }
            ["] text* line_end {
                diag_warning(reader->context, span_of(reader, line), "ignored-text",
                             "this row stands outside every chunk and is ignored");
                continue;
            }
            * { continue; }
        */
    }
}

// The text from `junk` up to `end`, less the commas and blanks that close it.
static GraphPlace junk_before(const MoaReader *reader, const char *junk, const char *end) {
    if (junk == NULL) {
        return (GraphPlace){0};
    }
    while (end - 1 > junk && strchr(", \t", end[-1]) != NULL) {
        end--;
    }
    return place_of(reader, junk, end);
}

static inline void add_cell(MoaReader *reader, MoaCellKind kind, const char *start, const char *end,
                            const char **junk) {
    MoaCell cell = {place_of(reader, start, end), kind, junk_before(reader, *junk, start)};
    *junk = NULL;
    if (reader->cells.count < reader->cells.capacity) {
        reader->cells.items[reader->cells.count++] = cell;
    } else if (reader->cells.count < MOA_MAX_CELLS) {
        VEC_PUSH(reader->context->arena, &reader->cells, cell);
    }
}

static int close_chunk(MoaReader *reader, const char *at, bool has_brace) {
    if (!has_brace) {
        diag_error(reader->context, span_of(reader, reader->chunk), "unclosed-chunk",
                   "this chunk has no closing '}'");
    }
    reader->cursor = at;
    reader->chunk = (GraphPlace){0};
    return MOA_TOKEN_CLOSE;
}

// Cuts cells up to the end of the line, a '}', or a keyword that starts the line. Returns where it
// stopped. `junk` is where text other than commas and blanks follows the last cell, or NULL.
static const char *lex_cells(MoaReader *reader, const char *cursor, const char **junk) {
    const char *marker;
    for (*junk = NULL;;) {
        const char *start = cursor;
        /*!re2c
            (blank | ",")+ { continue; }
            name           { add_cell(reader, MOA_CELL_NAME, start, cursor, junk); continue; }
            ["] filler*    { add_cell(reader, MOA_CELL_OPEN_NAME, start, cursor, junk); continue; }
            "-"? [0-9]+    { add_cell(reader, MOA_CELL_NUMBER, start, cursor, junk); continue; }
            [0-9-]+        { add_cell(reader, MOA_CELL_BAD_NUMBER, start, cursor, junk); continue; }
            "}" | line_end { return start; }
            keyword {
                if (reader->cells.count == 0 && *junk == NULL) {
                    return start;
                }
                *junk = *junk != NULL ? *junk : start;
                continue;
            }
            // A comment that opens a line takes all of it, or the row behind it would stay live.
            "//" | "/" "*" | ";" | "#" | "'" {
                cursor = start + 1;
                if (reader->cells.count == 0 && *junk == NULL) {
                    cursor = start + strcspn(start, "\n");
                }
                *junk = *junk != NULL ? *junk : start;
                continue;
            }
            * { *junk = *junk != NULL ? *junk : start; continue; }
        */
    }
}

static int lex_in_chunk(MoaReader *reader, MoaToken *token) {
    MoaCells spare = reader->previous;
    reader->previous = reader->cells;
    reader->cells = spare;
    reader->cells.count = 0;
    for (;;) {
        const char *junk;
        const char *stop = lex_cells(reader, reader->cursor, &junk);
        reader->cursor = stop;
        if (reader->cells.count > 0) {
            if (*stop == '}') {
                diag_warning(reader->context, span_of(reader, place_of(reader, stop, stop + 1)),
                             "original-differs",
                             "the original player drops a row that shares its line with '}'; "
                             "animc reads it");
            }
            *token = (MoaToken){.cells = reader->cells.items, .cell_count = reader->cells.count,
                                .junk = junk_before(reader, junk, stop)};
            return MOA_TOKEN_ROW;
        }
        if (junk != NULL) {
            diag_error(reader->context, span_of(reader, place_of(reader, junk, stop)), "syntax",
                       "expected a row or '}'; a chunk cannot hold comments");
            if (memchr(junk, '"', (size_t)(stop - junk)) != NULL) {
                diag_note(reader->context, (Span){0},
                          "to switch a row off, delete it or move it out of the chunk, "
                          "where text after // is ignored");
            }
        }
        if (*stop != '\n') {
            return close_chunk(reader, stop + (*stop == '}'), *stop == '}');
        }
        reader->cursor++;
    }
}

int moa_lex(MoaReader *reader, MoaToken *token) {
    return reader->chunk.length > 0 ? lex_in_chunk(reader, token)
                                    : lex_between_chunks(reader, &token->place);
}
