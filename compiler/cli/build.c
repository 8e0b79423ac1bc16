// animc build: everything is generated in memory first, and written only if nothing failed.
#include "base/files.h"
#include "base/output.h"
#include "base/path.h"
#include "cli/assets.h"
#include "gen/escape.h"

#include <string.h>

static Buf generated_file(Arena *arena) {
    Buf out = buf_new(arena);
    buf_put(&out, C_FILE_BANNER);
    return out;
}

static void add_output(Job job, const char *name, const Buf *content, Outputs *outputs) {
    Arena *arena = job.context->arena;
    const char *path = path_join(arena, option_text(job.options, "-o", "."), name);
    VEC_PUSH(arena, outputs, (Output){path, buf_str(content), C_FILE_MARKER});
}

static void generate(Job job, const Asset *asset, Outputs *outputs) {
    Arena *arena = job.context->arena;
    const char *id = asset_id(job, asset);
    CFiles files = {
        .id = id,
        .upper = str_upper(arena, str_of(id)),
        .header_name = str_format(arena, "%s.h", id),
        .wants_harness = option_flag(job.options, "--harness"),
        .header = generated_file(arena),
        .source = generated_file(arena),
        .harness = generated_file(arena),
    };
    asset->language->build(job, asset->loaded, &files);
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

static void put_path(Context *context, Buf *out, const char *before, const char *path,
                     const char *after) {
    buf_put(out, before);
    if (!escape_depfile(out, path)) {
        diag_trouble(context, "cannot-write", "a depfile has no way to spell the path '%s'", path);
    }
    buf_put(out, after);
}

// Each input also gets an empty rule, so that Make carries on after one is deleted.
static Output depfile(Job job, const char *path, const Outputs *outputs) {
    Context *context = job.context;
    Buf out = buf_new(context->arena);
    const char *stamp = option_text(job.options, "--stamp", NULL);
    for (size_t i = 0; i < (stamp ? 1 : outputs->count); i++) {
        put_path(context, &out, i == 0 ? "" : " ", stamp ? stamp : outputs->items[i].path, "");
    }
    buf_put(&out, ":");
    const Names *inputs = files_inputs(context);
    for (uint32_t i = 0; i < inputs->list.count; i++) {
        put_path(context, &out, " \\\n  ", names_text(inputs, i), "");
    }
    buf_put(&out, "\n\n");
    for (uint32_t i = 0; i < inputs->list.count; i++) {
        put_path(context, &out, "", names_text(inputs, i), ":\n");
    }
    // Ninja allows no comment in a depfile, so an earlier one is known by its name or its shape.
    return (Output){path, buf_str(&out),
                    strcmp(path_extension(path), ".d") == 0 ? ":" : ": \\\n  "};
}

static void write_all(Job job, Outputs *outputs) {
    Context *context = job.context;
    const char *depfile_path = option_text(job.options, "--depfile", NULL);
    const char *stamp = option_text(job.options, "--stamp", NULL);
    if (depfile_path) {
        Output rule = depfile(job, depfile_path, outputs);
        VEC_PUSH(context->arena, outputs, rule);
    }
    if (!job_has_failed(job) && (!stamp || output_can_touch(context, stamp)) &&
        outputs_write(context, option_text(job.options, "-o", "."), outputs) && stamp) {
        output_touch(context, stamp);
    }
}

int command_build(Job job, Console *console) {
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
