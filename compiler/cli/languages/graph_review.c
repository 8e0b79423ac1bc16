#include "cli/languages/graph_review.h"

#include "base/system/files.h"
#include "base/system/path.h"
#include "cli/languages/graph_build.h"
#include "clip/review/diff.h"
#include "formats/formats.h"
#include "formats/moa/load.h"
#include "graph/review/pairing.h"
#include "graph/review/presses.h"

// ---- Keys ----

// A context that sees a version's files and keeps its messages to itself.
static Context *quiet_context(Job job) {
    Context *quiet = context_new(job.context->arena);
    quiet->files = job.context->files;
    return quiet;
}

// The file that a motion's row names, or NULL if there is none. A table of clips may have made it
// needless to read it until now.
static const Source *file_of(GraphVersion version, uint32_t number) {
    const Graph *graph = version.reviewed.graph;
    const GraphMotion *motion = &graph->motions[number];
    if (motion->file != NULL || motion->file_name == NULL) {
        return motion->file;
    }
    Context *quiet = quiet_context(version.job);
    const char *folder = path_folder(quiet->arena, motion->span.source->path);
    const char *path = NULL;
    Lookup lookup =
        files_find(quiet, folder, str_of(motion->file_name), MOA_HOME_ENCODING, (Span){0}, &path);
    return lookup == LOOKUP_FOUND ? source_load_binary(quiet, path, (Span){0}) : NULL;
}

// NULL if the file's keys cannot be read.
static const PackedSet *keys_of(GraphVersion version, uint32_t number, const Source *source) {
    Context *quiet = quiet_context(version.job);
    const GraphMotion *motion = &version.reviewed.graph->motions[number];
    MotionFile file = {motion->name, motion->span, format_read_clips(quiet, source), {0}};
    return file.file != NULL ? clip_poses_of_files(quiet, &file, 1, NULL, &(ClipTolerance){0})
                             : NULL;
}

static bool is_retimed(const GraphMotion *a, const GraphMotion *b) {
    return a->frames != b->frames || a->loop != b->loop || a->jump != b->jump;
}

static void compare_files(Arena *arena, const GraphVersion *versions, const uint32_t *numbers,
                          Changes *changes) {
    const GraphMotion *before = &versions[GRAPH_OLD].reviewed.graph->motions[numbers[GRAPH_OLD]];
    const GraphMotion *after = &versions[GRAPH_NEW].reviewed.graph->motions[numbers[GRAPH_NEW]];
    if (before->file_name == NULL || after->file_name == NULL) {
        return;
    }
    const Source *old = file_of(versions[GRAPH_OLD], numbers[GRAPH_OLD]);
    const Source *new = file_of(versions[GRAPH_NEW], numbers[GRAPH_NEW]);
    const char *subject = str_format(arena, "motion %s", after->name);
    Change other_file = {.subject = str_format(arena, "%s, file", subject),
                         .before = before->file_name,
                         .after = after->file_name};
    bool is_renamed = !str_is_any_case(str_of(before->file_name), after->file_name);
    if (old == NULL || new == NULL) {
        if (is_renamed) {
            changes_add(arena, changes, other_file);
        }
        return;
    }
    if (str_equal((Str){old->text, old->length}, (Str){new->text, new->length})) {
        return;
    }
    const PackedSet *old_keys = keys_of(versions[GRAPH_OLD], numbers[GRAPH_OLD], old);
    const PackedSet *new_keys = keys_of(versions[GRAPH_NEW], numbers[GRAPH_NEW], new);
    if (old_keys != NULL && new_keys != NULL) {
        clip_diff(arena, subject, (ClipVersion){old_keys, 0}, (ClipVersion){new_keys, 0}, changes);
    } else if (!is_retimed(before, after)) {
        other_file.after = is_renamed ? after->file_name : "other bytes, whose keys cannot be read";
        changes_add(arena, changes, other_file);
    }
}

static const ClipSet *skeleton_of_table(GraphVersion version) {
    const BoneTable *table = version.reviewed.graph->bones;
    return table != NULL ? clip_files_join(version.job.context, NULL, 0, table) : NULL;
}

void graph_diff_keys(Job job, GraphVersion before, GraphVersion after, Changes *changes) {
    Arena *arena = job.context->arena;
    const Graph *graph = after.reviewed.graph;
    if ((before.poses == NULL) != (after.poses == NULL)) {
        changes_add(arena, changes,
                    (Change){.subject = "poses",
                             .before = before.poses != NULL ? "compiled in" : NULL,
                             .after = after.poses != NULL ? "compiled in" : NULL});
        return;
    }
    const ClipSet *old_bones =
        before.poses != NULL ? before.poses->source : skeleton_of_table(before);
    const ClipSet *new_bones = after.poses != NULL ? after.poses->source : skeleton_of_table(after);
    if (old_bones != NULL && new_bones != NULL) {
        clip_skeleton_diff(arena, old_bones, new_bones, changes);
    }
    const uint32_t *partners = graph_find_partners(arena, graph, before.reviewed.graph);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        if (partners[i] != GRAPH_NONE && after.poses != NULL) {
            clip_diff(arena, str_format(arena, "motion %s", graph->motions[i].name),
                      (ClipVersion){before.poses, partners[i]}, (ClipVersion){after.poses, i},
                      changes);
        } else if (partners[i] != GRAPH_NONE) {
            compare_files(arena, (GraphVersion[]){before, after}, (uint32_t[]){partners[i], i},
                          changes);
        }
    }
}

// ---- The other commands ----

void graph_draw(Job job, ReviewedGraph reviewed, Diagram *diagram) {
    const char *name = option_text(job.options, "--focus", NULL);
    uint32_t focus =
        name == NULL ? GRAPH_NONE : graph_motion_operand(job.context, reviewed.graph, name);
    if (name == NULL || focus != GRAPH_NONE) {
        graph_picture(job.context->arena, reviewed, focus, diagram);
    }
}

void graph_write_report(Job job, ReviewedGraph reviewed, ReviewedGraph before, const Source *input,
                        Page *page) {
    GraphSteps steps = {0};
    if (input == NULL || graph_read_steps(job.context, reviewed.graph, input, &steps)) {
        graph_report(job.context->arena, reviewed, before, input != NULL ? &steps : NULL, page);
    }
}

Puppet graph_puppet(Performer *performer) {
    if (performer == NULL) {
        return (Puppet){0};
    }
    return (Puppet){performer_width(performer), performer_height(performer), performer_show,
                    performer};
}

void graph_run_in_detail(Job job, const void *asset, const Source *input, Stream *out) {
    GraphSteps steps = {0};
    if (!option_flag(job.options, "--details")) {
        graph_run(job, asset, input, out);
    } else if (graph_read_steps(job.context, asset, input, &steps)) {
        graph_print_details(job.context->arena, asset, &steps, out);
    }
}

void graph_explain_words(Job job, const void *asset, const char *const *words, size_t count,
                         Buf *out) {
    graph_explain(job.context, asset, words, count, out);
}

void graph_explain_trace(Job job, const void *asset, const Source *input, Buf *out) {
    GraphSteps steps = {0};
    if (graph_read_steps(job.context, asset, input, &steps)) {
        graph_explain_input(job.context->arena, asset, &steps, out);
    }
}
