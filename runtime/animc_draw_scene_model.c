/* A scene's object whose model came from a file: posed by its clip, and lit as HGIMG3 lights it. */
#include "animc_draw_scene_private.h"

/* Under objproj. */
#define DRAW_FARTHER_PLANE 1024.0f

typedef struct model_object {
    const animc_scene_drawing *drawing;
    const animc_shape *shape;
    animc_light light;
    int id;
} model_object;

static animc_draw *add_object_range(animc_draw_list *list, const animc_draw_range *range,
                                    const model_object *object) {
    const animc_scene *scene = object->drawing->scene;
    animc_draw *draw = animc_draw_add_range(list, range);
    draw_apply_efx(draw, scene, object->id, true, true);
    draw->far_plane = animc_scene_sees_far(scene, object->id) ? DRAW_FARTHER_PLANE : 0.0f;
    return draw;
}

/* An MX file may name the script's textures in place of its own. */
static void take_scene_texture(animc_draw *draw, const model_object *object, unsigned number) {
    const animc_model *model = object->shape->model->model;
    const animc_material *material = &model->materials[number];
    const animc_texture *texture = animc_art_texture(object->drawing->art, material->texture);
    if ((material->flags & ANIMC_MATERIAL_SCENE_TEXTURE) && texture != NULL) {
        draw->texture = texture;
        draw->flags |= ANIMC_DRAW_BILINEAR;
        draw->uv_scale[0] = model->uv_in_texels ? 1.0f : f_of(texture->width);
        draw->uv_scale[1] = model->uv_in_texels ? 1.0f : f_of(texture->height);
    }
}

static void light_range(animc_draw *draw, const model_object *object) {
    const animc_light *light = &object->light;
    unsigned shade = object->shape->shade;
    draw->lighting = shade == ANIMC_SHADE_FLAT  ? ANIMC_LIGHT_NONE
                     : shade == ANIMC_SHADE_LIT ? ANIMC_LIGHT_SMOOTH
                                                : ANIMC_LIGHT_WRAPPED;
    for (int i = 0; i < 3; i++) {
        float own =
            object->shape->recoloured ? draw_channel(object->shape->colour, i) : draw->colour[i];
        draw->light[i] = light->direction[i];
        if (shade == ANIMC_SHADE_FLAT) {
            draw->colour[i] = f_mul(own, light->colour[i]);
        } else if (shade == ANIMC_SHADE_LIT) {
            draw->diffuse[i] = own;
            draw->colour[i] = f_mul(light->colour[i], light->ambient[i]);
        } else {
            draw->diffuse[i] = f_mul(own, f_mix(light->colour[i], 0.5f, light->ambient[i], -0.5f));
            draw->colour[i] = f_mul(own, f_mix(light->colour[i], 0.5f, light->ambient[i], 0.5f));
        }
    }
}

static void show_ramp(animc_draw *draw, const model_object *object, const animc_texture *ramp,
                      unsigned material) {
    const animc_toon *toon = object->shape->toon;
    draw->texture = ramp;
    draw->lighting = ANIMC_LIGHT_TOON;
    draw->flags |= ANIMC_DRAW_BILINEAR;
    draw->wrap[0] = ANIMC_WRAP_CLAMP;
    draw->uv_scale[0] = f_mul(toon->ramp_scale, f_of(ramp->width));
    draw->uv_offset[1] = f_add(f_of(toon->rows[material]), 0.5f);
    for (int i = 0; i < 3; i++) {
        draw->colour[i] = 1.0f;
        draw->diffuse[i] = 0.0f;
    }
}

/* The back faces of a slightly larger copy show only around the edges. */
static void add_outline(animc_draw_list *list, const animc_draw_range *range,
                        const model_object *object) {
    animc_draw *draw = add_object_range(list, range, object);
    draw->texture = NULL;
    draw->colours = NULL;
    draw->outline = object->shape->toon->edge_width;
    draw->flags |= ANIMC_DRAW_CULL_CCW;
    for (int i = 0; i < 3; i++) {
        draw->colour[i] = draw_channel(object->shape->toon->edge_colour, i);
    }
}

static void add_scene_range(animc_draw_list *list, const animc_draw_range *range,
                            const void *user) {
    const model_object *object = (const model_object *)user;
    animc_draw *draw = add_object_range(list, range, object);
    draw->flags |= animc_draw_is_two_sided(range) ? 0 : ANIMC_DRAW_CULL_CW;
    take_scene_texture(draw, object, range->material);
    light_range(draw, object);
    if (object->shape->toon != NULL) {
        const animc_texture *ramp = animc_art_texture(object->drawing->art, object->shape->texture);
        if (ramp != NULL && draw->texture == NULL) {
            show_ramp(draw, object, ramp, range->material);
        }
        add_outline(list, range, object);
    }
}

static void pose_object(const animc_scene_drawing *drawing, const animc_model_extras *extras,
                        int id, animc_posed *posed) {
    int playing = animc_scene_clip(drawing->scene, id);
    unsigned clip = playing < 0 ? ANIMC_MODEL_NONE : (unsigned)playing;
    float time = animc_scene_clip_time(drawing->scene, id);
    bool moves = clip < extras->model->clip_count;
    if (moves) {
        animc_model_sample(extras->model, clip, time, drawing->bones);
    }
    animc_model_place(extras->model, moves ? drawing->bones : NULL, drawing->world);
    if (extras->look_size != 0) {
        animc_look_sample(extras, clip, time, drawing->look);
    }
    posed->extras = extras;
    posed->world = drawing->world;
    posed->look = extras->look_size != 0 ? drawing->look : NULL;
    posed->palette = drawing->palette;
}

void animc_shape_model(const animc_scene_drawing *drawing, const animc_shape *shape, int id) {
    model_object object;
    object.drawing = drawing;
    object.shape = shape;
    object.id = id;
    animc_object_light(drawing->scene, id, false, &object.light);
    animc_posed posed;
    pose_object(drawing, shape->model, id, &posed);
    animc_matrix matrix;
    animc_object_matrix(drawing, id, &matrix);
    for (int i = 0; i < 9; i++) {
        matrix.m[i / 3][i % 3] = f_mul(matrix.m[i / 3][i % 3], shape->scale[i % 3]);
    }
    animc_draw_style style;
    style.add = add_scene_range;
    style.user = &object;
    style.draws_per_range = shape->toon != NULL ? 2 : 1;
    style.opaque_first = false;
    animc_draw_ranges(drawing->list, &posed, &matrix, &style);
}
