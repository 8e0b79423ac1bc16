// Prints a model's meshes. Each has arrays of its own, so that editing one moves no line of
// another: one vertex a line, one triangle a line.
#include "gen/c/model/parts.h"

void c_model_put_constant(Buf *out, const CEnum *kind, size_t item) {
    buf_put(out, item == ANIMC_MODEL_NONE ? "ANIMC_MODEL_NONE" : kind->prefix);
    buf_put(out, item == ANIMC_MODEL_NONE ? "" : kind->suffixes[item]);
}

void c_model_put_floats(Buf *out, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_put(out, i == 0 ? "{" : ", ");
        c_float(out, values[i]);
    }
    buf_char(out, '}');
}

void c_model_put_matrix(Buf *out, const animc_matrix *matrix) {
    for (size_t row = 0; row < 3; row++) {
        buf_put(out, row == 0 ? "{{" : ", ");
        c_model_put_floats(out, matrix->m[row], 4);
    }
    buf_put(out, "}}");
}

void c_model_put_bounds(Buf *out, const animc_bounds *bounds) {
    buf_char(out, '{');
    c_model_put_floats(out, bounds->least, 3);
    buf_put(out, ", ");
    c_model_put_floats(out, bounds->most, 3);
    buf_char(out, '}');
}

// ---- Rows ----

static void put_vertices(const CModel *c, const animc_mesh *mesh, Buf *out) {
    (void)c;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        buf_put(out, "    {");
        c_model_put_floats(out, mesh->vertices[i].position, 3);
        buf_put(out, ", ");
        c_model_put_floats(out, mesh->vertices[i].normal, 3);
        buf_put(out, ", ");
        c_model_put_floats(out, mesh->vertices[i].uv, 2);
        buf_put(out, "},\n");
    }
}

static void put_indices(const CModel *c, const animc_mesh *mesh, Buf *out) {
    for (const animc_range *range = mesh->ranges; range < mesh->ranges + mesh->range_count;
         range++) {
        buf_put(out, "    /* ");
        c_model_put_constant(out, &c->materials, range->material);
        buf_put(out, " */\n");
        for (uint32_t i = 0; i < range->index_count; i++) {
            buf_put(out, i % 3 == 0 ? "    " : " ");
            buf_integer(out, animc_mesh_index(mesh, range->first_index + i));
            buf_put(out, i % 3 == 2 ? ",\n" : ",");
        }
    }
}

static void put_ranges(const CModel *c, const animc_mesh *mesh, Buf *out) {
    for (size_t i = 0; i < mesh->range_count; i++) {
        buf_put(out, "    {");
        c_model_put_constant(out, &c->materials, mesh->ranges[i].material);
        buf_printf(out, ", %u, %u},\n", (unsigned)mesh->ranges[i].first_index,
                   (unsigned)mesh->ranges[i].index_count);
    }
}

static void put_weights(const CModel *c, const animc_mesh *mesh, Buf *out) {
    (void)c;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const uint16_t *binding = mesh->weights[i].binding;
        buf_printf(out, "    {{%d, %d, %d, %d}, ", binding[0], binding[1], binding[2], binding[3]);
        c_model_put_floats(out, mesh->weights[i].weight, 4);
        buf_put(out, "},\n");
    }
}

static void put_bindings(const CModel *c, const animc_mesh *mesh, Buf *out) {
    for (size_t i = 0; i < mesh->binding_count; i++) {
        buf_put(out, "    {");
        c_model_put_constant(out, &c->nodes, mesh->bindings[i].node);
        buf_put(out, ", ");
        c_model_put_matrix(out, &mesh->bindings[i].offset);
        buf_put(out, "},\n");
    }
}

// ---- Arrays ----

static size_t vertex_count(const animc_mesh *mesh) {
    return mesh->vertex_count;
}

static size_t index_count(const animc_mesh *mesh) {
    return mesh->index_count;
}

static size_t range_count(const animc_mesh *mesh) {
    return mesh->range_count;
}

static size_t binding_count(const animc_mesh *mesh) {
    return mesh->binding_count;
}

typedef struct MeshArray {
    const char *field;
    const char *type;
    const char *columns;
    void (*put_rows)(const CModel *c, const animc_mesh *mesh, Buf *out);
    size_t (*length)(const animc_mesh *mesh);
    bool of_skin;
    bool of_floats; // the compact form has arrays of its own in its place
} MeshArray;

static const MeshArray mesh_arrays[] = {
    {"vertices", "animc_vertex", "position, normal, uv", put_vertices, vertex_count, false, true},
    {"indices", "$id_index", "a triangle a line", put_indices, index_count, false, false},
    {"ranges", "animc_range", "material, first index, indices", put_ranges, range_count, false,
     false},
    {"weights", "animc_weights", "by vertex: bindings, weights", put_weights, vertex_count, true,
     true},
    {"bindings", "animc_binding", "node, inverse bind matrix", put_bindings, binding_count, true,
     false},
};

static bool has_array(const CModel *c, const animc_mesh *mesh, const MeshArray *array) {
    return (!array->of_skin || mesh->weights) && !(array->of_floats && c->model->is_compact);
}

static void put_arrays(const CModel *c, size_t number, Buf *out) {
    const animc_mesh *mesh = &c->model->meshes.items[number];
    for (const MeshArray *array = mesh_arrays; array < mesh_arrays + COUNT_OF(mesh_arrays);
         array++) {
        if (has_array(c, mesh, array)) {
            buf_put(out, "static const ");
            c_template(c->files, out, array->type);
            buf_printf(out, " %s_%s_%s[] = { /* %s */\n", c->files->id, array->field,
                       c->meshes.suffixes[number], array->columns);
            array->put_rows(c, mesh, out);
            buf_put(out, "};\n\n");
        }
    }
}

// GCC compares every constant array with every other of its size, in the hope of merging them, and
// with thousands of meshes that takes minutes. So past this many, the arrays of one kind become
// the members of one struct.
#define MOST_MESHES_APART 256

static bool are_pooled(const CModel *c) {
    return c->meshes.count > MOST_MESHES_APART;
}

static void put_pool(const CModel *c, const MeshArray *array, Buf *out) {
    const animc_mesh *meshes = c->model->meshes.items;
    Buf members = buf_new(out->arena);
    for (size_t i = 0; i < c->meshes.count; i++) {
        if (has_array(c, &meshes[i], array)) {
            buf_put(&members, "    ");
            c_template(c->files, &members, array->type);
            buf_printf(&members, " of_%s[%zu];\n", c->meshes.suffixes[i],
                       array->length(&meshes[i]));
        }
    }
    if (members.length == 0) {
        return;
    }
    buf_printf(out, "static const struct {\n%s} %s_%s = { /* %s */\n", buf_text(&members),
               c->files->id, array->field, array->columns);
    for (size_t i = 0; i < c->meshes.count; i++) {
        if (has_array(c, &meshes[i], array)) {
            buf_printf(out, "  { /* %s%s */\n", c->meshes.prefix, c->meshes.suffixes[i]);
            array->put_rows(c, &meshes[i], out);
            buf_put(out, "  },\n");
        }
    }
    buf_put(out, "};\n\n");
}

static void put_descriptor(const CModel *c, size_t number, Buf *out) {
    const animc_mesh *mesh = &c->model->meshes.items[number];
    buf_printf(out, "    [%s%s] = {\n", c->meshes.prefix, c->meshes.suffixes[number]);
    for (size_t i = 0; i < COUNT_OF(mesh_arrays); i++) {
        const char *field = mesh_arrays[i].field;
        if (has_array(c, mesh, &mesh_arrays[i])) {
            buf_printf(out, "        .%s = %s_%s%s_%s,\n", field, c->files->id, field,
                       are_pooled(c) ? ".of" : "", c->meshes.suffixes[number]);
        }
    }
    buf_printf(out, "        .vertex_count = %u, .index_count = %u, .range_count = %d,",
               (unsigned)mesh->vertex_count, (unsigned)mesh->index_count, mesh->range_count);
    if (mesh->weights) {
        buf_printf(out, " .binding_count = %d,", mesh->binding_count);
    }
    buf_put(out, "\n        .node = ");
    c_model_put_constant(out, &c->nodes, mesh->node);
    c_template(c->files, out, ", .index_size = sizeof($id_index),\n        .bounds = ");
    c_model_put_bounds(out, &mesh->bounds);
    buf_put(out, ",\n    },\n");
}

void c_model_meshes(const CModel *c) {
    Buf *out = &c->files->source;
    if (c->meshes.count == 0) {
        return;
    }
    for (size_t i = 0; i < c->meshes.count && !are_pooled(c); i++) {
        put_arrays(c, i, out);
    }
    for (size_t i = 0; i < COUNT_OF(mesh_arrays) && are_pooled(c); i++) {
        put_pool(c, &mesh_arrays[i], out);
    }
    c_template(c->files, out, "static const animc_mesh $id_meshes[] = {\n");
    for (size_t i = 0; i < c->meshes.count; i++) {
        put_descriptor(c, i, out);
    }
    buf_put(out, "};\n\n");
}
