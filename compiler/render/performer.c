#include "render/performer.h"

#include "clip/play.h"
#include "graph/trace.h"
#include "render/films.h"
#include "render/flat.h"
#include "render/portrait.h"

// The poses that frame a performer are spread over its motions, with a few of each at the most.
enum { FRAMING_POSES = 400, MOST_POSES_OF_A_MOTION = 17 };

struct Performer {
    Arena *arena;
    PerformerParts parts;
    bool shows_boxes;

    // With bones.
    Rig *rig;
    Portrait *portrait;
    Figure *figure;
    animc_shown look_shown;
    float *look_from;

    // With sprites.
    Flat *flat;
};

PerformerParts performer_parts_of_graph(const Graph *graph) {
    return (PerformerParts){.graph = graph, .rate = FILM_RATE, .poses = graph->poses};
}

PerformerParts performer_parts_of_character(const Character *character) {
    return (PerformerParts){character->graph,  character->rate,   character->model,
                            character->poses,  character->sprite, character->cells,
                            character->motions};
}

// A character that has both is drawn as its bones, unless no motion moves them.
static bool prefers_sprite(const PerformerParts *parts) {
    for (uint32_t i = 0; parts->sprite && parts->poses && i < parts->graph->motion_count; i++) {
        if (parts->motions[i].clip && !parts->motions[i].clip->is_sprite) {
            return false;
        }
    }
    return parts->sprite != NULL;
}

static Performer *start_performer(Context *context, PerformerParts parts, const View *view) {
    Arena *arena = context->arena;
    Performer *performer = ARENA_NEW(arena, Performer);
    *performer = (Performer){.arena = arena, .parts = parts, .shows_boxes = view->boxes};
    if (prefers_sprite(&parts)) {
        performer->flat = flat_new(arena, parts.sprite, parts.cells, view);
    } else if (parts.poses) {
        performer->rig = rig_new(context, parts.model, parts.poses);
        performer->portrait = portrait_new(arena, view);
        performer->figure = figure_new(arena, parts.poses);
        performer->figure->bones = performer->rig->bones;
        performer->look_from =
            ARENA_ARRAY(arena, float, parts.model ? parts.model->extras.look_size : 0);
    }
    return performer->flat || performer->rig ? performer : NULL;
}

static Rect area_of(const GraphBox *box) {
    return (Rect){box->x, box->y, box->w, box->h};
}

// Rectangles go with sprites, and spheres with bones.
static void gather_boxes(Performer *performer, const GraphMotion *motion, uint32_t frame) {
    if (performer->flat) {
        performer->flat->boxes.count = 0;
    } else {
        performer->rig->spheres.count = 0;
    }
    for (uint32_t i = 0; performer->shows_boxes && i < motion->box_count; i++) {
        const GraphBox *box = &motion->boxes[i];
        bool is_on = box->first <= frame && frame <= box->last;
        if (is_on && performer->flat && !box->bone_name) {
            VEC_PUSH(performer->arena, &performer->flat->boxes, (FlatBox){area_of(box), box->kind});
        } else if (is_on && performer->rig && box->bone_name) {
            VEC_PUSH(performer->arena, &performer->rig->spheres,
                     (RigSphere){box->bone, box->radius, box->kind});
        }
    }
}

static void include_motion(Performer *performer, uint32_t number, size_t moments) {
    const GraphMotion *motion = &performer->parts.graph->motions[number];
    if (performer->flat) {
        const uint32_t *cells = performer->parts.motions[number].cells;
        for (uint32_t frame = 0; cells && frame < motion->frames; frame++) {
            flat_include_frame(performer->flat, cells[frame]);
        }
        for (uint32_t i = 0; performer->shows_boxes && i < motion->box_count; i++) {
            flat_include_area(performer->flat, area_of(&motion->boxes[i]));
        }
        return;
    }
    for (size_t i = 0; i < moments; i++) {
        uint32_t frame = (uint32_t)(moments > 1 ? i * (motion->frames - 1) / (moments - 1) : 0);
        rig_sample(performer->rig, number, (float)frame);
        gather_boxes(performer, motion, frame);
        portrait_include(performer->portrait, performer->rig);
    }
}

// `wanted` says which motions must fit; NULL stands for all.
static void frame_performer(Performer *performer, const bool *wanted) {
    const Graph *graph = performer->parts.graph;
    size_t count = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        count += !wanted || wanted[i];
    }
    size_t moments = FRAMING_POSES / (count + 1) + 1;
    moments = moments < MOST_POSES_OF_A_MOTION ? moments : MOST_POSES_OF_A_MOTION;
    size_t stride = performer->flat ? 1 : count / FRAMING_POSES + 1;
    size_t seen = 0;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        if ((!wanted || wanted[i]) && seen++ % stride == 0) {
            include_motion(performer, i, moments);
        }
    }
    if (performer->flat) {
        flat_open(performer->flat);
    }
}

Performer *performer_new(Context *context, PerformerParts parts, const View *view) {
    Performer *performer = start_performer(context, parts, view);
    if (performer && performer->portrait) {
        include_motion(performer, parts.graph->idle, MOST_POSES_OF_A_MOTION);
        portrait_limit_growth(performer->portrait);
    }
    if (performer) {
        frame_performer(performer, NULL);
    }
    return performer;
}

static const Canvas *canvas_of(const Performer *performer) {
    return performer->flat ? performer->flat->canvas : performer->portrait->canvas;
}

uint32_t performer_width(const Performer *performer) {
    return canvas_of(performer)->width;
}

uint32_t performer_height(const Performer *performer) {
    return canvas_of(performer)->height;
}

void performer_show(void *self, animc_pose pose, uint8_t *rgba) {
    Performer *performer = self;
    const GraphMotion *motion = &performer->parts.graph->motions[pose.motion];
    gather_boxes(performer, motion, pose.frame);
    if (performer->flat) {
        const uint32_t *cells = performer->parts.motions[pose.motion].cells;
        performer->flat->frame = cells ? cells[pose.frame] : NAME_NONE;
        if (rgba) {
            flat_paint(performer->flat, rgba);
        }
        return;
    }
    figure_animate(performer->figure, pose, motion->frames, 0);
    if (performer->rig->model) {
        animc_look_follow(&performer->rig->model->extras, &performer->figure->playhead, 0,
                          &performer->look_shown, performer->look_from, performer->rig->look);
    }
    if (rgba) {
        portrait_paint(performer->portrait, performer->rig, rgba);
    }
}

// ---- Films ----

// An input of more ticks than this is cut short. It is beyond the largest --frame.
enum { MOST_TICKS = 10000001 };

// A place in an input, with the state that the ticks so far have led to.
typedef struct Playback {
    const GraphPlayer *player;
    GraphSteps steps;
    GraphState state;
    size_t step;
    uint32_t used; // ticks of that step
} Playback;

static bool playback_has_more(Playback *playback) {
    while (playback->step < playback->steps.count &&
           playback->used >= playback->steps.items[playback->step].count) {
        playback->step++;
        playback->used = 0;
    }
    return playback->step < playback->steps.count;
}

static animc_pose playback_tick(Playback *playback) {
    if (playback_has_more(playback)) {
        const GraphStep *step = &playback->steps.items[playback->step];
        graph_tick(playback->player, &playback->state, step->event, step->flags);
        playback->used++;
    }
    return graph_pose(playback->player, &playback->state);
}

typedef struct PerformerFilm {
    Performer *performer;
    Playback playback; // it has no player where one motion is shown
    animc_pose pose;
} PerformerFilm;

static void next_of_performer(void *self, uint8_t *rgba) {
    PerformerFilm *film = self;
    if (film->playback.player) {
        performer_show(film->performer, playback_tick(&film->playback), rgba);
        return;
    }
    performer_show(film->performer, film->pose, rgba);
    if (film->pose.frame + 1 < film->performer->parts.graph->motions[film->pose.motion].frames) {
        film->pose.fill_frame = ++film->pose.frame;
    }
}

// Marks the motions that the film shows, and returns its length: 0 after an error.
static size_t plan_film(Context *context, const Source *input, const View *view,
                        PerformerFilm *film, bool *shown) {
    const Graph *graph = film->performer->parts.graph;
    if (!input) {
        uint32_t motion =
            film_choose_clip(context, view, &graph->motion_names, "motion", graph->idle);
        if (motion == NAME_NONE) {
            return 0;
        }
        film->pose.motion = motion;
        shown[motion] = true;
        return graph->motions[motion].frames;
    }
    if (view->clip) {
        diag_trouble(context, "usage", "give --clip or --input, but not both");
        return 0;
    }
    if (!graph_read_steps(context, graph, input, &film->playback.steps)) {
        return 0;
    }
    film->playback.player = graph_player(context->arena, graph);
    film->playback.state = graph_start(film->playback.player);
    size_t ticks = 0;
    for (Playback trial = film->playback; ticks < MOST_TICKS && playback_has_more(&trial);
         ticks++) {
        shown[playback_tick(&trial).motion] = true;
    }
    if (ticks == 0) {
        diag_trouble(context, "usage", "the input has no tick, so there is nothing to draw");
    }
    return ticks;
}

void film_of_performer(Context *context, PerformerParts parts, const Source *input,
                       const View *view, Film *film) {
    PerformerFilm *self = ARENA_NEW(context->arena, PerformerFilm);
    self->performer = start_performer(context, parts, view);
    if (!self->performer) {
        diag_trouble(context, "usage", "there is nothing to draw: no model, sprites or bone keys");
        return;
    }
    bool *shown = ARENA_ARRAY(context->arena, bool, parts.graph->motion_count);
    size_t frames = plan_film(context, input, view, self, shown);
    if (frames == 0) {
        return;
    }
    frame_performer(self->performer, shown);
    *film = (Film){.width = performer_width(self->performer),
                   .height = performer_height(self->performer),
                   .frame_count = frames,
                   .ends_on_still = input != NULL,
                   .frame_milliseconds = 1000.0 / parts.rate,
                   .next = next_of_performer,
                   .self = self};
}

void film_of_character(Context *context, const Character *character, const Source *input,
                       const View *view, Film *film) {
    if (character->graph) {
        film_of_performer(context, performer_parts_of_character(character), input, view, film);
    } else if (input) {
        diag_trouble(context, "usage",
                     "only a character with motions can be drawn playing an --input");
    } else if (character->model) {
        film_of_clips(context, character->model, character->model->packed, view, film);
    } else if (character->sprite) {
        film_of_sprite(context, character->sprite, character->cells, view, film);
    } else {
        diag_trouble(context, "usage", "there is nothing to draw: no model, sprites or bone keys");
    }
}
