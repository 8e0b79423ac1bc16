// A scene's look in words, for dumps and diffs. Every member of look.h that drawing reads has a
// property here, so that `diff` sees each change.
#include "hsp/text.h"

#include "base/hash.h"

static const char *colour_words(Arena *arena, uint32_t colour) {
    return str_format(arena, "#%06X", (unsigned)colour);
}

static const char *pair_text(Arena *arena, const int32_t pair[2], const char *between) {
    return str_format(arena, "%d%s%d", (int)pair[0], between, (int)pair[1]);
}

static const char *texture_id_text(Arena *arena, int32_t id) {
    return id == HSP_NO_TEXTURE ? "none" : str_format(arena, "%d", (int)id);
}

static const char *file_text(ModelFileName file) {
    return file.text.data != NULL ? file.text.data : "none";
}

static const char *map_text(Arena *arena, const HspMap *map) {
    if (map->cells == NULL) {
        return "none";
    }
    Hasher *hasher = hasher_new(arena);
    size_t filled = 0;
    for (size_t i = 0; i < (size_t)map->size[0] * (size_t)map->size[1]; i++) {
        hasher_integer(hasher, map->cells[i]);
        filled += map->cells[i] != 0;
    }
    return str_format(arena, "%s cells of %s (%u filled; hash %016llx)",
                      pair_text(arena, map->size, " x "), pair_text(arena, map->cell_size, " x "),
                      (unsigned)filled, (unsigned long long)hasher_result(hasher));
}

static const char *toon_text(Arena *arena, const HspToon *toon) {
    if (toon->texture == HSP_NO_TEXTURE) {
        return "none";
    }
    return str_format(arena, "ramp %d at %s with an edge of %s in %s", (int)toon->texture,
                      hsp_number_text(arena, toon->ramp_scale),
                      hsp_number_text(arena, toon->edge_width),
                      colour_words(arena, toon->edge_colour));
}

void hsp_add_look_properties(Arena *arena, HspProperties *all, const HspModelLook *look) {
    static const char *const shapes[] = {"none", "plate",  "lit plate", "box", "mesh",
                                         "line", "sprite", "map",       "file"};
    static const char *const shadings[] = {"flat", "lit", "half Lambert"};
    bool has_colour = look->shape != HSP_SHAPE_FILE || look->recoloured;
    bool has_rectangle = look->shape == HSP_SHAPE_PLATE || look->shape == HSP_SHAPE_SPRITE ||
                         look->shape == HSP_SHAPE_MESH || look->shape == HSP_SHAPE_LINE;
    hsp_add_property(arena, all, "shape", shapes[look->shape], "");
    hsp_add_property(arena, all, "file", file_text(look->file), "none");
    hsp_add_property(arena, all, "size",
                     str_format(arena, "%s x %s", hsp_number_text(arena, look->size[0]),
                                hsp_number_text(arena, look->size[1])),
                     "0 x 0");
    hsp_add_property(arena, all, "colour",
                     has_colour ? colour_words(arena, look->colour) : "its own",
                     look->shape == HSP_SHAPE_FILE ? "its own" : "#FFFFFF");
    hsp_add_property(arena, all, "texture", texture_id_text(arena, look->texture), "none");
    hsp_add_property(arena, all, "keyed", look->keyed ? "yes" : "no", "no");
    hsp_add_property(arena, all, "texels",
                     has_rectangle ? str_format(arena, "(%s) to (%s)",
                                                pair_text(arena, look->rectangle, ", "),
                                                pair_text(arena, look->rectangle + 2, ", "))
                                   : "(0, 0) to (0, 0)",
                     "(0, 0) to (0, 0)");
    hsp_add_property(arena, all, "cells", pair_text(arena, look->divisions, " x "), "0 x 0");
    hsp_add_property(arena, all, "mesh mode", str_format(arena, "%u", (unsigned)look->mesh_mode),
                     "0");
    hsp_add_property(arena, all, "line cell", str_format(arena, "%d", (int)look->line_cell), "0");
    hsp_add_property(arena, all, "model scale", hsp_vector_text(arena, look->scale), "(1, 1, 1)");
    hsp_add_property(arena, all, "rotation order", str_format(arena, "%u", look->order), "0");
    hsp_add_property(arena, all, "shading", shadings[look->shading], "lit");
    hsp_add_property(arena, all, "toon", toon_text(arena, &look->toon), "none");
    hsp_add_property(arena, all, "map", map_text(arena, &look->map), "none");
    hsp_add_property(arena, all, "scroll", pair_text(arena, look->map.scroll, ", "), "0, 0");
}

static const char *background_text(Arena *arena, const HspBackground *background) {
    switch (background->clear) {
    case HSP_CLEAR_NOTHING:
        return "the last frame";
    case HSP_CLEAR_TEXTURE:
        return str_format(arena, "texture %d", (int)background->texture);
    case HSP_CLEAR_BLUR:
        return str_format(arena, "blur %d", (int)background->blur);
    default:
        return colour_words(arena, background->colour);
    }
}

static const char *font_text(Arena *arena, const HspFont *font) {
    if (font->texture == HSP_NO_TEXTURE) {
        return "none";
    }
    return str_format(arena, "%s of texture %d (step %d; blend %d%s)",
                      pair_text(arena, font->cell_size, " x "), (int)font->texture, (int)font->step,
                      (int)font->blend, font->keyed ? "; keyed" : "");
}

void hsp_add_stage_properties(Arena *arena, HspProperties *all, const HspScript *script) {
    static const char *const modes[] = {"free", "looks at its dir", "looks at object",
                                        "chases object"};
    const HspLook *look = script->look;
    const animc_script *tables = &script->tables;
    hsp_add_property(arena, all, "window",
                     str_format(arena, "%u x %u", (unsigned)look->width, (unsigned)look->height),
                     "");
    hsp_add_property(arena, all, "background", background_text(arena, &look->background), "");
    hsp_add_property(arena, all, "font", font_text(arena, &look->font), "none");
    hsp_add_property(
        arena, all, "camera",
        tables->camera_mode <= ANIMC_CAMERA_LOOK_AT
            ? modes[tables->camera_mode]
            : str_format(arena, "%s %u", modes[tables->camera_mode], tables->camera_target),
        "free");
}

const char *hsp_texture_text(Arena *arena, const HspTexture *texture) {
    if (texture->image == NULL) {
        return NULL;
    }
    const char *key = texture->keyed && texture->key <= HSP_WHITE
                          ? str_format(arena, ", colour key %s", colour_words(arena, texture->key))
                          : "";
    return str_format(arena, "%s, %u x %u%s",
                      texture->ramp_of != 0 ? "a toon ramp" : file_text(texture->file),
                      (unsigned)texture->width, (unsigned)texture->height, key);
}

const char *hsp_overlay_text(Arena *arena, const HspOverlay *overlay) {
    const char *at = pair_text(arena, overlay->at, ", ");
    const char *blend =
        str_format(arena, "gmode %d at %d", (int)overlay->gmode, (int)overlay->rate);
    const char *quad =
        str_format(arena, "%s at (%s), turned by %s, %s", pair_text(arena, overlay->to, " x "), at,
                   hsp_number_text(arena, overlay->angle), blend);
    switch (overlay->kind) {
    case HSP_OVERLAY_TEXT:
        return str_format(arena, "text \"%s\" at (%s), font %s", overlay->text.data, at,
                          font_text(arena, &overlay->font));
    case HSP_OVERLAY_RECTANGLE:
        return str_format(arena, "rectangle in %s, %s", colour_words(arena, overlay->colour), quad);
    case HSP_OVERLAY_IMAGE:
        return str_format(arena, "%s texels from (%s) of texture %d, %s",
                          pair_text(arena, overlay->source_size, " x "),
                          pair_text(arena, overlay->source, ", "), (int)overlay->texture, quad);
    default:
        return str_format(arena, "line in %s from (%s) to (%s), %s",
                          colour_words(arena, overlay->colour), at,
                          pair_text(arena, overlay->to, ", "), blend);
    }
}
