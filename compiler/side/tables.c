// What the columns of each side file mean.
#include "side/tables.h"

#include "base/diag.h"
#include "base/text/ident.h"
#include "side/sheet.h"

#include <string.h>

// The values that a column has had, which must all differ.
typedef struct Distinct {
    Names values;
    VEC(Span) places;
} Distinct;

static void require_distinct(Context *context, Distinct *column, Str value, Cell cell,
                             const char *what) {
    bool added = false;
    uint32_t number = names_add(context->arena, &column->values, value, &added);
    if (added) {
        VEC_PUSH(context->arena, &column->places, cell.span);
    } else {
        diag_error(context, cell.span, "table-value", "%s '%.*s' is used twice", what,
                   STR_ARG(cell.text));
        diag_note(context, column->places.items[number], "first used here");
    }
}

static uint32_t distinct_number(Context *context, Distinct *column, Cell cell) {
    uint32_t number = 0;
    if (sheet_integer(context, cell, "number", 0, INT32_MAX, &number)) {
        require_distinct(context, column, (Str){(const char *)&number, sizeof number}, cell,
                         "number");
    }
    return number;
}

const char *loop_type_name(LoopType loop) {
    static const char *const names[] = {"stop", "stop", "clamp", "repeat", "roundtrip", "jump"};
    return names[loop];
}

static void read_loop(Context *context, Cell cell, ClipRow *row) {
    const char *colon = memchr(cell.text.data, ':', cell.text.length);
    size_t word_length = colon ? (size_t)(colon - cell.text.data) : cell.text.length;
    Str word = str_trim((Str){cell.text.data, word_length});
    for (LoopType loop = LOOP_STOP; loop <= LOOP_JUMP; loop++) {
        if (str_is_any_case(word, loop_type_name(loop)) && (loop == LOOP_JUMP) == (colon != NULL)) {
            row->has_loop = true;
            row->loop = loop;
        }
    }
    if (!row->has_loop) {
        diag_error(context, cell.span, "table-value",
                   "loop must be stop, clamp, repeat, roundtrip or jump:FRAME, not '%.*s'",
                   STR_ARG(cell.text));
    } else if (colon) {
        cell.text = str_trim((Str){colon + 1, cell.text.length - word_length - 1});
        sheet_integer(context, cell, "the jump frame", 0,
                      (row->frames ? row->frames : CLIP_MAX_FRAMES) - 1, &row->jump);
    }
}

const ClipTable *clip_table_load(Context *context, const char *path, const char *home_encoding) {
    enum { NAME, FRAMES, LOOP, ID };
    static const char *const columns[] = {"name", "frames", "loop", "id", NULL};
    Arena *arena = context->arena;
    size_t errors = diag_error_count(context);
    Sheet sheet = sheet_load(context, path, home_encoding, columns, 1);
    ClipTable *table = ARENA_NEW(arena, ClipTable);
    table->names = sheet.names;
    Distinct ids = {0};
    for (size_t i = 0; i < sheet.rows.count; i++) {
        const Cell *cells = sheet.rows.items[i].cells;
        ClipRow row = {.span = cells[NAME].span, .loop = LOOP_CLAMP};
        if (cells[FRAMES].text.length != 0) {
            sheet_integer(context, cells[FRAMES], "frames", 1, CLIP_MAX_FRAMES, &row.frames);
        }
        if (cells[LOOP].text.length != 0) {
            read_loop(context, cells[LOOP], &row);
        }
        if (ident_is_valid(cells[ID].text)) {
            row.id = str_copy(arena, cells[ID].text);
            require_distinct(context, &ids, str_of(str_lower(arena, cells[ID].text)), cells[ID],
                             "id");
        } else if (cells[ID].text.length != 0) {
            diag_error(context, cells[ID].span, "table-value",
                       "id must be a C identifier, not '%.*s'", STR_ARG(cells[ID].text));
        }
        VEC_PUSH(arena, &table->rows, row);
    }
    return diag_error_count(context) == errors ? table : NULL;
}

const EventTable *event_table_load(Context *context, const char *path, const char *home_encoding) {
    enum { NAME, NUMBER };
    static const char *const columns[] = {"name", "number", NULL};
    size_t errors = diag_error_count(context);
    Sheet sheet = sheet_load(context, path, home_encoding, columns, 2);
    EventTable *table = ARENA_NEW(context->arena, EventTable);
    table->names = sheet.names;
    Distinct numbers = {0};
    for (size_t i = 0; i < sheet.rows.count; i++) {
        const Cell *cells = sheet.rows.items[i].cells;
        EventRow row = {cells[NAME].span, distinct_number(context, &numbers, cells[NUMBER])};
        VEC_PUSH(context->arena, &table->rows, row);
    }
    return diag_error_count(context) == errors ? table : NULL;
}

// Each walk toward the root leaves its number behind, so that no bone is walked twice.
static void refuse_cycles(Context *context, const BoneTable *table) {
    uint32_t *walk_of = ARENA_ARRAY(context->arena, uint32_t, table->rows.count);
    for (uint32_t walk = 1; walk <= table->rows.count; walk++) {
        uint32_t bone = walk - 1;
        for (; bone != NAME_NONE && walk_of[bone] == 0; bone = table->rows.items[bone].parent) {
            walk_of[bone] = walk;
        }
        if (bone != NAME_NONE && walk_of[bone] == walk) {
            diag_error(context, table->rows.items[bone].span, "table-value",
                       "bone '%s' is its own ancestor", names_text(&table->names, bone));
        }
    }
}

const BoneTable *bone_table_load(Context *context, const char *path, const char *home_encoding) {
    enum { NAME, NUMBER, PARENT, X };
    static const char *const columns[] = {"name", "number", "parent", "x", "y", "z", NULL};
    size_t errors = diag_error_count(context);
    Sheet sheet = sheet_load(context, path, home_encoding, columns, 1);
    BoneTable *table = ARENA_NEW(context->arena, BoneTable);
    table->names = sheet.names;
    Distinct numbers = {0};
    for (size_t i = 0; i < sheet.rows.count; i++) {
        const Cell *cells = sheet.rows.items[i].cells;
        BoneRow row = {.span = cells[NAME].span,
                       .number = -1,
                       .parent = names_find(&sheet.names, cells[PARENT].text)};
        if (cells[NUMBER].text.length != 0) {
            row.number = (int32_t)distinct_number(context, &numbers, cells[NUMBER]);
        }
        if (row.parent == NAME_NONE && cells[PARENT].text.length != 0) {
            diag_error(context, cells[PARENT].span, "table-value",
                       "parent '%.*s' is not the name of a bone in this table",
                       STR_ARG(cells[PARENT].text));
            diag_suggest(context, &sheet.names, cells[PARENT].text);
        }
        for (size_t axis = 0; axis < 3; axis++) {
            if (cells[X + axis].text.length != 0) {
                sheet_float(context, &sheet, cells[X + axis], columns[X + axis], &row.joint[axis]);
            }
        }
        VEC_PUSH(context->arena, &table->rows, row);
    }
    refuse_cycles(context, table);
    return diag_error_count(context) == errors ? table : NULL;
}
