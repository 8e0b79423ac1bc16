/* The data of a scene: HGIMG3's constants, the tables that animc generates, and the pool's records.
 * Include animc_scene.h. */
#ifndef ANIMC_SCENE_TABLES_H
#define ANIMC_SCENE_TABLES_H

#include "animc.h"

/* ---- Constants, with HGIMG3's values ---- */

enum { ANIMC_POS, ANIMC_ANG, ANIMC_SCALE, ANIMC_DIR, ANIMC_EFX, ANIMC_WORK, ANIMC_GROUP_COUNT };

enum {
    ANIMC_FIELD_MODE,
    ANIMC_FIELD_FLAG,
    ANIMC_FIELD_SHADE,
    ANIMC_FIELD_TIMER,
    ANIMC_FIELD_MYGROUP,
    ANIMC_FIELD_COLGROUP,
    ANIMC_FIELD_COUNT
};

#define ANIMC_FLAG_ENTRY 1u
#define ANIMC_FLAG_VISIBLE 2u
#define ANIMC_FLAG_MOVING 4u
#define ANIMC_FLAG_NEW 7u /* all three */

#define ANIMC_OBJ_HIDE 0x1u
#define ANIMC_OBJ_TREE 0x2u
#define ANIMC_OBJ_XFRONT 0x4u
#define ANIMC_OBJ_UVANIM 0x8u
#define ANIMC_OBJ_UVANIM_1SHOT 0x10u
#define ANIMC_OBJ_MOVE 0x20u
#define ANIMC_OBJ_FLIP 0x40u
#define ANIMC_OBJ_BORDER 0x80u
#define ANIMC_OBJ_2D 0x100u
#define ANIMC_OBJ_TIMER 0x200u
#define ANIMC_OBJ_SORT 0x400u
#define ANIMC_OBJ_STATIC 0x800u
#define ANIMC_OBJ_GRAVITY 0x1000u
#define ANIMC_OBJ_SKY 0x2000u
#define ANIMC_OBJ_LATE 0x4000u
#define ANIMC_OBJ_FIRST 0x8000u
#define ANIMC_OBJ_STAND 0x10000u
#define ANIMC_OBJ_GROUND 0x20000u
#define ANIMC_OBJ_LAND 0x40000u
#define ANIMC_OBJ_LOOKAT 0x80000u
#define ANIMC_OBJ_BOUND 0x100000u
#define ANIMC_OBJ_ALIEN 0x200000u
#define ANIMC_OBJ_WALKCLIP 0x400000u
#define ANIMC_OBJ_EMITTER 0x800000u

enum { ANIMC_CAMERA, ANIMC_LIGHT };
enum { ANIMC_NO_MODEL = -1, ANIMC_NO_LIST = -1, ANIMC_ANY_SLOT = -1, ANIMC_SLOT_COUNT = 4 };
enum { ANIMC_BITS_ON, ANIMC_BITS_OFF, ANIMC_BITS_REPLACE };
enum { ANIMC_BORDER_SIZE, ANIMC_BORDER_LOW, ANIMC_BORDER_HIGH };
enum { ANIMC_CAMERA_FREE, ANIMC_CAMERA_LOOK_AT, ANIMC_CAMERA_LOOK_AT_OBJECT, ANIMC_CAMERA_CHASE };
enum { ANIMC_LIGHT_DIRECTION, ANIMC_LIGHT_COLOUR, ANIMC_LIGHT_AMBIENT, ANIMC_LIGHT_PART_COUNT };
enum { ANIMC_NO_EMITTER = -1 };

/* An emitter's mode is one of the first four, plus ANIMC_EMIT_TURNED to copy the angles to ang. */
enum { ANIMC_EMIT_NONE, ANIMC_EMIT_STATIC, ANIMC_EMIT_CIRCLE, ANIMC_EMIT_RANDOM };
enum { ANIMC_EMIT_KIND = 3, ANIMC_EMIT_TURNED = 16 };

/* The parts of an object that a lean pool may leave out. It always has pos and dir. */
#define ANIMC_HOLDS_GROUP(group) (UINT32_C(1) << (group))
#define ANIMC_HOLDS_ORIGIN(group) (UINT32_C(0x40) << (group)) /* where a tween on it started */
#define ANIMC_HOLDS_SLOT(slot) (UINT32_C(0x800) << (slot))    /* 1 to 3 */
#define ANIMC_HOLDS_REACH UINT32_C(0x8000)
#define ANIMC_HOLDS_CLIP UINT32_C(0x10000)
#define ANIMC_HOLDS_CELLS UINT32_C(0x20000)
#define ANIMC_HOLDS_LINKS UINT32_C(0x40000)
#define ANIMC_HOLDS_ALL UINT32_C(0x7FFFF)

/* ---- Tables ---- */

/* What an event does. T is the slot's clock, and S the group's value when T was last 0. */
enum {
    /* These end the frame. */
    ANIMC_DO_END,       /* closes every list */
    ANIMC_DO_WAIT,      /* moves on when T has reached `number` */
    ANIMC_DO_WAIT_WORK, /* moves on when T has reached work.x */
    ANIMC_DO_JUMP,      /* to row `number` */
    ANIMC_DO_CHANCE,    /* the same, `option` times in 100; else a one-shot */
    /* These run again on every frame, until the cursor passes them. */
    ANIMC_DO_ADD,      /* group += value */
    ANIMC_DO_ADD_WORK, /* group += work */
    ANIMC_DO_LINEAR,   /* from S to value, at T * rate; `option` holds ANIMC_TWEEN_ bits */
    ANIMC_DO_SPLINE,   /* the same, leaving towards `next` */
    ANIMC_DO_MODE,     /* changes the bits `number`; `option` is an ANIMC_BITS_ constant */
    ANIMC_DO_EPRIM, /* tells the game: model `number`, parameter `option`, a value as in RANDOM */
    /* One-shots: they move the cursor past themselves and restart the clock. */
    ANIMC_DO_SET,    /* group = value */
    ANIMC_DO_RANDOM, /* group = next * (0..1023) + value, for each `next` that is not 0 */
    ANIMC_DO_FIELD,  /* as MODE, on field `group` */
    ANIMC_DO_UV,     /* u is `number` and v is `option` */
    ANIMC_DO_SPAWN,  /* model `option`, running list `number` */
    ANIMC_DO_PLAY,   /* clip `number`, queued if `option`, at speed `rate` unless that is 0 */
    ANIMC_DO_AIM     /* mode `option`, at object `number` or at work if -1; mode 0 is continuous */
};

enum { ANIMC_TWEEN_RELATIVE = 1, ANIMC_TWEEN_FROM_WORK = 2 };

typedef struct animc_scene_event {
    uint8_t op;
    uint8_t group;
    /* Set where a frame can start, if that frame may reach beyond its own object (a random draw, a
     * spawn). Such frames run in order of id; all others may run in batches. */
    uint8_t ordered;
    /* Where a frame can start in a compiled list: the generated function that plays it, from 1. */
    uint8_t step;
    int32_t option;
    int32_t number;
    float rate;
    float value[3];
    float next[3];
} animc_scene_event;

typedef struct animc_scene_model_row {
    float reach[3]; /* the collision scale */
    float speed;
    uint32_t first_clip;
    uint16_t clip_count;
    uint16_t cell_count;
    uint16_t cell_wait;
    bool sprite;  /* it ignores z when it looks for a collision */
    uint8_t mode; /* the ANIMC_OBJ_UVANIM bits that its objects start with */
} animc_scene_model_row;

/* An object of the opening scene. */
typedef struct animc_scene_opening {
    int32_t id;
    int32_t model;
    uint32_t mode;
    uint16_t mygroup;
    uint16_t colgroup;
    int32_t lists[ANIMC_SLOT_COUNT];
    float pos[3];
    float ang[3];
    float scale[3];
    float dir[3];
    float efx[3];
    float work[3];
    float reach[3];
    float speed;
    int16_t clip;
    int16_t next_clip;
    bool queued;
    uint16_t cell_count;
    uint16_t cell_wait;
    /* These are ids plus 1, so that 0 is none, or for a light ANIMC_LIGHT. */
    uint16_t parent;
    uint16_t emitter;
    uint16_t lights[ANIMC_LIGHT_PART_COUNT];
    bool sees_far;
} animc_scene_opening;

/* Spawns several objects at once. Each `more` and each `choices` that is not 0 takes a random
 * draw: up to that much is added, or one of that many consecutive ids is taken. */
typedef struct animc_scene_emitter {
    uint8_t mode;
    int32_t count;
    int32_t more;
    float size[3]; /* of the box, from the emitter's place, in which they appear */
    float speed;
    float more_speed;
    float turns[3]; /* the angles are angles + turns * r, where r is below 2 pi */
    float angles[3];
    int32_t model;
    int32_t model_choices;
    int32_t list;
    int32_t list_choices;
    uint32_t object_mode;
    float efx;
    uint16_t mygroup;
    uint16_t colgroup;
} animc_scene_emitter;

/* An hgemit of the opening scene, with its emitter as it was then. */
typedef struct animc_scene_burst {
    animc_scene_emitter emitter;
    float pos[3];
} animc_scene_burst;

/* A fingerprint that an earlier animc gave the same script, whose saved states still load. Each
 * array gives today's number, plus 1, for each number of that time; NULL where none has moved. */
typedef struct animc_scene_former {
    uint64_t fingerprint;
    const uint16_t *lists;
    const uint16_t *models;
    uint32_t list_count;
    uint32_t model_count;
} animc_scene_former;

struct animc_scene;
struct animc_scene_batch;

/* The code that plays a script. The runtime reaches each optional feature only through here, so
 * the linker drops those that are NULL. */
typedef struct animc_scene_code {
    /* The whole frame of each object from `first` to before `stop`. */
    void (*play)(struct animc_scene *scene, uint32_t first, uint32_t stop);
    /* One frame of one slot, for objects that all stand at the same event. Gives the chain of those
     * that it has not moved. */
    uint32_t (*play_batch)(struct animc_scene *scene, struct animc_scene_batch *batch);
    void (*look_at)(struct animc_scene *scene, uint32_t id);
    void (*advance_clip)(struct animc_scene *scene, uint32_t id);
    uint32_t (*emit)(struct animc_scene *scene, const animc_scene_emitter *emitter,
                     const float pos[3]);
    void (*fix_view)(struct animc_scene *scene); /* set in a script that is drawn */
} animc_scene_code;

typedef struct animc_script {
    uint64_t fingerprint;
    /* Row 0 is an END that stands for an empty slot. Each list follows, closed by an END. */
    const animc_scene_event *events;
    const uint32_t *list_rows; /* where each list starts, ascending */
    const animc_scene_model_row *models;
    const float *clip_lengths;
    const animc_scene_opening *objects;
    uint32_t event_count;
    uint32_t list_count;
    uint32_t model_count;
    uint32_t object_count;
    float border_low[3];
    float border_high[3];
    float ground;
    uint8_t wrap;
    bool watches; /* an event aims at another object, so no frame may run out of order */

    /* Zeros in all that follows give a script whose tables the runtime interprets, in a full pool.
     */
    const animc_scene_code *code;
    uint32_t omitted; /* the ANIMC_HOLDS_ parts that its pool lacks */
    const animc_scene_emitter *emitters;
    const animc_scene_burst *bursts;
    const animc_scene_former *formers;
    uint32_t emitter_count;
    uint32_t burst_count;
    uint32_t former_count;
    uint8_t camera_mode;
    uint16_t camera_target;
} animc_script;

/* ---- The pool's records. They are private, have no padding, and are all zeros when free. ---- */

typedef struct animc_scene_vector {
    float v[4]; /* the last is 0 */
} animc_scene_vector;

typedef struct animc_scene_slot {
    uint32_t cursor; /* a row, with its `ordered` as the top bit; 0 if the slot is empty */
    uint32_t clock;
} animc_scene_slot;

/* What every frame reads. */
typedef struct animc_scene_core {
    animc_scene_slot slot; /* slot 0 */
    uint32_t mode;
    uint16_t flag;
    /* Bit 0 if its clip's speed is not 0, bit n if slot n is not empty, and bit 4 if the cursor of
     * one of those slots is ordered. */
    uint16_t busy;
} animc_scene_core;

typedef struct animc_scene_detail {
    uint16_t fields[ANIMC_FIELD_COUNT - ANIMC_FIELD_SHADE];
    uint16_t model; /* plus 1 */
    uint16_t aims;  /* how often event_aim has steered it since setevent */
} animc_scene_detail;

typedef struct animc_scene_playback {
    float speed;
    float time;
    float elapsed;
    int16_t clip;
    int16_t next_clip;
    uint16_t queued;
    uint16_t ended;
} animc_scene_playback;

typedef struct animc_scene_cells {
    uint16_t cell;
    uint16_t age;
    uint16_t count;
    uint16_t wait;
    int16_t uv[2];
} animc_scene_cells;

/* The ids are plus 1, as in animc_scene_opening. */
typedef struct animc_scene_links {
    uint16_t parent;
    uint16_t emitter;
    uint16_t lights[ANIMC_LIGHT_PART_COUNT];
    uint8_t family; /* ANIMC_IS_CHILD and ANIMC_HAS_CHILDREN */
    uint8_t looks;  /* ANIMC_SEES_FAR and ANIMC_WAS_INVISIBLE */
} animc_scene_links;

/* What most frames do not read. A lean pool has the same record with some members left out. */
typedef struct animc_scene_object {
    animc_scene_detail detail;
    animc_scene_slot slots[ANIMC_SLOT_COUNT - 1];
    float reach[3];
    animc_scene_playback playback;
    animc_scene_cells cells;
    animc_scene_links links;
} animc_scene_object;

typedef struct animc_scene_world {
    animc_scene_vector low;
    animc_scene_vector high;
    float ground;
    uint32_t wrap;
    uint32_t random;
    uint32_t end;       /* one above the highest id in use */
    uint32_t open_word; /* the first word of `used` that is not full */
    uint32_t followers; /* objects that have a parent */
    /* These stay 0 in a script that is not drawn. */
    float view[3][3]; /* the camera's pos, ang and efx at the start of the last frame */
    uint16_t camera_mode;
    uint16_t camera_target;
} animc_scene_world;

#endif
