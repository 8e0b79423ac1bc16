// Reads a DirectX Mesh into a surface: its points and faces, then the objects inside it.
#include "formats/x/reader.h"

// Mesh: count; x, y, z of each point; count; for each face its count and its points.
static bool read_faces(XReader *reader, const XObject *mesh, Surface *surface) {
    Arena *arena = reader->context->arena;
    XValues values = x_values(reader, mesh);
    uint32_t point_count = x_count(&values, 3, "vertices");
    VEC_RESERVE(arena, &surface->points, point_count);
    for (uint32_t i = 0; i < point_count && !values.failed; i++) {
        SurfacePoint point = {{0}, {0}};
        x_floats(&values, point.position, 3);
        VEC_PUSH(arena, &surface->points, point);
    }
    uint32_t face_count = x_count(&values, 1, "faces");
    for (uint32_t i = 0; i < face_count && !values.failed; i++) {
        uint32_t count = x_count(&values, 1, "corners");
        if (!draft_count_triangles(reader->draft, values.last, count < 3 ? 1 : count - 2)) {
            return false;
        }
        if (count < 3 && !values.failed) {
            draft_leave_out(reader->draft, values.last, str_of("a face of under three corners"));
        }
        VEC_PUSH(arena, &surface->faces, (Face){(uint32_t)surface->corners.count, count, 0});
        for (uint32_t k = 0; k < count; k++) {
            VEC_PUSH(arena, &surface->corners,
                     (Corner){x_index(&values, point_count, "vertex"), 0});
        }
    }
    return x_values_end(&values);
}

// Takes a count that must repeat one of the mesh's.
static void expect_count(XValues *values, size_t expected, const char *things) {
    uint32_t count = x_integer(values);
    if (count != expected) {
        x_values_fail(values, "model-count", "the Mesh has %zu %s here, not %u", expected, things,
                      (unsigned)count);
    }
}

// MeshNormals: count; x, y, z of each normal; then the faces again, naming normals.
static void read_normals(XReader *reader, const XObject *object, Surface *surface) {
    XValues values = x_values(reader, object);
    uint32_t count = x_count(&values, 3, "normals");
    VEC_RESERVE(reader->context->arena, &surface->normals, count);
    for (uint32_t i = 0; i < count && !values.failed; i++) {
        Point3 normal;
        x_floats(&values, normal.at, 3);
        VEC_PUSH(reader->context->arena, &surface->normals, normal);
    }
    expect_count(&values, surface->faces.count, "faces");
    for (size_t i = 0; i < surface->faces.count && !values.failed; i++) {
        Face face = surface->faces.items[i];
        expect_count(&values, face.corner_count, "corners");
        for (uint32_t k = 0; k < face.corner_count; k++) {
            surface->corners.items[face.first_corner + k].normal =
                x_index(&values, count, "normal");
        }
    }
    x_values_end(&values);
}

// MeshTextureCoords: count; u, v of each point.
static void read_uvs(XReader *reader, const XObject *object, Surface *surface) {
    XValues values = x_values(reader, object);
    expect_count(&values, surface->points.count, "vertices");
    for (size_t i = 0; i < surface->points.count && !values.failed; i++) {
        x_floats(&values, surface->points.items[i].uv, 2);
    }
    x_values_end(&values);
}

static bool is_declared_data(const XObject *object) {
    return x_is(object, "DeclData") || x_is(object, "FVFData");
}

void x_read_mesh(XReader *reader, const XObject *mesh, uint32_t node) {
    Draft *draft = reader->draft;
    Str name = x_name_or(mesh, model_label(&draft->model->node_labels, node));
    Surface *surface = draft_add_surface(draft, name, node, x_place(reader, mesh));
    if (!read_faces(reader, mesh, surface)) {
        return;
    }
    const XObject *normals = NULL;
    const XObject *uvs = NULL;
    const XObject *materials = NULL;
    for (const XObject *child = mesh->first_child; child; child = child->next) {
        if (!normals && x_is(child, "MeshNormals")) {
            normals = child;
            read_normals(reader, child, surface);
        } else if (!uvs && x_is(child, "MeshTextureCoords")) {
            uvs = child;
            read_uvs(reader, child, surface);
        } else if (!materials && x_is(child, "MeshMaterialList")) {
            materials = child;
        } else if (!x_is(child, "SkinWeights") && !is_declared_data(child)) {
            x_pass_over(reader, child);
        }
    }
    bool has_uvs = uvs != NULL;
    for (const XObject *child = mesh->first_child; child; child = child->next) {
        if (is_declared_data(child)) {
            x_read_declared(reader, child, surface, &has_uvs);
        }
    }
    x_read_materials(reader, materials, surface);
    x_read_skin(reader, mesh, surface);
}
