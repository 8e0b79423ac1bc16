// Loads a version, and draws it.
#include "live/play/version.h"

#include "cli/view.h"

#include <inttypes.h>
#include <string.h>

// How far back a picture looks for the start of a chain of interrupted blends.
enum { MOST_BLEND_TICKS = 10 * GRAPH_MAX_FILL };

static void open_film(PlayVersion *version, Job job) {
    View view;
    version->film = (Film){0};
    version->film_frames_played = 0;
    if (view_of_options(job, &view)) {
        version->asset.language->render(job, version->asset.loaded, NULL, &view, &version->film);
    }
}

static void prepare(PlayVersion *version) {
    Job job = version->job;
    const Language *language = version->asset.language;
    View view;
    if (language->play && view_of_options(job, &view)) {
        view.boxes = true;
        language->play(job, version->asset.loaded, &view, &version->playable);
    } else if (language->render) {
        open_film(version, job);
    }
    if (version->playable.graph) {
        version->player = graph_player(job.context->arena, version->playable.graph);
    }
    uint32_t width = 0;
    uint32_t height = 0;
    play_version_size(version, &width, &height);
    version->picture = arena_alloc(job.context->arena, (size_t)width * height, 4);
}

// A graph whose bone keys are not at hand still plays, with names in place of pictures. The files
// that the first attempt looked for stay on record, so that their arrival is noticed.
static bool load_without_art(PlayVersion *version, Job plain) {
    Context *context = version->job.context;
    if (!version->asset.language->play ||
        version->job.options->values.count == plain.options->values.count) {
        return false;
    }
    version->job.options = plain.options;
    context->diagnostics = ARENA_NEW(context->arena, Diagnostics);
    options_configure(context, plain.options);
    return asset_load(version->job, &version->asset, true);
}

PlayVersion *play_version_load(Job job, Asset asset) {
    Arena *arena = arena_create();
    PlayVersion *version = ARENA_NEW(arena, PlayVersion);
    version->job = job_for_pictures(job_apart(job, arena), asset.language);
    version->asset = asset;
    if (asset_load(version->job, &version->asset, true) || load_without_art(version, job)) {
        prepare(version);
    }
    if (diag_error_count(version->job.context) != 0) {
        version->asset.loaded = NULL;
    }
    Buf printed = buf_new(arena);
    diag_print(version->job.context, false, &printed);
    version->diagnostics = buf_text(&printed);
    return version;
}

void play_version_drop(PlayVersion *version) {
    if (version->film_arena) {
        arena_destroy(version->film_arena);
    }
    arena_destroy(version->job.context->arena);
}

void play_version_size(const PlayVersion *version, uint32_t *width, uint32_t *height) {
    const Puppet *puppet = &version->playable.puppet;
    *width = puppet->show ? puppet->width : version->film.width;
    *height = puppet->show ? puppet->height : version->film.height;
}

static void draw_puppet(PlayVersion *version, const GraphState *states, size_t tick) {
    const Puppet *puppet = &version->playable.puppet;
    size_t from = tick;
    while (from > 0 && tick - from < MOST_BLEND_TICKS &&
           graph_state_moment(version->player, &states[from]).filling) {
        from--;
    }
    for (; from <= tick; from++) {
        puppet->show(puppet->self, graph_pose(version->player, &states[from]),
                     from == tick ? version->picture : NULL);
    }
}

// False if the film cannot be opened again, as when one of its textures has just been deleted.
static bool rewind_film(PlayVersion *version) {
    Film before = version->film;
    size_t played = version->film_frames_played;
    Job job = job_apart(version->job, arena_create());
    open_film(version, job);
    if (job_has_failed(job) || version->film.width != before.width ||
        version->film.height != before.height) {
        arena_destroy(job.context->arena);
        version->film = before;
        version->film_frames_played = played;
        return false;
    }
    if (version->film_arena) {
        arena_destroy(version->film_arena);
    }
    version->film_arena = job.context->arena;
    memset(version->picture, 0, (size_t)before.width * before.height * 4);
    return true;
}

static void draw_film(PlayVersion *version, size_t tick) {
    const Film *film = &version->film;
    size_t wanted = (film->endless ? tick : tick % film->frame_count) + 1;
    if (wanted < version->film_frames_played && !rewind_film(version)) {
        return;
    }
    while (version->film_frames_played < wanted) {
        bool is_seen = ++version->film_frames_played == wanted || film->keeps_traces;
        film->next(film->self, is_seen ? version->picture : NULL);
    }
}

const uint8_t *play_version_picture(PlayVersion *version, const GraphState *states, size_t tick) {
    if (version->playable.puppet.show) {
        draw_puppet(version, states, tick);
    } else if (version->film.next) {
        draw_film(version, tick);
    }
    return version->picture;
}

bool play_has_own_event_names(const Graph *graph) {
    return graph->has_event_table || graph->version == 0;
}

const char *play_event_word(Arena *arena, const Graph *graph, uint32_t event) {
    const GraphEvent *found = graph_find_event(graph, event);
    int64_t number = 0;
    bool is_named = found && found->name && play_has_own_event_names(graph) &&
                    !str_to_integer(str_of(found->name), &number);
    return is_named ? found->name : str_format(arena, "%" PRIu32, event);
}

uint32_t play_event_number(const Graph *graph, const char *word) {
    int64_t number = 0;
    if (str_to_integer(str_of(word), &number)) {
        return number > 0 && number <= GRAPH_MAX_EVENT ? (uint32_t)number : 0;
    }
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (graph->events[i].name && strcmp(graph->events[i].name, word) == 0) {
            return graph->events[i].number;
        }
    }
    return 0;
}
