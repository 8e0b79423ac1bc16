#include "image/texture.h"

#include "image/texels.h"

static const char *const format_names[] = {
    [ANIMC_TEXTURE_NONE] = "none",         [ANIMC_TEXTURE_RGBA8] = "rgba8",
    [ANIMC_TEXTURE_RGB565] = "rgb565",     [ANIMC_TEXTURE_ARGB1555] = "argb1555",
    [ANIMC_TEXTURE_INDEXED8] = "indexed",  [ANIMC_TEXTURE_INDEXED4] = "indexed4",
    [ANIMC_TEXTURE_INDEXED2] = "indexed2", [ANIMC_TEXTURE_INDEXED1] = "indexed1",
};

bool texture_format_parse(Str word, animc_texture_format *format) {
    for (size_t i = 0; i < COUNT_OF(format_names); i++) {
        if (str_is_any_case(word, format_names[i])) {
            *format = (animc_texture_format)i;
            return true;
        }
    }
    return false;
}

const char *texture_format_name(animc_texture_format format) {
    return format_names[format];
}

static bool lay_out(Context *context, animc_texture_format format, Texture *texture, Span place) {
    const Image *image = texture->image;
    texture->table =
        (animc_texture){.width = (uint16_t)image->width, .height = (uint16_t)image->height};
    if (format == ANIMC_TEXTURE_NONE) {
        return true;
    }
    TexelRequest request = {
        .format = format,
        .images = &image,
        .count = 1,
        .order = PALETTE_SCATTERED,
        .what = str_format(context->arena, "the image '%s'", texture->name),
        .place = place,
    };
    TexelCoder coder;
    if (!texel_coder_init(context, &coder, &request)) {
        return false;
    }
    TexelRows rows = texel_rows_new(context->arena, &coder, image->width, image->height);
    texel_rows_put(&coder, &rows, image, 0, 0);
    texture->table = texel_rows_texture(&coder, &rows);
    return true;
}

uint32_t texture_add(Context *context, TextureSet *set, const char *name, const Image *image,
                     Span place) {
    Arena *arena = context->arena;
    uint64_t hash = image_hash(image) + set->format;
    // Unequal images with one hash are filed under the keys that follow it.
    uint64_t key = hash;
    for (;; key++) {
        uint32_t number = names_find(&set->contents, (Str){(const char *)&key, sizeof key});
        if (number == NAME_NONE) {
            break;
        }
        if (image_equal(set->list.items[number]->image, image)) {
            return number;
        }
    }
    Texture *texture = ARENA_NEW(arena, Texture);
    *texture = (Texture){.name = name, .image = image, .hash = hash};
    if (!lay_out(context, set->format, texture, place)) {
        return NAME_NONE;
    }
    VEC_PUSH(arena, &set->list, texture);
    return names_add(arena, &set->contents, (Str){(const char *)&key, sizeof key}, NULL);
}

size_t texture_bytes(const animc_texture *texture) {
    size_t row = animc_texture_stride(texture->width, animc_texture_bits(texture->format)) +
                 (texture->mask ? animc_texture_stride(texture->width, 1) : 0);
    return row * texture->height + texture->palette_count * sizeof(animc_argb);
}

Image *texture_image(Arena *arena, const animc_texture *texture) {
    Image *image = image_new(arena, texture->width, texture->height);
    for (unsigned y = 0; y < texture->height; y++) {
        for (unsigned x = 0; x < texture->width; x++) {
            image_set(image, x, y, animc_texture_texel(texture, x, y));
        }
    }
    return image;
}
