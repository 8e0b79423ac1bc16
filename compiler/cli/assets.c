#include "cli/assets.h"

#include "base/system/files.h"
#include "base/system/path.h"
#include "base/text/ident.h"

#include <errno.h>
#include <string.h>

const Language *language_of(const char *path) {
    Str extension = str_of(path_extension(path));
    for (const Language *const *language = languages; *language; language++) {
        for (const char *const *known = (*language)->extensions; *known; known++) {
            if (str_is_any_case(extension, *known)) {
                return *language;
            }
        }
    }
    return NULL;
}

bool is_fragment(const char *path) {
    const Language *language = language_of(path);
    return language && language->fragment_extension &&
           str_is_any_case(str_of(path_extension(path)), language->fragment_extension);
}

const Language *asset_language(Context *context, const char *path) {
    const Language *language = language_of(path);
    Str unused;
    if (language || (files_kind(context, path) != FILE_REGULAR &&
                     !files_read(context, path, (Span){0}, &unused))) {
        return language;
    }
    Buf known = buf_new(context->arena);
    for (const Language *const *each = languages; *each; each++) {
        for (const char *const *extension = (*each)->extensions; *extension; extension++) {
            buf_printf(&known, " %s", *extension);
        }
    }
    diag_trouble(context, "usage", "cannot tell the language of '%s'; the extensions are%s", path,
                 buf_text(&known));
    return NULL;
}

bool asset_of_operands(Job job, size_t count, Asset *asset) {
    const char *const *paths = job.options->operands.items;
    *asset = (Asset){asset_language(job.context, paths[0]), paths, count, NULL};
    for (size_t i = 1; asset->language && i < count; i++) {
        if (!asset->language->merges || language_of(paths[i]) != asset->language) {
            diag_trouble(
                job.context, "usage",
                "'%s' and '%s' cannot be one asset: only selectors can share a name or a run",
                paths[0], paths[i]);
            return false;
        }
    }
    return asset->language != NULL;
}

Assets assets_of_operands(Job job) {
    const Words *operands = &job.options->operands;
    Assets assets = {0};
    if (option_flag(job.options, "--name")) {
        Asset asset;
        if (asset_of_operands(job, operands->count, &asset)) {
            VEC_PUSH(job.context->arena, &assets, asset);
        }
        return assets;
    }
    for (size_t i = 0; i < operands->count; i++) {
        Asset asset = {asset_language(job.context, operands->items[i]), &operands->items[i], 1,
                       NULL};
        if (asset.language) {
            VEC_PUSH(job.context->arena, &assets, asset);
        }
    }
    return assets;
}

bool asset_supports(Job job, const Asset *asset, bool supported, const char *command) {
    if (!supported) {
        diag_trouble(job.context, "usage", "%s does not apply to '%s' (%s)", command,
                     asset->paths[0], asset->language->name);
    }
    return supported;
}

bool asset_load(Job job, Asset *asset, bool lint) {
    size_t errors = diag_error_count(job.context);
    const void *loaded = asset->language->load(job, asset->paths, asset->path_count, lint);
    asset->loaded = diag_error_count(job.context) == errors ? loaded : NULL;
    return asset->loaded != NULL;
}

const void *asset_in_language(Job job, const Asset *asset, const Language *language) {
    if (asset->language == language) {
        return asset->loaded;
    }
    return language->adopt ? language->adopt(job, asset->language, asset->loaded) : NULL;
}

static Buf generated_file(Arena *arena) {
    Buf out = buf_new(arena);
    buf_put(&out, C_FILE_BANNER);
    return out;
}

CFiles asset_generate(Job job, const Asset *asset, const char *id) {
    Arena *arena = job.context->arena;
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
    return files;
}

const char *asset_id(Job job, const Asset *asset) {
    Arena *arena = job.context->arena;
    return option_text(job.options, "--name",
                       ident_from_stem(arena, path_stem(arena, asset->paths[0])));
}

static bool read_stream(Context *context, const char *name, FILE *file, Str *bytes) {
    Buf content = buf_new(context->arena);
    const char *why = file ? files_slurp(file, FILE_MAX_BYTES, &content) : strerror(errno);
    if (why || content.length > FILE_MAX_BYTES) {
        diag_trouble(context, "unreadable-file", "cannot read %s: %s", name,
                     why ? why : "it is larger than the limit of 64 MiB");
        return false;
    }
    *bytes = buf_str(&content);
    return true;
}

const Source *asset_trace_input(Job job, const Asset *asset, FILE *in) {
    Context *context = job.context;
    const char *path = option_text(job.options, "--input", "-");
    Str bytes = {0};
    bool readable = false;
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0) {
        path = "<stdin>";
        readable = read_stream(context, path, in, &bytes);
    } else if (str_starts_with(str_of(path), "/dev/fd/")) {
        // A shell's <(...) is a pipe that is sure to have a writer.
        FILE *file = os_open(context->arena, path, "rb");
        readable = read_stream(context, path, file, &bytes);
        if (file) {
            (void)fclose(file);
        }
    } else {
        readable = files_read(context, path, (Span){0}, &bytes);
    }
    // --encoding speaks of the asset: what is typed at a terminal is not in its code page.
    Context detecting = *context;
    detecting.encoding = NULL;
    TextRules rules = {.home_encoding =
                           context->encoding ? context->encoding : asset->language->home_encoding};
    return readable ? source_decode(&detecting, path, bytes, rules) : NULL;
}

bool job_has_failed(Job job) {
    const Diagnostics *all = job.context->diagnostics;
    return all->error_count != 0 || (all->warnings_are_errors && all->warning_count != 0);
}

Job job_apart(Job job, Arena *arena) {
    Job apart = {context_new(arena), job.options};
    options_configure(apart.context, job.options);
    files_copy_overlay(apart.context, job.context);
    return apart;
}
