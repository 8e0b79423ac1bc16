// Repainting one cell must change no other cell's lines. So a picture is named by its content, and
// not by a running number or by the first cell that shows it. And where animc numbers the colours,
// a new one would renumber others, so texels are then printed by their colours' names, and only
// the list of those names has the numbers.
#include "gen/c/sprite/pictures.h"

#include "gen/c/image/textures.h"

// A tile of up to this many bytes is printed on one line.
enum { LONGEST_TILE_ON_A_LINE = 64 };

static bool names_colours(const CellTables *tables) {
    return tables->coder.palette && !tables->coder.keeps_indices &&
           tables->sprite->settings.form != CELLS_ATLAS;
}

static void put_colour_name(Buf *out, animc_argb colour) {
    static const char digits[] = "0123456789ABCDEF";
    if (colour == 0) {
        buf_put(out, "x_clear");
        return;
    }
    uint32_t rgba = colour << 8 | ARGB_ALPHA(colour);
    buf_char(out, 'x');
    for (int shift = 28; shift >= (ARGB_ALPHA(colour) == UINT8_MAX ? 8 : 0); shift -= 4) {
        buf_char(out, digits[rgba >> shift & 0xF]);
    }
}

static void define_colour_names(Buf *out, const TexelCoder *coder) {
    buf_put(out, "/* The palette's entries, by their colours as RRGGBB or RRGGBBAA. */\n");
    for (size_t i = 0; i < coder->palette_count; i++) {
        buf_put(out, "#define ");
        put_colour_name(out, coder->palette[i]);
        buf_printf(out, " %zu\n", i);
    }
    static const char *const packers[] = {
        [1] = "#define xBYTE(a, b, c, d, e, f, g, h) (a << 7 | b << 6 | c << 5 | d << 4 | e << 3 | "
              "f << 2 | g << 1 | h)\n",
        [2] = "#define xBYTE(a, b, c, d) (a << 6 | b << 4 | c << 2 | d)\n",
        [4] = "#define xBYTE(a, b) (a << 4 | b)\n",
        [8] = "",
    };
    buf_printf(out, "%s\n", packers[coder->bits]);
}

void c_pictures_open(CFiles *files, const CellTables *tables) {
    const TexelCoder *coder = &tables->coder;
    Buf *out = &files->source;
    if (!coder->palette) {
        return;
    }
    buf_printf(&files->header, "#define %s_PALETTE_SIZE %zu\n", files->upper, coder->palette_count);
    c_template(files, &files->header, "extern const animc_argb $id_palette[$ID_PALETTE_SIZE];\n");
    if (names_colours(tables)) {
        define_colour_names(out, coder);
    }
    c_template(files, out, "const animc_argb $id_palette[$ID_PALETTE_SIZE] = {\n");
    for (size_t i = 0; i < coder->palette_count; i++) {
        if (names_colours(tables)) {
            buf_put(out, "    [");
            put_colour_name(out, coder->palette[i]);
            buf_printf(out, "] = 0x%08X,\n", (unsigned)coder->palette[i]);
        } else if (coder->palette[i] != 0 || i == 0) {
            buf_printf(out, "    [%zu] = 0x%08X,\n", i, (unsigned)coder->palette[i]);
        }
    }
    buf_put(out, "};\n\n");
}

void c_pictures_close(CFiles *files, const CellTables *tables) {
    if (!names_colours(tables)) {
        return;
    }
    for (size_t i = 0; i < tables->coder.palette_count; i++) {
        buf_put(&files->source, "#undef ");
        put_colour_name(&files->source, tables->coder.palette[i]);
        buf_char(&files->source, '\n');
    }
    buf_put(&files->source, tables->coder.bits < 8 ? "#undef xBYTE\n\n" : "\n");
}

// What is masked, or only fills a row's last byte, is 0 whichever colour has that entry.
static void put_named_texel(Buf *out, const animc_texture *texture, unsigned x, unsigned y) {
    animc_argb colour = animc_texture_texel(texture, x, y);
    if (x >= texture->width || (texture->mask && ARGB_ALPHA(colour) == 0)) {
        buf_put(out, "      0");
    } else {
        put_colour_name(out, colour);
    }
}

static const char *put_named_texels(Buf *out, const char *name, const animc_texture *texture) {
    unsigned bits = animc_texture_bits(texture->format);
    unsigned per_byte = 8 / bits;
    size_t stride = animc_texture_stride(texture->width, bits);
    buf_printf(out, "ANIMC_TEXELS %s[][%zu] = {\n", name, stride);
    for (unsigned y = 0; y < texture->height; y++) {
        buf_put(out, "    {");
        for (unsigned x = 0; x < stride * per_byte; x++) {
            buf_put(out, x == 0 ? "" : ",");
            buf_put(out, per_byte > 1 && x % per_byte == 0 ? "xBYTE(" : "");
            put_named_texel(out, texture, x, y);
            buf_put(out, per_byte > 1 && (x + 1) % per_byte == 0 ? ")" : "");
        }
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n");
    return str_format(out->arena, "(const uint8_t *)&%s", name);
}

// `rows_a_line` rows of a narrow texture share a line.
static void put_texture(CFiles *files, const CellTables *tables, const char *name,
                        const char *declaration, const animc_texture *texture, const char *height,
                        size_t rows_a_line) {
    Buf *out = &files->source;
    Arena *arena = out->arena;
    size_t stride = animc_texture_stride(texture->width, tables->coder.bits);
    size_t together = stride * rows_a_line <= LONGEST_TILE_ON_A_LINE ? rows_a_line : 1;
    const char *array = str_format(arena, "%s_texels", name);
    const char *texels = names_colours(tables)
                             ? put_named_texels(out, array, texture)
                             : c_texel_array(out, array, texture->texels, stride * together,
                                             texture->height / together);
    const char *mask = "NULL";
    if (texture->mask) {
        mask = c_texel_array(out, str_format(arena, "%s_mask", name), texture->mask,
                             animc_texture_stride(texture->width, 1) * rows_a_line,
                             texture->height / rows_a_line);
    }
    buf_printf(out, "%s = {.texels = %s, ", declaration, texels);
    if (texture->mask) {
        buf_printf(out, ".mask = %s, ", mask);
    }
    if (texture->palette) {
        c_template(files, out, ".palette = $id_palette, .palette_count = $ID_PALETTE_SIZE, ");
    }
    buf_printf(out, ".width = %u, .height = %s, .format = %s};\n", texture->width,
               height ? height : str_format(arena, "%u", texture->height),
               c_texture_format(texture->format));
}

const char *c_picture_name(const CFiles *files, const StoredPicture *picture) {
    return str_format(files->source.arena, "%s_art_%08x", files->id, (unsigned)picture->hash);
}

void c_picture(CFiles *files, const CellTables *tables, const StoredPicture *picture) {
    const char *name = c_picture_name(files, picture);
    const char *declaration =
        str_format(files->source.arena, "static const animc_texture %s", name);
    put_texture(files, tables, name, declaration, &picture->texture, NULL, 1);
}

static void put_shared(CFiles *files, const CellTables *tables, const char *word,
                       const char *height, size_t rows_a_line) {
    Arena *arena = files->source.arena;
    const char *declaration = str_format(arena, "const animc_texture %s_%s", files->id, word);
    buf_printf(&files->header, "extern %s;\n", declaration);
    put_texture(files, tables, str_format(arena, "%s_art", files->id), declaration, &tables->shared,
                height, rows_a_line);
    buf_char(&files->source, '\n');
}

void c_atlas(CFiles *files, const CellTables *tables) {
    put_shared(files, tables, "atlas", NULL, 1);
}

void c_tiles(CFiles *files, const CellTables *tables) {
    Buf *out = &files->source;
    buf_printf(&files->header, "#define %s_TILE_COUNT %zu\n", files->upper, tables->pictures.count);
    buf_put(out, "/* The tiles, named by their content. */\nenum {\n");
    for (size_t i = 0; i < tables->pictures.count; i++) {
        buf_printf(out, "    %s,\n", c_picture_name(files, &tables->pictures.items[i]));
    }
    buf_put(out, "};\n\n");
    const char *height = str_format(out->arena, "%s_TILE_COUNT * ANIMC_TILE_SIDE", files->upper);
    put_shared(files, tables, "tiles", height, ANIMC_TILE_SIDE);
}
