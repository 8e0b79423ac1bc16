// Edits the BRANCH and TRUNK rows of a .moa, a cell at a time.
#include "formats/moa/syntax.h"
#include "live/play/edit.h"

#include <inttypes.h>
#include <string.h>

// The columns of a BRANCH row, which are also its fields.
enum { TARGET, EVENT, LIMIT, START, NO_FILL, HOLD };
// The columns of a TRUNK row. The forbidden events follow their count, and then comes "no fill-up".
enum { EVENT_ZERO_IDLES = 3, COMMON, FORBID_COUNT, FIRST_FORBID };
// The first versions of the format that have a column.
enum { HAS_FLAGS = 2, HAS_FORBID_LIST = 3, HAS_COMMON_NO_FILL = 4, HAS_HOLD = 6 };

typedef struct Row {
    MoaSyntax syntax;
    const MoaCell *cells;
    size_t count;
} Row;

// The row that starts at the rule or the motion, as the language's own lexer cuts it.
static Row row_at(Edit *edit, Span span) {
    Row row = {0};
    moa_parse(edit->context, span.source, &row.syntax);
    MoaReader reader = {.context = edit->context,
                        .syntax = &row.syntax,
                        .cursor = span.source->text + span.offset,
                        .chunk = {span.offset, 1}};
    MoaToken token = {0};
    moa_lex(&reader, &token);
    row.cells = token.cells;
    row.count = token.cell_count;
    return row;
}

static Span cells_span(const Row *row, size_t first, size_t last) {
    GraphPlace end = row->cells[last].place;
    uint32_t begin = row->cells[first].place.offset;
    return span_at(row->syntax.source, begin, end.offset + end.length - begin);
}

static Str cell_text(const Row *row, size_t column) {
    return column < row->count ? span_text(cells_span(row, column, column)) : str_of("");
}

static int64_t cell_number(const Row *row, size_t column) {
    int64_t number = 0;
    return str_to_integer(cell_text(row, column), &number) ? number : 0;
}

static Str cell_switch(const Row *row, size_t column) {
    return str_of(cell_number(row, column) != 0 ? "on" : "");
}

static bool is_branch_row(const MoaSyntax *syntax, Span span) {
    for (size_t i = 0; i < syntax->rows.count; i++) {
        if (syntax->rows.items[i].place.offset == span.offset) {
            return true;
        }
    }
    return false;
}

static void read_rule(Edit *edit) {
    Row row = row_at(edit, edit->rule ? edit->rule->span : edit->motion->span);
    if (edit->rule && !is_branch_row(&row.syntax, edit->rule->span)) {
        edit_refuse(edit->context,
                    "this rule comes from a TRUNK row: it is a property of a motion");
        return;
    }
    row.count = edit->rule ? row.count : 0;
    edit_add_field(edit, "target", FIELD_MOTION,
                   edit->rule ? moa_quoted(row.syntax.source, row.cells[TARGET].place) : str_of(""),
                   "");
    edit_add_field(edit, "event", FIELD_EVENT, cell_text(&row, EVENT), "a number");
    edit_add_field(edit, "limit", FIELD_TEXT,
                   cell_number(&row, LIMIT) < 0 ? str_of("") : cell_text(&row, LIMIT),
                   "always open");
    edit_add_field(edit, "start", FIELD_TEXT, cell_text(&row, START), "0");
    if (row.syntax.version >= HAS_FLAGS) {
        edit_add_field(edit, "no fill-up", FIELD_SWITCH, cell_switch(&row, NO_FILL), "");
    }
    if (row.syntax.version >= HAS_HOLD) {
        edit_add_field(edit, "hold", FIELD_SWITCH, cell_switch(&row, HOLD), "");
    }
}

// The format takes anything between two numbers for a separator, so text must not get that far.
static const char *number_cell(Edit *edit, Str value, bool may_be_event) {
    Arena *arena = edit->context->arena;
    int64_t number = 0;
    if (!str_to_integer(value, &number)) {
        number =
            may_be_event ? play_event_number(edit->playable->graph, str_copy(arena, value)) : 0;
        if (number == 0) {
            edit_refuse(edit->context, str_format(arena, "'%.*s' is not a number", STR_ARG(value)));
        }
    }
    return str_format(arena, "%" PRId64, number);
}

static const char *cell_of(Edit *edit, const Field *field, const char *if_empty) {
    if (field->kind == FIELD_MOTION) {
        if (strchr(field->value, '"')) {
            edit_refuse(edit->context, "a motion's name cannot hold a quote");
        }
        return str_format(edit->context->arena, "\"%s\"", field->value);
    }
    if (field->value[0] == '\0') {
        return if_empty;
    }
    return field->kind == FIELD_SWITCH
               ? "1"
               : number_cell(edit, str_of(field->value), field->kind == FIELD_EVENT);
}

static const char *branch_cell(Edit *edit, size_t column) {
    return cell_of(edit, &edit->fields.items[column], column == LIMIT ? "-1" : "0");
}

// What stands between the first two cells, so that new text looks like its neighbours.
static const char *separator_of(Edit *edit, const Row *row) {
    GraphPlace first = row->cells[0].place;
    return str_copy(edit->context->arena,
                    span_text(span_at(row->syntax.source, (size_t)first.offset + first.length,
                                      row->cells[1].place.offset - first.offset - first.length)));
}

static Span place_span(const MoaSyntax *syntax, GraphPlace place) {
    return span_at(syntax->source, place.offset, place.length);
}

// A new chunk goes after the TRUNK chunk that declares the last motion.
static void add_chunk(Edit *edit, const MoaSyntax *syntax, const char *line) {
    Row last = row_at(edit, place_span(syntax, VEC_LAST(&syntax->trunk).name));
    Span row = cells_span(&last, 0, last.count - 1);
    const char *brace = strchr(syntax->source->text + row.offset + row.length, '}');
    edit_add_line(
        edit, span_between(syntax->source, brace, brace + 1),
        str_format(edit->context->arena, "#BRANCH \"%s\" {\n%s\n}", edit->motion->name, line));
}

static void add_row(Edit *edit) {
    Row trunk = row_at(edit, edit->motion->span);
    const MoaSyntax *syntax = &trunk.syntax;
    Buf line = buf_new(edit->context->arena);
    buf_append(&line, edit_indent_of(edit->motion->span));
    for (size_t column = 0; column < edit->fields.count; column++) {
        buf_printf(&line, "%s%s", column == 0 ? "" : separator_of(edit, &trunk),
                   branch_cell(edit, column));
    }
    for (size_t i = syntax->chunks.count; i-- > 0;) {
        const MoaChunk *chunk = &syntax->chunks.items[i];
        size_t end = i + 1 < syntax->chunks.count ? chunk[1].first_row : syntax->rows.count;
        if (str_is(moa_quoted(syntax->source, chunk->motion), edit->motion->name)) {
            GraphPlace before =
                end > chunk->first_row ? syntax->rows.items[end - 1].place : chunk->motion;
            edit_add_line(edit, place_span(syntax, before), buf_text(&line));
            return;
        }
    }
    add_chunk(edit, syntax, buf_text(&line));
}

static void write_rule(Edit *edit) {
    if (!edit->rule) {
        add_row(edit);
        return;
    }
    Row row = row_at(edit, edit->rule->span);
    for (size_t column = 0; column < edit->fields.count; column++) {
        if (edit->fields.items[column].changed) {
            edit_replace(edit, cells_span(&row, column, column), branch_cell(edit, column));
        }
    }
}

static void set_window(Edit *edit, uint32_t first, uint32_t last) {
    if (first != edit->rule->first) {
        edit_refuse(edit->context, "a row of a .moa has only a last frame: it opens where the row "
                                   "before it closes. 'animc convert' gives a character file, "
                                   "whose windows have two ends");
    }
    uint32_t limit = last + edit->playable->graph->exclusive;
    edit_set_field(&edit->fields.items[LIMIT],
                   last == GRAPH_ALWAYS ? "" : str_format(edit->context->arena, "%" PRIu32, limit));
}

static Span rule_text(Edit *edit) {
    Row row = row_at(edit, edit->rule->span);
    return cells_span(&row, 0, row.count - 1);
}

static size_t column_after_forbids(const Row *row) {
    return FIRST_FORBID + (size_t)cell_number(row, FORBID_COUNT);
}

static void read_motion(Edit *edit) {
    Row row = row_at(edit, edit->motion->span);
    if (row.syntax.version < HAS_FLAGS) {
        edit_refuse(edit->context, "a motion has no properties in version 1.0 of the format");
        return;
    }
    edit_add_field(edit, "event 0 idles", FIELD_SWITCH, cell_switch(&row, EVENT_ZERO_IDLES), "");
    edit_add_field(edit, "common event", FIELD_EVENT, cell_text(&row, COMMON), "0 for none");
    size_t after = row.syntax.version >= HAS_FORBID_LIST ? column_after_forbids(&row) : 0;
    if (row.syntax.version >= HAS_FORBID_LIST) {
        Span list = after > FIRST_FORBID ? cells_span(&row, FIRST_FORBID, after - 1) : (Span){0};
        edit_add_field(edit, "forbids", FIELD_TEXT, span_text(list), "common events");
    }
    if (row.syntax.version >= HAS_COMMON_NO_FILL) {
        edit_add_field(edit, "no fill-up", FIELD_SWITCH, cell_switch(&row, after), "");
    }
}

// The count, and then the events.
static const char *forbid_cells(Edit *edit, const Row *row, const char *list) {
    Buf events = buf_new(edit->context->arena);
    size_t count = 0;
    while (*(list += strspn(list, ", \t")) != '\0') {
        Str word = {list, strcspn(list, ", \t")};
        buf_printf(&events, "%s%s", separator_of(edit, row), number_cell(edit, word, true));
        list += word.length;
        count++;
    }
    return str_format(edit->context->arena, "%zu%s", count, buf_text(&events));
}

static void write_motion(Edit *edit) {
    Row row = row_at(edit, edit->motion->span);
    size_t after = column_after_forbids(&row);
    const size_t columns[] = {EVENT_ZERO_IDLES, COMMON, FORBID_COUNT, after};
    for (size_t i = 0; i < edit->fields.count && i < COUNT_OF(columns); i++) {
        const Field *field = &edit->fields.items[i];
        if (field->changed && columns[i] == FORBID_COUNT) {
            edit_replace(edit, cells_span(&row, FORBID_COUNT, after - 1),
                         forbid_cells(edit, &row, field->value));
        } else if (field->changed) {
            edit_replace(edit, cells_span(&row, columns[i], columns[i]), cell_of(edit, field, "0"));
        }
    }
}

const GraphEditor moa_editor = {read_rule, write_rule,  set_window,
                                rule_text, read_motion, write_motion};
