// HGIMG3 scripts (.hsp) as the commands see them. The asset is an HspScript.
#include "cli/language.h"
#include "cli/languages/textures.h"
#include "gen/c/scene/script.h"
#include "gen/dump/scene.h"
#include "hsp/front/token.h"
#include "hsp/review/diff.h"
#include "hsp/review/pictures.h"
#include "hsp/run.h"
#include "render/scene.h"

#include <string.h>

enum { REPORT_FRAMES = 300, MOST_REPORT_FRAMES = 100000 };

static const char *const extensions[] = {".hsp", NULL};

static const OptionSpec options[] = {
    {"--objects", OPTION_INTEGER, FOR_ASSETS, "N",
     "the size of a script's object pool (default: its SYSREQ_MAXOBJ, else 512)", 2,
     ANIMC_SCENE_MAX_OBJECTS},
    {"--models", OPTION_FLAG, FOR_ASSETS, NULL,
     "compile in the .x files that a script names with addxfile and addxanim", 0, 0},
    {"--draw", OPTION_FLAG, FOR_ASSETS, NULL,
     "also compile what a script's scene looks like, with its models and textures", 0, 0},
    TEXTURES_OPTION,
    {"--lean", OPTION_FLAG, FOR_BUILD | FOR_REVIEWS, NULL,
     "give a script's objects only the groups, slots and parts that it uses", 0, 0},
    {"--keep", OPTION_TEXT, FOR_BUILD | FOR_REVIEWS, "PARTS",
     "as --lean, with these parts too, such as ang,efx,slot1", 0, 0},
    {"--axes", OPTION_CHOICE, FOR_BUILD | FOR_CHECK | FOR_DUMP | FOR_DIFF | FOR_REPORT,
     "source|right-y-up", "keep a model's own axes, or make them right-handed with Y up", 0, 0},
    {"--frames", OPTION_INTEGER, FOR_RUN, "N", "frames of a script to run (default: 60)", 0,
     UINT32_MAX},
    {"--frames", OPTION_INTEGER, FOR_REPORT, "N", "frames of a script to plot (default: 300)", 0,
     MOST_REPORT_FRAMES},
    {"--object", OPTION_TEXT, FOR_RUN, "NAME",
     "the object to follow (default: the first that the script registers)", 0, 0},
    {"--list", OPTION_TEXT, FOR_RUN, "NAME", "follow a new object that runs this event list", 0, 0},
    {"--all", OPTION_FLAG, FOR_RUN, NULL, "print every object of the scene, to the last bit", 0, 0},
    {0},
};

static uint32_t seed_of(Job job) {
    return (uint32_t)option_integer(job.options, "--seed", DEFAULT_SEED);
}

// A script with very many events is mostly generated data. It keeps the form in which an edit
// changes the fewest lines, unless --dispatch asks for code.
static void choose_form(Job job, HspScript *script) {
    enum { MOST_ROWS_TO_COMPILE = 1024 };
    Str dispatch = str_of(option_text(job.options, "--dispatch", "auto"));
    const char *kept = option_text(job.options, "--keep", NULL);
    if (str_is(dispatch, "auto") && script->tables.event_count <= MOST_ROWS_TO_COMPILE) {
        (void)hsp_compile_lists(job.context->arena, script);
    } else if (str_is(dispatch, "switch") && !hsp_compile_lists(job.context->arena, script)) {
        diag_warning(job.context, script->start, "interpreted",
                     "the lists are interpreted: they have more than 255 kinds of frame, or more "
                     "than 4,096 events in those");
    }
    if (kept != NULL || option_flag(job.options, "--lean")) {
        script->holds =
            hsp_parts_in_use(script, kept != NULL ? hsp_parse_parts(job.context, kept) : 0);
    }
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    Words folders = option_list(job.context->arena, job.options, "-I");
    HspSettings settings = {
        .folders = folders.items,
        .folder_count = folders.count,
        .capacity = (uint32_t)option_integer(job.options, "--objects", 0),
        .models = option_flag(job.options, "--models"),
        .draw = option_flag(job.options, "--draw"),
        .textures = textures_option(job.options, ANIMC_TEXTURE_NONE),
        .right_y_up = strcmp(option_text(job.options, "--axes", ""), "right-y-up") == 0,
    };
    HspScript *script = hsp_load(job.context, paths[0], &settings);
    if (script != NULL) {
        choose_form(job, script);
    }
    if (script != NULL && lint) {
        hsp_lint(job.context, script);
    }
    return script;
}

static void build(Job job, const void *asset, CFiles *files) {
    HspScript script = *(const HspScript *)asset;
    hsp_find_formers(job.context, &script);
    c_script(job.context->arena, files, &script);
}

static void stats(Job job, const void *asset, Costs *costs) {
    c_script_costs(job.context->arena, asset, costs);
}

static void run(Job job, const void *asset, const Source *input, Stream *out) {
    (void)input;
    HspRun settings = {
        .object = option_text(job.options, "--object", NULL),
        .list = option_text(job.options, "--list", NULL),
        .all = option_flag(job.options, "--all"),
        .frames = (uint32_t)option_integer(job.options, "--frames", HSP_DEFAULT_FRAMES),
        .seed = seed_of(job),
    };
    hsp_trace(job.context, asset, &settings, out);
}

static void dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    (void)job;
    (format == DUMP_JSON ? hsp_dump_json : hsp_dump_text)(asset, out);
}

static void diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    hsp_diff(job.context->arena, old_asset, new_asset, seed_of(job), changes);
}

static void graph(Job job, const void *asset, Diagram *diagram) {
    const char *name = option_text(job.options, "--focus", NULL);
    int32_t focus = name != NULL ? hsp_find_list(job.context, asset, name) : ANIMC_NO_LIST;
    hsp_graph(job.context->arena, asset, focus, diagram);
}

static void report(Job job, const void *asset, const void *old_asset, const Source *input,
                   Page *page) {
    (void)input;
    uint32_t frames = (uint32_t)option_integer(job.options, "--frames", REPORT_FRAMES);
    hsp_report(job.context->arena, asset, old_asset, frames, seed_of(job), page);
    pictures_of_scene(job.context, asset, old_asset, frames, seed_of(job), page);
}

static void render(Job job, const void *asset, const Source *input, const View *view, Film *film) {
    (void)input;
    film_of_scene(job.context, asset, seed_of(job), view, film);
}

const Language hsp_language = {
    .name = "script",
    .extensions = extensions,
    .home_encoding = HSP_HOME_ENCODING,
    .options = options,
    .warnings = hsp_warnings,
    .load = load,
    .build = build,
    .stats = stats,
    .run = run,
    .dump = dump,
    .diff = diff,
    .graph = graph,
    .report = report,
    .render = render,
};
