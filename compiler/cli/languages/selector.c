// Animation selectors (.set, .inc) as the commands see them.
#include "cli/languages/selector.h"

#include "cli/assets.h"
#include "cli/languages/selector_review.h"
#include "gen/c/selector/emit.h"
#include "selector/review/costs.h"
#include "selector/review/lint.h"
#include "selector/text.h"
#include "selector/trace.h"

SelectorOptions selector_settings(Job job) {
    Words roots = option_list(job.context->arena, job.options, "-I");
    return (SelectorOptions){.gem = {.roots = roots.items,
                                     .root_count = roots.count,
                                     .mode = option_text(job.options, "--mode", NULL)},
                             .conditions_path = option_text(job.options, "--conditions", NULL),
                             .clips_path = option_text(job.options, "--clips", NULL)};
}

bool selector_wants_shortcuts(Job job) {
    Str dispatch = str_of(option_text(job.options, "--dispatch", "auto"));
    return str_is(dispatch, "auto") || str_is(dispatch, "table");
}

static bool is_foreign(Job job, const char *path) {
    Job apart = job_apart(job, arena_create());
    bool is_other = selector_is_other_gem_file(apart.context, path, selector_settings(apart).gem);
    arena_destroy(apart.context->arena);
    return is_other;
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    SelectorOptions options = selector_settings(job);
    const Selector *selector = selector_load(job.context, paths, count, &options);
    if (selector != NULL && lint) {
        selector_lint(job.context, selector);
    }
    return selector;
}

static void build(Job job, const void *asset, CFiles *files) {
    const SelectorLayout *layout = selector_layout(job.context->arena, asset);
    selector_emit_files(layout, selector_wants_shortcuts(job), files);
    if (files->wants_harness) {
        selector_emit_harness(layout, DEFAULT_SEED, files);
    }
}

static void stats(Job job, const void *asset, Costs *costs) {
    selector_costs(job.context->arena, selector_layout(job.context->arena, asset), costs);
}

static void run(Job job, const void *asset, const Source *input, Stream *out) {
    const Selector *selector = asset;
    Arena *arena = job.context->arena;
    // A first reading finds every faulty line, so that no trace is left half printed.
    Actor actor = actor_new(arena, selector, 0);
    Call call;
    for (TraceReader *reader = trace_reader_new(job.context, selector, input);
         trace_next_call(reader, &actor, &call);) {
    }
    if (diag_error_count(job.context) > 0) {
        return;
    }
    actor =
        actor_new(arena, selector, (uint32_t)option_integer(job.options, "--seed", DEFAULT_SEED));
    TraceReader *reader = trace_reader_new(context_new(arena), selector, input);
    while (trace_next_call(reader, &actor, &call) && stream_drain(out)) {
        Rules rules = selector->requests.items[call.request].resolved;
        uint32_t result = selector_evaluate(selector, rules, call.facts, &actor, NULL);
        buf_append(&out->buf, call.name);
        buf_char(&out->buf, '\t');
        buf_put(&out->buf, result_text(selector, result));
        buf_char(&out->buf, '\n');
    }
}

static void dump(Job job, const void *asset, DumpFormat format, Buf *out) {
    const SelectorLayout *layout = selector_layout(job.context->arena, asset);
    if (format == DUMP_JSON) {
        selector_dump_json(layout, out);
    } else {
        selector_dump_text(layout, out);
    }
}

static const char *const extensions[] = {".set", ".inc", NULL};

static const OptionSpec options[] = {
    {"--conditions", OPTION_PATH, FOR_ASSETS, "F",
     "more predicates and values; any other is then an error", 0, 0},
    {"--mode", OPTION_TEXT, FOR_ASSETS, "NAME", "the game mode that (mod ...) tests", 0, 0},
    {"--animation", OPTION_TEXT, FOR_EXPLAIN, "NAME", "list the rules that give this animation", 0,
     0},
    {0},
};

static const WarningSpec warnings[] = {
    GEM_WARNINGS, SELECTOR_LOAD_WARNINGS, SELECTOR_LINT_WARNINGS, {0}};

static void play(Job job, const void *asset, const View *view, Playable *playable) {
    (void)job;
    (void)view;
    playable->selector = asset;
}

const Language selector_language = {
    .name = "selector",
    .extensions = extensions,
    .fragment_extension = ".inc",
    .home_encoding = GEM_HOME_ENCODING,
    .options = options,
    .warnings = warnings,
    .merges = true,
    .run_reads_input = true,
    .is_foreign = is_foreign,
    .load = load,
    .build = build,
    .stats = stats,
    .run = run,
    .dump = dump,
    .expand = selector_expand,
    .diff = selector_diff,
    .graph = selector_graph,
    .explain = selector_explain,
    .explain_input = selector_explain_input,
    .explain_usage = SELECTOR_EXPLAIN_USAGE,
    .report = selector_report,
    .play = play,
};
