/* Private: what the files that draw a scene share. */
#ifndef ANIMC_DRAW_SCENE_PRIVATE_H
#define ANIMC_DRAW_SCENE_PRIVATE_H

#include "animc_draw_private.h"
#include "animc_draw_scene.h"

/* ---- animc_draw_scene.c ---- */

/* NULL for an id without texels. */
const animc_texture *animc_art_texture(const animc_scene_art *art, int32_t id);

/* From an object's own space to draw space, through its parents. */
void animc_object_matrix(const animc_scene_drawing *drawing, int id, animc_matrix *matrix);

/* `roll` says whether ang.z turns the light, which it does not for a model from a file. */
void animc_object_light(const animc_scene *scene, int id, bool roll, animc_light *light);

/* ---- animc_draw_direct.c ---- */

/* What an efx.x means. */
typedef struct animc_efx {
    uint8_t blend;
    uint8_t alpha;
    bool writes_depth;
    bool may_skip_depth; /* plates and models then do */
} animc_efx;

void animc_efx_of(int32_t efx, bool keyed, animc_efx *out);

/* White quads that are blended by an efx.x. */
void animc_efx_paint(int32_t efx, bool keyed, const animc_texture *texture,
                     animc_draw_paint *paint);

/* A quad as HGIMG3 places a sprite: each corner is turned, cut to whole pixels and added to the
 * centre. `texels` are the corners of its picture: left, top, right, bottom. */
void animc_draw_turned_quad(animc_draw_list *list, const animc_draw_paint *paint,
                            const float centre[2], const float half_size[2], float angle,
                            const float texels[4]);

/* Two vertices and the draw that joins them; NULL if there is no room. */
animc_draw *animc_draw_segment(animc_draw_list *list, const float from[3], const float to[3]);

/* Gives a draw the blend and depth mode of its object. */
ANIMC_INLINE void draw_apply_efx(animc_draw *draw, const animc_scene *scene, int id, bool keyed,
                                 bool can_skip_depth) {
    animc_efx efx;
    animc_efx_of(f_truncate(animc_scene_get(scene, id, ANIMC_EFX)[0]), keyed, &efx);
    bool is_sky = (animc_scene_field(scene, id, ANIMC_FIELD_MODE) & ANIMC_OBJ_SKY) != 0;
    draw->object = id;
    draw->blend = efx.blend;
    draw->colour[3] = f_mul(draw->colour[3], f_div(f_of(efx.alpha), 255.0f));
    if (!efx.writes_depth || is_sky) {
        draw->flags &= (uint8_t)~ANIMC_DRAW_DEPTH_WRITE;
    }
    if (efx.may_skip_depth && can_skip_depth) {
        draw->flags &= (uint8_t)~ANIMC_DRAW_DEPTH_TEST;
    }
}

#endif
