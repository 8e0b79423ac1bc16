// The motions of a .moa and the files that they name, ahead of the passes that need their lengths.
#ifndef ANIMC_CHARACTER_MOA_ROWS_H
#define ANIMC_CHARACTER_MOA_ROWS_H

#include "model/model.h"

typedef struct MoaRows {
    Names names;
    VEC(ModelFile) files; // by name; the path is NULL if the file is missing or was not looked for
} MoaRows;

// It reports nothing: mistakes are left for moa_load_source.
MoaRows character_read_moa_rows(Context *context, const Source *source, bool finds_files);

#endif
