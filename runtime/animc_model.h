/* The animc runtime: compiled models. A model is constant data that a renderer can use as it is,
 * with no function of this part. The functions place its nodes and bend its skins, and need the
 * sampler (animc_clip.h). */
#ifndef ANIMC_MODEL_H
#define ANIMC_MODEL_H

#include "animc_clip.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In place of a parent or a texture. */
#define ANIMC_MODEL_NONE 0xFFFFu

/* X points right in all of them. The winding is that of a face seen from its front. */
enum {
    ANIMC_AXES_RIGHT_Y_UP,  /* right-handed, Y up, counter-clockwise: --axes right-y-up */
    ANIMC_AXES_LEFT_Y_UP,   /* left-handed, Y up, clockwise: DirectX */
    ANIMC_AXES_LEFT_Y_DOWN, /* left-handed, Y down, counter-clockwise: MX */
    ANIMC_AXES_RIGHT_Z_UP   /* right-handed, Z up, counter-clockwise: DXF */
};

typedef struct animc_bounds {
    float least[3];
    float most[3];
} animc_bounds;

/* ---- Materials ---- */

enum {
    ANIMC_SHADING_UNLIT = 0,
    ANIMC_SHADING_FLAT = 1,
    ANIMC_SHADING_SMOOTH = 2,
    ANIMC_SHADING_WIREFRAME = 4
};

enum {
    ANIMC_MATERIAL_COLOUR_KEY = 1,   /* texels of the key colour are transparent */
    ANIMC_MATERIAL_SCENE_TEXTURE = 2 /* `texture` is a number of the game's, not of the model's */
};

typedef struct animc_material {
    float diffuse[4]; /* red, green, blue, alpha */
    float specular[3];
    float emissive[3];
    float power;
    uint16_t texture; /* or ANIMC_MODEL_NONE */
    uint8_t shading;
    uint8_t flags;
} animc_material;

/* ---- Meshes ---- */

/* In the space of its mesh's node. V grows downward from the top of the texture. */
typedef struct animc_vertex {
    float position[3];
    float normal[3];
    float uv[2];
} animc_vertex;

/* The bindings that move a vertex, heaviest first. The weights add up to 1. */
typedef struct animc_weights {
    uint16_t binding[4];
    float weight[4];
} animc_weights;

/* Ties a skin to a node. */
typedef struct animc_binding {
    uint16_t node;
    animc_matrix offset; /* from the mesh's space to the node's: the inverse bind matrix */
} animc_binding;

/* One draw call. A mesh's ranges follow each other and cover its indices. */
typedef struct animc_range {
    uint32_t material;
    uint32_t first_index;
    uint32_t index_count;
} animc_range;

typedef struct animc_mesh {
    const animc_vertex *vertices;
    const void *indices; /* three for each triangle, of `index_size` bytes each */
    const animc_range *ranges;
    const animc_weights *weights;  /* one for each vertex; NULL in a rigid mesh */
    const animc_binding *bindings; /* NULL in a rigid mesh */
    uint32_t vertex_count;
    uint32_t index_count;
    uint16_t range_count;
    uint16_t binding_count;
    uint16_t node;
    uint8_t index_size;  /* 1, 2 or 4, and the same in all meshes of a model */
    animc_bounds bounds; /* of `vertices` */
} animc_mesh;

/* ---- Models ---- */

typedef struct animc_node {
    uint16_t parent;    /* an earlier node, or ANIMC_MODEL_NONE */
    bool sheared;       /* no transform can say what `local` does, so it always stays at rest */
    animc_matrix local; /* from its space to its parent's, at rest */
} animc_node;

/* An array with no elements is NULL. */
typedef struct animc_model {
    const animc_mesh *meshes;
    const animc_node *nodes;
    const animc_material *materials;
    const char *const *textures;    /* their names, in UTF-8 */
    const animc_skeleton *skeleton; /* its bones are the nodes */
    const animc_clip *clips;
    uint16_t mesh_count;
    uint16_t node_count;
    uint16_t material_count;
    uint16_t texture_count;
    uint16_t clip_count;
    uint8_t axes;
    bool uv_in_texels;   /* else a texture spans 0 to 1 */
    animc_bounds bounds; /* at rest, in the model's space */
} animc_model;

/* ---- Posing. `bones` and `world` have one element for each node. ---- */

/* Frames a second, for a clip that counts frames and not seconds, as that of a .qua does. */
#define ANIMC_MODEL_FRAME_RATE 60.0f

/* How long a clip lasts; 0 for an unknown one. */
float animc_model_milliseconds(const animc_model *model, unsigned clip);

/* A time in a clip's own ticks, and the time within the clip to which it comes as the clip loops.
 */
float animc_model_ticks(const animc_model *model, unsigned clip, float milliseconds);
float animc_model_loop(const animc_model *model, unsigned clip, float milliseconds);

/* Each node's transform at a time, holding the clip's ends. An unknown clip gives the rest pose. */
void animc_model_sample(const animc_model *model, unsigned clip, float milliseconds,
                        animc_transform *bones);

/* Each node's matrix from its own space to the model's. NULL `bones` give the rest pose. */
void animc_model_place(const animc_model *model, const animc_transform *bones, animc_matrix *world);

/* Samples a clip that loops, and places the nodes. */
void animc_model_pose(const animc_model *model, unsigned clip, float milliseconds,
                      animc_transform *bones, animc_matrix *world);

/* ---- Drawing ---- */

/* One matrix for each binding of a skinned mesh, as a vertex shader wants them. */
void animc_mesh_palette(const animc_mesh *mesh, const animc_matrix *world, animc_matrix *palette);

/* Writes the mesh's vertices in the model's space. `palette` is working room for one matrix a
 * binding, and may be NULL for a rigid mesh. Normals keep their direction but not their length.
 * It knows nothing of morphs, and writes nothing for a compact mesh: see animc_model_extras.h. */
void animc_mesh_deform(const animc_mesh *mesh, const animc_matrix *world, animc_matrix *palette,
                       animc_vertex *out);

/* Its two halves, for vertices of your own: by one matrix, or by a palette. `out` may be `from`. */
void animc_vertices_move(const animc_vertex *from, size_t count, const animc_matrix *matrix,
                         animc_vertex *out);
void animc_vertices_skin(const animc_vertex *from, const animc_weights *weights, size_t count,
                         const animc_matrix *palette, animc_vertex *out);

/* The vertex that an index names, whatever its size; 0 past the end. */
uint32_t animc_mesh_index(const animc_mesh *mesh, uint32_t at);

/* The 4 x 4 form that OpenGL and Direct3D take, with the translation in elements 12 to 14. */
void animc_matrix_expand(const animc_matrix *matrix, float out[16]);

#ifdef __cplusplus
}
#endif

#endif
