// Prints ID_animate_many, and the rig that tells the runtime what it may leave out.
#include "clip/rig.h"
#include "gen/c/clip/parts.h"
#include "gen/escape.h"

// The poses of a batch are placed while they are still in the cache.
static const char many_defined[] =
    "\n"
    "void $id_animate_many(const $id_state *states, float between, $id_figure *figures,\n"
    "    animc_matrix *matrices, size_t count) {\n"
    "    for (size_t first = 0; first < count; first += ANIMC_RIG_BATCH) {\n"
    "        size_t batch = count - first < ANIMC_RIG_BATCH ? count - first : ANIMC_RIG_BATCH;\n"
    "        for (size_t i = first; i < first + batch; i++) {\n"
    "            $id_animate(&states[i], between, &figures[i]);\n"
    "        }\n"
    "        animc_rig_place(&$id_rig, figures[first].bones, sizeof *figures,\n"
    "                        matrices + first * $ID_BONE_COUNT, batch);\n"
    "    }\n"
    "}\n";

static size_t bone_of(const animc_skeleton *skeleton, const animc_rig_step *step) {
    return skeleton->joints != NULL ? skeleton->joints[step->joint].bone : step->joint;
}

static void put_traits(Buf *out, unsigned traits) {
    static const struct {
        unsigned flag;
        const char *name;
    } flags[] = {{ANIMC_RIG_ROOT, "ROOT"},     {ANIMC_RIG_BRANCHES, "BRANCHES"},
                 {ANIMC_RIG_TURNS, "TURNS"},   {ANIMC_RIG_MOVES, "MOVES"},
                 {ANIMC_RIG_SCALES, "SCALES"}, {ANIMC_RIG_PIVOTS, "PIVOTS"},
                 {ANIMC_RIG_FIXED, "FIXED"}};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (traits & flags[i].flag) {
            buf_printf(out, "%sANIMC_RIG_%s", separator, flags[i].name);
            separator = " | ";
        }
    }
    buf_put(out, traits == 0 ? "0" : "");
}

static void put_steps(CFiles *files, const animc_skeleton *skeleton, const animc_rig_step *steps,
                      const ClipNames *names) {
    Buf *out = &files->source;
    c_template(
        files, out,
        "\nstatic const animc_rig_step $id_rig_steps[] = {\n"
        "    /* the bone's row among the joints, its slot, and what it does in any clip */\n");
    for (const animc_rig_step *step = steps; step < steps + skeleton->bone_count; step++) {
        size_t bone = bone_of(skeleton, step);
        buf_put(out, "    {");
        if (bone == step->joint) {
            c_clips_bone(out, names, bone);
        } else {
            buf_printf(out, "%u /* ", (unsigned)step->joint);
            c_clips_bone(out, names, bone);
            buf_put(out, " */");
        }
        buf_printf(out, ", %u, ", (unsigned)step->slot);
        put_traits(out, step->traits);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n");
}

// Returns whether there are any.
static bool put_fixed(CFiles *files, const CPoses *c, const animc_rig_step *steps) {
    const animc_skeleton *skeleton = &c->poses->skeleton;
    Buf *out = &files->source;
    bool is_open = false;
    for (const animc_rig_step *step = steps; step < steps + skeleton->bone_count; step++) {
        if (!(step->traits & ANIMC_RIG_FIXED)) {
            continue;
        }
        c_template(files, out, is_open ? "" : "\nstatic const animc_matrix $id_rig_fixed[] = {\n");
        is_open = true;
        for (size_t row = 0; row < 3; row++) {
            buf_put(out, row == 0 ? "    {{{" : "}, {");
            c_clips_floats(out, c->nodes[bone_of(skeleton, step)].local.m[row], 4);
        }
        buf_put(out, "}}}, /* ");
        escape_c_comment(out, c->poses->source->bones.items[bone_of(skeleton, step)].name);
        buf_put(out, " */\n");
    }
    buf_put(out, is_open ? "};\n" : "");
    return is_open;
}

void c_poses_crowd(CFiles *files, const CPoses *poses, const ClipNames *names) {
    Buf *out = &files->source;
    const animc_skeleton *skeleton = &poses->poses->skeleton;
    const animc_rig_step *steps = clip_rig_steps(out->arena, poses->poses, poses->nodes);
    if (skeleton->bone_count > 0) {
        put_steps(files, skeleton, steps, names);
    }
    bool has_fixed = put_fixed(files, poses, steps);
    c_template(files, out, "\nstatic const animc_rig $id_rig = {&$id_skeleton, ");
    c_template(files, out, skeleton->bone_count > 0 ? "$id_rig_steps, " : "NULL, ");
    c_template(files, out, has_fixed ? "$id_rig_fixed};\n" : "NULL};\n");
    c_template(files, out, many_defined);
}
