// The readers' entry points, which only the table of formats calls. Each takes the bytes of a
// file and reports what is wrong with it.
#ifndef ANIMC_FORMATS_READERS_H
#define ANIMC_FORMATS_READERS_H

#include "model/draft.h"

void mx_read(Draft *draft, const Source *file);
void x_read(Draft *draft, const Source *file);
void dxf_read(Draft *draft, const Source *file);
void bvh_read(Draft *draft, const Source *file);
void sig_read(Draft *draft, const Source *file);
void gltf_read(Draft *draft, const Source *file);

// Adds the clips of a further .x file, whose frames must be nodes of the draft.
void x_read_clips(Draft *draft, const Source *file);

#endif
