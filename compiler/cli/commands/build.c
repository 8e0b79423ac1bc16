// animc build: everything is generated in memory first, and written only if nothing failed.
#include "base/system/files.h"
#include "base/system/output.h"
#include "base/system/path.h"
#include "cli/assets.h"
#include "cli/depfile.h"

#include <string.h>

static void add_output(Job job, const char *name, const Buf *content, Outputs *outputs) {
    Arena *arena = job.context->arena;
    const char *path = path_join(arena, option_text(job.options, "-o", "."), name);
    VEC_PUSH(arena, outputs, (Output){path, buf_str(content), C_FILE_MARKER});
}

// The part of the runtime that a generated header includes first, such as "motion"; or nothing.
static Str runtime_part(const char *header) {
    static const char opening[] = "#include \"animc_";
    const char *part = strstr(header, opening);
    part = part ? part + strlen(opening) : "";
    return (Str){part, strcspn(part, "_.")};
}

// hero.moa and hero.set both give hero.h, and the second build would silently undo the first.
// A character file takes the place of its parts, so it may replace any of them.
static void refuse_other_kind(Job job, const Asset *asset, CFiles *files) {
    Arena *arena = job.context->arena;
    const char *path = path_join(arena, option_text(job.options, "-o", "."), files->header_name);
    const char *stored = output_head(arena, path);
    Str before = runtime_part(stored);
    Str after = runtime_part(buf_text(&files->header));
    if (strstr(stored, C_FILE_MARKER) && before.length != 0 && !str_equal(before, after) &&
        !asset->language->joins_parts) {
        diag_trouble(job.context, "output-clash",
                     "'%s' holds another kind of asset than '%s'; give --name, or delete it", path,
                     asset->paths[0]);
    }
}

static void generate(Job job, const Asset *asset, Outputs *outputs) {
    Arena *arena = job.context->arena;
    const char *id = asset_id(job, asset);
    CFiles files = asset_generate(job, asset, id);
    refuse_other_kind(job, asset, &files);
    add_output(job, files.header_name, &files.header, outputs);
    add_output(job, str_format(arena, "%s.c", id), &files.source, outputs);
    if (files.harness.length > strlen(C_FILE_BANNER)) {
        add_output(job, str_format(arena, "%s_harness.c", id), &files.harness, outputs);
    } else {
        asset_supports(job, asset, !files.wants_harness, "--harness");
    }
}

static void print_stats(Job job, const Asset *asset, Buf *out) {
    Costs costs = {0};
    asset->language->stats(job, asset->loaded, &costs);
    int width = 0;
    for (size_t i = 0; i < costs.count; i++) {
        int length = (int)strlen(costs.items[i].what);
        width = length > width ? length : width;
    }
    buf_printf(out, "%s (%s)\n", asset_id(job, asset), asset->language->name);
    for (size_t i = 0; i < costs.count; i++) {
        const Cost *cost = &costs.items[i];
        buf_printf(out, "  %-*s %9zu bytes%s%s\n", width, cost->what, cost->bytes,
                   cost->remark ? "  " : "", cost->remark ? cost->remark : "");
    }
}

static void write_all(Job job, Outputs *outputs) {
    Context *context = job.context;
    const char *depfile_path = option_text(job.options, "--depfile", NULL);
    const char *stamp = option_text(job.options, "--stamp", NULL);
    if (depfile_path) {
        Output rule = depfile_output(job, depfile_path, outputs);
        VEC_PUSH(context->arena, outputs, rule);
    }
    if (!job_has_failed(job) && (!stamp || output_can_touch(context, stamp)) &&
        outputs_write(context, option_text(job.options, "-o", "."), outputs) && stamp) {
        output_touch(context, stamp);
    }
}

static int build_once(Job job, Console *console) {
    Assets assets = assets_of_operands(job);
    Outputs outputs = {0};
    for (size_t i = 0; i < assets.count; i++) {
        Asset *asset = &assets.items[i];
        if (!asset_supports(job, asset, asset->language->build, "build") ||
            !asset_load(job, asset, true)) {
            continue;
        }
        generate(job, asset, &outputs);
        if (option_flag(job.options, "--stats") && asset->language->stats) {
            print_stats(job, asset, &console->out.buf);
        }
    }
    if (job_has_failed(job)) {
        return STATUS_ERRORS;
    }
    if (option_flag(job.options, "--verify")) {
        outputs_verify(job.context, &outputs);
    } else {
        write_all(job, &outputs);
    }
    return STATUS_SUCCESS;
}

// Each round has an arena of its own, so that memory stays flat however long it runs.
static _Noreturn void build_on_every_change(Job job, Console *console) {
    enum { CHECK_MILLISECONDS = 100 };
    for (;;) {
        Job round = job_apart(job, arena_create());
        build_once(round, console);
        diag_print(round.context, console->colour, &console->err.buf);
        buf_put(&console->err.buf,
                job_has_failed(round)
                    ? "animc: failed; earlier outputs stay. Watching for changes\n"
                    : "animc: built. Watching for changes\n");
        stream_flush(&console->out);
        stream_flush(&console->err);
        do {
            os_sleep(CHECK_MILLISECONDS);
        } while (!files_have_changed(round.context));
        arena_destroy(round.context->arena);
    }
}

int command_build(Job job, Console *console) {
    if (option_flag(job.options, "--watch")) {
        // Files of no language are wrong usage, which no later change can mend.
        assets_of_operands(job);
        if (!job_has_failed(job)) {
            build_on_every_change(job, console);
        }
        return STATUS_TROUBLE;
    }
    return build_once(job, console);
}
