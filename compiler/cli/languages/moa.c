// Motion graphs (.moa) as the commands see them. The asset is a MoaAsset.
#include "cli/languages/moa.h"
#include "live/play/edit.h"

#include "cli/languages/clip_options.h"
#include "cli/languages/graph_build.h"
#include "cli/languages/graph_review.h"
#include "clip/poses.h"
#include "formats/qua/qua.h"
#include "gen/c/clip/poses.h"
#include "render/performer.h"

#include <string.h>

#define FOR_POSES (FOR_BUILD | FOR_REVIEWS | FOR_RENDER | FOR_PLAY | FOR_CONVERT)

static const char *const extensions[] = {".moa", NULL};

static const OptionSpec options[] = {
    {"--fill", OPTION_INTEGER, FOR_ASSETS, "N",
     "frames of a fill-up (default: the file's #FULENG, else 10)", 1, GRAPH_MAX_FILL},
    {"--frame-limit", OPTION_CHOICE, FOR_ASSETS, "inclusive|exclusive",
     "whether a limited branch is open on its limit frame (default: inclusive)", 0, 0},
    {"--events", OPTION_PATH, FOR_ASSETS, "F", "a table that names a graph's events", 0, 0},
    {"--poses", OPTION_FLAG, FOR_POSES, NULL, "compile a graph's bone keys in", 0, 0},
    {"--bones", OPTION_PATH, FOR_POSES, "F", "a table of the skeleton, for --poses", 0, 0},
    CLIP_OPTIONS,
    GRAPH_REVIEW_OPTIONS,
    {NULL, OPTION_FLAG, 0, NULL, NULL, 0, 0},
};

static const WarningSpec warnings[] = {
    {"hidden-branch", "a branch never fires, because a common branch or another row wins", false},
    {"empty-window", "a branch is open on no frame", false},
    {"event-zero", "a branch has event 0, which matches nothing", false},
    {"hidden-common", "a motion's common event already leads to an earlier motion", false},
    {"unreachable-motion", "no events lead to a motion", false},
    {"no-way-back", "no events lead from a motion back to idle", false},
    {"useless-forbid", "a forbidden event has no common branch", false},
    {"long-fill", "the fill-up is longer than a motion that it leads to", false},
    {"unused-clip", "nothing uses a row of --clips", false},
    {"unknown-length", "convert finds neither a motion's file nor its row in --clips", false},
    {"first-clip", "a row's file has several clips, and none has the motion's name", false},
    {"original-differs", "the original player would read the text in another way", false},
    {"ignored-text", "an unknown chunk, or a row outside every chunk, is ignored", false},
    {"extra-columns", "a row has more numbers than the file's version reads", false},
    {"odd-separator", "more than commas and blanks stand between two columns", false},
    GRAPH_BUILD_WARNINGS,
    CLIP_WARNINGS,
    QUA_READER_WARNINGS,
    {NULL, NULL, false},
};

bool moa_settings(Job job, MoaSettings *settings) {
    const char *clips = option_text(job.options, "--clips", NULL);
    const char *events = option_text(job.options, "--events", NULL);
    const char *bones = option_text(job.options, "--bones", NULL);
    *settings = (MoaSettings){
        .fill = (uint32_t)option_integer(job.options, "--fill", 0),
        .exclusive = strcmp(option_text(job.options, "--frame-limit", ""), "exclusive") == 0,
        .poses = option_flag(job.options, "--poses"),
        .tolerance = clip_tolerance(job),
    };
    bool valid = true;
    if (clips != NULL) {
        settings->clips = clip_table_load(job.context, clips, MOA_HOME_ENCODING);
        settings->clips_failed = settings->clips == NULL;
        valid &= settings->clips != NULL;
    }
    if (events != NULL) {
        settings->events = event_table_load(job.context, events, MOA_HOME_ENCODING);
        valid &= settings->events != NULL;
    }
    if (bones != NULL) {
        settings->bones = bone_table_load(job.context, bones, MOA_HOME_ENCODING);
        valid &= settings->bones != NULL;
    }
    return valid;
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    MoaSettings settings;
    bool valid = moa_settings(job, &settings);
    const Graph *graph = moa_load(job.context, paths[0], &settings);
    if (graph == NULL || !valid) {
        return NULL;
    }
    if (lint) {
        graph_lint(job.context, (ReviewedGraph){graph, NULL});
    }
    return arena_copy(job.context->arena, &(MoaAsset){*graph, job}, 1, sizeof(MoaAsset));
}

static void build(Job job, const void *asset, CFiles *files) {
    const Graph *graph = asset;
    graph_build_open(job, graph, files);
    if (graph->poses != NULL) {
        const char **ids = ARENA_ARRAY(job.context->arena, const char *, graph->motion_count);
        for (uint32_t i = 0; i < graph->motion_count; i++) {
            ids[i] = graph->motions[i].id;
        }
        c_poses_graph(files, graph->poses, ids);
    }
    c_header_close(files);
}

static GraphVersion version_of(const MoaAsset *asset) {
    return (GraphVersion){{&asset->graph, NULL}, asset->job, asset->graph.poses};
}

static void diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    GraphVersion before = version_of(old_asset);
    GraphVersion after = version_of(new_asset);
    graph_diff(job.context->arena, before.reviewed, after.reviewed, changes);
    graph_diff_keys(job, before, after, changes);
}

static void draw(Job job, const void *asset, Diagram *diagram) {
    graph_draw(job, (ReviewedGraph){asset, NULL}, diagram);
}

static void report(Job job, const void *asset, const void *old_asset, const Source *input,
                   Page *page) {
    graph_write_report(job, (ReviewedGraph){asset, NULL}, (ReviewedGraph){old_asset, NULL}, input,
                       page);
}

static void play(Job job, const void *asset, const View *view, Playable *playable) {
    *playable = (Playable){.graph = asset};
    playable->puppet =
        graph_puppet(performer_new(job.context, performer_parts_of_graph(asset), view));
}

static void render(Job job, const void *asset, const Source *input, const View *view, Film *film) {
    film_of_performer(job.context, performer_parts_of_graph(asset), input, view, film);
}

const Language moa_language = {
    .name = "motion graph",
    .extensions = extensions,
    .home_encoding = MOA_HOME_ENCODING,
    .options = options,
    .warnings = warnings,
    .run_reads_input = true,
    .load = load,
    .build = build,
    .stats = graph_stats,
    .run = graph_run_in_detail,
    .dump = graph_dump,
    .diff = diff,
    .graph = draw,
    .explain = graph_explain_words,
    .explain_input = graph_explain_trace,
    .explain_usage = GRAPH_EXPLAIN_USAGE,
    .report = report,
    .render = render,
    .play = play,
    .editor = &moa_editor,
};
