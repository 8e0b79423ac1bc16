// animc check: all that `build` does, short of writing. It takes folders too, and with --old it
// keeps quiet about the warnings that an earlier version already had.
#include "base/system/files.h"
#include "base/system/path.h"
#include "cli/folders.h"
#include "cli/versions.h"
#include "gen/page/findings.h"

#include <string.h>

static void load_and_generate(Job job, Asset *asset) {
    if (asset_load(job, asset, true) && asset->language->build) {
        asset_generate(job, asset, asset_id(job, asset));
    }
}

// The old version's own errors are of no interest: its warnings are all that is taken from it.
static void learn_old_warnings(Job job, const Asset *asset) {
    KnownWarnings *known = known_warnings_new(job.context->arena);
    Job old_job = job_apart(job, arena_create());
    old_job.context->diagnostics->learning = known;
    Asset old = version_old(old_job, asset, &old_job.options);
    if (old.path_count != 0) {
        load_and_generate(old_job, &old);
    }
    arena_destroy(old_job.context->arena);
    job.context->diagnostics->known = known;
}

static void check(Job job, Asset *asset) {
    if (option_flag(job.options, "--old")) {
        learn_old_warnings(job, asset);
    }
    load_and_generate(job, asset);
}

static void check_folder(Job job, const char *folder) {
    Arena *arena = job.context->arena;
    Names files = folder_files(job.context, folder);
    Names assets = folder_assets(job, folder, &files);
    if (assets.list.count == 0) {
        diag_trouble(job.context, "usage", "there is no asset in '%s'", folder);
    }
    for (uint32_t i = 0; i < assets.list.count; i++) {
        const char *path = path_join(arena, folder, names_text(&assets, i));
        check(job, &(Asset){language_of(path), &path, 1, NULL});
    }
}

// With --base, the one folder given is a mod, and the files that it lacks are its game's.
static bool lay_over_base(Job job) {
    Context *context = job.context;
    const char *base = option_text(job.options, "--base", NULL);
    const char *mod = path_trimmed(context->arena, job.options->operands.items[0]);
    if (base && (job.options->operands.count != 1 || files_kind(context, mod) != FILE_FOLDER ||
                 files_kind(context, base) != FILE_FOLDER)) {
        diag_trouble(context, "usage", "usage: animc check MOD-FOLDER --base GAME-FOLDER");
        return false;
    }
    files_overlay(context, mod, base, base);
    return true;
}

static void check_operands(Job job) {
    Arena *arena = job.context->arena;
    Options files = {job.options->values, {0}};
    for (size_t i = 0; i < job.options->operands.count; i++) {
        const char *path = job.options->operands.items[i];
        if (files_kind(job.context, path) == FILE_FOLDER && !option_flag(job.options, "--name")) {
            check_folder(job, path_trimmed(arena, path));
        } else {
            VEC_PUSH(arena, &files.operands, path);
        }
    }
    Assets assets = assets_of_operands((Job){job.context, &files});
    for (size_t i = 0; i < assets.count; i++) {
        check(job, &assets.items[i]);
    }
}

int command_check(Job job, Console *console) {
    if (version_check_old(job) && lay_over_base(job)) {
        check_operands(job);
    }
    const char *format = option_text(job.options, "--format", "text");
    if (strcmp(format, "json") == 0) {
        findings_json(job.context, &console->out.buf);
    } else if (strcmp(format, "sarif") == 0) {
        size_t count = 0;
        const WarningSpec **warnings = warnings_all(job.context->arena, &count);
        findings_sarif(job.context, warnings, count, &console->out.buf);
    }
    console->diagnostics_printed = strcmp(format, "text") != 0;
    return STATUS_SUCCESS;
}
