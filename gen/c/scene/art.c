#include "gen/c/scene/art.h"

#include "gen/c/image/textures.h"
#include "gen/escape.h"

enum { INDICES_IN_A_ROW = 6 };

typedef struct ArtPrinter {
    CFiles *files;
    Buf *out;
    const HspArt *art;
    CArtNames names;
} ArtPrinter;

// "game_shape_crate_vertices".
static const char *array_name(const ArtPrinter *printer, size_t handle, const char *what) {
    Arena *arena = printer->out->arena;
    return str_format(arena, "%s_shape_%s_%s", printer->files->id,
                      str_lower(arena, str_of(printer->names.suffixes[handle])), what);
}

static void put_floats(Buf *out, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_put(out, i == 0 ? "{" : ", ");
        c_float(out, values[i]);
    }
    buf_char(out, '}');
}

// C has no constant for the least number: it is the negation of one that does not fit.
static void put_whole(Buf *out, int32_t value) {
    if (value == INT32_MIN) {
        buf_put(out, "INT32_MIN");
    } else {
        buf_integer(out, value);
    }
}

static void put_wholes(Buf *out, const char *field, const int32_t *values, size_t count) {
    buf_printf(out, ", .%s = ", field);
    for (size_t i = 0; i < count; i++) {
        buf_put(out, i == 0 ? "{" : ", ");
        put_whole(out, values[i]);
    }
    buf_char(out, '}');
}

// ---- The arrays of one shape ----

static void put_geometry(const ArtPrinter *printer, size_t handle, const animc_shape *shape) {
    Buf *out = printer->out;
    buf_printf(out, "/* position, normal, uv */\nstatic const animc_vertex %s[] = {\n",
               array_name(printer, handle, "vertices"));
    for (size_t i = 0; i < shape->vertex_count; i++) {
        buf_put(out, "    {");
        put_floats(out, shape->vertices[i].position, 3);
        buf_put(out, ", ");
        put_floats(out, shape->vertices[i].normal, 3);
        buf_put(out, ", ");
        put_floats(out, shape->vertices[i].uv, 2);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
    if (!shape->indices) {
        return;
    }
    buf_printf(out, "static const uint32_t %s[] = {\n", array_name(printer, handle, "indices"));
    for (size_t i = 0; i < shape->index_count; i++) {
        buf_put(out, i % INDICES_IN_A_ROW == 0 ? "    " : " ");
        buf_integer(out, shape->indices[i]);
        buf_put(out, (i + 1) % INDICES_IN_A_ROW == 0 ? ",\n" : ",");
    }
    buf_put(out, "};\n\n");
}

static void put_toon(const ArtPrinter *printer, size_t handle, const animc_shape *shape) {
    Buf *out = printer->out;
    const char *rows = array_name(printer, handle, "rows");
    size_t count = shape->model->model->material_count;
    buf_printf(out, "static const uint16_t %s[] = {%s", rows, count == 0 ? "0" : "");
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "%s%u", i == 0 ? "" : ", ", shape->toon->rows[i]);
    }
    buf_printf(out, "};\nstatic const animc_toon %s = {.rows = %s, .ramp_scale = ",
               array_name(printer, handle, "toon"), rows);
    c_float(out, shape->toon->ramp_scale);
    buf_put(out, ", .edge_width = ");
    c_float(out, shape->toon->edge_width);
    buf_printf(out, ", .edge_colour = 0x%06X};\n\n", (unsigned)shape->toon->edge_colour);
}

static void put_cells(const ArtPrinter *printer, size_t handle, const animc_map *map) {
    Buf *out = printer->out;
    size_t columns = (size_t)map->size[0];
    buf_printf(out, "static const uint16_t %s[] = {\n", array_name(printer, handle, "cells"));
    for (size_t i = 0; i < columns * (size_t)map->size[1]; i++) {
        buf_put(out, i % columns == 0 ? "    " : " ");
        buf_integer(out, map->cells[i]);
        buf_put(out, (i + 1) % columns == 0 ? ",\n" : ",");
    }
    buf_put(out, "};\n\n");
}

// ---- Tables ----

static const char *code_name(animc_shape_code *code) {
    static const struct {
        animc_shape_code *code;
        const char *name;
    } names[] = {
        {animc_shape_plate, "animc_shape_plate"}, {animc_shape_solid, "animc_shape_solid"},
        {animc_shape_line, "animc_shape_line"},   {animc_shape_sprite, "animc_shape_sprite"},
        {animc_shape_map, "animc_shape_map"},     {animc_shape_model, "animc_shape_model"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].code == code) {
            return names[i].name;
        }
    }
    return "NULL";
}

static void put_model_fields(const ArtPrinter *printer, size_t handle, const animc_shape *shape) {
    static const char *const shades[] = {"ANIMC_SHADE_FLAT", "ANIMC_SHADE_LIT",
                                         "ANIMC_SHADE_HALF_LAMBERT"};
    Buf *out = printer->out;
    buf_printf(out,
               ", .model = &%s_extras, .shade = %s, .scale = ", printer->names.model_ids[handle],
               shades[shape->shade]);
    put_floats(out, shape->scale, 3);
    buf_put(out, shape->recoloured ? ", .recoloured = true" : "");
    if (shape->toon) {
        buf_printf(out, ", .toon = &%s", array_name(printer, handle, "toon"));
    }
}

// Fields that are 0 are left out.
static void put_shape_fields(const ArtPrinter *printer, size_t handle, const animc_shape *shape) {
    static const char *const kinds[] = {"ANIMC_KIND_MODEL", "ANIMC_KIND_SPRITE",
                                        "ANIMC_KIND_PRIMITIVE"};
    Buf *out = printer->out;
    const char *texture =
        shape->texture < 0 ? "ANIMC_NO_TEXTURE" : str_format(out->arena, "%d", (int)shape->texture);
    buf_printf(out, ", .kind = %s, .texture = %s, .colour = 0x%06X%s", kinds[shape->kind], texture,
               (unsigned)shape->colour, shape->keyed ? ", .keyed = true" : "");
    if (shape->order != 0) {
        buf_printf(out, ", .order = %u", shape->order);
    }
    if (shape->vertices) {
        buf_printf(out, ", .vertices = %s, .vertex_count = %u",
                   array_name(printer, handle, "vertices"), (unsigned)shape->vertex_count);
    }
    if (shape->indices) {
        buf_printf(out, ", .indices = %s, .index_count = %u",
                   array_name(printer, handle, "indices"), (unsigned)shape->index_count);
    }
    if ((shape->texels[0] | shape->texels[1] | shape->texels[2] | shape->texels[3]) != 0) {
        put_wholes(out, "texels", shape->texels, 4);
    }
    if (shape->width != 0) {
        buf_put(out, ", .width = ");
        c_float(out, shape->width);
    }
    if (shape->code == animc_shape_map) {
        buf_printf(out, ", .map = %u", (unsigned)shape->map);
    }
    if (shape->model) {
        put_model_fields(printer, handle, shape);
    }
}

static void put_shapes(const ArtPrinter *printer) {
    const animc_scene_art *tables = &printer->art->tables;
    Buf *out = printer->out;
    for (size_t i = 0; i < tables->shape_count; i++) {
        const animc_shape *shape = &tables->shapes[i];
        if (shape->vertices) {
            put_geometry(printer, i, shape);
        } else if (shape->toon) {
            put_toon(printer, i, shape);
        } else if (shape->code == animc_shape_map) {
            put_cells(printer, i, &tables->maps[shape->map]);
        }
    }
    c_template(printer->files, out, "static const animc_shape $id_shapes[] = {\n");
    for (size_t i = 0; i < tables->shape_count; i++) {
        buf_printf(out, "    [%s] = {.code = %s", printer->names.constants[i],
                   code_name(tables->shapes[i].code));
        if (tables->shapes[i].code) {
            put_shape_fields(printer, i, &tables->shapes[i]);
        }
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n\n");
}

static void put_maps(const ArtPrinter *printer) {
    const animc_scene_art *tables = &printer->art->tables;
    Buf *out = printer->out;
    c_template(printer->files, out, "static const animc_map $id_maps[] = {\n");
    for (size_t i = 0; i < tables->shape_count; i++) {
        if (tables->shapes[i].code == animc_shape_map) {
            const animc_map *map = &tables->maps[tables->shapes[i].map];
            buf_printf(out, "    {.cells = %s", array_name(printer, i, "cells"));
            put_wholes(out, "size", map->size, 2);
            put_wholes(out, "window", map->window, 2);
            put_wholes(out, "cell_size", map->cell_size, 2);
            put_wholes(out, "scroll", map->scroll, 2);
            buf_put(out, "},\n");
        }
    }
    buf_put(out, "};\n\n");
}

static void put_textures(const ArtPrinter *printer) {
    const HspArt *art = printer->art;
    Buf *out = printer->out;
    const char **rows =
        c_textures(out, str_format(out->arena, "%s_art", printer->files->id), &art->textures);
    c_template(printer->files, out, "static const animc_texture $id_art_textures[] = {\n");
    for (size_t id = 0; id < art->tables.texture_count; id++) {
        uint32_t number = art->texture_numbers[id];
        buf_printf(out, "    [%zu] = %s, /* ", id, number != NAME_NONE ? rows[number] : "{0}");
        escape_c_comment(out,
                         number != NAME_NONE ? art->textures.list.items[number]->name : "empty");
        buf_put(out, " */\n");
    }
    buf_put(out, "};\n\n");
}

static void put_font(const ArtPrinter *printer, const animc_font *font) {
    Buf *out = printer->out;
    buf_printf(out, "    .font = {.texture = &%s_art_textures[%d]", printer->files->id,
               (int)printer->art->look->font.texture);
    put_wholes(out, "cell_size", font->cell_size, 2);
    buf_put(out, ", .step = ");
    put_whole(out, font->step);
    buf_put(out, ", .efx = ");
    put_whole(out, font->efx);
    buf_printf(out, ", .keyed = %s},\n", font->keyed ? "true" : "false");
}

static void put_descriptor(const ArtPrinter *printer) {
    static const char *const clears[] = {"ANIMC_CLEAR_COLOUR", "ANIMC_CLEAR_NOTHING",
                                         "ANIMC_CLEAR_TEXTURE", "ANIMC_CLEAR_BLUR"};
    const animc_scene_art *tables = &printer->art->tables;
    const char *id = printer->files->id;
    Buf *out = printer->out;
    buf_printf(out, "const animc_scene_art %s_art = {\n", id);
    if (tables->shape_count != 0) {
        buf_printf(out, "    .shapes = %s_shapes,\n    .shape_count = %u,\n", id,
                   (unsigned)tables->shape_count);
    }
    if (tables->texture_count != 0) {
        buf_printf(out, "    .textures = %s_art_textures,\n    .texture_count = %u,\n", id,
                   (unsigned)tables->texture_count);
    }
    if (printer->art->map_count != 0) {
        buf_printf(out, "    .maps = %s_maps,\n", id);
    }
    c_template(printer->files, out,
               "    .width = $ID_WINDOW_WIDTH,\n    .height = $ID_WINDOW_HEIGHT,\n");
    buf_printf(out, "    .clear = %s,\n    .clear_value = ", clears[tables->clear]);
    if (tables->clear == ANIMC_CLEAR_COLOUR) {
        buf_printf(out, "0x%06X", (unsigned)tables->clear_value);
    } else {
        put_whole(out, tables->clear_value);
    }
    buf_put(out, ",\n");
    if (tables->font.texture) {
        put_font(printer, &tables->font);
    }
    buf_put(out, "};\n\n");
}

// ---- Functions ----

// Declares an array of working room, and returns what to pass for it.
static const char *put_room(Buf *out, const char *type, const char *name, uint32_t count) {
    if (count == 0) {
        return "NULL";
    }
    buf_printf(out, "    %s %s[%u];\n", type, name, (unsigned)count);
    return name;
}

static void put_functions(const ArtPrinter *printer) {
    const HspDrawRoom *room = &printer->art->room;
    Buf *out = printer->out;
    c_template(printer->files, out,
               "void $id_draw_with(const animc_scene *scene, const animc_scene_art *art,\n"
               "    animc_draw_list *list) {\n");
    const char *bones = put_room(out, "animc_transform", "bones", room->nodes);
    const char *world = put_room(out, "animc_matrix", "world", room->nodes);
    const char *palette = put_room(out, "animc_matrix", "palette", room->bindings);
    const char *look = put_room(out, "float", "look", room->look_size);
    buf_printf(out,
               "    animc_scene_drawing drawing;\n    drawing.scene = scene;\n"
               "    drawing.art = art;\n    drawing.list = list;\n    drawing.bones = %s;\n"
               "    drawing.world = %s;\n    drawing.palette = %s;\n    drawing.look = %s;\n",
               bones, world, palette, look);
    c_template(printer->files, out,
               "    animc_draw_scene(&drawing);\n}\n\n"
               "void $id_draw(const animc_scene *scene, animc_draw_list *list) {\n"
               "    $id_draw_with(scene, &$id_art, list);\n}\n");
}

static void put_interface(CFiles *files, const HspArt *art) {
    Buf *out = &files->header;
    const char *upper = files->upper;
    buf_put(out, str_ends_with(buf_str(out), "\n\n") ? "" : "\n");
    buf_printf(out,
               "#include \"animc_draw_scene.h\"\n\n"
               "#define %s_WINDOW_WIDTH %u\n#define %s_WINDOW_HEIGHT %u\n\n"
               "/* The most that one object takes of a draw list. A background may take one draw\n"
               " * and four vertices. */\n"
               "#define %s_DRAWS_PER_OBJECT %u\n#define %s_VERTICES_PER_OBJECT %u\n\n",
               upper, art->tables.width, upper, art->tables.height, upper,
               (unsigned)art->room.draws, upper, (unsigned)art->room.vertices);
    c_template(files, out,
               "/* The shapes, textures, maps, background and font. */\n"
               "extern const animc_scene_art $id_art;\n\n"
               "/* Begins `list`, and fills it with what the last tick shows. */\n"
               "void $id_draw(const animc_scene *scene, animc_draw_list *list);\n"
               "/* The same with a copy of $id_art that the game has changed. */\n"
               "void $id_draw_with(const animc_scene *scene, const animc_scene_art *art,\n"
               "    animc_draw_list *list);\n\n");
}

void c_scene_art(CFiles *files, const HspArt *art, CArtNames names) {
    ArtPrinter printer = {files, &files->source, art, names};
    put_interface(files, art);
    buf_put(printer.out, str_ends_with(buf_str(printer.out), "\n\n") ? "" : "\n");
    if (art->tables.texture_count != 0) {
        put_textures(&printer);
    }
    if (art->tables.shape_count != 0) {
        put_shapes(&printer);
    }
    if (art->map_count != 0) {
        put_maps(&printer);
    }
    put_descriptor(&printer);
    put_functions(&printer);
}
