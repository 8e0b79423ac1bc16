// Cells and flipbooks as C. All the timing of a flipbook is on one line, so that retiming a cell
// changes that line and no other.
#include "base/text/ident.h"
#include "gen/c/sprite/pictures.h"
#include "gen/escape.h"

const char **c_sprite_cell_names(const CFiles *files, const Sprite *sprite) {
    Arena *arena = files->source.arena;
    size_t count = sprite->sheet->frames.count;
    const char **names = ident_assign(arena, sprite_frame_names(arena, sprite), count, NULL);
    for (size_t i = 0; i < count; i++) {
        names[i] =
            str_format(arena, "%s_art_cell_%s", files->id, str_lower(arena, str_of(names[i])));
    }
    return names;
}

static void put_tile_numbers(CFiles *files, const CellTables *tables, const char *name,
                             const animc_cell *cell) {
    Buf *out = &files->source;
    size_t columns = (cell->w + ANIMC_TILE_SIDE - 1) / ANIMC_TILE_SIDE;
    buf_printf(out, "static const uint16_t %s_tiles[] = {\n", name);
    for (size_t i = 0; i < cell_tile_count(cell); i++) {
        buf_printf(out, "%s%s,%s", i % columns == 0 ? "    " : " ",
                   c_picture_name(files, &tables->pictures.items[cell->tiles[i]]),
                   (i + 1) % columns == 0 ? "\n" : "");
    }
    buf_put(out, "};\n");
}

static void put_cell(CFiles *files, const CellTables *tables, const char *name,
                     const StoredCell *stored) {
    Buf *out = &files->source;
    const animc_cell *cell = &stored->cell;
    if (cell->tiles) {
        put_tile_numbers(files, tables, name, cell);
    }
    buf_printf(out, "static const animc_cell %s = {.frame = %u, .x = %d, .y = %d, .w = %u, .h = %u",
               name, cell->frame, cell->x, cell->y, cell->w, cell->h);
    if (cell->tiles) {
        buf_printf(out, ", .texture = &%s_tiles, .tiles = %s_tiles", files->id, name);
    } else if (cell->texture == &tables->shared) {
        buf_printf(out, ", .texture = &%s_atlas, .u = %u, .v = %u", files->id, cell->u, cell->v);
    } else if (cell->texture) {
        buf_printf(out, ", .texture = &%s",
                   c_picture_name(files, &tables->pictures.items[stored->picture]));
    }
    buf_put(out, "};\n");
}

// A trimmed picture stands right above the first cell that shows it.
static void put_cells(CFiles *files, const CellTables *tables, const char **names) {
    CellForm form = tables->sprite->settings.form;
    bool *is_printed = ARENA_ARRAY(files->source.arena, bool, tables->pictures.count);
    for (size_t i = 0; i < tables->sprite->sheet->frames.count; i++) {
        const StoredCell *stored = &tables->cells[i];
        if (!stored->is_used) {
            continue;
        }
        if (form == CELLS_TRIMMED && stored->cell.texture && !is_printed[stored->picture]) {
            is_printed[stored->picture] = true;
            c_picture(files, tables, &tables->pictures.items[stored->picture]);
        }
        put_cell(files, tables, names[i], stored);
        buf_put(&files->source, form == CELLS_TRIMMED || form == CELLS_TILES ? "\n" : "");
    }
    buf_put(&files->source, form == CELLS_TRIMMED || form == CELLS_TILES ? "" : "\n");
}

static void put_flipbook(CFiles *files, const Flipbook *book, const char *suffix,
                         const char **cell_names) {
    Buf *out = &files->source;
    buf_printf(out, "static const animc_cell *const %s_art_cells_%s[] = {", files->id, suffix);
    for (size_t i = 0; i < book->cells.count; i++) {
        buf_printf(out, "%s&%s", i == 0 ? "" : ", ", cell_names[book->cells.items[i].frame]);
    }
    buf_printf(out, "};\nstatic const uint16_t %s_art_ends_%s[] = {", files->id, suffix);
    for (size_t i = 0; i < book->cells.count; i++) {
        buf_printf(out, "%s%u", i == 0 ? "" : ", ", (unsigned)book->cells.items[i].end);
    }
    buf_put(out, "};\n");
}

static void put_flipbooks(CFiles *files, const CellTables *tables, const char **cell_names) {
    Buf *out = &files->source;
    Arena *arena = out->arena;
    const char **names = ARENA_ARRAY(arena, const char *, tables->book_count);
    for (size_t i = 0; i < tables->book_count; i++) {
        names[i] = tables->books[i].name;
    }
    const char **suffixes = ident_assign(arena, names, tables->book_count, NULL);
    for (size_t i = 0; i < tables->book_count; i++) {
        suffixes[i] = str_lower(arena, str_of(suffixes[i]));
        if (tables->books[i].cells.count != 0) {
            put_flipbook(files, &tables->books[i], suffixes[i], cell_names);
        }
    }
    c_template(files, out, "\nstatic const animc_flipbook $id_art_flipbooks[] = {\n");
    for (size_t i = 0; i < tables->book_count; i++) {
        size_t count = tables->books[i].cells.count;
        if (count != 0) {
            buf_printf(out, "    {%s_art_cells_%s, %s_art_ends_%s, %zu},\n", files->id, suffixes[i],
                       files->id, suffixes[i], count);
        } else {
            buf_put(out, "    {NULL, NULL, 0}, /* ");
            escape_c_comment(out, names[i]);
            buf_put(out, " */\n");
        }
    }
    c_template(files, out,
               "};\n\nstatic const animc_cell $id_art_nothing = {.frame = ANIMC_NO_FRAME};\n\n");
}

void c_sprite_cells(CFiles *files, const CellTables *tables) {
    const Sprite *sprite = tables->sprite;
    const char *upper = files->upper;
    buf_printf(&files->header,
               "#include \"animc_sprite.h\"\n\n"
               "/* The canvas, and where on it the pivot of the first frame is. */\n"
               "#define %s_CANVAS_WIDTH %u\n#define %s_CANVAS_HEIGHT %u\n"
               "#define %s_PIVOT_X (%d)\n#define %s_PIVOT_Y (%d)\n",
               upper, (unsigned)sprite->sheet->width, upper, (unsigned)sprite->sheet->height, upper,
               (int)sprite->frames[0].pivot_x, upper, (int)sprite->frames[0].pivot_y);
    c_pictures_open(files, tables);
    if (sprite->settings.form == CELLS_ATLAS) {
        c_atlas(files, tables);
    } else if (sprite->settings.form == CELLS_TILES) {
        c_tiles(files, tables);
    }
    buf_char(&files->header, '\n');
    const char **cell_names = c_sprite_cell_names(files, sprite);
    put_cells(files, tables, cell_names);
    c_pictures_close(files, tables);
    put_flipbooks(files, tables, cell_names);
}

void c_sprite_of_motions(CFiles *files, const CellTables *tables) {
    (void)tables;
    c_template(
        files, &files->header,
        "/* What to draw. It is never NULL: a motion without a clip gives an empty cell. */\n"
        "const animc_cell *$id_cell(const $id_state *state);\n\n");
    c_template(
        files, &files->source,
        "const animc_cell *$id_cell(const $id_state *state) {\n"
        "    animc_pose pose = $id_pose(state);\n"
        "    if (pose.motion >= $ID_MOTION_COUNT || $id_art_flipbooks[pose.motion].count == 0) {\n"
        "        return &$id_art_nothing;\n"
        "    }\n"
        "    const animc_flipbook *book = &$id_art_flipbooks[pose.motion];\n"
        "    return book->cells[animc_flipbook_find(book, pose.frame)];\n"
        "}\n");
}
