// The film of each kind of asset, for `render` and `play`. Each reports what goes wrong through the
// context. The clip to play is view->clip, and by default the first.
#ifndef ANIMC_RENDER_FILMS_H
#define ANIMC_RENDER_FILMS_H

#include "model/model.h"
#include "review/film.h"
#include "sprite/cells.h"

// Clips that are timed in seconds, and scripts, are shown at this many frames a second.
enum { FILM_RATE = 60 };

// `model` may be NULL, for clips that come without one.
void film_of_clips(Context *context, const Model *model, const PackedSet *poses, const View *view,
                   Film *film);

// `tables` may be NULL.
void film_of_sprite(Context *context, const Sprite *sprite, const CellTables *tables,
                    const View *view, Film *film);

// The number of view->clip among `names`, or `otherwise` if the view names none. It is NAME_NONE
// after reporting that there is no such `noun`.
uint32_t film_choose_clip(Context *context, const View *view, const Names *names, const char *noun,
                          uint32_t otherwise);

#endif
