// Reads the columns of each row that the parser hands over:
//
//   TRUNK   "name", "file.qua", "kind"       1.0
//           ... ev0idle, common, mask        2.0
//           ... ev0idle, common, n, forbids  3.0, and from 4.0 on a last column notfu
//   BRANCH  "target", event, limit, start    1.0; from 2.0 on notfu, and in 6.0 nottoidle
#include "formats/moa/syntax.h"

#include "base/diag.h"

#include <ctype.h>
#include <string.h>

#define MASK_BITS 30

// By version, without any forbids.
static const uint8_t trunk_columns[] = {0, 3, 6, 6, 7, 7, 7};
static const uint8_t branch_columns[] = {0, 4, 5, 5, 5, 5, 6};

// A row being read from left to right. After its first fault the rest reads as zeroes in silence.
typedef struct Columns {
    MoaReader *reader;
    const char *chunk;
    const MoaCell *cells;
    size_t count;
    size_t next;
    bool broken;
    bool out_of_range;
    GraphPlace last_junk; // after the last cell
    size_t columns;       // how many cells the row needs
} Columns;

Str moa_quoted(const Source *source, GraphPlace place) {
    const char *begin = source->text + place.offset + 1;
    const char *end = memchr(begin, '"', place.length - 1);
    return (Str){begin, (size_t)(end - begin)};
}

Str moa_cut_name(Str name) {
    size_t length = 0;
    while (length < name.length && name.data[length] != ' ' && name.data[length] != '\t') {
        length++;
    }
    return (Str){name.data, length};
}

static Span span_of(const Columns *row, GraphPlace place) {
    return span_at(row->reader->syntax->source, place.offset, place.length);
}

static Columns columns_of(MoaReader *reader, MoaToken token, const char *chunk, size_t columns) {
    return (Columns){reader, chunk, token.cells, token.cell_count, 0,
                     false,  false, token.junk,  columns};
}

static GraphPlace whole_row(const Columns *row) {
    GraphPlace first = row->cells[0].place;
    GraphPlace last = row->cells[row->count - 1].place;
    return (GraphPlace){first.offset, last.offset + last.length - first.offset};
}

static GraphPlace last_read(const Columns *row) {
    return row->cells[row->next - 1].place;
}

static void report_wrong_cell(Columns *row, const MoaCell *cell, MoaCellKind wanted,
                              const char *column) {
    Context *context = row->reader->context;
    Span span = span_of(row, cell->place);
    if (cell->kind == MOA_CELL_OPEN_NAME) {
        diag_error(context, span, "syntax", "this name has no closing quote");
    } else {
        diag_error(context, span, "syntax", "expected %s for the %s",
                   wanted == MOA_CELL_NAME ? "a name in double quotes" : "a whole number", column);
    }
}

// Whether the text is a word that stands alone between commas or blanks.
static bool is_word(const Columns *row, GraphPlace junk) {
    const char *text = row->reader->syntax->source->text + junk.offset;
    bool starts_name = junk.length > 0 && (isalpha((unsigned char)*text) || *text == '_' ||
                                           (unsigned char)*text >= 0x80);
    return starts_name && strchr(", \t", text[-1]) != NULL;
}

static GraphPlace junk_before(const Columns *row, size_t cell) {
    return cell < row->count ? row->cells[cell].junk : row->last_junk;
}

static bool has_word_ahead(const Columns *row) {
    bool found = false;
    for (size_t cell = row->next; cell <= row->count; cell++) {
        found |= is_word(row, junk_before(row, cell));
    }
    return found;
}

// The original player takes a name for a separator, so the columns after it would move up by one.
// If the row is then too short, the name was meant as a column, and that is the fault to report.
static bool refuse_name(Columns *row, const char *column) {
    GraphPlace junk = junk_before(row, row->next);
    if (row->count >= row->columns || !is_word(row, junk)) {
        return false;
    }
    const char *text = row->reader->syntax->source->text + junk.offset;
    junk.length = (uint32_t)strcspn(text, ", \t\n}");
    Span span = span_of(row, junk);
    diag_error(row->reader->context, span, "syntax",
               "expected a whole number for the %s, but found the name '%.*s'", column,
               STR_ARG(span_text(span)));
    diag_note(row->reader->context, (Span){0},
              "a .moa knows events only by number; in a character file they have names, and "
              "'animc convert' prints one");
    row->broken = true;
    return true;
}

static const MoaCell *read_cell(Columns *row, MoaCellKind kind, const char *column) {
    if (row->broken || (kind == MOA_CELL_NUMBER && refuse_name(row, column))) {
        return NULL;
    }
    if (row->next == row->count) {
        diag_error(row->reader->context, span_of(row, whole_row(row)), "too-few-columns",
                   "too few columns: this %s row of a version %u.0 file ends before its %s",
                   row->chunk, (unsigned)row->reader->syntax->version, column);
        row->broken = true;
        return NULL;
    }
    const MoaCell *cell = &row->cells[row->next++];
    if (cell->kind != kind) {
        report_wrong_cell(row, cell, kind, column);
        row->broken = true;
        return NULL;
    }
    if (cell->junk.length > 0) {
        diag_warning(row->reader->context, span_of(row, cell->place), "odd-separator",
                     "the text before this %s counts only as a separator", column);
    }
    return cell;
}

static bool has_stray_bytes(Str name) {
    const char *end = name.data + name.length;
    const char *at = memchr(name.data, SOURCE_REPLACEMENT[0], name.length);
    while (at != NULL && memcmp(at, SOURCE_REPLACEMENT, 3) != 0) {
        at = memchr(at + 1, SOURCE_REPLACEMENT[0], (size_t)(end - at) - 1);
    }
    return at != NULL;
}

static bool check_name(MoaReader *reader, GraphPlace place, const char *column) {
    const Source *source = reader->syntax->source;
    Str name = moa_quoted(source, place);
    if (name.length == 0) {
        diag_error(reader->context, span_at(source, place.offset, place.length), "empty-name",
                   "the %s is empty", column);
        return false;
    }
    if (has_stray_bytes(name)) {
        diag_error(reader->context, span_at(source, place.offset, place.length), "bad-encoding",
                   "the %s is not valid %s; name the file's encoding with --encoding", column,
                   source->encoding);
        return false;
    }
    return true;
}

// Of no length after a fault.
static GraphPlace read_name(Columns *row, const char *column) {
    const MoaCell *cell = read_cell(row, MOA_CELL_NAME, column);
    bool valid = cell != NULL && check_name(row->reader, cell->place, column);
    return valid ? cell->place : (GraphPlace){0};
}

// Saturates far outside every range.
static int64_t number_at(const Columns *row, GraphPlace place) {
    const char *digits = row->reader->syntax->source->text + place.offset;
    bool negative = digits[0] == '-';
    int64_t value = 0;
    for (uint32_t i = negative; i < place.length && value <= UINT32_MAX; i++) {
        value = (value * 10) + (digits[i] - '0');
    }
    return negative ? -value : value;
}

static int32_t read_number(Columns *row, const char *column, int32_t least, int32_t most) {
    const MoaCell *cell = read_cell(row, MOA_CELL_NUMBER, column);
    if (cell == NULL) {
        return 0;
    }
    int64_t value = number_at(row, cell->place);
    if (value < least || value > most) {
        diag_error(row->reader->context, span_of(row, cell->place), "out-of-range",
                   "the %s is out of range: it must be from %lld to %lld", column, (long long)least,
                   (long long)most);
        row->out_of_range = true;
        return 0;
    }
    return (int32_t)value;
}

static int32_t read_any(Columns *row, const char *column) {
    return read_number(row, column, INT32_MIN, INT32_MAX);
}

static uint32_t read_natural(Columns *row, const char *column) {
    return (uint32_t)read_number(row, column, 0, GRAPH_MAX_EVENT);
}

// Text after the last column is as good as a comment, but a number there may be meant to count.
static bool has_extra_number(const Columns *row) {
    return !row->broken && row->next < row->count &&
           row->cells[row->next].kind == MOA_CELL_NUMBER && row->cells[row->next].junk.length == 0;
}

static void warn_of_extra_columns(const Columns *row) {
    if (has_extra_number(row)) {
        diag_warning(row->reader->context, span_of(row, row->cells[row->next].place),
                     "extra-columns",
                     "a %s row of a version %u.0 file ends before this column, which is ignored",
                     row->chunk, (unsigned)row->reader->syntax->version);
    }
}

static void add_forbid(const Columns *row, uint32_t event) {
    VEC_PUSH(row->reader->context->arena, &row->reader->syntax->forbids,
             (GraphForbidRow){last_read(row), event});
}

static void read_forbid_mask(Columns *row) {
    uint32_t mask = (uint32_t)read_any(row, "forbid mask");
    for (uint32_t bit = 0; bit < MASK_BITS; bit++) {
        if ((mask >> bit) & 1U) {
            add_forbid(row, 1U << bit);
        }
    }
}

static void report_forbid_count(Columns *row, size_t count_at, size_t count, bool has_flag) {
    size_t listed = 0;
    while (count_at + 1 + listed < row->count &&
           row->cells[count_at + 1 + listed].kind == MOA_CELL_NUMBER) {
        listed++;
    }
    listed -= has_flag && listed > 0;
    diag_error(row->reader->context, span_of(row, row->cells[count_at].place), "forbid-count",
               "the forbid count is %zu, but the row lists %zu event%s%s", count, listed,
               listed == 1 ? "" : "s", has_flag ? " before its no-fill flag" : "");
    row->broken = true;
}

// Returns the no-fill flag that follows the list from version 4.0 on.
static bool read_forbid_list(Columns *row, bool has_flag) {
    size_t count_at = row->next;
    row->out_of_range = false;
    size_t count = (size_t)read_number(row, "forbid count", 0, MOA_MAX_FORBIDS);
    row->broken |= row->out_of_range;
    row->columns += count;
    if (count > 0 && row->columns > row->count && !has_word_ahead(row)) {
        report_forbid_count(row, count_at, count, has_flag);
    }
    for (size_t i = 0; i < count && !row->broken; i++) {
        add_forbid(row, read_natural(row, "forbidden event"));
    }
    int32_t flag = has_flag ? read_any(row, "no-fill flag") : 0;
    // An event where the flag belongs, with more numbers after it: the count is too small.
    if (flag > 1 && has_extra_number(row)) {
        report_forbid_count(row, count_at, count, has_flag);
    }
    return flag != 0;
}

void moa_read_fill_row(MoaReader *reader, MoaToken token) {
    Columns row = columns_of(reader, token, "FULENG", 1);
    if (read_cell(&row, MOA_CELL_NUMBER, "fill-up length") != NULL) {
        reader->syntax->fill_place = last_read(&row);
        reader->syntax->fill = number_at(&row, last_read(&row));
    }
    warn_of_extra_columns(&row);
}

// Bindings play no part in the graph, so a number out of range only leaves its row out.
void moa_read_binding_row(MoaReader *reader, MoaToken token, bool is_pad) {
    Columns row = columns_of(reader, token, "binding", 3);
    const MoaCell *event_cell = read_cell(&row, MOA_CELL_NUMBER, "event");
    const MoaCell *key_cell = read_cell(&row, MOA_CELL_NUMBER, "key");
    if (read_cell(&row, MOA_CELL_NUMBER, "combo") == NULL) {
        return;
    }
    int64_t event = number_at(&row, event_cell->place);
    int64_t key = number_at(&row, key_cell->place);
    if (event > 0 && event <= GRAPH_MAX_EVENT && key >= 0 && key <= UINT8_MAX) {
        bool has_single = row.next < row.count && row.cells[row.next].kind == MOA_CELL_NUMBER;
        bool single = !has_single || number_at(&row, row.cells[row.next].place) != 0;
        VEC_PUSH(reader->context->arena, &reader->syntax->bindings,
                 (GraphBinding){(uint32_t)event, (uint32_t)key, is_pad, single});
    }
}

void moa_read_trunk_row(MoaReader *reader, MoaToken token) {
    MoaSyntax *syntax = reader->syntax;
    Columns row = columns_of(reader, token, "TRUNK", trunk_columns[syntax->version]);
    MoaTrunkRow trunk = {.first_forbid = (uint32_t)syntax->forbids.count};
    trunk.name = read_name(&row, "motion name");
    trunk.qua = read_name(&row, "file name");
    trunk.kind = read_name(&row, "kind");
    if (syntax->version >= 2) {
        trunk.ev0idle = read_any(&row, "ev0idle flag") != 0;
        trunk.common = read_natural(&row, "common event");
        trunk.common_place = last_read(&row);
    }
    if (syntax->version == 2) {
        read_forbid_mask(&row);
    } else if (syntax->version >= 3) {
        trunk.no_fill = read_forbid_list(&row, syntax->version >= 4);
    }
    trunk.forbid_count = (uint32_t)syntax->forbids.count - trunk.first_forbid;
    warn_of_extra_columns(&row);
    if (syntax->trunk.count == GRAPH_MAX_MOTIONS) {
        diag_error(reader->context, span_of(&row, whole_row(&row)), "limit",
                   "too many motions: the limit is %d", GRAPH_MAX_MOTIONS);
        reader->stopped = true;
    } else if (trunk.name.length > 0) {
        // Even a broken row declares its motion, or each branch to it would be an error too.
        VEC_PUSH(reader->context->arena, &syntax->trunk, trunk);
    }
}

void moa_open_branch(MoaReader *reader, GraphPlace motion) {
    if (motion.length > 0 && !check_name(reader, motion, "motion name")) {
        motion.length = 0;
    }
    VEC_PUSH(reader->context->arena, &reader->syntax->chunks,
             (MoaChunk){motion, (uint32_t)reader->syntax->rows.count});
}

void moa_read_branch_row(MoaReader *reader, MoaToken token) {
    MoaSyntax *syntax = reader->syntax;
    Columns row = columns_of(reader, token, "BRANCH", branch_columns[syntax->version]);
    GraphRow branch = {.place = whole_row(&row), .winner = GRAPH_NONE};
    bool has_target = read_name(&row, "target").length > 0;
    branch.event = read_natural(&row, "event");
    int32_t limit = read_any(&row, "frame limit");
    branch.limit = limit < 0 ? -1 : limit;
    branch.start = read_natural(&row, "start frame");
    branch.no_fill = syntax->version >= 2 && read_any(&row, "no-fill flag") != 0;
    branch.hold = syntax->version >= 6 && read_any(&row, "not-to-idle flag") != 0;
    warn_of_extra_columns(&row);
    if (has_target) {
        VEC_PUSH(reader->context->arena, &syntax->rows, branch);
    }
}
