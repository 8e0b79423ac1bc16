/* The animc runtime: what a model has beyond animc_model.h. That is vertex colours, morphs, how
 * materials blend, compact vertices, and the keys that change what a frame shows.
 *
 * One descriptor, ID_extras, holds it all in arrays that run beside the model's own. The calls
 * here take that descriptor, and answer for any model: what it lacks has a plain default.
 *
 * What a frame shows is a "look": an array of ID_LOOK_SIZE floats that the caller owns. Each morph
 * has its weight there, at the morph's own number, so a game may also set weights by hand. After
 * the weights comes a slot for each alpha, texture and display switch that can change. Wherever a
 * call reads a look, NULL stands for the model at rest.
 *
 *     animc_model_pose(&hero_model, clip, ms, bones, world);
 *     animc_look_pose(&hero_extras, clip, ms, look);
 *     for each mesh m:
 *         if (animc_look_shows(&hero_extras, look, m))
 *             animc_model_deform(&hero_extras, m, world, look, palette, vertices);
 */
#ifndef ANIMC_MODEL_EXTRAS_H
#define ANIMC_MODEL_EXTRAS_H

#include "animc_model.h"
#include "animc_texture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Materials. A surface's colour is diffuse x texel x vertex colour, alpha included. ---- */

enum {
    ANIMC_ALPHA_OPAQUE,    /* alpha is ignored */
    ANIMC_ALPHA_MASK,      /* opaque, but clear where alpha is below `alpha_cutoff` */
    ANIMC_ALPHA_BLEND,     /* mixed with what is behind, by alpha */
    ANIMC_ALPHA_ADD,       /* added to what is behind */
    ANIMC_ALPHA_ADD_SCALED /* added times alpha */
};

enum { ANIMC_WRAP_REPEAT, ANIMC_WRAP_CLAMP, ANIMC_WRAP_MIRROR };

typedef struct animc_material_extras {
    float alpha_cutoff;
    uint16_t alpha_slot;   /* in a look; ANIMC_MODEL_NONE if no key changes it */
    uint16_t texture_slot; /* likewise */
    uint8_t alpha_mode;
    uint8_t wrap[2]; /* along U and V */
    bool nearest;    /* the texture is not to be smoothed */
    bool two_sided;
} animc_material_extras;

/* ---- Meshes ---- */

typedef struct animc_vertex_colour {
    uint8_t rgba[4];
} animc_vertex_colour;

/* How far one vertex moves at weight 1. */
typedef struct animc_morph_offset {
    uint32_t vertex;
    float position[3];
    float normal[3];
} animc_morph_offset;

/* How far its texture coordinates and its colour (0 to 255) move. */
typedef struct animc_morph_paint {
    float uv[2];
    float rgba[4];
} animc_morph_paint;

/* A morph target. It lists only the vertices that it changes, in rising order. */
typedef struct animc_morph {
    const animc_morph_offset *offsets;
    const animc_morph_paint *paints; /* one for each offset; NULL if it repaints nothing */
    uint32_t offset_count;
} animc_morph;

#define ANIMC_COMPACT_NORMAL_ONE 127
#define ANIMC_COMPACT_WEIGHT_ONE 255

/* The compact form of a vertex: 12 bytes, and 8 more if it is skinned. */
typedef struct animc_compact_vertex {
    uint16_t position[3]; /* position_least + this x position_step */
    uint16_t uv[2];       /* uv_least + this x uv_step */
    int8_t normal[2];     /* a point of the unfolded octahedron */
} animc_compact_vertex;

typedef struct animc_compact_weights {
    uint8_t binding[4];
    uint8_t weight[4]; /* heaviest first; they add up to ANIMC_COMPACT_WEIGHT_ONE */
} animc_compact_weights;

typedef struct animc_compact_mesh {
    const animc_compact_vertex *vertices;
    const animc_compact_weights *weights; /* NULL in a rigid mesh */
    float position_least[3];
    float position_step[3];
    float uv_least[2];
    float uv_step[2];
} animc_compact_mesh;

typedef struct animc_mesh_extras {
    const animc_vertex_colour *colours; /* one for each vertex; NULL: all white */
    const animc_compact_mesh *compact;  /* takes the place of `vertices` and `weights`; or NULL */
    uint16_t first_morph;
    uint16_t morph_count;
    uint16_t switch_slot; /* in a look; ANIMC_MODEL_NONE if nothing can turn it off */
    bool hidden;          /* its file says never to draw it */
    bool two_sided;       /* whatever its materials say */
} animc_mesh_extras;

/* ---- Joints ---- */

/* A node that its file calls a joint. The place is in the node's space, and is its origin except
 * in a .sig, where a node stands at the pivot that its joint turns about. */
typedef struct animc_model_joint {
    uint16_t node;
    float place[3];
} animc_model_joint;

/* ---- Keys ---- */

typedef struct animc_look_key {
    float time;
    float value;
} animc_look_key;

/* A slot is at rest before its track's first key, and holds the last key after it. */
typedef struct animc_look_track {
    const animc_look_key *keys;
    uint32_t key_count;
    uint16_t slot;
    bool stepped; /* it holds each key until the next, where others go straight to it */
} animc_look_track;

/* The keys' own time is start + pace x the clip's, which differs in a motion that is stretched. */
typedef struct animc_look_clip {
    const animc_look_track *tracks;
    float start;
    float pace;
    uint16_t track_count;
} animc_look_clip;

/* ---- The descriptor. An array with nothing to say is NULL. ---- */

typedef struct animc_model_extras {
    const animc_model *model;
    const animc_mesh_extras *meshes;        /* by mesh */
    const animc_material_extras *materials; /* by material */
    const animc_morph *morphs;              /* those of one mesh follow each other */
    const animc_texture *textures;          /* by texture, if they were compiled in */
    const float *rest_look;
    const animc_look_clip *clips; /* by clip */
    uint16_t morph_count;
    uint16_t look_size;
    bool linear_colours; /* diffuse and vertex colours are linear light; else they are sRGB */
} animc_model_extras;

/* ---- Making a look ---- */

/* The look at a time in a clip's own ticks, which for a .qua are frames. An unknown clip gives
 * the look at rest. */
void animc_look_sample_ticks(const animc_model_extras *extras, unsigned clip, float ticks,
                             float *look);

/* These take their time as animc_model_sample and animc_model_pose do. */
void animc_look_sample(const animc_model_extras *extras, unsigned clip, float milliseconds,
                       float *look);
void animc_look_pose(const animc_model_extras *extras, unsigned clip, float milliseconds,
                     float *look);

/* Morph weights go straight from `from` to `to`. Alphas, textures and switches stay those of
 * `from`, as they do until a fill-up is over. `out` may be either input. */
void animc_look_blend(const animc_model_extras *extras, const float *from, const float *to,
                      float weight, float *out);

/* animc_clip_follow for looks. It keeps the look from which a fill-up began in `from`, and needs a
 * `shown` of its own. */
void animc_look_follow(const animc_model_extras *extras, const animc_playhead *playhead,
                       float between, animc_shown *shown, float *from, float *look);

/* ---- Reading a look. An unknown mesh is not shown; an unknown material is opaque and plain. ----
 */

bool animc_look_shows(const animc_model_extras *extras, const float *look, unsigned mesh);
/* These two stand in for the material's own diffuse[3] and `texture`. */
float animc_look_alpha(const animc_model_extras *extras, const float *look, unsigned material);
unsigned animc_look_texture(const animc_model_extras *extras, const float *look, unsigned material);

/* ---- Drawing ---- */

/* animc_mesh_deform for any mesh: it expands compact vertices, morphs them, and then skins them.
 * An unknown mesh writes nothing. */
void animc_model_deform(const animc_model_extras *extras, unsigned mesh, const animc_matrix *world,
                        const float *look, animc_matrix *palette, animc_vertex *out);

/* A mesh's vertices in its own space, expanded and morphed, for a shader that does the skinning. */
void animc_model_morph(const animc_model_extras *extras, unsigned mesh, const float *look,
                       animc_vertex *out);

/* One vertex of a compact mesh. Either output may be NULL, and `weights` must be if it is rigid. */
void animc_compact_expand(const animc_compact_mesh *mesh, uint32_t index, animc_vertex *vertex,
                          animc_weights *weights);

/* A mesh's vertex colours after morphing. Where no morph repaints, they are just its `colours`. */
void animc_model_colours(const animc_model_extras *extras, unsigned mesh, const float *look,
                         animc_vertex_colour *out);

#ifdef __cplusplus
}
#endif

#endif
