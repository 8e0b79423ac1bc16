// Pictures of a script: its scene is run and drawn by the runtime, from the tables that --draw lays
// out. What the script draws directly with constant arguments is added on top.
#ifndef ANIMC_RENDER_SCENE_H
#define ANIMC_RENDER_SCENE_H

#include "hsp/script.h"
#include "review/film.h"
#include "review/page.h"

// The script must have been loaded with its art. Frame 0 is the first hgdraw.
void film_of_scene(Context *context, const HspScript *script, uint32_t seed, const View *view,
                   Film *film);

// Puts a few of the first `frames` frames at the top of a report. `old` may be NULL. A script
// that was loaded without its art is loaded again, and a failure is only mentioned on the page.
void pictures_of_scene(Context *context, const HspScript *script, const HspScript *old,
                       uint32_t frames, uint32_t seed, Page *page);

#endif
