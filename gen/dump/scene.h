// `animc dump` for scripts.
#ifndef ANIMC_GEN_DUMP_SCENE_H
#define ANIMC_GEN_DUMP_SCENE_H

#include "hsp/script.h"

void hsp_dump_text(const HspScript *script, Buf *out);
void hsp_dump_json(const HspScript *script, Buf *out);

#endif
