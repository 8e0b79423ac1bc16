#include "hsp/art.h"

#include "clip/space.h"

#include <math.h>
#include <string.h>

enum { RAMP_ROWS_PER_COLOUR = 8, RAMP_SHADED_ROW = 6 };

typedef struct Layout {
    Context *context;
    HspArt *art;
    VEC(animc_map) maps;
    uint64_t cells; // of meshes and map windows, so far
} Layout;

// ---- Vertices ----

// The corners of a lit quad show the whole texture.
static const float whole_texture[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};

// A box's faces, with the signs of each corner's x, y and z. A plate is the first, at z = 0.
static const struct {
    float normal[3];
    char corners[4][4];
} box_faces[] = {
    {{0, 0, 1}, {"--+", "+-+", "+++", "-++"}},  {{0, 0, -1}, {"-+-", "++-", "+--", "---"}},
    {{-1, 0, 0}, {"---", "--+", "-++", "-+-"}}, {{1, 0, 0}, {"+-+", "+--", "++-", "+++"}},
    {{0, -1, 0}, {"---", "+--", "+-+", "--+"}}, {{0, 1, 0}, {"-++", "+++", "++-", "-+-"}},
};

// Adding 0 turns -0 into 0, which reads better in the generated code.
static float scaled(const HspModelLook *look, size_t axis, float value) {
    return float_within_range((double)value * look->scale[axis]) + 0.0f;
}

static void lay_out_faces(Arena *arena, const HspModelLook *look, animc_shape *shape) {
    bool is_box = look->shape == HSP_SHAPE_BOX;
    const float half[3] = {look->size[0] / 2, look->size[1] / 2, is_box ? look->size[1] / 2 : 0};
    shape->vertex_count = 4 * (is_box ? (uint32_t)COUNT_OF(box_faces) : 1);
    animc_vertex *vertices = ARENA_ARRAY(arena, animc_vertex, shape->vertex_count);
    for (size_t i = 0; i < shape->vertex_count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            bool is_positive = box_faces[i / 4].corners[i % 4][axis] == '+';
            vertices[i].position[axis] = scaled(look, axis, is_positive ? half[axis] : -half[axis]);
            vertices[i].normal[axis] = box_faces[i / 4].normal[axis];
        }
        for (size_t axis = 0; axis < 2; axis++) {
            float share = whole_texture[i % 4][axis];
            float texel = (float)look->rectangle[share != 0 ? 2 + axis : axis];
            vertices[i].uv[axis] = look->shape == HSP_SHAPE_PLATE ? texel : share;
        }
    }
    shape->vertices = vertices;
}

static animc_vertex grid_vertex(const HspModelLook *look, uint32_t column, uint32_t row) {
    animc_vertex vertex = {.normal = {0, 1, 0}};
    for (size_t i = 0; i < 2; i++) {
        float step = (float)(i == 0 ? column : row);
        float count = (float)look->divisions[i];
        float place =
            float_within_range((double)look->size[i] * step / count - look->size[i] / 2.0);
        bool is_scaled = (look->mesh_mode & HSP_MESH_SCALED_UV) != 0;
        vertex.position[2 * i] = scaled(look, 2 * i, place);
        vertex.uv[i] = step / count * (is_scaled ? (float)look->rectangle[2 + i] / 256 : 1);
    }
    return vertex;
}

// A cell's corners, as steps along x and z.
static const uint32_t cell_corners[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

// Each cell shows the whole texture, so cells share no vertex.
static void lay_out_tiles(Arena *arena, const HspModelLook *look, animc_shape *shape) {
    uint32_t columns = (uint32_t)look->divisions[0];
    shape->vertex_count = 4 * columns * (uint32_t)look->divisions[1];
    animc_vertex *vertices = ARENA_ARRAY(arena, animc_vertex, shape->vertex_count);
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const uint32_t *corner = cell_corners[i % 4];
        vertices[i] = grid_vertex(look, i / 4 % columns + corner[0], i / 4 / columns + corner[1]);
        vertices[i].uv[0] = (float)corner[0];
        vertices[i].uv[1] = (float)corner[1];
    }
    shape->vertices = vertices;
}

static void lay_out_grid(Arena *arena, const HspModelLook *look, animc_shape *shape) {
    static const size_t triangles[6] = {0, 1, 2, 0, 2, 3};
    uint32_t columns = (uint32_t)look->divisions[0];
    uint32_t rows = (uint32_t)look->divisions[1];
    shape->vertex_count = (columns + 1) * (rows + 1);
    shape->index_count = 6 * columns * rows;
    animc_vertex *vertices = ARENA_ARRAY(arena, animc_vertex, shape->vertex_count);
    uint32_t *indices = ARENA_ARRAY(arena, uint32_t, shape->index_count);
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        vertices[i] = grid_vertex(look, i % (columns + 1), i / (columns + 1));
    }
    for (uint32_t i = 0; i < shape->index_count; i++) {
        const uint32_t *corner = cell_corners[triangles[i % 6]];
        indices[i] = (i / 6 / columns + corner[1]) * (columns + 1) + i / 6 % columns + corner[0];
    }
    shape->vertices = vertices;
    shape->indices = indices;
}

// False for a mesh or a map that has no cell, or that passes the limit.
static bool count_cells(Layout *layout, const HspModelLook *look) {
    if (look->divisions[0] <= 0 || look->divisions[1] <= 0) {
        return false;
    }
    if (layout->cells <= HSP_MAX_DRAWN_CELLS) {
        layout->cells += (uint64_t)look->divisions[0] * (uint64_t)look->divisions[1];
    }
    return layout->cells <= HSP_MAX_DRAWN_CELLS;
}

// ---- The other shapes ----

// The cells of a line's texture are squares of the line's width, numbered along its rows.
static void lay_out_line(const HspLook *whole, const HspModelLook *look, animc_shape *shape) {
    shape->width = look->size[0];
    if (look->texture == HSP_NO_TEXTURE) {
        return;
    }
    int32_t side = (int32_t)fminf(fmaxf(look->size[0], 1), IMAGE_MAX_SIDE);
    int32_t columns = (int32_t)whole->textures.items[look->texture].width / side;
    int32_t cell = (int32_t)((uint32_t)look->line_cell % (UINT16_MAX + 1u));
    shape->texels[0] = columns > 0 ? cell % columns * side : 0;
    shape->texels[1] = (columns > 0 ? cell / columns : cell) * side;
    shape->texels[2] = shape->texels[0] + side - 1;
    shape->texels[3] = shape->texels[1] + side - 1;
}

static bool lay_out_map(Layout *layout, const HspModelLook *look, animc_shape *shape) {
    animc_map map = {.cells = look->map.cells};
    for (size_t i = 0; i < 2; i++) {
        map.size[i] = look->map.size[i];
        map.window[i] = look->divisions[i];
        map.cell_size[i] = look->map.cell_size[i];
        map.scroll[i] = look->map.scroll[i];
        if (map.size[i] <= 0 || map.cell_size[i] <= 0) {
            return false;
        }
    }
    shape->map = (uint32_t)layout->maps.count;
    VEC_PUSH(layout->context->arena, &layout->maps, map);
    return true;
}

uint32_t hsp_toon_colour(const animc_material *material) {
    uint32_t colour = 0;
    for (size_t i = 0; i < 3; i++) {
        colour = colour << 8 | (uint32_t)(fminf(fmaxf(material->diffuse[i], 0), 1) * 255 + 0.5f);
    }
    return colour;
}

static uint16_t ramp_row(const HspToon *toon, const animc_material *material) {
    uint32_t colour = hsp_toon_colour(material);
    for (size_t i = 0; i < toon->colours.count && i < IMAGE_MAX_SIDE / RAMP_ROWS_PER_COLOUR; i++) {
        if (toon->colours.items[i] == colour) {
            return (uint16_t)(i * RAMP_ROWS_PER_COLOUR + RAMP_SHADED_ROW);
        }
    }
    return RAMP_SHADED_ROW;
}

static void lay_out_model(Arena *arena, const HspModelLook *look, animc_shape *shape) {
    static const uint8_t shades[] = {[HSP_SHADING_FLAT] = ANIMC_SHADE_FLAT,
                                     [HSP_SHADING_LIT] = ANIMC_SHADE_LIT,
                                     [HSP_SHADING_HALF_LAMBERT] = ANIMC_SHADE_HALF_LAMBERT};
    const Model *model = look->model;
    shape->model = &model->extras;
    shape->shade = shades[look->shading];
    shape->recoloured = look->recoloured;
    shape->texture = look->toon.texture;
    memcpy(shape->scale, look->scale, sizeof shape->scale);
    // HGIMG3 takes a file's numbers as they are, but those of an MX file have Y down.
    shape->scale[1] *= model->axes == ANIMC_AXES_LEFT_Y_DOWN ? -1.0f : 1.0f;
    if (look->toon.texture == HSP_NO_TEXTURE) {
        return;
    }
    uint16_t *rows = ARENA_ARRAY(arena, uint16_t, model->materials.count);
    for (size_t i = 0; i < model->materials.count; i++) {
        rows[i] = ramp_row(&look->toon, &model->materials.items[i]);
    }
    animc_toon *toon = ARENA_NEW(arena, animc_toon);
    *toon =
        (animc_toon){rows, look->toon.ramp_scale, look->toon.edge_width, look->toon.edge_colour};
    shape->toon = toon;
}

// Returns the shape's code, or NULL if there is nothing to draw.
static animc_shape_code *lay_out_kind(Layout *layout, const HspModelLook *look,
                                      animc_shape *shape) {
    Arena *arena = layout->context->arena;
    switch (look->shape) {
    case HSP_SHAPE_NONE:
        return NULL;
    case HSP_SHAPE_PLATE:
        memcpy(shape->texels, look->rectangle, sizeof shape->texels);
        lay_out_faces(arena, look, shape);
        return animc_shape_plate;
    case HSP_SHAPE_LIT_PLATE:
    case HSP_SHAPE_BOX:
        lay_out_faces(arena, look, shape);
        return animc_shape_solid;
    case HSP_SHAPE_MESH:
        if (!count_cells(layout, look)) {
            return NULL;
        }
        (look->mesh_mode & HSP_MESH_TILED ? lay_out_tiles : lay_out_grid)(arena, look, shape);
        return animc_shape_solid;
    case HSP_SHAPE_LINE:
        lay_out_line(layout->art->look, look, shape);
        return animc_shape_line;
    case HSP_SHAPE_SPRITE:
        shape->kind = ANIMC_KIND_SPRITE;
        memcpy(shape->texels, look->rectangle, sizeof shape->texels);
        return animc_shape_sprite;
    case HSP_SHAPE_MAP:
        shape->kind = ANIMC_KIND_SPRITE;
        return count_cells(layout, look) && lay_out_map(layout, look, shape) ? animc_shape_map
                                                                             : NULL;
    case HSP_SHAPE_FILE:
        shape->kind = ANIMC_KIND_MODEL;
        lay_out_model(arena, look, shape);
        return animc_shape_model;
    }
    return NULL;
}

static void raise_to(uint32_t *room, size_t wanted) {
    *room = wanted > *room ? (uint32_t)wanted : *room;
}

// A sprite or a strip takes a quad, and a sorted object borrows one vertex more.
static void make_room(HspDrawRoom *room, const HspModelLook *look, const animc_shape *shape) {
    size_t vertices = 4;
    raise_to(&room->draws, 1);
    if (shape->code == animc_shape_map) {
        vertices = 4 * ((size_t)look->divisions[0] + 1) * ((size_t)look->divisions[1] + 1);
    } else if (shape->model) {
        vertices = animc_draw_model_vertices(shape->model);
        raise_to(&room->draws,
                 (size_t)animc_draw_model_draws(shape->model) * (shape->toon ? 2 : 1));
        raise_to(&room->nodes, look->model->nodes.count > 0 ? look->model->nodes.count : 1);
        raise_to(&room->look_size, shape->model->look_size);
        for (size_t i = 0; i < look->model->meshes.count; i++) {
            raise_to(&room->bindings, look->model->meshes.items[i].binding_count);
        }
    }
    raise_to(&room->vertices, vertices + 1);
}

static void lay_out_shapes(Layout *layout) {
    HspArt *art = layout->art;
    animc_shape *shapes = ARENA_ARRAY(layout->context->arena, animc_shape, art->look->models.count);
    art->room = (HspDrawRoom){.draws = 1, .vertices = 1};
    for (size_t i = 0; i < art->look->models.count; i++) {
        const HspModelLook *look = &art->look->models.items[i];
        shapes[i] = (animc_shape){.kind = ANIMC_KIND_PRIMITIVE,
                                  .order = (uint8_t)look->order,
                                  .keyed = look->keyed,
                                  .texture = look->texture,
                                  .colour = look->colour};
        shapes[i].code = lay_out_kind(layout, look, &shapes[i]);
        if (shapes[i].code) {
            make_room(&art->room, look, &shapes[i]);
        }
    }
    art->tables.shapes = shapes;
    art->tables.shape_count = (uint32_t)art->look->models.count;
    art->tables.maps = layout->maps.items;
    art->map_count = layout->maps.count;
}

// ---- The rest of the picture ----

static void lay_out_textures(Context *context, HspArt *art) {
    Arena *arena = context->arena;
    size_t count = art->look->textures.count;
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, count);
    animc_texture *tables = ARENA_ARRAY(arena, animc_texture, count);
    for (size_t id = 0; id < count; id++) {
        const HspTexture *texture = &art->look->textures.items[id];
        numbers[id] = NAME_NONE;
        if (texture->rgba) {
            Image *image = image_new(arena, texture->width, texture->height);
            memcpy(image->rgba, texture->rgba, (size_t)4 * texture->width * texture->height);
            const char *name = texture->file.text.length != 0
                                   ? str_copy(arena, texture->file.text)
                                   : str_format(arena, "texture %zu", id);
            numbers[id] = texture_add(context, &art->textures, name, image, texture->span);
        }
        if (numbers[id] != NAME_NONE) {
            tables[id] = art->textures.list.items[numbers[id]]->table;
        }
    }
    art->texture_numbers = numbers;
    art->tables.textures = tables;
    art->tables.texture_count = (uint32_t)count;
}

animc_font hsp_art_font(const animc_scene_art *tables, const HspFont *font) {
    return (animc_font){
        .texture = font->texture != HSP_NO_TEXTURE ? &tables->textures[font->texture] : NULL,
        .cell_size = {font->cell_size[0], font->cell_size[1]},
        .step = font->step,
        .efx = font->blend,
        .keyed = font->keyed,
    };
}

static void lay_out_window(const HspLook *look, animc_scene_art *tables) {
    static const uint8_t clears[] = {[HSP_CLEAR_COLOUR] = ANIMC_CLEAR_COLOUR,
                                     [HSP_CLEAR_NOTHING] = ANIMC_CLEAR_NOTHING,
                                     [HSP_CLEAR_TEXTURE] = ANIMC_CLEAR_TEXTURE,
                                     [HSP_CLEAR_BLUR] = ANIMC_CLEAR_BLUR};
    const HspBackground *background = &look->background;
    tables->width = (uint16_t)look->width;
    tables->height = (uint16_t)look->height;
    tables->clear = clears[background->clear];
    tables->clear_value = background->clear == HSP_CLEAR_TEXTURE ? background->texture
                          : background->clear == HSP_CLEAR_BLUR  ? background->blur
                                                                 : (int32_t)background->colour;
    tables->font = hsp_art_font(tables, &look->font);
}

const HspArt *hsp_art_lay_out(Context *context, const HspLook *look, animc_texture_format format,
                              Span place) {
    size_t errors = diag_error_count(context);
    HspArt *art = ARENA_NEW(context->arena, HspArt);
    Layout layout = {.context = context, .art = art};
    art->look = look;
    art->textures.format = format;
    lay_out_textures(context, art);
    lay_out_shapes(&layout);
    lay_out_window(look, &art->tables);
    if (layout.cells > HSP_MAX_DRAWN_CELLS) {
        diag_error(context, place, "limit",
                   "the script's meshes and map windows have more cells than the limit of %d",
                   HSP_MAX_DRAWN_CELLS);
    }
    return diag_error_count(context) == errors ? art : NULL;
}

void hsp_art_costs(Arena *arena, const HspArt *art, Costs *costs) {
    enum { ART_BYTES = 56, SHAPE_BYTES = 80, MAP_BYTES = 36, TEXTURE_BYTES = 20, TOON_BYTES = 16 };
    const animc_scene_art *tables = &art->tables;
    size_t shapes = ART_BYTES + (size_t)tables->shape_count * SHAPE_BYTES;
    for (const animc_shape *shape = tables->shapes; shape < tables->shapes + tables->shape_count;
         shape++) {
        shapes +=
            shape->vertex_count * sizeof(animc_vertex) + shape->index_count * sizeof(uint32_t);
        shapes +=
            shape->toon ? TOON_BYTES + shape->model->model->material_count * sizeof(uint16_t) : 0;
    }
    for (size_t i = 0; i < art->map_count; i++) {
        const int32_t *size = tables->maps[i].size;
        shapes += MAP_BYTES + (size_t)size[0] * (size_t)size[1] * sizeof(uint16_t);
    }
    size_t texels = (size_t)tables->texture_count * TEXTURE_BYTES;
    for (size_t i = 0; i < art->textures.list.count; i++) {
        texels += texture_bytes(&art->textures.list.items[i]->table);
    }
    VEC_PUSH(arena, costs, (Cost){"shapes", shapes, "with their vertices and maps"});
    VEC_PUSH(arena, costs,
             (Cost){"textures", texels,
                    str_format(arena, "%s, as %s",
                               str_counted(arena, art->textures.list.count, "image", "images"),
                               texture_format_name(art->textures.format))});
}
