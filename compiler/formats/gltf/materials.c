// Reads glTF's materials: the base colour with its texture, the emissive colour, and the alpha.
#include "base/trig.h"
#include "formats/gltf/reader.h"

#include <math.h>
#include <string.h>

// The numbers are OpenGL's.
enum { FILTER_NEAREST = 9728, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648, WRAP_REPEAT = 10497 };

#define DEFAULT_ALPHA_CUTOFF 0.5

// ---- Textures ----

// An image that is a file has the file's name. An embedded one has its own, made distinct.
static uint32_t add_image(Gltf *gltf, const JsonValue *image, size_t index) {
    Arena *arena = gltf->context->arena;
    Model *model = gltf->draft->model;
    const JsonValue *uri = json_get(image, "uri");
    Resource resource = {{0}, NULL};
    if (!uri) {
        GltfBytes view =
            gltf_view(gltf, json_need(gltf->context, image, "bufferView", JSON_NUMBER));
        resource.bytes = view.file ? (Str){view.file->text + view.at, view.length} : str_of("");
    } else if (gltf_resource(gltf, uri, &resource) && resource.path) {
        uint32_t known = names_find(&model->textures, str_of(resource.path));
        if (known != NAME_NONE && !model->images.items[known].folder) {
            diag_error(gltf->context, uri->span, "model-name",
                       "an embedded image is named '%s' too; rename one of them", resource.path);
        }
        model_label_add(arena, &gltf->image_labels, str_of(resource.path));
        return draft_add_texture(gltf->draft, str_of(resource.path), uri->span);
    }
    const char *name =
        model_label_add(arena, &gltf->image_labels, gltf_name(gltf, image, "image", index));
    ModelImage embedded = {.named_at = span_at(image->span.source, image->span.offset, 1),
                           .bytes = resource.bytes};
    return model_add_texture(arena, model, str_of(name), embedded);
}

static uint8_t read_wrap(Gltf *gltf, const JsonValue *json) {
    int64_t wrap = json_as_integer(gltf->context, json, 0, INT32_MAX, WRAP_REPEAT);
    if (wrap != WRAP_CLAMP && wrap != WRAP_MIRROR && wrap != WRAP_REPEAT) {
        diag_error(gltf->context, json->span, "model-value",
                   "%d is no way to wrap; they are %d, %d and %d", (int)wrap, WRAP_REPEAT,
                   WRAP_CLAMP, WRAP_MIRROR);
    }
    return wrap == WRAP_CLAMP    ? ANIMC_WRAP_CLAMP
           : wrap == WRAP_MIRROR ? ANIMC_WRAP_MIRROR
                                 : ANIMC_WRAP_REPEAT;
}

static uint16_t read_texture(Gltf *gltf, const JsonValue *info, animc_material_extras *extras) {
    Context *context = gltf->context;
    const JsonValue *texture =
        gltf_item(gltf, "textures", json_need(context, info, "index", JSON_NUMBER), NULL);
    const JsonValue *sampler = gltf_item(gltf, "samplers", json_get(texture, "sampler"), NULL);
    extras->wrap[0] = read_wrap(gltf, json_get(sampler, "wrapS"));
    extras->wrap[1] = read_wrap(gltf, json_get(sampler, "wrapT"));
    extras->nearest =
        json_as_integer(context, json_get(sampler, "magFilter"), 0, INT32_MAX, 0) == FILTER_NEAREST;
    size_t index = 0;
    const JsonValue *image = gltf_item(gltf, "images", json_get(texture, "source"), &index);
    if (!image) {
        if (texture) {
            gltf_leave_out(gltf, "a texture without a PNG or JPEG image");
        }
        return ANIMC_MODEL_NONE;
    }
    if (gltf->image_textures[index] == 0) {
        gltf->image_textures[index] = add_image(gltf, image, index) + 1;
    }
    return (uint16_t)(gltf->image_textures[index] - 1);
}

// KHR_texture_transform scales, turns and then moves the coordinates. That is done to the vertices.
static UvSource read_uv_source(Gltf *gltf, const JsonValue *info) {
    Context *context = gltf->context;
    const JsonValue *transform = json_get(json_get(info, "extensions"), "KHR_texture_transform");
    UvSource source = {.is_moved = transform != NULL};
    source.set = json_as_integer(context, json_get(info, "texCoord"), 0, INT32_MAX, 0);
    source.set =
        json_as_integer(context, json_get(transform, "texCoord"), 0, INT32_MAX, source.set);
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    json_as_floats(context, json_get(transform, "offset"), 2, offset);
    json_as_floats(context, json_get(transform, "scale"), 2, scale);
    double angle =
        remainder(json_as_number(context, json_get(transform, "rotation"), 0), 2 * TRIG_PI);
    double sine = trig_sin(angle);
    double cosine = trig_cos(angle);
    const double map[2][3] = {{cosine * scale[0], sine * scale[1], offset[0]},
                              {-sine * scale[0], cosine * scale[1], offset[1]}};
    memcpy(source.map, map, sizeof map);
    return source;
}

// ---- Materials ----

static void read_alpha(Gltf *gltf, const JsonValue *json, animc_material_extras *extras) {
    Context *context = gltf->context;
    const JsonValue *mode_json = json_get(json, "alphaMode");
    const char *mode = json_as_text(context, mode_json, "OPAQUE");
    extras->alpha_mode = ANIMC_ALPHA_OPAQUE;
    if (strcmp(mode, "MASK") == 0) {
        double cutoff =
            json_as_number(context, json_get(json, "alphaCutoff"), DEFAULT_ALPHA_CUTOFF);
        extras->alpha_mode = ANIMC_ALPHA_MASK;
        extras->alpha_cutoff = (float)fmin(fmax(cutoff, 0), 2); // anything above 1 hides all
    } else if (strcmp(mode, "BLEND") == 0) {
        extras->alpha_mode = ANIMC_ALPHA_BLEND;
    } else if (strcmp(mode, "OPAQUE") != 0) {
        diag_error(context, mode_json->span, "model-value",
                   "an alpha mode is OPAQUE, MASK or BLEND");
    }
}

static void note_other_maps(Gltf *gltf, const JsonValue *json, const JsonValue *pbr) {
    static const char *const maps[][2] = {
        {"normalTexture", "normal maps"},
        {"occlusionTexture", "occlusion maps"},
        {"emissiveTexture", "emissive maps"},
        {"metallicRoughnessTexture", "metallic-roughness maps"},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        if (json_get(json, maps[i][0]) || json_get(pbr, maps[i][0])) {
            gltf_leave_out(gltf, maps[i][1]);
        }
    }
}

static void read_material(Gltf *gltf, const JsonValue *json, size_t index) {
    Context *context = gltf->context;
    Model *model = gltf->draft->model;
    animc_material material = draft_plain_material();
    const JsonValue *pbr = json_optional(context, json, "pbrMetallicRoughness", JSON_OBJECT);
    json_as_floats(context, json_get(pbr, "baseColorFactor"), 4, material.diffuse);
    // With a map the factor is often white, and alone it would light up the whole surface.
    if (!json_get(json, "emissiveTexture")) {
        json_as_floats(context, json_get(json, "emissiveFactor"), 3, material.emissive);
    }
    if (json_get(json_get(json, "extensions"), "KHR_materials_unlit")) {
        material.shading = ANIMC_SHADING_UNLIT;
    }
    uint32_t number =
        draft_add_material(gltf->draft, gltf_name(gltf, json, "material", index), material);
    animc_material_extras *extras = &model->material_extras.items[number];
    const JsonValue *info = json_optional(context, pbr, "baseColorTexture", JSON_OBJECT);
    model->materials.items[number].texture = read_texture(gltf, info, extras);
    VEC_PUSH(context->arena, &gltf->uv_sources, read_uv_source(gltf, info));
    extras->two_sided = json_as_bool(context, json_get(json, "doubleSided"), false);
    read_alpha(gltf, json, extras);
    note_other_maps(gltf, json, pbr);
}

void gltf_read_materials(Gltf *gltf) {
    Context *context = gltf->context;
    const JsonValue *materials = json_optional(context, gltf->top, "materials", JSON_ARRAY);
    gltf->image_textures =
        ARENA_ARRAY(context->arena, uint32_t, json_count(json_get(gltf->top, "images")));
    if (materials && !draft_within_limit(gltf->draft, materials->span, json_count(materials),
                                         MODEL_MAX_ITEMS, "materials")) {
        return;
    }
    for (size_t i = 0; i < json_count(materials); i++) {
        read_material(gltf, json_as(context, json_at(materials, i), JSON_OBJECT), i);
    }
}

uint32_t gltf_material_of(Gltf *gltf, const JsonValue *primitive) {
    size_t index = 0;
    if (gltf_item(gltf, "materials", json_get(primitive, "material"), &index)) {
        return (uint32_t)index;
    }
    if (gltf->default_material == 0) {
        gltf->default_material =
            draft_add_material(gltf->draft, str_of("plain"), draft_plain_material()) + 1;
        VEC_PUSH(gltf->context->arena, &gltf->uv_sources, (UvSource){0});
    }
    return gltf->default_material - 1;
}
