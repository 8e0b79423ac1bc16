// Prints packed clips as C: one key a line, each with its bone and time, and no offsets.
#include "gen/c/clip/parts.h"

#include "gen/c/file.h"
#include "gen/escape.h"

static const char legend[] =
    "\n"
    "/* Bones whose keys fall at the same times form a group. A clip's arrays are read from the\n"
    " * front, group by group:\n"
    " *     tracks     the channel, the number of keys, the number of bones, and the bones\n"
    " *     floats     the times, if there are several; then x, y, z of each key of each bone\n"
    " *     rotations  in place of those, x, y, z, w times 32767 */\n";

static const char coded_legend[] =
    "\n"
    "/* This header explains the compressed clips. Compare their poses with `animc diff`. */\n"
    "#include \"animc_clip_coded.h\"\n";

void c_clips_floats(Buf *out, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_put(out, i > 0 ? ", " : "");
        c_float(out, values[i]);
    }
}

void c_clips_bone(Buf *out, const ClipNames *names, size_t bone) {
    buf_put(out, bone == ANIMC_NO_BONE ? "ANIMC_NO_BONE" : names->bone_prefix);
    buf_put(out, bone == ANIMC_NO_BONE ? "" : names->bones[bone]);
}

void c_clips_bone_row(Buf *out, const PackedSet *set, const ClipNames *names, size_t bone) {
    const char *name = set->source->bones.items[bone].name;
    c_clips_bone(out, names, bone);
    buf_char(out, ',');
    if (!str_is_any_case(str_of(name + (name[0] == '#' ? 1 : 0)), names->bones[bone])) {
        buf_put(out, " /* ");
        escape_c_comment(out, name);
        buf_put(out, " */");
    }
    buf_char(out, '\n');
}

// ---- Clips ----

static void put_tracks(Buf *out, const PackedSet *set, const ClipNames *names,
                       const PackedGroup *group) {
    static const char *const channels[] = {"ROTATE", "TRANSLATE", "SCALE"};
    buf_printf(out, "    ANIMC_TRACKS_%s, /* keys */ %zu, /* bones */ %zu,\n",
               channels[group->channel], group->key_count, group->bone_count);
    for (size_t i = 0; i < group->bone_count; i++) {
        buf_put(out, "        ");
        c_clips_bone_row(out, set, names, group->bones[i]);
    }
}

static void put_keys(Buf *out, const PackedSet *set, const PackedGroup *group) {
    for (size_t at = 0; at < group->bone_count * group->key_count; at++) {
        buf_put(out, "    ");
        if (group->rotations != NULL) {
            const int16_t *key = group->rotations + 4 * at;
            buf_printf(out, "%6d, %6d, %6d, %6d, /* ", key[0], key[1], key[2], key[3]);
        } else {
            c_clips_floats(out, group->vectors + 3 * at, 3);
            buf_printf(out, ", /* %s of ", clip_channel_name(group->channel));
        }
        escape_c_comment(out, set->source->bones.items[group->bones[at / group->key_count]].name);
        if (group->times != NULL) {
            buf_printf(out, " at %.7g", (double)group->times[at % group->key_count]);
        }
        buf_put(out, " */\n");
    }
}

static void put_float_rows(Buf *out, const PackedSet *set, const ClipNames *names,
                           const PackedGroup *group) {
    enum { TIMES_A_LINE = 8 };
    for (size_t at = 0; group->times != NULL && at < group->key_count; at += TIMES_A_LINE) {
        size_t left = group->key_count - at;
        buf_put(out, "    ");
        c_clips_floats(out, group->times + at, left < TIMES_A_LINE ? left : TIMES_A_LINE);
        buf_printf(out, ", /* %s times */\n", clip_channel_name(group->channel));
    }
    (void)names;
    if (group->vectors != NULL) {
        put_keys(out, set, group);
    }
}

static void put_rotation_rows(Buf *out, const PackedSet *set, const ClipNames *names,
                              const PackedGroup *group) {
    (void)names;
    if (group->rotations != NULL) {
        put_keys(out, set, group);
    }
}

typedef struct ArrayKind {
    const char *name;
    const char *type;
    void (*put_rows)(Buf *out, const PackedSet *set, const ClipNames *names,
                     const PackedGroup *group);
    const char *last_row;
} ArrayKind;

static const ArrayKind array_kinds[] = {
    {"tracks", "uint16_t", put_tracks, "    ANIMC_TRACKS_END,\n"},
    {"floats", "float", put_float_rows, ""},
    {"rotations", "int16_t", put_rotation_rows, ""},
};

static bool has_array(const PackedLengths *lengths, size_t kind) {
    const size_t by_kind[] = {lengths->tracks, lengths->floats, lengths->rotations};
    return by_kind[kind] > 0;
}

static void put_arrays(Buf *out, const PackedSet *set, size_t clip, const ClipNames *names) {
    for (size_t kind = 0; kind < COUNT_OF(array_kinds); kind++) {
        const ArrayKind *array = &array_kinds[kind];
        if (!has_array(&set->lengths[clip], kind)) {
            continue;
        }
        buf_printf(out, "\nstatic const %s %s_%s_%s[] = {\n", array->type, names->id, array->name,
                   names->clips[clip]);
        animc_clip rest = set->clips[clip];
        for (PackedGroup group; clip_next_group(&rest, &group);) {
            array->put_rows(out, set, names, &group);
        }
        buf_printf(out, "%s};\n", array->last_row);
    }
}

static void put_clip_table(Buf *out, const PackedSet *set, const ClipNames *names) {
    buf_printf(out, "\nconst animc_clip %s_clips[] = {\n", names->id);
    buf_put(out, "    /* duration, ticks a second, tracks, floats, rotations */\n");
    for (size_t i = 0; i < set->clip_count; i++) {
        const float timing[] = {set->clips[i].duration, set->clips[i].ticks_per_second};
        buf_printf(out, "    [%s%s] = {", names->clip_prefix, names->clips[i]);
        c_clips_floats(out, timing, COUNT_OF(timing));
        if (clip_form(set, i) != CLIP_FORM_KEYS) {
            buf_printf(out, ", &%s_coded_%s_clip.codec.mark, NULL, NULL},\n", names->id,
                       names->clips[set->lengths[i].owner]);
            continue;
        }
        for (size_t kind = 0; kind < COUNT_OF(array_kinds); kind++) {
            if (has_array(&set->lengths[i], kind)) {
                buf_printf(out, ", %s_%s_%s", names->id, array_kinds[kind].name,
                           names->clips[set->lengths[i].owner]);
            } else {
                buf_put(out, ", NULL");
            }
        }
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n");
}

// ---- The skeleton ----

static void put_joints(Buf *out, const animc_skeleton *skeleton, const ClipNames *names) {
    buf_printf(out, "\nstatic const animc_joint %s_joints[] = {\n", names->id);
    buf_put(out, "    /* bone, parent, the joint's place; parents come first */\n");
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        buf_put(out, "    {");
        c_clips_bone(out, names, skeleton->joints[i].bone);
        buf_put(out, ", ");
        c_clips_bone(out, names, skeleton->joints[i].parent);
        buf_put(out, ", {");
        c_clips_floats(out, skeleton->joints[i].place, 3);
        buf_put(out, "}},\n");
    }
    buf_put(out, "};\n");
}

static void put_rest(Buf *out, const animc_skeleton *skeleton, const ClipNames *names) {
    buf_printf(out, "\nstatic const animc_transform %s_rest[] = {\n", names->id);
    buf_put(out, "    /* rotation, translation, scale */\n");
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        buf_put(out, "    [");
        c_clips_bone(out, names, i);
        buf_put(out, "] = {{");
        c_clips_floats(out, skeleton->rest[i].rotation, 4);
        buf_put(out, "}, {");
        c_clips_floats(out, skeleton->rest[i].translation, 3);
        buf_put(out, "}, {");
        c_clips_floats(out, skeleton->rest[i].scale, 3);
        buf_put(out, "}},\n");
    }
    buf_put(out, "};\n");
}

static void put_skeleton(Buf *out, const animc_skeleton *skeleton, const ClipNames *names) {
    const char *joints = "NULL";
    const char *rest = "NULL";
    if (skeleton->joints != NULL) {
        put_joints(out, skeleton, names);
        joints = str_format(out->arena, "%s_joints", names->id);
    }
    if (skeleton->rest != NULL) {
        put_rest(out, skeleton, names);
        rest = str_format(out->arena, "%s_rest", names->id);
    }
    buf_printf(out, "\nconst animc_skeleton %s_skeleton = {%u, %s, %s};\n", names->id,
               (unsigned)skeleton->bone_count, joints, rest);
}

void c_clips_define(Buf *out, const PackedSet *set, const ClipNames *names) {
    // Each part opens with a blank line of its own.
    if (str_ends_with(buf_str(out), "\n\n")) {
        out->length--;
    }
    put_skeleton(out, &set->skeleton, names);
    if (set->clip_count == 0) {
        return;
    }
    size_t coded = 0;
    for (size_t i = 0; i < set->clip_count; i++) {
        coded += clip_form(set, i) != CLIP_FORM_KEYS;
    }
    buf_put(out, coded > 0 ? coded_legend : "");
    buf_put(out, coded < set->clip_count ? legend : "");
    for (size_t i = 0; i < set->clip_count; i++) {
        if (set->lengths[i].owner == i) {
            (clip_form(set, i) == CLIP_FORM_KEYS ? put_arrays : c_clips_coded)(out, set, i, names);
        }
    }
    put_clip_table(out, set, names);
}
