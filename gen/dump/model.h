// `dump` for a model. The text is a summary; the JSON also has every vertex and triangle.
#ifndef ANIMC_GEN_DUMP_MODEL_H
#define ANIMC_GEN_DUMP_MODEL_H

#include "model/model.h"

void model_dump_text(const Model *model, Buf *out);
void model_dump_json(const Model *model, Buf *out);

#endif
