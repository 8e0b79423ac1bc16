// animc diff: two files, or every asset of two folders.
//
// `git difftool --dir-diff` fills its two folders with only the files that differ. With --base,
// the files that both revisions share come from a third folder, so that an unchanged asset is
// still compared when only its include or its .qua has changed.
#include "base/files.h"
#include "base/path.h"
#include "cli/assets.h"
#include "gen/page/comparison.h"

#include <string.h>

enum { OLD, NEW, SIDES };

typedef struct Differ {
    Job job;
    Console *console;
    const char *folders[SIDES]; // NULL for two files
    const char *base;
    VEC(Comparison) comparisons;
    VEC(Arena *) arenas; // that hold the comparisons' text
} Differ;

// A side file or include root inside the folder belongs to that revision.
static const Options *options_within(Context *context, const Options *given, const char *folder) {
    Options *options = ARENA_NEW(context->arena, Options);
    for (size_t i = 0; i < given->values.count; i++) {
        OptionValue value = given->values.items[i];
        if (value.spec->kind == OPTION_PATH && !path_is_absolute(value.text)) {
            const char *inside = path_join(context->arena, folder, value.text);
            value.text = files_kind(context, inside) == FILE_MISSING ? value.text : inside;
        }
        VEC_PUSH(context->arena, &options->values, value);
    }
    return options;
}

static Job side_job(const Differ *differ, Arena *arena, size_t side) {
    Job job = {context_new(arena), differ->job.options};
    options_configure(job.context, job.options);
    job.context->diagnostics->all_silenced = true;
    if (differ->folders[side]) {
        files_overlay(job.context, differ->folders[side], differ->folders[1 - side], differ->base);
        job.options = options_within(job.context, job.options, differ->folders[side]);
    }
    return job;
}

static Verdict judge(const Job *jobs, const Asset *assets, Changes *changes) {
    if (assets[OLD].loaded && assets[NEW].loaded) {
        assets[NEW].language->diff(jobs[NEW], assets[OLD].loaded, assets[NEW].loaded, changes);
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

// A NULL path is an absent side.
static void compare(Differ *differ, const char *name, const Language *language,
                    const char *const *paths) {
    Arena *arena = arena_create();
    Job jobs[SIDES];
    Asset assets[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        jobs[side] = side_job(differ, arena, side);
        assets[side] = (Asset){language, &paths[side], 1, NULL};
        if (paths[side]) {
            asset_load(jobs[side], &assets[side], false);
        }
    }
    Comparison comparison = {.name = name, .verdict = VERDICT_SAME};
    bool same_bytes = paths[OLD] && paths[NEW] &&
                      files_digest(jobs[OLD].context) == files_digest(jobs[NEW].context) &&
                      !assets[OLD].loaded == !assets[NEW].loaded;
    // A folder may hold files with an asset's extension that are something else. While they stay
    // as they are, their errors are no part of the change.
    if (same_bytes && (assets[NEW].loaded || differ->folders[NEW])) {
        arena_destroy(arena);
    } else {
        comparison.verdict = judge(jobs, assets, &comparison.changes);
        for (size_t side = 0; side < SIDES; side++) {
            diag_print(jobs[side].context, differ->console->colour, &differ->console->err.buf);
        }
        VEC_PUSH(differ->job.context->arena, &differ->arenas, arena);
    }
    VEC_PUSH(differ->job.context->arena, &differ->comparisons, comparison);
}

static bool is_whole_asset(const char *path) {
    const Language *language = language_of(path);
    return language && language->diff &&
           !(language->fragment_extension &&
             str_is_any_case(str_of(path_extension(path)), language->fragment_extension));
}

// Adds the assets below `top`, by relative path. No folder is entered twice, so links may loop.
static void find_assets(Context *context, const char *top, Names *found) {
    Arena *arena = context->arena;
    Names entered = {0};
    Words pending = {0};
    VEC_PUSH(arena, &pending, ".");
    for (size_t next = 0; next < pending.count; next++) {
        const char *relative = pending.items[next];
        const char *folder = next == 0 ? top : path_join(arena, top, relative);
        bool is_new = false;
        names_add(arena, &entered, str_of(files_identity(context, folder)), &is_new);
        const Names *entries = files_list(context, folder);
        for (uint32_t i = 0; is_new && i < entries->list.count; i++) {
            const char *name = names_text(entries, i);
            const char *path = path_join(arena, relative, name);
            FileKind kind =
                name[0] == '.' ? FILE_MISSING : files_kind(context, path_join(arena, top, path));
            if (kind == FILE_FOLDER) {
                VEC_PUSH(arena, &pending, path);
            } else if (kind == FILE_REGULAR && is_whole_asset(path)) {
                names_add(arena, found, str_of(path), NULL);
            }
        }
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void compare_folders(Differ *differ) {
    Arena *arena = differ->job.context->arena;
    Names found[SIDES] = {0};
    Words names = {0};
    for (size_t side = 0; side < SIDES; side++) {
        find_assets(side_job(differ, arena, side).context, differ->folders[side], &found[side]);
        for (size_t i = 0; i < found[side].list.count; i++) {
            if (side == OLD || names_find(&found[OLD], found[side].list.items[i]) == NAME_NONE) {
                VEC_PUSH(arena, &names, found[side].list.items[i].data);
            }
        }
    }
    sort_stable(arena, names.items, names.count, sizeof *names.items, compare_paths);
    for (size_t i = 0; i < names.count; i++) {
        const char *paths[SIDES];
        for (size_t side = 0; side < SIDES; side++) {
            bool present = names_find(&found[side], str_of(names.items[i])) != NAME_NONE;
            paths[side] = present ? path_join(arena, differ->folders[side], names.items[i]) : NULL;
        }
        compare(differ, names.items[i], language_of(names.items[i]), paths);
    }
}

// Git passes /dev/null for a file that one revision lacks.
static void compare_files(Differ *differ) {
    const char *const *given = differ->job.options->operands.items;
    const char *paths[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        paths[side] = strcmp(given[side], "/dev/null") == 0 ? NULL : given[side];
    }
    size_t named = language_of(given[NEW]) ? NEW : OLD;
    Asset asset = {asset_language(differ->job.context, given[named]), &given[named], 1, NULL};
    if (!asset.language || !asset_supports(differ->job, &asset, asset.language->diff, "diff")) {
        return;
    }
    if (language_of(given[OLD]) && language_of(given[OLD]) != asset.language) {
        diag_trouble(differ->job.context, "usage", "'%s' and '%s' are in different languages",
                     given[OLD], given[NEW]);
        return;
    }
    compare(differ, given[named], asset.language, paths);
}

static void use_folders(Differ *differ) {
    Context *context = differ->job.context;
    for (size_t side = 0; side < SIDES; side++) {
        Str folder = str_of(differ->job.options->operands.items[side]);
        while (folder.length > 1 && str_ends_with(folder, "/")) {
            folder.length--;
        }
        differ->folders[side] = str_copy(context->arena, folder);
    }
    if (!differ->base && strstr(differ->folders[OLD], "/git-difftool.")) {
        differ->base = ".";
        buf_put(&differ->console->err.buf,
                "animc: note: git left out the files that did not change; reading them "
                "from the work tree, as with --base .\n");
    }
    if (differ->base && files_kind(context, differ->base) != FILE_FOLDER) {
        diag_trouble(context, "usage", "--base takes a folder, not '%s'", differ->base);
    }
}

static int status_of(const Differ *differ) {
    int status = STATUS_SUCCESS;
    for (size_t i = 0; i < differ->comparisons.count; i++) {
        Verdict verdict = differ->comparisons.items[i].verdict;
        if (verdict == VERDICT_ERROR || verdict == VERDICT_UNDECIDED) {
            return STATUS_TROUBLE;
        }
        status = verdict == VERDICT_SAME ? status : STATUS_DIFFERENT;
    }
    return status;
}

int command_diff(Job job, Console *console) {
    Differ differ = {
        .job = job, .console = console, .base = option_text(job.options, "--base", NULL)};
    const char *const *given = job.options->operands.items;
    bool folders = files_kind(job.context, given[OLD]) == FILE_FOLDER;
    if (folders != (files_kind(job.context, given[NEW]) == FILE_FOLDER)) {
        diag_trouble(job.context, "usage", "'%s' is a folder, but '%s' is not",
                     given[folders ? OLD : NEW], given[folders ? NEW : OLD]);
    } else if (folders) {
        use_folders(&differ);
        compare_folders(&differ);
    } else {
        compare_files(&differ);
    }
    const char *format = option_text(job.options, "--format", "text");
    if (strcmp(format, "json") == 0) {
        comparison_json(differ.comparisons.items, differ.comparisons.count, &console->out.buf);
    } else if (strcmp(format, "markdown") == 0) {
        comparison_markdown(differ.comparisons.items, differ.comparisons.count, &console->out.buf);
    } else {
        comparison_text(differ.comparisons.items, differ.comparisons.count, &console->out.buf);
    }
    for (size_t i = 0; i < differ.arenas.count; i++) {
        arena_destroy(differ.arenas.items[i]);
    }
    return status_of(&differ);
}
