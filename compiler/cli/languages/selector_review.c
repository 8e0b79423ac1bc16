// Joins `dump --expand`, `diff`, `graph`, `explain` and `report` to the selector's passes.
#include "cli/languages/selector_review.h"

#include "cli/languages/selector.h"
#include "gen/dump/gem.h"
#include "selector/review/diff.h"
#include "selector/review/review.h"

#include <string.h>

void selector_expand(Job job, const char *path, Buf *out) {
    GemOptions options = selector_settings(job).gem;
    options.expand_only = true;
    const GemNode *root = gem_load(job.context, path, &options);
    if (root != NULL) {
        gem_print(root, out);
    }
}

void selector_diff(Job job, const void *old_asset, const void *new_asset, Changes *changes) {
    selector_compare(job.context->arena, old_asset, new_asset, DEFAULT_SEED, changes);
}

// In an actor of several files, a request's name may leave out its file.
static bool is_named(const char *key, const char *name) {
    const char *slash = strchr(key, '/');
    return strcmp(key, name) == 0 || (slash != NULL && strcmp(slash + 1, name) == 0);
}

void selector_graph(Job job, const void *asset, Diagram *diagram) {
    Arena *arena = job.context->arena;
    const Selector *selector = asset;
    Outline outline = selector_outline(arena, selector, NULL);
    const char *focus = option_text(job.options, "--focus", NULL);
    for (size_t at = 0; at < outline.count; at = outline_end(&outline, at)) {
        if (focus == NULL || is_named(outline.items[at].text, focus)) {
            review_draw(arena, &outline, at, diagram);
        }
    }
    if (focus != NULL && diagram->nodes.count == 0) {
        diag_trouble(job.context, "usage", "--focus: the selector has no request '%s'", focus);
        diag_suggest(job.context, &selector->short_names, str_of(focus));
    }
}

static Actor seeded_actor(Job job, const Selector *selector) {
    uint32_t seed = (uint32_t)option_integer(job.options, "--seed", DEFAULT_SEED);
    return actor_new(job.context->arena, selector, seed);
}

// Returns how many calls the input makes.
static size_t explain_calls(Job job, const Selector *selector, const Source *input, Buf *out) {
    TraceReader *reader = trace_reader_new(job.context, selector, input);
    Actor actor = seeded_actor(job, selector);
    size_t calls = 0;
    for (Call call; trace_next_call(reader, &actor, &call); calls++) {
        Explanation explanation =
            selector_explain_call(job.context->arena, selector, &call, &actor);
        buf_put(out, calls > 0 ? "\n" : "");
        review_print_explanation(selector, &call, &explanation, out);
    }
    return calls;
}

void selector_explain_input(Job job, const void *asset, const Source *input, Buf *out) {
    if (option_flag(job.options, "--animation")) {
        diag_trouble(job.context, "usage", "give explain either --animation or --input, not both");
    } else {
        explain_calls(job, asset, input, out);
    }
}

static void explain_animation(Context *context, const Selector *selector, const char *name,
                              Buf *out) {
    uint32_t animation = names_find(&selector->animations, str_of(name));
    if (animation == NAME_NONE) {
        diag_trouble(context, "usage", "no rule of the selector names the animation '%s'", name);
        diag_suggest(context, &selector->animations, str_of(name));
        return;
    }
    review_print_uses(selector, animation, selector_find_uses(context->arena, selector, animation),
                      out);
}

static void explain_words(Job job, const Selector *selector, const char *const *words, size_t count,
                          Buf *out) {
    Context *context = job.context;
    const char *input = selector_input_of_words(context->arena, selector, words, count);
    const Source *source = source_decode(context, "<command line>", str_of(input),
                                         (TextRules){.home_encoding = GEM_HOME_ENCODING});
    size_t calls = source != NULL ? explain_calls(job, selector, source, out) : 0;
    if (diag_error_count(context) > 0) {
        context->diagnostics->trouble = true;
    } else if (calls == 0) {
        diag_trouble(context, "usage", "explain needs a request: animc explain FILE %s",
                     SELECTOR_EXPLAIN_USAGE);
    }
}

static bool names_only_an_animation(const Selector *selector, Str word) {
    return names_find(&selector->animations, word) != NAME_NONE &&
           names_find(&selector->short_names, word) == NAME_NONE &&
           names_find(&selector->request_keys, word) == NAME_NONE;
}

void selector_explain(Job job, const void *asset, const char *const *words, size_t count,
                      Buf *out) {
    const char *animation = option_text(job.options, "--animation", NULL);
    if (animation != NULL && count > 0) {
        diag_trouble(job.context, "usage",
                     "give explain either --animation or a request, not both");
    } else if (animation != NULL) {
        explain_animation(job.context, asset, animation, out);
    } else if (count == 1 && names_only_an_animation(asset, str_of(words[0]))) {
        explain_animation(job.context, asset, words[0], out);
    } else {
        explain_words(job, asset, words, count, out);
    }
}

void selector_report(Job job, const void *asset, const void *old_asset, const Source *input,
                     Page *page) {
    Arena *arena = job.context->arena;
    const Selector *selector = asset;
    if (input != NULL) {
        Block *timeline = page_add(arena, page, BLOCK_TIMELINE, "Timeline");
        timeline->text = "One step for each call of the input, and one lane for each result.";
        TraceReader *reader = trace_reader_new(job.context, selector, input);
        Actor actor = seeded_actor(job, selector);
        for (Call call; trace_next_call(reader, &actor, &call);) {
            Rules rules = selector->requests.items[call.request].resolved;
            uint32_t result = selector_evaluate(selector, rules, call.facts, &actor, NULL);
            review_add_call(arena, selector, &call, result, timeline);
        }
    }
    Outline outline = selector_outline(arena, selector, old_asset);
    review_add_trees(arena, &outline, page);
}
