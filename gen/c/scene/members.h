// Prints the members of a table's row, each as ", .name = value". Those that take a number print
// nothing for 0, which C fills in.
#ifndef ANIMC_GEN_C_SCENE_MEMBERS_H
#define ANIMC_GEN_C_SCENE_MEMBERS_H

#include "gen/c/scene/script.h"

void c_member_integer(Buf *out, const char *field, int64_t value);
void c_member_real(Buf *out, const char *field, float value);
void c_member_vector(Buf *out, const char *field, const float xyz[3]);
// The value is `prefix` and then `name`.
void c_member_symbol(Buf *out, const char *field, const char *prefix, const char *name);

// "{x, y, z}" alone.
void c_braced_vector(Buf *out, const float xyz[3]);
bool c_is_zero_vector(const float xyz[3]);
const char *c_script_list(const CScript *printer, int32_t list);
const char *c_script_model(const CScript *printer, int32_t model);

#endif
