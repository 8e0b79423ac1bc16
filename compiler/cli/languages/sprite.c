// The row of the language table for sprite sheets.
#include "cli/languages/sprite.h"

#include "base/system/files.h"
#include "cli/languages/textures.h"
#include "formats/formats.h"
#include "gen/c/sprite/sprite.h"
#include "gen/dump/sprite.h"
#include "render/films.h"
#include "sprite/review/diff.h"
#include "sprite/review/report.h"

#include <string.h>

static const OptionSpec options[] = {
    TEXTURES_OPTION,
    {"--cells", OPTION_CHOICE, FOR_ASSETS, CELL_FORM_CHOICES,
     "how a sprite's pictures are stored (default trimmed)", 0, 0},
    {"--pivot", OPTION_CHOICE, FOR_ASSETS, PIVOT_CHOICES,
     "a sprite's pivot, if no slice has one (default corner)", 0, 0},
    {"--rate", OPTION_INTEGER, FOR_ASSETS, "N",
     "ticks a second, for a sheet's durations (default 60)", 1, SPRITE_MAX_RATE},
    {"--cell", OPTION_INTEGER, FOR_RENDER, "N",
     "draw the whole canvas of a sheet's frame N, exactly", 0, SHEET_MAX_FRAMES - 1},
    {0},
};

static const WarningSpec warnings[] = {SPRITE_WARNINGS, TEXTURE_WARNINGS, {0}};

SpriteSettings sprite_settings(Job job) {
    const char *form = option_text(job.options, "--cells", "");
    const char *pivot = option_text(job.options, "--pivot", "");
    SpriteSettings settings = {
        .rate = (uint32_t)option_integer(job.options, "--rate", SPRITE_DEFAULT_RATE),
        .format = textures_option(job.options, ANIMC_TEXTURE_RGBA8),
        .pivot = strcmp(pivot, "feet") == 0     ? PIVOT_FEET
                 : strcmp(pivot, "centre") == 0 ? PIVOT_CENTRE
                                                : PIVOT_CORNER,
    };
    for (CellForm each = CELLS_TRIMMED; each <= CELLS_NONE; each++) {
        settings.form = strcmp(form, cell_form_name(each)) == 0 ? each : settings.form;
    }
    if (settings.form == CELLS_NONE || settings.format == ANIMC_TEXTURE_NONE) {
        settings.form = CELLS_NONE;
        settings.format = ANIMC_TEXTURE_NONE;
    }
    return settings;
}

static bool is_foreign(Job job, const char *path) {
    Str bytes;
    return files_read(job.context, path, (Span){0}, &bytes) && !format_is_meant(path, bytes);
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    (void)lint;
    SpriteSettings settings = sprite_settings(job);
    const SpriteSheet *sheet =
        formats_read_sheet(job.context, paths[0], (Span){0}, settings.form != CELLS_NONE);
    const Sprite *sprite = sheet ? sprite_resolve(job.context, sheet, &settings) : NULL;
    return sprite ? cells_of_tags(job.context, sprite) : NULL;
}

static const Sprite *sprite_of(const void *asset) {
    return asset ? ((const CellTables *)asset)->sprite : NULL;
}

static void build(Job job, const void *asset, CFiles *files) {
    (void)job;
    const CellTables *tables = asset;
    c_header_open(files, "animc.h", tables->fingerprint);
    c_source_open(files, tables->fingerprint);
    c_sprite_cells(files, tables);
    c_sprite_of_tags(files, tables);
    c_header_close(files);
}

static void stats(Job job, const void *asset, Costs *costs) {
    cells_costs(job.context->arena, asset, costs);
    Cost total = {"total", 0, "with 32-bit pointers, without boxes and code"};
    for (size_t i = 0; i < costs->count; i++) {
        total.bytes += costs->items[i].bytes;
    }
    VEC_PUSH(job.context->arena, costs, total);
}

static void dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    (void)job;
    (format == DUMP_JSON ? sprite_dump_json : sprite_dump_text)(sprite_of(asset), out);
}

static void diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    sprite_diff(job.context->arena, sprite_of(old_asset), sprite_of(new_asset), changes);
}

static void report(Job job, const void *asset, const void *old_asset, const Source *input,
                   Page *page) {
    (void)input;
    sprite_report(job.context->arena, sprite_of(asset), sprite_of(old_asset), page);
}

static void show_canvas(void *canvas, uint8_t *rgba) {
    const Image *image = canvas;
    if (rgba) {
        memcpy(rgba, image->rgba, (size_t)4 * image->width * image->height);
    }
}

static void film_of_canvas(Job job, const SpriteSheet *sheet, uint32_t frame, Film *film) {
    if (frame >= sheet->frames.count) {
        diag_trouble(job.context, "usage", "there is no cell %u; the sheet's last is %zu",
                     (unsigned)frame, sheet->frames.count - 1);
    } else if (!sheet->frames.items[frame].image) {
        diag_error(job.context, sheet->span, "sheet-image",
                   "this sheet's image is missing, so there is nothing to draw");
    } else {
        *film = (Film){
            .width = sheet->width,
            .height = sheet->height,
            .frame_count = 1,
            .frame_milliseconds = sheet->frames.items[frame].milliseconds,
            .next = show_canvas,
            .self = sheet_canvas(job.context->arena, sheet, frame),
        };
    }
}

bool sprite_render_cell(Job job, const Sprite *sprite, Film *film) {
    static const char *const views[] = {"--zoom",  "--size", "--background",
                                        "--boxes", "--clip", "--input"};
    if (!option_flag(job.options, "--cell")) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        if (option_flag(job.options, views[i])) {
            diag_trouble(job.context, "usage", "--cell writes a canvas exactly, so it takes no %s",
                         views[i]);
        }
    }
    film_of_canvas(job, sprite->sheet, (uint32_t)option_integer(job.options, "--cell", 0), film);
    return true;
}

static void render(Job job, const void *asset, const Source *input, const View *view, Film *film) {
    (void)input;
    if (!sprite_render_cell(job, sprite_of(asset), film)) {
        film_of_sprite(job.context, sprite_of(asset), asset, view, film);
    }
}

const Language sprite_language = {
    .name = "sprite sheet",
    .extensions = sheet_extensions,
    .home_encoding = "CP1252",
    .options = options,
    .warnings = warnings,
    .is_foreign = is_foreign,
    .load = load,
    .build = build,
    .stats = stats,
    .dump = dump,
    .diff = diff,
    .report = report,
    .render = render,
};
