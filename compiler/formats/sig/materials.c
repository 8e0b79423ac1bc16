// Reads the materials of a .sig file: its table, and one for each mesh that does not use it.
#include "formats/sig/file.h"

enum {
    MATERIAL_AT_NUMBER = 0,
    MATERIAL_AT_NAME = 8,
    MATERIAL_AT_OLD_ALPHA = 264,
    MATERIAL_AT_POWER = 296,
    MATERIAL_AT_TEXTURE = 300,
    MATERIAL_AT_BUMP_MAP = 812,
    MATERIAL_AT_EMISSIVE = 1104,
    MATERIAL_AT_SPECULAR = 1116,
    MATERIAL_AT_TRANSPARENCY = 1128,
    MATERIAL_AT_MAPPING = 1132,
    MATERIAL_AT_BLEND = 1136,
    MATERIAL_AT_ALPHA = 1164,
};

enum { TRANSPARENCY_BLACK = 1, TRANSPARENCY_TEXTURE = 2, MAPPING_STORED_UVS = 5 };
enum { BLEND_USUAL, BLEND_ADD, BLEND_ADD_SCALED, BLEND_ALIASES_FROM = 100 };

// Even an opaque material leaves out texels of almost no alpha.
#define FAINT_ALPHA (8.0F / 255)

// Where the fields lie that a material of the table and a mesh's header both have.
typedef struct LookFields {
    size_t alpha;
    size_t texture;
    size_t transparency;
    size_t mapping;
} LookFields;

static uint16_t read_texture(Sig *sig, const char *material, LookFields fields) {
    const Source *file = sig->bytes.file;
    const char *name = sig_name(sig, fields.texture);
    if (name[0] == '\0' || strcmp(name, "0") == 0) {
        return ANIMC_MODEL_NONE;
    }
    if (bytes_i32(file, fields.mapping) != MAPPING_STORED_UVS) {
        diag_warning(
            sig->bytes.context, span_at(file, fields.mapping, SIG_INT), "model-approximate",
            "material '%s' projects its texture, but the stored coordinates are used", material);
    }
    return (uint16_t)draft_add_texture(sig->draft, str_of(name), span_at(file, fields.texture, 1));
}

// A surface has the colour of its vertices, so every material is white.
static uint32_t add_material(Sig *sig, const char *name, animc_material material,
                             LookFields fields) {
    Model *model = sig->draft->model;
    int32_t transparency = bytes_i32(sig->bytes.file, fields.transparency);
    material.diffuse[3] = bytes_finite(&sig->bytes, fields.alpha, "a material's alpha");
    material.texture = read_texture(sig, name, fields);
    bool textured = material.texture != ANIMC_MODEL_NONE;
    if (transparency == TRANSPARENCY_BLACK) {
        material.flags |= ANIMC_MATERIAL_COLOUR_KEY;
        if (textured) {
            model->images.items[material.texture].black_is_clear = true;
        }
    }
    uint32_t number = draft_add_material(sig->draft, str_of(name), material);
    animc_material_extras *extras = &model->material_extras.items[number];
    if (transparency == TRANSPARENCY_TEXTURE) {
        extras->alpha_mode = ANIMC_ALPHA_BLEND;
    } else if (textured && extras->alpha_mode == ANIMC_ALPHA_OPAQUE) {
        extras->alpha_mode = ANIMC_ALPHA_MASK;
        extras->alpha_cutoff = FAINT_ALPHA;
    }
    return number;
}

static void read_blend(Sig *sig, size_t at, animc_material_extras *extras) {
    int32_t stored = bytes_i32(sig->bytes.file, at);
    int32_t blend = stored >= BLEND_ALIASES_FROM ? stored - BLEND_ALIASES_FROM : stored;
    if (blend == BLEND_ADD || blend == BLEND_ADD_SCALED) {
        extras->alpha_mode = blend == BLEND_ADD ? ANIMC_ALPHA_ADD : ANIMC_ALPHA_ADD_SCALED;
    } else if (blend != BLEND_USUAL) {
        const char *kind = str_format(sig->bytes.context->arena, "blend mode %d", (int)stored);
        draft_leave_out(sig->draft, span_at(sig->bytes.file, at, SIG_INT), str_of(kind));
    }
}

static Str number_bytes(const Sig *sig, size_t at) {
    return (Str){sig->bytes.file->text + at, SIG_INT};
}

static void read_listed(Sig *sig, size_t at) {
    ByteReader *bytes = &sig->bytes;
    animc_material material = draft_plain_material();
    material.power = bytes_finite(bytes, at + MATERIAL_AT_POWER, "a material's specular power");
    for (size_t i = 0; i < 3; i++) {
        size_t channel = at + i * sizeof(float);
        material.emissive[i] = bytes_finite(bytes, channel + MATERIAL_AT_EMISSIVE, "a colour");
        material.specular[i] = bytes_finite(bytes, channel + MATERIAL_AT_SPECULAR, "a colour");
    }
    LookFields fields = {at + (sig->version >= 14 ? MATERIAL_AT_ALPHA : MATERIAL_AT_OLD_ALPHA),
                         at + MATERIAL_AT_TEXTURE, at + MATERIAL_AT_TRANSPARENCY,
                         at + MATERIAL_AT_MAPPING};
    uint32_t number = add_material(sig, sig_name(sig, at + MATERIAL_AT_NAME), material, fields);
    read_blend(sig, at + MATERIAL_AT_BLEND, &sig->draft->model->material_extras.items[number]);
    if (bytes_u8(bytes->file, at + MATERIAL_AT_BUMP_MAP) != 0) {
        draft_leave_out(sig->draft, span_at(bytes->file, at + MATERIAL_AT_BUMP_MAP, 1),
                        str_of("a bump map"));
    }
    bool added = false;
    names_add(bytes->context->arena, &sig->material_numbers,
              number_bytes(sig, at + MATERIAL_AT_NUMBER), &added);
    if (added) {
        VEC_PUSH(bytes->context->arena, &sig->numbered_materials, number);
    }
}

void sig_read_materials(Sig *sig) {
    for (size_t i = 0; i < sig->materials.count; i++) {
        read_listed(sig, sig->materials.items[i]);
    }
    size_t made = 0;
    for (SigPart *part = sig->parts.items; part < sig->parts.items + sig->parts.count; part++) {
        if (part->kind == PART_MESH && !part->mesh.materials) {
            size_t at = part->header;
            const char *name =
                str_format(sig->bytes.context->arena, "%s_mat%zu", part->name, made++);
            LookFields fields = {at + AT_ALPHA, at + AT_TEXTURE, at + AT_TRANSPARENCY,
                                 at + AT_MAPPING};
            part->own_material = add_material(sig, name, draft_plain_material(), fields);
        }
    }
}

uint32_t sig_triangle_material(Sig *sig, const SigPart *part, size_t triangle) {
    if (!part->mesh.materials) {
        return part->own_material;
    }
    size_t at = part->mesh.materials + triangle * SIG_INT;
    uint32_t found = names_find(&sig->material_numbers, number_bytes(sig, at));
    if (found == NAME_NONE) {
        bytes_error(&sig->bytes, at, "index", "no material has the number %d",
                    (int)bytes_i32(sig->bytes.file, at));
        return NAME_NONE;
    }
    return sig->numbered_materials.items[found];
}
