// An exported sheet: JSON that says where each frame lies in an image. `frames` is an array, or an
// object keyed by file names. Either way a frame's number is its position, and the keys mean
// nothing.
#include "base/system/path.h"
#include "formats/aseprite/aseprite.h"
#include "image/load.h"
#include "json/json.h"

#include <string.h>

#define IMAGE_NAME_ENCODING "CP1252"

typedef struct ExportReader {
    Context *context;
    SpriteSheet *sheet;
    const Image *image; // or NULL
    const char *image_name;
    ImageLoader loader;
    ImageLoader pictures;
} ExportReader;

static int32_t need_integer(Context *context, const JsonValue *object, const char *key,
                            int32_t least) {
    return (int32_t)json_need_integer(context, object, key, least, INT32_MAX);
}

static Rect read_rect(Context *context, const JsonValue *object) {
    Rect rect;
    rect.x = need_integer(context, object, "x", INT32_MIN);
    rect.y = need_integer(context, object, "y", INT32_MIN);
    rect.width = need_integer(context, object, "w", 0);
    rect.height = need_integer(context, object, "h", 0);
    return rect;
}

static bool lies_within(Rect rect, uint32_t width, uint32_t height) {
    return rect.x >= 0 && rect.y >= 0 && (int64_t)rect.x + rect.width <= width &&
           (int64_t)rect.y + rect.height <= height;
}

// ---- The image ----

static void load_image(ExportReader *reader, const JsonValue *top, const JsonValue *meta,
                       bool needs_pixels) {
    Context *context = reader->context;
    const JsonValue *name = json_optional(context, meta, "image", JSON_STRING);
    if (!name) {
        if (needs_pixels && !json_get(meta, "image")) {
            diag_error(context, meta ? meta->span : top->span, "sheet-image",
                       "this sheet names no image in 'meta.image'");
            diag_note(context, (Span){0},
                      "export it with an output file, or leave the pixels out with '--cells none'");
        }
        return;
    }
    const char *folder = path_folder(context->arena, reader->sheet->path);
    if (needs_pixels ||
        image_find(context, folder, name->string, IMAGE_NAME_ENCODING, name->span)) {
        reader->image = image_load_named(context, &reader->loader, folder, name->string,
                                         IMAGE_NAME_ENCODING, name->span);
        reader->image_name = name->string.data;
    }
    // A sheet and an image of different exports would give scrambled cells without a word.
    const JsonValue *size = json_optional(context, meta, "size", JSON_OBJECT);
    int64_t width = json_need_integer(context, size, "w", 0, INT32_MAX);
    int64_t height = json_need_integer(context, size, "h", 0, INT32_MAX);
    if (size && reader->image &&
        (width != reader->image->width || height != reader->image->height)) {
        diag_error(context, size->span, "sheet-image",
                   "the sheet is %d x %d, but '%s' is %u x %u; export both again", (int)width,
                   (int)height, reader->image_name, (unsigned)reader->image->width,
                   (unsigned)reader->image->height);
        reader->image = NULL;
    }
}

// ---- Frames ----

static bool read_canvas(ExportReader *reader, const JsonValue *size) {
    Context *context = reader->context;
    SpriteSheet *sheet = reader->sheet;
    size_t errors = diag_error_count(context);
    uint32_t width = (uint32_t)need_integer(context, size, "w", 1);
    uint32_t height = (uint32_t)need_integer(context, size, "h", 1);
    if (!size || diag_error_count(context) != errors) {
        return false;
    }
    if (sheet->width == 0) {
        sheet->width = width;
        sheet->height = height;
    } else if (width != sheet->width || height != sheet->height) {
        diag_error(context, size->span, "sheet-frame",
                   "this frame's canvas is %u x %u, and the first one's %u x %u; export each "
                   "sprite to a sheet of its own",
                   (unsigned)width, (unsigned)height, (unsigned)sheet->width,
                   (unsigned)sheet->height);
        return false;
    }
    return image_reserve(context, &(ImageLoader){0}, width, height, "the canvas", size->span);
}

// Inner padding makes the rectangle in the sheet larger than the picture by the same on all sides.
static void cut_picture(ExportReader *reader, const JsonValue *entry, Rect source, Rect target,
                        SheetFrame *frame) {
    Context *context = reader->context;
    int32_t padding = source.width - target.width;
    if (padding < 0 || padding % 2 != 0 || padding != source.height - target.height) {
        diag_error(context, json_get(entry, "frame")->span, "sheet-frame",
                   "'frame' is %d x %d, which is not the %d x %d of 'spriteSourceSize' with "
                   "padding around it",
                   (int)source.width, (int)source.height, (int)target.width, (int)target.height);
        diag_note(context, (Span){0},
                  "some versions of Aseprite 1.2 wrote that for trimmed linked cels: give animc "
                  "the .aseprite file");
    } else if (!lies_within(target, reader->sheet->width, reader->sheet->height)) {
        diag_error(context, json_get(entry, "spriteSourceSize")->span, "sheet-frame",
                   "'spriteSourceSize' leaves the canvas of %u x %u",
                   (unsigned)reader->sheet->width, (unsigned)reader->sheet->height);
    } else if (reader->image && !lies_within(source, reader->image->width, reader->image->height)) {
        diag_error(context, json_get(entry, "frame")->span, "sheet-frame",
                   "'frame' leaves '%s', which is %u x %u", reader->image_name,
                   (unsigned)reader->image->width, (unsigned)reader->image->height);
    } else if (reader->image &&
               !image_reserve(context, &reader->pictures, (uint64_t)target.width,
                              (uint64_t)target.height, "this frame", entry->span)) {
        reader->image = NULL;
    } else if (reader->image) {
        Arena *scratch = arena_create();
        Rect inner = {source.x + padding / 2, source.y + padding / 2, target.width, target.height};
        sheet_frame_set_picture(context->arena, frame, image_crop(scratch, reader->image, inner),
                                target.x, target.y);
        arena_destroy(scratch);
    }
}

static void read_frame(ExportReader *reader, const JsonValue *value) {
    Context *context = reader->context;
    size_t errors = diag_error_count(context);
    const JsonValue *entry = json_as(context, value, JSON_OBJECT);
    SheetFrame frame = {.span = value->span};
    frame.milliseconds = (uint32_t)need_integer(context, entry, "duration", 0);
    Rect source = read_rect(context, json_need(context, entry, "frame", JSON_OBJECT));
    Rect target = read_rect(context, json_need(context, entry, "spriteSourceSize", JSON_OBJECT));
    const JsonValue *rotated = json_get(entry, "rotated");
    if (json_as_bool(context, rotated, false)) {
        diag_error(
            context, rotated->span, "sheet-frame",
            "this frame is rotated, as none of Aseprite's is; pack the sheet without rotation");
    }
    if (read_canvas(reader, json_need(context, entry, "sourceSize", JSON_OBJECT)) &&
        diag_error_count(context) == errors) {
        cut_picture(reader, entry, source, target, &frame);
    }
    VEC_PUSH(context->arena, &reader->sheet->frames, frame);
}

// ---- Tags, slices and user text ----

static TagDirection read_direction(Context *context, const JsonValue *value) {
    Names known = {0};
    for (TagDirection direction = TAG_FORWARD; direction <= TAG_PINGPONG_REVERSE; direction++) {
        if (!value || str_is(value->string, tag_direction_name(direction))) {
            return direction;
        }
        names_add(context->arena, &known, str_of(tag_direction_name(direction)), NULL);
    }
    diag_error(context, value->span, "sheet-tag",
               "a direction is forward, reverse, pingpong or pingpong_reverse");
    diag_suggest(context, &known, value->string);
    return TAG_FORWARD;
}

// Aseprite writes the number as a string.
static uint32_t read_repeat(Context *context, const JsonValue *value) {
    if (!json_is(value, JSON_STRING)) {
        return (uint32_t)json_as_integer(context, value, 0, UINT16_MAX, 0);
    }
    int64_t repeat = 0;
    if (!str_to_integer(value->string, &repeat) || repeat < 0 || repeat > UINT16_MAX) {
        diag_error(context, value->span, "sheet-tag", "'repeat' must be a number from 0 to %d",
                   UINT16_MAX);
        return 0;
    }
    return (uint32_t)repeat;
}

static void refuse_frame(const ExportReader *reader, Span span, const char *what, uint32_t frame) {
    diag_error(reader->context, span, "sheet-tag", "%s frame %u, but the sheet's last frame is %zu",
               what, (unsigned)frame, reader->sheet->frames.count - 1);
    diag_note(reader->context, (Span){0},
              "export all frames of one sprite, with 'Ignore Empty', 'Split Layers' and 'Split "
              "Tags' off, since those change the frames' numbers");
}

static void read_tag(ExportReader *reader, const JsonValue *entry) {
    Context *context = reader->context;
    size_t errors = diag_error_count(context);
    SheetTag tag = {.name = json_need_text(context, entry, "name"), .span = entry->span};
    tag.from = (uint32_t)need_integer(context, entry, "from", 0);
    tag.to = (uint32_t)need_integer(context, entry, "to", 0);
    tag.direction =
        read_direction(context, json_optional(context, entry, "direction", JSON_STRING));
    tag.repeat = read_repeat(context, json_get(entry, "repeat"));
    tag.text = json_as_text(context, json_get(entry, "data"), NULL);
    if (tag.to >= reader->sheet->frames.count) {
        refuse_frame(reader, json_get(entry, "to")->span,
                     str_format(context->arena, "the tag '%s' ends on", tag.name), tag.to);
    }
    if (diag_error_count(context) == errors) {
        sheet_add_tag(context, reader->sheet, tag);
    }
}

static void read_slice(ExportReader *reader, const JsonValue *entry) {
    Context *context = reader->context;
    size_t errors = diag_error_count(context);
    SheetSlice slice = {.name = json_need_text(context, entry, "name"), .span = entry->span};
    const JsonValue *keys = json_need(context, entry, "keys", JSON_ARRAY);
    for (size_t i = 0; i < json_count(keys); i++) {
        const JsonValue *value = json_as(context, json_at(keys, i), JSON_OBJECT);
        const JsonValue *pivot = json_optional(context, value, "pivot", JSON_OBJECT);
        SliceKey key = {.frame = (uint32_t)need_integer(context, value, "frame", 0),
                        .has_pivot = pivot != NULL};
        key.area = read_rect(context, json_need(context, value, "bounds", JSON_OBJECT));
        if (pivot) {
            key.pivot_x = need_integer(context, pivot, "x", INT32_MIN);
            key.pivot_y = need_integer(context, pivot, "y", INT32_MIN);
        }
        VEC_PUSH(context->arena, &slice.keys, key);
    }
    if (diag_error_count(context) == errors) {
        sheet_add_slice(context, reader->sheet, slice);
    }
}

// The picture is flat already, so all that a layer adds is the user text of its cels.
static void read_layer(ExportReader *reader, const JsonValue *entry) {
    Context *context = reader->context;
    const JsonValue *cels = json_optional(context, entry, "cels", JSON_ARRAY);
    for (size_t i = 0; i < json_count(cels); i++) {
        const JsonValue *cel = json_as(context, json_at(cels, i), JSON_OBJECT);
        const char *text = json_as_text(context, json_get(cel, "data"), NULL);
        uint32_t frame = (uint32_t)need_integer(context, cel, "frame", 0);
        if (text && frame >= reader->sheet->frames.count) {
            refuse_frame(reader, cel->span, "this user text is on", frame);
        } else if (text) {
            VEC_PUSH(context->arena, &reader->sheet->frames.items[frame].texts, text);
        }
    }
}

static void read_each(ExportReader *reader, const JsonValue *meta, const char *key,
                      void (*read)(ExportReader *, const JsonValue *)) {
    const JsonValue *list = json_optional(reader->context, meta, key, JSON_ARRAY);
    for (size_t i = 0; i < json_count(list); i++) {
        const JsonValue *entry = json_as(reader->context, json_at(list, i), JSON_OBJECT);
        if (entry) {
            read(reader, entry);
        }
    }
}

// ---- The file ----

static bool holds(Str bytes, const char *word) {
    for (size_t at = 0; at < bytes.length; at++) {
        if (bytes.data[at] == word[0] &&
            str_starts_with((Str){bytes.data + at, bytes.length - at}, word)) {
            return true;
        }
    }
    return false;
}

bool aseprite_json_is_meant(Str bytes) {
    return holds(bytes, "\"spriteSourceSize\"") && holds(bytes, "\"duration\"");
}

// Other packers write much the same form, but with no durations.
static bool is_sheet(Context *context, const JsonValue *top) {
    const JsonValue *frames = json_get(top, "frames");
    const JsonValue *first = json_at(frames, 0);
    const JsonValue *app = json_get(json_get(top, "meta"), "app");
    bool is_signed = json_is(app, JSON_STRING) && holds(app->string, "aseprite");
    if (first && (is_signed || (json_get(first, "frame") && json_get(first, "duration")))) {
        return true;
    }
    if (is_signed && frames) {
        diag_error(context, frames->span, "sheet-frame", "this sheet has no frames");
    } else {
        diag_error(context, span_at(top->span.source, top->span.offset, 1), "not-a-sheet",
                   "this JSON is not a sprite sheet that Aseprite exported: it has no 'frames' "
                   "with rectangles and durations");
    }
    return false;
}

const SpriteSheet *aseprite_json_read(Context *context, const char *path, Span named_at,
                                      bool needs_pixels) {
    size_t errors = diag_error_count(context);
    const JsonValue *top = json_load_with_repeats(context, path, named_at, "frames");
    if (!top || !is_sheet(context, top)) {
        return NULL;
    }
    const JsonValue *frames = json_get(top, "frames");
    if (json_count(frames) > SHEET_MAX_FRAMES) {
        diag_error(context, frames->span, "limit", "this sheet has %zu frames; the limit is %d",
                   json_count(frames), SHEET_MAX_FRAMES);
        return NULL;
    }
    ExportReader reader = {.context = context, .sheet = ARENA_NEW(context->arena, SpriteSheet)};
    reader.sheet->path = path;
    reader.sheet->span = span_at(top->span.source, top->span.offset, 1);
    const JsonValue *meta = json_optional(context, top, "meta", JSON_OBJECT);
    load_image(&reader, top, meta, needs_pixels);
    for (size_t i = 0; i < json_count(frames); i++) {
        read_frame(&reader, json_at(frames, i));
    }
    read_each(&reader, meta, "frameTags", read_tag);
    read_each(&reader, meta, "slices", read_slice);
    read_each(&reader, meta, "layers", read_layer);
    return diag_error_count(context) == errors ? reader.sheet : NULL;
}
