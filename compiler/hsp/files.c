// Reads the files that a script names: its models under --models or --draw, and its textures under
// --draw.
#include "hsp/script.h"

#include "base/system/path.h"
#include "formats/formats.h"
#include "hsp/art.h"
#include "hsp/front/token.h"
#include "image/load.h"

#include <string.h>

enum { RAMP_WIDTH = 128, RAMP_ROWS = 8, RAMP_SHADOW_WIDTH = 40, LEAST_RAMP_HEIGHT = 128 };

#define OPAQUE_ALPHA UINT32_C(0xFF000000)

// ---- Models ----

static bool names_are_known(Context *context, const HspModel *model) {
    for (size_t i = 0; i < model->files.count; i++) {
        if (model->files.items[i].text.data == NULL) {
            diag_warning(context, model->files.items[i].span, "left-out",
                         "the files of '%s' are left out: this name is not a constant",
                         model->name);
            return false;
        }
    }
    return model->files.count != 0;
}

static void load_models(Context *context, const char *folder, HspScript *script) {
    VEC(ModelRequest) requests = {0};
    for (uint32_t i = 0; i < script->models.count; i++) {
        const HspModel *model = &script->models.items[i];
        HspModelLook *look = script->look != NULL ? &script->look->models.items[i] : NULL;
        bool is_file = look != NULL && look->shape == HSP_SHAPE_FILE;
        if (names_are_known(context, model)) {
            VEC_PUSH(context->arena, &requests,
                     (ModelRequest){model->name, i, model->files.items[0], model->files.items + 1,
                                    model->files.count - 1});
        } else if (is_file && model->files.count == 0) {
            VEC_PUSH(context->arena, &requests,
                     (ModelRequest){model->name, i, look->file, NULL, 0});
        } else if (is_file) {
            look->shape = HSP_SHAPE_NONE;
        }
    }
    if (requests.count == 0 && !script->settings.models) {
        return;
    }
    ModelSettings settings = {.to_right_y_up = script->settings.right_y_up,
                              .textures = script->settings.textures,
                              .with_extras = script->look != NULL};
    if (script->look != NULL && settings.textures == ANIMC_TEXTURE_NONE) {
        settings.textures = ANIMC_TEXTURE_RGBA8;
    }
    const ModelSet *set =
        formats_load_model_set(context, folder, requests.items, requests.count, settings);
    for (size_t i = 0; set != NULL && script->look != NULL && i < set->entries.count; i++) {
        script->look->models.items[set->entries.items[i].handle].model =
            set->entries.items[i].model;
    }
    script->model_set = set;
}

// ---- Textures ----

static uint32_t power_of_two_above(uint32_t size) {
    uint32_t power = 1;
    while (power < size) {
        power *= 2;
    }
    return power;
}

// maketoon: eight rows for each colour of the model. The lower four are half as bright on the left.
static const Image *make_ramp(Context *context, ImageLoader *loader, const Model *model,
                              Span place) {
    Names colours = {0};
    for (size_t i = 0; i < model->materials.count; i++) {
        uint32_t colour = hsp_toon_colour(&model->materials.items[i]);
        names_add(context->arena, &colours, (Str){(const char *)&colour, sizeof colour}, NULL);
    }
    uint32_t rows = (uint32_t)colours.list.count * RAMP_ROWS;
    uint32_t height = power_of_two_above(rows > LEAST_RAMP_HEIGHT ? rows : LEAST_RAMP_HEIGHT);
    if (!image_reserve(context, loader, RAMP_WIDTH, height, "the toon ramp", place)) {
        return NULL;
    }
    Image *ramp = image_new(context->arena, RAMP_WIDTH, height);
    for (uint32_t y = 0; y < height; y++) {
        uint32_t colour = HSP_WHITE;
        if (y < rows) {
            memcpy(&colour, colours.list.items[y / RAMP_ROWS].data, sizeof colour);
        }
        for (uint32_t x = 0; x < RAMP_WIDTH; x++) {
            bool shadow = y % RAMP_ROWS >= RAMP_ROWS / 2 && x < RAMP_SHADOW_WIDTH;
            image_set(ramp, x, y, OPAQUE_ALPHA | (shadow ? colour >> 1 & 0x7F7F7FU : colour));
        }
    }
    return ramp;
}

static const Image *read_texture(Context *context, ImageLoader *loader, const char *folder,
                                 HspTexture *texture) {
    Arena *arena = context->arena;
    const Image *image = image_load_named(context, loader, folder, texture->file.text,
                                          HSP_HOME_ENCODING, texture->file.span);
    if (image == NULL) {
        return NULL;
    }
    texture->path =
        image_find(context, folder, texture->file.text, HSP_HOME_ENCODING, texture->file.span);
    if (!texture->keyed) {
        return image;
    }
    uint32_t width = power_of_two_above(image->width);
    uint32_t height = power_of_two_above(image->height);
    if (!image_reserve(context, loader, width, height, "the padded texture", texture->file.span)) {
        return NULL;
    }
    image = image_padded(arena, image_opaque(arena, image), width, height, OPAQUE_ALPHA);
    return texture->key <= HSP_WHITE ? image_with_colour_key(arena, image, texture->key) : image;
}

static void load_textures(Context *context, const char *folder, HspLook *look) {
    ImageLoader loader = {0};
    for (size_t i = 0; i < look->textures.count; i++) {
        HspTexture *texture = &look->textures.items[i];
        const Model *model =
            texture->ramp_of != 0 ? look->models.items[texture->ramp_of - 1].model : NULL;
        if (model != NULL) {
            texture->image = make_ramp(context, &loader, model, texture->span);
        } else if (texture->file.text.data != NULL) {
            texture->image = read_texture(context, &loader, folder, texture);
        }
        if (texture->image != NULL) {
            texture->rgba = texture->image->rgba;
            texture->width = texture->image->width;
            texture->height = texture->image->height;
        }
    }
}

// An id that no load has filled leaves its user untextured. True if it has pixels.
static bool check_texture(const HspLook *look, int32_t *id) {
    if ((uint32_t)*id >= look->textures.count || look->textures.items[*id].image == NULL) {
        *id = HSP_NO_TEXTURE;
    }
    return *id != HSP_NO_TEXTURE;
}

// The first texel of each block of rows names the colour that the block is for.
static void list_ramp_colours(Arena *arena, const Image *ramp, HspToon *toon) {
    for (uint32_t y = 0; y + RAMP_ROWS <= ramp->height; y += RAMP_ROWS) {
        VEC_PUSH(arena, &toon->colours, image_get(ramp, 0, y) & HSP_WHITE);
    }
}

static void bind_textures(Arena *arena, HspLook *look) {
    for (size_t i = 0; i < look->models.count; i++) {
        HspModelLook *model = &look->models.items[i];
        check_texture(look, &model->texture);
        if (check_texture(look, &model->toon.texture)) {
            list_ramp_colours(arena, look->textures.items[model->toon.texture].image, &model->toon);
        }
    }
    check_texture(look, &look->font.texture);
    if (look->background.clear == HSP_CLEAR_TEXTURE &&
        !check_texture(look, &look->background.texture)) {
        look->background.clear = HSP_CLEAR_COLOUR;
    }
    size_t kept = 0;
    for (size_t i = 0; i < look->overlays.count; i++) {
        HspOverlay *overlay = &look->overlays.items[i];
        if ((overlay->kind != HSP_OVERLAY_TEXT || check_texture(look, &overlay->font.texture)) &&
            (overlay->kind != HSP_OVERLAY_IMAGE || check_texture(look, &overlay->texture))) {
            look->overlays.items[kept++] = *overlay;
        }
    }
    look->overlays.count = kept;
}

void hsp_load_files(Context *context, HspScript *script) {
    const char *folder = path_folder(context->arena, script->path);
    if (script->settings.models || script->look != NULL) {
        load_models(context, folder, script);
    }
    if (script->look != NULL) {
        load_textures(context, folder, script->look);
        bind_textures(context->arena, script->look);
    }
}
