// Resolves the references of a DirectX file that need no knowledge of the model.
//
// Any object may stand elsewhere and be referred to by name, as `{ name }`, or by its UUID. Frames,
// meshes and materials have an identity of their own, so a reference to one of them stays, and at
// most learns its target. A reference to anything else is replaced by a copy of the object, and the
// readers then need not know that it was one.
#include "base/system/files.h"
#include "formats/x/tree.h"

typedef struct Resolver {
    Context *context;
    const XText *text;
    Names keys;             // a type and a name, or a UUID
    VEC(XObject *) objects; // by key: the first, or for a material the last one passed
    VEC(bool) differs;      // by key: two materials of that name have different text
    size_t copied_bytes;
} Resolver;

// The types that a reference inside each type can stand for, in the order in which they are tried.
static const char *const contents[][2] = {
    {"Frame", "Mesh"},
    {"Frame", "Frame"},
    {"Frame", "FrameTransformMatrix"},
    {"Mesh", "MeshNormals"},
    {"Mesh", "MeshTextureCoords"},
    {"Mesh", "MeshMaterialList"},
    {"Mesh", "SkinWeights"},
    {"Mesh", "DeclData"},
    {"Mesh", "FVFData"},
    {"MeshMaterialList", "Material"},
    {"Material", "TextureFilename"},
    {"AnimationSet", "Animation"},
    {"Animation", "Frame"},
    {"Animation", "AnimationKey"},
};

XObject *x_next_object(const XObject *object) {
    if (object->first_child && !object->is_copy) {
        return object->first_child;
    }
    while (object && !object->next) {
        object = object->parent;
    }
    return object ? object->next : NULL;
}

static Str name_key(Arena *arena, Str type, XToken name) {
    return str_of(str_format(arena, "%s %.*s", str_lower(arena, type), STR_ARG(x_text(name))));
}

static Str guid_key(Arena *arena, XToken guid) {
    Buf key = buf_new(arena);
    for (const char *digit = str_lower(arena, x_text(guid)); *digit; digit++) {
        if (*digit != ' ' && *digit != '\t' && *digit != '-') {
            buf_char(&key, *digit);
        }
    }
    return buf_str(&key);
}

static Str body_of(const XObject *object) {
    return (Str){object->values, (size_t)(object->end - object->values)};
}

static void add_key(Resolver *resolver, Str key, XObject *object) {
    bool added = false;
    uint32_t number = names_add(resolver->context->arena, &resolver->keys, key, &added);
    if (added) {
        VEC_PUSH(resolver->context->arena, &resolver->objects, object);
        VEC_PUSH(resolver->context->arena, &resolver->differs, false);
    }
    resolver->differs.items[number] |=
        !str_equal(body_of(object), body_of(resolver->objects.items[number]));
}

static uint32_t find_key(const Resolver *resolver, const XObject *reference) {
    Arena *arena = resolver->context->arena;
    bool by_guid = *reference->name.begin == '<' && reference->guid.begin;
    uint32_t guid =
        by_guid ? names_find(&resolver->keys, guid_key(arena, reference->guid)) : NAME_NONE;
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        if (!x_is(reference->parent, contents[i][0])) {
            continue;
        }
        uint32_t found = by_guid
                             ? guid
                             : names_find(&resolver->keys,
                                          name_key(arena, str_of(contents[i][1]), reference->name));
        if (found != NAME_NONE && x_is(resolver->objects.items[found], contents[i][1])) {
            return found;
        }
    }
    return NAME_NONE;
}

static bool copy_in(Resolver *resolver, XObject *reference, XObject *target) {
    resolver->copied_bytes += body_of(target).length;
    if (resolver->copied_bytes > FILE_MAX_BYTES) {
        diag_error(resolver->context, x_span(resolver->text, reference->name), "limit",
                   "the file has more than %zu bytes, counting each reference as a copy",
                   FILE_MAX_BYTES);
        return false;
    }
    XObject copy = *target;
    copy.parent = reference->parent;
    copy.next = reference->next;
    copy.is_copy = true;
    *reference = copy;
    return true;
}

static bool resolve(Resolver *resolver, XObject *reference) {
    uint32_t key = find_key(resolver, reference);
    if (key == NAME_NONE) {
        return true; // whoever reads it says what is missing
    }
    XObject *target = resolver->objects.items[key];
    bool places_frame = x_is(target, "Frame") && x_is(reference->parent, "Frame");
    if (resolver->differs.items[key] && !x_is(target, "Material")) {
        return true; // likewise, that it is ambiguous
    }
    if (resolver->differs.items[key]) {
        diag_warning(resolver->context, x_span(resolver->text, reference->name), "model-repaired",
                     "different materials are named '%.*s'; the nearest one above is taken",
                     STR_ARG(x_text(reference->name)));
    }
    target->is_referred_to |= places_frame || !x_is(target, "Frame");
    if (x_is(target, "Frame") || x_is(target, "Mesh") || x_is(target, "Material")) {
        reference->target = target;
        return true;
    }
    return copy_in(resolver, reference, target);
}

bool x_resolve_references(Context *context, const XText *text, XObject *top) {
    Arena *arena = context->arena;
    Resolver resolver = {.context = context, .text = text};
    // Where two objects have one name, that of the top level is meant.
    for (int pass = 0; pass < 2; pass++) {
        for (XObject *object = x_next_object(top); object; object = x_next_object(object)) {
            if (x_is_reference(object) || (object->parent == top) != (pass == 0)) {
                continue;
            }
            if (object->guid.begin) {
                add_key(&resolver, guid_key(arena, object->guid), object);
            }
            Str key = name_key(arena, x_text(object->type), object->name);
            uint32_t known = names_find(&resolver.keys, key);
            if (x_text(object->name).length > 0 && (pass == 0 || known == NAME_NONE)) {
                add_key(&resolver, key, object);
            }
        }
    }
    for (XObject *object = x_next_object(top); object; object = x_next_object(object)) {
        if (object->parent == top && x_is(object, "Material") && x_text(object->name).length > 0) {
            Str key = name_key(arena, x_text(object->type), object->name);
            resolver.objects.items[names_find(&resolver.keys, key)] = object;
        } else if (x_is_reference(object) && !resolve(&resolver, object)) {
            return false;
        }
    }
    return true;
}
