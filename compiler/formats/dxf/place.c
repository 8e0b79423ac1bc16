// Expands a drawing's blocks into one surface, with a material for each colour.
#include "base/trig.h"
#include "formats/dxf/drawing.h"
#include "model/geometry.h"

#include <float.h>
#include <math.h>

// Blocks are expanded by recursion.
enum { MOST_NESTING = 64 };

// A model is moved to the origin if floats would miss its points by more than this part of its
// size.
#define MOST_RELATIVE_ERROR (1.0 / 16384)

// A point p goes to axes[0] p.x + axes[1] p.y + axes[2] p.z + origin.
typedef struct Placement {
    DxfPoint axes[3];
    DxfPoint origin;
} Placement;

typedef enum BlockState { BLOCK_UNSEEN, BLOCK_OPEN, BLOCK_MEASURED } BlockState;

typedef struct BlockSize {
    BlockState state;
    uint64_t triangles; // with all that it inserts; it stops just past the limit
    unsigned height;    // of its insertions within insertions
} BlockSize;

typedef struct Placer {
    DxfDrawing *drawing;
    Context *context;
    BlockSize *sizes; // by block
    Surface *surface;
    VEC(DxfPoint) points; // by corner of the surface
    Names colours;        // by material
} Placer;

// ---- Measuring, so that a few lines that ask for billions of faces are refused at once ----

static uint64_t capped(uint64_t count) {
    return count > MODEL_MAX_TRIANGLES ? MODEL_MAX_TRIANGLES + 1 : count;
}

static bool measure(Placer *placer, uint32_t number, unsigned depth);

static bool measure_insertion(Placer *placer, const DxfItem *item, unsigned depth,
                              BlockSize *size) {
    const DxfInsertion *insertion = item->insertion;
    const BlockSize *inner = &placer->sizes[insertion->block];
    Span place = dxf_span(placer->drawing, item->place);
    if (inner->state == BLOCK_OPEN) {
        diag_error(placer->context, place, "model-value",
                   "the block '%.*s' is inserted into itself", STR_ARG(item->place));
        return false;
    }
    if (depth + inner->height >= MOST_NESTING) {
        diag_error(placer->context, place, "limit", "blocks are inserted more than %d deep",
                   MOST_NESTING);
        return false;
    }
    if (!placer->drawing->blocks.items[insertion->block].is_defined) {
        draft_leave_out(placer->drawing->draft, place,
                        str_of(str_format(placer->context->arena,
                                          "the block '%.*s', which this file does not hold,",
                                          STR_ARG(item->place))));
    }
    if (!measure(placer, insertion->block, depth + 1)) {
        return false;
    }
    size->triangles +=
        capped(capped((uint64_t)insertion->columns * insertion->rows) * inner->triangles);
    size->height = size->height > inner->height ? size->height : inner->height + 1;
    return true;
}

// It also drops the insertions that have no faces, so that placing takes time only for what it
// adds.
static bool measure(Placer *placer, uint32_t number, unsigned depth) {
    DxfBlock *block = &placer->drawing->blocks.items[number];
    BlockSize *size = &placer->sizes[number];
    if (size->state == BLOCK_MEASURED) {
        return true;
    }
    size->state = BLOCK_OPEN;
    size_t kept = 0;
    for (size_t i = 0; i < block->items.count; i++) {
        DxfItem item = block->items.items[i];
        if (!item.insertion) {
            size->triangles += item.corner_count - 2;
        } else if (!measure_insertion(placer, &item, depth, size)) {
            return false;
        }
        if (!item.insertion || placer->sizes[item.insertion->block].triangles != 0) {
            block->items.items[kept++] = item;
        }
        size->triangles = capped(size->triangles);
    }
    block->items.count = kept;
    size->state = BLOCK_MEASURED;
    return true;
}

// ---- Placements ----

static DxfPoint cross(DxfPoint a, DxfPoint b) {
    return (DxfPoint){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                       a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static double dot(DxfPoint a, DxfPoint b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static DxfPoint unit(DxfPoint point) {
    double length = sqrt(dot(point, point));
    return length == 0
               ? (DxfPoint){{0, 0, 1}}
               : (DxfPoint){{point.at[0] / length, point.at[1] / length, point.at[2] / length}};
}

static DxfPoint apply(const Placement *placement, DxfPoint point, bool is_direction) {
    DxfPoint result = is_direction ? (DxfPoint){0} : placement->origin;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            result.at[i] += placement->axes[axis].at[i] * point.at[axis];
        }
    }
    return result;
}

// `inner` and then `outer`, which may be NULL.
static Placement combine(const Placement *outer, Placement inner) {
    for (int axis = 0; outer && axis < 3; axis++) {
        inner.axes[axis] = apply(outer, inner.axes[axis], true);
    }
    inner.origin = outer ? apply(outer, inner.origin, false) : inner.origin;
    return inner;
}

// DXF's "arbitrary axis algorithm": a plane is given only by its normal, and its X axis is level,
// or across Y where the normal is within 1/64 of Z.
static Placement plane_of(DxfPoint normal) {
    DxfPoint z = unit(normal);
    bool is_near_z = fabs(z.at[0]) < 1.0 / 64 && fabs(z.at[1]) < 1.0 / 64;
    DxfPoint x = unit(cross((DxfPoint){{0, is_near_z, !is_near_z}}, z));
    return (Placement){.axes = {x, cross(z, x), z}};
}

// Where an insertion's first copy stands, before its scale. Quarter turns are exact.
static Placement frame_of(const DxfInsertion *insertion) {
    double degrees = fmod(insertion->degrees, 360);
    double sine = trig_sin(degrees * (TRIG_PI / 180));
    double cosine = trig_cos(degrees * (TRIG_PI / 180));
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    Placement plane = plane_of(insertion->normal);
    return combine(&plane, (Placement){{{{cosine, sine, 0}}, {{-sine, cosine, 0}}, {{0, 0, 1}}},
                                       insertion->origin});
}

// ---- Placing ----

// What a look means within an insertion of the look `around`, whose own colour is settled.
static DxfLook settle(const DxfDrawing *drawing, DxfLook look, DxfLook around) {
    look.layer = look.layer == DXF_DEFAULT_LAYER ? around.layer : look.layer;
    if (look.colour < 0) {
        look.colour =
            look.colour == DXF_BY_BLOCK ? around.colour : drawing->layer_colours.items[look.layer];
    }
    return look;
}

static uint32_t material_of(Placer *placer, int32_t colour) {
    Draft *draft = placer->drawing->draft;
    bool added = false;
    uint32_t number = names_add(placer->context->arena, &placer->colours,
                                (Str){(const char *)&colour, sizeof colour}, &added);
    if (added && draft_within_limit(draft, placer->surface->span, number + 1, MODEL_MAX_ITEMS,
                                    "materials")) {
        animc_material material = draft_plain_material();
        material.shading = ANIMC_SHADING_FLAT;
        for (int i = 0; i < 3; i++) {
            material.diffuse[i] = (float)(colour >> (16 - 8 * i) & UINT8_MAX) / UINT8_MAX;
        }
        const char *name = colour == DXF_WHITE
                               ? "plain"
                               : str_format(placer->context->arena, "rgb %06x", (unsigned)colour);
        draft_add_material(draft, str_of(name), material);
    }
    return number;
}

// No two faces share a point, so each gets a flat normal. A mirror would turn a face inside out.
static void place_polygon(Placer *placer, const DxfItem *item, const Placement *placement,
                          int32_t colour) {
    Arena *arena = placer->context->arena;
    bool is_mirrored =
        placement && dot(cross(placement->axes[0], placement->axes[1]), placement->axes[2]) < 0;
    uint32_t first = (uint32_t)placer->points.count;
    uint32_t count = item->corner_count;
    VEC_PUSH(arena, &placer->surface->faces, (Face){first, count, material_of(placer, colour)});
    for (uint32_t i = 0; i < count; i++) {
        DxfPoint point = placer->drawing->corners
                             .items[item->first_corner + (is_mirrored ? (count - i) % count : i)];
        VEC_PUSH(arena, &placer->points, placement ? apply(placement, point, false) : point);
        VEC_PUSH(arena, &placer->surface->corners, (Corner){.point = first + i});
    }
}

// `placement` is NULL where points stay as they are.
static void place_block(Placer *placer, uint32_t number, const Placement *placement,
                        DxfLook around) {
    const DxfBlock *block = &placer->drawing->blocks.items[number];
    for (size_t i = 0; i < block->items.count; i++) {
        const DxfItem *item = &block->items.items[i];
        const DxfInsertion *insertion = item->insertion;
        DxfLook look = settle(placer->drawing, item->look, around);
        if (!insertion) {
            place_polygon(placer, item, placement, look.colour);
            continue;
        }
        Placement frame = combine(placement, frame_of(insertion));
        const double *scale = insertion->scale.at;
        const double *base = placer->drawing->blocks.items[insertion->block].base.at;
        for (uint32_t row = 0; row < insertion->rows; row++) {
            for (uint32_t column = 0; column < insertion->columns; column++) {
                DxfPoint shift = {{column * insertion->column_step - scale[0] * base[0],
                                   row * insertion->row_step - scale[1] * base[1],
                                   -scale[2] * base[2]}};
                Placement copy = combine(
                    &frame,
                    (Placement){{{{scale[0], 0, 0}}, {{0, scale[1], 0}}, {{0, 0, scale[2]}}},
                                shift});
                place_block(placer, insertion->block, &copy, look);
            }
        }
    }
}

static bool place_whole(Placer *placer, uint32_t block) {
    if (!measure(placer, block, 0) ||
        !draft_count_triangles(placer->drawing->draft, placer->surface->span,
                               (size_t)placer->sizes[block].triangles)) {
        return false;
    }
    place_block(placer, block, NULL, (DxfLook){DXF_WHITE, DXF_DEFAULT_LAYER});
    return true;
}

// A block that nothing inserts is not part of a drawing. But a file that has nothing else is a
// library of parts, and they are what its user wants.
static bool place_unused_blocks(Placer *placer) {
    const DxfDrawing *drawing = placer->drawing;
    bool is_library = placer->points.count == 0;
    for (uint32_t i = DXF_MODEL_SPACE + 1; i < drawing->blocks.count; i++) {
        const DxfBlock *block = &drawing->blocks.items[i];
        if (block->is_inserted) {
            continue;
        }
        if (!(is_library ? place_whole(placer, i) : measure(placer, i, 0))) {
            return false;
        }
        if (placer->sizes[i].triangles != 0 &&
            draft_first_of_kind(drawing->draft, str_of("BLOCKS"))) {
            diag_warning(placer->context, dxf_span(drawing, block->name), "dxf-block",
                         "nothing inserts the block '%.*s', so it is %s", STR_ARG(block->name),
                         is_library ? "compiled once, where it is defined" : "left out");
        }
    }
    return true;
}

// ---- From doubles to floats ----

static bool find_origin(Placer *placer, DxfPoint *origin) {
    DxfPoint least = placer->points.items[0];
    DxfPoint most = least;
    double error = 0;
    for (size_t i = 0; i < placer->points.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double value = placer->points.items[i].at[axis];
            if (!(fabs(value) <= FLT_MAX)) {
                diag_error(placer->context, placer->surface->span, "not-finite",
                           "an insertion puts a corner beyond the range of a 32-bit number");
                return false;
            }
            least.at[axis] = fmin(least.at[axis], value);
            most.at[axis] = fmax(most.at[axis], value);
            error = fmax(error, fabs(value - (double)(float)value));
        }
    }
    double size =
        fmax(most.at[0] - least.at[0], fmax(most.at[1] - least.at[1], most.at[2] - least.at[2]));
    for (int axis = 0; axis < 3 && error > size * MOST_RELATIVE_ERROR; axis++) {
        origin->at[axis] = (float)round((least.at[axis] + most.at[axis]) / 2);
    }
    return true;
}

static void move_root(Placer *placer, DxfPoint origin) {
    animc_transform transform = {
        {0, 0, 0, 1}, {(float)origin.at[0], (float)origin.at[1], (float)origin.at[2]}, {1, 1, 1}};
    draft_set_transform(placer->drawing->draft, placer->surface->node, &transform);
    diag_warning(placer->context, placer->surface->span, "model-approximate",
                 "the drawing is too far from its origin for 32-bit numbers, so its vertices are "
                 "measured from (%.0f, %.0f, %.0f)",
                 origin.at[0], origin.at[1], origin.at[2]);
    diag_note(
        placer->context, (Span){0},
        "the root node stands there; draw the mesh without that node's matrix to keep the detail");
}

static void warn_of_merged_corners(Placer *placer) {
    const SurfacePoint *narrow = placer->surface->points.items;
    const DxfPoint *wide = placer->points.items;
    for (size_t i = 0; i < placer->surface->faces.count; i++) {
        Face face = placer->surface->faces.items[i];
        for (uint32_t k = 0; k < face.corner_count; k++) {
            uint32_t a = face.first_corner + k;
            uint32_t b = face.first_corner + (k + 1) % face.corner_count;
            DxfPoint edge = {{wide[a].at[0] - wide[b].at[0], wide[a].at[1] - wide[b].at[1],
                              wide[a].at[2] - wide[b].at[2]}};
            // Exporters leave noise in the last digits of corners that are meant as one.
            bool is_apart = dot(edge, edge) > 1e-20 * dot(wide[a], wide[a]);
            if (is_apart && floats_equal(narrow[a].position, narrow[b].position, 3)) {
                diag_warning(placer->context, placer->surface->span, "model-approximate",
                             "two corners of a face near (%g, %g, %g) are too close for 32-bit "
                             "numbers, and become one",
                             wide[a].at[0], wide[a].at[1], wide[a].at[2]);
                return;
            }
        }
    }
}

static void narrow_points(Placer *placer) {
    DxfPoint origin = {0};
    if (!find_origin(placer, &origin)) {
        return;
    }
    if (dot(origin, origin) != 0) {
        move_root(placer, origin);
    }
    for (size_t i = 0; i < placer->points.count; i++) {
        const double *at = placer->points.items[i].at;
        VEC_PUSH(placer->context->arena, &placer->surface->points,
                 (SurfacePoint){.position = {(float)(at[0] - origin.at[0]),
                                             (float)(at[1] - origin.at[1]),
                                             (float)(at[2] - origin.at[2])}});
    }
    warn_of_merged_corners(placer);
}

void dxf_place(DxfDrawing *drawing) {
    Draft *draft = drawing->draft;
    uint32_t node = draft_add_node(draft, str_of(MODEL_ROOT_NAME), ANIMC_MODEL_NONE);
    Placer placer = {
        .drawing = drawing,
        .context = draft->context,
        .sizes = ARENA_ARRAY(draft->context->arena, BlockSize, drawing->blocks.count),
        .surface = draft_add_surface(draft, str_of("faces"), node, span_at(drawing->file, 0, 0)),
    };
    if (!place_whole(&placer, DXF_MODEL_SPACE) || !place_unused_blocks(&placer)) {
        return;
    }
    if (placer.points.count == 0) {
        diag_error(draft->context, placer.surface->span, "model-format",
                   "the file has no 3DFACE, MESH, polyface mesh or polygon mesh, which are the DXF "
                   "entities that are compiled");
    } else {
        narrow_points(&placer);
    }
}
