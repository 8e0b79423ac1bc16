// Reads the files of one actor, joins them, and runs the passes in order.
//
//     file = ( "{" "init" ... "}" | "{" NAME item* "}" )*
#include "selector/load.h"

#include "base/system/path.h"
#include "selector/front/reader.h"
#include "selector/front/vocabulary.h"
#include "selector/resolve.h"
#include "side/tables.h"

typedef struct Loader {
    Reader reader;
    Names stems;    // by file
    bool *has_anms; // by file: whether it plays animations, as those that `run` names do
    const GemNode *init;
} Loader;

static uint32_t add_request(Loader *loader, Request request) {
    Reader *reader = &loader->reader;
    Selector *selector = reader->selector;
    const char *key = request.name;
    if (selector->paths.count > 1) {
        key = str_format(reader->arena, "%s/%s", names_text(&loader->stems, request.file), key);
    }
    bool added = false;
    uint32_t id =
        reader_name(reader, &selector->request_keys, key, request.span, "requests", &added);
    request.key = names_text(&selector->request_keys, id);
    if (!added) {
        Request *earlier = &selector->requests.items[id];
        VEC_PUSH(reader->arena, &selector->replaced,
                 (Replaced){.request = id, .span = earlier->span, .written = earlier->written});
        *earlier = request;
        return id;
    }
    VEC_PUSH(reader->arena, &selector->requests, request);
    uint32_t name = names_add(reader->arena, &selector->short_names, str_of(request.name), &added);
    if (added) {
        VEC_PUSH(reader->arena, &selector->short_requests, id);
    } else {
        selector->short_requests.items[name] = NAME_NONE;
    }
    return id;
}

// Keywords are not reserved, so a block named `init` that holds rules is a request.
static bool is_init(const GemNode *block) {
    return gem_is_block(block, "init") &&
           (block->count == 1 || gem_is_block(&block->items[1], "state") ||
            gem_is_block(&block->items[1], "semaphore"));
}

// Whether a top block can only be a rule, since a request's name is followed by rules alone.
static bool is_rule(const GemNode *block) {
    static const char *const with_values[] = {"if", "anm", "type", "walk", "switch_by_counter"};
    if (block->count < 2) {
        return false;
    }
    const GemNode *child = &block->items[1];
    for (size_t i = 0; i < COUNT_OF(with_values); i++) {
        if (gem_is_block(block, with_values[i]) && child->kind != GEM_BLOCK) {
            return true;
        }
    }
    return (gem_is_block(block, "random_select") && gem_is_block(child, "weight")) ||
           (gem_is_block(block, "pose") && gem_is_block(child, "aim")) ||
           (gem_is_block(block, "idle") && gem_is_block(child, "run"));
}

static void read_request(Loader *loader, const GemNode *block, uint32_t file) {
    Reader *reader = &loader->reader;
    const GemNode *name = &block->items[0];
    reader->selector->counts.requests++;
    Cursor cursor = cursor_open(block);
    Rules rules = read_rules(reader, &cursor);
    add_request(loader,
                (Request){.name = name->text, .file = file, .span = name->span, .written = rules});
    Symbol *symbol = symbol_define(reader->context, SYMBOL_REQUEST, str_of(name->text), name->span);
    if (symbol != NULL) {
        symbol->extent = gem_extent(block->span);
        symbol->detail = str_counted(reader->arena, rules.count, "rule", "rules");
    }
}

static void read_top_block(Loader *loader, const GemNode *block, uint32_t file) {
    Reader *reader = &loader->reader;
    const GemNode *name = block->count > 0 ? &block->items[0] : NULL;
    if (!name || (name->kind != GEM_WORD && name->kind != GEM_STRING) || name->text[0] == '\0') {
        diag_error(reader->context, block->span, "unexpected-item",
                   "expected a request, as in {name ...}, but found %s",
                   gem_describe(reader->arena, block));
    } else if (is_rule(block)) {
        diag_error(reader->context, name->span, "rule-outside-request",
                   "this {%s} stands outside any request; is there a '}' too many before it?",
                   name->text);
    } else if (is_init(block) && loader->init) {
        diag_error(reader->context, name->span, "duplicate-init",
                   "an actor can have only one {init}");
        diag_note(reader->context, loader->init->span, "the first is here");
    } else if (is_init(block)) {
        loader->init = name;
        read_init(reader, block);
    } else {
        read_request(loader, block, file);
    }
}

static void read_tree(Loader *loader, const GemNode *tree, uint32_t file) {
    Reader *reader = &loader->reader;
    const char *path = reader->selector->paths.items[file];
    if (str_is_any_case(str_of(path_extension(path)), ".inc") && tree->count > 0 &&
        is_rule(&tree->items[0])) {
        // A fragment that is meant to be included inside a request stands as one by itself.
        Cursor cursor = {.block = tree};
        add_request(loader, (Request){.name = names_text(&loader->stems, file),
                                      .file = file,
                                      .span = tree->items[0].span,
                                      .written = read_rules(reader, &cursor)});
    } else {
        for (size_t i = 0; i < tree->count; i++) {
            read_top_block(loader, &tree->items[i], file);
        }
    }
}

// Braces rarely balance while someone types, and an editor still wants the file's names. Whatever
// this second reading finds wrong may only follow from the brace, so it is not reported.
static void salvage_symbols(Loader *loader, uint32_t file, const GemOptions *options) {
    Reader *reader = &loader->reader;
    Context *context = reader->context;
    Context quiet = *context;
    quiet.diagnostics = context_new(reader->arena)->diagnostics;
    reader->context = &quiet;
    reader->unknown_rules.count = 0;
    const GemNode *tree = gem_salvage(&quiet, reader->selector->paths.items[file], options);
    if (tree) {
        read_tree(loader, tree, file);
    }
    for (size_t i = 0; i < reader->unknown_rules.count; i++) {
        const GemNode *block = reader->unknown_rules.items[i];
        if (block->count > 1 && block->items[1].kind == GEM_BLOCK) {
            read_top_block(loader, block, file);
        }
    }
    reader->context = context;
}

static void read_file(Loader *loader, uint32_t file, const GemOptions *options) {
    Reader *reader = &loader->reader;
    const SelectorCounts *counts = &reader->selector->counts;
    size_t errors_before = diag_error_count(reader->context);
    size_t anms_before = counts->anms + counts->weights;
    const GemNode *tree = gem_load(reader->context, reader->selector->paths.items[file], options);
    reader->damaged |= !tree || diag_error_count(reader->context) > errors_before;
    if (tree) {
        read_tree(loader, tree, file);
    } else if (reader->context->symbols) {
        salvage_symbols(loader, file, options);
    }
    loader->has_anms[file] = counts->anms + counts->weights > anms_before;
}

// Of several requests with the name, that of the one file which plays animations.
static uint32_t find_shared_run(const Loader *loader, const Result *idle) {
    const Reader *reader = &loader->reader;
    uint32_t found = NAME_NONE;
    size_t count = 0;
    for (uint32_t file = 0; file < loader->stems.list.count; file++) {
        const char *key =
            str_format(reader->arena, "%s/%s", names_text(&loader->stems, file), idle->run_name);
        uint32_t request = names_find(&reader->selector->request_keys, str_of(key));
        if (request != NAME_NONE && loader->has_anms[file]) {
            found = request;
            count++;
        }
    }
    if (count != 1) {
        diag_error(reader->context, idle->span, "ambiguous-request",
                   "several files have a request '%s'; write it as \"FILE-STEM/%s\"",
                   idle->run_name, idle->run_name);
    }
    return found;
}

static uint32_t find_run(Loader *loader, const Result *idle) {
    const Reader *reader = &loader->reader;
    const Selector *selector = reader->selector;
    uint32_t request = names_find(&selector->request_keys, str_of(idle->run_name));
    if (request != NAME_NONE) {
        return request;
    }
    uint32_t name = names_find(&selector->short_names, str_of(idle->run_name));
    if (name != NAME_NONE) {
        request = selector->short_requests.items[name];
        return request != NAME_NONE ? request : find_shared_run(loader, idle);
    }
    if (selector->paths.count == 1 && !loader->has_anms[0]) {
        return add_request(loader,
                           (Request){.name = idle->run_name, .span = idle->span, .external = true});
    }
    diag_error(reader->context, idle->span, "unknown-request",
               "this runs '%s', but the actor has no such request", idle->run_name);
    diag_suggest(reader->context, &selector->short_names, str_of(idle->run_name));
    return NAME_NONE;
}

static void link_runs(Loader *loader) {
    Selector *selector = loader->reader.selector;
    for (size_t i = 0; i < selector->results.count && !loader->reader.damaged; i++) {
        Result *result = &selector->results.items[i];
        if (result->run_name) {
            result->run = find_run(loader, result);
        }
    }
}

static void link_implied_facts(Selector *selector) {
    for (size_t i = 0; i < selector->facts.count; i++) {
        Fact *fact = &selector->facts.items[i];
        const Predicate *predicate = &selector->predicates.items[fact->predicate];
        if (fact->value && predicate->declared && predicate->optional) {
            fact->implies = names_find(&selector->fact_names, str_of(predicate->name));
        }
    }
}

void selector_check_animations(Context *context, const Selector *selector, const Names *known,
                               const char *what) {
    for (size_t i = 0; i < selector->animations.list.count; i++) {
        Str name = selector->animations.list.items[i];
        if (names_find(known, name) == NAME_NONE) {
            diag_error(context, selector->animation_spans.items[i], "unknown-animation",
                       "the animation '%.*s' is not %s", STR_ARG(name), what);
            diag_suggest(context, known, name);
        }
    }
}

static void check_clips(Context *context, Selector *selector, const char *path) {
    selector->clips = clip_table_load(context, path, GEM_HOME_ENCODING);
    const ClipTable *clips = selector->clips;
    if (!clips) {
        return;
    }
    for (size_t i = 0; i < clips->rows.count; i++) {
        symbol_define(context, SYMBOL_ANIMATION, clips->names.list.items[i],
                      clips->rows.items[i].span);
    }
    selector_check_animations(context, selector, &clips->names,
                              str_format(context->arena, "in the clip list %s", path));
}

// Requests are told apart by their file's stem, so no two files may share one.
static bool add_paths(Loader *loader, const char *const *paths, size_t count) {
    Reader *reader = &loader->reader;
    for (size_t i = 0; i < count; i++) {
        bool added = false;
        const char *stem = path_stem(reader->arena, paths[i]);
        uint32_t file = names_add(reader->arena, &loader->stems, str_of(stem), &added);
        if (!added) {
            diag_trouble(reader->context, "usage",
                         "%s and %s cannot be one actor: their requests are told apart by the "
                         "file's stem, and both have '%s'",
                         paths[file], paths[i], stem);
            return false;
        }
        VEC_PUSH(reader->arena, &reader->selector->paths, paths[i]);
    }
    return true;
}

Selector *selector_analyse(Context *context, const char *const *paths, size_t count,
                           const SelectorOptions *options) {
    Arena *arena = context->arena;
    Selector *selector = ARENA_NEW(arena, Selector);
    selector->initial.state = NAME_NONE;
    Loader loader = {.reader = {.context = context,
                                .arena = arena,
                                .selector = selector,
                                .strict = options->conditions_path != NULL,
                                .text = buf_new(arena),
                                .meaning = buf_new(arena)},
                     .has_anms = ARENA_ARRAY(arena, bool, count)};
    size_t errors_before = diag_error_count(context);
    vocabulary_load(context, selector, options);
    if (diag_error_count(context) > errors_before || !add_paths(&loader, paths, count)) {
        return selector;
    }
    for (uint32_t file = 0; file < count; file++) {
        read_file(&loader, file, &options->gem);
    }
    link_runs(&loader);
    link_implied_facts(selector);
    if (options->clips_path) {
        check_clips(context, selector, options->clips_path);
    }
    return selector;
}

const Selector *selector_load(Context *context, const char *const *paths, size_t count,
                              const SelectorOptions *options) {
    size_t errors_before = diag_error_count(context);
    Selector *selector = selector_analyse(context, paths, count, options);
    if (diag_error_count(context) > errors_before) {
        return NULL;
    }
    selector_resolve(context->arena, selector);
    return selector;
}

// Whether the block holds a rule that gives a result. A game's settings are full of {type ...} and
// {walk ...} too, but there other blocks stand beside them.
static bool holds_choice(const GemNode *block) {
    bool has_leaf = false;
    bool has_other = false;
    for (size_t i = 0; i < block->count; i++) {
        const GemNode *item = &block->items[i];
        if (gem_is_block(item, "anm") || gem_is_block(item, "random_select") ||
            gem_is_block(item, "switch_by_counter") ||
            (gem_is_block(item, "if") && holds_choice(item))) {
            return true;
        }
        if (item->kind == GEM_BLOCK && !gem_is_block(item, "if")) {
            bool is_leaf =
                is_rule(item) || gem_is_block(item, "pose") || gem_is_block(item, "idle");
            has_leaf |= is_leaf;
            has_other |= !is_leaf;
        }
    }
    return has_leaf && !has_other;
}

bool selector_is_other_gem_file(Context *context, const char *path, GemOptions options) {
    size_t errors_before = diag_error_count(context);
    options.expand_only = true;
    const GemNode *tree = gem_load(context, path, &options);
    if (!tree || diag_error_count(context) > errors_before || tree->count == 0) {
        return false;
    }
    for (size_t i = 0; i < tree->count; i++) {
        if (holds_choice(&tree->items[i])) {
            return false;
        }
    }
    return true;
}
