// Compares the images that two models both name: those that were compiled in, and those that are
// embedded in the model's own file.
#include "image/load.h"
#include "image/review/diff.h"
#include "model/review/compare.h"

// NULL for a file that was not read, and for embedded bytes that are no image.
static const Image *image_of(Arena *arena, const Model *model, size_t texture) {
    const ModelImage *source = &model->images.items[texture];
    if (model_texture(model, texture) || source->folder) {
        return model_texture(model, texture) ? model_texture(model, texture)->image : NULL;
    }
    // Without --textures a damaged image is no error, so its report goes to a context of its own.
    ImageLoader loader = {0};
    return image_decode(context_new(arena), &loader, source->bytes, "", source->named_at);
}

static const char *storage_text(Arena *arena, const ModelImage *source) {
    return source->folder ? "a file"
                          : str_format(arena, "%zu embedded bytes", source->bytes.length);
}

static void compare_image(ModelDiff *diff, const char *subject, size_t before, size_t after) {
    Arena *arena = diff->arena;
    const ModelImage *old_source = &diff->before->images.items[before];
    const ModelImage *new_source = &diff->after->images.items[after];
    bool both_embedded = !old_source->folder && !new_source->folder;
    if (both_embedded && str_equal(old_source->bytes, new_source->bytes)) {
        return;
    }
    const Image *old_image = image_of(arena, diff->before, before);
    const Image *new_image = image_of(arena, diff->after, after);
    ImageChange change;
    if (old_image && new_image) {
        if (image_diff(arena, old_image, new_image, &change)) {
            model_diff_texts(diff, subject, change.before, change.after);
        }
    } else {
        model_diff_texts(diff, subject, storage_text(arena, old_source),
                         both_embedded ? str_format(arena, "%zu others", new_source->bytes.length)
                                       : storage_text(arena, new_source));
    }
}

// An image that only one of them names shows in the material or the keys that name it.
void model_diff_images(ModelDiff *diff) {
    for (size_t i = 0; i < diff->before->textures.list.count; i++) {
        Str name = diff->before->textures.list.items[i];
        uint32_t match = names_find(&diff->after->textures, name);
        if (match != NAME_NONE) {
            compare_image(diff, str_format(diff->arena, "image %s", name.data), i, match);
        }
    }
}
