// Texels are printed as string literals, a line each in an array of lines. GCC reads a megabyte of
// those in a small part of the time that it takes over a list of numbers, and lines of a fixed
// length keep a repaint to the lines that it touches. A line holds no NUL of its own, so the array
// is the texels with nothing between.
#include "gen/c/image/textures.h"

#include "base/text/ident.h"
#include "gen/escape.h"

enum {
    LONGEST_ROW_ON_A_LINE = 192, // so that a sprite's rows can be seen as rows
    BYTES_ON_A_LINE = 32,        // for longer rows
};

static void put_line(Buf *out, const uint8_t *bytes, size_t count) {
    static const char digits[] = "0123456789ABCDEF";
    char text[4 * LONGEST_ROW_ON_A_LINE];
    for (size_t i = 0; i < count; i++) {
        text[4 * i] = '\\';
        text[4 * i + 1] = 'x';
        text[4 * i + 2] = digits[bytes[i] >> 4];
        text[4 * i + 3] = digits[bytes[i] & 0xF];
    }
    buf_put(out, "    \"");
    buf_append(out, (Str){text, 4 * count});
    buf_put(out, "\",");
}

const char *c_texel_array(Buf *out, const char *name, const uint8_t *bytes, size_t stride,
                          size_t rows) {
    size_t size = stride * rows;
    size_t line = stride <= LONGEST_ROW_ON_A_LINE ? stride : BYTES_ON_A_LINE;
    buf_printf(out, "ANIMC_TEXELS %s[][%zu] = {\n", name, line);
    for (size_t at = 0; at < size; at += line) {
        put_line(out, bytes + at, size - at < line ? size - at : line);
        size_t row = (at + stride - 1) / stride;
        if (line != stride && row < rows && row * stride < at + line) {
            buf_printf(out, " /* row %zu */", row);
        }
        buf_char(out, '\n');
    }
    buf_put(out, "};\n");
    return str_format(out->arena, "(const uint8_t *)&%s", name);
}

void c_palette(Buf *out, const char *name, const animc_argb *colours, size_t count) {
    buf_printf(out, "static const animc_argb %s[%zu] = {\n", name, count);
    for (size_t i = 0; i < count; i++) {
        // An entry that is left out is 0, which is transparent.
        if (colours[i] != 0 || i == 0) {
            buf_printf(out, "    [%zu] = 0x%08X,\n", i, (unsigned)colours[i]);
        }
    }
    buf_put(out, "};\n");
}

const char *c_texture_format(animc_texture_format format) {
    static const char *const names[] = {
        "ANIMC_TEXTURE_NONE",     "ANIMC_TEXTURE_RGBA8",    "ANIMC_TEXTURE_RGB565",
        "ANIMC_TEXTURE_ARGB1555", "ANIMC_TEXTURE_INDEXED8", "ANIMC_TEXTURE_INDEXED4",
        "ANIMC_TEXTURE_INDEXED2", "ANIMC_TEXTURE_INDEXED1",
    };
    return names[format];
}

static const char *print_texture(Buf *out, const char *prefix, const char *suffix,
                                 const Texture *texture) {
    Arena *arena = out->arena;
    const animc_texture *table = &texture->table;
    Buf fields = buf_new(arena);
    buf_printf(&fields, "{.width = %u, .height = %u, .format = %s", table->width, table->height,
               c_texture_format(table->format));
    if (table->texels) {
        buf_put(out, "\n/* The image ");
        escape_c_comment(out, texture->name);
        buf_put(out, " */\n");
        size_t stride = animc_texture_stride(table->width, animc_texture_bits(table->format));
        const char *name = str_format(arena, "%s_texels_%s", prefix, suffix);
        buf_printf(&fields, ", .texels = %s",
                   c_texel_array(out, name, table->texels, stride, table->height));
    }
    if (table->mask) {
        const char *name = str_format(arena, "%s_mask_%s", prefix, suffix);
        size_t stride = animc_texture_stride(table->width, 1);
        buf_printf(&fields, ", .mask = %s",
                   c_texel_array(out, name, table->mask, stride, table->height));
    }
    if (table->palette) {
        const char *name = str_format(arena, "%s_palette_%s", prefix, suffix);
        c_palette(out, name, table->palette, table->palette_count);
        buf_printf(&fields, ", .palette = %s, .palette_count = %u", name, table->palette_count);
    }
    buf_char(&fields, '}');
    return buf_text(&fields);
}

// One file under two colour keys gives two textures with one name.
static const char **distinct_names(Arena *arena, const TextureSet *set) {
    const char **names = ARENA_ARRAY(arena, const char *, set->list.count);
    Names seen = {0};
    for (size_t i = 0; i < set->list.count; i++) {
        const Texture *texture = set->list.items[i];
        bool added = false;
        names[i] = texture->name;
        for (uint64_t mark = texture->hash;; mark++) {
            names_add(arena, &seen, str_of(names[i]), &added);
            if (added) {
                break;
            }
            names[i] = str_format(arena, "%s %08x", texture->name, (unsigned)(mark & UINT32_MAX));
        }
    }
    return names;
}

const char **c_textures(Buf *out, const char *prefix, const TextureSet *set) {
    Arena *arena = out->arena;
    size_t count = set->list.count;
    const char **suffixes = ident_assign(arena, distinct_names(arena, set), count, NULL);
    const char **initialisers = ARENA_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        initialisers[i] =
            print_texture(out, prefix, str_lower(arena, str_of(suffixes[i])), set->list.items[i]);
    }
    return initialisers;
}
