// What a script leaves behind once it is resolved: lists, models and the opening scene, with the
// runtime's tables for them.
#ifndef ANIMC_HSP_SCRIPT_H
#define ANIMC_HSP_SCRIPT_H

#include "animc_scene.h"
#include "base/diag.h"
#include "base/hash.h"
#include "hsp/look.h"

enum {
    HSP_MAX_LISTS = 65000,  // saved states number them in 16 bits
    HSP_MAX_MODELS = 65000, // and so does the pool
    HSP_MAX_EMITTERS = 65000,
    HSP_MAX_CLIPS = 32000, // of one model
    HSP_MAX_EVENTS = 1000000,
    HSP_MAX_STATEMENTS = 10000000,
    HSP_DEFAULT_CAPACITY = 512,
};

typedef struct HspEvent {
    animc_scene_event row; // a jump's `number` counts within the list here
    Span span;
    int32_t frames; // of a wait or a tween, as written
    float high[3];  // the other end of a random range
    bool reachable;
} HspEvent;

typedef struct HspList {
    const char *name;
    Span span;
    VEC(HspEvent) events;
} HspList;

// A second variable that newevent gave the same list.
typedef struct HspAlias {
    const char *name;
    uint32_t list;
} HspAlias;

typedef struct HspModel {
    const char *name;
    const char *command; // "addspr"
    Span span;
    animc_scene_model_row row;
    VEC(ModelFileName) files; // one for each clip; an unknown name has no text
} HspModel;

typedef struct HspObject {
    const char *name;
    Span span;
    animc_scene_opening row;
    size_t serial; // in order of registration; 0 for the camera and lights
    bool emitted;  // while the script runs: it only reserves an id for an hgemit's object
} HspObject;

// An emitter, or an hgemit of the opening scene with its emitter as it was then.
typedef struct HspEmitter {
    const char *name;
    Span span;
    animc_scene_emitter row;
    float pos[3];   // of an hgemit
    int32_t *lists; // while the script runs: the draft of each list that it may choose
} HspEmitter;

// The functions into which the lists are compiled; see steps.c.
typedef struct HspStep {
    const char *name; // "spline_pos_wait"
    const animc_scene_event *events;
    size_t count;
    bool batched; // a large scene can play it for many objects at once
} HspStep;

// A part of an object that --keep can name.
typedef struct HspPart {
    const char *name;
    uint32_t bit;
} HspPart;

typedef struct HspSettings {
    const char *const *folders;
    size_t folder_count;
    uint32_t capacity; // 0 leaves it to the script
    bool models;
    bool draw; // also compiles the models
    bool right_y_up;
    animc_texture_format textures;
} HspSettings;

typedef struct HspScript {
    VEC(HspList) lists;
    VEC(HspAlias) aliases;
    VEC(HspModel) models;
    VEC(HspObject) objects;   // by ascending id
    VEC(HspEmitter) emitters; // by id
    VEC(HspEmitter) bursts;
    const char *path;
    Span start; // of its file
    HspSettings settings;
    uint32_t capacity;
    const ModelSet *model_set; // with --models, else NULL
    HspLook *look;             // with --draw, else NULL
    const struct HspArt *art;  // the look as the runtime's tables
    size_t clip_count;
    animc_script tables;
    // Of all that was compiled, the models' files included. Saved states carry tables.fingerprint,
    // which leaves those out, so that new art does not void them.
    uint64_t fingerprint;
    bool compiled; // into `steps`; otherwise the generated code has the lists interpreted
    VEC(HspStep) steps;
    uint32_t used_by_game; // the ANIMC_HOLDS_ parts that commands after the opening change
    uint32_t holds;        // the ANIMC_HOLDS_ parts of the generated pool; `tables` has them all
} HspScript;

extern const WarningSpec hsp_warnings[];

// load.c: NULL after an error.
HspScript *hsp_load(Context *context, const char *path, const HspSettings *settings);

// load.c: evaluates the script into lists, models and objects, and reads no other asset. With
// `first_release` it does so as the first release did, mistakes included. NULL if it cannot go on.
HspScript *hsp_evaluate_script(Context *context, const char *path, const HspSettings *settings,
                               bool first_release);

// A context that shares the files, and whose reports nobody sees.
Context hsp_silent_context(const Context *context);

// files.c: reads the model files and the textures.
void hsp_load_files(Context *context, HspScript *script);

// formers.c: fills tables.formers.
void hsp_find_formers(Context *context, HspScript *script);

// resolve.c: wait lengths, reciprocals, jumps, look-ahead and reachability.
void hsp_resolve_list(Context *context, HspList *list);
bool hsp_is_wait(const animc_scene_event *row);
bool hsp_is_jump(const animc_scene_event *row);
bool hsp_is_tween(const animc_scene_event *row);

// tables.c
void hsp_lay_out(Arena *arena, HspScript *script);
// By event: whether a frame can start there.
const bool *hsp_frame_starts(Arena *arena, const HspList *list);
void hsp_hash_event(Hasher *hasher, const animc_scene_event *row);

// steps.c. False if the lists have too many kinds of frame.
bool hsp_compile_lists(Arena *arena, HspScript *script);
// Whether the event works on one group, which its code takes as a constant.
bool hsp_has_group(const animc_scene_event *row);

// lean.c. All three give ANIMC_HOLDS_ bits. A NULL name ends hsp_parts.
extern const HspPart hsp_parts[];
uint32_t hsp_parts_in_use(const HspScript *script, uint32_t kept);
uint32_t hsp_parts_for_mode(uint32_t mode);
// From names between commas. A wrong one is reported.
uint32_t hsp_parse_parts(Context *context, const char *list);

// lint.c
void hsp_lint(Context *context, const HspScript *script);

#endif
