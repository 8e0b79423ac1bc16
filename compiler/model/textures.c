// Turns a model's images into textures.
#include "model/textures.h"

#include "base/system/path.h"
#include "image/load.h"

static const Image *load_image(Context *context, ImageLoader *loader, const Model *model,
                               uint32_t texture) {
    const ModelImage *image = &model->images.items[texture];
    Str name = model->textures.list.items[texture];
    if (!image->folder) {
        return image_decode(context, loader, image->bytes, name.data, image->named_at);
    }
    if (image->extension && *path_extension(name.data) == '\0') {
        name = str_of(str_format(context->arena, "%s%s", name.data, image->extension));
    }
    if (model->textures_optional &&
        !image_find(context, image->folder, name, MODEL_HOME_ENCODING, image->named_at)) {
        diag_warning(context, image->named_at, "missing-texture",
                     "cannot find '%s' in '%s', so its materials are drawn plain", name.data,
                     image->folder);
        return NULL;
    }
    return image_load_named(context, loader, image->folder, name, MODEL_HOME_ENCODING,
                            image->named_at);
}

bool model_load_textures(Context *context, Model *model) {
    Arena *arena = context->arena;
    size_t errors = diag_error_count(context);
    size_t count = model->textures.list.count;
    if (model->texture_set.format == ANIMC_TEXTURE_NONE || count == 0) {
        return true;
    }
    ImageLoader loader = {0};
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, count);
    animc_texture *tables = ARENA_ARRAY(arena, animc_texture, count);
    for (uint32_t i = 0; i < count; i++) {
        const ModelImage *source = &model->images.items[i];
        const Image *image = load_image(context, &loader, model, i);
        if (image && source->black_is_clear) {
            image = image_with_colour_key(arena, image, 0x000000);
        }
        numbers[i] = image ? texture_add(context, &model->texture_set,
                                         names_text(&model->textures, i), image, source->named_at)
                           : NAME_NONE;
        if (numbers[i] != NAME_NONE) {
            tables[i] = model->texture_set.list.items[numbers[i]]->table;
        }
    }
    model->texture_numbers = numbers;
    model->extras.textures = tables;
    return diag_error_count(context) == errors;
}

const Model *model_with_images(Context *context, const Model *model) {
    if (model->texture_set.format != ANIMC_TEXTURE_NONE) {
        return model;
    }
    Model *copy = arena_copy(context->arena, model, 1, sizeof *model);
    copy->texture_set.format = ANIMC_TEXTURE_RGBA8;
    copy->textures_optional = true;
    return model_load_textures(context, copy) ? copy : NULL;
}
