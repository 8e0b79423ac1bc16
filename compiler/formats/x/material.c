// Reads a mesh's MeshMaterialList. Materials with one name and the same values become one.
#include "formats/x/reader.h"

#include <string.h>

static uint32_t intern_material(XReader *reader, Str name, animc_material material, Span span) {
    Arena *arena = reader->context->arena;
    Buf content = buf_new(arena);
    buf_append(&content, (Str){(const char *)&material, sizeof material}); // it has no padding
    buf_append(&content, name);
    if (name.length == 0) {
        // Nothing says that it is another's twin.
        buf_printf(&content, "\n%zu", reader->material_places.list.count);
    }
    bool added = false;
    uint32_t number = names_add(arena, &reader->material_contents, buf_str(&content), &added);
    if (added &&
        draft_within_limit(reader->draft, span, number + 1, MODEL_MAX_ITEMS, "materials")) {
        draft_add_material(reader->draft, name.length > 0 ? name : str_of("material"), material);
    }
    return number;
}

// Exporters write the separator of a path once or twice. Twice stands for once.
static uint16_t read_texture(XReader *reader, const XObject *object) {
    XValues values = x_values(reader, object);
    Str written = x_string(&values);
    if (!x_values_end(&values) || written.length == 0) {
        return ANIMC_MODEL_NONE;
    }
    Buf name = buf_new(reader->context->arena);
    for (size_t i = 0; i < written.length; i++) {
        buf_char(&name, written.data[i]);
        i += i + 1 < written.length && memcmp(written.data + i, "\\\\", 2) == 0;
    }
    // Each texture makes a material, whose limit comes first.
    return (uint16_t)draft_add_texture(reader->draft, buf_str(&name), values.last);
}

// Material: diffuse r, g, b, a; power; specular r, g, b; emissive r, g, b.
static uint32_t read_material(XReader *reader, const XObject *object) {
    animc_material material = draft_plain_material();
    XValues values = x_values(reader, object);
    x_floats(&values, material.diffuse, 4);
    x_floats(&values, &material.power, 1);
    x_floats(&values, material.specular, 3);
    x_floats(&values, material.emissive, 3);
    x_values_end(&values);
    for (const XObject *child = object->first_child; child; child = child->next) {
        if (material.texture == ANIMC_MODEL_NONE && x_is(child, "TextureFilename")) {
            material.texture = read_texture(reader, child);
        } else {
            x_pass_over(reader, child);
        }
    }
    return intern_material(reader, x_text(object->name), material, x_place(reader, object));
}

// An object is read once, however many references name it.
static uint32_t material_of(XReader *reader, const XObject *object) {
    Arena *arena = reader->context->arena;
    size_t offset = (size_t)(object->values - reader->text.source->text);
    bool added = false;
    uint32_t seen = names_add(arena, &reader->material_places,
                              (Str){(const char *)&offset, sizeof offset}, &added);
    if (added) {
        uint32_t number = read_material(reader, object);
        VEC_PUSH(arena, &reader->material_numbers, number);
    }
    return reader->material_numbers.items[seen];
}

typedef VEC(uint32_t) Numbers;

static Numbers read_listed(XReader *reader, const XObject *list) {
    Numbers numbers = {0};
    for (const XObject *child = list->first_child; child; child = child->next) {
        const XObject *material = child;
        if (x_is_reference(child)) {
            material = x_target_of(reader, child, "Material");
        } else if (!x_is(child, "Material")) {
            x_pass_over(reader, child);
            continue;
        }
        uint32_t number = material ? material_of(reader, material) : 0;
        VEC_PUSH(reader->context->arena, &numbers, number);
    }
    return numbers;
}

// MeshMaterialList: count of materials; count of faces; the material of each; the materials.
// A list of faces that stops short gives the rest its last material.
void x_read_materials(XReader *reader, const XObject *list, Surface *surface) {
    Numbers numbers = {0};
    size_t face = 0;
    if (list) {
        numbers = read_listed(reader, list);
        XValues values = x_values(reader, list);
        uint32_t announced = x_integer(&values);
        if (announced != numbers.count) {
            x_values_fail(&values, "model-count", "%u materials are announced, but %zu follow",
                          (unsigned)announced, numbers.count);
        }
        uint32_t count = x_count(&values, 1, "faces");
        if (count > surface->faces.count) {
            x_values_fail(&values, "model-count", "the Mesh has %zu faces, not %u",
                          surface->faces.count, (unsigned)count);
        }
        for (; face < count && !values.failed; face++) {
            uint32_t index = x_index(&values, numbers.count, "material");
            surface->faces.items[face].material = index < numbers.count ? numbers.items[index] : 0;
        }
        x_values_end(&values);
    }
    for (; face < surface->faces.count; face++) {
        Face *faces = surface->faces.items;
        if (face > 0) {
            faces[face].material = faces[face - 1].material;
        } else if (numbers.count > 0) {
            faces[face].material = numbers.items[0];
        } else {
            faces[face].material =
                intern_material(reader, str_of("plain"), draft_plain_material(), surface->span);
        }
    }
}
