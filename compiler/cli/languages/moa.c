// Motion graphs (.moa) as the commands see them. The asset is a MoaGraph.
#include "cli/language.h"
#include "gen/moa/dump.h"
#include "moa/lint.h"
#include "moa/load.h"

#include <string.h>

#define FOR_POSES (FOR_BUILD | FOR_CHECK | FOR_REPORT)

static const char *const extensions[] = {".moa", NULL};

static const OptionSpec options[] = {
    {"--fill", OPTION_INTEGER, FOR_ASSETS, "N",
     "frames of a fill-up (default: the file's #FULENG, else 10)", 1, MOA_MAX_FILL},
    {"--frame-limit", OPTION_CHOICE, FOR_ASSETS, "inclusive|exclusive",
     "whether a limited branch is open on its limit frame (default: inclusive)", 0, 0},
    {"--events", OPTION_PATH, FOR_ASSETS, "F", "a table that names a graph's events", 0, 0},
    {"--poses", OPTION_FLAG, FOR_POSES, NULL, "compile a graph's bone keys in", 0, 0},
    {"--bones", OPTION_PATH, FOR_POSES, "F", "a table of the skeleton, for --poses", 0, 0},
    {NULL, OPTION_FLAG, 0, NULL, NULL, 0, 0},
};

// False if a side file is at fault.
static bool read_settings(Job job, MoaSettings *settings) {
    const char *clips = option_text(job.options, "--clips", NULL);
    const char *events = option_text(job.options, "--events", NULL);
    const char *bones = option_text(job.options, "--bones", NULL);
    *settings = (MoaSettings){
        .fill = (uint32_t)option_integer(job.options, "--fill", 0),
        .exclusive = strcmp(option_text(job.options, "--frame-limit", ""), "exclusive") == 0,
        .poses = option_flag(job.options, "--poses"),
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
    if (bones != NULL && settings->poses) {
        settings->bones = bone_table_load(job.context, bones, MOA_HOME_ENCODING);
        valid &= settings->bones != NULL;
    }
    return valid;
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    MoaSettings settings;
    bool valid = read_settings(job, &settings);
    const MoaGraph *graph = moa_load(job.context, paths[0], &settings);
    if (graph == NULL || !valid) {
        return NULL;
    }
    if (lint) {
        moa_lint(job.context, graph);
    }
    return graph;
}

static void dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    (void)job;
    (format == DUMP_JSON ? moa_dump_json : moa_dump_text)(asset, out);
}

const Language moa_language = {
    .name = "motion graph",
    .extensions = extensions,
    .home_encoding = MOA_HOME_ENCODING,
    .options = options,
    .warnings = moa_warnings,
    .run_reads_input = true,
    .load = load,
    .dump = dump,
};
