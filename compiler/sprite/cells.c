#include "sprite/cells.h"

#include "base/diag.h"
#include "base/hash.h"
#include "base/system/path.h"
#include "sprite/atlas.h"
#include "sprite/text.h"

// The tiles stand one under another in a texture, whose height has 16 bits.
#define MOST_TILES (UINT16_MAX / ANIMC_TILE_SIDE)

// Sizes on a 32-bit machine.
enum { POINTER_BYTES = 4, CELL_BYTES = 24, TEXTURE_BYTES = 20, FLIPBOOK_BYTES = 12 };

typedef struct CellLayout {
    Context *context;
    CellTables *tables;
    Names contents; // by stored picture
    Names hashes;
} CellLayout;

Flipbook flipbook_of_ticks(Arena *arena, const char *name, const uint32_t *frames, uint32_t ticks) {
    Flipbook book = {.name = name};
    for (uint32_t tick = 0; frames && tick < ticks; tick++) {
        if (tick == 0 || frames[tick] != frames[tick - 1]) {
            VEC_PUSH(arena, &book.cells, (SpriteCell){.frame = frames[tick]});
        }
        VEC_LAST(&book.cells).end = tick + 1;
    }
    return book;
}

static bool has_pixels(const CellTables *tables, size_t frame) {
    const Image *image = tables->sprite->sheet->frames.items[frame].image;
    return tables->cells[frame].is_used && image && image->width != 0;
}

static bool choose_coding(Context *context, CellTables *tables) {
    const SpriteSheet *sheet = tables->sprite->sheet;
    const SpriteSettings *settings = &tables->sprite->settings;
    VEC(const Image *) images = {0};
    for (size_t i = 0; i < sheet->frames.count; i++) {
        if (has_pixels(tables, i)) {
            VEC_PUSH(context->arena, &images, sheet->frames.items[i].image);
        }
    }
    TexelRequest request = {
        .format = settings->format,
        .images = images.items,
        .count = images.count,
        .order = settings->form == CELLS_ATLAS ? PALETTE_SCATTERED : PALETTE_PACKED,
        .is_padded = settings->form != CELLS_TRIMMED,
        .what = str_format(context->arena, "the sprite '%s'", path_name(sheet->path)),
        .place = sheet->span,
    };
    return texel_coder_init(context, &tables->coder, &request);
}

// Two entries of a palette may have one colour now and different ones after a swap, so where the
// palette is the artist's, pictures are equal only if their entries are.
static uint32_t store_picture(CellLayout *layout, const Image *image) {
    Arena *arena = layout->context->arena;
    size_t pixels = (size_t)image->width * image->height;
    Buf content = buf_new(arena);
    buf_printf(&content, "%u ", (unsigned)image->width);
    buf_append(&content, (Str){(const char *)image->rgba, 4 * pixels});
    if (layout->tables->coder.keeps_indices) {
        buf_append(&content, (Str){(const char *)image->indices, pixels});
    }
    bool added = false;
    uint32_t number = names_add(arena, &layout->contents, buf_str(&content), &added);
    if (added) {
        uint32_t hash = hash32(buf_str(&content));
        while (names_add(arena, &layout->hashes, (Str){(const char *)&hash, sizeof hash}, NULL) !=
               number) {
            hash++;
        }
        VEC_PUSH(arena, &layout->tables->pictures, (StoredPicture){.hash = hash, .image = image});
    }
    return number;
}

static void store_whole_pictures(CellLayout *layout) {
    CellTables *tables = layout->tables;
    const SpriteSheet *sheet = tables->sprite->sheet;
    for (size_t i = 0; i < sheet->frames.count; i++) {
        if (has_pixels(tables, i)) {
            tables->cells[i].picture = store_picture(layout, sheet->frames.items[i].image);
        }
    }
}

static bool is_solid(const Image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->rgba[4 * i + 3] != UINT8_MAX) {
            return false;
        }
    }
    return true;
}

static bool lay_out_trimmed(CellLayout *layout) {
    CellTables *tables = layout->tables;
    store_whole_pictures(layout);
    for (size_t i = 0; i < tables->pictures.count; i++) {
        StoredPicture *picture = &tables->pictures.items[i];
        TexelRows rows = texel_rows_new(layout->context->arena, &tables->coder,
                                        picture->image->width, picture->image->height);
        texel_rows_put(&tables->coder, &rows, picture->image, 0, 0);
        rows.mask = is_solid(picture->image) ? NULL : rows.mask;
        picture->texture = texel_rows_texture(&tables->coder, &rows);
    }
    for (size_t i = 0; i < tables->sprite->sheet->frames.count; i++) {
        if (has_pixels(tables, i)) {
            tables->cells[i].cell.texture =
                &tables->pictures.items[tables->cells[i].picture].texture;
        }
    }
    return true;
}

static bool lay_out_atlas(CellLayout *layout) {
    Arena *arena = layout->context->arena;
    CellTables *tables = layout->tables;
    store_whole_pictures(layout);
    Rect *places = ARENA_ARRAY(arena, Rect, tables->pictures.count);
    for (size_t i = 0; i < tables->pictures.count; i++) {
        places[i] = image_area(tables->pictures.items[i].image);
    }
    Rect atlas = atlas_pack(arena, places, tables->pictures.count);
    if (atlas.width == 0) {
        diag_error(layout->context, tables->sprite->sheet->span, "limit",
                   "the cells do not fit an atlas of %d x %d pixels; use '--cells trimmed'",
                   ATLAS_MAX_SIDE, ATLAS_MAX_SIDE);
        return false;
    }
    TexelRows rows =
        texel_rows_new(arena, &tables->coder, (uint32_t)atlas.width, (uint32_t)atlas.height);
    for (size_t i = 0; i < tables->pictures.count; i++) {
        texel_rows_put(&tables->coder, &rows, tables->pictures.items[i].image, places[i].x,
                       places[i].y);
    }
    tables->shared = texel_rows_texture(&tables->coder, &rows);
    for (size_t i = 0; i < tables->sprite->sheet->frames.count; i++) {
        StoredCell *stored = &tables->cells[i];
        if (has_pixels(tables, i)) {
            stored->cell.texture = &tables->shared;
            stored->cell.u = (uint16_t)places[stored->picture].x;
            stored->cell.v = (uint16_t)places[stored->picture].y;
        }
    }
    return true;
}

// A tile that hangs over the picture's edge is stored as the part inside it.
static const uint16_t *cut_tiles(CellLayout *layout, const Image *image) {
    Arena *arena = layout->context->arena;
    int32_t side = ANIMC_TILE_SIDE;
    VEC(uint16_t) numbers = {0};
    for (int32_t y = 0; y < (int32_t)image->height; y += side) {
        for (int32_t x = 0; x < (int32_t)image->width; x += side) {
            Rect area = {x, y, side, side};
            Image *tile = image_crop(arena, image, area);
            if (layout->tables->coder.keeps_indices && !tile->indices) {
                tile = image_crop(arena, image, rect_overlap(area, image_area(image)));
            }
            VEC_PUSH(arena, &numbers, (uint16_t)store_picture(layout, tile));
            if (layout->tables->pictures.count > MOST_TILES) {
                return NULL;
            }
        }
    }
    return numbers.items;
}

static bool lay_out_tiles(CellLayout *layout) {
    CellTables *tables = layout->tables;
    const SpriteSheet *sheet = tables->sprite->sheet;
    for (size_t i = 0; i < sheet->frames.count; i++) {
        if (has_pixels(tables, i)) {
            tables->cells[i].cell.texture = &tables->shared;
            tables->cells[i].cell.tiles = cut_tiles(layout, sheet->frames.items[i].image);
            if (!tables->cells[i].cell.tiles) {
                diag_error(layout->context, sheet->span, "limit",
                           "the cells have more than %u different tiles; use '--cells trimmed'",
                           MOST_TILES);
                return false;
            }
        }
    }
    if (tables->pictures.count == 0) {
        // C has no empty arrays.
        store_picture(layout, image_new(layout->context->arena, ANIMC_TILE_SIDE, ANIMC_TILE_SIDE));
    }
    uint32_t height = (uint32_t)tables->pictures.count * ANIMC_TILE_SIDE;
    TexelRows rows =
        texel_rows_new(layout->context->arena, &tables->coder, ANIMC_TILE_SIDE, height);
    for (size_t i = 0; i < tables->pictures.count; i++) {
        texel_rows_put(&tables->coder, &rows, tables->pictures.items[i].image, 0,
                       (int32_t)(i * ANIMC_TILE_SIDE));
    }
    tables->shared = texel_rows_texture(&tables->coder, &rows);
    return true;
}

static void place_cell(CellTables *tables, size_t frame) {
    const SpriteSheet *sheet = tables->sprite->sheet;
    const SheetFrame *drawn = &sheet->frames.items[frame];
    const SpriteFrame *marks = &tables->sprite->frames[frame];
    Rect area = {marks->pivot_x, marks->pivot_y, 0, 0};
    if (tables->sprite->settings.form == CELLS_NONE) {
        area = (Rect){0, 0, (int32_t)sheet->width, (int32_t)sheet->height};
    } else if (has_pixels(tables, frame)) {
        area =
            (Rect){drawn->x, drawn->y, (int32_t)drawn->image->width, (int32_t)drawn->image->height};
    }
    tables->cells[frame].picture = NAME_NONE;
    tables->cells[frame].cell = (animc_cell){
        .x = (int16_t)(area.x - marks->pivot_x),
        .y = (int16_t)(area.y - marks->pivot_y),
        .w = (uint16_t)area.width,
        .h = (uint16_t)area.height,
        .frame = (uint16_t)frame,
    };
}

static uint64_t fingerprint_of(Arena *arena, const CellTables *tables) {
    const Sprite *sprite = tables->sprite;
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, sprite->settings.form);
    hasher_integer(hasher, sprite->settings.format);
    hasher_integer(hasher, sprite->sheet->width);
    hasher_integer(hasher, sprite->sheet->height);
    for (size_t i = 0; i < sprite->sheet->frames.count; i++) {
        if (tables->cells[i].is_used) {
            bool is_drawn = tables->cells[i].cell.texture != NULL;
            hasher_integer(hasher, (int64_t)i);
            hasher_integer(hasher, tables->cells[i].cell.x);
            hasher_integer(hasher, tables->cells[i].cell.y);
            hasher_integer(
                hasher, is_drawn ? (int64_t)image_hash(sprite->sheet->frames.items[i].image) : 0);
        }
    }
    for (size_t i = 0; i < tables->book_count; i++) {
        const Flipbook *book = &tables->books[i];
        hasher_text(hasher, book->name);
        for (size_t k = 0; k < book->cells.count; k++) {
            hasher_integer(hasher, book->cells.items[k].frame);
            hasher_integer(hasher, book->cells.items[k].end);
        }
    }
    return hasher_result(hasher);
}

static CellTables *lay_out(Context *context, const Sprite *sprite, const Flipbook *books,
                           size_t book_count, bool all_frames) {
    static bool (*const forms[])(CellLayout *) = {
        [CELLS_TRIMMED] = lay_out_trimmed,
        [CELLS_ATLAS] = lay_out_atlas,
        [CELLS_TILES] = lay_out_tiles,
    };
    size_t frame_count = sprite->sheet->frames.count;
    CellTables *tables = ARENA_NEW(context->arena, CellTables);
    *tables = (CellTables){.sprite = sprite, .books = books, .book_count = book_count};
    tables->cells = ARENA_ARRAY(context->arena, StoredCell, frame_count);
    for (size_t i = 0; i < book_count; i++) {
        for (size_t k = 0; k < books[i].cells.count; k++) {
            tables->cells[books[i].cells.items[k].frame].is_used = true;
        }
    }
    for (size_t i = 0; i < frame_count; i++) {
        tables->cells[i].is_used |= all_frames;
        place_cell(tables, i);
    }
    CellLayout layout = {.context = context, .tables = tables};
    CellForm form = sprite->settings.form;
    if (form != CELLS_NONE && !(choose_coding(context, tables) && forms[form](&layout))) {
        return NULL;
    }
    tables->fingerprint = fingerprint_of(context->arena, tables);
    return tables;
}

const CellTables *cells_lay_out(Context *context, const Sprite *sprite, const Flipbook *books,
                                size_t book_count) {
    return lay_out(context, sprite, books, book_count, false);
}

// A sheet by itself also has the boxes and cues that a character's graph would.
static uint64_t with_marks(Arena *arena, const Sprite *sprite, uint64_t fingerprint) {
    Hasher *hasher = hasher_new(arena);
    hasher_integer(hasher, (int64_t)fingerprint);
    hasher_integer(hasher, sprite->settings.rate);
    for (size_t i = 0; i < sprite->sheet->frames.count; i++) {
        hasher_text(hasher, sprite_boxes_text(arena, sprite, &sprite->frames[i]));
    }
    for (size_t i = 0; i < sprite->clips.count; i++) {
        for (size_t k = 0; k < sprite->clips.items[i].cells.count; k++) {
            hasher_text(hasher, sprite_cues_text(arena, sprite,
                                                 sprite->clips.items[i].cells.items[k].cues));
        }
    }
    return hasher_result(hasher);
}

const CellTables *cells_of_tags(Context *context, const Sprite *sprite) {
    Flipbook *books = ARENA_ARRAY(context->arena, Flipbook, sprite->clips.count);
    for (size_t i = 0; i < sprite->clips.count; i++) {
        const SpriteClip *clip = &sprite->clips.items[i];
        books[i] =
            (Flipbook){clip->name, {clip->cells.items, clip->cells.count, clip->cells.count}};
    }
    CellTables *tables = lay_out(context, sprite, books, sprite->clips.count, true);
    if (tables) {
        tables->fingerprint = with_marks(context->arena, sprite, tables->fingerprint);
    }
    return tables;
}

size_t cell_tile_count(const animc_cell *cell) {
    size_t columns = (cell->w + ANIMC_TILE_SIDE - 1) / ANIMC_TILE_SIDE;
    return cell->tiles ? columns * ((cell->h + ANIMC_TILE_SIDE - 1) / ANIMC_TILE_SIDE) : 0;
}

static size_t texel_bytes(const animc_texture *texture) {
    return texture_bytes(texture) - texture->palette_count * sizeof(animc_argb);
}

void cells_costs(Arena *arena, const CellTables *tables, Costs *costs) {
    const SpriteSettings *settings = &tables->sprite->settings;
    size_t texels = texel_bytes(&tables->shared);
    size_t rows = tables->shared.texels ? TEXTURE_BYTES : 0;
    size_t used = 0;
    for (size_t i = 0; i < tables->pictures.count && settings->form == CELLS_TRIMMED; i++) {
        texels += texel_bytes(&tables->pictures.items[i].texture);
        rows += TEXTURE_BYTES;
    }
    for (size_t i = 0; i < tables->sprite->sheet->frames.count; i++) {
        used += tables->cells[i].is_used;
        rows += cell_tile_count(&tables->cells[i].cell) * sizeof(uint16_t);
    }
    rows += used * CELL_BYTES;
    for (size_t i = 0; i < tables->book_count; i++) {
        rows += FLIPBOOK_BYTES + tables->books[i].cells.count * (POINTER_BYTES + sizeof(uint16_t));
    }
    if (settings->form != CELLS_NONE) {
        bool is_tiled = settings->form == CELLS_TILES;
        const char *stored =
            str_counted(arena, tables->pictures.count, is_tiled ? "tile" : "picture",
                        is_tiled ? "tiles" : "pictures");
        VEC_PUSH(arena, costs,
                 (Cost){"texels", texels,
                        str_format(arena, "%s, %s%s", stored, texture_format_name(settings->format),
                                   tables->coder.has_mask ? " with a mask" : "")});
    }
    if (tables->coder.palette) {
        size_t count = tables->coder.palette_count;
        VEC_PUSH(arena, costs,
                 (Cost){"palette", count * sizeof(animc_argb),
                        str_counted(arena, count, "entry", "entries")});
    }
    VEC_PUSH(arena, costs, (Cost){"cells", rows, str_counted(arena, used, "frame", "frames")});
}
