// The row of .qua files: the bone keys of one motion.
#include "cli/language.h"

#include "cli/languages/clip_options.h"
#include "clip/review/costs.h"
#include "clip/review/diff.h"
#include "clip/review/report.h"
#include "gen/c/clip/poses.h"
#include "gen/dump/qua.h"
#include "render/films.h"
#include "render/pictures.h"

typedef struct QuaAsset {
    const Qua *qua;
    const LoneClip *clip;
} QuaAsset;

static const LoneClip *clip_of(const void *asset) {
    return ((const QuaAsset *)asset)->clip;
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    (void)lint;
    Context *context = job.context;
    const char *table_path = option_text(job.options, "--bones", NULL);
    const BoneTable *table =
        table_path != NULL ? bone_table_load(context, table_path, QUA_HOME_ENCODING) : NULL;
    const Source *source = source_load_binary(context, paths[0], (Span){0});
    QuaAsset *asset = ARENA_NEW(context->arena, QuaAsset);
    asset->qua = source != NULL ? qua_read(context, source) : NULL;
    if (asset->qua != NULL) {
        const ClipTolerance tolerance = clip_tolerance(job);
        asset->clip =
            clip_alone(context, qua_to_clips(context->arena, asset->qua), table, &tolerance);
    }
    return asset->clip != NULL ? asset : NULL;
}

static void build(Job job, const void *asset, CFiles *files) {
    extra_keys_leave_out(job.context, &clip_of(asset)->file->extras);
    c_poses_motion(files, clip_of(asset));
}

static void stats(Job job, const void *asset, Costs *costs) {
    lone_clip_costs(job.context->arena, clip_of(asset), costs);
    clip_tolerance_costs(job.context->arena, clip_of(asset)->poses, costs);
}

static void run(Job job, const void *asset, const Source *input, Stream *out) {
    (void)input;
    clip_trace(job.context->arena, clip_of(asset), out);
}

static void dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    const Qua *qua = ((const QuaAsset *)asset)->qua;
    (format == DUMP_JSON ? qua_dump_json : qua_dump_text)(job.context, qua, out);
}

static void diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    lone_clip_diff(job.context, clip_of(old_asset), clip_of(new_asset), changes);
}

static void report(Job job, const void *asset, const void *old_asset, const Source *input,
                   Page *page) {
    (void)input;
    lone_clip_report(job.context->arena, clip_of(asset), page);
    pictures_of_clips(job.context, clip_of(asset)->poses,
                      old_asset ? clip_of(old_asset)->poses : NULL, page);
}

static void render(Job job, const void *asset, const Source *input, const View *view, Film *film) {
    (void)input;
    film_of_clips(job.context, NULL, clip_of(asset)->poses, view, film);
}

static const char *const extensions[] = {".qua", NULL};

static const OptionSpec options[] = {
    {"--bones", OPTION_PATH, FOR_BUILD | FOR_CHECK | FOR_REPORT | FOR_RENDER, "F",
     "a table of the skeleton", 0, 0},
    CLIP_OPTIONS,
    {0},
};

static const WarningSpec warnings[] = {CLIP_WARNINGS, QUA_READER_WARNINGS, {0}};

const Language qua_language = {
    .name = "bone keys",
    .extensions = extensions,
    .home_encoding = QUA_HOME_ENCODING,
    .options = options,
    .warnings = warnings,
    .load = load,
    .build = build,
    .stats = stats,
    .run = run,
    .dump = dump,
    .diff = diff,
    .report = report,
    .render = render,
};
