// Prints a character's masks and additive clips, and the calls that lay them over a pose.
#include "base/text/ident.h"
#include "gen/c/clip/parts.h"

static const char masks_declared[] =
    "/* For each mask, the weight of each bone. */\n"
    "extern const float $id_masks[$ID_MASK_COUNT][$ID_BONE_COUNT];\n"
    "\n"
    "/* Moves `bones` towards a frame of a motion, by `weight` (0 to 1) times the mask, which may "
    "be\n"
    " * NULL. A wrong motion changes nothing. */\n"
    "void $id_layer(unsigned motion, float frame, float weight, const float *mask,\n"
    "    animc_transform *bones);\n"
    "\n";

static const char layer_defined[] =
    "\n"
    "void $id_layer(unsigned motion, float frame, float weight, const float *mask,\n"
    "    animc_transform *bones) {\n"
    "    animc_transform layer[$ID_BONE_COUNT];\n"
    "    if ($id_clip_of(motion) != NULL) {\n"
    "        $id_sample(motion, frame, layer);\n"
    "        animc_layer_over(bones, layer, weight, mask, $ID_BONE_COUNT);\n"
    "    }\n"
    "}\n";

static const char additives_declared[] =
    "/* Lays a frame of an additive clip on `bones`: what that clip has changed since its start, "
    "by\n"
    " * `weight` (0 to 1) times the mask, which may be NULL. A wrong clip changes nothing. */\n"
    "void $id_add(unsigned additive, float frame, float weight, const float *mask,\n"
    "    animc_transform *bones);\n"
    "\n"
    "/* The changes themselves. A clip's `duration` is its last frame. */\n"
    "extern const animc_skeleton $id_additive_skeleton;\n"
    "extern const animc_clip $id_additive_clips[];\n"
    "\n";

static const char add_defined[] =
    "\n"
    "void $id_add(unsigned additive, float frame, float weight, const float *mask,\n"
    "    animc_transform *bones) {\n"
    "    animc_transform change[$ID_BONE_COUNT];\n"
    "    if (additive < $ID_ADDITIVE_COUNT) {\n"
    "        animc_clip_sample(&$id_additive_skeleton, &$id_additive_clips[additive], frame, "
    "change);\n"
    "        animc_layer_add(bones, change, weight, mask, $ID_BONE_COUNT);\n"
    "    }\n"
    "}\n";

static const char *const *declare_enum(CFiles *files, const char *kind, const char *const *names,
                                       size_t count) {
    static const char *const reserved[] = {"COUNT", NULL};
    Buf *out = &files->header;
    const char *const *suffixes = ident_assign(out->arena, names, count, reserved);
    buf_put(out, "enum {\n");
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "    %s_%s_%s,\n", files->upper, kind, suffixes[i]);
    }
    buf_printf(out, "    %s_%s_COUNT\n};\n\n", files->upper, kind);
    return suffixes;
}

// Bones that a mask leaves out are not listed.
static void put_weights(Buf *out, const BoneMask *mask, size_t bone_count, const ClipNames *names) {
    bool is_empty = true;
    for (size_t bone = 0; bone < bone_count; bone++) {
        if (mask->weights[bone] > 0) {
            buf_put(out, "        [");
            c_clips_bone(out, names, bone);
            buf_put(out, "] = ");
            c_float(out, mask->weights[bone]);
            buf_put(out, ",\n");
            is_empty = false;
        }
    }
    buf_put(out, is_empty ? "        0.0f,\n" : "");
}

static void put_masks(CFiles *files, const CPoses *c, const ClipNames *names) {
    Buf *out = &files->source;
    const PoseLayers *layers = &c->layers;
    const char **mask_names = ARENA_ARRAY(out->arena, const char *, layers->mask_count);
    for (size_t i = 0; i < layers->mask_count; i++) {
        mask_names[i] = layers->masks[i].name;
    }
    const char *const *suffixes = declare_enum(files, "MASK", mask_names, layers->mask_count);
    c_template(files, &files->header, masks_declared);
    c_template(files, out, "\nconst float $id_masks[$ID_MASK_COUNT][$ID_BONE_COUNT] = {\n");
    for (size_t i = 0; i < layers->mask_count; i++) {
        buf_printf(out, "    [%s_MASK_%s] = {\n", files->upper, suffixes[i]);
        put_weights(out, &layers->masks[i], c->poses->skeleton.bone_count, names);
        buf_put(out, "    },\n");
    }
    buf_put(out, "};\n");
    c_template(files, out, layer_defined);
}

static void put_additives(CFiles *files, const PackedSet *additives, ClipNames names) {
    Arena *arena = files->source.arena;
    const char **clip_names = ARENA_ARRAY(arena, const char *, additives->clip_count);
    for (size_t i = 0; i < additives->clip_count; i++) {
        clip_names[i] = additives->source->clips.items[i].name;
    }
    names.id = str_format(arena, "%s_additive", files->id);
    names.clip_prefix = str_format(arena, "%s_ADDITIVE_", files->upper);
    names.clips = declare_enum(files, "ADDITIVE", clip_names, additives->clip_count);
    c_template(files, &files->header, additives_declared);
    c_clips_define(&files->source, additives, &names);
    c_template(files, &files->source, add_defined);
}

void c_poses_layers(CFiles *files, const CPoses *poses, const ClipNames *names) {
    const PoseLayers *layers = &poses->layers;
    bool has_additives = layers->additives != NULL && layers->additives->clip_count > 0;
    if (poses->poses->skeleton.bone_count == 0 || (layers->mask_count == 0 && !has_additives)) {
        return;
    }
    buf_put(&files->header, "#include \"animc_clip_layers.h\"\n\n");
    if (layers->mask_count > 0) {
        put_masks(files, poses, names);
    }
    if (has_additives) {
        put_additives(files, layers->additives, *names);
    }
}
