// Lists what a build depends on: the files that it read, and the folders in which it missed one.
#include "cli/depfile.h"

#include "base/system/files.h"
#include "base/system/path.h"
#include "gen/escape.h"

#include <string.h>

static void put_path(Context *context, Buf *out, const char *before, const char *path,
                     const char *after) {
    buf_put(out, before);
    if (!escape_depfile(out, path)) {
        diag_trouble(context, "cannot-write", "a depfile has no way to spell the path '%s'", path);
    }
    buf_put(out, after);
}

// A build tool takes a missing prerequisite to be always out of date. So the rule names its folder,
// whose time changes when the file appears. The current folder's time also changes with all that a
// Makefile builds in it, so there Make is asked to look for the file itself.
static bool is_for_wildcard(Job job, const char *missed) {
    return !option_flag(job.options, "--no-empty-rules") && !strpbrk(missed, "(),*?[") &&
           strcmp(path_folder(job.context->arena, missed), ".") == 0;
}

static Names prerequisites(Job job) {
    Context *context = job.context;
    Arena *arena = context->arena;
    const Names *inputs = files_inputs(context);
    const Names *missed = files_missed(context);
    Names all = {0};
    for (uint32_t i = 0; i < inputs->list.count; i++) {
        names_add(arena, &all, inputs->list.items[i], NULL);
    }
    for (uint32_t i = 0; i < missed->list.count; i++) {
        const char *folder = path_folder(arena, names_text(missed, i));
        if (files_kind(context, folder) == FILE_FOLDER &&
            !is_for_wildcard(job, names_text(missed, i))) {
            names_add(arena, &all, str_of(folder), NULL);
        }
    }
    return all;
}

Output depfile_output(Job job, const char *path, const Outputs *outputs) {
    Context *context = job.context;
    Buf out = buf_new(context->arena);
    const char *stamp = option_text(job.options, "--stamp", NULL);
    for (size_t i = 0; i < (stamp ? 1 : outputs->count); i++) {
        put_path(context, &out, i == 0 ? "" : " ", stamp ? stamp : outputs->items[i].path, "");
    }
    buf_put(&out, ":");
    Names needed = prerequisites(job);
    for (uint32_t i = 0; i < needed.list.count; i++) {
        put_path(context, &out, " \\\n  ", names_text(&needed, i), "");
    }
    const Names *missed = files_missed(context);
    for (uint32_t i = 0; i < missed->list.count; i++) {
        if (is_for_wildcard(job, names_text(missed, i))) {
            put_path(context, &out, " \\\n  $(wildcard ", names_text(missed, i), ")");
        }
    }
    buf_put(&out, "\n");
    // An empty rule lets Make carry on after its file is deleted. CMake before 3.23 misreads them.
    if (!option_flag(job.options, "--no-empty-rules")) {
        buf_put(&out, "\n");
        for (uint32_t i = 0; i < needed.list.count; i++) {
            put_path(context, &out, "", names_text(&needed, i), ":\n");
        }
    }
    // Ninja allows no comment in a depfile, so an earlier one is known by its name or its shape.
    return (Output){path, buf_str(&out),
                    strcmp(path_extension(path), ".d") == 0 ? ":" : ": \\\n  "};
}
