// animc report: gathers each asset's blocks, adds what every asset has, and writes the page.
#include "base/system/files.h"
#include "base/system/output.h"
#include "base/system/path.h"
#include "cli/versions.h"
#include "gen/page/diagram.h"
#include "gen/page/html.h"

#include <string.h>

// Graphviz takes minutes over a larger picture, which nobody could read either.
enum { MOST_DRAWN_NODES = 400, MOST_DRAWN_EDGES = 1200, GRAPHVIZ_SECONDS = 20 };

static void lay_out(Arena *arena, Block *block) {
    static const char *const dot[] = {"dot", "-Tsvg", NULL};
    const Diagram *diagram = &block->diagram;
    if (diagram->nodes.count > MOST_DRAWN_NODES || diagram->edges.count > MOST_DRAWN_EDGES) {
        return;
    }
    Buf source = buf_new(arena);
    Buf svg = buf_new(arena);
    diagram_dot(diagram, &source);
    if (os_filter(dot, buf_str(&source), GRAPHVIZ_SECONDS, &svg)) {
        block->svg = strstr(buf_text(&svg), "<svg");
    }
}

static const char *title_of(Job job, const Asset *asset) {
    return asset->path_count > 1 ? asset_id(job, asset) : path_name(asset->paths[0]);
}

// Returns the old version as an asset of the new one's language, or NULL.
static const void *compare_with_old(Job job, const Asset *asset, Section *section) {
    Job old_job = job;
    Asset old = version_old(job, asset, &old_job.options);
    section->is_new = option_flag(job.options, "--old") && old.path_count == 0;
    job.context->diagnostics->all_silenced = true;
    if (old.path_count != 0 && asset_load(old_job, &old, false) && asset->language->diff) {
        Changes *changes = ARENA_NEW(job.context->arena, Changes);
        version_compare(old_job, &old, job, asset, changes);
        section->changes = changes;
    }
    job.context->diagnostics->all_silenced = false;
    return old.loaded ? asset_in_language(old_job, &old, asset->language) : NULL;
}

static Section describe(Job job, Asset *asset, const Source *input) {
    Arena *arena = job.context->arena;
    const Language *language = asset->language;
    const Diagnostics *diagnostics = job.context->diagnostics;
    Section section = {.title = title_of(job, asset),
                       .kind = language->name,
                       .first_diagnostic = diagnostics->list.count};
    size_t warnings_before = diagnostics->warning_count - diagnostics->repeats;
    if (!asset_supports(job, asset, language->report, "report") || !asset_load(job, asset, true)) {
        return section;
    }
    section.diagnostic_count = diagnostics->list.count - section.first_diagnostic;
    section.warning_count = diagnostics->warning_count - diagnostics->repeats - warnings_before;
    const void *old = compare_with_old(job, asset, &section);
    if (language->stats) {
        language->stats(job, asset->loaded, &section.costs);
    }
    language->report(job, asset->loaded, old, input, &section.page);
    for (size_t i = 0; i < section.page.blocks.count; i++) {
        if (section.page.blocks.items[i]->kind == BLOCK_DIAGRAM) {
            lay_out(arena, section.page.blocks.items[i]);
        }
    }
    return section;
}

static void write_page(Job job, Buf *page, Console *console) {
    Context *context = job.context;
    const char *path = option_text(job.options, "-o", "-");
    if (strcmp(path, "-") == 0) {
        buf_append(&console->out.buf, buf_str(page));
        return;
    }
    Outputs outputs = {0};
    VEC_PUSH(context->arena, &outputs, (Output){path, buf_str(page), HTML_MARKER});
    outputs_write(context, path_folder(context->arena, path), &outputs);
}

int command_report(Job job, Console *console) {
    Context *context = job.context;
    if (!version_check_old(job)) {
        return STATUS_TROUBLE;
    }
    Assets assets = assets_of_operands(job);
    Section *sections = ARENA_ARRAY(context->arena, Section, assets.count);
    // An input is written for one asset: the first that reads any.
    bool input_unused = option_flag(job.options, "--input");
    for (size_t i = 0; i < assets.count; i++) {
        bool takes_input = input_unused && assets.items[i].language->run_reads_input;
        const Source *input =
            takes_input ? asset_trace_input(job, &assets.items[i], console->in) : NULL;
        input_unused = input_unused && !takes_input;
        sections[i] = describe(job, &assets.items[i], input);
    }
    if (input_unused) {
        diag_trouble(context, "usage", "none of these assets reads an --input");
    }
    if (!job_has_failed(job)) {
        Buf page = buf_new(context->arena);
        html_page(context, sections, assets.count, &page);
        write_page(job, &page, console);
    }
    return STATUS_SUCCESS;
}
