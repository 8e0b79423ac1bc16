// Reads glTF's nodes. All of them become nodes of the model, since a skin or a clip may name one
// that the scene does not reach. They are put in order, parents first, which the file need not be.
#include "formats/gltf/reader.h"
#include "model/geometry.h"

static void link_children(Gltf *gltf, uint32_t parent) {
    const JsonValue *children =
        json_optional(gltf->context, gltf->nodes[parent].json, "children", JSON_ARRAY);
    for (size_t i = 0; i < json_count(children); i++) {
        size_t child = 0;
        if (!gltf_item(gltf, "nodes", json_at(children, i), &child)) {
            continue;
        }
        if (gltf->nodes[child].parent != NAME_NONE) {
            diag_error(gltf->context, json_at(children, i)->span, "model-links",
                       "node %zu is already a child of node %u", child,
                       (unsigned)gltf->nodes[child].parent);
        }
        gltf->nodes[child].parent = parent;
    }
}

// Without a scene nothing would be drawn, so then every node counts.
static void mark_scene(Gltf *gltf) {
    Context *context = gltf->context;
    const JsonValue *scenes = json_optional(context, gltf->top, "scenes", JSON_ARRAY);
    const JsonValue *chosen = json_get(gltf->top, "scene");
    const JsonValue *scene = chosen ? gltf_item(gltf, "scenes", chosen, NULL)
                                    : json_as(context, json_at(scenes, 0), JSON_OBJECT);
    const JsonValue *roots = json_optional(context, scene, "nodes", JSON_ARRAY);
    for (size_t i = 0; i < gltf->node_count; i++) {
        gltf->nodes[i].in_scene = !scene;
    }
    for (size_t i = 0; i < json_count(roots); i++) {
        size_t root = 0;
        if (gltf_item(gltf, "nodes", json_at(roots, i), &root)) {
            gltf->nodes[root].in_scene = true;
        }
    }
}

static void place_node(Gltf *gltf, const GltfNode *node) {
    Context *context = gltf->context;
    const JsonValue *matrix = json_get(node->json, "matrix");
    float columns[16];
    if (json_as_floats(context, matrix, COUNT_OF(columns), columns)) {
        if (!matrix_from_columns(columns, &gltf->draft->model->nodes.items[node->number].local)) {
            diag_error(context, matrix->span, "model-value",
                       "a node's matrix must be by columns, which end in 0, 0, 0 and 1");
        }
        return;
    }
    animc_transform transform = clip_bone_new(NULL).rest;
    const JsonValue *rotation = json_get(node->json, "rotation");
    json_as_floats(context, json_get(node->json, "translation"), 3, transform.translation);
    json_as_floats(context, json_get(node->json, "scale"), 3, transform.scale);
    json_as_floats(context, rotation, 4, transform.rotation);
    if (!rotation_normalise(transform.rotation)) {
        diag_error(context, rotation->span, "model-value", "a rotation cannot be all zeroes");
    }
    draft_set_transform(gltf->draft, node->number, &transform);
}

// Exporters agree on where a mesh names its morph targets, though it is no part of the standard.
static void name_targets(Gltf *gltf, GltfNode *node) {
    Arena *arena = gltf->context->arena;
    const JsonValue *mesh = gltf_item(gltf, "meshes", json_get(node->json, "mesh"), NULL);
    const JsonValue *targets = json_get(json_at(json_get(mesh, "primitives"), 0), "targets");
    const JsonValue *given = json_get(json_get(mesh, "extras"), "targetNames");
    gltf->target_count += json_count(targets);
    if (!targets || !draft_within_limit(gltf->draft, targets->span, gltf->target_count,
                                        MODEL_MAX_ITEMS, "morphs")) {
        return;
    }
    Labels labels = {0};
    node->target_count = json_count(targets);
    node->target_names = ARENA_ARRAY(arena, const char *, node->target_count);
    for (size_t i = 0; i < node->target_count; i++) {
        const JsonValue *json = json_at(given, i);
        Str name = str_of(json_is(json, JSON_STRING) ? json->string.data : "");
        if (name.length == 0 || name.length > MODEL_MAX_NAME_BYTES) {
            name = str_of(str_format(arena, "morph%zu", i));
        }
        node->target_names[i] = model_label_add(arena, &labels, name);
    }
}

static void add_node(Gltf *gltf, uint32_t index) {
    Model *model = gltf->draft->model;
    GltfNode *node = &gltf->nodes[index];
    const GltfNode *parent = node->parent != NAME_NONE ? &gltf->nodes[node->parent] : NULL;
    node->number = draft_add_node(gltf->draft, gltf_name(gltf, node->json, "node", index),
                                  parent ? parent->number : ANIMC_MODEL_NONE);
    gltf->node_order[node->number] = index;
    model->clips.bones.items[node->number].span = node->json->span;
    place_node(gltf, node);
    name_targets(gltf, node);
    node->world = model->nodes.items[node->number].local;
    if (parent) {
        node->in_scene |= parent->in_scene;
        animc_matrix_multiply(&parent->world, &node->world, &node->world);
    }
}

// Depth first from each root. A node that this does not reach is on a cycle, or below one.
static void add_trees(Gltf *gltf) {
    VEC(uint32_t) stack = {0};
    for (uint32_t root = 0; root < gltf->node_count; root++) {
        if (gltf->nodes[root].parent == NAME_NONE) {
            VEC_PUSH(gltf->context->arena, &stack, root);
        }
        while (stack.count > 0) {
            uint32_t index = stack.items[--stack.count];
            add_node(gltf, index);
            const JsonValue *children = json_get(gltf->nodes[index].json, "children");
            for (size_t i = json_count(children); i-- > 0;) {
                VEC_PUSH(gltf->context->arena, &stack, (uint32_t)json_at(children, i)->number);
            }
        }
    }
    for (size_t i = 0; i < gltf->node_count; i++) {
        if (gltf->nodes[i].number == NAME_NONE) {
            diag_error(gltf->context, gltf->nodes[i].json->span, "model-links",
                       "node %zu has no root: its ancestors form a cycle", i);
            return;
        }
    }
}

static void mark_joints(Gltf *gltf) {
    const JsonValue *skins = json_optional(gltf->context, gltf->top, "skins", JSON_ARRAY);
    for (size_t i = 0; i < json_count(skins); i++) {
        const JsonValue *skin = json_as(gltf->context, json_at(skins, i), JSON_OBJECT);
        const JsonValue *joints = json_need(gltf->context, skin, "joints", JSON_ARRAY);
        for (size_t k = 0; k < json_count(joints); k++) {
            size_t index = 0;
            if (gltf_item(gltf, "nodes", json_at(joints, k), &index)) {
                gltf->draft->model->node_sources.items[gltf->nodes[index].number].is_joint = true;
            }
        }
    }
}

void gltf_read_nodes(Gltf *gltf) {
    Context *context = gltf->context;
    const JsonValue *nodes = json_optional(context, gltf->top, "nodes", JSON_ARRAY);
    if (json_count(nodes) == 0) {
        diag_error(context, gltf->draft->model->span, "model-format", "the file has no nodes");
        return;
    }
    if (!draft_within_limit(gltf->draft, nodes->span, json_count(nodes), MODEL_MAX_ITEMS,
                            "nodes")) {
        return;
    }
    gltf->node_count = json_count(nodes);
    gltf->nodes = ARENA_ARRAY(context->arena, GltfNode, gltf->node_count);
    gltf->node_order = ARENA_ARRAY(context->arena, uint32_t, gltf->node_count);
    for (size_t i = 0; i < gltf->node_count; i++) {
        gltf->nodes[i].json = json_as(context, json_at(nodes, i), JSON_OBJECT);
        gltf->nodes[i].parent = gltf->nodes[i].number = NAME_NONE;
    }
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        link_children(gltf, i);
    }
    mark_scene(gltf);
    if (!gltf_failed(gltf)) {
        add_trees(gltf);
    }
    if (!gltf_failed(gltf)) {
        mark_joints(gltf);
    }
}
