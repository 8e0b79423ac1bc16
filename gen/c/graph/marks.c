// A character's cues, boxes and root motion. All the frame numbers of one motion stand on one line,
// apart from its boxes, so that retiming its art changes few lines.
#include "gen/c/graph/graph.h"

#include "graph/marks.h"

#include <inttypes.h>

static const char cue_call[] =
    "uint32_t $id_cues(const $id_state *state) {\n"
    "    return animc_rules_cues(&$id_rules, &$id_marks, state->words);\n"
    "}\n\n";

static const char box_call[] =
    "size_t $id_boxes(const $id_state *state, const animc_box **boxes) {\n"
    "    animc_pose pose = $id_pose(state);\n"
    "    return animc_marks_boxes(&$id_marks, pose.motion, pose.frame, boxes);\n"
    "}\n\n";

static const char sphere_call[] =
    "size_t $id_spheres(const $id_state *state, const animc_sphere **spheres) {\n"
    "    animc_pose pose = $id_pose(state);\n"
    "    return animc_marks_spheres(&$id_marks, pose.motion, pose.frame, spheres);\n"
    "}\n\n";

static const char travel_call[] =
    "animc_travel $id_travel(const $id_state *state) {\n"
    "    return animc_rules_travel(&$id_rules, &$id_marks, state->words);\n"
    "}\n\n";

bool c_character_has_boxes(const Graph *graph, bool spheres) {
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        for (uint32_t k = 0; k < graph->motions[i].box_count; k++) {
            if ((graph->motions[i].boxes[k].bone_name != NULL) == spheres) {
                return true;
            }
        }
    }
    return false;
}

bool c_character_has_travel(const Graph *graph) {
    bool found = false;
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        found |= graph->motions[i].clip.travel != NULL;
    }
    return found;
}

bool c_character_has_marks(const Graph *graph) {
    return graph->box_kind_count > 0 || graph_tells_new_frames(graph);
}

static bool opens_frame(const GraphMotion *motion, uint32_t cue) {
    return cue == 0 || motion->cues[cue - 1].frame != motion->cues[cue].frame;
}

static void put_cue_track(const CGraph *c, uint32_t number) {
    const GraphMotion *motion = &c->graph->motions[number];
    Buf *out = &c->files->source;
    uint32_t frames = 0;
    buf_printf(out, "    [%s] = {", c->constants[number].data);
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        if (opens_frame(motion, i)) {
            buf_printf(out, "%sANIMC_CUE_BIT(%" PRIu32 ")", frames++ > 0 ? " | " : "",
                       motion->cues[i].frame);
        }
    }
    buf_printf(out, ", %" PRIu32 ", (const animc_cue_row[]){", frames);
    for (uint32_t i = 0; i < motion->cue_count; i++) {
        if (opens_frame(motion, i)) {
            buf_printf(out, "%s{%" PRIu32 ", ", i > 0 ? "}, " : "", motion->cues[i].frame);
        } else {
            buf_put(out, " | ");
        }
        buf_printf(out, "%s_CUE_%s", c->files->upper, c->graph->cues[motion->cues[i].cue].id);
    }
    buf_printf(out, "}}},%s\n", c->notes[number]);
}

static void put_cues(const CGraph *c) {
    c_graph_text(c, "/* The frames that have cues, how many those are, and the cues of each. */\n"
                    "static const animc_cue_track $id_cue_tracks[$ID_MOTION_COUNT] = {\n");
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        if (c->graph->motions[i].cue_count > 0) {
            put_cue_track(c, i);
        }
    }
    c_graph_text(c, "};\n\n");
}

static void put_shape(const CGraph *c, const GraphBox *box) {
    Buf *out = &c->files->source;
    buf_printf(out, "{%s_BOX_%s, ", c->files->upper, c->graph->box_kinds[box->kind].id);
    if (box->bone_name == NULL) {
        buf_printf(out, "%" PRId32 ", %" PRId32 ", %" PRId32 ", %" PRId32 "}", box->x, box->y,
                   box->w, box->h);
        return;
    }
    buf_integer(out, box->bone);
    c_graph_name_note(out, box->bone_name, "");
    buf_put(out, ", ");
    c_float(out, box->radius);
    buf_char(out, '}');
}

static void put_runs(const CGraph *c, const char *shape, uint32_t motion, const BoxRuns *runs) {
    Buf *out = &c->files->source;
    buf_printf(out, "static const animc_shape_run %s_%s_runs_%s[] = {%s\n", c->files->id, shape,
               c->graph->motions[motion].id, c->notes[motion]);
    for (size_t i = 0; i < runs->count; i++) {
        const BoxRun *run = &runs->items[i];
        if (run->boxes.count == 0) {
            buf_put(out, "    {0, NULL},\n");
            continue;
        }
        buf_printf(out, "    {%zu, (const animc_%s[]){", run->boxes.count, shape);
        for (size_t k = 0; k < run->boxes.count; k++) {
            buf_put(out, k > 0 ? ", " : "");
            put_shape(c, run->boxes.items[k]);
        }
        buf_put(out, "}},\n");
    }
    buf_put(out, "};\n");
}

static void put_shapes(const CGraph *c, bool spheres) {
    const char *shape = spheres ? "sphere" : "box";
    Buf *out = &c->files->source;
    BoxRuns *runs = ARENA_ARRAY(c->arena, BoxRuns, c->graph->motion_count);
    buf_printf(out, "/* A line for each run of frames that have the same %s. */\n",
               spheres ? "spheres: kind, bone, radius" : "boxes: kind, x, y, w, h");
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        runs[i] = graph_box_runs(c->arena, &c->graph->motions[i], spheres);
        if (runs[i].count > 0) {
            put_runs(c, shape, i, &runs[i]);
        }
    }
    buf_printf(out,
               "\n/* How many runs there are, and the frame on which each begins. */\n"
               "static const animc_shape_track %s_%s_tracks[%s_MOTION_COUNT] = {\n",
               c->files->id, shape, c->files->upper);
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        for (size_t k = 0; k < runs[i].count; k++) {
            if (k == 0) {
                buf_printf(out, "    [%s] = {%s_%s_runs_%s, %zu, (const uint16_t[]){",
                           c->constants[i].data, c->files->id, shape, c->graph->motions[i].id,
                           runs[i].count);
            }
            buf_integer(out, runs[i].items[k].first);
            buf_put(out, k + 1 < runs[i].count ? ", " : "}},\n");
        }
    }
    buf_put(out, "};\n\n");
}

static void put_steps(const CGraph *c, uint32_t number) {
    const GraphMotion *motion = &c->graph->motions[number];
    Buf *out = &c->files->source;
    buf_printf(out, "static const animc_travel %s_steps_%s[] = {%s\n", c->files->id, motion->id,
               c->notes[number]);
    for (uint32_t frame = 0; frame <= motion->frames; frame++) {
        GraphGround step = graph_step_into(motion, frame);
        buf_put(out, "    {");
        c_float(out, step.x);
        buf_put(out, ", ");
        c_float(out, step.z);
        buf_put(out, "},\n");
    }
    buf_put(out, "};\n");
}

static void put_travels(const CGraph *c) {
    c_graph_text(c, "/* The root's step into each frame: x, z. */\n");
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        if (c->graph->motions[i].clip.travel != NULL) {
            put_steps(c, i);
        }
    }
    c_graph_text(c, "\nstatic const animc_travel *const $id_travels[$ID_MOTION_COUNT] = {\n");
    for (uint32_t i = 0; i < c->graph->motion_count; i++) {
        if (c->graph->motions[i].clip.travel != NULL) {
            buf_printf(&c->files->source, "    [%s] = %s_steps_%s,\n", c->constants[i].data,
                       c->files->id, c->graph->motions[i].id);
        }
    }
    c_graph_text(c, "};\n\n");
}

static void put_boxes(const CGraph *c) {
    put_shapes(c, false);
}

static void put_spheres(const CGraph *c) {
    put_shapes(c, true);
}

void c_character_marks(const CGraph *c) {
    if (!c_character_has_marks(c->graph)) {
        return;
    }
    const struct {
        bool is_present;
        void (*put_tables)(const CGraph *c);
        const char *field;
        const char *call;
    } kinds[] = {
        {c->graph->cue_count > 0, put_cues, "    .cues = $id_cue_tracks,\n", cue_call},
        {c_character_has_boxes(c->graph, false), put_boxes, "    .boxes = $id_box_tracks,\n",
         box_call},
        {c_character_has_boxes(c->graph, true), put_spheres, "    .spheres = $id_sphere_tracks,\n",
         sphere_call},
        {c_character_has_travel(c->graph), put_travels, "    .travels = $id_travels,\n",
         travel_call},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].is_present) {
            kinds[i].put_tables(c);
        }
    }
    c_graph_text(c, "const animc_marks $id_marks = {\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        c_graph_text(c, kinds[i].is_present ? kinds[i].field : "");
    }
    c_graph_text(c, "};\n\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        c_graph_text(c, kinds[i].is_present ? kinds[i].call : "");
    }
}
