/* A posed model as draws. A rigid mesh is drawn from its constant vertices with its node's matrix.
 * One that is skinned, morphed or compact is first bent into the list's room, so that whoever draws
 * the list needs to know of none of those. */
#include "animc_draw_private.h"

/* ---- Colours ---- */

/* The sRGB level of each level of linear light. */
static const uint8_t srgb_of_linear[256] = {
    0,   13,  22,  28,  34,  38,  42,  46,  50,  53,  56,  59,  61,  64,  66,  69,  71,  73,  75,
    77,  79,  81,  83,  85,  86,  88,  90,  92,  93,  95,  96,  98,  99,  101, 102, 104, 105, 106,
    108, 109, 110, 112, 113, 114, 115, 117, 118, 119, 120, 121, 122, 124, 125, 126, 127, 128, 129,
    130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147, 148,
    148, 149, 150, 151, 152, 153, 154, 155, 155, 156, 157, 158, 159, 159, 160, 161, 162, 163, 163,
    164, 165, 166, 167, 167, 168, 169, 170, 170, 171, 172, 173, 173, 174, 175, 175, 176, 177, 178,
    178, 179, 180, 180, 181, 182, 182, 183, 184, 185, 185, 186, 187, 187, 188, 189, 189, 190, 190,
    191, 192, 192, 193, 194, 194, 195, 196, 196, 197, 197, 198, 199, 199, 200, 200, 201, 202, 202,
    203, 203, 204, 205, 205, 206, 206, 207, 208, 208, 209, 209, 210, 210, 211, 212, 212, 213, 213,
    214, 214, 215, 215, 216, 216, 217, 218, 218, 219, 219, 220, 220, 221, 221, 222, 222, 223, 223,
    224, 224, 225, 226, 226, 227, 227, 228, 228, 229, 229, 230, 230, 231, 231, 232, 232, 233, 233,
    234, 234, 235, 235, 236, 236, 237, 237, 238, 238, 238, 239, 239, 240, 240, 241, 241, 242, 242,
    243, 243, 244, 244, 245, 245, 246, 246, 246, 247, 247, 248, 248, 249, 249, 250, 250, 251, 251,
    251, 252, 252, 253, 253, 254, 254, 255, 255};

static float draw_to_srgb(float linear) {
    float level = f_mul(linear > 0.0f ? linear : 0.0f, 255.0f);
    if (level >= 255.0f) {
        return 1.0f;
    }
    unsigned below = (unsigned)level;
    float rest = f_sub(level, f_of(below));
    return f_div(f_mix(srgb_of_linear[below], f_sub(1.0f, rest), srgb_of_linear[below + 1], rest),
                 255.0f);
}

/* ---- What each mesh takes of the list's room ---- */

static bool mesh_is_bent(const animc_model_extras *extras, unsigned mesh) {
    const animc_mesh_extras *more = extras->meshes != NULL ? &extras->meshes[mesh] : NULL;
    return extras->model->meshes[mesh].binding_count != 0 ||
           (more != NULL && (more->compact != NULL || more->morph_count != 0));
}

static bool mesh_is_repainted(const animc_model_extras *extras, unsigned mesh) {
    if (extras->meshes == NULL) {
        return false;
    }
    const animc_mesh_extras *more = &extras->meshes[mesh];
    bool is_repainted = extras->linear_colours && more->colours != NULL;
    for (unsigned i = 0; i < more->morph_count; i++) {
        is_repainted = is_repainted || extras->morphs[more->first_morph + i].paints != NULL;
    }
    return is_repainted;
}

/* In vertices. The colours of a repainted mesh follow its vertices. */
static uint32_t mesh_room(const animc_model_extras *extras, unsigned mesh) {
    const uint32_t colours_per_vertex = sizeof(animc_vertex) / sizeof(animc_vertex_colour);
    uint32_t count = extras->model->meshes[mesh].vertex_count;
    return (mesh_is_bent(extras, mesh) ? count : 0) +
           (mesh_is_repainted(extras, mesh) ? (count + colours_per_vertex - 1) / colours_per_vertex
                                            : 0);
}

uint32_t animc_draw_model_draws(const animc_model_extras *extras) {
    uint32_t count = 0;
    for (unsigned mesh = 0; mesh < extras->model->mesh_count; mesh++) {
        count += extras->model->meshes[mesh].range_count;
    }
    return count;
}

uint32_t animc_draw_model_vertices(const animc_model_extras *extras) {
    uint32_t count = 0;
    for (unsigned mesh = 0; mesh < extras->model->mesh_count; mesh++) {
        count += mesh_room(extras, mesh);
    }
    return count;
}

/* ---- From meshes to ranges ---- */

static animc_vertex_colour *colours_in(const animc_model_extras *extras, unsigned mesh,
                                       animc_vertex *room) {
    size_t skipped =
        mesh_is_bent(extras, mesh) ? (size_t)extras->model->meshes[mesh].vertex_count : 0;
    return (animc_vertex_colour *)(void *)(room + skipped);
}

static void bend_mesh(const animc_posed *posed, unsigned mesh, animc_vertex *room) {
    const animc_model_extras *extras = posed->extras;
    if (mesh_is_bent(extras, mesh)) {
        animc_model_deform(extras, mesh, posed->world, posed->look, posed->palette, room);
    }
    if (!mesh_is_repainted(extras, mesh)) {
        return;
    }
    animc_vertex_colour *colours = colours_in(extras, mesh, room);
    animc_model_colours(extras, mesh, posed->look, colours);
    for (size_t i = 0; extras->linear_colours && i < extras->model->meshes[mesh].vertex_count;
         i++) {
        for (int channel = 0; channel < 3; channel++) {
            colours[i].rgba[channel] = srgb_of_linear[colours[i].rgba[channel]];
        }
    }
}

static unsigned alpha_mode_of(const animc_posed *posed, unsigned material) {
    if (posed->extras->materials != NULL) {
        return posed->extras->materials[material].alpha_mode;
    }
    const animc_material *plain = &posed->extras->model->materials[material];
    return plain->diffuse[3] < 1.0f                     ? ANIMC_ALPHA_BLEND
           : (plain->flags & ANIMC_MATERIAL_COLOUR_KEY) ? ANIMC_ALPHA_MASK
                                                        : ANIMC_ALPHA_OPAQUE;
}

enum { DRAW_OPAQUE_RANGES = 1, DRAW_BLENDED_RANGES = 2 };

static void add_mesh(animc_draw_list *list, animc_draw_range *range, const animc_matrix *matrix,
                     animc_vertex *room, unsigned wanted, const animc_draw_style *style) {
    const animc_model_extras *extras = range->posed->extras;
    const animc_mesh *mesh = &extras->model->meshes[range->mesh];
    bool is_bent = mesh_is_bent(extras, range->mesh);
    range->vertices = is_bent ? room : mesh->vertices;
    range->colours = mesh_is_repainted(extras, range->mesh) ? colours_in(extras, range->mesh, room)
                     : extras->meshes != NULL               ? extras->meshes[range->mesh].colours
                                                            : NULL;
    animc_draw_identity(&range->matrix);
    animc_draw_compose(matrix, is_bent ? &range->matrix : &range->posed->world[mesh->node],
                       &range->matrix);
    for (range->range = 0; range->range < mesh->range_count; range->range++) {
        range->material = (unsigned)mesh->ranges[range->range].material;
        bool is_blended = alpha_mode_of(range->posed, range->material) > ANIMC_ALPHA_MASK;
        if (wanted & (is_blended ? DRAW_BLENDED_RANGES : DRAW_OPAQUE_RANGES)) {
            style->add(list, range, style->user);
        }
    }
}

/* Counts the model's draws as dropped unless all of it fits. */
static bool model_fits(animc_draw_list *list, const animc_posed *posed, uint32_t draws_per_range) {
    uint32_t draws = 0;
    uint32_t vertices = 0;
    for (unsigned mesh = 0; mesh < posed->extras->model->mesh_count; mesh++) {
        if (animc_look_shows(posed->extras, posed->look, mesh)) {
            draws += posed->extras->model->meshes[mesh].range_count * draws_per_range;
            vertices += mesh_room(posed->extras, mesh);
        }
    }
    bool fits = draws <= list->capacity - list->count &&
                vertices <= list->vertex_capacity - list->vertex_count;
    list->dropped += fits ? 0 : draws;
    return fits;
}

void animc_draw_ranges(animc_draw_list *list, const animc_posed *posed, const animc_matrix *matrix,
                       const animc_draw_style *style) {
    if (!model_fits(list, posed, style->draws_per_range)) {
        return;
    }
    const uint32_t first_vertex = list->vertex_count;
    animc_draw_range range;
    range.posed = posed;
    /* A second pass finds each mesh in the room that the first gave it. */
    for (unsigned pass = 0; pass < (style->opaque_first ? 2u : 1u); pass++) {
        unsigned wanted = !style->opaque_first ? DRAW_OPAQUE_RANGES | DRAW_BLENDED_RANGES
                          : pass == 0          ? DRAW_OPAQUE_RANGES
                                               : DRAW_BLENDED_RANGES;
        list->vertex_count = first_vertex;
        for (range.mesh = 0; range.mesh < posed->extras->model->mesh_count; range.mesh++) {
            if (!animc_look_shows(posed->extras, posed->look, range.mesh)) {
                continue;
            }
            uint32_t size = mesh_room(posed->extras, range.mesh);
            animc_vertex *room = size != 0 ? animc_draw_vertices(list, size) : NULL;
            if (pass == 0 && room != NULL) {
                bend_mesh(posed, range.mesh, room);
            }
            add_mesh(list, &range, matrix, room, wanted, style);
        }
    }
}

/* ---- From a range to a draw ---- */

static void set_range_texture(animc_draw *draw, const animc_posed *posed, unsigned material) {
    const animc_model_extras *extras = posed->extras;
    const animc_material_extras *more =
        extras->materials != NULL ? &extras->materials[material] : NULL;
    unsigned texture = animc_look_texture(extras, posed->look, material);
    if (extras->textures == NULL || texture >= extras->model->texture_count ||
        (extras->model->materials[material].flags & ANIMC_MATERIAL_SCENE_TEXTURE) ||
        extras->textures[texture].texels == NULL) {
        return;
    }
    draw->texture = &extras->textures[texture];
    if (!extras->model->uv_in_texels) {
        draw->uv_scale[0] = f_of(draw->texture->width);
        draw->uv_scale[1] = f_of(draw->texture->height);
    }
    if (more != NULL) {
        draw->wrap[0] = more->wrap[0];
        draw->wrap[1] = more->wrap[1];
    }
    draw->flags |= more != NULL && more->nearest ? 0 : ANIMC_DRAW_BILINEAR;
}

animc_draw *animc_draw_add_range(animc_draw_list *list, const animc_draw_range *range) {
    const animc_model_extras *extras = range->posed->extras;
    const animc_mesh *mesh = &extras->model->meshes[range->mesh];
    const animc_range *span = &mesh->ranges[range->range];
    const float *diffuse = extras->model->materials[range->material].diffuse;
    animc_draw *draw = animc_draw_add(list);
    draw->vertices = range->vertices;
    draw->colours = range->colours;
    draw->vertex_count = mesh->vertex_count;
    draw->indices = (const uint8_t *)mesh->indices + (size_t)span->first_index * mesh->index_size;
    draw->index_count = span->index_count;
    draw->index_size = mesh->index_size;
    animc_draw_compose(&range->matrix, &draw->matrix, &draw->matrix);
    for (int i = 0; i < 3; i++) {
        draw->colour[i] = extras->linear_colours ? draw_to_srgb(diffuse[i]) : diffuse[i];
    }
    draw->colour[3] = animc_look_alpha(extras, range->posed->look, range->material);
    set_range_texture(draw, range->posed, range->material);
    return draw;
}

bool animc_draw_is_two_sided(const animc_draw_range *range) {
    const animc_model_extras *extras = range->posed->extras;
    return (extras->meshes != NULL && extras->meshes[range->mesh].two_sided) ||
           (extras->materials != NULL && extras->materials[range->material].two_sided);
}

/* ---- A model as its file means it ---- */

static bool matrix_mirrors(const animc_matrix *matrix) {
    const float(*m)[4] = matrix->m;
    float volume = 0.0f;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        volume = f_add(volume, f_mul(m[0][i], f_mix(m[1][j], m[2][k], -m[1][k], m[2][j])));
    }
    return volume < 0.0f;
}

/* A face's front runs counter-clockwise in draw space if (b - a) x (c - a) points out of it, as it
 * does under all axes but MX's. A mirror on the way there turns that around. */
static uint8_t back_faces_of(const animc_model *model, const animc_matrix *to_draw_space) {
    bool is_turned = (model->axes == ANIMC_AXES_LEFT_Y_DOWN) != matrix_mirrors(to_draw_space);
    return is_turned ? ANIMC_DRAW_CULL_CCW : ANIMC_DRAW_CULL_CW;
}

static void set_range_blend(animc_draw *draw, const animc_posed *posed, unsigned material) {
    unsigned mode = alpha_mode_of(posed, material);
    if (mode == ANIMC_ALPHA_MASK) {
        const animc_material_extras *materials = posed->extras->materials;
        float cutoff = materials != NULL ? materials[material].alpha_cutoff : 0.5f;
        int32_t level = f_truncate(f_add(f_mul(cutoff, 255.0f), 0.5f));
        draw->least_alpha = (uint8_t)(level < 0 ? 0 : level < 255 ? level : 255);
    } else if (mode == ANIMC_ALPHA_BLEND) {
        /* It still writes its depth, or a blended model would show its own far side. */
        draw->blend = ANIMC_BLEND_MIX;
    } else if (mode != ANIMC_ALPHA_OPAQUE) {
        draw->blend = ANIMC_BLEND_ADD;
        draw->colour[3] = mode == ANIMC_ALPHA_ADD ? 1.0f : draw->colour[3];
        draw->flags &= (uint8_t)~ANIMC_DRAW_DEPTH_WRITE;
    }
}

static void add_lit_range(animc_draw_list *list, const animc_draw_range *range,
                          const void *back_faces) {
    const animc_model_extras *extras = range->posed->extras;
    const animc_material *material = &extras->model->materials[range->material];
    animc_draw *draw = animc_draw_add_range(list, range);
    set_range_blend(draw, range->posed, range->material);
    draw->flags |= animc_draw_is_two_sided(range) ? 0 : *(const uint8_t *)back_faces;
    if (material->shading == ANIMC_SHADING_UNLIT) {
        return;
    }
    draw->lighting = ANIMC_LIGHT_SMOOTH;
    for (int i = 0; i < 3; i++) {
        float glow =
            extras->linear_colours ? draw_to_srgb(material->emissive[i]) : material->emissive[i];
        draw->light[i] = list->light.direction[i];
        draw->diffuse[i] = f_mul(draw->colour[i], list->light.colour[i]);
        draw->colour[i] = f_add(f_mul(draw->colour[i], list->light.ambient[i]), glow);
    }
}

const animc_matrix *animc_draw_axes(const animc_model *model) {
    /* By ANIMC_AXES_ constant. */
    static const animc_matrix turns[4] = {
        {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
        {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}}},
        {{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 1, 0}}},
        {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}},
    };
    return &turns[model->axes % 4];
}

void animc_draw_model(animc_draw_list *list, const animc_posed *posed, const animc_matrix *place) {
    const animc_matrix *matrix = animc_draw_axes(posed->extras->model);
    animc_matrix placed;
    if (place != NULL) {
        animc_draw_compose(place, matrix, &placed);
        matrix = &placed;
    }
    const uint8_t back_faces = back_faces_of(posed->extras->model, matrix);
    animc_draw_style style;
    style.add = add_lit_range;
    style.user = &back_faces;
    style.draws_per_range = 1;
    style.opaque_first = true;
    animc_draw_ranges(list, posed, matrix, &style);
}

void animc_draw_frame_model(animc_draw_list *list, const animc_model *model) {
    /* Leaves room for a model to move out of its rest pose. */
    const float margin = 1.25f;
    float least[3];
    float most[3];
    float middle[3];
    float reach = 0.0f;
    animc_draw_transform(animc_draw_axes(model), model->bounds.least, least);
    animc_draw_transform(animc_draw_axes(model), model->bounds.most, most);
    for (int i = 0; i < 3; i++) {
        middle[i] = f_mix(least[i], 0.5f, most[i], 0.5f);
        float half = f_abs(f_sub(most[i], middle[i]));
        reach = half > reach ? half : reach;
    }
    float half_side = f_mul(f_of(list->width < list->height ? list->width : list->height), 0.5f);
    float distance = f_mul(reach, f_add(f_div(f_mul(list->camera.focal, margin), half_side), 0.5f));
    float eye[3];
    eye[0] = middle[0];
    eye[1] = middle[1];
    eye[2] = f_add(middle[2], distance);
    animc_draw_look_at(list, eye, middle);
    list->camera.near_plane = f_mul(distance, 0.125f);
    list->camera.far_plane = f_mul(distance, 16.0f);
}
