// A script's part of the report: the paths that its objects take, played on the real runtime, then
// its lists, objects and models.
#include "hsp/review/diff.h"
#include "hsp/review/pictures.h"
#include "hsp/run.h"
#include "hsp/text.h"

#include <math.h>

// A page must stay small enough to open.
enum { MOST_PATHS = 120, MOST_POINTS = 600, MOST_PLOTTED_LISTS = 48, MOST_ROWS = 3000 };

typedef struct Place {
    float at[3];
} Place;

typedef struct Path {
    VEC(Place) places;
    int model;
} Path;

typedef struct Recording {
    VEC(Path) paths;
    float low[3];
    float high[3];
} Recording;

static void add_place(Arena *arena, Recording *recording, Path *path, const float *pos) {
    if (!(fabsf(pos[0]) < 1e9F && fabsf(pos[1]) < 1e9F && fabsf(pos[2]) < 1e9F)) {
        return;
    }
    VEC_PUSH(arena, &path->places, (Place){{pos[0], pos[1], pos[2]}});
    for (size_t axis = 0; axis < 3; axis++) {
        recording->low[axis] = fminf(recording->low[axis], pos[axis]);
        recording->high[axis] = fmaxf(recording->high[axis], pos[axis]);
    }
}

// The paths of all objects from `first` on.
static Recording record(Arena *arena, animc_scene *scene, int first, uint32_t frames) {
    Recording recording = {.low = {INFINITY, INFINITY, INFINITY},
                           .high = {-INFINITY, -INFINITY, -INFINITY}};
    uint8_t *paths = ARENA_ARRAY(arena, uint8_t, scene->capacity); // each id's path, plus 1
    uint32_t stride = frames / MOST_POINTS + 1;
    for (uint32_t frame = 0; frame < frames; frame++) {
        animc_scene_tick(scene);
        for (int id = animc_scene_next(scene, first - 1); id >= 0;
             id = animc_scene_next(scene, id)) {
            if (paths[id] == 0 && recording.paths.count < MOST_PATHS) {
                VEC_PUSH(arena, &recording.paths, (Path){.model = animc_scene_model(scene, id)});
                paths[id] = (uint8_t)recording.paths.count;
            }
            bool alive = animc_scene_alive(scene, id);
            if (paths[id] != 0 && (frame % stride == 0 || !alive)) {
                add_place(arena, &recording, &recording.paths.items[paths[id] - 1],
                          animc_scene_get(scene, id, ANIMC_POS));
            }
            paths[id] = alive ? paths[id] : 0;
        }
    }
    return recording;
}

static float extent(const Recording *recording, size_t axis) {
    return recording->high[axis] - recording->low[axis];
}

// Seen from the front (`down` is 1, for y) or from above (2, for z). One colour for each model.
static void add_plot(Arena *arena, const HspScript *script, const Recording *recording,
                     const char *title, size_t down, Block *block) {
    Plot plot = {.caption = str_format(arena, "%s, from %s", title,
                                       down == 1 ? "the front (x, y)" : "above (x, z)"),
                 .axes = true};
    Names series = {0};
    for (size_t i = 0; i < recording->paths.count; i++) {
        const Path *path = &recording->paths.items[i];
        Point *points = ARENA_ARRAY(arena, Point, path->places.count);
        for (size_t k = 0; k < path->places.count; k++) {
            points[k] = (Point){path->places.items[k].at[0], path->places.items[k].at[down]};
        }
        const char *name = path->model < 0 ? title : hsp_model_name(arena, script, path->model);
        bool added = false;
        if (path->places.count != 0) {
            unsigned number = names_add(arena, &series, str_of(name), &added);
            VEC_PUSH(arena, &plot.strokes,
                     (Stroke){points, path->places.count, number, added ? name : NULL});
        }
    }
    VEC_PUSH(arena, &block->plots, plot);
}

static bool moves(const Recording *recording) {
    return extent(recording, 0) > 0 || extent(recording, 1) > 0 || extent(recording, 2) > 0;
}

static void plot_opening(Arena *arena, const HspScript *script, animc_scene *scene, uint32_t frames,
                         Page *page) {
    Recording recording = record(arena, scene, ANIMC_LIGHT + 1, frames);
    if (!moves(&recording)) {
        return;
    }
    Block *block = page_add(arena, page, BLOCK_PLOTS, "Paths in the opening scene");
    block->text = str_format(
        arena, "The first %u frames, with no input from the game.%s", (unsigned)frames,
        recording.paths.count == MOST_PATHS ? " Only the first 120 objects are drawn." : "");
    if (extent(&recording, 1) > 0 || extent(&recording, 2) == 0) {
        add_plot(arena, script, &recording, "scene", 1, block);
    }
    if (extent(&recording, 2) > 0) {
        add_plot(arena, script, &recording, "scene", 2, block);
    }
}

// The opening objects stay, as targets to aim at, but stand still.
static int start_alone(const HspScript *script, animc_scene *scene, int32_t list) {
    int end = script->objects.count != 0 ? VEC_LAST(&script->objects).row.id + 1 : 0;
    int id = hsp_scene_show_list(scene, list);
    while (id >= 0 && id < end) { // a gap among them
        animc_scene_start(scene, id, ANIMC_NO_LIST, 0);
        id = hsp_scene_show_list(scene, list);
    }
    for (int other = 0; other < id; other++) {
        animc_scene_set_field(scene, other, ANIMC_FIELD_FLAG,
                              ANIMC_FLAG_ENTRY | ANIMC_FLAG_VISIBLE);
    }
    return id;
}

static void plot_lists(Arena *arena, const HspScript *script, animc_scene *scene, uint32_t frames,
                       uint32_t seed, Page *page) {
    Block *block = NULL;
    for (int32_t list = 0; (size_t)list < script->lists.count && list < MOST_PLOTTED_LISTS;
         list++) {
        animc_scene_reset(scene, seed);
        int id = start_alone(script, scene, list);
        Recording recording = record(arena, scene, id, id < 0 ? 0 : frames);
        if (!moves(&recording)) {
            continue;
        }
        if (block == NULL) {
            block = page_add(arena, page, BLOCK_PLOTS, "Paths of the lists");
            block->text = "Each list on an object of its own, which starts at the origin with "
                          "OBJ_MOVE, and what it spawns. Lists that move nothing are left out, and "
                          "so are any after the first 48.";
        }
        add_plot(arena, script, &recording, hsp_list_name(script, list),
                 extent(&recording, 2) > extent(&recording, 1) ? 2 : 1, block);
    }
}

static void add_event_row(Arena *arena, const HspScript *script, const HspList *list, size_t index,
                          Mark mark, Block *block) {
    const HspEvent *event = &list->events.items[index];
    VEC_PUSH(arena, &block->rows,
             (TreeRow){.depth = 1,
                       .text = str_format(arena, "%u: %s", (unsigned)index,
                                          hsp_event_text(arena, script, event)),
                       .detail = event->reachable ? NULL : "never reached",
                       .mark = event->reachable ? mark : MARK_DEAD});
}

static void add_list_rows(HspVersions *versions, const HspList *before, const HspList *after,
                          Block *block) {
    Arena *arena = versions->arena;
    size_t head = block->rows.count;
    bool added = versions->before != NULL && before == NULL;
    HspPairings pairings = before != NULL ? hsp_align(versions, before, after) : (HspPairings){0};
    VEC_PUSH(arena, &block->rows,
             (TreeRow){.text = after->name, .mark = added ? MARK_ADDED : MARK_NONE});
    size_t shown = 0;
    for (size_t i = 0; i < pairings.count && block->rows.count < MOST_ROWS; i++) {
        HspPairing pairing = pairings.items[i];
        block->rows.items[head].mark = pairing.same ? block->rows.items[head].mark : MARK_CHANGED;
        if (pairing.after < 0) {
            add_event_row(arena, versions->before, before, (size_t)pairing.before, MARK_REMOVED,
                          block);
        }
        for (; (int32_t)shown <= pairing.after; shown++) {
            Mark changed = pairing.before < 0 ? MARK_ADDED : MARK_CHANGED;
            add_event_row(arena, versions->after, after, shown, pairing.same ? MARK_NONE : changed,
                          block);
        }
    }
    for (; shown < after->events.count && block->rows.count < MOST_ROWS; shown++) {
        add_event_row(arena, versions->after, after, shown, MARK_NONE, block);
    }
}

static void add_lists(Arena *arena, const HspScript *script, const HspScript *old, Page *page) {
    HspVersions versions = {arena, old, script, 0};
    Names old_names = old != NULL ? hsp_list_names(arena, old) : (Names){0};
    Block *block = page_add(arena, page, BLOCK_TREE, "Event lists");
    for (size_t i = 0; i < script->lists.count && block->rows.count < MOST_ROWS; i++) {
        uint32_t before = names_find(&old_names, str_of(script->lists.items[i].name));
        add_list_rows(&versions,
                      old != NULL && before != NAME_NONE ? &old->lists.items[before] : NULL,
                      &script->lists.items[i], block);
    }
    if (block->rows.count >= MOST_ROWS) {
        block->text = "Only the first 3,000 lines are shown; animc dump prints all.";
    } else if (script->lists.count == 0) {
        block->text = "The script builds none.";
    }
}

static void add_cells(Arena *arena, Block *block, const char *name, const char *text) {
    block->columns = 2;
    VEC_PUSH(arena, &block->cells, name);
    VEC_PUSH(arena, &block->cells, text);
}

static void add_tables(Arena *arena, const HspScript *script, Page *page) {
    Block *block = page_add(arena, page, BLOCK_TABLE, "Opening scene");
    block->text = hsp_properties_text(arena, hsp_world_properties(arena, script));
    add_cells(arena, block, "object", "values other than the defaults");
    for (size_t i = 0; i < script->objects.count && i < MOST_ROWS; i++) {
        add_cells(arena, block, script->objects.items[i].name,
                  hsp_properties_text(arena, hsp_object_properties(arena, script, i)));
    }
    for (size_t i = 0; i < script->models.count && i < MOST_ROWS; i++) {
        if (i == 0) {
            block = page_add(arena, page, BLOCK_TABLE, "Models");
            add_cells(arena, block, "model", "values other than the defaults");
        }
        add_cells(arena, block, script->models.items[i].name,
                  hsp_properties_text(arena, hsp_model_properties(arena, script, i)));
    }
}

void hsp_report(Arena *arena, const HspScript *script, const HspScript *old, uint32_t frames,
                uint32_t seed, Page *page) {
    animc_scene *scene = hsp_scene_new(arena, script);
    animc_scene_reset(scene, seed);
    plot_opening(arena, script, scene, frames, page);
    plot_lists(arena, script, scene, frames, seed, page);
    if (script->lists.count != 0 && script->tables.event_count < MOST_ROWS) {
        hsp_graph(arena, script, ANIMC_NO_LIST,
                  &page_add(arena, page, BLOCK_DIAGRAM, "Flow of the lists")->diagram);
    }
    add_lists(arena, script, old, page);
    add_tables(arena, script, page);
}
