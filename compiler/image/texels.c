#include "image/texels.h"

#include "base/diag.h"
#include "image/texture.h"

#include <string.h>

// Where alpha is only on or off, this and above is on.
enum { OPAQUE_FROM = 128 };

// ---- Counting colours. All transparent pixels count as the one colour 0. ----

typedef struct ColourCount {
    animc_argb colour;
    uint32_t pixels; // 0 in an empty slot
    uint32_t rank;   // where the images' own palette has it first
    uint32_t index;  // in the coder's palette
} ColourCount;

// A hash table with open addressing.
typedef struct ColourCounts {
    ColourCount *slots;
    size_t slot_count;
    size_t count;
} ColourCounts;

static animc_argb counted_as(animc_argb colour) {
    return ARGB_ALPHA(colour) == 0 ? 0 : colour;
}

static ColourCount *slot_of(const ColourCounts *counts, animc_argb colour) {
    size_t at = animc_mix(colour) & (counts->slot_count - 1);
    while (counts->slots[at].pixels != 0 && counts->slots[at].colour != colour) {
        at = (at + 1) & (counts->slot_count - 1);
    }
    return &counts->slots[at];
}

static void count_colour(Arena *arena, ColourCounts *counts, animc_argb colour) {
    if (2 * counts->count >= counts->slot_count) {
        ColourCounts old = *counts;
        counts->slot_count = old.slot_count == 0 ? 64 : 2 * old.slot_count;
        counts->slots = ARENA_ARRAY(arena, ColourCount, counts->slot_count);
        for (size_t i = 0; i < old.slot_count; i++) {
            if (old.slots[i].pixels != 0) {
                *slot_of(counts, old.slots[i].colour) = old.slots[i];
            }
        }
    }
    ColourCount *slot = slot_of(counts, colour);
    slot->colour = colour;
    counts->count += slot->pixels++ == 0;
}

static ColourCounts *count_colours(Arena *arena, const TexelRequest *request) {
    ColourCounts *counts = ARENA_NEW(arena, ColourCounts);
    for (size_t i = 0; i < request->count; i++) {
        const Image *image = request->images[i];
        for (size_t y = 0; y < image->height; y++) {
            for (size_t x = 0; x < image->width; x++) {
                count_colour(arena, counts, counted_as(image_get(image, x, y)));
            }
        }
    }
    if (request->is_padded || counts->count == 0) {
        count_colour(arena, counts, 0);
    }
    return counts;
}

// ---- Choosing a palette ----

// One of the images, if they all have the same palette.
static const Image *palette_owner(const TexelRequest *request) {
    const Image *first = request->count != 0 ? request->images[0] : NULL;
    for (size_t i = 0; i < request->count; i++) {
        const Image *image = request->images[i];
        if (!image->indices || image->palette_count != first->palette_count ||
            memcmp(image->palette, first->palette, first->palette_count * sizeof(animc_argb)) !=
                0) {
            return NULL;
        }
    }
    return first;
}

static bool keep_indices(Arena *arena, TexelCoder *coder, const TexelRequest *request,
                         const Image *owner) {
    size_t room = (size_t)1 << coder->bits;
    for (size_t i = 0; i < request->count; i++) {
        const Image *image = request->images[i];
        for (size_t at = 0; at < (size_t)image->width * image->height; at++) {
            if (image->indices[at] >= room) {
                return false;
            }
        }
    }
    int clear = image_clear_index(owner);
    bool has_clear = clear >= 0 && (size_t)clear < room;
    coder->keeps_indices = true;
    coder->has_mask = request->is_padded && !has_clear;
    coder->clear = has_clear ? (uint32_t)clear : 0;
    coder->palette_count = owner->palette_count < room ? owner->palette_count : room;
    coder->palette = arena_copy(arena, owner->palette, coder->palette_count, sizeof(animc_argb));
    return true;
}

static int by_rank(const void *left, const void *right) {
    const ColourCount *a = left;
    const ColourCount *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->colour, b->colour);
}

// Transparent comes first, so that it gets entry 0, which its hash names.
static int commonest_first(const void *left, const void *right) {
    const ColourCount *a = left;
    const ColourCount *b = right;
    bool is_decided = a->colour != 0 && b->colour != 0 && a->pixels != b->pixels;
    return is_decided ? COMPARE(b->pixels, a->pixels) : COMPARE(a->colour, b->colour);
}

static void number_colours(Arena *arena, TexelCoder *coder, const Image *owner, bool is_scattered) {
    ColourCounts *counts = coder->colours;
    for (size_t i = owner ? owner->palette_count : 0; i-- > 0;) {
        slot_of(counts, counted_as(owner->palette[i]))->rank = (uint32_t)i;
    }
    ColourCount colours[IMAGE_MAX_PALETTE];
    size_t count = 0;
    for (size_t i = 0; i < counts->slot_count; i++) {
        if (counts->slots[i].pixels != 0 && !(coder->has_mask && counts->slots[i].colour == 0)) {
            colours[count++] = counts->slots[i];
        }
    }
    sort_stable(arena, colours, count, sizeof *colours, is_scattered ? commonest_first : by_rank);
    coder->palette_count = is_scattered ? (size_t)1 << coder->bits : count;
    coder->palette = ARENA_ARRAY(arena, animc_argb, coder->palette_count);
    bool is_taken[IMAGE_MAX_PALETTE] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t index = is_scattered ? animc_mix(colours[i].colour) % coder->palette_count : i;
        while (is_taken[index]) {
            index = (index + 1) % coder->palette_count;
        }
        is_taken[index] = true;
        coder->palette[index] = colours[i].colour;
        slot_of(counts, colours[i].colour)->index = (uint32_t)index;
    }
    coder->clear = slot_of(counts, 0)->index;
}

static const char *smallest_format_for(size_t colours) {
    return colours <= 4     ? "indexed2"
           : colours <= 16  ? "indexed4"
           : colours <= 256 ? "indexed"
                            : "rgba8";
}

static bool choose_palette(Context *context, TexelCoder *coder, const TexelRequest *request) {
    const Image *owner = palette_owner(request);
    if (owner && keep_indices(context->arena, coder, request, owner)) {
        return true;
    }
    coder->colours = count_colours(context->arena, request);
    size_t room = (size_t)1 << coder->bits;
    size_t visible = coder->colours->count - (slot_of(coder->colours, 0)->pixels != 0);
    if (visible > room) {
        diag_error(context, request->place, "too-many-colours",
                   "%s has %zu colours, and the format '%s' holds %zu; use fewer, or '%s'",
                   request->what, visible, texture_format_name(coder->format), room,
                   smallest_format_for(visible));
        return false;
    }
    coder->has_mask = coder->colours->count > room;
    number_colours(context->arena, coder, owner, !owner && request->order == PALETTE_SCATTERED);
    return true;
}

static void choose_mask(Context *context, TexelCoder *coder, const TexelRequest *request) {
    size_t partial = 0;
    bool any_clear = request->is_padded;
    for (size_t i = 0; i < request->count; i++) {
        const Image *image = request->images[i];
        for (size_t at = 0; at < (size_t)image->width * image->height; at++) {
            uint8_t alpha = image->rgba[4 * at + 3];
            partial += alpha != 0 && alpha != UINT8_MAX;
            any_clear |= alpha < OPAQUE_FROM;
        }
    }
    coder->has_mask = any_clear && coder->format == ANIMC_TEXTURE_RGB565;
    if (partial != 0) {
        diag_warning(context, request->place, "alpha-rounded",
                     "%s has %s, which '%s' makes opaque or transparent; 'rgba8' and the indexed "
                     "formats keep alpha",
                     request->what,
                     str_counted(context->arena, partial, "partly transparent pixel",
                                 "partly transparent pixels"),
                     texture_format_name(coder->format));
    }
}

bool texel_coder_init(Context *context, TexelCoder *coder, const TexelRequest *request) {
    *coder = (TexelCoder){.format = request->format, .bits = animc_texture_bits(request->format)};
    if (coder->bits == 16) {
        choose_mask(context, coder, request);
    }
    return coder->format < ANIMC_TEXTURE_INDEXED8 || choose_palette(context, coder, request);
}

// ---- Writing texels ----

// The value's bytes are stored from the lowest up.
static void store(uint8_t *row, size_t x, unsigned bits, uint32_t value) {
    if (bits < 8) {
        unsigned shift = 8 - bits - (unsigned)(x * bits % 8);
        uint8_t *byte = &row[x * bits / 8];
        *byte = (uint8_t)((*byte & ~(((1u << bits) - 1) << shift)) | value << shift);
    }
    for (unsigned i = 0; i < bits / 8; i++) {
        row[x * (bits / 8) + i] = (uint8_t)(value >> 8 * i);
    }
}

static uint32_t texel_of(const TexelCoder *coder, const Image *image, size_t x, size_t y) {
    size_t at = y * image->width + x;
    switch (coder->format) {
    case ANIMC_TEXTURE_RGBA8:
        return animc_get32(image->rgba + 4 * at);
    case ANIMC_TEXTURE_RGB565:
        return animc_argb_to_565(image_get(image, x, y));
    case ANIMC_TEXTURE_ARGB1555:
        return animc_argb_to_1555(image_get(image, x, y));
    default:
        return coder->keeps_indices
                   ? image->indices[at]
                   : slot_of(coder->colours, counted_as(image_get(image, x, y)))->index;
    }
}

TexelRows texel_rows_new(Arena *arena, const TexelCoder *coder, uint32_t width, uint32_t height) {
    size_t stride = animc_texture_stride(width, coder->bits);
    TexelRows rows = {arena_alloc(arena, height, stride), NULL, width, height};
    if (coder->has_mask) {
        rows.mask = arena_alloc(arena, height, animc_texture_stride(width, 1));
    }
    for (size_t y = 0; y < height && coder->clear != 0; y++) {
        for (size_t x = 0; x < width; x++) {
            store(rows.texels + y * stride, x, coder->bits, coder->clear);
        }
    }
    return rows;
}

void texel_rows_put(const TexelCoder *coder, const TexelRows *rows, const Image *image, int32_t x,
                    int32_t y) {
    Rect seen = rect_overlap(image_area(image),
                             (Rect){-x, -y, (int32_t)rows->width, (int32_t)rows->height});
    uint32_t least_alpha = coder->palette ? 1 : OPAQUE_FROM;
    for (int32_t row = seen.y; row < seen.y + seen.height; row++) {
        int32_t to_y = y + row;
        uint8_t *texels =
            rows->texels + (size_t)to_y * animc_texture_stride(rows->width, coder->bits);
        for (int32_t column = seen.x; column < seen.x + seen.width; column++) {
            int32_t to_x = x + column;
            store(texels, (size_t)to_x, coder->bits,
                  texel_of(coder, image, (size_t)column, (size_t)row));
            if (rows->mask) {
                store(rows->mask + (size_t)to_y * animc_texture_stride(rows->width, 1),
                      (size_t)to_x, 1,
                      ARGB_ALPHA(image_get(image, (size_t)column, (size_t)row)) >= least_alpha);
            }
        }
    }
}

animc_texture texel_rows_texture(const TexelCoder *coder, const TexelRows *rows) {
    return (animc_texture){
        .texels = rows->texels,
        .mask = rows->mask,
        .palette = coder->palette,
        .width = (uint16_t)rows->width,
        .height = (uint16_t)rows->height,
        .palette_count = (uint16_t)coder->palette_count,
        .format = (uint8_t)coder->format,
    };
}
