// The row of .qua files: the bone keys of one motion.
#include "cli/language.h"

#include "clip/review/diff.h"
#include "clip/review/report.h"
#include "gen/c/clip/poses.h"
#include "gen/dump/qua.h"

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    (void)lint;
    const char *table_path = option_text(job.options, "--bones", NULL);
    const BoneTable *table =
        table_path != NULL ? bone_table_load(job.context, table_path, QUA_HOME_ENCODING) : NULL;
    const Source *source = source_load_binary(job.context, paths[0], (Span){0});
    return source != NULL ? qua_motion_load(job.context, source, table) : NULL;
}

static void build(Job job, const void *asset, CFiles *files) {
    const QuaMotion *motion = asset;
    qua_warn_left_out(job.context, motion->qua);
    c_poses_motion(files, motion);
}

static void stats(Job job, const void *asset, Costs *costs) {
    qua_costs(job.context->arena, asset, costs);
}

static void run(Job job, const void *asset, const Source *input, Stream *out) {
    (void)input;
    qua_trace(job.context->arena, asset, out);
}

static void dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    const QuaMotion *motion = asset;
    (format == DUMP_JSON ? qua_dump_json : qua_dump_text)(job.context, motion->qua, out);
}

static void diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    qua_diff(job.context, old_asset, new_asset, changes);
}

static void report(Job job, const void *asset, const void *old_asset, const Source *input,
                   Page *page) {
    (void)old_asset;
    (void)input;
    qua_report(job.context->arena, asset, page);
}

static const char *const extensions[] = {".qua", NULL};

static const OptionSpec options[] = {
    {"--bones", OPTION_PATH, FOR_BUILD | FOR_CHECK | FOR_REPORT, "F", "a table of the skeleton", 0,
     0},
    {0},
};

static const WarningSpec warnings[] = {QUA_WARNINGS, {0}};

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
};
