// The chunks of an .aseprite file. A header of 128 bytes is followed by the frames, each a list of
// chunks. Layers, tags and slices stand in the first frame, and a palette holds from its frame on.
#include "base/bytes.h"
#include "base/diag.h"
#include "base/inflate.h"
#include "formats/aseprite/aseprite.h"
#include "formats/aseprite/layers.h"

enum { FILE_HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6 };
enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { LAYER_OPACITY_IS_VALID = 1, GROUPS_ARE_COMPOSED = 2 };

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLD_PALETTE_OF_6_BITS = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};

enum { LAYER_IS_VISIBLE = 1, LAYER_IS_BACKGROUND = 8, LAYER_IS_REFERENCE = 64 };
enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };
enum { SLICE_HAS_CENTRE = 1, SLICE_HAS_PIVOT = 2 };
enum { ENTRY_HAS_NAME = 1, USER_DATA_HAS_TEXT = 1 };

// Deflate cannot shrink anything by more than this.
enum { MOST_DEFLATE_RATIO = 1032 };

// Names are UTF-8. This explains the bytes of one that is not.
#define FALLBACK_ENCODING "CP1252"

// User data belongs to what came before it. After the tags there is one for each tag.
typedef enum TextOwner { TEXT_IS_UNUSED, TEXT_OF_CEL, TEXT_OF_TAG } TextOwner;

typedef struct AseReader {
    ByteReader bytes;
    AseDocument document;
    uint32_t flags;
    uint32_t default_milliseconds;
    bool has_new_palette;
    uint32_t groups[ASE_MAX_LEVEL + 1]; // by level, the latest layer
    VEC(AseCel) cels;
    Names cel_keys;   // by cel: its frame and layer
    size_t cel_bytes; // inflated so far
    TextOwner text_owner;
    size_t next_tag;
} AseReader;

static const char *take_string(AseReader *reader, const char *what) {
    const Source *file = reader->bytes.file;
    size_t at = 0;
    if (!bytes_take(&reader->bytes, 2, what, &at) ||
        !bytes_take(&reader->bytes, bytes_u16(file, at), what, NULL)) {
        return "";
    }
    return bytes_name(reader->bytes.context->arena, file, at + 2, bytes_u16(file, at),
                      FALLBACK_ENCODING);
}

// ---- Layers ----

static void refuse_layer(AseReader *reader, size_t at, const AseLayer *layer, const char *why) {
    bytes_error(&reader->bytes, at, "unsupported", "the layer '%s' %s, which animc does not draw",
                layer->name, why);
    diag_note(reader->bytes.context, (Span){0},
              "hide the layer, or use File > Export Sprite Sheet with JSON data and give animc the "
              "JSON file");
}

static void check_layer_is_drawable(AseReader *reader, size_t at, const AseLayer *layer) {
    static const char *const modes[] = {
        "normal",     "multiply",    "screen",     "overlay",    "darken",
        "lighten",    "color dodge", "color burn", "hard light", "soft light",
        "difference", "exclusion",   "hue",        "saturation", "color",
        "luminosity", "addition",    "subtract",   "divide",
    };
    Arena *arena = reader->bytes.context->arena;
    unsigned kind = bytes_u16(reader->bytes.file, at + 2);
    unsigned mode = bytes_u16(reader->bytes.file, at + 10);
    if (kind >= LAYER_TILEMAP) {
        refuse_layer(reader, at + 2, layer,
                     kind == LAYER_TILEMAP ? "is a tilemap"
                                           : str_format(arena, "is of the unknown kind %u", kind));
    } else if (mode != 0 && (!layer->is_group || reader->document.composes_groups)) {
        refuse_layer(reader, at + 10, layer,
                     mode < COUNT_OF(modes)
                         ? str_format(arena, "has the blend mode '%s'", modes[mode])
                         : str_format(arena, "has the unknown blend mode %u", mode));
    }
}

static void read_layer(AseReader *reader) {
    const Source *file = reader->bytes.file;
    AseDocument *document = &reader->document;
    size_t at = 0;
    if (!bytes_take(&reader->bytes, 16, "a layer", &at)) {
        return;
    }
    unsigned flags = bytes_u16(file, at);
    AseLayer layer = {
        .name = take_string(reader, "a layer's name"),
        .level = bytes_u16(file, at + 4),
        .is_group = bytes_u16(file, at + 2) == LAYER_GROUP,
        .is_shown = (flags & LAYER_IS_VISIBLE) && !(flags & LAYER_IS_REFERENCE),
        .is_background = flags & LAYER_IS_BACKGROUND,
    };
    bool has_opacity = (reader->flags & LAYER_OPACITY_IS_VALID) && !layer.is_background;
    layer.opacity = has_opacity ? bytes_u8(file, at + 12) : UINT8_MAX;
    if (layer.level > ASE_MAX_LEVEL) {
        bytes_fail(&reader->bytes, at + 4, "layer",
                   "the layer '%s' lies within more than %d groups", layer.name, ASE_MAX_LEVEL);
        return;
    }
    if (layer.level != 0) {
        layer.parent = reader->groups[layer.level - 1];
        if (layer.parent >= document->layers.count ||
            !document->layers.items[layer.parent].is_group) {
            bytes_fail(&reader->bytes, at + 4, "layer",
                       "the layer '%s' is on level %u, but follows no group on the level above",
                       layer.name, (unsigned)layer.level);
            return;
        }
        layer.is_shown &= document->layers.items[layer.parent].is_shown;
    }
    if (layer.is_shown) {
        check_layer_is_drawable(reader, at, &layer);
        document->has_background |= layer.is_background;
    }
    reader->groups[layer.level] = (uint32_t)document->layers.count;
    VEC_PUSH(document->context->arena, &document->layers, layer);
}

// ---- Cels ----

typedef struct CelKey {
    uint32_t frame;
    uint32_t layer;
} CelKey;

static Str key_text(const CelKey *key) {
    return (Str){(const char *)key, sizeof *key};
}

static void follow_link(AseReader *reader, AseCel *cel) {
    size_t at = 0;
    if (!bytes_take(&reader->bytes, 2, "a linked cel", &at)) {
        return;
    }
    CelKey key = {bytes_u16(reader->bytes.file, at), cel->layer};
    uint32_t target = names_find(&reader->cel_keys, key_text(&key));
    if (target == NAME_NONE) {
        bytes_error(
            &reader->bytes, at, "link",
            "a cel of the layer '%s' is linked to frame %u, where that layer has no earlier cel",
            reader->document.layers.items[cel->layer].name, (unsigned)key.frame);
        return;
    }
    // Aseprite stores the user data of linked cels once, too.
    const AseCel *original = &reader->cels.items[target];
    cel->area.width = original->area.width;
    cel->area.height = original->area.height;
    cel->pixels = original->pixels;
    cel->text = original->text;
}

static void read_pixels(AseReader *reader, AseCel *cel, bool is_compressed) {
    ByteReader *bytes = &reader->bytes;
    size_t at = 0;
    if (!bytes_take(bytes, 4, "a cel's size", &at)) {
        return;
    }
    cel->area.width = bytes_u16(bytes->file, at);
    cel->area.height = bytes_u16(bytes->file, at + 2);
    uint64_t size = (uint64_t)cel->area.width * (uint64_t)cel->area.height *
                    (reader->document.sheet->depth / 8);
    if (size > IMAGE_MAX_TOTAL_BYTES - reader->cel_bytes) {
        bytes_fail(bytes, at, "limit",
                   "with this cel of %d x %d pixels, the cels pass the limit of %zu MiB",
                   (int)cel->area.width, (int)cel->area.height, IMAGE_MAX_TOTAL_BYTES >> 20);
        return;
    }
    reader->cel_bytes += (size_t)size;
    Str rest = {bytes->file->text + bytes->at, bytes->end - bytes->at};
    if (!is_compressed) {
        cel->pixels = bytes_take(bytes, (size_t)size, "a cel's pixels", NULL)
                          ? (const uint8_t *)rest.data
                          : NULL;
        return;
    }
    const char *fault = "the data is too short";
    uint8_t *pixels = NULL;
    if (size / MOST_DEFLATE_RATIO <= rest.length) {
        pixels = arena_alloc(bytes->context->arena, (size_t)size, 1);
        fault = inflate_zlib(rest, pixels, (size_t)size);
    }
    if (fault) {
        bytes_error(bytes, bytes->at, "pixels",
                    "this cel does not inflate to its %d x %d pixels: %s", (int)cel->area.width,
                    (int)cel->area.height, fault);
    }
    cel->pixels = fault ? NULL : pixels;
}

static void read_cel(AseReader *reader) {
    ByteReader *bytes = &reader->bytes;
    const Source *file = bytes->file;
    const AseDocument *document = &reader->document;
    size_t at = 0;
    if (!bytes_take(bytes, 16, "a cel", &at)) {
        return;
    }
    AseCel cel = {
        .layer = bytes_u16(file, at),
        .area = {bytes_i16(file, at + 2), bytes_i16(file, at + 4), 0, 0},
        .opacity = bytes_u8(file, at + 6),
        .z_index = bytes_i16(file, at + 9),
        .span = span_at(file, at, 0),
    };
    if (cel.layer >= document->layers.count || document->layers.items[cel.layer].is_group) {
        bytes_error(bytes, at, "cel", "a cel is for layer %u, which is %s", (unsigned)cel.layer,
                    cel.layer < document->layers.count ? "a group" : "missing");
        return;
    }
    const AseLayer *layer = &document->layers.items[cel.layer];
    unsigned kind = bytes_u16(file, at + 7);
    if (kind == CEL_LINKED) {
        follow_link(reader, &cel);
    } else if (kind == CEL_RAW || kind == CEL_COMPRESSED) {
        read_pixels(reader, &cel, kind == CEL_COMPRESSED);
    } else if (layer->is_shown && !bytes->faulty) {
        refuse_layer(reader, at + 7, layer,
                     kind == CEL_TILEMAP ? "has a tilemap's cel" : "has a cel of an unknown kind");
    }
    CelKey key = {(uint32_t)document->sheet->frames.count, cel.layer};
    bool added = false;
    names_add(bytes->context->arena, &reader->cel_keys, key_text(&key), &added);
    if (!added) {
        bytes_error(bytes, at, "cel", "the layer '%s' has two cels on frame %u", layer->name,
                    (unsigned)key.frame);
        return;
    }
    VEC_PUSH(bytes->context->arena, &reader->cels, cel);
    reader->text_owner = TEXT_OF_CEL;
}

// ---- Palettes. Pixels are bytes, so entries past 255 are passed over. ----

static void set_entry(AseDocument *document, uint64_t entry, animc_argb colour) {
    if (entry < IMAGE_MAX_PALETTE) {
        document->palette[entry] = colour;
        document->palette_count =
            entry < document->palette_count ? document->palette_count : (size_t)entry + 1;
    }
}

static void read_palette(AseReader *reader) {
    const Source *file = reader->bytes.file;
    AseDocument *document = &reader->document;
    size_t head = 0;
    if (!bytes_take(&reader->bytes, 20, "a palette", &head)) {
        return;
    }
    reader->has_new_palette = true;
    size_t at = 0;
    for (uint64_t entry = bytes_u32(file, head + 4);
         entry <= bytes_u32(file, head + 8) &&
         bytes_take(&reader->bytes, 6, "a palette's entry", &at);
         entry++) {
        const uint8_t *rgba = (const uint8_t *)file->text + at + 2;
        set_entry(document, entry, argb_of(rgba[0], rgba[1], rgba[2], rgba[3]));
        if (bytes_u16(file, at) & ENTRY_HAS_NAME) {
            take_string(reader, "a colour's name");
        }
    }
    while (document->palette_count > bytes_u32(file, head)) {
        document->palette[--document->palette_count] = 0;
    }
}

static uint32_t old_channel(uint8_t value, bool has_6_bits) {
    return has_6_bits ? (value & 0x3Fu) << 2 | (value & 0x3Fu) >> 4 : value;
}

static void read_old_palette(AseReader *reader, bool has_6_bits) {
    const Source *file = reader->bytes.file;
    size_t head = 0;
    if (reader->has_new_palette || !bytes_take(&reader->bytes, 2, "a palette", &head)) {
        return;
    }
    size_t entry = 0;
    size_t packet = 0;
    for (unsigned i = 0;
         i < bytes_u16(file, head) && bytes_take(&reader->bytes, 2, "a palette", &packet); i++) {
        size_t count =
            bytes_u8(file, packet + 1) == 0 ? IMAGE_MAX_PALETTE : bytes_u8(file, packet + 1);
        size_t at = 0;
        entry += bytes_u8(file, packet);
        for (; count > 0 && bytes_take(&reader->bytes, 3, "a palette's entry", &at); count--) {
            const uint8_t *rgb = (const uint8_t *)file->text + at;
            set_entry(&reader->document, entry++,
                      argb_of(old_channel(rgb[0], has_6_bits), old_channel(rgb[1], has_6_bits),
                              old_channel(rgb[2], has_6_bits), UINT8_MAX));
        }
    }
}

// ---- Tags, slices and user text ----

static void read_tags(AseReader *reader) {
    const Source *file = reader->bytes.file;
    SpriteSheet *sheet = reader->document.sheet;
    size_t head = 0;
    if (!bytes_take(&reader->bytes, 10, "the tags", &head)) {
        return;
    }
    reader->text_owner = TEXT_OF_TAG;
    reader->next_tag = sheet->tags.count;
    size_t at = 0;
    for (unsigned i = 0; i < bytes_u16(file, head) && bytes_take(&reader->bytes, 17, "a tag", &at);
         i++) {
        SheetTag tag = {
            .name = take_string(reader, "a tag's name"),
            .from = bytes_u16(file, at),
            .to = bytes_u16(file, at + 2),
            .repeat = bytes_u16(file, at + 5),
            .span = span_at(file, at, 0),
        };
        unsigned direction = bytes_u8(file, at + 4);
        if (direction > TAG_PINGPONG_REVERSE) {
            bytes_error(&reader->bytes, at + 4, "tag", "the tag '%s' has the unknown direction %u",
                        tag.name, direction);
        } else {
            tag.direction = (TagDirection)direction;
        }
        sheet_add_tag(reader->bytes.context, sheet, tag);
    }
}

static void read_slice(AseReader *reader) {
    ByteReader *bytes = &reader->bytes;
    const Source *file = bytes->file;
    size_t head = 0;
    if (!bytes_take(bytes, 12, "a slice", &head)) {
        return;
    }
    SheetSlice slice = {.name = take_string(reader, "a slice's name"),
                        .span = span_at(file, head, 0)};
    uint32_t flags = bytes_u32(file, head + 4);
    size_t pivot_at = flags & SLICE_HAS_CENTRE ? 36 : 20;
    size_t size = pivot_at + (flags & SLICE_HAS_PIVOT ? 8 : 0);
    size_t at = 0;
    for (uint32_t i = 0; i < bytes_u32(file, head) && bytes_take(bytes, size, "a slice's key", &at);
         i++) {
        SliceKey key = {
            .frame = bytes_u32(file, at),
            .area = {bytes_i32(file, at + 4), bytes_i32(file, at + 8), bytes_i32(file, at + 12),
                     bytes_i32(file, at + 16)},
            .has_pivot = flags & SLICE_HAS_PIVOT,
        };
        if (key.has_pivot) {
            key.pivot_x = bytes_i32(file, at + pivot_at);
            key.pivot_y = bytes_i32(file, at + pivot_at + 4);
        }
        VEC_PUSH(bytes->context->arena, &slice.keys, key);
    }
    sheet_add_slice(bytes->context, reader->document.sheet, slice);
}

static void read_user_data(AseReader *reader) {
    SpriteSheet *sheet = reader->document.sheet;
    size_t at = 0;
    if (!bytes_take(&reader->bytes, 4, "user data", &at)) {
        return;
    }
    bool has_text = bytes_u32(reader->bytes.file, at) & USER_DATA_HAS_TEXT;
    const char *text = has_text ? take_string(reader, "user text") : NULL;
    if (reader->text_owner == TEXT_OF_CEL) {
        VEC_LAST(&reader->cels).text = text;
        reader->text_owner = TEXT_IS_UNUSED;
    } else if (reader->text_owner == TEXT_OF_TAG && reader->next_tag < sheet->tags.count) {
        sheet->tags.items[reader->next_tag++].text = text;
    }
}

// ---- Frames ----

static void read_chunk(AseReader *reader, unsigned type) {
    TextOwner owner = reader->text_owner;
    reader->text_owner = TEXT_IS_UNUSED;
    switch (type) {
    case CHUNK_OLD_PALETTE:
    case CHUNK_OLD_PALETTE_OF_6_BITS:
        read_old_palette(reader, type == CHUNK_OLD_PALETTE_OF_6_BITS);
        break;
    case CHUNK_PALETTE:
        read_palette(reader);
        break;
    case CHUNK_LAYER:
        read_layer(reader);
        break;
    case CHUNK_CEL:
        read_cel(reader);
        break;
    case CHUNK_TAGS:
        read_tags(reader);
        break;
    case CHUNK_SLICE:
        read_slice(reader);
        break;
    case CHUNK_TILESET:
        break;
    default:
        // A chunk that is skipped may stand between a cel and its user data.
        reader->text_owner = owner;
        if (type == CHUNK_USER_DATA) {
            read_user_data(reader);
        }
    }
}

// Narrows the reader to a record that starts at `at` with its own size, header included.
static bool enter(ByteReader *bytes, size_t at, size_t header_size, const char *what,
                  const char *container) {
    uint32_t size = bytes_u32(bytes->file, at);
    if (size < header_size) {
        bytes_fail(bytes, at, "size", "%s states %u bytes, fewer than its own header", what,
                   (unsigned)size);
    } else if (size > bytes->end - at) {
        bytes_fail(bytes, at, "truncated", "%s states %u bytes, but %s has only %zu from there",
                   what, (unsigned)size, container, bytes->end - at);
    } else {
        bytes->end = at + size;
    }
    return !bytes->lost;
}

static void leave(ByteReader *bytes, size_t outer_end) {
    bytes->at = bytes->end;
    bytes->end = outer_end;
}

static void read_frame(AseReader *reader) {
    ByteReader *bytes = &reader->bytes;
    const Source *file = bytes->file;
    size_t file_end = bytes->end;
    size_t head = 0;
    if (!bytes_take(bytes, FRAME_HEADER_SIZE, "a frame's header", &head)) {
        return;
    }
    if (bytes_u16(file, head + 4) != FRAME_MAGIC) {
        bytes_fail(bytes, head + 4, "magic", "frame %zu does not start with a frame's magic number",
                   reader->document.sheet->frames.count);
    }
    if (!enter(bytes, head, FRAME_HEADER_SIZE, "a frame", "the file")) {
        return;
    }
    // Older files have only the 16-bit count.
    uint32_t chunks =
        bytes_u32(file, head + 12) != 0 ? bytes_u32(file, head + 12) : bytes_u16(file, head + 6);
    size_t frame_end = bytes->end;
    size_t first_cel = reader->cels.count;
    size_t at = 0;
    reader->text_owner = TEXT_IS_UNUSED;
    for (; chunks > 0 && bytes_take(bytes, CHUNK_HEADER_SIZE, "a chunk's header", &at) &&
           enter(bytes, at, CHUNK_HEADER_SIZE, "a chunk", "its frame");
         chunks--) {
        read_chunk(reader, bytes_u16(file, at + 4));
        leave(bytes, frame_end);
    }
    leave(bytes, file_end);

    uint32_t milliseconds = bytes_u16(file, head + 8);
    SheetFrame frame = {.milliseconds =
                            milliseconds != 0 ? milliseconds : reader->default_milliseconds,
                        .span = span_at(file, head, 0)};
    size_t count = reader->cels.count - first_cel;
    if (!bytes->faulty &&
        !ase_flatten(&reader->document, count != 0 ? reader->cels.items + first_cel : NULL, count,
                     &frame)) {
        bytes->lost = true;
    }
    VEC_PUSH(bytes->context->arena, &reader->document.sheet->frames, frame);
}

// Returns the number of frames, or 0 after an error.
static unsigned read_header(AseReader *reader) {
    ByteReader *bytes = &reader->bytes;
    const Source *file = bytes->file;
    SpriteSheet *sheet = reader->document.sheet;
    if (!aseprite_is_meant((Str){file->text, file->length})) {
        bytes_fail(
            bytes, 0, "magic",
            "this is a file of Adobe's colour swatches or a 3ds Max scene, and not Aseprite's");
    } else if (file->length >= 6 && bytes_u16(file, 4) != FILE_MAGIC) {
        bytes_fail(bytes, 4, "magic", "this is not an Aseprite file: it lacks the magic number");
    }
    if (!bytes_take(bytes, FILE_HEADER_SIZE, "the header", NULL) ||
        !enter(bytes, 0, FILE_HEADER_SIZE, "the header", "the file")) {
        return 0;
    }
    sheet->width = bytes_u16(file, 8);
    sheet->height = bytes_u16(file, 10);
    sheet->depth = bytes_u16(file, 12);
    reader->flags = bytes_u32(file, 14);
    reader->default_milliseconds = bytes_u16(file, 18);
    reader->document.composes_groups = reader->flags & GROUPS_ARE_COMPOSED;
    reader->document.transparent_index = bytes_u8(file, 28);
    if (sheet->depth != ASE_DEPTH_RGBA && sheet->depth != ASE_DEPTH_GREY &&
        sheet->depth != ASE_DEPTH_INDEXED) {
        bytes_fail(bytes, 12, "depth", "the depth is %u bits a pixel, and not 8, 16 or 32",
                   sheet->depth);
    } else if (bytes_u16(file, 6) == 0 || sheet->width == 0 || sheet->height == 0) {
        bytes_fail(bytes, 6, "size", "the sprite has no frames, or a canvas of no size");
    } else if (!image_reserve(bytes->context, &(ImageLoader){0}, sheet->width, sheet->height,
                              "the canvas", span_at(file, 8, 0))) {
        return 0;
    }
    unsigned wide = bytes_u8(file, 34);
    unsigned tall = bytes_u8(file, 35);
    if (!bytes->lost && wide != 0 && tall != 0 && wide != tall) {
        diag_warning(bytes->context, span_at(file, 34, 0), "pixel-ratio",
                     "Aseprite shows this sprite's pixels as %u:%u, and animc draws them square",
                     wide, tall);
    }
    return bytes->lost ? 0 : bytes_u16(file, 6);
}

bool aseprite_is_meant(Str bytes) {
    return !str_starts_with(bytes, "ASEF") && !str_starts_with(bytes, "*3DSMAX");
}

const SpriteSheet *aseprite_read(Context *context, const char *path, Span named_at,
                                 bool needs_pixels) {
    (void)needs_pixels;
    size_t errors = diag_error_count(context);
    const Source *file = source_load_binary(context, path, named_at);
    if (!file) {
        return NULL;
    }
    SpriteSheet *sheet = ARENA_NEW(context->arena, SpriteSheet);
    sheet->path = path;
    sheet->span = span_at(file, 0, 0);
    AseReader reader = {.bytes = bytes_reader(context, file, "aseprite"),
                        .document = {.context = context, .sheet = sheet}};
    memset(reader.groups, 0xFF, sizeof reader.groups);
    unsigned frames = read_header(&reader);
    for (unsigned i = 0; i < frames && !reader.bytes.lost; i++) {
        read_frame(&reader);
    }
    for (size_t i = 0; i < sheet->tags.count; i++) {
        const SheetTag *tag = &sheet->tags.items[i];
        if (tag->to >= frames) {
            bytes_error(&reader.bytes, tag->span.offset, "tag",
                        "the tag '%s' ends on frame %u, but the last frame is %u", tag->name,
                        (unsigned)tag->to, frames - 1);
        }
    }
    return diag_error_count(context) == errors ? sheet : NULL;
}
