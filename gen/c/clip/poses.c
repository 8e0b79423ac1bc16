// Prints the bones, the clips and the few functions that hand them to the sampler.
#include "gen/c/clip/poses.h"

#include "base/hash.h"
#include "base/text/ident.h"
#include "gen/c/clip/parts.h"
#include "gen/escape.h"

#include <inttypes.h>
#include <string.h>

// ---- What both forms have ----

static const char bones_declared[] =
    "/* UTF-8, and its xxHash32. NULL and 0 for a bone that does not exist. */\n"
    "const char *$id_bone_name(unsigned bone);\n"
    "uint32_t $id_bone_hash(unsigned bone);\n"
    "\n";

static const char skin_declared[] =
    "void $id_skin(const animc_transform *bones, animc_matrix *matrices);\n"
    "\n"
    "/* For calling animc_clip.h directly. */\n"
    "extern const animc_skeleton $id_skeleton;\n"
    "extern const animc_clip $id_clips[];\n"
    "\n";

static void declare_skin(CFiles *files, const PackedSet *poses) {
    c_template(files, &files->header, bones_declared);
    buf_printf(&files->header, "/* For each bone, the matrix that takes %s. */\n",
               poses->source->space == BONES_ABOUT_PIVOTS
                   ? "a vertex from the rest pose to this pose"
                   : "its own space to the model's");
    c_template(files, &files->header, skin_declared);
}

static const char skin_defined[] =
    "\n"
    "void $id_skin(const animc_transform *bones, animc_matrix *matrices) {\n"
    "    animc_clip_matrices(&$id_skeleton, bones, matrices);\n"
    "}\n";

static const char model_skin_defined[] =
    "\n"
    "void $id_skin(const animc_transform *bones, animc_matrix *matrices) {\n"
    "    animc_model_place(&$id_model, bones, matrices);\n"
    "}\n";

static const char no_bones_defined[] = "\n"
                                       "const char *$id_bone_name(unsigned bone) {\n"
                                       "    (void)bone;\n"
                                       "    return NULL;\n"
                                       "}\n"
                                       "\n"
                                       "uint32_t $id_bone_hash(unsigned bone) {\n"
                                       "    (void)bone;\n"
                                       "    return 0;\n"
                                       "}\n";

static ClipNames names_of(const CFiles *files, const PackedSet *poses, const char *const *clips) {
    static const char *const reserved[] = {"COUNT", NULL};
    Arena *arena = files->source.arena;
    size_t count = poses->skeleton.bone_count;
    const char **names = ARENA_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = poses->source->bones.items[i].name;
    }
    return (ClipNames){
        .id = files->id,
        .bone_prefix = str_format(arena, "%s_BONE_", files->upper),
        .bones = ident_assign(arena, names, count, reserved),
        .clip_prefix = str_format(arena, "%s_", files->upper),
        .clips = clips,
    };
}

static void declare_bones(CFiles *files, const PackedSet *poses, const ClipNames *names) {
    Buf *out = &files->header;
    buf_put(out, "/* Arrays of transforms and of matrices have one element for each bone. */\n"
                 "enum {\n");
    for (size_t i = 0; i < poses->skeleton.bone_count; i++) {
        buf_put(out, "    ");
        c_clips_bone_row(out, poses, names, i);
    }
    c_template(files, out, "    $ID_BONE_COUNT\n};\n\n");
}

static void define_bone_names(CFiles *files, const PackedSet *poses, const ClipNames *names) {
    Buf *out = &files->source;
    const ClipBone *bones = poses->source->bones.items;
    size_t count = poses->skeleton.bone_count;
    if (count == 0) {
        c_template(files, out, no_bones_defined);
        return;
    }
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = strlen(bones[i].name) > longest ? strlen(bones[i].name) : longest;
    }
    // Rows of characters, unlike pointers to literals, leave the binary with the function.
    c_template(files, out, "\nconst char *$id_bone_name(unsigned bone) {\n");
    buf_printf(out, "    static const char names[][%zu] = {\n", longest + 1);
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "        [%s%s] = ", names->bone_prefix, names->bones[i]);
        escape_c_string(out, bones[i].name);
        buf_put(out, ",\n");
    }
    c_template(files, out,
               "    };\n"
               "    return bone < $ID_BONE_COUNT ? names[bone] : NULL;\n"
               "}\n"
               "\n"
               "uint32_t $id_bone_hash(unsigned bone) {\n"
               "    static const uint32_t hashes[] = {\n");
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "        [%s%s] = 0x%08" PRIX32 "u,\n", names->bone_prefix, names->bones[i],
                   hash32(str_of(bones[i].name)));
    }
    c_template(files, out,
               "    };\n"
               "    return bone < $ID_BONE_COUNT ? hashes[bone] : 0;\n"
               "}\n");
}

// C has no empty arrays.
static const char *array_length(const CFiles *files, const PackedSet *poses) {
    return poses->skeleton.bone_count > 0
               ? str_format(files->source.arena, "%s_BONE_COUNT", files->upper)
               : "1";
}

// ---- Beside a graph ----

static const char animate_declared[] =
    "/* Puts the pose of `state` in figure->bones, blending through fill-ups from the pose that\n"
    " * was there. `between` is the part of a tick that has passed since the last one: 0, unless\n"
    " * the display is faster than the tick. */\n"
    "void $id_animate(const $id_state *state, float between, $id_figure *figure);\n"
    "\n"
    "/* $id_animate and then $id_skin for a crowd, several times as fast. `matrices` has\n"
    " * $ID_BONE_COUNT for each character. They differ from those of $id_skin only by rounding. "
    "*/\n"
    "void $id_animate_many(const $id_state *states, float between, $id_figure *figures,\n"
    "    animc_matrix *matrices, size_t count);\n"
    "\n";

static const char sample_declared[] =
    "/* Any frame of any motion, or a point between two. A wrong motion gives the rest pose. */\n"
    "void $id_sample(unsigned motion, float frame, animc_transform *bones);\n"
    "\n";

static const char animate_defined[] =
    "\n"
    "static void $id_playhead_of(const $id_state *state, animc_playhead *playhead) {\n"
    "    animc_pose pose = $id_pose(state);\n"
    "    animc_playhead_of(&pose, $id_motion_frames(pose.motion), playhead);\n"
    "}\n"
    "\n"
    "void $id_animate(const $id_state *state, float between, $id_figure *figure) {\n"
    "    animc_playhead playhead;\n"
    "    $id_playhead_of(state, &playhead);\n"
    "    animc_clip_follow(&$id_skeleton, $id_clip_of((unsigned)playhead.motion), &playhead, "
    "between,\n"
    "                      &figure->shown, figure->from, figure->bones);\n"
    "}\n";

static const char sample_defined[] =
    "\n"
    "void $id_sample(unsigned motion, float frame, animc_transform *bones) {\n"
    "    animc_clip_sample(&$id_skeleton, $id_clip_of(motion), frame, bones);\n"
    "}\n";

static void start_section(Buf *out) {
    buf_put(out, str_ends_with(buf_str(out), "\n\n") ? "" : "\n");
    buf_put(out, "/* ---- Poses ---- */\n\n");
}

static void declare_poses(CFiles *files, const CPoses *c, const ClipNames *names) {
    Buf *header = &files->header;
    start_section(header);
    buf_printf(header,
               "#include \"%s\"\n\n"
               "/* Apart from the graph's, so that saved states outlive a change of keys. */\n"
               "#define %s_POSES_FINGERPRINT UINT64_C(0x%016" PRIX64 ")\n\n",
               c->without_graph ? "animc_clip.h" : "animc_figure.h", files->upper,
               clip_layers_fingerprint(header->arena, c->poses, &c->layers));
    declare_bones(files, c->poses, names);
    if (!c->without_graph) {
        const char *length = array_length(files, c->poses);
        buf_printf(header,
                   "/* One character's pose on screen. Plain data: start it as all zeroes. */\n"
                   "typedef struct %s_figure {\n"
                   "    animc_transform bones[%s];\n"
                   "    animc_transform from[%s]; /* where the fill-up began */\n"
                   "    animc_shown shown;\n"
                   "} %s_figure;\n\n",
                   files->id, length, length, files->id);
        c_template(files, header, animate_declared);
    }
    c_template(files, header, sample_declared);
    declare_skin(files, c->poses);
}

static void define_poses(CFiles *files, const CPoses *c, const ClipNames *names) {
    Buf *out = &files->source;
    start_section(out);
    buf_printf(out,
               "#if %s_POSES_FINGERPRINT != 0x%016" PRIX64 "\n"
               "#error \"the header is from another build: run animc again\"\n"
               "#endif\n",
               files->upper, clip_layers_fingerprint(out->arena, c->poses, &c->layers));
    if (c->nodes == NULL) {
        c_clips_define(out, c->poses, names);
    }
    c_template(files, out, "\nstatic const animc_clip *$id_clip_of(unsigned motion) {\n");
    if (c->without_graph) {
        buf_printf(out, "    return motion < %zuu", c->poses->clip_count);
    } else {
        c_template(files, out, "    return motion < $ID_MOTION_COUNT");
    }
    c_template(files, out, " ? &$id_clips[motion] : NULL;\n}\n");
    if (!c->without_graph) {
        c_template(files, out, animate_defined);
        c_poses_crowd(files, c, names);
    }
    c_template(files, out, sample_defined);
    c_template(files, out, c->nodes != NULL ? model_skin_defined : skin_defined);
    define_bone_names(files, c->poses, names);
}

void c_poses(CFiles *files, const CPoses *poses) {
    const ClipNames names = names_of(files, poses->poses, poses->motions);
    declare_poses(files, poses, &names);
    define_poses(files, poses, &names);
    c_poses_layers(files, poses, &names);
}

void c_poses_graph(CFiles *files, const PackedSet *poses, const char *const *motions) {
    c_poses(files, &(CPoses){.poses = poses, .motions = motions});
}

// ---- One motion alone ----

static const char motion_declared[] =
    "/* The pose on a frame, or between two. Before the first and after the last it holds. */\n"
    "void $id_sample(float frame, animc_transform *bones);\n"
    "\n";

static const char motion_defined[] =
    "\n"
    "void $id_sample(float frame, animc_transform *bones) {\n"
    "    animc_clip_sample(&$id_skeleton, &$id_clips[$ID_CLIP], frame, bones);\n"
    "}\n";

static const char harness_main[] =
    "    {0, NULL},\n"
    "};\n"
    "\n"
    "/* Adding zero turns -0 into 0. */\n"
    "static void print_floats(const float *values, int count) {\n"
    "    for (int i = 0; i < count; i++) {\n"
    "        printf(\"\\t%g\", (double)values[i] + 0.0);\n"
    "    }\n"
    "}\n"
    "\n"
    "int main(void) {\n"
    "    static animc_transform bones[$ID_BONE_COUNT + 1];\n"
    "    for (unsigned frame = 0; frame < $ID_FRAMES; frame++) {\n"
    "        $id_sample((float)frame, bones);\n"
    "        for (size_t i = 0; keyed[i].name != NULL; i++) {\n"
    "            printf(\"%u\\t%s\", frame, keyed[i].name);\n"
    "            print_floats(bones[keyed[i].bone].rotation, 4);\n"
    "            print_floats(bones[keyed[i].bone].translation, 3);\n"
    "            print_floats(bones[keyed[i].bone].scale, 3);\n"
    "            putchar('\\n');\n"
    "        }\n"
    "    }\n"
    "    return fflush(stdout) != 0 || ferror(stdout) ? 2 : 0;\n"
    "}\n";

static void write_harness(CFiles *files, const LoneClip *motion, const ClipNames *names) {
    Buf *out = &files->harness;
    buf_printf(out,
               "/* Prints the trace of `animc run` from the generated code. */\n"
               "#include \"%s\"\n\n"
               "#include <stdio.h>\n\n"
               "static const struct {\n"
               "    unsigned bone;\n"
               "    const char *name;\n"
               "} keyed[] = {\n",
               files->header_name);
    for (size_t i = 0; i < motion->keyed.count; i++) {
        buf_printf(out, "    {%s%s, ", names->bone_prefix,
                   names->bones[motion->keyed.items[i].bone]);
        escape_c_string(out, motion->keyed.items[i].name);
        buf_put(out, "},\n");
    }
    c_template(files, out, harness_main);
}

void c_poses_motion(CFiles *files, const LoneClip *motion) {
    static const char *const clips[] = {"CLIP"};
    const ClipNames names = names_of(files, motion->poses, clips);
    const char *upper = files->upper;

    c_header_open(files, "animc_clip.h", motion->fingerprint);
    buf_printf(&files->header,
               "#define %s_FRAMES %uu\n"
               "#define %s_LOOP %d /* %s */\n"
               "#define %s_JUMP_FRAME %uu\n"
               "#define %s_CLIP 0 /* its place in %s_clips */\n\n",
               upper, (unsigned)motion->frames, upper, (int)motion->loop,
               loop_type_name(motion->loop), upper, (unsigned)motion->jump, upper, files->id);
    declare_bones(files, motion->poses, &names);
    c_template(files, &files->header, motion_declared);
    declare_skin(files, motion->poses);
    c_header_close(files);

    c_source_open(files, motion->fingerprint);
    c_clips_define(&files->source, motion->poses, &names);
    c_template(files, &files->source, motion_defined);
    c_template(files, &files->source, skin_defined);
    define_bone_names(files, motion->poses, &names);
    if (files->wants_harness) {
        write_harness(files, motion, &names);
    }
}
