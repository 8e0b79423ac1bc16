// Prints a GEM tree as GEM text that reads back as the same tree.
#ifndef ANIMC_GEN_DUMP_GEM_H
#define ANIMC_GEN_DUMP_GEM_H

#include "gem/tree.h"

void gem_print(const GemNode *root, Buf *out);

#endif
