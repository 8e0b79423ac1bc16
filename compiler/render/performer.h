// Draws the character of a graph, pose by pose, with a camera that stands still.
#ifndef ANIMC_RENDER_PERFORMER_H
#define ANIMC_RENDER_PERFORMER_H

#include "character/character.h"
#include "review/film.h"
#include "runtime/animc_motion.h"

// A graph and what it shows. Every part but the graph may be NULL.
typedef struct PerformerParts {
    const Graph *graph;
    uint32_t rate;
    const Model *model;
    const PackedSet *poses; // clip i is motion i
    const Sprite *sprite;
    const CellTables *cells;
    const CharacterMotion *motions;
} PerformerParts;

PerformerParts performer_parts_of_graph(const Graph *graph);
// The character must be packed.
PerformerParts performer_parts_of_character(const Character *character);

typedef struct Performer Performer;

// A performer whose frame holds all its motions, within reason. NULL if it has nothing to show.
Performer *performer_new(Context *context, PerformerParts parts, const View *view);
uint32_t performer_width(const Performer *performer);
uint32_t performer_height(const Performer *performer);

// Takes the poses of successive ticks, since a blend starts from what was shown last. Unless `rgba`
// is NULL it also paints. `self` is untyped so that this can serve as a Puppet's `show`.
void performer_show(void *self, animc_pose pose, uint8_t *rgba);

// Frame N is the pose after tick N of `input`. Without an input it is frame N of the motion that
// the view names, or of the idle one.
void film_of_performer(Context *context, PerformerParts parts, const Source *input,
                       const View *view, Film *film);

// The same for any character, which is drawn as its model or its sprite if it has no graph.
void film_of_character(Context *context, const Character *character, const Source *input,
                       const View *view, Film *film);

#endif
