// animc diff: two files, or every asset of two folders. It says "same" only of what it has compiled
// on both sides.
//
// `git difftool --dir-diff` fills its two folders with only the files that differ. With --base,
// the files that both revisions share come from a third folder, so that an unchanged asset is
// still compared when only its include or its .qua has changed. A mod that holds only the files it
// overrides is compared in the same way, with its game as both the old side and the base.
#include "base/system/files.h"
#include "base/system/path.h"
#include "cli/folders.h"
#include "cli/versions.h"
#include "gen/page/comparison.h"

#include <string.h>

enum { OLD, NEW, SIDES };

typedef struct DiffRun {
    Job job;
    Console *console;
    bool of_folders;
    const char *folders[SIDES]; // NULL for an absent file
    const char *base;
    Names read; // the identity of every file that some asset read
    VEC(Comparison) comparisons;
    VEC(Arena *) arenas; // that hold the comparisons' text
    // Files that did not change, do not compile, and may be of another kind with that extension.
    Words unreadable;
    Words incomplete; // those of them that looked for a file in vain
} DiffRun;

static Job side_job(const DiffRun *run, Arena *arena, size_t side) {
    Job job = job_apart(run->job, arena);
    job.context->diagnostics->all_silenced = true;
    if (run->of_folders) {
        files_overlay(job.context, run->folders[side], run->folders[1 - side], run->base);
    }
    if (run->folders[OLD] && run->folders[NEW]) {
        job.options = version_options(job, run->folders[side], run->folders[1 - side]);
    }
    return job;
}

static void remember_inputs(DiffRun *run, Context *context) {
    const Names *inputs = files_inputs(context);
    for (uint32_t i = 0; i < inputs->list.count; i++) {
        names_add(run->job.context->arena, &run->read,
                  str_of(files_identity(context, names_text(inputs, i))), NULL);
    }
}

static Verdict judge(const Job *jobs, const Asset *assets, Changes *changes) {
    if (assets[OLD].loaded && assets[NEW].loaded) {
        version_compare(jobs[OLD], &assets[OLD], jobs[NEW], &assets[NEW], changes);
    }
    if (job_has_failed(jobs[OLD]) || job_has_failed(jobs[NEW])) {
        return VERDICT_ERROR;
    }
    if (!assets[OLD].loaded || !assets[NEW].loaded) {
        return assets[NEW].loaded ? VERDICT_ADDED : VERDICT_REMOVED;
    }
    if (changes->list.count + changes->omitted != 0) {
        return VERDICT_DIFFERENT;
    }
    return changes->undecided ? VERDICT_UNDECIDED : VERDICT_SAME;
}

// A NULL path is an absent side. `language` is for a path whose name does not tell.
static void compare(DiffRun *run, const char *name, const Language *language,
                    const char *const *paths) {
    Arena *lasting = run->job.context->arena;
    Arena *arena = arena_create();
    Job jobs[SIDES];
    Asset assets[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        jobs[side] = side_job(run, arena, side);
        const Language *own = paths[side] ? language_of(paths[side]) : NULL;
        assets[side] = (Asset){own ? own : language, &paths[side], 1, NULL};
        if (paths[side]) {
            asset_load(jobs[side], &assets[side], false);
        }
    }
    bool same_bytes = paths[OLD] && paths[NEW] &&
                      files_digest(jobs[OLD].context) == files_digest(jobs[NEW].context);
    if (same_bytes && !assets[OLD].loaded && !assets[NEW].loaded && run->of_folders &&
        language->fragment_extension) {
        bool missed = files_missed(jobs[NEW].context)->list.count != 0;
        VEC_PUSH(lasting, missed ? &run->incomplete : &run->unreadable, name);
        arena_destroy(arena);
        return;
    }
    Comparison comparison = {.name = name};
    comparison.verdict = judge(jobs, assets, &comparison.changes);
    for (size_t side = 0; side < SIDES; side++) {
        remember_inputs(run, jobs[side].context);
        diag_print(jobs[side].context, run->console->colour, &run->console->err.buf);
    }
    if (comparison.verdict == VERDICT_SAME && comparison.changes.notes.count == 0) {
        comparison.changes = (Changes){0};
        arena_destroy(arena);
    } else {
        VEC_PUSH(lasting, &run->arenas, arena);
    }
    VEC_PUSH(lasting, &run->comparisons, comparison);
}

static bool has(const Names *names, const char *name) {
    return names_find(names, str_of(name)) != NAME_NONE;
}

static Names union_of(Arena *arena, const Names *sides) {
    Words all = {0};
    for (size_t side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < sides[side].list.count; i++) {
            VEC_PUSH(arena, &all, names_text(&sides[side], i));
        }
    }
    return words_sorted(arena, all);
}

// Whether the file differs between the folders, while no asset has read either version.
static bool is_unread_change(const DiffRun *run, const Names *files, const char *name) {
    Arena *arena = arena_create();
    Str bytes[SIDES] = {{0}};
    bool was_read = false;
    bool comparable = true;
    for (size_t side = 0; side < SIDES; side++) {
        Context *context = side_job(run, arena, side).context;
        const char *path = path_join(arena, run->folders[side], name);
        was_read = was_read || has(&run->read, files_identity(context, path));
        comparable = comparable && !was_read && has(&files[side], name) &&
                     files_read(context, path, (Span){0}, &bytes[side]);
    }
    bool changed = !was_read && !(comparable && str_equal(bytes[OLD], bytes[NEW]));
    arena_destroy(arena);
    return changed;
}

static bool is_side_table(const char *name) {
    Str extension = str_of(path_extension(name));
    return str_is_any_case(extension, ".csv") || str_is_any_case(extension, ".tsv") ||
           str_is_any_case(extension, ".conditions");
}

static void note(const DiffRun *run, const char *name, const char *text) {
    buf_printf(&run->console->err.buf, "animc: note: '%s' %s\n", name, text);
}

// A table or an include that changed may be what an asset needed, had the options named it.
// Returns whether there is one.
static bool name_unread_changes(DiffRun *run, const Names *files) {
    Arena *arena = run->job.context->arena;
    Names all = union_of(arena, files);
    bool found = false;
    for (uint32_t i = 0; i < all.list.count; i++) {
        const char *name = names_text(&all, i);
        if ((!is_side_table(name) && !is_fragment(name)) || !is_unread_change(run, files, name)) {
            continue;
        }
        found = true;
        if (is_fragment(name)) {
            note(run, name, "changed, but no asset includes it");
            continue;
        }
        Comparison table = {.name = name, .verdict = VERDICT_UNDECIDED};
        table.changes.undecided = "this table changed, but no asset read it; name it with --clips, "
                                  "--events, --bones or --conditions, or in a character file";
        VEC_PUSH(arena, &run->comparisons, table);
    }
    return found;
}

// An unchanged file that does not compile is no part of the change, unless what it lacks may be.
static void account_for_unreadable(DiffRun *run, bool beside_unread_change) {
    Arena *arena = run->job.context->arena;
    for (size_t i = 0; i < run->incomplete.count; i++) {
        Comparison lacking = {.name = run->incomplete.items[i], .verdict = VERDICT_UNDECIDED};
        lacking.changes.undecided =
            "it does not compile, and may lack a file that changed; 'animc check' says why";
        if (beside_unread_change) {
            VEC_PUSH(arena, &run->comparisons, lacking);
        } else {
            VEC_PUSH(arena, &run->unreadable, lacking.name);
        }
    }
    for (size_t i = 0; i < run->unreadable.count; i++) {
        note(run, run->unreadable.items[i],
             "was not compared: it does not compile, and nothing that it reads has changed");
    }
}

static void compare_folders(DiffRun *run) {
    Arena *arena = run->job.context->arena;
    Names files[SIDES];
    Names assets[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        Job job = side_job(run, arena, side);
        files[side] = folder_files(job.context, run->folders[side]);
        assets[side] = folder_assets(job, run->folders[side], &files[side]);
    }
    Names names = union_of(arena, assets);
    for (uint32_t i = 0; i < names.list.count; i++) {
        const char *name = names_text(&names, i);
        const char *paths[SIDES];
        for (size_t side = 0; side < SIDES; side++) {
            paths[side] =
                has(&files[side], name) ? path_join(arena, run->folders[side], name) : NULL;
        }
        compare(run, name, language_of(name), paths);
    }
    account_for_unreadable(run, name_unread_changes(run, files));
}

// Git passes /dev/null for a file that one revision lacks.
static void compare_files(DiffRun *run) {
    Context *context = run->job.context;
    const char *const *given = run->job.options->operands.items;
    const char *paths[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        paths[side] = strcmp(given[side], "/dev/null") == 0 ? NULL : given[side];
        run->folders[side] =
            paths[side] ? version_folder(context->arena, given[side], given[1 - side]) : NULL;
    }
    size_t named = language_of(given[NEW]) ? NEW : OLD;
    Asset asset = {asset_language(context, given[named]), &given[named], 1, NULL};
    if (!asset.language || !asset_supports(run->job, &asset, asset.language->diff, "diff")) {
        return;
    }
    const Language *old = language_of(given[OLD]);
    if (old && old != asset.language && !old->adopt && !asset.language->adopt) {
        diag_trouble(context, "usage", "'%s' and '%s' are in different languages", given[OLD],
                     given[NEW]);
        return;
    }
    compare(run, given[named], asset.language, paths);
}

static void use_folders(DiffRun *run) {
    Context *context = run->job.context;
    run->of_folders = true;
    for (size_t side = 0; side < SIDES; side++) {
        run->folders[side] = path_trimmed(context->arena, run->job.options->operands.items[side]);
    }
    if (!run->base && strstr(run->folders[OLD], "/git-difftool.")) {
        run->base = ".";
        buf_put(&run->console->err.buf,
                "animc: note: git left out the files that did not change; reading them "
                "from the work tree, as with --base .\n");
    }
    if (run->base && files_kind(context, run->base) != FILE_FOLDER) {
        diag_trouble(context, "usage", "--base takes a folder, not '%s'", run->base);
    }
}

static int status_of(const DiffRun *run) {
    int status = STATUS_SUCCESS;
    for (size_t i = 0; i < run->comparisons.count; i++) {
        Verdict verdict = run->comparisons.items[i].verdict;
        if (verdict == VERDICT_ERROR || verdict == VERDICT_UNDECIDED) {
            return STATUS_TROUBLE;
        }
        status = verdict == VERDICT_SAME ? status : STATUS_DIFFERENT;
    }
    return status;
}

int command_diff(Job job, Console *console) {
    DiffRun run = {
        .job = job, .console = console, .base = option_text(job.options, "--base", NULL)};
    const char *const *given = job.options->operands.items;
    bool folders = files_kind(job.context, given[OLD]) == FILE_FOLDER;
    if (folders != (files_kind(job.context, given[NEW]) == FILE_FOLDER)) {
        diag_trouble(job.context, "usage", "'%s' is a folder, but '%s' is not",
                     given[folders ? OLD : NEW], given[folders ? NEW : OLD]);
    } else if (folders) {
        use_folders(&run);
        compare_folders(&run);
    } else {
        compare_files(&run);
    }
    const char *format = option_text(job.options, "--format", "text");
    if (strcmp(format, "json") == 0) {
        comparison_json(run.comparisons.items, run.comparisons.count, &console->out.buf);
    } else if (strcmp(format, "markdown") == 0) {
        comparison_markdown(run.comparisons.items, run.comparisons.count, &console->out.buf);
    } else {
        comparison_text(run.comparisons.items, run.comparisons.count, &console->out.buf);
    }
    for (size_t i = 0; i < run.arenas.count; i++) {
        arena_destroy(run.arenas.items[i]);
    }
    return status_of(&run);
}
