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
 * Define ANIMC_NO_SIMD to keep to plain C. Results are the same bits either way. */
#ifndef ANIMC_SCENE_H
#define ANIMC_SCENE_H

#include "animc_scene_tables.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Memory ---- */

#define ANIMC_SCENE_MAX_OBJECTS 65535 /* ids are stored in 16 bits */

/* The members of a pool, for `struct { ANIMC_SCENE_POOL(2000); } pool;`. Each kind of data has its
 * own array, so that a frame reads only what it uses. */
#define ANIMC_SCENE_POOL(capacity)                                                                 \
    animc_scene_vector vectors[2 * ANIMC_GROUP_COUNT * (capacity)];                                \
    animc_scene_core cores[capacity];                                                              \
    animc_scene_detail details[capacity];                                                          \
    uint32_t used[((capacity) + 31) / 32];                                                         \
    animc_scene_world world

/* The size of such a struct, for memory that is allocated at run time. */
#define ANIMC_SCENE_BYTES(capacity)                                                                \
    ((size_t)(capacity) * (sizeof(animc_scene_vector) * 2 * ANIMC_GROUP_COUNT +                    \
                           sizeof(animc_scene_core) + sizeof(animc_scene_detail)) +                \
     ((size_t)(capacity) + 31) / 32 * sizeof(uint32_t) + sizeof(animc_scene_world))

typedef struct animc_scene {
    /* The game may set these after attaching. */
    const float *clip_lengths; /* milliseconds, by ID_CLIP_ constant; 0 for a clip with no end */
    /* Hears each event_eprim. It is called in mid-frame and must leave the scene alone. */
    void (*on_eprim)(void *user, int id, int model, int parameter, float value);
    void *user;

    /* Private. */
    const animc_script *script;
    animc_scene_vector *vectors;
    animc_scene_core *cores;
    animc_scene_detail *details;
    uint32_t *used;
    animc_scene_world *world;
    uint32_t capacity;
} animc_scene;

/* Makes a view of a pool, and does not touch the pool. `capacity` is 1 to ANIMC_SCENE_MAX_OBJECTS.
 */
void animc_scene_attach(animc_scene *scene, const animc_script *script, void *pool,
                        uint32_t capacity);

/* Fills the pool with the script's opening scene. False if some of it did not fit. */
bool animc_scene_reset(animc_scene *scene, uint32_t seed);

/* One frame (hgdraw). Gives the number of spawns that found the pool full. */
uint32_t animc_scene_tick(animc_scene *scene);

/* ---- Objects ---- */

/* regobj: the lowest free id, or -1 if the pool is full. `list` may be ANIMC_NO_LIST. */
int animc_scene_spawn(animc_scene *scene, int model, uint32_t mode, int list);
/* delobj: frees the object at once. */
void animc_scene_delete(animc_scene *scene, int id);

/* An object that has died exists, and can be read, until the next frame frees it. */
bool animc_scene_exists(const animc_scene *scene, int id);
bool animc_scene_alive(const animc_scene *scene, int id);
/* The first id above `after` that exists, or -1. Start with -1. */
int animc_scene_next(const animc_scene *scene, int after);
/* ANIMC_NO_MODEL for the camera and the light. */
int animc_scene_model(const animc_scene *scene, int id);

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

/* Gives the size written, or 0 if `room` is too small. */
size_t animc_scene_save(const animc_scene *scene, uint8_t *bytes, size_t room);
/* Refuses, and leaves the pool as it was, if the bytes are damaged, are another script's, or hold
 * an id beyond this pool. */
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
