// Each frame of a GIF has its own palette, and its indices are compressed with LZW.
#include "image/gif.h"

#include "base/vec.h"
#include "image/png.h"

#include <string.h>

enum {
    PALETTE_SIZE = 256,
    CLEAR_INDEX = PALETTE_SIZE - 1, // stands for a clear pixel
    LZW_RESET = PALETTE_SIZE,
    LZW_END,
    LZW_FIRST_FREE,
    LZW_FIRST_BITS = 9,
    LZW_CODES = 4096,
    LZW_SLOTS = 2 * LZW_CODES,
    BLOCK_SIZE = 255,
};

// ---- The palette, by median cut ----

typedef struct Shade {
    uint8_t rgb[3];
    uint8_t index;
    uint32_t count;
} Shade;

// The distinct colours of a frame, with an open hash table of their places plus 1.
typedef struct Shades {
    VEC(Shade) list;
    uint32_t *slots;
    size_t mask;
} Shades;

// Some of the shades, which will become one entry of the palette.
typedef struct Cluster {
    Shade **shades;
    size_t count;
    uint8_t mean[3];
    unsigned widest; // the channel in which they differ most
    uint64_t error;  // their squared distances from the mean in that channel
} Cluster;

static bool is_clear(const uint8_t *pixel) {
    return pixel[3] < 128;
}

static Shade *find_shade(Arena *arena, Shades *shades, const uint8_t *pixel) {
    uint32_t key = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    size_t slot = (size_t)((key * UINT64_C(0x9E3779B97F4A7C15)) >> 32) & shades->mask;
    for (; shades->slots[slot] != 0; slot = (slot + 1) & shades->mask) {
        Shade *shade = &shades->list.items[shades->slots[slot] - 1];
        if (memcmp(shade->rgb, pixel, 3) == 0) {
            return shade;
        }
    }
    VEC_PUSH(arena, &shades->list, (Shade){{pixel[0], pixel[1], pixel[2]}, 0, 0});
    shades->slots[slot] = (uint32_t)shades->list.count;
    return &VEC_LAST(&shades->list);
}

static Cluster cluster_of(Shade **shades, size_t count) {
    Cluster cluster = {.shades = shades, .count = count};
    for (unsigned channel = 0; channel < 3; channel++) {
        uint64_t pixels = 0;
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++) {
            pixels += shades[i]->count;
            sum += (uint64_t)shades[i]->count * shades[i]->rgb[channel];
        }
        cluster.mean[channel] = (uint8_t)(pixels != 0 ? (sum + pixels / 2) / pixels : 0);
        uint64_t error = 0;
        for (size_t i = 0; i < count; i++) {
            int distance = shades[i]->rgb[channel] - cluster.mean[channel];
            error += (uint64_t)shades[i]->count * (uint64_t)(distance * distance);
        }
        cluster.widest = error > cluster.error ? channel : cluster.widest;
        cluster.error = error > cluster.error ? error : cluster.error;
    }
    return cluster;
}

// Moves the shades below `limit` in the widest channel to the front, and counts them.
static size_t partition(const Cluster *cluster, unsigned limit) {
    size_t low = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        Shade *shade = cluster->shades[i];
        if (shade->rgb[cluster->widest] < limit) {
            cluster->shades[i] = cluster->shades[low];
            cluster->shades[low++] = shade;
        }
    }
    return low;
}

// Halves the worst cluster until the palette is full or every cluster is one shade.
static void choose_palette(Arena *arena, Shades *shades, uint8_t palette[PALETTE_SIZE][3]) {
    Shade **order = ARENA_ARRAY(arena, Shade *, shades->list.count);
    for (size_t i = 0; i < shades->list.count; i++) {
        order[i] = &shades->list.items[i];
    }
    Cluster clusters[CLEAR_INDEX] = {cluster_of(order, shades->list.count)};
    size_t count = 1;
    while (count < COUNT_OF(clusters)) {
        Cluster *worst = clusters;
        for (size_t i = 1; i < count; i++) {
            worst = clusters[i].error > worst->error ? &clusters[i] : worst;
        }
        if (worst->error == 0) {
            break;
        }
        size_t low = partition(worst, worst->mean[worst->widest]);
        low = low != 0 ? low : partition(worst, worst->mean[worst->widest] + 1u);
        clusters[count++] = cluster_of(worst->shades + low, worst->count - low);
        *worst = cluster_of(worst->shades, low);
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(palette[i], clusters[i].mean, 3);
        for (size_t j = 0; j < clusters[i].count; j++) {
            clusters[i].shades[j]->index = (uint8_t)i;
        }
    }
}

static uint8_t *index_pixels(Arena *arena, const uint8_t *rgba, size_t count,
                             uint8_t palette[PALETTE_SIZE][3]) {
    size_t slot_count = 2;
    while (slot_count < 2 * count && slot_count < (size_t)2 << 24) {
        slot_count *= 2;
    }
    Shades shades = {.slots = ARENA_ARRAY(arena, uint32_t, slot_count), .mask = slot_count - 1};
    for (size_t i = 0; i < count; i++) {
        if (!is_clear(rgba + 4 * i)) {
            find_shade(arena, &shades, rgba + 4 * i)->count++;
        }
    }
    choose_palette(arena, &shades, palette);
    uint8_t *indices = arena_alloc(arena, count, 1);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = rgba + 4 * i;
        indices[i] = is_clear(pixel) ? CLEAR_INDEX : find_shade(arena, &shades, pixel)->index;
    }
    return indices;
}

// ---- LZW ----

typedef struct Lzw {
    Buf bytes;
    uint32_t pending; // bits not yet written, the earliest lowest
    unsigned pending_count;
    unsigned code_bits;
    uint32_t next_code;
    // An open hash table from a code and the index after it, plus 1, to the code for both.
    uint32_t keys[LZW_SLOTS];
    uint16_t codes[LZW_SLOTS];
} Lzw;

static void put_code(Lzw *lzw, uint32_t code) {
    lzw->pending |= code << lzw->pending_count;
    for (lzw->pending_count += lzw->code_bits; lzw->pending_count >= 8; lzw->pending_count -= 8) {
        buf_char(&lzw->bytes, (char)(lzw->pending & 0xFF));
        lzw->pending >>= 8;
    }
    // The reader widens its codes as soon as its table would outgrow them.
    if (lzw->next_code >= 1u << lzw->code_bits && lzw->next_code < LZW_CODES) {
        lzw->code_bits++;
    }
}

static void reset_codes(Lzw *lzw) {
    put_code(lzw, LZW_RESET);
    memset(lzw->keys, 0, sizeof lzw->keys);
    lzw->code_bits = LZW_FIRST_BITS;
    lzw->next_code = LZW_FIRST_FREE;
}

static Str compress_indices(Arena *arena, const uint8_t *indices, size_t count) {
    Lzw *lzw = ARENA_NEW(arena, Lzw);
    lzw->bytes = buf_new(arena);
    lzw->code_bits = LZW_FIRST_BITS;
    reset_codes(lzw);
    uint32_t run = indices[0];
    for (size_t i = 1; i < count; i++) {
        uint32_t key = (run << 8 | indices[i]) + 1;
        size_t slot = (key * UINT32_C(0x9E3779B1) >> 16) % LZW_SLOTS;
        while (lzw->keys[slot] != 0 && lzw->keys[slot] != key) {
            slot = (slot + 1) % LZW_SLOTS;
        }
        if (lzw->keys[slot] == key) {
            run = lzw->codes[slot];
            continue;
        }
        put_code(lzw, run);
        run = indices[i];
        if (lzw->next_code == LZW_CODES) {
            reset_codes(lzw);
        } else {
            lzw->keys[slot] = key;
            lzw->codes[slot] = (uint16_t)lzw->next_code++;
        }
    }
    put_code(lzw, run);
    put_code(lzw, LZW_END);
    if (lzw->pending_count != 0) {
        buf_char(&lzw->bytes, (char)lzw->pending);
    }
    return buf_str(&lzw->bytes);
}

// ---- The file ----

#define PUT_BYTES(out, literal) buf_append((out), (Str){(literal), sizeof(literal) - 1})

static void put_little16(Buf *out, uint32_t value) {
    buf_char(out, (char)(value & 0xFF));
    buf_char(out, (char)(value >> 8));
}

static void put_blocks(Buf *out, Str bytes) {
    for (size_t at = 0; at < bytes.length; at += BLOCK_SIZE) {
        size_t size = bytes.length - at < BLOCK_SIZE ? bytes.length - at : BLOCK_SIZE;
        buf_char(out, (char)size);
        buf_append(out, (Str){bytes.data + at, size});
    }
    buf_char(out, 0);
}

void gif_open(Buf *out, uint32_t width, uint32_t height) {
    buf_put(out, "GIF89a");
    put_little16(out, width);
    put_little16(out, height);
    PUT_BYTES(out, "\x70\0\0");                              // 8 bits a channel, no shared palette
    PUT_BYTES(out, "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0"); // loop for ever
    PUT_BYTES(out, "\x21\xFE");                              // a comment
    put_blocks(out, str_of(PNG_MARKER));
}

void gif_add_frame(Buf *out, const Image *image, unsigned centiseconds) {
    Arena *scratch = arena_create();
    size_t count = (size_t)image->width * image->height;
    uint8_t palette[PALETTE_SIZE][3] = {{0}};
    const uint8_t *indices = index_pixels(scratch, image->rgba, count, palette);
    PUT_BYTES(out, "\x21\xF9\x04\x09"); // it has a clear index, and is wiped before the next frame
    put_little16(out, centiseconds);
    buf_char(out, (char)CLEAR_INDEX);
    PUT_BYTES(out, "\0\x2C\0\0\0\0"); // an image at the top left
    put_little16(out, image->width);
    put_little16(out, image->height);
    PUT_BYTES(out, "\x87"); // with its own palette of 256
    buf_append(out, (Str){(const char *)palette, sizeof palette});
    buf_char(out, LZW_FIRST_BITS - 1);
    put_blocks(out, compress_indices(scratch, indices, count));
    arena_destroy(scratch);
}

void gif_close(Buf *out) {
    buf_char(out, ';');
}
