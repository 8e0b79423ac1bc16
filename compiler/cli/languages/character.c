// The row of the language table for character files.
#include "cli/languages/character.h"
#include "live/play/edit.h"

#include "character/review/lint.h"
#include "cli/command.h"
#include "cli/languages/graph_build.h"
#include "cli/languages/graph_review.h"
#include "cli/languages/moa.h"
#include "cli/languages/model.h"
#include "cli/languages/selector.h"
#include "cli/languages/sprite.h"
#include "gen/c/character/character.h"
#include "graph/review/rules/lint.h"
#include "render/performer.h"

static const char *const extensions[] = {".animc", NULL};

static const OptionSpec options[] = {
    {"--part", OPTION_CHOICE, FOR_RUN | FOR_EXPLAIN | FOR_GRAPH | FOR_DUMP | FOR_REPORT,
     "graph|model|sprites|selector", "the part of a character that is meant (default: its graph)",
     0, 0},
    {0},
};

// Those of its parts are in their own rows.
static const WarningSpec warnings[] = {
    GRAPH_RULE_WARNINGS, CHARACTER_WARNINGS, CHARACTER_LINT_WARNINGS, {0}};

static CharacterSettings read_settings(Job job, bool has_failed) {
    CharacterSettings settings = {
        .model = model_settings(job),
        .sprite = sprite_settings(job),
        .selector = selector_settings(job),
    };
    settings.has_failed = !moa_settings(job, &settings.graph) || has_failed;
    return settings;
}

// The file's encoding and warnings hold for its parts, and not for the next asset of the command.
static Character *link_and_lint(CharacterAsset *asset, const CharacterOutline *outline,
                                bool has_failed, bool lint) {
    Context *context = asset->job.context;
    const char *encoding = context->encoding;
    Diagnostics given = *context->diagnostics;
    context->encoding = option_text(asset->job.options, "--encoding", encoding);
    if (option_flag(asset->job.options, "-W")) {
        context->diagnostics->silenced = (Names){0};
        options_configure(context, asset->job.options);
    }
    asset->settings = read_settings(asset->job, has_failed);
    Character *character = character_link(context, outline, &asset->settings);
    if (character != NULL && lint) {
        character_lint(context, character);
    }
    context->encoding = encoding;
    context->diagnostics->silenced = given.silenced;
    context->diagnostics->warnings_are_errors = given.warnings_are_errors;
    return character;
}

// Of a diagnostic: the place that it, or the include that leads to it, has in the top file.
static size_t place_in(const Source *top, const Diagnostic *diagnostic) {
    Span span = diagnostic->span;
    while (span.source != top && span.origin != NULL) {
        span = span.origin->site;
    }
    return span.source == top ? span.offset : SIZE_MAX;
}

typedef struct Placed {
    size_t place;
    Diagnostic diagnostic;
} Placed;

static int compare_placed(const void *left, const void *right) {
    return COMPARE(((const Placed *)left)->place, ((const Placed *)right)->place);
}

// Each pass finds its own kind of mistake, but a reader mends a file from the top down.
static void sort_diagnostics(Context *context, const Source *top, size_t first) {
    Diagnostic *list = context->diagnostics->list.items;
    size_t count = context->diagnostics->list.count - first;
    Placed *placed = ARENA_ARRAY(context->arena, Placed, count);
    for (size_t i = 0; i < count; i++) {
        placed[i] = (Placed){place_in(top, &list[first + i]), list[first + i]};
    }
    sort_stable(context->arena, placed, count, sizeof *placed, compare_placed);
    for (size_t i = 0; i < count; i++) {
        list[first + i] = placed[i].diagnostic;
    }
}

static const void *load(Job job, const char *const *paths, size_t count, bool lint) {
    (void)count;
    const Source *source = character_source_load(job.context, paths[0], (Span){0});
    if (source == NULL) {
        return NULL;
    }
    size_t first_diagnostic = job.context->diagnostics->list.count;
    const CharacterOutline *outline = character_outline(job.context, source);
    size_t earlier_errors = diag_error_count(job.context);
    CharacterAsset *asset = ARENA_NEW(job.context->arena, CharacterAsset);
    asset->job = (Job){job.context, character_options(job, outline)};
    asset->character =
        link_and_lint(asset, outline, diag_error_count(job.context) > earlier_errors, lint);
    sort_diagnostics(job.context, source, first_diagnostic);
    return asset->character != NULL ? asset : NULL;
}

static const void *adopt(Job job, const Language *other, const void *part) {
    Character character = {.rate = CLIP_DEFAULT_RATE, .is_packed = true};
    if (other == &moa_language) {
        character.graph = character.declared_graph = part;
        character.poses = character.graph->poses;
    } else if (other == &selector_language) {
        character.selector = part;
    } else if (other == &model_language) {
        character.model = arena_copy(job.context->arena, part, 1, sizeof(Model));
    } else if (other == &sprite_language) {
        character.cells = part;
        character.sprite = character.cells->sprite;
    } else {
        return NULL;
    }
    CharacterAsset *asset = ARENA_NEW(job.context->arena, CharacterAsset);
    asset->character = arena_copy(job.context->arena, &character, 1, sizeof character);
    asset->job = job;
    return asset;
}

static void build(Job job, const void *asset, CFiles *files) {
    const Character *character = character_packed(asset);
    Job own = {job.context, ((const CharacterAsset *)asset)->job.options};
    if (character == NULL) {
        return;
    }
    if (character->graph != NULL) {
        graph_build_open(own, character->graph, files);
    } else if (character->model == NULL && character->sprite == NULL) {
        selector_language.build(own, character->selector, files);
        return;
    } else {
        c_character_open(files, character);
    }
    c_character_parts(files, character, selector_wants_shortcuts(own));
    c_header_close(files);
}

static void render(Job job, const void *asset, const Source *input, const View *view, Film *film) {
    const Character *character = character_packed(asset);
    if (character != NULL &&
        (character->sprite == NULL || !sprite_render_cell(job, character->sprite, film))) {
        film_of_character(job.context, character, input, view, film);
    }
}

// The player draws the author's own keys, so that an edit does not wait for their compression.
static void play(Job job, const void *asset, const View *view, Playable *playable) {
    CharacterAsset exact = *(const CharacterAsset *)asset;
    Character *character = exact.character;
    exact.settings.model.tolerance = (ClipTolerance){0};
    if (character->model != NULL) {
        character->model->tolerance = (ClipTolerance){0};
    }
    *playable = (Playable){.graph = character->graph,
                           .selector = character->selector,
                           .rate = character->rate,
                           .motions = character->motions};
    if (character->graph != NULL && character_packed(&exact) != NULL) {
        playable->puppet =
            graph_puppet(performer_new(job.context, performer_parts_of_character(character), view));
    }
}

const Language character_language = {
    .name = "character",
    .extensions = extensions,
    .home_encoding = CHARACTER_HOME_ENCODING,
    .options = options,
    .warnings = warnings,
    .joins_parts = true,
    .run_reads_input = true,
    .adopt = adopt,
    .load = load,
    .build = build,
    .stats = character_stats,
    .run = character_run,
    .dump = character_dump,
    .diff = character_diff,
    .graph = character_draw,
    .explain = character_explain,
    .explain_input = character_explain_input,
    .explain_usage = GRAPH_EXPLAIN_USAGE,
    .report = character_report,
    .render = render,
    .play = play,
    .editor = &character_editor,
};
