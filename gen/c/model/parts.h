// Private to the files that print a model as C.
#ifndef ANIMC_GEN_C_MODEL_PARTS_H
#define ANIMC_GEN_C_MODEL_PARTS_H

#include "gen/c/model/model.h"

// One enum of the header, such as the nodes: ROBOT_NODE_HIP... and ROBOT_NODE_COUNT.
typedef struct CEnum {
    const char *word;   // "node"
    const char *prefix; // "ROBOT_NODE_"
    const Names *names;
    const char *const *suffixes;
    size_t count;
} CEnum;

typedef struct CModel {
    CFiles *files;
    const Model *model;
    CEnum nodes;
    CEnum meshes;
    CEnum materials;
    CEnum textures;
    CEnum clips;
    CEnum morphs;
    CEnum slots; // of a look, after the morphs
} CModel;

// The elements that a caller's arrays need. Never zero, so that each can size an array.
typedef struct CRoom {
    unsigned vertices;
    unsigned bindings;
} CRoom;

#define C_LEAST_ROOM ((CRoom){1, 1})

// Widens `room` to fit each mesh of a model.
CRoom c_model_room(CRoom room, const Model *model);

void c_model_put_constant(Buf *out, const CEnum *kind, size_t item);
// These put braces around what they print.
void c_model_put_floats(Buf *out, const float *values, size_t count);
void c_model_put_matrix(Buf *out, const animc_matrix *matrix);
void c_model_put_bounds(Buf *out, const animc_bounds *bounds);

// Each mesh's arrays, then ID_meshes.
void c_model_meshes(const CModel *c);

// The arrays that ID_extras points to, and ID_extras itself.
void c_model_extras(const CModel *c);
// ID_rest_look, and ID_looks with its tracks and keys.
void c_model_looks(const CModel *c, Buf *out);
void c_model_put_slot(Buf *out, const CModel *c, size_t slot);

#endif
