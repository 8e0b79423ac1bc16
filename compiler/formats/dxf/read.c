// Reads the 3DFACE entities of a text DXF file into one surface. The file is a flat run of
// groups, each a line with a code and a line with a value, and code 0 starts the next entity.
#include "model/draft.h"
#include "model/geometry.h"

#include <string.h>

enum { CODE_ENTITY = 0, CODE_NAME = 2, CODE_FIRST_X = 10, CODE_LAST_Z = 33, CODE_MOST = 1071 };

typedef struct Group {
    int code;
    Str value;
} Group;

typedef struct Dxf {
    Draft *draft;
    const Source *file;
    const char *cursor;
    bool failed;
    Surface *surface;
    Str section; // the name of the open one
    bool in_section;
    Str entity;
    float corners[4][3];
    bool given[4][3];
} Dxf;

static Span place(const Dxf *dxf, Str text) {
    return span_between(dxf->file, text.data, text.data + text.length);
}

// ---- Groups ----

static Str next_line(const char **cursor) {
    const char *start = *cursor;
    size_t length = strcspn(start, "\n");
    *cursor = start + length + (start[length] == '\n');
    return str_trim((Str){start, length});
}

static Str next_filled_line(const char **cursor) {
    Str line = next_line(cursor);
    while (line.length == 0 && **cursor != '\0') {
        line = next_line(cursor);
    }
    return line;
}

static bool read_code(Str line, int *code) {
    int64_t number = 0;
    bool valid = str_to_integer(line, &number) && number >= 0 && number <= CODE_MOST;
    *code = valid ? (int)number : 0;
    return valid;
}

// Text may be empty. A name of an entity or a number may not, so blank lines before one are slack.
static bool value_may_be_empty(int code) {
    return (code >= 1 && code <= 9) || (code >= 100 && code <= 109) ||
           (code >= 300 && code <= 369) || (code >= 410 && code <= 419) ||
           (code >= 430 && code <= 439) || (code >= 470 && code <= 481) ||
           (code >= 999 && code <= 1009);
}

// False at the end of the file, and after an error.
static bool next_group(Dxf *dxf, Group *group) {
    Str line = next_filled_line(&dxf->cursor);
    if (line.length == 0) {
        return false;
    }
    const char *problem = NULL;
    if (!read_code(line, &group->code)) {
        problem = "expected a DXF group code, a whole number from 0 to 1071";
    } else if (*dxf->cursor == '\0') {
        problem = "the file ends before the value of this group";
    } else {
        bool as_is = value_may_be_empty(group->code);
        group->value = as_is ? next_line(&dxf->cursor) : next_filled_line(&dxf->cursor);
        return true;
    }
    diag_error(dxf->draft->context, place(dxf, line), "syntax", "%s", problem);
    dxf->failed = true;
    return false;
}

// ---- Entities ----

static void read_coordinate(Dxf *dxf, Group group) {
    int corner = group.code % 10;
    int axis = group.code / 10 - 1;
    if (corner > 3) {
        return;
    }
    if (dxf->given[corner][axis]) {
        diag_error(dxf->draft->context, place(dxf, group.value), "model-value",
                   "this 3DFACE already has a group %d", group.code);
    }
    dxf->given[corner][axis] = true;
    draft_read_float(dxf->draft, place(dxf, group.value), &dxf->corners[corner][axis]);
}

// Z may be left out, and so may the whole fourth corner.
static uint32_t count_corners(const Dxf *dxf) {
    const bool *last = dxf->given[3];
    uint32_t count = last[0] || last[1] || last[2] ? 4 : 3;
    for (uint32_t i = 0; i < 2 * count; i++) {
        if (!dxf->given[i / 2][i % 2]) {
            diag_error(dxf->draft->context, place(dxf, dxf->entity), "model-value",
                       "this 3DFACE lacks group %u, the %c of its corner %u",
                       (unsigned)(10 * (i % 2 + 1) + i / 2), i % 2 ? 'y' : 'x',
                       (unsigned)(i / 2 + 1));
            break;
        }
    }
    return floats_equal(dxf->corners[2], dxf->corners[3], 3) ? 3 : count;
}

static void add_face(Dxf *dxf) {
    Arena *arena = dxf->draft->context->arena;
    Surface *surface = dxf->surface;
    uint32_t count = count_corners(dxf);
    if (!draft_count_triangles(dxf->draft, place(dxf, dxf->entity), count - 2)) {
        dxf->failed = true;
        return;
    }
    // No two faces share a point, so each gets a flat normal.
    uint32_t first = (uint32_t)surface->points.count;
    VEC_PUSH(arena, &surface->faces, (Face){first, count, 0});
    for (uint32_t i = 0; i < count; i++) {
        const float *at = dxf->corners[i];
        VEC_PUSH(arena, &surface->points, (SurfacePoint){.position = {at[0], at[1], at[2]}});
        VEC_PUSH(arena, &surface->corners, (Corner){.point = first + i});
    }
}

static bool is_structure(Str entity) {
    static const char *const names[] = {"SECTION", "ENDSEC", "EOF",   "BLOCK",
                                        "ENDBLK",  "VERTEX", "SEQEND"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_is_any_case(entity, names[i])) {
            return true;
        }
    }
    return false;
}

static void start_entity(Dxf *dxf, Str entity) {
    dxf->entity = entity;
    if (str_is_any_case(entity, "SECTION") || str_is_any_case(entity, "ENDSEC")) {
        dxf->in_section = str_is_any_case(entity, "SECTION");
        dxf->section = (Str){entity.data, 0};
    }
    bool in_blocks = str_is_any_case(dxf->section, "BLOCKS");
    if (str_is_any_case(entity, "3DFACE")) {
        memset(dxf->corners, 0, sizeof dxf->corners);
        memset(dxf->given, 0, sizeof dxf->given);
        if (in_blocks && draft_first_of_kind(dxf->draft, str_of("BLOCKS"))) {
            diag_warning(dxf->draft->context, place(dxf, entity), "dxf-block",
                         "a face of a block is compiled once, where the block defines it");
        }
    } else if (!is_structure(entity) &&
               (!dxf->in_section || in_blocks || str_is_any_case(dxf->section, "ENTITIES"))) {
        draft_leave_out(dxf->draft, place(dxf, entity), entity);
    }
}

static void read_groups(Dxf *dxf) {
    bool in_face = false;
    Group group;
    while (!dxf->failed && !str_is_any_case(dxf->entity, "EOF") && next_group(dxf, &group)) {
        if (group.code == CODE_ENTITY) {
            if (in_face) {
                add_face(dxf);
            }
            start_entity(dxf, group.value);
            in_face = str_is_any_case(group.value, "3DFACE");
        } else if (in_face && group.code >= CODE_FIRST_X && group.code <= CODE_LAST_Z) {
            read_coordinate(dxf, group);
        } else if (group.code == CODE_NAME && dxf->in_section && dxf->section.length == 0) {
            dxf->section = group.value;
        }
    }
    if (!dxf->failed && (in_face || (dxf->in_section && !str_is_any_case(dxf->entity, "EOF")))) {
        diag_error(dxf->draft->context, place(dxf, dxf->entity), "syntax",
                   "the file is cut short: no ENDSEC or EOF follows this %.*s",
                   STR_ARG(dxf->entity));
    }
}

void dxf_read(Draft *draft, const Source *file) {
    if (str_starts_with((Str){file->text, file->length}, "AutoCAD Binary DXF")) {
        diag_error(draft->context, span_at(file, 0, 1), "model-format",
                   "this is a binary DXF file; export it again as text (ASCII) DXF");
        return;
    }
    Str bytes = {file->text, file->length};
    TextRules rules = {.home_encoding = MODEL_HOME_ENCODING};
    const Source *text = source_decode(draft->context, file->path, bytes, rules);
    if (!text) {
        return;
    }
    draft->model->format = "DXF";
    draft->model->axes = ANIMC_AXES_RIGHT_Z_UP;
    animc_material material = draft_plain_material();
    material.shading = ANIMC_SHADING_FLAT;
    draft_add_material(draft, str_of("plain"), material);
    uint32_t node = draft_add_node(draft, str_of(MODEL_ROOT_NAME), ANIMC_MODEL_NONE);
    Dxf dxf = {.draft = draft, .file = text, .cursor = text->text};
    dxf.entity = dxf.section = (Str){text->text, 0};
    dxf.surface = draft_add_surface(draft, str_of("faces"), node, span_at(text, 0, 0));
    size_t errors = diag_error_count(draft->context);
    read_groups(&dxf);
    if (dxf.surface->faces.count == 0 && diag_error_count(draft->context) == errors) {
        diag_error(draft->context, dxf.surface->span, "model-format",
                   "the file has no 3DFACE, the only DXF entity that is compiled");
    }
}
