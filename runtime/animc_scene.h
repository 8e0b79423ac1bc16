/* Scenes: a pool of objects that event lists move, frame by frame, as HGIMG3 moves them.
 *
 *     static game_state state;           plain data: the world and its objects
 *     animc_scene scene;                 a view that joins the script's tables to that memory
 *     game_init(&state, seed);
 *     game_view(&state, &scene);
 *     int id = animc_scene_spawn(&scene, GAME_MODEL_SHOT, ANIMC_OBJ_MOVE, GAME_LIST_WAVE);
 *     animc_scene_tick(&scene);          once a frame
 *     const float *pos = animc_scene_get(&scene, id, ANIMC_POS);
 *
 * Every call checks its ids: on a wrong one it does nothing and gives -1, 0 or false.
 * In a lean pool, a part that is left out reads as its default and cannot be set.
 * Define ANIMC_NO_SIMD to keep to plain C. Results are the same bits either way. */
#ifndef ANIMC_SCENE_H
#define ANIMC_SCENE_H

#include "animc_scene_tables.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Memory ---- */

#define ANIMC_SCENE_MAX_OBJECTS 65535 /* ids are stored in 16 bits */

/* The members of a pool, for `struct { ANIMC_SCENE_POOL(2000); } pool;`. Each group has its own
 * array, so that a frame reads only what it uses. */
#define ANIMC_SCENE_POOL(capacity)                                                                 \
    ANIMC_SCENE_LEAN_POOL(capacity, 2 * ANIMC_GROUP_COUNT, animc_scene_object)

/* The same for a script that was built with --lean. Its header gives the arguments. */
#define ANIMC_SCENE_LEAN_POOL(capacity, vector_count, object_type)                                 \
    animc_scene_vector vectors[(vector_count) * (capacity)];                                       \
    animc_scene_core cores[capacity];                                                              \
    object_type objects[capacity];                                                                 \
    uint32_t used[((capacity) + 31) / 32];                                                         \
    animc_scene_world world

/* The size of a full pool, for memory that is allocated at run time. */
#define ANIMC_SCENE_BYTES(capacity)                                                                \
    ((size_t)(capacity) * (sizeof(animc_scene_vector) * 2 * ANIMC_GROUP_COUNT +                    \
                           sizeof(animc_scene_core) + sizeof(animc_scene_object)) +                \
     ((size_t)(capacity) + 31) / 32 * sizeof(uint32_t) + sizeof(animc_scene_world))

/* The size of a pool for this script, which is less if it is lean. */
size_t animc_scene_bytes(const animc_script *script, uint32_t capacity);

typedef struct animc_scene {
    /* The game may set these after attaching. */
    const float *clip_lengths; /* milliseconds, by ID_CLIP_ constant; 0 for a clip with no end */
    /* Is called for each event_eprim, in mid-frame, and must leave the scene alone. */
    void (*on_eprim)(void *user, int id, int model, int parameter, float value);
    void *user;

    /* Private. */
    const animc_script *script;
    const animc_scene_code *code;
    animc_scene_vector *vectors;                        /* the start of the pool */
    animc_scene_vector *columns[2 * ANIMC_GROUP_COUNT]; /* groups, then origins; NULL if left out */
    animc_scene_core *cores;
    unsigned char *objects;
    uint32_t *used;
    animc_scene_world *world;
    uint32_t capacity;
    uint32_t failures; /* of spawns, in this frame */
    /* An object's record has `size` bytes. Its optional parts are at these offsets, or absent at 0.
     */
    struct {
        uint8_t size, slots, reach, playback, cells, links;
    } record;
    uint8_t slot_count;
} animc_scene;

/* Makes a view of a pool, and does not touch the pool. `capacity` is 1 to ANIMC_SCENE_MAX_OBJECTS.
 */
void animc_scene_attach(animc_scene *scene, const animc_script *script, void *pool,
                        uint32_t capacity);

/* The same for a script that has `code`. It does not link the interpreter in. */
void animc_scene_attach_compiled(animc_scene *scene, const animc_script *script, void *pool,
                                 uint32_t capacity);

/* Fills the pool with the script's opening scene. False if some of it did not fit. */
bool animc_scene_reset(animc_scene *scene, uint32_t seed);

/* One frame (hgdraw). Gives the number of spawns that found the pool full. */
uint32_t animc_scene_tick(animc_scene *scene);

/* ---- Objects ---- */

/* regobj: the lowest free id, or -1 if the pool is full. `list` may be ANIMC_NO_LIST. */
int animc_scene_spawn(animc_scene *scene, int model, uint32_t mode, int list);
/* delobj: frees the object at once, with its children. */
void animc_scene_delete(animc_scene *scene, int id);

/* An object that has died exists, and can be read, until the next frame frees it. */
bool animc_scene_exists(const animc_scene *scene, int id);
bool animc_scene_alive(const animc_scene *scene, int id);
/* The first id above `after` that exists, or -1. Start with -1. */
int animc_scene_next(const animc_scene *scene, int after);
/* ANIMC_NO_MODEL for the camera and the light. */
int animc_scene_model(const animc_scene *scene, int id);
/* setobjmodel: the object keeps its speed, cells and collision scale. */
void animc_scene_set_model(animc_scene *scene, int id, int model);

/* x, y and z of a group, in the pool. Never NULL: a wrong id or group reads as zeros. */
const float *animc_scene_get(const animc_scene *scene, int id, int group);
void animc_scene_set(animc_scene *scene, int id, int group, float x, float y, float z);
void animc_scene_add(animc_scene *scene, int id, int group, float x, float y, float z);

/* The mode has 32 bits and the other fields 16. */
uint32_t animc_scene_field(const animc_scene *scene, int id, int field);
void animc_scene_set_field(animc_scene *scene, int id, int field, uint32_t value);
/* setobjmode: `how` is ANIMC_BITS_ON, ANIMC_BITS_OFF or ANIMC_BITS_REPLACE. */
void animc_scene_set_mode(animc_scene *scene, int id, uint32_t bits, int how);

/* setevent: gives the slot, or -1. ANIMC_ANY_SLOT takes the first empty one, and ANIMC_NO_LIST
 * empties a slot. */
int animc_scene_start(animc_scene *scene, int id, int list, int slot);
/* The list that a slot is running, or ANIMC_NO_LIST. */
int animc_scene_running(const animc_scene *scene, int id, int slot);

/* The object whose x and z an ANIMC_OBJ_LAND object follows; -1 for none. */
void animc_scene_set_parent(animc_scene *scene, int id, int parent);
/* objchild: the same, and the child is also freed with its parent. False if it has a parent
 * already, or is an ancestor of this one. */
bool animc_scene_add_child(animc_scene *scene, int parent, int child);
/* -1 for none. animc_scene_set_parent can make a cycle, so bound a walk up the parents. */
int animc_scene_parent(const animc_scene *scene, int id);

/* The texture offset that event_uv set: u, then v, in texels. Never NULL. */
const int16_t *animc_scene_uv(const animc_scene *scene, int id);
/* The cell that ANIMC_OBJ_UVANIM has reached. */
int animc_scene_cell(const animc_scene *scene, int id);
/* Restarts it with `count` cells, each shown for `wait` + 1 frames. */
void animc_scene_set_cells(animc_scene *scene, int id, uint16_t count, uint16_t wait);

/* ---- The world ---- */

/* setborder: `how` is ANIMC_BORDER_SIZE, ANIMC_BORDER_LOW or ANIMC_BORDER_HIGH. */
void animc_scene_set_border(animc_scene *scene, float x, float y, float z, int how);
/* SYSREQ_THROUGHFLAG: the axes (x 1, y 2, z 4) on which objects wrap around the border. */
void animc_scene_set_wrap(animc_scene *scene, unsigned axes);
/* hgprm 0: the y of ANIMC_OBJ_LAND objects. */
void animc_scene_set_ground(animc_scene *scene, float y);

/* ---- Emitters. They work in a script that has at least one. ---- */

/* hgemit: gives the number of objects that it spawned before the pool was full. */
uint32_t animc_scene_emit(animc_scene *scene, int emitter, float x, float y, float z);
/* The same with settings of the game's own, in any script. Start from a row of script->emitters. */
uint32_t animc_scene_emit_with(animc_scene *scene, const animc_scene_emitter *emitter,
                               const float pos[3]);
/* setobjemit: the object emits on every frame, or stops with ANIMC_NO_EMITTER. */
void animc_scene_set_emitter(animc_scene *scene, int id, int emitter);

/* ---- What drawing needs. The setters work in a script that was built with --draw. ---- */

/* Whether the last frame draws the object. One that died in that frame is still drawn. */
bool animc_scene_shown(const animc_scene *scene, int id);
/* The camera's ANIMC_POS, ANIMC_ANG or ANIMC_EFX as the last frame fixed them, before its events
 * ran. Never NULL. */
const float *animc_scene_view(const animc_scene *scene, int group);
/* cammode: an ANIMC_CAMERA_ constant, and the object that the last two look at. */
void animc_scene_set_camera_mode(animc_scene *scene, int mode, int target);

/* reglight: a new light, which is an object with no model; or -1 if the pool is full. */
int animc_scene_spawn_light(animc_scene *scene);
/* objlight: `parts` has a bit for each ANIMC_LIGHT_ part that the object takes from `light`. */
void animc_scene_set_light(animc_scene *scene, int id, int light, unsigned parts);
/* The light whose ang (the direction), scale (the colour) or dir (the ambient) lights the object.
 */
int animc_scene_light(const animc_scene *scene, int id, int part);
/* objproj: the object is drawn with a far plane of 1024. */
void animc_scene_set_sees_far(animc_scene *scene, int id, bool sees_far);
bool animc_scene_sees_far(const animc_scene *scene, int id);

/* ---- Clips ---- */

/* objact: plays a clip of the object's model, now or once the present one ends. -1 freezes. */
void animc_scene_play(animc_scene *scene, int id, int clip, bool queued);
/* objspeed: milliseconds of animation per frame. */
void animc_scene_set_speed(animc_scene *scene, int id, float speed);
/* What to draw: the clip, and the milliseconds into its present pass. */
int animc_scene_clip(const animc_scene *scene, int id);
float animc_scene_clip_time(const animc_scene *scene, int id);
/* getanim 0 and 1. */
int32_t animc_scene_clip_elapsed(const animc_scene *scene, int id);
bool animc_scene_clip_ended(const animc_scene *scene, int id);

/* ---- Collision ---- */

/* setcoli and setcolscale. */
void animc_scene_set_groups(animc_scene *scene, int id, uint16_t is, uint16_t seeks);
void animc_scene_set_reach(animc_scene *scene, int id, float x, float y, float z);

/* getcoli: the lowest id that `id` touches, or -1. A `mask` of 0 stands for what `id` seeks. */
int animc_scene_hit(const animc_scene *scene, int id, float distance, uint16_t mask);

/* findobj and nextobj: the first live id above `after` that is in one of `groups` and has none of
 * `excluded_modes`, or -1. Start with -1. */
int animc_scene_find(const animc_scene *scene, int after, uint32_t excluded_modes, uint16_t groups);

/* Working memory for the two queries below: ANIMC_SCENE_SWEEP_COUNT(capacity) of these. */
typedef struct animc_scene_sweep {
    float key;
    uint16_t id;
    uint16_t skip;
} animc_scene_sweep;

#define ANIMC_SCENE_SWEEP_COUNT(capacity) ((capacity) + 260)

typedef struct animc_scene_pair {
    uint16_t seeker;
    uint16_t found;
} animc_scene_pair;

/* Every pair that getcoli would accept, each once, in an order that is the same on every target.
 * Stores the first `room` of them and gives the number that there are. */
size_t animc_scene_pairs(const animc_scene *scene, float distance, animc_scene_sweep *work,
                         animc_scene_pair *pairs, size_t room);

/* hits[id] = animc_scene_hit(scene, id, distance, 0), for every id below the capacity. */
void animc_scene_hits(const animc_scene *scene, float distance, animc_scene_sweep *work,
                      int32_t *hits);

/* ---- Saving ---- */

/* Enough for a full pool. Free objects take no room. */
#define ANIMC_SCENE_SAVE_MAX(capacity) (ANIMC_SAVE_OVERHEAD + 35u + 248u * (size_t)(capacity))
/* The same for a script that has emitters or is drawn. ID_SAVE_MAX is whichever applies. */
#define ANIMC_SCENE_LONG_SAVE_MAX(capacity) (ANIMC_SAVE_OVERHEAD + 75u + 257u * (size_t)(capacity))

/* Gives the size written, or 0 if `room` is too small. */
size_t animc_scene_save(const animc_scene *scene, uint8_t *bytes, size_t room);
/* Refuses, and leaves the pool as it was, if the bytes are damaged, are another script's, or hold
 * an id beyond this pool or a value that a lean pool has no place for. */
bool animc_scene_load(animc_scene *scene, const uint8_t *bytes, size_t size);

/* ---- Vectors: HSP's fv commands, on three floats ---- */

void animc_fv_set(float fv[3], float x, float y, float z);
void animc_fv_add(float fv[3], float x, float y, float z);
void animc_fv_sub(float fv[3], float x, float y, float z);
void animc_fv_mul(float fv[3], float x, float y, float z);
void animc_fv_div(float fv[3], float x, float y, float z);
void animc_fv_min(float fv[3], float x, float y, float z); /* raises fv to at least x, y, z */
void animc_fv_max(float fv[3], float x, float y, float z); /* lowers it to at most x, y, z */
void animc_fv_outer(float fv[3], float x, float y, float z);
float animc_fv_inner(const float fv[3], float x, float y, float z);
void animc_fv_unit(float fv[3]);
/* The angles under which the point fv sees the point x, y, z. */
void animc_fv_face(float fv[3], float x, float y, float z);
/* Turns x, y, z by the angles in fv. Order 0 turns about X, Y, Z; 1 Z, Y, X; 2 Z, X, Y. */
void animc_fv_dir(float fv[3], float x, float y, float z, int order);

/* The same bits on every target. The root is exact; the others are within 3 units of the last
 * place. */
float animc_scene_sqrt(float x);
float animc_scene_sin(float angle);
float animc_scene_cos(float angle);
float animc_scene_atan2(float y, float x);
/* The angle of the `angr` commands, which count 256 to a turn. */
float animc_scene_radians(int32_t steps);

#ifdef __cplusplus
}
#endif

#endif
