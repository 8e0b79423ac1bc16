// The entities that have faces: 3DFACE, the two meshes that a POLYLINE can be, MESH and INSERT.
#include "formats/dxf/drawing.h"

enum {
    CODE_NAME = 2,
    CODE_X = 10, // Y and Z are 10 and 20 further on, and a 3DFACE's corners 1 apart
    CODE_Y = 20,
    CODE_Z = 30,
    AXIS_STEP = 10,
    CODE_X_SCALE = 41,
    CODE_COLUMN_STEP = 44,
    CODE_ROW_STEP = 45,
    CODE_DEGREES = 50,
    CODE_FLAGS = 70,
    CODE_COLUMNS = 70,
    CODE_ROWS = 71,
    CODE_FIRST_NUMBER = 71, // of four: a POLYLINE's sizes, or a face's vertices
    CODE_LIST_ITEM = 90,
    CODE_SUBDIVISIONS = 91,
    CODE_VERTEX_COUNT = 92,
    CODE_FACE_LIST_SIZE = 93,
    CODE_SUBCLASS = 100,
    CODE_NORMAL = 210,
};

enum { CLOSED_IN_M = 1, IS_GRID = 16, CLOSED_IN_N = 32, IS_POLYFACE = 64 };
enum { VERTEX_IS_SMOOTHED = 8, VERTEX_HAS_PLACE = 64, VERTEX_OF_POLYFACE = 128 };

typedef struct DxfFaceRecord {
    Str place;
    DxfLook look;
    int64_t vertices[4]; // from 1; 0 for none, and negative where the edge is not drawn
} DxfFaceRecord;

static const DxfLook plain_look = {DXF_BY_LAYER, DXF_DEFAULT_LAYER};

static Arena *arena_of(const DxfDrawing *drawing) {
    return drawing->draft->context->arena;
}

static void add_item(DxfDrawing *drawing, DxfItem item) {
    VEC_PUSH(arena_of(drawing), &drawing->blocks.items[drawing->open_block].items, item);
}

static void add_corner(DxfDrawing *drawing, DxfPoint point) {
    VEC_PUSH(arena_of(drawing), &drawing->corners, point);
}

static bool is_same_point(const DxfPoint *a, const DxfPoint *b) {
    return a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2];
}

// Makes a polygon of the last `count` corners. A triangle is written as a quad with a corner twice.
static void add_polygon(DxfDrawing *drawing, Str place, DxfLook look, size_t count) {
    size_t first = drawing->corners.count - count;
    if (count == 4 &&
        is_same_point(&drawing->corners.items[first + 2], &drawing->corners.items[first + 3])) {
        count--;
    }
    if (count < 3) {
        draft_leave_out(drawing->draft, dxf_span(drawing, place),
                        str_of("a face of fewer than three corners"));
        return;
    }
    drawing->triangles_read += count - 2;
    drawing->failed |=
        !draft_within_limit(drawing->draft, dxf_span(drawing, place), drawing->triangles_read,
                            MODEL_MAX_TRIANGLES, "triangles");
    add_item(drawing, (DxfItem){place, look, (uint32_t)first, (uint32_t)count, NULL});
}

// ---- 3DFACE ----

// Z may be left out, and so may the whole fourth corner.
static void read_face(DxfDrawing *drawing, const DxfEntity *entity) {
    Context *context = drawing->draft->context;
    DxfPoint corners[4] = {0};
    bool is_given[4][3] = {0};
    for (size_t i = 0; i < entity->groups.count; i++) {
        const DxfGroup *group = &entity->groups.items[i];
        int corner = group->code % AXIS_STEP;
        int axis = group->code / AXIS_STEP - 1;
        if (axis < 0 || axis > 2 || corner > 3) {
            continue;
        }
        if (is_given[corner][axis]) {
            diag_error(context, dxf_span(drawing, group->value), "model-value",
                       "this 3DFACE already has a group %d", group->code);
        }
        is_given[corner][axis] = true;
        corners[corner].at[axis] = dxf_as_real(drawing, group, 0);
    }
    int count = is_given[3][0] || is_given[3][1] || is_given[3][2] ? 4 : 3;
    for (int i = 0; i < 2 * count; i++) {
        if (!is_given[i / 2][i % 2]) {
            diag_error(context, dxf_span(drawing, entity->kind), "model-value",
                       "this 3DFACE lacks group %d, the %c of its corner %d",
                       AXIS_STEP * (i % 2 + 1) + i / 2, i % 2 ? 'y' : 'x', i / 2 + 1);
            return;
        }
    }
    for (int i = 0; i < count; i++) {
        add_corner(drawing, corners[i]);
    }
    add_polygon(drawing, entity->kind, dxf_look(drawing, entity, plain_look), (size_t)count);
}

// ---- POLYLINE, followed by a VERTEX for each point and, in a polyface mesh, for each face ----

static void start_polyline(DxfDrawing *drawing, const DxfEntity *entity) {
    int64_t flags = dxf_as_integer(drawing, dxf_find(entity, CODE_FLAGS), 0);
    if (!(flags & (IS_GRID | IS_POLYFACE))) {
        VEC_PUSH(arena_of(drawing), &drawing->left_out, entity->kind);
        return;
    }
    DxfPolyline *polyline = &drawing->polyline;
    polyline->place = entity->kind;
    polyline->look = dxf_look(drawing, entity, plain_look);
    polyline->flags = flags;
    polyline->points.count = polyline->smoothed_points.count = polyline->faces.count = 0;
    for (int i = 0; i < 4; i++) {
        polyline->sizes[i] = dxf_as_integer(drawing, dxf_find(entity, CODE_FIRST_NUMBER + i), 0);
    }
}

static void read_vertex(DxfDrawing *drawing, const DxfEntity *entity) {
    DxfPolyline *polyline = &drawing->polyline;
    int64_t flags = dxf_as_integer(drawing, dxf_find(entity, CODE_FLAGS), 0);
    bool is_polyface = polyline->flags & IS_POLYFACE;
    if (is_polyface && !(flags & VERTEX_HAS_PLACE) &&
        ((flags & VERTEX_OF_POLYFACE) || dxf_find(entity, CODE_FIRST_NUMBER))) {
        DxfFaceRecord face = {entity->kind, dxf_look(drawing, entity, polyline->look), {0}};
        if (face.look.colour == DXF_BY_LAYER && face.look.layer == polyline->look.layer) {
            face.look = polyline->look;
        }
        for (int i = 0; i < 4; i++) {
            face.vertices[i] = dxf_as_integer(drawing, dxf_find(entity, CODE_FIRST_NUMBER + i), 0);
        }
        VEC_PUSH(arena_of(drawing), &polyline->faces, face);
        return;
    }
    DxfPoint point = dxf_point(drawing, entity, CODE_X, AXIS_STEP, (DxfPoint){0});
    if (!is_polyface && (flags & VERTEX_IS_SMOOTHED)) {
        VEC_PUSH(arena_of(drawing), &polyline->smoothed_points, point);
    } else {
        VEC_PUSH(arena_of(drawing), &polyline->points, point);
    }
}

static void add_polyface(DxfDrawing *drawing, const DxfPolyline *polyline) {
    for (size_t i = 0; i < polyline->faces.count && !drawing->failed; i++) {
        const DxfFaceRecord *face = &polyline->faces.items[i];
        size_t count = 0;
        for (; count < 4 && face->vertices[count] != 0; count++) {
            int64_t number =
                face->vertices[count] < 0 ? -face->vertices[count] : face->vertices[count];
            if ((uint64_t)number > polyline->points.count) {
                diag_error(drawing->draft->context, dxf_span(drawing, face->place), "model-index",
                           "this face names vertex %u, but its mesh has %zu", (unsigned)number,
                           polyline->points.count);
                return;
            }
            add_corner(drawing, polyline->points.items[number - 1]);
        }
        add_polygon(drawing, face->place, face->look, count);
    }
}

// M rows of N points. A smoothed grid lists the points of its surface after those of its frame.
static void add_grid(DxfDrawing *drawing, const DxfPolyline *polyline) {
    bool is_smoothed = polyline->smoothed_points.count != 0;
    const DxfPoint *points = is_smoothed ? polyline->smoothed_points.items : polyline->points.items;
    size_t count = is_smoothed ? polyline->smoothed_points.count : polyline->points.count;
    int64_t rows = polyline->sizes[is_smoothed ? 2 : 0];
    int64_t columns = polyline->sizes[is_smoothed ? 3 : 1];
    if (rows < 1 || columns < 1 || (uint64_t)rows * (uint64_t)columns != count) {
        diag_error(drawing->draft->context, dxf_span(drawing, polyline->place), "model-count",
                   "this mesh states %ld x %ld vertices, but has %zu", (long)rows, (long)columns,
                   count);
        return;
    }
    for (int64_t m = 0; m < rows - !(polyline->flags & CLOSED_IN_M); m++) {
        for (int64_t n = 0; n < columns - !(polyline->flags & CLOSED_IN_N) && !drawing->failed;
             n++) {
            int64_t next_m = (m + 1) % rows;
            int64_t next_n = (n + 1) % columns;
            add_corner(drawing, points[m * columns + n]);
            add_corner(drawing, points[m * columns + next_n]);
            add_corner(drawing, points[next_m * columns + next_n]);
            add_corner(drawing, points[next_m * columns + n]);
            add_polygon(drawing, polyline->place, polyline->look, 4);
        }
    }
}

void dxf_end_polyline(DxfDrawing *drawing) {
    if (drawing->polyline.place.length != 0) {
        (drawing->polyline.flags & IS_POLYFACE ? add_polyface : add_grid)(drawing,
                                                                          &drawing->polyline);
        drawing->polyline.place.length = 0;
    }
}

// ---- MESH. Its codes repeat with other meanings, so its groups are read in order. ----

typedef struct MeshCursor {
    DxfDrawing *drawing;
    const DxfEntity *entity;
    size_t at;
} MeshCursor;

// The next group, if it has this code.
static const DxfGroup *take(MeshCursor *cursor, int code) {
    bool is_next = cursor->at < cursor->entity->groups.count &&
                   cursor->entity->groups.items[cursor->at].code == code;
    return is_next ? &cursor->entity->groups.items[cursor->at++] : NULL;
}

static void refuse_mesh(const MeshCursor *cursor, const char *what, int64_t stated, size_t found) {
    diag_error(cursor->drawing->draft->context, dxf_span(cursor->drawing, cursor->entity->kind),
               "model-count", "this MESH states %ld %s, but has %zu", (long)stated, what, found);
}

// The list has each face's number of corners, and then that many vertices, counted from 0.
static void read_mesh_faces(MeshCursor *cursor, const DxfPoint *points, size_t point_count) {
    DxfDrawing *drawing = cursor->drawing;
    DxfLook look = dxf_look(drawing, cursor->entity, plain_look);
    int64_t size = dxf_as_integer(drawing, take(cursor, CODE_FACE_LIST_SIZE), 0);
    int64_t corners = 0;
    int64_t left = 0;
    for (int64_t i = 0; (i < size || left > 0) && !drawing->failed; i++) {
        const DxfGroup *group = take(cursor, CODE_LIST_ITEM);
        if (!group) {
            refuse_mesh(cursor, "numbers in its list of faces", i + left > size ? i + left : size,
                        (size_t)i);
            return;
        }
        int64_t number = dxf_as_integer(drawing, group, 0);
        if (number < 0 || (left > 0 && (uint64_t)number >= point_count)) {
            diag_error(drawing->draft->context, dxf_span(drawing, group->value), "model-index",
                       "this MESH has %zu vertices, so its list of faces cannot hold %ld",
                       point_count, (long)number);
            return;
        }
        if (left == 0) {
            corners = left = number;
        } else {
            add_corner(drawing, points[number]);
            left--;
        }
        if (left == 0) {
            add_polygon(drawing, cursor->entity->kind, look, (size_t)corners);
        }
    }
}

static void read_mesh(DxfDrawing *drawing, const DxfEntity *entity) {
    MeshCursor cursor = {drawing, entity, 0};
    for (size_t i = 0; i < entity->groups.count && cursor.at == 0; i++) {
        const DxfGroup *group = &entity->groups.items[i];
        cursor.at = group->code == CODE_SUBCLASS && str_is_any_case(group->value, "AcDbSubDMesh")
                        ? i + 1
                        : 0;
    }
    const DxfGroup *stated = NULL;
    while (cursor.at < entity->groups.count && !(stated = take(&cursor, CODE_VERTEX_COUNT))) {
        const DxfGroup *group = &entity->groups.items[cursor.at++];
        if (group->code == CODE_SUBDIVISIONS && dxf_as_integer(drawing, group, 0) > 0 &&
            draft_first_of_kind(drawing->draft, str_of("subdivision"))) {
            diag_warning(drawing->draft->context, dxf_span(drawing, group->value),
                         "model-approximate",
                         "a MESH is compiled as its base faces, without its smoothing");
        }
    }
    VEC(DxfPoint) points = {0};
    for (const DxfGroup *x; (x = take(&cursor, CODE_X)) != NULL;) {
        DxfPoint point = {{dxf_as_real(drawing, x, 0)}};
        point.at[1] = dxf_as_real(drawing, take(&cursor, CODE_Y), 0);
        point.at[2] = dxf_as_real(drawing, take(&cursor, CODE_Z), 0);
        VEC_PUSH(arena_of(drawing), &points, point);
    }
    int64_t count = dxf_as_integer(drawing, stated, 0);
    if (count != (int64_t)points.count) {
        refuse_mesh(&cursor, "vertices", count, points.count);
    } else {
        read_mesh_faces(&cursor, points.items, points.count);
    }
}

// ---- INSERT ----

static uint32_t copies(DxfDrawing *drawing, const DxfEntity *entity, int code) {
    int64_t count = dxf_as_integer(drawing, dxf_find(entity, code), 1);
    return count < 1 ? 1 : (uint32_t)count;
}

static void read_insertion(DxfDrawing *drawing, const DxfEntity *entity) {
    const DxfGroup *name = dxf_find(entity, CODE_NAME);
    if (!name) {
        diag_error(drawing->draft->context, dxf_span(drawing, entity->kind), "model-value",
                   "this INSERT lacks group 2, the name of its block");
        return;
    }
    DxfInsertion *insertion = ARENA_NEW(arena_of(drawing), DxfInsertion);
    insertion->block = dxf_block(drawing, name->value);
    insertion->origin = dxf_point(drawing, entity, CODE_X, AXIS_STEP, (DxfPoint){0});
    insertion->scale = dxf_point(drawing, entity, CODE_X_SCALE, 1, (DxfPoint){{1, 1, 1}});
    insertion->normal = dxf_point(drawing, entity, CODE_NORMAL, AXIS_STEP, (DxfPoint){{0, 0, 1}});
    insertion->degrees = dxf_as_real(drawing, dxf_find(entity, CODE_DEGREES), 0);
    insertion->columns = copies(drawing, entity, CODE_COLUMNS);
    insertion->rows = copies(drawing, entity, CODE_ROWS);
    insertion->column_step = dxf_as_real(drawing, dxf_find(entity, CODE_COLUMN_STEP), 0);
    insertion->row_step = dxf_as_real(drawing, dxf_find(entity, CODE_ROW_STEP), 0);
    drawing->blocks.items[insertion->block].is_inserted = true;
    add_item(drawing, (DxfItem){.place = name->value,
                                .look = dxf_look(drawing, entity, plain_look),
                                .insertion = insertion});
}

void dxf_add_entity(DxfDrawing *drawing, const DxfEntity *entity) {
    static const struct {
        const char *kind;
        void (*read)(DxfDrawing *, const DxfEntity *);
    } readers[] = {{"3DFACE", read_face},
                   {"POLYLINE", start_polyline},
                   {"MESH", read_mesh},
                   {"INSERT", read_insertion}};
    if (str_is_any_case(entity->kind, "VERTEX")) {
        if (drawing->polyline.place.length != 0) {
            read_vertex(drawing, entity);
        }
        return;
    }
    dxf_end_polyline(drawing);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (str_is_any_case(entity->kind, readers[i].kind)) {
            readers[i].read(drawing, entity);
            return;
        }
    }
    if (!str_is_any_case(entity->kind, "SEQEND")) {
        VEC_PUSH(arena_of(drawing), &drawing->left_out, entity->kind);
    }
}
