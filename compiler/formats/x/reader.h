// Private to the files that give a DirectX tree its meaning.
#ifndef ANIMC_FORMATS_X_READER_H
#define ANIMC_FORMATS_X_READER_H

#include "formats/x/tree.h"
#include "model/draft.h"

typedef struct XReader {
    Draft *draft;
    Context *context;
    XText text;
    bool clips_only; // it is a further file, read for its clips
    const XObject *top;
    Names material_places;          // the Material objects that have been read...
    VEC(uint32_t) material_numbers; // ...and what each became
    Names material_contents;        // by material: its name and values
} XReader;

// ---- values.c ----

// Takes an object's values in order. After one error it reports no more and gives zeroes.
typedef struct XValues {
    XReader *reader;
    const XObject *object;
    const char *cursor;
    size_t left;
    XToken token; // the value last taken...
    Span last;    // ...and its place
    bool failed;
} XValues;

XValues x_values(XReader *reader, const XObject *object);
void x_values_fail(XValues *values, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);
uint32_t x_integer(XValues *values);
// Whether the next value is -1, as text or as 32 bits. It is not taken.
bool x_next_is_minus_one(const XValues *values);
void x_skip(XValues *values);
// A count of `things`, each of which takes at least `width` of the values that are left.
uint32_t x_count(XValues *values, size_t width, const char *things);
// A number below `count`.
uint32_t x_index(XValues *values, size_t count, const char *thing);
void x_floats(XValues *values, float *out, size_t count);
animc_matrix x_matrix(XValues *values);
Str x_string(XValues *values);
// Reports values that are left over. False after any error.
bool x_values_end(XValues *values);

// The span of its type, or of a reference's name.
Span x_place(const XReader *reader, const XObject *object);
Str x_name_or(const XObject *object, const char *otherwise);
// Warns that an object is not compiled, unless it is of a type that adds nothing to a model.
void x_pass_over(XReader *reader, const XObject *object);

// ---- read.c ----

// What a reference stands for. Reports one that is missing or ambiguous, and then gives NULL.
const XObject *x_target_of(XReader *reader, const XObject *reference, const char *type);
// The node of a frame, or NAME_NONE. A name that is ambiguous is an error. One that is missing is a
// warning that ends in `repair`, since exporters leave frames out that they still name.
uint32_t x_find_node(XReader *reader, Str name, Span span, const char *repair);

// ---- mesh.c, declared.c, material.c, skin.c, animation.c ----

void x_read_mesh(XReader *reader, const XObject *mesh, uint32_t node);
// A DeclData or FVFData gives the normals and texture coordinates that the surface still lacks.
void x_read_declared(XReader *reader, const XObject *object, Surface *surface, bool *has_uvs);
// `list` is NULL for a mesh that has none.
void x_read_materials(XReader *reader, const XObject *list, Surface *surface);
void x_read_skin(XReader *reader, const XObject *mesh, Surface *surface);
void x_read_animations(XReader *reader, const XObject *top);

#endif
