// Events and objects in words, for dumps, comments, diffs and pictures. Equal meaning gives equal
// text, however the script spelled it.
#ifndef ANIMC_HSP_TEXT_H
#define ANIMC_HSP_TEXT_H

#include "hsp/script.h"

// The lower-case name of an ANIMC_DO_ constant.
const char *hsp_op_name(unsigned op);
const char *hsp_number_text(Arena *arena, float value);
const char *hsp_vector_text(Arena *arena, const float xyz[3]);
// "OBJ_MOVE|OBJ_BORDER", each name after `prefix`, with any other bits in hexadecimal.
const char *hsp_mode_text(Arena *arena, uint32_t mode, const char *prefix, const char *between);
const char *hsp_event_text(Arena *arena, const HspScript *script, const HspEvent *event);

const char *hsp_list_name(const HspScript *script, int32_t list);
// A number that no command of the script made is "model N".
const char *hsp_model_name(Arena *arena, const HspScript *script, int32_t model);

// One line of a description, such as "pos" and "(0, 4, 0)".
typedef struct HspProperty {
    const char *name;
    const char *value;
    bool usual; // it has its default value
} HspProperty;

typedef VEC(HspProperty) HspProperties;

void hsp_add_property(Arena *arena, HspProperties *all, const char *name, const char *value,
                      const char *usual);

// Each always gives the same names, in the same order.
HspProperties hsp_object_properties(Arena *arena, const HspScript *script, size_t object);
HspProperties hsp_model_properties(Arena *arena, const HspScript *script, size_t model);
HspProperties hsp_emitter_properties(Arena *arena, const HspScript *script, size_t emitter);
HspProperties hsp_world_properties(Arena *arena, const HspScript *script);
// Those that are not usual, as "name value, name value".
const char *hsp_properties_text(Arena *arena, HspProperties properties);
const char *hsp_burst_text(Arena *arena, const HspScript *script, size_t burst);

// look_text.c: what --draw adds to a model's properties and to the world's.
void hsp_add_look_properties(Arena *arena, HspProperties *all, const HspModelLook *look);
void hsp_add_stage_properties(Arena *arena, HspProperties *all, const HspScript *script);
// NULL for an id that has no picture.
const char *hsp_texture_text(Arena *arena, const HspTexture *texture);
const char *hsp_overlay_text(Arena *arena, const HspOverlay *overlay);

#endif
