// Cuts a text DXF file into entities. A group of code 0 starts each, and sections, blocks and the
// rows of tables are written as entities too. drawing.h has the steps that follow.
#include "formats/dxf/drawing.h"
#include "formats/dxf/lexer.h"
#include "formats/readers.h"

enum { CODE_ENTITY = 0, CODE_NAME = 2, CODE_X = 10, AXIS_STEP = 10, CODE_MOST = 1071 };

typedef struct DxfReader {
    DxfDrawing drawing;
    const char *cursor;
    bool in_section;
    Str section; // the name of the open one
} DxfReader;

// ---- Groups ----

static DxfLine next_filled_line(const char **cursor) {
    DxfLine line = dxf_lex(cursor);
    while (line.kind == DXF_LINE_EMPTY) {
        line = dxf_lex(cursor);
    }
    return line;
}

// Text may be empty. A name of an entity or a number may not, so blank lines before one are slack.
static bool value_may_be_empty(int code) {
    return (code >= 1 && code <= 9) || (code >= 100 && code <= 109) ||
           (code >= 300 && code <= 369) || (code >= 410 && code <= 419) ||
           (code >= 430 && code <= 439) || (code >= 470 && code <= 481) ||
           (code >= 999 && code <= 1009);
}

// False at the end of the file, and after an error.
static bool next_group(DxfReader *reader, DxfGroup *group) {
    DxfLine line = next_filled_line(&reader->cursor);
    if (line.kind == DXF_LINE_END) {
        return false;
    }
    const char *problem = NULL;
    int64_t code = 0;
    if (line.kind != DXF_LINE_INTEGER || !str_to_integer(line.text, &code) || code < 0 ||
        code > CODE_MOST) {
        problem = "expected a DXF group code, a whole number from 0 to 1071";
    } else if (*reader->cursor == '\0') {
        problem = "the file ends before the value of this group";
    } else {
        group->code = (int)code;
        group->value =
            (value_may_be_empty(group->code) ? dxf_lex : next_filled_line)(&reader->cursor).text;
        return true;
    }
    diag_error(reader->drawing.draft->context, dxf_span(&reader->drawing, line.text), "syntax",
               "%s", problem);
    reader->drawing.failed = true;
    return false;
}

// ---- Sections, layers and blocks ----

static Str name_of(const DxfEntity *entity) {
    const DxfGroup *name = dxf_find(entity, CODE_NAME);
    return name ? name->value : (Str){entity->kind.data, 0};
}

static void read_layer(DxfDrawing *drawing, const DxfEntity *entity) {
    uint32_t layer = dxf_layer(drawing, name_of(entity));
    int32_t colour = dxf_look(drawing, entity, (DxfLook){DXF_WHITE, layer}).colour;
    drawing->layer_colours.items[layer] = colour < 0 ? DXF_WHITE : colour;
}

static void open_block(DxfDrawing *drawing, const DxfEntity *entity) {
    Str name = name_of(entity);
    if (str_is_any_case(name, "*Model_Space") || str_is_any_case(name, "$Model_Space")) {
        drawing->open_block = DXF_MODEL_SPACE;
        return;
    }
    drawing->open_block = dxf_block(drawing, name);
    DxfBlock *block = &drawing->blocks.items[drawing->open_block];
    if (block->items.count != 0) {
        diag_warning(drawing->draft->context, dxf_span(drawing, name), "dxf-block",
                     "the block '%.*s' is defined again, and has the faces of both", STR_ARG(name));
    }
    // A block that only refers to another file has nothing in this one.
    enum { CODE_FLAGS = 70, IS_EXTERNAL = 4 };
    block->is_defined = !(dxf_as_integer(drawing, dxf_find(entity, CODE_FLAGS), 0) & IS_EXTERNAL);
    block->base = dxf_point(drawing, entity, CODE_X, AXIS_STEP, (DxfPoint){0});
}

static void read_entity(DxfReader *reader, const DxfEntity *entity) {
    DxfDrawing *drawing = &reader->drawing;
    Str kind = entity->kind;
    bool is_section = str_is_any_case(kind, "SECTION");
    if (is_section || str_is_any_case(kind, "ENDSEC")) {
        dxf_end_polyline(drawing);
        drawing->open_block = DXF_MODEL_SPACE;
        reader->in_section = is_section;
        reader->section = name_of(entity);
    } else if (str_is_any_case(kind, "BLOCK") || str_is_any_case(kind, "ENDBLK")) {
        dxf_end_polyline(drawing);
        drawing->open_block = DXF_MODEL_SPACE;
        if (str_is_any_case(kind, "BLOCK")) {
            open_block(drawing, entity);
        }
    } else if (str_is_any_case(kind, "LAYER") && str_is_any_case(reader->section, "TABLES")) {
        read_layer(drawing, entity);
    } else if (!reader->in_section || str_is_any_case(kind, "3DFACE") ||
               str_is_any_case(reader->section, "ENTITIES") ||
               str_is_any_case(reader->section, "BLOCKS")) {
        dxf_add_entity(drawing, entity);
    }
}

static void read_entities(DxfReader *reader) {
    DxfDrawing *drawing = &reader->drawing;
    DxfEntity entity = {.kind = {reader->cursor, 0}};
    DxfGroup group;
    while (!drawing->failed && !str_is_any_case(entity.kind, "EOF") && next_group(reader, &group)) {
        if (group.code != CODE_ENTITY) {
            VEC_PUSH(drawing->draft->context->arena, &entity.groups, group);
            continue;
        }
        if (entity.kind.length != 0) {
            read_entity(reader, &entity);
        }
        entity.kind = group.value;
        entity.groups.count = 0;
    }
    // Some exporters write no sections, and some no EOF. But a section that is open must end.
    bool is_open = reader->in_section || str_is_any_case(entity.kind, "SECTION") ||
                   str_is_any_case(entity.kind, "3DFACE");
    bool is_whole =
        !is_open || str_is_any_case(entity.kind, "EOF") || str_is_any_case(entity.kind, "ENDSEC");
    if (!drawing->failed && !is_whole) {
        diag_error(drawing->draft->context, dxf_span(drawing, entity.kind), "syntax",
                   "the file is cut short: no ENDSEC or EOF follows this %.*s",
                   STR_ARG(entity.kind));
    } else if (!drawing->failed) {
        if (entity.kind.length != 0 && !str_is_any_case(entity.kind, "EOF")) {
            read_entity(reader, &entity);
        }
        dxf_end_polyline(drawing);
    }
}

void dxf_read(Draft *draft, const Source *file) {
    Str bytes = {file->text, file->length};
    if (str_starts_with(bytes, "AutoCAD Binary DXF")) {
        diag_error(draft->context, span_at(file, 0, 1), "model-format",
                   "this is a binary DXF file; export it again as text (ASCII) DXF");
        return;
    }
    TextRules rules = {.home_encoding = MODEL_HOME_ENCODING};
    const Source *text = source_decode(draft->context, file->path, bytes, rules);
    if (!text) {
        return;
    }
    draft->model->format = "DXF";
    draft->model->axes = ANIMC_AXES_RIGHT_Z_UP;
    DxfReader reader = {.drawing = {.draft = draft, .file = text}, .cursor = text->text};
    dxf_layer(&reader.drawing, str_of("0"));
    dxf_block(&reader.drawing, str_of("*Model_Space"));
    reader.drawing.blocks.items[DXF_MODEL_SPACE].is_defined = true;
    size_t errors = diag_error_count(draft->context);
    read_entities(&reader);
    if (diag_error_count(draft->context) == errors) {
        dxf_place(&reader.drawing);
    }
    for (size_t i = 0; i < reader.drawing.left_out.count; i++) {
        Str kind = reader.drawing.left_out.items[i];
        draft_leave_out(draft, dxf_span(&reader.drawing, kind), kind);
    }
}
