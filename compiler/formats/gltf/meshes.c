// Reads the mesh of one node into a surface. A mesh is a list of primitives, each with a material
// and with accessors for its vertices. Only the vertices that a triangle uses become points.
#include "clip/space.h"
#include "formats/gltf/reader.h"
#include "model/geometry.h"
#include "model/skin.h"

#include <string.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

typedef struct MeshReader {
    Gltf *gltf;
    Arena *scratch;
    Surface *surface;
    VEC(animc_vertex_colour) colours; // by point
    VEC(animc_weights) weights;
    bool mirrored; // by its skin at rest, so the corners of each triangle are to be swapped
    const JsonValue *joints; // of its skin, or NULL
    const Accessor *inverse_binds;
    Names bound_joints; // by binding: its place in `joints`
} MeshReader;

typedef struct Primitive {
    const JsonValue *json;
    const JsonValue *attributes;
    size_t vertex_count;
    uint32_t material;
    uint32_t first_point;
    VEC(uint32_t) used; // by point from the first: its vertex
} Primitive;

// NULL if `attributes` lacks it, and after an error.
static const Accessor *attribute(MeshReader *reader, const Primitive *primitive,
                                 const JsonValue *attributes, const char *name, AccessorUse use) {
    Gltf *gltf = reader->gltf;
    const JsonValue *index = json_get(attributes, name);
    const Accessor *accessor = gltf_accessor(gltf, index, use);
    if (accessor && accessor->count != primitive->vertex_count) {
        diag_error(gltf->context, index->span, "model-count",
                   "%s has %zu elements, but the primitive has %zu positions", name,
                   accessor->count, primitive->vertex_count);
        return NULL;
    }
    return accessor && gltf_spend(gltf, index->span, primitive->used.count) ? accessor : NULL;
}

// ---- Triangles ----

// Which of a primitive's indices is a corner of one of its triangles.
static size_t index_of_corner(int64_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_STRIP) {
        return triangle + (triangle % 2 == 0 || corner == 0 ? corner : 3 - corner);
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : triangle + corner + 1;
    }
    return 3 * triangle + corner;
}

static size_t count_triangles(Gltf *gltf, const Primitive *primitive, int64_t mode,
                              size_t indices) {
    if (mode == MODE_TRIANGLES && indices % 3 != 0) {
        diag_error(gltf->context, primitive->json->span, "model-count",
                   "this primitive has %zu corners, which is no whole number of triangles",
                   indices);
        return 0;
    }
    size_t count = mode == MODE_TRIANGLES ? indices / 3 : indices > 2 ? indices - 2 : 0;
    return draft_count_triangles(gltf->draft, primitive->json->span, count) ? count : 0;
}

// Adds faces and their corners, and lists the vertices that they use.
static bool read_triangles(MeshReader *reader, Primitive *primitive, int64_t mode) {
    Gltf *gltf = reader->gltf;
    Arena *arena = gltf->context->arena;
    Surface *surface = reader->surface;
    const JsonValue *index = json_get(primitive->json, "indices");
    const Accessor *indices = gltf_accessor(gltf, index, (AccessorUse){"indices", 1, 1, true});
    if (index && !indices) {
        return false;
    }
    size_t count =
        count_triangles(gltf, primitive, mode, indices ? indices->count : primitive->vertex_count);
    Names seen = {0};
    for (size_t i = 0; i < 3 * count; i++) {
        size_t at = index_of_corner(mode, i / 3, i % 3);
        uint32_t vertex = indices ? accessor_integer(indices, at, 0) : (uint32_t)at;
        if (indices && vertex >= primitive->vertex_count) {
            diag_error(gltf->context, index->span, "model-index",
                       "vertex %u is out of range: there are %zu", (unsigned)vertex,
                       primitive->vertex_count);
            return false;
        }
        bool added = false;
        uint32_t point =
            primitive->first_point +
            names_add(reader->scratch, &seen, (Str){(const char *)&vertex, sizeof vertex}, &added);
        if (added) {
            VEC_PUSH(reader->scratch, &primitive->used, vertex);
        }
        if (i % 3 == 0) {
            VEC_PUSH(arena, &surface->faces,
                     (Face){(uint32_t)surface->corners.count, 3, primitive->material});
        }
        VEC_PUSH(arena, &surface->corners, (Corner){point, 0});
    }
    return count > 0;
}

// ---- Vertices ----

// `one` is 1 for a coordinate, and 0 for a morph's change of one.
static void move_uv(const UvSource *source, float uv[2], double one) {
    const double old[2] = {uv[0], uv[1]};
    for (size_t i = 0; i < 2 && source->is_moved; i++) {
        uv[i] = float_within_range(source->map[i][0] * old[0] + source->map[i][1] * old[1] +
                                   source->map[i][2] * one);
    }
}

// The attributes of a primitive, or of one of its morph targets.
typedef struct Attributes {
    const Accessor *positions;
    const Accessor *normals;
    const Accessor *uvs;
    const Accessor *colours;
    const UvSource *uv_source;
} Attributes;

static Attributes find_attributes(MeshReader *reader, const Primitive *primitive,
                                  const JsonValue *json) {
    const UvSource *uv_source = &reader->gltf->uv_sources.items[primitive->material];
    const char *uv_name = str_format(reader->scratch, "TEXCOORD_%d", (int)uv_source->set);
    Attributes found = {.uv_source = uv_source};
    found.positions =
        attribute(reader, primitive, json, "POSITION", (AccessorUse){"positions", 3, 3, false});
    found.normals =
        attribute(reader, primitive, json, "NORMAL", (AccessorUse){"normals", 3, 3, false});
    found.uvs = attribute(reader, primitive, json, uv_name,
                          (AccessorUse){"texture coordinates", 2, 2, false});
    found.colours =
        attribute(reader, primitive, json, "COLOR_0", (AccessorUse){"colours", 3, 4, false});
    return found;
}

static void read_if(Gltf *gltf, const Accessor *accessor, size_t element, float *out) {
    if (accessor) {
        accessor_floats(gltf, accessor, element, out);
    }
}

static void read_points(MeshReader *reader, const Primitive *primitive, const Attributes *from) {
    Gltf *gltf = reader->gltf;
    Arena *arena = gltf->context->arena;
    for (size_t i = 0; i < primitive->used.count; i++) {
        SurfacePoint point = {{0}, {0}};
        float rgba[4] = {1, 1, 1, 1};
        read_if(gltf, from->positions, primitive->used.items[i], point.position);
        read_if(gltf, from->uvs, primitive->used.items[i], point.uv);
        read_if(gltf, from->colours, primitive->used.items[i], rgba);
        move_uv(from->uv_source, point.uv, 1);
        VEC_PUSH(arena, &reader->surface->points, point);
        VEC_PUSH(arena, &reader->colours, vertex_colour_of(rgba));
    }
}

// A primitive without normals is shaded flat.
static void read_normals(MeshReader *reader, const Primitive *primitive, const Accessor *normals,
                         size_t first_corner) {
    Arena *arena = reader->gltf->context->arena;
    Surface *surface = reader->surface;
    uint32_t first_normal = (uint32_t)surface->normals.count;
    Point3 normal;
    for (size_t i = 0; normals && i < primitive->used.count; i++) {
        accessor_floats(reader->gltf, normals, primitive->used.items[i], normal.at);
        VEC_PUSH(arena, &surface->normals, normal);
    }
    const SurfacePoint *points = surface->points.items;
    for (size_t at = first_corner; at < surface->corners.count; at += 3) {
        Corner *corners = &surface->corners.items[at];
        if (!normals) {
            triangle_normal(points[corners[0].point].position, points[corners[1].point].position,
                            points[corners[2].point].position, normal.at);
            VEC_PUSH(arena, &surface->normals, normal);
        }
        for (size_t i = 0; i < 3; i++) {
            corners[i].normal = normals ? first_normal + corners[i].point - primitive->first_point
                                        : (uint32_t)surface->normals.count - 1;
        }
        if (reader->mirrored) {
            Corner second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
}

// ---- Skins ----

static animc_binding read_binding(MeshReader *reader, uint32_t joint) {
    Gltf *gltf = reader->gltf;
    const GltfNode *node = &gltf->nodes[(size_t)json_at(reader->joints, joint)->number];
    animc_binding binding = {(uint16_t)node->number, matrix_identity()};
    if (reader->inverse_binds) {
        float columns[16];
        accessor_floats(gltf, reader->inverse_binds, joint, columns);
        if (!matrix_from_columns(columns, &binding.offset)) {
            diag_error(gltf->context, reader->inverse_binds->json->span, "model-value",
                       "the columns of an inverse bind matrix must end in 0, 0, 0 and 1");
        }
    }
    return binding;
}

// A mesh binds only the joints that move it, since each costs flash and a matrix on every frame.
static bool add_weight(MeshReader *reader, Span span, size_t point, uint32_t joint, float weight) {
    Gltf *gltf = reader->gltf;
    if (weight < 0) {
        diag_error(gltf->context, span, "model-value", "a weight cannot be negative");
        return false;
    }
    if (joint >= json_count(reader->joints)) {
        diag_error(gltf->context, span, "model-index", "joint %u is out of range: the skin has %zu",
                   (unsigned)joint, json_count(reader->joints));
        return false;
    }
    bool added = false;
    uint32_t binding = names_add(reader->scratch, &reader->bound_joints,
                                 (Str){(const char *)&joint, sizeof joint}, &added);
    if (added) {
        VEC_PUSH(gltf->context->arena, &reader->surface->bindings, read_binding(reader, joint));
    }
    surface_add_weight(reader->surface, point, binding, weight);
    return true;
}

// False once there is no such set.
static bool read_weight_set(MeshReader *reader, const Primitive *primitive, unsigned set) {
    const char *joints_name = str_format(reader->scratch, "JOINTS_%u", set);
    const char *weights_name = str_format(reader->scratch, "WEIGHTS_%u", set);
    const JsonValue *json = primitive->attributes;
    const JsonValue *named = json_get(json, joints_name);
    if (!named || !json_need(reader->gltf->context, json, weights_name, JSON_NUMBER)) {
        return false;
    }
    const Accessor *joints =
        attribute(reader, primitive, json, joints_name, (AccessorUse){"joints", 4, 4, true});
    const Accessor *weights =
        attribute(reader, primitive, json, weights_name, (AccessorUse){"weights", 4, 4, false});
    for (size_t i = 0; joints && weights && i < primitive->used.count; i++) {
        float shares[4];
        accessor_floats(reader->gltf, weights, primitive->used.items[i], shares);
        for (size_t k = 0; k < 4; k++) {
            if (shares[k] != 0 &&
                !add_weight(reader, named->span, primitive->first_point + i,
                            accessor_integer(joints, primitive->used.items[i], k), shares[k])) {
                return false;
            }
        }
    }
    return joints && weights;
}

static void read_weights(MeshReader *reader, const Primitive *primitive) {
    for (size_t i = 0; i < primitive->used.count; i++) {
        VEC_PUSH(reader->gltf->context->arena, &reader->weights, (animc_weights){{0}, {0}});
    }
    reader->surface->weights = reader->weights.items;
    for (unsigned set = 0; read_weight_set(reader, primitive, set);) {
        set++;
    }
}

// A renderer can tell from its node's matrix that a rigid mesh is mirrored. A skin has no one
// matrix, so its first joint decides that here.
static bool open_skin(MeshReader *reader, const JsonValue *index) {
    Gltf *gltf = reader->gltf;
    const JsonValue *skin = gltf_item(gltf, "skins", index, NULL);
    const JsonValue *binds = json_get(skin, "inverseBindMatrices");
    reader->joints = json_get(skin, "joints");
    reader->inverse_binds = gltf_accessor(gltf, binds, (AccessorUse){"matrices", 16, 16, false});
    size_t count = json_count(reader->joints);
    if (!skin || (binds && !reader->inverse_binds) ||
        !draft_within_limit(gltf->draft, skin->span, count, MODEL_MAX_ITEMS, "bones in one skin")) {
        return false;
    }
    if (count == 0 || (binds && reader->inverse_binds->count < count)) {
        diag_error(gltf->context, skin->span, "model-count",
                   "a skin needs at least one joint, and an inverse bind matrix for each");
        return false;
    }
    animc_binding first = read_binding(reader, 0);
    reader->mirrored = matrix_mirrors(&first.offset) !=
                       matrix_mirrors(&gltf->nodes[gltf->node_order[first.node]].world);
    return true;
}

// ---- Morphs ----

static void open_morphs(MeshReader *reader, const GltfNode *node, const JsonValue *mesh) {
    Gltf *gltf = reader->gltf;
    const JsonValue *weights = json_get(node->json, "weights");
    float *rest = ARENA_ARRAY(reader->scratch, float, node->target_count);
    json_as_floats(gltf->context, weights ? weights : json_get(mesh, "weights"), node->target_count,
                   rest);
    for (size_t i = 0; i < node->target_count; i++) {
        MorphSource source = {
            .base = {model_label(&gltf->draft->model->node_labels, node->number), -1},
            .target = {node->target_names[i], -1},
            .joint = NAME_NONE,
            .rest_weight = rest[i],
        };
        VEC_PUSH(gltf->context->arena, &reader->surface->morphs, (SurfaceMorph){.source = source});
    }
}

static void read_target(MeshReader *reader, const Primitive *primitive, const Attributes *base,
                        const JsonValue *target, SurfaceMorph *morph) {
    Gltf *gltf = reader->gltf;
    Attributes from = find_attributes(reader, primitive, target);
    bool changes = from.positions || from.normals || from.uvs || from.colours;
    for (size_t i = 0; changes && i < primitive->used.count; i++) {
        uint32_t vertex = primitive->used.items[i];
        PointChange change = {.offset.vertex = primitive->first_point + (uint32_t)i};
        read_if(gltf, from.positions, vertex, change.offset.position);
        read_if(gltf, base->normals ? from.normals : NULL, vertex, change.offset.normal);
        read_if(gltf, from.uvs, vertex, change.paint.uv);
        read_if(gltf, from.colours, vertex, change.paint.rgba);
        move_uv(from.uv_source, change.paint.uv, 0);
        for (size_t c = 0; c < 4; c++) {
            change.paint.rgba[c] *= UINT8_MAX;
        }
        surface_morph_add(gltf->draft, reader->surface, morph, &change);
    }
}

static void read_targets(MeshReader *reader, const Primitive *primitive, const Attributes *base) {
    Context *context = reader->gltf->context;
    const JsonValue *targets = json_optional(context, primitive->json, "targets", JSON_ARRAY);
    if (json_count(targets) != reader->surface->morphs.count) {
        diag_error(context, primitive->json->span, "model-count",
                   "this primitive has %zu morph targets, but the mesh's first has %zu",
                   json_count(targets), reader->surface->morphs.count);
        return;
    }
    for (size_t i = 0; i < json_count(targets); i++) {
        read_target(reader, primitive, base, json_as(context, json_at(targets, i), JSON_OBJECT),
                    &reader->surface->morphs.items[i]);
    }
}

// ---- Meshes ----

static void read_primitive(MeshReader *reader, const JsonValue *json) {
    Gltf *gltf = reader->gltf;
    Primitive primitive = {.json = json, .first_point = (uint32_t)reader->surface->points.count};
    primitive.attributes = json_need(gltf->context, json, "attributes", JSON_OBJECT);
    int64_t mode =
        json_as_integer(gltf->context, json_get(json, "mode"), 0, MODE_FAN, MODE_TRIANGLES);
    const Accessor *positions = gltf_accessor(gltf, json_get(primitive.attributes, "POSITION"),
                                              (AccessorUse){"positions", 3, 3, false});
    if (mode < MODE_TRIANGLES || !positions) {
        gltf_leave_out(gltf, positions ? "points and lines" : "a primitive without positions");
        return;
    }
    primitive.vertex_count = positions->count;
    primitive.material = gltf_material_of(gltf, json);
    size_t first_corner = reader->surface->corners.count;
    if (!read_triangles(reader, &primitive, mode)) {
        return;
    }
    Attributes attributes = find_attributes(reader, &primitive, primitive.attributes);
    read_points(reader, &primitive, &attributes);
    read_normals(reader, &primitive, attributes.normals, first_corner);
    if (reader->joints) {
        read_weights(reader, &primitive);
    }
    read_targets(reader, &primitive, &attributes);
}

void gltf_read_mesh(Gltf *gltf, const GltfNode *node) {
    Context *context = gltf->context;
    size_t index = 0;
    const JsonValue *mesh = gltf_item(gltf, "meshes", json_get(node->json, "mesh"), &index);
    const JsonValue *primitives = json_need(context, mesh, "primitives", JSON_ARRAY);
    if (!primitives || !node->in_scene) {
        if (primitives) {
            gltf_leave_out(gltf, "meshes outside the scene");
        }
        return;
    }
    // Each node has a copy of its mesh. Opening a primitive counts as this many elements.
    const size_t primitive_cost = 100;
    MeshReader reader = {.gltf = gltf};
    const JsonValue *skin = json_get(node->json, "skin");
    if (!gltf_spend(gltf, mesh->span,
                    json_count(primitives) * (1 + node->target_count) * primitive_cost) ||
        (skin && !open_skin(&reader, skin))) {
        return;
    }
    reader.scratch = arena_create();
    reader.surface = draft_add_surface(gltf->draft, gltf_name(gltf, mesh, "mesh", index),
                                       node->number, mesh->span);
    open_morphs(&reader, node, mesh);
    for (size_t i = 0; i < json_count(primitives); i++) {
        read_primitive(&reader, json_as(context, json_at(primitives, i), JSON_OBJECT));
    }
    reader.surface->colours = reader.colours.items;
    if (reader.surface->weights && !gltf_failed(gltf)) {
        surface_complete_weights(context, reader.surface);
    }
    arena_destroy(reader.scratch);
}
