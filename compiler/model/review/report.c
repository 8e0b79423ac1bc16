// The lists of a model's report. render/pictures.h adds its pictures.
#include "model/review/report.h"

#include "model/review/describe.h"

#include <string.h>

enum { MOST_ROWS = 500 };

static Mark mark_of(Arena *arena, const Model *model, const Model *old, size_t node) {
    if (!old) {
        return MARK_NONE;
    }
    uint32_t match = names_find(&old->node_labels.names, model->node_labels.names.list.items[node]);
    if (match == NAME_NONE) {
        return MARK_ADDED;
    }
    bool same = strcmp(describe_node(arena, old, match), describe_node(arena, model, node)) == 0;
    return same ? MARK_NONE : MARK_CHANGED;
}

// Nodes are in depth-first order, which is the order of a tree's rows.
static void add_nodes(Arena *arena, const Model *model, const Model *old, Page *page) {
    Block *block = page_add(arena, page, BLOCK_TREE, "Nodes");
    for (size_t i = 0; i < model->nodes.count && i < MOST_ROWS; i++) {
        uint16_t parent = model->nodes.items[i].parent;
        TreeRow row = {
            .depth = parent == ANIMC_MODEL_NONE ? 0 : block->rows.items[parent].depth + 1,
            .text = model_label(&model->node_labels, i),
            .detail = describe_node(arena, model, i),
            .mark = mark_of(arena, model, old, i),
        };
        VEC_PUSH(arena, &block->rows, row);
    }
    if (model->nodes.count > MOST_ROWS) {
        block->text = str_format(arena, "The first %d are listed.", MOST_ROWS);
    }
}

static void add_table(Arena *arena, const Model *model, const char *heading, const Labels *labels,
                      const char *(*describe)(Arena *, const Model *, size_t), Page *page) {
    size_t count = labels->names.list.count;
    if (count == 0) {
        return;
    }
    Block *block = page_add(arena, page, BLOCK_TABLE, heading);
    block->columns = 2;
    VEC_PUSH(arena, &block->cells, "name");
    VEC_PUSH(arena, &block->cells, "contents");
    for (size_t i = 0; i < count && i < MOST_ROWS; i++) {
        VEC_PUSH(arena, &block->cells, model_label(labels, i));
        VEC_PUSH(arena, &block->cells, describe(arena, model, i));
    }
    if (count > MOST_ROWS) {
        block->text = str_format(arena, "The first %d are listed.", MOST_ROWS);
    }
}

void model_report(Arena *arena, const Model *model, const Model *old, Page *page) {
    page_add(arena, page, BLOCK_TEXT, "Model")->text = str_format(
        arena, "%s: %s. It is %s, and spans %s.", model->format, describe_model(arena, model),
        model_axes_text(model->axes), describe_bounds(arena, &model->runtime.bounds));
    add_nodes(arena, model, old, page);
    add_table(arena, model, "Meshes", &model->mesh_labels, describe_mesh, page);
    add_table(arena, model, "Materials", &model->material_labels, describe_material, page);
    add_table(arena, model, "Clips", &model->clip_labels, describe_clip, page);
}
