// Prints models as C. Both calls append to an open header and source.
#ifndef ANIMC_GEN_C_MODEL_MODEL_H
#define ANIMC_GEN_C_MODEL_MODEL_H

#include "gen/c/file.h"
#include "model/set.h"
#include "review/page.h"

// The runtime's header that the model's own must include.
const char *c_model_runtime_header(const Model *model);

// `const animc_model ID_model` and its constants, and ID_extras for a model that has them.
void c_model(CFiles *files, const Model *model);

// For a model that a graph plays, after its poses: the type ID_look and ID_animate_look, which is
// ID_animate for what the model shows. It prints nothing if no key changes that.
void c_model_look_calls(CFiles *files, const Model *model);

// Each model of a script under the prefix ID_xfile_NAME, and
// `const animc_model *ID_model(unsigned handle)`, which gives NULL for any other handle.
// It includes the runtime's header itself. Returns the prefix of each entry's model.
const char *const *c_model_set(CFiles *files, const ModelSet *set);

// What the tables cost with 32-bit pointers, part by part.
void c_model_costs(Arena *arena, const Model *model, Costs *costs);

#endif
