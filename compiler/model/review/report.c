// Draws a model for the report. Poses come from the runtime, and every model is shown upright,
// whatever its axes.
#include "model/review/report.h"

#include "model/axes.h"
#include "model/review/describe.h"

#include <string.h>

// These keep a page within a few megabytes.
enum { MOST_TRIANGLES_IN_A_VIEW = 20000, MOST_TRIANGLES_IN_A_POSE = 2500 };
enum { MOST_STRIPS = 12, POSES_IN_A_STRIP = 6, MOST_ROWS = 500, MOST_IN_A_LEGEND = 8 };

// The page's right and up, in right-handed axes with Y up.
typedef struct View {
    const char *caption;
    float right[3];
    float up[3];
} View;

static const View views[] = {
    {"front", {1, 0, 0}, {0, 1, 0}},
    {"side", {0, 0, 1}, {0, 1, 0}},
    {"from a corner, above", {0.8F, 0, 0.6F}, {0.21F, 0.937F, -0.28F}},
};

// Nearly from the side, where a stride shows best.
static const View strip_view = {NULL, {0.28F, 0, 0.96F}, {0, 1, 0}};

typedef struct Drawing {
    Arena *arena;
    const Model *model;
    const View *view;
    size_t step; // draws one triangle in so many
    bool legend;
    bool hides_backs;
} Drawing;

static Point project(const Drawing *drawing, const animc_vertex *vertex) {
    float at[3] = {vertex->position[0], vertex->position[1], vertex->position[2]};
    axes_convert_point(drawing->model->axes, at);
    const float *right = drawing->view->right;
    const float *up = drawing->view->up;
    return (Point){at[0] * right[0] + at[1] * right[1] + at[2] * right[2],
                   -(at[0] * up[0] + at[1] * up[1] + at[2] * up[2])};
}

// The corners' normals say which side is the front: they stay true where a node mirrors.
static bool faces_away(const Drawing *drawing, const animc_vertex *const corners[3]) {
    const float *a = corners[0]->position;
    const float *b = corners[1]->position;
    const float *c = corners[2]->position;
    float normal[3];
    float agreement = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        normal[i] = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
        agreement +=
            normal[i] * (corners[0]->normal[i] + corners[1]->normal[i] + corners[2]->normal[i]);
    }
    axes_convert_point(drawing->model->axes, normal);
    const float *right = drawing->view->right;
    const float *up = drawing->view->up;
    float toward_eye = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        toward_eye += normal[i] * (right[j] * up[k] - right[k] * up[j]);
    }
    return agreement < 0 ? toward_eye > 0 : toward_eye < 0;
}

static void draw_mesh(const Drawing *drawing, const animc_mesh *mesh, const animc_vertex *vertices,
                      size_t *seen, Plot *plot) {
    for (size_t r = 0; r < mesh->range_count; r++) {
        animc_range range = mesh->ranges[r];
        const char *name = model_label(&drawing->model->material_labels, range.material);
        for (uint32_t at = 0; at < range.index_count; at += 3) {
            const animc_vertex *corners[3];
            for (uint32_t i = 0; i < 3; i++) {
                corners[i] = &vertices[animc_mesh_index(mesh, range.first_index + at + i)];
            }
            if ((*seen)++ % drawing->step != 0 ||
                (drawing->hides_backs && faces_away(drawing, corners))) {
                continue;
            }
            Point *points = ARENA_ARRAY(drawing->arena, Point, 4);
            for (size_t i = 0; i < 4; i++) {
                points[i] = project(drawing, corners[i % 3]);
            }
            VEC_PUSH(drawing->arena, &plot->strokes,
                     (Stroke){points, 4, range.material, drawing->legend ? name : NULL});
        }
    }
}

static Plot draw_meshes(const Drawing *drawing, const animc_vertex *vertices) {
    Plot plot = {0};
    size_t seen = 0;
    for (size_t i = 0; i < drawing->model->meshes.count; i++) {
        const animc_mesh *mesh = &drawing->model->meshes.items[i];
        draw_mesh(drawing, mesh, vertices, &seen, &plot);
        vertices += mesh->vertex_count;
    }
    return plot;
}

// Hiding back faces makes a wireframe readable. DXF promises nothing of its faces' sides, and a
// sheet seen from behind would vanish.
static Plot draw(Drawing drawing, const animc_vertex *vertices, const char *caption) {
    drawing.hides_backs = strcmp(drawing.model->format, "DXF") != 0;
    Plot plot = draw_meshes(&drawing, vertices);
    if (plot.strokes.count == 0) {
        drawing.hides_backs = false;
        plot = draw_meshes(&drawing, vertices);
    }
    plot.caption = caption;
    return plot;
}

static Block *add_pictures(Drawing *drawing, Page *page, const char *heading, size_t most) {
    Block *block = page_add(drawing->arena, page, BLOCK_PLOTS, heading);
    block->same_scale = true;
    drawing->step = drawing->model->triangle_count / (most + 1) + 1;
    if (drawing->step > 1) {
        block->text = str_format(drawing->arena, "One triangle in %zu is drawn.", drawing->step);
    }
    return block;
}

static void add_views(Arena *arena, const Model *model, const char *heading, Page *page) {
    Drawing drawing = {.arena = arena, .model = model};
    Block *block = add_pictures(&drawing, page, heading, MOST_TRIANGLES_IN_A_VIEW);
    const animc_vertex *vertices = model_posed_vertices(arena, model, MODEL_AT_REST, 0);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        drawing.view = &views[i];
        drawing.legend = i + 1 == COUNT_OF(views) && model->materials.count <= MOST_IN_A_LEGEND;
        Plot plot = draw(drawing, vertices, views[i].caption);
        VEC_PUSH(arena, &block->plots, plot);
    }
}

static void add_strip(Arena *arena, const Model *model, unsigned clip, Page *page) {
    Drawing drawing = {.arena = arena, .model = model, .view = &strip_view};
    const char *heading = str_format(arena, "Clip %s: %s", model_label(&model->clip_labels, clip),
                                     describe_clip(arena, model, clip));
    Block *block = add_pictures(&drawing, page, heading, MOST_TRIANGLES_IN_A_POSE);
    for (int i = 0; i < POSES_IN_A_STRIP; i++) {
        float time = animc_model_milliseconds(&model->runtime, clip) * (float)i / POSES_IN_A_STRIP;
        Arena *scratch = arena_create();
        Plot plot = draw(drawing, model_posed_vertices(scratch, model, clip, time),
                         str_format(arena, "%.0f ms", (double)time));
        arena_destroy(scratch);
        VEC_PUSH(arena, &block->plots, plot);
    }
}

// ---- Lists ----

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
    add_views(arena, model, "At rest", page);
    if (old && old->fingerprint != model->fingerprint) {
        add_views(arena, old, "The old version at rest", page);
    }
    for (unsigned clip = 0; clip < model->runtime.clip_count && clip < MOST_STRIPS; clip++) {
        add_strip(arena, model, clip, page);
    }
    add_nodes(arena, model, old, page);
    add_table(arena, model, "Meshes", &model->mesh_labels, describe_mesh, page);
    add_table(arena, model, "Materials", &model->material_labels, describe_material, page);
    add_table(arena, model, "Clips", &model->clip_labels, describe_clip, page);
}
