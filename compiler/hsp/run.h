// Plays a script on the real runtime, for `run`, `diff` and `report`.
#ifndef ANIMC_HSP_RUN_H
#define ANIMC_HSP_RUN_H

#include "base/system/stream.h"
#include "hsp/script.h"

enum { HSP_DEFAULT_FRAMES = 60 };

typedef struct HspRun {
    const char *object; // or NULL
    const char *list;   // or NULL
    bool all;
    uint32_t frames;
    uint32_t seed;
} HspRun;

// A scene with a pool of the script's size. It is not yet reset.
animc_scene *hsp_scene_new(Arena *arena, const HspScript *script);
// The object on which --list shows a list: it has no model, and OBJ_MOVE. -1 if the pool is full.
int hsp_scene_show_list(animc_scene *scene, int32_t list);
// The first object that the script registers, or NULL.
const HspObject *hsp_first_object(const HspScript *script);

// A list that the user names, or ANIMC_NO_LIST after a report.
int32_t hsp_find_list(Context *context, const HspScript *script, const char *name);

void hsp_trace(Context *context, const HspScript *script, const HspRun *run, Stream *out);

#endif
