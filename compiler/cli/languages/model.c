// The row of the language table for models, in every format that has one.
#include "cli/languages/model.h"

#include "cli/languages/clip_options.h"
#include "cli/languages/textures.h"
#include "clip/match.h"
#include "clip/review/costs.h"
#include "formats/formats.h"
#include "formats/qua/qua.h"
#include "gen/c/model/model.h"
#include "gen/dump/model.h"
#include "model/review/diff.h"
#include "model/review/report.h"
#include "render/films.h"
#include "render/pictures.h"

#include <stdlib.h>
#include <string.h>

enum { FOR_MODELS = FOR_BUILD | FOR_CHECK | FOR_DUMP | FOR_DIFF | FOR_REPORT | FOR_RENDER };

static const OptionSpec options[] = {
    {"--axes", OPTION_CHOICE, FOR_MODELS, "source|right-y-up",
     "keep a model's own axes, or make them right-handed with Y up", 0, 0},
    {"--index-bits", OPTION_CHOICE, FOR_MODELS, "8|16|32",
     "the least width of a model's indices (default 8)", 0, 0},
    {"--vertices", OPTION_CHOICE, FOR_MODELS, "float|compact",
     "a model's vertices in 32 bytes and 24 for a skin (default), or in 12 and 8", 0, 0},
    {"--add-clips", OPTION_PATHS, FOR_MODELS, "FILE",
     "add the clips of another file, matching its bones to the model's; may repeat", 0, 0},
    TEXTURES_OPTION,
    CLIP_OPTIONS,
    {0},
};

static const WarningSpec warnings[] = {MODEL_WARNINGS, CLIP_WARNINGS, QUA_READER_WARNINGS, {0}};

ModelSettings model_settings(Job job) {
    Arena *arena = job.context->arena;
    Words clip_paths = option_list(arena, job.options, "--add-clips");
    ModelFile *clip_files = ARENA_ARRAY(arena, ModelFile, clip_paths.count);
    for (size_t i = 0; i < clip_paths.count; i++) {
        clip_files[i].path = clip_paths.items[i];
    }
    return (ModelSettings){
        .to_right_y_up = strcmp(option_text(job.options, "--axes", ""), "right-y-up") == 0,
        .least_index_size = strtoul(option_text(job.options, "--index-bits", "8"), NULL, 10) / 8,
        .clip_files = clip_files,
        .clip_file_count = clip_paths.count,
        .textures = textures_option(job.options, ANIMC_TEXTURE_NONE),
        .compact = strcmp(option_text(job.options, "--vertices", ""), "compact") == 0,
        .tolerance = clip_tolerance(job),
    };
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    (void)lint;
    ModelSettings settings = model_settings(job);
    return formats_load_model(job.context, (ModelFile){.path = paths[0]}, &settings);
}

static void build(Job job, const void *asset, CFiles *files) {
    (void)job;
    const Model *model = asset;
    c_header_open(files, c_model_runtime_header(model), model->fingerprint);
    c_source_open(files, model->fingerprint);
    c_model(files, model);
    c_header_close(files);
}

static void stats(Job job, const void *asset, Costs *costs) {
    c_model_costs(job.context->arena, asset, costs);
    Cost total = {"total", 0, "with 32-bit pointers, without names"};
    for (size_t i = 0; i < costs->count; i++) {
        total.bytes += costs->items[i].bytes;
    }
    VEC_PUSH(job.context->arena, costs, total);
    clip_tolerance_costs(job.context->arena, ((const Model *)asset)->packed, costs);
}

static void dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    (void)job;
    (format == DUMP_JSON ? model_dump_json : model_dump_text)(asset, out);
}

static void diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    model_diff(job.context->arena, old_asset, new_asset, changes);
}

static void report(Job job, const void *asset, const void *old_asset, const Source *input,
                   Page *page) {
    (void)input;
    model_report(job.context->arena, asset, old_asset, page);
    pictures_of_model(job.context, asset, old_asset, page);
}

static void render(Job job, const void *asset, const Source *input, const View *view, Film *film) {
    (void)input;
    const Model *model = asset;
    film_of_clips(job.context, model, model->packed, view, film);
}

const Language model_language = {
    .name = "model",
    .extensions = model_extensions,
    .home_encoding = MODEL_HOME_ENCODING,
    .options = options,
    .warnings = warnings,
    .load = load,
    .build = build,
    .stats = stats,
    .dump = dump,
    .diff = diff,
    .report = report,
    .render = render,
};
